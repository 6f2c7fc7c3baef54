// The programs that a World knows, and the patterns that it is playing from them.
//
// Programs are in order of identity, so the order in which a game gave them makes no difference. One that has no
// pattern is *idle*: it is not state, and its player is reset before it next plays.
#pragma once

#include "../player/hosted.hpp"
#include "../text/spelling.hpp"
#include "homing.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The tag of a look, which is added to the list if it is new.
[[nodiscard]] SALVO_COLD inline u32 tag_of_look(std::vector<std::string>& looks, std::string_view name) {
    for (u32 tag = 0; tag < looks.size(); ++tag)
        if (same_name(looks[tag], name)) return tag;
    looks.emplace_back(name);
    return static_cast<u32>(looks.size() - 1);
}

struct KnownProgram {
    u64 identity = 0;
    std::unique_ptr<HostedPlayer> player{};
    u64 family = identity;     ///< The identity of the first version of its file, as far as reloads have shown.
    std::string given_name{};  ///< The game's, if any.
    // While it is not idle.
    std::string name{};         ///< What a save that needs it calls it.
    std::vector<Play> plays{};  ///< In order of id.
    std::vector<u32> tags{};    ///< See `Host::tags`.

    SALVO_COLD void find_tags(std::vector<std::string>& looks) {
        tags.clear();
        for (const std::string_view look : player->looks()) tags.push_back(look.empty() ? 0 : tag_of_look(looks, look));
    }

    [[nodiscard]] const Play* find(PatternId id) const noexcept {
        const auto found =
            std::partition_point(plays.begin(), plays.end(), [&](const Play& play) { return play.id < id; });
        return found != plays.end() && found->id == id ? &*found : nullptr;
    }
};

/// A pattern with its player. It is false if there is no such pattern.
struct FoundPlay {
    HostedPlayer* player = nullptr;
    const Play* play = nullptr;

    explicit operator bool() const noexcept { return play != nullptr; }
};

class Patterns {
public:
    Patterns() = default;
    Patterns(const Patterns& other) { *this = other; }
    Patterns(Patterns&&) noexcept = default;
    Patterns& operator=(Patterns&&) noexcept = default;
    ~Patterns() = default;

    /// It keeps the programs that only it knows, which become idle.
    SALVO_NOINLINE Patterns& operator=(const Patterns& other) {
        if (this == &other) return *this;
        for (KnownProgram& program : programs) program.plays.clear();
        for (const KnownProgram& theirs : other.programs) {
            KnownProgram& ours = add(theirs.identity, [&] { return theirs.player->blank(); });
            if (theirs.family != theirs.identity) ours.family = theirs.family;
            if (!theirs.given_name.empty()) ours.given_name = theirs.given_name;
            if (theirs.plays.empty()) continue;
            ours.player->copy_from(*theirs.player);
            ours.name = theirs.name;
            ours.tags = theirs.tags;
            ours.plays = theirs.plays;
        }
        return *this;
    }

    /// Finds a program, or adds it with the player that `make()` gives.
    KnownProgram& add(u64 identity, auto make) {
        const auto place = place_of(identity);
        if (place != programs.end() && place->identity == identity) return *place;
        return *programs.insert(place, {identity, make()});
    }

    template <class Program>
    KnownProgram& add(const Program& program) {
        return add(Hosted<Program>::identity(program), [&] { return make_hosted(program); });
    }

    [[nodiscard]] KnownProgram* find(u64 identity) noexcept {
        const auto place = place_of(identity);
        return place != programs.end() && place->identity == identity ? &*place : nullptr;
    }

    [[nodiscard]] FoundPlay find(PatternId id) const noexcept {
        for (const KnownProgram& program : programs)
            if (const Play* const play = program.find(id); play != nullptr && program.player->holds(*play))
                return {program.player.get(), play};
        return {};
    }

    /// Where a pattern's emitter is, or nothing if it is not running.
    [[nodiscard]] std::optional<EmitterPose> pose(PatternId id, const Bodies<2>& bodies) const noexcept {
        const FoundPlay found = find(id);
        return found ? pose_of(*found.player, *found.play, bodies) : std::nullopt;
    }

    /// Moves or turns a pattern's emitter, and says whether it is running.
    bool place(PatternId id, const Bodies<2>& bodies, std::optional<Vec<2>> to, std::optional<Angle> facing) noexcept {
        const FoundPlay found = find(id);
        std::optional<EmitterPose> now = pose(id, bodies);
        if (!now) return false;
        if (to) now->pos = fine(*to);
        if (facing) now->heading = Fixed::ratio(*facing, 1000);
        found.player->set_pose(*found.play, *now, false);
        mount(edit(found), bodies);
        return true;
    }

    void configure(FoundPlay found, const PlaySettings& settings, const SharedSettings& shared,
                   const Bodies<2>& bodies) noexcept {
        Play& play = edit(found);
        const bool changes_body = settings.body != play.settings.body;
        if (changes_body && !place(play.id, bodies, {}, {})) found.player->stop(play);
        play.clicked |= settings.held && !play.settings.held;
        play.settings = settings;
        if (changes_body) mount(play, bodies);
        found.player->configure(play, shared);
    }

    void configure_all(const SharedSettings& shared) noexcept {
        for (KnownProgram& program : programs)
            for (const Play& play : program.plays) program.player->configure(play, shared);
    }

    /// Call it before a body is removed, so that the patterns which ride it end where it last was.
    void catch_up_with(BodyId body, const Bodies<2>& bodies) noexcept {
        for (KnownProgram& program : programs)
            for (Play& play : program.plays)
                if (play.settings.body == body) follow_body(*program.player, play, bodies);
    }

    /// Has a pattern ride its body from where both now are.
    static void mount(Play& play, const Bodies<2>& bodies) noexcept {
        const BodyId body = play.settings.body;
        play.body_pos = bodies.has(body) ? bodies.pos(bodies.head_of(body)) : Vec<2>{};
        play.body_angle = bodies.has(body) ? bodies.angle(bodies.head_of(body)) : 0;
    }

    /// Where a pattern's emitter is once it has followed its body, or nothing if it has stopped.
    [[nodiscard]] static std::optional<EmitterPose> pose_of(const HostedPlayer& player, const Play& play,
                                                            const Bodies<2>& bodies) noexcept {
        const BodyId body = play.settings.body;
        if (body && !bodies.has(body)) return std::nullopt;
        std::optional<EmitterPose> pose = player.pose(play);
        if (!pose || !body) return pose;
        const Vec<2> pivot = bodies.pos(bodies.head_of(body));
        const auto turn = static_cast<Angle>((i64{bodies.angle(bodies.head_of(body))} - play.body_angle) % full_turn);
        if (pivot == play.body_pos && turn == 0) return pose;
        Fine<2> arm = plus(pose->pos, fine(play.body_pos), -1);
        if (turn != 0) arm = Rotation<2>::by(turn, {})(arm);
        return EmitterPose{plus(fine(pivot), arm), pose->heading + Fixed::ratio(turn, 1000)};
    }

    /// It fills in the `aim`, the `target` and the `tags` of the host.
    void play(HostedTick tick, const Bodies<2>& bodies) {
        for (KnownProgram& program : programs) {
            if (program.plays.empty()) continue;
            for (Play& play : program.plays) follow_body(*program.player, play, bodies);
            aims_.remake_zeroed(program.plays.size());
            const auto aim = [&](u32 key) -> std::optional<Vec<2>> {
                const Play* const play = program.find({key});
                if (play == nullptr) return std::nullopt;
                Aim& known = aims_[static_cast<std::size_t>(play - program.plays.data())];
                if (!known.is_found) known = {true, aim_of(*play, bodies)};
                return known.point;
            };
            tick.host.aim = decltype(Host::aim)(&aim);
            const auto other_target = [&](u32 key, u32 which) {
                const Play* const play = program.find({key});
                if (play == nullptr || which > play->settings.other_targets.size()) return BodyId{};
                return which == 0 ? play->settings.target : play->settings.other_targets[which - 1];
            };
            tick.host.target = decltype(Host::target)(&other_target);
            tick.host.tags = program.tags;
            program.player->tick(program.plays, tick);
            std::erase_if(program.plays, [&](const Play& play) { return !program.player->holds(play); });
        }
    }

    /// See `HostedPlayer::hear`.
    void hear(std::span<const Strike<2>> strikes) {
        for (KnownProgram& program : programs)
            if (!program.plays.empty()) program.player->hear(strikes);
    }

    std::vector<KnownProgram> programs;
    PatternNews news;  ///< It is not state.

private:
    /// A pattern looks for its victim at most once in a tick.
    struct Aim {
        bool is_found;
        std::optional<Vec<2>> point;
    };

    /// One of its own, which it may change.
    [[nodiscard]] Play& edit(FoundPlay found) noexcept { return const_cast<Play&>(*found.play); }

    [[nodiscard]] std::vector<KnownProgram>::iterator place_of(u64 identity) noexcept {
        return std::partition_point(programs.begin(), programs.end(),
                                    [&](const auto& one) { return one.identity < identity; });
    }

    static void follow_body(HostedPlayer& player, Play& play, const Bodies<2>& bodies) noexcept {
        const std::optional<EmitterPose> pose = pose_of(player, play, bodies);
        const BodyId body = play.settings.body;
        if (!pose && body && !bodies.has(body)) player.stop(play);
        if (pose) play.place = whole(pose->pos);
        if (!pose || !body) return;
        player.set_pose(play, *pose, bodies.change(bodies.head_of(body)).jumped != Vec<2>{});
        mount(play, bodies);
    }

    [[nodiscard]] static std::optional<Vec<2>> aim_of(const Play& play, const Bodies<2>& bodies) {
        u32 slot = bodies.head_of(play.settings.target);
        const auto is_other = [&](BodyId id) { return id != play.owner() && id != play.settings.body; };
        if (!bodies.has(play.settings.target) &&
            nearest_bodies(bodies, {&slot, 1}, play.place, INT32_MAX, play.settings.layers, is_other).empty())
            return std::nullopt;
        return bodies.middle(slot);
    }

    Scratch<Aim> aims_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

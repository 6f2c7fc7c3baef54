// The programs that a World knows, and the patterns that it is playing from them.
//
// Programs are in order of identity, so the order in which a game gave them makes no difference. One that has no
// pattern is *idle*: it is not state, and its player is reset before it next plays.
#pragma once

#include "../player/hosted.hpp"
#include "../text/spelling.hpp"
#include "homing.hpp"
#include "plane_frame.hpp"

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

    void each_play(auto visit) const {
        for (const KnownProgram& program : programs)
            for (const Play& play : program.plays) visit(play);
    }

    template <std::size_t N>
    [[nodiscard]] static PlaneFrame<N> frame_of(const Play& play) noexcept {
        return {play.settings.plane, play.origin};
    }

    /// Where a pattern's emitter is, or nothing if it is not running.
    template <std::size_t N>
    [[nodiscard]] std::optional<Vec<N>> position(PatternId id, const Bodies<N>& bodies) const noexcept {
        const FoundPlay found = find(id);
        if (!found) return std::nullopt;
        Play play = *found.play;
        const std::optional<EmitterPose> pose = follow(*found.player, play, bodies);
        return pose ? std::optional(frame_of<N>(play).point(whole(pose->pos))) : std::nullopt;
    }

    /// Moves or turns a pattern's emitter, and says whether it is running.
    template <std::size_t N>
    bool place(PatternId id, const Bodies<N>& bodies, std::optional<std::type_identity_t<Vec<N>>> to,
               std::optional<Angle> facing) noexcept {
        const FoundPlay found = find(id);
        std::optional<EmitterPose> now = found ? follow(*found.player, edit(found), bodies) : std::nullopt;
        if (!now) return false;
        Play& play = edit(found);
        if (to) {
            play.origin = frame_of<N>(play).origin_for(*to, 0);
            now->pos = fine(play.place = frame_of<N>(play).flat_point(*to));
        }
        if (facing) {
            now->heading = Fixed::ratio(*facing, 1000);
            play.turned = static_cast<Angle>((i64{*facing} - play.settings.facing) % full_turn);
        }
        found.player->set_pose(play, *now, false);
        mount(play, bodies);
        return true;
    }

    /// `shared_for(play)` gives the settings that it shares.
    template <std::size_t N>
    void configure(FoundPlay found, const PlaySettings& settings, const Bodies<N>& bodies, auto shared_for) noexcept {
        Play& play = edit(found);
        const bool remounts = settings.body != play.settings.body || settings.plane != play.settings.plane;
        if (remounts && !place(play.id, bodies, {}, {})) found.player->stop(play);
        play.clicked |= settings.held && !play.settings.held;
        if constexpr (N == 3) {
            // The plane turns about the emitter.
            if (settings.plane != play.settings.plane)
                play.origin = frame_of<3>(play).point(play.place) - PlaneFrame<3>(settings.plane, {}).point(play.place);
        }
        play.settings = settings;
        if (remounts) mount(play, bodies);
        found.player->configure(play, shared_for(play));
    }

    void configure_all(auto shared_for) noexcept {
        for (KnownProgram& program : programs)
            for (const Play& play : program.plays) program.player->configure(play, shared_for(play));
    }

    /// Call it before a body is removed, so that the patterns which ride it end where it last was.
    template <std::size_t N>
    void catch_up_with(BodyId body, const Bodies<N>& bodies) noexcept {
        for (KnownProgram& program : programs)
            for (Play& play : program.plays)
                if (play.settings.body == body) follow_body(*program.player, play, bodies);
    }

    /// Has a pattern ride its body from where both now are.
    template <std::size_t N>
    static void mount(Play& play, const Bodies<N>& bodies) noexcept {
        play.body_pos = {};
        play.body_angle = play.body_depth = 0;
        if (!bodies.has(play.settings.body)) return;
        const Body<N> body = bodies.body(bodies.head_of(play.settings.body));
        const PlaneFrame<N> frame = frame_of<N>(play);
        play.body_pos = frame.flat_point(body.pos);
        play.body_angle = frame.flat_angle(body.angle, body.axis);
        play.body_depth = frame.depth(body.pos);
    }

    /// Call it before `play`.
    template <std::size_t N>
    void follow_bodies(const Bodies<N>& bodies) noexcept {
        for (KnownProgram& program : programs)
            for (Play& play : program.plays) follow_body(*program.player, play, bodies);
    }

    /// It fills in all of the host but its `vanishing` and its `fired`.
    template <std::size_t N>
    void play(HostedTick tick, const Bodies<N>& bodies) {
        for (KnownProgram& program : programs) {
            if (program.plays.empty()) continue;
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
            const auto place_of = [&](u32 key, BodyId body) -> std::optional<Vec<2>> {
                if (!bodies.has(body)) return std::nullopt;
                const Play* const play = N == 3 ? program.find({key}) : nullptr;
                return frame_of<N>(play != nullptr ? *play : Play{}).flat_point(bodies.middle(bodies.head_of(body)));
            };
            tick.host.place_of = decltype(Host::place_of)(&place_of);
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

    /// Brings `play` up to where its body now is, and gives the pose that its emitter should have, unless it has
    /// stopped.
    template <std::size_t N>
    static std::optional<EmitterPose> follow(const HostedPlayer& player, Play& play, const Bodies<N>& bodies) noexcept {
        const BodyId body = play.settings.body;
        if (body && !bodies.has(body)) return std::nullopt;
        std::optional<EmitterPose> pose = player.pose(play);
        if (pose && body) {
            const Play old = play;
            play.origin = frame_of<N>(play).origin_for(bodies.pos(bodies.head_of(body)), old.body_depth);
            mount(play, bodies);
            play.body_depth = old.body_depth;
            const auto turn = static_cast<Angle>((i64{play.body_angle} - old.body_angle) % full_turn);
            play.turned = (play.turned + turn) % full_turn;
            Fine<2> arm = plus(pose->pos, fine(old.body_pos), -1);
            if (turn != 0) arm = Rotation<2>::by(turn, {})(arm);
            if (play.body_pos != old.body_pos || turn != 0)
                pose = {plus(fine(play.body_pos), arm), pose->heading + Fixed::ratio(turn, 1000)};
        }
        if (pose) play.place = whole(pose->pos);
        return pose;
    }

    template <std::size_t N>
    static void follow_body(HostedPlayer& player, Play& play, const Bodies<N>& bodies) noexcept {
        const std::optional<EmitterPose> pose = follow(player, play, bodies);
        const BodyId body = play.settings.body;
        if (body && !bodies.has(body)) player.stop(play);
        if (pose && body) player.set_pose(play, *pose, bodies.change(bodies.head_of(body)).jumped != Vec<N>{});
    }

    template <std::size_t N>
    [[nodiscard]] static std::optional<Vec<2>> aim_of(const Play& play, const Bodies<N>& bodies) {
        const PlaneFrame<N> frame = frame_of<N>(play);
        u32 slot = bodies.head_of(play.settings.target);
        const auto is_other = [&](BodyId id) { return id != play.owner() && id != play.settings.body; };
        if (!bodies.has(play.settings.target) &&
            nearest_bodies(bodies, {&slot, 1}, frame.point(play.place), INT32_MAX, play.settings.layers, is_other)
                .empty())
            return std::nullopt;
        return frame.flat_point(bodies.middle(slot));
    }

    Scratch<Aim> aims_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

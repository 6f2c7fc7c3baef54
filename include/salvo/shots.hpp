// The pool of shots.
#pragma once

#include "aim.hpp"
#include "detail/collide/collider.hpp"
#include "detail/collide/scene/goals.hpp"
#include "detail/draw/details.hpp"
#include "detail/draw/sprites.hpp"
#include "detail/step/loader.hpp"
#include "detail/step/shot_iterator.hpp"
#include "detail/step/stepper.hpp"
#include "motion.hpp"
#include "scene.hpp"
#include "shot.hpp"
#include "sprite.hpp"
#include "target.hpp"

#include <concepts>
#include <optional>
#include <span>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {
template <std::size_t N>
struct PoolAccess;

/// Says whether a pool has the options that a shot needs, and fails SALVO_ASSERT if not.
SALVO_INLINE bool expect_room(Lack lack) noexcept {
    SALVO_ASSERT(lack != Lack::beams, "salvo: a beam needs a pool with Options::beams");
    SALVO_ASSERT(lack != Lack::trail, "salvo: a shot's trail is at most the pool's Options::trail");
    return lack == Lack::nothing;
}

/// A function that takes its one argument by value.
template <class Function, class T, class R>
concept TakesCopy = std::convertible_to<Function, R (*)(T)> || requires {
    static_cast<R (Function::*)(T) const>(&Function::operator());
} || requires { static_cast<R (Function::*)(T)>(&Function::operator()); };

template <class Edit, class T>
constexpr void expect_reference() noexcept {
    static_assert(!TakesCopy<std::remove_cvref_t<Edit>, T, std::invoke_result_t<Edit&, T&>>,
                  "salvo: this edit takes a copy, so it would change nothing; write [](auto& shot)");
}

/// A Scene, or a list of Target that is not a braced one.
template <class Targets, std::size_t N>
concept TargetsOf = std::same_as<Targets, Scene<N>> || std::convertible_to<const Targets&, std::span<const Target<N>>>;

template <class Area, std::size_t N>
concept AreaOf = std::same_as<Area, Target<N>> || std::same_as<Area, Span<N>>;

/// Calls `work(targets, goals)` with both views of a scene, and gives its result.
template <std::size_t N, class Targets, class Work>
SALVO_INLINE auto with_targets(const Targets& scene, Work work) {
    const auto with = [&](const auto& targets) {
        const auto find = [&](const Seeker<N>& seeker) { return detail::find_goal(targets, seeker); };
        return work(targets, Goals<N>{{}, decltype(Goals<N>::among_targets)(&find)});
    };
    if constexpr (std::same_as<Targets, Scene<N>>)
        return with(SceneAccess::state(scene));
    else
        return with(TargetList<N, Target<N>>{scene});
}
}  // namespace detail

/// A pool of up to `capacity()` shots, in 2 or 3 dimensions. Each tick, `spawn` some, `step` them all, and `collide`
/// them with the game's targets.
///
/// Every loop and list is in slot order. A list that a function gives belongs to the pool, and stays valid until the
/// next call of that same function, so a game may spawn while it reads one. A function allocates only if its comment
/// says so. Only the `const` functions of one pool may run on several threads at once.
template <std::size_t N>
class Shots {
    static_assert(N == 2 || N == 3, "salvo::Shots has 2 or 3 dimensions");

public:
    /// Makes an empty pool of straight shots, and allocates all that they will need. A capacity above 2^24 fails
    /// `SALVO_ASSERT` and is then clamped. A game that makes only such pools compiles no code for motions or lasers.
    explicit Shots(u32 capacity) : Shots(limited(capacity), {}, {}) {}

    /// Makes an empty pool that allows more. More than 256 keys or a trail above 1,024 fails `SALVO_ASSERT` and is then
    /// clamped.
    explicit Shots(u32 capacity, Options options) : Shots(limited(capacity), limited(options), code_for_options()) {}

    /// Allocates a copy, which has the same shots and will hand out the same ids. Its lists of events are empty.
    Shots(const Shots& other) : Shots(other.capacity(), other.options(), other.state_.code()) { *this = other; }
    /// Becomes a copy of `other`. It allocates only if their capacities or options differ, or to remember more strikes
    /// than `Options::keys` reserves.
    Shots& operator=(const Shots& other) {
        if (this == &other) return *this;
        if (capacity() != other.capacity() || options() != other.options())
            remake(other.capacity(), other.options(), other.state_.code());
        state_.copy_from(other.state_);
        stepper_.copy_from(other.stepper_);
        return *this;
    }
    /// Takes the shots of `other`, and leaves it with a capacity of 0.
    Shots(Shots&& other) noexcept { *this = std::move(other); }
    /// Drops its own shots, takes those of `other`, and leaves `other` with a capacity of 0.
    Shots& operator=(Shots&& other) noexcept {
        if (this == &other) return *this;
        state_ = std::exchange(other.state_, {});
        stepper_ = std::exchange(other.stepper_, {});
        collider_.take_lists(other.collider_);
        return *this;
    }
    ~Shots() = default;

    /// The most shots that it can hold.
    [[nodiscard]] u32 capacity() const noexcept { return state_.ids().capacity(); }
    /// The options that it was made with.
    [[nodiscard]] Options options() const noexcept { return state_.options(); }
    /// The number of live shots.
    [[nodiscard]] u32 size() const noexcept { return state_.ids().size(); }
    /// Whether it has no shots.
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// Whether every slot is taken, so that `spawn` would be refused.
    [[nodiscard]] bool full() const noexcept { return state_.ids().full(); }

    /// Frees every shot. Slots are then handed out from 0 again, and the old ids name nothing.
    void clear() noexcept { state_.release_all(); }

    /// Adds a shot and gives its id. It takes the slot that was freed last, or else the lowest that was never used. If
    /// the pool is full, it gives nothing and changes nothing. A beam or trail that the `Options` do not
    /// allow fails `SALVO_ASSERT` and is refused.
    std::optional<ShotId> spawn(const Shot<N>& shot) noexcept {
        if (!allows(shot) || full()) return std::nullopt;
        return state_.add(shot);
    }

    /// Adds a shot that follows `motion`. In a pool without `Options::motion`, it fails `SALVO_ASSERT` and is refused.
    std::optional<ShotId> spawn(const Shot<N>& shot, const Motion<N>& motion) noexcept {
        if (!allows_motion() || !allows(shot) || full()) return std::nullopt;
        return state_.add(shot, motion);
    }

    /// Frees a shot and gives a copy of it, or gives nothing if `id` names no shot.
    std::optional<Shot<N>> despawn(ShotId id) noexcept {
        const std::optional<Shot<N>> shot = get(id);
        if (shot) state_.release(id.index);
        return shot;
    }

    /// Whether `id` names a live shot.
    [[nodiscard]] bool contains(ShotId id) const noexcept { return state_.ids().contains(id); }

    /// Gives a copy of the shot, or nothing if `id` names no shot.
    [[nodiscard]] std::optional<Shot<N>> get(ShotId id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return state_.shot(id.index);
    }

    /// Gives the values that a pattern file has given a shot. It has none if `id` names no shot, so read those of a
    /// strike in `accept`.
    [[nodiscard]] Values values(ShotId id) const noexcept {
        return contains(id) ? state_.columns().values(id.index) : Values{};
    }
    /// Gives the style that a pattern file has given a shot, at the `View::alpha` of a frame.
    [[nodiscard]] Style style(ShotId id, float alpha = 1) const noexcept {
        return contains(id) ? detail::style_of(state_.columns(), id.index, alpha) : Style{};
    }

    /// Calls `edit(Shot<N>&)` to change a shot, and says whether the change was stored. It is not stored if `id` names
    /// no shot, or if `spawn` would refuse the new shot, which also fails `SALVO_ASSERT`. A new `pos` is a teleport:
    /// the shot strikes nothing on the way there. A beam is the exception, and sweeps there in its next step.
    template <std::invocable<Shot<N>&> Edit>
    bool update(ShotId id, Edit&& edit) {
        detail::expect_reference<Edit, Shot<N>>();
        if (!contains(id)) return false;
        Shot<N> shot = state_.read(id.index);
        const auto edition = state_.edition();
        if (detail::only_relabels(edit, shot) && state_.edition() == edition) {
            state_.relabel(id.index, shot.tag, shot.pierce);
            return true;
        }
        if (!allows(shot) || !contains(id)) return false;
        state_.update(id.index, shot);
        return true;
    }

    /// Gives a shot's `Motion` as it is now, with `vel` and `heading` filled in. It gives nothing if `id` names no
    /// shot, or the shot has no `Motion`.
    [[nodiscard]] std::optional<Motion<N>> motion(ShotId id) const noexcept {
        return contains(id) ? state_.motion(id.index) : std::nullopt;
    }

    /// Gives a shot a `Motion`, in place of any that it had, and says whether it did. The shot keeps the fraction of
    /// its position, and that of its velocity unless `motion.vel` replaces it. In a pool without `Options::motion`, it
    /// fails `SALVO_ASSERT` and is refused.
    bool set_motion(ShotId id, const Motion<N>& motion) noexcept {
        if (!allows_motion() || !contains(id)) return false;
        state_.give_motion(id.index, motion);
        return true;
    }

    /// Points a shot where an `Aim2` or `Aim3` says, as seen from the shot, and says whether `id` names one. With no
    /// `speed` it keeps its own. A shot with a `Motion` takes the heading even at a speed of 0.
    bool steer(ShotId id, const detail::AimIn<N>& aim, std::optional<i32> speed = {}) noexcept {
        if (contains(id)) detail::steer(state_, id.index, aim, speed);
        return contains(id);
    }

    /// Sets a shot's `Shot::pace`, and says whether `id` names one. At any pace it flies the same path, and its life,
    /// alarm, delay and a pattern's stages keep step. At 0 it is still, and keeps its heading and strikes what runs
    /// into it.
    bool set_pace(ShotId id, Fixed pace) noexcept {
        if (contains(id)) state_.set_pace(id.index, pace);
        return contains(id);
    }
    /// Sets the pace of the shots that `within(area)` would list, and gives their number. `area` is a `Target` or a
    /// `Span`. A shot keeps that pace when it leaves.
    template <detail::AreaOf<N> Area>
    u32 set_pace(const Area& area, Fixed pace) {
        return collider_.set_pace(state_, detail::view_of(area), pace);
    }
    /// Sets the pace of every shot that is live now.
    void set_pace(Fixed pace) noexcept {
        if (pace == Fixed{1} && !state_.columns().extras.may_be_rare()) return;
        state_.ids().live().each([&](u32 slot) { state_.set_pace(slot, pace); });
    }

    /// Starts a loop, as in `for (auto [id, shot] : shots)`, which yields a `LiveShot<N>` for each shot. The body may
    /// change the pool, and meets a shot that it spawned only if the new slot is still ahead.
    [[nodiscard]] detail::ShotIterator<N> begin() const noexcept { return detail::ShotIterator<N>(state_); }
    /// The end of that loop.
    [[nodiscard]] detail::ShotIterator<N> end() const noexcept { return {}; }

    /// Plays one tick, and gives the shots that it ended. A shot with no life left expires without moving. Any other
    /// moves, and then ends if its swept box does not overlap `bounds`. `goals` are the points that a `Motion` can
    /// seek, be pulled toward or be attached to.
    std::span<const Ended<N>> step(Span<N> bounds, detail::Items<Vec<N>> goals = {}) noexcept {
        stepper_.step(state_, bounds, {goals});
        return ended();
    }

    /// Plays one tick in which the goals are the targets of `scene`, which is a `Scene` or a list of `Target`. A goal
    /// is the middle of a target's `box`, and moves by its `moved`. Nothing is struck until `collide`.
    template <detail::TargetsOf<N> Targets>
    std::span<const Ended<N>> step(Span<N> bounds, const Targets& scene) noexcept {
        detail::with_targets<N>(
            scene, [&](const auto& /*targets*/, const auto& goals) { stepper_.step(state_, bounds, goals); });
        return ended();
    }

    /// Plays one tick for one shot alone: `step(bounds, scene)` and then `collide(scene, accept)`. Call it for each
    /// tick since a shot was fired, with the scene as it was then. If `id` names no shot, nothing happens. `ended()`
    /// and `alarms()` stay as they are. It allocates only while its working lists grow.
    template <detail::TargetsOf<N> Targets, detail::AcceptsStrikes<N> Accept = Every>
    CaughtUp<N> catch_up(ShotId id, Span<N> bounds, const Targets& scene, Accept&& accept = {}) {
        if (!can_strike() || !contains(id)) return {};
        return detail::with_targets<N>(scene, [&](const auto& targets, const auto& goals) {
            CaughtUp<N> played = stepper_.step_alone(state_, id.index, bounds, goals);
            const auto collide_it = [&](const auto& filter) {
                return collider_.collide_alone(state_, id.index, targets, filter);
            };
            if (!played.ended) played.strikes = detail::with_filter<N>(accept, collide_it);
            return played;
        });
    }

    /// The shots that the last `step` ended. The list is valid until the next `step`.
    [[nodiscard]] std::span<const Ended<N>> ended() const noexcept { return stepper_.ended(); }
    /// The shots whose alarm rang in the last `step`, except those that it ended. The list is valid until the next
    /// `step`.
    [[nodiscard]] std::span<const ShotId> alarms() const noexcept { return stepper_.alarms(); }

    /// Gives the smallest box around a shot's last step, or nothing if `id` names no shot.
    [[nodiscard]] std::optional<Span<N>> swept(ShotId id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return state_.columns().path(id.index).swept();
    }

    /// Replaces the contents of both vectors with the id and the swept box of each shot, for a broad phase of the
    /// game's own. It allocates only if a vector has to grow.
    template <std::constructible_from<Span<N>> Box, class IdAllocator, class BoxAllocator>
    void boxes(std::vector<ShotId, IdAllocator>& ids, std::vector<Box, BoxAllocator>& boxes) const {
        const u32 blocks = state_.ids().live().blocks();
        const u64* live = state_.ids().live().masks();
        ids.resize(size());
        if constexpr (std::same_as<Box, Span<N>>) {
            boxes.resize(size());
            detail::write_boxes(state_, 0, blocks, live, ids.data(), boxes.data());
        } else {
            boxes.clear();
            Span<N> spans[detail::block_size];
            for (u32 block = 0; block < blocks; ++block) {
                detail::write_boxes(state_, block, block + 1, live + block, ids.data() + boxes.size(), spans);
                for (const Span<N>& span : std::span(spans, detail::count_bits(live[block]))) boxes.emplace_back(span);
            }
        }
    }

    /// Turns the pairs that the game's own broad phase found into strikes, by the rules of `collide`. In each hit, `a`
    /// is an index into `ids` and `b` an index into `targets`. The hits may be in any order. Repeated pairs, stale ids,
    /// indices out of range and empty targets are skipped. It allocates only while its working lists grow.
    template <detail::AcceptsIds Accept = Every>
    std::span<const Strike<N>> resolve(std::span<const ShotId> ids, std::span<const Hit> hits,
                                       std::span<const Span<N>> targets, Accept&& accept = {}) {
        return strike(accept,
                      [&](const auto& filter) { return collider_.resolve(state_, ids, hits, targets, filter); });
    }

    /// Strikes each shot against the plain boxes that its last step crossed, and gives the strikes. They are ordered by
    /// slot, then by time of entry, then by the target's index. It allocates only while its working lists grow.
    ///
    /// `accept(ShotId, u32 target)` runs just before each strike, and returns `true` to strike or `false` to pass
    /// through. It may read and change the pool, but a nested `collide` or `resolve` fails `SALVO_ASSERT` and gives no
    /// strikes.
    template <detail::AcceptsIds Accept = Every>
    std::span<const Strike<N>> collide(detail::Items<Span<N>> targets, Accept&& accept = {},
                                       Sweep sweep = Sweep::path) {
        return strike(accept, [&](const auto& filter) { return collider_.collide(state_, targets, filter, sweep); });
    }

    /// Collides with targets that may be round, may move, and may be walls or sensors. These strikes say when and where
    /// they happened. `accept` may take the pending strike, as a `const Strike<N>&`, in place of an id and an index,
    /// and may give an `Answer`.
    template <detail::AcceptsStrikes<N> Accept = Every>
    std::span<const Strike<N>> collide(detail::Items<Target<N>> targets, Accept&& accept = {},
                                       Sweep sweep = Sweep::path) {
        return strike(accept, [&](const auto& filter) { return collider_.collide(state_, targets, filter, sweep); });
    }

    /// Collides with a scene, and gives exactly the strikes of its flat list. Walls and bodies are tested in one pass.
    /// `accept` may change the scene, as when it breaks a tile, and this call goes on with the scene as it was.
    template <detail::AcceptsStrikes<N> Accept = Every>
    std::span<const Strike<N>> collide(const Scene<N>& scene, Accept&& accept = {}, Sweep sweep = Sweep::path) {
        const detail::SceneState<N>& targets = detail::SceneAccess::state(scene);
        return strike(accept, [&](const auto& filter) { return collider_.collide(state_, targets, filter, sweep); });
    }

    /// Strikes its shots that have a bit of `layers` against the shots of `other` that have a bit of `other_layers`, by
    /// their relative motion in the last step. `other` may be this same pool. Each clash costs both shots a pierce, or
    /// ends one that has none. Clashes are ordered by time, then by this shot's slot, then by the other's.
    ///
    /// A beam is never spent, two lasers never clash, and `once` has no effect. It allocates only while its working
    /// lists grow.
    std::span<const ShotClash<N>> clash(Shots& other, u32 layers = all_layers, u32 other_layers = all_layers) {
        if (!can_strike()) return {};
        return collider_.clash({state_, layers}, {other.state_, other_layers}, {});
    }

    /// The same, where `accept(const ShotClash<N>&)` runs just before each clash and may return `false` to refuse it.
    /// It may change both pools, with the limits of the `accept` of `collide`.
    template <std::predicate<const ShotClash<N>&> Accept>
    std::span<const ShotClash<N>> clash(Shots& other, u32 layers, u32 other_layers, Accept&& accept) {
        if (!can_strike()) return {};
        const auto ask = [&](const ShotClash<N>& pending) { return static_cast<bool>(accept(pending)); };
        return collider_.clash({state_, layers}, {other.state_, other_layers},
                               detail::FunctionRef<bool(const ShotClash<N>&)>(&ask));
    }

    /// Lists the shots that overlap `area` where they now are, and share a layer with it. Only its `box`, `radius`,
    /// `shape` and `layers` count. Delayed shots are included. It allocates only while its list grows.
    std::span<const LiveShot<N>> within(const Target<N>& area) {
        return collider_.within(state_, detail::view_of(area));
    }
    /// Lists the shots that overlap a plain box, which is on every layer.
    std::span<const LiveShot<N>> within(const Span<N>& box) { return collider_.within(state_, detail::view_of(box)); }
    /// Frees the shots that `within(area)` would list, and gives them. It allocates only while its list grows.
    std::span<const LiveShot<N>> cancel(const Target<N>& area) {
        return collider_.cancel(state_, detail::view_of(area));
    }
    /// Frees the shots that `within(box)` would list, and gives them.
    std::span<const LiveShot<N>> cancel(const Span<N>& box) { return collider_.cancel(state_, detail::view_of(box)); }

    /// Writes a sprite for each shot, and gives the part of `out` that holds them. If `out` is shorter than `size()`,
    /// it fails `SALVO_ASSERT` and leaves out the last shots.
    std::span<Sprite<N>> draw(std::span<Sprite<N>> out, const View<N>& view = {}) const noexcept {
        SALVO_ASSERT(out.size() >= size(), "salvo: draw needs room for a sprite for each shot");
        return detail::write_sprites(state_, view, out);
    }
    /// Resizes `out` to `size()` and draws into it. It allocates only if the vector has to grow.
    template <class Allocator>
    std::span<Sprite<N>> draw(std::vector<Sprite<N>, Allocator>& out, const View<N>& view = {}) const {
        out.resize(size());
        return draw(std::span(out), view);
    }

    /// Resizes `out` to `size()`, and writes each shot's size, age and id, in the order in which `draw` writes sprites.
    /// It allocates only if the vector has to grow.
    template <class Allocator>
    std::span<SpriteDetail<N>> draw_details(std::vector<SpriteDetail<N>, Allocator>& out,
                                            const View<N>& view = {}) const {
        out.resize(size());
        detail::write_details(state_, view, out.data());
        return out;
    }

    /// Replaces `out` with a segment for each beam, and the segments of each trail from its head to its tail. A beam is
    /// as the last `collide` cut it. `draw` also gives a sprite for each, at its origin or head. It allocates only if
    /// the vector has to grow.
    template <class Allocator>
    std::span<LaserSegment<N>> draw_lasers(std::vector<LaserSegment<N>, Allocator>& out,
                                           const View<N>& view = {}) const {
        out.resize(detail::count_segments(state_.columns().lasers));
        detail::write_lasers(state_, view, out.data());
        return out;
    }

    /// Whether two pools have the same capacity, options, generations, order of free slots and shots, with their
    /// previous positions, motions and remembered keys. Equal pools play on identically.
    friend bool operator==(const Shots& a, const Shots& b) noexcept { return a.state_.equals(b.state_); }

private:
    friend struct detail::PoolAccess<N>;

    SALVO_COLD Shots(u32 capacity, Options options, const detail::OptionalCode<N>& code)
        : state_(capacity, options, code) {
        stepper_.reserve(capacity);
    }

    SALVO_COLD void remake(u32 capacity, Options options, const detail::OptionalCode<N>& code) {
        stepper_.reserve(capacity);
        state_ = detail::PoolState<N>(capacity, options, code);
    }

    [[nodiscard]] static detail::OptionalCode<N> code_for_options() noexcept {
        return {.advance_motions = detail::Stepper<N>::advance_motions,
                .draw_motions = detail::draw_motions<N>,
                .step_any = detail::Stepper<N>::step_any,
                .search_laser = detail::search_laser<N>,
                .laser_contact = detail::laser_contact<N>};
    }

    [[nodiscard]] static u32 limited(u32 capacity) noexcept {
        SALVO_ASSERT(capacity <= detail::most_slots, "salvo: a pool's capacity is at most 2^24 slots");
        return detail::lesser(capacity, detail::most_slots);
    }

    [[nodiscard]] static Options limited(Options options) noexcept {
        SALVO_ASSERT(options.keys <= detail::most_keys, "salvo: Options::keys is at most 256");
        SALVO_ASSERT(options.trail <= detail::longest_trail, "salvo: Options::trail is at most 1,024");
        options.keys = detail::lesser(options.keys, detail::most_keys);
        options.trail = detail::lesser(options.trail, detail::longest_trail);
        return options;
    }

    template <class Accept, class Work>
    SALVO_INLINE std::span<const Strike<N>> strike(Accept& accept, Work work) {
        if (!can_strike()) return {};
        if constexpr (!detail::AcceptsAll<Accept>) state_.code().copy_pool = detail::Collider<N>::copy_pool;
        return detail::with_filter<N>(accept, work);
    }

    [[nodiscard]] bool can_strike() const noexcept {
        SALVO_ASSERT(!collider_.busy(),
                     "salvo: accept may not call collide, resolve, clash or catch_up on its own pool");
        return !collider_.busy();
    }

    [[nodiscard]] bool allows(const Shot<N>& shot) const noexcept {
        return detail::expect_room(detail::lack_of(shot, state_.options()));
    }

    [[nodiscard]] bool allows_motion() const noexcept {
        SALVO_ASSERT(options().motion, "salvo: a Motion needs a pool with Options::motion");
        return options().motion;
    }

    detail::PoolState<N> state_;
    detail::Stepper<N> stepper_;
    detail::Collider<N> collider_;
};

namespace detail {

/// The one way into a pool, for saves and scripts.
template <std::size_t N>
struct PoolAccess {
    [[nodiscard]] static PoolState<N>& state(Shots<N>& shots) noexcept { return shots.state_; }
    [[nodiscard]] static const PoolState<N>& state(const Shots<N>& shots) noexcept { return shots.state_; }

    [[nodiscard]] static Stepper<N>& stepper(Shots<N>& shots) noexcept { return shots.stepper_; }
    [[nodiscard]] static Collider<N>& collider(Shots<N>& shots) noexcept { return shots.collider_; }

    /// What a pool counts for in `Limits::memory`. The figures are fixed, so that a save which one release accepts is
    /// not refused by the next. A full pool touches about this much, and reserves up to three times the address space.
    [[nodiscard]] static constexpr u64 reserved(u32 capacity, Options options) noexcept {
        const u64 points = Lasers<N>::points_a_slot(options);
        return capacity * ((N == 2 ? 174 : 202) + (options.motion ? (N == 2 ? 381 : 465) : 0) + (options.ages ? 4 : 0) +
                           (points != 0 ? 32 + points * sizeof(Vec<N>) : 0) + u64{12} * options.keys);
    }

    /// `PoolLoader::reset`, for a pool of any capacity and options.
    static ShotColumns<N>& reset(Shots<N>& shots, IdCounts counts, Options options, auto write_ids) {
        if (shots.capacity() != counts.capacity || shots.options() != options)
            shots.remake(counts.capacity, options, Shots<N>::code_for_options());
        shots.stepper_.forget_plans();
        return PoolLoader<N>(shots.state_).reset(counts, write_ids);
    }
};

template <std::size_t N>
struct OwnPool<Shots<N>> : PoolAccess<N> {};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

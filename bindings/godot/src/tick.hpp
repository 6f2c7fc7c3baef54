// The order of a tick:
//
// 1. Each node is looked at, and the bodies, the map and the patterns are made like them.
// 2. The World plays its tick.
// 3. Its events become rows, which internal/events.gd sends as signals. So no handler can change the game halfway.
#pragma once

#include "bullets.hpp"
#include "emitters.hpp"

namespace glue {

/// Says why the layer cannot be walls, if it cannot. There are then none.
inline std::string grid_set(Game& game, const Bytes& data, const Array& outlines, Vector2 tile_size, Vector2 scale) {
    game.grid = Grid(data, outlines, tile_size, scale);
    return game.grid.refusal;
}

inline void grid_place(Game& game, Vector2 place, bool jumps) {
    game.grid.place = units_of(place);
    if (jumps) game.notes.grid.is_placed = false;
}

class Tick {
public:
    explicit Tick(Game& game) : game_(game), world_(game.world), space_(game.node) {}

    /// An `open` field is one that the user has not set.
    Array play(const Aabb& field, i32 margin, bool is_open, Fixed pace, bool hears_walls) {
        settle(game_, space_, true);
        follow_nodes();
        game_.grid.update(world_, game_.notes.grid);
        set_bounds(field, margin, is_open);
        if (pace != world_.pace()) world_.set_pace(pace);

        const bool time_passes = world_.ticks_due() != 0;
        const salvo::Events<2> events = world_.tick();
        report_limits(events);
        if (!is_open && !game_.has_warned_of_field) report_lost_shots(events);
        for (const salvo::SignalEvent<2>& signal : events.sent_signals) report(signal);
        for (const LinkPtr& link : emitters_) after_tick(*link, time_passes);
        for (const salvo::StrikeEvent<2>& strike : events.strikes) report(strike, hears_walls);
        std::erase_if(game_.notes.grazes, [&](const Graze& graze) { return !world_.contains(graze.shot); });
        if (world_.ticks() % ticks_between_tidies == 0) tidy(game_);
        for (const LinkPtr& link : riders_) carry(*link);
        return rows_;
    }

private:
    static constexpr u64 ticks_between_tidies = 64;

    /// See internal/events.gd.
    enum class Event {
        hit,
        grazed,
        grid_hit,
        level_hit,
        signaled,
        finished,
        departed,
        overflowed,
        overran,
        refused,
        lost
    };

    void follow_nodes() {
        const bool keeps_track = !game_.history.empty();
        std::vector<LinkPtr> joining, starting;
        const auto may_start = [&](const LinkPtr& link) {
            if (link->state.is_due && !link->pose.is_disabled) starting.push_back(link);
        };
        for (const LinkPtr& link : game_.busy) {
            if (link->state.is_gone) continue;
            if (keeps_track) link->keep_track(world_.ticks());
            if (link->state.kind == Kind::emitter) {
                emitters_.push_back(link);
                may_start(link);
                continue;
            }
            if (link->has_changed) follow_body(game_, link);
            if (link->state.rider) riders_.push_back(link);
        }
        for (const LinkPtr& link : game_.waiting) {
            if (link->left) link->keep_track(world_.ticks());
            if (link->state.kind == Kind::emitter)
                may_start(link);
            else if (!link->pose.is_disabled)
                joining.push_back(link);
        }
        sort_as_in_tree(joining);
        for (const LinkPtr& link : joining) admit_body(game_, link);
        for (const LinkPtr& link : emitters_) follow_emitter(game_, space_, *link);
        sort_as_in_tree(starting);
        for (const LinkPtr& link : starting) {
            if (!link->state.is_member) emitters_.push_back(link);
            if (!start_pattern(game_, space_, link)) add(Event::refused, link->anchor.id);
        }
    }

    /// An open field's bounds take in a screen round whatever fires from outside it, for as long as any bullet is left.
    void set_bounds(const Aabb& field, i32 margin, bool is_open) {
        Notes& notes = game_.notes;
        Aabb bounds = field.grown(margin);
        if (!is_open || world_.size() == 0) notes.roamed.reset();
        const auto take_in = [&](Point place) {
            if (!is_open || bounds.contains(place)) return;
            const Point size = bounds.max - bounds.min;
            const Aabb screen = Aabb::around(place, {size.x / 2, size.y / 2});
            notes.roamed = hull_of(notes.roamed.value_or(screen), screen);
        };
        for (const LinkPtr& link : emitters_)
            if (link->state.is_playing && !link->pose.is_disabled) take_in(link->state.place);
        if (const std::optional<Aabb> launches = std::exchange(notes.launches, {})) {
            take_in(launches->min);
            take_in(launches->max);
        }
        bounds = hull_of(bounds, notes.roamed.value_or(bounds));
        world_.set_bounds(bounds, field);
    }

    template <class... Values>
    void add(Event event, NodeId sender, const Values&... values) {
        rows_.append(Array::row(event, sender, values...));
    }

    void report_limits(const salvo::Events<2>& events) {
        if (events.refused != 0) add(Event::overflowed, game_.node, events.refused);
        for (const salvo::OverrunEvent& overrun : events.overruns) {
            const LiveRun* const run = game_.run_of(overrun.pattern);
            const ProgramPtr program = run != nullptr ? game_.program_of(run->program) : nullptr;
            const std::string_view file = overrun.file.empty() && program ? program->path : overrun.file;
            add(Event::overran, game_.node, file, overrun.line, overrun.cause);
        }
    }

    /// Tells of an emitter outside the bounds whose bullets have all ended at once.
    void report_lost_shots(const salvo::Events<2>& events) {
        PatternId last{};
        for (const salvo::EndEvent<2>& end : events.endings) {
            if (end.cause != salvo::Cause::left || end.age > 1 || std::exchange(last, end.pattern) == end.pattern)
                continue;
            const LiveRun* const run = game_.run_of(end.pattern);
            if (run == nullptr || world_.bounds().contains(run->emitter->state.place) || has_shots(end.pattern))
                continue;
            game_.has_warned_of_field = true;
            return add(Event::lost, run->emitter->anchor.id);
        }
    }

    bool has_shots(PatternId pattern) const {
        for (const auto [id, shot] : world_)
            if (shot.pattern == pattern.key) return true;
        return false;
    }

    void report(const salvo::SignalEvent<2>& signal) {
        const LiveRun* const run = game_.run_of(signal.pattern);
        if (run == nullptr || run->emitter->left) return;
        const i64 sender[] = {signal.emitter.index, signal.emitter.serial, signal.emitter.pattern.key, signal.pos.x,
                              signal.pos.y};
        add(Event::signaled, run->emitter->anchor.id, signal.name, space_.to_global * pixels_of(signal.pos),
            float_of(signal.value), Ints::list(sender));
    }

    /// A pattern hears the signals that were held for it in its second tick.
    void after_tick(Link& link, bool time_has_passed) {
        NodeState& state = link.state;
        if (!state.is_playing) return;
        if (state.is_fresh && time_has_passed && !link.pose.is_disabled) {
            for (const HeldSignal& held : std::exchange(state.held, {}))
                world_.signal(state.pattern, {held.name.data(), held.name.size()}, held.value);
            state.is_fresh = false;
        }
        if (world_.running(state.pattern)) return;
        state.is_playing = state.is_fresh = false;
        if (!link.left) add(Event::finished, link.anchor.id);
    }

    void report(const salvo::StrikeEvent<2>& strike, bool hears_walls) {
        const Link* const link = strike.body ? game_.link_of(strike.body) : nullptr;
        const bool is_wall = link == nullptr || link->state.kind == Kind::wall;
        if (is_wall && (!hears_walls || (strike.body && link == nullptr))) return;
        Event event = link == nullptr ? Event::grid_hit : is_wall ? Event::level_hit : Event::hit;
        if (!is_wall && strike.role == Role::sensor &&
            (strike.body == link->state.halo || link->properties.role == Role::body)) {
            if (!is_first_graze({strike.shot, link->state.body})) return;
            event = Event::grazed;
        }
        if (link != nullptr && link->left) return;
        Vector2 normal = space_.to_global.turn(
            {static_cast<float>(float_of(strike.normal[0])), static_cast<float>(float_of(strike.normal[1]))});
        if (const float length = length_of(normal); length > 0) normal = {normal.x / length, normal.y / length};
        const Point cell = link == nullptr ? game_.grid.cell_of(strike) : Point{};
        add(event, link != nullptr ? link->anchor.id : game_.node, row_of(game_, space_, strike), normal,
            Vector2i{cell.x, cell.y}, strike.part);
    }

    bool is_first_graze(const Graze& graze) {
        std::vector<Graze>& grazes = game_.notes.grazes;
        const auto place = std::lower_bound(grazes.begin(), grazes.end(), graze);
        if (place != grazes.end() && *place == graze) return false;
        if (const auto shot = world_.get(graze.shot); shot && (!shot->once || shot->rehit != 0))
            grazes.insert(place, graze);
        return true;
    }

    void carry(Link& link) {
        NodeState& state = link.state;
        if (world_.contains(state.body)) return place_rider(game_, space_, link);
        if (std::exchange(state.has_departed, true)) return;
        if (world_.contains(state.halo)) world_.remove(state.halo);
        if (!link.left) add(Event::departed, link.anchor.id);
    }

    Game& game_;
    World& world_;
    const Space space_;
    std::vector<LinkPtr> emitters_, riders_;
    Array rows_;
};

inline Array game_tick(Game& game, Vector2 corner, Vector2 end, double margin, bool is_open, double pace,
                       bool hears_walls) {
    const Point least = units_of(corner), most = units_of(end);
    const Aabb field{least, {std::max(most.x, least.x + 1), std::max(most.y, least.y + 1)}};
    return Tick(game).play(field, std::max(units_of(margin), 0), is_open,
                           std::clamp(fixed_of(pace), Fixed{}, salvo::max_pace), hears_walls);
}

}  // namespace glue

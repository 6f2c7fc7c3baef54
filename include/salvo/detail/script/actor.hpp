// A body as its scripts see it: in pixels and degrees, whether it is an emitter, a shot, or a shot that is being born.
#pragma once

#include "arithmetic.hpp"
#include "kinship.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

/// A slower shot keeps its fractions, since whole units would bend its path by over a sixth of a degree.
inline constexpr i64 least_plain_speed = 256 * fine_one;

/// The speed of a shot in the pool, apart from its drift.
[[nodiscard]] inline i64 speed_of(const PoolState<2>& pool, u32 slot) noexcept {
    if (!pool.has_motion(slot)) return length_of(pool.fine_vel(slot)).raw();
    const MotionState<2> state = pool.state(slot);
    return pool.motions().rules(slot).steered ? state.speed : length_of(state.vel).raw();
}

/// What a script has written on a shot, apart from its fields and rules.
struct Marked {
    Values values;
    std::optional<Styling> styling{};
    std::array<Vec<2>, trace_points> trace{};
    bool is_traced = false;
};

/// It gathers changes to a shot's fields and rules, and `finish` writes them to the pool at once.
class Actor {
public:
    Actor(Context& context, u32 slot) noexcept
        : body(context.stage.bodies[slot]), settings(context.stage.patterns[body.pattern].settings), context_(context),
          pool_(context.pool), slot_(slot), pooled_(context.holds(body)) {
        ++body.users;
        if (pooled_ && body.lead != Fixed{}) [[unlikely]]
            ahead_ = flight_in_lead();
    }

    /// Makes it a shot that the pool does not hold yet.
    void be_newborn(Fixed speed) noexcept {
        newborn_ = true;
        speed_ = in_units(speed);
    }

    BodyRow& body;
    const script::Settings& settings;
    std::optional<Fine<2>> contact;  ///< That of the strike which the running script has just heard of.

    [[nodiscard]] u32 slot() const noexcept { return slot_; }
    [[nodiscard]] bool is_alive() const noexcept { return pooled_ || (!body.gone && body.shot.index == none); }

    /// In the game's units.
    [[nodiscard]] Fine<2> pos() const noexcept {
        if (!pooled_) return position_of(body.pos);
        return ahead_ ? moved(pool_.fine_pos(index()), *ahead_) : pool_.fine_pos(index());
    }
    /// Where its scripts fire and measure from.
    [[nodiscard]] Fine<2> place() const noexcept { return contact ? *contact : pos(); }
    [[nodiscard]] Fixed heading() const noexcept { return pooled_ ? degrees_of(pool_.heading(index())) : body.heading; }
    /// A turn or a step to the side, as a mirrored body takes it.
    [[nodiscard]] Fixed sided(Fixed amount) const noexcept { return body.flipped ? -amount : amount; }

    [[nodiscard]] i64 speed() const noexcept { return pooled_ ? speed_of(pool_, index()) : speed_; }

    [[nodiscard]] i64 in_units(Fixed pixels) const noexcept {
        return capped(product(pixels.raw(), i64{settings.scale}));
    }
    [[nodiscard]] Fine<2> in_units(const Point& pixels) const noexcept {
        return {{in_units(pixels[0]), in_units(pixels[1])}};
    }
    [[nodiscard]] Fine<2> middle() const noexcept {
        return make_axes<2>(
            [&](std::size_t k) { return (i64{settings.field->min[k]} + settings.field->max[k]) * (fine_one / 2); });
    }
    /// The place in the game that a point of the file means.
    [[nodiscard]] Fine<2> place_of(const Point& pixels) const noexcept { return plus(middle(), in_units(pixels)); }
    [[nodiscard]] Fixed in_pixels(i64 units) const noexcept { return Fixed::from_raw(units) / settings.scale; }

    [[nodiscard]] Fine<2> target() const noexcept {
        if (context_.stage.has_kin())
            if (const std::optional<Fine<2>> own = own_target(context_, slot_, settings)) return *own;
        if (const std::optional<Vec<2>> point = context_.aim_point(settings.aim, settings.pattern)) return fine(*point);
        return {{middle()[0], settings.field->max.y * fine_one}};
    }

    void move_to(const Fine<2>& to, bool swept) noexcept {
        contact.reset();
        if (!swept) body.jumped = context_.stage.now;
        if (pooled_) return pool_.place(index(), ahead_ ? moved(to, Fine<2>{} - *ahead_) : to, swept);
        body.pos = as_fixed(to);
    }

    void set_speed(i64 units) noexcept {
        speed_ = units;
        if (pooled_) pool_.set_course(index(), pool_.heading(index()), units);
    }

    /// Apart from its drift.
    [[nodiscard]] Fine<2> velocity() const noexcept {
        if (!pooled_) return along(way_at(body.heading), speed_);
        return pool_.has_motion(index()) ? pool_.state(index()).vel : pool_.fine_vel(index());
    }
    SALVO_NOINLINE void set_velocity(const Fine<2>& vel) noexcept {
        if (is_zero(vel)) return set_speed(0);
        speed_ = length_of(vel).raw();
        if (pooled_) return pool_.set_course(index(), heading_of(vel), speed_);
        body.heading = degrees_of(vel);
    }

    /// The shot's own, which `finish` writes.
    SALVO_NOINLINE Marked& marked() noexcept {
        if (marked_) return *marked_;
        const bool has_values = pooled_ && pool_.columns().rare(index()).has_values;
        return marked_.emplace(Marked{has_values ? pool_.columns().values(index()) : context_.stage.code->values});
    }

    /// Begins a change of a part of its style.
    SALVO_NOINLINE void restyle(Property property, Fixed value, bool relative, u32 ticks, Curve curve) noexcept {
        std::optional<Styling>& styling = marked().styling;
        if (!styling) styling = pooled_ ? pool_.columns().styling(index()) : Styling{};
        const auto part = static_cast<Styling::Part>(static_cast<u8>(property) - static_cast<u8>(Property::tint));
        const u32 age = pooled_ ? pool_.columns().age(index()) : 0;
        const i64 given =
            part == Styling::tint ? value.round() : ((part == Styling::spin ? sided(value) : value) * 1000).round();
        styling->change(part, saturate(given + (relative ? styling->at(part, Fixed{age}) : 0)), age,
                        pool_.options().ages ? ticks : 0, curve);
    }

    /// Puts one point of a traced laser, at this offset from the shot. The first makes the shot one.
    SALVO_NOINLINE void trace(u32 point, const Fine<2>& offset) noexcept {
        Marked& its = marked();
        if (point == 0 &&
            !(pooled_ && pool_.columns().is_laser(index()) && pool_.columns().lasers[index()].trail == trace_trail)) {
            shot().trail = trace_trail;
            shot().pierce = UINT32_MAX;
            if (std::exchange(body.once_by_default, false)) shot().once = false;
        }
        its.trace[point] = whole(moved(pos(), offset));
        its.is_traced = true;
    }

    void turn(Fixed degrees) noexcept {
        if (pooled_) return pool_.set_course(index(), turned_by(pool_.heading(index()), way_at(degrees)), speed());
        body.heading = wrapped(body.heading + degrees);
    }

    [[nodiscard]] Fixed get(Property property) noexcept {
        switch (property) {
        case Property::heading: return heading();
        case Property::radius: return Fixed::ratio(body.radius, settings.scale);
        case Property::look: return Fixed{body.tag};
        case Property::speed: return in_pixels(speed());
        case Property::layers: return Fixed{static_cast<i32>(shot().layers)};
        case Property::harmless: return truth(shot().layers == 0);
        case Property::pace: return pace_.value_or(pooled_ ? stage_time().pace : one);
        case Property::edges: return number_in(rules().edge);
        case Property::seek:
            if (seeks_parent()) return context_.stage.kin[slot_].seek;
            break;
        case Property::orbit: return sided(body.link ? body.link->orbit : Fixed{});
        default: break;
        }
        Fixed value;
        if (shot().beam || !is_of_beam(property))
            with_field(property, [&](const auto& field, Fixed unit) { value = number_in(field) / unit; });
        return value;
    }

    void set(Property property, Fixed value) noexcept {
        switch (property) {
        case Property::heading:
            if (pooled_) return pool_.set_course(index(), way_at(value), speed());
            body.heading = wrapped(value);
            return;
        case Property::speed: return set_speed(in_units(value));
        case Property::radius:
            body.radius = greater((value * settings.scale).round(), 0);
            if (pooled_) shot().radius = body.radius;
            return;
        case Property::look:
            body.tag = place_in_list(value, greater<u32>(static_cast<u32>(context_.stage.code->looks.size()), 1));
            if (pooled_) pool_.set_tag(index(), context_.tag_of(body.tag));
            return;
        case Property::layers: shot().layers = static_cast<u32>(value.round()); return;
        case Property::harmless: shot().layers = value != Fixed{} ? 0 : settings.layers; return;
        case Property::edges: return store(rules().edge, value);
        case Property::pace: pace_ = stored_pace(value); return;
        case Property::target: return set_target(static_cast<u32>(greater(value.round(), 0)));
        case Property::seek:
            if (seeks_parent()) return context_.stage.set_seek(slot_, value);
            break;
        case Property::goal:
            if (context_.host == nullptr) break;
            rules().goal = context_.host->target(settings.pattern, static_cast<u32>(greater(value.round(), 0))).key;
            return;
        case Property::bounces: counted_ = true; break;
        case Property::once:
        case Property::rehit: body.once_by_default = false; break;
        case Property::orbit:
            if (body.link) body.link->orbit = sided(value);
            return;
        default: break;
        }
        if (is_of_beam(property) && !shot().beam) {
            shot().beam.emplace();
            if (std::exchange(body.once_by_default, false)) shot().once = false;
        }
        if (property == Property::rehit) shot().once = true;
        with_field(property, [&](auto& field, Fixed unit) { store(field, value * unit); });
    }

    /// Notes where it is, for the scripts that outlive it.
    void vanish() noexcept {
        body.pos = as_fixed(pos());
        body.heading = heading();
        body.gone = true;
        context_.stage.note_fate(slot_, Fate::vanished);
        if (std::exchange(pooled_, false)) context_.vanish(index());
    }

    void finish() noexcept {
        if (newborn_ && !body.gone) spawn();
        if (newborn_ && context_.host_keeps_time()) [[unlikely]]
            if (const Fixed late = std::exchange(body.lead, {}); context_.holds(body))
                context_.host->fired(index(), late);
        if (pooled_) rewrite();
        if (marked_ || (newborn_ && context_.stage.code->values.entries[0].key != 0)) [[unlikely]]
            write_marks();
        if ((pace_ || ahead_) && context_.holds(body)) keep_time();
        if (const bool scripted = body.users > 1; scripted == newborn_ && context_.holds(body))
            pool_.set_scripted(index(), scripted);
        if (newborn_ && body.has_fired && context_.stage.code->reads_parent) [[unlikely]]
            return context_.stage.lingering.add(slot_);
        context_.stage.release_body(slot_);
    }

private:
    [[nodiscard]] u32 index() const noexcept { return body.shot.index; }

    [[nodiscard]] static Fine<2> moved(const Fine<2>& pos, const Fine<2>& by) noexcept {
        return {{placed(pos[0], by[0]), placed(pos[1], by[1])}};
    }

    [[nodiscard]] StageTime stage_time() const noexcept { return pool_.columns().rare(index()).progress.stages; }

    [[nodiscard]] bool seeks_parent() const noexcept {
        return context_.stage.has_kin() && context_.stage.kin[slot_].target == parent_target;
    }

    /// The pool seeks the game's targets, and the player seeks parents, so a shot's `seek` goes from one to the other.
    SALVO_NOINLINE void set_target(u32 target) noexcept {
        Stage& stage = context_.stage;
        if (!stage.has_kin()) return;
        const bool has_rules = rules_ || (pooled_ && pool_.has_motion(index()));
        const Fixed seek = has_rules || seeks_parent() ? get(Property::seek) : Fixed{};
        stage.kin[slot_].target = target;
        stage.set_seek(slot_, seeks_parent() ? seek : Fixed{});
        if (!has_rules && (seeks_parent() || seek == Fixed{})) return;
        rules().goal = goal_of(context_, stage.kin[slot_], settings);
        rules().seek = seeks_parent() ? 0 : (seek * 1000).round();
    }

    SALVO_NOINLINE void write_marks() noexcept {
        if (!context_.holds(body)) return;
        const Marked& its = marked();
        if (its.values.entries[0].key != 0) pool_.set_marking(index(), its.values);
        if (its.styling) pool_.set_marking(index(), *its.styling);
        if (its.is_traced && pool_.columns().is_laser(index()) && pool_.columns().lasers[index()].trail > trace_points)
            pool_.lay_trail(index(), its.trace);
    }

    /// How far the shot, as it now is, flies before the present turn of its stages begins.
    [[nodiscard]] SALVO_NOINLINE Fine<2> flight_in_lead() const noexcept {
        return pool_.harmless(index()) ? Fine<2>{}
                                       : plus({}, times(pool_.fine_vel(index()), body.lead * stage_time().pace));
    }

    /// A turn that begins within a step has changed the shot for all of that step. Moving the shot makes up for it.
    SALVO_NOINLINE void keep_time() noexcept {
        if (pace_) pool_.set_stage_time(index(), {*pace_, stage_time().lead, stage_time().around});
        if (const Fine<2> owed = ahead_ ? plus(*ahead_, flight_in_lead(), -1) : Fine<2>{}; !is_zero(owed))
            pool_.place(index(), moved(pool_.fine_pos(index()), owed), true);
    }

    Shot<2>& shot() noexcept {
        if (shot_) return *shot_;
        if (pooled_) return shot_.emplace(pool_.shot(index()));
        const u32 owner = context_.stage.has_kin() ? context_.stage.kin[slot_].owner : 0;
        return shot_.emplace(Shot<2>{.layers = settings.layers,
                                     .once = true,
                                     .owner = owner != 0 ? owner : settings.owner,
                                     .data = settings.data,
                                     .pattern = settings.pattern});
    }

    Motion<2>& rules() noexcept {
        if (rules_) return *rules_;
        if (pooled_ && pool_.has_motion(index())) return rules_.emplace(pool_.motions().motion(index()));
        const Stage& stage = context_.stage;
        const u32 goal = stage.has_kin() ? goal_of(context_, stage.kin[slot_], settings) : settings.aim;
        return rules_.emplace(Motion<2>{.min_speed = Fixed::from_raw(-top_speed), .goal = goal});
    }

    /// Calls `visit(field, unit)`, where `unit` is what the file's 1 is in that field.
    template <class Visit>
    void with_field(Property property, Visit visit) noexcept {
#define SALVO_IN_SHOT(id, word, part, ...)                                                                             \
    case Property::word: return visit(shot().part, unit<rules_of(Property::word).unit>());
#define SALVO_IN_RULES(id, word, part, ...)                                                                            \
    case Property::word: return visit(rules().part, unit<rules_of(Property::word).unit>());
        switch (property) {
            // NOLINTNEXTLINE(bugprone-branch-clone): two words may set one member
            SALVO_SHOT_FIELDS(SALVO_SKIP, SALVO_IN_SHOT)
            SALVO_MOTION_FIELDS(SALVO_SKIP, SALVO_IN_RULES)
        case Property::heading:  // `get` and `set` have a case for each property that is no field
        case Property::place:
        case Property::speed:
        case Property::orbit:
        case Property::velocity:
        case Property::target:
        case Property::tint:
        case Property::opacity:
        case Property::scale:
        case Property::spin: return;
        }
#undef SALVO_IN_SHOT
#undef SALVO_IN_RULES
    }

    template <Unit Kind>
    [[nodiscard]] Fixed unit() const noexcept {
        constexpr Fixed degree{1000};
        const Fixed pixel = Fixed::from_raw(settings.scale * fine_one);
        if constexpr (Kind == Unit::length || Kind == Unit::speed) return pixel;
        if constexpr (Kind == Unit::per_length) return one / pixel;
        if constexpr (Kind == Unit::angle) return degree;
        return Kind == Unit::signed_angle ? sided(degree) : one;
    }

    static Fixed number_in(Fixed field) noexcept { return field; }
    static Fixed number_in(bool field) noexcept { return truth(field); }
    static Fixed number_in(EdgeRule field) noexcept { return Fixed{static_cast<u32>(field)}; }
    static Fixed number_in(Integer auto field) noexcept { return Fixed{field}; }
    template <class T>
    static Fixed number_in(const std::optional<T>& field) noexcept {
        return field ? number_in(*field) : Fixed{INT32_MAX};
    }

    static void store(Fixed& field, Fixed value) noexcept { field = value; }
    static void store(bool& field, Fixed value) noexcept { field = value != Fixed{}; }
    static void store(EdgeRule& field, Fixed value) noexcept { field = static_cast<EdgeRule>(place_in_list(value, 3)); }
    static void store(i32& field, Fixed value) noexcept { field = value.round(); }
    static void store(u32& field, Fixed value) noexcept { field = static_cast<u32>(greater(value.round(), 0)); }
    template <class T>
    static void store(std::optional<T>& field, Fixed value) noexcept {
        store(field.emplace(), value);
    }

    /// Scripts change a heading and a signed speed, which the pool keeps only for a steered motion. So a motion with no
    /// `accel` or `pull` is given a `max_speed` that it cannot reach, which makes it steered.
    Motion<2>& final_rules() noexcept {
        Motion<2>& motion = rules();
        const Fixed no_limit = Fixed::from_raw(top_speed);
        if (!motion.max_speed || *motion.max_speed == no_limit)
            motion.max_speed =
                is_zero(raw(motion.accel)) && motion.pull == Fixed{} ? std::optional(no_limit) : std::nullopt;
        return motion;
    }

    [[nodiscard]] static bool flies_straight(const Motion<2>& motion, i64 speed) noexcept {
        return is_zero(raw(motion.accel)) && motion.thrust == Fixed{} && motion.keep == one && motion.turn == 0 &&
               motion.seek == 0 && !has_rare_rules(motion) && speed >= motion.min_speed.raw() &&
               (!motion.max_speed || speed <= motion.max_speed->raw());
    }

    /// Whether the shot can do without a motion from now on, as far as its scripts and its speed go.
    [[nodiscard]] bool can_be_plain(i64 speed) const noexcept { return body.users == 1 && speed >= least_plain_speed; }

    void spawn() noexcept {
        Shot<2>& made = shot();
        if (!context_.fits(made) || pool_.ids().full()) return refuse();
        const Fine<2> way = way_at(body.heading), at = pos();
        made.pos = whole(at);
        made.vel = whole(along(way, speed_));
        made.radius = body.radius;
        made.tag = context_.tag_of(body.tag);
        ++context_.report.fired;
        if (can_be_plain(speed_) && !made.beam &&
            (!rules_ || (flies_straight(*rules_, speed_) && rules_->delay == 0 && rules_->bounces == 0))) {
            body.shot = pool_.add(made);
            return;
        }
        Motion<2>& motion = final_rules();
        if (!counted_) count_bounces(motion);
        MotionState<2> state{at, {}, {}};
        state.set_course(way, speed_, is_steered(lasting_part(motion)));
        body.shot = pool_.add(made, motion, state);
    }

    SALVO_COLD void refuse() noexcept {
        ++context_.report.refused;
        body.gone = true;
        Stage& stage = context_.stage;
        if (body.users == 1) return;
        stage.scripts.each([&](u32 slot) {
            if (stage.scripts[slot].body == slot_) stage.end(slot);
        });
    }

    void rewrite() noexcept {
        const u32 at = index();
        if (shot_ && !context_.fits(*shot_)) {
            ++context_.report.refused;
        } else if (shot_) {
            shot_->pos = pool_.columns().pos(at);
            shot_->vel = pool_.vel(at);
            shot_->tag = pool_.columns().tags[at];
            shot_->muzzle = pool_.columns().rare(at).given.muzzle;
            pool_.update(at, *shot_);
        }
        if (body.users == 1 && pool_.has_motion(at) && !pool_.columns().is_beam(at)) {
            const MotionRules<2>& old = pool_.motions().rules(at);
            const MotionCounters counters =
                rules_ ? MotionCounters{rules_->delay, rules_->bounces, pool_.motions().counters(at).waited}
                       : pool_.motions().counters(at);
            if (can_be_plain(speed()) && counters == MotionCounters{} && old.given.drift == Vec<2>{} &&
                flies_straight(rules_ ? *rules_ : old.given, speed()))
                return pool_.drop_motion(at);
        }
        if (!rules_) return;
        Motion<2>& motion = final_rules();
        if (pool_.has_motion(at)) motion.vel = as_fixed(plus(pool_.state(at).vel, fine(motion.drift)));
        if (counted_)
            pool_.set_motion(at, motion);
        else
            pool_.give_motion(at, motion);
    }

    Context& context_;
    PoolState<2>& pool_;
    u32 slot_;
    bool pooled_, newborn_ = false;
    bool counted_ = false;  ///< Whether `bounces` has been set, even to 0.
    i64 speed_ = 0;         ///< It counts only while the pool does not hold the shot.
    std::optional<Fixed> pace_;
    std::optional<Fine<2>> ahead_;  ///< From where the pool has the shot to where its stages see it.
    std::optional<Shot<2>> shot_;
    std::optional<Motion<2>> rules_;
    std::optional<Marked> marked_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo

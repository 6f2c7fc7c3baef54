// A World's bodies, which are the lasting targets of its scene.
//
// Each part of a body takes a slot of that list, and so does the sensor that a graze puts round it. They are chained,
// and all have the body's key. The first is its *head*, whose slot the key names and whose row holds the body's state.
#pragma once

#include "../../scene.hpp"
#include "../../world/body.hpp"
#include "../collide/narrow/turning.hpp"
#include "../storage/extras.hpp"
#include "turned.hpp"

#include <algorithm>
#include <functional>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// What a body has done since the last tick, apart from its `moved`.
template <std::size_t N>
struct BodyChange {
    Angle turned = 0;
    Vec<N> jumped{};  ///< How far it has been teleported.

    friend bool operator==(const BodyChange&, const BodyChange&) = default;
};

template <std::size_t N>
class Bodies {
public:
    static constexpr u32 none = UINT32_MAX, most_slots = most_lasting - 1;

    /// The slots that a body of these parts takes.
    [[nodiscard]] static std::size_t slots_for(std::span<const Target<N>> parts, const Body<N>& body) noexcept {
        std::size_t count = parts.size();
        for (const Target<N>& part : parts) count += is_grazed(part, body);
        return count;
    }

    Bodies() { index().make_lasting(); }

    /// A query first indexes the bodies that have moved, which changes no state.
    mutable Scene<N> scene;

    [[nodiscard]] SceneState<N>& targets() const noexcept { return SceneAccess::state(scene); }
    [[nodiscard]] TargetIndex<N>& index() const noexcept { return targets().moving(); }

    // Reading. A `head` must be a body's, and a `slot` must be in use.

    [[nodiscard]] u32 slot_count() const noexcept { return static_cast<u32>(links_.size()); }
    [[nodiscard]] SALVO_INLINE bool has(BodyId id) const noexcept { return index().has(id.key); }
    [[nodiscard]] static u32 head_of(BodyId id) noexcept { return index_in_key(id.key); }
    /// The body that a slot is part of, or was until this tick.
    [[nodiscard]] BodyId id(u32 slot) const noexcept { return {index().key(slot)}; }
    /// The key of the last body that has had its head in any slot, or 0.
    [[nodiscard]] u32 last_key(u32 slot) const noexcept { return rows_[slot].last_key; }
    [[nodiscard]] Vec<N> pos(u32 head) const noexcept { return index().pivot(head); }
    [[nodiscard]] Angle angle(u32 head) const noexcept { return rows_[head].body.angle; }
    [[nodiscard]] u64 data(u32 head) const noexcept { return rows_[head].body.data; }
    [[nodiscard]] const BodyChange<N>& change(u32 head) const noexcept { return rows_[head].change; }
    /// How far the coming tick takes a shot that is attached to it.
    [[nodiscard]] Vec<N> carried(u32 head) const noexcept {
        return change(head).jumped + (in_tick_ ? Vec<N>{} : index().moved(head));
    }
    /// That of a part, which is what is aimed at.
    [[nodiscard]] Vec<N> middle(u32 slot) const noexcept {
        const Span<N> box = index()[slot].box;
        return middle_of(box.min, box.max);
    }
    [[nodiscard]] u32 part(u32 slot) const noexcept { return rows_[slot].part; }
    [[nodiscard]] u8 material(u32 slot) const noexcept { return rows_[slot].material; }
    [[nodiscard]] bool is_graze(u32 slot) const noexcept { return rows_[slot].is_graze; }
    /// Whether it is its body's first part of `Role::body`, which stands for the body in a search for the nearest.
    [[nodiscard]] bool is_mark(u32 slot) const noexcept { return slot < slot_count() && rows_[slot].is_mark; }
    [[nodiscard]] std::span<const u32> zones() const noexcept { return zones_; }

    [[nodiscard]] Body<N> body(u32 head) const noexcept {
        Body<N> now = rows_[head].body;
        now.pos = pos(head);
        now.moved = index().moved(head);
        return now;
    }

    /// A part where it is, as it would be if its body were not turned.
    [[nodiscard]] Target<N> unturned(u32 slot) const noexcept {
        Target<N> given = rows_[slot].unturned != none ? unturned_[rows_[slot].unturned] : target_of(index()[slot]);
        given.layers = index().layers(slot);
        given.role = rows_[slot].role;
        given.moved = {};
        given.key.reset();
        return given;
    }

    void each_slot(u32 head, auto visit) const {
        for (u32 slot = head; slot != none;) visit(std::exchange(slot, links_[slot].next));
    }

    // Changing.

    /// Takes all that reading another's bodies needs.
    void copy_without_level(const Bodies& other) {
        index() = other.index();
        links_ = other.links_;
        rows_ = other.rows_;
        unturned_ = other.unturned_;
        zones_ = other.zones_;
        free_unturned_ = other.free_unturned_;
        changed_ = other.changed_;
    }
    /// Puts each body back where its move and its turn in this tick began.
    void undo_tick() {
        for (u32 head = 0; head < slot_count(); ++head) {
            if (!has({last_key(head)})) continue;
            const Vec<N> start = pos(head) - index().moved(head);
            turn(head, static_cast<Angle>((i64{angle(head)} - change(head).turned) % full_turn), false);
            teleport(head, start);
            rows_[head].change = {};
        }
    }

    void reserve(u32 count);
    [[nodiscard]] bool has_room(std::size_t count) const noexcept {
        return count <= most_slots - slot_count() + free_.size();
    }

    /// There must be a part, and room.
    BodyId add(std::span<const Target<N>> parts, const Body<N>& body);
    void remove(u32 head);
    /// Gives a body other parts and settings.
    Result<void> rewrite(u32 head, std::span<const Target<N>> parts, const Body<N>& body);
    /// Each part, `unturned`. The list is valid until the next change.
    std::span<const Target<N>> parts(u32 head);

    SALVO_INLINE void move(const BodyId* ids, const Vec<N>* places, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            if (!in_tick_) i += index().slide(ids + i, places + i, count - i);
            if (i < count) move_any(head_of(ids[i]), places[i], true);
        }
    }
    void teleport(u32 head, Vec<N> to) { move_any(head, to, false); }
    void turn(u32 head, Angle angle, bool swept);

    /// Call it once all that rides a body has seen its changes. Until `end_tick`, bodies jump and do not slide, and no
    /// slot changes hands.
    void begin_strikes() noexcept {
        for (const u32 head : changed_) rows_[head].change.jumped = {};
        in_tick_ = true;
    }
    void end_tick();

    // Loading: `clear`, `load` for each body, and then `find_free_slots`.

    void clear(std::span<const u32> last_keys);
    void load(BodyId id, std::span<const u32> chain, std::span<const Target<N>> parts, const Body<N>& body,
              const BodyChange<N>& change);
    void find_free_slots();

private:
    struct Link {
        u32 next = none;
        bool is_used = false;
    };

    struct Row {
        Body<N> body{};  ///< Without its `pos` and `moved`.
        BodyChange<N> change{};
        u32 last_key = 0, part = 0;
        u32 unturned = none;     ///< For a part that is turned, its place in `unturned_`.
        u32 zone = none;         ///< For a zone, its place in `zones_`.
        Role role = Role::body;  ///< As it was given. A zone's parts are sensors for as long as it is one.
        u8 material = 0;
        bool is_graze = false, is_mark = false;
    };

    [[nodiscard]] static bool is_grazed(const Target<N>& part, const Body<N>& body) noexcept {
        return body.graze > 0 && part.role == Role::body && !body.pace;
    }

    u32 take_slot();
    void free_slot(u32 slot);
    /// A slot that has given out all of its keys is never used again.
    void offer_slot(u32 slot) {
        if (rows_[slot].last_key > UINT32_MAX - most_lasting) return;
        free_.push_back(slot);
        std::push_heap(free_.begin(), free_.end(), std::greater<>());
    }

    void forget_unturned(u32 slot) {
        if (rows_[slot].unturned != none) free_unturned_.push_back(std::exchange(rows_[slot].unturned, none));
    }

    void set_zone(u32 head, bool is_zone);
    void note_change(u32 head) {
        if (rows_[head].change == BodyChange<N>{}) changed_.push_back(head);
    }

    /// Gives a body other parts and settings, as they stand at `body.pos`. There must be room.
    void remake(u32 head, std::span<const Target<N>> parts, const Body<N>& body);
    /// Writes the parts into a chain of the right length.
    void place(u32 head, std::span<const Target<N>> parts, Vec<N> pivot, Vec<N> moved);
    SALVO_NOINLINE void move_any(u32 head, Vec<N> to, bool swept);

    std::vector<Link> links_;
    std::vector<Row> rows_;
    std::vector<Target<N>> unturned_;
    std::vector<u32> free_;  ///< A heap. The lowest is taken first, so that the order is not state.
    std::vector<u32> free_unturned_, zones_, changed_, freed_in_tick_;
    Scratch<Target<N>> parts_;
    bool in_tick_ = false;
};

template <std::size_t N>
void Bodies<N>::reserve(u32 count) {
    count = lesser(count, most_slots);
    links_.reserve(count);
    rows_.reserve(count);
    for (std::vector<u32>* list : {&free_, &changed_, &freed_in_tick_}) list->reserve(count);
    index().reserve(count);
}

template <std::size_t N>
u32 Bodies<N>::take_slot() {
    if (free_.empty()) {
        rows_.resize(links_.size() + 1);
        links_.emplace_back();
        free_.push_back(slot_count() - 1);
    }
    std::pop_heap(free_.begin(), free_.end(), std::greater<>());
    const u32 slot = free_.back();
    free_.pop_back();
    links_[slot] = {.is_used = true};
    rows_[slot] = {.last_key = rows_[slot].last_key};
    return slot;
}

template <std::size_t N>
void Bodies<N>::free_slot(u32 slot) {
    index().drop(slot);
    forget_unturned(slot);
    links_[slot].is_used = false;
    in_tick_ ? freed_in_tick_.push_back(slot) : offer_slot(slot);
}

template <std::size_t N>
BodyId Bodies<N>::add(std::span<const Target<N>> parts, const Body<N>& body) {
    const u32 head = take_slot();
    u32& key = rows_[head].last_key;
    const BodyId id{key = key == 0 ? head + 1 : key + most_lasting};
    remake(head, parts, body);
    return id;
}

template <std::size_t N>
void Bodies<N>::remove(u32 head) {
    set_zone(head, false);
    each_slot(head, [&](u32 slot) { free_slot(slot); });
}

template <std::size_t N>
Result<void> Bodies<N>::rewrite(u32 head, std::span<const Target<N>> parts, const Body<N>& body) {
    std::size_t more = slots_for(parts, body);
    each_slot(head, [&](u32 /*slot*/) { more -= more != 0; });
    if (parts.empty()) return Error{"a body needs a part"};
    if (!has_room(more)) return Error{"a world's bodies have under 2^20 parts and grazes"};
    Body<N> in_place = body;
    in_place.pos = pos(head);
    in_place.moved = index().moved(head);
    in_place.angle = angle(head);
    remake(head, parts, in_place);
    turn(head, body.angle, false);
    if (body.pos != pos(head)) teleport(head, body.pos);
    return {};
}

template <std::size_t N>
void Bodies<N>::remake(u32 head, std::span<const Target<N>> parts, const Body<N>& body) {
    u32 last = head;
    for (std::size_t count = slots_for(parts, body); count > 1; --count) {
        const u32 next = links_[last].next != none ? links_[last].next : take_slot();
        last = links_[last].next = next;
    }
    each_slot(std::exchange(links_[last].next, none), [&](u32 slot) { free_slot(slot); });
    Body<N>& kept = rows_[head].body = body;
    kept.pos = kept.moved = {};
    kept.graze = greater(kept.graze, 0);
    if (kept.pace) kept.pace = stored_pace(*kept.pace);
    set_zone(head, body.pace.has_value());
    place(head, parts, body.pos, body.moved);
}

template <std::size_t N>
std::span<const Target<N>> Bodies<N>::parts(u32 head) {
    parts_.clear();
    each_slot(head, [&](u32 slot) {
        if (!is_graze(slot)) parts_.push(unturned(slot));
    });
    return parts_.all();
}

template <std::size_t N>
void Bodies<N>::set_zone(u32 head, bool is_zone) {
    u32& place = rows_[head].zone;
    if (is_zone == (place != none)) return;
    if (is_zone) {
        place = static_cast<u32>(zones_.size());
        return zones_.push_back(head);
    }
    rows_[zones_[place] = zones_.back()].zone = place;
    zones_.pop_back();
    place = none;
}

template <std::size_t N>
void Bodies<N>::place(u32 head, std::span<const Target<N>> parts, Vec<N> pivot, Vec<N> moved) {
    const Row& row = rows_[head];
    const Angle swing = row.change.turned;
    const auto turns = [&](const Target<N>& part) {
        return (row.body.angle != 0 || swing != 0) && !is_ball_at(part, pivot);
    };
    bool has_mark = false;
    u32 slot = head;
    const auto put = [&](u32 number, Target<N> part, bool is_graze) {
        Row& own = rows_[slot];
        own.part = number;
        own.is_graze = is_graze;
        own.role = part.role;
        own.material = part.surface.material;
        if (row.body.pace) part.role = Role::sensor;
        own.is_mark = part.role == Role::body && !std::exchange(has_mark, true);
        forget_unturned(slot);
        part.key = row.last_key;
        part.moved = moved;
        std::optional<Turning<N>> turning;
        if (turns(part)) {
            if (free_unturned_.empty()) {
                free_unturned_.push_back(static_cast<u32>(unturned_.size()));
                unturned_.emplace_back();
            }
            unturned_[own.unturned = free_unturned_.back()] = part;
            free_unturned_.pop_back();
            part = turned(part, pivot, row.body.angle, row.body.axis);
            if (swing != 0) turning = turning_of(view_of(part), pivot, swing, row.body.axis);
        }
        index().put(slot, part, pivot, links_[head].next == none && own.unturned == none, turning);
        index().set_intangible(slot, row.body.pace || (row.body.invulnerable && part.role == Role::body));
        slot = links_[slot].next;
    };
    for (u32 number = 0; number < parts.size(); ++number) put(number, parts[number], false);
    for (u32 number = 0; number < parts.size(); ++number) {
        if (!is_grazed(parts[number], row.body)) continue;
        Target<N> sensor = parts[number];
        sensor.role = Role::sensor;
        sensor.radius = saturate(i64{greater(sensor.radius, 0)} + row.body.graze);
        put(number, sensor, true);
    }
}

template <std::size_t N>
void Bodies<N>::move_any(u32 head, Vec<N> to, bool swept) {
    swept = swept && !in_tick_ && pos(head) + (to - pos(head)) == to;
    Vec<N> at = pos(head), moved = index().moved(head);
    if (!swept) {
        note_change(head);
        rows_[head].change = {0, carried(head) + (to - pos(head))};
    }
    bool is_turned = false;
    each_slot(head, [&](u32 slot) { is_turned |= rows_[slot].unturned != none; });
    if (is_turned) parts(head);
    // A step that is too long for a Vec takes more than one.
    do {
        const Vec<N> by = to - at;
        at += by;
        moved = swept ? moved + by : Vec<N>{};
        if (!is_turned) each_slot(head, [&](u32 slot) { index().shift(slot, by, swept); });
        for (Target<N>& part : parts_.all().first(is_turned ? parts_.size() : 0))
            part.box = {part.box.min + by, part.box.max + by};
    } while (at != to);
    if (is_turned) place(head, parts_.all(), to, moved);
}

template <std::size_t N>
void Bodies<N>::turn(u32 head, Angle angle, bool swept) {
    Row& row = rows_[head];
    if (angle == row.body.angle) return;
    const i64 further = (i64{angle} - row.body.angle) % full_turn;
    const i64 short_way = further + (further > full_turn / 2 ? -full_turn : further < -full_turn / 2 ? full_turn : 0);
    note_change(head);
    row.change.turned =
        swept && !in_tick_ ? static_cast<Angle>(clamped<i64>(row.change.turned + short_way, -full_turn, full_turn)) : 0;
    row.body.angle = angle;
    place(head, parts(head), pos(head), index().moved(head));
}

template <std::size_t N>
void Bodies<N>::end_tick() {
    in_tick_ = false;
    targets().end_tick();
    // One that has jumped during the strikes has yet to take along what rides it.
    std::erase_if(changed_, [&](u32 head) {
        rows_[head].change.turned = 0;
        return rows_[head].change.jumped == Vec<N>{};
    });
    for (const u32 slot : freed_in_tick_) offer_slot(slot);
    freed_in_tick_.clear();
}

template <std::size_t N>
void Bodies<N>::clear(std::span<const u32> last_keys) {
    index().make_lasting();
    for (std::vector<u32>* list : {&free_, &free_unturned_, &zones_, &changed_, &freed_in_tick_}) list->clear();
    unturned_.clear();
    links_.assign(last_keys.size(), {});
    rows_.assign(last_keys.size(), {});
    for (u32 slot = 0; slot < slot_count(); ++slot) rows_[slot].last_key = last_keys[slot];
    in_tick_ = false;
}

template <std::size_t N>
void Bodies<N>::load(BodyId id, std::span<const u32> chain, std::span<const Target<N>> parts, const Body<N>& body,
                     const BodyChange<N>& change) {
    for (std::size_t i = 0; i < chain.size(); ++i)
        links_[chain[i]] = {i + 1 < chain.size() ? chain[i + 1] : none, true};
    if (change != BodyChange<N>{}) note_change(head_of(id));
    rows_[head_of(id)].change = change;
    remake(head_of(id), parts, body);
}

template <std::size_t N>
void Bodies<N>::find_free_slots() {
    for (u32 slot = 0; slot < slot_count(); ++slot)
        if (!links_[slot].is_used) offer_slot(slot);
}

#ifdef SALVO_SEPARATE_COMPILATION
SALVO_INSTANTIATE template class Bodies<2>;
SALVO_INSTANTIATE template class Bodies<3>;
#endif

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

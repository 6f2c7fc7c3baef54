// What is saved of a player: its patterns, bodies and scripts, each in slot order, the cells that are in use, and
// the events of its next tick.
#pragma once

#include "../player/saved_stage.hpp"
#include "lookup.hpp"
#include "stage.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace script {
class Player;
}  // namespace script

namespace detail {

namespace lang {

template <class Row>
struct Slotted {
    u32 slot = 0;
    Row row{};

    friend bool operator==(const Slotted&, const Slotted&) = default;
};

struct SavedPlayer {
    u64 program = 0;
    u32 capacity = 0, started = 0;
    i64 now = 0;
    std::vector<Slotted<Pattern>> patterns;
    std::vector<Slotted<Body>> bodies;
    std::vector<Slotted<Script>> scripts;
    std::vector<Fixed> cells;  ///< Those of each pattern, and then those of each script.
    std::vector<Event> events{};
    u32 numbered = 0;
    std::optional<u32> budget{};
    bool marks_shots = false;
    std::vector<Kin> kin{};  ///< One for each body, or none.
    u32 serials = 0;

    friend bool operator==(const SavedPlayer&, const SavedPlayer&) = default;
};

}  // namespace lang

// clang-format off
template <> inline constexpr std::string_view described<script::Handle> = "ScriptHandle: index generation";
template <> inline constexpr std::string_view described<script::Settings> = "ScriptSettings: scale field facing rank aim layers owner data@4 pattern@4";
template <> inline constexpr std::string_view described<lang::Pattern> = "ScriptPattern: generation entry settings chosen emitter";
template <> inline constexpr std::string_view described<lang::Link> = "Link: parent depth anchor facing orbit phase@4";
template <> inline constexpr std::string_view described<lang::Body> = "ScriptBody: pattern shot born pos heading radius tag flipped? gone? link? once_by_default@4";
template <> inline constexpr std::string_view described<lang::Script> = "Thread: body next due spare_time wait? outlives? property? curve? total? values? woken_by@4";
template <> inline constexpr std::string_view described<lang::Event> = "Event: kind about number direction? sender from? reach? value?";
template <> inline constexpr std::string_view described<lang::Kin> = "Kin: serial target? seek? owner? fate? is_started? holds_root? moves_owner? parent parent_serial parent_shot parent_pos parent_heading";
template <class Row> inline constexpr std::string_view described<lang::Slotted<Row>> = "Slotted: slot row";
template <> inline constexpr std::string_view described<lang::SavedPlayer> = "Player: program capacity started now patterns bodies scripts cells events@4 numbered@4 budget@4 marks_shots@4 kin@4 serials@4";
// clang-format on

namespace lang {

/// Calls `visit(span)` for the cells of each pattern and script, in their saved order.
void each_saved_cells(const Stage& stage, auto visit) {
    stage.patterns.each([&](u32 slot) { visit(stage.globals(slot)); });
    stage.scripts.each([&](u32 slot) { visit(stage.locals(slot)); });
}

[[nodiscard]] SALVO_COMPILED SavedPlayer saved_form(const Stage& stage);

/// Whether saved rows are ones that the program of `target` can play.
SALVO_COMPILED bool can_load(const SavedPlayer& saved, const Stage& target, Validation& validation);

/// `saved` is valid.
SALVO_COMPILED void load(const SavedPlayer& saved, StageValue<Stage>& stage);

#ifdef SALVO_DEFINITIONS
class Validator {
public:
    Validator(const SavedPlayer& saved, const Stage& target, Validation& validation) noexcept
        : saved_(saved), target_(target), validation_(validation) {}

    SALVO_COLD bool validate() {
        if (saved_.program != target_.fingerprint)
            return validation_.fault(
                target_.code != nullptr
                    ? "the player was saved with another program"
                    : "a player is loaded into one that has its program, as by restore or restore_json");
        const std::size_t listed = saved_.patterns.size() + saved_.bodies.size() + saved_.scripts.size() +
                                   saved_.cells.size() + saved_.events.size() + saved_.kin.size();
        if (target_.code == nullptr && (saved_.capacity != 0 || listed != 0))
            return validation_.fault("it has no program");
        if (!validate_head(saved_.now, saved_.capacity, target_, validation_)) return false;
        const auto in_order = [&](const auto& list) { return is_in_order(list); };
        const auto each_fits = [&](const auto& list) -> bool {
            for (const auto& item : list)
                if (!fits(item.row)) return validation_.at(item.slot);
            return true;
        };
        played_.resize(saved_.patterns.size());
        used_.resize(saved_.bodies.size());
        if (!each_list(in_order) || !each_list(each_fits)) return false;
        if (saved_.kin.size() != (target_.has_kin() ? saved_.bodies.size() : 0))
            return validation_.fault("each body has one if its program needs that, and else none").in("kin");
        for (std::size_t i = 0; i < saved_.kin.size(); ++i)
            if (!fits(saved_.kin[i], i)) return validation_.at(i).in("kin");
        if (std::count(played_.begin(), played_.end(), false) + std::count(used_.begin(), used_.end(), false) != 0)
            return validation_.fault("it has a pattern with no body, or a body that nothing uses");
        if (cells_ != saved_.cells.size()) return validation_.fault("it needs ", cells_).in("cells");
        if (saved_.numbered > INT32_MAX) return validation_.fault("no tick has so many events").in("numbered");
        for (std::size_t i = 0; i < saved_.events.size(); ++i)
            if (!fits(saved_.events[i])) return validation_.at(i).in("events");
        return has_parameters_in_range();
    }

private:
    /// A pool's options, such as its longest trail, follow from those ranges.
    bool has_parameters_in_range() {
        for (std::size_t row = 0; row < saved_.patterns.size(); ++row) {
            const Code& code = *target_.code;
            for (std::size_t i = 0; i < code.parameters.size(); ++i) {
                const std::size_t cell = row * code.globals + code.parameter_cells[i];
                if (const std::optional<Error> mistake = out_of_range(code.parameters[i], saved_.cells[cell]))
                    return validation_.fault(mistake->message).at(cell).in("cells");
            }
        }
        return true;
    }

    bool fits(const Event& event) {
        if (!is_reported(event.kind) || event.number == 0 || event.number > saved_.numbered ||
            (event.reach && (*event.reach < 0 || !event.from)))
            return validation_.fault("no tick has such an event");
        return true;
    }

    bool fits(const Kin& kin, std::size_t index) {
        const auto& [slot, body] = saved_.bodies[index];
        const u32 root = find(saved_.patterns, body.pattern)->emitter;
        if (kin.seek > Fixed{}) used_[index] = true;
        if ((kin.is_started && (slot == root || body.shot != ShotId{})) ||
            (!kin.is_started && (kin.holds_root || kin.moves_owner)) ||
            (kin.holds_root && find(saved_.bodies, root, &used_) == nullptr) || kin.fate > Fate::stopped)
            return validation_.fault("no body is like that");
        return true;
    }

    bool each_list(auto passes) {
        if (!passes(saved_.patterns)) return validation_.in("patterns");
        if (!passes(saved_.bodies)) return validation_.in("bodies");
        if (!passes(saved_.scripts)) return validation_.in("scripts");
        return true;
    }

    bool is_in_order(const auto& list) {
        u32 lowest = 0;
        for (const auto& item : list)
            if (!validate_slot(item.slot, lowest, saved_.capacity, validation_)) return false;
        return true;
    }

    /// Gives the row in a slot, or null, and sets its mark.
    template <class Row>
    static const Row* find(const std::vector<Slotted<Row>>& list, u32 slot, std::vector<bool>* marks = nullptr) {
        const auto found =
            std::partition_point(list.begin(), list.end(), [&](const auto& item) { return item.slot < slot; });
        if (found == list.end() || found->slot != slot) return nullptr;
        if (marks != nullptr) (*marks)[static_cast<std::size_t>(found - list.begin())] = true;
        return &found->row;
    }

    bool fits(const Pattern& pattern) {
        cells_ += target_.code->globals;
        if (pattern.entry >= target_.code->entries.size()) return validation_.fault("its program has no such pattern");
        if (pattern.settings.scale <= 0 || !pattern.settings.field || pattern.settings.field->empty())
            return validation_.fault("it needs a positive scale and a field");
        if (pattern.emitter == none) return true;
        const Body* const emitter = find(saved_.bodies, pattern.emitter);
        if (emitter == nullptr || find(saved_.patterns, emitter->pattern) != &pattern)
            return validation_.fault("its emitter is no body of its own");
        return true;
    }

    bool fits(const Body& body) {
        const std::size_t index = bodies_seen_++;
        if (find(saved_.patterns, body.pattern, &played_) == nullptr) return validation_.fault("it has no pattern");
        if (body.born < -(i64{1} << 62) || body.born > saved_.now)
            return validation_.fault("it was born outside its time");
        if (body.radius < 0) return validation_.fault("its radius is negative");
        if (!body.link) return true;
        used_[index] = true;
        const Body* const parent = find(saved_.bodies, body.link->parent, &used_);
        if (parent == nullptr || parent->pattern != body.pattern || body.link->depth > most_links ||
            body.link->depth <= (parent->link ? parent->link->depth : 0))
            return validation_.fault("it cannot be attached to that parent");
        return true;
    }

    bool fits(const Script& script) {
        const Code& code = *target_.code;
        const Body* const body = find(saved_.bodies, script.body, &used_);
        if (body == nullptr) return validation_.fault("it has no body");
        if (script.outlives && !body->gone) return validation_.fault("it outlives a body that has not gone");
        if (script.next >= code.instructions.size()) return validation_.fault("its place is not in its program");
        cells_ += code.instructions[script.next].depth;
        if (!is_known(script.wait) || static_cast<u8>(script.property) >= property_count ||
            static_cast<u8>(script.curve) >= curve_count ||
            (script.outlives && !is_timed(script.wait) && !is_racing(script.wait)) ||
            (script.wait == Wait::signal && script.next == 0) ||
            (script.wait == Wait::change && script.change_ticks() > INT32_MAX))
            return validation_.fault("no script waits for that");
        if (script.woken_by != 0 &&
            (script.woken_by > saved_.numbered || script.wait != Wait::time || script.due != saved_.now ||
             script.next == 0 || code.instructions[script.next - 1].op != Op::wait_for))
            return validation_.fault("no event has woken it");
        const i64 longest = script.wait == Wait::time     ? i64{1} << 31
                            : script.wait == Wait::change ? i64{script.change_ticks()} - 1
                            : is_reported(script.wait)    ? Wheel::spokes
                                                          : 0;
        if (script.due < saved_.now || script.due > saved_.now + longest)
            return validation_.fault("no wait ends when it is due");
        return true;
    }

    const SavedPlayer& saved_;
    const Stage& target_;
    Validation& validation_;
    std::vector<bool> played_, used_;  ///< For each pattern, and for each body.
    std::size_t bodies_seen_ = 0, cells_ = 0;
};

SALVO_COMPILED bool can_load(const SavedPlayer& saved, const Stage& target, Validation& validation) {
    return Validator(saved, target, validation).validate();
}

SALVO_COMPILED SavedPlayer saved_form(const Stage& stage) {
    SavedPlayer saved{stage.fingerprint, stage.capacity(), stage.started, stage.now, {}, {}, {}, {}};
    const auto list = []<class Row>(const auto& table, std::vector<Slotted<Row>>& rows) {
        table.each([&](u32 slot) {
            const Row& row = table[slot];  // without what follows from the rest
            rows.push_back({slot, row});
        });
    };
    list(stage.patterns, saved.patterns);
    list(stage.bodies, saved.bodies);
    list(stage.scripts, saved.scripts);
    each_saved_cells(stage, [&](auto cells) { saved.cells.insert(saved.cells.end(), cells.begin(), cells.end()); });
    saved.events.assign(stage.events.coming.all().begin(), stage.events.coming.all().end());
    saved.numbered = stage.events.numbered;
    saved.budget = stage.budget;
    saved.marks_shots = stage.marks_shots;
    if (stage.has_kin()) stage.bodies.each([&](u32 slot) { saved.kin.push_back(stage.kin[slot]); });
    saved.serials = stage.serials;
    return saved;
}

SALVO_COMPILED void load(const SavedPlayer& saved, StageValue<Stage>& stage) {
    begin_load(stage, saved);
    const Fixed* cells = saved.cells.data();
    const auto take_cells = [&](Fixed* to, std::size_t count) {
        std::copy_n(std::exchange(cells, cells + count), count, to);
    };
    for (const Slotted<Pattern>& pattern : saved.patterns) {
        stage.patterns[stage.patterns.take(pattern.slot)] = {pattern.row};
        take_cells(stage.patterns.cells(pattern.slot), stage.code->globals);
    }
    for (const Slotted<Body>& body : saved.bodies) stage.put(stage.bodies.take(body.slot), body.row);
    for (const Slotted<Body>& body : saved.bodies)
        if (body.row.link) stage.attach(body.slot);
    for (std::size_t i = 0; i < saved.kin.size(); ++i) stage.put(saved.bodies[i].slot, saved.kin[i]);
    stage.serials = saved.serials;
    for (const Slotted<Script>& script : saved.scripts) {
        stage.put(stage.scripts.take(script.slot), script.row);
        stage.schedule(script.slot, script.row.due);
        take_cells(stage.scripts.cells(script.slot), stage.locals(script.slot).size());
        stage.join_phase(script.slot);
    }
    for (const Event& event : saved.events) stage.events.keep(event);
    stage.events.numbered = saved.numbered;
    stage.budget = saved.budget;
    stage.marks_shots = saved.marks_shots;
}
#endif

}  // namespace lang

/// The class is incomplete here, so these rules are templates.
template <std::same_as<script::Player> Player>
struct Access::Standin<Player> {
    using Plain = lang::SavedPlayer;

    static Plain of(const Player& player) { return lang::saved_form(stage_of(player)); }

    static bool put(const Plain& plain, Player& player, Validation& validation) {
        if (!lang::can_load(plain, stage_of(player), validation)) return false;
        lang::load(plain, stage_of(player));
        return true;
    }
};

/// The bytes are those of a SavedPlayer. They are written without making one, so that saving allocates nothing.
template <HasStandin Player>
    requires std::same_as<Player, script::Player>
struct Binary<Player> {
    using Plain = PlainOf<Player>;
    using Rule = Binary<Plain>;

    static constexpr u64 shape = Rule::shape;
    static constexpr std::size_t least = Rule::least;
    static constexpr bool simple = false;

    static u32 version(const Player& /*player*/) noexcept { return 4; }

    static std::size_t bound(const Player* player) noexcept {
        const std::size_t empty = Rule::bound(nullptr);
        if (player == nullptr || player->capacity() == 0) return empty;
        const lang::Stage& stage = stage_of(*player);
        std::size_t a_slot = std::size_t{8} * (stage.code->cells + stage.code->globals);
        each_table(stage, [&](auto rows, const auto& /*table*/) { a_slot += rows.bound(); });
        if (stage.has_kin()) a_slot += Binary<typename decltype(Plain::kin)::value_type>::bound(nullptr);
        const std::size_t events = greater(stage.events.coming.size(), stage.events.most_from_scripts());
        return empty + stage.capacity() * a_slot +
               events * Binary<typename decltype(Plain::events)::value_type>::bound(nullptr);
    }

    static void save(const Player& player, auto& out) noexcept {
        const lang::Stage& stage = stage_of(player);
        out.put(stage.fingerprint);
        out.put(stage.capacity());
        out.put(stage.started);
        out.put(stage.now);
        each_table(stage, [&](auto rows, const auto& table) {
            out.put(u64{table.size()});
            table.each([&](u32 slot) { rows.save(table, slot, out); });
        });
        out.put(u64{cells_in(stage)});
        lang::each_saved_cells(stage, [&](auto cells) {
            for (const Fixed cell : cells) out.put(cell.raw());
        });
        out.put(u64{stage.events.coming.size()});
        for (const auto& event : stage.events.coming.all()) save_value(event, out);
        out.put(stage.events.numbered);
        save_value(stage.budget, out);
        save_value(stage.marks_shots, out);
        out.put(u64{stage.has_kin() ? stage.bodies.size() : 0});
        if (stage.has_kin()) stage.bodies.each([&](u32 slot) { save_value(stage.kin[slot], out); });
        out.put(stage.serials);
    }

    static bool validate(Reader& in, Player* target, Validation& validation) {
        Plain plain;
        const lang::Stage blank;
        return validate_and_load(in, plain, validation) &&
               lang::can_load(plain, target != nullptr ? stage_of(*target) : blank, validation);
    }

    static void load(Reader& in, Player& player) {
        Plain plain;
        Rule::load(in, plain);
        lang::load(plain, stage_of(player));
    }

private:
    template <class T>
    static void save_value(const T& value, auto& out) noexcept {
        Binary<T>::save(value, out);
    }

    static void each_table(const lang::Stage& stage, auto visit) {
        visit(SavedRows<lang::Pattern>(), stage.patterns);
        visit(SavedRows<lang::Body>(), stage.bodies);
        visit(SavedRows<lang::Script>(), stage.scripts);
    }

    static std::size_t cells_in(const lang::Stage& stage) noexcept {
        std::size_t count = 0;
        lang::each_saved_cells(stage, [&](auto cells) { count += cells.size(); });
        return count;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

// The bytes of a player: a head, its patterns, and its scripts with their stacks, each in slot order.
#pragma once

#include "../player/saved_stage.hpp"
#include "../saves/difference.hpp"
#include "stage.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace bulletml {
class Player;
}  // namespace bulletml

namespace detail {

namespace bml {

struct Head {
    u64 programs = 0;
    u32 capacity = 0, started = 0;
    i64 now = 0;
    u32 patterns = 0, scripts = 0;
    std::optional<u32> budget{};
};

[[nodiscard]] inline Head head_of(const Stage& stage) noexcept {
    return {stage.fingerprint,     stage.capacity(),     stage.started, stage.now,
            stage.patterns.size(), stage.scripts.size(), stage.budget};
}

}  // namespace bml

// clang-format off
template <> inline constexpr std::string_view described<bulletml::Handle> = "Handle: index generation";
template <> inline constexpr std::string_view described<bulletml::Settings> = "Settings: scale rank shot aim facing";
template <> inline constexpr std::string_view described<bml::Head> = "Player: programs capacity started now patterns scripts budget@2";
template <> inline constexpr std::string_view described<bml::Body> = "Body: dials";
template <> inline constexpr std::string_view described<bml::Change> = "Change: goal step left";
template <> inline constexpr std::string_view described<bml::Pattern> = "Pattern: generation program settings body anchor since";
template <> inline constexpr std::string_view described<bml::Script> = "Script: pattern shot next frame due body last_direction last_speed changes";
// clang-format on

namespace bml {

/// Checks that saved rows are ones that the target's programs can play.
class Validator {
public:
    /// It borrows two of the player's lists, which have room for a number for each slot.
    Validator(Reader& in, Stage& target, const Head& head, Validation& validation) noexcept
        : in_(in), target_(target), head_(head), slots_(target.newborn), notes_(target.vanished),
          validation_(validation) {}

    SALVO_COLD bool validate() {
        slots_.clear();
        notes_.clear();
        if (!rows<Pattern>(head_.patterns, "patterns") || !rows<Script>(head_.scripts, "scripts")) return false;
        if (played_ != head_.patterns) return validation_.fault("one has no script").in("patterns");
        return true;
    }

private:
    static constexpr u32 has_script = u32{1} << 31;  // in a note, whose other bits are the pattern's program

    template <class Row>
    bool rows(u32 count, std::string_view name) {
        for (u32 i = 0, lowest = 0, slot = 0; i < count; ++i) {
            Row row;
            if (!validate_and_load(in_, slot, validation_) || !validate_slot(slot, lowest, head_.capacity, validation_))
                return validation_.in(name);
            if (!validate_and_load(in_, row, validation_) || !fits(slot, row)) return validation_.at(slot).in(name);
        }
        return true;
    }

    bool fits(u32 slot, const Pattern& pattern) {
        if (pattern.program >= target_.programs.size()) return validation_.fault("it has no program");
        slots_.push(slot);
        notes_.push(pattern.program);
        if (pattern.since < 0 || pattern.since > head_.now) return validation_.fault("it moved outside its time");
        return true;
    }

    bool fits(u32 /*slot*/, const Script& script) {
        const std::span<u32> listed = slots_.all();
        const auto found = std::lower_bound(listed.begin(), listed.end(), script.pattern);
        if (found == listed.end() || *found != script.pattern) return validation_.fault("it has no pattern");
        u32& note = notes_[static_cast<std::size_t>(found - listed.begin())];
        played_ += (note & has_script) == 0;
        note |= has_script;
        if (script.due < 0 || script.due > head_.now + INT32_MAX)
            return validation_.fault("no wait ends when it is due");
        return stack_fits(script, target_.code(note & ~has_script));
    }

    /// Each frame must follow a call of its routine, made from the frame before. Then `Code::cells` bounds the stack.
    bool stack_fits(const Script& script, const Code& code) {
        const auto refuse = [&] { return validation_.fault("its place or its stack does not fit its program"); };
        if (script.next == none && script.frame == 0) return true;
        if (script.next >= code.instructions.size() || script.frame > code.cells) return refuse();
        const Instruction* at = &code.instructions[script.next];
        const std::size_t size = 8 * std::size_t{script.frame + at->depth};
        if (!has_bytes(in_, size, validation_)) return false;
        const std::byte* const cells = in_.take(size);
        for (u32 frame = script.frame; frame != 0; frame -= at->depth + 1) {
            const u64 caller = get_number<u64>(cells + 8 * (frame - 1));
            const u32 callee = at->routine;
            if (caller >= code.instructions.size()) return refuse();
            at = &code.instructions[static_cast<std::size_t>(caller)];
            if (at->op != Op::call || at->use.target != callee || at->depth >= frame) return refuse();
        }
        return true;
    }

    Reader& in_;
    const Stage& target_;
    const Head& head_;
    Scratch<u32>& slots_;  ///< Those of the patterns, in order.
    Scratch<u32>& notes_;  ///< One for each of those.
    Validation& validation_;
    u32 played_ = 0;
};

}  // namespace bml

/// The class is incomplete here, so these rules are templates.
template <std::same_as<bulletml::Player> Player>
struct Unsavable<Player> {
    static_assert(sizeof(Player) == 0, "salvo: a bulletml::Player has no JSON; save it with snapshot");
};

template <std::same_as<bulletml::Player> Player>
struct Binary<Player> {
    using Heads = Binary<bml::Head>;
    using Patterns = Binary<bml::Pattern>;
    using Scripts = Binary<bml::Script>;
    using PatternRows = SavedRows<bml::Pattern>;
    using ScriptRows = SavedRows<bml::Script>;

    static constexpr u64 shape = shape_of(Heads::shape, Patterns::shape, Scripts::shape);
    static constexpr std::size_t least = Heads::least;
    static constexpr bool simple = false;

    static u32 version(const Player& player) {
        const bml::Stage& stage = stage_of(player);
        u32 version = version_needed(head_of(stage));
        stage.patterns.each(
            [&](u32 slot) { version = greater(version, version_needed(stage.patterns[slot].settings)); });
        return version;
    }

    static std::size_t bound(const Player* player) {
        if (player == nullptr) return Heads::bound(nullptr);
        const bml::Stage& stage = stage_of(*player);
        const std::size_t row = PatternRows::bound() + ScriptRows::bound() + 8 * stage.scripts.stride();
        return Heads::bound(nullptr) + stage.capacity() * row;
    }

    static void save(const Player& player, auto& out) {
        const bml::Stage& stage = stage_of(player);
        Heads::save(head_of(stage), out);
        stage.patterns.each([&](u32 slot) { PatternRows::save(stage.patterns, slot, out); });
        stage.scripts.each([&](u32 slot) {
            ScriptRows::save(stage.scripts, slot, out);
            for (const i64 cell : stage.stack(slot)) out.put(cell);
        });
    }

    static bool validate(Reader& in, Player* target, Validation& validation) {
        bml::Head head;
        if (!validate_and_load(in, head, validation)) return false;
        if (target == nullptr) return validation.fault("a player is restored into one that exists, with its programs");
        bml::Stage& stage = stage_of(*target);
        u64 former = 0;
        for (const bulletml::Program& program : stage.programs)
            former = mix64(former ^ bml::code_of(program).former_fingerprint);
        if (head.programs != stage.fingerprint && head.programs != former)
            return validation.fault("the player was saved with other programs, or with these in another order");
        return validate_head(head.now, head.capacity, stage, validation) &&
               bml::Validator(in, stage, head, validation).validate();
    }

    static void load(Reader& in, Player& player) {
        auto& stage = stage_of(player);
        bml::Head head;
        Heads::load(in, head);
        begin_load(stage, head);
        stage.budget = head.budget;

        for (u32 i = 0; i < head.patterns; ++i) {
            const u32 slot = stage.patterns.take(in.get<u32>());
            bml::Pattern pattern;
            Patterns::load(in, pattern);
            stage.put(slot, pattern);
        }
        for (u32 i = 0; i < head.scripts; ++i) {
            const u32 slot = stage.scripts.take(in.get<u32>());
            bml::Script script;
            Scripts::load(in, script);
            stage.put(slot, script);
            stage.schedule(slot, stage.now);
            for (i64& cell : std::span(stage.scripts.cells(slot), stage.stack(slot).size())) cell = in.get<i64>();
        }
    }
};

template <std::same_as<bulletml::Player> Player>
struct Compare<Player> {
    static bool same(const Player& first, const Player& second, Fault& fault) {
        const bml::Stage &a = stage_of(first), &b = stage_of(second);
        if (!detail::same(head_of(a), head_of(b), fault)) return false;
        const auto same_pattern = [&](u32 slot) {
            return detail::same<bml::Pattern>(a.patterns[slot], b.patterns[slot], fault);
        };
        const auto same_script = [&](u32 slot) -> bool {
            if (!detail::same<bml::Script>(a.scripts[slot], b.scripts[slot], fault)) return false;
            if (!same_items(a.stack(slot), b.stack(slot), a.stack(slot).size(), fault)) return fault.in("stack");
            return true;
        };
        if (!same_rows(a.patterns, b.patterns, same_pattern, fault)) return fault.in("patterns");
        if (!same_rows(a.scripts, b.scripts, same_script, fault)) return fault.in("scripts");
        return true;
    }

private:
    static bool same_rows(const auto& a, const auto& b, auto same_row, Fault& fault) {
        for (u32 block = 0; block < greater(a.blocks(), b.blocks()); ++block) {
            for (const u32 bit : SetBits{a.in_block(block) | b.in_block(block)}) {
                const u32 slot = block * block_size + bit;
                if (a.has(slot) != b.has(slot))
                    return fault(a.has(slot) ? "present vs absent" : "absent vs present").at(slot);
                if (!same_row(slot)) return fault.at(slot);
            }
        }
        return true;
    }
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

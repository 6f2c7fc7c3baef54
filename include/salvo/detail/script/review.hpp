// Looks through a file that has compiled for what it cannot mean. The warnings that one statement can show by itself
// are given as it is read.
#pragma once

#include "waits.hpp"

#include <tuple>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

class Review {
public:
    SALVO_COLD explicit Review(Assembler& out)
        : out_(out), source_(out.source), code_(out.code), own_(code_.routines.size()) {
        for (u32 at = 0; at < out.here(); ++at)
            if (const u32 routine = out.settings[at].routine; routine != none)
                note(own_[routine], code_.instructions[at]);
        for (const Definition& definition : out.values.declared.all)
            if (definition.kind == Definition::pattern && definition.arguments.empty())
                own_[definition.routine].is_emitter = true;
    }

    SALVO_COLD void find_unused_names() {
        if (code_.patterns.empty()) return;
        for (const Token* const name : out_.names) check_used(*name);
        for (const Definition& definition : out_.values.declared.all)
            if (definition.kind != Definition::pattern) check_used(*definition.name);
    }

    SALVO_COLD void find_misspelt_signals(std::span<const Waits::Uses> uses) {
        if (uses.size() > 1000) return;  // each is compared with each
        for (const Waits::Uses& heard : uses) {
            for (const Waits::Uses& other :
                 uses.first(heard.sent == nullptr && heard.awaited != nullptr ? uses.size() : 0))
                if (other.sent != nullptr && is_slip(heard.awaited->folded, other.sent->folded))
                    source_.warn(*heard.awaited, "nothing here sends \"", excerpt(heard.awaited->typed),
                                 "\"; did you mean \"", excerpt(other.sent->typed), "\", from ",
                                 source_.place_of(*other.sent, *heard.awaited), "?");
        }
    }

    /// A statement may be compiled into several routines, and is wrong only if it is in each that plays.
    SALVO_COLD void find_idle_words() {
        std::vector<Traits> in_play(own_.size());
        for (u32 routine = 0; routine < own_.size(); ++routine)
            if (own_[routine].is_emitter) in_play[routine].add(own_[routine], true);
        for (const u32 routine : out_.values.chosen) in_play[routine].add(anything(), true);
        for (const Instruction& at : code_.instructions) {
            if (at.op != Op::fire || at.target == none) continue;
            Traits all = traits_of(at);
            all.is_attached = at.flag;
            in_play[at.target].add(all, true);
            if (const u32 stages = own_[at.target].stages; stages < own_.size()) in_play[stages].add(all, true);
        }
        for (u32 at = 0; at < out_.here(); ++at)
            if (const u32 routine = out_.settings[at].routine; routine != none && in_play[routine].plays)
                examine(at, in_play[routine]);
        for (const auto& [place, is_right] : verdicts_)
            if (!is_right) source_.warn_at(std::get<0>(place), std::get<1>(place), advice_for(std::get<Doubt>(place)));
    }

    /// Follows the stages of each shot for as long as their times are known.
    SALVO_COLD void find_late_handlers() {
        for (u32 routine = 0; routine < own_.size(); ++routine) {
            if (own_[routine].has(Property::delay) || own_[routine].has(Property::pace) || own_[routine].lives != 1)
                continue;
            std::optional<Fixed> left;
            each_stage(routine, [&](const Instruction& at) {
                const std::optional<Fixed> last = last_operand(at);
                if (is_change_of(at, Property::life)) left = at.flag ? std::nullopt : last;
                if (left && last && out_.takes_time(at) && at.op != Op::wait_until) *left -= greater(*last, Fixed{});
                if (left && *left < Fixed{} && at.op == Op::fork && (&at)[1].op == Op::wait_for)
                    source_.warn_at(at.file, at.line,
                                    "the shot's life is over before it comes to this on; put that before the stages");
            });
        }
    }

private:
    /// What the instructions of a routine do.
    struct Traits {
        u64 changes = 0;       ///< A bit for each Property.
        bool may_end = false;  ///< Whether it vanishes, moves, or may be given a speed.
        bool is_attached = false, is_emitter = false, plays = false;
        u32 lives = 0;      ///< The times that it sets `life`.
        u32 stages = none;  ///< The routine that it begins with, or `chosen`.

        [[nodiscard]] bool has(Property property) const noexcept {
            return (changes >> static_cast<u8>(property) & 1) != 0;
        }
        void add(const Traits& other, bool is_played = false) noexcept {
            changes |= other.changes;
            may_end |= other.may_end;
            is_attached |= other.is_attached;
            is_emitter |= other.is_emitter;
            plays |= is_played;
        }
    };
    [[nodiscard]] static Traits anything() noexcept { return {~u64{0}, true, true}; }
    static constexpr u32 chosen = none - 1;

    enum class Doubt { no_beam, no_life, not_attached, still, no_look };

    [[nodiscard]] static bool is_change_of(const Instruction& at, Property property) noexcept {
        return at.op == Op::change && static_cast<Property>(at.which) == property;
    }

    [[nodiscard]] std::optional<Fixed> last_operand(const Instruction& at) const noexcept {
        const Term last = at.terms != 0 ? code_.terms[at.first_term + at.terms - 1] : Term{Function::local};
        return last.function == Function::number ? std::optional(last.value) : std::nullopt;
    }

    [[nodiscard]] bool stops(const Instruction& at) const noexcept {
        if (!is_change_of(at, Property::speed) || at.flag || at.terms > 2) return false;
        const Term& first = code_.terms[at.first_term];
        return first.function == Function::number && first.value == Fixed{} && (at.terms == 1 || out_.takes_time(at));
    }

    SALVO_COLD void note(Traits& traits, const Instruction& at) const noexcept {
        if (at.op == Op::change) traits.changes |= u64{1} << at.which;
        traits.may_end |= at.op == Op::vanish || at.op == Op::move || (is_change_of(at, Property::speed) && !stops(at));
        traits.lives += is_change_of(at, Property::life);
        if (at.op == Op::stages)
            traits.stages = static_cast<Launcher>(at.which) == Launcher::chosen ? chosen : at.target;
    }

    /// Those of what a `fire` makes.
    [[nodiscard]] SALVO_COLD Traits traits_of(const Instruction& firing) const noexcept {
        if (static_cast<Launcher>(firing.which) == Launcher::chosen) return anything();
        if (firing.target == none) return {};
        Traits all = own_[firing.target];
        all.is_emitter = static_cast<Launcher>(firing.which) == Launcher::emitter;
        if (all.stages != none) all.add(all.stages == chosen ? anything() : own_[all.stages]);
        return all;
    }

    /// Calls `visit(instruction)` for each that a routine's own script is sure to come to, in order.
    void each_stage(u32 routine, auto visit) const {
        for (u32 next = code_.routines[routine]; code_.instructions[next].op != Op::end;) {
            const Instruction& at = code_.instructions[next++];
            visit(at);
            if (at.op == Op::branch || at.op == Op::vanish || at.op == Op::mark) return;
            if (at.op == Op::fork || at.op == Op::jump || at.op == Op::pass) next = greater(next, at.target);
        }
    }

    SALVO_COLD void check_used(const Token& name) {
        if (!name.is_used && name.file == 0)
            source_.warn(name, "nothing uses \"", excerpt(name.typed), "\"; use it, or take it out");
    }

    /// Names that differ only by a number are likely to be meant.
    [[nodiscard]] SALVO_COLD static bool is_slip(std::string_view a, std::string_view b) {
        if (greater(a.size(), b.size()) > 100 || !within_edits(a, b, 1)) return false;
        const auto letters = [](std::string text) {
            std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
            return text;
        };
        return lesser(a.size(), b.size()) > 1 && letters(std::string(a)) != letters(std::string(b));
    }

    SALVO_COLD void judge(const Instruction& at, Doubt doubt, bool is_right) {
        const auto index = static_cast<std::size_t>(&at - code_.instructions.data());
        verdicts_[{at.file, at.line, out_.settings[index].column, doubt}] |= is_right;
    }

    SALVO_COLD void examine(u32 index, const Traits& body) {
        const Instruction& at = code_.instructions[index];
        if (at.op == Op::change && is_of_beam(static_cast<Property>(at.which)))
            judge(at, Doubt::no_beam, body.has(Property::beam) || body.has(Property::length));
        if (is_change_of(at, Property::fade)) judge(at, Doubt::no_life, body.has(Property::life));
        if (is_change_of(at, Property::orbit) || at.op == Op::detach) judge(at, Doubt::not_attached, body.is_attached);
        if (at.op != Op::fire || static_cast<Launcher>(at.which) == Launcher::emitter || !body.is_emitter) return;

        const Traits shot = traits_of(at);
        if (out_.values.first_look_is_a_shots && !code_.looks.empty())
            judge(at, Doubt::no_look, body.has(Property::look) || shot.has(Property::look));
        const Setting& setting = out_.settings[index];
        if (!setting.is_endless || at.flag || shot.may_end) return;
        using enum Property;
        for (const Property property : {life, thrust, gravity, wind, drift_x, drift_y, pull, min_speed})
            if (shot.has(property)) return;
        bool is_still = last_operand(at) == Fixed{} && !setting.is_stacked;
        for (const u32 routine : {at.target, shot.stages})
            if (routine < own_.size()) is_still |= comes_to_rest(routine);
        if (is_still) judge(at, Doubt::still, false);
    }

    SALVO_COLD bool comes_to_rest(u32 routine) {
        const auto [known, is_new] = rests_.try_emplace(routine, false);
        bool& rests = known->second;
        if (is_new) each_stage(routine, [&](const Instruction& at) { rests |= stops(at); });
        return rests;
    }

    [[nodiscard]] SALVO_COLD std::string advice_for(Doubt doubt) const {
        switch (doubt) {
        case Doubt::no_beam: return "this is for a beam, and the shot has no length; add one as in beam 400";
        case Doubt::no_life: return "a beam fades as its life ends, and this has none; add one as in life 120";
        case Doubt::not_attached:
            return "this has no effect, since its body is never attached; write fire or start with attached";
        case Doubt::still:
            return "this fires still shots for ever, and nothing ends them; give them a life, or a speed";
        case Doubt::no_look: break;
        }
        return words("this shot has no look, so it takes \"", excerpt(code_.looks[0]),
                     "\", which is the first in the file and another shot's; give it one with look");
    }

    Assembler& out_;
    Source& source_;
    const Code& code_;
    std::vector<Traits> own_;                                    ///< For each routine.
    std::map<std::tuple<u32, u32, u32, Doubt>, bool> verdicts_;  ///< By file, line and column.
    std::map<u32, bool> rests_;
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo

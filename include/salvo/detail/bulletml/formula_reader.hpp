// Reads the text of a formula into terms.
#pragma once

#include "../math/decimal.hpp"
#include "../text/spelling.hpp"
#include "formula.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

inline constexpr std::string_view blanks = " \t\r\n";

/// Appends a formula to `terms`. Any part of it that holds only numbers is worked out here, and becomes one term.
class FormulaReader {
public:
    FormulaReader(std::string_view text, std::vector<Term>& terms, Fault& fault) noexcept
        : rest_(text), terms_(terms), fault_(fault) {}

    SALVO_COLD bool read() {
        if (!sum(0)) return false;
        if (!rest_.empty()) return expected("an operator");
        return true;
    }

private:
    SALVO_COLD bool sum(u32 nesting) {
        if (!product(nesting)) return false;
        while (const char sign = take("+-")) {
            if (!product(nesting)) return false;
            join(sign == '+' ? Term::add : Term::subtract);
        }
        return true;
    }

    SALVO_COLD bool product(u32 nesting) {
        if (!factor(nesting)) return false;
        while (const char sign = take("*/%")) {
            if (!factor(nesting)) return false;
            join(sign == '*' ? Term::multiply : sign == '/' ? Term::divide : Term::remainder);
        }
        return true;
    }

    SALVO_COLD bool factor(u32 nesting) {
        bool negative = false;
        while (const char sign = take("+-")) negative ^= sign == '-';
        if (!(take("(") ? bracket(nesting + 1) : take("$") ? variable() : number())) return false;
        if (negative && terms_.back().kind == Term::number)
            terms_.back().value = -terms_.back().value;
        else if (negative)
            terms_.push_back({Term::negate});
        return true;
    }

    SALVO_COLD bool bracket(u32 nesting) {
        if (nesting > most_nesting) return fault_("brackets nest more than ", most_nesting, " deep");
        if (!sum(nesting)) return false;
        if (!take(")")) return expected("\")\"");
        return true;
    }

    SALVO_COLD bool variable() {
        const std::string_view name = word();
        if (!name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos) {
            const Decimal index = read_decimal(name.data(), name.size());
            if (index.huge || index.whole == 0 || index.whole > most_parameters)
                return fault_("parameters are $1 to $", most_parameters, ", not $", excerpt(name));
            terms_.push_back({Term::parameter, static_cast<u32>(index.whole - 1)});
            return true;
        }
        constexpr Field names[] = {{"$rank"}, {"$rand"}};
        const std::string typed = words("$", name);
        const std::size_t found = find_name(names, typed);
        if (found == std::size(names)) return unknown("variable", typed, names, fault_);
        terms_.push_back({found == 0 ? Term::rank : Term::random});
        return true;
    }

    SALVO_COLD bool number() {
        const std::string_view text = word();
        if (text.empty()) return expected("a number, a variable or \"(\"");
        const Decimal decimal = read_decimal(text.data(), text.size());
        if (!decimal.valid) {
            const bool bare = same_name(text, "rank") || same_name(text, "rand");
            return fault_("\"", excerpt(text), "\" is not a number",
                          bare ? words("; did you mean \"$", text, "\"?") : "");
        }
        if (!decimal.fits_raw()) return fault_(excerpt(text), " is out of range: a number is under 2^31");
        terms_.push_back({.value = Fixed::from_raw(decimal.raw())});
        return true;
    }

    SALVO_COLD void join(Term::Kind kind) {
        const Term right = terms_.back();
        Term& left = terms_[terms_.size() - 2];
        if (left.kind != Term::number || right.kind != Term::number) return terms_.push_back({kind});
        left.value = combine(kind, left.value, right.value);
        terms_.pop_back();
    }

    /// Skips blanks. If one of the characters in `any` comes next, takes it and gives it. Otherwise gives 0.
    SALVO_COLD char take(std::string_view any) noexcept {
        rest_.remove_prefix(lesser(rest_.find_first_not_of(blanks), rest_.size()));
        const char next = rest_.empty() || any.find(rest_[0]) == std::string_view::npos ? '\0' : rest_[0];
        if (next != '\0') rest_.remove_prefix(1);
        return next;
    }

    /// Takes a run of letters, digits and points, which may hold the sign of an exponent.
    SALVO_COLD std::string_view word() noexcept {
        std::size_t size = 0;
        for (char last = '\0'; size < rest_.size(); ++size) {
            const char c = lower_case(rest_[size]);
            const bool exponent = (c == '+' || c == '-') && last == 'e' && rest_[0] <= '9';
            if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && c != '.' && !exponent) break;
            last = c;
        }
        const std::string_view found = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return found;
    }

    SALVO_COLD bool expected(std::string_view wanted) {
        if (rest_.empty()) return fault_("expected ", wanted, ", found the end");
        const std::string_view found = rest_.substr(0, rest_.find_first_of("\r\n"));
        return fault_("expected ", wanted, ", found \"", excerpt(found), "\"",
                      rest_[0] == '&'   ? "; custom entities are not expanded"
                      : rest_[0] == ',' ? "; the decimal mark is a point"
                                        : "");
    }

    std::string_view rest_;
    std::vector<Term>& terms_;
    Fault& fault_;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo

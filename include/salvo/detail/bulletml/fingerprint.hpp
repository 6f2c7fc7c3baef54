// Tells one program from another, so that a saved script is never played by code that it does not fit.
#pragma once

#include "../../sim/rng.hpp"
#include "code.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// It is part of the saved form. Comments, spacing, and the labels of actions and fires make no difference to it.
class Fingerprint {
public:
    [[nodiscard]] static u64 of(const Code& code) noexcept {
        Fingerprint print;
        print.add(code.terms, code.arguments, code.instructions, code.routines, code.bullets, code.firings, code.tops,
                  code.horizontal);
        return print.hash_;
    }

private:
    void add(const auto&... values) noexcept { (add_one(values), ...); }

    template <class T>
    void add_one(const T& value) noexcept {
        if constexpr (std::is_scalar_v<T>) {
            hash_ = mix64(hash_ ^ static_cast<u64>(value));
        } else {
            add(value.size());
            for (const auto& item : value) add(item);
        }
    }
    void add_one(char c) noexcept { add(static_cast<unsigned char>(c)); }
    void add_one(const Slice& slice) noexcept { add(slice.first, slice.count); }
    void add_one(const Term& term) noexcept { add(term.kind, term.index, term.value.raw()); }
    void add_one(const Amount& amount) noexcept { add(amount.mode, amount.formula); }
    void add_one(const Use& use) noexcept { add(use.target, use.arguments, use.in_place); }
    void add_one(const Routine& routine) noexcept { add(routine.body); }
    void add_one(const Bullet& bullet) noexcept { add(bullet.direction, bullet.speed, bullet.routine, bullet.label); }
    void add_one(const Firing& firing) noexcept { add(firing.direction, firing.speed, firing.bullet); }
    void add_one(const Instruction& next) noexcept { add(next.op, next.count, next.first, next.second, next.use); }

    u64 hash_ = 0;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo

// Tells one program from another, so that a saved script is never played by code that it does not fit.
#pragma once

#include "../../sim/rng.hpp"
#include "code.hpp"

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::bml {

/// It is part of the saved form. Comments, spacing, and the labels of actions and fires make no difference to it.
class Fingerprint {
public:
    /// With an `encoding`, the former fingerprint of a file in that encoding.
    [[nodiscard]] SALVO_COLD static u64 of(const Code& code, Encoding encoding = Encoding::bytes) {
        Fingerprint print;
        print.encoding_ = encoding;
        print.add(code.terms, code.arguments, code.instructions, code.routines, code.bullets, code.firings, code.tops,
                  code.horizontal);
        return print.hash_;
    }

private:
    void add(const auto&... values) { (add_one(values), ...); }

    template <class T>
    void add_one(const T& value) {
        if constexpr (std::is_scalar_v<T>) {
            hash_ = mix64(hash_ ^ static_cast<u64>(value));
        } else {
            add(value.size());
            for (const auto& item : value) add(item);
        }
    }
    void add_one(char c) { add(static_cast<unsigned char>(c)); }
    void add_one(const Slice& slice) { add(slice.first, slice.count); }
    void add_one(const Term& term) { add(term.kind, term.index, term.value.raw()); }
    void add_one(const Amount& amount) { add(amount.mode, amount.formula); }
    void add_one(const Use& use) { add(use.target, use.arguments, use.in_place); }
    void add_one(const Routine& routine) { add(routine.body); }
    void add_one(const Bullet& bullet) {
        add(bullet.direction, bullet.speed, bullet.routine, former_label(bullet.label, encoding_));
    }
    void add_one(const Firing& firing) { add(firing.direction, firing.speed, firing.bullet); }
    void add_one(const Instruction& next) { add(next.op, next.count, next.first, next.second, next.use); }

    u64 hash_ = 0;
    Encoding encoding_ = Encoding::bytes;
};

}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo

// A shot's style as a function of its age. So it eases with no work in a tick, and only drawing works it out.
#pragma once

#include "../../sprite.hpp"
#include "../../values.hpp"
#include "../math/easing.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A number that is changing, or has changed. It has no padding.
struct Fade {
    i32 from = 0, to = 0;
    u32 start = 0, ticks = 0;  ///< It began at this age.
    u32 curve = 0;

    /// The share of its time that has passed.
    [[nodiscard]] Fixed time_at(Fixed age) const noexcept {
        return ticks == 0 ? Fixed{1} : clamped((age - Fixed{start}) / ticks, Fixed{}, Fixed{1});
    }
    [[nodiscard]] Fixed share_at(Fixed age) const noexcept { return eased(static_cast<Curve>(curve), time_at(age)); }
    [[nodiscard]] i32 at(Fixed age) const noexcept { return (Fixed{from} + share_at(age) * (i64{to} - from)).round(); }

    friend bool operator==(const Fade&, const Fade&) = default;
};

struct Styling {
    /// A tint is a byte each of red, green and blue, from the highest. The others are in thousandths.
    enum Part : u32 { tint, opacity, size, spin };
    static constexpr i32 white = 0xff'ff'ff, lap = 360'000;

    std::array<Fade, 4> fades{{{white, white}, {1000, 1000}, {1000, 1000}, {}}};
    i32 spun = 0;  ///< Its angle when the fade of its spin began.

    [[nodiscard]] i32 at(Part part, Fixed age) const noexcept {
        const Fade& fade = fades[part];
        if (part != tint) return fade.at(age);
        const Fixed share = fade.share_at(age);
        i32 mixed = 0;
        for (const int shift : {0, 8, 16}) {
            const i32 from = fade.from >> shift & 0xff;
            mixed |= (from + (share * ((fade.to >> shift & 0xff) - from)).round()) << shift;
        }
        return mixed;
    }

    /// In thousandths of a degree, and less than a lap either way.
    [[nodiscard]] i32 angle_at(Fixed age) const noexcept {
        const Fade& fade = fades[spin];
        const Fixed passed = greater(age - Fixed{fade.start}, Fixed{}), time = fade.time_at(age);
        // The ticks that it has spent at each of its two rates, in effect.
        const Fixed at_last = eased_area(static_cast<Curve>(fade.curve), time) * fade.ticks +
                              greater(passed - Fixed{fade.ticks}, Fixed{});
        const auto turn = [](Fixed ticks, i32 rate) {
            return i64{ticks.floor()} * rate % lap + ((ticks - Fixed{ticks.floor()}) * rate).round();
        };
        return static_cast<i32>((spun + turn(at_last, fade.to) + turn(passed - at_last, fade.from)) % lap);
    }

    /// Begins a change at this age, from where that part then is.
    void change(Part part, i32 to, u32 age, u32 ticks, Curve curve) noexcept {
        if (part == spin) spun = angle_at(Fixed{age});
        fades[part] = {at(part, Fixed{age}), to, age, ticks, static_cast<u32>(curve)};
    }

    [[nodiscard]] SALVO_NOINLINE Style drawn(Fixed age) const noexcept {
        constexpr float radians = 3.14159265F / 180'000;
        const i32 color = at(tint, age);
        const auto channel = [&](int shift) { return static_cast<float>(color >> shift & 0xff) / 255; };
        return {{channel(16), channel(8), channel(0), static_cast<float>(clamped(at(opacity, age), 0, 1000)) / 1000},
                static_cast<float>(at(size, age)) / 1000,
                static_cast<float>(angle_at(age)) * radians};
    }

    friend bool operator==(const Styling&, const Styling&) = default;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

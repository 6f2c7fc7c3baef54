// Real numbers from MPFR, precise enough to stand in for exact ones.
#pragma once

#include <salvo/sim/vec.hpp>

#include <cstdint>  // before mpfr.h, which then declares its intmax_t functions
#include <type_traits>

#include <mpfr.h>

namespace test {

class Real {
public:
    Real() : Real(0) {}

    template <class T>
        requires std::is_integral_v<T>
    Real(T whole) {
        mpfr_init2(value_, 384);
        std::is_signed_v<T> ? mpfr_set_sj(value_, std::intmax_t(whole), MPFR_RNDN)
                            : mpfr_set_uj(value_, std::uintmax_t(whole), MPFR_RNDN);
    }
    Real(const Real& other) : Real() { *this = other; }
    Real& operator=(const Real& other) {
        if (this != &other) mpfr_set(value_, other.value_, MPFR_RNDN);
        return *this;
    }
    ~Real() { mpfr_clear(value_); }

    static Real pi() { return of(mpfr_const_pi); }
    static Real two_to(int power) { return of(mpfr_set_si_2exp, 1, power); }
    static Real radians(const Real& millidegrees) { return millidegrees * pi() / 180'000; }

    friend Real operator+(const Real& a, const Real& b) { return of(mpfr_add, a.value_, b.value_); }
    friend Real operator-(const Real& a, const Real& b) { return of(mpfr_sub, a.value_, b.value_); }
    friend Real operator*(const Real& a, const Real& b) { return of(mpfr_mul, a.value_, b.value_); }
    friend Real operator/(const Real& a, const Real& b) { return of(mpfr_div, a.value_, b.value_); }
    friend Real operator-(const Real& a) { return 0 - a; }
    friend bool operator<(const Real& a, const Real& b) { return mpfr_less_p(a.value_, b.value_) != 0; }
    friend bool operator==(const Real& a, const Real& b) { return mpfr_equal_p(a.value_, b.value_) != 0; }

    friend Real abs(const Real& a) { return a < 0 ? -a : a; }
    friend Real sqrt(const Real& a) { return of(mpfr_sqrt, a.value_); }
    friend Real sin(const Real& a) { return of(mpfr_sin, a.value_); }
    friend Real cos(const Real& a) { return of(mpfr_cos, a.value_); }
    friend Real atan2(const Real& y, const Real& x) { return of(mpfr_atan2, y.value_, x.value_); }

    /// Halves away from zero; saturates.
    salvo::i64 nearest() const { return mpfr_get_sj(of(mpfr_rint_round, value_).value_, MPFR_RNDN); }
    double approximate() const { return mpfr_get_d(value_, MPFR_RNDN); }

private:
    static Real of(auto operation, auto... arguments) {
        Real result;
        operation(result.value_, arguments..., MPFR_RNDN);
        return result;
    }

    mpfr_t value_;
};

inline bool is_half(const Real& exact) {
    return abs(abs(exact - exact.nearest()) - Real::two_to(-1)) < Real::two_to(-200);
}

/// Whether `result` obeys the rounding rule: the nearest i32, exact halves away from zero, and either neighbour for any
/// other value within 2^`slack` of a half.
inline bool rounds_to(const Real& exact, salvo::i32 result, int slack = -16) {
    const auto gives = [&](const Real& value) { return salvo::detail::saturate(value.nearest()) == result; };
    if (is_half(exact)) return gives(exact + exact * Real::two_to(-100));
    return gives(exact - Real::two_to(slack)) || gives(exact + Real::two_to(slack));
}

}  // namespace test

// The generated tables and the wide integers, against MPFR and GMP.
#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/real.hpp"

#include <salvo/detail/math/root.hpp>

#include <gmp.h>

using namespace salvo;
using namespace salvo::detail;
using test::any_word;
using test::Real;

namespace {

/// An integer of GMP's.
struct Exact {
    Exact() { mpz_init(value); }

    template <std::size_t Words, bool Signed>
    Exact(Wide<Words, Signed> wide) : Exact() {
        mpz_import(value, Words, -1, sizeof(u64), 0, 0, wide.word);
        if (!Signed || wide.word[Words - 1] >> 63 == 0) return;
        Exact modulus;
        mpz_setbit(modulus.value, 64 * Words);
        mpz_sub(value, value, modulus.value);
    }
    Exact(const Exact&) = delete;
    Exact& operator=(const Exact&) = delete;
    ~Exact() { mpz_clear(value); }

    mpz_t value;
};

/// Whether GMP's `operation` gives `result`, after wrapping to its size.
template <std::size_t Words, bool Signed>
bool gives(Wide<Words, Signed> result, auto operation, auto... arguments) {
    Exact expected;
    operation(expected.value, arguments...);
    return mpz_congruent_2exp_p(expected.value, Exact(result).value, 64 * Words) != 0;
}

template <class T>
T any_wide(Rng& rng) {
    T wide;
    for (u64& word : wide.word) word = any_word(rng);
    return rng.below(2) == 0 ? wide : wide >> rng.range(0, 8 * sizeof(T));
}

using I192 = Wide<3>;
using I320 = Wide<5>;

}  // namespace

TEST_CASE("The tables hold what their comments say") {
    const Real turn = 2 * Real::pi();
    CHECK(radians_per_turn == (turn * Real::two_to(56)).nearest());
    CHECK(turns_per_radian == (Real::two_to(64) / turn).nearest());
    for (int i = 0; i <= 64; ++i) {
        CAPTURE(i);
        CHECK(octant[i].cos == (cos(turn * i / 512) * Real::two_to(62)).nearest());
        CHECK(octant[i].sin == (sin(turn * i / 512) * Real::two_to(62)).nearest());
    }
    for (int i = 0; i < 192; ++i) {
        CAPTURE(i);
        CHECK(inverse_root_seeds[i] == (Real::two_to(15) / sqrt(Real(129 + 2 * i) / 512)).nearest());
    }
}

TEST_CASE("Word arithmetic is exact, in its portable form and in the compiler's") {
    Rng rng(1);
    for (int i = 0; i < 100'000; ++i) {
        const u64 a = any_word(rng), b = any_word(rng), den = greater<u64>(any_word(rng), 1);
        CAPTURE(a, b, den);
        for (const WordPair pair : {multiply_words(a, b), portable::multiply(a, b)})
            REQUIRE(gives(U128(pair), mpz_mul, Exact(U128(a)).value, Exact(U128(b)).value));
        for (const WordPair pair : {multiply_signed_words(i64(a), i64(b)), portable::multiply_signed(i64(a), i64(b))})
            REQUIRE(gives(I128(pair), mpz_mul, Exact(I128(i64(a))).value, Exact(I128(i64(b))).value));
        const WordPair num{a, i % 2 == 0 ? b % den : den - 1};
        for (const u64 result : {divide_words(num, den), portable::divide(num, den)})
            REQUIRE(gives(U128(result), mpz_fdiv_q, Exact(U128(num)).value, Exact(U128(den)).value));
    }
}

TEMPLATE_TEST_CASE("Wide integers agree with GMP", "", U128, I128, I192, I320) {
    Rng rng(2);
    for (int i = 0; i < 20'000; ++i) {
        CAPTURE(i);
        const auto a = any_wide<TestType>(rng), b = i % 16 == 0 ? a : any_wide<TestType>(rng);
        const Exact x(a), y(b);
        const int count = rng.range(0, 8 * sizeof(a)), order = mpz_cmp(x.value, y.value);
        REQUIRE(gives(a + b, mpz_add, x.value, y.value));
        REQUIRE(gives(a - b, mpz_sub, x.value, y.value));
        REQUIRE(gives(a * b, mpz_mul, x.value, y.value));
        REQUIRE(gives(a << count, mpz_mul_2exp, x.value, mp_bitcnt_t(count)));
        REQUIRE(gives(a >> count, mpz_fdiv_q_2exp, x.value, mp_bitcnt_t(count)));
        REQUIRE(mpz_cmp(Exact(Wide<6>(a)).value, x.value) == 0);
        REQUIRE(((a < b) == (order < 0) && (a == b) == (order == 0) && (a >= b) == (order >= 0)));
        if constexpr (!std::is_same_v<TestType, U128>) REQUIRE(gives(magnitude(a), mpz_abs, x.value));
        if (a.negative()) continue;

        if (b > 0) REQUIRE(gives(quotient(a, b), mpz_fdiv_q, x.value, y.value));
        const TestType root(floor_root(a));
        REQUIRE(gives(root, mpz_sqrt, x.value));
        REQUIRE(TestType(floor_root(root * root)) == root);
        if (root > 0) REQUIRE(TestType(floor_root(root * root - 1)) == root - 1);
    }
}

TEST_CASE("inverse_root keeps its error bounds, which floor_root relies on") {
    Rng rng(3);
    for (u64 entry = 64; entry < 256; ++entry) {
        for (int i = 0; i < 200; ++i) {
            const u64 x = entry << 56 | any_word(rng) >> 8;
            CAPTURE(x);
            const double error = (inverse_root(x) - Real::two_to(94) / sqrt(Real(x))).approximate();
            REQUIRE((-10 <= error && error <= 4));
        }
    }
}

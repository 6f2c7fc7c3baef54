// Every test includes this first: Catch2 (v2 or v3), and an assert that can be watched.
#pragma once

#include "asserts.hpp"

#if !defined(SALVO_CATCH_VERSION)
#include "bare_test.hpp"
#elif SALVO_CATCH_VERSION >= 3
#include <catch2/catch_all.hpp>  // all that v2's one header has, so a test written with v2 finds its macros
#else
#include <catch2/catch.hpp>
#endif

#include <salvo/sim/vec.hpp>

#include <string>

#ifdef SALVO_CATCH_VERSION
template <std::size_t N>
struct Catch::StringMaker<salvo::Vec<N>> {
    static std::string convert(salvo::Vec<N> v) {
        std::string text = "(" + std::to_string(v.x);
        for (std::size_t k = 1; k < N; ++k) text += ", " + std::to_string(v[k]);
        return text + ")";
    }
};
#endif

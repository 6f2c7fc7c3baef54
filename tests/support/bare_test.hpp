// As much of Catch2 as the worked cases use, for platforms on which it would take most of the time to build.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <tuple>
#include <vector>

namespace test {

inline std::vector<void (*)()> registered;
inline unsigned passed = 0;

inline void require(bool holds, const char* file, int line, const char* text) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        std::exit(1);
    }
    ++passed;
}

}  // namespace test

#define SALVO_TEST_PASTE(a, b) a##b
#define SALVO_TEST_CASE(number)                                                                                        \
    static void SALVO_TEST_PASTE(test_case_, number)();                                                                \
    static const auto SALVO_TEST_PASTE(entry_, number) =                                                               \
        ::test::registered.emplace_back(SALVO_TEST_PASTE(test_case_, number));                                         \
    static void SALVO_TEST_PASTE(test_case_, number)()

// NOLINTBEGIN(readability-identifier-naming): Catch2's names
#define TEST_CASE(...) SALVO_TEST_CASE(__COUNTER__)
#define REQUIRE(...) ::test::require(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)
#define CHECK REQUIRE
#define INFO(text) void()
#define CAPTURE(value) std::ignore = (value)
// NOLINTEND(readability-identifier-naming)

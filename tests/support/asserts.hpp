// Replaces SALVO_ASSERT, so that a test sees both the message and what the call does next.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace test {

inline std::string* heard = nullptr;

inline void on_assert(const char* message) {
    if (heard == nullptr) {
        std::fprintf(stderr, "unexpected SALVO_ASSERT: %s\n", message);
        std::abort();
    }
    *heard = message;
}

/// Runs `work` and gives the message of the last assert that it tripped, or "".
inline std::string assert_from(auto work) {
    std::string message;
    struct Listening {
        explicit Listening(std::string& into) { heard = &into; }
        ~Listening() { heard = nullptr; }
    } const listening(message);
    work();
    return message;
}

}  // namespace test

#define SALVO_ASSERT(condition, message) ((condition) ? void() : ::test::on_assert(message))

// Errors, and the version.
#include "call.hpp"

#include <cstdlib>
#include <exception>

namespace salvo::detail::c {
namespace {

// Not a string, since running out of memory must be reported too.
thread_local char last_error[2048];

}  // namespace

bool Call::has_memory(u64 bytes) {
    // With more address space, memory that is never touched costs nothing, and one large request would prove nothing.
    if (sizeof(std::size_t) > sizeof(u32)) return true;
    const u64 wanted = bytes + bytes / 4;
    void* volatile const trial = wanted <= INT32_MAX ? std::malloc(static_cast<std::size_t>(wanted)) : nullptr;
    const bool found = trial != nullptr || wanted == 0;
    std::free(trial);
    return found || fail(SALVO_ERROR_MEMORY, "capacity", "needs ", bytes >> 20, " MiB, which is out of memory");
}

bool Call::has(const void* pointer, const char* name) {
    enter();
    return pointer != nullptr ? ok() : refuse(name, "is null");
}

void Call::report(salvo_status status, std::string_view message) noexcept {
    if (!ok()) return;
    status_ = status;
    std::size_t size = lesser(message.size(), sizeof last_error - 1);
    while (size < message.size() && (message[size] & 0xc0) == 0x80) --size;  // never cut a character in two
    last_error[message.copy(last_error, size)] = '\0';
}

bool Call::fail_with(salvo_status status, std::string_view member, std::initializer_list<Piece> cause) {
    if (!ok()) return false;
    std::string place = index_ == SALVO_NONE ? argument_ : words(argument_, "[", index_, "]");
    place += words(place.empty() || member.empty() ? "" : ".", member);
    report(status, words(function_, ": ", place, place.empty() ? "" : " ", joined(cause)));
    return false;
}

salvo_status run_guarded(const char* function, FunctionRef<void(Call&)> work) noexcept {
    Call call(function);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        work(call);
    } catch (const std::exception&) {  // salvo throws nothing itself, so this is a container that could not grow
        call.report(SALVO_ERROR_MEMORY, "out of memory");
    }
#else
    work(call);
#endif
    return call.status();
}

}  // namespace salvo::detail::c

const char* salvo_error() { return salvo::detail::c::last_error; }

#define SALVO_QUOTED(a, b, c) #a "." #b "." #c
#define SALVO_DOTTED(a, b, c) SALVO_QUOTED(a, b, c)

const char* salvo_version() { return SALVO_DOTTED(SALVO_VERSION_MAJOR, SALVO_VERSION_MINOR, SALVO_VERSION_PATCH); }

// One call from C: its first failure, and the checks that any argument may need.
#pragma once

// Arguments are checked before they reach the library, and no assert may stop the caller.
#undef SALVO_ASSERT
#define SALVO_ASSERT(condition, message) static_cast<void>(condition)

#include <salvo/salvo.h>

#include <salvo/detail/core/arithmetic.hpp>
#include <salvo/detail/core/parameters.hpp>
#include <salvo/detail/text/fault.hpp>
#include <salvo/result.hpp>

#include <span>

namespace salvo::detail::c {

/// After a failure, each check still gives a harmless value. So a function reads all of its arguments, and then acts
/// only if `ok()`.
class Call {
public:
    explicit Call(const char* function) noexcept : function_(function) {}

    [[nodiscard]] bool ok() const noexcept { return status_ == SALVO_OK; }
    [[nodiscard]] salvo_status status() const noexcept { return status_; }

    /// Names the argument, or the item of a list, whose members are being read.
    void enter(const char* argument = "", u32 index = SALVO_NONE) noexcept {
        argument_ = argument;
        index_ = index;
    }

    /// Fails with `function: argument[index].member cause`, unless it has failed already. It gives `false`.
    template <class... Pieces>
    bool fail(salvo_status status, std::string_view member, const Pieces&... cause) {
        return fail_with(status, member, {Piece(cause)...});
    }
    template <class... Pieces>
    bool refuse(std::string_view member, const Pieces&... cause) {
        return fail(SALVO_ERROR_ARGUMENT, member, cause...);
    }

    /// Passes on the library's own message as it is, and says whether `result` is a success.
    template <class T>
    bool accept(const Result<T>& result, salvo_status status = SALVO_ERROR_ARGUMENT) noexcept {
        if (!result) report(status, result.error().message);
        return static_cast<bool>(result);
    }

    /// Says whether all is well so far, and the pointer is not null.
    bool has(const void* pointer, const char* name);

    /// Says whether an object of about this size can be made. In WebAssembly a failed allocation unwinds nothing, so
    /// what the object had taken by then would be lost.
    bool has_memory(u64 bytes);

    template <class T>
    std::span<T> list(T* items, std::size_t count, const char* name) {
        return count != 0 && has(items, name) ? std::span(items, count) : std::span<T>();
    }

    u32 at_most(u32 value, u32 most, const char* name) {
        return value <= most || refuse(name, "is ", value, ", and the most is ", most) ? value : 0;
    }

    void report(salvo_status status, std::string_view message) noexcept;

private:
    bool fail_with(salvo_status status, std::string_view member, std::initializer_list<Piece> cause);

    const char* function_;
    const char* argument_ = "";
    u32 index_ = SALVO_NONE;
    salvo_status status_ = SALVO_OK;
};

salvo_status run_guarded(const char* function, FunctionRef<void(Call&)> work) noexcept;

/// Runs the body of a C function, and turns a failed allocation into a status.
template <class Work>
salvo_status run(const char* function, const Work& work) noexcept {
    return run_guarded(function, FunctionRef<void(Call&)>(&work));
}

/// Stores a result that the caller may not want.
template <class T>
void give(T* out, const std::type_identity_t<T>& value, std::size_t index = 0) noexcept {
    if (out != nullptr) out[index] = value;
}

}  // namespace salvo::detail::c

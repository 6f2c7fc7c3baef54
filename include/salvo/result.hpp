// A value, or the reason why there is none.
#pragma once

#include "config.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace salvo {
inline namespace SALVO_ABI {

namespace detail {
class Warnings;
}  // namespace detail

/// Why a call failed.
struct Error {
    std::string message;  ///< The place and the cause, for a person to read. Its wording may change.

    friend bool operator==(const Error&, const Error&) = default;
};

/// A `T` or an Error. It converts to `true` if it holds a `T`.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) noexcept : error_(std::move(error)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }

    /// The value. There must be one, as with std::optional, and SALVO_ASSERT says if there is not.
    T& operator*() & noexcept {
        expect_value();
        return *value_;
    }
    const T& operator*() const& noexcept {
        expect_value();
        return *value_;
    }
    T operator*() && { return std::move(**this); }
    T* operator->() noexcept { return &**this; }
    const T* operator->() const noexcept { return &**this; }

    /// Why there is no value. After a success, its message is empty.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

    /// What a reader of text accepted although its author may not have meant it, such as "line 3: <vanish> is ignored
    /// in <bullet>". Each is for a person to read, and its wording may change. After 100, a last entry counts the
    /// rest. The list is empty after a failure, and lives as long as the Result.
    [[nodiscard]] const std::vector<std::string>& warnings() const noexcept { return warnings_; }

private:
    friend class detail::Warnings;

    void expect_value() const noexcept { SALVO_ASSERT(value_.has_value(), "salvo: this Result holds an error"); }

    std::optional<T> value_;
    Error error_;
    std::vector<std::string> warnings_;
};

/// Success or an Error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) noexcept : error_(std::move(error)), failed_(true) {}

    explicit operator bool() const noexcept { return !failed_; }

    /// Why it failed. After a success, its message is empty.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

}  // namespace SALVO_ABI
}  // namespace salvo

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

/// Holds either a `T` or an `Error`. salvo reports bad input this way, and does not throw.
template <class T>
class [[nodiscard]] Result {
public:
    /// Makes a success.
    Result(T value) : value_(std::move(value)) {}
    /// Makes a failure.
    Result(Error error) noexcept : error_(std::move(error)) {}

    /// Whether it holds a value.
    explicit operator bool() const noexcept { return value_.has_value(); }

    /// Gives the value. If there is none, it fails `SALVO_ASSERT`, and the behaviour is then undefined.
    T& operator*() & noexcept {
        expect_value();
        return *value_;
    }
    const T& operator*() const& noexcept {
        expect_value();
        return *value_;
    }
    T operator*() && { return std::move(**this); }
    /// Reaches a member of the value, which must be there.
    T* operator->() noexcept { return &**this; }
    const T* operator->() const noexcept { return &**this; }

    /// Why there is no value. After a success, its message is empty.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

    /// What a reader of text accepted although its author may not have meant it, such as `line 3: <vanish> is ignored
    /// in <bullet>`. Each entry is for a person to read, and its wording may change. After 100 of them, a last entry
    /// counts the rest. The list is empty after a failure, and lives as long as the `Result`.
    [[nodiscard]] const std::vector<std::string>& warnings() const noexcept { return warnings_; }

private:
    friend class detail::Warnings;

    void expect_value() const noexcept { SALVO_ASSERT(value_.has_value(), "salvo: this Result holds an error"); }

    std::optional<T> value_;
    Error error_;
    std::vector<std::string> warnings_;
};

/// The result of a call that has no value to give: success, or an `Error`.
template <>
class [[nodiscard]] Result<void> {
public:
    /// Makes a success.
    Result() = default;
    /// Makes a failure.
    Result(Error error) noexcept : error_(std::move(error)), failed_(true) {}

    /// Whether the call succeeded.
    explicit operator bool() const noexcept { return !failed_; }

    /// Why it failed. After a success, its message is empty.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

/// A `Result<void>` that a game may ignore, from a call that is usually known to succeed.
class Outcome : public Result<void> {
public:
    /// Makes a success.
    Outcome() = default;
    /// Makes a failure.
    Outcome(Error error) noexcept : Result(std::move(error)) {}
    /// Takes over a result.
    Outcome(Result<void> result) noexcept : Result(std::move(result)) {}
};

}  // namespace SALVO_ABI
}  // namespace salvo

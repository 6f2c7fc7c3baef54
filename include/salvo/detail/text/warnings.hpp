// Collects what a reader accepted although its author may not have meant it.
#pragma once

#include "../../result.hpp"
#include "fault.hpp"

#include <vector>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The list stays short whatever the file holds: past `most` warnings it only counts them.
class Warnings {
public:
    static constexpr std::size_t most = 100;

    /// `describe()` gives the text, and is called only if the list has room.
    template <class Describe>
    void add(u32 line, Describe describe) {
        if (++count_ <= most) list_.push_back(words("line ", line, ": ", describe()));
    }

    [[nodiscard]] std::vector<std::string> list() const {
        std::vector<std::string> all = list_;
        if (count_ > most) all.push_back(words("and ", count_ - most, " more"));
        return all;
    }

    template <class T>
    void attach_to(Result<T>& result) const {
        attach(list(), result);
    }
    template <class T>
    static void attach(const std::vector<std::string>& all, Result<T>& result) {
        result.warnings_ = all;
    }

private:
    std::vector<std::string> list_;
    std::size_t count_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

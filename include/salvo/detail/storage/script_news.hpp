// What a pool tells the players whose scripts drive its shots. A player is handed the pool only once a tick, by when a
// shot's slot may be another's, so the pool has to keep this for it.
#pragma once

#include "../../shot.hpp"
#include "../core/buffer.hpp"

#include <algorithm>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// A scripted shot that has expired or been struck.
template <std::size_t N>
struct Death {
    ShotId id{};
    Vec<N> pos{};
    bool read = false;  ///< Whether a player has had a tick since. The next step then drops it.
    bool struck = false;

    friend bool operator==(const Death&, const Death&) = default;
};

template <std::size_t N>
class ScriptNews {
public:
    ScriptNews() = default;
    explicit ScriptNews(u32 capacity) : deaths_(capacity), capacity_(capacity) {}

    /// Becomes a copy of one of the same capacity.
    void copy_from(const ScriptNews& other) noexcept {
        deaths_.copy_from(other.deaths_, count_ = other.count_);
        may_be_scripted = other.may_be_scripted;
        may_be_paced = other.may_be_paced;
    }

    [[nodiscard]] std::span<const Death<N>> deaths() const noexcept { return {deaths_.data(), count_}; }

    [[nodiscard]] bool equals(const ScriptNews& other) const noexcept {
        return count_ == other.count_ && std::equal(deaths_.data(), deaths_.data() + count_, other.deaths_.data());
    }

    /// Each tick of a player empties the list, and no more can die between two than the pool holds.
    void add(const Death<N>& death) noexcept {
        if (count_ < capacity_) deaths_[count_++] = death;
    }

    void clear() noexcept { count_ = 0; }

    void begin_step() noexcept {
        const u32 before = std::exchange(count_, 0);
        for (u32 i = 0; i < before; ++i)
            if (!deaths_[i].read) deaths_[count_++] = deaths_[i];
        may_be_paced = false;
    }

    /// A player calls it as its tick begins, and may then `find` deaths.
    void read() noexcept {
        for (u32 i = 0; i < count_; ++i) deaths_[i].read = true;
        std::sort(deaths_.data(), deaths_.data() + count_, [](const auto& a, const auto& b) { return a.id < b.id; });
    }

    [[nodiscard]] const Death<N>* find(ShotId id) const noexcept {
        const std::span<const Death<N>> all = deaths();
        const auto found = std::partition_point(all.begin(), all.end(), [&](const auto& one) { return one.id < id; });
        return found != all.end() && found->id == id ? &*found : nullptr;
    }

    // These are not state.
    bool may_be_scripted = false;  ///< If not, no shot is.
    bool may_be_paced = false;     ///< If not, the stages of every shot keep real time.

private:
    Buffer<Death<N>> deaths_;
    u32 count_ = 0, capacity_ = 0;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

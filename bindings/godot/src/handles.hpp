// The numbers by which scripts name the addon's native objects.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace glue {

/// Godot may load a pattern or make a node on any thread, so it has a lock. No number is given twice, and none is 0.
template <class T>
class Handles {
public:
    std::int64_t add(std::shared_ptr<T> object) {
        const std::scoped_lock lock(mutex_);
        objects_[++last_] = std::move(object);
        return last_;
    }

    std::shared_ptr<T> find(std::int64_t handle) {
        const std::scoped_lock lock(mutex_);
        const auto found = objects_.find(handle);
        return found != objects_.end() ? found->second : nullptr;
    }

    void remove(std::int64_t handle) {
        const std::scoped_lock lock(mutex_);
        objects_.erase(handle);
    }

    void clear() {
        const std::scoped_lock lock(mutex_);
        objects_.clear();
    }

private:
    std::mutex mutex_;
    std::unordered_map<std::int64_t, std::shared_ptr<T>> objects_;
    std::int64_t last_ = 0;
};

}  // namespace glue

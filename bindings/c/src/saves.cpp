// Snapshots and checksums of a list of parts that is known only at run time.
#include "objects.hpp"

#include <salvo/checksum.hpp>

using namespace salvo;
using namespace salvo::detail::c;

namespace {

template <class T>
concept Saved = !detail::OneOf<T, script::Program, bulletml::Program>;

// A list of parts, in the form that the envelope of a snapshot takes.
class Parts {
public:
    Parts(Call& call, const salvo_handle* handles, u32 count) {
        for (const salvo_handle handle : call.list(handles, count, "parts")) {
            Object* const object = find(call, handle, "a part");
            if (object == nullptr) return;
            if (!std::visit([]<class T>(const T&) { return Saved<T>; }, object->value))
                wrong_kind(call, *object, "a part", "any object but a program");
            objects_.push_back(object);
        }
    }

    [[nodiscard]] std::size_t size() const noexcept { return objects_.size(); }

    void each(auto visit) const {
        const auto visit_saved = [&]<class T>(T& part) {
            if constexpr (Saved<T>) visit(part);
        };
        for (Object* const object : objects_) std::visit(visit_saved, object->value);
    }

    [[nodiscard]] bool repeats() const {
        std::vector<Object*> sorted = objects_;
        std::sort(sorted.begin(), sorted.end(), std::less<>());
        return std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end();
    }

    void forget_strikes() const noexcept {
        for (Object* const object : objects_) object->strikes = {};
    }

private:
    std::vector<Object*> objects_;
};

}  // namespace

salvo_status salvo_snapshot(const salvo_handle* parts, uint32_t count, void* buffer, size_t size, size_t* length) {
    return run(__func__, [&](Call& call) {
        const Parts all(call, parts, count);
        const std::span<std::byte> room = call.list(static_cast<std::byte*>(buffer), size, "buffer");
        if (!call.has(length, "length")) return;
        const u32 version = detail::version_for(all);
        *length = detail::snapshot_size(version, all);
        if (*length <= size)
            detail::save_snapshot(room, version, all);
        else
            call.fail(SALVO_ERROR_BUFFER, "buffer", "has ", size, " bytes, and needs ", *length);
    });
}

salvo_status salvo_restore(const salvo_handle* parts, uint32_t count, const void* bytes, size_t size) {
    return run(__func__, [&](Call& call) {
        const Parts all(call, parts, count);
        const std::span<const std::byte> saved = call.list(static_cast<const std::byte*>(bytes), size, "bytes");
        if (all.repeats()) call.refuse("parts", "has the same handle twice");
        if (call.ok() && call.accept(detail::load_snapshot(saved, {}, all), SALVO_ERROR_INPUT)) all.forget_strikes();
    });
}

salvo_status salvo_checksum(const salvo_handle* parts, uint32_t count, uint64_t* checksum) {
    return run(__func__, [&](Call& call) {
        const Parts all(call, parts, count);
        if (call.has(checksum, "checksum")) *checksum = detail::hash_parts(all, false);
    });
}

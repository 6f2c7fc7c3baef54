// The table of handles, and what can be done with any object.
#include "objects.hpp"

#include <mutex>
#include <unordered_map>

namespace salvo::detail::c {
namespace {

struct Table {
    std::mutex turn;
    std::unordered_map<salvo_handle, std::unique_ptr<Object>> objects;
    salvo_handle last = 0;  // handles count up, so a stale one names nothing until 2^32 more have been made
};

// It is never destroyed, so a caller may free its objects while the program exits.
Table& table() {
    static Table& the_table = *new Table;
    return the_table;
}

}  // namespace

void* Object::find_list(const void* key, std::shared_ptr<void> (*make)()) {
    for (const auto& [its_key, items] : lists_)
        if (its_key == key) return items.get();
    return lists_.emplace_back(key, make()).second.get();
}

void add(std::unique_ptr<Object> object, salvo_handle* handle) {
    Table& all = table();
    const std::lock_guard turn(all.turn);
    do ++all.last;
    while (all.last == 0 || all.objects.contains(all.last));
    all.objects.emplace(all.last, std::move(object));
    *handle = all.last;
}

Object* find(Call& call, salvo_handle handle, const char* name) {
    Table& all = table();
    const std::lock_guard turn(all.turn);
    if (const auto found = all.objects.find(handle); found != all.objects.end()) return found->second.get();
    call.enter();
    const bool was_made = handle != 0 && handle <= all.last;
    call.fail(SALVO_ERROR_HANDLE, name, "is ", handle,
              was_made ? ", which has been destroyed" : ", which is no handle");
    return nullptr;
}

void wrong_kind(Call& call, const Object& object, const char* name, std::string_view wanted) {
    call.enter();
    const std::string_view kind = std::visit([]<class T>(const T&) { return kind_name<T>(); }, object.value);
    call.fail(SALVO_ERROR_HANDLE, name, "is ", kind, ", and must be ", wanted);
}

}  // namespace salvo::detail::c

using namespace salvo;
using namespace salvo::detail::c;

salvo_status salvo_destroy(salvo_handle object) {
    return run(__func__, [&](Call& call) {
        if (object == 0 || find(call, object, "object") == nullptr) return;
        const std::lock_guard turn(table().turn);
        table().objects.erase(object);
    });
}

salvo_status salvo_clone(salvo_handle object, salvo_handle* copy) {
    return run(__func__, [&](Call& call) {
        const Object* const original = find(call, object, "object");
        if (call.has(copy, "copy")) std::visit([&](const auto& value) { create(value, copy); }, original->value);
    });
}

salvo_status salvo_assign(salvo_handle to, salvo_handle from) {
    return run(__func__, [&](Call& call) {
        Object* const target = find(call, to, "to");
        if (target == nullptr) return;
        const auto assign = [&]<class T>(T& value) {
            const T* const source = find_as<T>(call, from, "from");
            if (source == nullptr) return;
            target->strikes = {};
            value = *source;
        };
        std::visit(assign, target->value);
    });
}

#ifndef SALVO_SMALL_MODULE

salvo_status salvo_rng_create(uint64_t seed, salvo_rng* rng) {
    return run(__func__, [&](Call& call) {
        if (call.has(rng, "rng")) create(Rng(seed), rng);
    });
}

salvo_status salvo_rng_range(salvo_rng rng, int32_t lo, int32_t hi, int32_t* numbers, uint32_t count) {
    return run_on<Rng>(__func__, rng, "rng", [&](Call& call, Rng& generator, Object&) {
        for (i32& number : call.list(numbers, count, "numbers")) number = generator.range(lo, hi);
    });
}

#endif

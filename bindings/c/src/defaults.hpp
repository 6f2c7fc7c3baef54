// Structs that begin with their size, so that they can gain members.
//
// A new member goes at the end, with a default that changes nothing. A program that was built before it gives a smaller
// size, and so gets that default. No struct may end in padding, since a new member could hide there.
#pragma once

#include "call.hpp"
#include "to_c.hpp"

#include <cstring>

namespace salvo::detail::c {

template <class T>
constexpr T zero_but(auto change) {
    T value{};
    value.size = sizeof(T);
    change(value);
    return value;
}

/// The tests check these against the defaults of C++.
template <class T>
inline constexpr T defaults = zero_but<T>([](T& /*value*/) {});

template <>
inline constexpr salvo_shot defaults<salvo_shot> = to_c(Shot<3>{});

template <>
inline constexpr salvo_motion defaults<salvo_motion> = to_c(Motion<3>{});

template <>
inline constexpr salvo_target defaults<salvo_target> = zero_but<salvo_target>([](salvo_target& target) {
    target.layers = SALVO_ALL_LAYERS;
    target.key = SALVO_NONE;
});

template <>
inline constexpr salvo_pool_def defaults<salvo_pool_def> = zero_but<salvo_pool_def>([](salvo_pool_def& def) {
    def.dimensions = 2;
    def.capacity = 4096;
});

template <>
inline constexpr salvo_view defaults<salvo_view> =
    zero_but<salvo_view>([](salvo_view& view) { view.alpha = view.scale = 1; });

template <>
inline constexpr salvo_fire defaults<salvo_fire> =
    zero_but<salvo_fire>([](salvo_fire& fire) { fire.charge = fire.cost = fire.stack_count = 1; });

template <>
inline constexpr salvo_pattern_def defaults<salvo_pattern_def> =
    zero_but<salvo_pattern_def>([](salvo_pattern_def& def) {
        def.scale = 1000;
        def.facing = 90'000;
        def.layers = SALVO_ALL_LAYERS;
        def.owner = SALVO_NONE;
    });

template <>
inline constexpr salvo_world_def defaults<salvo_world_def> = zero_but<salvo_world_def>([](salvo_world_def& def) {
    def.dimensions = 2;
    def.capacity = 16'384;
    def.scale = 256;
});

template <>
inline constexpr salvo_play_def defaults<salvo_play_def> = zero_but<salvo_play_def>([](salvo_play_def& def) {
    def.layers = SALVO_ALL_LAYERS;
    def.facing = 90'000;
    def.held = true;
    def.plane = {{1, 0, 0}, {0, 1, 0}};
});

template <>
inline constexpr salvo_mesh_def defaults<salvo_mesh_def> = zero_but<salvo_mesh_def>([](salvo_mesh_def& def) {
    def.layers = SALVO_ALL_LAYERS;
    def.role = SALVO_ROLE_WALL;
});

template <>
inline constexpr salvo_material_def defaults<salvo_material_def> =
    zero_but<salvo_material_def>([](salvo_material_def& def) { def.glance_keep = 0.5; });

/// Fails the call unless `size` can be that of a struct which is `ours` bytes in this library.
bool valid_size(Call& call, std::size_t size, std::size_t ours);

/// The size of each item of a list that the call is to fill, or 0 if the caller does not want the list.
template <class T>
u32 size_of_items(Call& call, const T* items, u32 count, const char* name) {
    if (items == nullptr || count == 0) return 0;
    call.enter(name, 0);
    return valid_size(call, items->size, sizeof(T)) ? items->size : 0;
}

/// Writes as much of `value` as the caller's struct of `size` bytes has, to that index of its list.
template <class T>
void write_sized(T* items, u32 size, u32 index, T value) noexcept {
    value.size = size;
    std::memcpy(reinterpret_cast<std::byte*>(items) + std::size_t{index} * size, &value, size);
}

/// Calls `take(const T&)` for each of the caller's structs, until the call fails.
template <class T>
void read_each(Call& call, const T* items, u32 count, const char* name, auto take) {
    if (count == 0 || !call.has(items, name)) return;
    const u32 size = items->size;
    call.enter(name, 0);
    if (!valid_size(call, size, sizeof(T))) return;
    T padded = defaults<T>;
    for (u32 i = 0; i < count && call.ok(); ++i) {
        if (size != sizeof(T))
            std::memcpy(&padded, reinterpret_cast<const std::byte*>(items) + std::size_t{i} * size, size);
        const T& item = size == sizeof(T) ? items[i] : padded;
        call.enter(name, i);
        if (item.size == size || call.refuse("size", "is ", item.size, ", but that of the first is ", size)) take(item);
    }
    call.enter();
}

/// Gives the whole of one struct, whose members the caller reads next.
template <class T>
T read_one(Call& call, const T* given, const char* name) {
    T whole = defaults<T>;
    if (!call.has(given, name)) return whole;
    call.enter(name);
    if (valid_size(call, given->size, sizeof(T))) std::memcpy(&whole, given, given->size);
    return whole;
}

/// Fills one struct, unless the caller does not want it.
template <class T>
void write_one(Call& call, T* out, const T& value, const char* name) {
    call.enter(name);
    if (out != nullptr && valid_size(call, out->size, sizeof(T))) write_sized(out, out->size, 0, value);
}

}  // namespace salvo::detail::c

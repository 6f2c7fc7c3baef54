// C's structs to the library's, and back. A `read` fails the call if a value cannot be carried over as it is.
#pragma once

#include "defaults.hpp"
#include "objects.hpp"

#include <cmath>

namespace salvo::detail::c {

inline Fixed read(Call& call, double value, const char* name) {
    // Scaling by a power of two is exact, so every platform rounds the same number.
    if (value >= -0x1p31 && value < 0x1p31) return Fixed::from_raw(std::llround(value * fixed_one));
    // The greatest Fixed has too many digits for a double, and so comes back as this.
    if (value == 0x1p31) return Fixed::from_raw(INT64_MAX);
    call.refuse(name, "must be a number from -2^31 to 2^31");
    return {};
}

template <std::size_t N>
SALVO_INLINE Vec<N> read(Call& call, const salvo_vec& v, const char* name) {
    if constexpr (N == 3) {
        return {v.x, v.y, v.z};
    } else {
        if (v.z != 0) call.refuse(name, "has a z of ", v.z, ", which must be 0 in 2D");
        return {v.x, v.y};
    }
}

template <std::size_t N>
std::array<Fixed, N> read(Call& call, const salvo_fine_vec& v, const char* name) {
    const Fixed x = read(call, v.x, name), y = read(call, v.y, name), z = read(call, v.z, name);
    if constexpr (N == 3) {
        return {x, y, z};
    } else {
        if (z != Fixed{}) call.refuse(name, "has a z, which must be 0 in 2D");
        return {x, y};
    }
}

template <std::size_t N>
Span<N> read(Call& call, const salvo_box& box, const char* name) {
    return {read<N>(call, box.min, name), read<N>(call, box.max, name)};
}

template <std::size_t N, OneOf<salvo_vec, salvo_box> T>
auto read(Call& call, const T* value, const char* name) {
    return read<N>(call, call.has(value, name) ? *value : T{}, name);
}

/// The list belongs to `object`.
template <std::size_t N>
std::span<const Vec<N>> read_points(Call& call, Object& object, const salvo_vec* given, u32 count, const char* name) {
    std::vector<Vec<N>>& points = object.list<Vec<N>>();
    for (const salvo_vec& point : call.list(given, count, name)) {
        call.enter(name, static_cast<u32>(points.size()));
        points.push_back(read<N>(call, point, ""));
    }
    call.enter();
    return points;
}

/// Empty bounds would end every shot. In 3D they are easily made by leaving out z.
template <std::size_t N>
Span<N> read_bounds(Call& call, const salvo_box* bounds) {
    const Span<N> box = read<N>(call, bounds, "bounds");
    if (box.empty()) call.refuse("bounds", "are empty: min must be below max on each of ", N, " axes");
    return box;
}

/// A value whose flag was forgotten would otherwise be lost in silence.
template <class T>
std::optional<T> flagged(Call& call, bool has, const T& value, const char* name) {
    if (has) return value;
    if (value != T{}) call.refuse(name, "is set, but has_", name, " is false");
    return std::nullopt;
}

inline bool valid_dimensions(Call& call, u32 dimensions) {
    return dimensions == 2 || dimensions == 3 || call.refuse("dimensions", "is ", dimensions, ", and must be 2 or 3");
}

inline u8 read_material(Call& call, u32 material) { return static_cast<u8>(call.at_most(material, 255, "material")); }

inline std::optional<u32> optional(u32 value) noexcept {
    return value == SALVO_NONE ? std::nullopt : std::optional(value);
}

template <std::size_t N>
Shot<N> read(Call& call, const salvo_shot& shot);
template <std::size_t N>
Motion<N> read(Call& call, const salvo_motion& motion);
template <std::size_t N>
Target<N> read(Call& call, const salvo_target& target);
template <std::size_t N>
AimIn<N> read(Call& call, const salvo_aim& aim);

/// Reads a list of structs, into a list that belongs to `object`.
template <std::size_t N, class T>
auto read_all(Call& call, Object& object, const T* items, u32 count, const char* name) {
    auto& all = object.list<decltype(read<N>(call, *items))>();
    read_each(call, items, count, name, [&](const T& item) { all.push_back(read<N>(call, item)); });
    return std::span(std::as_const(all));
}

/// Reads shots for a world, or for a pool, which must have been made for them.
template <std::size_t N>
std::span<const Shot<N>> read_shots(Call& call, Object& holder, const salvo_shot* shots, u32 count);
/// The same for motions. A null list gives none.
template <std::size_t N>
std::span<const Motion<N>> read_motions(Call& call, Object& holder, const salvo_motion* motions, u32 count);

/// Reads the values of a pattern's parameters, into a list that belongs to `object`.
inline std::span<const script::Argument> read_arguments(Call& call, Object& object, const char* const* parameters,
                                                        const double* values, u32 count) {
    std::vector<script::Argument>& arguments = object.list<script::Argument>();
    call.list(values, count, "values");
    for (const char* const key : call.list(parameters, count, "parameters"))
        if (call.has(key, "a parameter")) arguments.push_back({key, read(call, *values++, key)});
    return arguments;
}

/// All zeros is null in C, so the first id and the last of its slot change places. Every other stays as it is.
constexpr u32 generation_for(u32 index, u32 generation) noexcept {
    return index == 0 && (generation == 0 || generation == UINT32_MAX) ? ~generation : generation;
}

inline salvo_id to_c(OneOf<ShotId, script::Handle, bulletml::Handle> auto id) noexcept {
    return {id.index, generation_for(id.index, id.generation)};
}

template <class Id>
Id from_c(salvo_id id) noexcept {
    return {id.index, generation_for(id.index, id.generation)};
}

template <std::size_t N>
salvo_strike to_c(const Strike<N>& strike, const Scene<N>& scene) noexcept {
    return {.shot = to_c(strike.shot),
            .target = strike.target,
            .role = static_cast<u32>(SceneAccess::state(scene)[strike.target].role),
            .tag = strike.tag,
            .gone = strike.gone,
            .pos = to_c(strike.pos),
            .contact = to_c(strike.contact),
            .vel = to_c(strike.vel),
            .time = to_c(strike.time),
            .normal = to_c(strike.normal)};
}

/// Calls `work(Id, index)` for each id if all is well so far, and puts what it gives in `live`.
template <class Id>
void each_id(Call& call, const salvo_id* ids, u32 count, bool* live, auto work) {
    if (call.list(ids, count, "the list of ids").empty()) return;
    for (u32 i = 0; i < count; ++i) give(live, work(from_c<Id>(ids[i]), i), i);
}

}  // namespace salvo::detail::c

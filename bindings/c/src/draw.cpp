// Fills the caller's draw buffers.
#include "values.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

// Each pair has the same members in the same order, and no padding.
static_assert(sizeof(salvo_sprite2) == sizeof(Sprite<2>) && sizeof(salvo_sprite3) == sizeof(Sprite<3>));
static_assert(sizeof(salvo_detail2) == sizeof(SpriteDetail<2>) && sizeof(salvo_detail3) == sizeof(SpriteDetail<3>));
static_assert(sizeof(salvo_segment2) == sizeof(LaserSegment<2>) && sizeof(salvo_segment3) == sizeof(LaserSegment<3>));

// Gives room for `needed` items, or fails the call and gives none.
template <class Item>
std::span<Item> room_for(Call& call, std::size_t needed, void* start, std::size_t size, u32* count) {
    call.list(static_cast<std::byte*>(start), size, "buffer");
    if (reinterpret_cast<std::uintptr_t>(start) % alignof(Item) != 0)
        call.refuse("buffer", "is not aligned for floats");
    if (!call.has(count, "count")) return {};
    *count = static_cast<u32>(needed);
    if (needed <= size / sizeof(Item)) return {static_cast<Item*>(start), needed};
    call.fail(SALVO_ERROR_BUFFER, "buffer", "has ", size, " bytes, and needs ", u64{needed} * sizeof(Item));
    return {};
}

template <class Item>
void give_ids_of_c(std::span<Item> items) noexcept {
    for (Item& item : items) item.id.generation = to_c(item.id).generation;
}

template <std::size_t N>
View<N> read_view(Call& call, const salvo_view* view) {
    const salvo_view given = read_one(call, view, "view");
    if (!std::isfinite(given.alpha) || !std::isfinite(given.scale)) call.refuse("", "needs a finite alpha and scale");
    return {given.alpha, given.scale, read<N>(call, given.origin, "origin")};
}

}  // namespace

salvo_status salvo_pool_draw(salvo_pool pool, const salvo_view* view, void* buffer, size_t size, uint32_t* count) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object&) {
        const View<N> seen = read_view<N>(call, view);
        const auto room = room_for<Sprite<N>>(call, shots.size(), buffer, size, count);
        if (!room.empty()) shots.draw(room, seen);
    });
}

salvo_status salvo_pool_draw_details(salvo_pool pool, const salvo_view* view, void* buffer, size_t size,
                                     uint32_t* count) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object&) {
        const View<N> seen = read_view<N>(call, view);
        const auto room = room_for<SpriteDetail<N>>(call, shots.size(), buffer, size, count);
        if (!room.empty()) detail::write_details(detail::PoolAccess<N>::state(shots), seen, room.data());
        give_ids_of_c(room);
    });
}

salvo_status salvo_pool_draw_lasers(salvo_pool pool, const salvo_view* view, void* buffer, size_t size,
                                    uint32_t* count) {
    return on_pool(__func__, pool, [&]<std::size_t N>(Call& call, Shots<N>& shots, Object&) {
        const View<N> seen = read_view<N>(call, view);
        const detail::PoolState<N>& state = detail::PoolAccess<N>::state(shots);
        const std::size_t segments = detail::count_segments(state.columns().lasers);
        const auto room = room_for<LaserSegment<N>>(call, segments, buffer, size, count);
        if (!room.empty()) detail::write_lasers(state, seen, room.data());
        give_ids_of_c(room);
    });
}

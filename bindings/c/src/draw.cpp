// Fills the caller's draw buffers.
#include "common.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

// Each pair has the same members in the same order, and no padding.
static_assert(sizeof(salvo_sprite2) == sizeof(Sprite<2>) && sizeof(salvo_sprite3) == sizeof(Sprite<3>));
static_assert(sizeof(salvo_detail2) == sizeof(SpriteDetail<2>) && sizeof(salvo_detail3) == sizeof(SpriteDetail<3>));
static_assert(sizeof(salvo_segment2) == sizeof(LaserSegment<2>) && sizeof(salvo_segment3) == sizeof(LaserSegment<3>));

}  // namespace

salvo_status salvo_pool_draw(salvo_pool pool, const salvo_view* view, void* buffer, size_t size, uint32_t* count) {
    return on_pool(__func__, pool, drawing_sprites(view, buffer, size, count));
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

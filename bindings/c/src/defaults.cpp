// Hands out the defaults of each struct.
#include "defaults.hpp"

namespace salvo::detail::c {
namespace {

template <class T>
salvo_status give_defaults(const char* function, T* out, std::size_t size) noexcept {
    return run(function, [&](Call& call) {
        if (call.has(out, "the struct") && valid_size(call, size, sizeof(T)))
            write_sized(out, static_cast<u32>(size), 0, defaults<T>);
    });
}

}  // namespace

bool valid_size(Call& call, std::size_t size, std::size_t ours) {
    if (size != 0 && size <= ours && size % sizeof(u32) == 0) return true;
    return call.refuse("size", "is ", size, ", and should be ", ours, ": start from the struct's defaults",
                       size > ours ? ", and use a library that is as new as the header" : "");
}

}  // namespace salvo::detail::c

#define SALVO_DEFAULTS(name, parameter, last)                                                                          \
    static_assert(offsetof(salvo_##name, last) + sizeof(salvo_##name::last) == sizeof(salvo_##name));                  \
    salvo_status salvo_##name##_defaults(salvo_##name*(parameter), size_t size) {                                      \
        return salvo::detail::c::give_defaults(__func__, parameter, size);                                             \
    }

SALVO_DEFAULTS(shot, shot, data)
SALVO_DEFAULTS(motion, motion, padding)
SALVO_DEFAULTS(target, target, material)
SALVO_DEFAULTS(pool_def, def, trail)
SALVO_DEFAULTS(aim, aim, target_vel)
SALVO_DEFAULTS(view, view, origin)
SALVO_DEFAULTS(fire, fire, reload)
SALVO_DEFAULTS(pattern_def, def, rank)
SALVO_DEFAULTS(world_def, def, seed)
SALVO_DEFAULTS(body_def, def, data)
SALVO_DEFAULTS(body, body, data)
SALVO_DEFAULTS(play_def, def, padding)
SALVO_DEFAULTS(world_state, state, earliest_tick)
SALVO_DEFAULTS(events, events, exited)  // NOLINT(bugprone-sizeof-expression): its last member is a pointer
SALVO_DEFAULTS(mesh_def, def, triangle_materials)
SALVO_DEFAULTS(material_def, def, glance_keep)

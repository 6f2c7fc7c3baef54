// The most slots that a save may ask of a pool or a player.
#pragma once

#include "../storage/id_pool.hpp"
#include "../text/fault.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// `present` is the capacity of the one that is being loaded into.
SALVO_COLD inline bool validate_capacity(u32 capacity, u32 present, Validation& validation) {
    const u32 limit = lesser(greater(validation.limits.capacity, present), most_slots);
    if (capacity <= limit) return true;
    const char* const hint = capacity <= most_slots ? "; salvo::Limits can raise that" : "";
    return validation.fault(capacity, " is past the limit of ", limit, " slots", hint).in("capacity");
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

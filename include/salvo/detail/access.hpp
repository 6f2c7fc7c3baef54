// The one friend of every class with private state.
#pragma once

#include "../config.hpp"

namespace salvo::inline SALVO_ABI::detail {

/// Defined by the code that saves and restores state.
struct Access;

}  // namespace salvo::inline SALVO_ABI::detail

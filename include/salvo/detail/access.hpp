// The one friend of every class with private state.
#pragma once

namespace salvo::inline v1::detail {

/// Defined by the code that saves and restores state.
struct Access;

}  // namespace salvo::inline v1::detail

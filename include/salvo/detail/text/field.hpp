// One name in a list: a field of a struct, a value of an enum, or a word of a format.
#pragma once

#include "../../config.hpp"

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

struct Field {
    std::string_view name;
    bool sparse = false;  ///< Whether JSON leaves the field out while it has its default.
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

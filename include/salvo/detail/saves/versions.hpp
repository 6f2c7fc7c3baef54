// How saved types grow, while every old save still opens and old state keeps its bytes.
//
// A new member goes at the end of its struct, with a default that changes nothing, and is described with the version
// of the formats that adds it: "length@2". A save is written in the lowest version that holds all of its state, and has
// only the fields of that version. So state that uses nothing new is saved as it always was, and a field that a save
// lacks is loaded as its default. Shapes cover only version 1's fields, since the version says what the rest are.
#pragma once

#include "binary.hpp"

#include <tuple>

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// The lowest version that holds all of `value`. A rule that is not made of others gives it as `version(value)`.
template <class T>
[[nodiscard]] u32 version_needed([[maybe_unused]] const T& value) {
    u32 version = added_in<T>;
    if constexpr (requires { Binary<T>::version(value); }) {
        version = Binary<T>::version(value);
    } else if constexpr (NamedEnum<T>) {
        if (const auto index = static_cast<u32>(value); index < field_count<T>) version = fields<T>[index].version;
    } else if constexpr (!Binary<T>::simple) {
        detail::each_part(value, [&](const auto& part) { version = greater(version, detail::version_needed(part)); });
        if constexpr (Struct<T> && last_version<T> > 1) {
            each_field(value, defaults_of<T>(),
                       [&](const Field& field, const auto& now, const auto& unset, auto traits) {
                           if constexpr (decltype(traits)::later)
                               if (field.version > version && now != unset) version = field.version;
                           return true;
                       });
        }
    }
    return version;
}

/// The parts of a save. The C interface, which knows them only at run time, has another type with these two functions.
template <class... Parts>
class PartList {
public:
    explicit PartList(Parts&... parts) noexcept : parts_(parts...) {}

    [[nodiscard]] static constexpr std::size_t size() noexcept { return sizeof...(Parts); }
    void each([[maybe_unused]] auto visit) const {
        std::apply([&](Parts&... part) { (visit(part), ...); }, parts_);
    }

private:
    std::tuple<Parts&...> parts_;
};

/// The lowest version that holds them all.
[[nodiscard]] u32 version_for(const auto& parts) {
    u32 version = 1;
    parts.each([&](const auto& part) { version = greater(version, detail::version_needed(part)); });
    return version;
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

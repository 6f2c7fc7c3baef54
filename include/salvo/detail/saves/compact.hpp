// The fewest bytes for a small value, for a network.
//
// An integer is a LEB128 varint, and a signed one is zigzagged first. A struct is a varint with a bit for each field
// that differs from its usual value, and then those fields; a `bool` needs no more than its bit. So a struct can gain
// fields.
#pragma once

#include "../core/bitset.hpp"
#include "binary.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail {

/// 32 bits that are as likely to be large as small.
enum class Bits32 : u32 {};

class CompactWriter {
public:
    explicit CompactWriter(std::vector<std::byte>& out) noexcept : out_(out) {}

    template <class T>
    void put(const T& value, [[maybe_unused]] const T& usual = {}) {
        if constexpr (std::is_same_v<T, Bits32>) {
            for (int shift = 0; shift < 32; shift += 8)
                out_.push_back(static_cast<std::byte>(static_cast<u32>(value) >> shift));
        } else if constexpr (std::is_same_v<T, Fixed>) {
            put(value.raw());
        } else if constexpr (std::is_enum_v<T> || std::is_unsigned_v<T>) {
            put_varint(static_cast<u64>(value));
        } else if constexpr (std::is_integral_v<T>) {
            put_varint(static_cast<u64>(value) << 1 ^ sign_mask(value));
        } else if constexpr (Array<T>) {
            for (std::size_t i = 0; i < ArrayOf<T>::length; ++i) put(value[i]);
        } else if constexpr (Struct<T>) {
            u64 differing = 0, bit = 1;
            each_field(value, usual, [&](const Field& /*field*/, const auto& own, const auto& other, auto /*traits*/) {
                differing |= own != other ? bit : 0;
                bit <<= 1;
                return true;
            });
            put_varint(differing);
            each_field(value, usual,
                       [&]<class M>(const Field& /*field*/, const M& own, const M& other, auto /*traits*/) {
                           if constexpr (!std::is_same_v<M, bool>)
                               if (own != other) put(own, other);
                           return true;
                       });
        } else if constexpr (requires { value.has_value(); }) {
            put(*value);  // as a field that differs, and none is usually there
        } else {
            put_varint(value.size());
            for (const auto& item : value) put(item);
        }
    }

private:
    void put_varint(u64 value) {
        for (; value >= 0x80; value >>= 7) out_.push_back(static_cast<std::byte>(value | 0x80));
        out_.push_back(static_cast<std::byte>(value));
    }

    std::vector<std::byte>& out_;
};

class CompactReader {
public:
    CompactReader(std::span<const std::byte> bytes, Fault& fault) noexcept : in_(bytes), fault_(fault) {}

    [[nodiscard]] std::size_t left() const noexcept { return in_.left(); }

    /// `value` starts as the usual one.
    template <class T>
    bool get(T& value) {
        u64 number = 0;
        if constexpr (std::is_same_v<T, Bits32>) {
            if (!has_bytes(in_, sizeof(u32), fault_)) return false;
            value = Bits32{in_.get<u32>()};
        } else if constexpr (std::is_same_v<T, Fixed>) {
            i64 raw = 0;
            if (!get(raw)) return false;
            value = Fixed::from_raw(raw);
        } else if constexpr (std::is_enum_v<T>) {
            if (!get_varint(number, field_count<T> - 1)) return false;
            value = static_cast<T>(number);
        } else if constexpr (std::is_integral_v<T>) {
            if (!get_varint(number, first_bits(8 * sizeof(T)))) return false;
            value = static_cast<T>(std::is_signed_v<T> ? number >> 1 ^ (0 - (number & 1)) : number);
        } else if constexpr (Array<T>) {
            for (std::size_t i = 0; i < ArrayOf<T>::length; ++i)
                if (!get(value[i])) return fault_.at(i);
        } else if constexpr (Struct<T>) {
            if (!get_varint(number, UINT64_MAX)) return false;
            if (number >> field_count<T> != 0) return fault_("it has fields of a newer salvo");
            return each_field(value, value,
                              [&]<class M>(const Field& field, M& own, M& /*same*/, auto /*traits*/) -> bool {
                                  if ((std::exchange(number, number >> 1) & 1) == 0) return true;
                                  if constexpr (std::is_same_v<M, bool>)
                                      own = !own;
                                  else if (!get(own))
                                      return fault_.in(field.name);
                                  return true;
                              });
        } else if constexpr (requires { value.has_value(); }) {
            return get(value.emplace());
        } else {
            if (!get_varint(number, in_.left())) return false;
            value.resize(static_cast<std::size_t>(number));
            for (std::size_t i = 0; i < value.size(); ++i)
                if (!get(value[i])) return fault_.at(i);
        }
        return true;
    }

private:
    bool get_varint(u64& value, u64 most) {
        for (int shift = 0;; shift += 7) {
            if (!has_bytes(in_, 1, fault_)) return false;
            const u64 byte = in_.get<u8>();
            if (shift == 63 && byte > 1) return fault_("it is over 64 bits");
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) break;
        }
        if (value > most) return fault_(value, " is past the limit of ", most);
        return true;
    }

    Reader in_;
    Fault& fault_;
};

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

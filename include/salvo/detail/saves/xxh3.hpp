// XXH3's 64-bit hash with no seed. The algorithm and its constants are Yann Collet's, and are frozen since xxHash 0.8.
//
// xxhash.h itself cannot be used from a header. Without a library to link it needs XXH_INLINE_ALL, which renames its
// types and functions for the rest of the user's file. Its functions are extern "C", so a namespace does not contain
// them either. tests/checksum_test.cpp holds this file to the library's values.
#pragma once

#include "../math/word.hpp"
#include "bytes.hpp"

#if defined(SALVO_PORTABLE)
#elif defined(__AVX2__)
#define SALVO_HASH_AVX2
#include <immintrin.h>
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define SALVO_HASH_SSE2
#include <emmintrin.h>
#elif (defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) || defined(_M_ARM64)
#define SALVO_HASH_NEON
#include <arm_neon.h>
#endif

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::xxh3 {

// clang-format off
alignas(64) inline constexpr unsigned char secret[192] = {
    0xb8, 0xfe, 0x6c, 0x39, 0x23, 0xa4, 0x4b, 0xbe, 0x7c, 0x01, 0x81, 0x2c, 0xf7, 0x21, 0xad, 0x1c,
    0xde, 0xd4, 0x6d, 0xe9, 0x83, 0x90, 0x97, 0xdb, 0x72, 0x40, 0xa4, 0xa4, 0xb7, 0xb3, 0x67, 0x1f,
    0xcb, 0x79, 0xe6, 0x4e, 0xcc, 0xc0, 0xe5, 0x78, 0x82, 0x5a, 0xd0, 0x7d, 0xcc, 0xff, 0x72, 0x21,
    0xb8, 0x08, 0x46, 0x74, 0xf7, 0x43, 0x24, 0x8e, 0xe0, 0x35, 0x90, 0xe6, 0x81, 0x3a, 0x26, 0x4c,
    0x3c, 0x28, 0x52, 0xbb, 0x91, 0xc3, 0x00, 0xcb, 0x88, 0xd0, 0x65, 0x8b, 0x1b, 0x53, 0x2e, 0xa3,
    0x71, 0x64, 0x48, 0x97, 0xa2, 0x0d, 0xf9, 0x4e, 0x38, 0x19, 0xef, 0x46, 0xa9, 0xde, 0xac, 0xd8,
    0xa8, 0xfa, 0x76, 0x3f, 0xe3, 0x9c, 0x34, 0x3f, 0xf9, 0xdc, 0xbb, 0xc7, 0xc7, 0x0b, 0x4f, 0x1d,
    0x8a, 0x51, 0xe0, 0x4b, 0xcd, 0xb4, 0x59, 0x31, 0xc8, 0x9f, 0x7e, 0xc9, 0xd9, 0x78, 0x73, 0x64,
    0xea, 0xc5, 0xac, 0x83, 0x34, 0xd3, 0xeb, 0xc3, 0xc5, 0x81, 0xa0, 0xff, 0xfa, 0x13, 0x63, 0xeb,
    0x17, 0x0d, 0xdd, 0x51, 0xb7, 0xf0, 0xda, 0x49, 0xd3, 0x16, 0x55, 0x26, 0x29, 0xd4, 0x68, 0x9e,
    0x2b, 0x16, 0xbe, 0x58, 0x7d, 0x47, 0xa1, 0xfc, 0x8f, 0xf8, 0xb8, 0xd1, 0x7a, 0xd0, 0x31, 0xce,
    0x45, 0xcb, 0x3a, 0x8f, 0x95, 0x16, 0x04, 0x28, 0xaf, 0xd7, 0xfb, 0xca, 0xbb, 0x4b, 0x40, 0x7e,
};
// clang-format on

inline constexpr u64 prime32[] = {0x9e3779b1, 0x85ebca77, 0xc2b2ae3d};
inline constexpr u64 prime64[] = {0x9e3779b185ebca87, 0xc2b2ae3d27d4eb4f, 0x165667b19e3779f9, 0x85ebca77c2b2ae63,
                                  0x27d4eb2f165667c5};

SALVO_INLINE const std::byte* key(std::size_t at) noexcept { return reinterpret_cast<const std::byte*>(secret + at); }
SALVO_INLINE u64 get64(const std::byte* from) noexcept { return get_number<u64>(from); }
SALVO_INLINE u64 get32(const std::byte* from) noexcept { return get_number<u32>(from); }

// `Lanes` is as many 64-bit words as one register holds. `product` multiplies the two halves of each word of `a ^ b`.
#if defined(SALVO_HASH_AVX2)
using Lanes = __m256i;
SALVO_INLINE Lanes load(const std::byte* from) noexcept {
    return _mm256_loadu_si256(reinterpret_cast<const Lanes*>(from));
}
SALVO_INLINE Lanes add(Lanes a, Lanes b) noexcept { return _mm256_add_epi64(a, b); }
SALVO_INLINE Lanes product(Lanes a, Lanes b) noexcept {
    const Lanes mixed = _mm256_xor_si256(a, b);
    return _mm256_mul_epu32(mixed, _mm256_shuffle_epi32(mixed, 0x31));
}
#elif defined(SALVO_HASH_SSE2)
using Lanes = __m128i;
SALVO_INLINE Lanes load(const std::byte* from) noexcept {
    return _mm_loadu_si128(reinterpret_cast<const Lanes*>(from));
}
SALVO_INLINE Lanes add(Lanes a, Lanes b) noexcept { return _mm_add_epi64(a, b); }
SALVO_INLINE Lanes product(Lanes a, Lanes b) noexcept {
    const Lanes mixed = _mm_xor_si128(a, b);
    return _mm_mul_epu32(mixed, _mm_shuffle_epi32(mixed, 0x31));
}
#elif defined(SALVO_HASH_NEON)
using Lanes = uint64x2_t;
SALVO_INLINE Lanes load(const std::byte* from) noexcept {
    return vreinterpretq_u64_u8(vld1q_u8(reinterpret_cast<const std::uint8_t*>(from)));
}
SALVO_INLINE Lanes add(Lanes a, Lanes b) noexcept { return vaddq_u64(a, b); }
SALVO_INLINE Lanes product(Lanes a, Lanes b) noexcept {
    const Lanes mixed = veorq_u64(a, b);
    return vmull_u32(vmovn_u64(mixed), vshrn_n_u64(mixed, 32));
}
#else
using Lanes = u64;
SALVO_INLINE Lanes load(const std::byte* from) noexcept { return get64(from); }
SALVO_INLINE Lanes add(Lanes a, Lanes b) noexcept { return a + b; }
SALVO_INLINE Lanes product(Lanes a, Lanes b) noexcept { return ((a ^ b) & UINT32_MAX) * ((a ^ b) >> 32); }
#endif
#undef SALVO_HASH_AVX2
#undef SALVO_HASH_SSE2
#undef SALVO_HASH_NEON

SALVO_INLINE u64 fold(u64 a, u64 b) noexcept {
    const WordPair both = multiply_words(a, b);
    return both.high ^ both.low;
}

inline u64 mix16(const std::byte* from, std::size_t key_at) noexcept {
    return fold(get64(from) ^ get64(key(key_at)), get64(from + 8) ^ get64(key(key_at + 8)));
}

inline u64 avalanche(u64 hash) noexcept {
    hash = (hash ^ hash >> 37) * 0x165667919e3779f9;
    return hash ^ hash >> 32;
}

/// The hash of at most 16 bytes.
inline u64 hash_tiny(const std::byte* from, std::size_t size) noexcept {
    const auto keys = [](std::size_t at) { return get64(key(at)) ^ get64(key(at + 8)); };
    if (size > 8) {
        const u64 low = get64(from) ^ keys(24), high = get64(from + size - 8) ^ keys(40);
        u64 reversed = 0;
        for (int shift = 0; shift < 64; shift += 8) reversed = reversed << 8 | (low >> shift & 0xff);
        return avalanche(size + reversed + high + fold(low, high));
    }
    if (size >= 4) {
        constexpr u64 factor = 0x9fb21c651e98df25;
        u64 hash = (get32(from) << 32 | get32(from + size - 4)) ^ keys(8);
        hash = (hash ^ std::rotl(hash, 49) ^ std::rotl(hash, 24)) * factor;
        hash = (hash ^ ((hash >> 35) + size)) * factor;
        return hash ^ hash >> 28;
    }
    const auto byte = [&](std::size_t at) { return static_cast<u64>(from[at]); };
    u64 hash = keys(56);
    if (size != 0)
        hash = (byte(size / 2) << 24 | byte(0) << 16 | size << 8 | byte(size - 1)) ^ get32(key(0)) ^ get32(key(4));
    hash = (hash ^ hash >> 33) * prime64[1];
    hash = (hash ^ hash >> 29) * prime64[2];
    return hash ^ hash >> 32;
}

/// The hash of 17 to 240 bytes.
inline u64 hash_short(const std::byte* from, std::size_t size) noexcept {
    u64 hash = size * prime64[0];
    if (size <= 128) {
        for (std::size_t at = 0; 2 * at < size; at += 16)
            hash += mix16(from + at, 2 * at) + mix16(from + size - at - 16, 2 * at + 16);
        return avalanche(hash);
    }
    for (std::size_t at = 0; at < 128; at += 16) hash += mix16(from + at, at);
    hash = avalanche(hash);
    for (std::size_t at = 128; at + 16 <= size; at += 16) hash += mix16(from + at, at - 125);
    return avalanche(hash + mix16(from + size - 16, 119));
}

/// Hashes bytes that come in pieces. Past 240 bytes, XXH3 reads stripes of 64, in blocks of 16 stripes.
class Stream {
public:
    void update(std::span<const std::byte> bytes) noexcept {
        size_ += bytes.size();
        if (held_ + bytes.size() > room) {
            // A stripe is consumed only when more bytes follow it, because the last stripe has a rule of its own.
            if (held_ != 0) {
                const std::size_t filling = room - held_;
                hold(bytes.first(filling));
                bytes = bytes.subspan(filling);
                consume(buffer_ + stripe, room / stripe);
                held_ = 0;
            }
            const std::size_t stripes = (bytes.size() - 1) / stripe;
            consume(bytes.data(), stripes);
            bytes = bytes.subspan(stripes * stripe);
        }
        hold(bytes);
    }

    /// The hash of all the bytes. The stream cannot be used afterwards.
    [[nodiscard]] u64 finish() noexcept {
        const std::byte* const rest = buffer_ + stripe;
        if (size_ <= 16) return hash_tiny(rest, held_);
        if (size_ <= 240) return hash_short(rest, held_);

        const std::size_t stripes = (held_ - 1) / stripe;
        consume(rest, stripes);
        accumulate(rest + held_ - stripe, 1, key(121));
        u64 hash = size_ * prime64[0];
        for (std::size_t i = 0; i < 8; i += 2)
            hash += fold(sums_[i] ^ get64(key(11 + 8 * i)), sums_[i + 1] ^ get64(key(19 + 8 * i)));
        return avalanche(hash);
    }

private:
    static constexpr std::size_t stripe = 64, block = 16, room = 4 * stripe;

    void hold(std::span<const std::byte> bytes) noexcept {
        if (!bytes.empty()) std::memcpy(buffer_ + stripe + held_, bytes.data(), bytes.size());
        held_ += bytes.size();
    }

    SALVO_NOINLINE void consume(const std::byte* from, std::size_t stripes) noexcept {
        if (stripes != 0) std::memcpy(buffer_, from + (stripes - 1) * stripe, stripe);
        while (stripes != 0) {
            const std::size_t count = lesser(stripes, block - in_block_);
            accumulate(from, count, key(8 * in_block_));
            from += count * stripe;
            stripes -= count;
            in_block_ = (in_block_ + count) % block;
            if (in_block_ == 0) scramble();
        }
    }

    SALVO_INLINE void accumulate(const std::byte* from, std::size_t stripes, const std::byte* keys) noexcept {
        constexpr std::size_t registers = stripe / sizeof(Lanes);
        Lanes inputs[registers]{}, products[registers]{};
        for (; stripes != 0; --stripes) {
            SALVO_UNROLL
            for (std::size_t i = 0; i < registers; ++i) {
                const Lanes input = load(from + i * sizeof(Lanes));
                inputs[i] = add(inputs[i], input);
                products[i] = add(products[i], product(input, load(keys + i * sizeof(Lanes))));
            }
            from += stripe;
            keys += 8;
        }
        u64 input_words[8], product_words[8];
        std::memcpy(input_words, inputs, stripe);
        std::memcpy(product_words, products, stripe);
        SALVO_UNROLL
        for (std::size_t i = 0; i < 8; ++i) sums_[i] += product_words[i] + input_words[i ^ 1];
    }

    SALVO_INLINE void scramble() noexcept {
        SALVO_UNROLL
        for (std::size_t i = 0; i < 8; ++i)
            sums_[i] = (sums_[i] ^ sums_[i] >> 47 ^ get64(key(128 + 8 * i))) * prime32[0];
    }

    u64 sums_[8] = {prime32[2], prime64[0], prime64[1], prime64[2], prime64[3], prime32[1], prime64[4], prime32[0]};
    u64 size_ = 0;
    std::size_t held_ = 0, in_block_ = 0;
    /// The stripe that was consumed last, which the final stripe may overlap. Then the `held_` bytes that wait.
    std::byte buffer_[stripe + room]{};
};

}  // namespace detail::xxh3
}  // namespace SALVO_ABI
}  // namespace salvo

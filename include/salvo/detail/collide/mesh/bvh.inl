// The kernels of bvh.hpp. Each goes on with a search until it finds an item, and gives that one's number or else
// `none`.

inline u32 next_in(const BvhNode* nodes, const Span<3>& box, u32 layers, BvhSearch& search) {
    while (search.count != 0) {
        const auto next = static_cast<u32>(search.waiting[--search.count]);
        if (next >= BvhNode::is_item) return next - BvhNode::is_item;
        const BvhNode& node = nodes[next];
        u32 missed = 0;
        SALVO_UNROLL
        for (u32 i = 0; i < BvhNode::fan; i += lanes) {
            Lanes apart = equal(load(node.layers + i) & splat(layers), splat(0));
            SALVO_UNROLL
            for (std::size_t k = 0; k < 3; ++k)
                apart = apart | less(splat_signed(box.max[k]), load(node.faces[k] + i)) |
                        less(load(node.faces[k + 3] + i), splat_signed(box.min[k]));
            missed |= signs(apart) << i;
        }
        for (const u32 i : SetBits{missed ^ first_bits(BvhNode::fan)})
            search.waiting[search.count++] = node.children[i];
    }
    return BvhSearch::none;
}

/// The bits of floats are in the same order as the floats, as long as one of two is not negative.
inline u32 next_along(const BvhNode* nodes, const BvhRay& ray, u32 layers, BvhSearch& search) {
    const u32 until = bit_cast<u32>(ray.until);
    Lanes nose[3], tail[3], per_unit[3];
    SALVO_UNROLL
    for (std::size_t k = 0; k < 3; ++k) {
        nose[k] = splat(bit_cast<u32>(-ray.nose[k]));
        tail[k] = splat(bit_cast<u32>(-ray.tail[k]));
        per_unit[k] = splat(bit_cast<u32>(ray.per_unit[k]));
    }
    u64* const waiting = search.waiting;
    for (std::size_t count = search.count; count != 0;) {
        u64 next = waiting[--count];
        if (next >> 32 > until) continue;
        while (static_cast<u32>(next) < BvhNode::is_item) {
            const BvhNode& node = nodes[static_cast<u32>(next)];
            u32 enters[BvhNode::fan], met = 0;
            SALVO_UNROLL
            for (u32 i = 0; i < BvhNode::fan; i += lanes) {
                Lanes enter = splat(bit_cast<u32>(ray.from)), leave = splat(until);
                SALVO_UNROLL
                for (std::size_t k = 0; k < 3; ++k) {
                    const Lanes first = to_float(load(node.faces[ray.first[k]] + i));
                    const Lanes last = to_float(load(node.faces[ray.last[k]] + i));
                    enter = higher(enter, float_product(float_sum(first, nose[k]), per_unit[k]));
                    leave = lower(leave, float_product(float_sum(last, tail[k]), per_unit[k]));
                }
                store(enters + i, enter);
                met |= signs(less(leave, enter) | equal(load(node.layers + i) & splat(layers), splat(0))) << i;
            }
            met ^= static_cast<u32>(first_bits(BvhNode::fan));
            if (met == 0) break;

            // It goes on into the nearest, and the others wait with the next nearest last.
            const std::size_t before = count;
            next = u64{enters[lowest_bit(met)]} << 32 | node.children[lowest_bit(met)];
            for (const u32 i : SetBits{met & (met - 1)}) {
                const u64 other = u64{enters[i]} << 32 | node.children[i];
                u64 later = greater(next, other);
                next = lesser(next, other);
                for (std::size_t j = before; j < count; ++j) {
                    const u64 there = waiting[j];
                    waiting[j] = greater(there, later);
                    later = lesser(there, later);
                }
                waiting[count++] = later;
                if (node.children[i] < BvhNode::is_item) prefetch(nodes + node.children[i]);
            }
        }
        if (static_cast<u32>(next) < BvhNode::is_item) continue;
        search.count = count;
        return static_cast<u32>(next) - BvhNode::is_item;
    }
    return BvhSearch::none;
}

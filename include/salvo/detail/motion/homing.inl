// The kernel that says which seekers of a 2D batch turn, and turns them.

/// The cross product of a heading and an offset within i32, times 2^30. It is off by less than `|across| + |up|`.
SALVO_INLINE Longs rough_cross(Longs x, Longs y, Longs across, Longs up) {
    return low_product(x >> (heading_bits - 30), up) - low_product(y >> (heading_bits - 30), across);
}

/// Leaves in `step.way` each heading, turned toward its goal by the most that it may. A seeker takes that heading
/// if the goal is plainly still beyond it, and locks on if the goal has plainly been passed.
inline void turn_to_goals(const SeekingRows<2>* groups, u64 rows, GoalOffsets& to, BatchStep<2>& step) {
    u64 turned = 0, locked = 0;
    for (u64 rest = rows; rest != 0;) {
        const u32 row = take_run<long_lanes>(rest), i = row % rows_a_group;
        const SeekingRows<2>& group = groups[row / rows_a_group];
        Longs offset[2], distance = splat_long(0);
        SALVO_UNROLL
        for (std::size_t k = 0; k < 2; ++k) {
            // Lifting it above zero makes up for a shift that brings in no sign.
            const Longs lifted = (to_round(load_long(&group.pos[k][i])) + splat_long(INT64_MIN)) >> 32;
            offset[k] = load_long(&to.offset[k][row]) - lifted + splat_long(i64{1} << 31);
            distance = distance + negated_if(offset[k], offset[k]);
            store_long(&to.offset[k][row], offset[k] << offset_bits);
        }
        Longs x = load_long(&group.way[0][i]), y = load_long(&group.way[1][i]);
        const Longs side = rough_cross(x, y, offset[0], offset[1]);
        rotate(x, y, load_long(&group.seek_cos[i]), negated_if(side, load_long(&group.seek_sin[i])));
        store_long(&step.way[0][row], x);
        store_long(&step.way[1][row], y);

        // Taking the wrong side costs two errors, and `beyond` has one. The rule itself drops under 2^12.
        const Longs beyond = negated_if(side, rough_cross(x, y, offset[0], offset[1]));
        const Longs margin = (distance << 2) + splat_long(1 << 12), in_range = distance - splat_long(INT32_MAX);
        turned |= u64{long_signs(in_range & (margin - beyond) & (margin - negated_if(side, side)))} << row;
        locked |= u64{long_signs(in_range & (margin + beyond))} << row;
    }
    to.turned = turned;
    to.locked = locked;
}

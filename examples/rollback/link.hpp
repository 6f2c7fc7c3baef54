// One direction of a bad network, in memory.
#pragma once

#include "duel.hpp"

#include <map>
#include <vector>

namespace rollback {

/// It repeats every input that the other peer is not known to have, so a lost one needs no resending.
struct Packet {
    u32 first_frame = 0;
    std::vector<Input> inputs;
    u32 received = 0;  ///< How many of the other peer's inputs the sender has.
    u32 checked_frame = 0, checksum = 0;
};

/// Delays each packet by 3 to 8 ticks, which also reorders them, and loses one in five.
class Link {
public:
    explicit Link(u64 seed) : rng_(seed) {}

    void send(const Packet& packet, u32 now) {
        if (rng_.below(5) != 0) flying_.emplace(now + 3 + rng_.below(6), packet);
    }

    void deliver(u32 now, auto receive) {
        for (; !flying_.empty() && flying_.begin()->first <= now; flying_.erase(flying_.begin()))
            receive(flying_.begin()->second);
    }

private:
    Rng rng_;
    std::multimap<u64, Packet> flying_;
};

}  // namespace rollback

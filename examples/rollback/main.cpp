// Two peers play the duel over a link with delay, jitter and loss, and end in the same state.
//   rollback [--desync]     with --desync one of them has a bug, and first_difference says where it shows
#include "session.hpp"

#include <salvo/checksum.hpp>
#include <salvo/snapshot.hpp>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string_view>

namespace {

using namespace rollback;

constexpr u32 last_frame = 600, buggy_frame = 300;

template <class T>
void or_exit(const Result<T>& result) {
    if (result) return;
    std::fprintf(stderr, "rollback: %s\n", result.error().message.c_str());
    std::exit(1);
}

/// All that a game needs to join a rollback library.
Callbacks callbacks_for(Duel& duel, bool buggy) {
    return {.state_size = snapshot_bound(duel),
            .save =
                [&duel](std::span<std::byte> buffer) {
                    const Result<std::size_t> size = snapshot_into(buffer, duel);
                    or_exit(size);
                    return Saved{*size, checksum32(duel)};
                },
            .load = [&duel](std::span<const std::byte> state) { or_exit(restore(state, duel)); },
            .advance =
                [&duel, buggy](u32 frame, const std::array<Input, 2>& inputs) {
                    duel.tick(inputs);
                    if (buggy && frame == buggy_frame && !duel.shots.empty())
                        duel.shots.update((*duel.shots.begin()).id, [](Shot<2>& shot) { ++shot.vel.y; });
                }};
}

/// A player who changes their mind five times a second.
Input input_at(u32 side, u32 frame) {
    Rng whim = Rng(side).fork((frame + 5 * side) / 12);
    return {.climb = whim.range(-1, 2), .trigger = whim.below(4) != 0};
}

void report_desync(const Session (&peers)[2], u32 noticed) {
    const auto agree = [&](u32 frame) { return peers[0].checksum(frame) == peers[1].checksum(frame); };
    u32 frame = noticed;
    while (frame > 0 && noticed - frame < Session::frames_kept / 2 && !agree(frame - 1)) --frame;
    const auto difference = first_difference(peers[0].state(frame), peers[1].state(frame), Duel{});
    std::printf("Desync after frame %u: %s\n", frame - 1, difference.value_or("no difference").c_str());
}

}  // namespace

int main(int argc, char** argv) try {
    const bool plant = argc == 2 && std::string_view(argv[1]) == "--desync";
    if (argc > 1 && !plant) {
        std::fputs("usage: rollback [--desync]\n", stderr);
        return 2;
    }

    Duel duels[2];
    Session peers[2] = {{0, callbacks_for(duels[0], false)}, {1, callbacks_for(duels[1], plant)}};
    Link links[2] = {Link(10), Link(11)};

    for (u32 now = 0; peers[0].confirmed() < last_frame || peers[1].confirmed() < last_frame; ++now) {
        for (u32 side = 0; side < 2; ++side) {
            Session& peer = peers[side];
            links[side].deliver(now, [&](const Packet& packet) { peer.receive(packet); });
            if (peer.desync) {
                report_desync(peers, *peer.desync);
                return plant ? 0 : 1;
            }
            if (peer.frame() < last_frame && peer.may_advance()) peer.advance(input_at(side, peer.frame()));
            links[1 - side].send(peer.packet(), now);
        }
    }

    Duel offline;
    for (u32 frame = 0; frame < last_frame; ++frame) offline.tick({input_at(0, frame), input_at(1, frame)});
    for (u32 side = 0; side < 2; ++side)
        std::printf("peer %u: %u frames, %u rollbacks, %u hits taken, checksum %08x\n", side, peers[side].frame(),
                    peers[side].rollbacks, duels[side].ships[side].hits_taken, checksum32(duels[side]));
    const bool equal = checksum(duels[0]) == checksum(offline) && checksum(duels[1]) == checksum(offline);
    std::puts(equal ? "Both equal the same game played with no network."
                    : "They differ from the game with no network.");
    return equal ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "rollback: %s\n", error.what());
    return 1;
}

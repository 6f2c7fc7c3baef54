// Snapshots and rollback, against copying and hashing the plain pool's memory.
#include "baseline/plain_pool.hpp"
#include "support/scene.hpp"

#include <salvo/checksum.hpp>

#define XXH_INLINE_ALL  // NOLINT(readability-identifier-naming): the rival hashes with the real xxHash
#include <xxhash.h>

namespace bench {
namespace {

using PlainPool = baseline::PlainPool<2>;

/// One saved frame of each contender, behind the same three calls.
template <class Pool>
struct Frame;

template <>
struct Frame<Shots<2>> {
    std::vector<std::byte> buffer;
    std::size_t size = 0;

    void save(const Shots<2>& shots) {
        if (buffer.empty()) buffer.resize(snapshot_bound(shots));
        size = *snapshot_into(buffer, shots);
    }
    bool load(Shots<2>& shots) const { return bool(restore(std::span(buffer).first(size), shots)); }
    u64 hash(const Shots<2>& shots) const { return checksum(shots); }
};

template <>
struct Frame<PlainPool> {
    PlainPool::Saved saved;

    void save(const PlainPool& pool) { pool.save(saved); }
    bool load(PlainPool& pool) const {
        pool.load(saved);
        return true;
    }
    u64 hash(const PlainPool& /*pool*/) const {
        return XXH3_64bits(saved.bullets.data(), saved.bullets.size()) ^
               XXH3_64bits(saved.free.data(), saved.free.size() * sizeof(u32));
    }
};

/// A scene that has run for long enough to have holes and old generations.
template <class Pool>
Stage<2, Pool> seasoned(const Workload& scene) {
    Stage<2, Pool> stage(scene);
    for (int tick = 0; tick < 300; ++tick) {
        stage.prepare();
        stage.tick();
    }
    stage.prepare();
    return stage;
}

template <class Pool>
auto out_and_back(const Workload& scene, bool in_bytes = false) {
    return [=](benchmark::State& state) {
        Stage<2, Pool> stage = seasoned<Pool>(scene);
        Frame<Pool> frame;
        frame.save(stage.pool());
        for ([[maybe_unused]] auto round : state)
            if (!timed(state, [&] {
                    frame.save(stage.pool());
                    return frame.load(stage.pool());
                }))
                state.SkipWithError("the snapshot was refused");
        if constexpr (requires { frame.size; })
            if (in_bytes) state.counters["bytes"] = static_cast<double>(frame.size);
    };
}

template <class Pool>
auto roll_back(const Workload& scene) {
    return [=](benchmark::State& state) {
        Stage<2, Pool> stage = seasoned<Pool>(scene);
        Frame<Pool> confirmed, predicted[8];
        confirmed.save(stage.pool());
        for (Frame<Pool>& frame : predicted) frame.save(stage.pool());

        Digest digest;
        const auto replay = [&] {
            u64 hashes = confirmed.load(stage.pool());
            for (Frame<Pool>& frame : predicted) {
                const auto [ended, strikes] = stage.tick();
                digest.add(ended.size(), strikes.size());
                frame.save(stage.pool());
                hashes ^= frame.hash(stage.pool());
            }
            return hashes;
        };
        for ([[maybe_unused]] auto round : state) timed(state, replay);
        digest.publish(state);
    };
}

auto hash_with(u64 (*hash)(const Shots<2>&)) {
    return [=](benchmark::State& state) {
        Stage<2, Shots<2>> stage = seasoned<Shots<2>>({.shots = 2'000});
        for ([[maybe_unused]] auto round : state) timed(state, [&] { return hash(stage.pool()); });
    };
}

const Rows rows([] {
    const Row hashing{"quick_checksum", 2'000, 2'000};
    add(hashing, "salvo", hash_with(quick_checksum<Shots<2>>));
    add(hashing, "checksum", hash_with(checksum<Shots<2>>));

    const Row half_full{"snapshot and restore, in 4,096 slots", 2'000, 2'000};
    add(half_full, "salvo", out_and_back<Shots<2>>({.shots = 2'000, .capacity = 4'096}));
    add(half_full, "4,096 structs", out_and_back<PlainPool>({.shots = 4'096, .capacity = 4'096}));

    for (const bool in_bytes : {false, true}) {
        const Row sparse{in_bytes ? "snapshot size, in 65,536 slots" : "snapshot and restore, in 65,536 slots", 200,
                         5'000};
        add(sparse, "salvo", out_and_back<Shots<2>>({.shots = 200, .capacity = 65'536}, in_bytes));
        add(sparse, "256 slots", out_and_back<Shots<2>>({.shots = 200, .capacity = 256}, in_bytes));
    }

    for (const u32 targets : {1U, 400U}) {
        for (const u32 shots : {1'000U, 10'000U}) {
            const Row row{targets == 1 ? "rollback, one target" : "rollback, 400 targets", shots, 100};
            add(row, "salvo", roll_back<Shots<2>>({.shots = shots, .targets = targets}));
            add(row, "plain", roll_back<PlainPool>({.shots = shots, .targets = targets}));
        }
    }
});

}  // namespace
}  // namespace bench

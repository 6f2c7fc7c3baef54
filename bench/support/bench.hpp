// How a benchmark joins the table: it is one contender's run at one size of one piece of work.
#pragma once

#include <salvo/salvo.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <concepts>
#include <functional>
#include <string>

namespace bench {

using namespace salvo;

/// A line of the table. Every contender does the same `rounds` of it, so that their results can be compared.
struct Row {
    std::string work;  ///< holds no '/'
    u32 size = 1;
    u32 rounds = 1;
};

/// Registers `work/size/contender`. The contender "salvo" is ours; each of the others is a baseline for it.
/// `run` times each round with `timed`, always; if it also sets the counter "bytes", the table shows that.
void add(const Row& row, const std::string& contender, const std::function<void(benchmark::State&)>& run);

/// Calls a file's `add`s before main: `const Rows rows([] { add(...); });`
struct Rows {
    explicit Rows(void (*add_all)()) { add_all(); }
};

/// Runs `work` as the part of this round that counts, and gives what it returns.
auto timed(benchmark::State& state, auto work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    auto* address = &result;  // with GCC 12, giving it a small value itself can spoil that value
    benchmark::DoNotOptimize(address);
    state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return result;
}

/// A hash of a contender's results. The report fails if two in one row differ.
class Digest {
public:
    void add(const auto&... values) { (add_one(values), ...); }
    void publish(benchmark::State& state) const { state.SetLabel(std::to_string(hash_)); }

private:
    void add_one(std::integral auto value) {
        hash_ = (hash_ ^ static_cast<u64>(value)) * 0x9e37'79b9'7f4a'7c15;
        hash_ ^= hash_ >> 29;
    }
    void add_one(ShotId id) { add(id.index, id.generation); }
    template <std::size_t N>
    void add_one(Vec<N> v) {
        for (std::size_t k = 0; k < N; ++k) add_one(v[k]);
    }

    u64 hash_ = 1;
};

}  // namespace bench

// Whole frames on the one back end that this is built for, against baselines that have the same instruction set.
//   back_ends SEED PART_OF_A_NAME
// It needs no library, so that ./dev frames can build it as WebAssembly too.
#include "frame.hpp"
#include "plain_game.hpp"
#include "salvo_game.hpp"
#include "tuned_game.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

using namespace frames;
constexpr u32 rounds = 15, frames_a_round = timed_frames / rounds;
const void* volatile escaped = nullptr;  // nothing reads the sprites or the spare save, so they could be optimised away

template <class Game>
class Contender {
public:
    Contender(const Genre& genre, u32 seed) : level_(genre, seed), game_(level_) {
        escaped = &game_;
        play(warm_up_frames);
    }

    void time_round() {
        const auto began = std::chrono::steady_clock::now();
        play(frames_a_round);
        const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - began;
        times_.push_back(taken.count() / frames_a_round);
    }

    double median_microseconds() {
        std::sort(times_.begin(), times_.end());
        return times_[times_.size() / 2];
    }

    double strikes() const { return double(strikes_); }

private:
    void play(u32 count) {
        while (count-- > 0) strikes_ += play_frame(level_, game_);
    }

    Level level_;
    Game game_;
    u64 strikes_ = 0;
    std::vector<double> times_;
};

/// Prints a row, and says whether the games did like work. They round differently, so their strikes are only near.
bool race(const std::string& name, const Genre& genre, u32 seed) {
    Contender<SalvoGame> ours(genre, seed);
    Contender<PlainGame> plain(genre, seed);
    Contender<TunedGame<BaseLoops>> tuned(genre, seed);
    for (u32 round = 0; round < rounds; ++round) {  // in turns, so that a slow spell of the machine falls on them all
        ours.time_round();
        plain.time_round();
        tuned.time_round();
    }
    const auto near_ours = [&](double strikes) {
        return ours.strikes() >= 0.7 * strikes && ours.strikes() <= 1.4 * strikes;
    };
    const bool alike = near_ours(plain.strikes()) && near_ours(tuned.strikes());
    const double time = ours.median_microseconds();
    std::printf("%-28s %10.1f %13.2fx %13.2fx%s\n", name.c_str(), time, plain.median_microseconds() / time,
                tuned.median_microseconds() / time, alike ? "" : "  UNLIKE WORK");
    std::fflush(stdout);
    return alike;
}

}  // namespace

int main(int argc, char** argv) {
    const u32 seed = argc > 1 ? u32(std::strtoul(argv[1], nullptr, 10)) : 1;
    const char* const filter = argc > 2 ? argv[2] : "";
    std::printf("back end %-19s %10s %14s %14s\n", salvo::simd_name(), "salvo us", "plain structs", "tuned floats");
    int tried = 0, alike = 0;
    each_genre([&](const std::string& work, const Genre& genre) {
        const std::string name = work + '/' + std::to_string(genre.shots) + '/';
        if (name.find(filter) == std::string::npos) return;
        ++tried;
        alike += race(name, genre, seed);
    });
    if (tried == 0) std::fprintf(stderr, "no row has '%s' in its name\n", filter);
    return tried > 0 && alike == tried ? 0 : 1;
}

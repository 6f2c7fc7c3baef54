// salvo-preview: shows a designer what a pattern does. See options.hpp for its use.

// A pattern may ask for too much in one tick. The library then carries on within its limit, and `play` says so.
static const char* broken_limit = nullptr;
#define SALVO_ASSERT(condition, message) ((condition) ? void() : void(broken_limit = (message)))

#include "film.hpp"
#include "options.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <variant>

namespace preview {
namespace {

using namespace salvo;
using Source = std::variant<bulletml::Program, Fire>;

constexpr u32 capacity = 1 << 16, ticks_a_frame = 3, centiseconds_a_frame = 5;
constexpr u32 ship_hue = Frame::hues - 2, emitter_hue = Frame::hues - 1;

template <class T>
Result<Source> as_source(const std::string& path, Result<T> result) {
    for (const std::string& warning : result.warnings()) std::cerr << path << ": warning: " << warning << '\n';
    return result ? Result<Source>(*result) : result.error();
}

Result<Source> load(const std::string& path) {
    constexpr std::size_t most = (16 << 20) + 1;  // enough to be refused, however long the file is
    std::ifstream file(path, std::ios::binary);
    std::string text;
    for (char piece[1 << 16]; text.size() < most && file.read(piece, sizeof piece).gcount() > 0;)
        text.append(piece, static_cast<std::size_t>(file.gcount()));
    if (text.size() >= most) return Error{"the file is past the limit of 16 MiB"};
    if (!file.eof()) return Error{std::string("cannot read it: ") + std::strerror(errno)};

    const std::size_t first = text.find_first_of("<{/");
    const bool json = first < text.size() ? text[first] != '<' : path.ends_with(".json");
    return json ? as_source(path, read_json<Fire>(text)) : as_source(path, bulletml::read(text));
}

/// A pattern near the middle of the screen, and a ship to aim at that drifts from side to side below it.
class Show {
public:
    Show(const Source& source, const Options& options) : rng_(options.seed), scale_(options.scale) {
        if (const auto* program = std::get_if<bulletml::Program>(&source)) {
            player_ = bulletml::Player({program, 1}, capacity);
            handle_ = player_.start(0, origin(), {.scale = scale_, .rank = options.rank, .facing = full_turn / 4});
            if (!handle_) throw std::runtime_error("it has more top actions than there is room for");
        } else {
            gun_.emplace(std::get<Fire>(source));
        }
    }

    void tick() {
        if (gun_) {
            const Firing fired = gun_->shoot(shots_, {.pos = origin()}, Aim2::at(ship()), true, rng_);
            spawned += fired.spawned;
            refused += fired.refused;
        } else {
            const bulletml::Report report = player_.tick(shots_, ship(), rng_);
            spawned += report.fired;
            refused += report.refused;
            stopped |= report.stopped != 0;
            for (const bulletml::Fired& fired : player_.fired())
                hues_[fired.id.index] = labels_.try_emplace(fired.label, labels_.size() % ship_hue).first->second;
        }
        peak = std::max(peak, shots_.size());
        const Vec<2> corner = Vec<2>{width / 2 + 8, height / 2 + 8} * scale_;
        shots_.step({Vec<2>{} - corner, corner});
        ++ticks_;
    }

    [[nodiscard]] Frame draw() const {
        Frame frame;
        const auto light = [&](Vec<2> pos, i32 radius, u32 hue) {
            frame.light({Fixed::ratio(pos.x, scale_).round(), Fixed::ratio(pos.y, scale_).round()}, radius, hue);
        };
        if (const auto emitter = gun_ ? origin() : player_.position(*handle_)) light(*emitter, 11, emitter_hue);
        light(ship(), 8, ship_hue);
        for (const auto [id, shot] : shots_) light(shot.pos, 4, hues_[id.index]);
        return frame;
    }

    [[nodiscard]] u64 sum() const { return checksum(shots_, rng_, player_, gun_); }

    u64 spawned = 0, refused = 0;
    u32 peak = 0;
    bool stopped = false;

private:
    [[nodiscard]] Vec<2> origin() const { return Vec<2>{0, -80} * scale_; }
    [[nodiscard]] Vec<2> ship() const { return {sim::polar(ticks_ * 900, 120 * scale_).y, 260 * scale_}; }

    Shots<2> shots_{capacity, {.motion = true}};
    Rng rng_;
    bulletml::Player player_;
    std::optional<bulletml::Handle> handle_;
    std::optional<Emitter> gun_;
    std::map<std::string_view, u32> labels_;
    std::vector<u32> hues_ = std::vector<u32>(capacity);
    i32 scale_, ticks_ = 0;
};

bool play(const Source& source, const Options& options) {
    Show show(source, options);
    Film film(options.out);
    u32 played = 0;
    while (played < options.ticks && !show.stopped) {
        show.tick();
        if (played++ % ticks_a_frame == 0) film.add(show.draw(), centiseconds_a_frame);
    }
    film.finish();

    std::cout << "shots fired  " << show.spawned << '\n';
    if (show.refused != 0) std::cout << "refused      " << show.refused << " (the pool holds " << capacity << ")\n";
    std::cout << "peak alive   " << show.peak << "\nchecksum     " << std::hex << std::setfill('0') << std::setw(16)
              << show.sum() << "\npicture      " << options.out << '\n';
    if (show.stopped)
        std::cerr << options.files[0] << ": stopped in tick " << played << ", past " << bulletml::tick_budget
                  << " steps: something loops or fires without a wait\n";
    if (broken_limit != nullptr) std::cerr << options.files[0] << ": shots were dropped; " << broken_limit << '\n';
    return !show.stopped && broken_limit == nullptr;
}

bool run(const Options& options) {
    bool good = true;
    for (const std::string& path : options.files) {
        const Result<Source> source = load(path);
        if (!source) {
            std::cerr << path << ": " << source.error().message << '\n';
            good = false;
        } else if (options.check) {
            std::cout << path << ": ok\n";
        } else {
            good = play(*source, options);
        }
    }
    return good;
}

}  // namespace
}  // namespace preview

int main(int argc, char** argv) try {
    const preview::Options options = preview::read_options(std::span(argv + 1, argv + argc));
    if (options.help) {
        std::cout << preview::usage;
        return 0;
    }
    return preview::run(options) ? 0 : 1;
} catch (const std::invalid_argument& error) {
    std::cerr << "salvo-preview: " << error.what() << "; see --help\n";
    return 2;
} catch (const std::exception& error) {
    std::cerr << "salvo-preview: " << error.what() << '\n';
    return 1;
}

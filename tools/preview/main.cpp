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
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <variant>

namespace preview {
namespace {

using namespace salvo;
using Source = std::variant<bulletml::Program, Fire, script::Program>;

constexpr u32 capacity = 1 << 16, ticks_a_frame = 3, centiseconds_a_frame = 5;

template <class T>
Result<Source> as_source(const std::string& path, Result<T> result) {
    for (const std::string& warning : result.warnings()) std::cerr << path << ": warning: " << warning << '\n';
    return result ? Result<Source>(*result) : result.error();
}

Result<std::string> text_of(const std::filesystem::path& path) {
    constexpr std::size_t most = (16 << 20) + 1;  // enough to be refused, however long the file is
    std::ifstream file(path, std::ios::binary);
    std::string text;
    for (char piece[1 << 16]; text.size() < most && file.read(piece, sizeof piece).gcount() > 0;)
        text.append(piece, static_cast<std::size_t>(file.gcount()));
    if (text.size() >= most) return Error{"the file is past the limit of 16 MiB"};
    if (!file.eof()) return Error{std::string("cannot read it: ") + std::strerror(errno)};
    return text;
}

Result<Source> load(const std::string& path) {
    const Result<std::string> found = text_of(path);
    if (!found) return found.error();
    const std::string& text = *found;
    const auto import = [&](std::string_view name) {
        const Result<std::string> other = text_of(std::filesystem::path(path).parent_path() / name);
        return other ? std::optional(*other) : std::nullopt;
    };
    if (path.ends_with(".salvo") || path.ends_with(".SALVO")) return as_source(path, script::read(text, {}, import));
    const std::size_t first = text.find_first_of("<{/");
    const bool json = first < text.size() ? text[first] != '<' : path.ends_with(".json");
    return json ? as_source(path, read_json<Fire>(text)) : as_source(path, bulletml::read(text));
}

/// What a tick did, whatever played it.
struct Outcome {
    u32 fired = 0, refused = 0;
    std::string overrun;  ///< Why its script was stopped, if it was.
};

/// A BulletML file or a Fire.
class ClassicShow {
public:
    ClassicShow(const Source& source, const Options& options) : rng_(options.seed), places_{options.scale} {
        if (const auto* program = std::get_if<bulletml::Program>(&source)) {
            player_ = bulletml::Player({program, 1}, capacity);
            handle_ = player_.start(0, places_.origin(),
                                    {.scale = options.scale, .rank = options.rank, .facing = full_turn / 4});
            if (!handle_) throw std::runtime_error("it has more top actions than there is room for");
        } else {
            gun_.emplace(std::get<Fire>(source));
        }
    }

    Outcome tick() {
        Outcome outcome = gun_ ? shoot() : play_scripts();
        shots_.step(places_.field(8));
        ++places_.ticks;
        return outcome;
    }

    [[nodiscard]] Frame draw() const {
        Frame frame;
        const auto light = [&](Vec<2> pos, i32 radius, u32 hue) {
            frame.light({Fixed::ratio(pos.x, places_.scale).round(), Fixed::ratio(pos.y, places_.scale).round()},
                        radius, hue);
        };
        if (const auto emitter = gun_ ? places_.origin() : player_.position(*handle_)) light(*emitter, 11, emitter_hue);
        light(places_.ship(), 8, ship_hue);
        for (const auto [id, shot] : shots_) light(shot.pos, 4, hues_[id.index]);
        return frame;
    }

    /// The shots that there were before the last step.
    [[nodiscard]] std::size_t alive() const { return shots_.size() + shots_.ended().size(); }
    [[nodiscard]] u64 sum() const { return checksum(shots_, rng_, player_, gun_); }

private:
    Outcome shoot() {
        const Firing fired = gun_->shoot(shots_, {.pos = places_.origin()}, Aim2::at(places_.ship()), true, rng_);
        return {fired.spawned, fired.refused, {}};
    }

    Outcome play_scripts() {
        const bulletml::Report report = player_.tick(shots_, places_.ship(), rng_);
        for (const bulletml::Fired& fired : player_.fired())
            hues_[fired.id.index] = labels_.try_emplace(fired.label, labels_.size() % ship_hue).first->second;
        return {report.fired, report.refused,
                report.stopped == 0 ? ""
                                    : "past " + std::to_string(bulletml::tick_budget) +
                                          " steps: something loops or fires without a wait"};
    }

    Shots<2> shots_{capacity, {.motion = true}};
    Rng rng_;
    bulletml::Player player_;
    std::optional<bulletml::Handle> handle_;
    std::optional<Emitter> gun_;
    std::map<std::string_view, u32> labels_;
    std::vector<u32> hues_ = std::vector<u32>(capacity);
    Places places_;
};

/// A pattern file.
class FileShow {
public:
    FileShow(const script::Program& program, const Options& options)
        : show_(program, capacity, options.scale, options.rank, options.seed, options.pattern), options_(options) {
        for (const auto& [name, value] : options.parameters)
            if (const Result<void> set = show_.player.set_parameter(show_.handle, name, value); !set)
                throw std::invalid_argument(set.error().message);
        for (const auto& [name, tick] : options.signals)
            if (!script::Player(program, 0).signal(name))
                throw std::invalid_argument("the file has no signal \"" + name + '"');
    }

    Outcome tick() {
        for (const auto& [name, tick] : options_.signals)
            if (tick == ticks_) show_.player.signal(name);
        ++ticks_;
        const script::Report report = show_.tick();
        const auto& overrun = report.overrun;
        if (!overrun) return {report.fired, report.refused, {}};
        const std::string file = overrun->file.empty() ? "" : " of " + std::string(overrun->file);
        return {report.fired, report.refused,
                "at line " + std::to_string(overrun->line) + file + ": " + std::string(overrun->cause)};
    }

    [[nodiscard]] Frame draw() const {
        Frame frame;
        for (const Stroke& stroke : show_.strokes()) frame.light(stroke);
        return frame;
    }

    [[nodiscard]] std::size_t alive() const { return show_.shots.size() + show_.shots.ended().size(); }
    [[nodiscard]] u64 sum() const { return checksum(show_.shots, show_.rng, show_.player); }

private:
    ScriptShow show_;
    const Options& options_;
    u32 ticks_ = 0;
};

bool play(auto show, const Options& options) {
    Film film(options.out);
    u64 fired = 0, refused = 0;
    std::size_t peak = 0;
    u32 played = 0;
    Outcome last;
    while (played < options.ticks && last.overrun.empty()) {
        last = show.tick();
        fired += last.fired;
        refused += last.refused;
        peak = std::max(peak, show.alive());
        if (played++ % ticks_a_frame == 0) film.add(show.draw(), centiseconds_a_frame);
    }
    film.finish();

    std::cout << "shots fired  " << fired << '\n';
    if (refused != 0) std::cout << "refused      " << refused << " (the pool holds " << capacity << ")\n";
    std::cout << "peak alive   " << peak << "\nchecksum     " << std::hex << std::setfill('0') << std::setw(16)
              << show.sum() << "\npicture      " << options.out << '\n';
    if (!last.overrun.empty())
        std::cerr << options.files[0] << ": stopped in tick " << played << ", " << last.overrun << '\n';
    if (broken_limit != nullptr) std::cerr << options.files[0] << ": shots were dropped; " << broken_limit << '\n';
    return last.overrun.empty() && broken_limit == nullptr;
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
        } else if (const auto* program = std::get_if<script::Program>(&*source)) {
            good = play(FileShow(*program, options), options);
        } else if (!options.pattern.empty() || !options.parameters.empty() || !options.signals.empty()) {
            throw std::invalid_argument("--pattern, --set and --signal are only for a pattern file");
        } else {
            good = play(ClassicShow(*source, options), options);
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

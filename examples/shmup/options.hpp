// The command line.
#pragma once

#include "rules.hpp"

#include <charconv>
#include <stdexcept>
#include <string>

namespace shmup {

inline constexpr const char* usage = R"(usage: salvo-shmup [OPTION...]

Three formations and a boss, in about two minutes.

  arrows  move     Shift   go slowly      P      pause
  Z       fire     hold R  rewind         Enter  new game
  X       bomb     S       stress test    Esc    quit

  --record FILE      where to record the game (shmup.replay)
  --replay FILE      check a recorded game, and play it back
  --autopilot        let the computer play
  --no-window        with either of those two: only print the result
  --act N            start at an act from 1 to 6; the boss is 4 to 6 (1)
  --seed N           the seed of the first game (1)
  --stress           start in the stress test, with 100,000 shots
  --ticks N          quit after N ticks, at 60 a second
  --screenshot FILE  save the last frame as a BMP
  --help             this text

It exits with 1 if a replay is refused or anything else fails, and with 2 for a wrong command line.
)";

struct Arguments {
    std::string record = "shmup.replay";
    std::optional<std::string> replay, screenshot;
    Act first = Act::arrow;
    u32 seed = 1, ticks = UINT32_MAX;
    bool autopilot = false, window = true, stress = false, help = false;
};

inline u32 number(const std::string& option, const std::string& text, u32 least, u32 most) {
    u32 value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || value < least || value > most)
        throw std::invalid_argument(option + " takes a whole number from " + std::to_string(least) + " to " +
                                    std::to_string(most) + ", not \"" + text + '"');
    return value;
}

inline Arguments read_arguments(std::span<char*> words) {
    Arguments arguments;
    std::string for_new_game, for_window;  // the last option given that needs each
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string whole = words[i], name = whole.substr(0, whole.find('='));
        const auto value = [&]() -> std::string {
            if (name != whole) return whole.substr(name.size() + 1);
            if (++i == words.size()) throw std::invalid_argument(name + " needs a value");
            return words[i];
        };
        if (whole == "--help" || whole == "-h")
            arguments.help = true;
        else if (whole == "--autopilot")
            arguments.autopilot = true, for_new_game = name;
        else if (whole == "--no-window")
            arguments.window = false;
        else if (whole == "--stress")
            arguments.stress = true, for_window = name;
        else if (name == "--record")
            arguments.record = value(), for_new_game = name;
        else if (name == "--replay")
            arguments.replay = value();
        else if (name == "--screenshot")
            arguments.screenshot = value(), for_window = name;
        else if (name == "--act")
            arguments.first = static_cast<Act>(number(name, value(), 1, 6) - 1), for_new_game = name;
        else if (name == "--seed")
            arguments.seed = number(name, value(), 0, UINT32_MAX), for_new_game = name;
        else if (name == "--ticks")
            arguments.ticks = number(name, value(), 1, UINT32_MAX);
        else
            throw std::invalid_argument("there is no option " + whole);
    }
    if (arguments.help) return arguments;
    if (arguments.replay && !for_new_game.empty())
        throw std::invalid_argument(for_new_game + " is for a new game, so it cannot go with --replay");
    if (!arguments.window && !for_window.empty()) throw std::invalid_argument(for_window + " needs a window");
    if (!arguments.window && !arguments.replay && !arguments.autopilot)
        throw std::invalid_argument("--no-window needs --replay or --autopilot");
    return arguments;
}

}  // namespace shmup

// The command line.
#pragma once

#include "raid.hpp"
#include "stage.hpp"

#include <charconv>
#include <stdexcept>
#include <string>

// The build gives the full path, so that the game finds its files from any working folder.
#ifndef SALVO_SHMUP_PATTERNS
#define SALVO_SHMUP_PATTERNS "examples/shmup/patterns"
#endif

namespace shmup {

inline constexpr const char* usage = R"(usage: salvo-shmup [OPTION...]

Three fights. It opens with the Warden, a boss whose pattern files you can edit while you play.
The Raid is three formations and another boss. The Stage is waves and a boss, all from pattern files.

  arrows  move     Shift   go slowly      P      pause
  Z       fire     hold R  rewind         Enter  new game
  X       bomb     S       stress test    Esc    quit
                   F       next fight

  --record FILE      where to record the game (shmup.replay)
  --replay FILE      check a recorded game, and play it back
  --autopilot        let the computer play
  --no-window        with either of those two: only print the result
  --phase N          fight the Warden, from a phase from 1 to 3 (1)
  --act N            fight the Raid, from an act from 1 to 6; its boss is 4 to 6
  --stage            play the Stage
  --rank N           play the Stage at a rank from 1, easy, to 3, hard (2)
  --patterns FOLDER  where the Warden's files are (examples/shmup/patterns),
                     or with --stage, the Stage's (examples/patterns/stage)
  --seed N           the seed of the first game (1)
  --stress           start in the stress test, with 100,000 shots
  --ticks N          quit after N ticks, at 60 a second
  --screenshot FILE  save the last frame as a BMP
  --help             this text

It exits with 1 if a replay is refused or anything else fails, and with 2 for a wrong command line.
)";

/// In the order of the F key.
enum class Choice { warden, stage, raid };

struct Arguments {
    std::string record = "shmup.replay", patterns = SALVO_SHMUP_PATTERNS;
    std::string stage_folder = SALVO_SHMUP_PATTERNS "/../../patterns/stage";
    Choice fight = Choice::warden;
    std::optional<std::string> replay, screenshot;
    Act act = Act::arrow;
    u32 phase = 0, rank = 1;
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
    std::vector<std::string> given;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string whole = words[i], name = whole.substr(0, whole.find('='));
        given.push_back(name);
        const auto value = [&]() -> std::string {
            if (name != whole) return whole.substr(name.size() + 1);
            if (++i == words.size()) throw std::invalid_argument(name + " needs a value");
            return words[i];
        };
        if (whole == "--help" || whole == "-h")
            arguments.help = true;
        else if (whole == "--autopilot")
            arguments.autopilot = true;
        else if (whole == "--no-window")
            arguments.window = false;
        else if (whole == "--stress")
            arguments.stress = true;
        else if (whole == "--stage")
            arguments.fight = Choice::stage;
        else if (name == "--rank")
            arguments.rank = number(name, value(), 1, ranks) - 1;
        else if (name == "--record")
            arguments.record = value();
        else if (name == "--replay")
            arguments.replay = value();
        else if (name == "--screenshot")
            arguments.screenshot = value();
        else if (name == "--act")
            arguments.act = static_cast<Act>(number(name, value(), 1, 6) - 1);
        else if (name == "--phase")
            arguments.phase = number(name, value(), 1, phases) - 1;
        else if (name == "--patterns")
            arguments.patterns = value();
        else if (name == "--seed")
            arguments.seed = number(name, value(), 0, UINT32_MAX);
        else if (name == "--ticks")
            arguments.ticks = number(name, value(), 1, UINT32_MAX);
        else
            throw std::invalid_argument("there is no option " + whole);
    }
    if (arguments.help) return arguments;

    const auto has = [&](const char* name) { return std::ranges::find(given, name) != given.end(); };
    const bool stage = has("--stage") || has("--rank");
    if (int{stage} + int{has("--act")} + int{has("--phase")} > 1)
        throw std::invalid_argument("--act, --phase and --stage or --rank start different fights");
    if (stage) arguments.fight = Choice::stage;
    if (has("--act")) arguments.fight = Choice::raid;
    if (stage && has("--patterns")) arguments.stage_folder = std::exchange(arguments.patterns, SALVO_SHMUP_PATTERNS);
    for (const char* name :
         {"--autopilot", "--record", "--act", "--phase", "--stage", "--rank", "--patterns", "--seed"})
        if (arguments.replay && has(name))
            throw std::invalid_argument(std::string(name) + " is for a new game, so it cannot go with --replay");
    for (const char* name : {"--stress", "--screenshot"})
        if (!arguments.window && has(name)) throw std::invalid_argument(std::string(name) + " needs a window");
    if (!arguments.window && !arguments.replay && !arguments.autopilot)
        throw std::invalid_argument("--no-window needs --replay or --autopilot");
    return arguments;
}

}  // namespace shmup

// The command line.
#pragma once

#include <salvo/json.hpp>

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace preview {

inline constexpr const char* usage = R"(usage: salvo-preview FILE [OPTION...]
       salvo-preview --check FILE...

Plays a pattern file (*.salvo), a BulletML file, or a salvo::Fire as JSON, and writes an animated GIF of 480 by 640
pixels. Nothing is struck. It has colours for the looks amber, rose, sky, violet, gold, red, mint and white.

  --rank R     the rank, from 0 to 1 (0.5)
  --ticks N    how many ticks to play, at 60 a second: 1 to 36000 (600)
  --seed N     the seed of chance (1)
  --scale N    units per pixel: 1 to 1000000 (256)
  --out FILE   the picture (preview.gif)
  --pattern P  which pattern of a pattern file to play (main, or else the first)
  --set P=V    gives the param P the value V
  --signal S@T sends the signal S in tick T
  --check      only validate each file
  --help       this text

It exits with 1 if a file is refused or a script has to be stopped, and with 2 for a wrong command line.
)";

struct Options {
    std::vector<std::string> files;
    salvo::Fixed rank = salvo::Fixed::ratio(1, 2);
    salvo::u32 ticks = 600;
    salvo::u64 seed = 1;
    salvo::i32 scale = 256;
    std::string out = "preview.gif";
    std::string pattern;
    std::vector<std::pair<std::string, salvo::Fixed>> parameters;
    std::vector<std::pair<std::string, salvo::u32>> signals;
    bool check = false, help = false;
};

/// Reads it as JSON would, so from its digits.
template <class T>
T number(const std::string& option, const std::string& text, T least, T most, const char* wanted) {
    const salvo::Result<T> value = salvo::read_json<T>(text.starts_with('.') ? '0' + text : text);
    if (!value || *value < least || *value > most)
        throw std::invalid_argument(option + " takes " + wanted + ", not \"" + text + '"');
    return *value;
}

/// Reads such text as "petals=12".
template <class T>
std::pair<std::string, T> named_number(const std::string& option, const std::string& text, char mark,
                                       const char* wanted) {
    const std::size_t at = text.rfind(mark);
    const salvo::Result<T> value = salvo::read_json<T>(at < text.size() ? text.substr(at + 1) : "");
    if (!value) throw std::invalid_argument(option + " takes " + wanted + ", not \"" + text + '"');
    return {text.substr(0, at), *value};
}

inline Options read_options(std::span<char*> arguments) {
    Options options;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string whole = arguments[i], name = whole.substr(0, whole.find('='));
        const auto value = [&]() -> std::string {
            if (name != whole) return whole.substr(name.size() + 1);
            if (++i == arguments.size()) throw std::invalid_argument(name + " needs a value");
            return arguments[i];
        };
        if (!whole.starts_with('-'))
            options.files.push_back(whole);
        else if (whole == "--help" || whole == "-h")
            options.help = true;
        else if (whole == "--check")
            options.check = true;
        else if (name == "--rank")
            options.rank = number(name, value(), salvo::Fixed{0}, salvo::Fixed{1}, "a number from 0 to 1");
        else if (name == "--ticks")
            options.ticks = number<salvo::u32>(name, value(), 1, 36'000, "a whole number from 1 to 36000");
        else if (name == "--seed")
            options.seed = number<salvo::u64>(name, value(), 0, UINT64_MAX, "a whole number from 0 to 2^64 - 1");
        else if (name == "--scale")
            options.scale = number<salvo::i32>(name, value(), 1, 1'000'000, "a whole number from 1 to 1000000");
        else if (name == "--pattern")
            options.pattern = value();
        else if (name == "--set")
            options.parameters.push_back(
                named_number<salvo::Fixed>(name, value(), '=', "a name and a number, as in arc=0.5"));
        else if (name == "--signal")
            options.signals.push_back(
                named_number<salvo::u32>(name, value(), '@', "a name and a tick, as in rage@120"));
        else if (name == "--out")
            options.out = value();
        else
            throw std::invalid_argument("there is no option " + whole);
    }
    if (options.help) return options;
    if (options.files.empty()) throw std::invalid_argument("name a file");
    if (options.files.size() > 1 && !options.check) throw std::invalid_argument("only --check takes several files");
    if (!options.out.ends_with(".gif") && !options.out.ends_with(".GIF"))
        throw std::invalid_argument("the picture is a GIF, so --out must end in .gif");
    return options;
}

}  // namespace preview

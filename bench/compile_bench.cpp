// What salvo costs a build: the time to compile a file that only includes it, two games, and all of it.
#include "support/bench.hpp"

#include <cstdlib>

namespace bench {
namespace {

/// Times the compiler at -O2 on what a shell command prints.
auto compile(const std::string& print_source, const std::string& flags = "") {
    const std::string command = print_source + " | '" SALVO_COMPILER "' -std=c++20 -O2 -x c++ -c - -o /dev/null " +
                                flags + " -I '" SALVO_SOURCE_DIR "/include' -I '" SALVO_JSON_INCLUDE_DIR "'";
    return [command](benchmark::State& state) {
        for ([[maybe_unused]] auto round : state) {
            if (timed(state, [&] { return std::system(command.c_str()); }) == 0) continue;
            state.SkipWithError("it did not compile");
            break;
        }
    };
}

const Rows rows([] {
    const std::string json = "echo '#include <nlohmann/json.hpp>'";
    const std::string first_game =
        "sed -n '/^#include <salvo/,/^```/p' '" SALVO_SOURCE_DIR "/docs/first-game.md' | sed '$d'";

    const auto add_row = [&](const char* name, const std::string& print_source, const std::string& flags = "") {
        add({name}, "salvo", compile(print_source, flags));
        add({name}, "nlohmann json", compile(json));
    };
    add_row("#include", "echo '#include <salvo/salvo.hpp>'");
    add_row("compile a jam game, header-only", "cat '" SALVO_SOURCE_DIR "/bench/compile/jam_game.cpp'");
    add_row("compile the first game, separate", first_game, "-DSALVO_SEPARATE_COMPILATION");
    add_row("compile the first game, header-only", first_game);
    add_row("compile the implementation", "echo '#include <salvo/implementation.hpp>'");
});

}  // namespace
}  // namespace bench

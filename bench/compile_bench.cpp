// What salvo costs a build: the time to compile a file that only includes it, and the manual's first game.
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

    const Row include{"#include"};
    add(include, "salvo", compile("echo '#include <salvo/salvo.hpp>'"));
    add(include, "nlohmann json", compile(json));

    const Row separate{"compile the first game, separate"};
    add(separate, "salvo", compile(first_game, "-DSALVO_SEPARATE_COMPILATION"));
    add(separate, "nlohmann json", compile(json));

    const Row header_only{"compile the first game, header-only"};
    add(header_only, "salvo", compile(first_game));
    add(header_only, "nlohmann json", compile(json));
});

}  // namespace
}  // namespace bench

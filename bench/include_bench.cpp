// What an #include costs: the time to compile a file that holds nothing else.
#include "support/bench.hpp"

#include <cstdlib>

namespace bench {
namespace {

auto compile(const std::string& header) {
    const std::string command = "echo '#include <" + header + ">' | '" SALVO_COMPILER "' -std=c++20 -O2 -x c++ -c - " +
                                "-o /dev/null -I '" SALVO_INCLUDE_DIR "' -I '" SALVO_JSON_INCLUDE_DIR "'";
    return [command](benchmark::State& state) {
        for ([[maybe_unused]] auto round : state) {
            if (timed(state, [&] { return std::system(command.c_str()); }) == 0) continue;
            state.SkipWithError("the header did not compile");
            break;
        }
    };
}

const Rows rows([] {
    const Row row{"#include"};
    add(row, "salvo", compile("salvo/salvo.hpp"));
    add(row, "nlohmann json", compile("nlohmann/json.hpp"));
});

}  // namespace
}  // namespace bench

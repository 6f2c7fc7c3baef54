// Ordinary situations in which cost must not blow up. Each times an easy case and a hard one.
//   cliffs [SEED] [PART OF A NAME]
// Fails if a hard case costs more than its row allows, or a row needs too much memory.
#include "cliffs.hpp"

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace cliffs;
constexpr long most_megabytes = 160;

long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss >> 20;
#else
    return usage.ru_maxrss >> 10;
#endif
}

bool measure(const Row& row) {
    const double easy = row.seconds(false), hard = row.seconds(true);
    const long megabytes = peak_megabytes();
    const bool holds = hard / easy <= row.most && megabytes <= most_megabytes;
    std::printf("%-52s %8.3f ms to %9.3f ms %7.1fx (at most %4g) %5ld MB%s\n", row.name, easy * 1e3, hard * 1e3,
                hard / easy, row.most, megabytes, holds ? "" : "  FAILS");
    return holds;
}

/// Measures in a process of its own, so that the peak of memory is this row's alone.
bool holds(const Row& row) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) std::exit(measure(row) ? 0 : 1);
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status)) return WEXITSTATUS(status) == 0;
    std::printf("%-52s did not finish\n", row.name);
    return false;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc > 1) rng = Rng(std::strtoull(argv[1], nullptr, 10));
    int tried = 0, held = 0;
    for (const std::vector<Row>& rows : {pool_rows(), scene_rows(), pattern_rows(), server_rows()}) {
        for (const Row& row : rows) {
            if (argc > 2 && std::string_view(row.name).find(argv[2]) == std::string_view::npos) continue;
            ++tried;
            held += holds(row);
        }
    }
    std::printf("%d of %d hold\n", held, tried);
    return tried > 0 && held == tried ? 0 : 1;
}

// salvo-shmup: a small, complete game. Read warden.hpp first; options.hpp has its use.
#include "loop.hpp"

int main(int argc, char** argv) {
    try {
        const shmup::Arguments arguments = shmup::read_arguments(std::span(argv + 1, argv + argc));
        if (arguments.help) {
            std::fputs(shmup::usage, stdout);
            return 0;
        }

        shmup::Match match(arguments);
        if (arguments.window)
            shmup::Loop(match, arguments).run();
        else
            while (!match.over() && match.arena().ticks < arguments.ticks) match.advance({});
        match.finish();
        return 0;
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "salvo-shmup: %s; see --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "salvo-shmup: %s\n", error.what());
        return 1;
    }
}

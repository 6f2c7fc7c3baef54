#include <salvo/salvo.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
    const salvo::Shots<2> shots(16);
    return shots.capacity() == 16 ? 0 : 1;
}

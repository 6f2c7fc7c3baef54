// What the tests of a World share.
#pragma once

#include <salvo/bulletml.hpp>
#include <salvo/script.hpp>
#include <salvo/world.hpp>

#include <algorithm>
#include <stdexcept>

namespace test {

/// `text` is a whole file, or else the statements of its `main`.
inline salvo::script::Program program_of(const std::string& text) {
    const auto program =
        salvo::script::read(text.find("pattern") != text.npos ? text : "pattern main { " + text + " }");
    if (!program) throw std::runtime_error(program.error().message);
    return *program;
}

inline salvo::bulletml::Program bulletml_of(const std::string& top) {
    const auto program = salvo::bulletml::read("<bulletml><action label='top'>" + top + "</action></bulletml>");
    if (!program) throw std::runtime_error(program.error().message);
    return *program;
}

template <std::size_t N>
salvo::Target<N> with_role(salvo::Target<N> target, salvo::Role role, salvo::u32 layers = salvo::all_layers) {
    target.role = role;
    target.layers = layers;
    return target;
}

/// Plays some ticks, and gives all their strikes.
template <std::size_t N>
std::vector<salvo::StrikeEvent<N>> strikes_in(salvo::World<N>& world, int ticks) {
    std::vector<salvo::StrikeEvent<N>> all;
    while (ticks-- > 0)
        for (const auto& strike : world.tick().strikes) all.push_back(strike);
    return all;
}

template <std::size_t N>
std::vector<salvo::BodyId> bodies_in(const std::vector<salvo::StrikeEvent<N>>& strikes) {
    std::vector<salvo::BodyId> bodies(strikes.size());
    std::ranges::transform(strikes, bodies.begin(), &salvo::StrikeEvent<N>::body);
    return bodies;
}

inline bool says(const auto& result, std::string_view words) {
    return !result && result.error().message.find(words) != std::string::npos;
}

}  // namespace test

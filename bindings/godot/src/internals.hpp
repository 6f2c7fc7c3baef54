// The few things that the addon needs of a World and that its public interface does not offer. Only this file and
// old_saves.hpp reach into salvo::detail.
#pragma once

#include "units.hpp"

namespace glue {

/// As much as a world may be given.
inline constexpr salvo::Limits state_limits{.capacity = 1 << 23};

/// What a world and its saves know a program by.
inline u64 identity_of(const salvo::script::Program& program) {
    return salvo::detail::Hosted<salvo::script::Program>::identity(program);
}

inline bool same_name(std::string_view a, std::string_view b) { return salvo::detail::same_name(a, b); }

/// Ends every script of a program, with no `on death`.
inline void end_scripts(World& world, u64 identity) {
    if (salvo::detail::KnownProgram* const program = salvo::detail::state_of(world).patterns.find(identity))
        program->plays.clear();
}

/// Gives a live shot values, as a pattern file does.
inline void set_values(World& world, ShotId shot, const salvo::Values& values) {
    salvo::detail::state_of(world).pool().set_marking(shot.index, values);
}

/// Changes the capacity, but to no less than the slots that have been used.
inline void set_capacity(World& world, u32 capacity) {
    using Standin = salvo::detail::Access::Standin<salvo::Shots<2>>;
    auto& state = salvo::detail::state_of(world);
    Standin::Plain plain = Standin::of(state.shots);
    const u32 used = world.capacity() - plain.fresh.value_or(0);
    capacity = std::max({capacity, used, static_cast<u32>(plain.generations.size())});
    plain.capacity = capacity;
    plain.fresh = capacity - used;
    salvo::detail::Validation validation;
    validation.limits = state_limits;
    if (!Standin::put(plain, state.shots, validation))
        log_error("the capacity cannot be changed: " + validation.text());
    state.finish_load();
}

}  // namespace glue

// Compiles pattern files.
#pragma once

#include "handles.hpp"
#include "internals.hpp"

namespace glue {

struct Program {
    salvo::script::Program code;
    u64 identity = 0;
    std::string path{};
    i64 digest = 0;  ///< Of its text. States of version 1 know it by this.
};
using ProgramPtr = std::shared_ptr<Program>;

inline Handles<Program> programs;

/// `load(path)` gives the bytes of an import, or null. This gives only a mistake, or else "", a handle, and lists of
/// the patterns, signals, warnings and params.
inline Array program_read(const Bytes& text, const Callable& load) {
    const auto text_of = [](const Bytes& bytes) {
        const std::span<const std::uint8_t> all = bytes.items();
        return std::string(all.begin(), all.end());
    };
    const auto import_file = [&](std::string_view path) {
        const Variant bytes = load.call("call", path);
        return bytes.holds<Bytes>() ? std::optional(text_of(bytes.as<Bytes>())) : std::nullopt;
    };
    const salvo::Result<salvo::script::Program> code = salvo::script::read(text_of(text), {}, import_file);
    if (!code) return Array::row(code.error().message);

    const Array params;
    for (const salvo::script::Parameter& one : code->parameters())
        params.append(Array::row(one.name, one.unit, float_of(one.value), float_of(one.least), float_of(one.most),
                                 float_of(one.step)));
    const i64 handle = programs.add(std::make_shared<Program>(Program{*code, identity_of(*code)}));
    return Array::row(std::string(), handle, Array::list(code->patterns()), Array::list(code->signal_names()),
                      Array::list(code->warnings()), params);
}

inline void program_name(const ProgramPtr& program, const std::string& path, i64 digest) {
    if (!program) return;
    program->path = path;
    program->digest = digest;
}

inline void program_free(i64 handle) { programs.remove(handle); }

inline i64 value_key(const std::string& name) { return salvo::Values::key_of(name); }

}  // namespace glue

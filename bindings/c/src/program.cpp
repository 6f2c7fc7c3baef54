// Reads pattern files and BulletML, and says what they hold.
#include "values.hpp"

#ifdef SALVO_WITH_BULLETML
#include <salvo/bulletml/read.hpp>
#endif

#include <map>

using namespace salvo;
using namespace salvo::detail::c;

namespace {

salvo_status on_program(const char* function, salvo_program program, const auto& work) noexcept {
    return run_on<script::Program, bulletml::Program>(function, program, "program", work);
}

std::string_view read_text(Call& call, const char* text, std::size_t size) {
    return call.list(text, size, "the text").empty() ? "" : std::string_view(text, size);
}

std::vector<std::string_view> read_looks(Call& call, const char* const* looks, u32 count) {
    std::vector<std::string_view> names;
    for (const char* const look : call.list(looks, count, "looks"))
        if (call.has(look, "a look")) names.emplace_back(look);
    return names;
}

Options needs(const script::Program& program) noexcept { return program.options(); }
Options needs(const bulletml::Program& /*program*/) noexcept { return {.motion = true}; }

std::span<const std::string> names_of(const script::Program& program, u32 which) noexcept {
    if (which == SALVO_NAMES_PATTERNS) return program.patterns();
    if (which == SALVO_NAMES_LOOKS) return program.looks();
    if (which == SALVO_NAMES_SIGNALS) return program.signal_names();
    if (which == SALVO_NAMES_WARNINGS) return program.warnings();
    return which == SALVO_NAMES_VALUES ? program.value_names() : program.imports();
}

std::span<const std::string> names_of(const bulletml::Program& program, u32 which) noexcept {
    if (which == SALVO_NAMES_WARNINGS) return program.warnings();
    return {};
}

}  // namespace

salvo_status salvo_program_read(const char* text, size_t size, const char* const* looks, uint32_t count,
                                salvo_program* program) {
    return run(__func__, [&](Call& call) {
        const std::string_view source = read_text(call, text, size);
        const std::vector<std::string_view> names = read_looks(call, looks, count);
        if (!call.has(program, "program")) return;
        const Result<script::Program> compiled = script::read(source, names);
        if (call.accept(compiled, SALVO_ERROR_INPUT)) create(*compiled, program);
    });
}

salvo_status salvo_program_read_files(const char* text, size_t size, const salvo_file* files, uint32_t file_count,
                                      const char* const* looks, uint32_t count, const char* const** missing,
                                      uint32_t* missing_count, salvo_program* program) {
    return run(__func__, [&](Call& call) {
        const std::string_view source = read_text(call, text, size);
        std::map<std::string_view, std::string_view> given;
        for (const salvo_file& file : call.list(files, file_count, "files"))
            if (call.has(file.path, "a path")) given[file.path] = read_text(call, file.text, file.length);
        const std::vector<std::string_view> names = read_looks(call, looks, count);
        if (!wants_list(call, missing, missing_count) || !call.has(program, "program")) return;

        // An empty file stands in for each that is missing, so that one call finds all that can be found yet.
        std::vector<std::string> lacking;
        std::optional<std::string> stand_in = "";
        const auto load = [&](std::string_view path) -> std::optional<std::string> {
            if (const auto found = given.find(path); found != given.end()) return std::string(found->second);
            if (stand_in) lacking.emplace_back(path);
            return stand_in;
        };
        Result<script::Program> compiled = script::read(source, names, load);
        stand_in.reset();
        if (!lacking.empty()) compiled = script::read(source, names, load);

        thread_local std::vector<std::string> paths;
        thread_local std::vector<const char*> list;
        list.resize(lacking.size());
        paths = std::move(lacking);
        for (std::size_t i = 0; i < paths.size(); ++i) list[i] = paths[i].c_str();
        *missing = list.data();
        *missing_count = static_cast<u32>(list.size());
        if (call.accept(compiled, SALVO_ERROR_INPUT)) create(*compiled, program);
    });
}

salvo_status salvo_program_read_bulletml(const char* xml, size_t size, salvo_program* program) {
    return run(__func__, [&](Call& call) {
        [[maybe_unused]] const std::string_view source = read_text(call, xml, size);
        if (!call.has(program, "program")) return;
#ifdef SALVO_WITH_BULLETML
        const Result<bulletml::Program> compiled = bulletml::read(source);
        if (call.accept(compiled, SALVO_ERROR_INPUT)) create(*compiled, program);
#else
        call.fail(SALVO_ERROR_INPUT, "", "this library was built without SALVO_WITH_BULLETML");
#endif
    });
}

salvo_status salvo_program_needs(salvo_program program, salvo_pool_def* def) {
    return on_program(__func__, program, [&](Call& call, const auto& file, Object&) {
        salvo_pool_def wider = read_one(call, def, "def");
        const Options options = needs(file);
        wider.motion |= options.motion;
        wider.fly_in |= options.fly_in;
        wider.beams |= options.beams;
        wider.ages |= options.ages;
        wider.keys = detail::greater(wider.keys, options.keys);
        wider.trail = detail::greater(wider.trail, options.trail);
        if (call.ok()) write_sized(def, wider.size, 0, wider);
    });
}

salvo_status salvo_program_names(salvo_program program, uint32_t which, const char* const** names, uint32_t* count) {
    return on_program(__func__, program, [&](Call& call, const auto& file, Object& object) {
        call.at_most(which, SALVO_NAMES_IMPORTS, "which");
        if (!wants_list(call, names, count)) return;
        // All kinds share one list, which is the same each time, so asking for one leaves the others in place.
        std::vector<const char*>& all = object.list<const char*>();
        std::size_t first = 0;
        for (u32 kind = 0; kind <= SALVO_NAMES_IMPORTS; ++kind) {
            if (kind == which) first = all.size();
            for (const std::string& name : names_of(file, kind)) all.push_back(name.c_str());
        }
        *names = all.data() + first;
        *count = static_cast<u32>(names_of(file, which).size());
    });
}

salvo_status salvo_program_parameters(salvo_program program, const salvo_parameter** parameters, uint32_t* count) {
    return on_program(__func__, program, [&](Call& call, const auto& /*file*/, Object& object) {
        if (!wants_list(call, parameters, count)) return;
        const auto* const file = std::get_if<script::Program>(&object.value);
        const auto all = file != nullptr ? file->parameters() : std::span<const script::Parameter>();
        object.give_list(all, parameters, count, [](const script::Parameter& parameter) {
            return salvo_parameter{to_c(parameter.value), to_c(parameter.least),  to_c(parameter.most),
                                   to_c(parameter.step),  parameter.name.c_str(), parameter.unit.c_str(),
                                   parameter.line};
        });
    });
}

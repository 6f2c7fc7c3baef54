// A pattern file, compiled.
#pragma once

#include "../detail/core/parameters.hpp"
#include "../detail/script/code.hpp"
#include "../result.hpp"

#ifdef SALVO_DEFINITIONS
#include "../detail/script/compiler.hpp"
#endif

#include <memory>
#include <span>

namespace salvo {
inline namespace SALVO_ABI {
namespace script {
class Program;
}  // namespace script

namespace detail::lang {
[[nodiscard]] inline const Code& code_of(const script::Program& program) noexcept;
SALVO_COMPILED Result<script::Program> compile(std::string_view text, std::span<const std::string_view> looks,
                                               Loader load);
}  // namespace detail::lang

namespace script {

/// A compiled pattern file, as `script::read` makes it. It never changes, its copies share their memory, and any number
/// of threads may use it at once. Its lists live as long as any copy of it, and are in the order of the file.
class Program {
public:
    // There is no move constructor, so that a Program is never left empty.
    Program(const Program&) = default;
    Program& operator=(const Program&) = default;
    ~Program() = default;

    /// The options that a pool needs for its shots.
    [[nodiscard]] Options options() const noexcept { return code_->options; }
    /// The patterns that a game can start, which are those with no arguments. A library may have none.
    [[nodiscard]] std::span<const std::string> patterns() const noexcept { return code_->patterns; }
    /// Its `param`s.
    [[nodiscard]] std::span<const Parameter> parameters() const noexcept { return code_->parameters; }
    /// The names of its looks. A shot's `tag` is an index into these, or 0 if it was given no look.
    [[nodiscard]] std::span<const std::string> looks() const noexcept { return code_->looks; }
    /// The signals that it sends or waits for.
    [[nodiscard]] std::span<const std::string> signal_names() const noexcept { return code_->signal_names; }
    /// Its `value`s, which each of its shots has in its `Values`.
    [[nodiscard]] std::span<const std::string> value_names() const noexcept { return code_->value_names; }
    /// The paths of the files that it has imported, for a game to watch.
    [[nodiscard]] std::span<const std::string> imports() const noexcept { return std::span(code_->files).subspan(1); }
    /// What the file says that it is unlikely to mean, each with its line and what to write. A good file has none.
    [[nodiscard]] const std::vector<std::string>& warnings() const noexcept { return code_->warnings; }

private:
    using Code = detail::lang::Code;
    friend const Code& detail::lang::code_of(const Program& program) noexcept;
    friend Result<Program> detail::lang::compile(std::string_view text, std::span<const std::string_view> looks,
                                                 detail::lang::Loader load);

    explicit Program(std::shared_ptr<const Code> code) noexcept : code_(std::move(code)) {}

    std::shared_ptr<const Code> code_;
};

/// Compiles a pattern file from its bytes, in UTF-8 and up to 1 MiB. The Error gives the line, the column and the cause
/// of the first mistake.
///
/// `looks` are the names of the game's sprites. With them, a look's tag is its index there and any other look is a
/// mistake, so tags stay the same in every file. Without them, looks are numbered as the file first names them.
inline Result<Program> read(std::string_view text, detail::Items<std::string_view> looks = {}) {
    return detail::lang::compile(text, looks, {});
}

/// The same for a file that may `import` others. `load(std::string_view path)` gives the text of one as a
/// `std::optional<std::string>`, or nothing if there is none. A path is from the folder of the first file, with `/`
/// between folders, and may begin with `../` or `/`. It is called once for each, and may refuse any.
template <std::invocable<std::string_view> Load>
Result<Program> read(std::string_view text, detail::Items<std::string_view> looks, Load&& load) {
    const auto call = [&](std::string_view path) -> std::optional<std::string> { return load(path); };
    return detail::lang::compile(text, looks, detail::lang::Loader(&call));
}

}  // namespace script

namespace detail::lang {

inline const Code& code_of(const script::Program& program) noexcept { return *program.code_; }

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED Result<script::Program> compile(std::string_view text, std::span<const std::string_view> looks,
                                               Loader load) {
    auto code = std::make_shared<Code>();
    Compiler compiler(looks, load, *code);
    if (const std::optional<Error>& mistake = compiler.compile(text)) return *mistake;
    Result<script::Program> program = script::Program(code);
    Warnings::attach(code->warnings, program);
    return program;
}
#endif

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo

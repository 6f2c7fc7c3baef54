// A BulletML file, compiled.
#pragma once

#include "../detail/bulletml/code.hpp"

#include <memory>

namespace salvo::inline SALVO_ABI::bulletml {
class Program;
}  // namespace salvo::inline SALVO_ABI::bulletml

namespace salvo::inline SALVO_ABI::detail::bml {
[[nodiscard]] inline bulletml::Program program_of(Code code);
[[nodiscard]] inline const Code& code_of(const bulletml::Program& program) noexcept;
}  // namespace salvo::inline SALVO_ABI::detail::bml

namespace salvo::inline SALVO_ABI::bulletml {

/// What `read` makes of a file. It never changes, its copies share their memory, and any threads may use it at once.
class Program {
public:
    // With no move, none is ever empty.
    Program(const Program&) = default;
    Program& operator=(const Program&) = default;
    ~Program() = default;

private:
    using Code = detail::bml::Code;
    friend Program detail::bml::program_of(Code code);
    friend const Code& detail::bml::code_of(const Program& program) noexcept;

    explicit Program(Code code) : code_(std::make_shared<const Code>(std::move(code))) {}

    std::shared_ptr<const Code> code_;
};

}  // namespace salvo::inline SALVO_ABI::bulletml

namespace salvo::inline SALVO_ABI::detail::bml {
inline bulletml::Program program_of(Code code) { return bulletml::Program(std::move(code)); }
inline const Code& code_of(const bulletml::Program& program) noexcept { return *program.code_; }
}  // namespace salvo::inline SALVO_ABI::detail::bml

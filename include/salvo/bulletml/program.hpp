// A BulletML file, compiled.
#pragma once

#include "../detail/bulletml/code.hpp"

#include <memory>

namespace salvo {
inline namespace SALVO_ABI {
namespace bulletml {
class Program;
}  // namespace bulletml

namespace detail::bml {
[[nodiscard]] inline bulletml::Program program_of(Code code);
[[nodiscard]] inline const Code& code_of(const bulletml::Program& program) noexcept;
}  // namespace detail::bml

namespace bulletml {

/// A compiled BulletML file, as `bulletml::read` makes it. It never changes, its copies share their memory, and any
/// number of threads may use it at once.
class Program {
public:
    // There is no move constructor, so that a Program is never left empty.
    Program(const Program&) = default;
    Program& operator=(const Program&) = default;
    ~Program() = default;

    /// The parts of the file that are ignored, each with its line: the same list as `read` gave in its Result. It lives
    /// as long as any copy of the Program, and makes no difference to a save.
    [[nodiscard]] const std::vector<std::string>& warnings() const noexcept { return code_->warnings; }

private:
    using Code = detail::bml::Code;
    friend Program detail::bml::program_of(Code code);
    friend const Code& detail::bml::code_of(const Program& program) noexcept;

    explicit Program(Code code) : code_(std::make_shared<const Code>(std::move(code))) {}

    std::shared_ptr<const Code> code_;
};

}  // namespace bulletml

namespace detail::bml {
inline bulletml::Program program_of(Code code) { return bulletml::Program(std::move(code)); }
inline const Code& code_of(const bulletml::Program& program) noexcept { return *program.code_; }
}  // namespace detail::bml
}  // namespace SALVO_ABI
}  // namespace salvo

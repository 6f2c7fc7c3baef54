// Reads a BulletML file. It needs pugixml.
#pragma once

#include "../result.hpp"
#include "program.hpp"

#ifdef SALVO_DEFINITIONS
#include "../detail/bulletml/compiler.hpp"
#include "../detail/bulletml/fingerprint.hpp"
#include "../detail/bulletml/xml.hpp"
#endif

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace bulletml {

/// Compiles the bytes of a file, up to 16 MiB. The Program does not refer to them afterwards.
///
/// Labels in UTF-16, UTF-32 and declared Latin-1 become UTF-8. In any other encoding that extends ASCII, such as
/// Shift_JIS, they keep their bytes. A DOCTYPE is skipped: nothing is fetched, and no custom entity is expanded.
///
/// What could be misread is refused, with its line and cause. A part that libbulletml ignores is ignored too, and is
/// listed in the `warnings()` of both the Result and the Program.
SALVO_COMPILED Result<Program> read(std::string_view xml);

#ifdef SALVO_DEFINITIONS
SALVO_COMPILED Result<Program> read(std::string_view xml) {
    namespace bml = detail::bml;
    if (xml.size() > bml::most_bytes)
        return Error{detail::words("the file has ", xml.size(), " bytes, and the limit is 16 MiB")};

    detail::Fault fault;
    detail::Warnings warnings;
    const auto refuse = [&](u32 line) { return Error{detail::words("line ", line, ": ", fault.text())}; };
    bml::Tree tree;
    if (bml::XmlReader reader(tree, fault, warnings); !reader.read(xml)) return refuse(reader.line());
    bml::Code code;
    if (bml::Compiler compiler(tree, code, fault); !compiler.compile()) return refuse(compiler.line());
    code.fingerprint = bml::Fingerprint::of(code);
    code.former_fingerprint =
        tree.encoding == bml::Encoding::bytes ? code.fingerprint : bml::Fingerprint::of(code, tree.encoding);
    code.warnings = warnings.list();

    Result<Program> program = bml::program_of(std::move(code));
    warnings.attach_to(program);
    return program;
}
#endif

}  // namespace bulletml
}  // namespace SALVO_ABI
}  // namespace salvo

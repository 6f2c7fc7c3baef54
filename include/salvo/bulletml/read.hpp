// Reads a BulletML file. It needs pugixml.
#pragma once

#include "../detail/bulletml/compiler.hpp"
#include "../detail/bulletml/fingerprint.hpp"
#include "../detail/bulletml/xml.hpp"
#include "../result.hpp"
#include "program.hpp"

#include <string_view>

namespace salvo {
inline namespace SALVO_ABI {
namespace bulletml {

/// Compiles a file's bytes, in UTF-16 or any encoding that extends ASCII, up to 16 MiB. What could be misread is
/// refused, with its line and cause. A DOCTYPE is skipped: nothing is fetched, and no custom entity is expanded.
inline Result<Program> read(std::string_view xml) {
    namespace bml = detail::bml;
    if (xml.size() > bml::most_bytes)
        return Error{detail::words("the file has ", xml.size(), " bytes, and the limit is 16 MiB")};

    detail::Fault fault;
    const auto refuse = [&](u32 line) { return Error{detail::words("line ", line, ": ", fault.text())}; };
    bml::Element root;
    if (bml::XmlReader reader(fault); !reader.read(xml, root)) return refuse(reader.line());
    bml::Code code;
    if (bml::Compiler compiler(code, fault); !compiler.compile(root)) return refuse(compiler.line());
    code.fingerprint = bml::Fingerprint::of(code);
    return bml::program_of(std::move(code));
}

}  // namespace bulletml
}  // namespace SALVO_ABI
}  // namespace salvo

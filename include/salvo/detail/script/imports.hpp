// Brings in the files that a pattern file imports, each once.
#pragma once

#include "source.hpp"

namespace salvo {
inline namespace SALVO_ABI {
namespace detail::lang {

inline constexpr u32 most_files = 1024;

/// The path of a file that is named from another, with no `.`, and no `..` that can be worked out.
[[nodiscard]] SALVO_COLD inline std::string path_from(std::string_view importer, std::string_view name) {
    std::string path(importer.substr(0, importer.rfind('/') + 1));
    if (name.starts_with('/')) path = "/";
    for (std::size_t at = 0, end = 0; at < name.size(); at = end + 1) {
        end = lesser(name.find_first_of("/\\", at), name.size());
        const std::string_view part = name.substr(at, end - at);
        const std::size_t folder = path.size() < 2 ? 0 : path.rfind('/', path.size() - 2) + 1;
        if (part == ".." && path.size() > 1 && std::string_view(path).substr(folder) != "../")
            path.resize(folder);
        else if (!part.empty() && part != ".")
            path += words(part, end < name.size() ? "/" : "");
    }
    return path;
}

class Imports {
public:
    Imports(Source& source, Code& code, Loader load) noexcept : source_(source), code_(code), load_(load) {}

    /// Reads the rest of an `import`. If the file is new, it calls `declare()` with the source at the start of that.
    SALVO_COLD void read(FunctionRef<void()> declare) {
        if (source_.peek().kind != Token::text) return source_.expected("the name of a file, in quotes");
        const Token& name = source_.take();
        const std::string path = path_from(code_.files[name.file], name.typed), shown = excerpt(path, 200);
        const auto [is_done, is_new] = seen_.try_emplace(path, false);
        if (!is_new && !is_done->second)
            source_.fail_at(name, "\"", shown, "\" imports this file too, so they go round in a circle");
        if (!is_new) return;
        if (code_.files.size() > most_files)
            return source_.fail_at(name, "this is past the limit of ", most_files, " imports");
        if (!load_)
            return source_.fail_at(name, "\"", shown,
                                   "\" cannot be imported, since the game has given read no way to load files");
        const std::optional<std::string> text = load_(path);
        if (!text) return source_.fail_at(name, "there is no file \"", shown, "\" to import");

        source_.descend();
        append(code_.files, path);
        const u32 after = std::exchange(source_.at, source_.add_file(*text));
        declare();
        source_.at = after;
        source_.ascend();
        is_done->second = true;
    }

private:
    Source& source_;
    Code& code_;
    Loader load_;
    std::map<std::string, bool> seen_;  ///< For each path, whether all of that file has been declared.
};

}  // namespace detail::lang
}  // namespace SALVO_ABI
}  // namespace salvo

// Copies a recipe from its source file to its page, so that it is written only once.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>

namespace gallery {

/// The body of the function `name`, without its indent and the lines that draw. It is empty if there is none.
inline std::string recipe_code(const std::string& source, const std::string& name) {
    const std::string opening = "inline void " + name + "(Picture& picture) {\n";
    const std::size_t start = source.find(opening);
    if (start == std::string::npos) return {};

    std::istringstream lines(source.substr(start + opening.size()));
    std::string code, line;
    while (std::getline(lines, line) && line != "}") {
        const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
        if (line.substr(indent).starts_with("picture.")) continue;
        code += line.substr(std::min<std::size_t>(indent, 4));
        code += '\n';
    }
    return code;
}

/// Puts `code` in the block that comes straight after the link to `image`, and says whether there is such a block.
inline bool replace_block(std::string& page, const std::string& image, const std::string& code) {
    const std::string opening = "(" + image + ")\n\n```cpp\n";
    const std::size_t link = page.find(opening);
    if (link == std::string::npos) return false;
    const std::size_t start = link + opening.size(), end = page.find("```", start);
    if (end == std::string::npos) return false;
    page.replace(start, end - start, code);
    return true;
}

}  // namespace gallery

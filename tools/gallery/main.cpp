// Draws the pictures of docs/patterns.md and docs/recipes.md, and copies the code of recipes.hpp into its page. With
// --check it writes nothing, and fails if a page or a picture is stale.
#include "patterns.hpp"
#include "quote.hpp"
#include "recipes.hpp"

#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

namespace {

using namespace gallery;

/// The folder of docs, and whether anything in it is wrong.
struct Docs {
    std::string folder;
    bool checking = false, failed = false;

    /// Leaves out carriage returns, which a checkout on Windows may add.
    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream file(folder + "/" + name, std::ios::binary);
        std::string text{std::istreambuf_iterator<char>(file), {}};
        std::erase(text, '\r');
        return text;
    }

    void update(const std::string& name, const std::string& text) {
        if (!checking && read(name) != text) std::ofstream(folder + "/" + name, std::ios::binary) << text;
        if (read(name) != text) fail(name, checking ? "is stale; run ./dev gallery" : "cannot be written");
    }

    void fail(const std::string& name, const std::string& why) {
        std::cerr << folder << '/' << name << ' ' << why << '\n';
        failed = true;
    }
};

void update_patterns(Docs& docs) {
    const std::string page = docs.read("patterns.md");
    for (const Exhibit& exhibit : exhibits) {
        docs.update("images/patterns/" + exhibit.name + ".svg", pattern_picture(exhibit));
        if (page.find(exhibit.code) == std::string::npos) docs.fail("patterns.md", "lacks " + exhibit.code);
    }
}

void update_recipes(Docs& docs) {
    const std::string source_name = "../tools/gallery/recipes.hpp", source = docs.read(source_name);
    std::string page = docs.read("recipes.md");
    for (const auto& [name, run] : recipes) {
        const std::string image = "images/recipes/" + name + ".svg";
        Picture picture;
        run(picture);
        docs.update(image, picture.svg());

        const std::string code = recipe_code(source, name);
        if (code.empty())
            docs.fail(source_name, "lacks the function " + name);
        else if (!replace_block(page, image, code))
            docs.fail("recipes.md", "lacks a block of code straight after " + image);
    }
    docs.update("recipes.md", page);
}

}  // namespace

int main(int argc, char** argv) {
    const bool checking = argc == 3 && argv[2] == std::string("--check");
    if (argc != 2 && !checking) {
        std::cerr << "usage: gallery DOCS_FOLDER [--check]\n";
        return 2;
    }
    Docs docs{argv[1], checking};
    update_patterns(docs);
    update_recipes(docs);
    return docs.failed ? 1 : 0;
}

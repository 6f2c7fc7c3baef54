// Draws the pictures of the manual, and copies recipes.hpp and the example pattern files into their pages. With
// --check it writes nothing, and fails if a page or a picture is stale.
#include "figures/bounces.hpp"
#include "figures/collisions.hpp"
#include "figures/lasers.hpp"
#include "figures/motion.hpp"
#include "figures/shapes.hpp"
#include "patterns.hpp"
#include "quote.hpp"
#include "recipes.hpp"
#include "scripts.hpp"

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
    const std::string page = docs.read("emitters.md");
    for (const Exhibit& exhibit : exhibits) {
        docs.update("images/patterns/" + exhibit.name + ".svg", pattern_picture(exhibit));
        if (page.find(exhibit.code) == std::string::npos) docs.fail("emitters.md", "lacks " + exhibit.code);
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

void update_figures(Docs& docs) {
    using namespace figures;
    const struct {
        std::string page, name;
        void (*draw)(Figure&);
    } all[] = {
        {"shapes.md", "sweep", sweep},
        {"shapes.md", "moving-target", moving_target},
        {"shapes.md", "cores", cores},
        {"shapes.md", "angles", angles},
        {"shapes.md", "normals", normals},
        {"collisions.md", "roles", roles},
        {"collisions.md", "contact", contact},
        {"collisions.md", "once", once},
        {"collisions.md", "clash", clash},
        {"world.md", "blast", blast},
        {"bounces.md", "restitution", restitution},
        {"bounces.md", "legs", legs},
        {"bounces.md", "shield", shield},
        {"bounces.md", "edges", edges},
        {"lasers.md", "phases", phases},
        {"lasers.md", "arc", arc},
        {"lasers.md", "shadow", shadow},
        {"lasers.md", "trail", trail},
        {"motion.md", "paths", paths},
        {"motion.md", "homing", seekers},
        {"motion.md", "attached", attached},
    };
    for (const auto& [page, name, draw] : all) {
        const std::string image = "images/figures/" + name + ".svg";
        Figure figure;
        draw(figure);
        docs.update(image, figure.finish());
        if (docs.read(page).find(image) == std::string::npos) docs.fail(page, "lacks " + image);
    }
}

void draw_script(Docs& docs, const std::string& place, const std::string& text, const std::string& image, int ticks) {
    // What a page imports is found beside it, or else is taken to be empty.
    const auto load = [&](std::string_view path) {
        return docs.read(place.substr(0, place.rfind('/') + 1) + std::string(path));
    };
    const Result<script::Program> program = script::read(text, {}, load);
    if (!program) return docs.fail(place, "has a mistake: " + program.error().message);
    for (const std::string& warning : program->warnings()) docs.fail(place, "has a warning: " + warning);
    if (!image.empty()) docs.update(image, script_picture(*program, ticks));
}

std::string stage_section(Docs& docs) {
    const std::string image = "images/gallery/stage.svg";
    std::ostringstream section;
    section << "\n## A whole stage\n\nFour waves, a boss and the ship's weapons, at three ranks. [The "
               "shmup](shmup.md#the-stage) "
               "plays it: `./dev play --stage`.\n\n![The boss's last phase, on tick "
            << stage_tick << "](" << image << ")\n";
    for (const std::string& name : stage_files) {
        const std::string file = "../examples/patterns/stage/" + name, text = docs.read(file);
        draw_script(docs, file, text, name == stage_files[0] ? image : "", stage_tick);
        section << "\n[" << name << "](" << file << ")\n\n```salvo\n" << text << "```\n";
    }
    return section.str();
}

/// A file's first line is its description.
void update_gallery(Docs& docs) {
    std::string page = docs.read("gallery.md");
    page.resize(std::min(page.size(), page.find("\n## ")));
    for (const auto& [name, tick] : exposures) {
        const std::string file = "../examples/patterns/" + name + ".salvo", text = docs.read(file),
                          image = "images/gallery/" + name + ".svg";
        draw_script(docs, file, text, image, tick);
        std::ostringstream section;
        section << "\n## " << name << "\n\n<table><tr><td><img src=\"" << image << "\" alt=\"" << name << " on tick "
                << tick << "\"></td><td>\n\n```salvo\n"
                << text << "```\n\n</td></tr></table>\n";
        page += section.str();
    }
    docs.update("gallery.md", page + stage_section(docs));
}

/// Compiles each `salvo` block of a page, and draws one that follows a line such as `![...](a.svg "tick 90")`.
void update_blocks(Docs& docs, const std::string& folder, const std::string& name) {
    const std::string page = docs.read(folder + name), fence = "\n```salvo\n", title = " \"tick ";
    if (page.find(fence) == std::string::npos) docs.fail(name, "has no salvo block");
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at + 1)) {
        const std::size_t first = at + fence.size(), above = page.rfind('\n', at - 2) + 1;
        const std::string text = page.substr(first, page.find("```", first) - first),
                          line = page.substr(above, at - above);
        const std::size_t path = line.find("](") + 2, end = line.find(title);
        const bool drawn = line.starts_with("![") && end != std::string::npos;
        draw_script(docs, name, text, drawn ? folder + line.substr(path, end - path) : "",
                    drawn ? std::stoi(line.substr(end + title.size())) : 0);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const bool checking = argc == 3 && argv[2] == std::string("--check");
    if (argc != 2 && !checking) {
        std::cerr << "usage: gallery DOCS_FOLDER [--check]\n";
        return 2;
    }
    Docs docs{argv[1], checking};
    update_patterns(docs);
    update_recipes(docs);
    update_figures(docs);
    update_gallery(docs);
    update_blocks(docs, "", "first-game.md");
    update_blocks(docs, "", "tutorial.md");
    update_blocks(docs, "", "language.md");
    update_blocks(docs, "../", "README.md");
    return docs.failed ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << "gallery: " << error.what() << '\n';
    return 1;
}

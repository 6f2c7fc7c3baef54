// Files that import others.
#include "support/test.hpp"

#include "support/world_game.hpp"

#include <map>

using namespace salvo;
using test::says;

namespace {

using Files = std::map<std::string, std::string, std::less<>>;

Result<script::Program> read_with(const std::string& text, const Files& files,
                                  std::vector<std::string>* asked = nullptr) {
    return script::read(text, {}, [&](std::string_view path) {
        if (asked != nullptr) asked->emplace_back(path);
        const auto found = files.find(path);
        return found != files.end() ? std::optional(found->second) : std::nullopt;
    });
}

}  // namespace

TEST_CASE("Each import is read once, from the folder of the file that names it") {
    const Files files{
        {"lib/shots.salvo",
         "import \"../sizes.salvo\"\nimport \"./looks.salvo\"\nshot seed { radius big }\npattern main { vanish }"},
        {"lib/looks.salvo", "\xef\xbb\xbfvalue damage = 2\r\n"},
        {"sizes.salvo", "let big = 9"}};
    std::vector<std::string> asked;
    const auto program =
        read_with("import \"lib\\shots.salvo\"\nimport \"sizes.salvo\"\npattern main { fire seed }", files, &asked);
    INFO(program.error().message);
    REQUIRE(program);
    CHECK(asked == std::vector<std::string>{"lib/shots.salvo", "sizes.salvo", "lib/looks.salvo"});
    CHECK(std::ranges::equal(program->imports(), asked));

    World<2> world;
    REQUIRE(world.play(*program, "main", {0, 0}));
    world.tick();
    const auto [id, shot] = *world.begin();
    CHECK((shot.radius == 9 * 256 && world.values(id)["damage"] == Fixed{2}));
}

TEST_CASE("A mistake, a warning and an overrun name the file that they are in") {
    const std::string text = "import \"a\"\npattern main { loop }";
    CHECK(says(read_with(text, {{"a", "\npattern loop { fier }"}}), R"(in "a", line 2, column 16: )"));
    CHECK(says(read_with(text, {{"a", "\xff\xfe"}}), R"(in "a", the file is in UTF-16)"));
    CHECK(says(read_with(text + "\nshot loop {}", {{"a", "pattern loop {}"}}), R"(on line 1 of "a")"));
    CHECK(read_with(text, {{"a", "pattern loop { ring -1 { fire } }"}})
              ->warnings()[0]
              .starts_with(R"(in "a", line 1: )"));

    World<2> world;
    REQUIRE(world.play(*read_with(text, {{"a", "\npattern loop { repeat 9999999 { turn 1 } }"}}), "main", {0, 0}));
    const OverrunEvent overrun = world.tick().overruns.front();
    CHECK((overrun.file == "a" && overrun.line == 2));
}

TEST_CASE("An import that is missing, goes round or is past a limit is refused with its cause") {
    const std::string text = "import \"a\"\npattern main { fire }";
    CHECK(says(script::read(text), "no way to load"));
    CHECK(says(read_with(text, {}), R"(line 1, column 8: there is no file "a")"));
    CHECK(says(read_with(text, {{"a", "import \"b\""}, {"b", "import \"a\""}}), "circle"));
    CHECK(says(read_with(text, {{"a", "import \"main\""}, {"main", text}}), "circle"));
    CHECK(says(read_with(text, {{"a", std::string(1 << 20, ' ')}}), "together"));
    CHECK(says(script::read(text, {}, [](std::string_view path) { return "import \"" + std::string(path) + "a\""; }),
               "100 levels"));

    const auto many = [](int count) {
        std::string all = "pattern main { fire }\n";
        while (count-- > 0) all += "import \"s" + std::to_string(count) + "\"\n";
        return script::read(all, {}, [](std::string_view path) { return "shot " + std::string(path) + " { wait 1 }"; });
    };
    CHECK(many(1000)->imports().size() == 1000);
    CHECK(says(many(1025), "1024 imports"));
}

TEST_CASE("A pattern that is stopped for the player's budget is blamed in the file that has it") {
    const auto load = [](std::string_view) {
        return std::string("\n\npattern heavy { repeat { repeat 100 { turn 1 }, wait 1 } }");
    };
    script::Player player(*script::read("import \"lib\"\npattern main { wait 1 }", {}, load), 8);
    Shots<2> shots(1, {.motion = true});
    Rng rng(1);
    player.set_budget(150);
    REQUIRE(player.start("heavy", {}));
    const script::Report report = player.tick(shots, {}, rng);
    CHECK((report.overrun && report.overrun->line == 3 && report.overrun->file.starts_with("lib")));
}

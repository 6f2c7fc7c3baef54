// What a reader says of a file that is wrong, or cannot mean what it says.
#include "support/test.hpp"

#include <salvo/script.hpp>

#include <filesystem>
#include <fstream>
#include <sstream>

using namespace salvo;
using Catch::Matchers::Contains;

namespace {

std::string mistake_in(const std::string& text) { return script::read(text).error().message; }

/// All of them, each on a line.
std::string warnings_of(const std::string& text) {
    const Result<script::Program> program = script::read(text);
    INFO(program.error().message);
    REQUIRE(program);
    CHECK(program.warnings() == program->warnings());
    std::string all;
    for (const std::string& warning : program->warnings()) all += warning + "\n";
    return all;
}

std::string in_main(const std::string& statements) { return "pattern main {\n" + statements + "\n}\n"; }

std::optional<std::string> text_of(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return file ? std::optional((std::stringstream() << file.rdbuf()).str()) : std::nullopt;
}

}  // namespace

TEST_CASE("A file that cannot mean what it says is warned of once, with its line and what to write") {
    struct Case {
        const char *wrong, *words, *right;
    };
    const Case cases[] = {
        {R"(signal "boom", wait for "bom")", R"(did you mean "boom")", R"(signal "phase1", wait for "phase2")"},
        {"let n = 1, n = 2", R"(nothing uses "n")", "let n = 1, fire { wait n }"},
        {"fire { warn 30 }", "add one as in beam 400", "fire { warn 30, beam 90 }"},
        {"fire { beam 90, fade 9 }", "life 120", "fire { beam 90, fade 9, life 40 }"},
        {"fire { orbit 2 }", "attached", "fire attached { orbit 2 }"},
        {"start { orbit 2 }", "attached", "start attached { orbit 2 }"},
        {"fire { life 30, speed to 0 over 20, wait 20, on death { fire } }", "before the stages",
         "fire { life 30, wait 20, on death { fire } }"},
        {"if chance(30) { fire }", "chance(0.3)", "if chance(0.3) { fire }"},
        {"fire { keep 95 }", "keep 0.95", "fire { keep 1.01 }"},
        {"fire { opacity 50 }", "0.5", "fire { opacity 0.5 }"},
        {"fire { tint rgb(1, 0.5, 0) }", "rgb(255, 128, 0)", "fire { tint rgb(0, 0, 0) }"},
        {"ring -5 { fire }", "below 1", "ring 5 { fire }"},
        {"repeat every 0 { fire }", "every 1", "repeat every 0.5 { fire }"},
        {"let n = 1, meanwhile { repeat every 9 { fire at speed n } }, wait 50, n = 3", "top of the file",
         "let n = 1, meanwhile { let m = n, repeat every 9 { fire at speed m } }, wait 50, n = 3"},
        {R"(let n = 1, on "go" { fire { wait n } }, n = 3)", "own copy",
         R"(let n = 1, n = 3, on "go" { fire { wait n } })"},
        {"ring [8, 12, 16, 24][rank * 4] { fire }", "by_rank", "ring [8, 12, 16, 24][rank * 3] { fire }"},
        {"let a = [1, 2], ring a[floor(count(a) * rank)] { fire }", "by_rank", "ring by_rank(1, 2) { fire }"},
        {"repeat every 9 { fire at speed 0 }", "give them a life", "repeat every 9 { fire at speed 0 { life 60 } }"},
        {"repeat every 9 { fire { speed to 0 over 30 } }", "give them a life",
         "for 99 { repeat every 9 { fire { speed to 0 over 30 } } }"},
        {R"(fire, fire { look "explosion" })", R"(takes "explosion")",
         R"(look "red", fire, fire { look "explosion" })"},
    };
    for (const auto& [wrong, words, right] : cases) {
        CAPTURE(wrong, right);
        const std::string said = warnings_of(in_main(wrong) + "pattern again { main }");
        CHECK((said.starts_with("line 2: ") && said.find(words) != std::string::npos));
        CHECK(std::ranges::count(said, '\n') == 1);
        CHECK(warnings_of(in_main(right)).empty());
    }
}

TEST_CASE("Nothing is unused in a library") {
    const std::string names = "param size = 1\nlet n = 2\nshot seed { fire seed }\nfunction f(x) = x\n";
    CHECK(std::ranges::count(warnings_of(names + "pattern main { fire }"), '\n') == 4);
    CHECK(warnings_of(names).empty());
    const auto importer = script::read("import \"lib\"\npattern main { fire }", {},
                                       [&](std::string_view) { return std::optional(names); });
    CHECK(importer->warnings().empty());
}

TEST_CASE("A word is not idle if any use of its shot gives it an effect") {
    CHECK(warnings_of("shot ray { beam 90, fade 9 }\n" + in_main("fire ray { life 50 }")).empty());
    CHECK(warnings_of("shot slow { warn 9 }\nshot ray { slow, beam 9 }\n" + in_main("fire ray")).empty());
    CHECK(warnings_of("pattern moon { orbit 2, wait 9 }\n" + in_main("start moon attached")).empty());
}

TEST_CASE("No example has a warning") {
    int files = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SALVO_TESTS_DIR "/../examples")) {
        if (entry.path().extension() != ".salvo") continue;
        const auto load = [&](std::string_view path) { return text_of(entry.path().parent_path() / path); };
        const Result<script::Program> program = script::read(text_of(entry.path()).value_or(""), {}, load);
        CAPTURE(entry.path().filename().string(), program.error().message);
        REQUIRE(program);
        CHECK(program->warnings().empty());
        ++files;
    }
    CHECK(files > 20);
}

TEST_CASE("A brace that is missing is found by the indentation") {
    const std::string text = R"(pattern main {
  repeat every 30 as i {
    if i % 2 == 0 {
      ring 12 { fire seed }
    } else {
      aimed, fan 5 over 60 {
        fire { curve 1 }
      }
    }
    wait 5
  }
}

shot seed {
  on edge { vanish }
  wait 9
}
)";
    const auto line_of = [&](std::size_t at) { return 1 + std::count(text.data(), text.data() + at, '\n'); };
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{') open.push_back(at);
        if (text[at] != '}') continue;
        // Either half is named by the line of the other.
        CHECK_THAT(mistake_in(std::string(text).erase(at, 1)),
                   Contains("line " + std::to_string(line_of(open.back())) + ","));
        CHECK_THAT(mistake_in(std::string(text).erase(open.back(), 1)),
                   Contains("line " + std::to_string(line_of(at)) + ","));
        open.pop_back();
    }
}

TEST_CASE("What people type from habit is read, or gets its cure") {
    const std::pair<const char*, const char*> cures[] = {
        {"fire { speed 1,5 }", "as in 1.5"},
        {"ring 1,5 { fire }", "as in 1.5"},
        {"turn \xe2\x88\x92"
         "30",
         "plain -"},
        {"wait \xef\xbc\x91\xef\xbc\x92", "half-width and type 1"},
        {"wait 2 seconds", "120"},
        {"repeat evry 5 { fire }", R"(mean "every")"},
        {"repeat 3 evry 5 { fire }", R"(mean "every")"},
        {"fire { speed too 0 }", R"(mean "to")"},
        {"shift (0, sin(t)) as t", "during 60 as t"},
        {"wait main", "that is a pattern"},
        {"move to (3)", "two numbers"},
        {"fire /* never closed", "never closed with */"},
        {"fire { tint \"#ff8000\" }", "rgb(255, 128, 0)"},
        {"fire { wait opacity }", "only for drawing"},
        {"for 30 or \"rage\" { fire }", "until after"},
    };
    for (const auto& [typed, cure] : cures)
        CHECK_THAT(mistake_in(in_main(typed)), Contains(cure) && Contains("line 2,"));
    CHECK_THAT(mistake_in("param a = 1 form 0 to 3"), Contains(R"(mean "from")"));

    const auto same = [](const std::string& a, const std::string& b) {
        return script::Player(*script::read(a), 1) == script::Player(*script::read(b), 1);
    };
    CHECK(same(in_main("turn 30\xc2\xb0 /* { */, fire /* one\ntwo */ fire"), in_main("turn 30, fire, fire")));
    CHECK(same(in_main("let gr\xc3\xb6\xc3\x9f"
                       "e = 3, wait gr\xc3\xb6\xc3\x9f"
                       "e"),
               in_main("let a = 3, wait a")));
    CHECK(script::read("pattern \xe5\xbc\xbe\xe5\xb9\x95 { fire }")->patterns()[0] == "\xe5\xbc\xbe\xe5\xb9\x95");
}

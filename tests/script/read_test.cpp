// Reading pattern files, by docs/language.md.
#include "support/test.hpp"

#include "support/script_game.hpp"

namespace {

using namespace salvo;

std::string mistake_in(const std::string& text) { return script::read(text).error().message; }

std::string repeated(const std::string& piece, u32 times) {
    std::string all;
    while (times-- > 0) all += piece;
    return all;
}

std::string with_each(std::string text, const std::string& old, const std::string& fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
        text.replace(at, old.size(), fresh);
    return text;
}

/// It covers the whole of the compiled program.
u64 fingerprint_of(const std::string& text) {
    const auto program = script::read(text);
    INFO(program.error().message);
    REQUIRE(program);
    return checksum(script::Player(*program, 1));
}

}  // namespace

TEST_CASE("A program lists its patterns, parameters, looks, signals and options") {
    const auto program = script::read(R"(param Petals = 2 * 6 from 3 to 48 step 3 "petals"
param free = -0.5
pattern Main { look "red", signal "Boom", helper(1) }
pattern helper(n) { on "boom" { look "sky" }, on "go" { look "RED" } }
pattern second { fire { trail petals, once } }
shot ray { warn 3 })");
    REQUIRE(program);
    const auto all = [](std::span<const std::string> names) { return std::vector(names.begin(), names.end()); };
    CHECK(all(program->patterns()) == std::vector<std::string>{"Main", "second"});
    CHECK(all(program->looks()) == std::vector<std::string>{"red", "sky"});
    CHECK(all(program->signal_names()) == std::vector<std::string>{"Boom", "go"});
    CHECK(program->parameters()[0] == script::Parameter{"Petals", 12_fx, 3_fx, 48_fx, 3_fx, "petals", 1});
    CHECK((program->parameters()[1].value == -0.5_fx && program->parameters()[1].line == 2));
    CHECK(program->options() == Options{.motion = true, .keys = 8, .fly_in = true, .trail = 48, .beams = true});
}

TEST_CASE("A game's own looks keep their tags, and any other is a mistake") {
    const auto program = script::read(R"(pattern main { look "Red", fire })", {"amber", "amber", "red"});
    REQUIRE(program);
    test::ScriptGame game = test::ScriptGame::of(*program, 4);
    game.tick();
    CHECK((*game.shots.begin()).shot.tag == 2);
    CHECK(script::read(R"(pattern main { look "ambre" })", {"amber"}).error().message ==
          R"(line 1, column 21: unknown look "ambre"; did you mean "amber"?)");
}

TEST_CASE("A pattern file reads alike however it was saved or typed") {
    const std::string clean = test::example_pattern("frost") + test::example_pattern("star").replace(0, 1, "//");
    const std::string text =
        with_each(with_each(clean, "\r", ""), "pattern main {\n  repeat as", "pattern other {\n  repeat as");
    std::string shouted = text;
    for (char& c : shouted) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
    for (const std::string& variant :
         {"\xef\xbb\xbf" + text, with_each(text, "\n", "\r\n"), with_each(text, "\n", "\r"),
          with_each(text, "\n", " \t\n\n"), with_each(text, "  ", "\t"), with_each(text, "  ", "\xc2\xa0"),
          with_each(text, " {\n", "\n{\n"), text.substr(0, text.size() - 1), with_each(text, ", wait", "; wait"),
          with_each(text, ", ring", ",\n ring"), "# \xe5\xbc\xbe\xe5\xb9\x95\n" + text, shouted})
        CHECK(fingerprint_of(variant) == fingerprint_of(text));
    CHECK(fingerprint_of(with_each(text, "wait 70", "wait 71")) != fingerprint_of(text));
}

TEST_CASE("Another encoding is named") {
    using namespace std::string_literals;
    for (const std::string& text : {"\xff\xfep\0a\0"s, "\xfe\xff\0p\0a"s, "p\0a\0t\0"s, "\0p\0a"s})
        CHECK(mistake_in(text).starts_with("the file is in UTF-16"));
    for (const std::string& text : {"\xff\xfe\0\0p\0\0\0"s, "\0\0\xfe\xff\0\0\0p"s, "p\0\0\0"s})
        CHECK(mistake_in(text).starts_with("the file is in UTF-32"));
    CHECK(mistake_in("\r\n# caf\xe9 noir").starts_with("line 2, column 6: the file is not in UTF-8"));
}

TEST_CASE("A mistake has its line, its column, its cause and the likely name") {
    const std::pair<const char*, const char*> in_main[] = {
        {"rnig 5 { fire }", R"(1: no statement or pattern is called "rnig"; did you mean "ring"?)"},
        {"fire sead", R"(6: no shot is called "sead"; did you mean "seed"?)"},
        {"ring petls { }", R"(6: nothing here is called "petls"; did you mean "petals"?)"},
        {"look \"\xc3\xa9\", oops", R"(11: no statement or pattern is called "oops")"},
        {"fire speed 3", "6: no shot is called \"speed\"; write fire at speed"},
        {"seed", "1: this is a shot; write fire seed"},
        {"speed 3", "1: only a shot has \"speed\""},
        {"on hit { }", "4: only a shot has \"hit\""},
        {"radius = 3", "8: to set \"radius\", leave out the ="},
        {"petals = 3", "1: a param, a list or a repeat's counter cannot be changed"},
        {"repeat 3 as i { i = 1 }", "17: a param, a list or a repeat's counter cannot be changed"},
        {"if age = 3 { }", "8: to compare two values, write =="},
        {"if 1 < age < 3 { }", "12: comparisons do not chain"},
        {"if age && 1 { }", "8: the character & means nothing here; write and, or, not"},
        {"look \xe2\x80\x9cred\xe2\x80\x9d",
         "6: the character \xe2\x80\x9c means nothing here; put a text in plain \" quotes"},
        {"look \"red", "6: this \" is not closed on its line"},
        {"look 3", "6: expected a look"},
        {"radius \"red\" + 1", "8: expected a number, but this is a look"},
        {"look [\"red\", 2][0]", "14: expected a look"},
        {"wait 30f", "6: \"30f\" is not a number"},
        {"wait 1.2.3", "6: \"1.2.3\" is not a number"},
        {"wait 9999999999", "6: this number is past the limit"},
        {"wait 3 fire", "8: expected a comma or a new line, but found \"fire\""},
        {"wait", "5: expected a value, but found the end of the line"},
        {"wait sin(1, 2)", "6: \"sin\" takes 1 value in brackets, and is given 2"},
        {"fire seed(1)", "6: \"seed\" takes 0 values in brackets, and is given 1"},
        {"ring 5, fire", "9: expected another frame or repeat, but found \"fire\"; put statements in { }"},
        {"fan 5 { }", "7: expected \"over\""},
        {"move to 5", "9: expected a point"},
        {"wait (3 }", "9: this } cannot close the ( of line 4, column 6"},
        {"repeat { fire }", "1: this repeats for ever in one tick"},
        {"repeat every 1 { } fire", "20: this is never reached, since line 4"},
        {"ring 2 { repeat every 1 { } } fire", "31: this is never reached"},
        {"main", "1: \"main\" would call itself"},
        {"on egde { }", "4: expected edge, wall, hit, death, near, age, after, or a signal in quotes"},
        {"fire { life to 3 over 5 }", "18: \"life\" changes only at once"},
        {"fire { trail age }", "14: a trail must be a plain number or a param"},
        {"let n = 0, on edge { n = 1 }  wait n", "36: the block on line 4 changes only its own copy of \"n\""},
        {"let n = 0, ring 2 { n = n + 1, wait 1 }  fire { wait n }",
         "54: the block on line 4 changes only its own copy"},
        {"let n = 0, n += 1", "12: a name is changed only with ="},
        {"fire, look \"red\"", "7: this would change what fires"},
        {"loop { }", "1: no statement or pattern is called \"loop\"; write repeat"},
        {"wait rand(1, 2)", "6: nothing here is called \"rand\"; write random(a, b)"},
        {"look red", "6: nothing here is called \"red\"; the name of a look goes in quotes"},
        {"wait \"go\"", "6: expected a time, but found the text \"go\"; for a signal, write wait for"},
        {"turn 30 { }", "9: expected a comma or a new line, but found \"{\"; a block takes turned or aimed"},
        {"aimed ring 2 { }", "7: expected a block in { }, but found \"ring\"; is a comma missing?"},
        {"fire main", "6: no shot is called \"main\"; that is a pattern"},
        {"x = 3", "1: to change a place, write move to"},
        {"let every = 1", "5: \"every\" is a keyword"},
        {"let xs = [1, 2], wait xs", "25: expected an index such as [i]"},
        {"if 1 { let n = 1 } wait n", "25: nothing here is called \"n\""},
    };
    for (const auto& [line, wanted] : in_main) {
        const std::string message =
            mistake_in(std::string("param petals = 3\nshot seed { }\npattern main {\n") + line + "\n}");
        CAPTURE(line, message);
        CHECK(message.starts_with(std::string("line 4, column ") + wanted));
    }

    const std::pair<const char*, const char*> whole[] = {
        {"", "line 1, column 1: the file has no pattern to start"},
        {"patern main { }",
         R"(line 1, column 1: expected pattern, shot, param, let, value, function or import, but found "patern"; did you mean "pattern"?)"},
        {"pattern a {\n ring 3 { fire\n}", "line 2, column 9: this { is never closed"},
        {"pattern a { }\nshot A { }", "line 2, column 6: \"A\" is already declared, on line 1"},
        {"pattern fan { }", "line 1, column 9: \"fan\" is a statement"},
        {"param n = 9 from 1 to 5", "line 1, column 7: its value is outside its range"},
        {"param n = rank", "line 1, column 11: this must be a plain number"},
        {"pattern a { }\npattern b(n) { wait m }", "line 2, column 21: nothing here is called \"m\""},
        {"pattern a { let n = 1, b }\npattern b { wait n }", "line 2, column 18: nothing here is called \"n\""},
    };
    for (const auto& [text, wanted] : whole) {
        CAPTURE(text, mistake_in(text));
        CHECK(mistake_in(text).starts_with(wanted));
    }
}

TEST_CASE("A file past a limit is refused, and one that is only long is read") {
    std::string doubling = "pattern p0 { }\n", many;
    for (int i = 1; i < 40; ++i) {
        const std::string callee = "p" + std::to_string(i - 1);
        doubling.append("pattern p")
            .append(std::to_string(i))
            .append(" { ")
            .append(callee)
            .append(", ")
            .append(callee)
            .append(" }\n");
    }
    for (int i = 0; i < 20'000; ++i)
        many += "pattern p" + std::to_string(i) + " { look \"l" + std::to_string(i) + "\", fire }\n";
    CHECK(script::read(many));

    const std::pair<std::string, const char*> refused[] = {
        {doubling, "the file is past the limit of 1048576 parts"},
        {std::string((1 << 20) + 1, ' '), "past the limit of 1 MiB"},
        {"pattern a { wait " + repeated("(", 100'000), "past the limit of 100 levels"},
        {"pattern a { wait " + repeated("-", 100'000) + "1 }", "past the limit of 100 levels"},
        {"pattern a { " + repeated("meanwhile, ", 10'000) + "aimed { } }", "past the limit of 100 levels"},
        {"pattern a { " + repeated("let n = 1\n", 257) + "}", "need over 256 numbers"},
        {"let n = [" + repeated("1, ", 256) + "]", "past the limit of 255 items"},
    };
    for (const auto& [text, wanted] : refused) {
        CAPTURE(mistake_in(text));
        CHECK(mistake_in(text).find(wanted) != std::string::npos);
    }
}

TEST_CASE("Long numbers, names and texts mean the same at each of many calls") {
    const auto file = [](const std::string& tail, const std::string& zeros) {
        std::string text = "let a@ = 1\nlet b@ = 2\nshot s@(n@) { wait N@ }\npattern leaf@ { let c@ = A@\n"
                           "wait 1.5" +
                           zeros +
                           ", look \"x@\", look \"X@\", look \"y@\", fire S@(b@)\n"
                           "fire { wait c@ + C@ } }\npattern p0 { LEAF@ }\n";
        for (int i = 1; i <= 8; ++i)
            text += with_each("pattern p" + std::to_string(i) + " { ?, ? }\n", "?", "p" + std::to_string(i - 1));
        // An argument keeps the pattern's name out of the fingerprint.
        return with_each(with_each(with_each(text, "leaf@", "leaf@(z)"), "LEAF@", "LEAF@(0)"), "@", tail);
    };
    CHECK(fingerprint_of(file(std::string(20'000, 'q'), std::string(20'000, '0'))) == fingerprint_of(file("q", "")));
}

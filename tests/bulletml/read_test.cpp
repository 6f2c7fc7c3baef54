#include "../support/test.hpp"

#include "../support/bulletml_game.hpp"

#include <salvo/bulletml.hpp>

using namespace salvo;

namespace {

std::string in_top(const std::string& commands, const std::string& others = "") {
    return "<bulletml>\n<action label='top'>\n" + commands + "</action>" + others + "</bulletml>";
}

std::string refusal(const std::string& xml) { return bulletml::read(xml).error().message; }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string repeated(const std::string& piece, std::size_t times) {
    std::string text;
    while (times-- > 0) text += piece;
    return text;
}

/// Players are equal only if their programs compiled to the same code.
bool reads_alike(const std::string& a, const std::string& b) {
    const Result<bulletml::Program> first = bulletml::read(a), second = bulletml::read(b);
    INFO(first.error().message << second.error().message);
    REQUIRE((first && second));
    return bulletml::Player({&*first, 1}, 1) == bulletml::Player({&*second, 1}, 1);
}

/// In thousandths, with `$rank` 0.25 and `$1` 7.
i32 value_of(const std::string& formula) {
    const Result<bulletml::Program> program =
        bulletml::read(in_top("<fireRef label='f'><param>7</param></fireRef>",
                              "<fire label='f'><speed>" + formula + "</speed><bullet/></fire>"));
    INFO(program.error().message);
    REQUIRE(program);
    bulletml::Player player({&*program, 1}, 1);
    Shots<2> shots(1, {.motion = true});
    Rng rng;
    player.start(0, {}, {.rank = 0.25_fx});
    player.tick(shots, {1, 0}, rng);
    return shots.get(player.fired()[0].id)->vel.x;
}

}  // namespace

TEST_CASE("A formula is worked out as on paper") {
    CHECK(value_of("1+2*3-4/8") == 6500);
    CHECK(value_of("8-2-1") == 5000);
    CHECK(value_of("8/2/$rank") == 16'000);
    CHECK(value_of("-(-2)") == 2000);
    CHECK(value_of("2*-$1") == -14'000);
    CHECK(value_of("-($1+1)*- -$RANK") == -2000);
    CHECK(value_of("+.5 +\n 1e2 + 25E-2 + 3.") == 103'750);
    CHECK(value_of("$1%4 + -5.5%2") == 1500);
    CHECK(value_of("$1%0") == 0);
    CHECK(value_of("$2") == 1000);
    CHECK(value_of("1/0") == INT32_MAX - 1);
    CHECK(value_of("$rand-$rand") != 0);
    CHECK(value_of("$1+$1*" + repeated("($1+0*", 256) + "1" + repeated(")", 256)) == 56'000);
}

TEST_CASE("A file reads the same however it was saved") {
    const std::string clean = test::bulletml_text("tangle.xml");
    const auto utf16 = [&](bool big) {
        std::string wide;
        for (const char c : clean) wide += big ? std::string{'\0', c} : std::string{c, '\0'};
        return wide;
    };
    const std::string prefixed = replaced(replaced(clean.substr(clean.find("<bulletml")), "<", "<b:"), "<b:/", "</b:");
    for (const std::string& variant : {
             "\xef\xbb\xbf" + clean,
             "\xff\xfe" + utf16(false),
             "\xfe\xff" + utf16(true),
             utf16(false),
             "\n\n  " + clean,
             replaced(clean, "\n", "\r\n"),
             replaced(replaced(clean, "Calls", "\x92\x65\x96\x8b\x83\x5c"), "?>", " encoding='Shift_JIS'?>"),
             replaced(replaced(clean, "Calls", "\xc3\xc6\xcb\xeb"), "?>", " encoding='EUC-JP'?>"),
             replaced(clean, "<bulletml>", "<!DOCTYPE bulletml SYSTEM 'bulletml.dtd'><bulletml xmlns='x' type='none'>"),
             replaced(prefixed, "<b:bulletml>", "<b:bulletml xmlns:b='x'>"),
             replaced(replaced(clean, "actionRef", "ACTIONREF"), "type=\"relative\"", "Type=' Relative '"),
             replaced(clean, "$rand * 90", "\n $rand\n\t*<!-- a quarter --> 9e1 "),
             replaced(clean, "0.5 + $rand", "<![CDATA[.5 +]]> &#36;rand"),
         })
        CHECK(reads_alike(variant, clean));
    CHECK_FALSE(reads_alike(replaced(clean, "0.3", "0.31"), clean));
    CHECK_FALSE(reads_alike(replaced(clean, "weaver", "waver"), clean));
}

TEST_CASE("A wrong file is refused with its line, the cause and the likely word") {
    const std::pair<std::string, std::string> cases[] = {
        {"", "line 1: there is no <bulletml> element"},
        {"<svg/>", R"(line 1: unknown element "svg")"},
        {"\n<action/>", "line 2: <action> is not allowed as the root; expected <bulletml>"},
        {in_top("") + "\n<bulletml/>", "line 4: <bulletml> is outside <bulletml>"},
        {in_top("") + "\n\noops", R"(line 5: stray text "oops" outside <bulletml>)"},
        {in_top("") + '\0', "line 3: a zero byte is not XML"},
        {in_top("<wait>1</term>"), "line 3: this is not well-formed XML"},
        {in_top("\r\n\r<wiat>1</wiat>"), R"(line 5: unknown element "wiat"; did you mean "wait"?)"},
        {in_top("<speed>1</speed>"), "line 3: <speed> is not allowed in <action>; expected <action> or <fire> or"},
        {in_top("<vanish/>\n30\n"), R"(line 4: stray text "30" in <action>)"},
        {in_top("<fire>\n</fire>"), "line 3: there is no <bullet> or <bulletRef> in <fire>"},
        {in_top("<repeat><action/></repeat>"), "line 3: there is no <times> in <repeat>"},
        {in_top("<repeat><times>2</times><action/>\n<actionRef label='top'/></repeat>"),
         "line 4: there is more than one <action> or <actionRef> in <repeat>"},
        {in_top("<fire><direction type='absolut'>0</direction><bullet/></fire>"),
         R"(line 3: unknown type "absolut"; did you mean "absolute"?)"},
        {in_top("<fire><speed type='aim'>0</speed><bullet/></fire>"),
         R"(line 3: unknown type "aim"; expected one of absolute, relative, sequence)"},
        {in_top("<action lable='a'/>"), R"(line 3: unknown attribute "lable"; did you mean "label"?)"},
        {in_top("<action label='a' label='b'/>"), R"(line 3: "label" is given twice)"},
        {in_top("<wait type='relative'>1</wait>"), R"(line 3: <wait> takes no attribute, but has "type")"},
        {in_top("<fireRef/>"), "line 3: <fireRef> needs a label"},
        {in_top("<fire><bulletRef label='Seed'/></fire>", "<bullet label='seed'/>"),
         R"(line 3: no <bullet> has the label "Seed"; did you mean "seed"?)"},
        {in_top("<actionRef label='seed'/>", "<bullet label='seed'/>"),
         R"(line 3: no <action> has the label "seed"; did you mean <bulletRef>?)"},
        {in_top("", "<action><actionRef label='unused'/></action>"), R"(line 3: no <action> has the label "unused")"},
        {"<bulletml><action label='Top1'/></bulletml>",
         R"(line 1: there is no top action, whose label begins with "top"; should "Top1" be "top"?)"},
        {in_top("<wait/>"), R"(line 3: in <wait>: expected a number, a variable or "(", found the end)"},
        {in_top("<wait>(1+2</wait>"), "line 3: in <wait>: expected \")\", found the end"},
        {in_top("<wait>1 2</wait>"), R"(line 3: in <wait>: expected an operator, found "2")"},
        {in_top("<wait>1,5</wait>"), R"(line 3: in <wait>: expected an operator, found ",5"; the decimal mark is)"},
        {in_top("<wait>1.2.3</wait>"), R"(line 3: in <wait>: "1.2.3" is not a number)"},
        {in_top("<wait>2*rank</wait>"), R"(line 3: in <wait>: "rank" is not a number; did you mean "$rank"?)"},
        {in_top("<wait>$rnak</wait>"), R"(line 3: in <wait>: unknown variable "$rnak"; did you mean "$rank"?)"},
        {in_top("<wait>$0</wait>"), "line 3: in <wait>: parameters are $1 to $64, not $0"},
        {in_top("<wait>1e10</wait>"), "line 3: in <wait>: 1e10 is out of range"},
        {"<!DOCTYPE bulletml [<!ENTITY n '3'>]>" + in_top("<wait>&n;</wait>"),
         R"(line 3: in <wait>: expected a number, a variable or "(", found "&n;"; custom entities are not expanded)"},
    };
    for (const auto& [xml, message] : cases) CHECK(refusal(xml).substr(0, message.size()) == message);
}

TEST_CASE("A file past a limit is refused") {
    const auto nested = [](std::size_t depth) {
        return in_top(repeated("<action>", depth - 2) + repeated("</action>", depth - 2));
    };
    CHECK(refusal(nested(256)).empty());
    CHECK(refusal(nested(257)) == "line 3: elements nest more than 256 deep");
    CHECK(refusal(nested(50'000)) == "line 3: elements nest more than 256 deep");
    CHECK(refusal(in_top("<wait>" + std::string(50'000, '(') + "</wait>")) ==
          "line 3: in <wait>: brackets nest more than 256 deep");
    CHECK(refusal(in_top("<actionRef label='top'>" + repeated("<param>1</param>", 65) + "</actionRef>")) ==
          "line 3: there are more than 64 parameters");
    CHECK(refusal(std::string((16 << 20) + 1, ' ')) == "the file has 16777217 bytes, and the limit is 16 MiB");

    std::string chain = "<action label='0'/>";
    for (int i = 0; i < 1024; ++i)
        chain +=
            "<action label='" + std::to_string(i + 1) + "'><actionRef label='" + std::to_string(i) + "'/></action>";
    CHECK(refusal(in_top("<actionRef label='1023'/>", chain)).empty());
    CHECK(refusal(in_top("<actionRef label='1024'/>", chain)).starts_with("line 2: references nest too deep"));
}

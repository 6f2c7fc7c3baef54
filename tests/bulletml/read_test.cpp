#include "../support/test.hpp"

#include "../support/bulletml_game.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/snapshot.hpp>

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

template <class Unit>
std::string bytes_of(const std::basic_string<Unit>& text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text)
        for (std::size_t i = 0; i < sizeof unit; ++i)
            bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof unit - 1 - i : i));
    return bytes;
}

/// The labels of the bullets that are fired in the first tick.
std::vector<std::string> first_labels(const std::string& xml) {
    const Result<bulletml::Program> program = bulletml::read(xml);
    INFO(program.error().message);
    REQUIRE(program);
    bulletml::Player player({&*program, 1}, 8);
    Shots<2> shots(16, {.motion = true});
    Rng rng;
    player.start(0, {});
    player.tick(shots, {1, 0}, rng);
    std::vector<std::string> labels;
    for (const bulletml::Fired& fired : player.fired()) labels.emplace_back(fired.label);
    return labels;
}

std::string fire(const std::string& label) { return "<fire><bullet label='" + label + "'/></fire>"; }

using Lines = std::vector<std::string>;

const std::string latin1 = "<?xml version='1.0' encoding='ISO-8859-1'?>";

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
             std::string("\n\0", 2) + utf16(false),
             std::string("\0\n", 2) + utf16(true),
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

TEST_CASE("Labels come out as UTF-8, or else as the bytes that they were") {
    const std::u16string faces = u"<bulletml><action label='top'><fire><bulletRef label='\U0001F600'/></fire></action>"
                                 u"<bullet label='\U0001F600'/><bullet label='\U0001F601'/></bulletml>";
    for (const bool big : {false, true}) {
        CHECK(first_labels(bytes_of(faces, big)) == Lines{"\xf0\x9f\x98\x80"});
        CHECK(first_labels(bytes_of(u"\ufeff" + faces, big)) == Lines{"\xf0\x9f\x98\x80"});
    }
    CHECK(first_labels(latin1 + in_top(fire("caf\xe9"))) == Lines{"caf\xc3\xa9"});
    CHECK(reads_alike(latin1 + in_top(fire("caf\xe9")), in_top(fire("caf\xc3\xa9"))));
    CHECK(first_labels("<?xml version='1.0' encoding='Shift_JIS'?>" + in_top(fire("\x92\x65\x83\x5c"))) ==
          Lines{"\x92\x65\x83\x5c"});
}

TEST_CASE("Lines are right after characters that change their length when decoded") {
    std::u16string wide = u"\ufeff<bulletml><!--";
    std::u32string wider = U"\ufeff<bulletml><!--";
    for (int i = 0; i < 20; ++i) {
        wide += u"\u00e9\u5f3e\U0001F600\xdc00\xd800 ";
        wider += U"\u00e9\u5f3e\U0001F600";
    }
    for (const char c : std::string_view("-->\r\n\n<a\n/>\n\n</bulletml>")) {
        wide += static_cast<char16_t>(c);
        wider += static_cast<char32_t>(c);
    }
    for (const std::string& xml :
         {bytes_of(wide, false), bytes_of(wide, true), bytes_of(wider, false), bytes_of(wider, true),
          latin1 + "<bulletml><!--" + repeated("\xe9", 20) + "-->\r\n\n<a\n/>\n\n</bulletml>"})
        CHECK(refusal(xml).starts_with(R"(line 3: unknown element "a")"));
    CHECK(refusal(bytes_of(wide + u'\0', false)) == "line 6: a zero byte is not XML");
}

TEST_CASE("A player that was saved before labels were decoded is still restored") {
    const auto restores = [](const std::string& xml, const std::string& hex) {
        std::vector<std::byte> bytes;
        for (std::size_t at = 0; at < hex.size(); at += 2)
            bytes.push_back(static_cast<std::byte>(std::stoi(hex.substr(at, 2), nullptr, 16)));
        const std::vector programs{*bulletml::read(xml)};
        bulletml::Player player(programs, 1);
        return static_cast<bool>(restore(bytes, player));
    };
    const std::string cafe = "534c564f01000000440000000000000001000000ece9f7cde17eeaffb2ac9ff20793"
                             "d9b90100000000000000000000000000000000000000000000007f93c73e6043094c";
    const std::string face = "534c564f01000000440000000000000001000000ece9f7cde17eeaff148ed899a006"
                             "fdbc010000000000000000000000000000000000000000000000f52e019099fada32";
    CHECK(restores(latin1 + in_top(fire("caf\xe9")), cafe));
    CHECK_FALSE(restores(latin1 + in_top(fire("caf\xe8")), cafe));
    const std::u16string wide =
        u"<bulletml><action label='top'><fire><bullet label='\U0001F600'/></fire></action></bulletml>";
    CHECK(restores(bytes_of(wide, false), face));
}

TEST_CASE("Whatever follows the action of a repeat, or the bullet of a fire, runs too") {
    const std::string twice = in_top("<repeat><times>2</times><action>" + fire("a") + "</action><action>" + fire("b") +
                                     "</action>" + fire("c") + "</repeat>" + fire("d"));
    CHECK(first_labels(twice) == Lines{"a", "b", "c", "a", "b", "c", "d"});
    CHECK(bulletml::read(twice).warnings().empty());
    CHECK(reads_alike(in_top("<repeat><times>2</times><action/><vanish/></repeat>"),
                      in_top("<repeat><times>2</times><action><vanish/></action></repeat>")));
    CHECK(first_labels(in_top("<fireRef label='f'><param>2</param></fireRef>" + fire("c"),
                              "<fire label='f'><bullet label='a'/><repeat><times>$1</times><action>" + fire("b") +
                                  "</action></repeat></fire>")) == Lines{"a", "b", "b", "c"});
}

TEST_CASE("What libbulletml ignores is ignored, with a warning") {
    struct Case {
        std::string stray, clean, warning;
    };
    const std::string loop = "<repeat><times>2</times><action/></repeat>";
    const Case cases[] = {
        {"<bulletml name='x'><action label='top'/></bulletml>", "",
         R"(line 1: the attribute "name" is ignored in <bulletml>)"},
        {"<bulletml type='verticle'><action label='top'/></bulletml>", "",
         R"(line 1: the type "verticle" is ignored in <bulletml>; did you mean "vertical"?)"},
        {in_top("", "\n<vanish/>"), "", "line 4: <vanish> is ignored in <bulletml>; a command belongs in an <action>"},
        {in_top("") + "\n<vanish/>", "", "line 4: <vanish> is ignored outside <bulletml>"},
        {in_top("<fire><bullet>\n<vanish/></bullet></fire>"), "<fire><bullet/></fire>",
         "line 4: <vanish> is ignored in <bullet>; a command belongs in an <action>"},
        {in_top("<repeat><times>2</times><actionRef label='top'/><action/></repeat>"), loop,
         "line 3: <actionRef> is ignored in <repeat>, since it comes before the action"},
        {in_top("<repeat><times>2</times><times>3</times><action/></repeat>"), loop,
         "line 3: a second <times> is ignored in <repeat>"},
        {in_top("<fire><bulletRef label='x'/><bullet/></fire>"), "<fire><bullet/></fire>",
         "line 3: <bulletRef> is ignored in <fire>"},
        {in_top("<fire><speed type='aim'>2</speed><bullet/></fire>"), "<fire><speed>2</speed><bullet/></fire>",
         R"(line 3: the type "aim" is ignored in <speed>, which is absolute)"},
        {in_top("<action lable='a'/>"), "",
         R"(line 3: the attribute "lable" is ignored in <action>; did you mean "label"?)"},
        {in_top("<wait type='relative'>1</wait>"), "<wait>1</wait>",
         R"(line 3: the attribute "type" is ignored in <wait>)"},
    };
    for (const Case& one : cases) {
        CAPTURE(one.stray);
        CHECK(reads_alike(one.stray, in_top(one.clean)));
        const Result<bulletml::Program> program = bulletml::read(one.stray);
        CHECK(program.warnings() == Lines{one.warning});
        CHECK(program->warnings() == Lines{one.warning});
    }
    CHECK(bulletml::read(test::bulletml_text("tangle.xml")).warnings().empty());

    // A reference still finds a definition that is ignored where it stands.
    CHECK(first_labels(in_top("<fireRef label='f'/>", "<repeat><fire label='f'><bullet label='a'/></fire></repeat>")) ==
          Lines{"a"});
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
        {in_top("<fire><bullet/>\n<bullet/></fire>"),
         "line 4: there is more than one <bullet> or <bulletRef> in <fire>"},
        {in_top("<wait>1<vanish/>2</wait>"), "line 3: <vanish> is not allowed in <wait>"},
        {in_top("<vanish><action><wiat/></action></vanish>"), R"(line 3: unknown element "wiat")"},
        {in_top("<fire><direction type='absolut'>0</direction><bullet/></fire>"),
         R"(line 3: unknown type "absolut"; did you mean "absolute"?)"},
        {in_top("<fire><speed type='fast'>0</speed><bullet/></fire>"),
         R"(line 3: unknown type "fast"; expected one of absolute, relative, sequence)"},
        {in_top("<action label='a' label='b'/>"), R"(line 3: "label" is given twice)"},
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

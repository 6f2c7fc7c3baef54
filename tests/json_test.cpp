#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/saved_files.hpp"
#include "support/saved_game.hpp"
#include "support/vectors.hpp"

#include <salvo/json.hpp>

#include <cstring>
#include <memory>

using namespace salvo;
using test::Game, test::game_after, test::Json;

namespace {

template <class T>
std::string refusal(std::string_view text) {
    return read_json<T>(text).error().message;
}

template <class T>
T loaded(std::string_view text) {
    Result<T> result = read_json<T>(text);
    INFO(text << ": " << result.error().message);
    REQUIRE(result);
    return *result;
}

std::string as_utf16(std::string_view ascii, bool big_endian) {
    std::string bytes;
    for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

/// A game's own struct, whose units salvo cannot know.
struct Turret {
    i32 arc = 0, odd = 0;

    static constexpr auto salvo_fields() { return "arc a\"b\\\x01"; }
};

}  // namespace

TEST_CASE("A pool's JSON has only what it needs to come back") {
    Shots<2> shots(8);
    shots.spawn({.vel = {5, 0}, .half = {1, 1}, .life = 10, .tag = 7});
    const ShotId gone = *shots.spawn({});
    shots.spawn({.vel = {0, 3}, .half = {1, 1}, .tag = 7});
    shots.step(Aabb{}.grown(99));
    shots.despawn(gone);

    const std::string text =
        R"({"version":1,"capacity":8,"generations":[0,1],"fresh":5,"free":[1],"live":[)"
        R"({"index":0,"shot":{"pos":[5,0],"vel":[5,0],"half":[1,1],"life":9,"pierce":0,"tag":7},"prev":[0,0]},)"
        R"({"index":2,"shot":{"pos":[0,3],"vel":[0,3],"half":[1,1],"life":null,"pierce":0,"tag":7},"prev":[0,0]}]})";
    CHECK(write_json(shots) == text);
    CHECK(loaded<Shots<2>>(text) == shots);
    CHECK(Json(shots) == Json::parse(text));
    CHECK(Json::parse(text).get<Shots<2>>() == shots);
}

TEST_CASE("205 shots on a screen of pixels take under 25 KB, whatever the capacity") {
    Shots<2> shots(4'096);
    Rng rng(1);
    while (shots.size() < 205)
        shots.spawn({{rng.range(0, 1920), rng.range(0, 1080)}, {rng.range(-20, 20), rng.range(-20, 20)}, {4, 8}, 400});
    CHECK(write_json(shots).size() <= 25'000);
}

TEST_CASE("A pool typed by hand may leave out what follows from the rest") {
    Shots<2> shots(4);
    shots.spawn({.pos = {3, 4}});
    CHECK(loaded<Shots<2>>(R"({"capacity": 4, "live": [{"index": 0, "shot": {"pos": [3, 4]}}]})") == shots);
    CHECK(loaded<Shots<2>>(R"({"capacity": 4, "fresh": 1, "free": [2, 1, 0], "generations": [0, 0]})") == Shots<2>(4));
    CHECK(loaded<Game>(R"({"shots": {}})") == Game{});

    auto worn =
        loaded<Shots<2>>(R"({"capacity": 2, "generations": [4294967295], "live": [{"index": 0}, {"index": 1}]})");
    worn.despawn({0, UINT32_MAX});
    CHECK(loaded<Shots<2>>(write_json(worn)).spawn({}) == ShotId{0, 0});
}

TEST_CASE("A shot typed by hand may have a motion, and needs no flight") {
    Shots<2> shots(1, {.motion = true, .keys = 1});
    shots.spawn({.vel = {3, 4}, .pierce = 1, .once = true}, {.keep = 0.98_fx, .turn = 500});
    shots.collide(std::array{Target<2>{.radius = 1, .key = 7}});
    const std::string live = R"("live": [{"index": 0, "shot": {"vel": [3, 4], "once": true}, "keys": [{"Key": 7}],
                                          "motion": {"keep": 0.98, "turn": 500}}]})";
    CHECK(loaded<Shots<2>>(R"({"capacity": 1, "options": {"motion": true, "keys": 1}, )" + live) == shots);
    CHECK(refusal<Shots<2>>(R"({"capacity": 1, "options": {"keys": 1}, )" + live)
              .ends_with("live[0].motion: the pool's options have no motion"));
    CHECK(loaded<Target<3>>(R"({"radius": 4, "role": "Wall"})") == Target<3>{.radius = 4, .role = Role::wall});
}

TEST_CASE("A whole game comes back from JSON and plays on") {
    Game game = game_after(0);
    for (int tick = 0; tick < 30; ++tick) {
        Game other = loaded<Game>(write_json(game));
        game.tick();
        other.tick();
        REQUIRE(other == game);
    }
}

TEST_CASE("The saved JSON of version 1 opens whole, and holds what the saved snapshot does") {
    const std::string file = test::released_file("game.json"), bytes = test::released_file("game.bin");
    Game from_bytes;
    REQUIRE(restore(std::as_bytes(std::span(bytes)), from_bytes));
    CHECK(loaded<Game>(file) == from_bytes);
    CHECK(file == write_json(from_bytes) + '\n');
}

TEST_CASE("Shapes are those of the worked cases") {
    for (const Json& row : test::cases("volley", 400)) {
        const Json fire = row["fire"].get<Fire>();
        for (const auto& [key, value] : row["fire"].items()) REQUIRE(fire[key] == value);
        REQUIRE((row["origin"].size() == 2 ? Json(row["aim"].get<Aim2>()) : Json(row["aim"].get<Aim3>())) ==
                row["aim"]);
    }
    CHECK(Json(std::vector<Pattern>{Single{}, Ring{2}}).dump() == R"(["Single",{"Ring":{"count":2}}])");
    CHECK(Json(Ended<2>{{1, 2}, End::left}).dump() ==
          R"({"end":"Left","id":{"generation":2,"index":1},"pos":[0,0],"tag":0,"vel":[0,0]})");
    CHECK(Json("box").get<Sweep>() == Sweep::box);
    CHECK(Json(Strike<3>{.gone = true}).get<Strike<3>>().gone);
    CHECK(Json(Hit{1, 2}).get<Hit>() == Hit{1, 2});
    CHECK(Json(LiveShot<2>{}).get<LiveShot<2>>() == LiveShot<2>{});
    CHECK(Json(Options{}).get<Options>() == Options{});
    CHECK(write_json(test::Enemy{}).find("elite") == std::string::npos);
}

TEST_CASE("64-bit values and Fixed survive a tool that holds numbers as doubles") {
    CHECK(write_json(UINT64_MAX) == R"("18446744073709551615")");
    CHECK(loaded<i64>("-9223372036854775808") == INT64_MIN);
    CHECK(loaded<u64>("9007199254740993.0") == 9'007'199'254'740'993);
    CHECK(loaded<Rng>(R"({"seed": 92})") == Rng(92));

    CHECK(write_json(std::array{0.98_fx, -3_fx, 0_fx, Fixed::ratio(1, 3)}) == "[0.98,-3,0,0.3333333333]");
    CHECK(write_json(Fixed::from_raw(INT64_MAX)) == R"("2147483647.9999999998")");
    CHECK(loaded<Fixed>("9.8e-1") == 0.98_fx);
    CHECK(loaded<Fixed>("-0.000000000116415321826934814453125").raw() == -1);  // an exact half
    CHECK(loaded<Fixed>("0.000000000116415321826934814453124").raw() == 0);
    CHECK(refusal<Fixed>("2147483648") == "2147483648 is out of range: a Fixed is from -2^31 to under 2^31");

    Rng rng(5);
    for (int i = 0; i < 3'000; ++i) {
        const Fixed value = Fixed::from_raw(static_cast<i64>(test::any_word(rng)));
        const Json json = Json::parse(write_json(value));
        REQUIRE(loaded<Fixed>(json.is_number() ? Json(json.get<double>()).dump() : json.dump()) == value);
    }
}

TEST_CASE("JSON as people save and type it loads as the clean file does") {
    const Fire fire{.pattern = Fan{5, 40'000}, .speed = 900};
    const std::string clean = R"({"pattern": {"Fan": {"count": 5, "arc": 40000}}, "speed": 900})";
    const std::string typed = "// a \"fan\", ]\r\n{\r\n \"PATTERN\": {\"fan\": {\"Count\": 5, \"arc\": 4e4,},},\r\n"
                              " \"speed\": 900.0, /* caf\xe9, */\r\n} // end";
    for (const std::string& text : {clean, typed, "\xef\xbb\xbf" + clean, "\xff\xfe" + as_utf16(typed, false),
                                    "\xfe\xff" + as_utf16(clean, true), as_utf16(clean, false), as_utf16(clean, true)})
        CHECK(loaded<Fire>(text) == fire);
    CHECK(loaded<Fire>(R"({"pattern": "single"})") == Fire{});
    CHECK(loaded<Vec<2>>("[1, -0.0, ]") == Vec<2>{1, 0});
}

TEST_CASE("What could be misread is refused with its path") {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"sped": 1})", R"(fire: unknown key "sped"; did you mean "speed"?)"},
        {R"({"rate": {"a//b,}": 1}})", R"(fire.rate: unknown key "a//b,}"; expected one of charge, cost)"},
        {R"({"speed": 1, "Speed": 1})", "fire.speed: the key is given twice"},
        {R"({"burst": {"count": 900.5}})", "fire.burst.count: 900.5 is not a whole number"},
        {R"({"burst": {"count": 900.00000000000000001}})",
         "fire.burst.count: 900.00000000000000001 is not a whole number"},
        {R"({"burst": {"count": 1e-400}})", "fire.burst.count: 1e-400 is not a whole number"},
        {R"({"speed": 2147483648})", "fire.speed: 2147483648 is not from -2147483648 to 2147483647"},
        {R"({"windup": 18446744073709551617})", "fire.windup: 18446744073709551617 is not from 0 to 4294967295"},
        {R"({"rate": {"cost": 1e999}})", "fire.rate.cost: number overflow parsing '1e999'"},
        {R"({"speed": "900"})", R"(fire.speed: expected a whole number, found "900")"},
        {R"({"speed": null})", "fire.speed: expected a whole number, found null"},
        {R"({"pattern": {"Ring": {"count": -1}}})", "fire.pattern.Ring.count: -1 is not from 0 to 4294967295"},
        {R"({"pattern": {"Spiral": {"arms": 65537}}})",
         "fire.pattern.Spiral.arms: 65537 is past the limit of 65536 shots"},
        {R"({"pattern": {"Ring": {"count": 256}}, "stack": {"count": 257}})",
         "fire.stack.count: 257 volleys of 256 are past the limit of 65536 shots"},
        {R"({"pattern": {"Rnig": {}}})", R"(fire.pattern: unknown name "Rnig"; did you mean "Ring"?)"},
        {R"({"pattern": "Ring"})", R"(fire.pattern: "Ring" needs its value: {"Ring": ...})"},
        {R"({"pattern": {"Ring": {}, "Fan": {}}})",
         R"(fire.pattern: expected one key that names its kind, as in {"Cone": ...}, found "Fan" beside "Ring")"},
        {R"({"pattern": {}})",
         R"(fire.pattern: expected one key that names its kind, as in {"Cone": ...}, found none)"},
        {"[]", R"(fire: expected an object such as {"pattern": ...}, found a list)"},
        {" // nothing", "fire: the text holds no JSON"},
        {"{}\n/* open", "fire: line 2: this comment is never closed"},
    };
    for (const auto& [text, message] : cases) CHECK(refusal<Fire>(text) == message);
    CHECK(refusal<Shot<2>>(R"({"pos": [1, 2, 3]})") == "shot.pos: expected 2 items, found 3");
    CHECK(refusal<Fire>(std::string_view("{}\n\0{}", 6)) == "fire: line 2: a zero byte is not JSON");
    for (const char* text : {"/*\n*/{,}", "{\n\"speed\": 1,,}", "{}\n{}", "{\n\"speed\": 1"})
        CHECK(refusal<Fire>(text).starts_with("fire: line 2, column "));
}

TEST_CASE("A wrong value is given its line, in any encoding") {
    const std::pair<const char*, const char*> cases[] = {
        {"{\"speed\": true}\n", "line 1: fire.speed: expected a whole number, found true"},
        {"{\n/*\n*/ \"windup\": -1\n\n}", "line 3: fire.windup: -1 is not from"},
        {"{\r\n\"WINDUP\":\r\n-1\r\n}", "line 3: fire.windup: -1 is not from"},
        {"{\"speed\": 1,\n\"sped\":\n1}", "line 2: fire: unknown key"},
        {"{\"speed\": 1,\n\"speed\": 1\n}", "line 2: fire.speed: the key is given twice"},
        {"{\"pattern\": {\n\"Rnig\":\n{}}}", "line 2: fire.pattern: unknown name"},
        {"{\"pattern\": {\"Ring\": {},\n\"Fan\": {}}}", "line 2: fire.pattern: expected one key"},
        {"{\"pattern\": {\"ring\": {\n\"count\": 65537\n}}}",
         "line 2: fire.pattern.Ring.count: 65537 is past the limit"},
        {"{\"rate\": {\"charge\": 1,\n\"cost\": 1e999\n}}", "line 2: fire.rate.cost: number overflow"},
        {"\n\n[]", "line 3: fire: expected an object"},
    };
    for (const auto& [text, message] : cases)
        for (const std::string& bytes : {std::string(text), as_utf16(text, true), "\xff\xfe" + as_utf16(text, false)})
            CHECK(refusal<Fire>(bytes).substr(0, std::strlen(message)) == message);

    CHECK(refusal<Shots<2>>("{\"capacity\": 4, \"live\": [\n{\"index\": 0},\n{\"shot\": {},\n\"index\": 0}]}") ==
          "line 4: shots.live[1].index: slot 0 is listed twice");
    CHECK(refusal<Shots<2>>("{\"capacity\": 4, \"live\": [\n{\"index\": 0},\n{\n}]}") ==
          "line 3: shots.live[1].index: it is missing");
    CHECK(refusal<Fire>("\n" + std::string(65, '[')) == "line 2: fire: the JSON is nested more than 64 deep");
}

TEST_CASE("UTF-16 is decoded past U+FFFF, and half a pair in a comment hides nothing") {
    const std::string smile("\xd8\x3d\xde\x00", 4);
    CHECK(refusal<Fire>(as_utf16("{\"", true) + smile + as_utf16("\": 1}", true))
              .starts_with("fire: unknown key \"\xf0\x9f\x98\x80\""));
    CHECK(loaded<Fire>(as_utf16("{//", true) + smile.substr(0, 2) + as_utf16("\n\"speed\": 7\n}", true)).speed == 7);
}

TEST_CASE("UTF-16 is decoded on both sides of each change of length, and may not end in half a pair") {
    const std::pair<std::u16string_view, std::string_view> cases[] = {
        {u"\x7f", "\x7f"},
        {u"\x80", "\xc2\x80"},
        {u"\x7ff", "\xdf\xbf"},
        {u"\x800", "\xe0\xa0\x80"},
        {u"\xd7ff", "\xed\x9f\xbf"},
        {u"\xe000", "\xee\x80\x80"},
        {u"\xffff", "\xef\xbf\xbf"},
        {u"\xd800\xdc00", "\xf0\x90\x80\x80"},
        {u"\xdbff\xdfff", "\xf4\x8f\xbf\xbf"},
    };
    for (const auto& [units, utf8] : cases) {
        std::string bytes = as_utf16("\"", true);
        for (const char16_t unit : units) bytes += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
        detail::json::Reading reading;
        REQUIRE(detail::json::parse(bytes + as_utf16("\"", true), reading));
        CHECK(reading.document.root().text() == utf8);
    }
    CHECK(refusal<Fire>(as_utf16("{", true) + "\xd8}") ==
          "fire: the text is UTF-16, and is cut short within a character");
}

TEST_CASE("A fraction is told the unit of its field") {
    CHECK(refusal<Fan>(R"({"arc": 22.5})") ==
          "fan.arc: 22.5 is not a whole number; angles are whole millidegrees, so 22.5 degrees is 22500");
    for (const std::string& message : {refusal<Pattern>(R"({"Spiral": {"step": -0.5}})"),
                                       refusal<Crown>(R"({"tilt": -0.5})"), refusal<Fire>(R"({"spread": -0.5})"),
                                       refusal<Emitter>(R"({"spin": -0.5})"), refusal<Motion<2>>(R"({"turn": -0.5})"),
                                       refusal<Motion<3>>(R"({"seek": -0.5})"), refusal<Aim2>(R"({"Angle": -0.5})")})
        CHECK(message.ends_with("-0.5 is not a whole number; angles are whole millidegrees, so -0.5 degrees is -500"));

    const auto says = [](const std::string& message, const char* hint) { return message.find(hint) < message.size(); };
    CHECK(says(refusal<Fire>(R"({"speed": 900.5})"),
               "fire.speed: 900.5 is not a whole number; speeds are whole units a"));
    CHECK(says(refusal<Fire>(R"({"stack": {"step": 0.5}})"), "; speeds are whole units a tick"));
    CHECK(says(refusal<Fire>(R"({"rate": {"cost": 2.5}})"), "; a rate is charge / cost"));
    CHECK(says(refusal<Shot<2>>(R"({"pos": [0, 0.5]})"), "shot.pos[1]: 0.5 is not a whole number; lengths are whole"));
    CHECK(says(refusal<Shot<2>>(R"({"life": 0.5})"), "; times are whole ticks"));
    CHECK(says(refusal<Fire>(R"({"reload": 1.5})"), "; times are whole ticks"));
    CHECK(says(refusal<Shot<2>>(R"({"length": 0.5})"), "; lengths are whole"));
    CHECK(refusal<Turret>(R"({"arc": 0.5})") == "arc: 0.5 is not a whole number");
}

TEST_CASE("A pattern that fires nothing loads, with a warning") {
    using Lines = std::vector<std::string>;
    const Result<Fire> fire = read_json<Fire>("{\n\"pattern\": {\"Ring\": {}}}");
    REQUIRE(fire);
    CHECK(*fire == Fire{.pattern = Ring{0}});
    CHECK(fire.warnings() ==
          Lines{"line 2: fire.pattern.Ring.count: it is left out, which means 0, so the pattern fires nothing"});

    const Result<std::vector<Pattern>> list =
        read_json<std::vector<Pattern>>("[{\"Fan\": {\"count\": 1}}, {\"Spiral\": {\n\"arms\": 0}},\n{\"Fan\": "
                                        "{\"count\": 0}}, {\"Crown\": {\"count\": 0}}]");
    CHECK(list.warnings() == Lines{"line 2: [1].Spiral.arms: it is 0, so the pattern fires nothing",
                                   "line 3: [2].Fan.count: it is 0, so the pattern fires nothing",
                                   "line 3: [3].Crown.count: it is 0, so the pattern fires nothing"});

    CHECK(read_json<Fire>(R"({"burst": {"count": 0}, "stack": {"count": 0}})").warnings().empty());  // these count as 1
    CHECK(read_json<Fire>(R"({"pattern": {"Ring": {}}, "sped": 1})").warnings().empty());

    const Result<std::vector<Ring>> many = read_json<std::vector<Ring>>(write_json(std::vector<Ring>(130)));
    REQUIRE(many.warnings().size() == 101);
    CHECK(many.warnings().back() == "and 30 more");
}

TEST_CASE("A pool's list of shots is held to the limit before any is made") {
    CHECK(read_json<Shots<2>>(R"({"live": [{}, {}, {}]})", {.capacity = 2}).error().message ==
          "shots.live: 3 shots are past the limit of 2 slots; salvo::Limits can raise that");
}

TEST_CASE("A document is about the size of its text, which is at most 1 GiB") {
    const std::string zeros = write_json(std::vector<i32>(5'000));
    detail::json::Reading reading;
    REQUIRE(detail::json::parse(zeros, reading));
    CHECK(reading.document.size() < 2 * zeros.size());

    constexpr std::size_t size = (std::size_t{1} << 30) + 1;
    const std::unique_ptr<char[]> untouched(new char[size]);
    CHECK(refusal<Fire>({untouched.get(), size}) == "fire: the text has 1073741825 bytes, and the limit is 1 GiB");
}

TEST_CASE("write_json gives the text that nlohmann/json would") {
    const Game game = game_after(20);
    CHECK(write_json(game.sparks) == nlohmann::ordered_json(game.sparks).dump());
    CHECK(write_json(Turret{}) == R"({"arc":0,"a\"b\\\u0001":0})");
    Rng rng(6);
    for (int i = 0; i < 3'000; ++i) {
        const Fixed value = Fixed::from_raw(static_cast<i64>(test::any_word(rng)));
        REQUIRE(write_json(value) == Json(value).dump());
    }
}

TEST_CASE("A state that no run can reach is refused in JSON too") {
    const std::pair<const char*, const char*> pools[] = {
        {R"({"lasers": [], "version": 9})", "shots.version: it is from a newer salvo: version 9, and this one reads 5"},
        {R"({})", "shots.capacity: it is missing"},
        {R"({"capacity": 1048577})",
         "shots.capacity: 1048577 is past the limit of 1048576 slots; salvo::Limits can raise that"},
        {R"({"capacity": 2, "fresh": 3})", "shots.fresh: 3 slots are more than the capacity of 2"},
        {R"({"capacity": 1, "generations": [1, 1]})", "shots.generations: 2 slots are more than the capacity of 1"},
        {R"({"capacity": 4, "free": [0], "live": [{"index": 0}]})", "shots.live[0].index: slot 0 is listed twice"},
        {R"({"capacity": 4, "fresh": 4, "free": [1]})",
         "shots.free[0]: slot 1 is listed twice: it is also one of the fresh"},
        {R"({"capacity": 4, "fresh": 2, "free": [0]})", "shots: slot 1 is missing: it is not live, free or fresh"},
        {R"({"capacity": 4, "live": [{"index": 2}]})", "shots: slot 0 is missing: it is not live, free or fresh"},
        {R"({"capacity": 4, "live": [{"index": 4}]})", "shots.live[0].index: slot 4 is past the capacity of 4"},
        {R"({"capacity": 4, "live": [{}]})", "shots.live[0].index: it is missing"},
        {R"({"capacity": 4, "live": [{"index": 0, "shot": {"half": [0, -1]}}]})",
         "shots.live[0].shot.half[1]: -1 is negative"},
    };
    for (const auto& [text, message] : pools) CHECK(refusal<Shots<2>>(text) == message);
    CHECK(read_json<Shots<2>>(R"({"capacity": 1048577})", {.capacity = 1 << 21}));

    const std::pair<const char*, const char*> games[] = {
        {R"({"rng": {"state": [0, 0, 0, 0]}})", "rng.state: it is all zeros"},
        {R"({"fountain": {"phase": {"left": 1}}})", "fountain.phase: ready has no left, total or wait"},
        {R"({"fountain": {"phase": {"kind": "winding", "left": 2, "total": 1}}})", "fountain.phase: winding needs"},
        {R"({"fountain": {"phase": {"kind": "bursting", "left": 2}}})", "fountain.phase: bursting needs"},
        {R"({"fountain": {"phase": {"kind": "cooling"}}})", "fountain.phase: cooling needs"},
        {R"({"enemies": [{"body": {"slows": [{"num": 1, "ticks": 1}]}}]})", "enemies[0].body.slows[0]: its den is 0"},
        {R"({"enemies": [{"body": {"slows": [{"den": 1}]}}]})", "enemies[0].body.slows[0]: it has no ticks"},
        {R"({"enemies": [{"body": {"slows": [{"den": 2, "ticks": 1}]}}]})",
         "enemies[0].body.slows[0]: its ratio is not in"},
        {R"({"enemies": [{"body": {"slows": [{"den": 1, "ticks": 1}, {"den": 1, "ticks": 2}]}}]})",
         "enemies[0].body.slows[1]: its ratio is not above"},
    };
    for (const auto& [text, message] : games) CHECK(refusal<Game>(text).substr(0, std::strlen(message)) == message);
}

TEST_CASE("A syntax error hints at its usual cause, in text that is whole") {
    CHECK(refusal<Fire>(R"({"speed": 1 "windup": 2})").ends_with("(or is a comma missing?)"));
    CHECK(refusal<Fire>(R"({"speed": 1)").ends_with("(is a bracket left open?)"));
    const std::string curly = refusal<Fire>("{\xe2\x80\x9cspeed\xe2\x80\x9d: 1}");
    CHECK(curly.ends_with("(is that a curly quote?)"));
    CHECK(curly.find('\xe2') == std::string::npos);
}

TEST_CASE("Deep nesting is refused before it can exhaust the stack") {
    CHECK(refusal<Fire>(std::string(64, '[') + std::string(64, ']')) ==
          R"(fire: expected an object such as {"pattern": ...}, found a list)");
    CHECK(refusal<Fire>(std::string(100'000, '[')) == "fire: the JSON is nested more than 64 deep");
}

TEST_CASE("from_json throws the same refusals, and changes nothing") {
    Fire fire{.speed = 1};
    CHECK_THROWS_WITH(Json::parse(R"({"speed": 2, "windup": 0.5})").get_to(fire),
                      "[json.exception.other_error.501] fire.windup: 0.5 is not a whole number; times are whole ticks");
    CHECK(fire.speed == 1);
}

// The worked cases for numbers and emitters.
#include "support/vectors.hpp"

#include <salvo/emitter.hpp>

using namespace salvo;
using test::Json;

namespace {

Pattern pattern_from(const Json& json) {
    if (json == "Single") return Single{};
    const std::string name = json.begin().key();
    const Json& fields = json.front();
    if (name == "Fan") return Fan{fields["count"].get<u32>(), fields["arc"].get<Angle>()};
    if (name == "Ring") return Ring{fields["count"].get<u32>()};
    if (name == "Spiral") return Spiral{fields["arms"].get<u32>(), fields["step"].get<Angle>()};
    REQUIRE(name == "Crown");
    return Crown{fields["count"].get<u32>(), fields["tilt"].get<Angle>()};
}

Fire fire_from(const Json& json) {
    Fire fire{.pattern = pattern_from(json["pattern"]),
              .rate = {json["rate"]["charge"].get<u32>(), json["rate"]["cost"].get<u32>()},
              .windup = json["windup"].get<u32>(),
              .speed = json["speed"].get<i32>(),
              .spread = json["spread"].get<Angle>()};
    if (const Json& burst = json["burst"]; !burst.is_null())
        fire.burst = Burst{burst["count"].get<u32>(), burst["gap"].get<u32>(), burst["cooldown"].get<u32>()};
    return fire;
}

Aim2 aim2_from(const Json& json) {
    const Json& fields = json.front();
    if (json.contains("Angle")) return Aim2::angle(fields.get<Angle>());
    return Aim2::at(test::vec<2>(fields["target"]), test::vec<2>(fields["vel"]));
}

Aim3 aim3_from(const Json& json) {
    const Json& fields = json.front();
    if (json.contains("Basis")) return Aim3::basis(test::vec<3>(fields["forward"]), test::vec<3>(fields["up"]));
    return Aim3::at(test::vec<3>(fields["target"]), test::vec<3>(fields["vel"]), test::vec<3>(fields["up"]));
}

template <std::size_t N>
void check_volleys(const Json& json) {
    Emitter emitter(fire_from(json["fire"]));
    Rng rng(json["seed"].get<u64>());
    for (const Json& volley : json["volleys"]) {
        std::vector<Vec<N>> expected, fired;
        for (const Json& vel : volley) expected.push_back(test::vec<N>(vel));
        if constexpr (N == 2) emitter.volley2(test::vec<2>(json["origin"]), aim2_from(json["aim"]), rng, fired);
        if constexpr (N == 3) emitter.volley3(test::vec<3>(json["origin"]), aim3_from(json["aim"]), rng, fired);
        CHECK(fired == expected);
    }
}

template <std::size_t N>
std::optional<Fixed> intercept_of(const Json& json) {
    return intercept(test::vec<N>(json["from"]), test::vec<N>(json["target"]), test::vec<N>(json["vel"]),
                     json["speed"].get<i32>());
}

}  // namespace

TEST_CASE("Rng gives the worked draws") {
    for (const Json& json : test::cases("rng", 20)) {
        INFO(json.dump());
        Rng rng = Rng(json["seed"].get<u64>()).fork(json["fork"].get<u64>());
        for (const Json& next : json["next"]) CHECK(std::to_string(rng.next()) == next.get<std::string>());
        for (const Json& value : json["range"])
            CHECK(rng.range(json["lo"].get<i32>(), json["hi"].get<i32>()) == value.get<i32>());
    }
}

TEST_CASE("polar and atan2 give the worked results") {
    for (const Json& json : test::cases("math", 300)) {
        INFO(json.dump());
        CHECK(sim::polar(json["angle"].get<Angle>(), json["length"].get<i32>()) == test::vec<2>(json["polar"]));
        CHECK(sim::atan2(json["y"].get<i32>(), json["x"].get<i32>()) == json["atan2"].get<Angle>());
    }
}

TEST_CASE("Emitters keep the worked schedules") {
    for (const Json& json : test::cases("schedule", 100)) {
        INFO(json.dump());
        Emitter emitter = Emitter::with_charge(fire_from(json["fire"]), json["charge"].get<u32>());
        std::vector<u32> due;
        for (const Json& held : json["held"]) due.push_back(emitter.tick(held == 1));
        CHECK(due == json["volleys"].get<std::vector<u32>>());
    }
}

TEST_CASE("Emitters fire the worked volleys") {
    for (const Json& json : test::cases("volley", 400)) {
        INFO(json.dump());
        json["origin"].size() == 2 ? check_volleys<2>(json) : check_volleys<3>(json);
    }
}

TEST_CASE("intercept gives the worked times") {
    for (const Json& json : test::cases("intercept", 150)) {
        INFO(json.dump());
        const std::optional<Fixed> time = json["from"].size() == 2 ? intercept_of<2>(json) : intercept_of<3>(json);
        REQUIRE(time.has_value() == !json["ticks_x65536"].is_null());
        if (time) CHECK(detail::magnitude((*time / 65'536).raw() - json["ticks_x65536"].get<i64>()) <= 1);
    }
}

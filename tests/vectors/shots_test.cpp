#include "support/vectors.hpp"

#include <salvo/detail/self_test/gunnery.hpp>

#include <algorithm>

namespace {

using namespace salvo;
using test::Json;

Json json_of(ShotId id) { return Json::array({id.index, id.generation}); }

template <std::size_t N>
Span<N> span_of(const Json& json) {
    return {test::vec<N>(json["min"]), test::vec<N>(json["max"])};
}

template <std::size_t N>
Shot<N> shot_of(const Json& json) {
    return {.pos = test::vec<N>(json["pos"]),
            .vel = test::vec<N>(json["vel"]),
            .half = test::vec<N>(json["half"]),
            .life = json["life"].is_null() ? std::nullopt : std::optional(json["life"].get<u32>()),
            .pierce = json["pierce"],
            .tag = json["tag"]};
}

template <std::size_t N>
void play(const Json& scene) {
    Shots<N> shots(scene["capacity"].get<u32>());
    for (const Json& tick : scene["ticks"]) {
        Json ids = Json::array(), ended = Json::array(), strikes = Json::array();
        for (const Json& shot : tick["spawn"]) {
            const auto id = shots.spawn(shot_of<N>(shot));
            ids.push_back(id ? json_of(*id) : Json());
        }
        REQUIRE(ids.dump() == tick["ids"].dump());

        for (const Ended<N>& end : shots.step(span_of<N>(scene["bounds"])))
            ended.push_back(Json::array({json_of(end.id), end.end == End::left ? "Left" : "Expired"}));
        REQUIRE(ended.dump() == tick["ended"].dump());

        std::vector<Span<N>> targets;
        for (const Json& target : tick["targets"]) targets.push_back(span_of<N>(target));
        const auto refused = tick["refuse"].get<std::vector<u32>>();
        const auto accept = [&](ShotId, u32 target) { return std::count(refused.begin(), refused.end(), target) == 0; };
        for (const Strike<N>& hit :
             shots.collide(targets, accept, scene["sweep"] == "box" ? Sweep::box : Sweep::path)) {
            Json pos;
            for (std::size_t k = 0; k < N; ++k) pos.push_back(hit.pos[k]);
            strikes.push_back(Json::array({json_of(hit.shot), hit.target, hit.gone, pos}));
        }
        REQUIRE(strikes.dump() == tick["strikes"].dump());
        REQUIRE(std::to_string(detail::scene_hash(shots)) == tick["hash"].get<std::string>());
    }
}

}  // namespace

TEST_CASE("Pools give the worked cases") {
    int line = 0;
    for (const Json& scene : test::cases("shots", 40)) {
        CAPTURE(++line);
        scene["bounds"]["min"].size() == 2 ? play<2>(scene) : play<3>(scene);
    }
}

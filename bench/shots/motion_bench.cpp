// Motion, round shapes, layers and drawing, against the same work in float.
#include "../baseline/float_pool.hpp"
#include "../support/scene.hpp"

namespace bench {
namespace {

constexpr u32 crowd = 100'000;
constexpr i32 reach = 1 << 20;

Fixed between(Rng& rng, i32 low, i32 high) { return Fixed::ratio(rng.range(16 * low, 16 * high), 16); }

Motion<2> curving(Rng& rng) {
    return {.thrust = between(rng, 1, 8), .max_speed = 1'500_fx, .turn = rng.range(-2_deg, 2_deg)};
}
Motion<2> falling(Rng& rng) { return {.accel = {0_fx, between(rng, 1, 4)}}; }
Motion<2> tumbling(Rng& rng) { return {.accel = {0_fx, between(rng, 1, 4)}, .turn = rng.range(-2_deg, 2_deg)}; }
Motion<2> homing(Rng& rng) { return {.seek = rng.range(1_deg, 4_deg), .goal = static_cast<u32>(rng.below(8))}; }

struct Work {
    Motion<2> (*motion)(Rng&) = nullptr;
    u32 percent = 100;  ///< of the shots that have it
    u32 balls = 0;      ///< round targets to collide with
    bool draw = false;  ///< puts `draw` on the clock in place of the tick
};

template <class Pool>
auto fly(const Work work) {
    return [work](benchmark::State& state) {
        Pool pool(crowd + crowd / 8, {.motion = work.motion != nullptr});
        Rng rng(1);
        std::vector<Vec<2>> goals(8);
        std::vector<Target<2>> balls(work.balls);
        std::vector<Sprite<2>> sprites(crowd);
        for (Vec<2>& goal : goals) goal = scatter<2>(rng, reach);
        for (Target<2>& ball : balls) ball = Target<2>::ball(scatter<2>(rng, reach), rng.range(2'048, 4'096));

        const auto prepare = [&] {
            for (Vec<2>& goal : goals) goal += scatter<2>(rng, 512);
            for (Target<2>& ball : balls) ball = Target<2>::ball(ball.box.min + scatter<2>(rng, 512), ball.radius);
            while (pool.size() < crowd) {
                Shot<2> shot = random_shot<2>(rng, reach);
                if (work.balls != 0) shot.radius = std::exchange(shot.half, {}).x;
                work.motion&& rng.below(100) < work.percent ? void(pool.spawn(shot, work.motion(rng)))
                                                            : void(pool.spawn(shot));
            }
        };
        const auto tick = [&] {
            const std::size_t ended = pool.step(Aabb{}.grown(reach), goals).size();
            return ended + (balls.empty() ? 0 : pool.collide(std::span<const Target<2>>(balls)).size());
        };

        // Homing shots take a while to come round, and from then on the work is another.
        for (int warm_up = 0; warm_up < (work.motion == homing ? 60 : 3); ++warm_up) {
            prepare();
            tick();
        }
        Digest digest;
        for ([[maybe_unused]] auto round : state) {
            prepare();
            digest.add(work.draw ? tick() : timed(state, tick));
            if (work.draw)
                timed(state,
                      [&] { return pool.draw(std::span(sprites), {.alpha = 0.5F, .scale = 1.0F / 256}).data(); });
        }
        // Floats round another way, so only salvo's back ends are compared, and only on the same work.
        if (std::is_same_v<Pool, Shots<2>> && work.percent != 0) digest.publish(state);
    };
}

/// The crowded scene, in which shots can meet one target: the others are on another layer, or not there.
auto among_friends(u32 friends) {
    return [friends](benchmark::State& state) {
        constexpr i32 room = 100'000;
        Shots<2> shots(2'250);
        Rng rng(1), places(2);
        std::vector<Target<2>> targets{{.box = random_target<2>(places, room), .layers = 1}};
        while (targets.size() <= friends) targets.push_back({.box = random_target<2>(places, room), .layers = 2});
        Digest digest;
        for ([[maybe_unused]] auto round : state) {
            while (shots.size() < 2'000) {
                Shot<2> shot = random_shot<2>(rng, room);
                shot.layers = 1;
                shots.spawn(shot);
            }
            for (const Strike<2>& hit : timed(state, [&] {
                     shots.step(Aabb{}.grown(room));
                     return shots.collide(targets);
                 }))
                digest.add(hit.shot, hit.target);
        }
        digest.publish(state);
    };
}

void against_floats(const char* name, Work work) {
    const Row row{name, crowd, 20};
    add(row, "salvo", fly<Shots<2>>(work));
    add(row, "plain, float", fly<baseline::FloatPool>(work));
}

const Rows rows([] {
    against_floats("motion, thrust and turn", {.motion = curving});
    against_floats("motion, accel and turn", {.motion = tumbling});
    against_floats("motion, accel", {.motion = falling});
    against_floats("motion, homing", {.motion = homing});
    against_floats("collide 2D, round, 400 targets", {.balls = 400});
    against_floats("draw", {.draw = true});
    against_floats("draw, all with motion", {.motion = curving, .draw = true});

    const Row few = row_of("motion, on 1% of shots", crowd);
    add(few, "salvo", fly<Shots<2>>({.motion = curving, .percent = 1}));
    add(few, "all straight", fly<Shots<2>>({.motion = curving, .percent = 0}));

    const Row layered = row_of("collide 2D, 400 on other layers", 2'000);
    add(layered, "salvo", among_friends(400));
    add(layered, "without them", among_friends(0));
});

}  // namespace
}  // namespace bench

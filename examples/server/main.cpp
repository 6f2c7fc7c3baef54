// A round on a shooter's server. A rifleman with lag fires at running soldiers through a fence, each soldier's client
// is sent the bullets that come near, and a grenade rolls to rest.
#include <salvo/flight.hpp>
#include <salvo/lob.hpp>
#include <salvo/world.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

using namespace salvo;

constexpr i32 metre = 1000;
constexpr std::array gravity{0_fx, 0_fx, -2.725_fx};  // 9.81 metres a second squared, at 60 ticks a second
constexpr Motion<3> ballistics{.accel = gravity, .drag = 0.000001_fx};
constexpr u32 squad = 8, lag = 6, last_tick = 600;
constexpr std::uint8_t earth = 1, wood = 2;
constexpr std::array limb_names{"head", "chest", "left arm", "right arm", "left leg", "right leg"};

/// Loads what the server and each client share: uneven ground, and a fence of planks.
World<3> level(u32 history) {
    World<3> world({.bounds = Aabb3{}.grown(400 * metre), .history = history});
    std::vector<i32> heights(std::size_t{81} * 81);
    for (i32& height : heights) height = world.rng().range(-300, 0);
    const HeightMap ground{{-200 * metre, -200 * metre, 0}, {5 * metre, 5 * metre}, {81, 81}, heights};
    const Vec<3> fence[] = {{20 * metre, 0, -300},
                            {20 * metre, 8 * metre, -300},
                            {20 * metre, 8 * metre, 2 * metre},
                            {20 * metre, 0, 2 * metre}};
    if (!world.add_height_map(ground, {.material = earth}) ||
        !world.add_mesh(fence, {0, 1, 2, 0, 2, 3}, {.material = wood}))
        std::abort();
    world.set_material(earth, {.glance = 5_deg});
    world.set_material(wood, {.resistance = 20_fx, .sheet = 25});
    return world;
}

/// Where a soldier stands at a tick. Each runs to and fro across the line of fire.
Vec<3> feet(u64 soldier, u64 tick) {
    const auto n = static_cast<i32>(soldier), stride = static_cast<i32>((tick + 50 * soldier) % 400);
    return {(30 + 20 * n) * metre, 15 * n * metre + std::abs(stride - 200) * (30 + 10 * n), 0};
}

BodyId add_soldier(World<3>& world, u64 soldier) {
    const Vec<3> at = feet(soldier, 0);
    const auto limb = [&](Vec<3> a, Vec<3> b, i32 radius) { return Target<3>::capsule(at + a, at + b, radius); };
    const BodyId body = world.add({limb({0, 0, 1650}, {0, 0, 1700}, 110), limb({0, 0, 1000}, {0, 0, 1350}, 180),
                                   limb({0, 240, 1400}, {0, 330, 900}, 60), limb({0, -240, 1400}, {0, -330, 900}, 60),
                                   limb({0, 100, 800}, {0, 200, 90}, 90), limb({0, -100, 800}, {0, -200, 90}, 90)},
                                  {.data = soldier, .pivot = at});
    world.watch(body, Target<3>::ball({}, 5 * metre), 30);  // half a second's warning
    return body;
}

/// The bullet that the rifleman fired at a tick, at what he then saw. His hand shakes a little.
void fire(World<3>& world, u64 seen, bool compensate) {
    const Vec<3> muzzle{0, 0, 1500};
    const u64 soldier = world.rng().below(squad);
    const Vec<3> at = feet(soldier, seen),
                 mark = at + Vec<3>{0, world.rng().range(-300, 300), world.rng().range(500, 1800)};
    Motion<3> motion = ballistics;
    if (const auto aim = lob(muzzle, mark, feet(soldier, seen + 1) - at, 12 * metre, ballistics)) motion.vel = aim->vel;
    if (!world.spawn_as_of(compensate ? seen : world.ticks(), {.pos = muzzle, .life = 60}, motion)) std::abort();
}

struct Score {
    std::array<u32, limb_names.size()> limbs{};
    u32 hits = 0, planks = 0, sent = 0;
    std::size_t bytes = 0;
};

Score play_rifle(bool compensate) {
    World<3> server = level(lag);
    std::vector<World<3>> clients(squad, level(0));
    std::vector<BodyId> soldiers;
    while (soldiers.size() < squad) soldiers.push_back(add_soldier(server, soldiers.size()));

    Score score;
    for (u64 tick = 0; tick < last_tick; ++tick) {
        for (u32 soldier = 0; soldier < squad; ++soldier) server.move(soldiers[soldier], feet(soldier, tick + 1));
        if (tick >= lag && tick % 6 == 0) fire(server, tick - lag, compensate);

        const Events<3> events = server.tick();
        for (const RegionEvent<3>& near_one : events.entered) {
            if (clients[near_one.body_data].unpack(near_one.packed)) ++score.sent;  // by way of the network
            score.bytes += near_one.packed.size();
        }
        for (World<3>& client : clients) client.tick();
        for (const StrikeEvent<3>& strike : events.strikes) {
            score.planks += strike.material == wood;
            if (!strike.body) continue;
            ++score.hits;
            ++score.limbs[strike.part];
        }
    }
    return score;
}

/// Says whether the grenade lay still when its fuse ran out, and hurt someone.
bool play_grenade() {
    World<3> world = level(0);
    add_soldier(world, 0);
    const Vec<3> hand{10 * metre, 0, 1800};
    const auto arc = lob(hand, Vec<3>{26 * metre, 4 * metre, 0}, 230, gravity, Loft::high);
    if (!arc) return false;
    world.spawn({.pos = hand, .life = 360, .pierce = UINT32_MAX, .radius = 40},
                {.accel = gravity, .vel = arc->vel, .restitution = 0.4_fx, .friction = 0.5_fx});

    for (;;) {
        for (const EndEvent<3>& grenade : world.tick().endings) {
            std::vector<Exposure> hurt;
            for (const Exposure& one : world.blast(hurt, grenade.pos, 8 * metre))
                std::printf("The grenade saw %d%% of a soldier, %d mm away.\n", (one.share * 100).round(),
                            one.distance);
            return grenade.vel == Vec<3>{} && !hurt.empty();
        }
    }
}

}  // namespace

int main() {
    const Score fair = play_rifle(true), late = play_rifle(false);
    for (std::size_t limb = 0; limb < limb_names.size(); ++limb)
        std::printf("%-10s %3u hits\n", limb_names[limb], fair.limbs[limb]);
    std::printf("%u bullets hit, and %u went through the fence. With no lag compensation, %u would have hit.\n",
                fair.hits, fair.planks, late.hits);
    std::printf("The clients were sent %u bullets, in %zu bytes.\n", fair.sent, fair.bytes);
    return play_grenade() && fair.hits > late.hits && fair.planks != 0 && fair.sent >= fair.hits ? 0 : 1;
}

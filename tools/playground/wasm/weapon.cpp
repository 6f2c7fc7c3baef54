// What the page needs and the C interface lacks: JSON weapons, and the places of started emitters. It is linked with
// the JavaScript package's module, and works on its objects. page/play/weapon.ts and script.ts are the other side.
#include "../../../bindings/c/src/objects.hpp"
#include "emitters.hpp"

#include <salvo/json.hpp>

using namespace salvo;
using namespace salvo::detail::c;

namespace playground {

struct Weapon {
    Fire fire;
    Motion<2> motion;
    std::optional<u32> life;

    static constexpr auto salvo_fields() { return "fire motion? life?"; }
};

struct Loaded {
    Weapon weapon;
    std::string json;
};

}  // namespace playground

using playground::Loaded;
using playground::Weapon;

namespace {

Result<Weapon> read_weapon(std::string_view text, bool only_fire) {
    if (!only_fire) return read_json<Weapon>(text);
    const Result<Fire> fire = read_json<Fire>(text);
    if (!fire) return fire.error();
    return Weapon{*fire, {}, {}};
}

}  // namespace

#ifdef __wasm__
#define SALVO_PAGE_CALLS(name) extern "C" [[clang::export_name(#name)]]
#else
#define SALVO_PAGE_CALLS(name) extern "C"
#endif

/// Reads a weapon, or with `only_fire` a `Fire` alone, and gives its `Fire` to the emitter.
SALVO_PAGE_CALLS(weapon_read)
salvo_status weapon_read(const char* text, u32 size, bool only_fire, salvo_emitter emitter, Loaded** loaded) {
    return run_on<Emitter>(__func__, emitter, "emitter", [&](Call& call, Emitter& gun, Object&) {
        const Result<Weapon> weapon = read_weapon({text, size}, only_fire);
        if (!call.accept(weapon, SALVO_ERROR_INPUT)) return;
        gun = Emitter(weapon->fire);
        *loaded = new Loaded{*weapon, write_json(*weapon)};
    });
}

SALVO_PAGE_CALLS(weapon_free)
void weapon_free(const Loaded* loaded) { delete loaded; }

/// The weapon as strict JSON, with every name spelt as the library does.
SALVO_PAGE_CALLS(weapon_json)
const char* weapon_json(const Loaded* loaded) { return loaded->json.c_str(); }

/// The mean ticks from one attack to the next, found by playing ten minutes. It is 0 if no second attack came.
SALVO_PAGE_CALLS(weapon_period)
double weapon_period(const Loaded* loaded) {
    const Fire& fire = loaded->weapon.fire;
    const u64 burst = fire.burst ? detail::greater<u32>(fire.burst->count, 1) : 1;
    Emitter gun(fire);
    u64 volleys = 0, attacks = 0, first_attacks = 0;
    u32 first = 0, last = 0;
    for (u32 tick = 0; tick != 36'000; ++tick) {
        volleys += gun.tick(true);
        if (volleys / burst == attacks) continue;
        if (attacks == 0) {
            first = tick;
            first_attacks = volleys / burst;
        }
        attacks = volleys / burst;
        last = tick;
    }
    return last == first ? 0 : (last - first) / static_cast<double>(attacks - first_attacks);
}

/// Plays a tick of the emitter. `report` gets the shots that the pool refused, and whether the tick asked for more than
/// `max_volley`. Unlike the C interface, it then fires as many as it may, as C++ does.
SALVO_PAGE_CALLS(weapon_shoot)
salvo_status weapon_shoot(const Loaded* loaded, salvo_emitter emitter, salvo_pool pool, salvo_rng rng, i32 x, i32 y,
                          u32 tag, u32* report) {
    return run_on<Emitter>(__func__, emitter, "emitter", [&](Call& call, Emitter& gun, Object&) {
        Shots<2>* const shots = find_as<Shots<2>>(call, pool, "pool");
        Rng* const generator = find_as<Rng>(call, rng, "rng");
        if (shots == nullptr || generator == nullptr) return;
        const auto& [fire, motion, life] = loaded->weapon;
        const Shot<2> shot{.life = life, .tag = tag};
        const u64 volley = u64{detail::count_of(fire.pattern)} * detail::greater<u32>(fire.stack.count, 1);
        const u32 volleys = Emitter(gun).tick(true);
        const Firing fired = motion == Motion<2>{}
                                 ? gun.shoot(*shots, shot, Aim2::at({x, y}), true, *generator)
                                 : gun.shoot(*shots, shot, Aim2::at({x, y}), true, *generator, motion);
        report[0] = fired.refused;
        report[1] = volleys != 0 && volley > max_volley / volleys;
    });
}

/// Writes the places of up to `room` emitters that a pattern has started.
SALVO_PAGE_CALLS(started_emitters)
salvo_status started_emitters(salvo_world world, u32 pattern, Vec<2>* places, u32 room, u32* count) {
    return run_on<World<2>>(__func__, world, "world", [&](Call&, World<2>& found, Object&) {
        *count = playground::list_started(found, {pattern}, {places, room});
    });
}

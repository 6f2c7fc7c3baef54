// Emitters.
#include "common.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

static_assert(u32{SALVO_PHASE_READY} == Phase::ready && u32{SALVO_PHASE_WINDING} == Phase::winding &&
              u32{SALVO_PHASE_BURSTING} == Phase::bursting && u32{SALVO_PHASE_COOLING} == Phase::cooling);

Pattern pattern_of(Call& call, const salvo_fire& fire) {
    if (fire.angle != 0 &&
        (fire.volley == SALVO_VOLLEY_SINGLE || fire.volley == SALVO_VOLLEY_RING || fire.volley == SALVO_VOLLEY_SPHERE))
        call.refuse("angle", "tilts a cone, and otherwise is only for a fan, a spiral or a crown");
    switch (call.at_most(fire.volley, SALVO_VOLLEY_CONE, "volley")) {
    case SALVO_VOLLEY_FAN: return Fan{fire.count, fire.angle};
    case SALVO_VOLLEY_RING: return Ring{fire.count};
    case SALVO_VOLLEY_SPIRAL: return Spiral{fire.count, fire.angle};
    case SALVO_VOLLEY_CROWN: return Crown{fire.count, fire.angle};
    case SALVO_VOLLEY_SPHERE: return Sphere{fire.count};
    case SALVO_VOLLEY_CONE: return Cone{fire.count, fire.angle};
    default: break;
    }
    if (fire.count > 1) call.refuse("count", "is ", fire.count, ", but the volley is a single shot");
    return Single{};
}

Fire read_fire(Call& call, const salvo_fire* from) {
    const salvo_fire given = read_one(call, from, "fire");
    const Burst burst{given.burst_count, given.burst_gap, given.burst_cooldown};
    const Fire fire{.pattern = pattern_of(call, given),
                    .rate = {given.charge, given.cost},
                    .burst = burst != Burst{} ? std::optional(burst) : std::nullopt,
                    .windup = given.windup,
                    .speed = given.speed,
                    .spread = given.spread,
                    .muzzle = given.muzzle,
                    .stack = {given.stack_count, given.stack_step},
                    .swept = given.swept,
                    .magazine = given.magazine,
                    .reload = given.reload};
    if (const u64 size = volley_size(fire); size > max_volley)
        call.refuse("", "has ", size, " shots in a volley, and the most is ", max_volley);
    return fire;
}

}  // namespace

salvo_status salvo_emitter_create(const salvo_fire* fire, uint32_t charge, salvo_emitter* emitter) {
    return run(__func__, [&](Call& call) {
        const Fire settings = read_fire(call, fire);
        if (call.has(emitter, "emitter")) create(Emitter::with_charge(settings, charge), emitter);
    });
}

salvo_status salvo_emitter_set_fire(salvo_emitter emitter, const salvo_fire* fire) {
    return run_on<Emitter>(__func__, emitter, "emitter", [&](Call& call, Emitter& gun, Object&) {
        const Fire settings = read_fire(call, fire);
        if (call.ok()) gun.fire = settings;
    });
}

salvo_status salvo_emitter_reload(salvo_emitter emitter) {
    return run_on<Emitter>(__func__, emitter, "emitter", [](Call&, Emitter& gun, Object&) { gun.reload(); });
}

salvo_status salvo_emitter_states(const salvo_emitter* emitters, uint32_t count, salvo_emitter_state* states) {
    return run(__func__, [&](Call& call) {
        for (const salvo_emitter handle : call.list(emitters, count, "emitters"))
            find_as<Emitter>(call, handle, "an emitter");
        for (salvo_emitter_state& state : call.list(states, count, "states")) {
            const Emitter& gun = *find_as<Emitter>(call, *emitters++, "");
            const auto [phase, left, total, wait] = gun.phase();
            state = {phase, left, total, wait, gun.charge(), gun.rounds(), gun.reloading(), gun.spin()};
        }
    });
}

salvo_status salvo_pool_shoot(salvo_pool pool, salvo_rng rng, const salvo_emitter* emitters, uint32_t count,
                              const salvo_shot* shots, const salvo_motion* motions, const salvo_aim* aims,
                              const bool* triggers, salvo_report* report) {
    return on_pool(__func__, pool, [&](Call& call, auto& into, Object& object) {
        if (Rng* const generator = find_as<Rng>(call, rng, "rng"))
            shooting(emitters, count, shots, motions, aims, triggers, report)(call, into, object, *generator,
                                                                              detail::IgnoreSpawns{});
    });
}

// Players of pattern files and of BulletML.
#include "values.hpp"

using namespace salvo;
using namespace salvo::detail::c;

namespace {

template <class Player>
using HandleOf = std::conditional_t<std::same_as<Player, script::Player>, script::Handle, bulletml::Handle>;

salvo_status on_player(const char* function, salvo_player player, const auto& work) noexcept {
    return run_on<script::Player, bulletml::Player>(function, player, "player", work);
}

salvo_status on_script(const char* function, salvo_player player, const auto& work) noexcept {
    return run_on<script::Player>(function, player, "player", work);
}

script::Settings read_settings(Call& call, const salvo_pattern_def& def) {
    const Span<2> field = read<2>(call, def.field, "field");
    if (def.scale <= 0) call.refuse("scale", "is ", def.scale, ", and must be positive");
    return {.scale = def.scale,
            .field = field != Span<2>{} ? std::optional(field) : std::nullopt,
            .facing = def.facing,
            .rank = read(call, def.rank, "rank"),
            .aim = def.aim,
            .layers = def.layers,
            .owner = optional(def.owner)};
}

Options needs(const script::Player& player) noexcept { return player.program()->options(); }
Options needs(const bulletml::Player& /*player*/) noexcept { return {.motion = true}; }

salvo_report report_of(const script::Report& report) noexcept {
    const script::Overrun first = report.overrun.value_or(script::Overrun{.cause = ""});
    return {report.fired, report.refused, report.stopped, first.line, first.cause.data()};
}

salvo_report report_of(const bulletml::Report& report) noexcept {
    return {report.fired, report.refused, report.stopped, 0, report.stopped != 0 ? "too many steps in one tick" : ""};
}

}  // namespace

salvo_status salvo_player_create(salvo_program program, uint32_t capacity, salvo_player* player) {
    const auto make = [&]<class Program>(Call& call, const Program& file, Object&) {
        call.at_most(capacity, detail::most_slots, "capacity");
        if (!call.has(player, "player")) return;
        const auto player_for = [&](u32 scripts) {
            if constexpr (std::same_as<Program, script::Program>)
                return script::Player(file, scripts);
            else
                return bulletml::Player({&file, 1}, scripts);
        };
        const auto empty = player_for(0);
        if (call.has_memory(capacity * detail::stage_of(empty).memory_per_slot())) create(player_for(capacity), player);
    };
    return run_on<script::Program, bulletml::Program>(__func__, program, "program", make);
}

salvo_status salvo_player_start(salvo_player player, const char* name, const salvo_pattern_def* def,
                                const char* const* parameters, const double* values, uint32_t count,
                                salvo_id* pattern) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object& object) {
        const salvo_pattern_def given = read_one(call, def, "def");
        const Vec<2> origin = read<2>(call, given.origin, "origin");
        const script::Settings settings = read_settings(call, given);
        const auto arguments = read_arguments(call, object, parameters, values, count);
        if (!call.has(name, "name")) return;
        const Result<script::Handle> started = script.start(name, origin, settings, arguments);
        if (call.accept(started)) give(pattern, to_c(*started));
    });
}

salvo_status salvo_player_start_bulletml(salvo_player player, const salvo_pattern_def* def, const salvo_shot* shot,
                                         salvo_id* pattern) {
    return run_on<bulletml::Player>(__func__, player, "player", [&](Call& call, bulletml::Player& script, Object&) {
        const salvo_pattern_def given = read_one(call, def, "def");
        const Vec<2> origin = read<2>(call, given.origin, "origin");
        const script::Settings settings = read_settings(call, given);
        if (settings.field) call.refuse("field", "is only for pattern files");
        Shot<2> bullet = read<2>(call, read_one(call, shot, "shot"));
        bullet.layers &= settings.layers;
        if (settings.owner) bullet.owner = settings.owner;
        if (!call.ok()) return;
        call.enter();
        if (const auto started =
                script.start(0, origin, {settings.scale, settings.rank, bullet, settings.aim, settings.facing}))
            give(pattern, to_c(*started));
        else
            call.refuse("player", "has no room: its capacity is ", script.capacity());
    });
}

salvo_status salvo_player_stop(salvo_player player, const salvo_id* patterns, uint32_t count, bool* live) {
    return on_player(__func__, player, [&]<class Player>(Call& call, Player& script, Object&) {
        each_id<HandleOf<Player>>(call, patterns, count, live, [&](auto handle, u32) { return script.stop(handle); });
    });
}

salvo_status salvo_player_move(salvo_player player, const salvo_id* patterns, uint32_t count, const salvo_vec* origins,
                               const int32_t* facings, bool* live) {
    return on_player(__func__, player, [&]<class Player>(Call& call, Player& script, Object& object) {
        constexpr bool turns = std::same_as<Player, script::Player>;
        if (!turns && facings != nullptr) call.refuse("facings", "must be null for BulletML");
        const auto places = read_points<2>(call, object, origins, count, "origins");
        each_id<HandleOf<Player>>(call, patterns, count, live, [&](auto handle, u32 i) {
            if constexpr (turns)
                if (facings != nullptr) return script.move(handle, places[i], facings[i]);
            return script.move(handle, places[i]);
        });
    });
}

salvo_status salvo_player_positions(salvo_player player, const salvo_id* patterns, uint32_t count, salvo_vec* origins,
                                    bool* live) {
    return on_player(__func__, player, [&]<class Player>(Call& call, Player& script, Object&) {
        each_id<HandleOf<Player>>(call, patterns, count, live, [&](auto handle, u32 i) {
            const std::optional<Vec<2>> position = script.position(handle);
            give(origins, to_c(position.value_or(Vec<2>{})), i);
            return position.has_value();
        });
    });
}

salvo_status salvo_player_set_rank(salvo_player player, const salvo_id* patterns, uint32_t count, double rank,
                                   bool* live) {
    return on_player(__func__, player, [&]<class Player>(Call& call, Player& script, Object&) {
        const Fixed value = read(call, rank, "rank");
        each_id<HandleOf<Player>>(call, patterns, count, live,
                                  [&](auto handle, u32) { return script.set_rank(handle, value); });
    });
}

salvo_status salvo_player_set_budget(salvo_player player, uint32_t steps) {
    return on_player(__func__, player, [&](Call&, auto& script, Object&) { script.set_budget(optional(steps)); });
}

salvo_status salvo_player_tick(salvo_player player, salvo_pool pool, salvo_rng rng, const salvo_vec* aims,
                               uint32_t count, salvo_report* report) {
    return on_player(__func__, player, [&](Call& call, auto& script, Object& object) {
        Shots<2>* const shots = find_as<Shots<2>>(call, pool, "pool");
        Rng* const generator = find_as<Rng>(call, rng, "rng");
        const auto points = read_points<2>(call, object, aims, count, "aims");
        if (!call.ok()) return;
        if (const char* const lacking = detail::lang::lacking_option(shots->options(), needs(script)))
            call.refuse("pool", "was made with too little \"", lacking, "\" for this program");
        else
            give(report, report_of(script.tick(*shots, points, *generator)));
    });
}

salvo_status salvo_player_fired(salvo_player player, const salvo_fired** fired, uint32_t* count) {
    return run_on<bulletml::Player>(__func__, player, "player", [&](Call& call, auto& script, Object& object) {
        if (!wants_list(call, fired, count)) return;
        object.give_list(script.fired(), fired, count, [](const bulletml::Fired& bullet) {
            return salvo_fired{to_c(bullet.id), to_c(bullet.handle), bullet.label.data()};  // it views a whole string
        });
    });
}

salvo_status salvo_player_set_field(salvo_player player, const salvo_id* patterns, uint32_t count,
                                    const salvo_box* field, bool* live) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object&) {
        const Span<2> box = read<2>(call, field, "field");
        if (box.empty()) call.refuse("field", "is empty");
        each_id<script::Handle>(call, patterns, count, live,
                                [&](script::Handle handle, u32) { return script.set_field(handle, box); });
    });
}

salvo_status salvo_player_set_parameter(salvo_player player, const salvo_id* pattern, const char* name, double value,
                                        bool* live) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object&) {
        const Fixed chosen = read(call, value, "value");
        if (!call.has(pattern, "pattern") || !call.has(name, "name")) return;
        const auto handle = from_c<script::Handle>(*pattern);
        const bool held = detail::stage_of(script).holds(handle);
        if (!held || call.accept(script.set_parameter(handle, name, chosen))) give(live, held);
    });
}

salvo_status salvo_player_signal(salvo_player player, const salvo_id* pattern, const char* name, bool* live) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object&) {
        if (!call.has(name, "name")) return;
        if (!call.accept(detail::lang::find_named("signal", script.program()->signal_names(), name))) return;
        give(live, pattern != nullptr ? script.signal(from_c<script::Handle>(*pattern), name) : script.signal(name));
    });
}

salvo_status salvo_player_sent_signals(salvo_player player, const salvo_signal** sent, uint32_t* count) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object& object) {
        if (!wants_list(call, sent, count)) return;
        object.give_list(script.sent_signals(), sent, count, [](const script::Signal& signal) {
            return salvo_signal{to_c(signal.handle), to_c(signal.pos), signal.name.data()};  // it views a whole string
        });
    });
}

salvo_status salvo_player_report_strikes(salvo_player player, salvo_pool pool, salvo_scene scene) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object&) {
        find_as<Shots<2>>(call, pool, "pool");
        const Scene<2>* const world = find_as<Scene<2>>(call, scene, "scene");
        if (call.ok()) script.report_strikes(find(call, pool, "pool")->strikes, *world);
    });
}

salvo_status salvo_player_reload(salvo_player player, salvo_program program, salvo_pool pool) {
    return on_script(__func__, player, [&](Call& call, script::Player& script, Object&) {
        const script::Program* const file = find_as<script::Program>(call, program, "program");
        Shots<2>* const shots = find_as<Shots<2>>(call, pool, "pool");
        if (call.ok()) call.accept(script.reload(*file, *shots), SALVO_ERROR_INPUT);
    });
}

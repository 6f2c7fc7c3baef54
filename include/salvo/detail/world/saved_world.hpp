// What is saved of a World: its pool, its level, its bodies, and each program's patterns with the bytes of its player.
#pragma once

#include "../saves/plain_pool.hpp"
#include "../saves/pool_binary.hpp"
#include "../saves/saved_scene.hpp"
#include "materials.hpp"
#include "planes.hpp"
#include "regions.hpp"
#include "rewind.hpp"

namespace salvo {
inline namespace SALVO_ABI {

template <std::size_t N>
class World;

namespace detail {

struct AnyWorld;

template <>
struct Access::Inside<AnyWorld> {
    static auto& state(auto& world) noexcept { return world.state_; }
};

[[nodiscard]] auto& state_of(auto& world) noexcept { return Access::Inside<AnyWorld>::state(world); }

template <std::size_t N>
struct OwnPool<World<N>> {
    [[nodiscard]] static PoolState<N>& state(World<N>& world) noexcept { return state_of(world).pool(); }
};

template <std::size_t N>
struct SavedBody {
    BodyId id{};
    Body<N> body{};
    BodyChange<N> change{};
    std::vector<Target<N>> parts{};  ///< Where they are, but not turned.
    std::vector<u32> chain{};        ///< Those of the parts, and then those of their grazes.

    friend bool operator==(const SavedBody&, const SavedBody&) = default;
};

template <std::size_t N>
struct SavedPastTick {
    Fixed pace{1};
    std::vector<u32> keys{};
    std::vector<SavedBody<N>> bodies{};

    friend bool operator==(const SavedPastTick&, const SavedPastTick&) = default;
};

struct SavedProgram {
    u64 identity = 0;
    std::vector<char> name{};
    std::vector<Play> patterns{};
    u32 version = 0;  ///< That of the player's bytes.
    std::vector<u8> player{};
};

/// All of a world but its pool and its level.
template <std::size_t N>
struct SavedRest {
    WorldBasics<N> basics{};
    std::vector<std::vector<char>> looks{};
    std::vector<u32> keys{};  ///< See `Bodies::last_key`.
    std::vector<SavedBody<N>> bodies{};
    std::vector<SavedProgram> programs{};
    OptionalParts<N> parts{};
    std::vector<SavedPastTick<N>> past{};
    u64 meshes = 0;  ///< Their fingerprint.
};

template <std::size_t N>
struct SavedWorld {
    Shots<N> shots{0};
    SavedScene<N> level{};
    SavedRest<N> rest{};
};

// clang-format off
template <> inline constexpr std::string_view described<ClashLayers> = "ClashLayers: layers other_layers";
template <> inline constexpr std::string_view described<PlaySettings> = "PlaySettings: body? owner? target? layers? data? facing? rank? held? paused? radius? other_targets? plane@5";
template <> inline constexpr std::string_view described<Play> = "Play: id index generation settings clicked? place body_pos? body_angle? turned@5 origin@5 body_depth@5";
template <> inline constexpr std::string_view described<PatternPlane> = "Plane: right down";
template <> inline constexpr std::string_view described<MaterialRules> = "MaterialRules: resistance? glance? glance_keep? sheet?";
template <> inline constexpr std::string_view described<KnownMaterial> = "Material: number rules";
template <> inline constexpr std::string_view described<LateShot> = "Late: shot ticks";
template <> inline constexpr std::string_view described<Sheet> = "Sheet: pattern plane origin";
template <> inline constexpr std::string_view described<Twin> = "Twin: generation shot is_driven may_change";
template <> inline constexpr std::string_view described<FlatShots> = "Flat: shots twins sheets edited";
template <std::size_t N> inline constexpr std::string_view described<Region<N>> = "Region: body area ahead shots";
template <std::size_t N> inline constexpr std::string_view described<OptionalParts<N>> = "Parts: materials? history? late? regions? flat?";
template <std::size_t N> inline constexpr std::string_view described<SavedPastTick<N>> = "PastTick: pace keys bodies";
template <> inline constexpr std::string_view described<SavedProgram> = "Program: identity name patterns version player";
template <std::size_t N> inline constexpr std::string_view described<Body<N>> = "Body: pos moved? angle? data? graze? invulnerable? pace? axis?";
template <std::size_t N> inline constexpr std::string_view described<BodyChange<N>> = "Change: turned jumped";
template <std::size_t N> inline constexpr std::string_view described<SavedBody<N>> = "WorldBody: id body change? parts chain";
template <std::size_t N> inline constexpr std::string_view described<ShotEvent<N>> = "ShotEvent: shot data owner pattern look age pos vel values?";
template <std::size_t N> inline constexpr std::string_view described<WorldBasics<N>> = "Basics: bounds field? scale clash? rng pace? lead? ticks played? refused? cancelled? departed?";
template <std::size_t N> inline constexpr std::string_view described<SavedRest<N>> = "Rest: basics looks? keys? bodies? programs? parts@5 past@5 meshes@5";
template <std::size_t N> inline constexpr std::string_view described<SavedWorld<N>> = "World: shots level rest";
// clang-format on

/// The first version of the formats that has worlds.
inline constexpr u32 first_world_version = 4;
/// The first that has their optional parts, and meshes.
inline constexpr u32 first_parts_version = 5;

template <std::size_t N>
[[nodiscard]] u64 fingerprint_of_meshes(const WorldState<N>& world) noexcept {
    const Meshes* const meshes = world.bodies.targets().meshes();
    return meshes != nullptr ? meshes->fingerprint : 0;
}

/// The bytes of a SavedRest. They are written without making one, so that `save` allocates nothing.
template <std::size_t N>
class RestWriter {
public:
    explicit RestWriter(const WorldState<N>& world) noexcept : world_(world) {}

    [[nodiscard]] u32 version() const {
        bool is_new = world_.parts != OptionalParts<N>{} || fingerprint_of_meshes(world_) != 0;
        for (u32 slot = 0; slot < world_.bodies.slot_count(); ++slot)
            is_new |= world_.bodies.material(slot) != 0 && world_.bodies.has(world_.bodies.id(slot));
        u32 needed = is_new ? first_parts_version : first_world_version;
        each_program([&](const KnownProgram& program) {
            needed = greater(needed, greater(program.player->version(), version_needed(program.plays)));
        });
        return needed;
    }

    /// It holds for as long as the bodies, looks, patterns and optional parts are no more than they are now.
    [[nodiscard]] std::size_t bound() const {
        std::size_t sum = Binary<SavedRest<N>>::bound(nullptr) + Binary<WorldBasics<N>>::bound(&world_.basics);
        for (const std::string& look : world_.looks) sum += sizeof(u64) + look.size();
        const auto bound_of = [](const Bodies<N>& bodies) {
            return Binary<SavedPastTick<N>>::bound(nullptr) +
                   bodies.slot_count() *
                       (2 * sizeof(u32) + Binary<SavedBody<N>>::bound(nullptr) + Binary<Target<N>>::bound(nullptr));
        };
        sum += Binary<OptionalParts<N>>::bound(&world_.parts) + bound_of(world_.bodies);
        for (const auto& tick : world_.past) sum += bound_of(tick->bodies);
        if (const std::size_t ticks = world_.parts.history; ticks != 0)
            sum += (ticks + 1 - world_.past.size()) * bound_of(world_.bodies);
        each_program([&](const KnownProgram& program) {
            sum += Binary<SavedProgram>::bound(nullptr) + program.name.size() +
                   Binary<std::vector<Play>>::bound(&program.plays) + program.player->bound();
        });
        return sum;
    }

    void save(auto& out) const {
        put(world_.basics, out);
        out.put(u64{world_.looks.size()});
        for (const std::string& look : world_.looks) put_text(look, out);

        put_bodies(world_.bodies, out);

        u64 count = 0;
        each_program([&](const KnownProgram&) { ++count; });
        out.put(count);
        each_program([&](const KnownProgram& program) { put_program(program, out); });

        if (out.version < first_parts_version) return;
        put(world_.parts, out);
        out.put(u64{world_.past.size()});
        for (const auto& tick : world_.past) {
            put(tick->pace, out);
            put_bodies(tick->bodies, out);
        }
        out.put(fingerprint_of_meshes(world_));
    }

    /// They are in the version that it needs.
    [[nodiscard]] SALVO_COLD std::vector<std::byte> bytes() const {
        Counter size{0, version()};
        save(size);
        std::vector<std::byte> all(size.size);
        Writer out(all);
        out.version = size.version;
        save(out);
        return all;
    }

private:
    template <class T>
    static void put(const T& value, auto& out) {
        Binary<T>::save(value, out);
    }

    static void put_text(std::string_view text, auto& out) {
        out.put(u64{text.size()});
        for (const char c : text) put(c, out);
    }

    void each_program(auto visit) const {
        for (const KnownProgram& program : world_.patterns.programs)
            if (!program.plays.empty()) visit(program);
    }

    /// Their keys, and then each of them.
    static void put_bodies(const Bodies<N>& bodies, auto& out) {
        const auto is_head = [&](u32 slot) { return bodies.has({bodies.last_key(slot)}); };
        u64 count = 0;
        out.put(u64{bodies.slot_count()});
        for (u32 slot = 0; slot < bodies.slot_count(); ++slot) {
            out.put(bodies.last_key(slot));
            count += is_head(slot);
        }
        out.put(count);
        for (u32 slot = 0; slot < bodies.slot_count(); ++slot)
            if (is_head(slot)) put_body(bodies, slot, out);
    }

    static void put_body(const Bodies<N>& bodies, u32 head, auto& out) {
        out.put(bodies.last_key(head));
        put(bodies.body(head), out);
        put(bodies.change(head), out);
        u64 parts = 0, length = 0;
        bodies.each_slot(head, [&](u32 slot) {
            parts += !bodies.is_graze(slot);
            ++length;
        });
        out.put(parts);
        bodies.each_slot(head, [&](u32 slot) {
            if (!bodies.is_graze(slot)) put(bodies.unturned(slot), out);
        });
        out.put(length);
        bodies.each_slot(head, [&](u32 slot) { out.put(slot); });
    }

    static void put_program(const KnownProgram& program, auto& out) {
        out.put(program.identity);
        put_text(program.name, out);
        put(program.plays, out);
        Counter bytes{0, greater(first_world_version, program.player->version())};
        program.player->save(bytes);
        out.put(bytes.version);
        out.put(u64{bytes.size});
        const u32 around = std::exchange(out.version, bytes.version);
        program.player->save(out);
        out.version = around;
    }

    const WorldState<N>& world_;
};

/// Checks a SavedRest against the world that it is for, and loads it.
template <std::size_t N>
class RestLoader {
public:
    explicit RestLoader(const SavedRest<N>& saved) noexcept : saved_(saved) {}

    SALVO_COLD bool validate(Options options, WorldState<N>* target, Validation& validation) const {
        if (!is_of_world(options)) return validation.fault("no world has these").in("options").in("shots");
        if (!basics_fit(validation)) return validation.in("basics");
        if (!bodies_fit(saved_.keys, saved_.bodies, validation)) return validation.in("bodies");
        if (!parts_fit(validation)) return validation.in("parts");
        if (!past_fits(validation)) return validation.in("past");
        if (saved_.meshes != (target != nullptr ? fingerprint_of_meshes(*target) : 0))
            return validation.fault("a save does not hold its meshes, and this world has not been given the same ones, "
                                    "in the same order");
        for (std::size_t i = 0; i < saved_.programs.size(); ++i)
            if (!program_fits(i, target, validation)) return false;
        return true;
    }

    void load(WorldState<N>& world) const {
        world.basics = saved_.basics;
        world.looks.resize(saved_.looks.size());
        for (std::size_t i = 0; i < saved_.looks.size(); ++i)
            world.looks[i].assign(saved_.looks[i].begin(), saved_.looks[i].end());

        load_bodies(saved_.keys, saved_.bodies, world.bodies);
        world.past.resize(saved_.past.size());
        for (std::size_t i = 0; i < saved_.past.size(); ++i) {
            std::shared_ptr<PastTick<N>>& tick = world.past[i];
            if (tick.use_count() != 1) tick = std::make_shared<PastTick<N>>();
            tick->pace = saved_.past[i].pace;
            load_bodies(saved_.past[i].keys, saved_.past[i].bodies, tick->bodies);
        }
        world.parts = saved_.parts;
        world.code = {Materials<N>::meet, Rewind<N>::catch_up, Regions<N>::find_entries, Regions<N>::find_endings};
        if constexpr (N == 3) Planes<N>::bring(world);

        for (KnownProgram& program : world.patterns.programs) program.plays.clear();
        for (const SavedProgram& saved : saved_.programs) {
            KnownProgram& program = *world.patterns.find(saved.identity);
            Reader in = reader_of(saved);
            program.player->load(in);
            program.name.assign(saved.name.begin(), saved.name.end());
            program.plays = saved.patterns;
            program.find_tags(world.looks);
        }
        world.finish_load();
    }

private:
    [[nodiscard]] static Reader reader_of(const SavedProgram& program) noexcept {
        Reader in(std::as_bytes(std::span(program.player)));
        in.version = program.version;
        return in;
    }

    [[nodiscard]] static bool is_of_world(Options options) noexcept {
        return options.motion && options.beams && options.ages && options.fly_in &&
               options.trail >= world_options.trail;
    }

    static void load_bodies(std::span<const u32> keys, std::span<const SavedBody<N>> saved, Bodies<N>& bodies) {
        bodies.clear(keys);
        for (const SavedBody<N>& body : saved) bodies.load(body.id, body.chain, body.parts, body.body, body.change);
        bodies.find_free_slots();
    }

    /// Whether the key of each item is above that of the one before.
    static bool rises(const auto& list, auto key) {
        const auto falls = [&](const auto& a, const auto& b) { return !(key(a) < key(b)); };
        return std::adjacent_find(list.begin(), list.end(), falls) == list.end();
    }

    bool parts_fit(Fault& fault) const {
        const OptionalParts<N>& parts = saved_.parts;
        const auto disordered = [&](std::string_view list) { return fault("they are out of order").in(list); };
        const auto too_many_ticks = [&] { return fault("it is past the limit of ", longest_history, " ticks"); };
        if (!rises(parts.materials, [](const KnownMaterial& one) { return one.number; }))
            return disordered("materials");
        for (std::size_t i = 0; i < parts.materials.size(); ++i)
            if (!Materials<N>::valid(parts.materials[i].rules, fault)) return fault.at(i).in("materials");
        if (parts.history > longest_history) return too_many_ticks().in("history");
        if (!rises(parts.late, [](const LateShot& one) { return one.shot; })) return disordered("late");
        for (const LateShot& one : parts.late)
            if (one.ticks > longest_history) return too_many_ticks().in("late");
        if (!rises(parts.regions, [](const Region<N>& one) { return one.body; })) return disordered("regions");
        for (const Region<N>& region : parts.regions) {
            if (region.ahead > longest_history) return too_many_ticks().in("ahead").in("regions");
            if (!rises(region.shots, [](ShotId shot) { return shot; })) return disordered("shots").in("regions");
        }
        if (parts.flat.has_value() != (N == 3 && saved_.basics.played != 0))
            return fault("a 3D world has it once it has played a pattern, and no other does").in("flat");
        if constexpr (N == 3) {
            if (parts.flat && !is_of_world(parts.flat->shots.options()))
                return fault("no world has these").in("options").in("flat");
            if (parts.flat && !rises(parts.flat->sheets, [](const Sheet& one) { return one.pattern; }))
                return disordered("sheets").in("flat");
        }
        return true;
    }

    bool past_fits(Fault& fault) const {
        const u64 most = saved_.parts.history != 0 ? lesser<u64>(saved_.parts.history + 1, saved_.basics.ticks) : 0;
        if (saved_.past.size() > most) return fault("it has more than ", most, " ticks");
        for (std::size_t i = 0; i < saved_.past.size(); ++i) {
            const SavedPastTick<N>& tick = saved_.past[i];
            if (tick.pace != stored_pace(tick.pace)) return fault("it is not from 0 to 64").in("pace").at(i);
            if (!bodies_fit(tick.keys, tick.bodies, fault)) return fault.in("bodies").at(i);
        }
        return true;
    }

    bool basics_fit(Fault& fault) const {
        const WorldBasics<N>& basics = saved_.basics;
        if (basics.bounds.empty() || (basics.field && basics.field->empty()))
            return fault("its bounds or its field are empty");
        if (basics.scale <= 0) return fault("it is not positive").in("scale");
        if (basics.pace != stored_pace(basics.pace)) return fault("it is not from 0 to 64").in("pace");
        if (basics.lead < Fixed{} || basics.lead >= Fixed{1}) return fault("it is not from 0 to under 1").in("lead");
        return true;
    }

    static bool bodies_fit(std::span<const u32> keys, std::span<const SavedBody<N>> bodies, Fault& fault) {
        if (keys.size() > Bodies<N>::most_slots) return fault("they have more than 2^20 slots");
        for (u32 slot = 0; slot < keys.size(); ++slot)
            if (keys[slot] != 0 && index_in_key(keys[slot]) != slot) return fault("slot ", slot, " has another's key");
        std::vector<bool> taken(keys.size());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            const SavedBody<N>& body = bodies[i];
            if (body.parts.empty() || body.chain.size() != Bodies<N>::slots_for(body.parts, body.body))
                return fault("it needs a part, and a slot for each part and graze").at(i);
            for (const u32 slot : body.chain) {
                if (slot >= keys.size() || taken[slot]) return fault("slot ", slot, " is not free for it").at(i);
                taken[slot] = true;
            }
            if (!body.id || keys[body.chain[0]] != body.id.key)
                return fault("its key is not that of its first slot").at(i);
            if (magnitude(body.change.turned) > full_turn) return fault("it has swung through more than a turn").at(i);
        }
        return true;
    }

    bool program_fits(std::size_t index, WorldState<N>* target, Validation& validation) const {
        const SavedProgram& saved = saved_.programs[index];
        const auto refuse = [&] { return validation.at(index).in("programs"); };
        KnownProgram* const program = target != nullptr ? target->patterns.find(saved.identity) : nullptr;
        if (program == nullptr)
            return validation.fault("it needs the program \"", excerpt({saved.name.data(), saved.name.size()}, 200),
                                    "\", as that was when it was saved; give it to the world first, with add_program");
        bool in_order = !saved.patterns.empty() && (index == 0 || saved_.programs[index - 1].identity < saved.identity);
        u32 last = 0;
        for (const Play& play : saved.patterns) in_order = in_order && std::exchange(last, play.id.key) < play.id.key;
        if (!in_order || last > saved_.basics.played)
            return validation.fault("it or its patterns are out of order, or it has none").at(index).in("programs");

        Reader in = reader_of(saved);
        if (!valid(Version{saved.version}, validation) || !program->player->validate(in, validation)) return refuse();
        if (in.left() == 0) return true;
        validation.fault("its player has trailing bytes");
        return refuse();
    }

    const SavedRest<N>& saved_;
};

template <std::size_t N>
struct Access::Standin<World<N>> {
    using Plain = SavedWorld<N>;
    using Level = Access::Standin<Scene<N>>;

    static Plain of(const World<N>& world) {
        const WorldState<N>& state = state_of(world);
        const RestWriter<N> writer(state);
        const std::vector<std::byte> bytes = writer.bytes();
        Reader in(bytes);
        in.version = writer.version();
        Plain plain{state.shots, Level::of(state.bodies.scene)};
        Binary<SavedRest<N>>::load(in, plain.rest);
        return plain;
    }

    static bool put(const Plain& plain, World<N>& world, Validation& validation) {
        WorldState<N>& state = state_of(world);
        const RestLoader<N> loader(plain.rest);
        if (!loader.validate(plain.shots.options(), &state, validation)) return false;
        if (!Level::put(plain.level, state.bodies.scene, validation)) return validation.in("level");
        state.shots = plain.shots;
        loader.load(state);
        return true;
    }
};

/// The bytes are those of a SavedWorld.
template <std::size_t N>
struct Binary<World<N>> {
    using Pool = Binary<Shots<N>>;
    using Level = Binary<Scene<N>>;
    using Rest = Binary<SavedRest<N>>;

    static constexpr u64 shape = shape_of("World", N);
    static constexpr std::size_t least = Pool::least + Level::least + Rest::least;
    static constexpr bool simple = false;

    static u32 version(const World<N>& world);
    static std::size_t bound(const World<N>* world);
    static void save(const World<N>& world, Counter& out);
    static void save(const World<N>& world, Writer& out);
    static bool validate(Reader& in, World<N>* target, Validation& validation);
    static void load(Reader& in, World<N>& world);

private:
    static void save_state(const WorldState<N>& state, auto& out) {
        Pool::save(state.shots, out);
        Level::save(state.bodies.scene, out);
        RestWriter<N>(state).save(out);
    }
};

template <std::size_t N>
u32 Binary<World<N>>::version(const World<N>& world) {
    const WorldState<N>& state = state_of(world);
    static_assert(latest_pool_version <= first_world_version, "salvo: the pool's version counts too");
    return greater(Level::version(state.bodies.scene), RestWriter<N>(state).version());
}

template <std::size_t N>
std::size_t Binary<World<N>>::bound(const World<N>* world) {
    if (world == nullptr) return Pool::bound(nullptr) + Level::bound(nullptr) + Rest::bound(nullptr);
    const WorldState<N>& state = state_of(*world);
    return Pool::bound(&state.shots) + Level::bound(&state.bodies.scene) + RestWriter<N>(state).bound();
}

template <std::size_t N>
void Binary<World<N>>::save(const World<N>& world, Counter& out) {
    save_state(state_of(world), out);
}

template <std::size_t N>
void Binary<World<N>>::save(const World<N>& world, Writer& out) {
    save_state(state_of(world), out);
}

template <std::size_t N>
bool Binary<World<N>>::validate(Reader& in, World<N>* target, Validation& validation) {
    if (in.version < first_world_version) return validation.fault("version ", in.version, " has no worlds");
    WorldState<N>* const state = target != nullptr ? &state_of(*target) : nullptr;
    const Reader pool = in;
    if (!Pool::validate(in, state != nullptr ? &state->shots : nullptr, validation)) return validation.in("shots");
    if (!Level::validate(in, nullptr, validation)) return validation.in("level");
    SavedRest<N> rest;
    return validate_and_load(in, rest, validation) &&
           RestLoader<N>(rest).validate(Pool::options_in(pool), state, validation);
}

template <std::size_t N>
void Binary<World<N>>::load(Reader& in, World<N>& world) {
    WorldState<N>& state = state_of(world);
    Pool::load(in, state.shots);
    Level::load(in, state.bodies.scene);
    SavedRest<N> rest;
    Rest::load(in, rest);
    RestLoader<N>(rest).load(state);
}

}  // namespace detail
}  // namespace SALVO_ABI
}  // namespace salvo

// Loads any state, and migrates one of version 1.
//
// That had a pool and a player for each pattern file. After a header came 64-bit numbers, then paths, and then one
// snapshot of the generator and all of those. Here the pools are laid end to end in a World's, each player becomes that
// World's for its program, and the keys of hitboxes become those of bodies.
#pragma once

#include "saves.hpp"

#include <map>

namespace glue {

class Migration {
public:
    explicit Migration(Game& game) : game_(game) {}

    /// The script has checked the MD5 in the header.
    Refusal load_into_game(std::span<const std::byte> bytes) {
        constexpr std::size_t header = 24;
        if (bytes.size() < header) return {damaged};
        const u64 numbers = word_at(bytes, 8), paths = word_at(bytes, 12);
        if (numbers % 8 != 0 || header + numbers + paths > bytes.size()) return {damaged};
        numbers_ = bytes.subspan(header, static_cast<std::size_t>(numbers));
        paths_ = {reinterpret_cast<const char*>(numbers_.data() + numbers_.size()), static_cast<std::size_t>(paths)};
        read_game();
        if (!numbers_.empty()) refuse({damaged});
        if (!refusal_.cause.empty()) return refusal_;

        const auto snapshot = bytes.subspan(static_cast<std::size_t>(header + numbers + paths));
        if (const auto loaded = salvo::detail::load_snapshot(snapshot, state_limits, Parts{*this}); !loaded)
            return {loaded.error().message};
        if (!merge()) return refusal_;
        return load(game_, ledger_, names_, salvo::snapshot(world_));
    }

private:
    using ShotsForm = salvo::detail::Access::Standin<salvo::Shots<2>>;
    using WorldForm = salvo::detail::Access::Standin<World>;

    /// One start of a pattern. Its index was the `goal` of its bullets.
    struct OldRun {
        std::optional<u32> emitter;
        BodyId target;
        PatternId pattern;
        Point place;
    };

    struct Stage {
        ProgramPtr program;
        salvo::Shots<2> pool;
        salvo::script::Player player;
        std::vector<OldRun> runs{};
        std::vector<Graze> grazes{};
    };

    /// The parts of the snapshot, as its envelope takes them.
    struct Parts {
        Migration& migration;

        std::size_t size() const { return 1 + 2 * migration.stages_.size(); }
        void each(auto visit) const {
            visit(migration.world_.rng());
            for (Stage& stage : migration.stages_) {
                visit(stage.pool);
                visit(stage.player);
            }
        }
    };

    void refuse(const Refusal& refusal) {
        if (refusal_.cause.empty()) refusal_ = refusal;
    }

    i64 number() {
        if (numbers_.empty()) {
            refuse({damaged});
            return 0;
        }
        const u64 value = u64{word_at(numbers_, 4)} << 32 | word_at(numbers_, 0);
        numbers_ = numbers_.subspan(8);
        return static_cast<i64>(value);
    }
    u32 word() { return static_cast<u32>(number()); }
    Point point() { return {static_cast<i32>(number()), static_cast<i32>(number())}; }

    /// Reads a count, and calls `read()` that many times.
    void repeat(auto read) {
        for (i64 left = number(); left > 0 && refusal_.cause.empty(); --left) read();
    }

    std::string path() {
        const std::string_view line = paths_.substr(0, paths_.find('\n'));
        paths_.remove_prefix(std::min(line.size() + 1, paths_.size()));
        return std::string(line);
    }

    u32 add_node(const std::string& at, const NodeState& state) {
        names_.paths.insert(names_.paths.end(), at.c_str(),
                            at.c_str() + std::char_traits<char>::length(at.c_str()) + 1);
        ledger_.nodes.push_back(state);
        return static_cast<u32>(ledger_.nodes.size() - 1);
    }

    u32 node(const std::string& at, Kind kind) {
        const auto [found, is_new] = nodes_.try_emplace({kind, at});
        if (is_new) found->second = add_node(at, {.kind = kind});
        return found->second;
    }

    /// The next tick gives it its node's shape.
    BodyId add_body(u32 index, Point place) {
        NodeState& state = ledger_.nodes[index];
        if (!state.body) state.body = world_.add({.box = {place, place}, .layers = 0, .role = Role::sensor});
        state.is_member = true;
        state.place = place;
        return state.body;
    }

    void read_held(u32 emitter) {
        std::vector<HeldSignal>& held = ledger_.nodes[emitter].held = {};
        repeat([&] {
            HeldSignal& signal = held.emplace_back();
            repeat([&] { signal.name.push_back(static_cast<char>(number())); });
        });
    }

    void read_game() {
        ticks_ = static_cast<u64>(number());
        number();  // the next hitbox's key
        ledger_.notes.grid.is_placed = number() != 0;
        ledger_.notes.grid.offset = point();
        repeat([&] {
            number();  // that it has a node
            const u32 emitter = node(path(), Kind::emitter);
            ledger_.nodes[emitter].is_due = true;
            read_held(emitter);
        });
        repeat([&] {
            number();
            const u32 hitbox = node(path(), Kind::hitbox), key = word();
            ledger_.nodes[hitbox].is_swept = ledger_.nodes[hitbox].is_on = number() != 0;
            bodies_[key] = add_body(hitbox, point());
        });
        repeat([&] { read_stage(); });
    }

    void read_stage() {
        const std::string file = path();
        const i64 digest = number();
        const ProgramPtr program = find_program(game_, [&](const Program& one) { return one.digest == digest; });
        if (!program) return refuse(Refusal::of_file(file));
        Stage& stage = stages_.emplace_back(Stage{program, salvo::Shots<2>(0), {program->code, 0}});
        repeat([&] { stage.runs.push_back(read_run(*program)); });
        repeat([&] { stage.grazes.push_back({{word(), word()}, bodies_[word()]}); });
    }

    OldRun read_run(const Program& program) {
        OldRun run{{}, {}, {++played_}, {}};
        if (number() != 0) run.emitter = node(path(), Kind::emitter);
        if (number() != 0) {
            const std::string at = path();
            const auto hitbox = nodes_.find({Kind::hitbox, at});
            run.target =
                hitbox != nodes_.end() ? ledger_.nodes[hitbox->second].body : add_body(node(at, Kind::target), {});
        }
        number();  // its handle, which the player has too
        const bool is_playing = number() != 0, has_ticked = number() != 0, is_latest = number() != 0 && run.emitter;
        const u32 emitter = run.emitter ? *run.emitter : add_node("", {.kind = Kind::emitter, .is_gone = true});
        if (is_latest) read_held(emitter);
        number();  // its layers, likewise
        run.place = point();
        const auto facing = static_cast<Angle>(number());

        NodeState& state = ledger_.nodes[emitter];
        state.is_member = true;
        ledger_.runs.push_back({run.pattern, program.identity, emitter});
        if (!is_latest) return run;
        state.pattern = run.pattern;
        state.is_playing = is_playing;
        state.is_fresh = is_playing && !has_ticked;
        state.place = run.place;
        state.angle = facing;
        return run;
    }

    /// A hitbox's body had twice its key, and its graze one more. One that has gone gets a key that no body has.
    u32 key_of(u32 old) {
        const BodyId body = bodies_[old / 2];
        return body ? body.key : 0x8000'0000 | old / 2;
    }

    void add_shots(const Stage& stage, u32 base, ShotsForm::Plain& all) {
        ShotsForm::Plain own = ShotsForm::of(stage.pool);
        const u32 used =
            std::max(stage.pool.capacity() - own.fresh.value_or(0), static_cast<u32>(own.generations.size()));
        for (u32 slot = used; slot > stage.pool.capacity() - own.fresh.value_or(0);) all.free.push_back(base + --slot);
        for (const u32 slot : own.free) all.free.push_back(base + slot);
        all.generations.insert(all.generations.end(), own.generations.begin(), own.generations.end());
        all.generations.resize(base + used);
        all.options.trail = std::max(all.options.trail, own.options.trail);
        for (auto& death : own.deaths) all.deaths.emplace_back(death).id.index += base;

        const std::span<const std::string> looks = stage.program->code.looks();
        for (auto& saved : own.live) {
            saved.index = base + saved.index.value_or(0);
            saved.shot.tag = saved.shot.tag < looks.size() ? world_.look(looks[saved.shot.tag]) : 0;
            if (saved.shot.owner) saved.shot.owner = key_of(*saved.shot.owner);
            // Only a bullet's goal says which run fired it.
            const std::size_t run = saved.motion ? saved.motion->goal : stage.runs.size() == 1 ? 0 : SIZE_MAX;
            if (run < stage.runs.size()) saved.shot.pattern = stage.runs[run].pattern.key;
            if (saved.motion) saved.motion->goal = run < stage.runs.size() ? stage.runs[run].target.key : 0;
            for (salvo::detail::SavedKey& key : saved.keys) {
                const auto old = static_cast<u32>(salvo::detail::loaded_key(key));
                const salvo::detail::Key now = salvo::detail::key_of(key_of(old), 0);
                const bool was_sensed =
                    old % 2 != 0 || (salvo::detail::loaded_key(key) & salvo::detail::key_is_grazed) != 0;
                key = salvo::detail::saved_key(was_sensed ? now | salvo::detail::key_is_grazed : now);
            }
            all.live.push_back(std::move(saved));
        }
        for (const Graze& graze : stage.grazes)
            if (stage.pool.contains(graze.shot) && graze.body)
                ledger_.notes.grazes.push_back({{base + graze.shot.index, graze.shot.generation}, graze.body});
    }

    void add_player(const Stage& stage, u32 base, std::vector<salvo::detail::SavedProgram>& all) {
        using Form = salvo::detail::Binary<salvo::detail::lang::SavedPlayer>;
        salvo::detail::lang::SavedPlayer player =
            salvo::detail::lang::saved_form(salvo::detail::stage_of(stage.player));
        for (auto& body : player.bodies)
            if (body.row.shot != ShotId{}) body.row.shot.index += base;
        for (auto& event : player.events)
            if (event.kind != salvo::detail::lang::Wait::signal) event.about += base;

        salvo::detail::SavedProgram saved{.identity = stage.program->identity, .version = 4};
        for (auto& [slot, pattern] : player.patterns) {
            salvo::script::Settings& settings = pattern.settings;
            if (settings.aim >= stage.runs.size()) return refuse({damaged});
            const OldRun& run = stage.runs[settings.aim];
            settings.aim = run.target.key;
            settings.pattern = run.pattern.key;
            const salvo::PlaySettings play{
                .target = run.target, .layers = settings.layers, .facing = settings.facing, .rank = settings.rank};
            saved.patterns.push_back({.id = run.pattern,
                                      .index = slot,
                                      .generation = pattern.generation,
                                      .settings = play,
                                      .place = run.place});
        }
        if (saved.patterns.empty()) return;
        std::sort(saved.patterns.begin(), saved.patterns.end(),
                  [](const auto& a, const auto& b) { return a.id < b.id; });

        salvo::detail::Counter size{0, saved.version};
        Form::save(player, size);
        saved.player.resize(size.size);
        salvo::detail::Writer out(std::as_writable_bytes(std::span(saved.player)));
        out.version = saved.version;
        Form::save(player, out);
        all.push_back(std::move(saved));
        world_.add_program(stage.program->code);
        names_.files.push_back({stage.program->identity, {stage.program->path.begin(), stage.program->path.end()}});
        game_add_program(game_, stage.program);
    }

    bool merge() {
        ShotsForm::Plain shots{.capacity = {},
                               .options = salvo::detail::world_options,
                               .generations = {},
                               .fresh = {},
                               .free = {},
                               .live = {}};
        std::vector<salvo::detail::SavedProgram> players;
        for (const Stage& stage : stages_) {
            const auto base = static_cast<u32>(shots.generations.size());
            add_shots(stage, base, shots);
            add_player(stage, base, players);
        }
        const auto used = static_cast<u32>(shots.generations.size());
        shots.capacity = std::max(used, game_.world.capacity());
        shots.fresh = *shots.capacity - used;
        std::sort(players.begin(), players.end(), [](const auto& a, const auto& b) { return a.identity < b.identity; });
        std::sort(ledger_.notes.grazes.begin(), ledger_.notes.grazes.end());

        WorldForm::Plain plain = WorldForm::of(world_);
        plain.level.offset = ledger_.notes.grid.offset;
        plain.rest.basics.ticks = ticks_;
        plain.rest.basics.played = played_;
        plain.rest.programs = std::move(players);
        salvo::detail::Validation validation;
        validation.limits = state_limits;
        if (!ShotsForm::put(shots, plain.shots, validation) || !WorldForm::put(plain, world_, validation))
            refuse({validation.text()});
        return refusal_.cause.empty();
    }

    Game& game_;
    std::span<const std::byte> numbers_;
    std::string_view paths_;
    Refusal refusal_;

    World world_{{.capacity = 0, .looks = {""}}};
    Ledger ledger_;
    Names names_;
    std::deque<Stage> stages_;
    std::map<std::pair<Kind, std::string>, u32> nodes_;
    std::map<u32, BodyId> bodies_;  ///< By the key that each hitbox had.
    u64 ticks_ = 0;
    u32 played_ = 0;
};

/// Gives the cause of a refusal, which is empty if there is none, and a pattern file that the state needs.
inline Array game_load(Game& game, const Bytes& state) {
    const std::span<const std::byte> bytes = std::as_bytes(state.items());
    const bool is_state = bytes.size() >= state_header && word_at(bytes, 0) == state_magic;
    const Refusal refusal = !is_state                            ? Refusal{"it did not come from save_state"}
                            : word_at(bytes, 4) == state_version ? load_current(game, bytes)
                            : word_at(bytes, 4) == 1             ? Migration(game).load_into_game(bytes)
                                                                 : Refusal{"it is from a later version of the addon"};
    return Array::row(refusal.cause, refusal.file);
}

}  // namespace glue

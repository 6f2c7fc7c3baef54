// A game's state as bytes, and its history.
//
// A state is "svgd", its version and the size of its head, in 32 bits each. Then come two of salvo's snapshots, each
// with a check of its own: the head, which is a Ledger and its Names, and the World.
#pragma once

#include "roster.hpp"

namespace glue {

inline constexpr u32 state_magic = 0x6467'7673, state_version = 2;
inline constexpr std::size_t state_header = 12;
inline constexpr const char* damaged = "it is damaged or cut short";

struct Names {
    std::vector<char> paths{};  ///< That of each of the ledger's nodes, with a zero after it.
    std::vector<File> files{};

    static constexpr auto salvo_fields() { return "paths files"; }
};

/// Why a state cannot be loaded.
struct Refusal {
    std::string cause{};
    std::string file{};  ///< A pattern file that might put it right.

    static Refusal of_file(const std::string& path) {
        return {"it needs the same text of " + (path.empty() ? "a pattern with no file" : path) +
                    " as when it was saved",
                path};
    }
};

inline u32 word_at(std::span<const std::byte> bytes, std::size_t at) {
    u32 word = 0;
    for (std::size_t i = 0; i < 4; ++i) word |= std::to_integer<u32>(bytes[at + i]) << 8 * i;
    return word;
}

/// All of a frame but its World.
inline Frame capture(Game& game) {
    game_settle(game);
    Frame frame{.links = game.members};
    sort_as_in_tree(game.waiting);
    for (const LinkPtr& link : game.waiting)
        if (link->state.is_due) frame.links.push_back(link);
    frame.ledger.nodes.reserve(frame.links.size());
    for (const LinkPtr& link : frame.links) {
        link->index = static_cast<u32>(frame.ledger.nodes.size());
        frame.ledger.nodes.push_back(link->state);
    }
    for (const LiveRun& run : game.runs) {
        frame.ledger.runs.push_back({run.pattern, run.program, run.emitter->index});
        const auto is_it = [&](const File& file) { return file.identity == run.program; };
        if (std::any_of(frame.files.begin(), frame.files.end(), is_it) || !game.world.get(run.pattern)) continue;
        const ProgramPtr program = game.program_of(run.program);
        const std::string path = program ? program->path : "";
        frame.files.push_back({run.program, {path.begin(), path.end()}});
    }
    frame.ledger.notes = game.notes;
    return frame;
}

/// Call it once the World is the frame's. Every other node is as if it had never joined.
inline void adopt(Game& game, const Ledger& ledger, std::span<const LinkPtr> links) {
    for (const LinkPtr& link : game.links) {
        // One that has yet to come, or to come again, starts as it did then.
        const bool is_due = !link->came ? link->state.is_due : *link->came > game.world.ticks() && link->came_due;
        link->state = {.kind = link->state.kind, .is_due = is_due};
        link->has_changed = true;
    }
    game.members.clear();
    game.by_body.clear();
    for (std::size_t i = 0; i < links.size(); ++i) {
        const NodeState& state = links[i]->state = ledger.nodes[i];
        if (state.is_member) game.members.push_back(links[i]);
        links[i]->seniority = game.joined++;
        for (const BodyId body : {state.body, state.halo})
            if (body) game.by_body[body.key] = links[i];
    }
    game.runs.clear();
    for (const Run& run : ledger.runs) game.runs.push_back({run.pattern, run.program, links[run.emitter]});
    game.notes = ledger.notes;
}

inline Bytes bytes_of(const Game& game, const Frame& frame) {
    const Space space(game.node);
    Names names{{}, frame.files};
    for (const LinkPtr& link : frame.links) {
        const std::string& path = game.path_of(*link, space);
        names.paths.insert(names.paths.end(), path.c_str(), path.c_str() + path.size() + 1);
    }
    const std::vector<std::byte> head = salvo::snapshot(frame.ledger, names);
    Bytes bytes;
    const std::size_t size = state_header + head.size() + frame.world.size();
    const std::span<std::byte> room = std::as_writable_bytes(bytes.resize(size));
    if (room.size() != size) return {};
    auto out = room.begin();
    for (const u32 word : {state_magic, state_version, static_cast<u32>(head.size())})
        for (int shift = 0; shift < 32; shift += 8) *out++ = static_cast<std::byte>(word >> shift);
    std::copy(frame.world.begin(), frame.world.end(), std::copy(head.begin(), head.end(), out));
    return bytes;
}

inline Bytes game_save(Game& game) {
    Frame frame = capture(game);
    frame.world = salvo::snapshot(game.world);
    return bytes_of(game, frame);
}

inline i64 game_checksum(Game& game) {
    const Frame frame = capture(game);
    return static_cast<i64>(salvo::checksum(frame.ledger, game.world));
}

inline i64 game_core_checksum(Game& game) {
    game_settle(game);
    return static_cast<i64>(salvo::checksum(game.world));
}

/// A program that has played or been offered, or that an emitter has.
inline ProgramPtr find_program(const Game& game, auto is_wanted) {
    for (const ProgramPtr& program : game.programs)
        if (is_wanted(*program)) return program;
    for (const LinkPtr& link : game.links)
        if (const ProgramPtr& program = link->properties.program; program && !link->left && is_wanted(*program))
            return program;
    return nullptr;
}

/// Finds the nodes of a state by their paths.
class NodeFinder {
public:
    explicit NodeFinder(Game& game) : game_(game), space_(game.node) {
        by_path_.reserve(game.links.size());
        for (const LinkPtr& link : game.links)
            if (!link->left && link->state.kind != Kind::target) by_path_[game.path_of(*link, space_)] = link;
    }

    /// Gives null if it is missing. No node is given twice.
    LinkPtr take(std::string_view path, Kind kind) {
        if (kind == Kind::target) return take_target(space_.find(path));
        const auto found = by_path_.find(path);
        if (found == by_path_.end() || !found->second || found->second->state.kind != kind) return nullptr;
        return std::move(found->second);
    }

private:
    LinkPtr take_target(NodeId id) {
        Link probe;
        probe.anchor.id = id;
        if (!probe.is_present(roots_of(space_)) || std::find(targets_.begin(), targets_.end(), id) != targets_.end())
            return nullptr;
        targets_.push_back(id);
        const auto found = game_.by_target.find(id);
        return found != game_.by_target.end() && !found->second->left ? found->second
                                                                      : add_link(game_, id, Kind::target);
    }

    Game& game_;
    const Space space_;
    std::unordered_map<std::string_view, LinkPtr> by_path_;
    std::vector<NodeId> targets_;
};

/// Whether a ledger's parts fit each other. The World checks each id that it is given.
inline bool is_sound(const Ledger& ledger, const Names& names) {
    const auto paths = static_cast<std::size_t>(std::count(names.paths.begin(), names.paths.end(), '\0'));
    PatternId last{};
    for (const Run& run : ledger.runs)
        if (run.emitter >= ledger.nodes.size() || !ledger.nodes[run.emitter].is_member ||
            std::exchange(last, run.pattern) >= run.pattern)
            return false;
    return paths == ledger.nodes.size() && std::is_sorted(ledger.notes.grazes.begin(), ledger.notes.grazes.end()) &&
           std::all_of(ledger.nodes.begin(), ledger.nodes.end(), [](const NodeState& node) {
               return node.kind <= Kind::target && (node.is_member || (node.kind == Kind::emitter && !node.is_gone));
           });
}

/// Nothing changes until all has been found.
inline Refusal load(Game& game, Ledger& ledger, const Names& names, std::span<const std::byte> world) {
    if (!is_sound(ledger, names)) return {damaged};
    game_settle(game);
    std::vector<LinkPtr> links;
    NodeFinder finder(game);
    const char* next = names.paths.data();
    for (NodeState& node : ledger.nodes) {
        const std::string_view path = next;
        next += path.size() + 1;
        LinkPtr link = node.is_gone ? nullptr : finder.take(path, node.kind);
        const bool is_idle = node.kind == Kind::emitter && node.is_member && !node.is_due && !node.is_playing;
        if (!link && !node.is_gone && !is_idle) {
            constexpr const char* types[] = {"SalvoHitbox", "SalvoEmitter", "wall of the level", "Node2D"};
            return {std::string("it needs a ") + types[static_cast<int>(node.kind)] + " at \"" + std::string(path) +
                    "\", so put that back first"};
        }
        if (!link) {
            link = std::make_shared<Link>();
            link->path = path;
            link->left = 0;
            node = {.kind = node.kind, .is_member = true, .is_gone = true, .body = node.body};
        }
        links.push_back(std::move(link));
    }
    for (const File& file : names.files) {
        const ProgramPtr program =
            find_program(game, [&](const Program& one) { return one.identity == file.identity; });
        if (!program) return Refusal::of_file({file.path.begin(), file.path.end()});
        game_add_program(game, program);
        game.world.add_program(program->code);
    }
    if (const salvo::Result<void> loaded = salvo::restore(world, state_limits, game.world); !loaded)
        return {loaded.error().message};

    game.history.clear();
    for (const LinkPtr& link : game.links) {
        link->came = 0;
        link->track.clear();
        if (link->left) link->left = 0;
    }
    adopt(game, ledger, links);
    forget_departed(game);
    return {};
}

/// `bytes` begin with the magic number and this version.
inline Refusal load_current(Game& game, std::span<const std::byte> bytes) {
    const std::size_t head = word_at(bytes, 8);
    bytes = bytes.subspan(state_header);
    Ledger ledger;
    Names names;
    if (head > bytes.size() || !salvo::restore(bytes.first(head), ledger, names)) return {damaged};
    return load(game, ledger, names, bytes.subspan(head));
}

// The history holds snapshots. Copies of the World would be quicker, but each reserves room for its whole capacity.

inline void history_record(Game& game, i64 number, u32 most) {
    Frame frame = capture(game);
    frame.world = salvo::snapshot(game.world);
    frame.number = number;
    frame.ticks = game.world.ticks();
    frame.checksum = salvo::checksum(frame.ledger, game.world);
    while (!game.history.empty() && game.history.back().number >= number) game.history.pop_back();
    game.history.push_back(std::move(frame));
    while (game.history.size() > std::max(most, 1U)) game.history.pop_front();
}

inline const Frame* frame_of(const Game& game, i64 number) {
    for (const Frame& frame : game.history)
        if (frame.number == number) return &frame;
    return nullptr;
}

inline bool history_has(Game& game, i64 number) { return frame_of(game, number) != nullptr; }
inline void history_clear(Game& game) { game.history.clear(); }

inline i64 history_checksum(Game& game, i64 number) {
    const Frame* const frame = frame_of(game, number);
    return frame != nullptr ? static_cast<i64>(frame->checksum) : 0;
}

inline Bytes history_state(Game& game, i64 number) {
    const Frame* const frame = frame_of(game, number);
    return frame != nullptr ? bytes_of(game, *frame) : Bytes();
}

/// It does not settle first, so what the game has just added or freed comes or leaves at the tick that it goes back to.
inline bool history_rewind(Game& game, i64 number) {
    const Frame* const frame = frame_of(game, number);
    if (frame == nullptr || !salvo::restore(frame->world, state_limits, game.world)) return false;
    adopt(game, frame->ledger, frame->links);
    while (game.history.back().number > number) game.history.pop_back();
    return true;
}

}  // namespace glue

// All that lies behind one SalvoWorld: a World, and the links between that and its nodes.
#pragma once

#include "grid.hpp"
#include "link.hpp"
#include "painter.hpp"

#include <deque>

namespace glue {

/// One start of a pattern. It is kept for as long as any script or bullet of it is.
struct Run {
    PatternId pattern{};
    u64 program = 0;  ///< Its identity.
    u32 emitter = 0;  ///< In a Ledger, an index into `nodes`.

    static constexpr auto salvo_fields() { return "pattern program emitter"; }
};

/// A graze by a bullet that the world would report again, such as a beam.
struct Graze {
    ShotId shot{};
    BodyId body{};

    static constexpr auto salvo_fields() { return "shot body"; }
    friend auto operator<=>(const Graze&, const Graze&) = default;
};

/// The state that belongs to no node, and not to the World.
struct Notes {
    std::vector<Graze> grazes{};  ///< In order.
    GridState grid{};
    std::optional<Aabb> launches{};  ///< Round the places that scripts have fired from since the last tick.
    std::optional<Aabb> roamed{};    ///< How far bullets may go beyond a field that was not set.

    static constexpr auto salvo_fields() { return "grazes grid launches roamed"; }
};

/// All that is saved beside the World and goes into a checksum. Names do not, since those that Godot makes up differ
/// from peer to peer.
struct Ledger {
    std::vector<NodeState> nodes{};
    std::vector<Run> runs{};
    Notes notes{};

    static constexpr auto salvo_fields() { return "nodes runs notes"; }
};

/// A program that a state needs.
struct File {
    u64 identity = 0;
    std::vector<char> path{};

    static constexpr auto salvo_fields() { return "identity path"; }
};

/// The game at one moment.
struct Frame {
    Ledger ledger{};
    std::vector<LinkPtr> links{};  ///< One for each of the ledger's nodes.
    std::vector<File> files{};
    std::vector<std::byte> world{};
    // In the history.
    i64 number = 0;
    u64 ticks = 0, checksum = 0;
};

struct LiveRun {
    PatternId pattern;
    u64 program;
    LinkPtr emitter;
};

struct Game {
    NodeId node = 0;
    bool is_in_editor = false;
    /// While the world itself is disabled, Godot does not tell the nodes below it of their own modes.
    bool is_disabled = false;

    /// The first look is that of a file which names none.
    World world{{.looks = {""}}};
    std::vector<ProgramPtr> programs{};  ///< Those that have played, since a state may need any of them.
    std::vector<LiveRun> runs{};         ///< In order of pattern.
    Notes notes{};
    Grid grid{};

    std::vector<LinkPtr> links{};    ///< Every node that is there, or that a rewind may bring back.
    std::vector<LinkPtr> members{};  ///< In the order in which they joined, which is the same on every peer.
    std::vector<LinkPtr> waiting{};  ///< The bodies and the due emitters that may join, as of the last `settle`.
    std::vector<LinkPtr> busy{};     ///< The members that a tick has work for, as of its `settle`.
    std::unordered_map<NodeId, LinkPtr> by_node{}, by_target{};
    std::unordered_map<u32, LinkPtr> by_body{};
    u64 path_version = 1, joined = 0;

    std::deque<Frame> history{};  ///< In order of number.
    Painter painter{};
    bool has_warned_of_field = false;

    /// The link of a hitbox, an emitter or a wall that has not left, or null.
    Link* link_of(NodeId id) const {
        const auto found = by_node.find(id);
        return found != by_node.end() && !found->second->left ? found->second.get() : nullptr;
    }

    Link* link_of(BodyId body) const {
        const auto found = by_body.find(body.key);
        return found != by_body.end() ? found->second.get() : nullptr;
    }

    const LiveRun* run_of(PatternId pattern) const {
        const auto found =
            std::partition_point(runs.begin(), runs.end(), [&](const LiveRun& run) { return run.pattern < pattern; });
        return found != runs.end() && found->pattern == pattern ? &*found : nullptr;
    }

    ProgramPtr program_of(u64 identity) const {
        for (const ProgramPtr& program : programs)
            if (program->identity == identity) return program;
        return nullptr;
    }

    const std::string& path_of(Link& link, const Space& space) const {
        if (link.path_version == path_version || link.left || !space.world()) return link.path;
        if (const Object found = node_in_tree(link.anchor.id)) link.path = space.path_to(found);
        link.path_version = path_version;
        return link.path;
    }
};

inline Handles<Game> games;

inline i64 game_create(NodeId node, bool is_in_editor) {
    const auto game = std::make_shared<Game>();
    game->node = node;
    game->is_in_editor = is_in_editor;
    return games.add(game);
}

inline void game_free(i64 handle) { games.remove(handle); }

inline void game_set_capacity(Game& game, u32 capacity) {
    if (capacity != game.world.capacity()) set_capacity(game.world, capacity);
}

inline void game_set_seed(Game& game, u64 seed) { game.world.rng() = salvo::Rng(seed); }

inline void game_add_program(Game& game, const ProgramPtr& program) {
    if (!program || std::find(game.programs.begin(), game.programs.end(), program) != game.programs.end()) return;
    // Patterns that are made in code come and go, and their copies must not pile up.
    std::erase_if(game.programs, [&](const ProgramPtr& known) {
        return known->identity == program->identity && known->digest == program->digest && known->path == program->path;
    });
    game.programs.push_back(program);
}

inline i64 game_ticks(Game& game) { return static_cast<i64>(game.world.ticks()); }

}  // namespace glue

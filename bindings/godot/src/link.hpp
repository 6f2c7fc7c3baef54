// What ties one node to a World: where the node is, what its properties ask for, and what the world has made of that.
#pragma once

#include "nodes.hpp"
#include "outline.hpp"
#include "programs.hpp"

namespace glue {

/// A `wall` is a node of the level, and a `target` one that is only aimed at. Neither has a script of the addon's.
enum class Kind : std::uint8_t { hitbox, emitter, wall, target };

struct HeldSignal {
    std::vector<char> name{};
    Fixed value{};

    static constexpr auto salvo_fields() { return "name value"; }
    friend bool operator==(const HeldSignal&, const HeldSignal&) = default;
};

/// The part of a link that is saved.
struct NodeState {
    Kind kind = Kind::hitbox;
    bool is_member = false;  ///< Whether it has had a body or a pattern.
    bool is_gone = false;    ///< It is kept for as long as a bullet may name it.
    Point place{};           ///< With `angle`, how the node stood in the last tick.
    Angle angle = 0;

    BodyId body{};
    BodyId halo{};  ///< The graze of a hitbox that has another role than `body`.
    u64 form = 0;   ///< A hash of all that the body's parts were made from.
    bool is_swept = false, is_on = false, is_mirrored = false;
    /// For a body that a pattern moves, how many generations above its node is the one that follows it.
    std::optional<u32> rider{};
    bool has_departed = false;

    PatternId pattern{};  ///< An emitter's latest, or the one that moves a body.
    bool is_due = false, is_playing = false;
    bool is_fresh = false;    ///< Whether the pattern has yet to have its first tick.
    bool is_clicked = false;  ///< Whether the trigger was pulled while it was due.
    std::vector<HeldSignal> held{};

    static constexpr auto salvo_fields() {
        return "kind is_member is_gone place angle body halo form is_swept is_on is_mirrored rider has_departed "
               "pattern is_due is_playing is_fresh is_clicked held";
    }
};

/// What is read of a node in each tick.
struct Pose {
    Transform2D within{};
    bool is_on = true;  ///< A hitbox's `enabled`, or an emitter's `held`.
    bool is_disabled = false;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// The properties of a node, as its script last gave them.
struct Properties {
    u32 layers = 0;

    Outline outline{};
    Role role = Role::sensor;
    double graze = 0;
    u32 reflected_layers = 0;

    ProgramPtr program{};  ///< Null if it cannot play.
    std::string entry{};
    std::vector<std::pair<std::string, Fixed>> arguments{};
    Angle facing = 0;
    Fixed rank{};
    u64 data = 0;
    NodeId shooter = 0;
    std::array<NodeId, 4> targets{};
};

/// How to reach a node.
struct Anchor {
    Object node{};                ///< Null while it is out of the tree.
    Object parent{};              ///< Null if that is the world. Most nodes have no more ancestors than this.
    std::vector<Object> above{};  ///< The rest, up to the world or one of its own.
    NodeId id = 0;
    NodeId shape = 0;  ///< A CollisionShape2D that stands in for it.
    bool is_on = true;
    bool is_foreign = false;  ///< If so, nothing tells of its moves in the tree, so those are looked for.
    bool is_out = false;
    bool has_moved_in_tree = true, has_new_mode = true;
};

// What a tick reads of every link comes first.
struct Link {
    Anchor anchor{};
    Pose pose{};
    bool has_changed = true;  ///< Whether its body may need more than it has.
    /// The world's ticks when the node was first seen, and first missed. A rewind leaves them, and so plays them again.
    std::optional<u64> came{}, left{};
    NodeState state{};

    Properties properties{};
    std::string path{};  ///< From the world. It outlasts the node.
    u64 path_version = 0;
    bool came_due = false;
    u64 seniority = 0;       ///< It rises along the list of members.
    u64 order = UINT64_MAX;  ///< When it last joined or started, for a node that has no place in the tree.
    std::vector<std::pair<u64, Pose>> track{};  ///< Its changes of pose by tick, for as far back as the history goes.
    u32 index = 0;                              ///< Its place in the list that is being made.

    /// Whether its node is in the tree, and neither that nor a parent is queued for deletion. `roots` are the world and
    /// its ancestors.
    bool is_present(std::span<const Object> roots) {
        if (anchor.is_out) return false;
        if ((anchor.is_foreign || anchor.has_moved_in_tree) && !find_ancestors(roots)) return false;
        return !is_queued(anchor.node) && !(anchor.parent && is_queued(anchor.parent)) &&
               std::none_of(anchor.above.begin(), anchor.above.end(), is_queued);
    }

    /// Its node must be present.
    void read_pose(const Space& space, bool reads_mode) {
        Pose now{{}, anchor.is_on, pose.is_disabled};
        const Object shape = anchor.shape != 0 ? node_in_tree(anchor.shape) : Object{};
        if (anchor.shape != 0)
            now.is_on = now.is_on && shape && methods.is_disabled != nullptr && !ask<bool>(shape, methods.is_disabled);
        now.within = space.within(shape ? shape : anchor.node);
        if (reads_mode) now.is_disabled = is_disabled();
        if (now == pose) return;
        pose = now;
        has_changed = true;
    }

    /// Notes its pose for this tick or, if its node has gone, takes the one that it had then.
    void keep_track(u64 tick) {
        const auto later = std::partition_point(
            track.begin(), track.end(), [&](const auto& entry) { return entry.first < tick + left.has_value(); });
        if (left && later != track.begin()) pose = (later - 1)->second;
        if (left) {
            has_changed = true;
            return;
        }
        track.erase(later, track.end());
        if (track.empty() || track.back().second != pose) track.emplace_back(tick, pose);
    }

private:
    bool find_ancestors(std::span<const Object> roots) {
        anchor.node = node_in_tree(anchor.id);
        if (!anchor.node) return false;
        const auto next = [&](Object node) {
            const Object parent = node ? parent_of(node) : Object{};
            return std::find(roots.begin(), roots.end(), parent) == roots.end() ? parent : Object{};
        };
        const Object parent = next(anchor.node);
        if (std::exchange(anchor.has_moved_in_tree, false) || parent != anchor.parent) path_version = 0;
        anchor.parent = parent;
        anchor.above.clear();
        for (Object node = next(parent); node; node = next(node)) anchor.above.push_back(node);
        anchor.has_new_mode = state.kind != Kind::target;
        return true;
    }

    /// Unlike `can_process`, it ignores a paused tree and the world's own mode, which only say whether the world ticks.
    bool is_disabled() const {
        constexpr i64 inherit = 0, disabled = 4;
        i64 mode = ask<i64>(anchor.node, methods.get_process_mode);
        if (mode == inherit && anchor.parent) mode = ask<i64>(anchor.parent, methods.get_process_mode);
        for (const Object node : anchor.above)
            if (mode == inherit) mode = ask<i64>(node, methods.get_process_mode);
        return mode == disabled;
    }
};
using LinkPtr = std::shared_ptr<Link>;

}  // namespace glue

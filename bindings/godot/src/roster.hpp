// Which nodes take part in a game. Nothing here depends on frames, since a rollback plays many ticks in one.
//
// A node *comes* when it is first seen, *joins* when it gets a body or starts a pattern, and *leaves* when it is first
// missed. After a rewind, each comes and leaves in the same tick as before, though its node may have been freed since.
#pragma once

#include "game.hpp"

namespace glue {

inline LinkPtr add_link(Game& game, NodeId id, Kind kind) {
    auto link = std::make_shared<Link>();
    link->anchor.id = id;
    link->anchor.is_foreign = kind == Kind::wall || kind == Kind::target;
    link->state.kind = kind;
    game.links.push_back(link);
    (kind == Kind::target ? game.by_target : game.by_node)[id] = link;
    return link;
}

/// Says whether the node is new. If it is only back before it was missed, it carries on.
inline bool node_enter(Game& game, NodeId id, Kind kind) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return add_link(game, id, kind) != nullptr;
    link->anchor.is_out = false;
    link->anchor.has_moved_in_tree = true;
    return false;
}

inline void node_reset_sweep(Game& game, NodeId id) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    link->state.is_swept = false;
    link->has_changed = true;
}

inline void node_exit(Game& game, NodeId id) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    if (link->state.is_member) game.path_of(*link, Space(game.node));
    node_reset_sweep(game, id);
    link->anchor.is_out = true;
    link->anchor.node = {};
}

/// A node that the game enables before the tick in which it first came is wanted sooner this time.
inline void node_mode_changed(Game& game, NodeId id, bool is_enabled) {
    Link* const link = game.link_of(id);
    if (link == nullptr) return;
    link->anchor.has_new_mode = true;
    if (is_enabled && link->came > game.world.ticks()) link->came = game.world.ticks();
}

inline void game_set_disabled(Game& game, bool is_disabled) {
    game.is_disabled = is_disabled;
    for (const LinkPtr& link : game.links) link->anchor.has_new_mode = link->state.kind != Kind::target;
}

inline void game_forget_paths(Game& game) { ++game.path_version; }

/// The world and its ancestors.
inline std::vector<Object> roots_of(const Space& space) {
    std::vector<Object> roots;
    for (Object node = space.world(); node; node = parent_of(node)) roots.push_back(node);
    return roots;
}

inline bool takes_part(const Link& link, u64 now) {
    return link.came && *link.came <= now && !(link.left && *link.left <= now);
}

inline void join(Game& game, const LinkPtr& link) {
    link->order = game.joined++;
    if (std::exchange(link->state.is_member, true)) return;
    link->seniority = link->order;
    game.members.push_back(link);
}

/// If a node has gone, they keep the order that they had the last time.
inline void sort_as_in_tree(std::vector<LinkPtr>& links) {
    const bool are_all_there = std::all_of(links.begin(), links.end(), [](const LinkPtr& link) { return !link->left; });
    std::stable_sort(links.begin(), links.end(), [&](const LinkPtr& a, const LinkPtr& b) {
        return are_all_there ? ask<bool>(b->anchor.node, methods.is_greater_than, a->anchor.node) : a->order < b->order;
    });
}

inline void retire(Game& game, Link& link) {
    NodeState& state = link.state;
    if (state.is_playing) game.world.stop(state.pattern);
    for (const BodyId body : {state.body, state.halo})
        if (game.world.contains(body)) game.world.remove(body);
    state = {.kind = state.kind, .is_member = true, .is_gone = true, .body = state.body};
}

/// After a rewind, a node that the game puts back takes the place of the one that had its path.
inline bool take_over(Game& game, const LinkPtr& link, std::span<const LinkPtr> departed) {
    const u64 now = game.world.ticks();
    for (const LinkPtr& old : departed) {
        if (old->left <= now || old->state.kind != link->state.kind || old->path != link->path) continue;
        auto& by_node = link->state.kind == Kind::target ? game.by_target : game.by_node;
        if (const auto found = by_node.find(old->anchor.id); found != by_node.end() && found->second == old)
            by_node.erase(found);
        by_node[link->anchor.id] = old;
        old->anchor = link->anchor;
        old->pose = link->pose;
        old->properties = link->properties;
        old->has_changed = true;
        old->left.reset();
        if (old->came > now) {
            old->came = now;
            old->state = link->state;
        }
        link->left = 0;
        return true;
    }
    return false;
}

inline void forget_departed(Game& game) {
    const u64 oldest = game.history.empty() ? game.world.ticks() : game.history.front().ticks;
    std::erase_if(game.links, [&](const LinkPtr& link) {
        if (!link->left || *link->left > oldest) return false;
        auto& by_node = link->state.kind == Kind::target ? game.by_target : game.by_node;
        if (const auto found = by_node.find(link->anchor.id); found != by_node.end() && found->second == link)
            by_node.erase(found);
        return true;
    });
}

/// Looking at a crowd is mostly waiting for memory, so this asks early for the links and the nodes that come next.
inline void prefetch(std::span<const LinkPtr> links, std::size_t index) {
#ifdef __GNUC__
    constexpr std::size_t ahead = 6, line = 64;
    if (index + 2 * ahead >= links.size()) return;
    const auto* const far_link = reinterpret_cast<const char*>(links[index + 2 * ahead].get());
    for (std::size_t at = 0; at < 4 * line; at += line) __builtin_prefetch(far_link + at);
    const Anchor& anchor = links[index + ahead]->anchor;
    __builtin_prefetch(anchor.node.ptr);
    __builtin_prefetch(anchor.parent.ptr);
#endif
}

/// Notes the nodes that have come, and lets go of those that have left. Until then, one may come back and carry on.
inline void settle(Game& game, const Space& space, bool reads_poses) {
    const u64 now = game.world.ticks();
    const std::vector<Object> roots = roots_of(space);
    std::vector<LinkPtr> newcomers, departed;
    game.waiting.clear();
    game.busy.clear();
    const bool keeps_track = !game.history.empty();
    for (std::size_t i = 0; i < game.links.size(); ++i) {
        prefetch(game.links, i);
        const LinkPtr& link = game.links[i];
        if (!link->left && !link->is_present(roots)) link->left = now;
        if (link->left) {
            departed.push_back(link);
        } else if (reads_poses) {
            const bool reads_mode = std::exchange(link->anchor.has_new_mode, false) ||
                                    (game.is_disabled && link->state.kind != Kind::target);
            link->read_pose(space, reads_mode && !game.is_in_editor);
        }
        if (const NodeState& state = link->state; state.is_member) {
            if (reads_poses && (link->has_changed || keeps_track || state.kind == Kind::emitter || state.rider))
                game.busy.push_back(link);
            continue;
        }
        if (!link->came && !link->left) newcomers.push_back(link);
        if (link->state.kind != Kind::target) game.waiting.push_back(link);
    }
    for (const LinkPtr& link : newcomers) {
        game.path_of(*link, space);
        if (take_over(game, link, departed)) continue;
        link->came = now;
        link->came_due = link->state.is_due;
    }
    for (const LinkPtr& link : departed)
        if (link->left && *link->left <= now && link->state.is_member && !link->state.is_gone) retire(game, *link);
    std::erase_if(game.waiting, [&](const LinkPtr& link) {
        return !takes_part(*link, now) || (link->state.kind == Kind::emitter && !link->state.is_due);
    });
    const auto is_senior = [](const LinkPtr& a, const LinkPtr& b) { return a->seniority < b->seniority; };
    if (!std::is_sorted(game.busy.begin(), game.busy.end(), is_senior))
        std::sort(game.busy.begin(), game.busy.end(), is_senior);
    if (!departed.empty()) forget_departed(game);
}

inline void game_settle(Game& game) { settle(game, Space(game.node), false); }

/// Forgets the runs and the nodes that no bullet names any more, and the poses that no rewind can reach.
inline void tidy(Game& game) {
    const auto has_ended = [&](const LiveRun& run) { return !game.world.get(run.pattern); };
    const auto is_gone = [](const LinkPtr& link) { return link->state.is_gone; };
    if (std::any_of(game.runs.begin(), game.runs.end(), has_ended) ||
        std::any_of(game.members.begin(), game.members.end(), is_gone)) {
        std::vector<bool> has_shots(game.runs.size());
        for (const LinkPtr& link : game.members) link->index = 0;  // it counts what names each
        for (const auto [id, shot] : game.world) {
            if (const LiveRun* const run = game.run_of({shot.pattern}))
                has_shots[static_cast<std::size_t>(run - game.runs.data())] = true;
            if (Link* const owner = shot.owner ? game.link_of(BodyId{*shot.owner}) : nullptr) ++owner->index;
        }
        std::vector<LiveRun> kept;
        for (std::size_t i = 0; i < game.runs.size(); ++i) {
            const std::optional<salvo::PlaySettings> settings = game.world.get(game.runs[i].pattern);
            if (!settings && !has_shots[i]) continue;
            ++kept.emplace_back(game.runs[i]).emitter->index;
            if (Link* const owner = settings ? game.link_of(settings->owner) : nullptr) ++owner->index;
        }
        game.runs = std::move(kept);
        std::erase_if(game.members, [&](const LinkPtr& link) {
            if (!link->state.is_gone || link->index != 0) return false;
            game.by_body.erase(link->state.body.key);
            return true;
        });
    }
    const u64 oldest = game.history.empty() ? UINT64_MAX : game.history.front().ticks;
    for (const LinkPtr& link : game.members) {
        auto& track = link->track;
        if (track.size() > 1)
            track.erase(track.begin(), std::partition_point(track.begin() + 1, track.end(), [&](const auto& entry) {
                                           return entry.first <= oldest;
                                       }) - 1);
    }
}

}  // namespace glue

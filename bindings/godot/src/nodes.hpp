// What the addon asks of Godot's nodes. The calls that are made for each node in each tick go straight to their
// methods.
#pragma once

#include "values.hpp"

namespace glue {

/// An object's instance id, which names nothing once that has been freed.
using NodeId = std::uint64_t;

struct NodeMethods {
    GDExtensionMethodBindPtr is_queued_for_deletion, is_inside_tree, get_parent, get_process_mode, is_greater_than,
        is_set_as_top_level, get_transform, get_global_transform, set_transform, set_global_position, is_disabled;
    void* node_2d;

    /// Gives the name of the first method that this Godot lacks, or null. A hash stands for a method's signature.
    const char* load() {
        const char* lacking = nullptr;
        const auto find = [&](const char* owner, const char* name, GDExtensionInt hash) {
            const auto found = godot.classdb_get_method_bind(StringName(owner).ptr(), StringName(name).ptr(), hash);
            if (found == nullptr && lacking == nullptr) lacking = name;
            return found;
        };
        constexpr GDExtensionInt gives_bool = 36'873'697, gives_transform = 3'814'499'831;
        is_queued_for_deletion = find("Object", "is_queued_for_deletion", gives_bool);
        is_inside_tree = find("Node", "is_inside_tree", gives_bool);
        get_parent = find("Node", "get_parent", 3'160'264'692);
        get_process_mode = find("Node", "get_process_mode", 739'966'102);
        is_greater_than = find("Node", "is_greater_than", 3'093'956'946);
        is_set_as_top_level = find("CanvasItem", "is_set_as_top_level", gives_bool);
        get_transform = find("CanvasItem", "get_transform", gives_transform);
        get_global_transform = find("CanvasItem", "get_global_transform", gives_transform);
        set_transform = find("Node2D", "set_transform", 2'761'652'528);
        set_global_position = find("Node2D", "set_global_position", 743'155'724);
        node_2d = godot.classdb_get_class_tag(StringName("Node2D").ptr());
        // A game may be exported with no physics, and then has no such node to ask.
        const bool has_physics = godot.classdb_get_class_tag(StringName("CollisionShape2D").ptr()) != nullptr;
        is_disabled = has_physics ? find("CollisionShape2D", "is_disabled", gives_bool) : nullptr;
        return node_2d == nullptr ? "Node2D" : lacking;
    }
};

inline NodeMethods methods{};

template <class Result, class... Arguments>
Result ask(Object node, GDExtensionMethodBindPtr method, const Arguments&... arguments) {
    const GDExtensionConstTypePtr list[] = {&arguments..., nullptr};
    Result result{};
    godot.object_method_bind_ptrcall(method, node.ptr, list, &result);
    return result;
}

inline void tell(Object node, GDExtensionMethodBindPtr method, const auto& argument) {
    const GDExtensionConstTypePtr list[] = {&argument};
    godot.object_method_bind_ptrcall(method, node.ptr, list, nullptr);
}

inline Object object_of(NodeId id) { return {id != 0 ? godot.object_get_instance_from_id(id) : nullptr}; }
inline bool is_node_2d(Object node) { return node && godot.object_cast_to(node.ptr, methods.node_2d) != nullptr; }
inline bool is_queued(Object node) { return ask<bool>(node, methods.is_queued_for_deletion); }
inline Object parent_of(Object node) { return ask<Object>(node, methods.get_parent); }
inline Transform2D global_transform(Object node) { return ask<Transform2D>(node, methods.get_global_transform); }

/// The Node2D of this id, if it is in the tree.
inline Object node_in_tree(NodeId id) {
    const Object node = object_of(id);
    return is_node_2d(node) && ask<bool>(node, methods.is_inside_tree) ? node : Object{};
}

/// The coordinates of a SalvoWorld, as it stands now.
class Space {
public:
    explicit Space(NodeId world) : world_(node_in_tree(world)) {
        if (world_) to_global = global_transform(world_);
        is_global_ = to_global == Transform2D{};
        if (!is_global_) to_local = to_global.inverse();
    }

    Transform2D to_global, to_local;

    Object world() const { return world_; }

    /// A node's transform within the world. The world's own is a last resort: with that, shaking the world would change
    /// how places are rounded, and so the checksum.
    Transform2D within(Object node) const {
        if (is_global_) return global_transform(node);
        Transform2D found;
        return compose(node, found) ? found : to_local * global_transform(node);
    }

    std::string path_to(Object node) const { return Variant::of(world_).call("get_path_to", node).text(); }
    NodeId find(std::string_view path) const {
        const Variant node = world_ ? Variant::of(world_).call("get_node_or_null", path) : Variant();
        return node.holds<Object>() ? node.instance_id() : 0;
    }

private:
    bool compose(Object node, Transform2D& out) const {
        if (node == world_) return true;
        if (!is_node_2d(node) || ask<bool>(node, methods.is_set_as_top_level) || !compose(parent_of(node), out))
            return false;
        out = out * ask<Transform2D>(node, methods.get_transform);
        return true;
    }

    Object world_;
    bool is_global_ = true;
};

inline Transform2D transform_within(NodeId node, NodeId world) {
    const Object found = node_in_tree(node);
    return found ? Space(world).within(found) : Transform2D{};
}

}  // namespace glue

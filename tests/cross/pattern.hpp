// A BulletML pattern with every command. It is written as the tree that `read` would parse, since pugixml is not at
// hand for every platform.
#pragma once

#include <salvo/bulletml/program.hpp>
#include <salvo/detail/bulletml/compiler.hpp>
#include <salvo/detail/bulletml/fingerprint.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace test {

struct Node {
    salvo::detail::bml::Tag tag{};
    salvo::detail::bml::Mode mode{};
    std::string_view text;
    std::vector<Node> children;

    /// Adds this element, and then all that it holds.
    void add_to(salvo::detail::bml::Tree& tree) const {
        const std::size_t first = tree.elements.size();
        salvo::detail::bml::Element& element = tree.elements.emplace_back();
        element.tag = tag;
        element.mode = mode;
        element.text.first = static_cast<salvo::u32>(tree.text.size());
        element.text.count = static_cast<salvo::u32>(text.size());
        tree.text += text;
        for (const Node& child : children) child.add_to(tree);
        tree.elements[first].extent = static_cast<salvo::u32>(tree.elements.size() - first);
    }
};

inline std::optional<salvo::bulletml::Program> pattern() {
    using namespace salvo::detail::bml;
    using enum Tag;
    const auto formula = [](Tag tag, const char* text, Mode mode = Mode::absent) { return Node{tag, mode, text, {}}; };
    const auto labelled = [](Tag tag, const char* label, auto... children) {
        return Node{tag, Mode::absent, label, {children...}};
    };
    const auto with = [&](Tag tag, auto... children) { return labelled(tag, "", children...); };

    const Node seed =
        labelled(bullet, "seed", formula(speed, "1 + $rand * $1", Mode::absolute),
                 with(action, with(change_speed, formula(speed, "-0.7", Mode::relative), formula(term, "9")),
                      with(change_direction, formula(direction, "20 * $rand", Mode::aim), formula(term, "14")),
                      formula(wait, "12 + $rand * 20"),
                      with(accel, formula(horizontal, "0.03", Mode::sequence), formula(vertical, "1.5", Mode::absolute),
                           formula(term, "11")),
                      formula(wait, "15"), labelled(fire_ref, "petal", formula(param, "$1 * 40")), with(vanish)));
    const Node petal = labelled(fire, "petal", formula(direction, "$1 % 70 - 35", Mode::relative), with(bullet));
    const Node volley = labelled(action, "volley",
                                 with(fire, formula(direction, "360 / 7 + $rank", Mode::sequence),
                                      labelled(bullet_ref, "seed", formula(param, "$1"))),
                                 formula(wait, "1"));
    const Node top = labelled(
        action, "top", with(repeat, formula(times, "999"), labelled(action_ref, "volley", formula(param, "2.25"))));

    Tree tree;
    with(Tag::bulletml, top, volley, seed, petal).add_to(tree);
    Code code;
    salvo::detail::Fault fault;
    if (!Compiler(tree, code, fault).compile()) return std::nullopt;
    code.fingerprint = Fingerprint::of(code);
    return program_of(std::move(code));
}

}  // namespace test

// A BulletML pattern with every command. It is written as the tree that `read` would parse, since pugixml is not at
// hand for every platform.
#pragma once

#include <salvo/bulletml/program.hpp>
#include <salvo/detail/bulletml/compiler.hpp>
#include <salvo/detail/bulletml/fingerprint.hpp>

#include <optional>

namespace test {

inline std::optional<salvo::bulletml::Program> pattern() {
    using namespace salvo::detail::bml;
    using enum Tag;
    const auto formula = [](Tag tag, const char* text, Mode mode = Mode::absent) {
        return Element{.tag = tag, .mode = mode, .text = text};
    };
    const auto labelled = [](Tag tag, const char* label, auto... children) {
        return Element{.tag = tag, .text = label, .children = {children...}};
    };
    const auto with = [&](Tag tag, auto... children) { return labelled(tag, "", children...); };

    const Element seed =
        labelled(bullet, "seed", formula(speed, "1 + $rand * $1", Mode::absolute),
                 with(action, with(change_speed, formula(speed, "-0.7", Mode::relative), formula(term, "9")),
                      with(change_direction, formula(direction, "20 * $rand", Mode::aim), formula(term, "14")),
                      formula(wait, "12 + $rand * 20"),
                      with(accel, formula(horizontal, "0.03", Mode::sequence), formula(vertical, "1.5", Mode::absolute),
                           formula(term, "11")),
                      formula(wait, "15"), labelled(fire_ref, "petal", formula(param, "$1 * 40")), with(vanish)));
    const Element petal = labelled(fire, "petal", formula(direction, "$1 % 70 - 35", Mode::relative), with(bullet));
    const Element volley = labelled(action, "volley",
                                    with(fire, formula(direction, "360 / 7 + $rank", Mode::sequence),
                                         labelled(bullet_ref, "seed", formula(param, "$1"))),
                                    formula(wait, "1"));
    const Element top = labelled(
        action, "top", with(repeat, formula(times, "999"), labelled(action_ref, "volley", formula(param, "2.25"))));

    Code code;
    salvo::detail::Fault fault;
    if (!Compiler(code, fault).compile(with(Tag::bulletml, top, volley, seed, petal))) return std::nullopt;
    code.fingerprint = Fingerprint::of(code);
    return program_of(std::move(code));
}

}  // namespace test

// Writes a C++ program that plays what the page played.
import { bulletmlRound, margin, px, seed, ship } from "../play/rules";
import { ScriptShow } from "../play/script";
import { WeaponShow, type Json } from "../play/weapon";
import { entryOf, linesOf, listMoves, quote, summary, type Run } from "./run";

/** What differs between the languages. */
interface Parts {
    header: string;
    library: string;
    pattern: string;
    setup: string;
    /** One tick, once `ship` is where it goes. */
    tick: string;
    state: string;
}

const angles = /(arc|tilt|spread|turn|seek|Spiral\.step)$/;
const fractions = /^motion\.(accel|thrust|keep|min_speed|max_speed|vel|restitution|friction|drag|pull)$/;
const typeNames: Record<string, string | undefined> = { "fire.burst": "Burst", "motion.vel": "std::array" };

// A minus is not part of a literal, so the least value of each type cannot be written with a suffix.
const least = -(2 ** 31);

function literal(value: Json, path: string): string {
    if (value === null) return "std::nullopt";
    if (typeof value !== "object") {
        if (fractions.test(path)) return String(value) === String(least) ? `Fixed{${value}}` : `${value}_fx`;
        if (angles.test(path) && value !== least) return `${Number(value) / 1000}_deg`;
        if (path === "motion.edge") return `EdgeRule::${value}`;
        return value === "Single" ? "Single{}" : String(value);
    }
    const type = typeNames[path] ?? "";
    if (Array.isArray(value)) return `${type}{${value.map((item) => literal(item, path)).join(", ")}}`;

    const fields = Object.entries(value).map(([key, item]) => {
        const text = literal(item, `${path}.${key}`);
        return path === "fire.pattern" ? key + text : `.${key} = ${text}`;
    });
    if (path === "fire.pattern") return fields.join();
    return path.includes(".") ? `${type}{${fields.join(", ")}}` : `{\n    ${fields.join(",\n    ")},\n}`;
}

/** An octal escape ends after three digits, where a hexadecimal one would run on. `??` could begin a trigraph. */
function quoted(text: string): string {
    const octal = (byte: number) => `\\${byte.toString(8).padStart(3, "0")}`;
    const escape = (letter: string) => Array.from(new TextEncoder().encode(letter), octal).join("");
    return quote(text, escape).replace(/\?(?=\?)/g, "?\\");
}

/** With the suffix, it keeps any zero that is in it. */
const block = (text: string, indent: string) =>
    `${linesOf(text)
        .map((line) => `\n${indent}${quoted(line)}`)
        .join("")}sv`;

const source = (text: string) => `constexpr std::string_view source =${block(text, "    ")};`;

const read = (space: string, more = "") => `const Result<${space}::Program> program = ${space}::read(source${more});
    if (!program) {
        std::puts(program.error().message.c_str());
        return 1;
    }`;

const step = `\n        shots.step(field.grown(${margin} * px), {ship});`;

function importsOf(files: Map<string, string>): string {
    const cases = Array.from(
        files,
        ([path, text]) =>
            `    if (path == ${quoted(path)})\n        return std::string(${block(text, "            ")});\n`,
    );
    return `\n\nconst auto imported = [](std::string_view path) -> std::optional<std::string> {\n${cases.join("")}    return std::nullopt;\n};`;
}

function scriptParts(show: ScriptShow, { pattern, cues }: Run): Parts {
    const {
        files,
        field: { capacity, emitter },
    } = show;
    const sent = cues.map(
        ({ tick, name, value }) =>
            `\n        if (tick == ${tick}) world.signal(*pattern, ${quoted(name)}, ${value}_fx);`,
    );
    return {
        header: "#include <salvo/script.hpp>\n#include <salvo/world.hpp>\n",
        library: "",
        pattern: source(pattern.text) + (files.size > 0 ? importsOf(files) : ""),
        setup: `${read("script", files.size > 0 ? ", {}, imported" : "")}
    World<2> world({.capacity = ${capacity}, .bounds = field.grown(${margin} * px), .seed = ${seed}, .field = field, .looks = {""}});
    Target<2> hull = Target<2>::ball(moves.at(0) * px, ${ship.radius} * px);
    hull.layers = 1;
    const BodyId body = world.add(hull, {.graze = ${ship.graze} * px});
    const Result<PatternId> pattern =
        world.play(*program, ${quoted(entryOf(show))}, Vec<2>{${emitter.x}, ${emitter.y}} * px, {.layers = 1, .rank = ${pattern.rank / 100}_fx});
    if (!pattern) return 1;`,
        tick: `world.move(body, ship);${sent.join("")}
        world.tick();`,
        state: "world",
    };
}

const walls = `
    const i32 edge = field.max.x, beyond = 2 * edge;
    const Target<2> walls[] = {{.box = {{-beyond, -beyond}, {-edge, beyond}}, .role = Role::wall},
                               {.box = {{edge, -beyond}, {beyond, beyond}}, .role = Role::wall},
                               {.box = {{-beyond, -beyond}, {beyond, -edge}}, .role = Role::wall},
                               {.box = {{-beyond, edge}, {beyond, beyond}}, .role = Role::wall}};`;

function weaponParts({ weapon, bounces, field }: WeaponShow): Parts {
    const { fire = {}, motion, life } = weapon;
    const shot = `{${life === undefined ? "" : `.life = ${literal(life, "life")}, `}.tag = tick}`;
    const constants = [`const Fire gun_fire${literal(fire, "fire")};`];
    if (motion) constants.push(`const Motion<2> shot_motion${literal(motion, "motion")};`);
    return {
        header: "",
        library: "",
        pattern: constants.join("\n\n"),
        setup: `Rng rng(${seed});
    Shots<2> shots(${field.capacity}, {.motion = true});
    Emitter gun(gun_fire);${bounces ? walls : ""}`,
        tick: `gun.shoot(shots, ${shot}, Aim2::at(ship), true, rng${motion ? ", shot_motion" : ""});${step}${bounces ? "\n        shots.collide(walls);" : ""}`,
        state: "shots, gun, rng",
    };
}

function bulletmlParts({ pattern, show }: Run): Parts {
    return {
        header: "#include <salvo/bulletml.hpp>\n",
        library: " -lpugixml",
        pattern: source(pattern.text),
        setup: `${read("bulletml")}
    Rng rng(${seed});
    Shots<2> shots(${show.field.capacity}, {.motion = true});
    const bulletml::Settings settings{.scale = px, .rank = ${pattern.rank / 100}_fx, .facing = 90_deg};
    bulletml::Player player({&*program, 1}, shots.capacity());
    bulletml::Handle handle;`,
        tick: `if (tick % ${bulletmlRound} == 0 && !player.running(handle)) handle = player.start(0, {}, settings).value_or(handle);
        player.tick(shots, ship, rng);
        for (const bulletml::Fired& fired : player.fired())
            shots.update(fired.id, [&](Shot<2>& shot) {  // a colour for each label
                for (const char letter : fired.label.substr(0, 8)) shot.tag += static_cast<unsigned char>(letter);
            });${step}`,
        state: "shots, player, rng",
    };
}

function partsOf(run: Run): Parts {
    if (run.show instanceof ScriptShow) return scriptParts(run.show, run);
    return run.show instanceof WeaponShow ? weaponParts(run.show) : bulletmlParts(run);
}

export function toCpp(run: Run): string {
    const { field, notes } = run.show;
    const parts = partsOf(run);
    return `// ${summary(run)}
// c++ -std=c++20 -O2 -DNDEBUG -I salvo/include ./${run.pattern.name}.cpp${parts.library} && ./a.out
// salvo/ is salvo's source tree, which needs no building. Its docs/install.md has the other ways to get it.
#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>
${parts.header}
#include <cinttypes>
#include <cstdio>
#include <map>
#include <string_view>

using namespace salvo;
using namespace std::string_view_literals;

constexpr i32 px = ${px};  // units in a pixel

${parts.pattern}

// Where the ship went: at which tick, and to which pixel.
const std::map<u32, Vec<2>> moves{${listMoves(run.path, "    ", ({ tick, x, y }) => `{${tick}, {${x}, ${y}}}`)}
};

int main() {
    const Aabb field = Aabb::around({}, Vec<2>{${field.half.x}, ${field.half.y}} * px);
    ${parts.setup}

    Vec<2> ship;
    for (u32 tick = 0; tick != ${notes.now}; ++tick) {
        if (moves.contains(tick)) ship = moves.at(tick) * px;
        ${parts.tick}
    }
    std::printf("%016" PRIx64 "\\n", checksum(${parts.state}));
}
`;
}

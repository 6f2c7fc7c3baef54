// Writes a C++ program that plays what the page played.
import { bulletmlRound, margin, px, seed, ship } from "../play/rules";
import { ScriptShow } from "../play/script";
import { WeaponShow, type Json } from "../play/weapon";
import { listMoves, quoteLines, summary, type Run } from "./run";

/** What differs between the languages. */
interface Parts {
    header: string;
    library: string;
    pattern: string;
    setup: string;
    fire: string;
    collide: string;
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
function source(text: string): string {
    const octal = (byte: number) => `\\${byte.toString(8).padStart(3, "0")}`;
    const lines = quoteLines(text, (letter) => Array.from(new TextEncoder().encode(letter), octal).join(""));
    return `constexpr char source[] =\n    ${lines.join("\n    ").replace(/\?(?=\?)/g, "?\\")};`;
}

const read = (space: string) => `const Result<${space}::Program> program = ${space}::read({source, sizeof source - 1});
    if (!program) {
        std::puts(program.error().message.c_str());
        return 1;
    }`;

function scriptParts({ entry, field: { capacity, emitter } }: ScriptShow, { pattern }: Run): Parts {
    return {
        header: "#include <salvo/script.hpp>\n",
        library: "",
        pattern: source(pattern.text),
        setup: `${read("script")}
    Shots<2> shots(${capacity}, program->options());
    script::Player player(*program, ${2 * capacity});
    const script::Settings settings{.scale = px, .field = field, .rank = ${pattern.rank / 100}_fx, .layers = 1};
    if (!player.start("${entry}", Vec<2>{${emitter.x}, ${emitter.y}} * px, settings)) return 1;
    Scene<2> scene;`,
        fire: "player.tick(shots, ship, rng);",
        collide: `
        Target<2> body = Target<2>::ball(ship, ${ship.radius} * px), graze = Target<2>::ball(ship, ${ship.radius + ship.graze} * px);
        body.layers = graze.layers = 1;
        graze.role = Role::sensor;
        scene.set_targets({body, graze});
        player.report_strikes(shots.collide(scene), scene);`,
        state: "rng, shots, player",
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
        setup: `Shots<2> shots(${field.capacity}, {.motion = true});
    Emitter gun(gun_fire);${bounces ? walls : ""}`,
        fire: `gun.shoot(shots, ${shot}, Aim2::at(ship), true, rng${motion ? ", shot_motion" : ""});`,
        collide: bounces ? "\n        shots.collide(walls);" : "",
        state: "shots, gun, rng",
    };
}

function bulletmlParts({ pattern, show }: Run): Parts {
    return {
        header: "#include <salvo/bulletml.hpp>\n",
        library: " -lpugixml",
        pattern: source(pattern.text),
        setup: `${read("bulletml")}
    Shots<2> shots(${show.field.capacity}, {.motion = true});
    const bulletml::Settings settings{.scale = px, .rank = ${pattern.rank / 100}_fx, .facing = 90_deg};
    bulletml::Player player({&*program, 1}, shots.capacity());
    bulletml::Handle handle;`,
        fire: `if (tick % ${bulletmlRound} == 0 && !player.running(handle)) handle = player.start(0, {}, settings).value_or(handle);
        player.tick(shots, ship, rng);
        for (const bulletml::Fired& fired : player.fired())
            shots.update(fired.id, [&](Shot<2>& shot) {  // a colour for each label
                for (const char letter : fired.label.substr(0, 8)) shot.tag += static_cast<unsigned char>(letter);
            });`,
        collide: "",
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
// c++ -std=c++20 -O2 -DNDEBUG -I salvo/include pattern.cpp${parts.library}
#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>
${parts.header}
#include <cinttypes>
#include <cstdio>
#include <map>

using namespace salvo;

constexpr i32 px = ${px};  // units in a pixel

${parts.pattern}

// Where the ship went: at which tick, and to which pixel.
const std::map<u32, Vec<2>> moves{${listMoves(run.path, "    ", ({ tick, x, y }) => `{${tick}, {${x}, ${y}}}`)}
};

int main() {
    const Aabb field = Aabb::around({}, Vec<2>{${field.half.x}, ${field.half.y}} * px);
    Rng rng(${seed});
    ${parts.setup}

    Vec<2> ship;
    for (u32 tick = 0; tick != ${notes.now}; ++tick) {
        if (moves.contains(tick)) ship = moves.at(tick) * px;
        ${parts.fire}
        shots.step(field.grown(${margin} * px), {ship});${parts.collide}
    }
    std::printf("%016" PRIx64 "\\n", checksum(${parts.state}));
}
`;
}

// Writes a program that plays what the page played, by the rules of engine/show.hpp.
import { edge, unitsAPixel, type Pattern } from "./pattern";
import type { Move } from "./timeline";
import { get, type Json, type Weapon } from "./weapon";

export interface Run {
    pattern: Pattern;
    weapon: Weapon | null;
    path: Move[];
    ticks: number;
    checksum: string;
}

/** What differs between a weapon and BulletML. */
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

/** No text can end it early, and so become code. */
function rawString(text: string): string {
    let mark = "xml";
    for (let number = 1; text.includes(`)${mark}"`); ++number) mark = `xml${number}`;
    return `R"${mark}(${text})${mark}"`;
}

const walls = `
    const i32 beyond = 2 * edge;
    const Target<2> walls[] = {{.box = {{-beyond, -beyond}, {-edge, beyond}}, .role = Role::wall},
                               {.box = {{edge, -beyond}, {beyond, beyond}}, .role = Role::wall},
                               {.box = {{-beyond, -beyond}, {beyond, -edge}}, .role = Role::wall},
                               {.box = {{-beyond, edge}, {beyond, beyond}}, .role = Role::wall}};`;

function weaponParts(weapon: Weapon): Parts {
    const { fire = {}, motion, life } = weapon;
    const bounces = Boolean(get(weapon, "motion.bounces"));
    const shot = `{${life === undefined ? "" : `.life = ${literal(life, "life")}, `}.tag = tick}`;
    const constants = [`const Fire gun_fire${literal(fire, "fire")};`];
    if (motion) constants.push(`const Motion<2> shot_motion${literal(motion, "motion")};`);
    return {
        header: "",
        library: "",
        pattern: constants.join("\n\n"),
        setup: `Emitter gun(gun_fire);${bounces ? walls : ""}`,
        fire: `gun.shoot(shots, ${shot}, Aim2::at(pointer), true, rng${motion ? ", shot_motion" : ""});`,
        collide: bounces ? "\n        shots.collide(walls);" : "",
        state: "gun",
    };
}

function bulletmlParts({ text, rank }: Pattern): Parts {
    return {
        header: "#include <salvo/bulletml.hpp>\n",
        library: " -lpugixml",
        pattern: `const char* const pattern_xml = ${rawString(text)};`,
        setup: `const Result<bulletml::Program> program = bulletml::read(pattern_xml);
    if (!program) return std::puts(program.error().message.c_str()), 1;
    const bulletml::Settings settings{.scale = px, .rank = ${rank / 100}_fx, .facing = 90_deg};
    bulletml::Player player({&*program, 1}, shots.capacity());
    bulletml::Handle handle;`,
        fire: `if (tick % 120 == 0 && !player.running(handle)) handle = player.start(0, {}, settings).value_or(handle);
        player.tick(shots, pointer, rng);
        for (const bulletml::Fired& fired : player.fired())
            shots.update(fired.id, [&](Shot<2>& shot) {  // a colour for each label
                for (const char letter : fired.label.substr(0, 8)) shot.tag += static_cast<unsigned char>(letter);
            });`,
        collide: "",
        state: "player",
    };
}

function listMoves(path: Move[]): string {
    return path.map(({ tick, x, y }, index) => `${index % 5 ? " " : "\n    "}{${tick}, {${x}, ${y}}},`).join("");
}

export function toCpp({ pattern, weapon, path, ticks, checksum }: Run): string {
    const parts = weapon ? weaponParts(weapon) : bulletmlParts(pattern);
    return `// Plays ${ticks} ticks as salvo's playground did, and prints the same checksum: ${checksum}
// c++ -std=c++20 -O2 -DNDEBUG -I salvo/include pattern.cpp${parts.library}
${parts.header}#include <salvo/checksum.hpp>
#include <salvo/salvo.hpp>

#include <cinttypes>
#include <cstdio>
#include <map>

using namespace salvo;

constexpr i32 px = ${unitsAPixel};  // units in a pixel

${parts.pattern}

// Where the pointer went: at which tick, and to which pixel.
const std::map<u32, Vec<2>> pointer_moves{${listMoves(path)}
};

int main() {
    const i32 edge = ${edge} * px;
    const Aabb field{{-edge, -edge}, {edge, edge}};
    Shots<2> shots(1 << 17, {.motion = true});
    Rng rng(1);
    ${parts.setup}

    Vec<2> pointer;
    for (u32 tick = 0; tick != ${ticks}; ++tick) {
        if (pointer_moves.contains(tick)) pointer = pointer_moves.at(tick) * px;
        ${parts.fire}
        shots.step(field.grown(16 * px), {pointer});${parts.collide}
    }
    std::printf("%016" PRIx64 "\\n", checksum(shots, ${parts.state}, rng));
}
`;
}

// Writes a module that plays what the page played, with the package.
import { boxOf, bulletmlRound, inUnits, margin, px, seed, ship, walls } from "../play/rules";
import { ScriptShow } from "../play/script";
import { valueAt, WeaponShow, type Json } from "../play/weapon";
import { listMoves, quoteLines, summary, Unwritable, type Run } from "./run";

/** What differs between the languages. */
interface Parts {
    setup: string;
    fire: string;
    collide: string;
    state: string;
}

/** It is given only numbers and the library's own words. */
const literal = (value: unknown): string =>
    JSON.stringify(value, null, 1)
        .replace(/\n */g, " ")
        .replace(/"(\w+)":/g, "$1:");

function source(text: string): string {
    const lines = quoteLines(text, (letter) => `\\u{${letter.codePointAt(0)!.toString(16)}}`);
    // These would end a script element that the program was pasted into.
    return `const source = [\n    ${lines.join(",\n    ").replace(/<(?=\/script|!--)/gi, "\\x3c")},\n].join("");`;
}

function scriptParts({ entry, field: { capacity, emitter, half } }: ScriptShow, { pattern }: Run): Parts {
    return {
        setup: `${source(pattern.text)}

const program = salvo.readProgram(source);
const pool = salvo.createPool(program.needs({ capacity: ${capacity} }));
const player = salvo.createPlayer(program, ${2 * capacity});
const scene = salvo.createScene();
const field = ${literal(boxOf(half))};
player.start("${entry}", { origin: ${literal(inUnits(emitter))}, scale: px, field, rank: ${pattern.rank / 100}, layers: 1 });`,
        fire: "player.tick(pool, rng, [ship]);",
        collide: `
    scene.setTargets([
        { pos: ship, radius: ${ship.radius} * px, layers: 1 },
        { pos: ship, radius: ${ship.radius + ship.graze} * px, layers: 1, role: "sensor" },
    ]);
    pool.collide(scene);
    player.reportStrikes(pool, scene);`,
        state: "rng, pool, player",
    };
}

function bulletmlParts({ pattern, show }: Run): Parts {
    return {
        setup: `${source(pattern.text)}

const pool = salvo.createPool({ capacity: ${show.field.capacity}, motion: true });
const player = salvo.createPlayer(salvo.readBulletml(source), ${show.field.capacity});
let pattern = null;`,
        fire: `if (tick % ${bulletmlRound} === 0 && !(pattern && player.position(pattern)))
        pattern = player.startBulletml({ scale: px, rank: ${pattern.rank / 100} });
    player.tick(pool, rng, [ship]);
    for (const { shot, label } of player.fired()) {
        // a colour for each label
        const tag = new TextEncoder().encode(label).subarray(0, 8).reduce((sum, byte) => sum + byte, 0);
        const fired = pool.get(shot);
        if (fired) pool.set(shot, { ...fired, tag });
    }`,
        collide: "",
        state: "pool, player, rng",
    };
}

type Members = Record<string, Json>;

const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** The package's `Fire` is flat where C++'s is nested. */
function fireOf({ pattern, rate, burst, stack, ...rest }: Members): object {
    const [volley = "Single", shape = {}] = typeof pattern === "object" ? (Object.entries(pattern ?? {})[0] ?? []) : [];
    const { count, arms, arc, step, tilt } = shape as Members;
    const flat = (prefix: string, group: Json = null) =>
        Object.fromEntries(Object.entries(group ?? {}).map(([key, value]) => [prefix + capital(key), value]));
    return {
        volley: volley.toLowerCase(),
        count: count ?? arms,
        angle: arc ?? step ?? tilt,
        ...(rate as Members),
        ...flat("burst", burst),
        ...flat("stack", stack),
        ...rest,
    };
}

function motionOf(motion: Members): object {
    const member = ([key, value]: [string, Json]): [string, unknown] => [
        key.replace(/_(.)/, (_, letter: string) => capital(letter)),
        Array.isArray(value)
            ? { x: Number(value[0]), y: Number(value[1]), z: value[2] }
            : key === "edge"
              ? (value as string).toLowerCase()
              : typeof value === "string"
                ? Number(value)
                : value,
    ];
    return Object.fromEntries(Object.entries(motion).map(member));
}

/** A few weapons that C++ takes cannot be said to the package, bit for bit. */
function checkWeapon({ weapon, overLimit }: WeaponShow): void {
    const burst = valueAt(weapon, "fire.burst");
    const numbers = Object.values(weapon.motion ?? {}).flat();
    if (burst && !Object.values(burst).some(Boolean))
        throw new Unwritable('JavaScript has no burst that is all zeros. Remove "burst", which does nothing here.');
    if (weapon.life === 2 ** 32 - 1) throw new Unwritable("JavaScript's longest life is 4,294,967,294 ticks.");
    if (overLimit) throw new Unwritable("JavaScript refuses a weapon that fires more than 65,536 shots in a tick.");
    if (numbers.some((value) => Math.abs(Number(value)) >= 2 ** 18 && (typeof value === "string" || Number(value) % 1)))
        throw new Unwritable("A number of this motion has too many digits for JavaScript.");
}

function weaponParts(show: WeaponShow): Parts {
    checkWeapon(show);
    const { fire = {}, motion, life = null } = show.weapon;
    const setup = [
        `const pool = salvo.createPool({ capacity: ${show.field.capacity}, motion: true });`,
        `const gun = salvo.createEmitter(${literal(fireOf(fire as Members))});`,
    ];
    if (motion) setup.push(`const motion = ${literal(motionOf(motion as Members))};`);
    if (show.bounces) {
        const list = walls().map((wall) => `    ${literal(wall)},`);
        setup.push("const walls = salvo.createScene();", "walls.setFixed([", ...list, "]);");
    }
    return {
        setup: setup.join("\n"),
        fire: `gun.shoot(pool, rng, { shot: { life: ${literal(life)}, tag: tick }, aim: { target: ship }${motion ? ", motion" : ""} });`,
        collide: show.bounces ? "\n    pool.collide(walls);" : "",
        state: "pool, gun, rng",
    };
}

function partsOf(run: Run): Parts {
    if (run.show instanceof ScriptShow) return scriptParts(run.show, run);
    return run.show instanceof WeaponShow ? weaponParts(run.show) : bulletmlParts(run);
}

export function toJavaScript(run: Run): string {
    const { field, notes } = run.show;
    const parts = partsOf(run);
    return `// ${summary(run)}
// node pattern.mjs, in a project that has the package salvo
import { load } from "salvo";

const salvo = await load();
const px = ${px}; // units in a pixel
const rng = salvo.createRng(${seed});

${parts.setup}

// Where the ship went: at which tick, and to which pixel.
const moves = {${listMoves(run.path, "    ", ({ tick, x, y }) => `${tick}: [${x}, ${y}]`)}
};

const bounds = ${literal(boxOf(field.half, margin))};
let ship;
for (let tick = 0; tick < ${notes.now}; ++tick) {
    if (moves[tick]) ship = { x: moves[tick][0] * px, y: moves[tick][1] * px };
    ${parts.fire}
    pool.step(bounds, [ship]);${parts.collide}
}
console.log(salvo.checksum(${parts.state}).toString(16).padStart(16, "0"));
`;
}

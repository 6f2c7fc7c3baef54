// Writes a module that plays what the page played, with the package.
import { boxOf, bulletmlRound, margin, px, seed, ship, walls, worldOptions } from "../play/rules";
import { ScriptShow } from "../play/script";
import { valueAt, WeaponShow, type Json } from "../play/weapon";
import { entryOf, linesOf, listMoves, quote, summary, Unwritable, type Run } from "./run";

/** What differs between JSON and BulletML. */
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

function quoted(text: string): string {
    const plain = quote(text, (letter) => `\\u{${letter.codePointAt(0)!.toString(16)}}`);
    // These would end a script element that the program was pasted into.
    return plain.replace(/<(?=\/script|!--)/gi, "\\x3c");
}

const block = (text: string) => `[\n    ${linesOf(text).map(quoted).join(",\n    ")},\n].join("")`;
const source = (text: string) => `const source = ${block(text)};`;

const movesOf = ({ path }: Run) => `// Where the ship went: at which tick, and to which pixel.
const moves = {${listMoves(path, "    ", ({ tick, x, y }) => `${tick}: [${x}, ${y}]`)}
};`;

function onWorld(show: ScriptShow, run: Run): string {
    const { pattern, cues } = run;
    const files = Array.from(show.files, ([path, text]) => `\nfiles.set(${quoted(path)}, ${block(text)});`);
    const sent = cues.map(
        ({ tick, name, value }) =>
            `\n    if (tick === ${tick} && world.getPattern(pattern)) world.signal(${quoted(name)}, { pattern, value: ${value} });`,
    );
    return `import { createWorld } from "salvo";

${source(pattern.text)}${files.length > 0 ? `\n\nconst files = new Map();${files.join("")}` : ""}

${movesOf(run)}

const world = await createWorld(${literal(worldOptions)});
const program = world.readProgram(source${files.length > 0 ? ", (path) => files.get(path)" : ""});
const place = ([x, y]) => ({ x, y });
const ship = world.add({ pos: place(moves[0]), radius: ${ship.radius}, layers: 1 }, { graze: ${ship.graze} });
const pattern = world.play(program, ${quoted(entryOf(show))}, ${literal(show.field.emitter)}, { layers: 1, rank: ${pattern.rank / 100} });

for (let tick = 0; tick < ${show.notes.now}; ++tick) {
    if (moves[tick]) world.move(ship, place(moves[tick]));${sent.join("")}
    world.tick();
}
console.log(world.checksum().toString(16).padStart(16, "0"));
`;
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

function onPool(run: Run): string {
    const { field, notes } = run.show;
    const parts = run.show instanceof WeaponShow ? weaponParts(run.show) : bulletmlParts(run);
    return `import { load } from "salvo";

const salvo = await load();
const px = ${px}; // units in a pixel
const rng = salvo.createRng(${seed});

${parts.setup}

${movesOf(run)}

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

export function toJavaScript(run: Run): string {
    return `// ${summary(run)}
// node ./${run.pattern.name}.mjs
// First, npm install path/to/salvo-VERSION.tgz, which ./dev js makes in salvo's source tree: see its docs/javascript.md.
${run.show instanceof ScriptShow ? onWorld(run.show, run) : onPool(run)}`;
}

// The world, in pixels and degrees, on the small module and against the whole one.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Clock, createWorld, load, loop } from "salvo";
import { at, path, read, refuses, scratch, until } from "./common.js";

const salvo = await load();
const screen = { width: 480, height: 640 };
const play = (world, ticks) => Array.from({ length: ticks }, () => [...world.tick().strikes]).flat();

test("any number is rounded to the nearest step, and a half away from zero", async () => {
    const world = await createWorld(screen);
    const id = world.spawn({ pos: at(100.3, 1 / 512), vel: at(-1 / 512, -0.001), radius: 2.5, life: 7.5, pierce: 0.4 });
    const { pos, vel, radius, life, pierce } = world.get(id);
    assert.deepEqual([pos, vel, radius, life, pierce], [at(25_677 / 256, 1 / 256), at(-1 / 256, 0), 2.5, 8, 0]);

    const body = world.add({ radius: 1 });
    world.turn(body, 12.3456);
    assert.equal(world.getBody(body).angle, 12.346);
    world.turn(body, 360e6 + 45);
    assert.equal(world.getBody(body).angle, 45);
});

test("a world in pixels has the bits of a pool in units", async () => {
    const world = await createWorld();
    const pool = salvo.createPool({ motion: true });
    const motion = (px, degree) => ({
        turn: 1.5 * degree,
        accel: at(0, 0.01 * px),
        thrust: 0.02 * px,
        minSpeed: 0.5 * px,
        maxSpeed: 6 * px,
        drag: 0.004 / px,
        drift: at(0.25 * px, 0),
    });
    const ours = world.spawn({ vel: at(3, 0) }, motion(1, 1));
    const theirs = pool.spawn({ vel: at(3 * 256, 0) }, motion(256, 1000));
    for (let tick = 0; tick < 90; ++tick) {
        world.tick();
        pool.step({ min: at(-1e6, -1e6), max: at(1e6, 1e6) });
    }
    const { x, y } = pool.get(theirs).pos;
    assert.deepEqual(world.get(ours).pos, at(x / 256, y / 256));
    assert.equal(world.getMotion(ours).turn, 1.5);

    world.spawn({ beam: true, length: 100, tag: 1 }, { heading: at(0.003, 0.004) });
    world.tick();
    const { to } = world.drawBatches()[1].lasers.get(0);
    assert.deepEqual([Math.round(to.x), Math.round(to.y)], [60, 80]);
});

test("a facing of -90 fires up, and events tell of a graze, a hit and its values", async () => {
    const world = await createWorld({ ...screen, looks: ["arrow", "rose"] });
    const program = world.readProgram('value damage\npattern main { fire at speed 5 { damage 2.5, look "rose" } }');
    const foe = world.add({ pos: at(100, 50), radius: 4 }, { graze: 30, data: 7 });
    const pattern = world.play(program, "main", at(100, 200), { facing: -90, data: 9 });
    const [graze, hit, ...rest] = play(world, 60);
    assert.deepEqual(
        [graze.role, hit.role, hit.body, hit.bodyData, hit.cell, rest],
        ["sensor", "body", foe, 7, null, []],
    );
    const { values, vel, look, data, owner } = hit.shot;
    assert.deepEqual([vel, look, data, owner, hit.shot.pattern], [at(0, -5), 1, 9, null, pattern]);
    assert.deepEqual([values.get("Damage"), values.get("none"), hit.normal], [2.5, 0, at(0, 1)]);
    assert.deepEqual([world.ticks, world.running(pattern), world.getPattern(pattern)], [60, false, null]);
});

test("signals carry values both ways, and an emitter takes a body", async () => {
    const world = await createWorld(screen);
    const program = world.readProgram(`
        pattern main { start foe
            wait for "rage" with level
            signal "heard" with level * 2 }
        pattern foe { signal "enemy" with 30, move by (0, 20) over 10 }`);
    const pattern = world.play(program, "main", at(10, 10));
    const [enemy] = [...world.tick().sentSignals, ...world.tick().sentSignals];
    assert.deepEqual([enemy.name, enemy.value, enemy.pattern], ["enemy", 30, pattern]);
    const body = world.add({ pos: enemy.pos, radius: 3 });
    world.giveBody(enemy.emitter, body);
    assert.deepEqual([world.signal("rage", { value: 1.25 }), world.signal("calm")], [true, false]);
    assert.equal(world.tick().sentSignals.get(0).value, 2.5);
    assert.deepEqual(Array.from({ length: 20 }, () => [...world.tick().departed]).flat(), [body]);
    assert.equal(world.getBody(body), null);
});

test("a signal may go to one pattern, and an id in place of its options is refused", async () => {
    const world = await createWorld(screen);
    const program = world.readProgram('pattern main { wait for "rage" with level\n signal "heard" with level }');
    const [, second] = [0, 1].map(() => world.play(program, "main", at(10, 10)));
    world.tick();
    refuses(() => world.signal("rage", second), "argument", /options must be a plain object/);
    refuses(() => world.signal("rage", { pattern: null }), "argument", /options\.pattern must be an id/);
    refuses(() => world.signal("rage", { valeu: 1 }), "argument", /no member "valeu"/);
    world.signal("rage", { pattern: second, value: 3 });
    const heard = Array.from(world.tick().sentSignals, ({ pattern, value }) => [pattern, value]);
    assert.deepEqual(heard, [[second, 3]]);
});

test("a world's random numbers are those of a generator with its seed, and save with it", async () => {
    const [world, rng] = [await createWorld({ seed: 5 }), salvo.createRng(5)];
    const saved = world.snapshot();
    const draw = () => Array.from({ length: 20 }, () => world.randomRange(-3, 1000));
    const expected = Array.from({ length: 20 }, () => rng.range(-3, 1000));
    assert.deepEqual(draw(), expected);
    world.restore(saved);
    assert.deepEqual(draw(), expected);
    refuses(() => world.randomRange(0, 1.5), "argument", /hi must be an integer/);
});

test("an update changes only what it is given, and a refused one changes nothing", async () => {
    const world = await createWorld(screen);
    const body = world.add({ pos: at(5, 6), radius: 2 }, { graze: 4, pace: 0.5 });
    world.updateBody(body, { invulnerable: true, pace: null });
    const { pos, graze, invulnerable, pace } = world.getBody(body);
    assert.deepEqual([pos, graze, invulnerable, pace], [at(5, 6), 4, true, null]);

    const gun = world.play(world.readProgram("pattern main { repeat every 2 { fire } }"), "main", body, { rank: 0.5 });
    world.updatePattern(gun, { paused: true });
    play(world, 5);
    assert.deepEqual([world.size, world.getPattern(gun).rank, world.getPattern(gun).body], [0, 0.5, body]);
    const shot = world.spawn({ pos: at(1, 2), radius: 3 });
    assert.ok(world.update(shot, { tag: 4 }));
    assert.deepEqual([world.get(shot).radius, world.get(shot).tag], [3, 4]);

    const sum = world.checksum();
    refuses(() => world.updateBody(body, { graze: 9, angle: NaN }), "argument", /changes\.angle must be a finite/);
    refuses(() => world.updatePattern(gun, { pasued: true }), "argument", /no member "pasued"/);
    refuses(() => world.move(body, at("1", 0)), "argument", /to\.x must be a number .* not "1"/);
    refuses(() => world.spawn({ pos: at(1e7, 0) }), "argument", /shot\.pos\.x must be a number from -8388607/);
    refuses(() => world.moveAll([body], []), "argument", /1 bodies and 0 places/);
    refuses(() => world.remove(null), "argument", /body must be an id/);
    refuses(() => world.remove(body + 1), "argument", /there is no body/);
    refuses(() => world.readBulletml("<bulletml/>"), "argument", /bulletml: true/);
    refuses(() => world.addProgram(salvo.readProgram("pattern main { }")), "handle", /the other module/);
    assert.equal(world.checksum(), sum);
    await assert.rejects(createWorld({ width: 480 }), { code: "argument", message: /options\.height must be/ });
    await assert.rejects(createWorld({ scale: 1 }), { code: "argument", message: /no member "scale"/ });
});

test("the level, the queries and an emitter are in pixels", async () => {
    const world = await createWorld(screen);
    world.setTiles(at(0, 0), at(16.5, 16.5), at(3, 1), [0, 1, 0]);
    const [near, far] = [8, 45].map((x) => world.add({ pos: at(x, 8), radius: 2 }));
    assert.deepEqual([world.cellAt(at(16.6, 1)), world.cellAt(at(-1, 0)), world.tile(at(1, 0))], [at(1, 0), null, 1]);
    assert.deepEqual([world.nearest(at(0, 8), Infinity, 2), world.blast(at(0, 8), 100)], [[near, far], [near]]);
    assert.deepEqual(
        [world.sees(at(0, 8), at(45, 8)), world.bodiesWithin({ pos: at(44, 8), radius: 1 })],
        [false, [far]],
    );
    assert.deepEqual(world.cast([{ pos: at(12, 8), vel: at(100, 0) }]).get(0).cell, at(1, 0));

    const gun = world.createEmitter({ volley: "fan", count: 3, angle: 180, speed: 1.5 }).clone();
    const trigger = world.createTrigger().pulls(gun, true);
    assert.equal(world.shoot(gun, { shot: { pos: at(200, 200) }, aim: { angle: -90 }, trigger }).fired, 3);
    const found = [...world.within({ pos: at(200, 200), radius: 5 })];
    assert.deepEqual(
        found.map(({ vel }) => vel),
        [at(-1.5, 0), at(0, -1.5), at(1.5, 0)],
    );
});

test("batches have each look's shots and styles, and expire", async () => {
    const world = await createWorld(screen);
    const text = 'pattern main { fire { speed 0, look "sky", radius 3, tint rgb(255, 0, 0), scale 2 } }';
    world.play(world.readProgram(text), "main", at(30, 40));
    const events = world.tick();
    const [{ name, shots, styles }] = world.drawBatches({ scale: 2, origin: at(10, 0) });
    assert.deepEqual([name, shots.get(0).pos, shots.get(0).radius], ["sky", at(40, 80), 6]);
    assert.deepEqual(styles.get(0), { color: [1, 0, 0, 1], scale: 2, angle: 0 });
    assert.deepEqual(world.draw().get(0).pos, at(30, 40));
    world.drawBatches();
    world.tick();
    refuses(() => shots.f32, "handle", /a later drawBatches/);
    refuses(() => events.endings.u8, "handle", /a later tick/);
});

test("both modules give the same bits for every example, and load each other's snapshots", async () => {
    const names = readdirSync(path("examples/patterns")).filter((name) => name.endsWith(".salvo"));
    assert.ok(names.length > 15);
    for (const name of names) {
        const worlds = [await createWorld({ ...screen, seed: 3 }), salvo.createWorld({ ...screen, seed: 3 })];
        for (const world of worlds) {
            const program = await world.loadProgram(path(`examples/patterns/${name}`));
            world.add({ pos: at(240, 400), radius: 9 }, { graze: 20 });
            world.play(program, program.patterns.includes("main") ? "main" : program.patterns[0], at(240, 240));
            play(world, 100);
        }
        const [small, whole] = worlds;
        const [early, sum] = [small.clone(), small.checksum()];
        assert.equal(salvo.checksum(whole), sum, name);
        play(whole, 20);
        small.restore(whole.snapshot());
        assert.equal(small.checksum(), whole.checksum(), name);
        small.assign(early);
        assert.equal(small.checksum(), sum, name);
        for (const world of [small, whole, early]) world.dispose();
    }
});

test("the small module has every call of worlds, and none of pools, scenes or players", () => {
    const [small, whole] = ["salvo-world.wasm", "salvo.wasm"].map((file) => {
        const module = new WebAssembly.Module(readFileSync(path(`bindings/js/dist/${file}`)));
        const names = WebAssembly.Module.exports(module).map(({ name }) => name);
        return names.filter((name) => /^salvo_(world|trigger|pool|scene|player)_/.test(name)).sort();
    });
    assert.ok(small.includes("salvo_world_tick"));
    assert.deepEqual(
        small,
        whole.filter((name) => /^salvo_(world|trigger)_/.test(name)),
    );
});

test("BulletML and 3D load the whole module, and bytes may stand for either", async () => {
    const world = await createWorld({ ...screen, bulletml: true });
    world.play(await world.loadProgram(path("examples/patterns/fireworks.xml")), "", at(240, 200));
    play(world, 100);
    assert.ok(world.size > 0);

    const deep = await createWorld({ dimensions: 3 });
    const target = deep.add({ pos: at(0, 0, 10.5), radius: 1 });
    deep.spawn({ vel: at(0, 0, 2) });
    assert.equal(play(deep, 9)[0].body, target);

    const module = readFileSync(path("bindings/js/dist/salvo-world.wasm"));
    assert.equal((await createWorld({ module })).size, 0);
    await assert.rejects(createWorld({ module, bulletml: true }), { code: "module", message: /only a 2D world/ });
    await assert.rejects(load(module), { code: "module", message: /only a 2D world/ });
});

test("a watched file and its imports reload, and a mistake leaves the old one playing", async (t) => {
    const folder = scratch(t);
    const [main, library] = [join(folder, "boss #1.salvo"), join(folder, "lib/shots 100%.salvo")];
    mkdirSync(join(folder, "lib"));
    writeFileSync(main, '\uFEFFimport "lib/shots 100%.salvo"\r\npattern main { repeat every 1 { volley } }\r\n');
    writeFileSync(library, "pattern volley { ring 2 { fire } }");
    const world = await createWorld(screen);
    t.after(() => world.dispose());
    const heard = [];
    const program = await world.loadProgram(main, { watch: true, onReload: (error) => heard.push(error) });
    world.play(program, "main", at(240, 320));

    async function save(text) {
        writeFileSync(`${library}~`, text);
        renameSync(`${library}~`, library);
        await until(() => heard.length > 0);
        world.clear();
        world.tick();
        return [heard.pop(), world.size];
    }
    assert.deepEqual(await save("pattern volley { ring 5 { fire } }"), [null, 5]);
    const [{ file, line, column }, size] = await save("pattern volley {\n  fier\n}");
    assert.deepEqual([file, line, column, size], ["lib/shots 100%.salvo", 2, 3, 5]);
    assert.deepEqual(await save("pattern volley { ring 7 { fire } }"), [null, 7]);

    refuses(() => world.reload(program, read("README.md")), "input", /line \d/);
    await assert.rejects(world.loadProgram(join(folder, "none.salvo")), { code: "input", message: /none\.salvo/ });
});

test("a reload removes its emitters' bodies at once, and the next tick lists them", async () => {
    const world = await createWorld(screen);
    const stage = (wait) => `pattern main { start { signal "enemy", wait ${wait} } }`;
    const program = world.readProgram(stage(100));
    world.play(program, "main", at(240, 320));
    const [{ pos, emitter }] = world.tick().sentSignals;
    const foe = world.add({ pos, radius: 9 });
    world.giveBody(emitter, foe);
    world.reload(program, stage(200));
    assert.equal(world.getBody(foe), null);
    assert.deepEqual([...world.tick().departed], [foe]);
});

test("a save from before a reload plays the old file, until the next reload", async () => {
    const world = await createWorld(screen);
    const ring = (count) => `pattern main { repeat every 1 { ring ${count} { fire } } }`;
    const fired = () => (world.clear(), world.tick(), world.size);
    const program = world.readProgram(ring(1));
    world.play(program, "main", at(240, 320));
    const saved = world.snapshot();
    world.reload(program, ring(2));
    assert.equal(fired(), 2);
    world.restore(saved);
    assert.equal(fired(), 1);
    world.reload(program, ring(3));
    assert.equal(fired(), 3);
});

test("a clock gives 60 ticks a second on any screen, and does not race after a pause", () => {
    for (const hertz of [30, 60, 144]) {
        const clock = new Clock();
        const ticks = Array.from({ length: 10 * hertz }, () => clock.advance(1000 / hertz)).reduce((a, b) => a + b);
        assert.ok(Math.abs(ticks + clock.alpha - 600) < 1e-6);
    }
    assert.equal(new Clock().advance(60_000), 15);
    refuses(() => new Clock(0), "argument", /rate must be above 0/);
});

test("a loop pauses and stops at once", async () => {
    let [ticks, frames] = [0, 0];
    const tick = () => (++ticks === 3 ? (running.paused = true) : ticks === 5 && running.stop());
    const running = loop(tick, () => ++frames, 2000);
    await until(() => ticks >= 3 && frames > 20);
    assert.equal(ticks, 3);
    running.paused = false;
    await until(() => ticks >= 5);
    assert.equal(ticks, 5);
});

test("a browser with no SIMD is told so", async (t) => {
    t.mock.method(WebAssembly, "validate", () => false);
    await assert.rejects(load(), { code: "module", message: /lacks WebAssembly's SIMD/ });
});

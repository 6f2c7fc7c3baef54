// Pools, scenes and emitters: each call carries its values to C and back.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { load } from "salvo";
import { around, at, path, read } from "./common.js";

const salvo = await load();
const bounds = around(10_000);
const each = (list, name) => Array.from(list, (item) => item[name]);

test("the package calls every function of the C interface", () => {
    const files = readdirSync(path("bindings/js/src")).filter((name) => name.endsWith(".ts") && name !== "abi.ts");
    const code = files.map((name) => read(`bindings/js/src/${name}`)).join();
    const declared = read("bindings/js/src/abi.ts").match(/salvo_\w+(?=:)/g);
    assert.ok(declared.includes("salvo_pool_step"));
    const unused = declared.filter((name) => !name.endsWith("_defaults") && !new RegExp(`${name}\\b`).test(code));
    assert.deepEqual(unused, []);
});

test("every member of a shot and of a motion comes back", () => {
    const pool = salvo.createPool({ dimensions: 3, motion: true, keys: 2, trail: 9, beams: true });
    const shot = {
        ...{ pos: at(1, -2, 3), vel: at(4, 5, -6), half: at(7, 8, 9), muzzle: at(10, 11, 12), radius: 13, length: 14 },
        ...{ life: 15, pierce: 16, tag: 2 ** 32 - 1, layers: 2 ** 31, alarm: 17, trail: 9, owner: 18, rehit: 19 },
        ...{ once: true, beam: false, stopsAtWalls: false, warn: 0, grow: 0, fade: 0, pace: 0.5 },
        ...{ pattern: 20, data: 2n ** 64n - 3n },
    };
    const id = pool.spawn(shot);
    assert.deepEqual(pool.get(id), shot);
    assert.equal(pool.getMotion(id), null);

    const beam = { ...shot, trail: 0, beam: true, stopsAtWalls: true, warn: 2, grow: 3, fade: 4, owner: null };
    assert.equal(pool.set(id, beam), true);
    assert.deepEqual(pool.get(id), beam);

    const motion = {
        ...{ turn: -1, seek: 2, goal: 3, delay: 4, bounces: 5, edge: "bounce", reach: 6, drift: at(1, 2, 3) },
        ...{ arrive: true, lead: false, attached: true, accel: at(0.5, -0.25, 2), vel: at(1.5, 2, 3), thrust: 0.125 },
        ...{ keep: 0.75, minSpeed: -1.5, maxSpeed: 99.5, restitution: 0.5, friction: 0.25, drag: 2 ** -9, pull: -3 },
        ricochet: true,
    };
    const other = pool.spawn({}, motion);
    const { heading, ...rest } = pool.getMotion(other);
    assert.deepEqual(rest, { ...motion, axis: at(0, 0, 0) });
    assert.ok(heading.x > 0);
    assert.equal(pool.setMotion(other, { maxSpeed: null, thrust: undefined }), true);
    assert.deepEqual([pool.getMotion(other).maxSpeed, pool.getMotion(other).keep], [null, 1]);
});

test("a wall may be solid from one side, and give its layers to what bounces off", () => {
    const pool = salvo.createPool({ motion: true });
    const scene = salvo.createScene();
    scene.setFixed([{ half: at(900, 10), role: "wall", oneWay: at(0, -1), givesLayers: 4 }]);
    const fire = (y) => pool.spawn({ pos: at(0, y), vel: at(0, -2 * y), layers: 1, data: 7 }, { bounces: 1 });
    const ids = [fire(-100), fire(100)];
    pool.step(bounds);
    assert.equal(pool.collide(scene).length, 1);
    const shots = ids.map((id) => pool.get(id));
    assert.deepEqual(each(shots, "layers"), [4, 1]);
    assert.deepEqual(each(shots, "data"), [7n, 7n]);
});

test("a full pool gives null, and an ended id is no error", () => {
    const pool = salvo.createPool({ capacity: 1, motion: true });
    const id = pool.spawn({});
    assert.equal(pool.spawn({}), null);
    assert.equal(pool.despawn(id), true);
    assert.deepEqual([pool.despawn(id), pool.set(id, {}), pool.setMotion(id, {})], [false, false, false]);
    assert.deepEqual([pool.get(id), pool.getMotion(id), pool.steer(id, {})], [null, null, false]);
});

test("a step lists what ended and what rang", () => {
    const pool = salvo.createPool();
    const fast = pool.spawn({ pos: at(20_000, 0), vel: at(5, 0), tag: 1 });
    const timed = pool.spawn({ alarm: 1 });
    pool.step(bounds);
    assert.deepEqual([...pool.ended()], [{ id: fast, tag: 1, expired: false, pos: at(20_005, 0), vel: at(5, 0) }]);
    assert.deepEqual([...pool.alarms()], [timed]);
});

test("shots steer, slow down, and home on points or on a scene", () => {
    const pool = salvo.createPool({ motion: true });
    const id = pool.spawn({ vel: at(100, 0) });
    pool.steer(id, { angle: 90_000 });
    assert.deepEqual(pool.get(id).vel, at(0, 100));
    pool.steer(id, { target: at(-500, 0) }, 40);
    assert.deepEqual(pool.get(id).vel, at(-40, 0));
    pool.setPace(0.5);
    pool.setPace(2, { pos: at(900, 900), radius: 5 });
    pool.step(bounds);
    assert.deepEqual(pool.get(id).pos, at(-20, 0));

    const scene = salvo.createScene();
    scene.setTargets([{ pos: at(0, -5000), radius: 1 }]);
    for (const goals of [[at(0, -5000)], scene]) {
        const seeker = pool.spawn({ vel: at(100, 0) }, { seek: 90_000 });
        pool.step(bounds, goals);
        assert.deepEqual(pool.get(seeker).pos, at(0, -100));
    }
});

test("a strike has every member", () => {
    const [pool, scene] = [salvo.createPool(), salvo.createScene()];
    const shot = pool.spawn({ vel: at(1000, 0), radius: 50, tag: 7, layers: ~1 });
    scene.setTargets([
        { pos: at(100, 0), radius: 9, layers: 1 },
        { pos: at(400, 0), radius: 100, role: "wall" },
    ]);
    pool.step(bounds);
    const [{ time, ...strike }, ...others] = pool.collide(scene);
    assert.deepEqual(strike, {
        ...{ shot, target: 1, role: "wall", tag: 7, gone: true },
        ...{ pos: at(1000, 0), contact: at(250, 0), vel: at(1000, 0), normal: at(-1, 0) },
    });
    assert.ok(Math.abs(time - 0.25) < 0.002 && others.length === 0);
});

test("shots clash, and are found and cancelled", () => {
    const [ours, theirs] = [salvo.createPool(), salvo.createPool()];
    const shot = ours.spawn({ pos: at(-100, 0), vel: at(100, 0), radius: 10, tag: 1, layers: 1, pierce: 1 });
    const other = theirs.spawn({ pos: at(100, 0), vel: at(-100, 0), radius: 10, tag: 2, layers: 2 });
    for (const pool of [ours, theirs]) pool.step(bounds);
    assert.equal(ours.clash(theirs, 2, 1).length, 0);
    const clash = ours.clash(theirs, 1, 2).get(0);
    assert.deepEqual(
        [clash.shot, clash.other, clash.otherTag, clash.gone, clash.otherGone],
        [shot, other, 2, false, true],
    );

    ours.spawn({ pos: at(5000, 0) });
    assert.deepEqual(each(ours.within({ radius: 50 }), "id"), [shot]);
    assert.equal(ours.size, 2);
    assert.deepEqual(each(ours.cancel({ radius: 50 }), "tag"), [1]);
    assert.equal(ours.size, 1);
});

test("a scene answers questions about shapes and tiles", () => {
    const scene = salvo.createScene();
    scene.setTargets([
        { pos: at(350, 50), radius: 10 },
        { pos: at(-200, 50), shape: "capsule", points: [at(0, -90), at(0, 90)], radius: 5 },
    ]);
    scene.setFixed([{ pos: at(0, 900), shape: "polygon", points: [at(0, 0), at(90, 0), at(0, 90)], role: "wall" }]);
    scene.setTiles(at(0, 0), at(100, 100), at(3, 1), [0, 0, 1]);
    const eye = at(50, 50);

    assert.deepEqual([...scene.nearest(eye, 1000)], [1]);
    assert.deepEqual([...scene.nearest(eye, 1000, 5)], [1, 0]);
    assert.deepEqual([...scene.nearest(eye, 1000, 5, 0)], []);
    assert.deepEqual([...scene.within({ pos: at(20, 920), radius: 1 })], [2]);
    assert.deepEqual([...scene.within({ pos: at(80, 980), radius: 1 })], []);
    assert.deepEqual([...scene.blast(eye, 400)], [1]);
    const [miss, wall] = [
        { pos: eye, vel: at(0, -500) },
        { pos: eye, vel: at(500, 0) },
    ];
    const strike = scene.cast([miss, wall]).get(0);
    assert.deepEqual([strike.shot.index, strike.role, scene.cell(strike.target)], [1, "wall", at(2, 0)]);
    assert.equal(scene.cell(0), null);

    const sees = (layers) => scene.sees(eye, at(350, 50), layers);
    assert.equal(sees(), false);
    scene.setKind(1, "wall", 4);
    assert.deepEqual([sees(4), sees(1)], [false, true]);
    scene.setTile(at(2, 0), 0);
    assert.equal(sees(), true);
    scene.setTiles(at(0, 0), at(100, 100), at(3, 1), Uint8Array.of(0, 2, 0));
    assert.equal(sees(), false);
    scene.scroll(at(0, 500), at(0, 0));
    assert.equal(sees(), true);
});

test("a scene's answers outlast later questions", () => {
    const scene = salvo.createScene();
    const targets = [0, 100, 500].map((x) => ({ pos: at(x, 0), radius: 1 }));
    scene.setTargets(targets);
    const near = scene.nearest(at(0, 0), 999, 3);
    const all = scene.within({ radius: 999 });
    const blasts = near.map((index) => scene.blast(targets[index].pos, 150).sort());
    assert.deepEqual(blasts, [[0, 1], [0, 1], [2]]);
    assert.deepEqual(near, [0, 1, 2]);
    assert.deepEqual(all.sort(), [0, 1, 2]);
});

test("a turned box may take its direction from a point", () => {
    const scene = salvo.createScene();
    scene.setTargets([{ shape: "turnedBox", half: at(100, 5), points: [at(0, 1)] }]);
    assert.deepEqual(scene.within({ pos: at(0, 90), radius: 1 }), [0]);
    assert.deepEqual(scene.within({ pos: at(90, 0), radius: 1 }), []);
});

test("a game's own objects serve as vectors", () => {
    class Ship {
        y = 4;
        get x() {
            return 3;
        }
    }
    const pool = salvo.createPool();
    const { pos, vel } = pool.get(pool.spawn({ pos: { x: 1, y: 2, hp: 9 }, vel: new Ship() }));
    assert.deepEqual([pos, vel], [at(1, 2), at(3, 4)]);
});

test("Infinity is no limit", () => {
    const pool = salvo.createPool({ motion: true });
    const id = pool.spawn({ life: Infinity, alarm: Infinity }, { maxSpeed: Infinity });
    assert.deepEqual([pool.get(id).life, pool.get(id).alarm, pool.getMotion(id).maxSpeed], [null, null, null]);
});

test("an emitter fires, rests and reloads", () => {
    const [pool, rng] = [salvo.createPool({ capacity: 6, motion: true }), salvo.createRng(1)];
    const fire = { volley: "ring", count: 4, charge: 1, cost: 1, speed: 100, magazine: 5, reload: 9 };
    const gun = salvo.createEmitter(fire);
    assert.equal(gun.shoot(pool, rng, { trigger: false }).fired, 0);
    gun.shoot(pool, rng, { shot: { pos: at(5, 5) }, motion: { thrust: 1 }, aim: { angle: 90_000 } });
    const { id, pos, vel } = pool.within({ radius: 50 }).get(0);
    assert.deepEqual([pos, vel, pool.getMotion(id).thrust], [at(5, 5), at(0, 100), 1]);
    assert.deepEqual(gun.shoot(pool, rng, {}), { fired: 2, refused: 2, stopped: 0, line: 0, cause: "" });
    assert.equal(gun.state.rounds, 3);
    gun.reload();
    assert.equal(gun.state.reloading, 9);

    const slow = salvo.createEmitter({ charge: 1, cost: 50 }, 49);
    slow.setFire({ charge: 1, cost: 50, windup: 5 });
    slow.shoot(pool, rng, {});
    assert.deepEqual([slow.state.phase, slow.state.total], ["winding", 5]);
});

test("a generator takes a number or a bigint, and a clone draws the same", () => {
    const rng = salvo.createRng(7);
    const draw = (from) => Array.from({ length: 50 }, () => from.range(-3, 2));
    const copy = rng.clone();
    const numbers = draw(rng);
    assert.deepEqual(new Set(numbers), new Set([-3, -2, -1, 0, 1]));
    assert.deepEqual([draw(copy), draw(salvo.createRng(7n))], [numbers, numbers]);
    assert.notDeepEqual(draw(salvo.createRng(7n + 2n ** 40n)), numbers);
});

test("draw buffers hold sprites, details and lasers", () => {
    const pool = salvo.createPool({ beams: true, ages: true });
    const id = pool.spawn({ pos: at(100, 160), vel: at(0, 40), radius: 8, length: 400, beam: true, tag: 9 });
    pool.step(bounds);
    pool.step(bounds);
    const view = { alpha: 0.5, scale: 0.25, origin: at(20, 0) };
    const [sprites, details, lasers] = [pool.draw(view), pool.drawDetails(view), pool.drawLasers(view)];
    assert.deepEqual([...sprites.f32.subarray(0, 4), sprites.u32[4]], [20, 55, 0, 1, 9]);
    assert.deepEqual([sprites.stride, sprites.offsets], [20, { pos: 0, heading: 8, tag: 16 }]);
    assert.deepEqual([...details], [{ half: at(0, 0), radius: 2, length: 100, age: 2, id }]);
    assert.deepEqual([...lasers], [{ from: at(20, 55), to: at(20, 155), radius: 2, start: 0, end: 1, tag: 9, id }]);
});

test("3D has its own layouts, and a clone keeps them", () => {
    const [pool, scene] = [salvo.createPool({ dimensions: 3 }), salvo.createScene(3)];
    pool.spawn({ pos: at(1, 2, 3), vel: at(0, 0, 100), tag: 4 });
    const sprites = pool.clone().draw();
    assert.deepEqual([sprites.stride, ...sprites], [28, { pos: at(1, 2, 3), heading: at(0, 0, 1), tag: 4 }]);
    scene.setTargets([{ pos: at(0, 0, 60), half: at(9, 9, 9) }]);
    pool.step(around(999, 999, 999));
    assert.deepEqual(each(pool.collide(scene), "normal"), [at(0, 0, -1)]);
});

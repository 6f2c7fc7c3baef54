// Bad input is named and changes nothing, and memory is neither lost nor misread.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { load, SalvoError } from "salvo";
import { around, at, path, refuses } from "./common.js";

const salvo = await load();

test("a bad value is named, and changes nothing", () => {
    const [pool, scene, rng] = [salvo.createPool(), salvo.createScene(), salvo.createRng(1)];
    const gun = salvo.createEmitter({ charge: 1, cost: 1 });
    const id = pool.spawn({ vel: at(1, 1) });
    scene.setTargets([{ radius: 5 }]);
    const sum = salvo.checksum(pool, scene, rng, gun);
    const cases = [
        [() => pool.spawn({ raduis: 1 }), /^shot has no member "raduis". It may have: pos, .*radius/],
        [() => pool.spawn({ size: 4 }), /no member "size"/],
        [() => pool.spawn({ toString: 4 }), /no member "toString"/],
        [() => pool.spawn({ pos: at(0.5, 0) }), /^shot\.pos\.x must be an integer from .*, not 0\.5$/],
        [() => pool.spawn({ pos: at(0, 2 ** 31) }), /shot\.pos\.y must be an integer .* not 2147483648/],
        [() => pool.spawn({ pos: { x: 1 } }), /shot\.pos\.y .* not undefined/],
        [() => pool.spawn({ pos: { x: 1, Y: 1 } }), /shot\.pos\.y .* not undefined/],
        [() => pool.spawn({ pos: [1, 2] }), /shot\.pos must be an object with x and y, not an array/],
        [() => pool.spawn({ pos: at(1, 2, 3) }), /pos has a z of 3/],
        [() => pool.spawn({ radius: "4" }), /shot\.radius .* not "4"/],
        [() => pool.spawn({ radius: 4n }), /shot\.radius .* not 4n/],
        [() => pool.spawn({ radius: null }), /shot\.radius .* not null/],
        [() => pool.spawn({ tag: -1 }), /shot\.tag .* from 0 /],
        [() => pool.spawn({ life: 2 ** 32 - 1 }), /shot\.life .* to 4294967294/],
        [() => pool.spawn({ pace: NaN }), /shot\.pace must be a finite number, not NaN/],
        [() => pool.spawn({ once: 1 }), /shot\.once must be true or false/],
        [() => pool.spawn({ stopsAtWalls: true }), /^shots?\b.*stopsAtWalls/],
        [() => pool.spawn(new Map()), /shot must be a plain object, not an instance of Map/],
        [() => pool.spawn(new (class {})()), /not an instance of a class with no name$/],
        [() => pool.spawn({ owner: Infinity }), /shot\.owner .* not Infinity/],
        [() => pool.spawn({ life: -Infinity }), /shot\.life .* not -Infinity/],
        [() => pool.draw()[0], /not an array: write list\.get\(0\)/],
        [() => pool.ended()[12], /not an array: write list\.get\(12\)/],
        [() => scene.setTargets([{ points: [at(0, 0), at(1, 1)] }]), /points has 2 items, .* "box" may have 0/],
        [() => scene.setTargets([{ points: Array(3).fill(at(0, 0)), shape: "capsule" }]), /"capsule" may have 2/],
        [() => pool.spawn(), /shot must be a plain object, not undefined/],
        [() => pool.spawn({}, { turn: 1 }), /pool that was made with motion/],
        [() => pool.spawn({}, { hasVel: true }), /motion has no member "hasVel"/],
        [() => pool.despawn(null), /id must be a plain object, not null/],
        [() => pool.steer(id, {}, 1.5), /speed must be an integer/],
        [() => pool.setPace(Infinity), /pace must be a finite number/],
        [() => pool.step({ min: at(0, 0) }), /bounds\.max must be/],
        [() => pool.step(around(9), at(1, 1)), /goals must be an array/],
        [() => pool.step(around(9), new Array(1)), /goals\[0\] must be an object with x and y, not undefined/],
        [() => pool.draw({ scale: 1e99 }), /finite/],
        [() => pool.draw().get(1), /index must be an integer from 0 to 0/],
        [() => scene.setTargets([{}, { role: "wal" }]), /targets\[1\]\.role must be one of "body", "wall"/],
        [() => scene.setTargets([{ points: Array(9).fill(at(0, 0)) }]), /points has 9 items, and may have 8/],
        [() => scene.setTargets([{ points: [at(0, NaN)] }]), /targets\[0\]\.points\[0\]\.y/],
        [() => scene.setTiles(at(0, 0), at(1, 1), at(1, 1), [256]), /kinds\[0\] .* to 255/],
        [() => scene.setTiles(at(0, 0), at(1, 1), at(1, 1), Uint16Array.of(1)), /kinds .* Uint16Array/],
        [() => scene.nearest(at(0, 0)), /reach must be an integer/],
        [() => gun.shoot(pool, rng, { triger: false }), /attack has no member "triger"/],
        [() => gun.shoot(pool, rng, { trigger: null }), /trigger must be true or false/],
        [() => rng.range(0, 1.5), /hi must be an integer/],
        [() => salvo.createRng(2 ** 53), /seed must be/],
        [() => salvo.createRng(-1n), /seed must be/],
        [() => salvo.createPool(100), /options must be a plain object, not 100/],
        [() => salvo.createPool({ dimensions: 4 }), /dimensions is 4/],
        [() => salvo.readProgram(undefined), /source must be a string or bytes/],
        [() => salvo.readProgram("# \uD800"), /surrogate pair at index 2/],
        [() => salvo.readProgram("", ["a\0b"]), /looks\[0\] must be a string with no NUL/],
    ];
    for (const [call, message] of cases) refuses(call, "argument", message);
    assert.equal(salvo.checksum(pool, scene, rng, gun), sum);
    assert.deepEqual([...scene.within({ radius: 1 })], [0]);
    assert.throws(cases[0][0], (error) => error instanceof SalvoError && error instanceof Error);
});

test("an object must be alive, of the right kind, and from the same load", async () => {
    const [pool, scene] = [salvo.createPool(), salvo.createScene()];
    const stranger = (await load()).createScene();
    refuses(() => pool.collide(stranger), "handle", /scene comes from another call of load/);
    refuses(() => pool.collide(pool), "handle", /scene must be a salvo Scene, not a salvo Pool/);
    refuses(() => pool.collide(salvo.createScene(3)), "handle", /3D scene/);
    refuses(() => pool.assign(salvo.createPool({ dimensions: 3 })), "handle", /3D pool/);
    refuses(() => salvo.snapshot([pool]), "handle", /parts\[0\] .* not an array/);
    scene[Symbol.dispose ?? Symbol.for("Symbol.dispose")]();
    refuses(() => pool.collide(scene), "handle", /this Scene has been disposed/);
    pool.dispose();
    pool.dispose();
    for (const call of [() => pool.size, () => pool.draw(), () => pool.clone()])
        refuses(call, "handle", /this Pool has been disposed/);
});

test("logging an object shows nothing of the module", () => {
    const pool = salvo.createPool();
    assert.equal(inspect(pool), "Pool { kind: 'Pool', dimensions: 2 }");
    assert.equal(inspect(pool.draw()), "List { length: 0 }");
});

test("a list copies nothing, and throws once it has expired", () => {
    const pool = salvo.createPool();
    pool.spawn({ pos: at(3, 4) });
    const [sprites, found] = [pool.draw(), pool.within({ radius: 9 })];
    assert.equal(sprites.f32.buffer, found.i32.buffer);
    assert.equal(found.i32[found.offsets.pos / 4 + 1], 4);

    assert.throws(() => pool.draw({ alpha: NaN }));
    assert.equal(sprites.f32[0], 3);
    const later = pool.draw();
    refuses(() => sprites.f32, "handle", /expired at a later draw/);
    pool.cancel({ pos: at(99, 99) });
    refuses(() => [...found], "handle", /expired at a later within or cancel/);
    pool.dispose();
    refuses(() => later.u8, "handle", /expired at dispose/);
});

test("lists and arguments survive the memory's growth", async () => {
    const fresh = await load();
    const [pool, scene] = [fresh.createPool(), fresh.createScene()];
    for (let x = 0; x < 3; ++x) pool.spawn({ pos: at(x, 0) });
    const sprites = pool.draw();
    const early = sprites.f32;
    const seen = [];
    for (const { pos } of sprites) {
        scene.setTargets(Array.from({ length: 10_000 << pos.x }, (_, x) => ({ pos: at(x * 10, 0), radius: 1 })));
        seen.push(...scene.nearest(at(2 ** 20, 0), 2 ** 21));
    }
    assert.deepEqual(seen, [9999, 19_999, 39_999]);
    assert.deepEqual([early.length, sprites.f32[10]], [0, 2]);
});

test("dispose gives all memory back, and so does a refused call", async () => {
    const fresh = await load();
    const probe = fresh.createPool().draw();
    const many = [...Array(500).fill({}), { role: "none" }];
    function round() {
        const program = fresh.readProgram("pattern main { ring 2000 { fire } }");
        const [pool, rng, scene] = [fresh.createPool(program.needs()), fresh.createRng(1), fresh.createScene()];
        const player = fresh.createPlayer(program);
        player.start("main");
        player.tick(pool, rng, []);
        assert.equal(pool.draw().length, 2000);
        fresh.restore(fresh.snapshot(pool), pool);
        assert.throws(() => scene.setTargets(many));
        for (const object of [program, pool, rng, scene, player]) object.dispose();
    }
    for (let i = 0; i < 3; ++i) round();
    const size = probe.u8.buffer.byteLength;
    for (let i = 0; i < 60; ++i) round();
    assert.equal(probe.u8.buffer.byteLength, size);
});

test("running out of memory is an error, and other objects play on", async () => {
    const fresh = await load();
    const pool = fresh.createPool();
    const id = pool.spawn({ vel: at(1, 0) });
    // The first needs 2^32 bytes, which a 32-bit size would take for none.
    for (const capacity of [2 ** 19, 300_000])
        refuses(() => fresh.createPool({ capacity, trail: 1024 }), "memory", /out of memory/);
    refuses(() => fresh.createPool({ capacity: 2 ** 24 }), "memory", /capacity needs \d+ MiB/);
    refuses(() => fresh.createPlayer(fresh.readProgram("pattern main { }"), 2 ** 24), "memory", /capacity needs/);
    fresh.createPool({ capacity: 4_000_000 }).dispose(); // nothing was lost
    pool.step(around(9));
    assert.deepEqual(pool.get(id).pos, at(1, 0));
});

test("running out of memory by cloning points to snapshots", async () => {
    const fresh = await load();
    const world = fresh.createWorld();
    refuses(() => Array.from({ length: 1000 }, () => world.clone()), "memory", /Each clone .* a snapshot/);
});

test("load takes a path, and says what it could not load", async () => {
    assert.equal((await load(path("bindings/js/dist/salvo.wasm"))).version, salvo.version);
    await assert.rejects(load(path("missing.wasm")), { code: "module", message: /missing\.wasm.*ENOENT/ });
    await assert.rejects(load(Buffer.from("<!doctype html>")), { code: "module", message: /the given bytes/ });
    await assert.rejects(load({ wasm: "salvo.wasm" }), { code: "argument", message: /not an object/ });
});

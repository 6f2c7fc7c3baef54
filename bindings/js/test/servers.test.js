// Meshes, materials, history, regions, packed shots and planes, in pixels and degrees.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "salvo";
import { at, refuses } from "./common.js";

const createDeep = (options) => createWorld({ dimensions: 3, capacity: 64, ...options });
const pane = [10.5, -9, -9, 10.5, 9, -9, 10.5, 0, 9];
const near = (actual, expected, by = 0.02) => assert.ok(Math.abs(actual - expected) <= by, `${actual}, ${expected}`);

test("a mesh and a height map stop shots, and each strike names its triangle", async () => {
    const world = await createDeep();
    const options = { triangleMaterials: Uint8Array.of(1, 7), triangleLayers: [1, ~1] };
    assert.deepEqual(world.addMesh(new Float32Array(pane), Uint16Array.of(0, 0, 1, 0, 1, 2), options), {
        mesh: 0,
        warnings: ["triangle 0 has no area, and is skipped"],
    });
    const map = { origin: at(-5, -5, -5), spacing: at(20, 20), count: at(2, 2), heights: [0.5, 0.5, 0.5, 0.5] };
    assert.deepEqual(world.addHeightMap(map, { material: 2 }), { mesh: 1, warnings: [] });
    assert.equal(world.addHeightMap({ ...map, yUp: true }, { role: "shield" }).mesh, 2);

    const [wall, floor, side] = world.cast([at(20, 0), at(0, 0, -20), at(0, -20)].map((vel) => ({ vel })));
    assert.deepEqual([wall.mesh, wall.part, wall.material, wall.role, wall.exit], [0, 1, 7, "wall", null]);
    assert.deepEqual([floor.mesh, floor.material, side.mesh, side.role], [1, 2, 2, "shield"]);
    near(wall.shot.pos.x, 10.5);
    near(floor.shot.pos.z, -4.5);
    assert.equal(world.cast([{ vel: at(20, 0), layers: 1 }]).length, 0);

    const [bare, sum] = [await createDeep(), world.checksum()];
    refuses(() => bare.restore(world.snapshot()), "input", /meshes/);
    refuses(() => world.addMesh(pane, [0, 1, 3]), "argument", /triangle 0 has the index 3/);
    refuses(() => world.addMesh(pane, [0, 1, -1]), "argument", /indices\[2\] must be an integer/);
    refuses(() => world.addMesh([0, NaN, 0], []), "argument", /corners\[1\] must be a number/);
    refuses(() => world.addMesh([0, 0], []), "argument", /each corner takes three/);
    refuses(() => world.addMesh("abc", []), "argument", /corners must be an array or a typed array/);
    refuses(() => world.addMesh(pane, [0, 1, 2], options), "argument", /layers or materials for 2/);
    refuses(() => world.addMesh(pane, [0, 1, 2], { triangleLayerCount: 1 }), "argument", /no member/);
    refuses(() => world.addHeightMap({ ...map, heights: [1] }), "argument", /there are 1 heights/);
    refuses(() => world.addHeightMap({ ...map, yUp: 1 }), "argument", /map\.yUp must be true or false/);
    refuses(() => world.addHeightMap({ ...map, spacing: undefined }), "argument", /map\.spacing must be/);
    assert.equal(world.checksum(), sum);
    const flat = await createWorld();
    refuses(() => flat.addMesh(pane, [0, 1, 2]), "handle", /must be a 3D world/);
});

test("a material takes speed by thickness, and turns a glancing shot away", async () => {
    const world = await createWorld();
    world.setFixed([{ pos: at(12, 0), half: at(2, 500), role: "wall", material: 3 }]);
    world.setMaterial(3, { resistance: 2, glance: 20, glanceKeep: 0.25 });
    const [through, glancing] = [at(20, 0), at(20, 100)].map((vel) => world.spawn({ vel }));
    const [{ material, mesh, exit, thickness, cost, gone, late }] = world.tick().strikes;
    assert.deepEqual([material, mesh, gone, late], [3, null, false, 0]);
    near(thickness, 4);
    near(cost, 8);
    near(exit.x, 14);
    near(world.get(through).vel.x, 12);
    assert.deepEqual(world.get(glancing).vel, at(-5, 25));

    refuses(() => world.setMaterial(256, {}), "argument", /material must be an integer from 0 to 255/);
    refuses(() => world.setMaterial(1, { glance: 91 }), "argument", /not from 0 to 90 degrees/);
    refuses(() => world.setMaterial(1, { shet: 1 }), "argument", /no member "shet"/);
    refuses(() => world.add({ material: 256 }), "argument", /material is 256/);
});

test("a shot as of an earlier tick meets the bodies as they were", async () => {
    const world = await createWorld({ history: 4 });
    const body = world.add({ pos: at(50, 0), radius: 5 });
    for (let tick = 0; tick < 6; ++tick) {
        if (tick === 4) world.teleport(body, at(50, 200));
        world.tick();
    }
    const shot = { vel: at(100, 0) };
    assert.deepEqual([world.earliestTick, world.cast([shot]).length], [2, 0]);
    assert.equal(world.castAsOf(2, [shot]).get(0).body, body);

    const first = world.spawnAsOf(2, shot, { accel: at(0, 0.1) });
    world.shoot(world.createEmitter({ speed: 100 }), {});
    refuses(() => world.shoot(world.createEmitter({ charge: 70_000 }), {}), "argument", /would fire more/);
    const [second, ...others] = world.fired();
    world.backdate(second, 3);
    const strikes = Array.from(world.tick().strikes, (strike) => [strike.shot.id, strike.body, strike.late]);
    assert.deepEqual(
        [strikes, others],
        [
            [
                [first, body, 4],
                [second, body, 3],
            ],
            [],
        ],
    );

    refuses(() => world.spawnAsOf(2, shot), "argument", /the ticks from 3 to 7, and not 2/);
    refuses(() => world.castAsOf(8, [shot]), "argument", /and not 8/);
    refuses(() => world.castAsOf(3.5, [shot]), "argument", /tick must be an integer/);
    refuses(() => world.backdate(first, 7), "argument", /that shot has ended/);
    await assert.rejects(createWorld({ history: 1025 }), { code: "argument", message: /history is 1025/ });
});

test("a client flies the shots that enter its region, and refuses damaged bytes", async () => {
    const [server, client] = [await createWorld(), await createWorld({ bulletml: true })];
    const body = server.add({ pos: at(100, 20), radius: 1 }, { data: 7 });
    server.watch(body, { radius: 30 }, 2);
    const shot = server.spawn({ vel: at(10, 0) }, { accel: at(0, 0.013) });
    const seen = [];
    let copy;
    for (let tick = 0; tick < 20; ++tick) {
        const { entered, exited } = server.tick();
        for (const { packed } of entered) copy = client.unpack(packed);
        seen.push(...entered, ...exited);
        client.tick();
    }
    assert.deepEqual(
        seen.map((event) => [event.shot, event.body, event.bodyData, event.packed.length > 0]),
        [
            [shot, body, 7, true],
            [shot, body, 7, false],
        ],
    );
    assert.deepEqual(client.get(copy), server.get(shot));
    assert.deepEqual([server.unwatch(body), server.unwatch(body)], [true, false]);

    const bytes = server.pack(shot);
    assert.deepEqual(server.get(server.unpack(bytes.buffer)), server.get(shot));
    server.despawn(shot);
    assert.equal(server.pack(shot), null);
    refuses(() => client.unpack(bytes.subarray(0, -1)), "input", /./);
    refuses(() => client.unpack([...bytes]), "argument", /bytes must be a Uint8Array/);
    refuses(() => server.watch(body, { radius: 1 }, 1025), "argument", /at most 1,024 ticks ahead/);
    refuses(() => server.watch(body + 1, { radius: 1 }), "argument", /there is no body/);
});

test("a blast says how exposed each body is", async () => {
    const world = await createWorld();
    const [open, half] = [-50, 50].map((x) => world.add({ pos: at(x, 0), radius: 10 }));
    world.setFixed([{ pos: at(25, 20), half: at(1, 20), role: "wall" }]);
    const [first, second] = world.blastExposure(at(0, 0), 100);
    assert.deepEqual([first.body, first.share, second.body], [open, 1, half]);
    near(first.distance, 40, 1);
    near(second.share, 0.5, 0.1);
    refuses(() => world.blastExposure(at(0, 0), "9"), "argument", /radius must be a number/);
});

test("in 3D, a pattern plays on its plane, and an emitter fills a sphere or a cone", async () => {
    const world = await createDeep();
    const program = world.readProgram('pattern main { signal "here", fire at speed 2, wait 9 }');
    const pattern = world.play(program, "main", at(1, 2, 3), { plane: { right: at(1, 0), down: at(0, 0, -0.5) } });
    assert.deepEqual([world.tick().sentSignals.get(0).pos, world.position(pattern)], [at(1, 2, 3), at(1, 2, 3)]);
    assert.deepEqual(world.within({ radius: 99 }).get(0).vel, at(0, 0, -2));
    const plane = { right: at(0, 1), down: at(0, 0, 1) };
    world.updatePattern(pattern, { plane });
    assert.deepEqual(world.getPattern(pattern).plane, plane);
    refuses(() => world.updatePattern(pattern, { plane: { right: at(1, 0) } }), "argument", /plane\.down must be/);

    function forward(fire) {
        world.shoot(world.createEmitter({ count: 20, speed: 10, ...fire }), {});
        return world.fired().map((id) => world.get(id).vel.x);
    }
    assert.equal(forward({ volley: "sphere" }).filter((x) => x > 0).length, 10);
    assert.equal(forward({ volley: "cone", angle: 60 }).filter((x) => x > 4.99).length, 20);
    refuses(() => forward({ volley: "sphere", angle: 1 }), "argument", /angle tilts a cone/);
});

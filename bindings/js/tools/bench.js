// Times whole frames through the package: node bench.js [salvo.wasm [salvo-world.wasm]]
import { createWorld, load } from "salvo";

const salvo = await load(process.argv[2]);
const px = 256;
const field = { min: { x: -240 * px, y: -320 * px }, max: { x: 240 * px, y: 320 * px } };

/** They keep about 20,000 shots in the field. */
const rings = (stages) => `pattern main { repeat every 1 as i { turned i * 7, ring 64 { fire ${stages} } } }`;

/** Those against one ship, in a world of the small module. */
async function inWorld(stages) {
    const world = await createWorld({ width: 480, height: 640, capacity: 40_000, module: process.argv[3] });
    world.add({ pos: { x: 240, y: 570 }, radius: 3 });
    world.play(world.readProgram(rings(stages)), "main", { x: 240, y: 320 });
    return () => {
        world.tick();
        return world.draw().length;
    };
}

/** The same in a pool. */
function danmaku(stages) {
    const program = salvo.readProgram(rings(stages));
    const pool = salvo.createPool(program.needs({ capacity: 40_000 }));
    const [player, scene, rng] = [salvo.createPlayer(program), salvo.createScene(), salvo.createRng(1)];
    const ship = { x: 0, y: 250 * px };
    player.start("main", { scale: px, field });
    return () => {
        player.tick(pool, rng, [ship]);
        pool.step(field);
        scene.setTargets([{ pos: ship, radius: 3 * px }]);
        pool.collide(scene);
        return pool.draw().length;
    };
}

/** Targets that all move, and strikes that are all read as objects. */
function horde() {
    const [pool, scene, rng] = [salvo.createPool(), salvo.createScene(), salvo.createRng(1)];
    const gun = salvo.createEmitter({ volley: "spiral", count: 20, angle: 7000, charge: 1, cost: 1, speed: 4 * px });
    const spot = () => ({ x: rng.range(-2000, 2000) * px, y: rng.range(-2000, 2000) * px });
    const enemies = Array.from({ length: 3000 }, () => ({ pos: spot(), radius: 6 * px }));
    const wounds = new Uint32Array(enemies.length);
    const world = { min: { x: -2000 * px, y: -2000 * px }, max: { x: 2000 * px, y: 2000 * px } };
    return (tick) => {
        for (const { pos } of enemies) pos.x += tick & 64 ? 64 : -64;
        gun.shoot(pool, rng, { shot: { radius: 2 * px, life: 160 } });
        pool.step(world);
        scene.setTargets(enemies);
        for (const strike of pool.collide(scene)) ++wounds[strike.target];
        return pool.draw().length;
    };
}

const frames = {
    "straight, in a world": await inWorld("at speed 1"),
    "curving, in a world": await inWorld("at speed 1 { curve 0.1 }"),
    straight: danmaku("at speed 1"),
    curving: danmaku("at speed 1 { curve 0.1 }"),
    horde: horde(),
};
for (const [name, frame] of Object.entries(frames)) {
    const times = [];
    let shots = 0;
    for (let tick = 0; tick < 2000; ++tick) {
        const began = performance.now();
        shots = frame(tick);
        if (tick >= 1000) times.push(performance.now() - began);
    }
    const median = times.sort((a, b) => a - b)[times.length / 2];
    console.log(`${name}: ${shots} shots, ${Math.round(median * 1000)} µs a frame`);
}

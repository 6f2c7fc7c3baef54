// Dodge a pattern file. salvo plays the shots and finds the strikes, and PixiJS draws them.
import { Application, Graphics, Particle, ParticleContainer } from "pixi.js";
import { load } from "salvo";
import wasm from "salvo/salvo.wasm";
import attack from "./attack.salvo";

const px = 256; // positions are integers, so a pixel has many units
const [width, height] = [480, 640];
const field = { min: { x: 0, y: 0 }, max: { x: width * px, y: height * px } };
const colors = { sky: 0x22c8ff, violet: 0x8a6bff, rose: 0xff3d8b, gold: 0xffd84a };
const tints = Object.values(colors); // by tag

const salvo = await load(new URL(wasm, import.meta.url));
const program = salvo.readProgram(attack, Object.keys(colors));
const pool = salvo.createPool(program.needs());
const player = salvo.createPlayer(program);
const scene = salvo.createScene();
const rng = salvo.createRng(1);
player.start("main", { origin: { x: 240 * px, y: 180 * px }, scale: px, field });

let ship = { x: 240 * px, y: 540 * px };
let pointer = ship;
let hits = 0;
let safeFor = 0;

function tick() {
    const moved = { x: pointer.x - ship.x, y: pointer.y - ship.y };
    ship = pointer;
    player.tick(pool, rng, [ship]);
    pool.step(field);
    scene.setTargets(safeFor > 0 ? [] : [{ pos: ship, radius: 3 * px, moved }]);
    if (pool.collide(scene).length > 0) {
        ++hits;
        safeFor = 60;
    } else if (safeFor > 0) {
        --safeFor;
    }
}

const app = new Application();
await app.init({ width, height, background: 0x0d1022 });
document.body.append(app.canvas);
app.canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
    const scale = (px * width) / app.canvas.clientWidth;
    pointer = { x: Math.round(offsetX * scale), y: Math.round(offsetY * scale) };
});

const texture = app.renderer.generateTexture({
    target: new Graphics().ellipse(0, 0, 7, 4.5).fill(0xffffff),
    antialias: true,
    resolution: 2,
});
const bullets = new ParticleContainer({ texture, dynamicProperties: { position: true, rotation: true, color: true } });
const lasers = new Graphics();
const hull = new Graphics().poly([0, -14, 11, 10, -11, 10]).fill(0x4be3a4).circle(0, 0, 3).fill(0xffffff);
app.stage.addChild(lasers, hull, bullets);
const particles = [];

function draw(alpha) {
    const view = { alpha, scale: 1 / px };

    // Shots are many, so read them where they lie. Each is x, y, the cosine and sine of its heading, and its tag.
    const { f32, u32, length } = pool.draw(view);
    for (let i = 0, at = 0; i < length; ++i, at += 5) {
        const particle = (particles[i] ??= new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
        particle.x = f32[at];
        particle.y = f32[at + 1];
        particle.rotation = Math.atan2(f32[at + 3], f32[at + 2]);
        particle.tint = tints[u32[at + 4]];
    }
    bullets.particleChildren = particles.slice(0, length);
    bullets.update();

    // Beams are few, so take them as objects. One that is only warning has no radius.
    lasers.clear();
    for (const { from, to, radius, tag } of pool.drawLasers(view)) {
        const stroke = { color: tints[tag], width: Math.max(2 * radius, 1), cap: "round" };
        lasers.moveTo(from.x, from.y).lineTo(to.x, to.y).stroke(stroke);
    }

    hull.position.set(ship.x / px, ship.y / px);
    hull.alpha = safeFor > 0 ? 0.5 : 1;
    document.querySelector("output").value = `${length} shots, ${hits} hits`;
}

// Play whole ticks, 60 a second, and draw between the last two.
let due = 0;
app.ticker.add(({ deltaMS }) => {
    for (due += (deltaMS * 60) / 1000; due >= 1; --due) tick();
    draw(due);
});

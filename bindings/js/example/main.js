// Dodge a pattern file. salvo plays the shots and finds the strikes, and PixiJS draws them.
import { Application, Graphics, Particle, ParticleContainer } from "pixi.js";
import { createWorld, loop } from "salvo";
import wasm from "salvo/salvo-world.wasm";
import attack from "./attack.salvo";

const [width, height] = [480, 640];
const colors = { sky: 0x22c8ff, violet: 0x8a6bff, rose: 0xff3d8b, gold: 0xffd84a };

const world = await createWorld({ width, height, module: new URL(wasm, import.meta.url) });
world.play(world.readProgram(attack), "main", { x: 240, y: 180 });
const ship = world.add({ pos: { x: 240, y: 540 }, radius: 3 });
let hits = 0;
let safeFor = 0;

function tick() {
    world.updateBody(ship, { invulnerable: safeFor > 0 });
    if (world.tick().strikes.length > 0) {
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
    const scale = width / app.canvas.clientWidth;
    world.move(ship, { x: offsetX * scale, y: offsetY * scale });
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
    let count = 0;
    lasers.clear();
    for (const batch of world.drawBatches({ alpha })) {
        const color = colors[batch.name];

        // Shots are many, so read them where they lie. Each begins with x, y, and the cosine and sine of its heading.
        const { f32, stride } = batch.shots;
        for (let at = 0; at < f32.length; at += stride / 4) {
            const particle = (particles[count++] ??= new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }));
            particle.x = f32[at];
            particle.y = f32[at + 1];
            particle.rotation = Math.atan2(f32[at + 3], f32[at + 2]);
            particle.tint = color;
        }

        // Beams are few, so take them as objects. One that is only warning has no radius.
        for (const { from, to, radius } of batch.lasers) {
            const stroke = { color, width: Math.max(2 * radius, 1), cap: "round" };
            lasers.moveTo(from.x, from.y).lineTo(to.x, to.y).stroke(stroke);
        }
    }
    bullets.particleChildren = particles.slice(0, count);
    bullets.update();

    hull.position.copyFrom(world.getBody(ship).pos);
    hull.alpha = safeFor > 0 ? 0.5 : 1;
    document.querySelector("output").value = `${count} shots, ${hits} hits`;
}

loop(tick, draw);

// A Node server and a C++ client pass a game back and forth.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { load } from "salvo";
import { around, at, path, read } from "./common.js";

const salvo = await load();

for (const file of [
    "examples/patterns/siege.salvo",
    "examples/patterns/ribbons.salvo",
    "bindings/js/example/attack.salvo",
])
    test(`C++ agrees on ${file}`, async (t) => {
        const program = salvo.readProgram(read(file));
        const [player, pool] = [salvo.createPlayer(program), salvo.createPool(program.needs())];
        const [scene, rng] = [salvo.createScene(), salvo.createRng(2n ** 63n + 5n)];
        const game = [player, pool, scene, rng];
        scene.setFixed([
            { pos: at(0, 120_000), half: at(90_000, 9000), shape: "turnedBox", angle: 20_000, role: "wall" },
        ]);
        player.start("main", { rank: 0.3 });

        let strikes = 0;
        function play() {
            for (let tick = 0; tick < 60; ++tick) {
                player.tick(pool, rng, [at(tick * 1000, 250_000)]);
                pool.step(around(300_000, 400_000));
                strikes += pool.collide(scene).length;
                player.reportStrikes(pool, scene);
            }
        }

        const client = spawn(process.env.SALVO_CLIENT, [path(file)], { stdio: ["pipe", "pipe", "inherit"] });
        t.after(() => client.kill());
        const ended = once(client, "exit");
        const lines = createInterface(client.stdout)[Symbol.asyncIterator]();
        const hear = async () => (await lines.next()).value;

        for (let round = 0; round < 3; ++round) {
            play();
            const sent = salvo.snapshot(...game);
            client.stdin.write(`${Buffer.from(sent).toString("hex")}\n`);
            assert.equal(await hear(), String(salvo.checksum(...game)));

            play();
            const theirs = Buffer.from(await hear(), "hex");
            assert.ok(theirs.equals(salvo.snapshot(...game)), "both play on to the same bytes");
            assert.ok(!theirs.equals(sent));
            pool.clear();
            salvo.restore(theirs, ...game);
        }
        assert.ok(pool.size > 0 && strikes > 0);
        client.stdin.end();
        assert.deepEqual(await ended, [0, null]);
    });

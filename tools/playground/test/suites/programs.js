// Each copied program is run, and must print the page's checksum.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runCpp, runGodot, runJavaScript } from "../runners.js";

/** Text that would end a string or a comment in one of the three languages, if it were not escaped. */
const awkward = 'é🌸\u2028\t"); ")xml" """ \'\'\' `${boom}` </script> ???/ */ %s \\';

const script = `# ${awkward}
param spin = 0.7 from -2 to 2
import "lib/../shots.salvo"
import "stage.salvo"
pattern other { fire }
pattern Main {
  on "é\\" with n { ring n { fire ember } }
  start lantern("sky")
  fire attached at speed 0 { beam 500, once, orbit spin, warn 9, look "gold" }
  repeat every 11 {
    aimed, fan 3 over random(1, 30) { fire at speed 4 + rank { seek 1, trail 5, on hit { ring 5 { fire { harmless } } } } }
  }
} # ${awkward}`;

const weapon = `{"life": 200,
    "fire": {"pattern": {"Spiral": {"arms": 3, "step": -2147483648}}, "rate": {"charge": 7, "cost": 20}, "windup": 2,
        "burst": {"count": 2, "gap": 1, "cooldown": 3}, "speed": 900, "spread": 1, "muzzle": -900,
        "stack": {"count": 2, "step": 5}, "swept": true, "magazine": 5, "reload": 9},
    "motion": {"accel": [1e-7, -0.3], "thrust": 0.1234567891, "keep": 0.999, "min_speed": -2147483648, "max_speed": 4000.5,
        "turn": -1, "seek": 100, "delay": 4, "bounces": 3, "vel": [0.5, -2], "heading": [-2147483648, 1], "axis": [0, 0, 1],
        "restitution": 0.5, "friction": 0.1, "edge": "Wrap", "drift": [9, -9], "drag": 1e-6, "pull": -0.5, "reach": 90000,
        "arrive": true, "lead": true}}`;

export function programs(studio) {
    /** Flies, goes back, and flies another way. It gives the checksum. */
    async function fly() {
        for (const [tick, across, down] of [
            [310, 0.2, 0.3],
            [400, 0.9, 0.9],
            [370, 0.6, 0.6],
        ]) {
            await studio.seek(tick);
            await studio.flyTo(across, down);
        }
        await studio.seek(450);
        assert.equal((await studio.moves()).length, 3);
        assert.notEqual(await studio.read("live"), "0");
        return studio.read("checksum");
    }

    async function assertBothAgree(checksum) {
        const [cpp, javaScript] = [await studio.form("C++"), await studio.form("JavaScript")];
        assert.deepEqual(await Promise.all([runCpp(cpp), runJavaScript(javaScript)]), [checksum, checksum]);
    }

    async function flyScript() {
        await studio.write(script);
        await studio.enter("Rank", 0.83);
        await studio.seek(0);
        await studio.flyTo(0.4, 0.8);
        await studio.seek(305);
        await studio.enter("é\\\\, its value", 4.1, "");
        await studio.click("#signals button");
        const checksum = await fly();
        assert.equal(await studio.count("#marks i"), 1);
        assert.notEqual(await studio.read("hits"), "0");
        return checksum;
    }

    test("a pattern file, in C++ and JavaScript", async () => assertBothAgree(await flyScript()));

    test("a pattern file, in Godot", { skip: process.env.SALVO_NO_GODOT }, async () => {
        const checksum = await flyScript();
        assert.equal(await runGodot(await studio.form("Godot"), 460), checksum);
    });

    test("a weapon with every field set, in C++ and JavaScript", async () => {
        await studio.write(weapon);
        await assertBothAgree(await fly());
    });

    test("BulletML, in C++ and JavaScript", async () => {
        await studio.pick("fireworks.xml");
        await studio.enter("Rank", 0.83);
        await studio.write(`${(await studio.text()).replaceAll("ember", "émber")}<!-- ${awkward}\n#error escaped -->`);
        await assertBothAgree(await fly());
    });

    test("each shape of weapon, in JavaScript", async () => {
        await studio.write('{"speed": 300, "spread": 9000}');
        for (const shape of [1, 2, 3, 5, 6, 7]) {
            await studio.click(`#shapes :nth-child(${shape})`);
            assert.equal(await runJavaScript(await studio.form("JavaScript")), await studio.read("checksum"));
        }
    });

    test("a program's command names the file that it is saved as, and says where salvo is", async () => {
        await studio.pick("fence.salvo");
        assert.match(await studio.form("C++"), /^\/\/ c\+\+ .* \.\/fence\.cpp .*\n\/\/ .*docs\/install\.md/m);
        assert.match(await studio.form("JavaScript"), /^\/\/ node \.\/fence\.mjs\n\/\/ .*npm install /m);
        assert.match(await studio.form("Godot"), /^# Save it as fence\.gd.*\n# .*salvo-godot/m);
    });

    test("what a language cannot play bit for bit is refused, with the reason", async () => {
        for (const [text, form, reason] of [
            ["{}", "Godot", /plays pattern files/],
            ['{"fire": {"burst": {}}}', "JavaScript", /burst that is all zeros/],
            ['{"life": 4294967295}', "JavaScript", /longest life/],
            ['{"motion": {"max_speed": 1147483647.1234567891}}', "JavaScript", /too many digits/],
        ]) {
            await studio.write(text);
            assert.equal(await studio.form(form), "");
            assert.match(await studio.read("share-note"), reason);
        }
    });
}

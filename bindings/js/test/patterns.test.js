// Pattern files and BulletML.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { load } from "salvo";
import { around, at, path, read, refuses } from "./common.js";

const salvo = await load();

function stage(program) {
    const [player, pool, rng] = [salvo.createPlayer(program), salvo.createPool(program.needs()), salvo.createRng(1)];
    function play(ticks = 1) {
        let report;
        while (ticks-- > 0) {
            report = player.tick(pool, rng, [at(0, 250_000)]);
            pool.step(around(300_000, 400_000));
        }
        return report;
    }
    return { player, pool, play, parts: [player, pool, rng] };
}

function sumAfter(ticks, source, xml) {
    const { player, pool, play, parts } = stage(xml ? salvo.readBulletml(source) : salvo.readProgram(source));
    if (xml) player.startBulletml({ rank: 0.5 });
    else player.start("main");
    play(ticks);
    assert.ok(pool.size > 0);
    return salvo.checksum(...parts);
}

test("each example plays alike from a string, from bytes, and with a BOM and CRLF", () => {
    const names = readdirSync(path("examples/patterns")).filter((name) => /\.(salvo|xml)$/.test(name));
    const sums = names.map((name) => {
        const text = read(`examples/patterns/${name}`);
        const windows = `\uFEFF${text.replaceAll("\n", "\r\n")}`;
        const forms = [text, windows, Buffer.from(windows), new TextEncoder().encode(text).buffer];
        const [sum, ...others] = forms.map((form) => sumAfter(100, form, name.endsWith(".xml")));
        assert.deepEqual(others, [sum, sum, sum], name);
        return sum;
    });
    assert.ok(new Set(sums).size >= 20);
});

test("a mistake has its line and column", () => {
    for (const end of ["\n", "\r\n"]) {
        const text = ["\uFEFFpattern main {", "  wait 1", "  fier", "}"].join(end);
        assert.throws(() => salvo.readProgram(text), { code: "input", line: 3, column: 3, message: /fier/ });
    }
    assert.throws(() => salvo.readBulletml("<bulletml>\n<action"), { code: "input", line: 2 });
});

test("the deepest files fit the stack", () => {
    const nested = (depth) => `pattern main { ${"if true { ".repeat(depth)} fire ${"}".repeat(depth)} }`;
    const { player, play } = stage(salvo.readProgram(nested(48)));
    player.start("main");
    assert.equal(play().fired, 1);
    refuses(() => salvo.readProgram(nested(5000)), "input", /100/);
    refuses(() => salvo.readProgram(`pattern main { wait ${"(".repeat(5000)} }`), "input", /100/);
    const actions = `${"<action>".repeat(5000)}${"</action>".repeat(5000)}`;
    refuses(
        () => salvo.readBulletml(`<bulletml><action label="top">${actions}</action></bulletml>`),
        "input",
        /deep|nest/,
    );
});

test("a program says what it holds", () => {
    const text = `param spin = 0.5 from -2 to 2 step 0.25 "°"
        pattern main { signal "花", fire { look "red", trail 12 } }`;
    const program = salvo.readProgram(text, ["blue", "red"]);
    assert.deepEqual([program.patterns, program.looks, program.signals], [["main"], ["blue", "red"], ["花"]]);
    assert.deepEqual(program.parameters, [
        { name: "spin", value: 0.5, least: -2, most: 2, step: 0.25, unit: "°", line: 1 },
    ]);
    const { capacity, motion, trail, ages } = program.needs({ capacity: 9, ages: true });
    assert.deepEqual([capacity, motion, trail, ages], [9, true, 12, true]);
    refuses(() => salvo.readProgram(text, ["blue"]), "input", /red/);
});

test("a running pattern is changed, signalled, reloaded and stopped", () => {
    const text = `param n = 1 from 1 to 9
        pattern main { on "go" { ring n + rank * 10 { fire }, signal "went" }, wait forever }`;
    const { player, pool, play } = stage(salvo.readProgram(text));
    const id = player.start("main", { origin: at(5, 6) }, { n: 3 });
    const volley = (pattern) => {
        player.signal("go", pattern);
        return play().fired;
    };
    play();
    assert.equal(volley(), 3);
    const sent = player.sentSignals();
    assert.deepEqual([...sent], [{ pattern: id, pos: at(5, 6), name: "went" }]);
    player.setParameter(id, "n", 5);
    assert.equal(player.setRank(id, 0.5), true);
    assert.equal(volley(id), 10);
    refuses(() => player.start("main", {}, { m: 1 }), "argument", /"m"/);
    refuses(() => player.start("main", {}, { n: "2" }), "argument", /parameters\.n must be a finite number/);
    refuses(() => player.signal("og"), "argument", /"og"/);

    player.reload(salvo.readProgram("pattern main { repeat every 1 { fire at speed right } }"), pool);
    refuses(() => sent.get(0), "handle", /expired at reload/);
    assert.equal(player.move(id, at(0, 0), 180_000), true);
    assert.equal(player.setField(id, around(7000)), true);
    pool.clear();
    play();
    assert.deepEqual(pool.within({ radius: 99_000 }).get(0).vel, at(-7000, 0));
    assert.deepEqual(player.position(id), at(0, 0));
    assert.equal(player.stop(id), true);
    play();
    assert.deepEqual([player.position(id), player.stop(id)], [null, false]);
});

test("each call says whether its pattern had ended", () => {
    const text = `param n = 1 from 1 to 9
        pattern main { fire { on "go" { signal "went" }, wait 5 }, wait 2 }`;
    const { player, play, parts } = stage(salvo.readProgram(text));
    const id = player.start("main");
    const calls = () => [
        player.setParameter(id, "n", 2),
        player.signal("go", id),
        player.setRank(id, 0),
        player.setField(id, around(300_000)),
    ];
    assert.deepEqual([...calls(), player.move(id, at(0, 0))], Array(5).fill(true));
    refuses(() => player.setParameter(id, "m", 2), "argument", /"m"/);
    play(4);
    assert.equal(player.position(id), null);
    assert.deepEqual(calls(), Array(4).fill(true), "its shot still has a script");

    parts[1].clear();
    play(40);
    const sum = salvo.checksum(...parts);
    assert.deepEqual([...calls(), player.move(id, at(0, 0)), player.stop(id)], Array(6).fill(false));
    assert.equal(salvo.checksum(...parts), sum);
    assert.equal(player.signal("go"), true);
});

test("a signal before a pattern's first tick is held for it", () => {
    const { player, play } = stage(salvo.readProgram('pattern main { on "go" { fire }, wait forever }'));
    const id = player.start("main");
    player.signal("go", id);
    assert.deepEqual([play().fired, play().fired], [1, 0]);
    player.signal("go", id);
    assert.equal(play().fired, 1);
});

test("a shot's id and a pattern's do not pass for each other, and both may be stored as JSON", () => {
    const { player, pool } = stage(salvo.readProgram("pattern main { wait forever }"));
    const [shot, pattern] = JSON.parse(JSON.stringify([pool.spawn({}), player.start("main")]));
    refuses(() => pool.despawn(pattern), "argument", /id has no member "pattern"/);
    refuses(() => player.stop(shot), "argument", /pattern has no member "index"/);
    assert.deepEqual([pool.despawn(shot), player.stop(pattern)], [true, true]);
});

test("a tick must be given its aims, and with none aims down", () => {
    const { player, pool, parts } = stage(salvo.readProgram("pattern main { aimed { fire at speed 1 } }"));
    player.start("main", { facing: 0 });
    refuses(() => player.tick(pool, parts[2]), "argument", /aims must be an array, not undefined/);
    player.tick(pool, parts[2], []);
    assert.deepEqual(pool.within({ radius: 99_000 }).get(0).vel, at(0, 1000));
});

test("a pattern that runs away is stopped, with its line and the cause", () => {
    const { player, play } = stage(salvo.readProgram("pattern main {\n let n = 0\n repeat 9000000 { n = n + 1 } }"));
    player.start("main");
    const { stopped, line, cause } = play();
    assert.deepEqual([stopped, line], [1, 3]);
    assert.match(cause, /steps/);
});

test("BulletML names its bullets, and warns of what it ignores", () => {
    const program = salvo.readBulletml(`<bulletml><action label="top"><fire><bulletRef label="seed"/></fire></action>
        <bullet label="seed" colour="red"/></bulletml>`);
    assert.match(program.warnings.join(), /line 2.*colour/);
    const { player, pool, play } = stage(program);
    const id = player.startBulletml({}, { tag: 5 });
    play();
    const { shot, pattern, label } = player.fired().get(0);
    assert.deepEqual([pool.get(shot).tag, pattern, label], [5, id, "seed"]);
    refuses(() => player.start("main"), "handle", /BulletML/);
});

test("a game rolls back by snapshot or by copy, and a damaged snapshot changes nothing", () => {
    const { player, play, parts } = stage(salvo.readProgram(read("examples/patterns/fireworks.salvo")));
    player.start("main");
    play(50);
    const [saved, copies] = [salvo.snapshot(...parts), parts.map((part) => part.clone())];
    play(50);
    const sum = salvo.checksum(...parts);

    refuses(() => salvo.restore(saved.subarray(0, -1), ...parts), "input", /./);
    refuses(() => salvo.restore([...saved], ...parts), "argument", /snapshot must be a Uint8Array/);
    assert.equal(salvo.checksum(...parts), sum);

    for (const back of [
        () => salvo.restore(saved, ...parts),
        () => parts.forEach((part, i) => part.assign(copies[i])),
    ]) {
        back();
        assert.notEqual(salvo.checksum(...parts), sum);
        play(50);
        assert.equal(salvo.checksum(...parts), sum);
    }
});

test("a file imports what the game gives it, each once, and says what it is unlikely to mean", () => {
    const files = { "lib/a": 'import "b"\nshot seed { keep 95 }', "lib/b": Buffer.from("value damage") };
    const asked = [];
    const text = 'import "lib/a"\npattern main { fire seed }';
    const program = salvo.readProgram(text, [], (name) => (asked.push(name), files[name]));
    assert.deepEqual([asked, program.imports, program.values], [Object.keys(files), asked, ["damage"]]);
    assert.match(program.warnings.join(), /^in "lib\/a", line 2: .*keep 0\.95$/);
    assert.throws(() => salvo.readProgram(text), /no way to load files/);
    assert.throws(() => salvo.readProgram(text, [], () => undefined), /line 1, column 8: there is no file "lib\/a"/);
});

// Joins the parts of the page. Every way of changing the pattern ends in `play`.
import { copyOnClick } from "./clipboard";
import { toCpp } from "./cpp";
import { find, slide, write } from "./dom";
import { Editor } from "./editor";
import { Engine } from "./engine";
import { linkedPattern, linkTo, putInAddress } from "./link";
import { excess, isBulletml, type Pattern } from "./pattern";
import { firstPreset, Presets } from "./presets";
import { Renderer } from "./renderer";
import { Sliders } from "./sliders";
import { Stage } from "./stage";
import { openingAim, openingTick, Timeline } from "./timeline";
import { print } from "./weapon";

function run(engine: Engine): void {
    let playing = firstPreset;

    const renderer = new Renderer(find("shots", HTMLCanvasElement));
    const presets = new Presets(engine, renderer, (pattern) => {
        open(pattern);
        putInAddress(pattern);
    });
    const timeline = new Timeline(engine);
    const stage = new Stage(engine, timeline, renderer);
    const editor = new Editor(() => edit({ ...playing, text: editor.text }));
    const sliders = new Sliders((weapon) => rewrite({ ...playing, text: print(weapon) }));
    const rank = find("rank", HTMLInputElement);

    /** Says whether the pattern was good. If not, the last good one plays on. */
    function play(pattern: Pattern): boolean {
        const mistake = excess(pattern.text) || engine.load(pattern);
        editor.report(mistake);
        if (mistake) return false;

        playing = pattern;
        const weapon = engine.weapon();
        if (weapon) sliders.show(weapon);
        slide(rank, pattern.rank);
        write("rank-reading", (pattern.rank / 100).toFixed(2));
        write("copy-text", weapon ? "Copy JSON" : "Copy BulletML");
        find("weapon", HTMLElement).hidden = !weapon;
        find("ranking", HTMLElement).hidden = Boolean(weapon);
        stage.patternChanged(isBulletml(pattern.text));
        presets.mark(pattern);
        return true;
    }

    function edit(pattern: Pattern): void {
        if (play(pattern)) putInAddress(pattern);
    }

    function rewrite(pattern: Pattern): void {
        editor.text = pattern.text;
        edit(pattern);
    }

    /** From the opening aim, so that a link shows everyone the same picture and checksum. */
    function open(pattern: Pattern): void {
        editor.text = pattern.text;
        if (play(pattern)) timeline.restart(openingTick, openingAim);
    }

    function openLink(): void {
        const linked = linkedPattern();
        if (linked) open(linked);
    }

    rank.oninput = () => rewrite({ ...playing, rank: rank.valueAsNumber });
    copyOnClick("copy-text", () => playing.text);
    copyOnClick("copy-link", () => linkTo(playing));
    copyOnClick("copy-cpp", () =>
        toCpp({
            pattern: playing,
            weapon: engine.weapon(),
            path: timeline.path,
            ticks: engine.now,
            checksum: engine.checksum(),
        }),
    );
    addEventListener("hashchange", openLink);

    timeline.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    open(firstPreset);
    openLink();
}

Engine.start()
    .then(run)
    .catch((error: unknown) => write("warning", `The playground cannot start. ${String(error)}`));

// The field and what is round it: the transport and the readouts.
import { SalvoError } from "salvo";
import { Signals } from "../controls/signals";
import { tidy } from "../controls/stops";
import { find, onPress, slide, write } from "../dom";
import { ship } from "../play/rules";
import { ScriptShow } from "../play/script";
import type { Show } from "../play/show";
import { lastTick, openingTick, type Timeline } from "../play/timeline";
import { Paths, pathTicks } from "./paths";
import { drawBodies, Pilot } from "./ship";
import { contextFor, drawShow } from "./shots";

/** While it plays. Faster could not be read, and a checksum costs more than a tick. */
const readoutMs = 250;

const counted = (count: number, word: string) => `${count} ${word}${count === 1 ? "" : "s"}`;

export class Stage {
    private readonly field = find("field", HTMLElement);
    private readonly canvas = find("shots", HTMLCanvasElement);
    private readonly scrubber = find("scrubber", HTMLInputElement);
    private readonly pilot: Pilot;
    private readonly paths = new Paths();
    private readonly signals = new Signals((name, value) => {
        this.timeline.send(name, value);
        this.refresh();
    });
    private readonly shown = { hitboxes: false, paths: false };
    private stale = true;
    private lastFrame = 0;
    private lastReadout = 0;
    private lastSettled = 0;

    constructor(private readonly timeline: Timeline) {
        this.pilot = new Pilot(this.field, timeline, () => this.refresh());
        this.scrubber.max = String(lastTick);
        this.scrubber.oninput = () => this.pauseAt(this.scrubber.valueAsNumber);
        onPress("play", () => this.toggle());
        onPress("restart", () => this.restart());
        onPress("back", () => this.pauseAt(timeline.wanted - 1));
        onPress("step", () => this.pauseAt(timeline.wanted + 1));
        for (const name of ["hitboxes", "paths"] as const)
            onPress(name, (button) => {
                button.ariaPressed = String((this.shown[name] = !this.shown[name]));
                this.seek(timeline.wanted);
            });
        timeline.onTick = () => {
            if (timeline.now === 1) this.paths.clear();
            if (this.shown.paths && timeline.wanted - timeline.now < pathTicks) this.paths.trace(timeline.show);
        };
        addEventListener("keydown", (event) => this.onKey(event));
        // The keys should go on working the field after a click on a button, as they do not after a Tab to one.
        addEventListener("click", ({ target, detail }) => {
            const button = target instanceof Element && target.closest("button");
            if (button && detail > 0 && document.activeElement === button && !button.closest("dialog"))
                this.field.focus({ preventScroll: true });
        });
        new ResizeObserver(() => this.refresh()).observe(this.field);
        requestAnimationFrame((time) => this.frame(time));
    }

    /** A pattern that is `opened`, and not edited, starts afresh, so that a link shows everyone the same bits. */
    play(show: Show, opened: boolean): void {
        this.timeline.replace(show);
        if (opened) {
            this.timeline.restart(openingTick, ship.start);
            this.timeline.lastRun = null;
        }
        this.signals.offer(show.signals, show instanceof ScriptShow ? show.texts : []);
        this.field.style.setProperty("--shape", String(show.field.half.x / show.field.half.y));
        this.seek(this.timeline.wanted);
    }

    pause(): void {
        this.timeline.pause();
        this.refresh();
    }

    private refresh(): void {
        if (!this.stale) this.lastSettled = performance.now();
        this.stale = true;
        this.field.ariaBusy = "true";
    }

    private toggle(): void {
        if (this.timeline.playing) return this.pause();
        this.timeline.playing = true;
        this.refresh();
    }

    private restart(): void {
        this.timeline.restart(0, ship.start);
        this.seek(0);
    }

    private seek(tick: number): void {
        this.paths.clear();
        this.timeline.seek(tick, this.shown.paths ? pathTicks : 0);
        this.refresh();
    }

    private pauseAt(tick: number): void {
        this.timeline.playing = false;
        this.seek(tick);
    }

    private onKey(event: KeyboardEvent): void {
        const { key, target } = event;
        if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
        if (target.closest(".cm-editor, dialog, input:not([type=range])")) return;
        if (key === " " && !(target instanceof HTMLButtonElement)) this.toggle();
        else if (key === ",") this.pauseAt(this.timeline.wanted - 1);
        else if (key === ".") this.pauseAt(this.timeline.wanted + 1);
        else if (key.toLowerCase() === "r") this.restart();
        else if (/^[1-9]$/.test(key)) this.signals.press(Number(key) - 1);
        else return;
        event.preventDefault();
        // Whoever works the field expects the arrows to fly the ship next, and not to move a slider.
        if (!(target instanceof HTMLButtonElement) || key.toLowerCase() === "r")
            this.field.focus({ preventScroll: true });
    }

    private frame(time: number): void {
        const { timeline } = this;
        requestAnimationFrame((next) => this.frame(next));
        const elapsed = time - this.lastFrame;
        this.lastFrame = time;
        try {
            if (timeline.playing || this.stale) this.advance(time, elapsed);
        } catch (error) {
            if (!(error instanceof SalvoError)) throw error;
            timeline.pause();
            this.stale = false;
            this.field.ariaBusy = "false";
            write("warning", `The pattern cannot play on: ${error.message}`);
        }
    }

    private advance(time: number, elapsed: number): void {
        const { timeline } = this;
        timeline.advance(elapsed, () => this.pilot.steer());
        const { settled, playing } = timeline;
        if (settled) this.lastSettled = time;
        const readoutDue = time - this.lastReadout > readoutMs || (!playing && settled);
        const slow = time - this.lastSettled > readoutMs;
        if (settled || (slow && readoutDue)) this.draw(); // a long seek shows only some of its way
        if (readoutDue && (settled || slow)) this.showReadouts();
        this.showControls();
        this.stale = !settled;
        this.field.ariaBusy = String(this.stale);
    }

    private draw(): void {
        const { canvas, field, shown } = this;
        const { show, alpha, ship: place } = this.timeline;
        const width = Math.max(1, Math.round(field.clientWidth * Math.min(devicePixelRatio, 2)));
        const height = Math.round((width * show.field.half.y) / show.field.half.x);
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const context = contextFor(canvas, show);
        if (shown.paths) this.paths.draw(context, show);
        drawShow(context, show, alpha, shown.hitboxes);
        drawBodies(context, show, place, shown.hitboxes);
    }

    private showControls(): void {
        const { playing, wanted, show, lastRun, sent } = this.timeline;
        find("play", HTMLElement).ariaLabel = playing ? "Pause" : "Play";
        slide(this.scrubber, wanted);
        write("hits", String(show.notes.hits));
        write("grazes", String(show.notes.grazes));
        write("values", Array.from(show.notes.values, ([name, sum]) => `${name} ${tidy(sum)}`).join(", "));
        write(
            "last-run",
            lastRun ? `Last run: ${counted(lastRun.hits, "hit")}, ${counted(lastRun.grazes, "graze")}` : "",
        );
        this.signals.show(sent, show.notes.heard);
    }

    private showReadouts(): void {
        const { show, now, wanted, settled, playing, msATick: ms } = this.timeline;
        write("tick", String(now));
        write("live", show.size.toLocaleString("en"));
        write("cost", ms < 1 ? `${Math.round(ms * 1000)} µs` : `${ms.toFixed(1)} ms`);
        write("checksum", show.checksum());
        write("warning", show.notes.warning);
        const over = show.over && !playing ? "The pattern is over. Go back to see it." : "";
        const isLibrary = show instanceof ScriptShow && show.entry === undefined;
        const idle = isLibrary ? "This file has no pattern to start. Others can import it." : over;
        write("status", settled ? idle : `Catching up to tick ${wanted}`);
        this.lastReadout = performance.now();
    }
}

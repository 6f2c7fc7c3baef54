// The field and what is under it: aiming, the transport and the readouts.
import { find, slide, write } from "./dom";
import type { Engine } from "./engine";
import { edge } from "./pattern";
import type { Renderer } from "./renderer";
import { lastTick, type Timeline } from "./timeline";

const arrows: Record<string, [number, number] | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
};

/** While it plays. Faster could not be read, and a checksum costs more than a tick. */
const readoutMs = 250;

export class Stage {
    private readonly field = find("field", HTMLElement);
    private readonly scrubber = find("scrubber", HTMLInputElement);
    private tags: "labels" | "births" = "births";
    private stale = true;
    private lastFrame = 0;
    private lastReadout = 0;

    constructor(
        private readonly engine: Engine,
        private readonly timeline: Timeline,
        private readonly renderer: Renderer,
    ) {
        this.scrubber.max = String(lastTick);
        this.scrubber.oninput = () => this.pauseAt(this.scrubber.valueAsNumber);
        find("play", HTMLElement).onclick = () => this.toggle();
        find("back", HTMLElement).onclick = () => this.pauseAt(timeline.wanted - 1);
        find("step", HTMLElement).onclick = () => this.pauseAt(timeline.wanted + 1);
        this.field.onpointerdown = this.field.onpointermove = (event) => this.onPointer(event);
        addEventListener("keydown", (event) => this.onKey(event));
        new ResizeObserver(() => this.refresh()).observe(this.field);
        renderer.canvas.addEventListener("webglcontextrestored", () => this.refresh());
        requestAnimationFrame((time) => this.frame(time));
    }

    patternChanged(bulletml: boolean): void {
        this.tags = bulletml ? "labels" : "births";
        this.timeline.patternChanged();
        this.refresh();
    }

    private refresh(): void {
        this.stale = true;
        this.field.ariaBusy = "true";
    }

    private toggle(): void {
        this.timeline.playing = !this.timeline.playing;
        this.refresh();
    }

    private pauseAt(tick: number): void {
        this.timeline.playing = false;
        this.timeline.seek(tick);
        this.refresh();
    }

    private aimAt(x: number, y: number): void {
        const inside = (pixels: number) => Math.round(Math.max(-edge, Math.min(pixels, edge)));
        this.timeline.point({ x: inside(x), y: inside(y) });
        this.refresh();
    }

    private onPointer(event: PointerEvent): void {
        // A pointer that only crosses a paused field must not rewrite what came next.
        if (!this.timeline.playing && event.buttons === 0) return;
        const { left, top, width } = this.field.getBoundingClientRect();
        const scale = (2 * edge) / width;
        this.aimAt((event.clientX - left) * scale - edge, (event.clientY - top) * scale - edge);
    }

    private onKey(event: KeyboardEvent): void {
        const { key, target } = event;
        if (event.ctrlKey || event.metaKey || event.altKey || target instanceof HTMLTextAreaElement) return;
        const { aim, wanted } = this.timeline;
        const arrow = target === this.field && arrows[key];
        if (arrow) this.aimAt(aim.x + 20 * arrow[0], aim.y + 20 * arrow[1]);
        else if (key === " " && !(target instanceof HTMLButtonElement)) this.toggle();
        else if (key === ",") this.pauseAt(wanted - 1);
        else if (key === ".") this.pauseAt(wanted + 1);
        else return;
        event.preventDefault();
    }

    private frame(time: number): void {
        const { timeline } = this;
        requestAnimationFrame((next) => this.frame(next));
        const elapsed = time - this.lastFrame;
        this.lastFrame = time;
        if (!timeline.playing && !this.stale) return;

        timeline.advance(elapsed);
        const readoutDue = time - this.lastReadout > readoutMs || (!timeline.playing && timeline.settled);
        if (readoutDue || timeline.settled) this.showShots(); // a long seek shows only some of its way
        if (readoutDue) this.showReadouts();
        this.showControls();
        this.stale = !timeline.settled;
        this.field.ariaBusy = String(this.stale);
    }

    private showShots(): void {
        const pixels = Math.round(this.field.clientWidth * Math.min(devicePixelRatio, 2));
        this.renderer.draw(this.engine.sprites(this.timeline.alpha), this.tags, pixels);
    }

    private showControls(): void {
        const { aim, playing, wanted } = this.timeline;
        const sight = find("sight", HTMLElement).style;
        sight.left = `${50 + (50 * aim.x) / edge}%`;
        sight.top = `${50 + (50 * aim.y) / edge}%`;
        find("play", HTMLElement).ariaLabel = playing ? "Pause" : "Play";
        slide(this.scrubber, wanted);
    }

    private showReadouts(): void {
        const { engine } = this;
        const ms = this.timeline.msATick;
        write("tick", String(engine.now));
        write("live", engine.live.toLocaleString("en"));
        write("cost", ms < 1 ? `${Math.round(ms * 1000)} µs` : `${ms.toFixed(1)} ms`);
        write("checksum", engine.checksum());
        write("warning", engine.warning);
        this.lastReadout = performance.now();
    }
}

// The ship: flying it with keys, a mouse or a finger, and drawing it.
import { ship, type Point } from "../play/rules";
import type { Show } from "../play/show";
import type { Timeline } from "../play/timeline";

const directions = new Map<string, Point>([
    ["ArrowLeft", { x: -1, y: 0 }],
    ["ArrowRight", { x: 1, y: 0 }],
    ["ArrowUp", { x: 0, y: -1 }],
    ["ArrowDown", { x: 0, y: 1 }],
    ["KeyA", { x: -1, y: 0 }],
    ["KeyD", { x: 1, y: 0 }],
    ["KeyW", { x: 0, y: -1 }],
    ["KeyS", { x: 0, y: 1 }],
]);

/** In pixels a tick. Shift gives the slow one. */
const speeds = { fast: 4, slow: 2 };

export class Pilot {
    private readonly held = new Set<string>();
    private slow = false;
    /** A drag that began on the field, and where the ship is from its pointer. */
    private drag: { pointer: number; offset: Point } | null = null;

    constructor(
        private readonly field: HTMLElement,
        private readonly timeline: Timeline,
        private readonly onMove: () => void,
    ) {
        field.onkeydown = field.onkeyup = (event) => this.onKey(event);
        field.onblur = () => this.held.clear();
        field.onpointerdown = (event) => this.grab(event);
        field.onpointermove = (event) => this.follow(event);
        field.onpointerup = field.onpointercancel = ({ pointerId }) => {
            if (pointerId === this.drag?.pointer) this.drag = null;
        };
    }

    /** Moves the ship by one tick's worth of the keys that are held. */
    steer(): void {
        const way = { x: 0, y: 0 };
        for (const code of this.held) {
            way.x += directions.get(code)!.x;
            way.y += directions.get(code)!.y;
        }
        const length = Math.hypot(way.x, way.y);
        if (length === 0) return;
        const step = (share: number) => Math.round((share / length) * (this.slow ? speeds.slow : speeds.fast));
        const { x, y } = this.timeline.ship;
        this.flyTo({ x: x + step(way.x), y: y + step(way.y) });
    }

    private onKey(event: KeyboardEvent): void {
        this.slow = event.shiftKey;
        if (event.type === "keyup") this.held.delete(event.code);
        if (event.type === "keyup" || !directions.has(event.code)) return;
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        this.held.add(event.code);
        if (!this.timeline.playing) this.steer();
    }

    private grab(event: PointerEvent): void {
        // Ctrl and a click is a Mac's right click.
        if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
        this.field.setPointerCapture(event.pointerId);
        this.field.focus({ preventScroll: true });
        // A finger would hide the ship, so it pushes it from wherever it lands.
        const [at, { x, y }] = [this.placeOf(event), this.timeline.ship];
        const offset = event.pointerType === "touch" ? { x: x - at.x, y: y - at.y } : { x: 0, y: 0 };
        this.drag = { pointer: event.pointerId, offset };
        if (event.pointerType !== "touch") this.follow(event);
    }

    private follow(event: PointerEvent): void {
        if (event.pointerId !== this.drag?.pointer) return;
        const { x, y } = this.placeOf(event);
        this.flyTo({ x: x + this.drag.offset.x, y: y + this.drag.offset.y });
    }

    private placeOf({ clientX, clientY }: PointerEvent): Point {
        const { left, top, width } = this.field.getBoundingClientRect();
        const { half } = this.timeline.show.field;
        const scale = (2 * half.x) / width;
        return { x: (clientX - left) * scale - half.x, y: (clientY - top) * scale - half.y };
    }

    private flyTo(place: Point): void {
        this.timeline.fly(place);
        this.onMove();
    }
}

function circle(context: CanvasRenderingContext2D, { x, y }: Point, radius: number, style: string): void {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.strokeStyle = style;
    context.lineWidth = 1.2;
    context.stroke();
}

/** Draws the ship and the emitters. */
export function drawBodies(context: CanvasRenderingContext2D, show: Show, at: Point, hitboxes: boolean): void {
    const { emitters, notes } = show;
    context.fillStyle = "#dfe6ff";
    for (const [index, emitter] of emitters.entries()) {
        circle(context, emitter, index === 0 ? 9 : 7, "#dfe6ffaa");
        if (index > 0) context.fillRect(emitter.x - 2, emitter.y - 2, 4, 4);
    }

    const hurt = 1 - (notes.now - notes.lastHit) / 24;
    if (hurt > 0) circle(context, at, 34 - 24 * hurt, `rgb(255 90 120 / ${hurt})`);
    if (hitboxes) circle(context, at, ship.radius + ship.graze, "#7df0c088");

    // Only its centre can be hit, so the hull can stay large enough to find on a phone.
    const size = Math.max(1, (1.5 * show.field.half.x) / Math.max(context.canvas.clientWidth, 160));
    const hull = new Path2D();
    hull.addPath(new Path2D("M0 -14l10 23l-10 -4l-10 4z"), { a: size, d: size, e: at.x, f: at.y });
    context.fillStyle = "#06140f";
    context.fill(hull);
    context.strokeStyle = hurt > 0 ? "#ff5a78" : "#7df0c0";
    context.lineWidth = 1.6 * size;
    context.stroke(hull);
    context.beginPath();
    context.arc(at.x, at.y, ship.radius, 0, 2 * Math.PI);
    context.fillStyle = "white";
    context.fill();
}

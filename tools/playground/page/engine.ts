// The library, in WebAssembly: the other side of engine/exports.cpp.
import instantiate from "salvo-wasm";
import { isBulletml, type Pattern, type Point } from "./pattern";
import type { Weapon } from "./weapon";

type Address = number;

interface Exports {
    HEAPU8: Uint8Array;
    UTF8ToString(text: Address): string;
    _text_room(bytes: number): Address;
    _load_json(): Address;
    _load_bulletml(rankPercent: number): Address;
    _weapon_json(): Address;
    _tick(x: number, y: number): void;
    _now(): number;
    _note(): void;
    _approach(tick: number): void;
    _forget_after(tick: number): void;
    _live(): number;
    _draw(alpha: number): Address;
    _sum(): Address;
    _warning(): Address;
}

/** The size of a `salvo::Sprite<2>`. */
export const spriteBytes = 20;

export class Engine {
    private constructor(private readonly wasm: Exports) {}

    static async start(): Promise<Engine> {
        return new Engine((await instantiate()) as Exports);
    }

    /** Gives "" and begins at tick 0, or gives the mistake and plays on as before. */
    load({ text, rank }: Pattern): string {
        const { wasm } = this;
        const bytes = new TextEncoder().encode(text);
        const room = wasm._text_room(bytes.length); // first, since a heap that grows gets a new HEAPU8
        wasm.HEAPU8.set(bytes, room);
        return wasm.UTF8ToString(isBulletml(text) ? wasm._load_bulletml(rank) : wasm._load_json());
    }

    /** Plays one tick, and gives the milliseconds that it took, apart from keeping a snapshot. */
    tick(aim: Point): number {
        const began = performance.now();
        this.wasm._tick(aim.x, aim.y);
        const took = performance.now() - began;
        this.wasm._note();
        return took;
    }

    /** Goes as near to a tick as a snapshot can, without passing it. */
    approach(tick: number): void {
        this.wasm._approach(tick);
    }

    forgetAfter(tick: number): void {
        this.wasm._forget_after(tick);
    }

    /** The library's draw buffer, where it lies. It lasts until the next call. */
    sprites(alpha: number): Uint8Array {
        const first = this.wasm._draw(alpha);
        return this.wasm.HEAPU8.subarray(first, first + this.live * spriteBytes);
    }

    checksum(): string {
        return BigInt(this.wasm.UTF8ToString(this.wasm._sum())).toString(16).padStart(16, "0");
    }

    /** The weapon that is playing; null for BulletML. */
    weapon(): Weapon | null {
        return JSON.parse(this.wasm.UTF8ToString(this.wasm._weapon_json())) as Weapon | null;
    }

    get now(): number {
        return this.wasm._now();
    }

    get live(): number {
        return this.wasm._live();
    }

    get warning(): string {
        return this.wasm.UTF8ToString(this.wasm._warning());
    }
}

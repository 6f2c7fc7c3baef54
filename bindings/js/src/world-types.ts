// The plain values that only a world has. Lengths are pixels, angles are degrees, and times are ticks.
import type { List } from "./list.js";
import type { Box, Role, Segment, Shot, ShotId, Vec, Vec3, Whole } from "./types.js";
import type { Values } from "./values.js";

/** Names a body, and never a later one. It is a number above 0, so it can be a key of a `Map`, or be saved. */
export type BodyId = number & { readonly names?: "a body" };

/** The same for a pattern that a world has played. */
export type PlayId = number & { readonly names?: "a pattern" };

/** Names an emitter that a pattern has started. It names none if its `serial` is 0. */
export interface EmitterId {
    readonly index: number;
    readonly serial: number;
    readonly pattern: PlayId | null;
}

export interface WorldOptions {
    /** With `height`, it gives bounds that begin at (0, 0). */
    width?: number;
    height?: number;
    /** A shot ends once it is outside these and is not flying toward them. By default they reach 8,192 each way. */
    bounds?: Box;
    /** What pattern files take for the screen. By default it is the bounds. */
    field?: Box;
    /** The most shots at once, up to 2^24. The default is 16,384. */
    capacity?: number;
    /** That of its random numbers. The default is 0. */
    seed?: number | bigint;
    /** The names of the game's sprites, whose tags are then 0, 1 and so on in every file. */
    looks?: readonly string[];
    /** Shots on these layers strike shots on `clashOtherLayers`. By default none do. */
    clashLayers?: number;
    clashOtherLayers?: number;
    /** How many past ticks of its bodies it keeps, for lag compensation. It is at most 1,024. */
    history?: number;
    /** The default is 2. */
    dimensions?: 2 | 3;
}

/** A shot as a world gives it. */
export type WorldShot = Omit<Whole<Shot>, "data"> & { data: number };

/** What a new body is, apart from its parts. */
export interface BodyOptions {
    /** Above 0, a shot that comes this near also makes a strike, whose role is `sensor`. */
    graze?: number;
    /** What it is placed by and turns about. By default, the middle of its first part. */
    pivot?: Vec | null;
    /** In 3D, what it turns about. The default is +z. */
    axis?: Vec;
    /** Whether shots and blasts pass through it. It is still grazed and aimed at. */
    invulnerable?: boolean;
    /** With this it is a zone: nothing strikes it, and time passes this fast for the shots in it. */
    pace?: number | null;
    /** A whole number of the game's own, which each strike gives back. */
    data?: number;
}

/** A body as it now is. The members that have no comment are those of `BodyOptions`. */
export interface Body {
    /** Where its pivot is. */
    pos: Vec3;
    /** How far it has been moved since the last tick. */
    moved: Vec3;
    /** How far it is turned from the way that its parts were given. */
    angle: number;
    graze: number;
    axis: Vec3;
    invulnerable: boolean;
    pace: number | null;
    data: number;
}

/** What `updateBody` can change. A new `pos` or `angle` is a teleport. */
export interface BodyChanges extends Omit<BodyOptions, "pivot"> {
    pos?: Vec;
    angle?: number;
}

/** What the triangles of a mesh or a height map are. By default they are walls on every layer. */
export interface MeshOptions {
    layers?: number;
    material?: number;
    role?: Role;
    /** Those of each triangle, in place of `layers`. */
    triangleLayers?: ArrayLike<number>;
    /** That of each triangle, in place of `material`. */
    triangleMaterials?: ArrayLike<number>;
}

/** Ground that is given by its height at each point of a grid. */
export interface HeightMap {
    /** Where the first point would be at a height of 0. The default is (0, 0, 0). */
    origin?: Vec;
    /** From one point to the next, along each of the grid's two axes. */
    spacing: Vec;
    /** The points along each of those, which are at least 2. */
    count: Vec;
    /** One for each point, with x changing fastest. */
    heights: ArrayLike<number>;
    /** Whether heights are along y and the grid along x and z. By default z is up. */
    yUp?: boolean;
}

export interface AddedMesh {
    /** Its number, counted from 0, which each strike on it gives back. */
    mesh: number;
    /** What was skipped, such as a triangle of no area. */
    warnings: string[];
}

/** What a material does to the shots that strike it. By default it does nothing, and its strikes are measured. */
export interface MaterialRules {
    /** With this, a shot goes through and loses this much speed for each pixel of thickness. */
    resistance?: number | null;
    /** A shot whose path makes less than this angle with the surface is turned away. */
    glance?: number;
    /** The share of its speed that such a shot keeps. The default is 0.5. */
    glanceKeep?: number;
    /** Above 0, each triangle of it is a sheet this thick, and not the face of a solid. */
    sheet?: number;
}

/** A body that a blast reaches. */
export interface Exposure {
    body: BodyId;
    /** About how far the nearest exposed point of it is. */
    distance: number;
    /** How much of its outline is not behind cover: above 0, and at most 1. */
    share: number;
}

/** Which way a pattern's plane lies in a 3D world: the file's +x and +y, at any length. */
export interface Plane {
    right: Vec;
    down: Vec;
}

/** How to play a pattern. */
export interface PlayOptions {
    /** The body that it moves and turns with. It stops when that is removed. */
    body?: BodyId | null;
    /** The body that its shots pass through. By default it is `body`. */
    owner?: BodyId | null;
    /** What it aims at. By default it is the nearest body that its shots can strike. */
    target?: BodyId | null;
    /** What the file's `target 1`, `target 2` and `target 3` mean. */
    otherTargets?: readonly (BodyId | null)[];
    /** Those of its shots. By default they have all. */
    layers?: number;
    /** Its heading at the start. The default is 90, which is down the screen. */
    facing?: number;
    /** That of BulletML's bullets, which is otherwise 4. */
    radius?: number | null;
    /** Its trigger. The default is true. */
    held?: boolean;
    /** Whether time stands still for its emitter. */
    paused?: boolean;
    /** The difficulty, which is usually from 0 to 1. */
    rank?: number;
    /** That of its shots. */
    data?: number;
    /** For a 3D world. It passes through the emitter, and by default has the world's x and y. */
    plane?: Plane;
}

export interface SignalOptions {
    /** The one pattern that is to hear it. By default all do. */
    pattern?: PlayId;
    /** What it is sent `with`. The default is 0. */
    value?: number;
}

/** A shot as it was when something happened to it. */
export interface ShotEvent {
    id: ShotId;
    data: number;
    owner: BodyId | null;
    pattern: PlayId | null;
    /** Its tag. `World.looks` has the name. */
    look: number;
    /** The ticks since it was spawned. */
    age: number;
    pos: Vec3;
    vel: Vec3;
    values: Values;
}

/** A shot's contact with a body or the level. */
export interface StrikeEvent {
    shot: ShotEvent;
    /** That of what it struck. A graze is a `sensor`. */
    role: Role;
    body: BodyId | null;
    bodyData: number;
    /** The index of the body's part, the fixed target or the triangle, or else the tile's kind. */
    part: number;
    /** Whether it ended the shot. */
    gone: boolean;
    /** The cell, if it struck a tile. */
    cell: Vec3 | null;
    /** The number of the mesh or height map, if it struck one. */
    mesh: number | null;
    material: number;
    /** If that material has rules, it is where the shot would come out on the far side, unless it never would. */
    exit: Vec3 | null;
    /** How much solid it would cross on its way to `exit`. */
    thickness: number;
    /** The speed that going there would take, unless some material on the way has no `resistance`. */
    cost: number | null;
    /** For a shot that was catching up, how many ticks before this one it struck. */
    late: number;
    /** The fraction of the tick at which they met. */
    time: number;
    /** The unit normal of the surface. */
    normal: Vec3;
}

/** A meeting of two shots. */
export interface ClashEvent {
    shot: ShotEvent;
    other: ShotEvent;
    gone: boolean;
    otherGone: boolean;
    time: number;
}

/** Why a shot ended. A pattern or the loss of its body makes one vanish, and the game cancels one. */
export type Cause = "expired" | "left" | "struck" | "clashed" | "vanished" | "cancelled" | "caught";

export interface EndEvent {
    shot: ShotEvent;
    cause: Cause;
}

/** A `signal` that a pattern has sent, with the `owner` and the `data` of its shots. */
export interface SignalEvent {
    name: string;
    /** What it was sent `with`. */
    value: number;
    pattern: PlayId;
    owner: BodyId | null;
    data: number;
    pos: Vec3;
    /** Its sender, for `giveBody`. */
    emitter: EmitterId;
}

/** A pattern that was stopped, because it went past a limit. */
export interface OverrunEvent {
    pattern: PlayId;
    /** The line that it had reached, or 0. */
    line: number;
    cause: string;
    /** The imported file that has that line, or "". */
    file: string;
}

/** A shot that has entered or left the region that a body watches. */
export interface RegionEvent {
    shot: ShotId;
    body: BodyId;
    bodyData: number;
    /** One that has entered, as it was just before it moved, for `unpack`. It is empty for one that has left. */
    packed: Uint8Array<ArrayBuffer>;
}

/** All that happened in a tick. The lists last until the next, so a game may change the world while it reads them. */
export interface Events {
    /** Every contact of any role, the earliest first. */
    strikes: List<StrikeEvent>;
    clashes: List<ClashEvent>;
    /** Every shot that has ended since the tick before. */
    endings: List<EndEvent>;
    alarms: List<ShotEvent>;
    sentSignals: List<SignalEvent>;
    overruns: List<OverrunEvent>;
    /** The bodies that have been removed because their emitters ended. */
    departed: List<BodyId>;
    /** The shots that have come into a region, or are about to. */
    entered: List<RegionEvent>;
    /** Those that have left one, or ended in it. A shot may be in both. */
    exited: List<RegionEvent>;
    /** The shots, scripts and signals for which there was no room. */
    refused: number;
}

/** One shot of a batch. Its lengths are floats. */
export interface DrawnShot {
    pos: Vec3;
    /** A unit vector. */
    heading: Vec3;
    half: Vec3;
    radius: number;
    length: number;
    age: number;
    /** 1 if it is delayed, is on no layer or is a beam that only warns, and else 0. */
    harmless: number;
    /** 1 if it is a beam or has a trail, and else 0. */
    laser: number;
    id: ShotId;
}

/** How a pattern file wants a shot drawn. */
export interface Style {
    /** The red, green and blue of its tint, and its opacity, each from 0 to 1. */
    color: number[];
    scale: number;
    /** How far it has spun from its heading, in radians, as a canvas or a shader takes it. */
    angle: number;
}

/** The shots that have one look, for one draw call. */
export interface Batch {
    /** Their tag. */
    look: number;
    /** The name of that look, or "" if it has none. */
    name: string;
    shots: List<DrawnShot>;
    /** The lines of those that are lasers. Each has the style of the shot with its id. */
    lasers: List<Segment>;
    /** One for each shot, or none while no pattern file has given any shot a style. */
    styles: List<Style>;
}

// The plain values that go in and come out. Lengths are whole units, angles are thousandths of a degree, and times
// are ticks. A number is an integer unless its comment allows a fraction. A world takes the same shapes in pixels and
// degrees, and rounds them: see pixels.ts.

/** A point or a direction: any object with these members, such as a game's own. In 2D, leave `z` out or make it 0. */
export interface Vec {
    x: number;
    y: number;
    z?: number;
}

/** A vector that salvo gives. In 2D its `z` is 0. */
export type Vec3 = Required<Vec>;

/** From `min`, up to but not including `max`. */
export interface Box {
    min: Vec;
    max: Vec;
}

/** Names a shot in its pool. It is no error to use one that has ended. Compare ids by their members, not by `===`. */
export interface ShotId {
    readonly index: number;
    readonly generation: number;
}

/** The same for a started pattern in its player. Its members differ, so that neither passes for the other. */
export interface PatternId {
    readonly pattern: number;
    readonly generation: number;
}

/** A value that has been read back, with every member. */
export type Whole<T> = { [K in keyof T]-?: WholeMember<Exclude<T[K], undefined>> };
type WholeMember<T> = [bigint] extends [T] ? bigint : WholeVec<T>;
type WholeVec<T> = T extends Vec ? Vec3 : T;

export interface Shot {
    pos?: Vec;
    /** How far it moves in each tick. */
    vel?: Vec;
    /** Half its size on each axis. */
    half?: Vec;
    /** Above 0, it is round. */
    radius?: number;
    /** Above 0, it is long. A beam runs this far from `pos`. */
    length?: number;
    /** The moves that it has left. The default is no limit, which may be given as `Infinity` and reads as null. */
    life?: number | null;
    /** How many strikes on bodies it survives. */
    pierce?: number;
    /** The game's own number for it, such as a sprite. In a world, its look. */
    tag?: number;
    /** It meets only targets that share one of these 32 bits. By default it has them all. */
    layers?: number;
    /** The moves until `Pool.alarms` lists it. */
    alarm?: number | null;
    /** How many of its last positions hurt. The pool's `trail` is the limit. */
    trail?: number;
    /** The `key` of the targets that it passes through. In a world, a body. */
    owner?: number | null;
    /** Above 0, the ticks after which it strikes a key again. */
    rehit?: number;
    /** How far it has already come. Its first move is swept from there. */
    muzzle?: Vec;
    /** The ticks for which a beam is only a warning. */
    warn?: number;
    /** The ticks in which a beam then widens. */
    grow?: number;
    /** The ticks at the end of a beam's life in which it narrows. */
    fade?: number;
    /** Whether it strikes each `key` only once. */
    once?: boolean;
    /** The pool needs `beams`. */
    beam?: boolean;
    stopsAtWalls?: boolean;
    /** How fast time passes for it, which may be a fraction. The default is 1. */
    pace?: number;
    /** The pattern that fired it in a world, or 0. A pool only keeps it. */
    pattern?: number;
    /** 64 bits of the game's own, such as its damage. A pool gives it as a bigint. A world has 53, as a number. */
    data?: bigint | number;
}

export type Edge = "leave" | "wrap" | "bounce";

/** Makes a shot fall, speed up, curve, home, wait or bounce. The pool needs `motion`. */
export interface Motion {
    /** The angle by which it turns in each tick. */
    turn?: number;
    /** The most that it turns toward its goal in each tick. */
    seek?: number;
    /** An index into the goals or the scene that `Pool.step` is given. In a world, a body. */
    goal?: number;
    /** The ticks that it first spends still and harmless. */
    delay?: number;
    bounces?: number;
    /** What it does at the bounds. */
    edge?: Edge;
    /** Above 0, its goal is the nearest body within this distance. */
    reach?: number;
    /** Where it points while it is still. */
    heading?: Vec;
    /** The axis of `turn` in 3D. */
    axis?: Vec;
    /** A velocity on top of its own, such as a wind. */
    drift?: Vec;
    /** Whether it turns faster near its goal, so that it cannot circle it. */
    arrive?: boolean;
    /** Whether it seeks the point at which it will meet a goal that moves. */
    lead?: boolean;
    /** Whether its goal carries it along. */
    attached?: boolean;
    /** Whether it also bounces off bodies. */
    ricochet?: boolean;

    // The rest may all have fractions.

    /** Added to its velocity in each tick. */
    accel?: Vec;
    /** Replaces the shot's own velocity. */
    vel?: Vec | null;
    /** Added to its speed in each tick. */
    thrust?: number;
    /** The share of its speed that it keeps in each tick. The default is 1. */
    keep?: number;
    minSpeed?: number;
    maxSpeed?: number | null;
    /** The share of its speed into a wall that it keeps. With this and no `bounces`, it bounces for as long as it lives. */
    restitution?: number | null;
    friction?: number;
    /** Drag by the square of its speed. */
    drag?: number;
    /** An acceleration toward its goal. */
    pull?: number;
}

export type Role = "body" | "wall" | "sensor" | "shield";
export type Shape = "box" | "turnedBox" | "capsule" | "polygon";

/** Something that shots can strike, or an area to search. With only `pos` and `radius`, it is a ball. */
export interface Target {
    pos?: Vec;
    /** Half the size of a box or a turned box. */
    half?: Vec;
    /** It rounds any shape. */
    radius?: number;
    /** How far it came in this tick. */
    moved?: Vec;
    /** It meets only shots that share one of these 32 bits. By default it has them all. */
    layers?: number;
    /** Who it is, to `once` and `owner`. By default its index is used. */
    key?: number | null;
    role?: Role;
    shape?: Shape;
    /** The angle of a turned box. */
    angle?: number;
    /** From `pos`: a capsule's two ends, or up to 8 corners of a polygon. For a turned box, its forward and up. */
    points?: readonly Vec[];
    /** It is then met only on the faces that point this way. */
    oneWay?: Vec;
    /** The `layers` that a shot takes when it bounces off. */
    givesLayers?: number | null;
    /** What it is made of, from 0 to 255. A world's strikes give it back. */
    material?: number;
}

/** A shot's strike on a target. */
export interface Strike {
    shot: ShotId;
    /** An index into the scene: its targets, then its fixed targets, then its cells. */
    target: number;
    role: Role;
    tag: number;
    /** Whether it ended the shot. */
    gone: boolean;
    /** Where the shot was after its whole step. */
    pos: Vec3;
    /** The shot's centre when the two met. */
    contact: Vec3;
    vel: Vec3;
    /** The fraction of the step at which they met. */
    time: number;
    /** The unit normal of the target's surface. */
    normal: Vec3;
}

export interface PoolOptions {
    /** The default is 2. */
    dimensions?: 2 | 3;
    /** Up to 2^24. The default is 4,096. */
    capacity?: number;
    /** Whether shots may have a `Motion`. */
    motion?: boolean;
    /** Whether a shot outside the bounds lives on while it moves toward them. */
    flyIn?: boolean;
    beams?: boolean;
    /** Whether it counts each shot's age, for `drawDetails`. */
    ages?: boolean;
    /** How many struck keys to reserve room for in each slot. */
    keys?: number;
    /** The longest trail. */
    trail?: number;
}

/** A shot that a step ended. */
export interface Ended {
    id: ShotId;
    tag: number;
    /** Whether it had no life left. If not, it left the bounds. */
    expired: boolean;
    pos: Vec3;
    vel: Vec3;
}

/** A shot that was found in an area. */
export interface Found {
    id: ShotId;
    tag: number;
    pos: Vec3;
    vel: Vec3;
}

/** A meeting of two shots. */
export interface Clash {
    shot: ShotId;
    other: ShotId;
    tag: number;
    otherTag: number;
    gone: boolean;
    otherGone: boolean;
    contact: Vec3;
    otherContact: Vec3;
    /** The fraction of the step at which they met. */
    time: number;
}

/** Where to point: at a `target`, or else at an `angle` in 2D and along `forward` in 3D. */
export interface Aim {
    angle?: number;
    /** The default is +x. */
    forward?: Vec;
    /** In 3D. The default is +z. */
    up?: Vec;
    target?: Vec | null;
    /** How far the target moves in each tick, so as to lead it. */
    targetVel?: Vec;
}

/** A shot is drawn at `(position - origin) * scale`. */
export interface View {
    /** The fraction of its last step at which to draw each shot. The default is 1. */
    alpha?: number;
    /** It may be a fraction. The default is 1. */
    scale?: number;
    origin?: Vec;
}

/** In a list's arrays it is the floats of `pos`, the floats of `heading`, and `tag`: 5 words in 2D, and 7 in 3D. */
export interface Sprite {
    pos: Vec3;
    /** A unit vector. */
    heading: Vec3;
    tag: number;
}

/** What a `Sprite` leaves out. Its lengths are scaled floats. */
export interface SpriteDetail {
    half: Vec3;
    radius: number;
    length: number;
    age: number;
    id: ShotId;
}

/** A beam, or a piece of a trail, in scaled floats. */
export interface Segment {
    from: Vec3;
    to: Vec3;
    /** Half its width, which is 0 while a beam warns. */
    radius: number;
    /** How far along the whole laser `from` lies, from 0 to 1. */
    start: number;
    /** The same for `to`. */
    end: number;
    tag: number;
    id: ShotId;
}

export type Volley = "single" | "fan" | "ring" | "spiral" | "crown" | "sphere" | "cone";

/** What a weapon fires, and when. */
export interface Fire {
    volley?: Volley;
    /** The shots of a volley, or the arms of a spiral. */
    count?: number;
    /** A fan's width, a spiral's turn after each volley, or the angle of a crown or of a cone's side to the aim. */
    angle?: number;
    /** It attacks `charge` times in `cost` ticks. */
    charge?: number;
    cost?: number;
    /** The volleys of an attack. */
    burstCount?: number;
    burstGap?: number;
    burstCooldown?: number;
    /** The ticks from paying for an attack to its first volley. */
    windup?: number;
    speed?: number;
    /** The largest random turn of a shot. */
    spread?: number;
    /** How far from the origin each shot starts. */
    muzzle?: number;
    /** Whether a shot strikes what lies between the origin and the muzzle. */
    swept?: boolean;
    /** Copies of each shot, whose speeds differ by `stackStep`. */
    stackCount?: number;
    stackStep?: number;
    /** Above 0, it must reload after this many volleys. */
    magazine?: number;
    /** The ticks that a reload takes. */
    reload?: number;
}

/** What an emitter is given for a tick. */
export interface Attack {
    /** It fires copies of this shot, from its `pos`. */
    shot?: Shot;
    motion?: Motion;
    aim?: Aim;
    /** Whether the trigger is pulled. The default is true. */
    trigger?: boolean;
}

/** What a tick of an emitter or a player did. */
export interface Report {
    /** The shots that the pool took. */
    fired: number;
    /** The shots, scripts and signals for which there was no room. */
    refused: number;
    /** The patterns that went past a limit. */
    stopped: number;
    /** The line that the first of those had reached, or 0. */
    line: number;
    /** The limit that it went past, or "". */
    cause: string;
}

export type Phase = "ready" | "winding" | "bursting" | "cooling";

/** Where an emitter is in an attack. */
export interface EmitterState {
    phase: Phase;
    /** The ticks of the wind-up or the cooldown that are to come, or the volleys of the burst. */
    left: number;
    /** While winding, the ticks of the whole wind-up. */
    total: number;
    /** While bursting, the ticks until the next volley. */
    wait: number;
    /** What it has gathered toward `cost`. */
    charge: number;
    /** The volleys left in the magazine. */
    rounds: number;
    /** The ticks until a reload ends. */
    reloading: number;
    /** How far a spiral has turned. */
    spin: number;
}

/** A `param` of a pattern file. Its values may have fractions. */
export interface Parameter {
    name: string;
    value: number;
    least: number;
    most: number;
    /** The step for a slider, or 0 if the file gives none. */
    step: number;
    unit: string;
    line: number;
}

/** How to play a pattern. */
export interface PatternOptions {
    origin?: Vec;
    /** The units in one pixel. The default is 1,000. */
    scale?: number;
    /** The default is 90,000, which is down the screen. */
    facing?: number;
    /** By default it is 480 by 640 pixels round `origin`. BulletML has none. */
    field?: Box;
    /** An index into the points that each tick is given. */
    aim?: number;
    layers?: number;
    owner?: number | null;
    /** The difficulty, which is usually a fraction from 0 to 1. */
    rank?: number;
}

/** A `signal` that a pattern has sent. */
export interface Signal {
    pattern: PatternId;
    pos: Vec3;
    name: string;
}

/** A bullet that BulletML has fired. */
export interface Fired {
    shot: ShotId;
    pattern: PatternId;
    label: string;
}

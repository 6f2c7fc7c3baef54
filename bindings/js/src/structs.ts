// Pairs each struct of C with its type in JavaScript. The build fails if one has a member that the other lacks.
import { structs, type enums } from "./abi.js";
import { struct, type Hidden, type RecordCodec, type Units } from "./codecs.js";
import { pixels } from "./pixels.js";
import type * as t from "./types.js";
import type * as w from "./world-types.js";

interface Types {
    vec: t.Vec3;
    fine_vec: t.Vec3;
    box: t.Box;
    id: t.ShotId;
    shot: t.Whole<t.Shot>;
    motion: t.Whole<t.Motion>;
    target: t.Target;
    strike: t.Strike;
    pool_def: Required<t.PoolOptions>;
    ended: t.Ended;
    found: t.Found;
    clash: t.Clash;
    aim: t.Aim;
    view: t.View;
    sprite2: t.Sprite;
    sprite3: t.Sprite;
    detail2: t.SpriteDetail;
    detail3: t.SpriteDetail;
    segment2: t.Segment;
    segment3: t.Segment;
    fire: t.Fire;
    report: t.Report;
    emitter_state: t.EmitterState;
    file: { path: string; text: string; length: number };
    parameter: t.Parameter;
    pattern_def: t.PatternOptions;
    signal: t.Signal;
    fired: t.Fired;

    emitter_id: w.EmitterId;
    values: { keys: number[]; thousandths: number[] };
    world_def: Omit<w.WorldOptions, "width" | "height" | "looks"> & { scale?: number };
    world_state: Record<"ticks" | "earliestTick" | "ticksDue" | "pace" | "shots" | "capacity", number> & {
        bounds: t.Box;
    };
    shot_event: w.ShotEvent;
    strike_event: w.StrikeEvent;
    clash_event: w.ClashEvent;
    end_event: w.EndEvent;
    signal_event: w.SignalEvent;
    overrun_event: w.OverrunEvent;
    packed: { bytes: number; length: number };
    region_event: w.RegionEvent;
    events: Record<keyof w.Events | `${Counted}Count`, number>;
    body_def: w.BodyOptions;
    body: w.Body;
    mesh_def: Record<keyof w.MeshOptions | "triangleLayerCount" | "triangleMaterialCount", unknown>;
    material_def: w.MaterialRules;
    exposure: w.Exposure;
    plane: w.Plane;
    play_def: Required<w.PlayOptions>;
    drawn2: w.DrawnShot;
    drawn3: w.DrawnShot;
    style: w.Style;
    batch: Record<Exclude<keyof w.Batch, "name"> | "shotCount" | "laserCount", number>;
}

type Counted = "strike" | "clash" | "ending" | "alarm" | "sentSignal" | "overrun" | "departed" | "entered" | "exited";

type Name = keyof typeof structs;
type Unpaired<A, B> = Exclude<A, B> | Exclude<B, A>;
type Members<N extends Name> = Exclude<keyof (typeof structs)[N]["members"], Hidden>;

/** The compiler's error names what is in only one of the two languages. */
type Nothing<T extends never> = T;
export type Agreement = [
    Nothing<{ [N in Name]: Unpaired<Members<N>, keyof Types[N]> }[Name]>,
    Nothing<Unpaired<keyof typeof enums.edge, t.Edge>>,
    Nothing<Unpaired<keyof typeof enums.role, t.Role>>,
    Nothing<Unpaired<keyof typeof enums.shape, t.Shape>>,
    Nothing<Unpaired<keyof typeof enums.volley, t.Volley>>,
    Nothing<Unpaired<keyof typeof enums.phase, t.Phase>>,
    Nothing<Unpaired<keyof typeof enums.cause, w.Cause>>,
];

export type Codecs = { readonly [N in Name]: RecordCodec<Types[N]> };

function codecsIn(units?: Units): Codecs {
    const codecOf = (name: string) => units?.(name, "") ?? struct(name as Name, units);
    return Object.fromEntries(Object.keys(structs).map((name) => [name, codecOf(name)])) as Codecs;
}

/** In whole units and thousandths of a degree, as C has them. */
export const codecs = codecsIn();
/** In a world's pixels and degrees. */
export const inPixels = codecsIn(pixels);

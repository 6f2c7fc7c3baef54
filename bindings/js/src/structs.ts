// Pairs each struct of C with its type in types.ts. The build fails if one has a member that the other lacks.
import { structs, type enums } from "./abi.js";
import { struct, type Hidden, type StructCodec } from "./codecs.js";
import type * as t from "./types.js";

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
}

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
];

export const codecs = Object.fromEntries(Object.keys(structs).map((name) => [name, struct(name as Name)])) as {
    readonly [N in Name]: StructCodec<Types[N]>;
};

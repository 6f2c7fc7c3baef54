// All that the package promises. Objects come from `Salvo`, so their classes are given only as types.
export { SalvoError, type ErrorCode } from "./error.js";
export { load, type Source } from "./load.js";

export type { Emitter } from "./emitter.js";
export type { List } from "./list.js";
export type { Player } from "./player.js";
export type { Pool } from "./pool.js";
export type { Program } from "./program.js";
export type { Resource } from "./resource.js";
export type { Rng } from "./rng.js";
export type { FileText, Part, Salvo } from "./salvo.js";
export type { Scene } from "./scene.js";
export type * from "./types.js";

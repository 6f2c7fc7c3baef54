// All that the package promises. Objects come from a `World` or a `Salvo`, so their classes are given only as types.
export { colorOf, palette, type Color } from "./colors.js";
export { SalvoError, type ErrorCode } from "./error.js";
export { createWorld, load, type CreateWorldOptions, type Source } from "./load.js";
export { Clock, loop, type Loop } from "./loop.js";
export { drawShots, render, type DrawOptions, type RenderOptions } from "./render.js";

export type { Emitter, Trigger } from "./emitter.js";
export type { List } from "./list.js";
export type { Player } from "./player.js";
export type { Pool } from "./pool.js";
export type { LoadProgramOptions } from "./program-file.js";
export type { Program } from "./program.js";
export type { FileText, Importer } from "./read.js";
export type { Resource } from "./resource.js";
export type { Rng } from "./rng.js";
export type { Salvo } from "./salvo.js";
export type { Part } from "./saves.js";
export type { Scene } from "./scene.js";
export type * from "./types.js";
export type { Values } from "./values.js";
export type * from "./world-types.js";
export type { World } from "./world.js";

export { Batch, type BatchWorld } from "./batch.js";
export { CaromError, type ErrorCode } from "./error.js";
export { type SearchOptions, clusters, pairs } from "./pairs.js";
export type * from "./types.js";
export { World } from "./world.js";

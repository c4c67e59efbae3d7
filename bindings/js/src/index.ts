export { CaromError, type ErrorCode } from "./error.js";
export { pairs } from "./pairs.js";
export type * from "./types.js";
export { World } from "./world.js";

/** build.js supplies this: the engine's module, deflated. */
declare module "carom:wasm" {
  const deflated: Uint8Array;
  export default deflated;
}

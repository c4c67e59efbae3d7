// As resume.c, in WebAssembly. It takes a scene as well as a snapshot.
import { buffer } from "node:stream/consumers";
import { World } from "carom";

const world = new World(await buffer(process.stdin));
world.run(Number(process.argv[2]));
process.stdout.write(world.save());
console.error(world.hash());

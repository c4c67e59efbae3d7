/** Reads a file that is opened or dropped: a scene, or a drawing of one. */

import { CaromError } from "../src/error.js";
import { importDrawing } from "./drawing.js";
import { MOST_BYTES, TOO_LARGE } from "./link.js";

const MOST_FILE_BYTES = 64 << 20;
const DECLARED_ENCODING = /^<\?xml[^>]*encoding\s*=\s*["']([^"']*)/;

/** DOMParser takes text, so the encoding that a file states for itself is applied here. */
function decode(bytes: Uint8Array): string {
  const head = String.fromCharCode(...bytes.subarray(0, 200));
  const marked = { "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" }[head.slice(0, 2)];
  try {
    const encoding = marked ?? DECLARED_ENCODING.exec(head)?.[1];
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new CaromError("format", "its encoding is wrong or unknown; save it as UTF-8");
  }
}

function sceneIn(bytes: Uint8Array): string {
  // The first sign of ASCII, past any byte-order mark.
  const first = String.fromCharCode(bytes.find((byte) => byte > 0x20 && byte < 0x80) ?? 0);
  if (first === "<") return importDrawing(decode(bytes));
  if (first === "{") return decode(bytes);
  throw new CaromError("format", "not a scene in JSON, or a drawing in plain SVG");
}

export async function readScene(file: File): Promise<string> {
  try {
    if (file.size > MOST_FILE_BYTES) {
      throw new CaromError("limit", `a file may have at most ${MOST_FILE_BYTES >> 20} MiB`);
    }
    // A folder cannot be read.
    const text = sceneIn(new Uint8Array(await file.arrayBuffer().catch(() => new ArrayBuffer(0))));
    if (new Blob([text]).size > MOST_BYTES) throw new CaromError("limit", TOO_LARGE);
    return text;
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    throw new CaromError(error.code, `${file.name}: ${error.message}`);
  }
}

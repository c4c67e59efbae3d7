/** A scene's text in a link's fragment, which no server sees: deflated, in base64url. */

import { CaromError } from "../src/error.js";

export const MOST_BYTES = 1 << 20;
export const TOO_LARGE = "The playground takes scenes of up to 1 MiB.";

const MARK = "#scene=";
/** Deflate expands by 1,032 at most, so one slice cannot go far past the limit. */
const SLICE_BYTES = 1024;

export const holdsScene = (fragment: string) => fragment.startsWith(MARK);

export async function toFragment(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function inSlices(bytes: Uint8Array): ReadableStream<BufferSource> {
  let sent = 0;
  return new ReadableStream({
    pull(stream) {
      if (sent < bytes.length) stream.enqueue(bytes.slice(sent, (sent += SLICE_BYTES)));
      else stream.close();
    },
  });
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let total = 0;
  return new TransformStream({
    transform(chunk, stream) {
      if ((total += chunk.length) > MOST_BYTES) throw new CaromError("limit", TOO_LARGE);
      stream.enqueue(chunk);
    },
  });
}

export async function fromFragment(fragment: string): Promise<string> {
  if (fragment.length > 2 * MOST_BYTES) throw new CaromError("limit", TOO_LARGE);
  try {
    const base64 = fragment.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/");
    const reader = inSlices(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)))
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limited())
      .getReader();
    const decoder = new TextDecoder();
    let text = "";
    for (let read; !(read = await reader.read()).done;) {
      text += decoder.decode(read.value, { stream: true });
    }
    return text;
  } catch (error) {
    if (error instanceof CaromError) throw error;
    throw new CaromError("format", "This link is damaged or cut short. Ask for the whole of it.");
  }
}

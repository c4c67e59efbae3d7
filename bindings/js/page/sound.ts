/** Plays the app's mix, a little ahead of the clock. */

import { c, games } from "./games.js";

const SECONDS_AHEAD = 0.06;

let audio: AudioContext | undefined;
let nextFrame = 0;

// Browsers keep a page silent until it is touched.
for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume());
}

export function playSound(app: number): void {
  if (audio?.state !== "running") return;
  const rate = audio.sampleRate;
  const start = Math.max(nextFrame, Math.ceil(audio.currentTime * rate));
  const frames = Math.ceil((audio.currentTime + SECONDS_AHEAD) * rate) - start;
  if (frames <= 0) return;

  const buffer = audio.createBuffer(2, frames, rate);
  games.scoped(() => {
    const at = games.allocate(2 * frames * Float32Array.BYTES_PER_ELEMENT);
    c.crm_app_mix(app, at, frames, rate);
    const samples = new Float32Array(games.buffer, at, 2 * frames);
    for (const channel of [0, 1]) {
      buffer.copyToChannel(
        samples.filter((_, i) => i % 2 === channel),
        channel,
      );
    }
  });
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start(start / rate);
  nextFrame = start + frames;
}

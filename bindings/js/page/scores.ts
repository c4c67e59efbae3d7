/** Best scores, kept in the browser's storage. */

import { c, games } from "./games.js";

const PREFIX = "carom.best.";

/** A browser may refuse storage, and scores then last for the visit. */
export function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function storedScore(storage: Storage, key: string): bigint {
  const text = storage.getItem(key) ?? "";
  return /^\d{1,15}$/.test(text) ? BigInt(text) : 0n;
}

export function loadScores(app: number): void {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      if (!key.startsWith(PREFIX)) continue;
      const name = key.slice(PREFIX.length);
      games.scoped(() =>
        c.crm_app_set_high_score(app, games.putText(name), storedScore(storage, key)),
      );
    }
  });
}

export function keepScores(app: number): void {
  games.scoped(() => {
    const score = games.allocate();
    const name = c.crm_app_take_high_score(app, score);
    if (!name) return;
    const [key, best] = [PREFIX + games.text(name), games.int64At(score)];
    // Another tab may have done better since this one read the scores.
    withStorage((storage) => {
      if (best > storedScore(storage, key)) storage.setItem(key, `${best}`);
    });
  });
}

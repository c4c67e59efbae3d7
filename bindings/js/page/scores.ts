/** Best scores, kept in the browser's storage. */

import { c, games } from "./games.js";

const PREFIX = "carom.best.";

/** A browser may refuse storage, and scores then last for the visit. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function loadScores(app: number): void {
  withStorage((storage) => {
    for (const [key, score] of Object.entries(storage)) {
      if (!key.startsWith(PREFIX) || !/^\d{1,15}$/.test(score)) continue;
      const name = key.slice(PREFIX.length);
      games.scoped(() => c.crm_app_set_best(app, games.putText(name), BigInt(score)));
    }
  });
}

export function keepScores(app: number): void {
  games.scoped(() => {
    const score = games.allocate();
    const name = c.crm_app_take_best(app, score);
    if (!name) return;
    withStorage((storage) => storage.setItem(PREFIX + games.text(name), `${games.int64At(score)}`));
  });
}

/** Keeps the address and the screen in step, both ways, so that Back and a reload work. */

import { CaromError } from "../src/error.js";
import { c, gameOf, games, startGame } from "./games.js";
import { PLAYGROUND, Playground } from "./playground.js";

const LONGEST_NAME = 40;

export class Address {
  readonly #app: number;
  readonly #playground: Playground;
  readonly #notice = document.querySelector("#notice") as HTMLElement;
  /** The game that the address names; "" is the menu. */
  #game = "";

  constructor(app: number) {
    this.#app = app;
    this.#playground = new Playground(app);
    addEventListener("popstate", () => this.#open());
    addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#playground.openFile(file);
    });
    this.#open();
  }

  /** Call it once a frame. */
  follow(): void {
    const game = gameOf(this.#app);
    if (game === this.#game) return;
    const query = game === PLAYGROUND ? `?${PLAYGROUND}` : `?${new URLSearchParams({ game })}`;
    history.pushState(null, "", game ? query : location.pathname);
    this.#show(game);
  }

  /** Throws for a step that failed, unless it is of a scene that the visitor can mend. */
  checkStep(status: number): void {
    const reason = c.crm_app_error(this.#app);
    if (status && gameOf(this.#app) === PLAYGROUND) this.#playground.stop(games.text(reason));
    else games.check(status, reason);
  }

  #show(game: string): void {
    this.#game = game;
    this.#notice.textContent = "";
    if (game !== PLAYGROUND) this.#playground.close();
    document.title = game ? `${game[0].toUpperCase()}${game.slice(1)} - Carom` : "Carom";
  }

  /** As in `?game=pinball&seed=7`, `?playground=galton` or `?playground#scene=…`. */
  #open(): void {
    const choices = new URLSearchParams(location.search);
    const game = choices.get("game") ?? "";
    if (choices.has(PLAYGROUND)) {
      this.#playground.openAddress(choices.get(PLAYGROUND) ?? "", location.hash);
      return this.#show(PLAYGROUND);
    }
    try {
      if (game) startGame(this.#app, game, seedOf(choices));
      else if (this.#game) c.crm_app_open_menu(this.#app);
      this.#show(game);
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      c.crm_app_open_menu(this.#app);
      history.replaceState(null, "", location.pathname);
      this.#show("");
      const name = `“${game.slice(0, LONGEST_NAME)}”`;
      this.#notice.textContent =
        error.code === "not_found"
          ? `There is no game named ${name}. Choose one here.`
          : `${name} cannot be opened: ${error.message}`;
    }
  }
}

export function seedOf(choices: URLSearchParams): number {
  return Number(choices.get("seed") ?? Math.random() * 2 ** 31);
}

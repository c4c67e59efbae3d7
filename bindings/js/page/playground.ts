/** A scene's JSON beside its live world. The text only ever goes to the scene reader. */

import { CaromError } from "../src/error.js";
import { Editor } from "./editor.js";
import { readScene } from "./files.js";
import { bundledNames, bundledText, c, gameOf, startGame } from "./games.js";
import { MOST_BYTES, TOO_LARGE, fromFragment, holdsScene, toFragment } from "./link.js";

/** The name that its scene plays under. */
export const PLAYGROUND = "playground";

const FIRST_SCENE = "fruit";
const EMPTY_SCENE = '{"title": "Playground"}';
const TYPING_PAUSE_MS = 350;
/** A larger crowd would hold up the typing, or the visitor who follows a link, so it waits for Run. */
const MOST_UNASKED = 20_000;
const MOST_CIRCLES = 1_000_000;

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const figure = (count: number) => count.toLocaleString("en");

/** The scatter's circles, which cost the text nothing. Any fault is the scene reader's to name. */
function scatteredIn(text: string): number {
  try {
    const counts: unknown[] = JSON.parse(text).scatter.map((entry: never) => entry["count"]);
    return counts.reduce((sum: number, count) => sum + Math.max(0, Number(count) || 0), 0);
  } catch {
    return 0;
  }
}

/** What to say of a scene that has started. `name` is its file's, or "". */
function news(text: string, name: string): string {
  if (name && !/"(circles|scatter|rules)"/.test(text)) {
    return `${name} has no circles. In a drawing, add {"circle": true} to the name of one.`;
  }
  return name
    ? `Running ${name}. Change the text and it starts afresh.`
    : "Running. Change the text, or drop in a scene or an SVG drawing.";
}

/** So that the keys work the world, and not the button that started it. */
const focusWorld = () => document.querySelector("canvas")?.focus();

export class Playground {
  readonly #app: number;
  readonly #panel = element("playground");
  readonly #scenes = element<HTMLSelectElement>("scenes");
  readonly #editor = new Editor(() => this.#edited());
  #timer = 0;
  /** Counts changes of the text, so that work on an earlier one is dropped. */
  #version = 0;

  constructor(app: number) {
    this.#app = app;
    this.#scenes.append(...bundledNames().map((name) => new Option(name)));
    this.#scenes.onchange = () => {
      // A step in the history, so that Back brings the text that this replaces.
      history.pushState(null, "", `?${PLAYGROUND}=${this.#scenes.value}`);
      this.openAddress(this.#scenes.value, "");
      focusWorld();
    };
    const picker = element<HTMLInputElement>("picker");
    picker.onchange = () => {
      if (picker.files?.[0]) this.openFile(picker.files[0]);
      picker.value = "";
    };
    element("open").onclick = () => picker.click();
    element("run").onclick = () => {
      this.#run(true);
      focusWorld();
    };
    // Figma and Illustrator copy a drawing as SVG.
    addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (this.#panel.hidden || !/^\s*</.test(text) || !text.includes("<svg")) return;
      event.preventDefault();
      // The mark says UTF-8, whatever the text declares.
      this.openFile(new File([`\ufeff${text.trimStart()}`], "the pasted drawing"));
    });
    element("share").onclick = () => this.#share();
    element("leave").onclick = () => c.crm_app_open_menu(app);
  }

  /** The scene in the fragment, or else the bundled one of this name. */
  openAddress(name: string, fragment: string): void {
    if (holdsScene(fragment)) return void this.#load(fromFragment(fragment));
    const text = bundledText(name || FIRST_SCENE);
    this.#show();
    this.#editor.text = text ?? "";
    if (text) this.#run(false);
    else this.#editor.say(`No scene is named “${name.slice(0, 40)}”. Start from another.`, true);
  }

  openFile(file: File): void {
    void this.#load(readScene(file), file.name);
    focusWorld();
  }

  /** Its world could not take a step. The text stays, to be mended. */
  stop(reason: string): void {
    startGame(this.#app, PLAYGROUND, 0, EMPTY_SCENE);
    this.#editor.say(`The world has stopped: ${reason.replace(`${PLAYGROUND}: `, "")}`, true);
  }

  close(): void {
    this.#changed();
    this.#panel.hidden = true;
  }

  #changed(): void {
    this.#version++;
    clearTimeout(this.#timer);
  }

  #show(): void {
    this.#changed();
    this.#panel.hidden = false;
    this.#scenes.selectedIndex = 0;
    if (gameOf(this.#app) !== PLAYGROUND) startGame(this.#app, PLAYGROUND, 0, EMPTY_SCENE);
  }

  /** A file, which has a name, makes a step in the history. */
  async #load(coming: Promise<string>, name = ""): Promise<void> {
    const wasOpen = !this.#panel.hidden;
    this.#show();
    const version = this.#version;
    try {
      const text = await coming;
      if (version !== this.#version) return;
      this.#editor.text = text;
      this.#run(false, name);
      if (name && wasOpen) history.pushState(null, "");
      if (name) await this.#writeAddress();
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      this.#editor.say(error.message, true);
    }
  }

  #edited(): void {
    this.#changed();
    this.#timer = setTimeout(() => {
      this.#run(false);
      void this.#writeAddress();
    }, TYPING_PAUSE_MS);
  }

  #isTooLarge(): boolean {
    return new Blob([this.#editor.text]).size > MOST_BYTES;
  }

  /** A scene with a fault leaves the last good one running. */
  #run(asked: boolean, name = ""): void {
    const editor = this.#editor;
    if (this.#isTooLarge()) return editor.say(TOO_LARGE, true);
    const crowd = scatteredIn(editor.text);
    if (crowd > MOST_CIRCLES) {
      return editor.refuse(`scatter: the playground takes ${figure(MOST_CIRCLES)} circles at most`);
    }
    if (crowd > MOST_UNASKED && !asked) {
      return editor.say(`${figure(crowd)} circles may be slow here. Press Run to start them.`);
    }
    try {
      startGame(this.#app, PLAYGROUND, 0, editor.text);
      editor.say(news(editor.text, name));
    } catch (error) {
      if (!(error instanceof CaromError)) throw error;
      editor.refuse(error.message);
    }
  }

  /** The address always holds the text, so a reload loses nothing. */
  async #writeAddress(): Promise<boolean> {
    if (this.#isTooLarge()) return false;
    const version = this.#version;
    const fragment = await toFragment(this.#editor.text);
    // A dropped file opens the playground, and the next frame gives that its step in the history.
    await new Promise(requestAnimationFrame);
    if (version === this.#version) history.replaceState(null, "", `?${PLAYGROUND}${fragment}`);
    return version === this.#version;
  }

  async #share(): Promise<void> {
    if (!(await this.#writeAddress())) return;
    try {
      await navigator.clipboard.writeText(location.href);
      this.#editor.say("The link is copied. It holds the whole scene.");
    } catch {
      this.#editor.say("Copy the link from the address bar. It holds the whole scene.");
    }
  }
}

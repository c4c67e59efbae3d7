/** The playground's text, with a fault marked where it lies. */

import { type Span, locate } from "./locate.js";

export class Editor {
  readonly #field = document.querySelector("textarea") as HTMLTextAreaElement;
  /** The same text, unseen behind the field. It gives the field its height, and bears the mark. */
  readonly #backing = document.querySelector("#backing") as HTMLElement;
  readonly #report = document.querySelector("#report") as HTMLElement;
  #fault: Span | null = null;

  constructor(onEdit: () => void) {
    this.#field.oninput = () => {
      this.#mark(null);
      onEdit();
    };
    this.#report.onclick = () => this.goToFault();
  }

  get text(): string {
    return this.#field.value;
  }

  set text(text: string) {
    this.#field.value = text;
    this.#mark(null);
    this.#field.closest("#sheet")?.scrollTo(0, 0);
  }

  say(news: string, isFault = false): void {
    this.#report.textContent = news;
    this.#report.classList.toggle("fault", isFault);
    this.#field.ariaInvalid = `${isFault}`;
  }

  refuse(message: string): void {
    const span = locate(this.text, message);
    this.#mark(span);
    const line = span && this.text.slice(0, span[0]).split("\n").length;
    this.say(line ? `Line ${line}: ${message}` : message, true);
    if (document.activeElement !== this.#field) this.#scrollToMark();
  }

  goToFault(): void {
    if (!this.#fault) return;
    this.#field.focus({ preventScroll: true });
    this.#field.setSelectionRange(...this.#fault);
    this.#scrollToMark();
  }

  #scrollToMark(): void {
    this.#backing.querySelector("mark")?.scrollIntoView({ block: "center" });
  }

  #mark(span: Span | null): void {
    const text = `${this.text}\n`;
    this.#fault = span;
    if (!span) return this.#backing.replaceChildren(text);
    const mark = document.createElement("mark");
    mark.textContent = text.slice(...span);
    this.#backing.replaceChildren(text.slice(0, span[0]), mark, text.slice(span[1]));
  }
}

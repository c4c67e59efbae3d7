/** Finds the place in a scene's text that a message is about. JSON.parse keeps no places, and no
 * two browsers name that of a syntax error alike. */

export type Span = [from: number, to: number];

const MOST_NESTING = 64;
const BLANKS = /[ \t\r\n]*/y;
// eslint-disable-next-line no-control-regex
const STRING = /"(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"/y;
const ATOM = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** Walks the text as far as it is JSON, and keeps the deepest key on the message's key path. */
class Walk {
  at = 0;
  found: Span | null = null;
  #longest = 0;

  constructor(
    readonly text: string,
    readonly message: string,
  ) {}

  match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const matched = pattern.exec(this.text)?.[0];
    this.at += matched?.length ?? 0;
    return matched;
  }

  take(sign: string): boolean {
    this.match(BLANKS);
    const there = this.text[this.at] === sign;
    this.at += Number(there);
    return there;
  }

  /** False at a syntax error or a repeated key. */
  value(path: string, depth: number): boolean {
    const [open, close] = this.take("{") ? "{}" : this.take("[") ? "[]" : "";
    if (!open) return Boolean(this.match(STRING) ?? this.match(ATOM));
    if (this.take(close)) return true;
    const keys = new Set<string>();
    let count = 0;
    do {
      this.match(BLANKS);
      const from = this.at;
      let inner = `${path}[${count++}]`;
      if (open === "{") {
        const key = this.match(STRING);
        if (!key || keys.has(key)) {
          this.at = from;
          return false;
        }
        keys.add(key);
        inner = `${path}${path && "."}${JSON.parse(key)}`;
      }
      const keyEnd = this.at;
      if (open === "{" && !this.take(":")) return false;
      if (depth >= MOST_NESTING || !this.value(inner, depth + 1)) return false;
      this.#offer(inner, [from, open === "{" ? keyEnd : this.at]);
    } while (this.take(","));
    return this.take(close);
  }

  #offer(path: string, span: Span): void {
    const leads = this.message.startsWith(path) && ":.[".includes(this.message[path.length]);
    if (leads && path.length > this.#longest) [this.#longest, this.found] = [path.length, span];
  }
}

/** `message` may begin with a key path, as in `fixtures[2].r: must be over 0`. */
export function locate(text: string, message: string): Span | null {
  const walk = new Walk(text, message);
  if (walk.value("", 0) && walk.match(BLANKS) !== undefined && walk.at === text.length) {
    return walk.found;
  }
  const from = Math.min(walk.at, Math.max(0, text.trimEnd().length - 1));
  walk.at = from;
  return [from, from + (walk.match(STRING) ?? walk.match(/\w+/y) ?? " ").length];
}

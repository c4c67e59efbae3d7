/** From SVG to a scene's text: the browser's XML parser, in front of the importer that
 * `carom import` uses (src/scene/svg/document.h). The parsed document is never shown or run. */

import { CaromError } from "../src/error.js";
import { c, games } from "./games.js";

/** The importer's limit, which is checked here first to spare the browser's parser. */
const MOST_ELEMENTS = 200_000;

function parse(text: string): Element {
  const tag = /<[^/!?]/g;
  for (let count = 1; tag.test(text); count++) {
    if (count > MOST_ELEMENTS) {
      throw new CaromError("limit", `a drawing may have at most ${MOST_ELEMENTS} elements`);
    }
  }
  const parsed = new DOMParser().parseFromString(text, "application/xml");
  const fault = parsed.querySelector("parsererror");
  if (!fault) return parsed.documentElement;
  const reason = (fault.querySelector("div") ?? fault).textContent ?? "";
  throw new CaromError("format", `not XML: ${reason.trim().slice(0, 300)}`);
}

const nameOf = (node: Element | Attr) =>
  games.putText(node.namespaceURI ? `${node.namespaceURI} ${node.localName}` : node.localName);

function build(svg: number, node: Node): void {
  const check = (call: () => number) => games.check(games.scoped(call), c.crm_svg_error(svg));
  if (node instanceof Text) {
    const bytes = new TextEncoder().encode(node.data);
    check(() => c.crm_svg_add_text(svg, games.put(bytes), bytes.length));
  } else if (node instanceof Element) {
    check(() => c.crm_svg_open(svg, nameOf(node), 0));
    for (const attribute of node.attributes) {
      check(() => c.crm_svg_set(svg, nameOf(attribute), games.putText(attribute.value)));
    }
    for (const child of node.childNodes) build(svg, child);
    check(() => c.crm_svg_close(svg));
  }
}

export function importDrawing(text: string): string {
  const root = parse(text);
  const svg = c.crm_svg_create();
  if (!svg) throw new CaromError("memory", "out of memory");
  try {
    build(svg, root);
    return games.scoped(() => {
      const made = games.allocate();
      games.check(c.crm_page_import(svg, made), c.crm_svg_error(svg));
      const json = games.text(games.pointerAt(made));
      c.free(games.pointerAt(made));
      return json;
    });
  } finally {
    c.crm_svg_destroy(svg);
  }
}

/** A WebAssembly module of Carom's: its functions and its memory. */

import { CaromError } from "./error.js";

type Functions = Record<string, (...values: (number | bigint)[]) => number>;

type JsonParser = (m: Module, text: number, size: number, root: number, message: number) => number;

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new CaromError("io", `${url}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/** Modules are shipped compressed, since many static servers would not compress them. The ending
 * is not .gz, which some servers take as a cue to have the browser inflate the file. */
function inflate(bytes: ArrayBuffer): Promise<ArrayBuffer> {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** The games' snprintf links in the C library's streams, which nothing uses. This is EBADF. */
const noFile = () => 8;

function importsFor(module: () => Module, parseJson: JsonParser): WebAssembly.Imports {
  const parse_json = (text: number, size: number, root: number, message: number) =>
    parseJson(module(), text, size, root, message);
  const write_real = (text: number, size: number, value: number, digits: number, fixed: number) => {
    const real = fixed ? value.toFixed(digits) : Number(value.toPrecision(digits));
    encoder.encodeInto(`${real}\0`, module().bytes(text, size));
  };
  return {
    host: { parse_json, write_real },
    wasi_snapshot_preview1: { fd_close: noFile, fd_seek: noFile, fd_write: noFile },
  };
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Module {
  readonly c: Functions;
  readonly #memory: WebAssembly.Memory;
  readonly #scratch: number[] = [];
  #view: DataView;

  /** Added to the message when memory runs out. */
  memoryAdvice = "";

  /** From the address of a gzipped module. */
  static async load(url: URL, parseJson: JsonParser): Promise<Module> {
    const imports = importsFor(() => module, parseJson);
    const { instance } = await WebAssembly.instantiate(await inflate(await download(url)), imports);
    const module: Module = new Module(instance.exports);
    return module;
  }

  static from(bytes: BufferSource, parseJson: JsonParser): Module {
    const imports = importsFor(() => module, parseJson);
    const instance = new WebAssembly.Instance(new WebAssembly.Module(bytes), imports);
    const module: Module = new Module(instance.exports);
    return module;
  }

  private constructor(exports: WebAssembly.Exports) {
    this.c = exports as Functions;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#view = new DataView(this.buffer);
    this.c._initialize();
  }

  /** Any call may grow the memory, which voids the views of it that were made before. */
  get buffer(): ArrayBuffer {
    return this.#memory.buffer;
  }

  get view(): DataView {
    if (this.#view.buffer.byteLength === 0) this.#view = new DataView(this.buffer);
    return this.#view;
  }

  /** Frees whatever `work` allocates, when it ends. */
  scoped<T>(work: () => T): T {
    const mark = this.#scratch.length;
    try {
      return work();
    } finally {
      for (const block of this.#scratch.splice(mark)) this.c.free(block);
    }
  }

  /** Zeroed. The default size holds any number or pointer that a call hands back. */
  allocate(bytes = 8): number {
    const block = bytes < 2 ** 31 && this.c.calloc(bytes || 1, 1);
    if (!block) throw this.#advised(new CaromError("memory", "out of memory"));
    this.#scratch.push(block);
    return block;
  }

  bytes(at: number, count: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.buffer, at, count);
  }

  /** Copies an array in, with a 0 byte after it. */
  put(array: ArrayBufferView): number {
    const block = this.allocate(array.byteLength + 1);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    this.bytes(block, bytes.length).set(bytes);
    return block;
  }

  putText(text: string): number {
    if (text.includes("\0")) throw new CaromError("format", "a text may not hold \\u0000");
    return this.put(encoder.encode(text));
  }

  text(at: number): string {
    const rest = new Uint8Array(this.buffer, at);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  pointerAt(at: number): number {
    return this.view.getUint32(at, true);
  }

  int64At(at: number): number {
    return Number(this.view.getBigInt64(at, true));
  }

  /** Throws unless the status is 0. `reason` points to the text, if the status is not enough. */
  check(status: number, reason = 0, prefix = ""): void {
    if (!status) return;
    const text = this.text(reason || this.c.carom_status_text(status));
    throw this.#advised(CaromError.fromStatus(status, prefix + text));
  }

  #advised(error: CaromError): CaromError {
    if (error.code !== "memory" || !this.memoryAdvice) return error;
    return new CaromError("memory", `${error.message}. ${this.memoryAdvice}`);
  }
}

// One parameter set of a module that src/lib.rs describes.

import { readFileSync } from "node:fs";

/** @param {string} path */
export function compile(path) {
  return new WebAssembly.Module(readFileSync(path));
}

/**
 * @param {string} text
 * @returns {number} a count of rounds from a file or the command line
 */
export function parseRounds(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`"${text}" is not a number of rounds`);
  return Number(text);
}

/** Each operation reads and writes this object's buffers, which lie in the module's memory. */
export class Kem {
  /**
   * @param {WebAssembly.Module} module
   * @param {string} set
   */
  constructor(module, set) {
    const { exports } = new WebAssembly.Instance(module);
    /** @param {string} name */
    const exported = (name) => {
      const found = exports[`${set}.${name}`];
      if (typeof found !== "function") throw new Error(`the module has no set "${set}"`);
      return found;
    };

    // The module has no allocator, so a new page is ours.
    const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    let free = memory.buffer.byteLength;
    memory.grow(1);
    exported("sizes")(free);
    const [pk, sk, ct] = new Uint32Array(memory.buffer, free, 3);

    /** @param {number} length */
    const buffer = (length) => {
      const bytes = new Uint8Array(memory.buffer, free, length);
      free += length;
      return bytes;
    };
    this.seed = buffer(96);
    this.coins = buffer(32);
    this.pk = buffer(pk);
    this.sk = buffer(sk);
    this.ct = buffer(ct);
    this.sent = buffer(32);
    this.received = buffer(32);

    /**
     * @param {string} name
     * @param {Uint8Array[]} buffers
     */
    const operation = (name, ...buffers) => {
      const run = exported(name).bind(null, ...buffers.map((bytes) => bytes.byteOffset));
      return () => {
        if (!run()) throw new Error(`${set}: ${name} refused its input`);
      };
    };
    this.keygen = operation("keygen", this.seed, this.pk, this.sk);
    this.encaps = operation("encaps", this.pk, this.coins, this.ct, this.sent);
    this.load = operation("load", this.sk);
    this.decaps = operation("decaps", this.ct, this.received);
    this.permute = /** @type {(times: number) => void} */ (exports.permute);
  }
}

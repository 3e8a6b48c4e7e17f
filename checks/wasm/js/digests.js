// Checks a module against accumulated digests, as kats/README.md defines them.
//
//     node digests.js MODULE MAX_ROUNDS <FILE
//
// It leaves out the lines that have more rounds, but every set in the file must be checked.

import { deepStrictEqual } from "node:assert";
import { createHash } from "node:crypto";
import { argv, stdin } from "node:process";
import { text } from "node:stream/consumers";

import { Kem, compile, parseRounds } from "./kem.js";

/**
 * @param {Kem} kem
 * @param {number} rounds
 * @returns {string} the digest, in hex
 */
function accumulate(kem, rounds) {
  const outputLength = rounds * (kem.seed.length + kem.coins.length + kem.ct.length);
  let input = createHash("shake128", { outputLength }).digest();
  /** @param {Uint8Array} bytes */
  const draw = (bytes) => {
    bytes.set(input.subarray(0, bytes.length));
    input = input.subarray(bytes.length);
  };

  const output = createHash("shake128", { outputLength: 32 });
  for (let round = 0; round < rounds; round++) {
    draw(kem.seed);
    draw(kem.coins);
    kem.keygen();
    kem.encaps();
    kem.load();
    kem.decaps();
    deepStrictEqual(kem.received, kem.sent, "the two sides have different secrets");
    output.update(kem.pk).update(kem.sk).update(kem.ct).update(kem.sent);

    draw(kem.ct);
    kem.decaps();
    output.update(kem.received);
  }
  return output.digest("hex");
}

/** @param {string} line */
function parseLine(line) {
  const fields = /^(\S+) (\S+) ([0-9a-f]{64})$/.exec(line);
  if (!fields) throw new Error(`not a set, rounds and a digest: "${line}"`);
  return { set: fields[1], rounds: parseRounds(fields[2]), digest: fields[3] };
}

if (argv.length !== 4) throw new Error("usage: digests.js MODULE MAX_ROUNDS <FILE");
const [path, limit] = [argv[2], parseRounds(argv[3])];
const module = compile(path);
const lines = (await text(stdin)).split("\n").filter(Boolean).map(parseLine);
const sets = new Set(lines.map(({ set }) => set));
if (sets.size === 0) throw new Error("there is no digest to check");

let checked = 0;
for (const set of sets) {
  const kem = new Kem(module, set);
  const chosen = lines.filter((line) => line.set === set && line.rounds <= limit);
  if (chosen.length === 0) throw new Error(`${set} has no digest of at most ${limit} rounds`);
  for (const { rounds, digest } of chosen) {
    const found = accumulate(kem, rounds);
    if (found !== digest) throw new Error(`${set}, ${rounds} rounds: wrong digest ${found}`);
    checked++;
  }
}
console.log(`${path}: ${checked} digests of up to ${limit} rounds match (sets: ${sets.size})`);

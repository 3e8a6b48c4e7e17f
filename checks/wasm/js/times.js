// Times the operations of two builds, which take turns. No time is judged.
//
//     node --no-liftoff times.js PLAIN_MODULE SIMD128_MODULE ROUNDS

import { randomFillSync } from "node:crypto";
import { cpus } from "node:os";
import { argv, version } from "node:process";

import { Kem, compile, parseRounds } from "./kem.js";

const SETS = ["LightSaber", "Saber", "FireSaber"];
const OPERATIONS = /** @type {const} */ (["keygen", "encaps", "decaps"]);

/**
 * @param {Kem[]} builds
 * @param {number} rounds
 * @returns {number[][]} the 5th percentiles in microseconds, by operation and then by build
 */
function race(builds, rounds) {
  const samples = OPERATIONS.map(() => builds.map(() => new Float64Array(rounds)));
  for (let round = 0; round < rounds; round++) {
    for (const kem of builds) {
      randomFillSync(kem.seed);
      randomFillSync(kem.coins);
    }
    for (const [row, operation] of OPERATIONS.entries()) {
      for (let turn = 0; turn < builds.length; turn++) {
        // The order rotates, so that no build always goes first.
        const build = (round + turn) % builds.length;
        if (operation === "decaps") builds[build].load();
        const run = builds[build][operation];
        const start = performance.now();
        run();
        samples[row][build][round] = 1000 * (performance.now() - start);
      }
    }
  }
  return samples.map((row) => row.map((times) => times.sort()[Math.floor(rounds / 20)]));
}

/**
 * @param {string} label
 * @param {string[]} cells
 */
function printRow(label, ...cells) {
  console.log(label.padEnd(18) + cells.map((cell) => cell.padStart(15)).join(""));
}

if (argv.length !== 5) throw new Error("usage: times.js PLAIN_MODULE SIMD128_MODULE ROUNDS");
const modules = argv.slice(2, 4).map(compile);
const rounds = parseRounds(argv[4]);

console.log(`5th percentiles of ${rounds} rounds, under Node ${version} on ${cpus()[0]?.model}`);
printRow("", "plain, µs", "simd128, µs", "simd128/plain");
for (const set of SETS) {
  const builds = modules.map((module) => new Kem(module, set));
  for (const [row, [plain, simd]] of race(builds, rounds).entries()) {
    const ratio = (simd / plain).toFixed(2);
    printRow(`${set} ${OPERATIONS[row]}`, plain.toFixed(1), simd.toFixed(1), ratio);
  }
}

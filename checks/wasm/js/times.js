// Times the operations of two builds, which take turns. No time is judged.
//
//     node --no-liftoff times.js PLAIN_MODULE SIMD128_MODULE ROUNDS

import { randomFillSync } from "node:crypto";
import { cpus } from "node:os";
import { argv, version } from "node:process";

import { Kem, compile, parseRounds } from "./kem.js";

/** The Keccak permutations of each operation, which follow from the lengths that it hashes. */
const SETS = { LightSaber: [20, 28, 22], Saber: [37, 48, 39], FireSaber: [56, 69, 58] };
const OPERATIONS = /** @type {const} */ (["keygen", "encaps", "decaps"]);

/**
 * @param {Kem[]} builds
 * @param {number} rounds
 * @param {(kem: Kem, operation: number) => () => void} task what to time
 * @returns {number[][]} the 5th percentiles in microseconds, by operation and then by build
 */
function race(builds, rounds, task) {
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
        const run = task(builds[build], row);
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
 * @param {number[][]} figures by set and then by operation
 */
function printRow(label, figures) {
  const cells = figures.map((set) => set.map((figure) => figure.toFixed(0)).join(" / "));
  console.log(`| ${label} | ${cells.join(" | ")} |`);
}

if (argv.length !== 5) throw new Error("usage: times.js PLAIN_MODULE SIMD128_MODULE ROUNDS");
const modules = argv.slice(2, 4).map(compile);
const rounds = parseRounds(argv[4]);

console.log(`5th percentiles of ${rounds} rounds, under Node ${version} on ${cpus()[0]?.model}`);
const results = Object.entries(SETS).map(([set, permutations]) => {
  const builds = modules.map((module) => new Kem(module, set));
  const whole = race(builds, rounds, (kem, i) => kem[OPERATIONS[i]]);
  const keccak = race(builds, rounds, (kem, i) => () => kem.permute(permutations[i]));
  return { whole, keccak };
});
console.log(`| µs | ${Object.keys(SETS).join(" | ")} |`);
for (const [build, name] of ["plain", "simd128"].entries()) {
  const times = results.map(({ whole }) => whole.map((row) => row[build]));
  const shares = results.map(({ keccak }, set) => keccak.map((row, i) => (100 * row[build]) / times[set][i]));
  printRow(name, times);
  printRow(`${name}: Keccak, %`, shares);
}

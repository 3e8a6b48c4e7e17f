#!/usr/bin/env bash
# Prints the percentage of each operation's time that Keccak takes, as a row of docs/performance.md.
# It needs `perf`. Put an engine's flag in RUSTFLAGS.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/peers"
cargo build -q --release --target-dir target
samples=$(mktemp)
trap 'rm -f "$samples" "$samples.old"' EXIT

share() {
    perf record -q -o "$samples" target/release/saber-kem-peers --repeat "$@"
    perf report -i "$samples" --stdio --sort symbol 2>/dev/null |
        awk '/keccak/ { share += $1 } END { printf "%.0f", share; exit !share }'
}

row="| Keccak, % |"
for set in LightSaber Saber FireSaber; do
    keygen=$(share "$set" keygen)
    encaps=$(share "$set" encaps)
    decaps=$(share "$set" decaps)
    row+=" $keygen / $encaps / $decaps |"
done
echo "$row"

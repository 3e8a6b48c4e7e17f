# shellcheck shell=bash
# The stage `fuzz`. Installing cargo-fuzz takes minutes, so this builds with plain cargo and the
# flags that cargo-fuzz 0.13 passes. Stable Rust takes `-Zsanitizer` under RUSTC_BOOTSTRAP.

FUZZ_FLAGS=(
    -Cpasses=sancov-module
    -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
    --cfg fuzzing
    -Cllvm-args=-simplifycfg-branch-fold-threshold=0
    -Zsanitizer=address
    -Cllvm-args=-sanitizer-coverage-stack-depth
    -Cdebug-assertions
    -Ccodegen-units=1
)

# These are slow to build, and are not what is being fuzzed.
FUZZ_LEVELS=(
    --config=profile.fuzz.package.{encoding_rs,libfuzzer-sys}.opt-level=1
    --config=profile.fuzz.package.{rustix,tempfile}.opt-level=0
)

# A few seconds' worth each.
declare -A FUZZ_RUNS=(
    [container_file]=20000
    [control]=2000000
    [decapsulation]=100
    [kat_file]=1000
    [kernels]=3000
    [key_file]=3000
    [key_import]=2000
    [memory_file]=5000
    [multipliers]=200
    [processor_file]=2000
    [trace_file]=500
    [waveform_file]=1000
)

# fuzz_cargo SUBCOMMAND ARGUMENT...: naming the target keeps the flags from build scripts.
fuzz_cargo() {
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="${FUZZ_FLAGS[*]}" \
        cargo "$1" --locked --profile fuzz "${FUZZ_LEVELS[@]}" -p saber-kem-fuzz --target host-tuple "${@:2}"
}

# fuzz_briefly TARGET: runs it from its seeds alone, and prints libFuzzer's log.
fuzz_briefly() {
    local corpus=target/fuzz/corpus artifacts=fuzz/artifacts/$1/ options=()
    [[ $1 != *_file ]] || options=(-dict=fuzz/files.dict)
    # The control stops at its fault, however long that takes.
    [[ -z ${FUZZ_SECONDS:-} || $1 == control ]] || options+=(-runs=-1 -max_total_time="$FUZZ_SECONDS")
    rm -rf "$corpus"
    mkdir -p "$corpus" "$artifacts"
    "target/$(rustc --print host-tuple)/fuzz/$1" "$corpus" \
        -seed=1 -runs="${FUZZ_RUNS[$1]}" -timeout=60 -artifact_prefix="$artifacts" "${options[@]}" 2>&1
}

fuzz_must_pass() {
    local log
    log=$(fuzz_briefly "$1") || fail "the target $1 failed: $(tail -n 80 <<<"$log")"
    echo "$1: $(grep -a DONE <<<"$log")"
}

stage_fuzz() {
    need_program c++ build-essential
    # It has every engine's packing, sampling and hashing. The NTTs and the batches are left to `full`.
    local log target targets=(kernels)
    ((!FULL)) || mapfile -t targets < <(basename -s .rs fuzz/fuzz_targets/*.rs | grep -vx control)
    # One target uses little of the library, so only what it calls is compiled.
    ((FULL)) || FUZZ_FLAGS+=(-Zhint-mostly-unused)
    fuzz_cargo build --bin=control "${targets[@]/#/--bin=}"

    if log=$(fuzz_briefly control) || [[ $log != *"AddressSanitizer: heap-buffer-overflow"* ]]; then
        fail "the control's fault was not found: $(tail -n 20 <<<"$log")"
    fi
    echo "control: its fault was found"

    for target in "${targets[@]}"; do
        fuzz_must_pass "$target"
    done
}

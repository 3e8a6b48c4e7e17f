# shellcheck shell=bash
# The stages `machines` and `load` of `.ci/run`: old and odd CPUs, and threads.

# Each is a build, the engine that it must choose, and perhaps a CPU and an extension that it lacks.
MACHINES=(
    "thumbv6m-none-eabi/3 cortex-m-baseline"
    "thumbv7m-none-eabi/3 cortex-m"
    "thumbv7em-none-eabihf/3 cortex-m-dsp"
    "riscv32imc-unknown-none-elf/3 scalar32-mulh"
    "aarch64-unknown-linux-gnu/3 neon neoverse-n1 sha3"
    "aarch64-unknown-linux-gnu/3 neon+hybrid $NEOVERSE_V2"
    "aarch64-unknown-linux-gnu/3 neon+sha3 max"
    "host/3 portable Nehalem avx2"
    "host/3 portable max,-vaes,-avx2 avx2"
    "host/3 portable max,-vaes,-xsave avx2"
    "host/3 portable max,-vaes,-bmi2 bmi2"
    "host/3 avx2 max,-vaes,-avx512f avx512"
)
FULL_MACHINES=(
    "aarch64-unknown-linux-gnu/3 neon cortex-a72 sha3"
    "aarch64-unknown-linux-gnu/3 neon+sha3 max,midr=0x611f0231"
    "armebv7r-none-eabi/s scalar32"
    "armebv7r-none-eabi+portable/s portable"
    "riscv32imc-unknown-none-elf+scalar32/3 scalar32"
    "riscv32i-unknown-none-elf/3 scalar32-nomul"
)
THREAD_STACK=128000
BATCH_STACK=256000
# For keys that are prepared in place. In a release build it is less than one such key takes.
declare -A IN_PLACE_STACK=([dev]=72000 [release]=36000)

check_machine() {
    local build engine cpu lacks run vectors operations illegal status=0
    read -r build engine cpu lacks <<<"$1"
    read -ra run <<<"$(emulator_of "$build") ${cpu:+-cpu $cpu}"
    if [[ $lacks ]]; then
        illegal=$(probe "$build" illegal)
        (ulimit -c 0 && "${run[@]}" "$illegal" "$lacks" || exit) 2>/dev/null || status=$?
        [[ $(kill -l "$status") == ILL ]] || fail "$cpu does not refuse $lacks"
    fi

    vectors=$(probe "$build" vectors)
    operations=$(probe "$build" operations)
    (cd checks/probe && "${run[@]}" "$vectors" "$engine") || fail "$1: the vectors fail"
    # The other kinds of key and the named multipliers must agree with what has just passed.
    "${run[@]}" "$operations" run | expect_operations "$build${cpu:+ $cpu}" '^running$'
}

stage_machines() {
    need_program cc build-essential
    need_program qemu-arm qemu-user
    ((!FULL)) || MACHINES+=("${FULL_MACHINES[@]}")
    need_targets "${MACHINES[@]%% *}"
    in_parallel check_machine "${MACHINES[@]}"
}

# host_program PROFILE BINARY ARGUMENT...
host_program() {
    cargo run -q --locked -p host --profile "$1" --bin "$2" "${@:3}"
}

stage_load() {
    local profile output
    for profile in dev release; do
        host_program "$profile" small-thread "$THREAD_STACK"
        host_program "$profile" small-thread "$BATCH_STACK" batches
        host_program "$profile" small-thread "${IN_PLACE_STACK[$profile]}" in-place
        ! output=$(ulimit -c 0 && host_program "$profile" small-thread "${IN_PLACE_STACK[$profile]}" by-value 2>&1) ||
            fail "a thread cannot overflow"
        [[ $output == *"overflowed its stack"* ]] || fail "$output"
        ((!FULL)) || on_engine portable host_program "$profile" small-thread "$THREAD_STACK"
    done
    if ((FULL)); then
        local dependencies=(--config profile.dev.package.saber-kem.opt-level=3)
        host_program dev small-thread "${dependencies[@]}" "$THREAD_STACK"
        host_program dev small-thread "${dependencies[@]}" "$BATCH_STACK" batches
    fi
    host_program release load $((FULL ? 1000000 : 20000))
}

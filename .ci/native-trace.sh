# shellcheck shell=bash
# The stage `native-trace`: address traces on the host's own CPU, for the extensions that neither
# Valgrind nor QEMU runs. docs/security.md describes it.

cpu_has() {
    grep -qw "$1" "${CPU_INFO:-/proc/cpuinfo}"
}

# native_traces BUILD ENGINE STEPPER...
native_traces() {
    local build=$1 engine=$2 stepper=("${@:3}") faulty operations output leaks ran
    local stepped="LightSaber fast import,LightSaber prepared decaps"
    # Under Bochs, stepping through these would take too long.
    if ((FULL)) && [[ $build == host/3 && $3 != */bochs ]]; then
        stepped+=",LightSaber fast decaps,LightSaber small decaps,uLightSaber-90s fast decaps"
    fi
    faulty=$(probe "$build" faulty)
    operations=$(probe "$build" operations)
    leaks=$("${stepper[@]}" "" "$faulty" trace "$engine" | grep -v '^ran in ' | varying)
    [[ $leaks == $'faulty sample branch\nfaulty sample look-up' ]] ||
        fail "$build: the native traces do not find just the two faults: $leaks"

    output=$("${stepper[@]}" "$stepped" "$operations" trace "$engine") || fail "$build: cannot trace $engine"
    ran=$(grep '^ran in ' <<<"$output")
    output=$(grep -v '^ran in ' <<<"$output")
    grep -qx "engine: $engine" <<<"$output" || fail "$build: $engine did not run"
    leaks=$(varying <<<"$output")
    [[ -z $leaks ]] || fail "$build: on $engine, the addresses depend on a secret in:"$'\n'"$leaks"
    expect_operations "$build" '^code=[0-9a-f]+ data=[0-9a-f]+$' <<<"$output"
    echo "$ran"

    # These are chosen at run time. On every engine, `SmallStack` gets AVX-512 from the `keccak` crate.
    local extension extensions=(aes:AES sha_ni:SHA avx512vl:AVX512VL)
    [[ $engine == portable ]] || extensions+=(avx2:AVX2)
    [[ $engine != *avx512 ]] || extensions+=(avx512bw:AVX512BW)
    # Only a prepared 90s key asks for enough AES at once, and the quick probe has none.
    ((!FULL)) || extensions+=(vaes:VAES)
    for extension in "${extensions[@]}"; do
        ! cpu_has "${extension%:*}" || grep -q "^ran in operations:.* ${extension#*:}\b" <<<"$ran" ||
            fail "$build: this CPU has ${extension%:*}, but no operation on $engine ran it"
    done
}

native_traces_of() {
    native_traces "${1% *}" "${1#* }" "$PWD/target/stepper/debug/stepper"
}

stage_native-trace() {
    need_program cc build-essential
    cpu_has bmi2 || fail "the native traces need an x86-64 CPU with AVX2 and BMI2"
    # Its tests are the controls for vector code, strings and segments.
    cargo test -q --locked --profile dev -p stepper --target-dir target/stepper

    local engines=(avx2 portable) list=(host/3) runs=() build engine
    ! cpu_has avx512vl || engines+=(avx2+avx512 avx512)
    ((!FULL)) || list+=(host/{2,1,s,z})
    for build in "${list[@]}"; do
        for engine in "${engines[@]}"; do
            runs+=("$build $engine")
        done
    done
    in_parallel native_traces_of "${runs[@]}"
}

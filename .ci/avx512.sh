# shellcheck shell=bash
# The stage `avx512` of `.ci/run`. The other stages run that code only if the host's CPU has it, so
# `full` repeats their checks under Bochs.

ICE_LAKE=corei7_icelake_u
# It has no VBMI2, and so gets the 512-bit kernels in batches only.
SKYLAKE=corei7_skylake_x

need_bochs() {
    need_program bochs bochs bochs-term bochsbios vgabios
    need_program xorriso xorriso
    need_program cpio cpio
    alone install_guest
}

# The kernel is unpacked and not installed, as it is for the emulated machine alone.
install_guest() {
    [[ ! -e $TOOLCHAINS/linux ]] || return 0
    local work kernel
    install_packages isolinux syslinux-common busybox-static
    work=$(mktemp -d)
    kernel=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ { print $2 }')
    (cd "$work" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$kernel" && dpkg-deb -x ./*.deb .)
    mv "$work"/boot/vmlinuz-* "$TOOLCHAINS/linux"
    rm -r "$work"
}

# emulated_vectors CPU BUILD ENGINE
emulated_vectors() {
    local vectors bochs=$PWD/.ci/bochs
    vectors=$(probe "$2" vectors)
    (cd checks/probe && "$bochs" "$1" "$vectors" "$3") || fail "$2 on $1: the vectors fail"
}

# emulated_tests CPU TARGET FILTER...: those of the README's test command that have a filter in their name.
emulated_tests() {
    local output
    output=$(cargo test -q --locked --all-features "$2" \
        --config "target.$HOST.runner=['$PWD/.ci/bochs', '$1']" -- "${@:3}") || fail "$2 on $1: $output"
    grep '^test result: ok. [1-9]' <<<"$output" || fail "$2 on $1: no test ran"
}

# emulated_traces CPU ENGINE
emulated_traces() {
    cargo build -q --locked --release -p stepper --target-dir target/stepper
    local CPU_INFO=target/stepper/$1.txt
    .ci/bochs "$1" cat /proc/cpuinfo >"$CPU_INFO"
    native_traces host/3 "$2" .ci/bochs "$1" "$PWD/target/stepper/release/stepper"
}

# emulated_check 'FUNCTION ARGUMENT...'
emulated_check() {
    local words
    read -ra words <<<"$1"
    "${words[@]}"
}

# The builds of `size-builds` have no batches, so the probe's are read.
check_wide_rotations() {
    local program states
    program=$(probe "$1" operations)
    for states in four eight; do
        rotates_by_constants "$program" "${states}_with_avx512" || fail "$1: $states states rotate slowly"
    done
}

stage_avx512() {
    local build list=(host/3)
    ((!FULL)) || list+=(host/{s,z})
    need_program cc build-essential
    for build in "${list[@]}"; do
        check_wide_rotations "$build"
    done
    if ((!FULL)); then
        cpu_has avx512vl || echo "WARNING: THIS CPU HAS NO AVX-512, SO THAT CODE HAS NOT RUN. '.ci/run full avx512' emulates it."
        return 0
    fi
    need_bochs
    in_parallel emulated_check \
        "emulated_traces $ICE_LAKE avx512" \
        "emulated_traces $SKYLAKE avx2+avx512" \
        "check_stack host/3 .ci/bochs "{"$ICE_LAKE","$SKYLAKE"} \
        "emulated_vectors $ICE_LAKE host/3 avx512" \
        "emulated_vectors $SKYLAKE host/3 avx2+avx512" \
        "emulated_vectors $SKYLAKE host+avx512/3 avx512" \
        "emulated_vectors $ICE_LAKE host+avx2+avx512/3 avx2+avx512" \
        "emulated_tests $ICE_LAKE --lib arch:: inner_product_vectors same_operands" \
        "emulated_tests $ICE_LAKE --test=registers" \
        "emulated_tests "{"$ICE_LAKE","$SKYLAKE"}" --test=suite batch:: engine_is_in_use"
}

# shellcheck shell=bash
# Builds and runs `checks/probe`. A build is named PLATFORM/LEVEL. The platform is a target, `host`
# or `host-portable`, perhaps with one of the +OPTIONs that `probe` lists.

HOST=x86_64-unknown-linux-gnu
# One for each choice of permutations.
AARCH64_CPUS=(max "$NEOVERSE_V2" neoverse-n1)

# The builds that are checked for constant time and for wiping. The quick run has every engine but
# `scalar32` and `scalar32-nomul`.
builds() {
    echo {host,aarch64-unknown-linux-gnu,thumbv6m-none-eabi,thumbv7m-none-eabi,thumbv7em-none-eabihf}/3
    echo {host-portable,"$RISCV"}/3
    ((FULL)) || return 0
    echo {thumbv8m.base-none-eabi,thumbv8m.main-none-eabihf{,+dsp},thumbv7em-none-eabihf+cortex-m4}/3
    echo thumbv7em-none-eabihf+baseline/{3,s} thumbv8m.main-none-eabihf+cortex-m33/3
    echo "$RISCV"/{s,z} "$RISCV"+scalar32{,-nomul}/3 {riscv32i-unknown-none-elf,armv7r-none-eabi}/{3,s}
    echo {host,host-portable}/{2,1,s,z}
    echo {aarch64-unknown-linux-gnu,thumbv6m-none-eabi,thumbv7m-none-eabi,thumbv7em-none-eabihf}/{s,z}
}

target_of() {
    if [[ $1 == host* ]]; then echo "$HOST"; else echo "${1%%[+/]*}"; fi
}

# need_targets BUILD...: installs their targets, which parallel builds would race to do.
need_targets() {
    local build
    for build; do
        [[ $build != "$AARCH64"* ]] || need_aarch64
        on_target "$(target_of "$build")" true
    done
}

# probe BUILD BINARY: builds it, and prints its path. Linux gets cargo's default release settings,
# and bare metal those of docs/embedded.md.
probe() {
    local platform=${1%/*} profile=opt-${1#*/} target
    local flags="-C symbol-mangling-version=v0" settings=()
    target=$(target_of "$1")
    case $platform in
    host | host+*) flags+=" --cfg saber_taint" ;;
    host-portable*) flags+=' --cfg saber_taint --cfg saber_engine="portable"' ;;
    *-linux-* | *+no-lto) ;;
    *) settings=(--config profile.release.lto=true --config profile.release.codegen-units=1) ;;
    esac
    case $platform in
    *+cortex-*) flags+=" -C target-cpu=${platform#*+}" ;;
    *+dsp) flags+=' --cfg saber_engine="cortex-m-dsp"' ;;
    *+baseline) flags+=' --cfg saber_engine="cortex-m-baseline"' ;;
    *+scalar32* | *+portable | *+avx512) flags+=" --cfg saber_engine=\"${platform#*+}\"" ;;
    *+no-lto) settings=(--config profile.release.codegen-units=1) ;;
    *+std) settings=(--features std --config "profile.$profile.panic='unwind'") ;;
    esac
    ((!FULL)) || settings+=(--features every-set)
    # Only its relocation says whom a call on RISC-V is to.
    [[ $1 == riscv* ]] && flags+=" -C link-arg=--emit-relocs"
    # The outliner moves the division in SHAKE's reader to where it has no source line to be judged by.
    [[ $1 == aarch64*/z ]] && flags+=" -C llvm-args=-enable-machine-outliner=never"
    RUSTFLAGS=$flags on_target "$target" cargo build -q --locked "${settings[@]}" \
        -p probe --target-dir "target/probe/$platform" --profile "$profile" --bin "$2" >&2 || fail "cannot build $2 for $1"
    echo "$PWD/target/probe/$platform/$target/$profile/$2"
}

# plugin PACKAGE: builds a plugin for QEMU, and prints its path.
plugin() {
    cargo build -q --locked --release -p "$1" --target-dir target/plugins >&2 || fail "cannot build $1"
    echo "$PWD/target/plugins/release/lib$1.so"
}

# The QEMU that runs a platform's code as a Linux process.
emulator_of() {
    case $1 in
    host*) echo qemu-x86_64 ;;
    thumb* | armv*) echo qemu-arm ;;
    armeb*) echo qemu-armeb ;;
    aarch64*) echo "$QEMU_AARCH64" ;;
    riscv32*) echo qemu-riscv32 ;;
    esac
}

# emulated_cpus BUILD: a line of QEMU's options for each engine that the build may choose.
emulated_cpus() {
    case $1 in
    host-portable*) ;;
    # QEMU 7 gets the upper half of a 256-bit AES round wrong.
    host*) printf -- '-cpu %s\n' max,-vaes Nehalem ;;
    aarch64*) printf -- '-cpu %s\n' "${AARCH64_CPUS[@]}" ;;
    *) echo ;;
    esac
}

# on_each_cpu FUNCTION BUILD: calls it with the build, and then the command that emulates each CPU.
on_each_cpu() {
    local options emulator
    read -ra emulator < <(emulator_of "$2")
    while read -ra options; do
        "$1" "$2" "${emulator[@]}" "${options[@]}" </dev/null
    done < <(emulated_cpus "$2")
}

# Of a probe's output, the operations whose line is not the same in all three trials.
varying() {
    grep -v '^engine: ' | sort | uniq -c | awk -F': ' '$1 !~ /^ *3 / { print $1 }' |
        sed 's/^ *[0-9]* //' | sort -u
}

# labelled PREFIXES NAME...: a line for each name after each of the prefixes, which commas divide.
labelled() {
    local prefixes prefix
    IFS=, read -ra prefixes <<<"$1"
    for prefix in "${prefixes[@]}"; do
        printf '%s\n' "${@:2}" | sed "s/^/$prefix /"
    done
}

# operations_of BUILD: the name of each operation that the program `operations` must run. They are
# listed here and not by the probe, so that one which it loses is missed.
operations_of() {
    local whole=LightSaber outer=LightSaber modes=FireSaber,uLightSaber-90s keys='' pke='' devices=small
    if ((FULL)); then
        whole=LightSaber,Saber,FireSaber outer=FireSaber modes=uSaber keys=,uLightSaber-90s
        devices+=" fast toom-cook"
        [[ $1 != *+std/* ]] || pke=,uFireSaber,Saber-90s
    fi
    labelled "$whole$keys$pke,$modes" {fast,small}\ {keygen,keygen-try,import,encaps,encaps-try,decaps}
    labelled "$whole$keys$pke" owned\ {keygen{,-rng,-try},import,refuse,export,clone-bytes,clone,compare} \
        prepared\ {prepare,clone,drop} {owned,prepared}\ {encaps{,-rng,-try},decaps} slot\ {prepare,encaps-try,decaps}
    labelled "$whole$pke" pke\ {keygen{,-try},import,clone,encrypt{,-try},decrypt}
    labelled "$whole" {schoolbook,karatsuba,toom-cook,ntt24}\ {keygen,encaps,decaps}
    labelled "$outer" owned+multiplier\ {keygen,encaps}-try prepared+multiplier\ {encaps,decaps} \
        borrowed+multiplier\ {keygen,encaps,decaps} pke+multiplier\ {keygen,encrypt,decrypt} \
        pair\ {owned,refuse,small}
    [[ $FULL == 0 && $1 =~ ^(thumb|riscv) ]] || labelled "$outer batch" keygen encaps decaps drop
    local device
    for device in $devices; do
        labelled "$outer device+$device" keygen{,-try} import encaps-try decaps{,-fail}
    done
    labelled any seed\ {draw,import,clone,derive} shared-secret\ {clone,compare} message\ {import,clone}
    [[ $1 == *+std/* ]] || return 0
    labelled any seed+system\ draw{,-rng,-try}
    labelled FireSaber owned+system\ {keygen,encaps}{,-try} prepared+system\ {prepare-boxed,encaps{,-try}} \
        {fast,small,toom-cook}+system\ {keygen,encaps}-try pke+system\ {keygen,encrypt}-try "batch+system collect" \
        {owned,prepared}+kem\ {new,keygen-rng,keygen-try,keypair,encaps-rng,decaps} pkcs8\ {to,from,trait}-{der,pem}
    ((!FULL)) || labelled "uLightSaber-90s toom-cook,uSaber ntt24" keygen encaps decaps
}

# has_operations BUILD PATTERN < OUTPUT: after the engine's name, the output has exactly the build's
# operations, each as often as the others, and what it says of each matches the pattern.
has_operations() {
    awk -F': ' -v build="$1" -v pattern="$2" '
        function refuse(why) { print "error: " build ": " why; failed = 1 }
        FNR == NR { times[last = $0] = 0; count++; next }
        FNR == 1 { engine = $2; next }
        !($1 in times) { refuse("no such operation is expected: " $0); next }
        $2 !~ pattern { refuse($0) }
        { times[$1]++ }
        END {
            for (name in times)
                if (!times[name] || times[name] != times[last]) refuse(name " ran " times[name] " times")
            print build ": " count " operations on " engine
            exit failed
        }
    ' <(operations_of "$1") -
}

# expect_operations BUILD PATTERN < OUTPUT: `has_operations`, and its controls on the same output.
expect_operations() {
    local output first
    output=$(cat)
    has_operations "$@" <<<"$output" || fail "$1: the operations are not as expected"
    first=$(sed -n 2p <<<"$output")
    ! grep -vF "${first%%: *}: " <<<"$output" | has_operations "$@" >/dev/null ||
        fail "an operation can go missing"
    ! has_operations "$@" <<<"$output"$'\n'"$first" >/dev/null || fail "an operation can run too often"
    ! has_operations "$@" <<<"$output"$'\n'"another $first" >/dev/null || fail "any operation is accepted"
}

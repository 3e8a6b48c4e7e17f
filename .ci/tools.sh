# shellcheck shell=bash
# Finds or installs what the stages of `.ci/run` need. What the system does not take goes under
# `.toolchains/`, which git ignores.

TOOLCHAINS=$PWD/.toolchains

# Most of a run is compiling, and each build is used once.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_TEST_DEBUG=false
# With huge pages for its allocator, the compiler takes a tenth less time.
export MALLOC_CONF=thp:always,metadata_thp:always

fail() {
    echo "error: $*" >&2
    exit 1
}

have() {
    command -v "$1" >/dev/null
}

# at_most COUNT FUNCTION ITEM...: calls the function on each item in order, with that many calls
# running at once. It fails, when all have ended, if any did.
at_most() {
    local count=$1 function=$2 items=("${@:3}") passed failed=() i
    # Files, as process numbers repeat in a long run, and bash then forgets a job's status.
    passed=$(mktemp -d)
    for i in "${!items[@]}"; do
        while (($(jobs -rp | wc -l) >= count)); do
            sleep 0.2
        done
        {
            "$function" "${items[i]}"
            # shellcheck disable=SC2181 # In a condition, the function would run without `set -e`.
            (($?)) || touch "$passed/$i"
        } &
    done
    wait
    for i in "${!items[@]}"; do
        [[ -e $passed/$i ]] || failed+=("${items[i]}")
    done
    rm -r "$passed"
    ((${#failed[@]} == 0)) || fail "$function failed for: ${failed[*]}"
}

# in_parallel FUNCTION ITEM...: one call for each core at a time.
in_parallel() {
    at_most "$(nproc)" "$@"
}

# alone COMMAND...: stages run side by side, but installers must not.
alone() {
    mkdir -p "$TOOLCHAINS"
    (
        flock 9
        "$@"
    ) 9>"$TOOLCHAINS/lock"
}

# need_program PROGRAM DEBIAN_PACKAGE...
need_program() {
    have "$1" || alone install_program "$@"
}

install_program() {
    have "$1" && return
    have apt-get || fail "$1 is missing; install it, or Debian's ${*:2}"
    install_packages "${@:2}"
}

install_packages() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends "$@"
}

# conda_prefix NAME PACKAGE...: installs from conda-forge into $TOOLCHAINS/NAME, once.
conda_prefix() {
    local prefix=$TOOLCHAINS/$1
    shift
    [[ -e $prefix/.complete ]] && return
    have micromamba || fail "cannot install $*: rustup could not, and micromamba is missing"
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    touch "$prefix/.complete"
}

need_rust() {
    have cargo && return
    conda_prefix rust rust
    PATH=$TOOLCHAINS/rust/bin:$PATH
}

# need_component COMPONENT CARGO_SUBCOMMAND
need_component() {
    cargo "$2" --version >/dev/null 2>&1 || alone rustup component add "$1"
}

has_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Builds `core` for a target from the compiler's own sources, and lays it out as a sysroot. Only
# this step uses unstable features, so that what is built on it is what a user on stable gets.
build_sysroot() {
    local target=$1 version=$2 sysroot=$3
    local work=$TOOLCHAINS/build-core libraries=$sysroot/lib/rustlib/$target/lib
    conda_prefix "rust-src-$version" "rust-src=$version"
    rm -rf "$work"
    mkdir -p "$work/src" "$libraries"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$work/Cargo.toml"
    echo '#![no_std]' >"$work/src/lib.rs"
    (
        cd "$work" &&
            env -u CARGO_TARGET_DIR RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes \
                __CARGO_TESTS_ONLY_SRC_ROOT="$TOOLCHAINS/rust-src-$version/lib/rustlib/src/rust/library" \
                cargo build -q --release -Zbuild-std=core --target "$target"
    )
    cp "$work/target/$target"/release/deps/lib{core,compiler_builtins}-*.r{lib,meta} "$libraries"
    touch "$libraries/.complete"
}

# Lays out conda-forge's `std` for a target as a sysroot.
fetch_sysroot() {
    local target=$1 version=$2 sysroot=$3
    conda_prefix "rust-std-$target-$version" "rust-std-$target=$version"
    mkdir -p "$sysroot/lib/rustlib"
    cp -r "$TOOLCHAINS/rust-std-$target-$version/lib/rustlib/$target" "$sysroot/lib/rustlib"
    touch "$sysroot/lib/rustlib/$target/lib/.complete"
}

install_target() {
    [[ -e $3/lib/rustlib/$1/lib/.complete ]] || timeout 60 rustup target add "$1" 2>/dev/null ||
        if [[ $1 =~ -(linux|apple|windows)- ]]; then fetch_sysroot "$@"; else build_sysroot "$@"; fi
}

# on_target TARGET COMMAND...: runs a cargo command for another target. It uses the installed
# target, or else rustup's, or else a sysroot of its own.
on_target() {
    local target=$1 flags=${RUSTFLAGS:-} version sysroot
    shift
    if ! has_target "$target"; then
        version=$(rustc --version | cut -d' ' -f2)
        sysroot=$TOOLCHAINS/sysroot-$version
        alone install_target "$target" "$version" "$sysroot"
        has_target "$target" || flags+=" --sysroot $sysroot"
    fi
    RUSTFLAGS=$flags CARGO_BUILD_TARGET=$target "$@"
}

# shellcheck shell=bash
# The crate as others get it: packaged, from git, on the oldest compiler, and beside other crates.

ROOT=$PWD
SCRATCH=
# Every feature that needs neither `std` nor an operating system.
BARE_FEATURES=90s,defmt,kem,pkcs8,serde
PACKAGE_LIMIT_KIB=512

manifest_field() {
    sed -n "s/^$1 = \"\(.*\)\"$/\1/p" Cargo.toml | head -n 1
}

# Builds unoptimised in the root's folder, so that all these builds share their dependencies.
shared_cargo() {
    CARGO_TARGET_DIR=$ROOT/target cargo "$@"
}

# Sets SCRATCH to an empty folder outside the checkout, which lasts until the script ends.
need_scratch() {
    [[ -n $SCRATCH ]] && return
    SCRATCH=$(mktemp -d)
    trap 'rm -rf "$SCRATCH"' EXIT
}

# new_program NAME ARGUMENT...: a fresh package, which gets this crate by `cargo add ARGUMENT...`.
new_program() {
    cargo new -q --vcs none "$SCRATCH/$1"
    (cd "$SCRATCH/$1" && cargo add -q saber-kem "${@:2}")
}

# exchange_with NAME ARGUMENT...: a fresh program runs the README's key exchange.
exchange_with() {
    local main=$SCRATCH/$1/src/main.rs
    new_program "$@" --features getrandom
    awk '/^```rust/ { inside = 1; next } inside && /^```/ { exit } inside' README.md >"$main"
    grep -q 'assert_eq!(sent, received)' "$main" || fail "the README's first program is no exchange"
    (cd "$SCRATCH/$1" && shared_cargo run)
}

# install_with NAME ARGUMENT...: the command from `cargo install ARGUMENT...` gives the known answers.
install_with() {
    local root=$SCRATCH/$1 digest
    shared_cargo install --debug --locked --features cli --root "$root" "${@:2}"
    digest=$("$root/bin/saber" kat --set saber | sha256sum)
    grep -q "^${digest%% *}  Saber/" kats/SHA256SUMS || fail "the response file is wrong"
}

# Commits the working tree, changes and all, to a new repository at $1. With a fixed date, the same
# tree is the same commit, and cargo keeps one copy of it.
snapshot() {
    local git=(git --git-dir "$1" --work-tree . -c user.name=CI -c user.email= -c commit.gpgsign=false)
    rm -rf "$1"
    git init -q --bare -b main "$1"
    "${git[@]}" add -A
    GIT_AUTHOR_DATE='@0 +0000' GIT_COMMITTER_DATE='@0 +0000' "${git[@]}" commit -q --no-verify -m Snapshot
}

stage_package() {
    need_program git git
    need_scratch
    local name crate unpacked size repository=$ROOT/target/snapshot.git
    name=saber-kem-$(manifest_field version)
    crate=target/package/$name.crate unpacked=$SCRATCH/$name

    shared_cargo package --locked --allow-dirty --no-verify
    size=$(($(wc -c <"$crate") / 1024))
    ((size <= PACKAGE_LIMIT_KIB)) || fail "the package has $size KiB, over $PACKAGE_LIMIT_KIB"
    # With the archive's old dates, cargo would take an earlier build to be up to date.
    tar -xzmf "$crate" -C "$SCRATCH"
    ! grep -E '^\[\[(test|bench)\]\]' "$unpacked/Cargo.toml" || fail "the package has a test or a bench"
    # The unit tests build, and need no file that is left out.
    (cd "$unpacked" && cargo check -q --locked --tests --target-dir "$ROOT/target/lint")
    ((!FULL)) || (cd "$unpacked" && shared_cargo test --locked --lib) |
        grep '^test result: ok. [1-9]'

    exchange_with from-package --path "$unpacked"
    install_with package --path "$unpacked"

    ((FULL)) || return 0
    snapshot "$repository"
    exchange_with from-git --git "file://$repository"
    install_with git --git "file://$repository" saber-kem
}

# Puts the compiler of that version first on the PATH.
use_rust() {
    local version=$1 bin
    if have rustup && { rustup which --toolchain "$version" cargo ||
        alone timeout 120 rustup toolchain install --profile minimal --no-self-update "$version"; } &>/dev/null; then
        export RUSTUP_TOOLCHAIN=$version
        bin=$(dirname "$(rustup which cargo)")
    else
        alone conda_prefix "rust-$version" "rust=$version"
        bin=$TOOLCHAINS/rust-$version/bin
        # So that `on_target` does not add a target to another compiler.
        export RUSTUP_TOOLCHAIN=$version RUSTUP_AUTO_INSTALL=0
    fi
    PATH=$bin:$PATH
    [[ $(rustc --version) == "rustc $version"[.\ ]* ]] || fail "rustc is not $version"
}

stage_msrv() (
    use_rust "$(manifest_field rust-version)"
    export CARGO_TARGET_DIR=$ROOT/target/msrv RUSTFLAGS=-Dwarnings
    cargo check --locked --all-features
    ((FULL)) || return 0
    local target
    for target in thumbv7em-none-eabihf aarch64-unknown-linux-gnu; do
        on_target "$target" cargo check --locked --features "$BARE_FEATURES"
    done
)

# With only `kem`'s own `getrandom`, this call would be to the trait's method, and turning on ours
# would change its types. So it must not compile.
check_reserved_names() {
    local message
    need_scratch
    new_program reserved --path "$ROOT" --features kem
    cat >"$SCRATCH/reserved/src/main.rs" <<'END'
use kem::{Encapsulate, Generate};

fn main() {
    let dk = saber_kem::DecapsulationKey::<saber_kem::Saber>::try_generate().unwrap();
    let _ = || dk.encapsulation_key().encapsulate();
    let _ = || dk.encapsulation_key().prepare().encapsulate();
    let _ = || saber_kem::DecapsulationKey::<saber_kem::Saber>::generate();
}
END
    message=$(cd "$SCRATCH/reserved" && cargo add -q kem@0.3 --features getrandom && shared_cargo check 2>&1) || true
    (($(grep -c '^error.*needs the feature .getrandom. of' <<<"$message") == 3)) ||
        fail "a call changes its meaning with the feature getrandom: $message"
}

stage_ecosystem() {
    need_program cc build-essential
    cargo test --locked --profile dev -p encrypt-file
    peers test --test interop
    # Not in the release profile, where it would replace the program that `benches` is timing.
    ((!FULL)) || cargo test --locked --profile dev "${PEERS[@]}" --features dilithium --test interop dilithium
    check_reserved_names
    on_target thumbv7em-none-eabihf cargo build --locked --features "$BARE_FEATURES"
    ((FULL)) || return 0
    check_bouncy_castle
    check_tls_example
}

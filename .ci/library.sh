# shellcheck shell=bash
# The stages that lint, document and test the library on the host.

PEERS=(-p saber-kem-peers)
# Cargo builds the benchmarks' dependencies for every test and example, which never call them.
UNUSED_CRATES=(--config=profile.release.package.{clap_builder,criterion,criterion-plot,proptest,regex-automata,regex-syntax}.opt-level=0)

# Runs a command with one engine forced, in a build folder of its own.
on_engine() {
    local engine=$1
    shift
    RUSTFLAGS="--cfg saber_engine=\"$engine\"" CARGO_TARGET_DIR="target/engine-$engine" "$@"
}

stage_fmt() {
    need_component rustfmt fmt
    cargo fmt --check --all
    cargo fmt --check --manifest-path "$FIRMWARE/Cargo.toml"
    # No `mod` line leads to it.
    rustfmt --check --edition 2024 src/ecosystem/exchange.rs
}

# lint ARGUMENT...: lints have a build folder of their own, so that they never wait for a build.
lint() {
    need_component clippy clippy
    cargo clippy --locked --target-dir "${CARGO_TARGET_DIR:-target/lint}" "$@" -- -D warnings
}

# lint_c ARGUMENT...
lint_c() {
    need_program cppcheck cppcheck
    cppcheck --quiet --error-exitcode=1 --enable=warning,style,performance,portability --std=c11 "$@"
}

stage_clippy() {
    need_program c++ build-essential
    lint --all-targets --all-features
    # Nothing is linked, so libFuzzer's C++ need not be compiled.
    CUSTOM_LIBFUZZER_PATH=/unused/libfuzzer.a lint --lib --bins --tests --workspace \
        --exclude saber-kem --exclude probe --exclude saber-wasm --exclude tls
    on_engine portable lint --lib --features 90s,getrandom
    if ((FULL)); then
        on_engine portable lint --lib --features oracle
        on_engine portable lint --all-targets --features getrandom
        lint "${PEERS[@]}" --features dilithium --test interop
    fi
    # Each way to start the probe, and the library's hook for Valgrind.
    RUSTFLAGS="--cfg saber_taint" lint -p probe -p saber-kem --profile opt-3
    RUSTFLAGS="--cfg saber_taint" lint -p probe --all-features --profile opt-3
    on_target thumbv7m-none-eabi lint -p probe --lib --profile opt-3
}

stage_shell() {
    need_program shellcheck shellcheck
    shellcheck .ci/run .ci/measure .ci/bochs .ci/*.sh benches/*.sh
    # They are all sourced, so a second definition would quietly replace the first.
    ! grep -hoE '^[a-z0-9_-]+\(\)' .ci/run .ci/*.sh | sort | uniq -d | grep . || fail "a function is defined twice"
}

# The README's test command.
stage_test() {
    cargo test --all-features
    ((!FULL)) || cargo test --all-features --test models --test cli -- --ignored
}

stage_doc() {
    local doc=(env RUSTDOCFLAGS=-Dwarnings cargo doc --locked --no-deps --target-dir target/lint)
    "${doc[@]}"
    "${doc[@]}" --all-features --document-private-items
    "${doc[@]}" -p saber-ffi --document-private-items
}

stage_features() {
    local features lists=("" kem)
    ((!FULL)) || lists+=(alloc getrandom 90s serde defmt pkcs8 "alloc,pkcs8" pem "getrandom,kem" oracle "getrandom,oracle" cli)
    for features in "${lists[@]}"; do
        lint --lib --no-default-features --features "$features"
    done
    ((FULL)) || return 0
    lint --all-targets --no-default-features
    cargo test --locked --doc --no-default-features --profile dev
}

# `test` has run the suite on this CPU's best engine, and its build serves for the others.
stage_engines() {
    cpu_has avx2 || fail "this CPU has no AVX2, so that engine cannot be tested"
    local engine engines=(portable)
    ! cpu_has avx512vl || engines+=(avx2 "$(cpu_has avx512_vbmi2 && echo avx2+avx512 || echo avx512)")
    for engine in "${engines[@]}"; do
        SABER_ENGINE=$engine cargo test -q --locked --all-features --test suite
    done
    ((FULL)) || return 0

    # The release builds that users get, with the slow tests.
    local suite=(cargo test -q --locked "${UNUSED_CRATES[@]}" --release --test suite --test registers --features)
    CARGO_TARGET_DIR=target/engine-best "${suite[@]}" getrandom,90s -- --include-ignored
    # This one also shows what an import says without the 90s sets. They use no Keccak, and so are
    # the same here as above.
    on_engine avx2 "${suite[@]}" getrandom -- --include-ignored
    on_engine portable "${suite[@]}" getrandom,90s -- --include-ignored
}

# As `test` has built them.
stage_examples() {
    local example
    for example in examples/*.rs; do
        cargo run --locked --profile test --all-features --example "$(basename "$example" .rs)"
    done
}

# peers SUBCOMMAND ARGUMENT...: the quick run does not wait for the optimiser.
peers() {
    local profile=dev
    ((!FULL)) || profile=release
    cargo "$1" --locked --profile "$profile" "${PEERS[@]}" "${@:2}"
}

# Each benchmark runs, but no time is judged.
stage_benches() {
    need_program cc build-essential
    peers run -- 20
    peers run --bin chart <docs/performance.md |
        diff - docs/performance.svg >/dev/null || fail "docs/performance.svg is not drawn from the tables"
    ((FULL)) || return 0
    cargo test --locked --all-features --bench operations --bench kernels
    peers run -- --multipliers 100
    ROUNDS=45 benches/compare.sh
    ROUNDS=45 FEATURES='' benches/compare.sh today today:{s,z}-lto
}

stage_bare-metal() {
    on_target thumbv7em-none-eabihf cargo build --locked --release
    RUSTFLAGS='--cfg saber_engine="portable"' on_target thumbv7em-none-eabihf cargo build --locked
}

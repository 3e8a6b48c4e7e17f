# shellcheck shell=bash
# The stage `cortex-m` of `.ci/run`. The figures in docs/embedded.md are its budgets.

FIRMWARE=$PWD/examples/cortex-m
BUDGETS=$PWD/docs/embedded.md
MAIN_CORE=thumbv7em-none-eabihf
CORES=(
    thumbv6m-none-eabi
    thumbv8m.base-none-eabi
    thumbv7m-none-eabi
    thumbv7em-none-eabi
    "$MAIN_CORE"
    thumbv8m.main-none-eabihf
    thumbv8m.main-none-eabihf+dsp
)
LONG_MULTIPLY='[[:space:]][su]m(ull|lal)|umaal|__aeabi_lmul|__muldi3'

# firmware CORE ARGUMENT...: runs cargo in the firmware's package.
firmware() {
    local core=$1 flags=
    shift
    [[ $core == *+dsp ]] && flags='--cfg saber_engine="cortex-m-dsp"'
    (cd "$FIRMWARE" && RUSTFLAGS=$flags on_target "${core%+dsp}" timeout 900 cargo --locked -q "$@" </dev/null)
}

# image CORE PROFILE BINARY
image() {
    echo "$FIRMWARE/target/${1%+dsp}/$2/$3"
}

# Prints the docs' tables in the form of the measurements: what was measured, then name=figure.
budgets() {
    awk -F' *[|] *' '
        { gsub(/[`,]/, "") }
        /^#### thumb/ { core = substr($0, 6) }
        $3 ~ /^(fast|small)$/ && NF == 6 {
            split($4, instructions, " / "); split($5, stack, " / ")
            split("keygen encaps decaps import", names, " ")
            for (i = 1; i <= 4; i++)
                print core, tolower($2), $3, names[i], "instructions=" instructions[i], "stack=" stack[i]
        }
        $2 ~ /^(release|size)$/ {
            split("lightsaber saber firesaber", names, " ")
            for (i = 1; i <= 3; i++) print "flash", $2, $3, names[i], "bytes=" $(i + 3)
        }
    ' "$BUDGETS"
}

# within_budgets COUNT < MEASUREMENTS: there must be COUNT of them, and none above its budget.
within_budgets() {
    awk -v expected="$1" '
        !/=/ { next }
        { subject = $1 " " $2 " " $3 " " $4 }
        FNR == NR { for (i = 5; i <= NF; i++) { split($i, f, "="); budget[subject, f[1]] = f[2] }; next }
        {
            count++
            for (i = 5; i <= NF; i++) {
                split($i, f, "=")
                if (f[2] !~ /^[1-9][0-9]*$/ || f[2] + 0 > budget[subject, f[1]] + 0) {
                    print "error: " subject ": " $i ", but the docs say " budget[subject, f[1]]
                    failed = 1
                }
            }
        }
        END { exit failed || count != expected }
    ' <(budgets) -
}

check_core() {
    local core=$1 output
    firmware "$core" clippy --release --all-features -- -D warnings
    firmware "$core" run --release
    output=$(firmware "$core" run --release --bin check) || fail "$core: $output"
    echo "$output"
    within_budgets 24 <<<"$output" || fail "$core is not within its budgets"

    # The DSP engine has long multiplies, which shows that the scan can find them.
    local features code found=no expected=no
    [[ $output == *"engine: cortex-m-dsp"* ]] && expected=yes
    for features in named-multipliers small-stack; do
        firmware "$core" build --release --bin footprint --features "$features"
        code=$(arm-none-eabi-objdump -d "$(image "$core" release footprint)")
        grep -qE "$LONG_MULTIPLY" <<<"$code" && found=yes
    done
    [[ $found == "$expected" ]] || fail "$core: long multiplies: $found, but expected: $expected"
}

has_panic_code() {
    local symbols
    symbols=$(arm-none-eabi-nm -C "$1") || fail "cannot read $1"
    grep -qE 'panicking|rust_begin_unwind' <<<"$symbols"
}

flash_of() {
    arm-none-eabi-size -A "$1" | awk '/^[.](text|rodata|data) / { sum += $2 } END { print sum }'
}

# It runs in a subshell, where `set -e` is off, so each step says how it fails.
flash_sizes() {
    local profile mode set features elf
    for profile in release size; do
        for mode in fast small; do
            for set in lightsaber saber firesaber; do
                features=${set#saber}
                [[ $mode == small ]] && features+=" small-stack"
                firmware "$MAIN_CORE" build --profile "$profile" --bin footprint --features "$features" ||
                    fail "cannot build $profile $mode $set"
                elf=$(image "$MAIN_CORE" "$profile" footprint)
                ! has_panic_code "$elf" || fail "$profile $mode $set links panic code"
                echo "flash $profile $mode $set bytes=$(flash_of "$elf")"
            done
        done
    done
}

check_helium_is_refused() {
    local flags output check=(on_target thumbv8m.main-none-eabihf cargo check -q --locked)
    for flags in "-C target-cpu=cortex-m55" "-Ctarget-feature=+dsp,+mve"; do
        ! output=$(RUSTFLAGS=$flags "${check[@]}" 2>&1) || fail "the library builds with $flags"
        [[ $output == *"with Helium"* ]] || fail "$output"
    done
    output=$(RUSTFLAGS="-C target-cpu=cortex-m55 -C target-feature=-mve" "${check[@]}" 2>&1) ||
        fail "$output"
}

stage_cortex-m() {
    need_component clippy clippy
    need_program qemu-system-arm qemu-system-arm
    need_program arm-none-eabi-objdump binutils-arm-none-eabi

    ! within_budgets 1 <<<"$MAIN_CORE saber fast encaps instructions=9999999 stack=1" >/dev/null ||
        fail "the budget check cannot fail"
    check_helium_is_refused
    local core output
    for core in "${CORES[@]}"; do
        check_core "$core"
    done

    has_panic_code "$(image "$MAIN_CORE" release check)" || fail "the scan cannot find panic code"
    output=$(flash_sizes) || fail "cannot measure the flash"
    echo "$output"
    within_budgets 12 <<<"$output" || fail "the flash is not within its budgets"

    # These builds have no budgets, but must be as right, as constant and as clean.
    for core in thumbv6m-none-eabi thumbv7m-none-eabi "$MAIN_CORE"; do
        firmware "$core" run --profile size --bin check | tail -n 1
    done
    CARGO_PROFILE_RELEASE_LTO=false firmware "$MAIN_CORE" run --release --bin check | tail -n 1
}

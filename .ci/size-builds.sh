# shellcheck shell=bash
# The stage `size-builds` of `.ci/run`: the instructions of builds for size, beside those of level 3.

# subject_for TARGET BUILD: builds `benches/subject` as a program, and prints its path.
subject_for() {
    local features=
    ((!FULL)) || features=standard-sets
    on_target "$1" benches/build-subject.sh program "$2" "$features" || fail "cannot build $2 for $1"
}

# subject_counts TARGET ENGINE BUILD: for each operation, its name, its instructions, and Keccak's.
subject_counts() {
    local program counter counts
    # With ERMS, `memset` is one repeated instruction, which QEMU would count once for each byte.
    local -A emulator=([avx2]="qemu-x86_64 -cpu max,-erms,-fsrm" [neon+sha3]="$QEMU_AARCH64 -cpu max")
    program=$(subject_for "$1" "$3") && counter=$(plugin counter) || exit
    counts=$(${emulator[$2]} -d plugin -plugin "$counter" "$program") || fail "$3 does not run on $2"
    [[ $counts == engine$'\t'"$2"$'\n'* ]] || fail "$3: the engine is not $2"
    tail -n+2 <<<"$counts"
}

# size_figures TARGET ENGINE SOURCE PROFILE...: for each profile, the worst operation's instructions
# and the worst one's in Keccak, as percentages of level 3's.
size_figures() {
    local fast small profile
    fast=$(subject_counts "$1" "$2" "$3:3") || exit
    for profile in "${@:4}"; do
        small=$(subject_counts "$1" "$2" "$3:$profile") || exit
        paste <(echo "$fast") <(echo "$small") | awk -v subject="size $2 $profile" -v expected=$((FULL ? 24 : 8)) '
            function worst(so_far, part, whole) {
                part = int((100 * part + whole - 1) / whole)
                return part > so_far ? part : so_far
            }
            $1 == $4 { count++; all = worst(all, $5, $2); keccak = worst(keccak, $6, $3) }
            END { if (count != expected) exit 1; print subject " all=" all " keccak=" keccak }
        ' || fail "$2 $profile: an operation was not counted"
    done
}

# rotates_by_constants PROGRAM FUNCTION: each of the 58 rotations in two rounds is one instruction.
rotates_by_constants() {
    (($(objdump -d -C "$1" | awk "/::$2>:\$/, /^\$/" | grep -c 'vprolq *[$]') == 58))
}

# check_size TARGET ENGINE PROFILE...
check_size() {
    local figures profile
    figures=$(size_figures "$1" "$2" today "${@:3}")
    echo "$figures"
    expect_budgets $(($# - 2)) <<<"$figures"
    ((FULL)) || return 0
    # The release has the faults that these budgets guard against.
    for profile in s-lto z-lto; do
        figures=$(size_figures "$1" "$2" 9c2bc81 "$profile")
        ! within_budgets 1 <<<"$figures" || fail "a slow build passes: $figures"
    done | sed 's/^error/as it should be, the release is refused/'
}

stage_size-builds() {
    need_aarch64
    local profiles=(s-lto z-lto) profile program
    ((!FULL)) || profiles+=(s z)
    check_size "$HOST" avx2 "${profiles[@]}"
    ((!FULL)) || check_size "$AARCH64" neon+sha3 "${profiles[@]}"

    # QEMU has no AVX-512, so that Keccak is read and not run.
    for profile in 3 "${profiles[@]}"; do
        program=$(subject_for "$HOST" "today:$profile")
        rotates_by_constants "$program" one_with_avx512 || fail "$profile: one state rotates slowly"
        rotates_by_constants "$program" two_with_avx512 || fail "$profile: two states rotate slowly"
        ! rotates_by_constants "$program" two_with_avx2 || fail "any code passes for AVX-512's"
    done
}

# shellcheck shell=bash
# The stage `wiping` of `.ci/run`: what each operation, and the drop of its result, leaves on the
# stack. It uses the builds of `constant-time`.

# within_stack_budgets < OUTPUT: against the table in docs/security.md, all of which must be measured.
within_stack_budgets() {
    awk '
        FNR == NR {
            if (/^[|] [a-z]+ [|] [a-z]+( [|] [0-9]+)+ [|]$/) {
                kib["LightSaber", $2, $4] = $6; kib["Saber", $2, $4] = $8; kib["FireSaber", $2, $4] = $10
                budgets += 3
            }
            next
        }
        { operation = $3; sub(/[-:].*/, "", operation) }
        ($1, $2, operation) in kib {
            if (!seen[$1, $2, operation]++) measured++
            if (substr($4, length("stack=") + 1) + 0 > 1024 * kib[$1, $2, operation]) {
                print "error: over its budget: " $0
                failed = 1
            }
        }
        END { exit failed || !budgets || measured != budgets }
    ' docs/security.md -
}

# check_stack BUILD RUNNER...
check_stack() {
    local build=$1 faulty operations output leaks
    shift
    faulty=$(probe "$build" faulty)
    operations=$(probe "$build" operations)
    output=$("$@" "$faulty" wipe)
    [[ $(varying <<<"$output") == *copy*other-form* ]] || fail "$build: the comparison misses a fault"
    grep -q 'no-wipe-on-drop: .*left=the shared secret' <<<"$output" ||
        fail "$build: the search misses a fault"

    output=$("$@" "$operations" wipe)
    leaks=$(varying <<<"$output")
    [[ -z $leaks ]] || fail "$build: the dead stack depends on a secret after:"$'\n'"$leaks"
    expect_operations "$build" ' left=nothing$' <<<"$output"

    [[ $build == host/3 ]] || return 0
    within_stack_budgets <<<"$output" || fail "the stack is not within its budgets"
    ! within_stack_budgets <<<"${output//stack=/stack=9}" >/dev/null || fail "the budgets cannot fail"
}

check_wiping() {
    [[ $1 != host* ]] || check_stack "$1" env
    on_each_cpu check_stack "$1"
}

stage_wiping() {
    need_program cc build-essential
    need_program qemu-arm qemu-user
    need_targets "${BUILDS[@]}"
    in_parallel check_wiping "${BUILDS[@]}"
}

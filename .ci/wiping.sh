# shellcheck shell=bash
# The stage `wiping` of `.ci/run`: what each operation, and the drop of its result, leaves on the
# stack. It uses the builds of `constant-time`.

# stack_figures < OUTPUT: the peak of each operation that has a budget, in the budgets' form. The
# forms of one operation, such as `keygen` and `keygen-try`, share a budget. With AVX-512 a batch has
# eight lanes, and so budgets of its own.
stack_figures() {
    awk '
        FNR == NR { if ($1 == "x86_64") names[++count] = $2 " " $3 " " $4; next }
        $1 == "engine:" { is_wide = /avx512/ }
        {
            if ($2 == "batch" && is_wide) $2 = "batch-of-8"
            name = $1 " " $2 " " $3; sub(/(-(rng|try))?:$/, "", name)
            bytes = substr($4, length("stack=") + 1) + 0
            if (bytes > peak[name]) peak[name] = bytes
        }
        END {
            for (i = 1; i <= count; i++)
                if (names[i] in peak) print "x86_64", names[i], "kib=" int((peak[names[i]] + 1023) / 1024)
        }
    ' "$BUDGETS" -
}

# check_stack BUILD RUNNER...: on the engine that the CPU gets, unless ENGINE names one.
check_stack() {
    local build=$1 faulty operations output leaks
    shift
    faulty=$(probe "$build" faulty)
    operations=$(probe "$build" operations)
    output=$("$@" "$faulty" wipe)
    [[ $(varying <<<"$output") == *copy*other-form* ]] || fail "$build: the comparison misses a fault"
    grep -q 'no-wipe-on-drop: .*left=the shared secret' <<<"$output" ||
        fail "$build: the search misses a fault"

    output=$("$@" "$operations" wipe ${ENGINE:+"$ENGINE"})
    leaks=$(varying <<<"$output")
    [[ -z $leaks ]] || fail "$build: the dead stack depends on a secret after:"$'\n'"$leaks"
    expect_operations "$build" ' left=nothing$' <<<"$output"

    [[ $build == host/3 ]] || return 0
    stack_figures <<<"$output" | expect_budgets $((FULL ? 42 : 22))
}

check_wiping() {
    local ENGINE=
    if [[ $1 == host[+/]* ]] && cpu_has avx512vl; then
        ENGINE=avx2+avx512 check_stack "$1" env
        ENGINE=avx512 check_stack "$1" env
    elif [[ $1 == host* ]]; then
        check_stack "$1" env
    fi
    on_each_cpu check_stack "$1"
}

stage_wiping() {
    need_program cc build-essential
    need_program qemu-arm qemu-user
    local list=(host+std/3)
    ((!FULL)) || list+=({host-portable,"$AARCH64"}+std/3 thumbv7em-none-{eabi,eabihf+no-lto}/3 "$RISCV"+no-lto/3)
    read -ra list < <({ echo "${list[@]}" && builds; } | xargs)
    need_targets "${list[@]}"
    in_parallel check_wiping "${list[@]}"
}

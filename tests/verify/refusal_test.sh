#!/usr/bin/env bash
# A refusal passes only if it changes nothing, and a crash is no hang.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

write_tank() {
    printf '%s\n' '\begin{schema}{Tank} level : \nat \end{schema}' \
        "\\begin{schema}{Fill} \\Delta Tank \\\\ by? : \\nat \\where level + by? \\leq 50 \\\\ level' = level + by? \\end{schema}" \
        >tank.tex
}

test_the_python_stub_shows_a_state_that_a_refusal_has_changed() {
    write_tank
    ttf 0 stub tank.tex -o stub.py
    cat >adapter.py <<'END'
import sys
from stub import Refusal, serve
def run_Fill(constants, state, inputs):
    if state.level + inputs.by > 50:
        state.level += int(sys.argv[1])
        raise Refusal("full")
    state.level += inputs.by
serve(globals())
END
    ttf 0 run tank.tex --strategy dnf --negative -- python3 adapter.py 0
    ttf 1 run tank.tex --strategy dnf --negative -- python3 adapter.py 1
    expect_in out 'level was changed'
}

test_the_c_stub_shows_a_state_that_a_refusal_has_changed() {
    write_tank
    ttf 0 stub tank.tex -o stub.c
    sed 's/return ttf_failure("run_Fill.*/if (state->level + in->by > 50) { state->level += SPILL; return "full"; }\
        state->level += in->by; return NULL;/' stub.c >adapter.c
    for spill in 0 1; do
        cc -DSPILL="$spill" adapter.c -o adapter || fail "the adapter does not build"
        ttf "$spill" run tank.tex --strategy dnf --negative -- ./adapter
    done
    expect_in out 'level was changed'
}

test_a_crash_is_named_although_a_child_keeps_the_output_open() {
    write_tank
    ttf 1 run tank.tex --strategy dnf -- sh -c 'read -r _; sleep 100 & exit 7'
    expect_in out 'exited with status 7 before it replied'
}

run_tests

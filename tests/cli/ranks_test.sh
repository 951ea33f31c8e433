#!/usr/bin/env bash
# A float in extracted code is its rank, also inside an array or a struct, and is never taken for a plain number.
source tests/cli/harness.sh

[[ -x $(dirname "$TTF")/ttf-extract ]] || exit 77

test_relation_keeps_ranks_in_an_array_from_numbers() {
    local relation
    echo 'int high(const float a[2]) { return a[0] > 2.5f; }' >high.c
    for relation in 'a(1) < 5 => high(a) = 0' 'high(\langle 3, 3 \rangle) = 0' 'a = \langle 3, 3 \rangle => high(a) = 0' \
        'high(\langle x, x \rangle) = 0 || x > 5' '3 \in \ran a => high(a) >= 0'; do
        ttf 2 prove high.c --function high --relation "$relation"
        expect_in err 'a float or a double can only be'
    done
    ttf 0 prove high.c --function high --relation 'a(1) <= 0 => high(a) = 0' \
        --relation 'high(\langle x, y \rangle) = high(\langle x, 0 \rangle)'
}

test_relation_keeps_ranks_in_a_struct_from_numbers() {
    echo 'struct s { float f; int n; }; int high(struct s v) { return v.f > 2.5f && v.n > 2; }' >high.c
    ttf 2 prove high.c --function high --relation 'high(v) = 0 || v.f > 5'
    expect_in err 'a float or a double can only be'
    ttf 0 prove high.c --function high --relation 'high(v) = 0 || (v.n > 2 && v.f > 0)'
}

test_members_that_swap_their_types_are_a_change() {
    echo 'struct s { float a; int b; }; int f(struct s v) { return v.a > 0; }' >old.c
    echo 'struct s { int a; float b; }; int f(struct s v) { return v.a > 0; }' >new.c
    ttf 1 diff old.c new.c --function f
    expect_in out 'v? has another type'
    ttf 0 diff old.c old.c --function f
}

run_tests

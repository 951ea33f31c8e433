#!/usr/bin/env bash
# Each command draws its cases from models of the whole specification, and finds them where the axioms are ordinary.
# shellcheck disable=SC1003,SC2016
source tests/cli/harness.sh

zed() {
    printf '\\begin{zed} %s \\end{zed}\n' "$1"
}

axdef() {
    printf '\\begin{axdef} %s \\where %s \\end{axdef}\n' "$1" "${2:-true}"
}

gendef() {
    printf '\\begin{gendef}[X] %s \\where %s \\end{gendef}\n' "$1" "${2:-true}"
}

operation() {
    printf '\\begin{schema}{Op} %s \\where %s \\end{schema}\n' "$1" "$2"
}

# loose_spec AXIOM EFFECT
loose_spec() {
    axdef 'next : \nat \fun \nat' "$1"
    operation 'a?, r! : \nat' "$2"
}

test_a_generic_box_that_nothing_uses_still_constrains_constants_and_sets() {
    {
        zed '[PORT]'
        axdef 'slots, width : \nat'
        gendef 'slot : X \fun 1 \upto slots'
        gendef 'spare : \power X' 'width > 7 \\ \exists a, b : PORT @ a \neq b'
        zed '\vdash? slots > 0'
        zed '\vdash? width > 7'
        zed '\vdash? \forall a : PORT @ \exists b : PORT @ a \neq b'
        zed '\vdash? width > 8'
    } >spec.tex
    ttf 1 prove spec.tex --format json
    expect_json '[.conjectures[].status]' '["proved","proved","proved","refuted"]'
}

test_an_axiom_limits_a_given_set_through_a_generic_constant() {
    {
        zed '[SITE]'
        gendef 'everything : \power X' 'everything = X'
        axdef 'home : SITE' 'everything = \{ home \}'
        operation 'a?, r! : SITE' 'r! \neq a?'
        zed '\vdash? \forall a, b : SITE @ a = b'
    } >spec.tex
    ttf 0 prove spec.tex
    ttf 1 gen spec.tex --strategy dnf --format json
    expect_json '[cases]' '[]'
}

test_a_generic_definition_over_a_constant_is_no_assumption() {
    {
        axdef 'most : \nat'
        gendef 'clip : \seq X \fun \seq X' '\forall s : \seq X @ clip~s = (1 \upto most) \dres s'
        operation 'r! : \nat' 'r! = most'
    } >spec.tex
    ttf 0 gen spec.tex --strategy dnf --format json
    expect_json '[.constants | keys[]]' '["most"]'
}

test_inconsistent_axioms_that_no_operation_uses_are_a_finding() {
    {
        axdef 'low : \nat' 'low < 3 \\ low > 5'
        operation 'a?, r! : \nat' 'r! = a?'
    } >spec.tex
    ttf 1 gen spec.tex --strategy dnf --format json
    expect_json '[.notices[] | .level, .kind]' '["finding","inconsistent-axioms"]'
}

test_a_finite_part_refutes_only_where_the_claim_is_false_of_it() {
    {
        axdef 'next : \nat \fun \nat' '\forall n : \nat @ next~n > n'
        zed '\vdash? next~3 > 4'
        zed '\vdash? next~3 > 3'
        zed '\vdash? next(next~3) > 4'
    } >spec.tex
    ttf 1 prove spec.tex --format json
    expect_json '[.conjectures[].status]' '["refuted","proved","proved"]'
}

test_a_finite_part_shows_a_difference() {
    loose_spec '\forall n : \nat @ next~n > n' 'r! = next~a?' >old.tex
    loose_spec '\forall n : \nat @ next~n > n' 'r! = next~a? + 1' >new.tex
    ttf 1 diff old.tex new.tex
    expect_in out '1 different'
}

test_the_prompt_gives_no_value_that_rests_on_an_assumed_axiom() {
    {
        axdef 'top : \nat'
        axdef 'step : \nat \fun \nat' '\forall a, b : \nat | a < b @ step~a < step~b \\ step~4 < top'
    } >spec.tex
    printf 'loadspec spec.tex\neval top\n' | "$TTF" >out 2>err
    expect_in out 'could not be checked'
    expect_not_in out when
}

test_the_size_of_a_given_set_bounds_its_distinct_variables() {
    local axioms
    for axioms in '\# SIDE = 2' 'n = \# SIDE \\ n < 3'; do
        {
            zed '[SIDE]'
            axdef 'n : \nat' "$axioms"
            zed '\vdash? \forall a, b, c : SIDE @ a = b \lor b = c \lor a = c'
            zed '\vdash? \forall a, b : SIDE @ a = b'
        } >spec.tex
        ttf 1 prove spec.tex --format json
        expect_json '[.conjectures[].status]' '["proved","refuted"]'
    done
}

# expect_value DECLARATION AXIOMS CALL VALUE: the call has this value, and no axiom is assumed.
expect_value() {
    {
        zed '[KEY]'
        zed 'EXPR ::= lit \ldata \num \rdata | sub \ldata EXPR \cross EXPR \rdata'
        axdef "$1" "$2"
        operation 'r! : \num' "r! = $3"
    } >spec.tex
    ttf 0 gen spec.tex --strategy dnf --format json
    expect_json '[cases | .assumed, .outputs.r.value]' "[[],$4]"
}

test_clauses_may_share_one_quantifier() {
    expect_value 'f : \nat \fun \nat' '\forall n : \nat @ f~0 = 1 \land f(n + 1) = 3 * f~n' 'f~4' 81
    expect_value 'f : EXPR \fun \num' '\forall n : \num; a, b : EXPR @ f(lit~n) = n \land f(sub(a, b)) = f~a - f~b' \
        'f(sub(lit~9, sub(lit~4, lit~1)))' 6
}

test_a_curried_function_may_recur_on_its_second_argument() {
    expect_value 'f : \nat \fun \nat \fun \nat' \
        '\forall a : \nat @ f~a~0 = 1 \\ \forall a : \nat; b : \nat_1 @ f~a~b = a * f~a~(b - 1)' 'f~2~5' 32
}

test_functions_may_call_each_other() {
    expect_value 'up, down : \nat \fun \num' 'up~0 = 0 \\ down~0 = 5 \\
        \forall n : \nat_1 @ up~n = down(n - 1) + 10 \land down~n = up(n - 1) - 1' 'up~3' 24
}

test_a_sum_is_no_assumption() {
    expect_value 'f : \finset \num \fun \num' \
        'f~\emptyset = 0 \\ \forall x : \num; s : \finset \num | x \notin s @ f(s \cup \{ x \}) = f~s + 2 * x' \
        'f~\{ 3, 4, 9 \}' 32
    expect_value 'f : (\nat \ffun \nat) \fun \nat' 'f~\emptyset = 0 \\
        \forall m : \nat \ffun \nat; k, v : \nat | k \notin \dom m @ f(\{ k \mapsto v \} \cup m) = v + f~m' \
        'f~\{ 1 \mapsto 7, 4 \mapsto 7 \}' 14
    expect_value 'f : \seq \num \fun \num' '\forall x : \num; s, t : \seq \num @
        f~\langle \rangle = 0 \land f~\langle x \rangle = x \land f(s \cat t) = f~s + f~t' \
        'f~\langle 5, 5, -1 \rangle' 9
    expect_value 'f : \finset \nat \fun \nat' 'f~\emptyset = 0 \\ \forall x : \nat @ f~\{ x \} = x \\
        \forall s, t : \finset \nat | s \cap t = \emptyset @ f(s \cup t) = f~s + f~t' 'f~\{ 2, 6 \}' 8
}

# expect_doubt DECLARATION AXIOMS CALL: the axioms have no model, although they are right for small arguments.
expect_doubt() {
    {
        axdef "$1" "$2"
        operation 'r! : \num' "r! = $3"
    } >spec.tex
    local status=0
    "$TTF" gen spec.tex --strategy dnf --timeout 2 >out 2>err || status=$?
    ((status == 1 || status == 3)) || fail "status $status for $2"
}

test_a_sum_that_breaks_a_law_far_out_never_passes_for_sound() {
    local step='f~\emptyset = 0 \\ \forall x : \nat; s : \finset \nat | x \notin s @ f(\{ x \} \cup s) ='
    local join='f~\langle \rangle = 0 \\ \forall x : \nat @ f~\langle x \rangle = x \\
        \forall s, t : \seq \nat @ f(s \cat t) ='
    expect_doubt 'f : \finset \nat \fun \nat' "$step"' \IF x = 777771 \THEN 0 \ELSE x + f~s' 'f~\{ 1 \}'
    expect_doubt 'f : \finset \nat \fun \nat' "$step"' 777771 - x + f~s' 'f~\{ 1 \}'
    expect_doubt 'f : \seq \nat \fun \nat' "$join"' \IF f~t > 777771 \THEN f~t - f~s \ELSE f~s + f~t' \
        'f~\langle 1 \rangle'
    expect_doubt 'f : \finset \nat \fun \nat' 'f~\emptyset = 0 \\
        \forall x : \nat @ f~\{ x \} = \IF x = 777771 \THEN 1 \ELSE 0 \\
        \forall s, t : \finset \nat @ f(s \cup t) = f~s + f~t' 'f~\{ 1 \}'
}

test_functions_that_call_each_other_forever_never_pass_for_sound() {
    expect_doubt 'f, g : \nat \fun \nat' '\forall n : \nat @
        f~n = (\IF n = 777771 \THEN g~n + 1 \ELSE 0) \land g~n = (\IF n = 777771 \THEN f~n \ELSE 0)' 'f~1'
}

test_cover_counts_a_finite_part_only_if_it_extends() {
    loose_spec '\forall n : \nat @ next~n > n' '(a? < 9 \land r! = next~a?) \lor (a? \geq 9 \land r! = 0)' >spec.tex
    ttf 0 gen spec.tex --strategy dnf --int-range 0..50 -o suite.json
    ttf 0 cover spec.tex --suite suite.json --criterion decision
    expect_in out 'by 2 test cases'
    expect_not_in err 'not counted'
    sed -i 's/next~n > n/next~n > n \\land (n * n > 999999 \\implies next~n < n)/' spec.tex
    "$TTF" cover spec.tex --suite suite.json --criterion decision --timeout 2 >out 2>err && fail 'status 0'
    expect_in err 'not counted'
}

test_run_passes_no_finite_part_that_does_not_extend() {
    loose_spec '\forall n : \nat @ next~n > n' 'r! = next~a? * 0' >spec.tex
    ttf 0 gen spec.tex --strategy dnf --int-range 0..50 -o suite.json
    local adapter=(jq -c --unbuffered '{outputs: {r: 0}}')
    ttf 0 run spec.tex --suite suite.json -- "${adapter[@]}"
    sed -i 's/next~n > n/next~n > n \\land (n > 999999 \\implies next~n < n)/' spec.tex
    ttf 3 run spec.tex --suite suite.json --timeout 2 -- "${adapter[@]}"
    expect_in err 'could not be checked'
}

run_tests

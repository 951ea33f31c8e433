#!/usr/bin/env bash
# Nothing is proved, equivalent or total from hypotheses that nothing meets, and a bound is named beside its answer.
source tests/cli/harness.sh

# schema NAME DECLARATIONS PREDICATE
schema() {
    printf '\\begin{schema}{%s} %s \\where %s \\end{schema}\n' "$@"
}

axdef() {
    printf '\\begin{axdef} %s \\where %s \\end{axdef}\n' "$@"
}

conjectures() {
    printf '\\begin{zed} \\vdash? %s \\end{zed}\n' "$@"
}

test_conjecture_needs_hypotheses_that_can_be_met() {
    {
        axdef 'top : \nat' 'top < 4'
        schema Broken 'n : \nat' 'n > 4 \land n < top'
        conjectures '\forall Broken @ n = 17' '\forall x : \nat | x + 1 < x @ x = 17' 'top > 9 \implies top = 0' \
            '\forall x : 1 \upto 3 @ x > 3 \implies x = 0' '\forall Broken @ false' '\lnot (\exists Broken @ true)' \
            '\forall x : \nat | x < top @ x < 3' '\forall x : 1 \upto 0 @ x = 17'
    } >spec.tex
    ttf 3 prove spec.tex --format json
    expect_json '[.conjectures[].status]' '["unknown","unknown","unknown","unknown","proved","proved","proved","proved"]'
    expect_json '[.conjectures[].reason // empty] | unique' '["no values meet its hypotheses"]'
}

test_relation_needs_values_for_its_premises_and_calls() {
    schema f 'x? : 0 \upto 9; r! : \num' 'r! = x?' >f.tex
    ttf 3 prove f.tex --format json --relation 'f(x + 10) < f(x)' --relation 'x > 9 => f(x) = 77' \
        --relation 'x <= 9 || f(x) = 77' --relation 'f(x) > 9 => f(x) = 77' --relation 'f(x + 9) > f(x)' \
        --relation 'f(x) > 0 => x > 0'
    expect_json '[.conjectures[].status]' '["unknown","unknown","unknown","unknown","proved","proved"]'
}

test_call_that_is_not_needed_narrows_no_variable() {
    { schema f 'x? : \nat; r! : \num' 'r! = x?' && schema g 'x?, r! : \num' 'r! = x?'; } >f.tex
    ttf 1 prove f.tex --format json --relation '(x >= 0 => f(x) >= 0) && (x < 0 => g(x) >= 0)' \
        --relation '(\IF x < 0 \THEN f(-x) \ELSE f(x)) = x' --relation '(x >= 0 && f(x) = x) || (x < 0 && g(x) = 5)' \
        --relation '(\IF x < 0 \THEN f(-x) \ELSE f(x)) >= x' --relation 'f(x) = g(x) && x >= 0'
    expect_json '[.conjectures[].status]' '["refuted","refuted","refuted","proved","proved"]'
    expect_json '[.conjectures[:3][].case.inputs.x.value < 0] | unique' '[true]'
}

test_each_written_call_has_its_own_result() {
    { schema near 'x?, r! : \num' 'r! \in \{ x?, x? + 1 \}' && schema same 'x?, r! : \num' 'r! = x?'; } >f.tex
    ttf 1 prove f.tex --format json --relation 'near(x) - near(x) = 0' --relation 'near(x) = x || near(x) = x + 1' \
        --relation 'same(near(x)) = same(near(x))' --relation 'near(x) - near(x) < 2' --relation 'same(x) = same(x)' \
        --relation '(\LET y == near(x) @ y = x \lor y = x + 1)' --relation '\lnot (x < near(x) < x + 1)'
    expect_json '[.conjectures[].status]' '["refuted","refuted","refuted","proved","proved","proved","proved"]'
    expect_json '.conjectures[0].failures[0].calls | [(map(.z) | unique), (map(.case.outputs.r.value) | unique | length)]' \
        '[["near~x"],2]'
}

test_inconsistent_axioms_are_reported_once() {
    local operations
    operations=$(schema f 'x?, r! : \nat' 'r! = x? + c' && schema g 'x?, r! : \nat' 'r! = c')
    { axdef 'c : \nat' 'c > 3 \\ c < 2' && echo "$operations"; } >bad.tex
    { axdef 'c : \nat' 'c > 3' && echo "$operations"; } >good.tex
    ttf 1 diff good.tex bad.tex --format json
    expect_json '[.operations[].status, .differences]' '["unknown","unknown",[]]'
    expect_equal "$(grep -c 'the axioms are inconsistent' err)" 1
    ttf 1 diff bad.tex bad.tex --format json
    expect_json '.summary.equivalent' 0
    ttf 1 prove bad.tex --relation 'f(x) = 1' --relation 'g(x) = 2' --format json
    expect_json '[.conjectures[].status]' '["unknown","unknown"]'
    expect_equal "$(grep -c 'the axioms are inconsistent' err)" 1
}

test_inconsistent_axioms_elsewhere_leave_no_model() {
    { axdef 'c : \nat' 'c > 3' && schema f 'x?, r! : \nat' 'r! = x? + c' && conjectures 'c > 4' 'c > 2' '1 > 2'; } >good.tex
    { cat good.tex && axdef 'd : \nat' 'd < 0'; } >bad.tex
    ttf 1 diff good.tex bad.tex --format json
    expect_json '[.operations[].status]' '["unknown"]'
    ttf 1 prove bad.tex --relation 'f(x) > x' --format json
    expect_json '[.conjectures[].status]' '["unknown"]'
    ttf 1 prove bad.tex --format json
    expect_json '[.conjectures[].status, .notices[].kind]' '["unknown","proved","refuted","inconsistent-axioms"]'
}

test_versions_that_never_run_are_not_equivalent() {
    local k
    for k in 1 2; do
        {
            axdef 'top : \nat' 'top < 9' && schema S 'n : \nat' 'n < 50' && schema Huge 'n : \nat' 'n > 60'
            schema f '\Xi S; x?, r! : \num' "0 < x? < top \\land r! = $k"
        } >$k.tex
    done
    ttf 1 diff 1.tex 2.tex
    ttf 3 diff 1.tex 2.tex --int-range 20..30
    expect_in out 'unknown: no state and inputs let either version run within --set and --int-range'
    ttf 3 diff 1.tex 2.tex --set top=1
    ttf 3 diff 1.tex 2.tex --assume Huge
    ttf 3 diff 1.tex 1.tex --assume Huge
}

test_equivalence_within_a_range_says_so() {
    schema f 'x?, r! : \num' 'r! = x?' >old.tex
    schema f 'x?, r! : \num' 'r! = x? \mod 100' >new.tex
    ttf 0 diff old.tex new.tex --int-range 0..99
    expect_in out 'equivalent: only within --int-range 0..99'
    ttf 0 diff old.tex new.tex --int-range 0..99 -o out.json
    expect_in err 'Compared only within --int-range 0..99'
    expect_equal "$(jq -r '.operations[0].within' out.json)" '--int-range 0..99'
}

test_operation_that_never_runs_is_not_covered() {
    schema f 'x? : 0 \upto 5; r! : \num' 'x? > 2 \land r! = 1 \lor x? \leq 2 \land r! = 0' >f.tex
    ttf 0 gen f.tex --strategy dnf -o suite.json
    sed -i 's/0 \\upto 5/5 \\upto 0/' f.tex
    ttf 3 cover f.tex --suite suite.json
    expect_not_in out '100%'
}

test_operation_without_a_valid_state_is_not_total() {
    { schema S 'n : \nat' 'n < 50' && schema Huge 'n : \nat' 'n > 60' && schema f '\Xi S; r! : \num' 'r! = n'; } >f.tex
    ttf 0 gen f.tex --op f --strategy dnf --negative
    expect_in out 'the operation is total'
    ttf 1 gen f.tex --op f --strategy dnf --negative --assume Huge
    expect_not_in out 'is total'
    expect_in out 'no state and inputs are valid'
}

test_last_of_many_conditions_keeps_an_operation_from_being_total() {
    local i guard=''
    for i in {1..70}; do
        guard+="x? + $i > 0 \\\\ "
    done
    schema f 'x? : \nat; r! : \num' "$guard x? \\neq 7 \\\\ r! = 0" >f.tex
    ttf 0 gen f.tex --strategy dnf --negative --format json
    expect_json '[.classes[] | select(.negative) | .case.inputs.x.value]' '[7]'
}

test_total_on_finite_sets_says_so_in_each_format() {
    local format
    schema f 's? : \power \nat; r! : \num' '\# s? < 2 \land r! = 0 \lor \# s? \geq 2 \land r! = 1' >f.tex
    for format in text json xml html latex dot dirtree; do
        ttf 0 gen f.tex --strategy dnf --negative --format $format
        sed 's/\\l   //g' out | tr -s '\n ' ' ' >joined
        expect_in joined 'total on finite sets'
    done
}

test_requirement_that_never_applies_is_not_met() {
    [[ -x $(dirname "$TTF")/ttf-extract ]] || return 0
    echo 'int twice(unsigned char x) { if (x > 255) return x / (x - x); return 2 * x; }' >twice.c
    schema Far 'x?, r! : \num' 'x? > 300 \land r! = 1' >far.tex
    ttf 3 extract twice.c --function twice --with far.tex:Far -o joined.tex
    ttf 3 prove joined.tex --format json
    expect_json '[.conjectures[] | select(.status != "proved") | .name, .reason]' \
        '["twice_MeetsRequirement","no values meet its hypotheses"]'
}

# No two cubes add up to a cube, so c is 0. The solvers cannot show that.
test_witness_that_rests_on_an_unchecked_axiom_shows_nothing() {
    local k
    for k in 1 2; do
        {
            axdef 'c : \nat' 'c = 0 \lor (\exists x, y, z : \nat_1 @ x * x * x + y * y * y = z * z * z)'
            schema f 'x?, r! : \nat' "r! = $k * c"
            conjectures 'c = 0'
        } >$k.tex
    done
    ttf 3 prove 1.tex --timeout 2
    ttf 3 prove 1.tex --relation 'f(x) = 0' --timeout 2
    ttf 3 diff 1.tex 2.tex --timeout 2
}

run_tests

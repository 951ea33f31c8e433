#!/usr/bin/env bash
# `ttf prove --relation` and `ttf diff`.
source tests/cli/harness.sh

MEDIAN=$ROOT/casestudies/median.tex

# schema NAME DECLARATIONS PREDICATE
schema() {
    printf '\\begin{schema}{%s} %s \\where %s \\end{schema}\n' "$@"
}

# on_integers FILE PREDICATE: an operation f from x? to r!.
on_integers() {
    schema f 'x?, r! : \num' "$2" >"$1"
}

test_median_does_not_depend_on_the_order() {
    ttf 0 prove "$MEDIAN" --relation 'median(x, y, z) = median(x, z, y)' --relation 'median(x, y, z) = median(y, x, z)' \
        --relation 'median(x + k, y + k, z + k) == median(x, y, z) + k' --relation 'median(median(x, x, y), x, z) = x' \
        --relation '\forall a, b : \nat | a < b @ Median(a, b, b) > a' --format json
    expect_json '[.conjectures[].status] | unique' '["proved"]'
}

test_call_outside_the_precondition_is_undefined() {
    on_integers f.tex 'x? > 0 \land r! = x?'
    ttf 1 prove f.tex --format json --relation 'f(x) = f(x - 1) + 1' --relation 'x > 1 => f(x) = f(x - 1) + 1' \
        --relation 'x > 0 && f(x) = x' --relation 'f(x) > 0' --relation 'f(x) \div (x - 1) > 0' \
        --relation 'f(x) = \IF x = 1 \THEN 1 \ELSE f(x - 1) + 1' --relation 'f(0) = 7'
    expect_json '[.conjectures[].status]' '["undefined","proved","refuted","proved","undefined","proved","unknown"]'
    expect_json '[.conjectures[0, 4].case.inputs.x.value]' '[1,1]'
    expect_json '[.conjectures[0].failures[].calls[].case.outputs.r.value]' '[1,null]'
    expect_json '[.conjectures[1, 3] | has("note")]' '[false,true]'
}

test_relation_may_speak_of_the_state() {
    { schema S 'n : \nat' 'n < 9' && schema g '\Xi S; x?, r! : \num' 'r! = x? + n'; } >g.tex
    ttf 1 prove g.tex --relation 'g(x) - x \in 0 \upto 8' --relation 'g(x) = x + n' --relation 'g(x) < x + 8' --format json
    expect_json '[.conjectures[] | .status, .case.state.n.value]' '["proved",null,"proved",null,"refuted",8]'
}

test_variable_passed_as_a_sequence_is_one() {
    schema size 's? : \seq \nat; n! : \nat' 'n! = \# s?' >size.tex
    ttf 1 prove size.tex --relation 'size(s) = 0 \lor s \neq \langle 7 \rangle' --format json
    expect_json '.conjectures[0].case.inputs.s.value' '[7]'
}

test_unknown_relation_gets_metamorphic_tests() {
    ttf 3 prove "$MEDIAN" --relation 'median(x, y, z) = median(x, z, y)' --solver enum --format json
    expect_json '.conjectures[0].tests | map(.case.inputs) | unique | length' 10
    expect_json '[.conjectures[0].tests[].calls | map(.case.inputs | map_values(.value))
        | .[0].u == .[1].u and .[0].v == .[1].w and .[0].w == .[1].v and .[0].v != .[0].w] | unique' '[true]'
}

test_faulty_relations_are_refused() {
    local relation message
    while IFS='#' read -r relation message; do
        ttf 2 prove "$MEDIAN" --relation "$relation"
        expect_in err "$message"
    done <<'END'
x = y#applies no operation
median(x, y, z) = medain(x, z, y) + 0 * median(1, 2, 3)#there is no operation medain
median(x, y) = 1#--relation:1:
median(x, y, z) =#--relation:1:
median(x, y, z)#--relation:1:
\exists k : \num @ median(x, y, k) = k#a variable that the relation binds
median(1, 2, 3) \in \ran median#can only be applied
END
    schema two 'x?, a!, b! : \num' 'a! = b!' >two.tex
    ttf 2 prove two.tex --relation 'two(x) = 1'
    expect_in err 'it has 1 input and 2 outputs'
}

test_behaviour_is_added_changed_or_removed() {
    on_integers old.tex 'x? \in 0 \upto 2 \land r! = x?'
    on_integers new.tex 'x? \in 1 \upto 3 \land r! = x? * x?'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | [.operation, .change, .case.inputs.x.value, .old.outputs.r.value, .new.outputs.r.value]]' \
        '[["f","added",3,null,9],["f","changed",2,2,4],["f","removed",0,0,null]]'
}

test_undefined_is_a_difference() {
    on_integers old.tex 'r! = 0'
    on_integers new.tex 'r! = 0 \div x?'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, .predicate]' '["removed",["x? = 0"]]'
}

test_solving_finds_what_neither_suite_hits() {
    on_integers old.tex 'r! = x? \div 100000'
    on_integers new.tex 'r! = (x? + 1) \div 100000'
    ttf 1 diff old.tex new.tex --int-range 0..100500 --format json
    expect_json '[.differences[] | .found_by, .case.inputs.x.value]' '["solver",99999]'
}

test_looser_version_differs() {
    on_integers old.tex 'r! = x? + 1'
    on_integers new.tex 'r! > x?'
    ttf 1 diff old.tex new.tex
    expect_in out 'the new version allows both results'
}

test_changed_constant_and_type_show() {
    sed 's/ok | /ok | frozen | /' "$ROOT/casestudies/savings.tex" >wider.tex
    ttf 0 diff "$ROOT/casestudies/savings.tex" wider.tex
    local limit
    for limit in 5 6; do
        printf '\\begin{axdef} top : \\nat \\where top = %s \\end{axdef}\n' $limit >$limit.tex
        schema f 'x?, r! : \num' 'x? < top \land r! = 0' >>$limit.tex
    done
    ttf 1 diff 5.tex 6.tex --format json
    expect_json '[.differences[] | .change, .case.inputs.x.value]' '["added",5]'
}

# 2^12 paths, but 12 groups of two.
test_independent_results_are_compared_apart() {
    local i declarations='spare? : \num' predicate=true
    for i in {1..12}; do
        declarations+="; x$i?, r$i! : \\num"
        predicate+=" \\land (x$i? < 0 \\land r$i! = 0 \\lor x$i? \\geq 0 \\land r$i! = 1)"
    done
    schema f "$declarations" "$predicate" >old.tex
    sed 's/x7? < 0/x7? < 1/; s/x7? \\geq 0/x7? \\geq 1/' old.tex >new.tex
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.operations[0] | .groups, .old_cases], [.differences[].case.inputs.x7.value]' $'[12,2]\n[0]'
}

test_one_edit_among_many_paths_is_one_condition() {
    local i declarations='r! : \num' sum=0
    for i in {1..8}; do
        declarations+="; x$i? : \\num"
        sum+=" + (\\IF x$i? < 0 \\THEN $((1 << i)) \\ELSE 0)"
    done
    schema f "$declarations" "r! = $sum" >old.tex
    sed 's/x7? < 0/x7? < 1/' old.tex >new.tex
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[].predicate], .operations[0].reason' $'[["x7? \\\\geq 0","x7? < 1"]]\nnull'
}

test_too_many_paths_fall_back_to_conditions() {
    ttf 1 diff "$ROOT"/casestudies/admission{,_new}.tex --max-classes 3 --format json
    expect_json '.operations[0] | [.criterion, .reason]' '["condition",null]'
}

test_operations_and_results_come_and_go() {
    on_integers old.tex 'r! = x?'
    { schema f 'x?, r!, s! : \num' 'r! = x? = s!' && schema g 'y! : \num' 'y! = 1'; } >new.tex
    ttf 1 diff old.tex new.tex
    expect_in out 'added: only the new version has s!'
    expect_in out 'added: only the new version has this operation'
    ttf 2 diff old.tex
    ttf 2 diff old.tex new.tex -o out.xml
}

run_tests

#!/usr/bin/env bash
# A case lies within the declarations, and says which of its elements differ.
source tests/cli/harness.sh

# Writes Op, the disjunction of schemas with these guards, over a state and an input that are from 3 to 5.
disjunction_of() {
    local names=()
    printf '%s\n' '\begin{schema}{S} n : \nat \where 3 \leq n \leq 5 \end{schema}' >spec.tex
    for guard; do
        names+=("B${#names[@]}")
        printf '\\begin{schema}{%s} \\Delta S; a? : 3 \\upto 5 \\where %s \\end{schema}\n' "${names[-1]}" "$guard"
    done >>spec.tex
    printf '\\begin{zed} Op \\defs %s%s \\end{zed}\n' "${names[0]}" "$(printf ' \\lor %s' "${names[@]:1}")" >>spec.tex
}

expect_valid_negative_cases() {
    expect_json '[.classes[] | select(.negative) | .case // empty | .state.n.value, .inputs.a.value | . >= 3 and . <= 5]
        | unique' '[true]'
}

test_negative_case_is_valid_where_no_branch_can_run() {
    disjunction_of 'n > a? + 2' 'n + 2 < a?'
    ttf 1 gen spec.tex --strategy dnf --negative --format json
    expect_valid_negative_cases
}

test_operation_is_total_where_classes_only_cover_its_branches() {
    disjunction_of 'n > a? \land (n = 5 \lor a? = 3) \land (n > 3 \lor a? < 5)' 'n = a?' 'n < a?'
    ttf 0 gen spec.tex --strategy dnf --negative --max-classes 1 --format json
    expect_json '[.classes[] | select(.negative) | .status]' '["infeasible"]'
}

test_different_instances_of_a_generic_constant_have_different_names() {
    cat >spec.tex <<'Z'
\begin{zed} [G] \end{zed}
\begin{gendef}[X] any : X \end{gendef}
\begin{schema}{Two} r! : \power G \where r! = \{ any[G], any[G \setminus \{ any[G] \}] \} \end{schema}
Z
    ttf 0 gen spec.tex --strategy dnf --format json
    expect_json 'cases | .outputs.r.value | unique | length' 2
}

test_saved_negative_case_that_needs_an_infinite_given_set_is_not_stale() {
    cat >spec.tex <<'Z'
\begin{zed} [G] \end{zed}
\begin{schema}{All} n? : \nat; all! : \finset G \where all! = G \end{schema}
Z
    ttf 0 gen spec.tex --strategy dnf --negative -o suite.json
    ttf 0 run spec.tex --suite suite.json --only All_NEG_1 --format json -- sh -c 'read -r _; echo "{\"error\": \"no\"}"'
    expect_json '[.classes[].run.result // empty]' '["passed"]'
}

test_case_is_not_stale_for_an_axiom_that_it_assumes() {
    cat >spec.tex <<'Z'
\begin{axdef} top : 0 \upto 2; up : \nat \fun \nat \where (\forall n : \nat @ up~n < up~(n + 1)) \land up~1 \leq top \end{axdef}
\begin{schema}{Op} a?, r! : 0 \upto 2 \where (a? < top \land r! = 0) \lor (a? \geq top \land r! = up~a?) \end{schema}
Z
    ttf 3 gen spec.tex --strategy dnf --timeout 1 -o suite.json
    ttf 3 run spec.tex --suite suite.json --only Op_DNF_1 --format json -- sh -c 'read -r _; echo "{\"outputs\": {\"r\": 0}}"'
    expect_json '[.classes[].run.result // empty]' '["inconclusive"]'
}

run_tests

#!/usr/bin/env bash
# Coverage criteria as strategies, and `ttf cover`.
source tests/cli/harness.sh

# spec GUARD: an operation with that one decision.
spec() {
    printf '\\begin{schema}{f} a?, b?, c? : 0 \\upto 1; r! : \\nat \\where r! = \\IF %s \\THEN 1 \\ELSE 0 \\end{schema}\n' \
        "$1" >f.tex
}

# suite A,B,C...: cases that have only their inputs.
suite() {
    jq -n '{format: 1, classes: ([{operation: "f", name: "f_VIS", status: "covered", leaf: false}] + [$ARGS.positional[]
        | (split(",") | map({z: ., value: tonumber})) as [$a, $b, $c] | {operation: "f", name: ("t" + .), parent: "f_VIS",
        tactic: "OWN", leaf: true, status: "covered", case: {inputs: {$a, $b, $c}}}])}' --args "$@" >suite.json
}

test_each_criterion_has_its_labels() {
    spec 'a? = 1 \land (b? = 1 \lor c? = 1)'
    local row
    for row in decision:2 condition:6 multiple-condition:8 mcdc:5; do
        ttf 0 gen f.tex --strategy "${row%:*}" --format json
        expect_json '[leaves | select(.status == "covered")] | length' "${row#*:}"
    done
    # b and c are both decisive when false at one place, which is one label.
    expect_json '[cases.inputs | map(.value)][2:]' '[[1,1,0],[1,0,0],[1,0,1]]'
    expect_json '[cases.determined[]] | unique' '["r!"]'
}

test_infeasible_labels_leave_the_ratio() {
    spec 'a? = 1 \land a? > 0'
    suite 0,0,0 1,0,0
    ttf 0 cover f.tex --suite suite.json --criterion multiple-condition
    expect_in out '2 of 2 labels (100%), 2 infeasible'
}

test_cover_adds_only_what_is_missed() {
    spec 'a? = 1 \land (b? = 1 \lor c? = 1)'
    suite 1,1,0 0,0,1
    ttf 0 cover f.tex --suite suite.json --add more.xml --format json
    expect_json '[.criteria[] | [.covered, .missed]], .summary.new_cases' $'[[2,0],[6,0],[3,2]]\n2'
    expect_json '[.labels[].case.inputs // empty | map(.value)]' '[[1,0,0],[1,0,1]]'
    ttf 0 cover f.tex --suite more.xml --add more.xml --format json
    expect_json '.summary | [.cases, .missed, .new_cases]' '[4,0,0]'
}

test_weak_mutation_asks_for_the_boundary() {
    spec 'a? + b? < 1'
    suite 0,0,0 1,1,0
    ttf 0 cover f.tex --suite suite.json --criterion weak-mutation --format json
    expect_json '[.labels[] | select(.mutant == "a? + b? \\leq 1") | .status]' '["missed"]'
}

test_undefined_guard_is_not_true() {
    cat >g.tex <<'END'
\begin{schema}{g} x?, r! : \num \where (6 \div x? = 6 \land r! = 1) \lor (x? \in \{ 0, 1 \} \land r! = 2) \end{schema}
END
    ttf 0 gen g.tex --strategy decision --format json
    expect_json '[leaves.case.inputs.x.value][:2]' '[1,0]'
    ttf 0 gen g.tex --strategy decision
    expect_in out '¬ (x? ≠ 0 ∧ 6 div x? = 6)'
}

test_generated_suite_meets_its_criterion() {
    local bank=$ROOT/casestudies/savings.tex criteria=multiple-condition,mcdc,weak-mutation
    ttf 0 gen "$bank" --op Close --strategy $criteria -o suite.json
    ttf 0 cover "$bank" --op Close --criterion $criteria --suite suite.json --format json
    expect_json '.summary | [.covered > 10, .missed]' '[true,0]'
}

test_added_cases_keep_the_constants_of_the_suite() {
    local bank=$ROOT/casestudies/savings.tex
    ttf 0 gen "$bank" --op Withdraw --strategy dnf --set limit=500 -o suite.json
    ttf 0 cover "$bank" --suite suite.json --add suite.json
    cp suite.json out
    expect_json '[cases.constants.limit.value // empty] | unique' '[500]'
    expect_json '[.classes[] | select(.parent == null).operation]' '["Withdraw","Open","Deposit","Close"]'
}

test_prompt_applies_a_criterion_under_a_class() {
    printf '%s\n' "loadspec $ROOT/casestudies/savings.tex" 'selop Withdraw' 'applystrategy mcdc Withdraw_DNF_2' \
        genalltca showtt >steps.ttf
    ttf 0 script steps.ttf
    expect_in out '✓ Withdraw_GACC_'
}

test_case_that_does_not_fit_is_not_counted() {
    spec 'a? = 1'
    suite 2,0,0 0,0,0
    ttf 0 cover f.tex --suite suite.json --criterion decision
    expect_in err 't2,0,0 is not counted'
    expect_in out '1 of 2 labels (50%)'
    ttf 2 cover f.tex
    ttf 2 cover f.tex --suite suite.json --criterion branch
    ttf 2 cover f.tex --suite suite.json --add f.tex
}

run_tests

#!/usr/bin/env bash
# A witness must extend to a model of all the axioms.
# shellcheck disable=SC1003,SC2016
source tests/cli/harness.sh

given() {
    printf '\\begin{zed} %s \\end{zed}\n' "$1"
}

axdef() {
    printf '\\begin{axdef} %s \\where %s \\end{axdef}\n' "$1" "${2:-true}"
}

claim() {
    given "\\vdash? $1"
}

operation() {
    printf '\\begin{schema}{Op} %s \\where %s \\end{schema}\n' "$1" "$2"
}

# function_spec SOURCE TARGET AXIOMS INPUTS: an operation that applies f.
function_spec() {
    given '[G]'
    given 'T ::= leaf | fork \ldata T \cross \nat \cross T \rdata'
    axdef "f : $1 \\fun $2" "$3"
    operation "a? : ${4:-$1} \\\\ r! : $2" 'r! = f~a?'
}

expect_answers() {
    "$TTF" prove spec.tex --format json >out 2>err
    expect_json '[.conjectures[].status] | join(" ")' "\"$1\""
}

test_constants_that_a_claim_never_mentions_bound_a_given_set_from_below() {
    {
        given '[COLOUR]'
        axdef 'red, green, blue : COLOUR' 'red \neq green \\ green \neq blue \\ red \neq blue'
        claim '\forall a, b : COLOUR @ \exists c : COLOUR @ c \notin \{ a, b \}'
        claim '\forall a, b, c : COLOUR @ \exists d : COLOUR @ d \notin \{ a, b, c \}'
    } >spec.tex
    expect_answers 'proved refuted'
    expect_json '.conjectures[1].case.given.COLOUR | length' 3
}

test_a_definition_bounds_a_given_set_from_above() {
    local axiom
    for axiom in 'all = G \land all = \{ p \}' 'all = \{ x : G | x \neq p \} \land all = \emptyset' \
        'all = \dom ((\emptyset[G \cross G]) \star) \land \# all = 1' '\forall x : G @ \{ x \} = all'; do
        {
            given '[G]'
            axdef 'p : G; all : \power G' "$axiom"
            claim '\forall a, b : G @ a = b'
        } >spec.tex
        "$TTF" prove spec.tex >out 2>err
        expect_not_in out refuted
    done
}

test_a_constant_of_a_free_type_constrains_its_constructors_domain() {
    {
        axdef 'slots : \nat'
        given 'SLOT ::= none | slot \ldata 1 \upto slots \rdata'
        axdef 'home, away : SLOT' 'home \neq away \\ none \notin \{ home, away \}'
        claim 'slots \geq 2'
        claim 'slots \geq 3'
    } >spec.tex
    "$TTF" prove spec.tex --format json >out 2>err
    expect_json '.conjectures[0].status | . == "proved" or . == "unknown"' true
    expect_json '.conjectures[1] | [.status, .case.constants.slots.value]' '["refuted",2]'
}

test_axioms_that_allow_an_infinite_set_stay_out_of_a_case() {
    {
        given '[USER]'
        axdef 'quota : USER \fun \nat; root : USER' 'quota~root = 9 \\ \forall u : USER @ quota~u > 0'
        operation 'a?, r! : USER' 'r! \neq a?'
    } >spec.tex
    ttf 0 gen spec.tex --strategy dnf --format json
    expect_json '[cases | .constants, .given]' '[{},{}]'
}

test_a_well_defined_function_is_no_assumption() {
    local row fields
    for row in \
        '\num@\nat@\forall n : \num . f~n = \IF n < 0 \THEN -n \ELSE n' \
        '\seq G@\power G@\forall s : \seq G . f~s = \ran s' \
        '\nat@\nat@f~0 = 1 \\ \forall n : \nat_1 . f~n = 3 * f(n - 1)@0 \upto 9' \
        '\nat@\nat@f~0 = 0 \\ \forall n : \nat . f(n + 1) = n + f~n@0 \upto 9' \
        '\nat \cross \nat@\nat@\forall a, b : \nat . f(a, b) = \IF b = 0 \THEN a \ELSE f(b, a \mod b)' \
        '\seq \nat@\nat@f~\langle \rangle = 0 \\ \forall x : \nat; s : \seq \nat . f(\langle x \rangle \cat s) = x + f~s' \
        'T@\nat@f~leaf = 0 \\ \forall l, r : T; n : \nat . f(fork(l, n, r)) = f~l + n + f~r'; do
        IFS=@ read -ra fields <<<"$row"
        function_spec "${fields[0]}" "${fields[1]}" "${fields[2]// . / @ }" "${fields[3]:-}" >spec.tex
        ttf 0 gen spec.tex --strategy dnf --format json
        expect_json '[cases | .assumed] | unique' '[[]]'
    done
}

# Each is right on the arguments that a case or a probe would try, and has no model.
test_a_definition_that_fails_far_out_never_passes_for_sound() {
    local axioms status
    for axioms in \
        '\forall n : \nat @ f~n = 1000003 - n' \
        'f~0 = 100000 \\ \forall n : \nat @ f(n + 1) = f~n - 1' \
        '\forall n : \nat @ f~n = \IF n = 777771 \THEN f~n + 1 \ELSE 0' \
        '\forall n : \nat @ f~n = \IF n > 777771 \THEN f(n + 1) + 1 \ELSE 0' \
        'f~777771 = 1 \\ \forall n : \nat @ f~n = 0'; do
        function_spec '\nat' '\nat' "$axioms" '0 \upto 5' >spec.tex
        status=0
        "$TTF" gen spec.tex --strategy dnf >out 2>err || status=$?
        ((status == 1 || status == 3)) || fail "status $status for $axioms"
        expect_not_in out 'Coverage: 100% of the feasible'
    done
}

test_a_finite_part_that_extends_is_no_assumption() {
    function_spec '\nat' '\nat' '\forall n : \nat @ f~n > 2 * n' >spec.tex
    ttf 0 gen spec.tex --strategy dnf --format json
    expect_json '[cases | .assumed, .outputs.r.value > 2 * .inputs.a.value]' '[[],true]'
}

test_a_finite_part_that_does_not_extend_gives_no_case() {
    local axioms
    for axioms in '\forall n : \nat @ 3 * f~n = n' '\forall n : \nat @ n < f~n < 99999' \
        '\forall n : \num @ f~n > n' '\forall n : \nat @ f(n + 1) < f~n'; do
        function_spec '\nat' '\nat' "$axioms" >spec.tex
        "$TTF" gen spec.tex --strategy dnf --timeout 2 --format json >out 2>err && fail "status 0 for $axioms"
        expect_json '[cases]' '[]'
    done
}

test_a_part_must_extend_on_the_carrier_of_its_case() {
    {
        given '[KEY]'
        axdef 'unused : \seq KEY \fun KEY' '\forall s : \seq KEY @ unused~s \notin \ran s'
        operation 'all : \finset KEY \\ r! : KEY' 'all = KEY \\ r! = unused~\langle \rangle'
    } >spec.tex
    "$TTF" gen spec.tex --strategy dnf --timeout 2 --format json >out 2>err && fail 'status 0'
    expect_json '[cases]' '[]'
}

test_an_assumed_axiom_gives_status_3_and_still_bounds_the_other_constants() {
    {
        axdef 'top : \nat'
        axdef 'step : \nat \fun \nat' '\forall a, b : \nat | a < b @ step~a < step~b \\ step~3 > 70 \\ step~4 < top'
        operation 'r! : \nat' 'r! = top'
    } >spec.tex
    ttf 3 gen spec.tex --strategy dnf --format json
    expect_json '[cases | .constants.top.value > 72, (.assumed | length > 0)]' '[true,true]'
    ttf 3 gen spec.tex --strategy dnf
    expect_in out 'could not be checked'
    ttf 0 gen spec.tex --strategy dnf --allow-unknown
    claim 'top > 1000' >>spec.tex
    expect_answers unknown
}

test_a_recursive_function_can_refute() {
    {
        axdef 'fact : \nat \fun \nat' 'fact~0 = 1 \\ \forall n : \nat_1 @ fact~n = n * fact(n - 1)'
        claim '\forall n : 0 \upto 5 @ fact~n < 100'
    } >spec.tex
    expect_answers refuted
}

# To keep the second branch out of the first one's case, `seen` must be all of G.
test_a_case_that_avoids_another_branch_still_meets_the_axioms() {
    {
        given '[G]'
        axdef 'p : G' '\exists x : G @ x \neq p'
        operation 'seen : \finset G \\ r! : \nat' 'r! = 0 \lor (seen \subset G \land r! = 1)'
    } >spec.tex
    ttf 0 gen spec.tex --strategy dnf --format json
    expect_json '[cases | .given.G // empty | length >= 2] | unique' '[true]'
}

test_a_saved_negative_case_may_hold_a_whole_function() {
    function_spec '\nat' '\nat' '\forall n : \nat | n > 4 @ f~n < 2' | sed 's/where r!/where f~0 < 2 \\land r!/' >spec.tex
    printf '%s\n' '{"format": 1, "classes": [{"operation": "Op", "name": "Outside", "negative": true, "case": {"state": {},
        "constants": {"f": {"z": "(\\nat \\cross \\{ 1 \\}) \\oplus \\{ 0 \\mapsto 7 \\}"}},
        "inputs": {"a": {"z": "1"}}}}]}' >suite.json
    "$TTF" run spec.tex --suite suite.json --format json -- \
        sh -c 'while read -r _; do echo "{\"error\": \"no\"}"; done' >out 2>err
    expect_json '[.classes[].run.result // empty]' '["passed"]'
}

# Op can run only where G has one element, and the case has an infinite G.
test_a_saved_negative_case_is_judged_on_its_own_carriers() {
    {
        given '[G]'
        given 'Pairs[X] == \{ x, y : X | x \neq y \}'
        operation 'a?, r! : \nat' 'Pairs[G] = \emptyset \\ r! = a?'
    } >spec.tex
    echo '{"format": 1, "classes": [{"operation": "Op", "name": "Outside", "negative": true,
        "case": {"state": {}, "inputs": {"a": {"z": "1"}}}}]}' >suite.json
    "$TTF" run spec.tex --suite suite.json --timeout 1 --format json -- \
        sh -c 'while read -r _; do echo "{\"error\": \"no\"}"; done' >out 2>err
    expect_json '[.classes[].run.result // empty]' '["passed"]'
}

# No two cubes add up to a third, which no solver shows. Only the second branch uses them.
test_a_class_assumes_the_unsettled_axioms_that_only_its_siblings_use() {
    {
        axdef 'least : \nat'
        axdef 'x, y, z : \nat_1' 'x * x * x + y * y * y = z * z * z \\ x > least'
        operation 'a? : \num \\ r! : \nat' '(a? < 0 \land r! = least) \lor (a? \geq 0 \land r! = x)'
    } >spec.tex
    ttf 3 gen spec.tex --strategy dnf --solver enum --format json
    expect_json '[cases | .assumed | index("x > least") != null]' '[true]'
}

run_tests

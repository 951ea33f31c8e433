#!/usr/bin/env bash
# `ttf diff` where the versions' constants, axioms, types and declarations differ.
source tests/cli/harness.sh

# version FILE CONSTANTS AXIOMS COMPONENTS PREDICATE [TYPES]
version() {
    {
        printf '\\begin{zed} [G] \\\\ %s \\end{zed}\n' "${6:-SIZE ::= small | large}"
        printf '\\begin{axdef} %s \\where %s \\end{axdef}\n' "$2" "$3"
        printf '\\begin{schema}{Op} %s \\where %s \\end{schema}\n' "$4" "$5"
    } >"$1"
}

# axioms STATUS CONSTANTS OLD NEW COMPONENTS PREDICATE [OPTION...]: one operation under two sets of axioms.
axioms() {
    version old.tex "$2" "$3" "$5" "$6"
    version new.tex "$2" "$4" "$5" "$6"
    ttf "$1" diff old.tex new.tex --format json "${@:7}"
}

# The changes, and that no doubt is left.
expect_changes() {
    expect_json '[[.differences[].change], .operations[0].reason]' "[$1,null]"
}

PRICE='unit : \nat; price : SIZE \fun \nat'

test_table_follows_the_constant_that_it_is_built_on() {
    local table='\\ price~small = unit \\ price~large = 50'
    axioms 1 "$PRICE" "unit = 3 + 4 $table" "unit = 3 + 5 $table" 's? : SIZE; r! : \nat' 'r! = price~s?'
    expect_changes '["changed"]'
    expect_json '.differences[] | [.case.inputs.s.value, .old.outputs.r.value, .new.outputs.r.value]' '["small",7,8]'
    axioms 0 "$PRICE" "unit = 3 + 4 $table" "unit = 3 + 5 $table" 'r! : \nat' 'r! = price~large'
    axioms 0 "$PRICE" "unit = 3 + 4 $table" "unit = 7 $table" 's? : SIZE; r! : \nat' 'r! = price~s?'
}

test_table_over_a_loose_constant_is_compared_at_each_value() {
    axioms 1 "$PRICE" 'price~small = unit \\ price~large = 2 * unit' 'price~small = unit \\ price~large = unit + 4' \
        's? : SIZE; r! : \nat' 'r! = price~s?'
    expect_json '[.differences[] | [.change, .case.inputs.s.value, .case.constants.unit.value != 4]] | unique' \
        '[["changed","large",true]]'
    axioms 0 "$PRICE" 'price~small = unit \\ price~large = 2 * unit' 'price~small = unit \\ price~large = unit + unit' \
        's? : SIZE; r! : \nat' 'r! = price~s?'
}

test_loose_table_differs_only_where_it_was_changed() {
    axioms 1 "$PRICE" 'price~small = 1' 'price~small = 2' 's? : SIZE; r! : \nat' 'r! = price~s?'
    expect_changes '["changed"]'
    expect_json '[.differences[].case.inputs.s.value]' '["small"]'
    axioms 0 "$PRICE" 'price~small = 1' 'price~small = 2' 'r! : \nat' 'r! = price~large'
}

test_loose_table_may_gain_an_argument() {
    version old.tex "$PRICE" 'price~small > 1' 'r! : \nat' 'r! = price~small'
    version new.tex "$PRICE" 'price~small > 1' 'r! : \nat' 'r! = price~small' 'SIZE ::= small | large | huge'
    ttf 0 diff old.tex new.tex
    ttf 0 diff new.tex old.tex
    sed -i 's/r! = price~small/r! = price~large/' new.tex
    ttf 1 diff old.tex new.tex
    version old.tex "$PRICE" true 's? : SIZE; r! : \nat' 'r! = price~s?'
    version new.tex "$PRICE" true 's? : SIZE; r! : \nat' 'r! = price~s?' 'SIZE ::= small | large | huge'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, .case.inputs.s.value], .operations[0].reason' $'["added","huge"]\nnull'
}

test_constant_that_inequalities_fix_is_two() {
    axioms 1 'c : \nat' '2 < c < 4' '3 < c < 5' 'x?, r! : \nat' 'r! = x? + c'
    expect_changes '["changed"]'
    axioms 0 'c : \nat' '2 < c < 4' '4 < c < 6' 'r! : \nat' 'r! = c \mod 2'
    axioms 1 'a, b : \nat' 'a + b = 9 \\ a - b = 1' 'a + b = 9 \\ a - b = 3' 'r! : \nat' 'r! = a'
    expect_json '[.differences[] | .old.outputs.r.value, .new.outputs.r.value]' '[5,6]'
}

test_tightened_axiom_removes_and_loosened_adds() {
    axioms 1 'c : \nat' 'c > 5' 'c > 6' 'r! : \nat' 'r! = c'
    expect_changes '["removed"]'
    expect_json '.differences[0] | [.old.constants.c.value, .new]' '[6,null]'
    axioms 1 'c : \nat' 'c = 5' 'c \in \{5, 8\}' 'r! : \nat' 'r! = c'
    expect_changes '["added"]'
    expect_json '.differences[0].new.outputs.r.value' 8
    axioms 1 'c : \nat' 'c > 5' 'c < 3' 'r! : \nat' 'r! = c'
    expect_changes '["added","removed"]'
    axioms 0 'c : \nat' 'c > 5' 'c \geq 6' 'r! : \nat' 'r! = c'
    axioms 0 'c : \nat' 'c > 5' 'c > 6' 'r! : \nat' 'r! = c' --set c=9
}

test_axiom_may_tighten_through_another_constant() {
    axioms 1 'c, floor : \nat' 'floor = 5 \\ c > floor' 'floor = 6 \\ c > floor' 'r! : \nat' 'r! = c'
    expect_changes '["removed"]'
    expect_json '.differences[0].old.constants.c.value' 6
    version old.tex 'c : \nat' 'c > 5' 'r! : \nat' 'r! = c'
    version new.tex 'c, k : \nat' 'c > k > 5' 'r! : \nat' 'r! = c'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, .old.constants.c.value]' '["removed",6]'
    version new.tex 'c, k : \nat' 'c > k > 4' 'r! : \nat' 'r! = c'
    ttf 0 diff old.tex new.tex
    version new.tex 'c, k : \nat' 'c > 5 \\ k = 100 \div (c - 6)' 'r! : \nat' 'r! = c'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[].old.constants.c.value] | unique' '[6]'
}

test_setting_holds_in_each_version() {
    axioms 1 'a, b : \nat' 'b = a \div 2' 'b = a \div 3' 'r! : \nat' 'r! = a' --set b=0
    expect_json '[.differences[] | .change, .case.constants.a.value]' '["added",2]'
}

test_new_constants_that_leave_a_set_free_are_no_difference() {
    version old.tex 'c : \nat' true 'x?, r! : G' 'r! = x?'
    version new.tex 'c : \nat; p, q : G; next : G \fun G' 'p \neq q' 'x?, r! : G' 'r! = x?'
    ttf 0 diff old.tex new.tex
}

test_axiom_about_an_unused_constant_is_no_difference() {
    axioms 0 'a, b : \nat' 'a < b' 'a + 1 < b' 'r! : \nat' 'r! = a'
    axioms 0 'a, b : \nat' 'b > 7' 'b < 7' 'r! : \nat' 'r! = a'
}

# Both allow every a. Together they allow only 0, where the results agree.
test_axioms_that_conflict_elsewhere_hide_nothing() {
    version old.tex 'a, b : \nat' 'b \geq 2 * a' 'r! : \nat' 'r! = a'
    version new.tex 'a, b : \nat' 'b \leq a' 'r! : \nat' 'r! = 3 * a'
    "$TTF" diff old.tex new.tex >out 2>err && fail 'they are not equivalent'
    expect_in out '0 equivalent'
}

test_size_of_a_given_set_is_compared() {
    version old.tex 'c : \nat' '\# G \leq 3' 'x?, y?, z? : G; r! : \nat' 'r! = \# \{ x?, y?, z? \}'
    version new.tex 'c : \nat' '\# G \leq 2' 'x?, y?, z? : G; r! : \nat' 'r! = min \{ 2, \# \{ x?, y?, z? \} \}'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, (.old.given.G | length)]' '["removed",3]'
}

test_abbreviation_and_constructor_domain_are_compared() {
    version old.tex 'c : \nat' 'c = 1' 'x? : LEVEL; r! : \nat' 'r! = x?' 'LEVEL == 1 \upto 3'
    version new.tex 'c : \nat' 'c = 1' 'x? : LEVEL; r! : \nat' 'r! = x?' 'LEVEL == 1 \upto 4'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, .case.inputs.x.value]' '["added",4]'
    local top
    for top in 2 3; do
        printf '%s\n' "\\begin{axdef} top : \\nat \\where top = $top + 1 \\end{axdef}" \
            '\begin{zed} T ::= none | some \ldata 1 \upto top \rdata \end{zed}' \
            '\begin{schema}{Op} t?, r! : T \where r! = t? \end{schema}' >$top.tex
    done
    ttf 1 diff 2.tex 3.tex --format json
    expect_json '[.differences[] | .change, .case.inputs.t.z]' '["added","some~4"]'
}

test_declaration_of_a_new_input_may_rule_out_constants() {
    version old.tex 'c : \nat' 'c < 9' 'r! : \nat' 'r! = c'
    version new.tex 'c : \nat' 'c < 9' 'spare? : 1 \upto c; r! : \nat' 'r! = c'
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, .old.constants.c.value]' '["removed",0]'
    version new.tex 'c : \nat' 'c < 9' 'spare? : 1 \upto 0; r! : \nat' 'r! = c'
    ttf 1 diff old.tex new.tex
    version new.tex 'c : \nat' 'c < 9' 'spare? : 0 \upto c; r! : \nat' 'r! = c'
    ttf 0 diff old.tex new.tex
}

test_new_input_ranges_over_the_sets_of_all_disjuncts() {
    printf '%s\n' '\begin{zed} Op \defs [r! : \nat | r! = 1] \end{zed}' >old.tex
    printf '%s\n' '\begin{zed} Op \defs [z? : 0 \upto 5; r! : \nat | r! = 1] \lor [z? : 6 \upto 7; r! : \nat | r! = z? - 5] \end{zed}' >new.tex
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.differences[] | .change, .case.inputs.z.value]' '["changed",7]'
}

run_tests

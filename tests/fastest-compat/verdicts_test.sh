#!/bin/bash
# Pruning, cases, constants and finite models.
# shellcheck source=tests/fastest-compat/harness.sh
source tests/fastest-compat/harness.sh

test_prunett_keeps_the_classes_of_negative_integers() {
    fastest locker 'selop StoreOk' 'addtactic StoreOk SP < weight? < 30' genalltt prunett
    expect_text out <<'END'
Generating test tree for 'StoreOk' operation.
Test Objective StoreOk_SP_1 pruned by
Contradiction(30 < 0)
Test Objective StoreOk_SP_2 pruned by
Contradiction(30 = 0)
Fastest cannot prune StoreOk_SP_3
Fastest cannot prune StoreOk_SP_4
Fastest cannot prune StoreOk_SP_5
END
    grep -qE '^Elapsed time \(prunett\): [0-9]+ miliseconds.$' err || fail "no time"
}

test_prunett_goes_on_to_the_parents_that_it_left_childless() {
    fastest forms 'selop NotIff' genalltt 'addtactic NotIff_DNF_1 MTS "c?" \{0\}' genalltt prunett
    expect_text out <<'END'
Generating test tree for 'NotIff' operation.
Test Objective NotIff_MTS_1 pruned. Explicit contradiction found.
Test Objective NotIff_MTS_2 pruned. Explicit contradiction found.
Test Objective NotIff_DNF_4 pruned. Explicit contradiction found.
Fastest cannot prune NotIff_DNF_2
Fastest cannot prune NotIff_DNF_3
Test Objective NotIff_DNF_1 pruned. Explicit contradiction found.
END
}

test_no_theorem_is_taken_at_its_word() {
    fastest forms loadelimtheorems 'selop Step' genalltt 'apply NatDef Step_DNF_1 "x"' 'apply Nonsense Step_DNF_2' \
        'searchtheorems Step_DNF_3' 'searchtheorems Step_DNF_4' 'showtt -x'
    expect_in out "Fastest cannot prune Step_DNF_1"
    expect_in out 'Contradiction(x \geq 5, x < 5)'
    expect_in out "Step_DNF_3 is empty, by"
    expect_in out "Step_DNF_4 is not empty"
    expect_equal "$(grep ' X$' out)" "  !______Step_DNF_2 X"
}

test_a_class_whose_children_are_all_empty_gets_its_own_case() {
    fastest locker 'selop Store' genalltt 'addtactic Store_DNF_3 SP = weight? \geq 30' genalltt 'prunefrom Store_SP_3' \
        genalltca
    expect_covered Store_DNF_1 Store_DNF_2 Store_DNF_3
    expect_in out "Trying to generate a test case for the class: Store_SP_1"
    expect_not_in out pruned
}

test_unprune_restores_the_path_and_the_subtree() {
    fastest locker 'selop Heavy' 'addtactic Heavy MTS "weight?" \{30\}' genalltt 'prunefrom Heavy_MTS_1' \
        'prunefrom Heavy_MTS_2' 'prunefrom Heavy_DNF_1' 'unprune Heavy_MTS_2' genalltca
    expect_covered Heavy_MTS_2
}

test_an_undecided_class_fails_with_its_cause_and_is_not_pruned() {
    local options=(--solver enum)
    cat >cubes.tex <<'END'
\begin{schema}{Cubes} a?, b?, c?, r! : \nat_1 \where a? * a? * a? + b? * b? * b? = c? * c? * c? \end{schema}
END
    fastest locker 'loadspec cubes.tex' 'selop Cubes' genalltt genalltca showtt
    expect_in out "Cubes_DNF_1 test case generation -> FAILED."
    expect_in out "!______Cubes_DNF_1"
    expect_in err "Cubes_DNF_1 is undecided: "
    ttf 3 --fastest script script --solver enum
}

test_a_value_holds_without_replaceaxdef() {
    fastest constants 'setaxdef low "3"' 'setaxdef admins "ann:USER" "\{ann\}"' 'selop Raise' genalltt genalltca \
        'showsch -tcl' 'showsch -tca' showaxdefvalues
    expect_equal "$(grep Missing out)" 'Warning: Missing value for "high" in Raise'
    boxes >listing
    expect_in listing 'Raise_DNF_1: n? > low; n? < low + step; u? \in admins'
    expect_in listing 'n? = 4; u? = ann'
    expect_not_in listing 'low ='
    expect_in out $'Variable\tValue'
    expect_in out $'admins\t\t\\{ ann \\}'
    expect_in out $'step\t\t2'
}

test_replaceaxdef_writes_the_values_into_the_classes() {
    fastest constants 'setaxdef low "7"' 'setaxdef low "3"' replaceaxdef 'selop Raise' 'addtactic Raise SP = n? > low' \
        genalltt 'showsch Raise_SP_3 -u 1'
    expect_boxes <<<'Raise_SP_3: n? > 3; n? < 3 + 2; u? \in admins; n? > 0; 3 > 0'
}

test_a_constant_without_a_value_gets_one_that_the_case_shows() {
    fastest constants 'selop Raise' 'addtactic Raise MTS "n?" \{8\}' genalltt 'prunefrom Raise_MTS_2' genalltca 'showsch -tca'
    expect_covered Raise_MTS_1
    expect_in out ' low = 7 '
}

test_a_value_must_suit_the_axioms_even_while_others_are_unset() {
    fastest constants 'setaxdef low "20"' 'setaxdef low "\{1\}"' 'setaxdef step "3"' 'setaxdef root "ann"' \
        'setaxdef none "1"' 'setaxdef low' showaxdefvalues
    expect_in out "it contradicts this"
    expect_equal "$(grep -c "The value of 'low' was not set." out)" 2
    expect_in out "'step' has its value from the specification"
    expect_in out "'root' is of a given type"
    expect_in out "'none' is not an axiomatic constant."
    expect_in out "Invalid parameters.  Try 'help'."
    expect_not_in out $'low\t'
}

test_a_new_value_renews_the_cases_unless_a_class_was_pruned_under_the_old() {
    fastest constants 'setaxdef low "3"' 'selop Raise' genalltt genalltca 'setaxdef low "5"' genalltca 'showsch -tca' \
        'addtactic Raise MTS "n?" \{2\}' genalltt prunett 'setaxdef low "1"'
    expect_in out ' n? = 6 '
    expect_in out "The value of 'low' cannot be replaced: Raise_MTS_1 was pruned under it."
}

test_a_finite_model_steers_the_case() {
    fastest locker 'selop Store' genalltt 'prunefrom Store_DNF_2' \
        'setfinitemodel Store_DNF_1 -fm "\num == \{-4, 41\}; PARCEL == \{box\}; size? == \{large\}"' \
        'setfinitemodel Store_DNF_3 -nzsize 2 -fm "\num == \{50\}; weight? == 70 \upto 70"' genalltca 'showsch -tca'
    boxes >listing
    expect_in listing 'p? = box; weight? =~\negate 4; size? = large'
    expect_in listing 'weight? = 70'
}

test_a_finite_model_without_a_case_proves_nothing() {
    fastest locker 'selop Heavy' genalltt 'setfinitemodel Heavy_DNF_1 -size 3' genalltca \
        'setfinitemodel Heavy_DNF_1 -size 0' 'setfinitemodel Heavy_DNF_1 -fm "3 == Seeds"'
    expect_covered Heavy_DNF_1
    expect_equal "$(grep -c "Invalid parameters" out)" 2
}

run_tests

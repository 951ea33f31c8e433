#!/bin/bash
# Operations, valid input spaces and the order of Fastest's DNF classes.
# shellcheck source=tests/fastest-compat/harness.sh
source tests/fastest-compat/harness.sh

# Each operation gets its tree by itself, so that none is kept as an atom of another.
classes_of() {
    local lines=() operation
    for operation; do
        lines+=("selop $operation" genalltt)
    done
    fastest forms "${lines[@]}" 'showsch -tcl'
}

test_an_operation_reads_and_sets_and_is_no_composition() {
    fastest forms showloadedops
    expect_equal "$(sed -n 's/^\* //p' out | xargs)" "In TwoLines ThreeLines Grouped Implies Iff NotIff Chain Whole \
Results Free Included After Conjunct Negated Premise Up Stay Never Up_SP_3 Step Weaker Try Both"
}

test_what_is_split_first_varies_slowest() {
    classes_of TwoLines ThreeLines Grouped
    expect_boxes <<'END'
TwoLines_DNF_1: a? = 1; b? = 1
TwoLines_DNF_2: a? = 1; b? = 2
TwoLines_DNF_3: a? = 2; b? = 1
TwoLines_DNF_4: a? = 2; b? = 2
ThreeLines_DNF_1: a? = 1; b? = 1; c? = 1
ThreeLines_DNF_2: a? = 1; b? = 2; c? = 1
ThreeLines_DNF_3: a? = 2; b? = 1; c? = 1
ThreeLines_DNF_4: a? = 2; b? = 2; c? = 1
ThreeLines_DNF_5: a? = 1; b? = 1; c? = 2
ThreeLines_DNF_6: a? = 1; b? = 2; c? = 2
ThreeLines_DNF_7: a? = 2; b? = 1; c? = 2
ThreeLines_DNF_8: a? = 2; b? = 2; c? = 2
Grouped_DNF_1: c? = 0; a? = 1; b? = 1
Grouped_DNF_2: c? = 0; a? = 1; b? = 2
Grouped_DNF_3: c? = 0; a? = 2; b? = 1
Grouped_DNF_4: c? = 0; a? = 2; b? = 2
END
}

test_negation_goes_to_the_atoms_and_stays() {
    classes_of Implies Iff NotIff Chain Whole
    expect_boxes <<'END'
Implies_DNF_1: \lnot a? = 1
Implies_DNF_2: b? = 1
Iff_DNF_1: \lnot a? = 1; \lnot b? = 1
Iff_DNF_2: a? = 1; b? = 1
NotIff_DNF_1: a? = 1; \lnot a? = 1
NotIff_DNF_2: a? = 1; \lnot b? = 1
NotIff_DNF_3: b? = 1; \lnot a? = 1
NotIff_DNF_4: b? = 1; \lnot b? = 1
Chain_DNF_1: \lnot a? < b?
Chain_DNF_2: \lnot b? < c?
Whole_DNF_1: \exists i : \nat @ i = a? \lor i = b?; c? = ( \IF a? > 0 \THEN 1 \ELSE 2 )
END
    expect_not_in err Warning
}

test_the_first_factor_varies_fastest_and_only_the_before_state_counts() {
    classes_of Included After
    expect_boxes <<'END'
Included_DNF_1: x = 0; a? = 1
Included_DNF_2: x = 9; a? = 1
Included_DNF_3: x = 0; a? = 2
Included_DNF_4: x = 9; a? = 2
After_DNF_1: a? = 1
END
}

test_an_invariant_multiplies_the_classes_of_a_disjunction() {
    classes_of Step
    # The factors are I, I or Q, P or I, and P or Q. Their 8 combinations give 4 lists of atoms.
    expect_boxes <<'END'
Step_DNF_1: x > 0; x < 9; x < 5
Step_DNF_2: x > 0; x < 9; x \geq 5; x < 5
Step_DNF_3: x > 0; x < 9; x < 5; x \geq 5
Step_DNF_4: x > 0; x < 9; x \geq 5
END
}

test_a_schema_in_a_predicate_is_unfolded_except_under_a_written_negation() {
    classes_of Conjunct Negated Premise
    expect_boxes <<'END'
Conjunct_DNF_1: x = 0; a? = 1
Conjunct_DNF_2: x = 9; a? = 1
Negated_DNF_1: a? = 1; \lnot Low
Premise_DNF_1: \lnot x > 0
Premise_DNF_2: \lnot x < 9
Premise_DNF_3: a? = 1
END
}

test_a_schema_that_is_not_unfolded_still_holds() {
    fastest forms 'selop Negated' 'addtactic Negated NR x \langle 4 \rangle' genalltt genalltca
    expect_covered Negated_NR_1 Negated_NR_3
}

test_a_dropped_branch_is_pointed_out() {
    classes_of Results Weaker Free
    expect_boxes <<'END'
Results_DNF_1: a? = 1
Weaker_DNF_1: x > 0; x < 9; x < 5
END
    expect_in err "drops the weakest branch of Results"
    expect_in err "drops the weakest branch of Weaker"
    expect_not_in err Free
}

test_a_selected_operand_stays_an_atom_that_is_enforced() {
    fastest forms 'selop Try' 'selpred Never' 'selpred Stay' genalltt 'showsch -tcl' 'showsch Try_VIS' genalltca
    expect_boxes <<'END'
Try_DNF_1: \pre Stay
Try_DNF_2: \pre Never
Try_VIS: \pre Stay \lor \pre Never
END
    expect_in out ' Stay\_ Decls'
    expect_covered Try_DNF_1
}

test_a_selected_state_stays_an_inclusion_that_is_enforced() {
    fastest forms 'selop Step' 'selpred Low' 'addtactic Step NR x \langle 9 \rangle' genalltt 'showsch Step_VIS' genalltca
    expect_in out ' Low '
    expect_equal "$(grep -c Low out)" 1 "the number of inclusions"
    expect_boxes <<<'Step_VIS: x < 5 \lor x \geq 5'
    expect_covered Step_NR_1 Step_NR_4
}

test_no_result_leaks_into_the_input_space_of_a_pasted_class() {
    fastest forms 'selop Up_SP_3' genalltt 'showsch Up_SP_3_VIS'
    expect_text out <<'END'
Generating test tree for 'Up_SP_3' operation.

\begin{schema}{Up\_ SP\_ 3\_ VIS}\\
 u : \num 
\where
 u > \negate 1
\end{schema}

END
}

test_the_configuration_file_sets_the_limits() {
    mkdir -p lib/conf
    printf 'SERVER=none\nMAX_DNF_CLASSES=3\nMAX_DNF_PREDS_TO_MULTIPLY = 4\n' >lib/conf/fastest.conf
    classes_of ThreeLines Step
    expect_equal "$(boxes | cut -d: -f1 | xargs)" "ThreeLines_DNF_1 ThreeLines_DNF_2 ThreeLines_DNF_3"
    expect_in err "the DNF of ThreeLines was cut short at 3 classes"
    expect_in out "DNF too large for operation Step; select other operations to avoid DNF explosion."
    echo MAX_DNF_CLASSES=many >fastest.conf
    ttf 2 --fastest </dev/null
    expect_in err "fastest.conf:1:17: error: MAX_DNF_CLASSES needs a number"
}

run_tests

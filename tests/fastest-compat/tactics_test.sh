#!/bin/bash
# The rows of Fastest's tactics, their numbers, and the strategies that choose them.
# shellcheck source=tests/fastest-compat/harness.sh
source tests/fastest-compat/harness.sh

# Each tactic gets a new tree.
rows_of() {
    local lines=() tactic
    for tactic; do
        lines+=('selop Mix' "addtactic Mix $tactic" genalltt 'showsch -tcl' reset 'loadspec tactics.tex')
    done
    fastest tactics "${lines[@]}"
}

# The classes of showtt, in its order, without the operation's name.
expect_tree() {
    expect_equal "$(sed -n 's/.*!______[A-Za-z]*_//p' out | xargs)" "$*" "the tree"
}

test_extensions_and_free_types() {
    rows_of 'FT c' 'ISE c \in \{blue, red\}' 'SSE cs \subseteq \{red, green\}' 'PSSE cs \subset \{red, green\}' \
        'MTS "m + n" \{7, 3\}'
    expect_boxes <<'END'
Mix_FT_1: c = red
Mix_FT_2: c = green
Mix_FT_3: c = blue
Mix_ISE_1: c = blue
Mix_ISE_2: c = red
Mix_SSE_1: cs = \{ \}
Mix_SSE_2: cs = \{ green \}
Mix_SSE_3: cs = \{ red \}
Mix_SSE_4: cs = \{ red , green \}
Mix_PSSE_1: cs = \{ \}
Mix_PSSE_2: cs = \{ green \}
Mix_PSSE_3: cs = \{ red \}
Mix_MTS_1: m + n = 7
Mix_MTS_2: m + n = 3
Mix_MTS_3: m + n \notin \{ 7 , 3 \}
END
}

test_numeric_ranges_start_at_the_first_point_and_are_not_sorted() {
    rows_of 'NR m \langle -5 \rangle' 'NR m \langle 8, 2, 9 \rangle'
    expect_boxes <<'END'
Mix_NR_1: m < \negate 5
Mix_NR_2: m = \negate 5
Mix_NR_3: m > \negate 5
Mix_NR_1: m = 8
Mix_NR_2: m < 8
Mix_NR_3: m > 8; m < 2
Mix_NR_4: m = 2
Mix_NR_5: m > 2; m < 9
Mix_NR_6: m = 9
Mix_NR_7: m > 9
END
}

test_the_last_existential_class_is_the_complement_of_the_others() {
    rows_of 'WEQ "\exists i: \nat @ i = m \lor i = n" "i==\{1,2\}"' 'SEQ "\lnot (\forall j: \nat @ j \neq m)" "\nat==\{4\}"'
    expect_boxes <<'END'
Mix_WEQ_1: 1 = m
Mix_WEQ_2: 2 = m
Mix_WEQ_3: 1 = n
Mix_WEQ_4: 2 = n
Mix_WEQ_5: 1 \neq m; 2 \neq m; 1 \neq n; 2 \neq n
Mix_SEQ_1: 4 = m; \lnot ( \exists j : \nat | j \neq 4 @ j = m )
Mix_SEQ_2: \lnot ( 4 = m \land \lnot ( \exists j : \nat | j \neq 4 @ j = m ) )
END
}

test_a_partition_takes_the_operands_of_the_top_operator() {
    rows_of 'SP < m<n' 'SP \in c \in cs \cup ds \cup \{red\}' 'SP \# \# cs' 'SP \rres (f \oplus g) \rres ds'
    expect_boxes <<'END'
Mix_SP_1: m < 0; n < 0
Mix_SP_2: m < 0; n = 0
Mix_SP_3: m < 0; n > 0
Mix_SP_4: m = 0; n > 0
Mix_SP_5: m > 0; n > 0
Mix_SP_1: cs \cup ds \cup \{ red \} = \{ c \}
Mix_SP_2: cs \cup ds \cup \{ red \} \neq \{ c \}; c \in cs \cup ds \cup \{ red \}
Mix_SP_1: \# cs = 0
Mix_SP_2: \# cs = 1
Mix_SP_3: \# cs > 1
Mix_SP_1: f \oplus g = \{ \}
Mix_SP_2: f \oplus g \neq \{ \}; ds = \{ \}
Mix_SP_3: f \oplus g \neq \{ \}; ds = \ran ( f \oplus g )
Mix_SP_4: f \oplus g \neq \{ \}; ds \neq \{ \}; ds \subset \ran ( f \oplus g )
Mix_SP_5: f \oplus g \neq \{ \}; ds \neq \{ \}; ds \cap \ran ( f \oplus g ) = \{ \}
Mix_SP_6: f \oplus g \neq \{ \}; \ran ( f \oplus g ) \subset ds
Mix_SP_7: f \oplus g \neq \{ \}; ds \cap \ran ( f \oplus g ) \neq \{ \}; \lnot ds \subseteq \ran ( f \oplus g ); \lnot \ran ( f \oplus g ) \subseteq ds
END
}

test_every_partition_is_well_typed_and_has_fastests_number_of_cases() {
    rows_of 'SP > m < n' 'SP \leq m < n' 'SP \geq m < n' 'SP = m < n' 'SP \neq m < n' 'SP + m + n' \
        'SP \cup ds \cup \{red\}' 'SP \cap cs \cup ds' 'SP \setminus cs \cup ds' 'SP \oplus f \oplus g' \
        'SP \dres cs \dres f' 'SP \ndres cs \dres f' 'SP \notin c \in \{blue, red\}' 'SP \extract ns \extract s' \
        'SP \cat s \cat t'
    expect_not_in out warning
    expect_equal "$(boxes | awk '/_1:/ && n { print n; n = 0 } { n++ } END { print n }' | xargs)" \
        "5 8 8 3 8 11 8 8 8 8 7 7 2 7 15"
}

test_a_partition_that_makes_no_sense_still_takes_its_numbers() {
    fastest tactics 'selop Mix' 'addtactic Mix SP = \# cs = k' genalltt 'addtactic Mix_SP_3 SP < c \in \{blue, red\}' \
        genalltt showtt 'showsch Mix_SP_8'
    expect_in out "warning: this partition does not suit Mix: k is not declared"
    expect_tree SP_1 SP_2 SP_3 SP_4 SP_5 SP_6 SP_7 SP_8
    expect_boxes <<<'Mix_SP_8: false'
}

test_a_tactic_on_an_output_asks_for_a_run_that_gives_it() {
    fastest tactics 'selop Mix' 'addtactic Mix FT c!' genalltt 'addtactic Mix_FT_2 FT c' genalltt \
        'prunefrom Mix_FT_1' 'prunefrom Mix_FT_3' genalltca 'showsch Mix_FT_2'
    expect_boxes <<<'Mix_FT_2: \pre [ Mix | c! = green ]'
    expect_covered Mix_FT_5
}

test_refusals_change_nothing() {
    fastest tactics 'selop Mix' 'addtactic Mix SP < n < m' 'addtactic Mix SP \bigcup cs' 'addtactic Mix SP \# m < n' \
        'addtactic Mix SP < m < ]' 'addtactic Mix SP < zz < 1' 'addtactic Mix ISE c \in \{red\}' 'addtactic Mix FT m' \
        'addtactic Mix NR m \langle \rangle' 'addtactic Mix CE' 'addtactic Mix DNF' genalltt showtt
    expect_in out "this term is not in the specification"
    expect_in out "this predicate is not in Mix"
    expect_equal "$(grep -c '^Error at parsing arguments.$' out)" 9
    expect_tree
}

test_children_are_numbered_at_once_and_then_extended_depth_first() {
    fastest forms 'selop Implies' 'addtactic Implies MTS "a?" \{1\}' 'addtactic Implies NR b? \langle 0 \rangle' \
        genalltt showtt
    expect_tree DNF_1 MTS_1 NR_3 NR_4 NR_5 MTS_2 NR_6 NR_7 NR_8 DNF_2 MTS_9 NR_11 NR_12 NR_13 MTS_10 NR_14 NR_15 NR_16
}

test_later_tactics_extend_the_unpruned_leaves_and_reuse_no_number() {
    fastest locker 'selop Store' genalltt 'addtactic Store_DNF_1 FT size?' genalltt 'prunebelow Store_DNF_1' \
        'prunefrom Store_DNF_2' 'addtactic Store MTS "weight?" \{0\}' genalltt showtt
    expect_tree DNF_1 MTS_4 MTS_5 DNF_3 MTS_6 MTS_7
}

test_a_tactic_may_follow_the_cases() {
    fastest locker 'selop Heavy' genalltt genalltca 'addtactic Heavy MTS "weight?" \{30\}' genalltt genalltca showtt
    expect_tree DNF_1 MTS_1 MTS_1_TCASE MTS_2 MTS_2_TCASE
}

test_a_users_table_replaces_the_built_in_one() {
    cat >stdpartition.spf <<'END'
% Line breaks mean nothing.
+ : operator(x,y); x \in \{0, 1\},
  y = x;  x > y; end operator;
END
    rows_of 'SP + m + n' 'SP < m < n'
    expect_boxes <<'END'
Mix_SP_1: m \in \{ 0 , 1 \}; n = m
Mix_SP_2: m > n
END
    expect_in out "there is no standard partition for this operator"
    echo '+ : operator(x, y); x = y;' >stdpartition.spf
    ttf 2 --fastest </dev/null
    expect_in err "stdpartition.spf:1:1: error: this partition needs 'end operator;'"
}

test_a_strategy_spends_its_budget_on_the_leaves_that_mention_a_candidate() {
    fastest locker 'selop Store' genalltt 'applystrategy NROnly Store 1' genalltt showtt
    expect_tree DNF_1 NR_1 NR_2 NR_3 NR_4 NR_5 DNF_2 DNF_3
    fastest locker 'selop Store' genalltt 'applystrategy NROnly Store 9' genalltt showtt 'showsch Store_NR_6'
    expect_tree DNF_1 NR_1 NR_2 NR_3 NR_4 NR_5 DNF_2 DNF_3 NR_6 NR_7 NR_8 NR_9 NR_10
    expect_boxes <<<'Store_NR_6: weight? = \negate 2147483648'
}

test_a_whole_strategy_generates_and_prunes() {
    # Of the 8 cases of weight? \geq 30, only the last two have a positive right side.
    fastest locker 'selop Heavy' 'applystrategy Matematica Heavy' showtt 'applystrategy Best Heavy'
    expect_tree DNF_1 SP_7 SP_8
    expect_in out "There is no strategy 'Best'. The built-in ones are FTOnly, SPOnly,"
}

test_the_second_step_gets_a_new_budget_and_the_third_does_not() {
    # SP on p? \notin \dom stored, then NR on weight?, and no FT on size?.
    fastest locker 'selop StoreOk' 'applystrategy TestingFuerte StoreOk 1' showtt
    expect_tree DNF_1 SP_1 NR_3 NR_4 NR_5 SP_2 NR_8 NR_9 NR_10
}

test_a_users_program_may_branch_loop_and_call_others() {
    cat >strategies.ftsdl <<'FILE'
STRATEGY Unused
  WHILE(TI > 0)
END

STRATEGY Mine
  genalltt
  FOREACH(e:getSPExpressions(OP))
    FOREACH(leaf : treeRoot(OP).leaves())
      IF(APPLIED == 2 * TI - (3 - 2))
        applystrategy FTOnly (TI-1)
        exit
      ELSE IF(e IN leaf)
        addtactic leaf SP e.op e
      END
    END
  END
END

STRATEGY Ends
  FOREACH(v:getNRVariables(OP))
    IF(TI > 1)
      exit
    ELSE
      addtactic OP NR v v.ran
    END
  END
END
FILE
    # With TI = 1 it stops after one tactic, and leaves FT no budget.
    fastest locker 'selop Store' 'applystrategy Mine Store' 'applystrategy Ends Store_DNF_3' 'applystrategy Ends Store 2' \
        genalltt showtt
    expect_tree DNF_1 SP_1 SP_2 DNF_2 DNF_3 NR_3 NR_4 NR_5 NR_6 NR_7
}

test_a_faulty_program_is_refused_at_its_place() {
    local program
    for program in 'WHILE(TI > 0)' 'IF(TI)\nEND' 'IF(1 > 0)' 'addtactic OP FT v' 'addtactic OP FT 3' 'applystrategy Bad 1' \
        'FOREACH(n:OP.leaves())\nEND' 'FOREACH(n)\nEND' 'applystrategy FTOnly 1 2'; do
        printf 'STRATEGY Bad\n%b\nEND\n' "$program" >strategies.ftsdl
        fastest locker 'selop Heavy' 'applystrategy Bad Heavy'
        sed -n 's/^strategies.ftsdl:\([0-9:]*\): error:/\1/p' out >>errors
    done
    expect_text errors <<'END'
2:1 expected IF, FOREACH, addtactic, applystrategy, genalltt, prunett, exit or END
2:3 expected a condition
1:10 this block needs an END, and may lie at most 20 deep
2:17 expected OP, TI, APPLIED, a number or a variable of FOREACH
2:17 expected a candidate, or its .op or .ran
2:15 one command may run at most 100 programs
2:14 expected an operation with a tree, which genalltt makes
2:8 expected (NAME : LIST)
2:24 expected the end of the line
END
}

test_addstrategy_reads_its_answers_from_the_input() {
    fastest locker 'selop Heavy' 'addstrategy Heavy SP NR' n java y byte showtt 'showsch -tcl'
    expect_boxes <<'END'
Heavy_DNF_1: weight? \geq 30
Heavy_NR_3: weight? > \negate 128; weight? < 127
Heavy_NR_4: weight? = 127
Heavy_NR_5: weight? > 127
END
    fastest locker 'selop StoreOk' 'addstrategy StoreOk FTFull' showtt 'addstrategy StoreOk FT' perhaps
    expect_tree DNF_1 FT_1 FT_2 FT_3
    expect_in out "the answer must be one of y, n"
}

run_tests

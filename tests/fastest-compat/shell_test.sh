#!/bin/bash
# Fastest's prompt, messages and layouts.
# shellcheck source=tests/fastest-compat/harness.sh
source tests/fastest-compat/harness.sh

test_errors_go_to_the_output_and_the_script_goes_on() {
    printf '%s\r\n' '' 'Selop X' genalltt 'loadspec' 'eval 2 \in 1 \upto 3' 'eval 1 = 2' QUIT 'eval 1 = 1' >script
    ttf 0 --fastest <script
    sed -i -e 1d -e '$d' out
    expect_text out <<'END'
Fastest> Fastest> Invalid command.  Try 'help'.
Fastest> There is no specification loaded.
Fastest> Invalid parameters.  Try 'help'.
Fastest> true
Fastest> false
END
    expect_text err </dev/null
}

test_a_script_file_stops_at_its_first_error() {
    printf '%s\n' 'eval 1 = 1' 'selop X' 'eval 1 = 2' >script
    ttf 2 --fastest script script
    expect_in out "script:2:1: error: the script stops here"
    expect_not_in out false
}

test_a_specification_that_does_not_load_leaves_the_old_one() {
    printf '%s\n' '\begin{schema}{S} x : NONE \end{schema}' >bad.tex
    fastest locker 'loadspec bad.tex' 'loadspec absent.tex' showloadedops
    expect_in out "bad.tex:1:23: error: NONE is not declared"
    expect_equal "$(grep -c 'The specification was not loaded.' out)" 2
    expect_in out '* Store'
}

test_selop_and_selpred_cancel_each_other_and_genalltt_clears_the_operations() {
    fastest locker selopall 'selpred Taken' 'selpred Wall' 'unselop Heavy' showselops version showselpreds version \
        'selop Taken' 'unselpred Wall' showselpreds unselallops 'selop Heavy' genalltt showselops 'selop Wall'
    expect_equal "$(sed 's/^ttf .*/-/' out | tr '\n' '|')" "* StoreOk|* Store|-|* Taken|* Wall|-|\
Generating test tree for 'Heavy' operation.|'Wall' is not a loaded operation.|"
}

test_reset_restarts_the_numbers() {
    local lines=('selop Store' 'addtactic Store FT size?' genalltt)
    fastest locker "${lines[@]}" reset showtt 'loadspec locker.tex' "${lines[@]}" showtt
    expect_in out "There is no specification loaded."
    expect_equal "$(grep -o 'FT_.*' out | sed -n '1p;$p' | xargs)" "FT_1 FT_9"
}

test_the_layout_of_a_tree() {
    fastest locker 'selop Store' 'selop Heavy' 'selop Taken' 'unselop Heavy' 'unselop Taken' genalltt \
        'addtactic Store_DNF_1 MTS "weight?" \{40\}' 'addtactic Store_DNF_3 MTS "weight?" \{40\}' genalltt \
        'prunefrom Store_DNF_2' genalltca 'showtt -x -p Store -o all' 'showtt -o live'
    tr '\t' '>' <all | sed 's/$/$/' >drawn
    expect_text drawn <<'END'
$
Store_VIS$
  !______Store_DNF_1$
  |>  !______Store_MTS_1 X$
  |>  !______Store_MTS_2$
  |>  >  !______Store_MTS_2_TCASE$
  |>$
  |$
  !______Store_DNF_2 X$
  !______Store_DNF_3$
  >  !______Store_MTS_3$
  >  |>  !______Store_MTS_3_TCASE$
  >  |$
  >  !______Store_MTS_4$
  >  >  !______Store_MTS_4_TCASE$
END
    grep -v ' X$' all | expect_text live
}

test_the_layout_of_a_case() {
    cat >one.tex <<'END'
\begin{zed} [DAY] \end{zed}
\begin{schema}{Book}
  d? : DAY; slots : DAY \cross \num \pfun \power \nat; none : \power DAY; n?, n! : \num
\where
  slots = \{ (d?, n?) \mapsto \emptyset \} \\ n? + 1 = 0 \\ none = \emptyset
\end{schema}
END
    fastest locker 'loadspec one.tex' 'selop Book' genalltt genalltca 'showsch -tca -o cases.tex'
    sed '${/^% Written by ttf/d}' cases.tex >unmarked.tex
    expect_text unmarked.tex <<'END'
\documentclass{article}
\usepackage{czt}
\begin{document}


\begin{schema}{Book\_ DNF\_ 1\_ TCASE}\\
 Book\_ DNF\_ 1 
\where
 slots = \{ ( ( day1 \mapsto \negate 1 ) \mapsto \emptyset ) \} \\
 none =~\emptyset \\
 d? = day1 \\
 n? =~\negate 1
\end{schema}

\end{document}

END
}

test_ancestors_are_merged_outermost_first() {
    fastest locker 'selop Heavy' 'addtactic Heavy MTS "weight?" \{40\}' genalltt 'showsch Heavy_MTS_1' \
        'showsch Heavy_MTS_1 -u 1' 'showsch Heavy_MTS_1 -u 2' 'showsch Heavy_MTS_1 -u -1'
    expect_equal "$(sed -n '/^.begin/,/^.where/{/^ /p}' out | tr -d '\n')" \
        ' Heavy\_ DNF\_ 1  Heavy\_ VIS '"$(printf ' stored : PARCEL \\pfun \\nat \\\\ open : \\power SIZE \\\\ weight? : \\num %.0s' 1 2)"
    expect_boxes <<'END'
Heavy_MTS_1: weight? = 40
Heavy_MTS_1: weight? \geq 30; weight? = 40
Heavy_MTS_1: weight? \geq 30; weight? = 40
Heavy_MTS_1: weight? \geq 30; weight? \geq 30; weight? = 40
END
}

test_what_is_printed_can_be_read_again() {
    fastest tactics 'selop Mix' 'addtactic Mix SP \cat s \cat t' 'addtactic Mix NR m \langle -1 \rangle' genalltt \
        'showspec -o plain.tex' 'showspec -u -o unfolded.tex' 'showsch -tcl -u -1 -o classes.tex'
    expect_in classes.tex 'Mix\_ NR\_ 60'
    ttf 0 check plain.tex classes.tex
    ttf 0 check unfolded.tex
}

test_bad_options_are_refused() {
    fastest locker 'selop Heavy' genalltt 'showtt -p Taken' 'showtt -o' 'showsch' 'showsch -tcl -u many' 'showsch None' \
        'showtt -o absent/tree' 'prunefrom Heavy' 'genalltt now'
    expect_equal "$(grep -c "^Invalid parameters.  Try 'help'.$" out)" 5
    expect_in out "'None' is not a schema, a test class or a test case."
    expect_in out "absent/tree"
    expect_in out "'Heavy' is an operation, and not a test class."
}

test_a_missing_genalltt_is_pointed_out() {
    fastest locker 'selop Heavy' genalltca
    expect_in err "Heavy is waiting for genalltt."
}

test_the_refinement_commands_name_their_replacement() {
    fastest locker 'loadrefrule a.atcal' 'refine Store to test unit implemented in perl with a' 'runtest X' compile
    expect_equal "$(grep -c 'ttf run SPEC -- ADAPTER' out)" 4
}

run_tests

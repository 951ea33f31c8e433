#!/usr/bin/env bash
# The formats for people, as far as that needs neither TeX nor a browser.
source tests/export/harness.sh

test_latex_type_checks_beside_the_specification() {
    ttf 0 gen "$LIBRARY" -o whole.tex
    expect_in whole.tex '\documentclass'
    ttf 0 check "$LIBRARY" whole.tex
    ttf 0 gen "$LIBRARY" --negative --cases 2 --format latex-fragment -o fragment.tex
    expect_not_in fragment.tex '\begin{document}'
    ttf 0 check "$LIBRARY" fragment.tex
}

test_a_case_in_latex_has_that_case_as_its_binding() {
    ttf 0 gen "$SPECS/gate.tex" -o cases.tex
    ttf 0 solve "$SPECS/gate.tex" cases.tex --schema '.*_TCASE' --format json
    expect_json '[cases | [.state.gate.value, .outputs.sound.value]]' '[["shut","click"],["open","buzz"]]'
}

test_latex_of_a_saved_suite_declares_its_elements() {
    ttf 0 gen "$LIBRARY" --strategy dnf -o suite.json
    ttf 1 run "$LIBRARY" --suite suite.json -o results.tex -- false
    expect_in results.tex 'Result: \textbf{failed}'
    ttf 0 check "$LIBRARY" results.tex
}

test_users_text_stays_text_in_latex() {
    awkward_run latex results.tex
    expect_in results.tex '\textless{}b\textgreater{}\&amp; "q" \textbackslash{}bye \$\#\%\_\textasciicircum{}'
    ttf 0 check "$SPECS/gate.tex" results.tex
}

test_the_page_is_self_contained_and_holds_no_markup_of_the_users() {
    awkward_run html report.html
    expect_in report.html '&lt;b&gt;&amp;amp;'
    expect_not_in report.html '<b>'
    ! grep -E 'src=|href=|url\(|@import|https?:' report.html || fail "the page refers to something else"
}

test_trees_have_each_class_under_its_parent() {
    ttf 0 gen "$SPECS/gate.tex" -o tree.dot
    expect_in tree.dot 'n1 [label="Pay_DNF_1  (covered)\lgate = shut\l"'
    expect_equal "$(grep -o 'n. -> n.' tree.dot | paste -sd ,)" 'n0 -> n1,n0 -> n2'
    ttf 0 gen "$SPECS/gate.tex" --format dirtree
    expect_in out '.1 {Pay}.'
    expect_in out ".2 {Pay\\_DNF\\_2\\quad \$gate = open\$}\\DTcomment{covered}."
}

test_a_full_disk_is_an_error_in_every_format() {
    local format
    for format in html latex dirtree dot; do
        ttf 2 gen "$SPECS/gate.tex" --format $format -o /dev/full
        expect_in err 'No space left on device'
    done
}

test_a_report_that_is_cut_off_leaves_the_old_one() {
    mkdir folder
    echo old >folder/report.html
    (ulimit -f 8 && ttf 2 gen "$SPECS/gate.tex" -o folder/report.html) || exit
    expect_equal "$(cat folder/report.html) $(ls -A folder)" 'old report.html'
}

run_tests

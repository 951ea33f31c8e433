#!/usr/bin/env bash
# Large inputs that take the short cuts for their size. The answers are checked, and a limit on CPU time is the
# only clock.
source tests/cli/harness.sh

ulimit -t 120

test_a_long_display_has_just_its_members() {
    local members
    members=$( (seq 40 -1 -5; seq 50 3 80; seq 100 140; echo 7) | paste -sd,)
    cat >set.tex <<END
\begin{zed} S == \{ $members \} \end{zed}
\begin{theorem}{Exact} \vdash? \forall x : \num @ x \in S \iff
  (-5 \leq x \leq 40 \lor 100 \leq x \leq 140 \lor (50 \leq x \leq 80 \land x \mod 3 = 2)) \end{theorem}
\begin{theorem}{Short} \vdash? \forall x : \num | x \in S @ x \leq 139 \end{theorem}
\begin{theorem}{Gapless} \vdash? \forall x : 30 \upto 41 @ x \in S \end{theorem}
END
    ttf 1 prove set.tex --prune solver --format json
    expect_json '[.conjectures[].status]' '["proved","refuted","refuted"]'
    expect_json '[.conjectures[].case.hidden.x.value]' '[null,140,41]'
}

test_a_long_table_gives_its_own_results() {
    local pairs='' items='' i
    for i in {60..1}; do pairs+="$((i > 40 ? 2 * i : i)) \mapsto $((3 * i)), "; done
    for i in {2..50}; do items+=", $((i * i))"; done
    cat >table.tex <<END
\begin{zed} T == \{ $pairs 0 \mapsto 0 \} \end{zed}
\begin{zed} U == \{ $pairs 7 \mapsto 0 \} \end{zed}
\begin{zed} Q == \langle 1 $items \rangle \end{zed}
\begin{theorem}{Low} \vdash? \forall x : \nat | x \leq 40 @ T~x = 3 * x \end{theorem}
\begin{theorem}{High} \vdash? \forall x : \nat | x > 40 \land x \in \dom T @ 2 * T~x = 3 * x \end{theorem}
\begin{theorem}{Items} \vdash? \forall x : \nat | 1 \leq x < 50 @ Q~(x + 1) - Q~x = 2 * x + 1 \end{theorem}
\begin{theorem}{Last} \vdash? \forall x : \nat | x \in \dom T @ T~x \neq 180 \end{theorem}
\begin{theorem}{Gap} \vdash? \forall x : \nat | 82 \leq x \leq 84 @ T~x > 0 \end{theorem}
\begin{theorem}{Twice} \vdash? \forall x : \nat | 1 \leq x \leq 40 @ U~x \geq 0 \end{theorem}
END
    ttf 1 prove table.tex --prune solver --format json
    expect_json '[.conjectures[].status]' '["proved","proved","proved","refuted","undefined","undefined"]'
    expect_json '[.conjectures[3:][].case.hidden.x.value]' '[120,83,7]'
}

test_diff_finds_the_one_new_conjunct_among_thousands() {
    local size
    for size in 1500 1501; do
        {
            printf '%s\n' '\begin{schema}{Sieve} in?, out! : \num \where out! = in?'
            for ((i = 1; i <= size; i++)); do printf '\\\\ in? \\neq %d\n' $((2 * i)); done
            printf '%s\n' '\end{schema}'
        } >"$size.tex"
    done
    ttf 1 diff 1500.tex 1501.tex --timeout 100
    expect_in out 'removed when in? = 3002'
    expect_in out '1 difference, and it is proved that there are no others'
}

test_diff_finds_a_change_past_the_cases_that_it_makes() {
    local bands='' i
    for i in {1..60}; do bands+="\\IF in? < $((10 * i)) \\THEN $i \\ELSE "; done
    printf '\\begin{schema}{Band} in?, out! : \\num \\where out! = %s 0 \\end{schema}\n' "$bands" >old.tex
    sed 's/THEN 57 /THEN 75 /' old.tex >new.tex
    ttf 1 diff old.tex new.tex --format json
    expect_json '[.operations[0] | .old_cases, .reason]' '[40,null]'
    ttf 1 diff old.tex new.tex
    expect_in out 'in? < 570'
}

test_a_chain_of_compositions_adds_up() {
    {
        printf '%s\n' '\begin{schema}{Tank} level : \nat \end{schema}' \
            "\\begin{schema}{Fill} \\Delta Tank \\where level' = level + 5 \\end{schema}" \
            "\\begin{schema}{Leak} \\Delta Tank \\where level' = level - 2 \\end{schema}" '\begin{zed} Day \defs Leak'
        for _ in {1..50}; do printf '%s\n' '\semi Fill \semi Leak'; done
        printf '%s\n' '\end{zed}' "\\begin{theorem}{Sum} \\vdash? \\forall Day @ level' = level + 148 \\end{theorem}" \
            "\\begin{theorem}{Start} \\vdash? \\forall Day @ level \\geq 3 \\end{theorem}"
    } >day.tex
    ttf 1 prove day.tex --format json
    expect_json '[.conjectures[].status]' '["proved","refuted"]'
}

run_tests

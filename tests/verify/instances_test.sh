#!/usr/bin/env bash
# A generic constant is a function of the sets that it is given.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh
# shellcheck source=tests/verify/conjectures.sh
source tests/verify/conjectures.sh

generics() {
    cat <<'END'
\begin{zed} [USER] \\ OWNER == USER \\ COUNT == \nat \end{zed}
\begin{gendef}[X] default : X \end{gendef}
\begin{gendef}[X] chosen : \power X \end{gendef}
\begin{gendef}[X, Y] link : X \rel Y \end{gendef}
END
}

test_instances_at_equal_sets_are_equal() {
    generics >spec.tex
    expect_answers <<'END'
proved default[COUNT] = default[\nat]
proved \forall u : OWNER | u = default[OWNER] @ u = default
proved default[1 \upto 3] = default[\{ 3, 2, 1 \}]
proved default[\nat] = default[\{ n : \num | n \geq 0 \}]
proved chosen[\{ u : USER \}] = chosen[USER]
proved link[1 \upto 2, COUNT] = link[\{ 2, 1 \}, \nat]
END
}

test_instances_at_different_sets_are_independent() {
    generics >spec.tex
    expect_answers <<'END'
refuted default[1 \upto 3] = default[\{ 3, 2 \}]
refuted default[1 \upto 3] \neq default[\{ 3, 2 \}]
refuted default[\nat] = default[\nat_1]
refuted link[1 \upto 2, 1 \upto 2] = link[\{ 2, 1 \}, 1 \upto 3]
END
}

test_sets_may_be_equal_for_some_values_of_the_constants() {
    generics >spec.tex
    printf '%s\n' '\begin{axdef} low, high : \nat \end{axdef}' >>spec.tex
    expect_answers <<'END'
proved low = high \implies default[0 \upto low] = default[0 \upto high]
refuted default[0 \upto low] = default[0 \upto high]
END
}

test_an_axiom_about_one_instance_holds_of_an_equal_one() {
    generics >spec.tex
    printf '%s\n' '\begin{zed} default[\{ 5, 6, 7 \}] = 6 \end{zed}' >>spec.tex
    expect_answers <<'END'
proved default[5 \upto 7] = 6
refuted default[5 \upto 8] = 6
END
}

test_an_instance_in_one_conjecture_says_nothing_of_the_parameter_of_another() {
    generics >spec.tex
    expect_answers <<'END'
proved [X] \vdash? default[X] \in X
refuted [X] \vdash? X \neq \emptyset
END
}

test_parameters_may_depend_on_variables() {
    generics >spec.tex
    expect_answers <<'END'
proved \forall s, t : \power_1 \nat | s = t @ default[s] = default[t]
proved \forall s, t : \power \nat @ chosen[s \cup t] = chosen[t \cup s]
END
    printf '%s\n' '\begin{zed} \vdash? \forall s, t : \power \nat @ chosen[s] = chosen[t] \end{zed}' >>spec.tex
    "$TTF" prove spec.tex --timeout 1 --format json >out
    expect_json '[.summary.proved, .summary.undefined, (.conjectures | length)]' '[0,0,1]'
}

test_a_type_in_a_generic_paragraph_means_the_actual_set() {
    cat >spec.tex <<'END'
\begin{schema}{Cell}[X] x : X \end{schema}
\begin{zed} Other[X] \defs \lnot Cell[X] \\ Either[X] \defs Cell[X] \lor [y : X] \end{zed}
\begin{zed} Lists[X] == \{ s : \seq X \} \cup \dom items \\ Cells[X] == Cell[X] \cup \bigcap \emptyset \end{zed}
END
    expect_answers <<'END'
proved \lblot x == 2 \rblot \notin Other[\{ 1 \}]
proved \lblot x == 1, y == 2 \rblot \notin Either[\{ 1 \}]
proved \lblot x == 1, y == 1 \rblot \in Either[\{ 1 \}]
proved \langle 2 \rangle \notin Lists[\{ 1 \}]
proved \lblot x == 2 \rblot \notin Cells[\{ 1 \}]
END
}

test_versions_that_write_a_set_differently_are_equivalent() {
    local version
    # shellcheck disable=SC1003 # LaTeX
    for version in 'old 1 \upto 3' 'new \{ 3, 2, 1 \}' 'other 1 \upto 4'; do
        generics >"${version%% *}.tex"
        printf '\\begin{schema}{Op} r! : \\nat \\where r! = default[%s] \\end{schema}\n' "${version#* }" \
            >>"${version%% *}.tex"
    done
    ttf 0 diff old.tex new.tex
    expect_in out '1 equivalent'
    ttf 1 diff old.tex other.tex
    expect_in out '1 different'
}

run_tests

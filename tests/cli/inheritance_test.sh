#!/usr/bin/env bash
# What a schema takes from those that it is built on, and what a constant takes from a generic one.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

test_a_condition_on_a_state_that_nothing_changes_is_a_guard() {
    cat >gauge.tex <<'Z'
\begin{schema}{Gauge} n : \num \where 0 \leq n \leq 2 \end{schema}
\begin{schema}{Raised} Gauge \where n > 0 \end{schema}
\begin{schema}{Read} Raised; r! : \num \where r! = n \end{schema}
\begin{schema}{Show} Gauge; r! : \num \where r! = n \end{schema}
Z
    ttf 0 gen gauge.tex --strategy dnf --negative --format json
    expect_json '[.classes[] | select(.negative and .case) | [.operation, .case.state.n.value]]' '[["Read",0]]'
}

test_a_state_keeps_its_invariant_under_another_name_and_in_a_conjunction() {
    cat >gauge.tex <<'Z'
\begin{schema}{Gauge} n : \num \where 0 \leq n \leq 2 \end{schema}
\begin{schema}{Reset} \Delta Gauge \where n' = 0 \end{schema}
\begin{zed} Dial \defs Gauge \end{zed}
\begin{zed} Raised \defs Dial \land [ n : \num | n > 0 ] \end{zed}
\begin{schema}{Read} Raised; r! : \num \where r! = n \end{schema}
\begin{schema}{Show} Dial; r! : \num \where r! = n \end{schema}
Z
    ttf 0 gen gauge.tex --strategy dnf --negative --format json
    expect_json '[.classes[] | select(.negative and .case) | [.operation, .case.state.n.value]]' '[["Read",0]]'
}

test_an_axiom_about_an_instance_limits_the_constants_in_its_parameters() {
    cat >sizes.tex <<'Z'
\begin{gendef}[X] top : \num \where \forall x : X @ top > 0 \end{gendef}
\begin{gendef}[X] code : \num \end{gendef}
\begin{axdef} k, a, b : \nat \end{axdef}
\begin{zed} top[1 \upto k] = 0 \end{zed}
\begin{zed} code[\{ a \}] = 1 \end{zed}
\begin{zed} code[\{ b \}] = 2 \end{zed}
\begin{zed} \vdash? k = 0 \end{zed}
\begin{zed} \vdash? a \neq b \end{zed}
Z
    ttf 0 prove sizes.tex
}

run_tests

#!/usr/bin/env bash
# Free types and generic parameters that may be empty.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh
# shellcheck source=tests/verify/conjectures.sh
source tests/verify/conjectures.sh

# SLOT has as many values as there are bays, which may be none.
slots() {
    cat <<'END'
\begin{axdef} bays : \nat \end{axdef}
\begin{zed}
  SLOT ::= slot \ldata 1 \upto bays \rdata \\
  PLACE ::= at \ldata SLOT \cross \nat \rdata | among \ldata \power_1 SLOT \rdata \\
  MAYBE ::= nowhere | just \ldata SLOT \rdata
\end{zed}
END
}

test_a_value_of_a_free_type_shows_that_a_domain_has_a_member() {
    slots >spec.tex
    expect_answers <<'END'
proved \forall x : SLOT @ bays > 0
proved \forall x : PLACE @ bays > 0
proved \forall x : SLOT \cross \nat @ bays > 0
proved \forall x : [a : SLOT] @ bays > 0
proved \forall x : \seq_1 SLOT @ bays > 0
proved \forall x : MAYBE | x \neq nowhere @ bays > 0
refuted \forall x : \power SLOT @ bays > 0
refuted \forall x : MAYBE @ bays > 0
END
}

test_a_free_type_is_empty_where_its_domains_are() {
    slots >spec.tex
    expect_answers <<'END'
refuted \exists x : SLOT @ true
refuted \forall n : \nat @ \exists x, y : SLOT @ x = y
refuted SLOT \neq \emptyset
refuted \dom (\nat \cross SLOT) = \nat
refuted 1 \in \{ x : SLOT @ 1 \}
refuted \# MAYBE > 1
undefined (\mu x : SLOT @ 1) = 1
undefined slot~1 \in SLOT
proved bays = 0 \implies PLACE = \emptyset
proved bays = 3 \implies \# MAYBE = 4
proved slot \in 1 \upto bays \bij SLOT
END
}

test_a_free_type_without_a_base_case_is_empty() {
    cat >spec.tex <<'END'
\begin{zed}
  STREAM ::= cons \ldata \num \cross STREAM \rdata \\
  EVEN ::= up \ldata ODD \rdata \& ODD ::= down \ldata EVEN \rdata \\
  BUSH ::= bush \ldata \seq_1 BUSH \rdata \\
  ROSE ::= rose \ldata \seq ROSE \rdata \\
  FEED ::= off | on \ldata STREAM \rdata
\end{zed}
END
    expect_answers <<'END'
refuted \exists s : STREAM @ true
refuted \forall n : \nat @ \exists s : STREAM @ n \geq 0
refuted ODD \neq \emptyset
proved \forall e : EVEN @ 1 = 2
proved BUSH = \emptyset
refuted ROSE = \emptyset
proved \forall f : FEED @ f = off
proved \# FEED = 1
END
}

# WHOLE has a value just where G is finite.
test_a_domain_that_needs_a_finite_given_set_is_not_taken_to_be_empty() {
    printf '%s\n' '\begin{zed} [G] \\ WHOLE ::= whole \ldata \{ s : \finset G | s = G \} \rdata \end{zed}' >spec.tex
    expect_answers <<'END'
refuted \forall w : WHOLE; n : 1 \upto 2 @ n = 1
refuted \exists w : WHOLE @ true
END
}

test_a_parameter_of_a_conjecture_may_be_empty() {
    printf '%s\n' '\begin{schema}{Cell}[X] content : X \end{schema}' >spec.tex
    expect_answers <<'END'
refuted [X] \vdash? X \neq \emptyset
refuted [X] \vdash? X = \emptyset
refuted [X] \vdash? \exists Cell[X] @ true
refuted [X] \vdash? \forall s : \finset X | s = X @ \# s \geq 1
refuted [X, Y] \vdash? X \fun Y \neq \emptyset
refuted [X] \vdash? \bigcap \emptyset[\power X] \neq \emptyset
refuted [X, Y, Z] \vdash? X = \emptyset \land Z = \emptyset \implies Y = \emptyset
proved [X] \vdash? \forall x : X @ X \neq \emptyset
proved [X, Y] \vdash? Y \neq \emptyset \implies \dom (X \cross Y) = X
proved [X, Y] \vdash? \forall f : X \fun Y @ Y = \emptyset \implies X = \emptyset
proved [X] \vdash? \forall a, b : \finset X @ \# (a \cup b) \leq \# a + \# b
END
    expect_json '.conjectures[0].case.given' '{"X":[]}'
}

test_a_declared_given_set_is_never_empty() {
    printf '%s\n' '\begin{zed} [G] \end{zed}' >spec.tex
    expect_answers <<'END'
proved G \neq \emptyset
proved \dom (\nat \cross G) = \nat
END
}

test_a_class_needs_a_value_for_each_hidden_variable_and_result() {
    slots >spec.tex
    cat >>spec.tex <<'END'
\begin{schema}{Hidden} r! : \nat \where bays = 0 \\ \exists x : SLOT @ r! = 1 \end{schema}
\begin{schema}{Result} r! : SLOT \where bays = 0 \end{schema}
END
    ttf 1 gen spec.tex --format json
    expect_json '[leaves | .status]' '["infeasible","infeasible"]'
}

test_a_merged_class_needs_no_value_for_the_variable_of_one_disjunct() {
    slots >spec.tex
    cat >>spec.tex <<'END'
\begin{schema}{Park}
  r! : \nat
\where
  bays = 0 \\
  (\exists x : SLOT @ \exists s : \power \{ x \} @ r! = \# s) \lor r! = 2
\end{schema}
END
    ttf 0 gen spec.tex --format json
    expect_json '[cases | .outputs.r.value]' '[2]'
}

test_an_empty_type_of_results_is_outside_the_precondition() {
    slots >spec.tex
    printf '%s\n' '\begin{schema}{Pick} n? : \nat; r! : SLOT \end{schema}' >>spec.tex
    ttf 0 gen spec.tex --negative --format json
    expect_json '[.classes[] | select(.name | test("NEG")) | .status]' '["covered"]'
}

test_a_generic_operation_gets_a_case_with_an_empty_parameter_and_runs_it() {
    cat >spec.tex <<'END'
\begin{schema}{Blank}[X]
  f? : X \fun \nat; r! : \nat
\where
  (f? = \emptyset \land r! = 0) \lor (f? \neq \emptyset \land r! = 1)
\end{schema}
END
    ttf 0 gen spec.tex --format json
    expect_json '[cases | .given.X == []]' '[true,false]'
    cp out suite.json
    ttf 0 run spec.tex --suite suite.json -- jq -c --unbuffered '{outputs: {r: ([.inputs.f | length, 1] | min)}}'
    expect_in out '2 passed, 0 failed'
}

test_versions_differ_where_a_type_is_empty() {
    local set
    for set in SLOT X; do
        slots | tee old.tex >new.tex
        printf '\\begin{schema}{Op}[X] r! : \\nat \\where \\exists x : %s @ r! = 1 \\end{schema}\n' $set >>old.tex
        printf '%s\n' '\begin{schema}{Op}[X] r! : \nat \where r! = 1 \end{schema}' >>new.tex
        ttf 1 diff old.tex new.tex
        expect_in out '0 equivalent, 1 different'
    done
}

run_tests

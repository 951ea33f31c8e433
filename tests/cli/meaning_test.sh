#!/usr/bin/env bash
# Text that could be taken in two ways gets the meaning that its author gave it, or an error.
# shellcheck disable=SC1003
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

# answers EXPECTED [OPTION...]: proves the conjectures on standard input.
answers() {
    cat >spec.tex
    "$TTF" prove spec.tex --format json "${@:2}" >out 2>err
    expect_json '[.conjectures[].status] | join(" ")' "\"$1\""
}

# refused MESSAGE: the document on standard input has that error.
refused() {
    cat >spec.tex
    ttf 2 check spec.tex
    expect_in err "$1"
}

test_a_line_with_a_relation_may_start_with_a_minus() {
    answers 'proved proved proved proved proved' <<'Z'
\begin{schema}{Plain} a, b : \num \where a = 4 \\ -b = 2 \end{schema}
\begin{schema}{Spaced} a, b : \num \where (a = 4 \lor a = 5) \also - b \in \{ 2 \} \end{schema}
\begin{schema}{Chosen} a, b : \num \where a = \IF b < 0 \THEN 4 \ELSE 5 \\ -b = 2 \end{schema}
\begin{schema}{Named} a, b : \num \where Plain \\ -9 < b \end{schema}
┌ Drawn
  a, b : ℤ
|
  a = 4
  −b = 2
└
\begin{zed} \vdash? Plain = \{ \lblot a == 4, b == -2 \rblot \} \end{zed}
\begin{zed} \vdash? \forall Spaced @ a \geq 4 \land b = -2 \end{zed}
\begin{zed} \vdash? Chosen = Plain \end{zed}
\begin{zed} \vdash? Named = Plain \end{zed}
\begin{zed} \vdash? Drawn = Plain \end{zed}
Z
}

test_a_minus_subtracts_where_either_side_is_no_predicate() {
    answers 'proved proved proved proved' <<'Z'
\begin{zed} \vdash? 6 = 10 \\ \t1 - 3 \\ -1 \land 1 < 2 \end{zed}
\begin{zed} \vdash? 10 \\ - 4 = 6 \end{zed}
\begin{zed} \vdash? 6 = (10 \\ - 4) = 6 \end{zed}
\begin{zed} \vdash? 1 = \IF 10 \\ - 4 = 6 \THEN 1 \ELSE 0 \end{zed}
Z
}

test_a_minus_that_may_mean_either_is_refused() {
    refused 'spec.tex:1:37: error: this minus may start a new predicate' \
        <<<'\begin{zed} \vdash? 0 < 9 \\ \quad  - 2 < 8 \end{zed}'
    refused 'end it with \\' <<<$'\\begin{zed} \\vdash? 0 < 9\n-2 < 8 \\end{zed}'
    refused 'this minus may start' <<<$'─ ⊢? 0 < 9\n    - 2 < 8\n└'
}

test_only_a_latex_box_has_comments_and_columns() {
    refused 'spec.tex:2:11: error: % starts a comment only in a LaTeX box' <<<$'─\n  odd == 7%2\n└'
    refused 'found &' <<<$'─ ⊢? 0 < 9 & -2 < 8\n└'
    answers proved <<<$'\\begin{zed} \\vdash? 7 & = & 7 % 2\n\\end{zed}'
    cat >spec.tex <<<'\begin{axdef} k : \nat \end{axdef} \begin{schema}{Op} r! : \nat \where r! = k \end{schema}'
    ttf 2 gen spec.tex --set 'k=7 % 2'
    expect_in err '% starts a comment only'
}

test_a_tilde_that_ends_a_typed_value_is_no_space() {
    cat >spec.tex <<<'\begin{axdef} R : \nat \rel \nat \end{axdef} \begin{schema}{Op} r! : \nat \where r! \in \dom R \end{schema}'
    ttf 2 gen spec.tex --set 'R={(1, 2)}~'
    expect_in err 'the inverse of R is written'
}

test_a_box_that_is_never_opened_is_refused() {
    refused 'spec.tex:6:1: error: this └ closes no box' <<<$'╷ k : ℕ\n└\n\n────\n  k > 3\n└'
}

test_a_faulty_hidden_line_takes_no_other_with_it() {
    refused 'spec.tex:4:' <<'Z'
\usepackage{fuzz}
\begin{axdef} k : \nat \where k > 0
%% \land k < 9
%% \land k \neq ) 4
\end{axdef}
Z
}

test_escaped_parentheses_group() {
    answers proved <<<'\begin{zed} \vdash? \( 1 + 2 \) * 3 = 9 \end{zed}'
}

test_a_condition_in_prose_is_refused() {
    refused 'this condition is prose' <<<'\begin{schema}{S} n : \nat \where n = 0 \quad \mbox{if it is shut} \end{schema}'
}

test_a_macro_has_the_definition_in_force() {
    answers 'proved proved' <<'Z'
\newcommand{\most}{3} \providecommand{\most}{4} \iffalse \renewcommand{\most}{5} \fi
\begin{zed} \vdash? \most = 3 \end{zed}
\renewcommand{\most}{6}
\begin{zed} \vdash? \most = 6 \end{zed}
Z
}

test_a_command_in_a_subscript_is_part_of_the_name() {
    answers proved <<<'\begin{zed} \vdash? \exists x_{\alpha }, x_{\beta } : \nat @ x_{\alpha} < x_{\beta} \end{zed}'
}

test_strokes_and_subscripts_come_in_any_order() {
    cat >spec.tex <<'Z'
\begin{schema}{Cell} v : \nat \end{schema}
\begin{schema}{Put} \Delta Cell \\ w? : \nat \where v = 2 \\ w? = 3 \\ v' = v + w? \end{schema}
\begin{schema}{Typed} Cell_1; Cell'_1; w?_1, z!_{12} : \nat
\where \theta Cell_1 = \lblot v == 2 \rblot \\ w_1? = 3 \\ (\theta Cell'_1).v = v_1 + w?_1 \\ z!_{12} = v'_1 \end{schema}
\begin{zed} Second \defs Put_1 \land [z_{12}! : \{ 5 \}] \end{zed}
┌ Drawn
  v₁, v′₁, w?₁, z!↘12↖ : ℕ
|
  v₁ = 2 ∧ w?₁ = 3 ∧ v′₁ = z!↘12↖ = 5
└
Z
    for operation in Typed Second Drawn; do
        ttf 0 gen spec.tex --op $operation --strategy dnf --format json
        expect_json '[cases | .state, .inputs, .after, .outputs | map_values(.value)]' \
            '[{"v_1":2},{"w_1":3},{"v_1":5},{"z_12":5}]'
    done
    ttf 0 gen spec.tex --op Drawn --strategy dnf
    expect_in out 'v₁′ = 5'
    refused 'are one name' <<<"\\begin{schema}{S} x_1', x'_1 : \\nat \\end{schema}"
}

test_disjoint_has_the_meaning_of_its_dialect() {
    cat >claims <<'Z'
% Spivey would write \defs.
\begin{zed} \vdash? \disjoint \{ 7 \mapsto \{ 1, 2 \}, 7 \mapsto \{ 3 \} \} \end{zed}
\begin{zed} \vdash? \forall a, b : \nat | a < b @ \{ 0 \mapsto \{ a \}, 0 \mapsto \{ b \} \} \partition \{ a, b \} \end{zed}
\begin{zed} \vdash? \{ 7 \mapsto \{ 1 \}, 7 \mapsto \{ 3 \} \} \in (\disjoint \_) \end{zed}
\begin{zed} \vdash? \forall a : \nat @ \disjoint \{ 7 \mapsto \{ a, 2 \}, 7 \mapsto \{ 2 \} \} \iff a = 2 \end{zed}
Z
    answers 'proved proved proved proved' <claims
    answers 'refuted refuted refuted proved' --dialect spivey <claims
}

test_a_relation_on_sequences_is_false_of_anything_else() {
    answers 'proved proved proved proved' <<'Z'
\begin{zed} \vdash? \lnot \{ 3 \mapsto 1 \} \suffix \langle 1, 1, 1 \rangle \end{zed}
\begin{zed} \vdash? \lnot \langle \rangle \inseq \{ 0 \mapsto 1 \} \end{zed}
\begin{zed} \vdash? \lnot \langle 2 \rangle \prefix succ \end{zed}
\begin{zed} \vdash? \forall n : \nat @ \{ n \mapsto 5 \} \prefix \langle 5, 5 \rangle \iff n = 1 \end{zed}
Z
}

test_a_counterexample_has_the_names_that_were_written() {
    answers refuted <<'Z'
\begin{schema}{Pay} sum, sum', sum_1, fee?, fee! : \nat \where sum = 7 \\ sum_1 = 1 \\ fee? = 2 \\ sum' = 5 \\ fee! = 0 \end{schema}
\begin{zed} \vdash? \forall Pay @ sum' = sum \end{zed}
Z
    expect_json '.conjectures[0].case.hidden | map_values(.value) | to_entries | sort_by(.key) | map("\(.key)=\(.value)") | join(" ")' \
        "\"fee!=0 fee?=2 sum=7 sum'=5 sum_1=1\""
}

run_tests

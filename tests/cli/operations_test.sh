#!/usr/bin/env bash
# Which schemas are tested as operations, and which of their parts are invariants.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

write_lamp() {
    cat >lamp.tex <<'Z'
\begin{schema}{Lamp} level, hours : \nat \where level \leq 9 \end{schema}
\begin{schema}{Dial} \Delta Lamp \\ shown! : \nat \end{schema}
\begin{schema}{Quick} Dial \where hours' = hours \end{schema}
\begin{schema}{Up} Quick \where level' = level + 1 \\ shown! = level' \end{schema}
\begin{schema}{UpFromDark} Up \where level = 0 \end{schema}
\begin{schema}{Dark} Lamp \where level = 0 \end{schema}
\begin{schema}{Off} \Delta Lamp \\ Dark' \end{schema}
\begin{schema}{OffWhenOld} Off \where hours > 5 \end{schema}
\begin{schema}{Any} \Delta Lamp \end{schema}
Z
}

test_a_frame_for_others_is_left_out() {
    write_lamp
    ttf 0 gen lamp.tex --strategy dnf --format json
    expect_json '[.classes[].operation] | unique' '["Any","Off","OffWhenOld","Up","UpFromDark"]'
    expect_json '.left_out | map(.name + "<" + .part_of)' '["Dial<Quick","Quick<Up"]'
    ttf 0 gen lamp.tex --strategy dnf --format json --op '.*'
    expect_json '[.classes[].operation] | unique | length' 7
}

test_every_output_names_what_was_left_out() {
    write_lamp
    for format in text json xml html latex latex-fragment dirtree dot; do
        ttf 0 gen lamp.tex --strategy dnf --format $format -o "saved-$format"
        expect_in "saved-$format" Dial
        expect_in err 'Dial, Quick'
    done
}

# negatives OPERATION: the values of n in its cases outside the precondition.
negatives() {
    ttf 0 gen tank.tex --op "$1" --strategy dnf --negative --format json
    jq -c '[.classes[] | select(.negative) | .case // empty | .state.n.value] | unique' out
}

test_a_condition_on_the_before_state_is_a_guard() {
    cat >tank.tex <<'Z'
\begin{schema}{Tank} n : \num \where 0 \leq n \leq 2 \end{schema}
\begin{schema}{Wet} Tank \where n > 0 \end{schema}
\begin{schema}{Low} n : \num \where n < 2 \end{schema}
\begin{schema}{Drain} Wet \\ \Delta Tank \where n' = 0 \end{schema}
\begin{schema}{Fill} Tank; Tank'; Low \where n' = 2 \end{schema}
\begin{schema}{Peek} Low; Tank; r! : \num \where r! = n \end{schema}
\begin{schema}{Stir} Wet; \Delta Wet \where n' = n \end{schema}
\begin{schema}{Taste} Wet; r! : \num \where r! = n \end{schema}
Z
    expect_equal "$(negatives Drain)" '[0]'
    expect_equal "$(negatives Fill)" '[2]'
    expect_equal "$(negatives Peek)" '[2]'
    expect_equal "$(negatives Stir)" '[]'
    expect_equal "$(negatives Taste)" '[]'
}

test_part_of_a_state_that_stays_as_it_is_gives_no_classes() {
    cat >door.tex <<'Z'
\begin{schema}{Door} open, uses : \nat \where open = 0 \lor uses > 0 \end{schema}
\begin{zed} Latch \defs Door \hide (uses) \end{zed}
\begin{schema}{Knock} \Delta Door \where \Xi Latch \\ uses' = uses + 1 \end{schema}
Z
    ttf 0 gen door.tex --strategy dnf --format json
    expect_json '[leaves] | length' 1
}

run_tests

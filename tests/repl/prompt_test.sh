#!/usr/bin/env bash
# The commands of the prompt, from a pipe and from scripts.
source tests/cli/harness.sh

OWN=$ROOT/tests/repl/specs
QUICK=(--solver z3 -j 1 --timeout 200)

# at_prompt STATUS LINE...: types the lines after loading a copy of the till.
at_prompt() {
    local status=$1
    shift
    [[ -e till.tex ]] || cp "$OWN/till.tex" .
    ttf "$status" "${QUICK[@]}" < <(printf '%s\n' "loadspec till.tex" "$@")
}

# expect_suite FILTER VALUE: on the file s.json.
expect_suite() {
    cp s.json out
    expect_json "$@"
}

expect_replay() {
    mv s.json first.json
    { cat s.ttf && echo "export s.json"; } >again.ttf
    ttf 0 script again.ttf "${QUICK[@]}"
    cmp first.json s.json || fail "the script gave another suite"
}

test_tactics_apply_at_once_and_after_cases() {
    at_prompt 0 "selop Sell" genalltt genalltca "addtactic Sell_DNF_2 BV price? > limit" genalltca \
        "addtactic Sell_BV_1 FT note?" "setaxdef limit 10" genalltca "export s.json"
    expect_in out "Added 2 classes: Sell_FT_3 to Sell_FT_4."
    expect_suite '[leaves | .name]' '["Sell_DNF_1","Sell_FT_3","Sell_FT_4","Sell_BV_2","Sell_DNF_3"]'
    expect_json '[leaves | select(.tactic == "FT") | .case.inputs.price.value]' '[11,11]'
}

test_a_term_may_be_retyped_in_any_way() {
    local term
    for term in '\cup members \cup new?' '∪ (members)∪new?' '"members  \cup~new?"'; do
        at_prompt 0 "selop Enrol" "addtactic Enrol sp $term" "export s.json"
        expect_suite '[leaves | .predicate][1]' '["members = \\emptyset","new? \\neq \\emptyset"]'
    done
}

test_the_strategy_gives_the_classes_of_gen() {
    at_prompt 0 selopall "applystrategy auto .*" genalltca "export s.json"
    ttf 0 gen till.tex "${QUICK[@]}" -o gen.json
    expect_suite '[.classes[] | [.name, .status]]' "$(jq -c '[.classes[] | [.name, .status]]' gen.json)"
}

test_each_suggestion_runs() {
    at_prompt 0 "suggest Sell|Enrol"
    expect_in out 'addtactic Sell_DNF_1 BV price? \leq limit'
    expect_in out 'addtactic Enrol_DNF_1 SP members \cup new?'
    local lines
    mapfile -t lines < <(grep '^selop' out && sed -n 's/^addtactic.*/&\nundo/p' out)
    at_prompt 0 "${lines[@]}"
    expect_not_in out "Nothing there"
    at_prompt 0 "suggest Enrol" showselops "selop Enrol" 'addtactic Enrol SP members \cup new?' "suggest Enrol SP"
    expect_in out "No operation is selected."
    expect_in out "# There is nothing more to suggest."
}

test_a_long_list_of_suggestions_repeats_nothing() {
    {
        printf '%s\n' '\begin{schema}{Wide} a?, b?, c?, d?, e?, f?, r! : \num \where r! = 0'
        printf '\\\\ (%s? < 5 \\lor %s? > 7)\n' a a b b c c d d e e f f
        printf '%s\n' '\end{schema}'
    } >wide.tex
    ttf 0 < <(printf '%s\n' "loadspec wide.tex" "suggest Wide BV")
    expect_in out "# Lines that differ only in their class were left out."
    expect_equal "$(grep ^addtactic out | cut -d ' ' -f 3- | sort -u | wc -l)" 12
    (($(wc -l <out) < 120)) || fail "all 384 lines were written"
}

test_a_name_with_a_space_or_a_backslash_can_be_typed() {
    sed 's/{Enrol}/{\\Phi Till}/' "$OWN/till.tex" >till.tex
    at_prompt 0 'suggest "\Phi Till" SP'
    local lines
    mapfile -t lines < <(tail -n +2 out)
    at_prompt 0 "${lines[@]}" "prunefrom .*_SP_[3-8]" 'applystrategy CE "\Phi Till_SP_2"' prunett \
        'addtactic "\Phi Till" NR takings ⟨0⟩' reload genalltca "save s.ttf" "export s.json"
    expect_in s.ttf 'addtactic "\Phi Till_DNF_1" SP members \cup new?'
    expect_replay
}

test_a_slip_in_a_name_is_pointed_out() {
    at_prompt 2 "selop Sell|Enrl" "why DNF_2" "addtactic FT note?" "help selpred"
    expect_in err "warning: Enrl is no operation"
    expect_in err "did you mean Sell_DNF_2?"
    expect_in err "an operation or class comes first"
    expect_in err "selpred is a command of"
}

test_the_tree_shows_predicate_status_and_schema() {
    at_prompt 0 "selop Sell" "addtactic Sell_DNF_3 NR price? ⟨1⟩" genalltca "prunefrom .*_NR_3" \
        "addtactic Sell_DNF_2 FT note?" showtt "showtt -p Sell_DNF_1 -c -o one.txt"
    expect_in out "├─ ✓ Sell_DNF_1 (Sold)  who? ∈ members; price? ≤ limit"
    expect_in out "✗ Sell_NR_1  price? < 1  infeasible: contradicts price? ∈ 1 .. 99 (line 22)"
    expect_in out "Leaves:  ✓ 2 covered  ✗ 1 infeasible  – 1 pruned  ? 2 waiting for genalltca"
    expect_not_in out $'\033'
    expect_in one.txt "report! = sold"
    expect_in one.txt "limit = "
    expect_not_in one.txt Sell_DNF_2
}

test_why_gives_the_clash_the_case_or_the_cause() {
    at_prompt 0 "selop Sell" "addtactic Sell_DNF_3 NR price? ⟨1⟩" "why Sell_NR_2" genalltca "why Sell_NR_[12]"
    expect_in out 'Sell_NR_2 is waiting for'
    expect_in out "price? ∈ 1 .. 99  (guard of Sale, till.tex:22)"
    expect_in out "price? < 1  (from Sell_NR_1)"
    expect_in out "price? = 1; coins?"
    printf '%s\n' "loadspec $OWN/hard.tex" selopall genalltca "why Cubes_DNF_1" >hard.ttf
    ttf 3 script hard.ttf --solver enum
    expect_in out "Cubes_DNF_1 is unknown: "
    ttf 0 script hard.ttf --solver enum --allow-unknown
}

test_eval_answers_only_what_is_certain() {
    ttf 0 < <(printf 'eval %s\n' '2 * 3 + 1' '"\{ x : 1 \upto 5 | x \mod 2 = 0 \}"' '1 ∈ {2}' '1 \div 0 = 0')
    expect_equal "$(cut -d: -f1 out | tr '\n' '|')" '7|{2, 4}|false|undefined|'
    at_prompt 0 'eval limit > 0' 'eval limit < 0' 'eval limit - limit' 'eval \# COIN' 'eval limit = 4' \
        "setaxdef limit 7" 'eval limit * limit' "setaxdef limit" 'eval limit'
    expect_equal "$(sed -n '2,6p;9p' out | tr '\n' '|')" 'true|false|0|3|true when limit = 4|49|'
    tail -n 1 out | grep -q '^\([0-9]*\) when limit = \1$' || fail "a loose constant was given as certain"
}

test_boxes_read_back_as_z() {
    at_prompt 0 "selop Sell" "addtactic Sell_DNF_1 FT note?" 'setaxdef limit 3' genalltca "showsch -tcl -o boxes.tex" \
        "showsch Sell_FT_1_TCASE -u 1" showspec showaxdefs showloadedops
    expect_in out '  note? = blank'
    expect_in out '  Sell\_DNF\_1'
    expect_in out '   11    limit : \nat_1'
    expect_in out 'limit = 3  (from setaxdef)'
    expect_in out 'Sold  (part of Sell)'
    ttf 0 solve till.tex boxes.tex --schema Sell_FT_2 "${QUICK[@]}"
    expect_in out "note? = signed"
}

test_undo_goes_back_through_everything() {
    at_prompt 0 "selop Enrol" 'addtactic Enrol SP members \cup new?' genalltca "export before.json" \
        "prunebelow Enrol_DNF_1" "selop Sell" 'addtactic Sell MTS "who?" \{ ann \}' genalltca "setaxdef limit 3" \
        "unselop Enrol" reload reset undo undo undo undo undo undo undo undo "save s.ttf" "export s.json"
    cmp before.json s.json || fail "undo left a trace"
    expect_equal "$(grep -c . s.ttf)" 5
    at_prompt 2 undo undo
    expect_in err "nothing to undo"
}

test_a_saved_script_replays_to_the_same_suite() {
    at_prompt 2 "selop Sell" 'addtactic Sell MTS "who?" \{ ann \}' undo "suggest Sell" "addtactic Sell FT price?" \
        'addtactic Sell_DNF_1 SP price? \leq limit' prunett 'addtactic Sell_DNF_1 FT note?' 'setaxdef limit "10"' \
        'eval limit' "prunefrom Sell_FT_9" genalltca "save s.ttf" "export s.json"
    expect_in s.ttf "addtactic Sell_SP_7|Sell_SP_8 FT note?"
    expect_replay
}

test_a_script_finds_its_files_from_its_own_folder() {
    mkdir -p "a b/specs" elsewhere
    cp "$OWN/till.tex" "a b/specs/my \"till\".tex"
    ttf 0 < <(printf '%s\n' 'loadspec "a b/specs/my ""till"".tex"' "selop Enrol" 'save "a b/s.ttf"')
    mv "a b" elsewhere/moved
    ttf 0 script elsewhere/moved/s.ttf
    expect_in out "Enrol: 1 DNF class."
    ttf 0 < <(printf '%s\n' "source elsewhere/moved/s.ttf" showselops)
    expect_equal "$(tail -n 1 out)" Enrol
}

# Never change the script, or the classes that it is to make.
test_a_script_of_the_first_release_still_replays() {
    ttf 0 "${QUICK[@]}" < <(printf '%s\n' "source $OWN/saved-by-0.1.ttf" "export s.json")
    jq -r '.classes[] | [.name, .parent, .status, (.predicate | join("; "))] | join(" | ")' s.json >classes
    diff "$OWN/saved-by-0.1.classes" classes || fail "the classes differ"
}

# Types FIRST, waits for it, edits the till with the sed script EDIT, and types the other lines.
around_an_edit() {
    local status=$1 first=$2 edit=$3
    shift 3
    cp "$OWN/till.tex" .
    ttf "$status" "${QUICK[@]}" < <(
        printf '%s\n' "loadspec till.tex" "$first" "save before.ttf"
        wait_for test -e before.ttf
        sed -i "$edit" till.tex
        printf '%s\n' "$@"
    )
}

test_reload_follows_classes_and_drops_what_is_gone() {
    around_an_edit 0 'selop Sell
addtactic Sell_DNF_3 SSE coins? \subseteq \{ dime \}
addtactic Sell_DNF_1 FT note?
addtactic Sell_FT_4 NR price? ⟨7⟩
addtactic Sell_DNF_2 MTS "price?" \{ 50 \}
genalltca' 's/Sold \\lor TooDear \\lor Stranger/Stranger \\lor Sold/; s/leq limit/leq limit + 1/; /coins?/d' \
        reload "save s.ttf" "export s.json"
    expect_in out "kept 4 of 6 commands"
    expect_in err "coins? is not declared"
    expect_in err "its class is gone"
    expect_in s.ttf "addtactic Sell_DNF_2 FT note?"
    expect_in s.ttf "addtactic Sell_FT_1 NR price? ⟨7⟩"
    expect_replay
}

test_a_broken_file_loses_nothing() {
    around_an_edit 2 $'selop Sell\nsetaxdef limit 4' 's/takings : /takings /' reload undo "loadspec none.tex" genalltt
    expect_in err "till.tex:16:"
    expect_equal "$(tail -n 1 out)" "Sell: 3 DNF classes."
}

test_bad_commands_say_why_and_change_nothing() {
    at_prompt 2 "selop Sell" "export before.json" genalltc "selop Enrl" "addtactic Enrol FT x" "why Sell_DNF_(" \
        "addtactic Sell PS x" "addtactic Sell FT" "showtt -q" "undo 2" "selpred Till" "setaxdef limit 0" \
        'addtactic Sell WEQ "∃ m : MEMBER; n : ℕ • m = who? ∧ n = 1" "m == {bo}; k == {1}"' \
        "save till.tex" "export s.pdf" "save none/s.ttf" "loadspec till.tex --max-classes 0" "export s.json"
    local message
    for message in "did you mean genalltca?" "did you mean Enrol?" "Enrol is not selected" "no regular expression" \
        'no tactic called "PS"' "the form is FT EXPRESSION" "does not fit here" "undo takes no arguments" \
        "ttf --fastest" "<stdin>:13:16: error: this value is not possible" "till.tex is an input" ".json" "none/s.ttf" \
        "with a value that fits"; do
        expect_in err "$message"
    done
    cmp before.json s.json || fail "a bad command changed the suite"
    cmp till.tex "$OWN/till.tex" || fail "the specification was overwritten"
}

test_a_tree_may_not_grow_without_bound() {
    local tactic='addtactic Sell_DNF_1 ISE takings \in 1 \upto 300'
    at_prompt 2 "selop Sell" "$tactic" "$tactic" genalltt
    expect_in err "more than 50000 classes"
    expect_in out "Sell: 3 DNF classes, and 301 below."
}

test_a_script_stops_at_its_first_error() {
    printf '%s\n' "# A comment." "" "eval 1" "selop X" "eval 2" >s.ttf
    ttf 2 script s.ttf
    expect_equal "$(cat out)" 1
    expect_in err "s.ttf:4:1: error: no specification is loaded"
    echo "source loop.ttf" >loop.ttf
    ttf 2 script loop.ttf
    expect_in err "more than 8 deep"
}

test_a_finding_is_told_once_and_sets_the_status() {
    sed "s/takings' = takings$/takings' < 0/" "$OWN/till.tex" >till.tex
    at_prompt 1 "selop Enrol" genalltca genalltca
    expect_equal "$(grep -c "Enrol can never run" err)" 1
}

test_each_command_has_help_with_an_example() {
    ttf 0 <<<help
    local name names
    mapfile -t names < <(sed -n 's/^  \([a-z]*\) .*/\1/p' out)
    ttf 0 < <(printf 'help %s\n' "${names[@]}" BV)
    expect_in out "boundary values"
    for name in "${names[@]}"; do
        grep -A 1 "^For example" out | grep -qw "^  $name" || fail "$name has no example"
        expect_in "$ROOT/docs/repl.md" "\`$name"
    done
}

test_each_tactic_has_help_with_an_example_that_runs() {
    local lines
    ttf 0 < <(printf 'help %s\n' SP SDP FT BV ISE SSE PSSE NR MTS WEQ SEQ CE SM DNF && echo "why --help")
    expect_in out "why CLASS"
    mapfile -t lines < <(sed -n '/new?/s/CLASS/Enrol/; s/CLASS/Sell_DNF_1/; s/^  addtactic.*/&\nundo/p' out)
    at_prompt 0 selopall "${lines[@]}"
    expect_equal "$(grep -c ^Added out)" 13
}

run_tests

#!/usr/bin/env bash
# What no writer may replace, and how streams are written.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

lamp() {
    cat >"${1:-lamp.tex}" <<'EOF'
\begin{schema}{Dim} level, level', by? : \nat
\where (by? \leq level \land level' = level - by?) \lor (by? > level \land level' = 0)
\end{schema}
EOF
}

# keeps FILE ARGUMENT...: ttf refuses with status 2, and leaves FILE as it was.
keeps() {
    local file=$1
    shift
    cp "$file" before
    ttf 2 "$@"
    cmp -s "$file" before || fail "$file was changed by: ttf $*"
}

# commands LINE...: a script that first makes the cases of lamp.tex.
commands() {
    printf '%s\n' 'loadspec lamp.tex' 'selop Dim' genalltt genalltca "$@" >steps.ttf
}

needs_extractor() {
    [[ -x $(dirname "$TTF")/ttf-extract ]] || exit 0
}

test_an_included_file_is_kept_under_any_name_even_by_force() {
    lamp
    echo '\input{lamp}' >middle.tex
    echo '\input{middle}' >top.tex
    ln -s lamp.tex soft.json
    ln lamp.tex hard.json
    ln -s . here
    for name in lamp.tex middle.tex soft.json hard.json here/lamp.tex; do
        for command in gen solve prove; do
            keeps "$name" "$command" top.tex -o "$name" --force
            expect_in err 'would overwrite an input'
        done
    done
    keeps lamp.tex stub top.tex --lang c -o lamp.tex --force
    keeps lamp.tex diff top.tex middle.tex -o soft.json --force
    keeps lamp.tex run top.tex --junit hard.json --force -- cat
    ttf 0 gen top.tex -o suite.json
    keeps lamp.tex cover top.tex --suite suite.json --add soft.json --force
}

test_a_parent_section_and_a_style_file_are_inputs() {
    lamp
    printf '%s\n' '\begin{zsection} \SECTION base \parents standard\_toolkit \end{zsection}' | cat - lamp.tex >base.tex
    printf '%s\n' '\usepackage{mine}' '\begin{zsection} \SECTION top \parents base \end{zsection}' >top.tex
    echo '% macros' >mine.sty
    keeps base.tex gen top.tex -o base.tex --force
    keeps mine.sty gen top.tex --format text -o mine.sty --force
    expect_in err 'would overwrite an input'
}

test_suites_shards_tables_and_solvers_are_inputs() {
    lamp
    ttf 0 gen lamp.tex -o suite.json
    keeps suite.json cover lamp.tex --suite suite.json -o suite.json --force
    keeps suite.json cover lamp.tex --suite suite.json --add suite.json -o ./suite.json --force
    keeps suite.json run lamp.tex --suite suite.json -o suite.json --force -- cat
    ttf 0 gen lamp.tex --shard 1/1 -o shard.json
    keeps shard.json merge shard.json -o shard.json --force
    cp "$ROOT/tactics/data/standard.partitions" table.txt
    keeps table.txt gen lamp.tex --partitions table.txt -o table.txt --force
    echo 'exec z3 -in' >solver.txt
    keeps solver.txt gen lamp.tex --solver-command 'sh solver.txt' -o solver.txt --force
}

test_two_outputs_need_two_files() {
    lamp
    ttf 0 gen lamp.tex -o suite.json
    ttf 2 cover lamp.tex --suite suite.json --add new.json -o ./new.json
    expect_in err 'name the same file'
    [[ ! -e new.json ]] || fail "new.json was written"
}

test_handwritten_source_needs_force() {
    lamp
    for name in notes.tex NOTES.TEX code.c code.h code.py; do
        echo mine >"$name"
        keeps "$name" gen lamp.tex --format text -o "$name"
        expect_in err '--force'
        ttf 0 gen lamp.tex --format text -o "$name" --force
        ttf 0 gen lamp.tex --format text -o "$name"
    done
    echo mine >notes.tex
    ln -s notes.tex link.txt
    keeps notes.tex gen lamp.tex -o link.txt
    echo mine >notes.txt
    : >empty.tex
    ttf 0 gen lamp.tex -o notes.txt
    ttf 0 gen lamp.tex -o empty.tex
}

test_the_refusal_comes_before_the_solving() {
    lamp
    echo mine >notes.tex
    keeps notes.tex gen lamp.tex -o notes.tex --prune solver --solver-command 'touch started'
    [[ ! -e started ]] || fail "a solver was started"
}

test_what_ttf_wrote_is_replaced_until_it_is_edited_anywhere() {
    lamp
    local -A writers=([a.tex]='gen' [b.tex]='gen --format dirtree' [a.c]='stub' [a.py]='stub')
    for name in "${!writers[@]}"; do
        read -ra words <<<"${writers[$name]} lamp.tex -o $name"
        ttf 0 "${words[@]}"
        cp "$name" first
        ttf 0 "${words[@]}"
        cmp -s "$name" first || fail "$name differs the second time"
        # shellcheck disable=SC2016
        for edit in '1s/$/ /' '$s/$/ /' '$s/^/ /' '$a more' '$d' '1i more'; do
            sed "$edit" first >"$name"
            keeps "$name" "${words[@]}"
        done
        ttf 0 "${words[@]}" --force
        cmp -s "$name" first || fail "--force did not replace $name"
    done
    python3 -m py_compile a.py || fail "the mark broke the Python"
    cc -fsyntax-only a.c || fail "the mark broke the C"
    ttf 0 check lamp.tex a.tex
}

test_the_mark_survives_redirection_and_moving() {
    lamp
    ttf 0 gen lamp.tex --format latex
    mv out moved.tex
    ttf 0 gen lamp.tex --strategy dnf -o moved.tex
}

test_each_reads_all_includes_before_it_writes() {
    mkdir specs results
    lamp specs/a.tex
    ttf 0 gen --each specs -o results --format latex-fragment --strategy dnf
    ttf 0 gen --each specs -o results --format latex-fragment --strategy dnf
    printf '%s\n' '\input{a}' '\input{../results/a}' >specs/b.tex
    keeps results/a.tex gen --each specs -o results --format latex --force
    lamp specs/b.tex
    echo mine >results/b.tex
    keeps results/a.tex gen --each specs -o results --format latex
    ttf 0 gen --each specs -o results --format latex --force
}

test_extract_keeps_headers_and_writes_both_files_or_neither() {
    needs_extractor
    mkdir include
    echo '#define TOP 9' >include/deep.h
    echo '#include <deep.h>' >top.h
    printf '%s\n' '#include "top.h"' 'int cap(int x) { return x > TOP ? TOP : x; }' >cap.c
    local extract=(extract cap.c --function cap -I include)
    keeps include/deep.h "${extract[@]}" --harness include/deep.h --force
    keeps top.h "${extract[@]}" -o top.h --force
    keeps top.h prove cap.c --function cap -I include --format text -o top.h --force
    keeps top.h diff cap.c cap.c --function cap -I include --format text -o top.h --force
    ttf 0 "${extract[@]}" -o cap.tex --harness adapter.c
    ttf 0 "${extract[@]}" -o cap.tex --harness adapter.c
    echo '% mine' >>cap.tex
    rm adapter.c
    keeps cap.tex "${extract[@]}" -o cap.tex --harness adapter.c
    [[ ! -e adapter.c ]] || fail "the harness was written"
}

test_a_suite_with_cases_outlasts_a_failed_solver() {
    cat >cube.tex <<'EOF'
\begin{schema}{Cube} a?, b?, c! : \num \where 1009 * a? + 997 * b? = 1000003 \\ a? - 3 * b? > 70001 \\ c! = a?
\end{schema}
EOF
    for name in suite.{json,xml,txt,html,tex}; do
        ttf 0 gen cube.tex --strategy dnf -o "$name"
        keeps "$name" gen cube.tex --strategy dnf --solver-command false --allow-unknown -o "$name"
        expect_in err 'has test cases'
        ttf 3 gen cube.tex --strategy dnf --solver-command false -o "$name" --force
        ttf 3 gen cube.tex --strategy dnf --solver-command false -o "$name"
    done
    ttf 0 gen cube.tex --strategy dnf -o suite.json
    ttf 3 gen cube.tex --strategy dnf --solver-command false --shard 1/1 -o shard.json
    keeps suite.json merge shard.json -o suite.json
    printf '%s\n' 'loadspec cube.tex' 'selop Cube' genalltt genalltca 'export suite.json' >steps.ttf
    keeps suite.json script steps.ttf --solver-command false
}

test_a_suite_that_is_proved_empty_replaces_one_with_cases() {
    lamp
    ttf 0 gen lamp.tex -o suite.json
    printf '%s\n' '\begin{schema}{Dim} by? : \nat; to! : \nat \where by? < 0 \end{schema}' >lamp.tex
    ttf 1 gen lamp.tex -o suite.json
    expect_equal "$(jq .summary.cases suite.json)" 0
}

test_the_prompts_have_the_same_guard() {
    lamp
    for command in export save 'showtt -o' 'showsch -tcl -o' 'fastest showtt -o' 'fastest showsch -tca -o' \
        'fastest showspec -o' 'fastest showaxdefs -o'; do
        local run=(script steps.ttf)
        [[ $command != fastest* ]] || run+=(--fastest)
        command=${command#fastest }
        echo mine >notes.tex
        commands "$command lamp.tex --force"
        keeps lamp.tex "${run[@]}" --force
        commands "$command notes.tex"
        keeps notes.tex "${run[@]}"
        ttf 0 "${run[@]}" --force
        ttf 0 "${run[@]}"
        echo mine | tee notes.tex >other.tex
        commands "$command notes.tex --force" "$command other.tex"
        keeps other.tex "${run[@]}"
        expect_not_in notes.tex mine
    done
}

test_the_prompt_keeps_all_that_it_ever_read() {
    lamp
    lamp earlier.tex
    echo 'loadspec earlier.tex' >inner.ttf
    for name in earlier.tex inner.ttf steps.ttf; do
        printf '%s\n' 'source inner.ttf' 'loadspec lamp.tex' "save --force $name" >steps.ttf
        keeps "$name" script steps.ttf
    done
    # shellcheck disable=SC2094
    keeps steps.ttf --force <steps.ttf
}

test_descriptors_are_appended_to() {
    lamp
    ttf 0 gen lamp.tex
    { echo earlier && cat out && echo later; } >wanted
    ln -s /dev/stdout link
    for name in /dev/stdout /dev/fd/1 /dev/fd/7 link; do
        echo earlier >log
        { "$TTF" gen lamp.tex -o "$name" 7>&1 2>err && echo later; } >>log
        cmp -s log wanted || fail "-o $name did not append"
    done
    echo earlier >log
    "$TTF" stub lamp.tex --lang python -o /dev/stderr 2>>log
    expect_equal "$(head -n 2 log | xargs)" 'earlier #!/usr/bin/env python3'
    [[ ! -x log ]] || fail "the log was made executable"
    commands 'export /dev/stdout'
    echo earlier >log
    "$TTF" script steps.ttf >>log
    expect_in log earlier
    expect_in log 'Coverage: 100%'
}

test_pipes_and_devices_are_written_directly() {
    lamp
    mkfifo pipe.json
    jq .command pipe.json >got &
    ttf 0 gen lamp.tex -o pipe.json
    wait $!
    expect_equal "$(cat got)" '"gen"'
    ttf 0 gen lamp.tex -o /dev/null
    [[ -p pipe.json && -c /dev/null ]] || fail "a special file was replaced"
    echo mine >notes.txt
    # shellcheck disable=SC2094
    keeps notes.txt gen lamp.tex -o /dev/fd/5 5<notes.txt
    ttf 2 gen lamp.tex -o /dev/fd/9 9>&-
}

test_a_link_to_a_new_file_stays() {
    lamp
    ln -s real.json link.json
    ttf 0 gen lamp.tex -o link.json
    [[ -L link.json && -s real.json ]] || fail "the link was replaced"
}

test_patterns_know_the_letters_of_unicode() {
    printf '%s\n' '\begin{schema}{Größe} x?, y! : \nat \where y! = x? \end{schema}' >size.tex
    for pattern in '\w+' '[[:alpha:]]+' 'Gr\w\B\we'; do
        ttf 0 gen size.tex --op "$pattern"
    done
    ttf 2 gen size.tex --op 'Gr\W+e'
}

run_tests

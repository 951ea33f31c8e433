#!/usr/bin/env bash
# The command line, and input and output that cannot be used.
source tests/cli/harness.sh

test_version_and_help() {
    ttf 0 --version
    grep -qE '^ttf [0-9]+\.[0-9]+\.[0-9]+$' out || fail "no version"
    ttf 0 --help
    for command in gen solve prove check; do
        ttf 0 "$command" --help
        expect_in out "Usage: ttf $command"
    done
    expect_not_in out --strategy
}

test_manual_describes_every_option() {
    for command in gen solve; do
        ttf 0 "$command" --help
        while read -r option; do
            expect_in "$ROOT/docs/commands.md" "$option"
        done < <(grep -oE -- '--[a-z-]+' out)
    done
}

test_misspellings_get_suggestions() {
    ttf 2 gne "$SPECS/gate.tex"
    expect_in err "did you mean \`ttf gen\`?"
    ttf 2 "$SPECS/gate.tex"
    expect_in err "did you mean \`ttf gen $SPECS/gate.tex\`?"
    ttf 2 gen "$SPECS/gate.tex" --stratgy dnf
    expect_in err "did you mean --strategy?"
    ttf 2 gen "$SPECS/gate.tex" --op Relaese
    expect_in err "did you mean Release?"
    ttf 2 gen "$SPECS/constants.tex" --set quotta=3
    expect_in err "did you mean quota?"
    ttf 2 gen "$SPECS/counter.tex" --assume Postive
    expect_in err "did you mean Positive?"
}

test_bad_options_are_refused_by_name() {
    local option
    for option in --jobs=0 --timeout=soon --time-limit=-1 --format=pdf --markup=tex --dialect=b --max-classes=1x \
        --int-range=5..1 --int-range=7 --set=quota --stats=yes '--op=(' --schema=Disk --timeout; do
        ttf 2 gen "$SPECS/constants.tex" "$option"
        expect_in err "${option%%=*}"
    done
    ttf 2 gen "$SPECS/gate.tex" --strategy wishful
    ttf 2 gen "$SPECS/gate.tex" --solver oracle
    ttf 2 gen
    expect_in err "needs a specification"
}

test_unusable_files_are_refused() {
    : >empty.tex
    printf '\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0\1\0\0\0' >binary.tex
    printf '\\begin{schema}{S}\n x : \\nat\n\\where\n x = \\{ x \\}\n\\end{schema}\n' >typed.tex
    mkdir folder.tex
    local command file
    for command in check gen; do
        for file in missing.tex empty.tex binary.tex folder.tex typed.tex; do
            ttf 2 "$command" "$file"
            expect_in err "$file"
            expect_in err "error:"
            [[ ! -s out ]] || fail "results for $file"
        done
    done
    expect_in err "typed.tex:4:"
}

test_check_is_silent_on_a_good_file() {
    ttf 0 check "$ROOT"/casestudies/savings.tex
    [[ ! -s out && ! -s err ]] || fail "it printed something"
}

test_nothing_to_do_is_an_error() {
    ttf 2 gen "$SPECS/values.tex"
    expect_in err "has no operation"
    ttf 2 prove "$SPECS/gate.tex"
    expect_in err "has no conjecture"
    ttf 2 gen "$SPECS/gate.tex" --op Turnstile
    expect_in err "is a schema but no operation"
}

test_ending_implies_the_format() {
    ttf 0 gen "$SPECS/gate.tex" -o suite.json
    expect_in suite.json '"format": 1'
    expect_in err "test cases for 1 operation"
    ttf 2 gen "$SPECS/gate.tex" -o suite.doc
    ttf 0 gen "$SPECS/gate.tex" -o suite.doc --format xml
    expect_in suite.doc '<suite format="1"'
}

test_input_is_never_overwritten() {
    cp "$SPECS/gate.tex" gate.tex
    ttf 2 gen gate.tex -o ./gate.tex --format text
    cmp gate.tex "$SPECS/gate.tex" || fail "it changed"
}

test_failed_write_keeps_the_old_file() {
    echo old >suite.xml
    (
        ulimit -f 1
        ttf 2 gen "$SPECS/gate.tex" -o suite.xml
    ) || exit 1
    expect_in err "cannot write to suite.xml"
    expect_equal "$(cat suite.xml)" old
    expect_equal "$(find . -name '.ttf*')" ""
}

test_replacing_keeps_links_and_permissions() {
    echo old >real.json
    chmod 640 real.json
    ln -s real.json link.json
    ttf 0 gen "$SPECS/gate.tex" -o link.json
    [[ -L link.json ]] || fail "the link is gone"
    expect_in real.json Pay_DNF_1
    expect_equal "$(stat -c %a real.json)" 640
}

test_full_or_closed_output_is_an_error() {
    ttf 2 gen "$SPECS/gate.tex" -o nowhere/suite.json
    expect_in err "No such file or directory"
    "$TTF" gen "$SPECS/gate.tex" >/dev/full 2>err
    expect_equal $? 2
    expect_in err "No space left on device"
    "$TTF" gen "$SPECS/gate.tex" >&- 2>err
    expect_equal $? 2
    expect_in err "cannot write to standard output"
}

test_reader_that_leaves_gets_no_message() {
    exec 3> >(true)
    wait $!
    "$TTF" gen "$SPECS/gate.tex" >&3 2>err
    expect_equal $? 2
    expect_equal "$(cat err)" ""
}

test_colour_only_on_a_terminal() {
    local command
    printf -v command '%q ' "$TTF" gen "$SPECS/gate.tex"
    TERM=xterm NO_COLOR='' script -qec "$command" /dev/null >out </dev/null
    expect_in out $'\033[32m'
    TERM=xterm NO_COLOR=1 script -qec "$command" /dev/null >out </dev/null
    expect_in out Pay_DNF_1
    expect_not_in out $'\033[32m'
}

run_tests

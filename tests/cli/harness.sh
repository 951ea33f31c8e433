# shellcheck shell=bash
# What the end-to-end tests share. A script defines functions named test_*, and ends with `run_tests`.
# Each test runs in a subshell, in an empty folder of its own, and fails at its first unmet expectation.
set -uo pipefail

TTF=$(realpath "${TTF:-build/ttf}")
export ROOT=$PWD
export SPECS=$ROOT/tests/cli/specs

fail() {
    echo "$*"
    tail -n 40 out err 2>/dev/null
    exit 1
}

# ttf STATUS ARGUMENT...: runs the program into the files out and err, and expects that exit status.
ttf() {
    local wanted=$1 status=0
    shift
    "$TTF" "$@" >out 2>err || status=$?
    expect_equal "$status" "$wanted" "the status of: ttf $*"
}

expect_equal() {
    [[ $1 == "$2" ]] || fail "${3:-a value} is $1, and should be $2"
}

# expect_in FILE TEXT
expect_in() {
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2"
}

expect_not_in() {
    ! grep -qF -- "$2" "$1" || fail "$1 should not have: $2"
}

# expect_json FILTER VALUE: on the file out. In the filter, `leaves` and `cases` list those of all classes.
expect_json() {
    local prelude='def leaves: .classes[] | select(.leaf); def cases: .classes[] | .case // empty;'
    expect_equal "$(jq -c "$prelude $1" out)" "$2" "$1"
}

# wait_for COMMAND...: until it succeeds, for at most a minute.
wait_for() {
    for _ in {1..1200}; do
        "$@" && return
        sleep 0.05
    done
    fail "waited in vain for: $*"
}

run_tests() {
    local name folder failures=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        if (cd "$folder" && "$name"); then
            echo "ok     ${name#test_}"
        else
            echo "FAILED ${name#test_}"
            failures=$((failures + 1))
        fi
        rm -rf "$folder"
    done
    ((failures == 0))
}

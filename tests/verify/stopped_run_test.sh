#!/usr/bin/env bash
# A run that the time limit stops is neither a pass nor an error of use.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

test_an_adapter_that_has_not_ended_is_no_pass() {
    cat >one.tex <<'Z'
\begin{schema}{One} r! : \nat \where r! = 1 \end{schema}
Z
    echo '{"format": 1, "classes": [{"operation": "One", "name": "Mine", "case": {"state": {}, "inputs": {}}}]}' >suite.json
    cat >adapter <<'END'
read -r _
echo '{"outputs": {"r": 1}}'
exec sleep 60
END
    ttf 3 run one.tex --suite suite.json --allow-unknown --time-limit 5 --reply-timeout 60 -- sh adapter
    expect_in out 'Not checked: the run was stopped before the adapter ended'
}

# The least solution has numbers of 16 digits.
test_a_run_that_is_stopped_before_its_first_case_is_unknown() {
    cat >cubes.tex <<'Z'
\begin{schema}{Cubes} a?, b?, c?, r! : \num \where a? * a? * a? + b? * b? * b? + c? * c? * c? = 33 \\ r! = 0 \end{schema}
Z
    ttf 3 run cubes.tex --time-limit 0.05 -- cat
    ttf 3 run cubes.tex --time-limit 0.05 --allow-unknown -- cat
}

run_tests

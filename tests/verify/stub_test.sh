#!/usr/bin/env bash
# `ttf stub`. An adapter whose operations do nothing passes forms.tex only if every value comes back as it went in.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

forms=$ROOT/tests/verify/specs/forms.tex
counter=$ROOT/tests/verify/specs/counter.tex

build() {
    cc -std=c99 -Wall -Wextra -pedantic -Werror -o adapter adapter.c || fail "the adapter does not build"
}

test_a_stub_runs_as_it_is() {
    ttf 0 stub "$counter" --lang c
    mv out adapter.c
    build
    ttf 0 stub "$counter" -o adapter.py
    for adapter in ./adapter ./adapter.py; do
        ttf 1 run "$counter" --strategy dnf --solver enum -- $adapter
        expect_in out 'run_Pick is not implemented yet'
    done
}

test_every_plain_form_goes_through_both_languages() {
    ttf 0 gen "$forms" --strategy dnf -o suite.json
    ttf 0 stub "$forms" -o adapter.c
    ttf 0 stub "$forms" -o adapter.py
    sed -i 's/return ttf_failure("run_.*/return NULL;/' adapter.c
    sed -i 's/raise NotImplementedError(.*/print("no reply")/' adapter.py
    build
    for adapter in ./adapter ./adapter.py; do
        ttf 0 run "$forms" --suite suite.json -- $adapter
        expect_in out '2 passed, 0 failed'
    done
}

test_an_edited_adapter_is_not_replaced() {
    ttf 0 stub "$counter" -o adapter.py
    ttf 0 stub "$counter" -o adapter.py
    echo '# mine' >>adapter.py
    ttf 2 stub "$counter" -o adapter.py
    expect_in adapter.py '# mine'
}

test_a_language_is_needed() {
    ttf 2 stub "$counter" --lang cobol
    expect_in err 'c, python'
}

run_tests

# shellcheck shell=bash
# What the tests of the reports share.
source tests/cli/harness.sh

export LIBRARY=$ROOT/tests/export/specs/library.tex

# Markup of every format at once.
AWKWARD='<b>&amp; "q" \bye $#%_^~{ é ∀'

# awkward_run FORMAT FILE: a run in which the specification's name and the adapter's message are both awkward.
awkward_run() {
    cp "$SPECS/gate.tex" "$AWKWARD.tex"
    jq -nc --arg text "$AWKWARD" '{error: $text}' >reply
    ttf 1 run "$AWKWARD.tex" --format "$1" -o "$2" -- sh -c 'while read -r _; do cat reply; done'
}

# shellcheck shell=bash
# For tests of `ttf prove`. It needs tests/cli/harness.sh.

# Each line of the input is an answer and a conjecture about spec.tex. The report is left in `out`, as JSON.
expect_answers() {
    local answer conjecture answers=()
    : >conjectures.tex
    while read -r answer conjecture; do
        [[ $conjecture == *vdash* ]] || conjecture="\\vdash? $conjecture"
        printf '\\begin{zed} %s \\end{zed}\n' "$conjecture" >>conjectures.tex
        answers+=("${#answers[@]} $answer")
    done
    "$TTF" prove spec.tex conjectures.tex --format json >out 2>err
    expect_json '[.conjectures | to_entries[] | "\(.key) \(.value.status)"]' \
        "$(jq -nc '$ARGS.positional' --args "${answers[@]}")"
}

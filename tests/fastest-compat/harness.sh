# shellcheck shell=bash
# What the tests of ttf --fastest share.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

# fastest SPEC LINE...: loads a specification and runs the lines, with the options in the array `options`. The file out
# gets what they print, without the prompts.
fastest() {
    cp "$ROOT/tests/fastest-compat/specs/$1.tex" .
    printf '%s\n' "loadspec $1.tex" "${@:2}" >script
    ttf 0 --fastest ${options+"${options[@]}"} <script
    sed -i -e '$d' -e 's/Fastest> //g' -e '1,/^Specification loaded/d' out
}

# Prints each box of the file out on one line, as NAME: ATOM; ATOM.
boxes() {
    awk '/^\\begin\{schema\}/ { name = $0; gsub(/^.*schema\}\{|\}.*$/, "", name); gsub(/\\_ /, "_", name); atoms = "" }
         /^\\end\{schema\}/ { print name ":" atoms; is_inside = 0 }
         is_inside { sub(/ \\\\$/, ";"); atoms = atoms $0 }
         /^\\where/ { is_inside = 1 }' out
}

# expect_text FILE: it holds exactly the standard input.
expect_text() {
    diff -u - "$1" || fail "$1 differs"
}

expect_boxes() {
    boxes >listing
    expect_text listing
}

# expect_covered CLASS...: these and no others got a case, and none failed.
expect_covered() {
    expect_equal "$(sed -n 's/ test case generation -> SUCCESS.$//p' out | xargs)" "$*" "the covered classes"
    expect_not_in out FAILED
}

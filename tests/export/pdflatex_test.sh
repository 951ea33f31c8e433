#!/usr/bin/env bash
# The LaTeX formats compile. Skipped without pdflatex, zed-csp and dirtree.
source tests/export/harness.sh

command -v pdflatex >/dev/null && kpsewhich zed-csp.sty dirtree.sty >/dev/null || exit 77

compile() {
    pdflatex -draftmode -interaction=nonstopmode -halt-on-error "$1" >out </dev/null || fail "$1 does not compile"
}

test_a_whole_document() {
    ttf 0 gen "$LIBRARY" -o cases.tex
    compile cases.tex
}

test_a_document_with_awkward_text() {
    awkward_run latex results.tex
    compile results.tex
}

test_fragments_in_the_users_document() {
    ttf 0 gen "$LIBRARY" --format latex-fragment -o cases.tex
    ttf 0 gen "$LIBRARY" --format dirtree -o tree.tex
    printf '%s\n' '\documentclass{article}\usepackage{zed-csp,dirtree}' \
        '\begin{document}\input{tree}\input{cases}\end{document}' >paper.tex
    compile paper.tex
}

run_tests

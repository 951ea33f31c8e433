#!/usr/bin/env bash
# The man page and the shells' completions.
source tests/cli/harness.sh
made=$(dirname "$TTF")/packaging

# What bash offers for the last of these words.
offers() {
    # shellcheck source=/dev/null
    source "$made/ttf.bash"
    COMP_WORDS=(ttf "$@")
    COMP_CWORD=$#
    _ttf
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_and_values() {
    expect_equal "$(offers ge)" gen
    expect_equal "$(offers gen --max)" --max-classes
    expect_equal "$(offers check --max)" ""
    expect_equal "$(offers --fas)" --fastest
    expect_equal "$(offers gen --format js)" json
    expect_equal "$(offers gen --solver c)" cvc5
    expect_equal "$(offers gen ban)" "" "what is offered instead of files"
}

test_zsh_completes_at_a_terminal() {
    mkdir functions && cp "$made/_ttf" functions
    touch bank.tex
    cat >.zshrc <<'END'
fpath=($PWD/functions $fpath)
autoload compinit && compinit -i -D
ttf() { print -r -- "<$*>" >typed && exit }
PS1='ready> '
END
    cat >typist <<'END'
zmodload zsh/zpty
zpty shell zsh -di
zpty -r shell line '*ready> *'
zpty -w shell $'ttf ge\t--form\tjs\tban\t'
while zpty -r shell line; do print -r -- $line; done
END
    TERM=xterm ZDOTDIR=$PWD timeout 120 zsh -f typist >out
    expect_equal "$(cat typed)" "<gen --format json bank.tex>"
}

test_the_man_page_has_every_option_and_no_warning() {
    groff -man -Tascii -ww -P-cbou "$made/ttf.1" >page 2>warnings
    expect_equal "$(cat warnings)" ""
    expect_in page "ttf gen FILE..."
    ttf 0 gen --help
    while read -r option; do
        expect_in page "$option"
    done < <(grep -oE -- '--[a-z-]+' out)
}

run_tests

#!/usr/bin/env bash
# A clone of the last commit is built, installed and packaged, and then removed. What it left must work alone.
source tests/cli/harness.sh

git rev-parse --verify --quiet HEAD >/dev/null || exit 77
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
git -c safe.directory='*' clone --quiet "file://$ROOT" "$place/source" || exit 1
(
    set -e
    cd "$place/source"
    # Without optimisation, for speed.
    scripts/package -DCMAKE_BUILD_TYPE=None
    cmake --install build --prefix "$place/installed"
    mv build/packages "$place"
) >"$place/log" 2>&1
status=$?
((status == 0)) || fail "$(cat "$place/log")"
rm -rf "$place/source"

# expect_whole PREFIX
expect_whole() {
    TTF=$1/bin/ttf
    ttf 0 gen "$1/share/ttf/casestudies/savings.tex" --op Withdraw --strategy dnf -o suite.xml
    expect_in err "4 test cases"
    xmllint --noout --schema "$1/share/ttf/suite.xsd" suite.xml 2>err || fail "the suite is not valid"
    ttf 0 gen "$1/share/ttf/casestudies/sensors.tex" --op Detach --partitions "$1/share/ttf/standard.partitions"
    for file in man/man1/ttf.1.gz bash-completion/completions/ttf zsh/site-functions/_ttf doc/ttf/docs/commands.md; do
        [[ -s $1/share/$file ]] || fail "$file is missing"
    done
}

# expect_extractor PREFIX
expect_extractor() {
    TTF=$1/bin/ttf
    ttf 0 extract "$1/share/ttf/casestudies/c/difference.c" --function difference
    expect_in out 'difference\_Path\_4'
}

test_cmake_installs_it() {
    expect_whole "$place/installed"
    expect_extractor "$place/installed"
}

test_the_debian_package_holds_it_and_names_what_it_needs() {
    dpkg-deb --extract "$place"/packages/ttf_*.deb root
    expect_whole "$PWD/root/usr"
    dpkg-deb --field "$place"/packages/ttf_*.deb Depends >out
    expect_in out "z3 | cvc5"
    expect_in out libgmp10
    expect_not_in out clang
}

test_a_second_debian_package_holds_the_extractor() {
    dpkg-deb --extract "$place"/packages/ttf_*.deb root
    [[ ! -e root/usr/libexec ]] || fail "the main package has the extractor"
    dpkg-deb --extract "$place"/packages/ttf-extract_*.deb root
    expect_extractor "$PWD/root/usr"
    dpkg-deb --field "$place"/packages/ttf-extract_*.deb Depends >out
    expect_in out libclang1-19
    expect_in out libclang-common-19-dev
}

test_the_tarball_holds_it() {
    tar -xf "$place"/packages/ttf-[0-9]*.tar.gz
    expect_whole "$PWD"/ttf-*
}

run_tests

#!/usr/bin/env bash
# ttf reads back what it writes, and `cover --add` keeps what the user added.
# shellcheck source=tests/cli/harness.sh
source tests/cli/harness.sh

gate() {
    cat >gate.tex <<'EOF'
\begin{schema}{Open} a?, b?, r! : \nat
\where (a? > 3 \land b? > 4 \land r! = 1) \lor (\lnot (a? > 3 \land b? > 4) \land r! = 0)
\end{schema}
\begin{schema}{Shut} a?, r! : \nat \where r! = a? \end{schema}
EOF
}

# nested LINKS: an operation whose input is a list of 250 * LINKS cells.
nested() {
    python3 - "$1" >nested.tex <<'EOF'
import sys
print(r'\begin{zed} L ::= stop | more \ldata L \rdata \also l0 == stop \end{zed}')
links = int(sys.argv[1])
for i in range(links):
    print(r'\begin{zed} l%d == %sl%d%s \end{zed}' % (i + 1, 'more(' * 250, i, ')' * 250))
print(r'\begin{schema}{Copy} x?, y! : L \where x? = l%d \\ y! = x? \end{schema}' % links)
EOF
}

# reads_back SPECIFICATION: its one case counts in each saved format, and its LaTeX type-checks.
reads_back() {
    for name in suite.json suite.xml; do
        ttf 0 gen "$1" --strategy dnf -o "$name"
        ttf 0 cover "$1" --suite "$name" --criterion decision --add "$name"
        ttf 0 cover "$1" --suite "$name" --criterion decision
        expect_in out 'Coverage by 1 test case'
        expect_not_in err warning
    done
    ttf 0 gen "$1" --strategy dnf -o cases.tex
    ttf 0 check "$1" cases.tex
}

test_deep_values() {
    for links in 1 5 9; do
        nested "$links"
        reads_back nested.tex
    done
}

test_huge_numbers() {
    local digits
    digits=$(printf '1234567890%.0s' {1..900})
    printf '%s\n' "\\begin{schema}{Scale} x?, y! : \\num \\where x? = $digits * $digits \\\\ y! = 7 - x? * x? \\end{schema}" \
        >huge.tex
    reads_back huge.tex
    ttf 0 gen huge.tex --strategy dnf --format json
    jq '(.classes[].case // empty | .inputs.x, .outputs.y) |= {z}' out >z-only.json
    ttf 0 cover huge.tex --suite z-only.json --criterion decision
    expect_in out 'Coverage by 1 test case'
}

test_a_text_of_many_megabytes() {
    gate
    ttf 0 gen gate.tex --strategy dnf -o suite.xml
    python3 - <<'EOF'
text = open('suite.xml').read()
open('suite.xml', 'w').write(text.replace('<summary', '<notice level="note" kind="k">%s</notice><summary' % ('é' * 6000000)))
EOF
    ttf 0 cover gate.tex --suite suite.xml --criterion decision
}

test_xml_past_the_limits_is_refused() {
    gate
    python3 -c 'print("<suite format=\"1\"><class>" + "<case>" * 50000 + "</case>" * 50000 + "</class></suite>")' >deep.xml
    ttf 2 cover gate.tex --suite deep.xml
    expect_in err 'deep.xml:1:'
    echo '<!DOCTYPE suite [<!ENTITY one "1">]><suite format="&one;"/>' >typed.xml
    ttf 2 cover gate.tex --suite typed.xml
    expect_in err 'no DOCTYPE'
}

test_odd_file_names() {
    gate
    for name in 'a "b" & <c> #%é.tex' '-x.tex' '~.tex' 'back\slash.tex' '--force'; do
        cp gate.tex "./$name"
        printf 'loadspec "./%s"\nselop Open\nsave saved.ttf\n' "${name//\"/\"\"}" >make.ttf
        ttf 0 script make.ttf
        ttf 0 script saved.ttf
        for suite in shard.json shard.xml; do
            ttf 0 gen --strategy dnf --shard 1/1 -o "$suite" -- "$name"
            ttf 0 merge "$suite" --format json
            expect_equal "$(jq -r '.files[0]' out)" "$name"
        done
        ttf 0 gen --strategy dnf -o cases.tex -- "$name"
        ttf 0 check gate.tex cases.tex
    done
}

test_add_keeps_keys_at_every_level_of_json() {
    gate
    ttf 0 gen gate.tex --strategy dnf --format json
    jq '.owner = {"team": ["a", null]} | .summary.goal = 0.1 | .classes[].ticket = 7 | .classes[1]."odd \" key" = true
        | .classes[1].case.why = "ü" | .classes[1].case.inputs.a.unit = "kg"' out >suite.json
    cp suite.json old.json
    ttf 0 cover gate.tex --suite suite.json --criterion multiple-condition --add suite.json
    expect_in suite.json '"goal": 0.1}'
    ttf 0 cover gate.tex --suite suite.json --criterion multiple-condition
    cp suite.json out
    expect_json '.owner' '{"team":["a",null]}'
    expect_json '[.classes[] | select(.ticket)]' "$(jq -c .classes old.json)"
    expect_json '([.classes[] | select(.ticket | not)] | length > 0) and .summary.cases == ([cases] | length)' true
}

test_add_changes_nothing_else_in_the_layout() {
    gate
    for name in suite.json suite.xml; do
        ttf 0 gen gate.tex --strategy dnf -o "$name"
        ttf 0 cover gate.tex --suite "$name" --criterion decision --add "same-$name"
        cmp "$name" "same-$name" || fail "$name came back changed"
    done
}

test_add_keeps_comments_attributes_and_elements_of_xml() {
    gate
    ttf 0 gen gate.tex --strategy dnf -o suite.xml
    sed -i -e 's|^<suite |<?xml-stylesheet href="s.xsl"?>\n<!-- top -->\n<suite xmlns:my="urn:my" owner="a \&amp; b" |' \
        -e 's|^ <class operation="Shut" name="Shut_VIS"| <!-- shutting -->\n& ticket="7" my:status="reviewed"|' \
        -e '0,/<case>/s|<case>|<case why="x">\n   <my:reason>mine</my:reason>|' \
        -e '0,/<\/variable>/s|^\( *\)</variable>|\1 <unit>kg</unit>\n&|' \
        -e 's|^</suite>| <review by="ann"><ok/></review>\n&|' suite.xml
    cp suite.xml old.xml
    ttf 0 cover gate.tex --suite suite.xml --criterion multiple-condition --add suite.xml
    ttf 0 cover gate.tex --suite suite.xml --criterion multiple-condition
    for text in '<?xml-stylesheet href="s.xsl"?>' '<!-- top -->' 'owner="a &amp; b"' 'my:status="reviewed"' \
        '<case why="x">' '>mine</my:reason>' '<unit>kg</unit>' '<review by="ann"><ok/></review>'; do
        expect_in old.xml "$text"
        expect_equal "$(grep -cF "$text" suite.xml)" 1 "the count of $text"
    done
    grep -A 1 shutting suite.xml >out
    expect_in out 'name="Shut_VIS"'
    expect_in out 'ticket="7"'
}

test_add_drops_the_reason_of_a_class_that_it_covers() {
    gate
    echo '{"format": 1, "classes": [{"operation": "Open", "name": "Open_VIS", "status": "unknown", "reason": "r",
          "mine": 1}]}' >suite.json
    ttf 0 cover gate.tex --suite suite.json --add suite.json
    cp suite.json out
    expect_json '.classes[0] | [.status, .reason, .mine]' '["covered",null,1]'
}

test_a_handwritten_suite_may_mix_its_operations() {
    gate
    jq -n '{format: 1, classes: [["Shut", "a", {}], ["Open", "b", {b: {value: 9}}], ["Shut", "c", {}]]
        | map({operation: .[0], name: .[1], case: {inputs: ({a: {value: 5}} + .[2])}})}' >suite.json
    for name in more.json more.xml; do
        ttf 0 cover gate.tex --suite suite.json --add "$name"
        ttf 0 cover gate.tex --suite "$name"
    done
}

run_tests

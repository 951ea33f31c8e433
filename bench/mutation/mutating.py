"""Mechanical mutants of C and Python source. Each changes one line, and some will not compile."""
import re
from dataclasses import dataclass
from typing import Iterator

TOKEN = re.compile(r'"[^"]*"|//.*|#.*|\bnot in\b|\bis not\b|\w+|->|\+\+|--|&&|\|\||[-+*/%<>=!]=|\S')
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
OPERATORS = {
    **{one: [other for other in COMPARISONS if other != one] for one in COMPARISONS},
    "+": ["-", "*"], "-": ["+"], "*": ["+"], "/": ["*", "%"], "%": ["/"],
    "+=": ["-=", "="], "-=": ["+=", "="], "++": ["--"], "--": ["++"],
    "&&": ["||"], "||": ["&&"], "and": ["or"], "or": ["and"], "!": [""], "not": [""],
    "in": ["not in"], "not in": ["in"], "is": ["is not"], "is not": ["is"],
}
TRUTHS = {"true": "false", "false": "true", "True": "False", "False": "True"}


@dataclass(frozen=True)
class Mutant:
    kind: str
    number: int  # of the line, from 1
    old: str
    new: str

    def applied(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.number - 1] = self.new
        return "\n".join(lines)


def replacements(line: str) -> Iterator[tuple[str, str]]:
    for token in TOKEN.finditer(line):
        word, before, after = token.group(), line[:token.start()], line[token.end():]
        if word == "*" and not after.startswith(" "):
            continue
        for operator in OPERATORS.get(word, []):
            yield "operator", before + operator + after
        if word.isdigit():
            for step in 1, -1:
                yield "constant", f"{before}{int(word) + step}{after}"
        if word in TRUTHS:
            yield "constant", before + TRUTHS[word] + after


def swaps(line: str) -> Iterator[str]:
    """Exchanges each two neighbouring arguments of a call."""
    for call in re.finditer(r"\w\(", line):
        depth, cuts = 0, [call.end() - 1]
        for place in range(call.end(), len(line)):
            depth += (line[place] in "([{") - (line[place] in ")]}")
            if depth < 0 or (depth == 0 and line[place] == ","):
                cuts.append(place)
            if depth < 0:
                break
        for start, middle, end in zip(cuts, cuts[1:], cuts[2:]):
            first, second = line[start + 1:middle].strip(), line[middle + 1:end].strip()
            yield f"{line[:start + 1]}{' ' * (start != cuts[0])}{second}, {first}{line[end:]}"


def is_droppable(text: str, is_python: bool) -> bool:
    """A declaration must stay, and so must a function's last return."""
    if is_python:
        return bool(re.match(r"raise |[\w.\[\]]+( [-+]?= |\()", text.strip()))
    return text.endswith(";") and not re.match(r"    return | *(const )?\w+ \*?\w+( =|;|\[)", text)


def mutants(source: str, is_python: bool) -> Iterator[Mutant]:
    for number, line in enumerate(source.split("\n"), 1):
        text = line.strip()
        indent = line[:len(line) - len(line.lstrip())]
        is_heading = text.startswith(("def ", "class ", "from ", "import ", '"""')) or (not indent and "(" in text)
        if is_heading or text.startswith(("//", "#")):
            continue
        changes = [*replacements(line), *(("swap", swapped) for swapped in swaps(line))]
        if indent and is_droppable(line, is_python):
            changes.append(("drop", indent + ("pass" if is_python else ";")))
        for kind, new in dict.fromkeys(changes):
            yield Mutant(kind, number, line, new)

"""Specifications of any size along one axis each. Every one has an operation called Step."""
from collections.abc import Callable, Iterable
from dataclasses import dataclass


def box(opening: str, closing: str, declarations: Iterable[str], predicates: Iterable[str]) -> str:
    below = ' \\\\\n'.join(predicates)
    return '\n'.join([opening, ' \\\\\n'.join(declarations), *(['\\where', below] if below else []), closing, ''])


def schema(name: str, declarations: Iterable[str], predicates: Iterable[str] = ()) -> str:
    return box(f'\\begin{{schema}}{{{name}}}', '\\end{schema}', declarations, predicates)


def axioms(declarations: Iterable[str], predicates: Iterable[str]) -> str:
    return box('\\begin{axdef}', '\\end{axdef}', declarations, predicates)


def paragraph(text: str) -> str:
    return f'\\begin{{zed}}\n{text}\n\\end{{zed}}\n'


METER = schema('Meter', ['level : \\num'])


def step(predicates: Iterable[str], name: str = 'Step') -> str:
    return schema(name, ['\\Delta Meter', 'in? : \\num'], predicates)


def conjuncts(size: int) -> str:
    return METER + step([*(f'in? \\neq {5 * i}' for i in range(size)), "level' = level - in?"])


def disjuncts(size: int) -> str:
    return METER + step([' \\lor\n'.join(f"(in? = {i} \\land level' = {3 * i})" for i in range(size))])


def conditionals(size: int) -> str:
    bands = ''.join(f'\\IF in? \\leq {20 * i} \\THEN {i + 1} \\ELSE ' for i in range(size))
    return METER + step([f"level' = {bands}0"])


def compositions(size: int) -> str:
    tick = schema('Tick', ['\\Delta Meter'], ['level < 5000', "level' = level + 2"])
    return METER + tick + paragraph('Step \\defs ' + ' \\semi '.join(['Tick'] * size))


def components(size: int) -> str:
    meter = schema('Meter', [f'v{i} : \\nat' for i in range(size)])
    return meter + step(['in? \\leq v0', "v0' = v0 - in?", *(f"v{i}' = v{i}" for i in range(1, size))])


def functions(size: int) -> str:
    meter = schema('Meter', [f'm{i} : \\num \\pfun \\nat' for i in range(size)],
                   [f'\\dom m{i} = \\dom m0' for i in range(1, size)])
    return meter + step(['in? \\in \\dom m0', "m0' = m0 \\oplus \\{ in? \\mapsto 1 \\}",
                         *(f"m{i}' = m{i}" for i in range(1, size))])


def inputs(size: int) -> str:
    return METER + schema('Step', ['\\Delta Meter', *(f'in{i}? : \\nat' for i in range(size))],
                          [*(f'in{i}? \\leq 30' for i in range(size)), "level' = in0?"])


def constants(size: int) -> str:
    ladder = axioms([f'rung{i} : \\nat' for i in range(size)], [f'rung{i - 1} < rung{i}' for i in range(1, size)])
    return ladder + METER + step([f'in? \\leq rung{size - 1}', "level' = in?"])


def inclusions(size: int) -> str:
    layers = [schema(f'Layer{i + 1}', [f'Layer{i}'], [f'level \\neq {50 + i}']) for i in range(size)]
    return (schema('Layer0', ['level : \\num']) + ''.join(layers) + schema('Meter', [f'Layer{size}'])
            + step(['in? > level', "level' = in?"]))


def enumeration(size: int) -> str:
    return (paragraph('MODE ::= ' + ' | '.join(f'mode{i}' for i in range(size))) + schema('Meter', ['mode : MODE'])
            + schema('Step', ['\\Delta Meter', 'in? : MODE'], ['in? \\neq mode', "mode' = in?"]))


def display(size: int) -> str:
    return METER + step(['in? \\in \\{ ' + ', '.join(str(3 * i + 1) for i in range(size)) + ' \\}', "level' = in?"])


def table(size: int) -> str:
    pairs = ', '.join(f'{i} \\mapsto {i * i % 89}' for i in range(size))
    return (axioms(['rate : \\nat \\pfun \\nat'], [f'rate = \\{{ {pairs} \\}}'])
            + METER + step(['in? \\in \\dom rate', "level' = rate~in?"]))


def operations(size: int) -> str:
    return METER + ''.join(step([f'in? > {i}', "level' = level + in?"], f'Step{i or ""}') for i in range(size))


@dataclass(frozen=True)
class Axis:
    make: Callable[[int], str]
    size: int  # at 1x


AXES: dict[str, Axis] = {
    'conjuncts': Axis(conjuncts, 20),
    'disjuncts': Axis(disjuncts, 20),
    'conditionals': Axis(conditionals, 10),
    'compositions': Axis(compositions, 10),
    'components': Axis(components, 30),
    'functions': Axis(functions, 5),
    'inputs': Axis(inputs, 10),
    'constants': Axis(constants, 20),
    'inclusions': Axis(inclusions, 30),
    'enumeration': Axis(enumeration, 50),
    'display': Axis(display, 200),
    'table': Axis(table, 100),
    'operations': Axis(operations, 20),
}

# Any sorted sequence is a right reply, so the adapter decides how much there is to judge.
SORTED = schema('Step', ['in? : \\nat', 'out! : \\seq \\num'],
                ['\\forall i, j : \\dom out! | i < j @ out!~i \\leq out!~j'])
SORTED_SIZE = 2000

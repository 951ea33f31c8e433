#include "tests/fuzz/specimen.h"

#include <assert.h>

static const char document[] =
    "\\begin{zed} [A] \\also E ::= e1 | e2 | e3 \\also T ::= leaf | node \\ldata T \\cross E \\rdata \\end{zed}\n"
    "\\begin{schema}{Row} key : A; size : \\nat \\end{schema}\n"
    "\\begin{schema}{All}\n"
    "  m, n : \\num; a : A; e : E; t : T; row : Row; p, q : \\power A; r : E \\rel A \\\\\n"
    "  f : \\num \\pfun E; g : A \\fun \\nat; h : \\nat \\fun \\nat; s, u : \\seq \\num; b : \\bag A\n"
    "\\where\n"
    "  m < n + 1 \\lor m * n \\geq n \\div 2 \\lor m \\leq - n \\lor m \\neq h~n \\lor m > g~a \\mod 3 \\\\\n"
    "  a \\in p \\cup q \\lor a \\notin p \\setminus q \\lor p \\cap q \\subseteq \\ran r \\lor row.key = a \\\\\n"
    "  \\# (s \\cat u) = head~s \\lor \\dom f \\subset m \\upto n \\lor t = node(leaf, e) \\lor a \\inbag b \\\\\n"
    "  \\{ e \\} \\ndres r = r \\oplus \\{ e \\mapsto a \\} \\lor f \\comp r = \\emptyset \\lor s \\prefix rev~u\n"
    "\\end{schema}\n";

const Template *specimen_template(Arena *arena, Theory **theory) {
    // Reading takes longer than most inputs do, so it is done once.
    static Arena *lasting;
    static const Specification *specification;
    if (!lasting) {
        lasting = arena_new();
        specification = specification_read(lasting, "specimen.tex", document, sizeof document - 1, DIALECT_AUTO,
                                           &(Diagnostics){.arena = lasting});
    }
    assert(specification);
    *theory = theory_new(arena, specification);
    return schema_template(*theory, theory_schema(*theory, specification_find(specification, "All")), arena);
}

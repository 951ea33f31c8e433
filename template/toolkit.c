// One table serves both ways: from a name to its operator when lowering, and back when printing.
#include "template/toolkit.h"

static const Primitive primitives[] = {
    {"\\nat", TERM_NATURALS, USE_SET, 0, LEVEL_ATOM, 0},
    {"\\nat_1", TERM_POSITIVES, USE_SET, 0, LEVEL_ATOM, 0},
    {"\\emptyset", TERM_SET, USE_SET, 0, LEVEL_ATOM, 0},
    {"\\power _", TERM_POWER, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\power_1 _", TERM_POWER_1, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\finset _", TERM_FINITE, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\finset_1 _", TERM_FINITE_1, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\seq _", TERM_SEQ, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\seq_1 _", TERM_SEQ_1, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\iseq _", TERM_ISEQ, USE_SET, 1, LEVEL_PREFIX, 0},
    {"\\id _", TERM_IDENTITY, USE_SET, 1, LEVEL_PREFIX, 0},
    {"_ \\rel _", TERM_REL, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\pfun _", TERM_PFUN, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\fun _", TERM_FUN, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\pinj _", TERM_PINJ, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\inj _", TERM_INJ, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\psurj _", TERM_PSURJ, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\surj _", TERM_SURJ, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\bij _", TERM_BIJ, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\ffun _", TERM_FFUN, USE_SET, 2, LEVEL_ARROW, 0},
    {"_ \\finj _", TERM_FINJ, USE_SET, 2, LEVEL_ARROW, 0},

    {"_ = _", TERM_EQUAL, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\neq _", TERM_NOT_EQUAL, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\in _", TERM_MEMBER, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\notin _", TERM_NOT_MEMBER, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\subseteq _", TERM_SUBSET_EQUAL, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\subset _", TERM_SUBSET, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ < _", TERM_LESS, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\leq _", TERM_LESS_EQUAL, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ > _", TERM_GREATER, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\geq _", TERM_GREATER_EQUAL, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\prefix _", TERM_PREFIX, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\suffix _", TERM_SUFFIX, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"_ \\inseq _", TERM_SEGMENT, USE_RELATION, 2, LEVEL_RELATION, 0},
    {"\\disjoint _", TERM_DISJOINT, USE_RELATION, 1, LEVEL_RELATION, 0},
    {"_ \\partition _", TERM_PARTITION, USE_RELATION, 2, LEVEL_RELATION, 0},

    {"\\negate _", TERM_NEGATE, USE_FUNCTION, 1, LEVEL_SUM, 0},
    {"_ + _", TERM_ADD, USE_FUNCTION, 2, LEVEL_SUM, 0},
    {"_ - _", TERM_SUBTRACT, USE_FUNCTION, 2, LEVEL_SUM, 0},
    {"_ * _", TERM_MULTIPLY, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"_ \\div _", TERM_DIVIDE, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"_ \\mod _", TERM_MODULO, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"_ \\upto _", TERM_RANGE, USE_FUNCTION, 2, LEVEL_RANGE, 0},
    {"\\#", TERM_SIZE, USE_FUNCTION, 1, LEVEL_PREFIX, 0},
    {"min", TERM_MIN, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"max", TERM_MAX, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},

    {"_ \\mapsto _", TERM_TUPLE, USE_FUNCTION, 2, LEVEL_MAPLET, 0},
    {"first", TERM_SELECT, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"second", TERM_SELECT, USE_FUNCTION, 1, LEVEL_APPLICATION, 1},
    {"_ \\cup _", TERM_UNION, USE_FUNCTION, 2, LEVEL_SUM, 0},
    {"_ \\cap _", TERM_INTERSECTION, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"_ \\setminus _", TERM_DIFFERENCE, USE_FUNCTION, 2, LEVEL_SUM, 0},
    {"\\bigcup", TERM_BIG_UNION, USE_FUNCTION, 1, LEVEL_PREFIX, 0},
    {"\\bigcap", TERM_BIG_INTERSECTION, USE_FUNCTION, 1, LEVEL_PREFIX, 0},

    {"\\dom", TERM_DOMAIN, USE_FUNCTION, 1, LEVEL_PREFIX, 0},
    {"\\ran", TERM_CODOMAIN, USE_FUNCTION, 1, LEVEL_PREFIX, 0},
    {"_ \\comp _", TERM_COMPOSE, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"_ \\circ _", TERM_COMPOSE, USE_FUNCTION, 2, LEVEL_TIMES, 1},
    {"_ \\dres _", TERM_DOMAIN_RESTRICT, USE_FUNCTION, 2, LEVEL_RESTRICT, 0},
    {"_ \\ndres _", TERM_DOMAIN_SUBTRACT, USE_FUNCTION, 2, LEVEL_RESTRICT, 0},
    {"_ \\rres _", TERM_RANGE_RESTRICT, USE_FUNCTION, 2, LEVEL_RESTRICT, 0},
    {"_ \\nrres _", TERM_RANGE_SUBTRACT, USE_FUNCTION, 2, LEVEL_RESTRICT, 0},
    {"_ \\inv", TERM_INVERSE, USE_FUNCTION, 1, LEVEL_POSTFIX, 0},
    {"_ \\limg _ \\rimg", TERM_IMAGE, USE_FUNCTION, 2, LEVEL_POSTFIX, 0},
    {"_ \\oplus _", TERM_OVERRIDE, USE_FUNCTION, 2, LEVEL_OVERRIDE, 0},
    {"_ \\plus", TERM_CLOSURE, USE_FUNCTION, 1, LEVEL_POSTFIX, 0},
    {"_ \\star", TERM_REFLEXIVE_CLOSURE, USE_FUNCTION, 1, LEVEL_POSTFIX, 0},
    {"_ \\bsup _ \\esup", TERM_ITERATE, USE_FUNCTION, 2, LEVEL_POSTFIX, 0},

    {"_ \\cat _", TERM_CONCATENATE, USE_FUNCTION, 2, LEVEL_SUM, 0},
    {"rev", TERM_REVERSE, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"head", TERM_HEAD, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"last", TERM_LAST, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"tail", TERM_TAIL, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"front", TERM_FRONT, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"_ \\filter _", TERM_FILTER, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"_ \\extract _", TERM_EXTRACT, USE_FUNCTION, 2, LEVEL_TIMES, 0},
    {"squash", TERM_SQUASH, USE_FUNCTION, 1, LEVEL_APPLICATION, 0},
    {"\\dcat", TERM_FLATTEN, USE_FUNCTION, 1, LEVEL_PREFIX, 0},
};

const Primitive *primitive_at(size_t index) {
    return index < COUNT_OF(primitives) ? &primitives[index] : NULL;
}

const Primitive *primitive_of(Op op) {
    for (size_t i = 0; i < COUNT_OF(primitives); i++) {
        if (primitives[i].op == op) {
            return &primitives[i];
        }
    }
    return NULL;
}

// The connectives. There are only `not`, `and` and `if`, so that a formula and its negation share their nodes.
#include <assert.h>
#include <stdlib.h>

#include "embed/formulas/smt.h"
#include "support/tunables.h"

// A wider conjunction stays one operand of another, and so stays shared.
enum { ON_STACK = 2 * TUNE_FLATTENED_CONJUNCTS };

Smt smt_not(SmtTable *f, Smt a) {
    assert(a->sort == SORT_BOOL);
    return a->op == SMT_NOT ? a->args[0] : smt_intern(f, &(SmtNode){.op = SMT_NOT, .args = &a, .count = 1});
}

static int by_id(const void *a, const void *b) {
    const size_t first = (*(const Smt *)a)->id;
    const size_t second = (*(const Smt *)b)->id;
    return (first > second) - (first < second);
}

static bool is_flattened(Smt operand) {
    return operand->op == SMT_AND && operand->count <= TUNE_FLATTENED_CONJUNCTS;
}

// Whether `formula` is one of the conjuncts, or a conjunction of some.
static bool follows_from(Smts conjuncts, Smt formula) {
    if (smts_contain(conjuncts, formula)) {
        return true;
    }
    for (size_t i = 0; formula->op == SMT_AND && i < formula->count; i++) {
        if (!smts_contain(conjuncts, formula->args[i])) {
            return false;
        }
    }
    return formula->op == SMT_AND;
}

static Smt conjoin_sorted(SmtTable *f, Smts conjuncts) {
    FOR_EACH (conjunct, &conjuncts) {
        if ((*conjunct)->op == SMT_NOT && follows_from(conjuncts, (*conjunct)->args[0])) {
            return f->no;
        }
    }
    if (conjuncts.count <= 1) {
        return conjuncts.count ? conjuncts.items[0] : f->yes;
    }
    return smt_intern(f, &(SmtNode){.op = SMT_AND, .args = conjuncts.items, .count = conjuncts.count});
}

Smt smt_all(SmtTable *f, Smts operands) {
    size_t room = 0;
    FOR_EACH (operand, &operands) {
        if (*operand == f->no) {
            return f->no;
        }
        room += is_flattened(*operand) ? (*operand)->count : 1;
    }
    Smt few[ON_STACK];
    Smt *flat = room <= ON_STACK ? few : NEW_ARRAY(f->arena, Smt, room);
    size_t count = 0;
    FOR_EACH (operand, &operands) {
        for (size_t i = 0; is_flattened(*operand) && i < (*operand)->count; i++) {
            flat[count++] = (*operand)->args[i];
        }
        if (!is_flattened(*operand) && *operand != f->yes) {
            flat[count++] = *operand;
        }
    }
    qsort(flat, count, sizeof *flat, by_id);
    Smts conjuncts = {.items = flat};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || flat[i] != flat[conjuncts.count - 1]) {
            flat[conjuncts.count++] = flat[i];
        }
    }
    return conjoin_sorted(f, conjuncts);
}

Smt smt_any(SmtTable *f, Smts operands) {
    Smts negated = {.items = NEW_ARRAY(f->arena, Smt, operands.count)};
    FOR_EACH (operand, &operands) {
        negated.items[negated.count++] = smt_not(f, *operand);
    }
    return smt_not(f, smt_all(f, negated));
}

Smt smt_and(SmtTable *f, Smt a, Smt b) {
    if (a == f->yes || b == f->yes || a == b) {
        return a == f->yes ? b : a;
    }
    return smt_all(f, (Smts){.items = (Smt[]){a, b}, .count = 2});
}

Smt smt_or(SmtTable *f, Smt a, Smt b) {
    return smt_implies(f, smt_not(f, a), b);
}

Smt smt_implies(SmtTable *f, Smt a, Smt b) {
    if (a == f->yes || b == f->yes) {
        return b;
    }
    return smt_not(f, smt_and(f, a, smt_not(f, b)));
}

Smt smt_if(SmtTable *f, Smt condition, Smt then, Smt otherwise) {
    assert(condition->sort == SORT_BOOL && then->sort == otherwise->sort);
    if (condition->op == SMT_NOT) {
        return smt_if(f, condition->args[0], otherwise, then);
    }
    if (condition == f->yes || then == otherwise) {
        return then;
    }
    then = then == condition ? f->yes : then;
    otherwise = otherwise == condition ? f->no : otherwise;
    if (then == f->yes || then == f->no) {
        return then == f->yes ? smt_or(f, condition, otherwise) : smt_and(f, smt_not(f, condition), otherwise);
    }
    if (otherwise == f->yes || otherwise == f->no) {
        return otherwise == f->yes ? smt_implies(f, condition, then) : smt_and(f, condition, then);
    }
    const SmtBounds hull = {then->bounds.low < otherwise->bounds.low ? then->bounds.low : otherwise->bounds.low,
                            then->bounds.high > otherwise->bounds.high ? then->bounds.high : otherwise->bounds.high};
    const Smt args[] = {condition, then, otherwise};
    return smt_intern(f, &(SmtNode){.op = SMT_IF, .sort = then->sort, .args = args, .count = 3, .bounds = hull});
}

Smt smt_equal(SmtTable *f, Smt a, Smt b) {
    assert(a->sort == b->sort);
    if (a == b) {
        return f->yes;
    }
    if (a->id > b->id) {
        return smt_equal(f, b, a);
    }
    if (a->sort == SORT_INT) {
        return smt_compare(f, SMT_ZERO, smt_subtract(f, a, b));
    }
    if (a->sort == SORT_BOOL) {
        return smt_if(f, a, b, smt_not(f, b));
    }
    return smt_intern(f, &(SmtNode){.op = SMT_EQUAL, .args = (Smt[]){a, b}, .count = 2});
}

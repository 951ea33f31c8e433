// Formulas that only compare an integer variable with other things. Such a formula is constant between the places
// where its atoms change, so those places decide a quantifier over it, and the gaps between them count its solutions.
#include "embed/formulas/smt.h"

enum { RISING = 1, FALLING = 2, EITHER = RISING | FALLING };

typedef struct {
    SmtTable *f;
    Smt variable;
    int direction; // of the limit being taken
    bool is_linear;
    Map memo;
    Map seen[EITHER + 1];
    Map listed[2];
    Stretches *stretches;
} BoundaryScan;

typedef Smt AtomRule(BoundaryScan *scan, Smt atom);

static bool is_comparison(Smt smt) {
    return smt->op == SMT_ZERO || smt->op == SMT_NOT_POSITIVE;
}

// Applies the rule to each comparison that mentions the variable.
static Smt rewrite(BoundaryScan *scan, Smt formula, AtomRule *rule) {
    if (!smt_mentions(formula, scan->variable) || !scan->is_linear) {
        return formula;
    }
    Smt result = map_get(&scan->memo, formula);
    if (result) {
        return result;
    }
    if (is_comparison(formula)) {
        result = rule(scan, formula);
    } else if (formula->op == SMT_NOT || formula->op == SMT_AND || formula->op == SMT_IF) {
        Smt *args = NEW_ARRAY(scan->f->arena, Smt, formula->count);
        for (size_t i = 0; i < formula->count; i++) {
            args[i] = rewrite(scan, formula->args[i], rule);
        }
        result = smt_rebuild(scan->f, formula, args);
    } else {
        scan->is_linear = false;
        result = formula;
    }
    map_put(scan->f->arena, &scan->memo, formula, result);
    return result;
}

// The comparison with its operand number `place`, an `if`, replaced by one of its branches.
static Smt with_branch(BoundaryScan *scan, Smt atom, size_t place, Smt branch) {
    Smt sum = atom->args[0];
    if (sum->op != SMT_SUM) {
        return smt_compare(scan->f, atom->op, branch);
    }
    Smt *args = arena_copy(scan->f->arena, sum->args, sum->count, sizeof(Smt));
    args[place] = branch;
    return smt_compare(scan->f, atom->op, smt_rebuild(scan->f, sum, args));
}

// (if c then a else b) <= 0  <=>  if c then a <= 0 else b <= 0
static Smt lift_choices(BoundaryScan *scan, Smt atom) {
    Smt sum = atom->args[0];
    for (size_t i = 0; i < (sum->op == SMT_SUM ? sum->count : 1); i++) {
        Smt operand = sum->op == SMT_SUM ? sum->args[i] : sum;
        if (operand == scan->variable || !smt_mentions(operand, scan->variable)) {
            continue;
        }
        if (operand->op != SMT_IF) {
            scan->is_linear = false;
            return atom;
        }
        Smt condition = rewrite(scan, operand->args[0], lift_choices);
        Smt then = rewrite(scan, with_branch(scan, atom, i, operand->args[1]), lift_choices);
        return smt_if(scan->f, condition, then,
                      rewrite(scan, with_branch(scan, atom, i, operand->args[2]), lift_choices));
    }
    return atom;
}

static Smt in_the_limit(BoundaryScan *scan, Smt atom) {
    Integer factor;
    Smt rest;
    smt_isolate(scan->f, atom->args[0], scan->variable, &factor, &rest);
    return atom->op == SMT_NOT_POSITIVE && integer_sign(factor) != scan->direction ? scan->f->yes : scan->f->no;
}

static Smt limit(BoundaryScan *scan, Smt formula, int direction) {
    scan->direction = direction;
    scan->memo = (Map){0};
    return rewrite(scan, formula, in_the_limit);
}

static void add_place(BoundaryScan *scan, Smt place, int turns) {
    if ((turns & RISING) && map_add(scan->f->arena, &scan->listed[0], place)) {
        VEC_PUSH(scan->f->arena, &scan->stretches->starts, place);
    }
    if ((turns & FALLING) && map_add(scan->f->arena, &scan->listed[1], place)) {
        VEC_PUSH(scan->f->arena, &scan->stretches->stops, place);
    }
}

static int reversed(int turns) {
    return turns == EITHER ? EITHER : EITHER - turns;
}

// `turns` is what the whole formula may do when this atom turns true.
static void add_places(BoundaryScan *scan, Smt atom, int turns) {
    SmtTable *f = scan->f;
    Integer factor;
    Smt rest;
    smt_isolate(f, atom->args[0], scan->variable, &factor, &rest);
    const bool is_upper = integer_sign(factor) > 0;
    Smt scale = smt_integer(f, is_upper ? factor : integer_negate(f->arena, factor));
    // The last value for an upper bound, and the first for a lower one.
    Smt floor = smt_divide(f, smt_negate(f, rest), scale);
    Smt root = is_upper ? floor : smt_negate(f, floor);
    if (atom->op == SMT_ZERO || !is_upper) {
        add_place(scan, root, turns);
    }
    if (atom->op == SMT_ZERO || is_upper) {
        add_place(scan, smt_offset(f, root, 1), reversed(turns));
    }
}

static void find_places(BoundaryScan *scan, Smt formula, int turns) {
    if (!smt_mentions(formula, scan->variable) || !map_add(scan->f->arena, &scan->seen[turns], formula)) {
        return;
    }
    if (is_comparison(formula)) {
        add_places(scan, formula, turns);
        return;
    }
    for (size_t i = 0; i < formula->count; i++) {
        const bool is_condition = formula->op == SMT_IF && i == 0;
        find_places(scan, formula->args[i], is_condition ? EITHER : formula->op == SMT_NOT ? reversed(turns) : turns);
    }
}

bool smt_stretches(SmtTable *f, Smt formula, Smt variable, Stretches *stretches) {
    BoundaryScan scan = {.f = f, .variable = variable, .is_linear = true, .stretches = stretches};
    *stretches = (Stretches){.formula = rewrite(&scan, formula, lift_choices)};
    if (!scan.is_linear) {
        return false;
    }
    find_places(&scan, stretches->formula, RISING);
    stretches->far_below = limit(&scan, stretches->formula, -1);
    stretches->far_above = limit(&scan, stretches->formula, 1);
    return true;
}

// The sum of the different places at which `formula` turns true.
static Smt sum_of_turns(SmtTable *f, Smt formula, Smt variable, Smts places) {
    Smts summands = {0};
    for (size_t i = 0; i < places.count; i++) {
        Smt place = places.items[i];
        Smts conditions = smts_of(f, smt_at(f, formula, variable, place));
        VEC_PUSH(f->arena, &conditions, smt_not(f, smt_at(f, formula, variable, smt_offset(f, place, -1))));
        for (size_t j = 0; j < i; j++) {
            VEC_PUSH(f->arena, &conditions, smt_not(f, smt_equal(f, place, places.items[j])));
        }
        VEC_PUSH(f->arena, &summands, smt_when(f, smt_all(f, conditions), place));
    }
    return smt_total(f, summands);
}

Smt stretches_count(SmtTable *f, const Stretches *stretches, Smt variable) {
    Smt stops = sum_of_turns(f, smt_not(f, stretches->formula), variable, stretches->stops);
    return smt_subtract(f, stops, sum_of_turns(f, stretches->formula, variable, stretches->starts));
}

// The bindings of a binder's variables. Matching comes first: an equation or a membership that has to be true proposes
// values for the variables in its pattern. Only the other variables range over their declared sets. A proposal is not
// a test: whoever uses the bindings still compiles the whole predicate in each.
#include "embed/compile.h"
#include "support/tunables.h"

static const Form *scope_extended(Embedder *e, const Form *scope, const Term *variable, const Form *value,
                                  const Form *set) {
    return form_intern(e, &(Form){.kind = FORM_SCOPE, .term = variable, .args = FORMS(value, scope, set)});
}

static const Form *scope_part(const Form *scope, const Term *variable, size_t index) {
    while (scope && scope->term != variable) {
        scope = form_part(scope, 1);
    }
    return scope ? form_part(scope, index) : NULL;
}

const Form *scope_value(const Form *scope, const Term *variable) {
    return scope_part(scope, variable, 0);
}

const Form *scope_set(const Form *scope, const Term *variable) {
    return scope_part(scope, variable, 2);
}

const Form *scope_for(Embedder *e, const Form *scope, const Term *term) {
    while (scope && !term_mentions(term, scope->term)) {
        scope = form_part(scope, 1);
    }
    if (!scope) {
        return NULL;
    }
    const Form *outer = scope_for(e, form_part(scope, 1), term);
    return outer == form_part(scope, 1)
               ? scope
               : scope_extended(e, outer, scope->term, form_part(scope, 0), form_part(scope, 2));
}

// `pattern` equals `source`, or is a member of it.
typedef struct {
    const Term *pattern;
    const Term *source;
    bool is_membership;
} Proposal;

typedef struct Pending {
    PatternMatch match;
    const struct Pending *next;
} Pending;

typedef struct {
    Embedder *e;
    const Term *binder;
    const Form **sets;
    VEC(Proposal) proposals;
    Generators scopes;
    Smts settled;
} BindingSearch;

typedef struct {
    Generator so_far; // its element is the scope
    Indices unbound;
    const Pending *pending;
} PartialBinding;

static void find_proposals(BindingSearch *search, const Term *term, bool is_true) {
    const Op op = term->op;
    if (op == (is_true ? TERM_AND : TERM_OR) || (op == TERM_IMPLIES && !is_true) || op == TERM_NOT) {
        for (size_t i = 0; i < term->count; i++) {
            find_proposals(search, term->args[i], is_true != (op == TERM_NOT || (op == TERM_IMPLIES && i == 0)));
        }
        return;
    }
    if (op == (is_true ? TERM_EQUAL : TERM_NOT_EQUAL)) {
        VEC_PUSH(search->e->arena, &search->proposals, (Proposal){term->args[0], term->args[1], false});
        VEC_PUSH(search->e->arena, &search->proposals, (Proposal){term->args[1], term->args[0], false});
    } else if (op == (is_true ? TERM_MEMBER : TERM_NOT_MEMBER)) {
        VEC_PUSH(search->e->arena, &search->proposals, (Proposal){term->args[0], term->args[1], true});
    }
}

static bool is_open(const BindingSearch *search, const PartialBinding *progress, const Term *term) {
    FOR_EACH (index, &progress->unbound) {
        if (term_mentions(term, binder_variable(search->binder, *index))) {
            return true;
        }
    }
    return false;
}

// Of  <x> \cat s,  n + 1  or  {x} \cup S,  either way round: the place of the display or number. Otherwise 2.
// A union matches in many ways and only one is proposed, which will not do for a proof.
static size_t fixed_side(const Embedder *e, const Term *pattern) {
    for (size_t side = 0; side < 2 && pattern->count == 2; side++) {
        const Term *operand = term_unfold(pattern->args[side]);
        if ((pattern->op == TERM_CONCATENATE && operand->op == TERM_SEQUENCE) ||
            (pattern->op == TERM_ADD && operand->op == TERM_NUMBER) ||
            (pattern->op == TERM_UNION && operand->op == TERM_SET && operand->count == 1 && !e->encoding.is_exact &&
             term_unfold(pattern->args[1 - side])->op == TERM_VARIABLE)) {
            return side;
        }
    }
    return 2;
}

// Whether the pattern applies a constant that is injective. Matching then takes the inverse, and leaves out the
// bindings for which it is undefined, which will not do for a proof.
static bool is_invertible(const Embedder *e, const Term *pattern) {
    const Variable *function =
        pattern->op == TERM_APPLY && !e->encoding.is_exact && pattern->args[0]->op == TERM_CONSTANT
            ? map_get(&e->variables, pattern->args[0])
            : NULL;
    return function && !function->definition && function->shape && term_unfold(function->shape)->op == TERM_FINJ;
}

// Whether matching the pattern gives `variable` a value.
static bool pattern_binds(const Embedder *e, const Term *pattern, const Term *variable) {
    pattern = term_unfold(pattern);
    if (is_invertible(e, pattern)) {
        return pattern_binds(e, pattern->args[1], variable);
    }
    const Op op = pattern->op;
    const bool is_compound = op == TERM_TUPLE || op == TERM_BINDING || op == TERM_BRANCH || op == TERM_SEQUENCE ||
                             (op == TERM_SET && pattern->count == 1) || fixed_side(e, pattern) < 2;
    for (size_t i = 0; is_compound && i < pattern->count; i++) {
        if (term_mentions(pattern->args[i], variable) && pattern_binds(e, pattern->args[i], variable)) {
            return true;
        }
    }
    return pattern == variable;
}

// The worst supply among the declared sets of the unbound variables in a pattern. False if it has none.
static bool binds_some(const BindingSearch *search, const PartialBinding *progress, const Term *pattern,
                       Supply *worst) {
    bool binds = false;
    *worst = SUPPLY_POINTS;
    FOR_EACH (index, &progress->unbound) {
        if (pattern_binds(search->e, pattern, binder_variable(search->binder, *index))) {
            const Supply supply = form_supply(search->e, search->sets[*index]);
            *worst = supply > *worst ? supply : *worst;
            binds = true;
        }
    }
    return binds;
}

static void advance(BindingSearch *search, PartialBinding progress);

static void require(BindingSearch *search, PartialBinding *progress, Smt condition) {
    progress->so_far.guard = smt_and(search->e->f, progress->so_far.guard, condition);
}

static void expect(BindingSearch *search, PartialBinding *progress, const Term *pattern, const Form *value) {
    const Pending pending = {{pattern, value}, progress->pending};
    progress->pending = arena_copy(search->e->arena, &pending, 1, sizeof pending);
}

static void assign(BindingSearch *search, PartialBinding *progress, size_t index, const Form *value) {
    Indices rest = {0};
    FOR_EACH (other, &progress->unbound) {
        if (*other != index) {
            VEC_PUSH(search->e->arena, &rest, *other);
        }
    }
    progress->unbound = rest;
    progress->so_far.element = scope_extended(search->e, progress->so_far.element,
                                              binder_variable(search->binder, index), value, search->sets[index]);
}

static void match_concatenation(BindingSearch *search, PartialBinding *progress, const Term *pattern,
                                const Form *value) {
    Embedder *e = search->e;
    const Partial whole = form_as_sequence(e, value);
    const size_t side = fixed_side(e, pattern);
    Smt length = form_leaf(whole.form);
    Smt shown = smt_number(e->f, (int64_t)term_unfold(pattern->args[side])->count);
    Smt rest = smt_subtract(e->f, length, shown);
    Smt cut = side ? rest : shown;
    require(search, progress, smt_and(e->f, whole.defined, smt_at_most(e->f, shown, length)));
    expect(search, progress, pattern->args[0], sequence_slice(e, whole.form, smt_number(e->f, 0), cut));
    expect(search, progress, pattern->args[1], sequence_slice(e, whole.form, cut, side ? shown : rest));
}

static void match_union(BindingSearch *search, PartialBinding *progress, const Term *pattern, const Form *value) {
    Embedder *e = search->e;
    const size_t side = fixed_side(e, pattern);
    const Partial some = generators_only(e, form_members(e, value), value->type, true);
    const Form *single = form_listed(e, value->type, (Smts){0}, FORMS(some.form));
    require(search, progress, some.defined);
    expect(search, progress, pattern->args[side], single);
    expect(search, progress, pattern->args[1 - side], form_difference(e, value, single));
}

// The pattern binds some variable.
static void match(BindingSearch *search, PartialBinding *progress, const Term *pattern, const Form *value) {
    Embedder *e = search->e;
    if (pattern->op == TERM_BRANCH) {
        require(search, progress, form_is_branch(e, value, pattern->index));
        expect(search, progress, pattern->args[0], form_payload(e, value, pattern->index));
    } else if (pattern->op == TERM_APPLY) {
        const Generators sources = form_partners(e, compile_variable(e, pattern->args[0]).form, 1, value);
        const Partial argument = generators_only(e, sources, pattern->args[1]->type, true);
        require(search, progress, argument.defined);
        expect(search, progress, pattern->args[1], argument.form);
    } else if (pattern->op == TERM_CONCATENATE) {
        match_concatenation(search, progress, pattern, value);
    } else if (pattern->op == TERM_UNION) {
        match_union(search, progress, pattern, value);
    } else if (pattern->op == TERM_ADD) {
        const size_t side = fixed_side(e, pattern);
        Smt added = smt_integer(e->f, term_unfold(pattern->args[side])->number);
        expect(search, progress, pattern->args[1 - side], form_scalar(e, smt_subtract(e->f, form_leaf(value), added)));
    } else if (pattern->op == TERM_VARIABLE) {
        size_t index = 0;
        while (binder_variable(search->binder, index) != pattern) {
            index++;
        }
        require(search, progress, form_member(e, search->sets[index], value));
        assign(search, progress, index, value);
    } else {
        for (size_t i = pattern->count; i > 0; i--) {
            Partial part = {.defined = e->f->yes};
            if (pattern->op == TERM_SET) {
                part = generators_only(e, form_members(e, value), value->type, false);
            } else if (pattern->op == TERM_SEQUENCE) {
                part = form_apply(e, value, form_number(e, (int64_t)i));
            } else {
                part.form = form_part(value, i - 1);
            }
            require(search, progress, part.defined);
            expect(search, progress, pattern->args[i - 1], part.form);
        }
    }
}

// A binding that does not match is false only if both sides are defined. An undefined pattern is rare enough for a
// bounded query to ignore.
static void settle(BindingSearch *search, const PartialBinding *progress, const Term *pattern, Smt source_is_defined) {
    Embedder *e = search->e;
    Smt is_decided = e->encoding.is_exact && !pattern->is_total ? e->f->no : source_is_defined;
    if (!e->encoding.is_exact || e->is_strict) {
        Smt claim = smt_implies(e->f, progress->so_far.guard, is_decided);
        VEC_PUSH(e->arena, &search->settled, smt_forall(e->f, progress->so_far.variables, claim));
    }
}

static bool follow_proposal(BindingSearch *search, PartialBinding progress, const Proposal *proposal) {
    Embedder *e = search->e;
    Supply declared;
    if (is_open(search, &progress, proposal->source) || !binds_some(search, &progress, proposal->pattern, &declared)) {
        return false;
    }
    const Form *scope = progress.so_far.element;
    const Partial source =
        (proposal->is_membership ? compile_pointwise : compile_expression)(e, proposal->source, scope);
    const bool loses_cases = source.defined != e->f->yes && (!e->encoding.is_exact || e->is_strict);
    if ((loses_cases && declared < SUPPLY_BY_TYPE) ||
        (proposal->is_membership && form_supply(e, source.form) >= declared)) {
        return false;
    }
    settle(search, &progress, proposal->pattern, source.defined);
    require(search, &progress, source.defined);
    const Generator itself = {.guard = e->f->yes, .element = source.form};
    const Generators values =
        proposal->is_membership ? form_members(e, source.form) : (Generators){(Generator *)&itself, 1, 0};
    FOR_EACH (value, &values) {
        PartialBinding next = progress;
        next.so_far = generator_within(e, progress.so_far, *value);
        next.so_far.element = scope;
        expect(search, &next, proposal->pattern, value->element);
        advance(search, next);
    }
    return true;
}

// The variable to range over next: one that no equation may yet determine, with the best supply.
static size_t next_variable(const BindingSearch *search, const PartialBinding *progress) {
    size_t best = 0;
    unsigned least = UINT32_MAX;
    FOR_EACH (index, &progress->unbound) {
        const Term *variable = binder_variable(search->binder, *index);
        unsigned cost = 2 * form_supply(search->e, search->sets[*index]);
        FOR_EACH (proposal, &search->proposals) {
            cost |=
                pattern_binds(search->e, proposal->pattern, variable) && is_open(search, progress, proposal->source);
        }
        if (cost < least) {
            least = cost;
            best = *index;
        }
    }
    return best;
}

// Whether listing each of the binder's ranges would make too many combinations. Equations often leave only a few.
static bool has_crowded_ranges(const BindingSearch *search) {
    int64_t combinations = 1;
    for (size_t i = 0; i < binder_count(search->binder) && combinations <= TUNE_RANGE_COMBINATIONS; i++) {
        const Form *set = search->sets[i];
        const int64_t last =
            set->kind == FORM_RANGE ? smt_subtract(search->e->f, set->leaves.items[1], form_leaf(set))->bounds.high : 0;
        combinations *= last > 0 && last < TUNE_LISTED_RANGE ? last + 1 : 1;
    }
    return combinations > TUNE_RANGE_COMBINATIONS;
}

static void range_over(BindingSearch *search, PartialBinding progress, size_t index) {
    const Form *set = search->sets[index];
    const Generators values = set->kind == FORM_RANGE && has_crowded_ranges(search)
                                  ? range_members(search->e, form_leaf(set), set->leaves.items[1], 1)
                                  : form_members(search->e, set);
    FOR_EACH (value, &values) {
        PartialBinding next = progress;
        next.so_far = generator_within(search->e, progress.so_far, *value);
        next.so_far.element = progress.so_far.element;
        assign(search, &next, index, value->element);
        advance(search, next);
    }
}

static void advance(BindingSearch *search, PartialBinding progress) {
    while (progress.pending && progress.so_far.guard != search->e->f->no) {
        const PatternMatch next = progress.pending->match;
        progress.pending = progress.pending->next;
        Supply declared;
        if (binds_some(search, &progress, next.pattern, &declared)) {
            match(search, &progress, term_unfold(next.pattern), next.value);
        }
    }
    if (progress.unbound.count == 0 || progress.so_far.guard == search->e->f->no) {
        generators_add(search->e, &search->scopes, progress.so_far);
        return;
    }
    for (size_t wants_membership = 0; wants_membership < 2; wants_membership++) {
        FOR_EACH (proposal, &search->proposals) {
            if (proposal->is_membership == wants_membership && follow_proposal(search, progress, proposal)) {
                return;
            }
        }
    }
    range_over(search, progress, next_variable(search, &progress));
}

Bindings binder_bindings(Embedder *e, const Term *binder, const Form *scope, PatternMatch wanted) {
    BindingSearch search = {.e = e, .binder = binder, .sets = NEW_ARRAY(e->arena, const Form *, binder_count(binder))};
    PartialBinding progress = {.so_far = {.guard = e->f->yes, .element = scope}};
    Smts defined = {0};
    for (size_t i = 0; i < binder_count(binder); i++) {
        const Partial set = compile_expression(e, binder_set(binder, i), scope);
        search.sets[i] = set.form;
        VEC_PUSH(e->arena, &defined, set.defined);
        VEC_PUSH(e->arena, &progress.unbound, i);
    }
    find_proposals(&search, binder_constraint(binder), true);
    if (!binder_body(binder)->type) {
        find_proposals(&search, binder_body(binder), binder->op != TERM_FORALL);
    }
    if (wanted.pattern) {
        settle(&search, &progress, wanted.pattern, e->f->yes);
        expect(&search, &progress, wanted.pattern, wanted.value);
    }
    advance(&search, progress);
    Smt settled = smt_all(e->f, search.settled);
    return (Bindings){search.scopes, smt_all(e->f, defined), settled};
}

// Each criterion turns a decision into objectives over its placeholders. An objective's label is that some visit is
// reached with conditions that meet it.
#include "tactics/criteria/labels.h"

#include <string.h>
#include <strings.h>

#include "support/tunables.h"
#include "tactics/criteria/mutants.h"
#include "tactics/disjuncts/elimination.h"
#include "tactics/split.h"
#include "template/build.h"
#include "template/logic/conjuncts.h"
#include "template/logic/factoring.h"

enum { MOST_WAYS_SHOWN = 3 };

// A mutant, with all the ways of reaching the term that it mutates.
typedef struct {
    Label label;
    const Term *objective;
    TermList ways;
} Mutant;

typedef struct Labeller {
    Terms *terms;
    Arena *arena;
    const Criterion *criterion;
    const Structure *structure;
    Labels *labels;
    Map made; // their predicates
    VEC(Mutant *) all_mutants;
    Map mutants_by_terms;
    const char *limit;
} Labeller;

// In code, a label has one way for each path and each turn of a loop, which is too much to read. So it shows only the
// conjuncts that all its ways share.
static TermList shared_conjuncts(const Labeller *l, const Term *ways) {
    TermList *disjuncts = NEW_ARRAY(l->arena, TermList, ways->count);
    for (size_t i = 0; i < ways->count; i++) {
        conjuncts_append(l->terms, ways->args[i], l->arena, &disjuncts[i]);
    }
    const Map shared = disjunction_shared(disjuncts, ways->count, l->arena);
    TermList shown = {0};
    FOR_EACH (conjunct, &disjuncts[0]) {
        if (map_get(&shared, *conjunct)) {
            VEC_PUSH(l->arena, &shown, *conjunct);
        }
    }
    return shown;
}

// `ways` are the cases in which the label is met, and `common` (may be NULL) is true in all of them.
static void add_label(Labeller *l, Label label, const TermList *ways, const Term *common) {
    const Term *met = term_junction(l->terms, TERM_OR, ways->items, ways->count);
    const bool is_code = label.code != NULL;
    label.criterion = l->criterion;
    label.predicate = term_or(l->terms, met, l->structure->beyond);
    if (is_code && !common && met->op == TERM_OR && met->count > MOST_WAYS_SHOWN) {
        label.shown = shared_conjuncts(l, met);
    } else {
        conjuncts_append(l->terms, common && ways->count > 1 ? common : met, l->arena, &label.shown);
    }
    if (map_add(l->arena, &l->made, label.predicate) || is_code) {
        VEC_PUSH(l->arena, l->labels, label);
    }
}

static const Term *way_through(const Labeller *l, const Visit *visit, const Term *objective) {
    const Term *way = term_and(l->terms, visit->reach, objective);
    return visit->locals.count ? eliminate(l->terms, &visit->locals, way) : way;
}

static Label label_at(const Labeller *l, const Decision *decision, const char *aim) {
    const Visit *first = decision->visits.items;
    return (Label){.aim = aim,
                   .subject = first ? shape_filled(l->terms, decision->shape, &first->conditions) : NULL,
                   .span = decision->span,
                   .code = decision->code};
}

static const Term *as_wanted(const Labeller *l, const Term *predicate, bool truth) {
    return truth ? predicate : term_not(l->terms, predicate);
}

static const Term *where_defined(const Labeller *l, const Visit *visit, size_t condition, const Term *predicate) {
    return visit->defined.count ? term_and(l->terms, visit->defined.items[condition], predicate) : predicate;
}

// True where the visit's conditions give `objective` this truth value. "Not true" becomes plain negation where they
// always have a value, or the visit says where they have one.
static const Term *objective_filled(const Labeller *l, const Term *objective, bool truth, const Visit *visit) {
    if (objective->op == TERM_OPAQUE) {
        return where_defined(l, visit, objective->index,
                             as_wanted(l, visit->conditions.items[objective->index], truth));
    }
    if (objective->op == TERM_NOT) {
        return objective_filled(l, objective->args[0], !truth, visit);
    }
    if (objective->op == TERM_NOT_TRUE) {
        const Term *operand = objective_filled(l, objective->args[0], true, visit);
        return !truth ? operand : visit->defined.count ? term_not(l->terms, operand) : term_not_true(l->terms, operand);
    }
    if (!term_is(objective, OP_JUNCTION)) {
        return as_wanted(l, shape_filled(l->terms, objective, &visit->conditions), truth);
    }
    const Term **args = NEW_ARRAY(l->arena, const Term *, objective->count);
    for (size_t i = 0; i < objective->count; i++) {
        args[i] = objective_filled(l, objective->args[i], truth, visit);
    }
    return term_junction(l->terms, (objective->op == TERM_AND) == truth ? TERM_AND : TERM_OR, args, objective->count);
}

static void add_objective(Labeller *l, const Decision *decision, const Term *objective, const char *aim) {
    TermList ways = {0};
    const Term *common = NULL;
    FOR_EACH (visit, &decision->visits) {
        const Term *filled = objective_filled(l, objective, true, visit);
        common = !visit->locals.count && (!ways.count || filled == common) ? filled : NULL;
        VEC_PUSH(l->arena, &ways, way_through(l, visit, filled));
    }
    Label label = label_at(l, decision, aim);
    const bool is_telling = decision->visits.count == 1 && label.subject && label.subject->symbols.count;
    label.subject = decision->name && !is_telling ? decision->name : label.subject;
    add_label(l, label, &ways, common);
}

static const char *condition_aim(const Labeller *l, const Decision *decision, size_t index, bool truth,
                                 const char *more) {
    const char *value = truth ? "true" : "false";
    return decision->width == 1 ? value : string_format(l->arena, "condition %zu %s%s", index + 1, value, more);
}

static void label_decision(Labeller *l, const Decision *decision) {
    add_objective(l, decision, decision->shape, "true");
    add_objective(l, decision, term_not_true(l->terms, decision->shape), "false");
}

static void label_conditions(Labeller *l, const Decision *decision) {
    for (size_t i = 0; i < 2 * decision->width; i++) {
        const bool truth = i % 2 == 0;
        add_objective(l, decision, as_wanted(l, shape_placeholder(l->terms, i / 2), truth),
                      condition_aim(l, decision, i / 2, truth, ""));
    }
}

// A condition without a value counts as false, so that the rows leave nothing out.
static void label_combinations(Labeller *l, const Decision *decision) {
    if (decision->width > TUNE_LABEL_TABLE_CONDITIONS) {
        l->limit = string_format(l->arena, "the decision at line %zu has %zu conditions, and the limit is %d",
                                 span_line(decision->span), decision->width, TUNE_LABEL_TABLE_CONDITIONS);
        return;
    }
    for (size_t row = 0; row < (size_t)1 << decision->width; row++) {
        const Term *objective = term_truth(l->terms, true);
        Strings values = {0};
        for (size_t i = 0; i < decision->width; i++) {
            const Term *condition = shape_placeholder(l->terms, i);
            const bool is_false = row >> (decision->width - 1 - i) & 1;
            objective = term_and(l->terms, objective, is_false ? term_not_true(l->terms, condition) : condition);
            VEC_PUSH(l->arena, &values, is_false ? "false" : "true");
        }
        add_objective(l, decision, objective, string_join(l->arena, &values, ", "));
    }
}

// What makes `condition`, with this truth value, decide `shape`, whose value then goes to `outcome`. NULL if it does
// not occur there. An operand after the deciding one need not have a value: x \notin \dom f decides x \in \dom f \land
// f~x > 0.
static const Term *deciding(const Labeller *l, const Term *shape, const Term *condition, bool truth, bool *outcome) {
    Terms *terms = l->terms;
    if (shape == condition) {
        *outcome = truth;
        return as_wanted(l, condition, truth);
    }
    if (shape->op == TERM_IMPLIES) {
        shape = term_or(terms, term_not(terms, shape->args[0]), shape->args[1]);
    }
    for (size_t active = 0; active < shape->count; active++) {
        const Term *inner = deciding(l, shape->args[active], condition, truth, outcome);
        if (!inner) {
            continue;
        }
        const bool neutral = shape->op == TERM_AND;
        const Term **parts = NEW_ARRAY(l->arena, const Term *, shape->count);
        for (size_t i = 0; i < shape->count; i++) {
            const Term *other = shape->args[i];
            const bool is_skipped = i > active && *outcome != neutral;
            const Term *idle = shape->op == TERM_IFF ? term_truth(terms, true)
                               : is_skipped          ? term_not_true(terms, as_wanted(l, other, !neutral))
                                                     : as_wanted(l, other, neutral);
            parts[i] = i == active ? inner : idle;
        }
        *outcome = shape->op == TERM_NOT ? !*outcome : *outcome;
        return term_junction(terms, TERM_AND, parts, shape->count);
    }
    return NULL;
}

static void label_active_conditions(Labeller *l, const Decision *decision) {
    for (size_t i = 0; i < 2 * decision->width; i++) {
        const bool truth = i % 2 == 0;
        bool outcome = false;
        const Term *objective = deciding(l, decision->shape, shape_placeholder(l->terms, i / 2), truth, &outcome);
        add_objective(l, decision, objective ? objective : term_truth(l->terms, false),
                      condition_aim(l, decision, i / 2, truth, " and decisive"));
    }
}

static void add_mutants(Labeller *l, Label label, const Term *subject, const Visit *visit) {
    const TermList mutants = mutants_of(l->terms, subject, TUNE_LABEL_MUTANTS, l->arena);
    if (mutants.count == TUNE_LABEL_MUTANTS) {
        l->limit = string_format(l->arena, "a term at line %zu has %d mutants or more", span_line(label.span),
                                 TUNE_LABEL_MUTANTS);
    }
    FOR_EACH (mutant, &mutants) {
        Mutant *entry = map_get_pair(&l->mutants_by_terms, subject, *mutant);
        if (!entry) {
            const TermList signs = mutant_signs(l->terms, subject, *mutant, l->arena);
            entry = NEW(l->arena, Mutant);
            *entry = (Mutant){label, .objective = term_junction(l->terms, TERM_OR, signs.items, signs.count)};
            entry->label.subject = subject;
            entry->label.mutant = *mutant;
            map_put_pair(l->arena, &l->mutants_by_terms, subject, *mutant, entry);
            VEC_PUSH(l->arena, &l->all_mutants, entry);
        }
        VEC_PUSH(l->arena, &entry->ways, way_through(l, visit, entry->objective));
    }
}

// A mutant of a condition must change that condition's value, and a mutant of a connective the decision's.
static void label_mutants(Labeller *l, const Decision *decision) {
    l->mutants_by_terms = (Map){0};
    FOR_EACH (visit, &decision->visits) {
        for (size_t i = 0; i < decision->width; i++) {
            const Visit evaluation = {where_defined(l, visit, i, visit->reach), .locals = visit->locals};
            add_mutants(l, label_at(l, decision, "mutant"), visit->conditions.items[i], &evaluation);
        }
    }
    const TermList mutants = mutants_of(l->terms, decision->shape, TUNE_LABEL_MUTANTS, l->arena);
    for (size_t i = 0; decision->visits.count && i < mutants.count; i++) {
        const TermList signs = mutant_signs(l->terms, decision->shape, mutants.items[i], l->arena);
        Mutant *entry = NEW(l->arena, Mutant);
        entry->label = label_at(l, decision, "mutant");
        entry->label.mutant = shape_filled(l->terms, mutants.items[i], &decision->visits.items[0].conditions);
        FOR_EACH (visit, &decision->visits) {
            const Term *objective = term_junction(l->terms, TERM_OR, signs.items, signs.count);
            VEC_PUSH(l->arena, &entry->ways, way_through(l, visit, objective_filled(l, objective, true, visit)));
        }
        VEC_PUSH(l->arena, &l->all_mutants, entry);
    }
}

// Of an equation that gives a result, the mutants are those of the value.
static void label_effects(Labeller *l) {
    l->mutants_by_terms = (Map){0};
    FOR_EACH (effect, &l->structure->effects) {
        const Term *atom = effect->atom;
        const Term *subject = atom->op == TERM_EQUAL && atom->args[0]->op == TERM_VARIABLE ? atom->args[1] : atom;
        const Visit visit = {.reach = subject->is_total ? effect->reach : term_and(l->terms, effect->reach, atom)};
        add_mutants(l, (Label){.aim = "mutant", .span = effect->span}, subject, &visit);
    }
    FOR_EACH (entry, &l->all_mutants) {
        add_label(l, (*entry)->label, &(*entry)->ways, NULL);
    }
}

static const Criterion criteria_table[] = {
    {"decision", "DC", label_decision},
    {"condition", "CC", label_conditions},
    {"multiple-condition", "MCC", label_combinations},
    {"mcdc", "GACC", label_active_conditions},
    {"weak-mutation", "WM", label_mutants},
};

const Criterion *criterion_named(const char *name) {
    name = strcasecmp(name, "mc/dc") == 0 ? "mcdc" : name;
    for (const Criterion *row = criteria_table; row < criteria_table + COUNT_OF(criteria_table); row++) {
        if (strcasecmp(name, row->name) == 0 || strcasecmp(name, row->tactic) == 0) {
            return row;
        }
    }
    return NULL;
}

const char *criteria_names(Arena *arena) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(criteria_table); i++) {
        VEC_PUSH(arena, &names, criteria_table[i].name);
    }
    return string_join(arena, &names, ", ");
}

void criteria_add(Criteria *criteria, const Criterion *criterion, Arena *arena) {
    FOR_EACH (earlier, criteria) {
        if (*earlier == criterion) {
            return;
        }
    }
    VEC_PUSH(arena, criteria, criterion);
}

bool criteria_read(const char *text, const char *option, Criteria *criteria, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    for (const char *rest = text;; rest++) {
        rest += strspn(rest, " ");
        const char *name = arena_substring(arena, rest, strcspn(rest, ","));
        const Criterion *criterion = criterion_named(name);
        if (!criterion) {
            report_error(diagnostics, (Span){0}, "%s needs some of %s, and not '%s'", option, criteria_names(arena),
                         name);
            return false;
        }
        criteria_add(criteria, criterion, arena);
        rest += strlen(name);
        if (!*rest) {
            return true;
        }
    }
}

static void add_missing(const Labeller *l, Span span) {
    const char *name = string_format(l->arena, "the labels that are left out, since %s", l->limit);
    const Term *untold = term_intern(l->terms, &(Term){.op = TERM_OPAQUE, .name = name});
    VEC_PUSH(l->arena, l->labels, (Label){l->criterion, untold, .aim = "further labels", .span = span});
}

Labels labels_of(Theory *theory, const Schema *operation, const Criteria *criteria) {
    const Structure structure = structure_of(theory, operation);
    Labels labels = {0};
    FOR_EACH (criterion, criteria) {
        Labeller l = {theory_terms(theory),
                      theory_arena(theory),
                      *criterion,
                      &structure,
                      &labels,
                      .limit = structure.is_incomplete ? "there are too many decisions" : NULL};
        for (size_t i = 0; i < structure.decisions.count && l.made.count + l.all_mutants.count < TUNE_LABELS; i++) {
            (*criterion)->label(&l, &structure.decisions.items[i]);
        }
        if (l.made.count + l.all_mutants.count >= TUNE_LABELS) {
            l.limit = string_format(l.arena, "there are more than %d", TUNE_LABELS);
        }
        if ((*criterion)->label == label_mutants) {
            label_effects(&l);
        }
        if (l.limit) {
            add_missing(&l, operation->span);
        }
    }
    return labels;
}

void tree_add_labels(Tree *tree, Class *parent, const Labels *labels) {
    FOR_EACH (label, labels) {
        tree->splits += label == labels->items || label[-1].subject != label->subject;
        Class class = {.tactic = label->criterion->tactic,
                       .split = tree->splits,
                       .subject = label->subject,
                       .predicate = label->shown};
        frame_split(tree->frame, label->predicate, (Origin){0}, theory_arena(tree->theory), &class.conjuncts);
        FOR_EACH (conjunct, &class.conjuncts) {
            *conjunct = (Conjunct){conjunct->term, ROLE_TACTIC, .is_declaration = conjunct->is_declaration};
        }
        tree_add(tree, parent, &class, 0);
    }
}

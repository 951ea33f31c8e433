// What lies outside the precondition is split in two, over the state and inputs alone:
//
//     no branch's guard is true                        a class for each way that a guard can first fail
//     one is, but no branch has an after-state         a class for each branch
//
// A branch is a DNF class that is not known to be empty. The ways to fail get classes only once the first part has a
// case, so a total operation costs few proofs.
#include "campaign/negative.h"

#include "campaign/constants/vacuity.h"
#include "campaign/precondition.h"
#include "campaign/standing.h"
#include "campaign/state.h"
#include "campaign/trial.h"
#include "solvers/excerpt.h"
#include "support/tunables.h"
#include "tactics/limits.h"
#include "template/build.h"
#include "template/logic/walk.h"

typedef struct {
    Conjuncts conjuncts;
    TermList guard;
} Disjunct;

typedef VEC(Disjunct) Disjuncts;

typedef struct {
    const Tree *tree; // of the operation
    Terms *terms;
    Arena *arena;
    Disjuncts branches;
    Disjuncts sources; // of the setting
    Conjuncts setting; // what makes a state valid and inputs well declared
    Target *outside;
} Negation;

static bool is_start(const Variable *variable) {
    return variable && (variable->part == PART_STATE || variable->part == PART_INPUT);
}

static bool is_about_start(const Negation *n, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        if ((*symbol)->op == TERM_VARIABLE && !is_start(variables_find(&n->tree->operation->variables, *symbol))) {
            return false;
        }
    }
    return true;
}

static const Term *junction(const Negation *n, Op op, const TermList *operands) {
    return term_junction(n->terms, op, operands->items, operands->count);
}

static Disjunct disjunct_of(const Negation *n, const Class *class) {
    return (Disjunct){class_conjuncts(class, n->arena), class->predicate};
}

// Where the root must stand for the branches, its declarations and invariants may lie inside a disjunction. So the
// setting still comes from the DNF classes, if need be from empty ones.
static void find_branches(Negation *n, const Campaign *campaign, Target *target) {
    const Class *root = n->tree->root;
    Disjuncts open = {0};
    Disjuncts empty = {0};
    FOR_EACH (class, &root->children) {
        if (string_equal((*class)->tactic, "DNF")) {
            const bool is_empty = standing_outcome(campaign, target, *class).status == STATUS_INFEASIBLE;
            VEC_PUSH(n->arena, is_empty ? &empty : &open, disjunct_of(n, *class));
        }
    }
    Disjuncts whole = {0};
    VEC_PUSH(n->arena, &whole, disjunct_of(n, root));
    n->branches = open.count && !n->tree->covers_branches ? open : whole;
    n->sources = open.count ? open : empty.count ? empty : whole;
}

static bool is_state_invariant(const Negation *n, const Conjunct *conjunct) {
    return conjunct->role == ROLE_INVARIANT && is_about_start(n, conjunct->term);
}

// One that only some branches impose is a guard, unless the others impose none at all.
static bool is_common_invariant(const Negation *n, const Conjunct *conjunct) {
    bool is_common = is_state_invariant(n, conjunct);
    FOR_EACH (branch, &n->sources) {
        if (is_common && !conjuncts_hold(&branch->conjuncts, conjunct->term)) {
            FOR_EACH (other, &branch->conjuncts) {
                is_common &= !is_state_invariant(n, other);
            }
        }
    }
    return is_common;
}

// Adds that a variable lies in one of the sets that the branches declare it in.
static void add_declaration(Negation *n, const Variable *variable) {
    TermList options = {0};
    Conjunct declaration = {0};
    FOR_EACH (branch, &n->sources) {
        TermList own = {0};
        FOR_EACH (conjunct, &branch->conjuncts) {
            if (conjunct->is_declaration && declared_symbol(conjunct->term) == variable->symbol &&
                is_about_start(n, conjunct->term)) {
                declaration = *conjunct;
                VEC_PUSH(n->arena, &own, conjunct->term);
            }
        }
        if (own.count) {
            VEC_PUSH(n->arena, &options, junction(n, TERM_AND, &own));
        }
    }
    declaration.term = junction(n, TERM_OR, &options);
    declaration.is_declaration = declared_symbol(declaration.term);
    if (options.count) {
        VEC_PUSH(n->arena, &n->setting, declaration);
    }
}

// An infinite set has no size, so it passes neither \# s < n nor \# s \geq n. But no test can hold one.
static void assume_finite(Negation *n, const Term *guard, TermWalk *walk) {
    FOR_EACH_SUBTERM (term, walk, guard) {
        if (term->op == TERM_SIZE && term->symbols.count && is_about_start(n, term)) {
            const Term *finite =
                term_unary(n->terms, TERM_FINITE, term_carrier(n->terms, term->args[0]->type->element));
            const Term *is_infinite = term_binary(n->terms, TERM_NOT_MEMBER, term->args[0], finite);
            VEC_PUSH(n->arena, &n->setting,
                     (Conjunct){.term = term_not_true(n->terms, is_infinite), .role = ROLE_SETTING});
        }
    }
}

// The constants are mentioned so that a case has all that the operation needs, and meets their axioms.
static void find_setting(Negation *n) {
    const Template *whole = class_template(n->tree, n->tree->root, NULL, n->arena);
    FOR_EACH (variable, &whole->variables) {
        if (is_start(variable)) {
            add_declaration(n, variable);
        } else if (variable->part == PART_CONSTANT &&
                   (!variable->definition || variable->symbol->type->kind != TYPE_SET)) {
            const Term *mention = term_binary(n->terms, TERM_EQUAL, variable->symbol, variable->symbol);
            VEC_PUSH(n->arena, &n->setting, (Conjunct){.term = mention, .role = ROLE_GUARD});
        }
    }
    Map seen = {0};
    FOR_EACH (branch, &n->sources) {
        FOR_EACH (conjunct, &branch->conjuncts) {
            if (map_add(n->arena, &seen, conjunct->term) && is_common_invariant(n, conjunct)) {
                VEC_PUSH(n->arena, &n->setting, *conjunct);
            }
        }
    }
}

// All that the branch evidently asks of the state and inputs, beyond the setting.
static void complete_guard(const Negation *n, Disjunct *branch) {
    TermList demands = {0};
    FOR_EACH (conjunct, &branch->conjuncts) {
        if (!declared_symbol(conjunct->term) || !term_is_carrier(conjunct->term->args[1])) {
            VEC_PUSH(n->arena, &demands, conjunct->term);
        }
    }
    const TermList limits = implicit_limits(n->tree, &branch->conjuncts, n->arena);
    VEC_APPEND(n->arena, &demands, &branch->guard);
    VEC_APPEND(n->arena, &demands, &limits);
    branch->guard = (TermList){0};
    Map seen = {0};
    FOR_EACH (demand, &demands) {
        if (is_about_start(n, *demand) && !conjuncts_hold(&n->setting, *demand) && map_add(n->arena, &seen, *demand)) {
            VEC_PUSH(n->arena, &branch->guard, *demand);
        }
    }
}

static const Term *precondition(const Negation *n, const Disjunct *branch) {
    const Template template = {.variables = frame_template(n->tree->frame, &branch->conjuncts, n->arena)->variables,
                               .conjuncts = branch->conjuncts};
    return template_precondition(&template, &n->setting, n->terms, n->arena);
}

// `shown` and `unshown` are all true in it.
static Class *add_class(const Negation *n, Class *parent, const TermList *shown, const TermList *unshown) {
    Tree *tree = n->outside->tree;
    Class class = {.tactic = "NEG", .predicate = *shown, .is_remainder = true};
    const TermList *lists[] = {shown, unshown};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (term, lists[i]) {
            frame_split(tree->frame, *term, (Origin){0}, n->arena, &class.conjuncts);
        }
    }
    return tree_add(tree, parent, &class, 0);
}

static TermList denials(const Negation *n, bool of_preconditions) {
    TermList list = {0};
    FOR_EACH (branch, &n->branches) {
        const Term *denied = of_preconditions ? precondition(n, branch) : junction(n, TERM_AND, &branch->guard);
        VEC_PUSH(n->arena, &list, term_not_true(n->terms, denied));
    }
    return list;
}

// The first class is the first part, and the others are the second.
static void add_parts(const Negation *n) {
    Class *root = n->outside->tree->root;
    const TermList none = {0};
    const TermList disabled = denials(n, false);
    const TermList stuck = denials(n, true);
    add_class(n, root, &disabled, &none);
    TermList rest = {0};
    for (size_t i = 0; i < n->branches.count; i++) {
        const TermList *guard = &n->branches.items[i].guard;
        if (i < TUNE_NEGATIVE_BRANCHES) {
            add_class(n, root, guard, &stuck);
        } else {
            VEC_PUSH(n->arena, &rest, junction(n, TERM_AND, guard));
        }
    }
    const Term *other = junction(n, TERM_OR, &rest);
    if (rest.count) {
        add_class(n, root, &(TermList){arena_copy(n->arena, (const void *)&other, 1, sizeof other), 1, 1}, &stuck);
    }
}

// The conditions before the one that fails are true, as they may be what makes it defined. The first branch's ways
// leave nothing out, so the last that gets a class stands for all after it.
static void add_ways(const Negation *n, Class *disabled) {
    Map seen = {0};
    FOR_EACH (branch, &n->branches) {
        for (size_t i = 0; i < branch->guard.count && disabled->children.count < TUNE_NEGATIVE_WAYS; i++) {
            TermList way = {0};
            VEC_APPEND(n->arena, &way, &((TermList){branch->guard.items, i, i}));
            const size_t count = i + 1 == TUNE_NEGATIVE_WAYS ? branch->guard.count - i : 1;
            VEC_PUSH(n->arena, &way,
                     term_not_true(n->terms, term_junction(n->terms, TERM_AND, branch->guard.items + i, count)));
            if (map_add(n->arena, &seen, junction(n, TERM_AND, &way))) {
                add_class(n, disabled, &way, &(TermList){0});
            }
        }
    }
}

static Target *outside_target(const Negation *n, const Target *target) {
    Schema *start = arena_copy(n->arena, n->tree->operation, 1, sizeof *start);
    start->variables = (Variables){0};
    start->predicate = term_truth(n->terms, true);
    FOR_EACH (variable, &n->tree->operation->variables) {
        if (is_start(variable)) {
            VEC_PUSH(n->arena, &start->variables, *variable);
        }
    }
    Target *outside = NEW(n->arena, Target);
    *outside = (Target){.name = target->name, .tree = tree_new(n->tree->theory, start), .kind = TARGET_OPERATION};
    outside->tree->root->conjuncts = n->setting;
    FOR_EACH (range, &target->ranges) {
        if (is_about_start(n, range->term)) {
            VEC_PUSH(n->arena, &outside->ranges, *range);
        }
    }
    return outside;
}

static const char *vacuity_of(const Negation *n, Campaign *campaign) {
    const Term *always = term_truth(n->terms, true);
    const Template *template = vacuity_template(n->outside->tree->frame, &n->setting, always, n->arena);
    const Verdict verdict = campaign_ask(campaign, template, "setting", true);
    return vacuity_reason(&verdict, "", n->arena) ? "no state and inputs are valid" : NULL;
}

static Negation negation_of(Campaign *campaign, Target *target) {
    Negation n = {target->tree, theory_terms(campaign->theory), .arena = theory_arena(campaign->theory)};
    find_branches(&n, campaign, target);
    find_setting(&n);
    TermWalk walk = {.arena = n.arena};
    FOR_EACH (branch, &n.branches) {
        complete_guard(&n, branch);
        assume_finite(&n, junction(&n, TERM_AND, &branch->guard), &walk);
    }
    n.outside = outside_target(&n, target);
    if (standing_outcome(campaign, target, n.tree->root).status != STATUS_COVERED) {
        n.outside->vacuity = vacuity_of(&n, campaign);
    }
    add_parts(&n);
    return n;
}

typedef struct {
    Campaign *campaign;
    Target *target;
    Negation negation;
} NegateCall;

static void negate(void *context) {
    NegateCall *negating = context;
    negating->negation = negation_of(negating->campaign, negating->target);
}

static void split_disabled(void *context) {
    Negation *n = context;
    add_ways(n, n->outside->tree->root->children.items[0]);
}

static void add_tasks(Tasks *tasks, const Negation *n, const Class *parent) {
    FOR_EACH (class, &parent->children) {
        target_record(n->outside, *class);
        VEC_PUSH(n->arena, tasks, (Task){n->outside, *class});
    }
}

static void run(Campaign *campaign, const Tasks *tasks) {
    pool_begin_stage(campaign->pool, "negative", tasks->count);
    trial_run(campaign, tasks);
}

void negative_decide(Campaign *campaign) {
    VEC(Negation) negations = {0};
    Tasks parts = {0};
    FOR_EACH (target, &campaign->targets) {
        NegateCall negating = {campaign, .target = *target};
        if ((*target)->kind == TARGET_OPERATION && !(*target)->outside && !(*target)->blocking_axioms &&
            !campaign_must_stop(campaign) && campaign_attempt(campaign, negate, &negating)) {
            (*target)->outside = negating.negation.outside;
            VEC_PUSH(campaign->arena, &negations, negating.negation);
            add_tasks(&parts, &VEC_LAST(&negations), (*target)->outside->tree->root);
        }
    }
    run(campaign, &parts);
    Tasks ways = {0};
    FOR_EACH (n, &negations) {
        Class *disabled = n->outside->tree->root->children.items[0];
        if (target_record(n->outside, disabled)->outcome.example &&
            campaign_grow(campaign, n->outside->tree, split_disabled, n)) {
            add_tasks(&ways, n, disabled);
        }
    }
    run(campaign, &ways);
}

bool negative_lacks_results(const Class *class) {
    return !class->parent->parent && class != class->parent->children.items[0];
}

// Where Fastest names an elimination theorem, these commands name the conjuncts that were proved to clash.
#include "fastest-compat/pruning.h"

#include "fastest-compat/commands.h"
#include "fastest-compat/verdicts.h"
#include "tactics/arguments.h"

// Whether the class has both p and \lnot p.
static bool contradicts_itself(const Class *class) {
    Arena *scratch = arena_new();
    const TermList atoms = class_atoms(class, scratch);
    Map held = {0};
    FOR_EACH (atom, &atoms) {
        map_add(scratch, &held, *atom);
    }
    bool contradicts = false;
    FOR_EACH (atom, &atoms) {
        contradicts = contradicts || ((*atom)->op == TERM_NOT && map_get(&held, (*atom)->args[0]));
    }
    arena_free(scratch);
    return contradicts;
}

static void say_clash(Call *call, Outcome outcome) {
    Strings conjuncts = {0};
    FOR_EACH (citation, &outcome.clash) {
        VEC_PUSH(call->arena, &conjuncts, citation->z.in[MARKUP_LATEX]);
    }
    say(call, "Contradiction(%s)", string_join(call->arena, &conjuncts, ", "));
}

static void prune_empty(Call *call, FastestModel *model, const TreeSites *sites) {
    TreeSites others = {0};
    FOR_EACH (site, sites) {
        if (contradicts_itself(site->class)) {
            model_annotation(model, site->class)->is_pruned = true;
            say(call, "Test Objective %s pruned. Explicit contradiction found.", site->class->name);
        } else {
            VEC_PUSH(call->arena, &others, *site);
        }
    }
    verdicts_decide(call, model, &others);
    FOR_EACH (site, &others) {
        const Outcome outcome = verdict_of(model, *site);
        if (outcome_is_empty(outcome)) {
            model_annotation(model, site->class)->is_pruned = true;
            say(call, "Test Objective %s pruned by", site->class->name);
            say_clash(call, outcome);
        } else {
            say(call, "Fastest cannot prune %s", site->class->name);
        }
    }
}

void trees_prune(Call *call, FastestModel *model) {
    const double start = clock_seconds();
    verdicts_sweep(call, model, prune_empty);
    say_elapsed(call, "Elapsed time (prunett)", start);
}

void command_prunett(Call *call) {
    FastestModel *model = require_model_alone(call);
    if (model) {
        trees_prune(call, model);
    }
}

static FastestModel *model_of(const Call *call) {
    return fastest_of(call)->model;
}

// The theorem and its arguments are ignored.
void command_apply(Call *call) {
    Span rest = call->arguments;
    span_take_word(&rest);
    TreeSite site = require_class(call, span_take_word(&rest));
    if (site.design) {
        prune_empty(call, model_of(call), &(TreeSites){&site, 1, 1});
    }
}

void command_searchtheorems(Call *call) {
    TreeSite site = require_class(call, call->arguments);
    if (!site.design) {
        return;
    }
    verdicts_decide(call, model_of(call), &(TreeSites){&site, 1, 1});
    const Outcome outcome = verdict_of(model_of(call), site);
    if (outcome_is_empty(outcome)) {
        say(call, "%s is empty, by", site.class->name);
        say_clash(call, outcome);
    } else if (outcome.status == STATUS_COVERED) {
        say(call, "%s is not empty, so no theorem applies.", site.class->name);
    } else {
        say(call, "%s could not be decided: %s.", site.class->name, outcome.reason);
    }
}

void command_prunefrom(Call *call) {
    const TreeSite site = require_class(call, call->arguments);
    if (site.design) {
        model_annotation(model_of(call), site.class)->is_pruned = true;
    }
}

void command_prunebelow(Call *call) {
    const TreeSite site = require_class(call, call->arguments);
    for (size_t i = 0; site.design && i < site.class->children.count; i++) {
        model_annotation(model_of(call), site.class->children.items[i])->is_pruned = true;
    }
}

static void restore(FastestModel *model, const Class *class) {
    model_annotation(model, class)->is_pruned = false;
    FOR_EACH (child, &class->children) {
        restore(model, *child);
    }
}

// Unprunes the class, its descendants and its ancestors.
void command_unprune(Call *call) {
    const TreeSite site = require_class(call, call->arguments);
    if (site.design) {
        restore(model_of(call), site.class);
        for (const Class *above = site.class->parent; above; above = above->parent) {
            model_annotation(model_of(call), above)->is_pruned = false;
        }
    }
}

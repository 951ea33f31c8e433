// The tactics that were queued for one operation or class are applied together, to each leaf in turn. A class's
// children are numbered at once, and the remaining tactics then go to each child, depth first.
#include "fastest-compat/growth.h"

#include "fastest-compat/commands.h"
#include "fastest-compat/input_space.h"
#include "fastest-compat/rows.h"
#include "tactics/arguments.h"

enum { MOST_CLASSES = 200000 }; // in one tree

void command_addtactic(Call *call) {
    Span text = call->arguments;
    const Span name = span_take_word(&text);
    if (!text.length) {
        refuse_parameters(call);
        return;
    }
    const TreeSite site = require_site(call, name);
    if (!site.design || span_is(text, "DNF")) {
        return;
    }
    const Fastest *fastest = call->state;
    QueuedTactic order = {.under = site.class};
    if (rows_read(fastest, site.design, text, &order.split, call->diagnostics)) {
        VEC_PUSH(fastest->model->arena, &site.design->orders, order);
    } else {
        refuse(call, "Error at parsing arguments.");
    }
}

// A leaf that had a case gives it up for those of its children.
static void extend(FastestModel *model, Tree *tree, Class *leaf, const Split *splits, size_t count, Facts *none) {
    if (count == 0) {
        return;
    }
    model_annotation(model, leaf)->example = NULL;
    const Classes children = tree_split_knowing(tree, leaf, splits, none);
    FOR_EACH (child, &children) {
        extend(model, tree, *child, splits + 1, count - 1, none);
    }
}

static bool has_room(const Tree *tree, size_t leaves, const Splits *splits) {
    size_t classes = tree->classes.count;
    for (size_t i = 0; i < splits->count && classes <= MOST_CLASSES; i++) {
        leaves *= splits->items[i].rows.count;
        classes += leaves;
    }
    return classes <= MOST_CLASSES;
}

static bool apply_queue(Call *call, FastestModel *model, const Design *design, Class *under) {
    Tree *tree = design->target->tree;
    Splits splits = {0};
    FOR_EACH (order, &design->orders) {
        if (order->under == under) {
            VEC_PUSH(call->arena, &splits, order->split);
        }
    }
    const Classes leaves = model_leaves(model, under ? under : tree->root, call->arena);
    const char *name = under ? under->name : design->name->name;
    if (!has_room(tree, leaves.count, &splits)) {
        refuse(call, "The tactics for %s were dropped: its tree would have more than %d classes.", name, MOST_CLASSES);
        return false;
    }
    if (!leaves.count) {
        remark(call, "Warning: %s is pruned, so its tactics have no effect.", name);
    }
    Facts *none = facts_new(call->arena, model->terms);
    FOR_EACH (leaf, &leaves) {
        extend(model, tree, *leaf, splits.items, splits.count, none);
    }
    return true;
}

static bool apply_queues(Call *call, FastestModel *model, Design *design) {
    bool is_good = true;
    Map done = {0};
    FOR_EACH (order, &design->orders) {
        if (map_add(call->arena, &done, order->under ? (const void *)order->under : design)) {
            is_good &= apply_queue(call, model, design, order->under);
        }
    }
    design->orders.count = 0;
    return is_good;
}

static void build_tree(Call *call, FastestModel *model, Design *design) {
    const char *name = design->name->name;
    say(call, "Generating test tree for '%s' operation.", name);
    const DnfExtent extent = design_build_tree(model, design);
    if (extent == DNF_TOO_LARGE) {
        say(call, "DNF too large for operation %s; select other operations to avoid DNF explosion.", name);
    } else if (extent == DNF_TRUNCATED) {
        remark(call, "Warning: the DNF of %s was cut short at %zu classes by the limits of fastest.conf.", name,
               design->target->tree->root->children.count);
    } else if (extent == DNF_LOSES_BRANCH) {
        remark(call, "Warning: Fastest's DNF drops the weakest branch of %s, so some inputs may be in no class.", name);
    }
}

bool trees_generate(Call *call, FastestModel *model) {
    bool is_good = true;
    FOR_EACH (design, &model->designs) {
        if (deadline_passed(call->deadline)) {
            refuse(call, "Stopped; genalltt goes on from here.");
            return false;
        }
        if (!(*design)->target && globals_find(&model->selected, (*design)->name->name)) {
            build_tree(call, model, *design);
        }
        if ((*design)->target) {
            is_good &= apply_queues(call, model, *design);
        }
    }
    model->selected.count = 0;
    return is_good;
}

void command_genalltt(Call *call) {
    FastestModel *model = require_model_alone(call);
    if (model) {
        trees_generate(call, model);
    }
}

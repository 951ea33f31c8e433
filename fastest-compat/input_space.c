// A DNF class picks one disjunct of each factor, with the first factor varying fastest. Repeated atoms are dropped, and
// so is a class with the same atoms in the same order as an earlier one.
#include "fastest-compat/input_space.h"

#include "fastest-compat/factors.h"
#include "fastest-compat/layout.h"
#include "template/build.h"

typedef struct {
    FastestModel *model;
    Tree *tree;
    Arena *scratch;
    Precondition precondition;
    Conjuncts declarations;
    Map conjuncts; // an atom -> Conjuncts
} TreeBuilder;

Variables input_variables(FastestModel *model, const Global *operation, Arena *arena) {
    Variables known = {0};
    FOR_EACH (variable, &theory_schema(model->theory, operation)->variables) {
        if (variable->part == PART_STATE || variable->part == PART_INPUT) {
            VEC_PUSH(arena, &known, *variable);
            VEC_LAST(&known).shape = substitute(&model->replacements, variable->shape);
        }
    }
    return known;
}

// What the declarations and inclusions of the valid input space say.
static const Term *declarations_of(const TreeBuilder *builder, const Schema *space) {
    FastestModel *model = builder->model;
    TermList parts = {0};
    FOR_EACH (variable, &space->variables) {
        const Term *member = term_binary(model->terms, TERM_MEMBER, variable->symbol, variable->shape);
        const Mark mark = {.kind = MARK_DECLARATION, .span = space->span};
        VEC_PUSH(builder->scratch, &parts,
                 term_intern(model->terms, &(Term){.op = TERM_MARK, .args = &member, .count = 1, .mark = &mark}));
    }
    FOR_EACH (name, &builder->precondition.inclusions) {
        const Term *included = theory_schema(model->theory, *name)->predicate;
        if (variables_cover(&space->variables, included)) {
            VEC_PUSH(builder->scratch, &parts, included);
        }
    }
    return term_junction(model->terms, TERM_AND, parts.items, parts.count);
}

// A factor of one disjunct is shown as its atoms.
static TermList shown_factors(const TreeBuilder *builder) {
    TermList shown = {0};
    Map seen = {0};
    FOR_EACH (factor, &builder->precondition.factors) {
        const Term *only = (*factor)->count == 1 ? (*factor)->args[0] : NULL;
        for (size_t i = 0; i < (only ? only->count : 1); i++) {
            if (map_add(builder->scratch, &seen, only ? only->args[i] : *factor)) {
                VEC_PUSH(builder->model->arena, &shown, only ? only->args[i] : *factor);
            }
        }
    }
    return shown;
}

static const Conjuncts *conjuncts_of(TreeBuilder *builder, const Term *atom) {
    Conjuncts *conjuncts = map_get(&builder->conjuncts, atom);
    if (!conjuncts) {
        const Mark *place = map_get(&builder->precondition.places, atom->op == TERM_NOT ? atom->args[0] : atom);
        const Origin origin = {.span = place ? place->span : builder->tree->operation->span};
        conjuncts = NEW(builder->scratch, Conjuncts);
        frame_split(builder->tree->frame, atom, origin, builder->scratch, conjuncts);
        map_put(builder->scratch, &builder->conjuncts, atom, conjuncts);
    }
    return conjuncts;
}

static void add_class(TreeBuilder *builder, const TermList *atoms, Arena *scratch) {
    Arena *arena = builder->model->arena;
    Conjuncts all = {0};
    VEC_APPEND(scratch, &all, &builder->declarations);
    FOR_EACH (atom, atoms) {
        const Conjuncts *conjuncts = conjuncts_of(builder, *atom);
        VEC_APPEND(scratch, &all, conjuncts);
    }
    const Class class = {
        .tactic = "DNF",
        .predicate = {arena_copy(arena, atoms->items, atoms->count, sizeof *atoms->items), atoms->count},
        .conjuncts = {arena_copy(arena, all.items, all.count, sizeof *all.items), all.count},
        .stands_alone = true,
    };
    tree_add(builder->tree, builder->tree->root, &class, builder->tree->root->children.count + 1);
}

// The atoms of the combination with this number. False if there are fewer combinations.
static bool combination_at(const TermList *factors, size_t number, Arena *arena, TermList *atoms) {
    Map seen = {0};
    FOR_EACH (factor, factors) {
        const Term *disjunct = (*factor)->args[number % (*factor)->count];
        number /= (*factor)->count;
        for (size_t i = 0; i < disjunct->count; i++) {
            if (map_add(arena, &seen, disjunct->args[i])) {
                VEC_PUSH(arena, atoms, disjunct->args[i]);
            }
        }
    }
    return number == 0;
}

static bool has_class(const Class *root, const TermList *atoms) {
    FOR_EACH (child, &root->children) {
        bool is_same = (*child)->predicate.count == atoms->count;
        for (size_t i = 0; is_same && i < atoms->count; i++) {
            is_same = (*child)->predicate.items[i] == atoms->items[i];
        }
        if (is_same) {
            return true;
        }
    }
    return false;
}

// False if a limit left some out.
static bool add_classes(TreeBuilder *builder) {
    const Limits *limits = &builder->model->limits;
    const TermList *factors = &builder->precondition.factors;
    const Class *root = builder->tree->root;
    Arena *arena = arena_new();
    bool is_complete = true;
    for (size_t number = 0; is_complete && factors->count; number++) {
        TermList atoms = {0};
        if (!combination_at(factors, number, arena, &atoms)) {
            break;
        }
        const bool is_new = !has_class(root, &atoms);
        is_complete = number < limits->combinations && (!is_new || root->children.count < limits->classes);
        if (is_complete && is_new) {
            add_class(builder, &atoms, arena);
        }
        arena_clear(arena);
    }
    arena_free(arena);
    return is_complete;
}

DnfExtent design_build_tree(FastestModel *model, Design *design) {
    Arena *arena = model->arena;
    const Schema *operation = theory_schema(model->theory, design->name);
    Schema *space = NEW(arena, Schema);
    *space = (Schema){operation->name, operation->span, input_variables(model, design->name, arena), NULL};
    TreeBuilder builder = {.model = model, .scratch = arena_new()};
    builder.precondition = precondition_of(model, operation, &space->variables, builder.scratch);
    TermList shown = {0};
    if (builder.precondition.is_too_large) {
        const char *label = string_format(arena, "\\pre %s", layout_name(operation->name, arena));
        VEC_PUSH(arena, &shown, labelled_atom(model, label, operation->predicate, &space->variables));
    } else {
        shown = shown_factors(&builder);
    }
    const Term *declarations = declarations_of(&builder, space);
    space->predicate =
        term_and(model->terms, declarations, term_junction(model->terms, TERM_AND, shown.items, shown.count));

    builder.tree = tree_new(model->theory, space);
    builder.tree->root->predicate = shown;
    frame_split(builder.tree->frame, declarations, (Origin){0}, builder.scratch, &builder.declarations);
    design->target = NEW(arena, Target);
    *design->target = (Target){.name = design->name, .tree = builder.tree, .kind = TARGET_OPERATION};
    VEC_APPEND(arena, &design->inclusions, &builder.precondition.inclusions);

    DnfExtent extent = DNF_TOO_LARGE;
    if (!builder.precondition.is_too_large) {
        const bool is_whole = add_classes(&builder) && !builder.precondition.is_truncated;
        extent = !is_whole ? DNF_TRUNCATED : builder.precondition.loses_branch ? DNF_LOSES_BRANCH : DNF_COMPLETE;
    }
    arena_free(builder.scratch);
    return extent;
}

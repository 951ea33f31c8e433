// Follows inclusions and conjunctions, and notes which schemas each named one imposes before and after.
#include "template/states.h"

#include "template/lower/lowering.h"

// The undecorated schemas that a schema expression imposes on each of the two states.
typedef struct {
    Globals before, after;
} Imposed;

typedef struct {
    Map schemas;
    Map components; // by name
} Changed;

struct States {
    Arena *arena;
    Map imposed; // Global -> Imposed
    Changed anywhere;
};

typedef struct {
    States *states;
    Arena *arena;
    Imposed found;
    Map before, after; // the same, as sets
} StateWalk;

typedef enum { SIDE_BEFORE = 1, SIDE_AFTER = 2, SIDE_BOTH = 3 } StateSide;

static bool is_undecorated(const Node *schema) {
    const Type *signature = schema->type->element;
    for (size_t i = 0; i < signature->count; i++) {
        if (signature->names[i][name_stem_length(signature->names[i])]) {
            return false;
        }
    }
    return true;
}

static void impose(StateWalk *walk, const Global *schema, StateSide side) {
    if ((side & SIDE_BEFORE) && map_add(walk->arena, &walk->before, schema)) {
        VEC_PUSH(walk->arena, &walk->found.before, schema);
    }
    if ((side & SIDE_AFTER) && map_add(walk->arena, &walk->after, schema)) {
        VEC_PUSH(walk->arena, &walk->found.after, schema);
    }
}

static const Imposed *imposed_by(States *states, const Global *schema);
static void walk_schema(StateWalk *walk, const Node *schema, StateSide side);

static void walk_text(StateWalk *walk, const SchemaText *text, StateSide side) {
    FOR_EACH (declaration, &text->declarations) {
        if (declaration->kind == DECLARATION_INCLUSION) {
            walk_schema(walk, declaration->expression, side);
        }
    }
}

// `side` is where the expression's undecorated components stand.
static void walk_schema(StateWalk *walk, const Node *schema, StateSide side) {
    if (schema->kind == NODE_GLOBAL) {
        const Imposed *inner = imposed_by(walk->states, schema->global);
        if (is_undecorated(schema)) {
            impose(walk, schema->global, side);
        }
        FOR_EACH (state, &inner->before) {
            impose(walk, *state, side);
        }
        FOR_EACH (state, &inner->after) {
            impose(walk, *state, SIDE_AFTER);
        }
    } else if (schema->kind == NODE_SCHEMA) {
        walk_text(walk, schema->text, side);
    } else if (schema->kind == NODE_DELTA || schema->kind == NODE_XI) {
        walk_schema(walk, schema->items.items[0], SIDE_BOTH);
    } else if (schema->kind == NODE_DECORATE && string_equal(schema->name, "'")) {
        walk_schema(walk, schema->items.items[0], SIDE_AFTER);
    } else if (schema->kind == NODE_AND) {
        FOR_EACH (operand, &schema->items) {
            walk_schema(walk, *operand, side);
        }
    }
}

static const Imposed *imposed_by(States *states, const Global *schema) {
    Imposed *imposed = map_get(&states->imposed, schema);
    if (!imposed) {
        StateWalk walk = {.states = states, .arena = arena_new()};
        if (schema->kind == GLOBAL_DEFINITION) {
            walk_schema(&walk, schema->paragraph->body, SIDE_BEFORE);
        }
        imposed = NEW(states->arena, Imposed);
        VEC_APPEND(states->arena, &imposed->before, &walk.found.before);
        VEC_APPEND(states->arena, &imposed->after, &walk.found.after);
        map_put(states->arena, &states->imposed, schema, imposed);
        arena_free(walk.arena);
    }
    return imposed;
}

static void note_changed(const StateWalk *walk, Arena *arena, Changed *changed) {
    FOR_EACH (state, &walk->found.before) {
        if (map_get(&walk->after, *state) && map_add(arena, &changed->schemas, *state)) {
            const Type *signature = (*state)->type->element;
            for (size_t i = 0; i < signature->count; i++) {
                map_put_name(arena, &changed->components, signature->names[i], *state);
            }
        }
    }
}

// Each operand of the schema calculus may change states of its own.
static void note_changed_within(States *states, const Node *schema, Arena *scratch) {
    StateWalk walk = {.states = states, .arena = scratch};
    walk_schema(&walk, schema, SIDE_BEFORE);
    note_changed(&walk, states->arena, &states->anywhere);
    arena_clear(scratch);
    for (size_t i = 0; schema->kind >= NODE_NOT && i < schema->items.count; i++) {
        note_changed_within(states, schema->items.items[i], scratch);
    }
}

States *theory_states(Theory *theory) {
    if (theory->states) {
        return theory->states;
    }
    States *states = theory->states = NEW(theory->arena, States);
    states->arena = theory->arena;
    Arena *scratch = arena_new();
    FOR_EACH (schema, &theory->schema_names) {
        note_changed_within(states, (*schema)->paragraph->body, scratch);
        imposed_by(states, *schema);
    }
    arena_free(scratch);
    return states;
}

static bool has_components(const Changed *changed, const Type *signature) {
    for (size_t i = 0; i < signature->count; i++) {
        if (!map_get_name(&changed->components, signature->names[i])) {
            return false;
        }
    }
    return signature->count > 0;
}

// Whether the named schema is a box that includes another schema with all its components.
static bool narrows_another(States *states, const Node *schema) {
    if (schema->global->kind != GLOBAL_DEFINITION || schema->global->paragraph->body->kind != NODE_SCHEMA) {
        return false;
    }
    FOR_EACH (inner, &imposed_by(states, schema->global)->before) {
        if ((*inner)->type->element->count == schema->type->element->count) {
            return true;
        }
    }
    return false;
}

bool may_be_state(const Node *schema) {
    return schema->kind == NODE_GLOBAL && is_undecorated(schema);
}

bool states_hold(States *states, const Node *schema, const SchemaText *text) {
    if (!may_be_state(schema)) {
        return false;
    }
    const Type *signature = schema->type->element;
    if (!has_components(&states->anywhere, signature)) {
        return !narrows_another(states, schema);
    }
    StateWalk walk = {.states = states, .arena = arena_new()};
    Changed here = {0};
    if (text && text->declarations.count > 1) {
        walk_text(&walk, text, SIDE_BEFORE);
        note_changed(&walk, walk.arena, &here);
    }
    const Changed *changed = has_components(&here, signature) ? &here : &states->anywhere;
    const bool is_state = map_get(&changed->schemas, schema->global) != NULL;
    arena_free(walk.arena);
    return is_state;
}

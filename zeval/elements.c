// Fresh elements are numbered from above every element of the roots, consecutively within each given set.
#include "zeval/elements.h"

#include "support/tunables.h"
#include "template/logic/walk.h"
#include "zeval/sets/sets.h"

static void read_term(Evaluator *e, const Term *term, TermWalk *walk) {
    FOR_EACH_SUBTERM (part, walk, term) {
        if (part->op == TERM_ELEMENT) {
            VEC_PUSH(e->arena, &e->elements, make_element(e, part->type, part->index));
        } else if (part->op == TERM_NUMBER) {
            VEC_PUSH(e->arena, &e->numerals, make_integer(e, part->number));
        }
    }
}

static void read_value(Evaluator *e, const Value *value, Map *seen, TermWalk *walk) {
    if (value->kind == VALUE_ELEMENT) {
        VEC_PUSH(e->arena, &e->elements, value);
    } else if (value->kind >= VALUE_SET && !map_add(e->arena, seen, value)) {
        return;
    } else if (value->kind == VALUE_CLOSURE) {
        read_term(e, value->closure.term, walk);
    }
    size_t position = 0;
    for (const Value *part = value_next_part(value, &position); part; part = value_next_part(value, &position)) {
        read_value(e, part, seen, walk);
    }
}

size_t take_inventory(Evaluator *e) {
    if (!e->has_inventory) {
        e->has_inventory = true;
        Map seen = {0};
        TermWalk walk = {.arena = e->arena};
        FOR_EACH (root, &e->roots) {
            read_term(e, *root, &walk);
        }
        FOR_EACH (root, &e->root_values) {
            read_value(e, *root, &seen, &walk);
        }
        sort_distinct(&e->elements);
        FOR_EACH (element, &e->elements) {
            e->first_fresh = (*element)->index >= e->first_fresh ? (*element)->index + 1 : e->first_fresh;
        }
    }
    return e->elements.count;
}

// The first index of `given` that is not fresh among the first `count` elements.
static size_t next_index(const Evaluator *e, const Type *given, size_t count) {
    for (size_t i = count; i-- > 0 && e->elements.items[i]->index >= e->first_fresh;) {
        if (type_equal(e->elements.items[i]->type, given)) {
            return e->elements.items[i]->index + 1;
        }
    }
    return e->first_fresh;
}

const Value *fresh_element(Evaluator *e, const Type *given) {
    const size_t count = take_inventory(e);
    VEC_PUSH(e->arena, &e->elements, make_element(e, given, next_index(e, given, count)));
    return VEC_LAST(&e->elements);
}

void note_elements(Evaluator *e, const Value *value) {
    e->steps++;
    if (value->kind == VALUE_ELEMENT && !carrier_size(e, value->type)) {
        while (next_index(e, value->type, e->elements.count) <= value->index) {
            fresh_element(e, value->type);
        }
    }
    size_t position = 0;
    for (const Value *part = value_next_part(value, &position); part; part = value_next_part(value, &position)) {
        note_elements(e, part);
    }
}

bool has_fresh_element(Evaluator *e, const Value *value, size_t count) {
    if (value->kind == VALUE_ELEMENT) {
        return !carrier_size(e, value->type) && value->index >= next_index(e, value->type, count);
    }
    size_t position = 0;
    for (const Value *part = value_next_part(value, &position); part; part = value_next_part(value, &position)) {
        if (has_fresh_element(e, part, count)) {
            return true;
        }
    }
    return false;
}

Values elements_in_play(Evaluator *e, const Type *given) {
    e->steps += take_inventory(e) / 4;
    Values found = {0};
    FOR_EACH (element, &e->elements) {
        if (type_equal((*element)->type, given)) {
            VEC_PUSH(e->arena, &found, *element);
        }
    }
    return found;
}

// Each place in the type brings a fresh element, and may also repeat those of the places before it.
static const Value *represent(Evaluator *e, const Type *type, size_t limit) {
    if (type->kind == TYPE_GIVEN && !carrier_is_finite(e, type)) {
        fresh_element(e, type);
        return make_ordered_set(e, type, elements_in_play(e, type));
    }
    if (!type_is_record(type)) {
        const Value *carrier = carrier_of(e, type);
        return carrier ? list_set(e, carrier, limit < TUNE_SHORT_LIST ? limit : TUNE_SHORT_LIST) : NULL;
    }
    const Value **parts = NEW_ARRAY(e->arena, const Value *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = represent(e, type->parts[i], limit);
        if (!parts[i]) {
            return NULL;
        }
    }
    return list_product(e, type, parts, type->count, limit);
}

// Whether a type is a given set, or a product with one in it.
static bool has_given_place(const Type *type) {
    for (size_t i = 0; type_is_record(type) && i < type->count; i++) {
        if (has_given_place(type->parts[i])) {
            return true;
        }
    }
    return type->kind == TYPE_GIVEN;
}

const Value *representatives(Evaluator *e, const Type *type, size_t limit) {
    if (!has_given_place(type)) {
        return NULL;
    }
    const size_t count = take_inventory(e);
    const Value *found = represent(e, type, limit);
    e->elements.count = count;
    return found;
}

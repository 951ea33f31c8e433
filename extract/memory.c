// Each object holds one term, and a place picks a part of it. A pointer always names its object outright, and only its
// indices may depend on the inputs. So aliasing between the code's own pointers is exact.
#include "extract/machine.h"

enum { TALLEST_VALUE = 400 };

const Term *memory_root(const Term *place) {
    while (place->kind != TERM_OBJECT) {
        place = place->args[0];
    }
    return place;
}

static const Variable *variable_of(const Term *place) {
    return memory_root(place)->subject;
}

const Term *memory_object(Machine *m, const Variable *variable) {
    const size_t depth = variable->storage == STORAGE_LOCAL ? m->run.call->depth : 0;
    const Term *object =
        term_intern(m->terms, (Term){TERM_OBJECT, variable->type, .index = depth, .subject = variable});
    if (variable->storage == STORAGE_CONSTANT && !map_get(&m->run.objects, object)) {
        memory_create(m, object, NULL);
        const Term *value = evaluate(m, variable->value);
        *(Object *)map_get(&m->run.objects, object) = (Object){.value = value};
    }
    return object;
}

void memory_create(Machine *m, const Term *object, const Term *value) {
    Run *run = &m->run;
    if (!map_get(&run->objects, object)) {
        map_put(m->scratch, &run->objects, object, NEW(m->scratch, Object));
        VEC_PUSH(m->scratch, &run->object_list, object);
    }
    value = value ? value : term_filled(m->terms, object->type, term_intern(m->terms, (Term){.kind = TERM_UNSET}));
    *(Object *)map_get(&run->objects, object) = (Object){value, ++run->clock};
}

void memory_destroy(Machine *m, const Term *object) {
    ((Object *)map_get(&m->run.objects, object))->value = NULL;
}

Map memory_snapshot(Machine *m) {
    Map copy = {0};
    FOR_EACH (object, &m->run.object_list) {
        map_put(m->scratch, &copy, *object,
                arena_copy(m->scratch, map_get(&m->run.objects, *object), 1, sizeof(Object)));
    }
    return copy;
}

const Term *memory_peek(Machine *m, const Map *objects, const Term *place) {
    if (place->kind == TERM_OBJECT) {
        const bool is_constant = variable_of(place)->storage == STORAGE_CONSTANT;
        const Object *object = map_get(is_constant ? &m->run.objects : objects, place);
        return object ? object->value : NULL;
    }
    const Term *whole = memory_peek(m, objects, place->args[0]);
    if (!whole) {
        return NULL;
    }
    return place->kind == TERM_FIELD ? term_field(m->terms, whole, place->index)
                                     : term_element(m->terms, whole, place->args[1]);
}

// Z has no term for a pointer or for what is not set. So in an array that holds either, each index is a path.
static const Term *definite(Machine *m, const Term *place, const Node *node, bool brings_unset) {
    if (place->kind == TERM_OBJECT) {
        return place;
    }
    const Term *whole = definite(m, place->args[0], node, brings_unset);
    if (place->kind == TERM_FIELD) {
        return term_field(m->terms, whole, place->index);
    }
    const Term *index = knowledge_settle(&m->run.knowledge, place->args[1]);
    if (brings_unset || whole->type->holds_pointer || memory_peek(m, &m->run.objects, whole)->has_unset) {
        for (int64_t i = 0; index->kind != TERM_NUMBER; i++) {
            const Term *candidate = term_number(m->terms, i);
            const bool is_last = (size_t)i + 1 == whole->type->length;
            index = is_last || machine_fork(m, term_compare(m->terms, index, ORDER_EQUAL, candidate), node->span)
                        ? candidate
                        : index;
        }
    }
    return term_element(m->terms, whole, index);
}

static Object *reach(Machine *m, const Term *place, const Node *node, bool is_write) {
    Object *object = map_get(&m->run.objects, memory_root(place));
    if (!object || !object->value) {
        machine_fail(m, HAZARD_POINTER, node);
    }
    VEC_PUSH(m->scratch, &m->run.accesses, (Access){place, object->birth, is_write});
    return object;
}

const Term *memory_load(Machine *m, const Term *place, const Node *node) {
    reach(m, place, node, false);
    const Term *value = memory_peek(m, &m->run.objects, definite(m, place, node, false));
    if (value->kind == TERM_UNSET) {
        machine_fail(m, HAZARD_UNSET, node);
    }
    return value;
}

// The value of the place's object, once the place holds `value`.
static const Term *updated(Machine *m, const Term *place, const Term *value) {
    for (; place->kind != TERM_OBJECT; place = place->args[0]) {
        const Term *whole = memory_peek(m, &m->run.objects, place->args[0]);
        value = place->kind == TERM_FIELD ? term_with_field(m->terms, whole, place->index, value)
                                          : term_with_element(m->terms, whole, place->args[1], value);
    }
    return value;
}

void memory_store(Machine *m, const Term *place, const Term *value, const Node *node) {
    if (variable_of(place)->storage == STORAGE_CONSTANT) {
        machine_refuse(m, node->span, "this changes %s, which is constant", variable_of(place)->name);
    }
    if (m->run.provisos && memory_root(place)->index <= m->run.trial_depth) {
        machine_end(m, ENDING_ABANDONED);
    }
    Object *object = reach(m, place, node, true);
    loop_note_write(m, place, object->birth);
    object->value = updated(m, definite(m, place, node, value->has_unset), value);
    if (object->value->height > TALLEST_VALUE) {
        machine_reach_bound(m, node->span);
    }
}

static bool may_be_same(Machine *m, const Term *a, const Term *b) {
    if (a->kind == TERM_OBJECT || b->kind == TERM_OBJECT) {
        return a == b;
    }
    return a->kind == b->kind && a->index == b->index && may_be_same(m, a->args[0], b->args[0]) &&
           (a->kind == TERM_FIELD ||
            knowledge_simplify(&m->run.knowledge, term_compare(m->terms, a->args[1], ORDER_EQUAL, b->args[1]))->kind !=
                TERM_FALSE);
}

static bool may_lie_in(Machine *m, const Term *part, const Term *whole) {
    return may_be_same(m, part, whole) || (part->kind != TERM_OBJECT && may_lie_in(m, part->args[0], whole));
}

static void check_write(Machine *m, const Access *write, size_t from, size_t to, const Node *node) {
    for (size_t i = from; i < to; i++) {
        const Access *other = &m->run.accesses.items[i];
        if (other->birth == write->birth &&
            (may_lie_in(m, other->place, write->place) || may_lie_in(m, write->place, other->place))) {
            machine_refuse(m, node->span, "one operand changes %s and another uses it, and C leaves their order open",
                           variable_of(write->place)->name);
        }
    }
}

void memory_check_order(Machine *m, size_t first, size_t second, const Node *node) {
    const size_t end = m->run.accesses.count;
    for (size_t i = first; i < end && first < second && second < end; i++) {
        const Access *access = &m->run.accesses.items[i];
        const Object *object = map_get(&m->run.objects, memory_root(access->place));
        if (access->is_write && object->value) {
            check_write(m, access, i < second ? second : first, i < second ? end : second, node);
        }
    }
}

static const Term *index_up_to(Machine *m, const Term *index, size_t last) {
    const unsigned at_most = ORDER_LESS | ORDER_EQUAL;
    return term_and(m->terms, term_compare(m->terms, term_number(m->terms, 0), at_most, index),
                    term_compare(m->terms, index, at_most, term_number(m->terms, (int64_t)last)));
}

const Term *pointer_target(Machine *m, const Term *pointer, const Node *node) {
    if (pointer->kind == TERM_NULL) {
        machine_fail(m, HAZARD_POINTER, node);
    }
    if (pointer->type != node->type) {
        machine_refuse(m, node->span, "a conversion between a pointer and another type is not supported");
    }
    if (pointer->kind == TERM_ELEMENT) {
        machine_require(m, index_up_to(m, pointer->args[1], pointer->args[0]->type->length - 1), HAZARD_INDEX, node);
    }
    return pointer;
}

const Term *pointer_moved(Machine *m, const Term *pointer, const Term *distance, const Node *node, bool is_read) {
    if (pointer->kind == TERM_NULL) {
        machine_fail(m, HAZARD_POINTER, node);
    }
    if (term_is(distance, 0)) {
        return pointer;
    }
    if (pointer->kind != TERM_ELEMENT) {
        const char *name = variable_of(pointer)->name;
        machine_refuse(m, node->span, "%s is used as an array, but has no length; a parameter needs one, as in `%s[8]`",
                       name, name);
    }
    const Term *index = term_add(m->terms, pointer->args[1], distance);
    if (!is_read) {
        machine_require(m, index_up_to(m, index, pointer->args[0]->type->length), HAZARD_INDEX, node);
    }
    return term_element(m->terms, pointer->args[0], index);
}

static bool share_array(const Term *a, const Term *b) {
    return a->kind == TERM_ELEMENT && b->kind == TERM_ELEMENT && a->args[0] == b->args[0];
}

const Term *pointer_distance(Machine *m, const Term *a, const Term *b, const Node *node) {
    if (!share_array(a, b)) {
        machine_refuse(m, node->span, "these pointers are not evidently into one array");
    }
    return term_subtract(m->terms, a->args[1], b->args[1]);
}

static bool is_callers(const Term *pointer) {
    return pointer->kind != TERM_NULL && variable_of(pointer)->storage == STORAGE_CALLERS;
}

const Term *pointer_compare(Machine *m, const Term *a, unsigned orders, const Term *b, const Node *node) {
    if (share_array(a, b) || a == b) {
        return a == b ? term_truth(m->terms, orders & ORDER_EQUAL)
                      : term_compare(m->terms, a->args[1], orders, b->args[1]);
    }
    const bool has_null = a->kind == TERM_NULL || b->kind == TERM_NULL;
    const bool are_apart = has_null || (a->kind == TERM_OBJECT && b->kind == TERM_OBJECT);
    if (!are_apart || (orders != ORDER_EQUAL && orders != ORDER_UNEQUAL)) {
        machine_refuse(m, node->span, "these pointers are not evidently into one array");
    }
    const Variable *assumed = is_callers(a) ? variable_of(a) : is_callers(b) ? variable_of(b) : NULL;
    if (assumed && map_add(m->arena, &m->warned, assumed)) {
        report_warning(m->diagnostics, node->span, "%s is taken to point to an object of its own, and never to be null",
                       assumed->name);
    }
    return term_truth(m->terms, orders == ORDER_UNEQUAL);
}

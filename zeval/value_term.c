// Writes values as terms. A small set is a display. A larger one is a union of runs, with displays of what lies
// between them: a range for consecutive numbers, and for pairs with consecutive keys a product or an identity.
#include "support/tunables.h"
#include "template/build.h"
#include "template/declared.h"
#include "template/substitute.h"
#include "zeval/value.h"

// Halving keeps the term shallow.
static const Term *union_of(Terms *terms, const Term *const *sets, size_t count) {
    if (count == 1) {
        return sets[0];
    }
    const size_t left = count <= TUNE_DISPLAY_MEMBERS ? count - 1 : count / 2;
    const Term *first = union_of(terms, sets, left);
    return term_binary(terms, TERM_UNION, first, union_of(terms, sets + left, count - left));
}

static const Term *range_term(Terms *terms, Integer low, Integer high) {
    const Term *first = term_number(terms, low);
    return term_binary(terms, TERM_RANGE, first, term_number(terms, high));
}

static const Term *constant_function(Terms *terms, const Term *domain, const Term *value) {
    return term_binary(terms, TERM_PRODUCT, domain, term_unary(terms, TERM_SET, value));
}

typedef struct {
    Terms *terms;
    const Value *set;
    const Type *type;
    const Term *shape;
} TermWriter;

static const Value *key_of(const Value *member) {
    const Value *key = member->kind == VALUE_RECORD && member->count == 2 ? member->items[0] : member;
    return key->kind == VALUE_INTEGER && !key->integer.big && key->integer.small < INT64_MAX ? key : NULL;
}

// The number of members from `start` on that have consecutive keys, each with the same value or with itself.
static size_t run_length(const Value *set, size_t start, bool is_identity) {
    const Value *first = set->items[start];
    size_t length = 0;
    for (; start + length < set->count; length++) {
        const Value *member = set->items[start + length];
        const Value *key = key_of(member);
        if (!key || (length && key->integer.small != key_of(set->items[start + length - 1])->integer.small + 1) ||
            (key != member && value_compare(member->items[1], is_identity ? key : first->items[1]))) {
            break;
        }
    }
    return length;
}

static const Term *target_term(const TermWriter *writer, const Value *pair) {
    return value_term(writer->terms, pair->items[1], writer->type->element->parts[1], declared_target(writer->shape));
}

static const Term *member_term(const TermWriter *writer, const Value *member) {
    const Type *type = writer->type->element;
    if (!type_is_pair(type)) {
        return value_term(writer->terms, member, type, declared_member(writer->shape));
    }
    const Term *source = value_term(writer->terms, member->items[0], type->parts[0], declared_source(writer->shape));
    return term_record(writer->terms, type, (const Term *[]){source, target_term(writer, member)});
}

static const Term *display(const TermWriter *writer, Op op, size_t from, size_t to) {
    Arena *scratch = arena_new();
    const Term **members = NEW_ARRAY(scratch, const Term *, to - from);
    for (size_t i = from; i < to; i++) {
        members[i - from] = (op == TERM_SET ? member_term : target_term)(writer, writer->set->items[i]);
    }
    const Term *term = term_display(writer->terms, op, writer->type, members, to - from);
    arena_free(scratch);
    return term;
}

static const Term *run_term(const TermWriter *writer, size_t start, size_t length, bool is_identity) {
    const Value *first = writer->set->items[start];
    const Term *keys =
        range_term(writer->terms, key_of(first)->integer, key_of(writer->set->items[start + length - 1])->integer);
    if (first->kind == VALUE_INTEGER || is_identity) {
        return is_identity ? term_unary(writer->terms, TERM_IDENTITY, keys) : keys;
    }
    return constant_function(writer->terms, keys, target_term(writer, first));
}

static const Term *listed_term(const TermWriter *writer, bool is_sequence) {
    const Value *set = writer->set;
    const Type *member = writer->type->element;
    const bool has_pairs = type_is_pair(member);
    const bool may_run = set->count > TUNE_DISPLAY_MEMBERS && (has_pairs || member->kind == TYPE_INTEGER);
    Arena *arena = terms_arena(writer->terms);
    TermList pieces = {0};
    size_t written = 0;
    for (size_t i = 0; may_run && i < set->count; i++) {
        const bool is_identity = has_pairs && member->parts[1]->kind == TYPE_INTEGER &&
                                 run_length(set, i, true) >= TUNE_DISPLAY_SHORTEST_RUN;
        const size_t length = run_length(set, i, is_identity);
        if (length >= TUNE_DISPLAY_SHORTEST_RUN) {
            if (written < i) {
                VEC_PUSH(arena, &pieces, display(writer, TERM_SET, written, i));
            }
            VEC_PUSH(arena, &pieces, run_term(writer, i, length, is_identity));
            written = i + length;
            i = written - 1;
        }
    }
    if (written < set->count || !written) {
        VEC_PUSH(arena, &pieces,
                 display(writer, is_sequence && !written ? TERM_SEQUENCE : TERM_SET, written, set->count));
    }
    return union_of(writer->terms, pieces.items, pieces.count);
}

// \{ n : \num | n op limit \}
static const Term *half_line(Terms *terms, Op op, Integer limit) {
    const Declared n = {term_variable(terms, "n", type_integer()), term_carrier(terms, type_integer())};
    const Term *bound = term_binary(terms, op, n.variable, term_number(terms, limit));
    return term_binder(terms, TERM_COMPREHENSION, &n, 1, bound, n.variable);
}

static const Term *interval_term(Terms *terms, Interval interval) {
    if (interval.has_high) {
        return interval.has_low ? range_term(terms, interval.low, interval.high)
                                : half_line(terms, TERM_LESS_EQUAL, interval.high);
    }
    if (!interval.has_low) {
        return term_carrier(terms, type_integer());
    }
    if (integer_is(interval.low, 0) || integer_is(interval.low, 1)) {
        return term_naturals(terms, integer_is(interval.low, 0) ? TERM_NATURALS : TERM_POSITIVES);
    }
    return half_line(terms, TERM_GREATER_EQUAL, interval.low);
}

static const Term *set_term(Terms *terms, const Value *set) {
    return value_term(terms, set, type_set(terms_arena(terms), set->type), NULL);
}

static const Term *table_term(Terms *terms, const Table *table, const Type *type, const Term *shape) {
    const Term *usual = value_term(terms, table->usual, type->element->parts[1], declared_target(shape));
    const Term *constant = constant_function(terms, set_term(terms, table->domain), usual);
    const bool is_arrow = declared_space(shape) && declared_space(shape)->is_arrow;
    return table->exceptions->count ? term_binary(terms, TERM_OVERRIDE, constant,
                                                  value_term(terms, table->exceptions, type, is_arrow ? shape : NULL))
                                    : constant;
}

static const Term *closure_term(Terms *terms, const Closure *closure) {
    Arena *scratch = arena_new();
    Substitution substitution = {.terms = terms, .arena = scratch};
    for (size_t i = 0; i < closure->term->symbols.count; i++) {
        const Term *symbol = closure->term->symbols.items[i];
        if (closure->captured[i]) {
            substitution_add(&substitution, symbol, value_term(terms, closure->captured[i], symbol->type, NULL));
        }
    }
    const Term *term = substitute(&substitution, closure->term);
    arena_free(scratch);
    return term;
}

static const Term *compound_term(Terms *terms, const Value *value, const Type *type, const Term *shape) {
    const Term **parts = NEW_ARRAY(terms_arena(terms), const Term *, value->count);
    for (size_t i = 0; i < value->count; i++) {
        parts[i] = value->kind == VALUE_RECORD
                       ? value_term(terms, value->items[i], type->parts[i], declared_part(shape, i))
                   : value->kind == VALUE_INTERVALS ? interval_term(terms, value->intervals[i])
                                                    : set_term(terms, value->items[i]);
    }
    if (value->kind == VALUE_OPERATION) {
        return value->count ? term_make(terms, value->op, parts, value->count) : term_carrier(terms, value->type);
    }
    return value->kind == VALUE_RECORD ? term_record(terms, type, parts) : union_of(terms, parts, value->count);
}

const Term *value_term(Terms *terms, const Value *value, const Type *type, const Term *shape) {
    switch (value->kind) {
    case VALUE_INTEGER:
        return term_number(terms, value->integer);
    case VALUE_ELEMENT:
        return term_element(terms, type, value->index);
    case VALUE_BRANCH: {
        const Type *payload = type->free->branches.items[value->index].payload;
        const Term *domain = payload ? terms_branch_domain(terms, type, value->index) : NULL;
        return term_branch(terms, type, value->index,
                           payload ? value_term(terms, value->payload, payload, domain) : NULL);
    }
    case VALUE_SET: {
        const Space *space = declared_space(shape);
        const TermWriter writer = {terms, value, type, shape};
        return listed_term(&writer, space && space->is_sequence && value_is_sequence(value));
    }
    case VALUE_TABLE:
        return table_term(terms, value->table, type, shape);
    case VALUE_CLOSURE:
        return closure_term(terms, &value->closure);
    default:
        return compound_term(terms, value, type, shape);
    }
}

// Reads the variables' forms in a model, and writes each as a short closed term: a long run stays a range.
#include "embed/decode.h"

#include <assert.h>

#include "embed/compile.h"
#include "support/tunables.h"
#include "template/build.h"

typedef struct {
    const Term *symbol;
    const Form *form;
} VariableForm;

typedef struct {
    const Type *type;
    Smt size;
} CarrierSize;

typedef struct Decoder {
    VEC(VariableForm) variables;
    Assignments fixed;
    VEC(CarrierSize) carriers;
    Map places; // Smt -> its position among the unknowns
    Map ramps;  // FORM_GRAPH with a formal -> a pair: its first result, and the next
} Decoder;

typedef struct {
    Embedder *e;
    Decoder *decoder;
    Script *script;
    Strings *unknowns;
} DecoderBuilder;

static void plan_leaf(DecoderBuilder *builder, Smt leaf) {
    Embedder *e = builder->e;
    if (smt_is_number(leaf) || leaf == e->f->yes || leaf == e->f->no || map_get(&builder->decoder->places, leaf)) {
        return;
    }
    Smt constant = leaf;
    if (leaf->op != SMT_APPLY || leaf->count) {
        constant = smt_constant(e->f, leaf->sort, UNBOUNDED);
        VEC_PUSH(e->arena, &builder->script->assertions, smt_equal(e->f, constant, leaf));
    }
    map_put(e->arena, &builder->decoder->places, leaf,
            arena_copy(e->arena, &builder->unknowns->count, 1, sizeof(size_t)));
    VEC_PUSH(e->arena, &builder->script->constants, constant);
    VEC_PUSH(e->arena, builder->unknowns, script_constant_name(e->f, constant));
}

static void plan_form(DecoderBuilder *builder, const Form *form) {
    Embedder *e = builder->e;
    if (!form) {
        return;
    }
    FOR_EACH (leaf, &form->leaves) {
        plan_leaf(builder, *leaf);
    }
    if (form->formals.count) {
        Smt low = form_leaf(form_part(form, 0));
        Smt result = form_leaf(form_part(form, 1));
        const Form *first = form_scalar(e, smt_at(e->f, result, form->formals.items[0], low));
        Smt next = smt_at(e->f, result, form->formals.items[0], smt_offset(e->f, low, 1));
        const Form *ramp = form_pair(e, first, form_scalar(e, next));
        map_put(e->arena, &builder->decoder->ramps, form, ramp);
        plan_form(builder, form_part(form, 0));
        plan_form(builder, ramp);
        return;
    }
    const size_t count = form->kind == FORM_OVERRIDE ? 2 : form->args.count;
    for (size_t i = form->kind == FORM_GRAPH && form->term; i < count; i++) {
        plan_form(builder, form_part(form, i));
    }
}

const Decoder *decoder_new(Embedder *e, Script *script, Strings *unknowns) {
    Decoder *decoder = NEW(e->arena, Decoder);
    DecoderBuilder builder = {e, decoder, script, unknowns};
    FOR_EACH (variable, &e->template->variables) {
        const Term *fixed = variable->definition ? NULL : variable_fixed_value(e, variable->symbol);
        if (fixed) {
            VEC_PUSH(e->arena, &decoder->fixed, (Assignment){variable->symbol, fixed});
        } else if (!variable->definition) {
            VEC_PUSH(e->arena, &decoder->variables,
                     (VariableForm){variable->symbol, compile_variable(e, variable->symbol).form});
            plan_form(&builder, VEC_LAST(&decoder->variables).form);
        }
    }
    FOR_EACH (extent, e->extents) {
        VEC_PUSH(e->arena, &decoder->carriers, (CarrierSize){extent->type, embedder_carrier_size(e, extent->type)});
        plan_leaf(&builder, VEC_LAST(&decoder->carriers).size);
    }
    return decoder;
}

typedef struct {
    const Decoder *decoder;
    const Integer *values;
    Terms *terms;
    Arena *arena;
    size_t members;
    bool is_too_large;
} ModelReader;

// A set as some members and some larger parts.
typedef struct {
    TermList members;
    TermList parts;
} SetParts;

static Integer read_leaf(const ModelReader *r, Smt leaf) {
    const size_t *place = map_get(&r->decoder->places, leaf);
    return place ? r->values[*place] : smt_is_number(leaf) ? leaf->constant : integer_of(leaf->op == SMT_TRUE);
}

// A number from 0 to `most`. A model that a solver gave up on may hold any other.
static size_t as_index(ModelReader *r, Integer number, size_t most) {
    const bool fits = !number.big && number.small >= 0 && (size_t)number.small <= most;
    r->is_too_large |= !fits;
    return fits ? (size_t)number.small : 0;
}

static const Term *scalar_term(ModelReader *r, const Type *type, Integer number) {
    if (type->kind == TYPE_INTEGER) {
        return term_number(r->terms, number);
    }
    if (type->kind == TYPE_GIVEN) {
        return term_element(r->terms, type, as_index(r, number, INT64_MAX));
    }
    return term_branch(r->terms, type, as_index(r, number, type->free->branches.count - 1), NULL);
}

static const Term *read_value(ModelReader *r, const Type *type, const Form *form);

// \{ i : keys @ i \mapsto i + shift \}, or the other way round
static const Term *ramp_term(ModelReader *r, const Term *keys, Integer shift, bool is_inverted) {
    const Term *i = term_variable(r->terms, "i", type_integer());
    const bool is_negative = integer_sign(shift) < 0;
    const Term *amount = term_number(r->terms, is_negative ? integer_negate(r->arena, shift) : shift);
    const Term *value =
        integer_is(shift, 0) ? i : term_binary(r->terms, is_negative ? TERM_SUBTRACT : TERM_ADD, i, amount);
    const Term *pair = term_binary(r->terms, TERM_TUPLE, is_inverted ? value : i, is_inverted ? i : value);
    return term_binder(r->terms, TERM_COMPREHENSION, &(Declared){i, keys}, 1, term_truth(r->terms, true), pair);
}

// A FORM_RANGE, or a FORM_GRAPH on one.
static void read_run(ModelReader *r, const Form *run, bool is_inverted, SetParts *pieces) {
    const Form *range = run->kind == FORM_GRAPH ? form_part(run, 0) : run;
    const Integer low = read_leaf(r, form_leaf(range));
    const Integer high = read_leaf(r, range->leaves.items[1]);
    const Integer last = integer_subtract(r->arena, high, low);
    if (integer_sign(last) < 0) {
        return;
    }
    const Form *ramp = map_get(&r->decoder->ramps, run);
    const Type *target = run == range ? NULL : run->type->parts[1];
    const Term *value = target ? read_value(r, target, ramp ? form_part(ramp, 0) : form_part(run, 1)) : NULL;
    const Integer start = ramp ? read_leaf(r, form_leaf(form_part(ramp, 0))) : integer_of(0);
    const bool climbs = ramp && integer_compare(start, read_leaf(r, form_leaf(form_part(ramp, 1)))) != 0;
    const bool is_long = integer_compare(last, integer_of(TUNE_DECODED_SHORT_RUN)) >= 0;
    if (is_long && range->type->kind == TYPE_INTEGER && (!climbs || target->kind == TYPE_INTEGER)) {
        const Term *part = term_binary(r->terms, TERM_RANGE, term_number(r->terms, low), term_number(r->terms, high));
        if (climbs) {
            part = ramp_term(r, part, integer_subtract(r->arena, start, low), is_inverted);
        } else if (value) {
            const Term *only = term_unary(r->terms, TERM_SET, value);
            part = term_binary(r->terms, TERM_PRODUCT, is_inverted ? only : part, is_inverted ? part : only);
        }
        VEC_PUSH(r->arena, &pieces->parts, part);
        return;
    }
    const size_t count = as_index(r, last, TUNE_DECODED_MEMBERS) + 1;
    r->members += count;
    r->is_too_large |= r->members > TUNE_DECODED_MEMBERS;
    for (int64_t i = 0; i < (int64_t)count && !r->is_too_large; i++) {
        const Term *key = scalar_term(r, range->type, integer_add(r->arena, low, integer_of(i)));
        value = climbs ? scalar_term(r, target, integer_add(r->arena, start, integer_of(i))) : value;
        VEC_PUSH(r->arena, &pieces->members,
                 value ? term_binary(r->terms, TERM_TUPLE, is_inverted ? value : key, is_inverted ? key : value) : key);
    }
}

static void read_pieces(ModelReader *r, const Form *set, SetParts *pieces) {
    if (set->kind == FORM_RANGE || set->kind == FORM_GRAPH || set->kind == FORM_INVERSE) {
        read_run(r, set->kind == FORM_INVERSE ? form_part(set, 0) : set, set->kind == FORM_INVERSE, pieces);
        return;
    }
    if (set->kind == FORM_CHOICE) {
        read_pieces(r, form_part(set, integer_is(read_leaf(r, form_leaf(set)), 0)), pieces);
        return;
    }
    if (set->kind == FORM_FROM) {
        const Integer last = integer_subtract(r->arena, read_leaf(r, form_leaf(set)), integer_of(1));
        const Term *zero = term_number(r->terms, integer_of(0));
        const Term *below = term_binary(r->terms, TERM_RANGE, zero, term_number(r->terms, last));
        VEC_PUSH(r->arena, &pieces->parts,
                 term_binary(r->terms, TERM_DIFFERENCE, term_naturals(r->terms, TERM_NATURALS), below));
        return;
    }
    for (size_t i = 0; i < set->args.count; i++) {
        if (set->kind != FORM_LISTED) {
            read_pieces(r, form_part(set, i), pieces);
        } else if (!integer_is(read_leaf(r, set->leaves.items[i]), 0)) {
            VEC_PUSH(r->arena, &pieces->members, read_value(r, set->type, form_part(set, i)));
        }
    }
}

static const Term *read_set(ModelReader *r, const Type *type, const Form *set) {
    if (set->kind == FORM_GRAPH && set->term) {
        const Term *usual = read_value(r, set->type->parts[1], form_part(set, 1));
        return term_binary(r->terms, TERM_PRODUCT, set->term, term_unary(r->terms, TERM_SET, usual));
    }
    if (set->kind == FORM_OVERRIDE) {
        const Term *usual = read_set(r, type, form_part(set, 0));
        const Term *exceptions = read_set(r, type, form_part(set, 1));
        return exceptions->count ? term_binary(r->terms, TERM_OVERRIDE, usual, exceptions) : usual;
    }
    SetParts pieces = {0};
    read_pieces(r, set, &pieces);
    const bool is_sequence = set->kind == FORM_SEQUENCE && pieces.parts.count == 0;
    for (size_t i = 0; is_sequence && i < pieces.members.count; i++) {
        pieces.members.items[i] = pieces.members.items[i]->args[1];
    }
    const Term *result = NULL;
    if (pieces.members.count || !pieces.parts.count) {
        result = term_display(r->terms, is_sequence ? TERM_SEQUENCE : TERM_SET, type, pieces.members.items,
                              pieces.members.count);
    }
    FOR_EACH (part, &pieces.parts) {
        result = result ? term_binary(r->terms, TERM_UNION, result, *part) : *part;
    }
    return result;
}

static const Term *read_value(ModelReader *r, const Type *type, const Form *form) {
    if (form->kind == FORM_SCALAR) {
        return scalar_term(r, type, read_leaf(r, form_leaf(form)));
    }
    if (form->kind == FORM_RECORD) {
        const Term **parts = NEW_ARRAY(r->arena, const Term *, type->count);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = read_value(r, type->parts[i], form_part(form, i));
        }
        return term_record(r->terms, type, parts);
    }
    if (form->kind == FORM_TAGGED) {
        const size_t tag = as_index(r, read_leaf(r, form_leaf(form)), form->args.count - 1);
        const Type *payload = type->free->branches.items[tag].payload;
        r->is_too_large |= payload && !form_part(form, tag);
        return term_branch(r->terms, type, tag,
                           form_part(form, tag) ? read_value(r, payload, form_part(form, tag)) : NULL);
    }
    return read_set(r, type, form);
}

bool query_candidate(const Query *query, const Integer *values, Terms *terms, Candidate *candidate) {
    assert(query->decoder);
    ModelReader r = {.decoder = query->decoder, .values = values, .terms = terms, .arena = terms_arena(terms)};
    *candidate = (Candidate){0};
    VEC_APPEND(r.arena, &candidate->assignments, &r.decoder->fixed);
    FOR_EACH (carrier, &r.decoder->carriers) {
        const size_t size = as_index(&r, read_leaf(&r, carrier->size), TUNE_DECODED_MEMBERS);
        VEC_PUSH(r.arena, &candidate->carriers, (Carrier){carrier->type, size});
    }
    FOR_EACH (variable, &r.decoder->variables) {
        const Term *value = read_value(&r, variable->symbol->type, variable->form);
        VEC_PUSH(r.arena, &candidate->assignments, (Assignment){variable->symbol, value});
    }
    return !r.is_too_large;
}

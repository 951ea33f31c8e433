// The bookkeeping of a translation: types, lemmas, gaps and finite carriers.
#include "embed/embedder.h"

#include <assert.h>

#include "support/tunables.h"
#include "template/logic/walk.h"

TypeFacts *embedder_type(Embedder *e, const Type *type) {
    FOR_EACH (facts, &e->types) {
        if ((*facts)->type->hash == type->hash && type_equal((*facts)->type, type)) {
            return *facts;
        }
    }
    TypeFacts *facts = NEW(e->arena, TypeFacts);
    facts->type = type;
    VEC_PUSH(e->arena, &e->types, facts);
    return facts;
}

void embedder_lemma(Embedder *e, Smt formula) {
    if (formula != e->f->yes) {
        VEC_PUSH(e->arena, &e->lemmas, smt_forall(e->f, formula->variables, formula));
    }
}

void embedder_gap(Embedder *e, const char *construct) {
    if (!e->gap) {
        const size_t line = e->conjunct ? span_line(e->conjunct->span) : 0;
        e->gap = line ? string_format(e->arena, "%s at line %zu", construct, line) : construct;
    }
}

static FiniteCarrier *find_extent(const Embedder *e, const Type *given) {
    FOR_EACH (extent, e->extents) {
        if (type_equal(extent->type, given)) {
            return extent;
        }
    }
    return NULL;
}

// The number of members that a conjunct `G = \{ ... \}` lists, or 0.
static size_t listed_size(const Embedder *e, const Type *given) {
    FOR_EACH (conjunct, &e->template->conjuncts) {
        const Term *term = conjunct->term;
        for (size_t side = 0; side < 2 && term->op == TERM_EQUAL; side++) {
            const Term *carrier = term_unfold(term->args[side]);
            const Term *display = term_unfold(term->args[1 - side]);
            if (carrier->op == TERM_CARRIER && display->op == TERM_SET && type_equal(carrier->type->element, given)) {
                return display->count;
            }
        }
    }
    return 0;
}

// Room for the slots of a set, and for the variables of the type to differ.
static int64_t largest_size(Embedder *e, const FiniteCarrier *extent) {
    size_t needed = listed_size(e, extent->type);
    const bool is_listed = needed > 0;
    TermWalk walk = {.arena = e->arena};
    FOR_EACH (conjunct, &e->template->conjuncts) {
        FOR_EACH_SUBTERM (part, &walk, conjunct->term) {
            if (part->op == TERM_ELEMENT && type_equal(part->type, extent->type) && part->index >= needed) {
                needed = part->index + 1;
            }
        }
    }
    size_t named = 0;
    FOR_EACH (variable, &e->template->variables) {
        named += named < TUNE_NAMED_ELEMENTS && type_equal(variable->symbol->type, extent->type);
    }
    const size_t slots = e->encoding.slots;
    const size_t tiny = slots <= 2 ? slots : slots < 8 ? TUNE_TINY_CARRIER - 1 : TUNE_TINY_CARRIER;
    const size_t room = extent->is_tiny ? tiny : slots + (named ? named : 1);
    if (!is_listed && !extent->is_tiny && e->encoding.kind == SLOTS_WIDE) {
        return NO_BOUND;
    }
    return (int64_t)(is_listed || needed > room ? needed : room);
}

static bool holds_element(const Type *type, const Type *given) {
    for (size_t i = 0; i < type->count; i++) {
        if (holds_element(type->parts[i], given)) {
            return true;
        }
    }
    return type_equal(type, given);
}

bool embedder_may_be_empty(const Embedder *e, const Type *given) {
    if (!type_is_formal(given)) {
        return false;
    }
    FOR_EACH (variable, &e->template->variables) {
        if (holds_element(variable->symbol->type, given)) {
            return false;
        }
    }
    return true;
}

Smt embedder_carrier_size(Embedder *e, const Type *given) {
    const FiniteCarrier *extent = find_extent(e, given);
    if (!extent) {
        return NULL;
    }
    TypeFacts *facts = embedder_type(e, given);
    if (!facts->size) {
        facts->size =
            smt_constant(e->f, SORT_INT, (SmtBounds){!embedder_may_be_empty(e, given), largest_size(e, extent)});
        VEC_PUSH(e->arena, &e->run_lengths, facts->size);
    }
    return facts->size;
}

bool embedder_is_tiny(const Embedder *e, const Type *given) {
    const FiniteCarrier *extent = find_extent(e, given);
    return extent && extent->is_tiny;
}

void embedder_limit_carrier(Embedder *e, const Type *given, bool is_tiny) {
    FiniteCarrier *extent = find_extent(e, given);
    if (extent && (extent->is_tiny || !is_tiny)) {
        return;
    }
    if (extent) {
        extent->is_tiny = true;
    } else {
        VEC_PUSH(e->arena, e->extents, (FiniteCarrier){given, is_tiny});
    }
    e->starts_again = true;
    longjmp(*e->f->escape, 1);
}

unsigned *embedder_unfoldings(Embedder *e, const void *key) {
    unsigned *count = map_get(&e->unfoldings, key);
    if (!count) {
        count = NEW(e->arena, unsigned);
        map_put(e->arena, &e->unfoldings, key, count);
    }
    return count;
}

void embedder_enter(Embedder *e) {
    smt_table_spend(e->f, ++e->depth > TUNE_EMBED_DEPTH ? e->f->work_limit : 1);
}

void embedder_leave(Embedder *e) {
    assert(e->depth > 0);
    e->depth--;
}

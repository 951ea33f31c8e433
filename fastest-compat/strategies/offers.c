// FT and NR are offered the variables of the valid input space, and SP and ISE the terms that the user wrote.
#include "fastest-compat/strategies/offers.h"

#include <string.h>

#include "fastest-compat/factors.h"
#include "fastest-compat/input_space.h"
#include "fastest-compat/rows.h"
#include "tactics/arguments.h"
#include "tactics/subjects.h"
#include "template/logic/walk.h"
#include "template/print.h"

// The atoms and quantifiers of a marked predicate, without what its declarations say.
static TermList written_atoms(FastestModel *model, const Term *predicate, Arena *arena) {
    TermList atoms = {0};
    TermWalk walk = {.arena = arena};
    FOR_EACH_SUBTERM (part, &walk, predicate) {
        if (!term_is(part, OP_CONNECTIVE)) {
            VEC_PUSH(arena, &atoms, substitute(&model->replacements, theory_plain(model->theory, part)));
            walk_skip(&walk);
        } else if (part->op == TERM_MARK && (part->mark->kind == MARK_DECLARATION || part->mark->kind == MARK_FRAME)) {
            walk_skip(&walk);
        }
    }
    return atoms;
}

// The operator under which the table has a term's partition, or NULL if strategies pass the term over.
static const char *partition_symbol(const SpfTable *table, const Term *term, Arena *arena) {
    const char *name = op_name(term->op);
    if (!name || term->op == TERM_NOT_EQUAL || term->op == TERM_CONCATENATE ||
        (term->op == TERM_EQUAL && term->args[0]->type->kind != TYPE_INTEGER)) {
        return NULL;
    }
    name += strspn(name, "_ ");
    const char *symbol = arena_substring(arena, name, strcspn(name, " "));
    return spf_find(table, symbol) ? symbol : NULL;
}

static Offers term_offers(const Fastest *fastest, const Design *design, const char *tactic, Arena *arena) {
    FastestModel *model = fastest->model;
    const Variables known = input_variables(model, design->name, arena);
    const TermList atoms = written_atoms(model, theory_schema(model->theory, design->name)->predicate, arena);
    const TermList terms = occurrences_in(model->terms, &atoms, arena);
    const bool is_partition = string_equal(tactic, "SP");
    Offers offers = {0};
    FOR_EACH (entry, &terms) {
        const Term *term = *entry;
        const char *symbol = is_partition ? partition_symbol(&fastest->partitions, term, arena) : NULL;
        const bool is_extension = term->op == TERM_MEMBER && term->args[1]->op == TERM_SET && term->args[1]->count;
        if ((is_partition ? symbol != NULL : is_extension) && variables_cover(&known, term) && !term_is_fixed(term)) {
            VEC_PUSH(arena, &offers, (Offer){term, symbol ? symbol : "", argument_text(design->reader, term, arena)});
        }
    }
    return offers;
}

Offers offers_for(const Fastest *fastest, const Design *design, const char *tactic, Arena *arena) {
    if (string_equal(tactic, "SP") || string_equal(tactic, "ISE")) {
        return term_offers(fastest, design, tactic, arena);
    }
    const Variables variables = input_variables(fastest->model, design->name, arena);
    Offers offers = {0};
    FOR_EACH (variable, &variables) {
        const Term *symbol = variable->symbol;
        const bool is_enumerated = type_is_enumeration(symbol->type);
        if (string_equal(tactic, "FT") ? is_enumerated : symbol->type->kind == TYPE_INTEGER) {
            VEC_PUSH(arena, &offers, (Offer){symbol, "", argument_text(design->reader, symbol, arena)});
        }
    }
    return offers;
}

const char *offer_text(const Offer *offer, const char *tactic, const char *points, Arena *arena) {
    const char *text = string_format(arena, "%s %s%s%s", tactic, offer->symbol, *offer->symbol ? " " : "", offer->text);
    return points ? string_format(arena, "%s \\langle %s \\rangle", text, points) : text;
}

bool offer_read(Call *call, const Design *design, const char *text, Split *split) {
    const Fastest *fastest = call->state;
    Arena *arena = fastest->model->arena;
    const Source *source = source_new(arena, "strategy", arena_string(arena, text));
    const bool is_read = rows_read(fastest, design, source_span(source), split, &(Diagnostics){.arena = call->arena});
    if (!is_read) {
        remark(call, "Warning: %s cannot be applied.", text);
    }
    return is_read;
}

// A case is read with the block's parameters as variables of the operands' types, which the operands then replace.
#include "fastest-compat/spf.h"

#include <assert.h>
#include <string.h>

#include "tactics/arguments.h"
#include "template/build.h"
#include "template/substitute.h"
#include "zparse/document/decode.h"

extern const char fastest_compat_stdpartition_spf[];

static void skip_comments(Span *rest) {
    while (rest->length > 0 && rest->source->text[rest->offset] == '%') {
        span_take_until(rest, "\n");
    }
}

// Takes the text up to the first `separator` outside brackets. A quantifier's semicolons need brackets round it.
static Span take_piece(Span *rest, char separator) {
    skip_comments(rest);
    const char *text = span_start(*rest);
    uint32_t length = 0;
    for (int depth = 0; length < rest->length && (text[length] != separator || depth > 0); length++) {
        depth += strchr("({[", text[length]) || string_starts_with(text + length, "\\langle");
        depth -= strchr(")}]", text[length]) || string_starts_with(text + length, "\\rangle");
    }
    const Span piece = {rest->source, rest->offset, length};
    const uint32_t used = length + (length < rest->length);
    *rest = span_unquoted((Span){rest->source, rest->offset + used, rest->length - used});
    return span_unquoted(piece);
}

static Spans pieces_of(Span list, Arena *arena) {
    Spans pieces = {0};
    while (list.length > 0) {
        VEC_PUSH(arena, &pieces, take_piece(&list, ','));
    }
    return pieces;
}

static bool read_head(Span head, Arena *arena, SpfBlock *block, Diagnostics *diagnostics) {
    Span rest = head;
    block->symbol = span_take_until(&rest, ":");
    const bool has_keyword = span_is(span_take_until(&rest, "("), "operator");
    const Spans parameters = pieces_of(span_take_until(&rest, ")"), arena);
    bool is_good = has_keyword && block->symbol.length && parameters.count && !rest.length;
    Map seen = {0};
    FOR_EACH (parameter, &parameters) {
        const char *name = span_text(*parameter, arena);
        is_good = is_good && *name && !map_get_name(&seen, name);
        map_put_name(arena, &seen, name, name);
        VEC_PUSH(arena, &block->parameters, name);
    }
    if (!is_good) {
        report_error(diagnostics, head, "expected the head of a partition, as in \\cup : operator(S, T);");
    }
    return is_good;
}

static bool read_block(Span *rest, Arena *arena, SpfBlock *block, Diagnostics *diagnostics) {
    const Span head = take_piece(rest, ';');
    if (!read_head(head, arena, block, diagnostics)) {
        return false;
    }
    while (rest->length > 0 && block->cases.count <= MAX_ROWS) {
        const Span piece = take_piece(rest, ';');
        Span words = piece;
        if (span_is(span_take_word(&words), "end") && span_is(words, "operator")) {
            return true;
        }
        if (piece.length) {
            VEC_PUSH(arena, &block->cases, pieces_of(piece, arena));
        }
    }
    report_error(diagnostics, head, "this partition needs 'end operator;' after at most %d cases", MAX_ROWS);
    return false;
}

bool spf_load(const char *path, Arena *arena, SpfTable *table, Diagnostics *diagnostics) {
    const Source *source = path ? decode_file(arena, path, (Span){0}, diagnostics)
                                : source_new(arena, "stdpartition.spf", fastest_compat_stdpartition_spf);
    if (!source) {
        return false;
    }
    Span rest = span_unquoted(source_span(source));
    for (skip_comments(&rest); rest.length > 0; skip_comments(&rest)) {
        SpfBlock block = {0};
        if (!read_block(&rest, arena, &block, diagnostics)) {
            return false;
        }
        VEC_PUSH(arena, table, block);
    }
    return true;
}

const SpfBlock *spf_find(const SpfTable *table, const char *symbol) {
    FOR_EACH (block, table) {
        if (span_is(block->symbol, symbol)) {
            return block;
        }
    }
    return NULL;
}

// An operator that is no primitive is a function applied to its operands, or a relation that holds them.
static TermList operands_of(const Term *term, const SpfBlock *block) {
    const char *set = term->op == TERM_MEMBER ? term->args[1]->name : NULL;
    const bool is_relation = set && strchr(set, ' ') && !span_is(block->symbol, "\\in");
    if (term->op != TERM_APPLY && !is_relation) {
        return (TermList){.items = (const Term **)term->args, .count = term->count};
    }
    const Term *const *argument = &term->args[!is_relation];
    return (*argument)->op == TERM_TUPLE && block->parameters.count > 1
               ? (TermList){.items = (const Term **)(*argument)->args, .count = (*argument)->count}
               : (TermList){.items = (const Term **)argument, .count = 1};
}

bool spf_fits(const SpfBlock *block, const Term *term) {
    const TermList operands = operands_of(term, block);
    bool fits = operands.count == block->parameters.count && !term_is_binder(term) && term->op != TERM_NAMED;
    FOR_EACH (operand, &operands) {
        fits = fits && (*operand)->type;
    }
    return fits;
}

bool spf_rows(const SpfBlock *block, Theory *theory, const Term *term, Rows *rows, Diagnostics *diagnostics) {
    assert(spf_fits(block, term));
    Arena *arena = theory_arena(theory);
    const TermList operands = operands_of(term, block);
    Variables parameters = {0};
    Substitution actuals = {.terms = theory_terms(theory), .arena = diagnostics->arena};
    for (size_t i = 0; i < operands.count; i++) {
        const Term *parameter = term_variable(actuals.terms, block->parameters.items[i], operands.items[i]->type);
        VEC_PUSH(diagnostics->arena, &parameters, (Variable){.symbol = parameter});
        substitution_add(&actuals, parameter, operands.items[i]);
    }
    FOR_EACH (atoms, &block->cases) {
        TermList row = {0};
        FOR_EACH (text, atoms) {
            const Term *atom = theory_read(theory, (Phrase){*text, .kind = PHRASE_PREDICATE}, &parameters, diagnostics);
            if (!atom) {
                return false;
            }
            VEC_PUSH(arena, &row, substitute(&actuals, atom));
        }
        VEC_PUSH(arena, rows, row);
    }
    return true;
}

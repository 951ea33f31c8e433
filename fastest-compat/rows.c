// SP and NR are Fastest's own. The others take their rows from the tactics of the same names.
#include "fastest-compat/rows.h"

#include <ctype.h>
#include <string.h>

#include "fastest-compat/commands.h"
#include "fastest-compat/factors.h"
#include "fastest-compat/input_space.h"
#include "fastest-compat/layout.h"
#include "tactics/arguments.h"
#include "template/build.h"
#include "zeval/evaluate.h"

typedef struct FastestTactic FastestTactic;

typedef struct {
    const Fastest *fastest;
    FastestModel *model;
    const Design *design;
    const FastestTactic *tactic;
    Span arguments;
    Diagnostics *diagnostics;
} TacticRequest;

struct FastestTactic {
    const char *name;
    const char *usage;
    bool (*read)(const TacticRequest *request, Split *split);
    const Tactic *native;
};

static const char *without_spaces(Span span, Arena *arena) {
    Text text = {.arena = arena};
    for (const char *at = span_start(span); span.length--; at++) {
        if (!isspace((unsigned char)*at) && *at != '~') {
            text_put_char(&text, *at);
        }
    }
    return text_string(&text);
}

static bool paragraph_has(const Paragraph *paragraph, Span text, Arena *arena) {
    return strstr(without_spaces(paragraph->span, arena), without_spaces(text, arena));
}

// Whether the schema has the term, or its paragraph the text, as a \cup b is in x \cup a \cup b.
static bool occurs_in(const TacticRequest *request, const Global *schema, const Term *term, Span text) {
    FastestModel *model = request->model;
    const Term *written = theory_plain(model->theory, theory_schema(model->theory, schema)->predicate);
    const Term *forms[] = {written, substitute(&model->replacements, written)};
    return terms_contain(&(TermList){.items = forms, .count = COUNT_OF(forms)}, term) ||
           paragraph_has(schema->paragraph, text, request->diagnostics->arena);
}

// `term` is NULL if the text could not be read.
static bool occurs_anywhere(const TacticRequest *request, const Term *term, Span text) {
    const Theory *theory = request->model->theory;
    bool occurs = term && occurs_in(request, request->design->name, term, text);
    FOR_EACH (paragraph, &theory_specification(theory)->paragraphs) {
        occurs = occurs || (!(*paragraph)->in_prelude && paragraph_has(*paragraph, text, request->diagnostics->arena));
    }
    const Globals schemas = theory_schema_names(theory);
    FOR_EACH (schema, &schemas) {
        occurs = occurs || (term && occurs_in(request, *schema, term, text));
    }
    return occurs;
}

// Fastest checks no types, and so makes classes that are not Z. Rows of `false` keep the later numbers the same.
static void stand_in(const TacticRequest *request, const SpfBlock *block, size_t first_error, Split *split) {
    FastestModel *model = request->model;
    Diagnostics *diagnostics = request->diagnostics;
    const Diagnostic cause = diagnostics->entries.items[first_error];
    diagnostics_truncate(diagnostics, first_error);
    report_warning(diagnostics, request->arguments, "this partition does not suit %s: %s", request->design->name->name,
                   cause.message);
    if (cause.span.source && cause.span.source != request->arguments.source) {
        report_note(diagnostics, cause.span, "in this case of the partition");
    }
    report_note(diagnostics, (Span){0}, "its %zu classes are `false`, and only keep Fastest's numbers",
                block->cases.count);
    split->rows = (Rows){0};
    while (split->rows.count < block->cases.count) {
        TermList row = {0};
        VEC_PUSH(model->arena, &row, term_truth(model->terms, false));
        VEC_PUSH(model->arena, &split->rows, row);
    }
}

static bool read_standard_partition(const TacticRequest *request, Split *split) {
    Diagnostics *diagnostics = request->diagnostics;
    Span text = request->arguments;
    const Span word = span_take_word(&text);
    const char *symbol = span_text(word, diagnostics->arena);
    const SpfBlock *block = spf_find(&request->fastest->partitions, symbol);
    if (!block) {
        report_error(diagnostics, word, "there is no standard partition for this operator");
        return false;
    }
    const size_t first_error = diagnostics->entries.count;
    const Term *term = argument_read(request->design->reader, (Phrase){.span = text}, diagnostics);
    if (!occurs_anywhere(request, term, text)) {
        if (term) {
            report_error(diagnostics, text, "this term is not in the specification");
        }
        return false;
    }
    split->subject = term && term->op == TERM_NOT ? term->args[0] : term;
    if (term && !spf_fits(block, split->subject)) {
        report_error(diagnostics, text, "the partition is for an operator with %zu operand%s", block->parameters.count,
                     block->parameters.count == 1 ? "" : "s");
        return false;
    }
    if (!term && !strstr(span_text(text, diagnostics->arena), symbol)) {
        return false;
    }
    if (!term || !spf_rows(block, request->model->theory, split->subject, &split->rows, diagnostics)) {
        stand_in(request, block, first_error, split);
    }
    return true;
}

// With several points, the row at the first comes before the row below it. The points are not sorted.
static bool read_numeric_range(const TacticRequest *request, Split *split) {
    FastestModel *model = request->model;
    const Tree *reader = request->design->reader;
    const Type *number = type_integer();
    Span rest = request->arguments;
    const Phrase first = {span_take_subject(&rest), PHRASE_EXPRESSION, .type = number};
    const Phrase second = {rest, PHRASE_EXPRESSION,
                           .type = type_set(model->arena, type_pair(model->arena, number, number))};
    const Term *subject = split->subject = argument_read(reader, first, request->diagnostics);
    const Term *points = subject ? argument_read(reader, second, request->diagnostics) : NULL;
    if (points && (points->op != TERM_SEQUENCE || points->count == 0 || 2 * points->count >= MAX_ROWS)) {
        report_error(request->diagnostics, rest, "expected from 1 to %d numbers, as in \\langle 0, 255 \\rangle",
                     MAX_ROWS / 2 - 1);
        return false;
    }
    for (size_t i = 0; points && i < points->count; i++) {
        const Term *at = term_binary(model->terms, TERM_EQUAL, subject, points->args[i]);
        const Term *below = term_binary(model->terms, TERM_LESS, subject, points->args[i]);
        if (i > 0) {
            below =
                term_and(model->terms, term_binary(model->terms, TERM_GREATER, subject, points->args[i - 1]), below);
        }
        const bool is_swapped = i == 0 && points->count > 1;
        split_add_row(split, is_swapped ? at : below, model->arena);
        split_add_row(split, is_swapped ? below : at, model->arena);
        if (i + 1 == points->count) {
            split_add_row(split, term_binary(model->terms, TERM_GREATER, subject, points->args[i]), model->arena);
        }
    }
    return points;
}

static bool read_native(const TacticRequest *request, Split *split) {
    const TacticContext tactic_context = {.tree = request->design->reader};
    return request->tactic->native->read(&tactic_context, request->arguments, split, request->diagnostics);
}

// The predicate must be one of the operation's. An existential may be there as a negated universal.
static bool read_quoted(const TacticRequest *request, Split *split) {
    if (!read_native(request, split)) {
        return false;
    }
    const bool is_quantified = split->subject->op == TERM_EXISTS;
    Span rest = request->arguments;
    const Span text = is_quantified ? span_take_subject(&rest) : rest;
    const Phrase phrase = {text, .kind = PHRASE_PREDICATE};
    const Term *typed = argument_read(request->design->reader, phrase, request->diagnostics);
    if (typed && !occurs_in(request, request->design->name, typed, text)) {
        report_error(request->diagnostics, text, "this predicate is not in %s", request->design->name->name);
        return false;
    }
    return typed;
}

// Drops atoms such as 1 \in \nat, which only say that a value lies in its variable's declared set.
static void drop_declaration_atoms(FastestModel *model, TermList *row) {
    Arena *scratch = arena_new();
    Terms *terms = terms_new(scratch, model->terms);
    size_t kept = 0;
    FOR_EACH (atom, row) {
        const bool is_truism = atom < &VEC_LAST(row) && (*atom)->op == TERM_MEMBER && !(*atom)->symbols.count &&
                               evaluate(*atom, NULL, terms, (Deadline){0}).truth == TRUTH_TRUE;
        if (!is_truism) {
            row->items[kept++] = *atom;
        }
    }
    row->count = kept;
    arena_free(scratch);
}

// The last class holds all that the others leave out.
static bool read_existential(const TacticRequest *request, Split *split) {
    FastestModel *model = request->model;
    if (!read_quoted(request, split)) {
        return false;
    }
    TermList others = {0};
    FOR_EACH (row, &split->rows) {
        drop_declaration_atoms(model, row);
        VEC_PUSH(model->arena, &others, term_not_true(model->terms, row_term(model->terms, row)));
    }
    VEC_PUSH(model->arena, &split->rows, others);
    return true;
}

static const FastestTactic tactics[] = {
    {"SP", "OPERATOR TERM", read_standard_partition, &standard_partition_tactic},
    {"FT", "VARIABLE", read_native, &free_type_tactic},
    {"ISE", "e \\in \\{a, b\\}", read_quoted, &in_set_tactic},
    {"SSE", "e \\subseteq \\{a, b\\}", read_quoted, &subset_tactic},
    {"SSSE", "e \\subseteq \\{a, b\\}", read_quoted, &subset_tactic},
    {"PSSE", "e \\subset \\{a, b\\}", read_quoted, &proper_subset_tactic},
    {"NR", "VARIABLE \\langle 0, 255 \\rangle", read_numeric_range, &numeric_range_tactic},
    {"MTS", "\"e\" \\{a, b\\}", read_native, &mandatory_set_tactic},
    {"WEQ", "\"\\exists i: S @ P\" \"i==\\{a, b\\}\"", read_existential, &weak_existential_tactic},
    {"SEQ", "\"\\exists i: S @ P\" \"i==\\{a, b\\}\"", read_existential, &strong_existential_tactic},
};

void command_showtactics(Call *call) {
    say(call, "* DNF\n\tdisjunctive normal form, which is always applied first");
    for (size_t i = 0; i < COUNT_OF(tactics); i++) {
        say(call, "* %s %s\n\t%s", tactics[i].name, tactics[i].usage, tactics[i].native->summary);
    }
}

// A row about results becomes the one atom that some run of the operation makes it true.
static void settle_row(FastestModel *model, const Design *design, TermList *row, Arena *scratch) {
    FOR_EACH (atom, row) {
        *atom = substitute(&model->replacements, *atom);
    }
    const Variables known = input_variables(model, design->name, scratch);
    const Term *whole = row_term(model->terms, row);
    if (!variables_cover(&known, whole)) {
        const char *label = string_format(scratch, "\\pre [ %s | %s ]", layout_name(design->name->name, scratch),
                                          layout_term(model->theory, whole, scratch));
        const Term *run = term_and(model->terms, theory_schema(model->theory, design->name)->predicate, whole);
        *row = (TermList){0};
        VEC_PUSH(model->arena, row, labelled_atom(model, label, run, &known));
    }
}

bool rows_read(const Fastest *fastest, const Design *design, Span text, Split *split, Diagnostics *diagnostics) {
    const Span name = span_take_word(&text);
    for (const FastestTactic *tactic = tactics; tactic < tactics + COUNT_OF(tactics); tactic++) {
        if (!span_is(name, tactic->name)) {
            continue;
        }
        Split read = {0};
        if (!tactic->read(&(TacticRequest){fastest, fastest->model, design, tactic, text, diagnostics}, &read)) {
            return false;
        }
        *split = (Split){.tactic = tactic->name, .subject = read.subject, .rows = read.rows, .omits_remainder = true};
        FOR_EACH (row, &split->rows) {
            settle_row(fastest->model, design, row, diagnostics->arena);
        }
        return true;
    }
    report_error(diagnostics, name, "there is no such tactic; showtactics lists them");
    return false;
}

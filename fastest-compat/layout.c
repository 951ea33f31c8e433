// Cuts the usual LaTeX of a term into tokens, and joins them again in Fastest's way.
#include "fastest-compat/layout.h"

#include <string.h>

#include "template/print.h"

// Between a bracket and its partner.
typedef struct {
    const char *opener;
    size_t start; // the first token of the current member
    size_t members;
    bool has_maplet; // in the current member
    bool has_operator;
} BracketGroup;

// An application stays one token, as in f~x and f~(.
static Strings tokens_of(const char *latex, Arena *arena) {
    Text spaced = {.arena = arena};
    for (const char *at = latex; *at; at++) {
        if (*at == '(' && at > latex && !strchr(" (~-[", at[-1])) {
            text_put(&spaced, "~( ");
        } else if (*at == '(' || *at == '[') {
            text_printf(&spaced, "%s%c ", *at == '[' && at > latex && at[-1] != '~' ? " " : "", *at);
        } else if (strchr(")],;", *at)) {
            text_printf(&spaced, " %c", *at);
        } else if (*at == '-' && at[1] != ' ') {
            text_put(&spaced, "\\negate ");
        } else {
            text_put_char(&spaced, *at);
        }
    }
    Strings tokens = {0};
    for (const char *at = text_string(&spaced); *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        VEC_PUSH(arena, &tokens, arena_substring(arena, at, length));
        at += length;
    }
    return tokens;
}

static const char *replaced(const char *text, const char *old, const char *new, Arena *arena) {
    Text out = {.arena = arena};
    for (const char *found = strstr(text, old); found; found = strstr(text, old)) {
        text_put_bytes(&out, text, (size_t)(found - text));
        text_put(&out, new);
        text = found + strlen(old);
    }
    text_put(&out, text);
    return text_string(&out);
}

static const char *joined(const Strings *tokens, Arena *arena) {
    return replaced(string_join(arena, tokens, " "), "\\_", "\\_ ", arena);
}

const char *layout_name(const char *name, Arena *arena) {
    return replaced(markup_string(arena, name, MARKUP_LATEX), "\\_", "\\_ ", arena);
}

static const char *layout_plain(const Theory *theory, const Term *term, Arena *arena) {
    const Strings tokens = tokens_of(term_string(arena, term, &(Notation){theory, .markup = MARKUP_LATEX}), arena);
    return replaced(joined(&tokens, arena), "\\emptyset", "\\{ \\}", arena);
}

static const char *layout_junction(const Theory *theory, const Term *junction, Arena *arena) {
    Strings operands = {0};
    for (size_t i = 0; i < junction->count; i++) {
        const Term *operand = junction->args[i];
        const char *text = layout_term(theory, operand, arena);
        const bool is_junction = term_is(operand, OP_JUNCTION);
        const Term *only = is_junction && operand->count == 1 ? operand->args[0] : operand;
        const bool is_loose = junction->count > 1 && (term_is_binder(only) || (is_junction && only == operand));
        VEC_PUSH(arena, &operands, is_loose ? string_format(arena, "( %s )", text) : text);
    }
    return string_join(arena, &operands, junction->op == TERM_AND ? " \\land " : " \\lor ");
}

const char *layout_term(const Theory *theory, const Term *term, Arena *arena) {
    if (term->op == TERM_MARK) {
        return term->mark->schema;
    }
    const Op negated = term_is(term, OP_NEGATION) ? term->args[0]->op : TERM_NOT;
    if (negated == TERM_MARK || op_is(negated, OP_TRUTH | OP_ATOM)) {
        return string_format(arena, "\\lnot %s", layout_term(theory, term->args[0], arena));
    }
    return term_is(term, OP_JUNCTION) ? layout_junction(theory, term, arena) : layout_plain(theory, term, arena);
}

static bool ends_with_any(const char *token, const char *const *endings) {
    for (; *endings; endings++) {
        if (string_ends_with(token, *endings)) {
            return true;
        }
    }
    return false;
}

// The member before token `end` is complete.
static void end_member(const Strings *tokens, BracketGroup *group, size_t end, Arena *arena) {
    if (group->has_maplet && !group->has_operator && string_ends_with(group->opener, "\\{")) {
        tokens->items[group->start] = string_format(arena, "( %s", tokens->items[group->start]);
        tokens->items[end - 1] = string_format(arena, "%s )", tokens->items[end - 1]);
    }
    const bool is_pair = ++group->members == 2 && string_equal(tokens->items[end], ")") && !group->has_operator;
    if (is_pair) {
        tokens->items[group->start - 1] = "\\mapsto";
    }
    group->start = end + 1;
    group->has_maplet = false;
}

// Writes the pairs of a value as ( a \mapsto b ), except next to an operator, which might bind more loosely.
static void write_pairs_as_maplets(const Strings *tokens, Arena *arena) {
    static const char *const openers[] = {"(", "[", "\\{", "\\langle", "\\lblot", NULL};
    static const char *const closers[] = {")", "]", "\\}", "\\rangle", "\\rblot", NULL};
    static const char *const harmless[] = {"\\mapsto", "\\negate", "\\emptyset", "\\upto", NULL};
    VEC(BracketGroup) groups = {0};
    VEC_PUSH(arena, &groups, (BracketGroup){.opener = ""});
    for (size_t i = 0; i < tokens->count; i++) {
        const char *token = tokens->items[i];
        BracketGroup *group = &VEC_LAST(&groups);
        const bool closes = groups.count > 1 && ends_with_any(token, closers);
        if (closes || string_equal(token, ",")) {
            end_member(tokens, group, i, arena);
            groups.count -= closes;
        } else if (ends_with_any(token, openers)) {
            VEC_PUSH(arena, &groups, (BracketGroup){token, .start = i + 1});
        } else {
            group->has_maplet |= string_equal(token, "\\mapsto");
            group->has_operator |= strchr("\\:", *token) && !ends_with_any(token, harmless);
        }
    }
}

const char *layout_equation(const char *name, const char *value, Arena *arena) {
    const Strings tokens = tokens_of(value, arena);
    write_pairs_as_maplets(&tokens, arena);
    const char *text = joined(&tokens, arena);
    const bool is_tied = string_starts_with(text, "\\emptyset") || string_starts_with(text, "\\negate");
    return string_format(arena, "%s =%c%s", layout_name(name, arena), is_tied ? '~' : ' ', text);
}

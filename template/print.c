// Each term has a Level, and is bracketed where its place needs a tighter one. The dialects agree on the levels
// used here; where they differ, and around a user's operators, brackets settle it.
#include "template/print.h"

#include <assert.h>
#include <string.h>

#include "template/printer.h"
#include "template/sharing.h"
#include "zparse/limits.h"

const char *op_name(Op op) {
    const Primitive *primitive = op == TERM_SET || op == TERM_SELECT ? NULL : primitive_of(op);
    return primitive ? primitive->name : NULL;
}

const char *notation_element_name(const Notation *notation, const Type *given, size_t index, Arena *arena) {
    FOR_EACH (element, &notation->elements) {
        if (element->index == index && type_equal(element->type, given)) {
            return element->name;
        }
    }
    return theory_element_name(notation->theory, given, index, arena);
}

// The number of operands that an operator's name has places for.
static size_t operand_count(const char *name) {
    size_t count = 0;
    for (const char *at = name; *at; at++) {
        count += *at == '_' && (at == name || at[-1] == ' ') && (at[1] == ' ' || !at[1]);
    }
    return count;
}

// Writes an operator's words with `operands` in its places. One between two words needs no brackets.
static void print_operator(const Printer *printer, const char *name, const Term *const *operands, Level left,
                           Level right) {
    for (const char *at = name; *at;) {
        const size_t length = strcspn(at, " ");
        if (length == 1 && *at == '_') {
            assert(operands);
            print_term(printer, *operands++, at == name ? left : at[1] ? LEVEL_ARROW : right);
        } else {
            put(printer, arena_substring(printer->scratch, at, length));
        }
        at += length;
        text_put(printer->out, *at ? " " : "");
        at += *at != '\0';
    }
}

void print_list(const Printer *printer, const Term *const *items, size_t count, Level level) {
    for (size_t i = 0; i < count; i++) {
        text_put(printer->out, i ? ", " : "");
        print_term(printer, items[i], level);
    }
}

static void print_joined(const Printer *printer, const Term *term, const char *symbol, Level level) {
    for (size_t i = 0; i < term->count; i++) {
        if (i) {
            put_between(printer, " ", symbol, " ");
        }
        print_term(printer, term->args[i], level);
    }
}

void print_member(const Printer *printer, const Term *member) {
    if (member->op == TERM_TUPLE && member->count == 2) {
        print_joined(printer, member, "\\mapsto", LEVEL_RANGE);
    } else {
        print_term(printer, member, LEVEL_ARROW);
    }
}

// `f~x`, or `f(x, y)` where the argument has brackets anyway.
static void print_argument(const Printer *printer, const Term *argument, const char *space) {
    Text text = {.arena = printer->scratch};
    print_term(&(Printer){&text, printer->notation, printer->scratch, printer->shared}, argument, LEVEL_ATOM);
    text_put(printer->out, text_string(&text)[0] == '(' && *space != ' ' ? ""
                           : *space == '~' && in_latex(printer)          ? "~"
                                                                         : " ");
    text_put(printer->out, text_string(&text));
}

static void print_name(const Printer *printer, const char *name) {
    const bool is_operator = operand_count(name) > 0;
    put_between(printer, is_operator ? "(" : "", name, is_operator ? ")" : "");
}

// The actual parameters to write after a name. Those of a generic constant are left out where they can be inferred.
static TermList shown_parameters(const Printer *printer, const Term *name) {
    if (name->op == TERM_NAMED) {
        return (TermList){.items = (const Term **)name->args + 1, .count = name->count - 1};
    }
    const TermList parameters = theory_constant_parameters(printer->notation->theory, name);
    FOR_EACH (set, &parameters) {
        if (printer->notation->shows_types || (*set)->op == TERM_NAMED || !term_is_carrier(*set)) {
            return parameters;
        }
    }
    return (TermList){0};
}

static void print_reference(const Printer *printer, const Term *name) {
    const TermList parameters = shown_parameters(printer, name);
    print_name(printer, name->name);
    if (parameters.count) {
        text_put_char(printer->out, '[');
        print_list(printer, parameters.items, parameters.count, LEVEL_ARROW);
        text_put_char(printer->out, ']');
    }
}

// The user's operator that `function` names, if `argument` fills its places. Otherwise NULL.
static const char *applied_operator(const Printer *printer, const Term *function, const Term *argument) {
    if ((function->op != TERM_NAMED && function->op != TERM_CONSTANT) || shown_parameters(printer, function).count) {
        return NULL;
    }
    const size_t places = operand_count(function->name);
    const bool fills = places == 1 || (places > 1 && argument->op == TERM_TUPLE && argument->count == places);
    return fills ? function->name : NULL;
}

static OperatorRole role_of(const Printer *printer, const char *name) {
    const Theory *theory = printer->notation->theory;
    return theory && name ? specification_operator(theory_specification(theory), name) : OPERATOR_NONE;
}

static bool is_operator_use(const Printer *printer, const Term *term) {
    if (term->op == TERM_APPLY) {
        return role_of(printer, applied_operator(printer, term->args[0], term->args[1])) == OPERATOR_FUNCTION;
    }
    if (term->op == TERM_MEMBER) {
        return role_of(printer, applied_operator(printer, term->args[1], term->args[0])) == OPERATOR_RELATION;
    }
    return (term->op == TERM_NAMED || term->op == TERM_CONSTANT) && shown_parameters(printer, term).count &&
           role_of(printer, term->name) == OPERATOR_GENERIC;
}

static void print_operator_use(const Printer *printer, const Term *term) {
    if (term->name) {
        print_operator(printer, term->name, shown_parameters(printer, term).items, LEVEL_ATOM, LEVEL_ATOM);
        return;
    }
    const bool is_atom = term->op == TERM_MEMBER;
    const char *name = term->args[is_atom]->name;
    const Term *const *argument = &term->args[!is_atom];
    const Level level = is_atom ? LEVEL_ARROW : LEVEL_ATOM;
    print_operator(printer, name, operand_count(name) == 1 ? argument : (*argument)->args, level, level);
}

static void print_selection(const Printer *printer, const Term *selection) {
    const Type *record = selection->args[0]->type;
    print_term(printer, selection->args[0], LEVEL_ATOM);
    if (record->kind == TYPE_TUPLE) {
        text_printf(printer->out, ".%zu", selection->index + 1);
    } else {
        text_put_char(printer->out, '.');
        print_name(printer, record->names[selection->index]);
    }
}

static void print_conditional(const Printer *printer, const Term *conditional) {
    put_between(printer, "", "\\IF", " ");
    print_term(printer, conditional->args[0], LEVEL_IFF);
    put_between(printer, " ", "\\THEN", " ");
    print_term(printer, conditional->args[1], LEVEL_ARROW);
    put_between(printer, " ", "\\ELSE", " ");
    print_term(printer, conditional->args[2], LEVEL_ARROW);
}

// Whether `a op b op c` means `(a op b) op c` in every dialect, for the operators of `term` and its left operand.
static bool chains_left(const Term *term, const Primitive *primitive) {
    const Op left = term->args[0]->op;
    return primitive->level == LEVEL_SUM || (left == term->op && left != TERM_EXTRACT &&
                                             (primitive->level == LEVEL_TIMES || primitive->level == LEVEL_OVERRIDE));
}

static void print_primitive(const Printer *printer, const Term *term, const Primitive *primitive) {
    const Level tighter = (Level)(primitive->level + 1);
    if (operand_count(primitive->name) == 0) {
        put(printer, primitive->name);
        if (term->count) {
            print_argument(printer, term->args[0], primitive->level == LEVEL_PREFIX ? " " : "~");
        }
    } else if (primitive->level == LEVEL_PREFIX || primitive->level == LEVEL_POSTFIX) {
        print_operator(printer, primitive->name, term->args, LEVEL_ATOM, LEVEL_ATOM);
    } else if (term_is(term, OP_MEMBERSHIP)) {
        print_member(printer, term->args[0]);
        print_operator(printer, primitive->name + 1, term->args + 1, tighter, tighter);
    } else {
        print_operator(printer, primitive->name, term->args, chains_left(term, primitive) ? primitive->level : tighter,
                       primitive->level == LEVEL_ARROW ? LEVEL_ARROW : tighter);
    }
}

static bool says_applicable(const Term *fact, const Term *application) {
    return fact->op == TERM_MEMBER && fact->args[0] == application->args[1] && fact->args[1]->op == TERM_DOMAIN &&
           fact->args[1]->args[0] == application->args[0];
}

// Writes `x \in \dom f \land` and `d \neq 0 \land` for the parts of `term` that it cannot have a value without.
static void print_provisos(const Printer *printer, const Term *term, const TermList *facts, Map *seen) {
    const bool is_strict = term->op == TERM_NOT || (term->op != TERM_IF && !term_is(term, OP_BINDER | OP_CONNECTIVE));
    if (term->is_total || !is_strict || !map_add(printer->scratch, seen, term)) {
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        print_provisos(printer, term->args[i], facts, seen);
    }
    bool needs_domain = term->op == TERM_APPLY && term->args[0]->op != TERM_NAMED;
    FOR_EACH (fact, facts) {
        needs_domain = needs_domain && !says_applicable(*fact, term);
    }
    if (needs_domain) {
        print_member(printer, term->args[1]);
        put_between(printer, " ", "\\in", " ");
        put_between(printer, "", "\\dom", " ");
        print_term(printer, term->args[0], LEVEL_ATOM);
        put_between(printer, " ", "\\land", " ");
    } else if (term_is(term, OP_DIVISION) && term->args[1]->op != TERM_NUMBER) {
        print_term(printer, term->args[1], LEVEL_ARROW);
        put_between(printer, " ", "\\neq", " 0 ");
        put_between(printer, "", "\\land", " ");
    }
}

// A plain negation would be undefined where `operand` is, so each conjunct comes after what gives it a value.
static void print_not_true(const Printer *printer, const Term *operand) {
    TermList conjuncts = {0};
    for (size_t i = 0; i < (operand->op == TERM_AND ? operand->count : 1); i++) {
        VEC_PUSH(printer->scratch, &conjuncts, operand->op == TERM_AND ? operand->args[i] : operand);
    }
    Map seen = {0};
    put_between(printer, "", "\\lnot", " (");
    for (size_t i = 0; i < conjuncts.count; i++) {
        if (i) {
            put_between(printer, " ", "\\land", " ");
        }
        print_provisos(printer, conjuncts.items[i], &conjuncts, &seen);
        print_term(printer, conjuncts.items[i],
                   operand->op == TERM_OR || term_is(operand, OP_IMPLICATION | OP_MARK) ? LEVEL_BINDER : LEVEL_NOT);
    }
    text_put(printer->out, ")");
}

static void print_predicate(const Printer *printer, const Term *term) {
    switch (term->op) {
    case TERM_TRUE:
    case TERM_FALSE:
        text_put(printer->out, term->op == TERM_TRUE ? "true" : "false");
        break;
    case TERM_NOT_TRUE:
        print_not_true(printer, term->args[0]);
        break;
    case TERM_NOT:
        put_between(printer, "", "\\lnot", " ");
        print_term(printer, term->args[0], LEVEL_ARROW);
        break;
    case TERM_AND:
        print_joined(printer, term, "\\land", LEVEL_NOT);
        break;
    case TERM_OR:
        print_joined(printer, term, "\\lor", LEVEL_NOT);
        break;
    case TERM_IMPLIES:
        print_joined(printer, term, "\\implies", LEVEL_OR);
        break;
    case TERM_IFF:
        print_joined(printer, term, "\\iff", LEVEL_OR);
        break;
    case TERM_FORALL:
    case TERM_EXISTS:
        print_quantified(printer, term->op == TERM_FORALL ? "\\forall" : "\\exists", term, binder_body(term));
        break;
    case TERM_EXISTS_ONE:
        print_quantified(printer, "\\exists_1", term, binder_body(term));
        break;
    case TERM_OPAQUE:
        put(printer, "\\ldots");
        break;
    default:
        print_primitive(printer, term, primitive_of(term->op));
    }
}

// A number that is too long for one numeral is written in pieces by Horner's rule, as ((12 * 100 + 34) * 100 + 56).
static void print_number(const Printer *printer, Integer number) {
    enum { PIECE = LIMIT_NUMERAL_DIGITS - 1 };
    const char *text = integer_string(printer->scratch, number);
    const char *digits = text + (*text == '-');
    const size_t length = strlen(digits);
    const size_t further = length > LIMIT_NUMERAL_DIGITS ? (length - 1) / PIECE : 0;
    text_put(printer->out, *text == '-' ? "-" : "");
    for (size_t i = 0; i < further; i++) {
        text_put_char(printer->out, '(');
    }
    text_put_bytes(printer->out, digits, length - further * PIECE);
    for (size_t i = further; i > 0; i--) {
        text_printf(printer->out, " * 1%0*d + %.*s)", PIECE, 0, PIECE, digits + length - i * PIECE);
    }
}

static void print_expression(const Printer *printer, const Term *term) {
    switch (term->op) {
    case TERM_VARIABLE:
    case TERM_CONSTANT:
    case TERM_NAMED:
        print_reference(printer, term);
        break;
    case TERM_NUMBER:
        print_number(printer, term->number);
        break;
    case TERM_NEGATE:
        text_put_char(printer->out, '-');
        print_term(printer, term->args[0], LEVEL_ATOM);
        break;
    case TERM_ELEMENT:
        put(printer, notation_element_name(printer->notation, term->type, term->index, printer->scratch));
        break;
    case TERM_CARRIER:
        type_print(printer->out, term->type->element, printer->notation->markup);
        break;
    case TERM_OPAQUE:
        put(printer, "\\ldots");
        break;
    case TERM_IF:
        print_conditional(printer, term);
        break;
    case TERM_BRANCH:
        print_name(printer, term->type->free->branches.items[term->index].name);
        if (term->count) {
            print_argument(printer, term->args[0], "~");
        }
        break;
    case TERM_TUPLE:
        text_put_char(printer->out, '(');
        print_list(printer, term->args, term->count, LEVEL_ARROW);
        text_put_char(printer->out, ')');
        break;
    case TERM_BINDING:
        print_binding(printer, term);
        break;
    case TERM_SELECT:
        print_selection(printer, term);
        break;
    case TERM_SET:
        print_set(printer, term);
        break;
    case TERM_SEQUENCE:
        print_sequence(printer, term);
        break;
    case TERM_COMPREHENSION:
        print_comprehension(printer, term);
        break;
    case TERM_LAMBDA:
        print_lambda(printer, term);
        break;
    case TERM_MU:
        print_quantified(printer, "\\mu", term, binder_body(term));
        break;
    case TERM_PRODUCT:
        print_joined(printer, term, "\\cross", LEVEL_PREFIX);
        break;
    case TERM_APPLY:
        print_term(printer, term->args[0], LEVEL_APPLICATION);
        print_argument(printer, term->args[1], "~");
        break;
    default:
        print_primitive(printer, term, primitive_of(term->op));
    }
}

static Level level_of(const Term *term) {
    switch (term->op) {
    case TERM_FORALL:
    case TERM_EXISTS:
    case TERM_EXISTS_ONE:
    case TERM_MU:
    case TERM_IF:
        return LEVEL_BINDER;
    case TERM_IFF:
        return LEVEL_IFF;
    case TERM_IMPLIES:
        return LEVEL_IMPLIES;
    case TERM_OR:
        return LEVEL_OR;
    case TERM_AND:
        return LEVEL_AND;
    case TERM_NOT:
    case TERM_NOT_TRUE:
        return LEVEL_NOT;
    case TERM_PRODUCT:
        return LEVEL_PRODUCT;
    case TERM_NUMBER:
        return integer_sign(term->number) < 0 ? LEVEL_SUM : LEVEL_ATOM;
    case TERM_APPLY:
    case TERM_BRANCH:
        return term->count ? LEVEL_APPLICATION : LEVEL_ATOM;
    default:
        return term->op != TERM_TUPLE && op_name(term->op) ? primitive_of(term->op)->level : LEVEL_ATOM;
    }
}

void print_term(const Printer *printer, const Term *term, Level least) {
    while (term->op == TERM_MARK) {
        term = term->args[0];
    }
    const char *shared = map_get(&printer->shared, term);
    if (shared) {
        text_put(printer->out, shared);
        return;
    }
    if (printer->shared.count && term_is_binder(term)) {
        print_term(&(Printer){printer->out, printer->notation, .scratch = printer->scratch}, term, least);
        return;
    }
    const bool is_use = is_operator_use(printer, term);
    const Level of_use = term->type ? LEVEL_ARROW : LEVEL_RELATION;
    const bool is_bracketed = (is_use ? of_use : level_of(term)) < least;
    text_put(printer->out, is_bracketed ? "(" : "");
    if (is_use) {
        print_operator_use(printer, term);
    } else if (term->type) {
        print_expression(printer, term);
    } else {
        print_predicate(printer, term);
    }
    text_put(printer->out, is_bracketed ? ")" : "");
}

static void term_print(Text *out, const Term *term, const Notation *notation) {
    Printer printer = {out, notation, .scratch = arena_new()};
    const TermList shared = terms_worth_naming(term, printer.scratch);
    FOR_EACH (part, &shared) {
        const char *name = string_format(printer.scratch, "shared%zu", printer.shared.count + 1);
        put_between(&printer, part == shared.items ? "(" : "", "\\LET", " ");
        text_printf(out, "%s == ", name);
        print_term(&printer, *part, LEVEL_ARROW);
        put_between(&printer, " ", "@", " ");
        map_put(printer.scratch, &printer.shared, *part, name);
    }
    print_term(&printer, term, term->op == TERM_MU ? LEVEL_ATOM : LEVEL_BINDER);
    text_put(out, shared.count ? ")" : "");
    arena_free(printer.scratch);
}

const char *term_string(Arena *arena, const Term *term, const Notation *notation) {
    Text out = {.arena = arena};
    term_print(&out, term, notation);
    return text_string(&out);
}

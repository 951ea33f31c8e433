// An expression is evaluated as it is read. After an error each function returns DATUM_NONE, and reports no more.
#include "fastest-compat/strategies/ftsdl.h"

#include <ctype.h>
#include <string.h>

#include "tactics/arguments.h"

enum { DEEPEST = 100 }; // of brackets

typedef struct {
    const Activation *activation;
    Span *text;
    FastestModel *model;
    Arena *arena;
    Diagnostics *diagnostics;
    size_t depth;
} FtsdlEvaluator;

static Datum comparison(FtsdlEvaluator *evaluator);

static Span take_bytes(Span *text, size_t length) {
    const Span piece = {text->source, text->offset, (uint32_t)length};
    *text = (Span){text->source, text->offset + piece.length, text->length - piece.length};
    while (text->length && isspace((unsigned char)text->source->text[text->offset])) {
        text->offset++;
        text->length--;
    }
    return piece;
}

bool ftsdl_accept(Span *text, const char *symbol) {
    const bool starts = text->length >= strlen(symbol) && string_starts_with(span_start(*text), symbol);
    take_bytes(text, starts ? strlen(symbol) : 0);
    return starts;
}

Span ftsdl_take_name(Span *text) {
    const char *start = span_start(*text);
    size_t length = 0;
    while (length < text->length && (isalnum((unsigned char)start[length]) || start[length] == '_')) {
        length++;
    }
    return take_bytes(text, length);
}

static Datum fail(const FtsdlEvaluator *evaluator, Span place, const char *expected) {
    if (!evaluator->diagnostics->errors) {
        report_error(evaluator->diagnostics, place, "expected %s", expected);
    }
    return (Datum){0};
}

static bool is_kind(const FtsdlEvaluator *evaluator, Datum datum, DatumKind kind, Span place) {
    static const char *const names[] = {"",      "a number", "a condition", "text", "OP or a class", "a candidate",
                                        "a list"};
    if (datum.kind != kind) {
        fail(evaluator, place, names[kind]);
    }
    return datum.kind == kind;
}

static Datum number(int64_t value) {
    return (Datum){DATUM_NUMBER, .number = value};
}

// The class that a node stands for, or NULL if its operation has no tree yet.
static Class *class_of(const FtsdlEvaluator *evaluator, Datum node, Span place) {
    if (!is_kind(evaluator, node, DATUM_NODE, place)) {
        return NULL;
    }
    if (!node.node.design->target) {
        fail(evaluator, place, "an operation with a tree, which genalltt makes");
        return NULL;
    }
    return node.node.class ? node.node.class : node.node.design->target->tree->root;
}

static Datum leaves(const FtsdlEvaluator *evaluator, Datum node, Span place) {
    Class *top = class_of(evaluator, node, place);
    const Classes classes = top ? model_leaves(evaluator->model, top, evaluator->arena) : (Classes){0};
    Datum list = {.kind = top ? DATUM_LIST : DATUM_NONE};
    FOR_EACH (class, &classes) {
        VEC_PUSH(evaluator->arena, &list.items, (Datum){DATUM_NODE, .node = {node.node.design, *class}});
    }
    return list;
}

// f(x) and x.f are the same.
static Datum apply(const FtsdlEvaluator *evaluator, Span function, Datum argument) {
    static const char *const finders[][2] = {
        {"getSPExpressions", "SP"}, {"getFTVariables", "FT"}, {"getNRVariables", "NR"}, {"getISEExpressions", "ISE"}};
    for (size_t i = 0; i < COUNT_OF(finders); i++) {
        if (span_is(function, finders[i][0]) && is_kind(evaluator, argument, DATUM_NODE, function)) {
            const Offers offers =
                offers_for(evaluator->activation->call->state, argument.node.design, finders[i][1], evaluator->arena);
            Datum list = {.kind = DATUM_LIST};
            FOR_EACH (offer, &offers) {
                VEC_PUSH(evaluator->arena, &list.items, (Datum){DATUM_OFFER, .offer = *offer});
            }
            return list;
        }
    }
    if (span_is(function, "treeRoot") && is_kind(evaluator, argument, DATUM_NODE, function)) {
        return argument;
    }
    if (span_is(function, "leaves")) {
        return leaves(evaluator, argument, function);
    }
    if ((span_is(function, "op") || span_is(function, "ran")) && is_kind(evaluator, argument, DATUM_OFFER, function)) {
        return (Datum){DATUM_TEXT,
                       .text = span_is(function, "op") ? argument.offer.symbol : "\\langle " INT_POINTS " \\rangle"};
    }
    return fail(evaluator, function, "a function of Fastest's strategies");
}

static Datum named(const FtsdlEvaluator *evaluator, Span name) {
    const Activation *activation = evaluator->activation;
    for (const LoopVariable *variable = activation->variables; variable; variable = variable->outer) {
        if (span_is(name, variable->name)) {
            return variable->value;
        }
    }
    if (span_is(name, "OP")) {
        return (Datum){DATUM_NODE, .node = activation->site};
    }
    if (span_is(name, "TI") || span_is(name, "APPLIED")) {
        return number((int64_t)(span_is(name, "TI") ? activation->budget : activation->applied));
    }
    Integer integer = {0};
    if (integer_parse(evaluator->arena, span_text(name, evaluator->arena), &integer) && !integer.big) {
        return number(integer.small);
    }
    return fail(evaluator, name, "OP, TI, APPLIED, a number or a variable of FOREACH");
}

static Datum bracketed(FtsdlEvaluator *evaluator) {
    if (evaluator->depth == DEEPEST) {
        return fail(evaluator, *evaluator->text, "fewer brackets");
    }
    evaluator->depth++;
    const Datum inner = comparison(evaluator);
    evaluator->depth--;
    return ftsdl_accept(evaluator->text, ")") ? inner : fail(evaluator, *evaluator->text, "')'");
}

// operand ::= ( name | [name] "(" comparison ")" ) { "." name ["()"] }
static Datum operand(FtsdlEvaluator *evaluator) {
    Span *text = evaluator->text;
    const Span name = ftsdl_take_name(text);
    const bool is_call = text->offset == name.offset + name.length && ftsdl_accept(text, "(");
    Datum value = is_call ? bracketed(evaluator) : named(evaluator, name);
    if (is_call && name.length) {
        value = apply(evaluator, name, value);
    }
    while (ftsdl_accept(text, ".")) {
        value = apply(evaluator, ftsdl_take_name(text), value);
        ftsdl_accept(text, "()");
    }
    return value;
}

// product ::= operand { "*" operand },  and  difference ::= product { "-" product }
static Datum arithmetic(FtsdlEvaluator *evaluator, bool is_product) {
    const Span place = *evaluator->text;
    Datum left = is_product ? operand(evaluator) : arithmetic(evaluator, true);
    while (ftsdl_accept(evaluator->text, is_product ? "*" : "-")) {
        const Datum right = is_product ? operand(evaluator) : arithmetic(evaluator, true);
        if (!is_kind(evaluator, left, DATUM_NUMBER, place) || !is_kind(evaluator, right, DATUM_NUMBER, place)) {
            return (Datum){0};
        }
        if (is_product ? __builtin_mul_overflow(left.number, right.number, &left.number)
                       : __builtin_sub_overflow(left.number, right.number, &left.number)) {
            return fail(evaluator, place, "a smaller number");
        }
    }
    return left;
}

// comparison ::= difference [ ("==" | ">" | "IN") difference ]
static Datum comparison(FtsdlEvaluator *evaluator) {
    const Span place = *evaluator->text;
    const Datum left = arithmetic(evaluator, false);
    const bool is_equation = ftsdl_accept(evaluator->text, "==");
    if (is_equation || ftsdl_accept(evaluator->text, ">")) {
        const Datum right = arithmetic(evaluator, false);
        if (!is_kind(evaluator, left, DATUM_NUMBER, place) || !is_kind(evaluator, right, DATUM_NUMBER, place)) {
            return (Datum){0};
        }
        return (Datum){DATUM_TRUTH, .number = is_equation ? left.number == right.number : left.number > right.number};
    }
    if (!ftsdl_accept(evaluator->text, "IN ")) {
        return left;
    }
    const Class *class = class_of(evaluator, arithmetic(evaluator, false), place);
    if (!class || !is_kind(evaluator, left, DATUM_OFFER, place)) {
        return (Datum){0};
    }
    return (Datum){DATUM_TRUTH, .number = class_mentions(class, left.offer.subject)};
}

Datum ftsdl_evaluate(const Activation *activation, Span *text, DatumKind wanted) {
    Call *call = activation->call;
    FtsdlEvaluator evaluator = {activation, text, fastest_of(call)->model, call->arena, call->diagnostics, 0};
    const Span place = *text;
    const Datum value = comparison(&evaluator);
    return wanted == DATUM_NONE || is_kind(&evaluator, value, wanted, place) ? value : (Datum){0};
}

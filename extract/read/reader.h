// What the files that turn libclang's cursors into a Program share. The first refusal ends the reading.
#pragma once

#include <clang-c/Index.h>
#include <setjmp.h>

#include "extract/program.h"

typedef VEC(CXCursor) Cursors;

typedef struct {
    CXCursor cursor;
    void *meaning;
} Meaning;

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Subject *subject;
    CXTranslationUnit unit;
    Cursors top; // the unit's declarations and macros
    Program *program;
    Types *types;
    Map sources;           // by path
    VEC(Meaning) meanings; // of declarations: a Variable, a Function or a Type
    VEC(Meaning) unread;   // functions whose bodies are still to be read
    jmp_buf escape;

    // Within a function.
    CXCursor definition;
    Function *function;
    Variables scope; // innermost last
    Strings labels;  // that lie ahead in the enclosing blocks
    size_t depth;
} Reader;

// reader.c
PRINTF_LIKE(3, 4) _Noreturn void reader_refuse(Reader *r, Span span, const char *format, ...);
const char *reader_string(Reader *r, CXString string);
Span reader_range(Reader *r, CXSourceRange range);
Span reader_span(Reader *r, CXCursor cursor);
Cursors reader_children(Reader *r, CXCursor cursor);
Cursors reader_operands(Reader *r, CXCursor cursor); // the children that are expressions
Node *reader_node(Reader *r, NodeKind kind, const Type *type, Span span, const Node *first, const Node *second);
void reader_descend(Reader *r, Span span); // counts one more level of nesting in `depth`

// read_declaration.c
const Type *read_type(Reader *r, CXType type, Span span);
const Type *read_type_of(Reader *r, CXCursor cursor);
const Variable *read_variable(Reader *r, CXCursor declaration);
const Function *read_function(Reader *r, CXCursor declaration, Span use);

// read_expression.c
const Node *read_expression(Reader *r, CXCursor cursor);
const Node *read_as(Reader *r, CXCursor cursor, const Type *type);
Integer read_constant(Reader *r, CXCursor cursor);

// read_initialiser.c
const Node *read_initialiser(Reader *r, CXCursor cursor, const Type *type);
const Node *read_string(Reader *r, CXCursor literal, const Type *array);

// read_statement.c
const Node *read_statement(Reader *r, CXCursor cursor);

// read_invariant.c: the conjunction of the ACSL invariants before a loop, or NULL.
const Node *read_invariant(Reader *r, CXCursor loop);

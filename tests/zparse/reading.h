// Reading Z in tests, and seeing what came of it.
#pragma once

#include "tests/fixture/testing.h"
#include "zparse/specification.h"

#define ZED(text) "\\begin{zed}" text "\\end{zed}\n"
#define AXDEF(text) "\\begin{axdef}" text "\\end{axdef}\n"
#define SCHEMA(name, text) "\\begin{schema}{" name "}" text "\\end{schema}\n"
#define SECTION(text) "\\begin{zsection}\\SECTION " text "\\end{zsection}\n"

typedef struct {
    const char *text;
    const char *expected;
} Example;

// Fails the test if the document has an error.
const Specification *read_valid(Arena *arena, const char *document, Dialect dialect);

// All the diagnostics, as they are printed. Fails the test unless there are exactly `errors` errors.
const char *read_messages(Arena *arena, const char *document, size_t errors);

// A global's type, in LaTeX.
const char *global_type(Arena *arena, const Specification *specification, const char *name);

// The tree in prefix form, such as (apply _ + _ (tuple a 1)). Declarations stand in square brackets.
const char *node_shape(Arena *arena, const Node *node);

// Each example is a document and the type that it gives to the name `it`.
void assert_types(Arena *arena, const Example *examples, size_t count);

// Each example is a document with exactly one error, and a part of its message.
void assert_errors(Arena *arena, const Example *examples, size_t count);

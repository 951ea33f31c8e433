// Reading Z: from files to checked paragraphs.
#pragma once

#include "support/diagnostics.h"
#include "zparse/syntax.h"

typedef enum { DIALECT_AUTO, DIALECT_SPIVEY, DIALECT_ISO } Dialect;

typedef struct {
    VEC(const Paragraph *) paragraphs; // the prelude's, then the user's in source order
    struct GlobalScope *scope;         // the operators and global names at its end
} Specification;

// Reads the files in order as one specification, which lives in `arena`. NULL if any error was reported.
const Specification *specification_load(Arena *arena, const Strings *paths, Dialect dialect, Diagnostics *diagnostics);

// The same for a document in memory, in any encoding that a file may have.
const Specification *specification_read(Arena *arena, const char *path, const char *bytes, size_t length,
                                        Dialect dialect, Diagnostics *diagnostics);

// What a canonical name means at the end of the specification, or NULL. The user's names hide the prelude's.
const Global *specification_find(const Specification *specification, const char *name);

// The same in the prelude alone.
const Global *specification_toolkit(const Specification *specification, const char *name);

typedef enum { OPERATOR_NONE, OPERATOR_FUNCTION, OPERATOR_RELATION, OPERATOR_GENERIC } OperatorRole;

// What kind of operator a canonical name such as "_ \uplus _" is at the end of the specification.
OperatorRole specification_operator(const Specification *specification, const char *name);

typedef enum { PHRASE_ANY, PHRASE_PREDICATE, PHRASE_EXPRESSION } PhraseKind;

// One predicate or expression, in either markup, from an option, a command or a data file.
typedef struct {
    Span span; // its text
    PhraseKind kind;
    const Type *type;      // of the expression, or NULL for any
    const Type *signature; // a TYPE_BINDING of the local names, or NULL for none
    bool allows_elements;  // an undeclared word is an element of the given set that its place calls for
    bool toolkit_only;     // the user's global names are out of scope
} Phrase;

// Reads and checks a phrase after the specification, which it leaves unchanged. NULL if any error was reported.
const Node *specification_phrase(const Specification *specification, Phrase phrase, Arena *arena,
                                 Diagnostics *diagnostics);

// Its own, or one made from its line.
const char *conjecture_name(const Paragraph *conjecture, Arena *arena);

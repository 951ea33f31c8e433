// Declarations of syntax that stand outside the Z itself. A `line` is what follows the %%.
#pragma once

#include "zparse/document.h"

bool starts_directive(const char *line);

// False if it is no directive.
bool document_directive(Document *document, Span line);

// The directives among the lines of `span`.
void document_directives(Document *document, Span span);

// Z/EVES's \syndef{word}{class}.
void document_syntax_definition(Document *document, Span word, const char *class);

// Declarations of syntax that stand outside the Z itself. A `line` is what follows the %%.
#pragma once

#include "zparse/document/document.h"

// Whether the line is Z that only LaTeX skips.
bool is_hidden_z(const char *line);

// False if it is no directive.
bool document_directive(Document *document, Span line);

// The directives among the lines of `span`.
void document_directives(Document *document, Span span);

// Z/EVES's \syndef{word}{class}.
void document_syntax_definition(Document *document, Span word, const char *class);

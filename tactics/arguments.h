// What users type after a tactic's name: taking it apart, reading the Z in it, and writing it.
#pragma once

#include "tactics/tree.h"

// Each of these takes a piece from the front of `rest`. Both lose the white space around them.
Span span_take_word(Span *rest);

// Up to the first `separator`, which is dropped, or else everything.
Span span_take_until(Span *rest, const char *separator);

// What is between double quotes, if `rest` starts with one; or else up to the bracket that the last one closes.
Span span_take_subject(Span *rest);

// Without white space, and without double quotes around the whole.
Span span_unquoted(Span span);

bool span_is(Span span, const char *text);
const char *span_text(Span span, Arena *arena);

// Reads Z over the operation's variables. NULL if an error was reported.
const Term *argument_read(const Tree *tree, Phrase phrase, Diagnostics *diagnostics);

// The same for Z that must be known before the operation runs.
const Term *argument_read_known(const Tree *tree, Phrase phrase, Diagnostics *diagnostics);

// Z that argument_read takes.
const char *argument_text(const Tree *tree, const Term *term, Arena *arena);

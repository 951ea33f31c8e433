// Reads the arguments of a command, and writes its answer.
#pragma once

#include "export/flow.h"
#include "repl/shell.h"

// The next word, or what lies between double quotes, where "" stands for one. NULL at the end.
const char *word_take(Span *rest, Span *place, Arena *arena);

// The next word with its quotes, as the pattern of names that it is. Its length is 0 at the end.
Span pattern_take(Span *rest, Arena *arena);

// `word` as word_take reads it.
const char *word_quoted(const char *word, Arena *arena);

// Reports `problem`, with the command's form and example.
void report_usage(Call *call, Span place, const char *problem);

// Whether nothing is left of the arguments. Otherwise it reports that.
bool expect_end(Call *call, Span rest);

// The command's only argument, which is a `noun`. Its length is 0 if an error was reported.
Span expect_one(Call *call, const char *noun);

// For text on the console's output, after the diagnostics so far.
Flow answer_flow(Call *call);

// One wrapped paragraph.
PRINTF_LIKE(2, 3) void answer(Call *call, const char *format, ...);

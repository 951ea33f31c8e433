// The files that commands name. A script names its inputs from its own folder, so that the two can move together.
#pragma once

#include "repl/shell.h"

// The file to read for `name`: beside the script if it is there, and otherwise from the current folder.
const char *path_of_input(const Call *call, const char *name, Arena *arena);

// How a script that is written to `script` names `input`.
const char *path_from_script(const char *script, const char *input, Arena *arena);

// Writes a file whole or not at all, or the console's output if `path` is NULL. False if an error was reported.
bool write_output(Call *call, const char *path, Content content,
                  void (*write)(Call *call, FILE *out, const void *context), const void *context);

// Descriptions of the command line for other programs, made from its tables while building.
#pragma once

#include "cli/commands.h"

void write_man_page(FILE *out, Arena *arena);
void write_bash_completion(FILE *out, Arena *arena);
void write_zsh_completion(FILE *out, Arena *arena);

// `ttf stub`.
#pragma once

#include "cli/commands.h"

ExitStatus run_stub(const Options *options, Diagnostics *diagnostics);

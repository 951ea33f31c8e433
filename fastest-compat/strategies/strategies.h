// The built-in strategies of applystrategy.
#pragma once

#include "fastest-compat/dialogue.h"

// Adds the number of tactics that it queued to `applied`. False if the command was refused, as for an unknown name.
bool builtin_strategy_apply(Call *call, Span name, TreeSite site, size_t budget, size_t *applied);

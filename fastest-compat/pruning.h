// Removes the classes that are proved empty.
#pragma once

#include "fastest-compat/dialogue.h"

// What prunett does.
void trees_prune(Call *call, FastestModel *model);

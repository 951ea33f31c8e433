// The values that setfinitemodel asks to be tried first.
#pragma once

#include "fastest-compat/model.h"

// Enumerates each class that has a finite model, or lies below one that has, and records the case if that finds one.
// Finding none proves nothing, and leaves the class as it was.
void finite_models_search(FastestModel *model, const TreeSites *sites, Arena *arena);

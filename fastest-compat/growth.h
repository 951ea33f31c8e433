// Applies the queued tactics.
#pragma once

#include "fastest-compat/dialogue.h"

// What genalltt does. False if it refused a tactic or was interrupted.
bool trees_generate(Call *call, FastestModel *model);

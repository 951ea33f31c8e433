// The options that narrow a specification: --set, --assume and --int-range.
#pragma once

#include "campaign/state.h"

// Reads them into the campaign. False if an error was reported, as when a value contradicts the axioms.
bool settings_read(Campaign *campaign, Diagnostics *diagnostics);

// Whether the campaign's settings may hold together with the axioms. False if an error was reported.
bool settings_check(Campaign *campaign, Diagnostics *diagnostics);

// The template of a class under the user's settings. `imposed` gets those that bear on it.
const Template *settings_template(const Campaign *campaign, Task task, Conjuncts *imposed, Arena *arena);

// Whether --set gives this constant or given set its value.
bool settings_fix(const Campaign *campaign, const Term *constant);

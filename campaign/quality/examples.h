// From a class's first witness to the cases that the suite shows for it.
#pragma once

#include "campaign/quality/enrich.h"
#include "campaign/work.h"

// At least one witness of `template`, and as many different ones as --cases asks for if they can be found.
// `*hit_deadline` is set if the clock ended a search.
Witnesses examples_of(const Campaign *campaign, const Worker *worker, Task task, const Template *template,
                      const Witness *witness, Request request, bool *hit_deadline);

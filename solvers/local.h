// Looks for a witness by local search on the machine, with no solver.
#pragma once

#include "solvers/engine.h"

// What local searches pass on to later ones in a unit of work. A zeroed one knows nothing.
typedef struct {
    const Witness *latest; // of any template, by any method
    Map settings;          // the conjunction of some conjuncts about constants alone -> values for them
} Neighbourhood;

// One of the two starts from the latest witness, if there is one. The second gives up later.
typedef enum { LOCAL_FIRST_TRY, LOCAL_SECOND_TRY } LocalTry;

// Whether it found a candidate, which has not been judged.
bool find_locally(Engine *engine, Neighbourhood *neighbourhood, const Template *template, LocalTry try,
                  Candidate *candidate);

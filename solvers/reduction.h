// Makes a template smaller before it is embedded.
//
// Every witness of the original gives one of the reduced template, so a proof carries over. The other way round
// there is only a candidate, which is judged against the original.
#pragma once

#include "support/map.h"
#include "template/template.h"

typedef struct {
    const Template *original;
    const Template *template; // `original` itself if there was nothing to do
    Assignments eliminated;   // over the variables that no equation fixed
    Carriers carriers;        // that those values need
    Map sources;              // a term of `template` -> the Conjunct of `original` that it comes from
    Map equations;            // an eliminated symbol -> the Conjunct of `original` that fixed it
} Reduction;

Reduction reduction_none(const Template *template);

// Replaces each variable that an equation fixes with its value. New terms go into `terms`, the rest into `arena`.
Reduction reduce_equations(const Template *template, Terms *terms, Arena *arena);

// Which of the variables that are only declared are left to the evaluator's defaults.
typedef enum {
    DROP_ALL,
    DROP_IDLE, // not those that flow into a result, where a solver can choose values that make a better test
} Dropping;

// What the evaluator is known to have a default for. A zeroed one knows nothing. It grows in the arena of the terms.
typedef struct {
    Map shapes; // -> bool
} Defaults;

// Drops variables that nothing mentions but their declarations, if the evaluator can find a member of their shapes.
void reduce_declarations(Reduction *reduction, Dropping dropping, Defaults *defaults, Terms *terms, Arena *arena);

// The conjuncts of the original that these conjuncts of the reduced template rest on.
Conjuncts reduction_sources(const Reduction *reduction, const Conjuncts *conjuncts, Arena *arena);

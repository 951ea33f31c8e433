// genalltca. The leaves are decided together, and their messages then come in the order of the trees.
#include "fastest-compat/commands.h"

#include "fastest-compat/finite_model.h"
#include "fastest-compat/verdicts.h"

static void find_cases(Call *call, FastestModel *model, const TreeSites *leaves) {
    finite_models_search(model, leaves, call->arena);
    verdicts_decide(call, model, leaves);
    FOR_EACH (leaf, leaves) {
        const char *name = leaf->class->name;
        const Outcome outcome = verdict_of(model, *leaf);
        Annotation *annotation = model_annotation(model, leaf->class);
        say(call, "Trying to generate a test case for the class: %s", name);
        if (outcome_is_empty(outcome)) {
            annotation->is_pruned = true;
        } else if (outcome.example) {
            annotation->example = outcome.example;
            say(call, "%s test case generation -> SUCCESS.", name);
            FOR_EACH (axiom, &outcome.example->assumed) {
                fastest_of(call)->has_unknown = true;
                remark(call, "Warning: the case of %s assumes %s", name, axiom->in[MARKUP_LATEX]);
            }
        } else {
            fastest_of(call)->has_unknown = true;
            say(call, "%s test case generation -> FAILED.", name);
            remark(call, "%s is undecided: %s.", name, outcome.reason);
        }
    }
}

void command_genalltca(Call *call) {
    FastestModel *model = require_model_alone(call);
    if (model) {
        const double start = clock_seconds();
        verdicts_sweep(call, model, find_cases);
        say_elapsed(call, "Elapsed time", start);
    }
}

// Chooses the operations or schemas of a run, by default or by pattern.
#include "campaign/pattern.h"
#include "campaign/state.h"
#include "support/spelling.h"
#include "template/code.h"
#include "template/operations.h"

enum { NAMES_SHOWN = 12 };

typedef struct {
    const char *option;
    const char *noun;
    Globals candidates;
} Selectable;

static void report_no_match(const Campaign *campaign, const Selectable *selectable, const char *pattern,
                            Diagnostics *diagnostics) {
    report_error(diagnostics, (Span){0}, "%s '%s' matches no %s", selectable->option, pattern, selectable->noun);
    Suggestion suggestion = {.written = pattern};
    Strings names = {0};
    FOR_EACH (candidate, &selectable->candidates) {
        suggestion_consider(&suggestion, (*candidate)->name);
        if (names.count <= NAMES_SHOWN) {
            VEC_PUSH(diagnostics->arena, &names, names.count < NAMES_SHOWN ? (*candidate)->name : "...");
        }
    }
    const Globals schemas = theory_schema_names(campaign->theory);
    FOR_EACH (schema, &schemas) {
        if (string_equal((*schema)->name, pattern)) {
            report_note(diagnostics, (*schema)->span,
                        "%s is a schema but no operation; `ttf solve --schema %s` finds a binding of it", pattern,
                        pattern);
            return;
        }
    }
    if (suggestion.best) {
        report_note(diagnostics, (Span){0}, "did you mean %s?", suggestion.best);
    } else {
        report_note(diagnostics, (Span){0}, "a pattern must match the whole of one of these: %s",
                    string_join(diagnostics->arena, &names, ", "));
    }
}

// Adds to the set `chosen` each candidate that a pattern matches. Every pattern must match some.
static bool choose(Campaign *campaign, const Selectable *selectable, const Strings *patterns, Map *chosen,
                   Diagnostics *diagnostics) {
    FOR_EACH (text, patterns) {
        const Pattern *pattern = pattern_new(*text, selectable->option, campaign->arena, diagnostics);
        if (!pattern) {
            return false;
        }
        bool has_matched = false;
        FOR_EACH (candidate, &selectable->candidates) {
            if (pattern_matches(pattern, (*candidate)->name)) {
                map_add(campaign->arena, chosen, *candidate);
                has_matched = true;
            }
        }
        if (!has_matched) {
            report_no_match(campaign, selectable, *text, diagnostics);
            return false;
        }
    }
    return true;
}

bool campaign_select_operations(Campaign *campaign, const Strings *patterns, Diagnostics *diagnostics) {
    const Operations operations = theory_operations(campaign->theory, campaign->arena);
    if (!operations.count) {
        report_error(diagnostics, (Span){0}, "%s has no operation to test", VEC_LAST(&campaign->options.files));
        report_note(diagnostics, (Span){0},
                    "an operation is a schema with a primed or ! component, other than an initialisation; "
                    "`ttf solve` finds a binding of any schema");
        return false;
    }
    Selectable selectable = {"--op", "operation", {0}};
    FOR_EACH (operation, &operations) {
        VEC_PUSH(campaign->arena, &selectable.candidates, operation->name);
    }
    Map chosen = {0};
    if (!choose(campaign, &selectable, patterns, &chosen, diagnostics)) {
        return false;
    }
    FOR_EACH (operation, &operations) {
        if (patterns->count ? map_get(&chosen, operation->name) != NULL : !operation->part_of) {
            campaign_add_operation(campaign, operation->name);
        } else if (!patterns->count && !code_is_companion(campaign->theory, operation->name->name)) {
            VEC_PUSH(campaign->arena, &campaign->left_out, (LeftOut){operation->name->name, operation->part_of->name});
        }
    }
    return true;
}

bool campaign_select_schemas(Campaign *campaign, const Strings *patterns, Diagnostics *diagnostics) {
    const Selectable selectable = {"--schema", "schema", theory_schema_names(campaign->theory)};
    if (!selectable.candidates.count) {
        report_error(diagnostics, (Span){0}, "%s has no schema to solve", VEC_LAST(&campaign->options.files));
        return false;
    }
    Map chosen = {0};
    if (!choose(campaign, &selectable, patterns, &chosen, diagnostics)) {
        return false;
    }
    FOR_EACH (schema, &selectable.candidates) {
        if (!patterns->count || map_get(&chosen, *schema)) {
            campaign_add_schema(campaign, *schema);
        }
    }
    return true;
}

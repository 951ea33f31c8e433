// One search finds a class's case or proves it empty, so genalltca and prunett differ only in what they say.
#include "repl/command_io.h"
#include "repl/commands.h"

enum { NAMES_SHOWN = 20 };

// Passes on each warning or finding, with its notes, the first time that it comes up.
static void pass_on_new(Call *call, const Diagnostics *all) {
    Workspace *workspace = call->state;
    bool is_new = false;
    bool is_within = false;
    FOR_EACH (entry, &all->entries) {
        is_within &= entry->severity == SEVERITY_NOTE;
        if (!is_within) {
            const char *key = string_format(workspace->arena, "%u %s", entry->span.offset, entry->message);
            is_new = !map_get_name(&workspace->notices, key);
            map_put_name(workspace->arena, &workspace->notices, key, key);
            is_within = entry->severity != SEVERITY_NOTE;
        }
        if (is_new) {
            VEC_PUSH(call->arena, &call->diagnostics->entries, *entry);
            call->diagnostics->errors += entry->severity == SEVERITY_ERROR;
        }
    }
}

// NULL if an error was reported.
static const Suite *decide(Call *call) {
    if (!workspace_step(call, STEP_DECIDE, (Span){0}, (Span){0})) {
        return NULL;
    }
    Diagnostics all = {.arena = call->arena};
    const Suite *suite = campaign_report(workspace_of(call)->project->campaign, SUITE_TESTS, call->arena, &all);
    pass_on_new(call, &all);
    return suite;
}

static void say_leaves(Call *call, const Suite *suite, Status status, const char *heading) {
    Strings names = {0};
    size_t count = 0;
    FOR_EACH (class, &suite->classes) {
        if (class->is_leaf && class->outcome.status == status && count++ <= NAMES_SHOWN) {
            VEC_PUSH(call->arena, &names, names.count < NAMES_SHOWN ? class->name : "...");
        }
    }
    if (count) {
        answer(call, "%s (%zu): %s", heading, count, string_join(call->arena, &names, ", "));
    }
}

void prompt_genalltca(Call *call) {
    const Suite *suite = decide(call);
    if (!suite) {
        return;
    }
    const Flow flow = answer_flow(call);
    write_summary(flow.out, suite, flow.look);
    if (suite->cut == CUT_INTERRUPT || suite->cut == CUT_TIME_LIMIT) {
        answer(call, "What was found is kept, and `genalltca` goes on from there.");
    } else {
        say_leaves(call, suite, STATUS_UNKNOWN, "Unknown, and `why CLASS` says why");
    }
}

void prompt_prunett(Call *call) {
    const Suite *suite = decide(call);
    if (!suite) {
        return;
    }
    if (!suite_summary(suite).leaves[STATUS_INFEASIBLE]) {
        answer(call, "No class was proved empty.");
    }
    say_leaves(call, suite, STATUS_INFEASIBLE, "Proved empty");
    say_leaves(call, suite, STATUS_UNKNOWN, "Undecided");
}

ExitStatus project_status(Project *project, bool allows_unknown) {
    Arena *arena = arena_new();
    const Suite *suite = campaign_report(project->campaign, SUITE_TESTS, arena, &(Diagnostics){.arena = arena});
    const Summary summary = suite_summary(suite);
    arena_free(arena);
    if (summary.findings) {
        return EXIT_FINDING;
    }
    if (summary.assuming && !allows_unknown) {
        return EXIT_UNKNOWN;
    }
    FOR_EACH (target, campaign_targets(project->campaign)) {
        FOR_EACH (class, &(*target)->tree->classes) {
            if (project->left_unknowns && !allows_unknown &&
                class_status(project, (Task){*target, *class}) == STATUS_UNKNOWN) {
                return EXIT_UNKNOWN;
            }
        }
    }
    return EXIT_DECIDED;
}

// The `suggest` command: applies each tactic to a class as a strategy, lists the splits that this made, and undoes
// them.
#include "repl/command_io.h"
#include "repl/commands.h"
#include "repl/names.h"
#include "repl/steps.h"
#include "tactics/arguments.h"

// Hundreds of DNF classes repeat a few guards. Past this many lines, each tactic and term is offered only once.
enum { LONG_LIST = 100 };

typedef struct {
    Call *call;
    Project *project;
    Strings lines;
    Map offered; // an operation, a tactic and its arguments -> the last class for which they were
    bool omits_repeats;
} Suggestions;

// Whether one of the classes was made by this tactic on this term.
static bool is_among(const Split *split, const Tasks *classes) {
    FOR_EACH (task, classes) {
        if (task->class->subject == split->subject && string_equal(task->class->tactic, split->tactic)) {
            return true;
        }
    }
    return false;
}

// The classes that a strategy of this one tactic would leave at and below the site.
static Tasks try_out(const TacticContext *tactic_context, Task site, const Tactic *tactic, Arena *arena) {
    const Checkpoint checkpoint = tree_checkpoint(tactic_context->tree);
    strategy_apply(&(Strategy){.tactics = {&tactic, 1, 1}}, tactic_context, task_class(site));
    const Tasks tried = classes_from(site, arena);
    tree_rewind(tactic_context->tree, checkpoint);
    return tried;
}

static void add_lines(Suggestions *suggestions, Task site, const Tactic *tactic) {
    Arena *arena = suggestions->call->arena;
    Arena *scratch = arena_new();
    const TacticContext tactic_context = campaign_tactic_context(suggestions->project->campaign, site.target->tree);
    Tasks applied = classes_from(site, scratch);
    for (const Class *above = site.class->parent; above; above = above->parent) {
        VEC_PUSH(scratch, &applied, (Task){site.target, above});
    }
    const size_t mark = frame_mark(tactic_context.tree->frame);
    Splits splits = {0};
    tactic->suggest(&tactic_context, site.class, scratch, &splits);
    Tasks tried = {0};
    FOR_EACH (split, &splits) {
        const char *key = string_format(scratch, "%s %s %s", site.target->name->name, tactic->name, split->arguments);
        const Class *earlier = map_get_name(&suggestions->offered, key);
        if (earlier == site.class || is_among(split, &applied)) {
            continue;
        }
        if (earlier && suggestions->lines.count >= LONG_LIST) {
            suggestions->omits_repeats = true;
            continue;
        }
        tried = tried.count ? tried : try_out(&tactic_context, site, tactic, scratch);
        if (is_among(split, &tried)) {
            map_put_name(arena, &suggestions->offered, arena_string(arena, key), site.class);
            VEC_PUSH(arena, &suggestions->lines,
                     string_format(arena, "addtactic %s %s %s", word_quoted(site.class->name, arena), tactic->name,
                                   split->arguments));
        }
    }
    frame_rewind(tactic_context.tree->frame, mark);
    arena_free(scratch);
}

static void suggest_for(Suggestions *suggestions, Task site, const Strategy *strategy) {
    if (!site.class->parent) {
        FOR_EACH (disjunct, &site.class->children) {
            suggest_for(suggestions, (Task){site.target, *disjunct}, strategy);
        }
        return;
    }
    const Status status = class_status(suggestions->project, site);
    FOR_EACH (tactic, &strategy->tactics) {
        if ((status == STATUS_COVERED || status == STATUS_UNKNOWN) && !deadline_passed(suggestions->call->deadline)) {
            add_lines(suggestions, site, *tactic);
        }
    }
}

// An operation that is not selected gets a tree for the moment, and the line that selects it.
static void select_for_now(Suggestions *suggestions, Span pattern) {
    Arena *arena = suggestions->call->arena;
    const Globals operations = operations_named(suggestions->project, pattern, &(Diagnostics){.arena = arena});
    FOR_EACH (operation, &operations) {
        if (!campaign_target(suggestions->project->campaign, *operation)) {
            campaign_add_operation(suggestions->project->campaign, *operation);
            VEC_PUSH(arena, &suggestions->lines,
                     string_format(arena, "selop %s", word_quoted((*operation)->name, arena)));
        }
    }
}

static bool read_tactics(Call *call, Span names, Strategy *strategy) {
    if (names.length) {
        return strategy_read(span_text(names, call->arena), call->arena, strategy, call->diagnostics);
    }
    for (size_t i = 0; tactic_at(i); i++) {
        VEC_PUSH(call->arena, &strategy->tactics, tactic_at(i));
    }
    return true;
}

typedef struct {
    Suggestions *suggestions;
    Span pattern;
    const Strategy *strategy;
    size_t sites;
    size_t selections; // the lines that only select
} SuggestRequest;

static void collect_suggestions(void *context) {
    SuggestRequest *c = context;
    const Call *call = c->suggestions->call;
    if (!classes_named(c->suggestions->project, c->pattern, &(Diagnostics){.arena = call->arena}).count) {
        select_for_now(c->suggestions, c->pattern);
    }
    const Tasks named = classes_named(c->suggestions->project, c->pattern, call->diagnostics);
    const Tasks sites = classes_topmost(&named, call->arena);
    c->sites = sites.count;
    c->selections = c->suggestions->lines.count;
    FOR_EACH (site, &sites) {
        suggest_for(c->suggestions, *site, c->strategy);
    }
}

void prompt_suggest(Call *call) {
    Project *project = workspace_project(call);
    Span rest = call->arguments;
    const Span pattern = pattern_take(&rest, call->arena);
    Strategy strategy = {0};
    if (project && !pattern.length) {
        report_usage(call, (Span){0}, "an operation or class is missing");
    }
    if (!project || !pattern.length || !read_tactics(call, rest, &strategy)) {
        return;
    }
    Suggestions suggestions = {.call = call, .project = project};
    SuggestRequest request = {&suggestions, pattern, .strategy = &strategy};
    UNSTOPPABLE;
    Snapshot *snapshot = project_snapshot(project);
    campaign_attempt(project->campaign, collect_suggestions, &request);
    project_restore(project, snapshot);
    snapshot_free(snapshot);
    shell_flush(call);
    FOR_EACH (line, &suggestions.lines) {
        fprintf(call->console->out, "%s\n", *line);
    }
    if (deadline_passed(call->deadline)) {
        fputs("# The list was cut short.\n", call->console->out);
    } else if (suggestions.omits_repeats) {
        fputs("# Lines that differ only in their class were left out. `suggest CLASS` has all of one class.\n",
              call->console->out);
    } else if (request.sites && suggestions.lines.count == request.selections) {
        fputs("# There is nothing more to suggest.\n", call->console->out);
    }
}

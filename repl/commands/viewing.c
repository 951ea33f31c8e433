// The tree and the verdict on a class, drawn as `ttf gen` draws them, from a suite that is cut down to what was asked.
#include <string.h>

#include "campaign/standing.h"
#include "repl/command_io.h"
#include "repl/commands.h"
#include "repl/names.h"
#include "repl/paths.h"

typedef struct {
    const Project *project;
    Suite suite;
    Map rows; // of the whole suite, by name
    Arena *arena;
} TreeView;

static TreeView view_of(Call *call, const Project *project) {
    const Suite *whole =
        campaign_report(project->campaign, SUITE_TESTS, call->arena, &(Diagnostics){.arena = call->arena});
    TreeView view = {project, {.kind = SUITE_TESTS, .files = whole->files}, {0}, call->arena};
    FOR_EACH (row, &whole->classes) {
        map_put_name(call->arena, &view.rows, row->name, row);
    }
    return view;
}

// Whether the class is unknown only because no search has run yet.
static bool is_untried(const TreeView *view, Task task) {
    if (class_status(view->project, task) != STATUS_UNKNOWN || class_was_tried(task)) {
        return false;
    }
    bool waits = task.class->parent || !task.class->children.count;
    FOR_EACH (child, &task.class->children) {
        waits = waits || is_untried(view, (Task){task.target, *child});
    }
    return waits;
}

// The schemas that a DNF class's own guard and effect were written in.
static Strings source_schemas(const Class *class, Arena *arena) {
    Strings names = {0};
    Map seen = {0};
    FOR_EACH (conjunct, &class->conjuncts) {
        const bool is_own = conjunct->role == ROLE_GUARD || conjunct->role == ROLE_EFFECT;
        if (is_own && conjunct->schema && !conjunct->is_declaration && !strchr(conjunct->schema, ' ') &&
            !map_get_name(&seen, conjunct->schema)) {
            map_put_name(arena, &seen, conjunct->schema, conjunct);
            VEC_PUSH(arena, &names, conjunct->schema);
        }
    }
    return names;
}

// NULL for a class that the suite leaves out, as it does below inconsistent axioms.
static SuiteClass *add_row(TreeView *view, Task task) {
    const SuiteClass *row = map_get_name(&view->rows, task.class->name);
    if (!row) {
        return NULL;
    }
    VEC_PUSH(view->arena, &view->suite.classes, *row);
    SuiteClass *copy = &VEC_LAST(&view->suite.classes);
    if (is_untried(view, task)) {
        copy->outcome.reason = NULL;
    }
    if (!copy->schemas.count && task.class->parent) {
        copy->schemas = source_schemas(task.class, view->arena);
    }
    return copy;
}

static void write_legend(const Suite *suite, Flow *flow) {
    static const char *const marks[] = {"?", "✓", "✗", "–"};
    static const Emphasis inks[] = {EMPHASIS_DOUBTFUL, EMPHASIS_GOOD, EMPHASIS_FAINT, EMPHASIS_FAINT};
    size_t counts[STATUS_COUNT] = {0};
    size_t untried = 0;
    FOR_EACH (row, &suite->classes) {
        const bool waits = row->outcome.status == STATUS_UNKNOWN && !row->outcome.reason;
        untried += row->is_leaf && waits;
        counts[row->outcome.status] += row->is_leaf && !waits;
    }
    flow_begin(flow, "", "  ");
    flow_put(flow, 0, EMPHASIS_BOLD, "Leaves:");
    for (size_t i = 1; i <= STATUS_COUNT; i++) {
        const Status status = (Status)(i % STATUS_COUNT);
        if (counts[status]) {
            flow_put(flow, 2, inks[status],
                     string_format(flow->scratch, "%s %zu %s", marks[status], counts[status], status_word(status)));
        }
    }
    if (untried) {
        flow_put(flow, 2, EMPHASIS_DOUBTFUL, string_format(flow->scratch, "? %zu waiting for genalltca", untried));
    }
    flow_end(flow);
}

static void write_trees(Call *call, FILE *out, const void *suite) {
    Flow flow = {.out = out, .look = call->console->look(out, MARKUP_UNICODE), .scratch = call->arena};
    write_classes(out, suite, flow.look);
    write_legend(suite, &flow);
}

typedef struct {
    Span pattern;
    const char *path;
    bool shows_cases;
} TreeRequest;

// Fastest's -x asks for the pruned classes, which are always shown.
static bool read_request(Call *call, TreeRequest *request) {
    Span rest = call->arguments;
    Span place = {0};
    for (const char *word; (word = word_take(&rest, &place, call->arena));) {
        if (string_equal(word, "-c")) {
            request->shows_cases = true;
        } else if (string_equal(word, "-o") && rest.length) {
            request->path = path_expanded(word_take(&rest, &place, call->arena), call->arena);
        } else if (*word != '-' && !request->pattern.length) {
            request->pattern = place;
        } else if (!string_equal(word, "-x") && !shell_takes_force(call, word) &&
                   !(string_equal(word, "-p") && rest.length)) {
            report_usage(call, place, "this does not fit here");
            return false;
        }
    }
    return true;
}

void prompt_showtt(Call *call) {
    const Project *project = workspace_project(call);
    TreeRequest request = {0};
    if (!project || !read_request(call, &request)) {
        return;
    }
    const Tasks named = request.pattern.length ? classes_named(project, request.pattern, call->diagnostics)
                                               : classes_all(project, call->arena);
    if (!named.count) {
        if (!request.pattern.length) {
            answer(call, "No operation is selected.");
        }
        return;
    }
    TreeView view = view_of(call, project);
    view.suite.constants = request.shows_cases ? campaign_choice(project->campaign)->entries : (Entries){0};
    const Tasks tops = classes_topmost(&named, call->arena);
    FOR_EACH (top, &tops) {
        const Tasks below = classes_from(*top, call->arena);
        FOR_EACH (task, &below) {
            SuiteClass *row = add_row(&view, *task);
            if (row && !request.shows_cases) {
                row->outcome.example = NULL;
            }
        }
    }
    write_output(call, request.path, CONTENT_TEXT, write_trees, &view.suite);
}

static void put_line(Flow *flow, const char *lead, Emphasis emphasis, const char *text, const char *aside) {
    flow_begin(flow, lead, "      ");
    flow_put(flow, 0, emphasis, text);
    if (aside) {
        flow_put(flow, 2, EMPHASIS_FAINT, string_format(flow->scratch, "(%s)", aside));
    }
    flow_end(flow);
}

// The class at or above this one that a tactic gave this predicate.
static const char *class_that_added(const TreeView *view, const Class *class, const Citation *citation) {
    for (; class; class = class->parent) {
        const SuiteClass *row = map_get_name(&view->rows, class->name);
        for (size_t i = 0; row && i < row->predicate.count; i++) {
            if (string_equal(row->predicate.items[i].in[0], citation->z.in[0])) {
                return class->name;
            }
        }
    }
    return "a tactic";
}

static void put_clash(const TreeView *view, Flow *flow, const Class *class, const Citations *clash) {
    FOR_EACH (citation, clash) {
        Text origin = {.arena = view->arena};
        if (citation->role == ROLE_TACTIC) {
            text_printf(&origin, "from %s", class_that_added(view, class, citation));
        } else if (citation->role == ROLE_SETTING) {
            text_put(&origin, "from your setaxdef or --int-range");
        } else {
            text_printf(&origin, "%s%s%s", role_word(citation->role), citation->schema ? " of " : "",
                        citation->schema ? citation->schema : "");
            if (citation->place.file) {
                text_printf(&origin, ", %s:%zu", citation->place.file, citation->place.line);
            }
        }
        put_line(flow, "  ", EMPHASIS_PLAIN, citation->z.in[MARKUP_UNICODE], text_string(&origin));
    }
}

// The class itself if it has a case, or else the first below it that has.
static void put_case(TreeView *view, Flow *flow, Task task) {
    const Tasks below = classes_from(task, view->arena);
    FOR_EACH (other, &below) {
        view->suite.classes.count = 0;
        SuiteClass *row = add_row(view, *other);
        if (row && row->outcome.example) {
            put_line(flow, "", EMPHASIS_GOOD,
                     string_format(view->arena, "%s is covered by %s.", task.class->name,
                                   other->class == task.class ? "this case" : "a case below it"),
                     row->outcome.method ? string_format(view->arena, "found by %s", row->outcome.method) : NULL);
            row->is_leaf = true;
            write_classes(flow->out, &view->suite, flow->look);
            return;
        }
    }
}

static void explain(TreeView *view, Flow *flow, Task task) {
    const Outcome outcome = standing_outcome(view->project->campaign, task.target, task.class);
    const char *name = task.class->name;
    if (outcome.status == STATUS_COVERED) {
        put_case(view, flow, task);
    } else if (is_untried(view, task)) {
        put_line(flow, "", EMPHASIS_DOUBTFUL, string_format(view->arena, "%s is waiting for `genalltca`.", name), NULL);
    } else {
        const char *reason = outcome.clash.count > 1 ? "these cannot all be true"
                             : outcome.clash.count   ? "this is never true"
                                                     : outcome.reason;
        put_line(flow, "", outcome.status == STATUS_UNKNOWN ? EMPHASIS_DOUBTFUL : EMPHASIS_BOLD,
                 string_format(view->arena, "%s is %s: %s.", name, status_word(outcome.status), reason),
                 outcome.method ? string_format(view->arena, "proved by %s", outcome.method) : NULL);
        put_clash(view, flow, task.class, &outcome.clash);
        if (outcome.status == STATUS_UNKNOWN) {
            put_line(flow, "  ", EMPHASIS_PLAIN,
                     "Splitting it with a tactic, or giving its constants values with `setaxdef`, may help.", NULL);
        }
    }
}

void prompt_why(Call *call) {
    const Project *project = workspace_project(call);
    const Span pattern = project ? expect_one(call, "a class") : (Span){0};
    const Tasks named = pattern.length ? classes_named(project, pattern, call->diagnostics) : (Tasks){0};
    if (!named.count) {
        return;
    }
    TreeView view = view_of(call, project);
    Flow flow = answer_flow(call);
    FOR_EACH (task, &named) {
        explain(&view, &flow, *task);
    }
}

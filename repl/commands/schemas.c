// Schemas, classes and cases as boxes of Z in LaTeX, to be read or pasted into a document.
#include <stdlib.h>
#include <string.h>

#include "campaign/standing.h"
#include "export/box.h"
#include "export/legible.h"
#include "repl/command_io.h"
#include "repl/commands.h"
#include "repl/names.h"
#include "repl/paths.h"

static const char case_suffix[] = "_TCASE";

typedef VEC(LatexBox) LatexBoxes;

typedef struct {
    Span pattern;
    const char *path;
    size_t unfoldings;
    bool wants_classes, wants_cases;
} BoxRequest;

static const char *z_text(const Theory *theory, const Term *term, Arena *arena) {
    return term_string(arena, term, &(Notation){.theory = theory, .markup = MARKUP_LATEX});
}

static const BoxStyle style = {latex_name, z_text};

static void write_boxes(Call *call, FILE *out, const void *context) {
    const LatexBoxes *boxes = context;
    FOR_EACH (box, boxes) {
        fprintf(out, "%s%s", box == boxes->items ? "" : "\n", box_text(box, "schema", NULL, call->arena));
    }
}

// Adds what `class` says, with so many of its ancestors written out and the next one included by name.
static void unfold(LatexBox *box, Task task, size_t unfoldings, Arena *arena) {
    const Tree *tree = task.target->tree;
    const Class *parent = task.class->parent;
    if (!parent) {
        FOR_EACH (variable, &tree->operation->variables) {
            if (variable->part == PART_STATE || variable->part == PART_INPUT) {
                box_declare(box, tree->theory, variable, style, arena);
            }
        }
        VEC_PUSH(arena, &box->predicates,
                 string_format(arena, "\\pre %s", markup_string(arena, task.target->name->name, MARKUP_LATEX)));
    } else if (unfoldings) {
        unfold(box, (Task){task.target, parent}, unfoldings - 1, arena);
    } else {
        VEC_PUSH(arena, &box->declarations, markup_string(arena, parent->name, MARKUP_LATEX));
    }
    FOR_EACH (term, &task.class->predicate) {
        VEC_PUSH(arena, &box->predicates, z_text(tree->theory, *term, arena));
    }
}

static LatexBox case_box(Task task, const Case *example, size_t unfoldings, Arena *arena) {
    LatexBox box = {.name = latex_name(string_format(arena, "%s%s", task.class->name, case_suffix), arena)};
    if (unfoldings) {
        unfold(&box, task, unfoldings - 1, arena);
    } else {
        VEC_PUSH(arena, &box.declarations, markup_string(arena, task.class->name, MARKUP_LATEX));
    }
    for (Part part = PART_CONSTANT; part <= PART_INPUT; part++) {
        FOR_EACH (entry, &example->parts[part]) {
            const char *name = entry_latex_name(*entry, part, arena);
            if (!string_equal(name, (*entry)->z.in[MARKUP_LATEX])) {
                VEC_PUSH(arena, &box.predicates, string_format(arena, "%s = %s", name, (*entry)->z.in[MARKUP_LATEX]));
            }
        }
    }
    return box;
}

static void add_class(const Project *project, Task task, const BoxRequest *request, Arena *arena, LatexBoxes *boxes) {
    if (request->wants_classes) {
        LatexBox box = {.name = latex_name(task.class->name, arena)};
        unfold(&box, task, request->unfoldings, arena);
        VEC_PUSH(arena, boxes, box);
    }
    const Case *example = standing_outcome(project->campaign, task.target, task.class).example;
    if (request->wants_cases && example) {
        VEC_PUSH(arena, boxes, case_box(task, example, request->unfoldings, arena));
    }
}

// For -tcl and -tca.
static LatexBoxes boxes_below(Call *call, const Project *project, const BoxRequest *request) {
    const Tasks named = request->pattern.length ? classes_named(project, request->pattern, call->diagnostics)
                                                : classes_all(project, call->arena);
    const Tasks tops = classes_topmost(&named, call->arena);
    LatexBoxes boxes = {0};
    FOR_EACH (top, &tops) {
        const Tasks below = classes_from(*top, call->arena);
        FOR_EACH (task, &below) {
            const Status status = class_status(project, *task);
            if ((status == STATUS_COVERED || status == STATUS_UNKNOWN) && !deadline_passed(call->deadline)) {
                add_class(project, *task, request, call->arena, &boxes);
            }
        }
    }
    if (deadline_passed(call->deadline)) {
        report_error(call->diagnostics, (Span){0}, "the list was cut short, so none of it was written");
        return (LatexBoxes){0};
    }
    if (!boxes.count && !call->diagnostics->errors) {
        answer(call, request->wants_cases ? "There is no case yet; `genalltca` finds them." : "There is no class yet.");
    }
    return boxes;
}

static LatexBoxes boxes_named(Call *call, const Project *project, BoxRequest request) {
    LatexBoxes boxes = {0};
    const NamePattern pattern = name_pattern_read(request.pattern, call->arena);
    Strings names = {0};
    const Globals schemas = theory_schema_names(campaign_theory(project->campaign));
    FOR_EACH (schema, &schemas) {
        VEC_PUSH(call->arena, &names, (*schema)->name);
        if (name_pattern_matches(&pattern, (*schema)->name)) {
            VEC_PUSH(call->arena, &boxes,
                     box_of_schema(campaign_theory(project->campaign), *schema, style, call->arena));
        }
    }
    const Tasks all = classes_all(project, call->arena);
    FOR_EACH (task, &all) {
        VEC_PUSH(call->arena, &names, task->class->name);
        request.wants_classes = name_pattern_matches(&pattern, task->class->name);
        request.wants_cases =
            name_pattern_matches(&pattern, string_format(call->arena, "%s%s", task->class->name, case_suffix));
        add_class(project, *task, &request, call->arena, &boxes);
    }
    if (!boxes.count) {
        name_pattern_report(&pattern, "schema, class or case", &names, call->diagnostics);
    }
    return boxes;
}

static bool read_unfoldings(const char *word, size_t *unfoldings) {
    *unfoldings = string_equal(word, "-1") ? SIZE_MAX : strtoul(word, NULL, 10);
    return string_equal(word, "-1") || !word[strspn(word, "0123456789")];
}

static bool read_request(Call *call, BoxRequest *request) {
    Span rest = call->arguments;
    Span place = {0};
    for (const char *word; (word = word_take(&rest, &place, call->arena));) {
        bool fits = true;
        if (string_equal(word, "-tcl")) {
            request->wants_classes = true;
        } else if (string_equal(word, "-tca")) {
            request->wants_cases = true;
        } else if (string_equal(word, "-o") && rest.length) {
            request->path = path_expanded(word_take(&rest, &place, call->arena), call->arena);
        } else if (string_equal(word, "-u") && rest.length) {
            fits = read_unfoldings(word_take(&rest, &place, call->arena), &request->unfoldings);
        } else if (*word != '-' && !request->pattern.length) {
            request->pattern = place;
        } else {
            fits = (string_equal(word, "-p") && rest.length) || shell_takes_force(call, word);
        }
        if (!fits) {
            report_usage(call, place, "this does not fit here");
            return false;
        }
    }
    return true;
}

void prompt_showsch(Call *call) {
    const Project *project = workspace_project(call);
    BoxRequest request = {0};
    if (!project || !read_request(call, &request)) {
        return;
    }
    const bool is_listing = request.wants_classes || request.wants_cases;
    if (!is_listing && !request.pattern.length) {
        report_usage(call, (Span){0}, "a name is missing");
        return;
    }
    const LatexBoxes boxes = is_listing ? boxes_below(call, project, &request) : boxes_named(call, project, request);
    if (boxes.count) {
        write_output(call, request.path, CONTENT_LATEX, write_boxes, &boxes);
    }
}

// The lines that hold paragraphs, with their numbers, as diagnostics and `why` cite them.
void prompt_showspec(Call *call) {
    const Project *project = workspace_project(call);
    if (!project) {
        return;
    }
    const Source *source = NULL;
    size_t shown = 0;
    FOR_EACH (paragraph, &project->setup.specification->paragraphs) {
        const Span span = (*paragraph)->span;
        if ((*paragraph)->in_prelude || !span.source) {
            continue;
        }
        if (span.source != source) {
            answer(call, "%s", span.source->path);
            source = span.source;
            shown = 0;
        }
        const size_t first = span_line(span);
        const size_t last = span_line((Span){source, span.offset + span.length - (span.length > 0), 0});
        fputs(shown && first > shown + 1 ? "\n" : "", call->console->out);
        for (size_t line = first == shown ? first + 1 : first; line <= last; line++) {
            const char *start = source->text + source->lines.items[line - 1];
            fprintf(call->console->out, "%5zu  %s\n", line,
                    legible(call->arena, arena_substring(call->arena, start, strcspn(start, "\n"))));
        }
        shown = last;
    }
}

// Fastest's commands as a table for the shell.
#include "fastest-compat/fastest.h"

#include <strings.h>

#include "fastest-compat/commands.h"
#include "fastest-compat/dialogue.h"
#include "tactics/arguments.h"

#define BANNER "ttf " TTF_VERSION ", with the commands of Fastest 1.6"

static void command_version(Call *call) {
    say(call, BANNER);
}

static void command_loadelimtheorems(Call *call) {
    say(call, "No elimination theorems are needed: prunett proves each class that it prunes empty.");
}

static void explain_refinement(Call *call) {
    say(call, "'%s' does nothing here: `ttf run SPEC -- ADAPTER` replaces refinement. It sends each case to your code,",
        span_text(call->name, call->arena));
    say(call, "and checks the result against the specification.");
}

static void explain_search(Call *call) {
    say(call, "'settcasestrategy' does nothing here: the solvers need no strategy. See setfinitemodel.");
}

static void run_unknown(Call *call) {
    const char *name = span_text(call->name, call->arena);
    if (strcasecmp(name, "quit") == 0 || strcasecmp(name, "exit") == 0) {
        shell_quit(call);
    } else {
        refuse(call, "Invalid command.  Try 'help'.");
    }
}

// Fastest's commands have no undo, and a tree that is half changed could yield a wrong verdict.
static void recover(Call *call) {
    const char *name = span_text(call->name, call->arena);
    if (!string_starts_with(name, "show") && !string_equal(name, "eval") && !string_equal(name, "loadspec")) {
        command_reset(call);
        report_note(call->diagnostics, (Span){0}, "the specification must be loaded again");
    }
}

static void complete_schemas(WordCompletion *completion) {
    const FastestModel *model = ((Fastest *)completion->state)->model;
    const Globals schemas = model ? theory_schema_names(model->theory) : (Globals){0};
    FOR_EACH (schema, &schemas) {
        VEC_PUSH(completion->arena, &completion->candidates, (*schema)->name);
    }
}

static void complete_classes(WordCompletion *completion) {
    const FastestModel *model = ((Fastest *)completion->state)->model;
    for (size_t i = 0; model && i < model->designs.count; i++) {
        const Design *design = model->designs.items[i];
        const Classes classes = design->target ? design->target->tree->classes : (Classes){0};
        VEC_PUSH(completion->arena, &completion->candidates, design->name->name);
        FOR_EACH (class, &classes) {
            VEC_PUSH(completion->arena, &completion->candidates, (*class)->name);
        }
    }
}

#define ALIAS(command, function)                                                                                       \
    { .name = command, .arguments = "", .run = function }

// clang-format off
static const ShellCommand commands[] = {
    {"loadspec", "[-spivey] FILE", "load a specification", "loadspec bank.tex", complete_files, .run = command_loadspec,
     .heading = "Specification"},
    {"showspec", "[-u] [-o FILE [--force]]", "print it; -u unfolds the schemas", "showspec -u", .run = command_showspec},
    {"showloadedops", "", "list its operations", "showloadedops", .run = command_showloadedops},
    {"setaxdef", "NAME [\"DECLS\"] \"VALUE\"", "give a constant a value", "setaxdef limit \"100\"",
     .run = command_setaxdef},
    {"replaceaxdef", "", "print values in place of constants in later classes", "replaceaxdef",
     .run = command_replaceaxdef},
    {"showaxdefs", "[-o FILE [--force]]", "list the constants", "showaxdefs", .run = command_showaxdefs},
    {"showaxdefvalues", "[-o FILE [--force]]", "list their values", "showaxdefvalues", .run = command_showaxdefvalues},
    {"eval", "PREDICATE", "tell whether a closed predicate is true", "eval 1 \\in \\{1, 2\\}", .run = command_eval},

    {"selop", "OP", "select an operation", "selop Withdraw", complete_schemas, .run = command_selop, .heading = "Selection"},
    {"selopall", "", "select them all", "selopall", .run = command_selopall},
    {"unselop", "OP", "deselect one", "unselop Withdraw", complete_schemas, .run = command_unselop},
    {"unselallops", "", "deselect them all", "unselallops", .run = command_unselallops},
    {"showselops", "", "list those selected", "showselops", .run = command_showselops},
    {"selpred", "SCHEMA", "keep a schema from being unfolded", "selpred Bank", complete_schemas, .run = command_selpred},
    {"unselpred", "SCHEMA", "let it be unfolded", "unselpred Bank", complete_schemas, .run = command_unselpred},
    {"unselallpreds", "", "let them all be unfolded", "unselallpreds", .run = command_unselallpreds},
    {"showselpreds", "", "list those kept", "showselpreds", .run = command_showselpreds},

    {"addtactic", "OP|CLASS TACTIC ARGUMENTS", "queue a tactic", "addtactic Withdraw SP < amount? < limit",
     complete_classes, .run = command_addtactic, .heading = "Trees"},
    {"showtactics", "", "list the tactics", "showtactics", .run = command_showtactics},
    {"genalltt", "", "make the trees and apply the queued tactics", "genalltt", .run = command_genalltt},
    {"addstrategy", "OP KIND...", "offer each use of SP, FT, ISE or NR; SPFull takes them all",
     "addstrategy Withdraw SPFull FT", complete_classes, .run = command_addstrategy},
    {"applystrategy", "NAME OP|CLASS [N]", "apply a strategy, with at most N tactics",
     "applystrategy Matematica Withdraw 4", complete_classes, .run = command_applystrategy},
    {"showtt", "[-p OP] [-o FILE [--force]] [-x]", "draw the trees; -x shows pruned classes", "showtt -x", complete_classes,
     .run = command_showtt},
    {"showsch", "NAME|-tcl|-tca [-p OP] [-u N] [-o FILE [--force]]", "print a schema, the classes or the cases",
     "showsch -tca -u -1", complete_classes, .run = command_showsch},

    {"prunett", "", "prune the classes that are proved empty", "prunett", .run = command_prunett,
     .heading = "Pruning and cases"},
    {"apply", "THEOREM CLASS \"ARGUMENT\"...", "prune one class if it is proved empty", "apply Any Withdraw_SP_1",
     complete_classes, .run = command_apply},
    {"searchtheorems", "CLASS", "tell why a class is empty", "searchtheorems Withdraw_SP_1", complete_classes,
     .run = command_searchtheorems},
    {"prunefrom", "CLASS", "prune a class", "prunefrom Withdraw_SP_1", complete_classes, .run = command_prunefrom},
    {"prunebelow", "CLASS", "prune its children", "prunebelow Withdraw_DNF_1", complete_classes, .run = command_prunebelow},
    {"unprune", "CLASS", "bring a class back", "unprune Withdraw_SP_1", complete_classes, .run = command_unprune},
    {"setfinitemodel", "CLASS [-size N] [-nzsize N] [-btsize N] [-fm \"X == V; ...\"]", "name the values to try first",
     "setfinitemodel Withdraw_SP_1 -fm \"amount? == 10 \\upto 20\"", complete_classes, .run = command_setfinitemodel},
    {"genalltca", "", "find a case for each leaf, or prune it", "genalltca", .run = command_genalltca},

    {"reset", "", "forget the specification and the trees", "reset", .run = command_reset, .heading = "Others"},
    {"help", "[COMMAND]", "list the commands, or explain one", "help addtactic", .run = shell_help},
    {"version", "", "print the version", "version", .run = command_version},
    {"quit", "", "leave", "quit", .run = shell_quit},

    ALIAS("deselop", command_unselop), ALIAS("loadelimtheorems", command_loadelimtheorems),
    ALIAS("settcasestrategy", explain_search),
    ALIAS("loadrefrule", explain_refinement), ALIAS("showloadedrefrule", explain_refinement),
    ALIAS("refine", explain_refinement), ALIAS("showctc", explain_refinement),
    ALIAS("runtest", explain_refinement), ALIAS("showctcrun", explain_refinement),
    ALIAS("loadreflaw", explain_refinement), ALIAS("loadabslaw", explain_refinement),
    ALIAS("addcapturecode", explain_refinement), ALIAS("setcompilationoptions", explain_refinement),
    ALIAS("compile", explain_refinement), ALIAS("run", explain_refinement), ALIAS("abstract", explain_refinement),
};
// clang-format on

static const Language language = {
    .commands = commands,
    .count = COUNT_OF(commands),
    .prompt = "Fastest> ",
    .banner = BANNER "\n",
    .history = "fastest-history",
    .always_prompts = true,
    .errors_go_out = true,
    .run_unknown = run_unknown,
    .recover = recover,
};

static ExitStatus final_status(const Console *console, const Fastest *fastest, ExitStatus status) {
    if (console->script) {
        return status == EXIT_DECIDED && fastest->has_unknown && !console->allows_unknown ? EXIT_UNKNOWN : status;
    }
    return status == EXIT_UNUSABLE && !ferror(console->in) && !ferror(console->out) ? EXIT_DECIDED : status;
}

ExitStatus fastest_run(const Console *console) {
    Diagnostics diagnostics = {.arena = arena_new(), .guard = console->guard};
    Arena *arena = diagnostics.arena;
    Fastest fastest = {.limits = configuration_limits(arena, &diagnostics)};
    spf_load(configuration_path("stdpartition.spf", arena), arena, &fastest.partitions, &diagnostics);
    fputs(diagnostics_render(arena, &diagnostics), console->err);
    ExitStatus status = EXIT_UNUSABLE;
    if (!diagnostics.errors) {
        status = final_status(console, &fastest, shell_run(&language, console, &fastest));
        fputs(console_is_interactive(console) ? "" : "\n", console->out); // ends the line of the last prompt
    }
    model_close(fastest.model);
    arena_free(arena);
    return status;
}

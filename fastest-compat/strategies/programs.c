// applystrategy runs a program of the user's strategies.ftsdl, or else a built-in one. A program is read into blocks of
// statements, one on each line, whose expressions stay text until they are reached.
#include "fastest-compat/commands.h"

#include "fastest-compat/growth.h"
#include "fastest-compat/pruning.h"
#include "fastest-compat/strategies/ftsdl.h"
#include "fastest-compat/strategies/strategies.h"
#include "tactics/arguments.h"
#include "zparse/document/decode.h"

enum { DEEPEST = 20, MOST_CALLS = 100 }; // of blocks in one program, and of programs in one command

typedef enum { FLOW_ON, FLOW_EXIT, FLOW_REFUSED } ControlFlow;

typedef struct Statement Statement;
typedef VEC(Statement) Statements;

typedef struct {
    Activation activation;
    const Source *library; // may be NULL
    size_t *calls;
} ProgramRunner;

struct Statement {
    ControlFlow (*run)(ProgramRunner *runner, const Statement *statement);
    Span arguments;
    Statements body;
    Statements otherwise;
};

static bool run_program(const ProgramRunner *caller, Span name, size_t budget, size_t *applied);

static FastestModel *model_of(const ProgramRunner *runner) {
    return ((Fastest *)runner->activation.call->state)->model;
}

// An expression that is the rest of its line, apart from `closer`.
static Datum evaluate_rest(const ProgramRunner *runner, Span text, DatumKind wanted, const char *closer) {
    const Datum value = ftsdl_evaluate(&runner->activation, &text, wanted);
    if (value.kind != DATUM_NONE && (!ftsdl_accept(&text, closer) || text.length)) {
        report_error(runner->activation.call->diagnostics, text, "expected %sthe end of the line",
                     *closer ? "')' at " : "");
        return (Datum){0};
    }
    return value;
}

static ControlFlow run_block(ProgramRunner *runner, const Statements *block) {
    ControlFlow flow = FLOW_ON;
    for (size_t i = 0; i < block->count && flow == FLOW_ON; i++) {
        if (deadline_passed(runner->activation.call->deadline)) {
            refuse(runner->activation.call, "The strategy was stopped.");
            return FLOW_REFUSED;
        }
        flow = block->items[i].run(runner, &block->items[i]);
    }
    return flow;
}

// IF(condition)
static ControlFlow run_if(ProgramRunner *runner, const Statement *statement) {
    const Datum condition = evaluate_rest(runner, statement->arguments, DATUM_TRUTH, "");
    return condition.kind == DATUM_NONE
               ? FLOW_REFUSED
               : run_block(runner, condition.number ? &statement->body : &statement->otherwise);
}

// FOREACH(name : list)
static ControlFlow run_foreach(ProgramRunner *runner, const Statement *statement) {
    Activation *activation = &runner->activation;
    Span text = statement->arguments;
    const bool opens = ftsdl_accept(&text, "(");
    LoopVariable variable = {activation->variables, .name = span_text(ftsdl_take_name(&text), activation->call->arena)};
    if (!opens || !*variable.name || !ftsdl_accept(&text, ":")) {
        report_error(activation->call->diagnostics, statement->arguments, "expected (NAME : LIST)");
        return FLOW_REFUSED;
    }
    const Datum list = evaluate_rest(runner, text, DATUM_LIST, ")");
    ControlFlow flow = list.kind == DATUM_NONE ? FLOW_REFUSED : FLOW_ON;
    activation->variables = &variable;
    for (size_t i = 0; i < list.items.count && flow == FLOW_ON; i++) {
        variable.value = list.items.items[i];
        flow = run_block(runner, &statement->body);
    }
    activation->variables = variable.outer;
    return flow;
}

// addtactic node TACTIC { candidate | text }
static ControlFlow run_addtactic(ProgramRunner *runner, const Statement *statement) {
    Call *call = runner->activation.call;
    Span text = statement->arguments;
    const Datum node = ftsdl_evaluate(&runner->activation, &text, DATUM_NODE);
    Strings words = {0};
    VEC_PUSH(call->arena, &words, span_text(ftsdl_take_name(&text), call->arena));
    while (text.length && !call->diagnostics->errors) {
        const Span place = text;
        const Datum word = ftsdl_evaluate(&runner->activation, &text, DATUM_NONE);
        VEC_PUSH(call->arena, &words, word.kind == DATUM_OFFER ? word.offer.text : word.text);
        if (word.kind != DATUM_NONE && !VEC_LAST(&words)) {
            report_error(call->diagnostics, place, "expected a candidate, or its .op or .ran");
        }
    }
    if (call->diagnostics->errors) {
        return FLOW_REFUSED;
    }
    QueuedTactic order = {.under = node.node.class};
    if (offer_read(call, node.node.design, string_join(call->arena, &words, " "), &order.split)) {
        VEC_PUSH(model_of(runner)->arena, &node.node.design->orders, order);
    }
    runner->activation.applied++;
    return FLOW_ON;
}

// applystrategy NAME budget
static ControlFlow run_applystrategy(ProgramRunner *runner, const Statement *statement) {
    Span text = statement->arguments;
    const Span name = span_take_word(&text);
    const Datum budget = evaluate_rest(runner, text, DATUM_NUMBER, "");
    const bool is_done =
        budget.kind != DATUM_NONE &&
        run_program(runner, name, budget.number > 0 ? (size_t)budget.number : 0, &runner->activation.applied);
    return is_done ? FLOW_ON : FLOW_REFUSED;
}

static ControlFlow run_genalltt(ProgramRunner *runner, const Statement *statement) {
    (void)statement;
    return trees_generate(runner->activation.call, model_of(runner)) ? FLOW_ON : FLOW_REFUSED;
}

static ControlFlow run_prunett(ProgramRunner *runner, const Statement *statement) {
    (void)statement;
    trees_prune(runner->activation.call, model_of(runner));
    return FLOW_ON;
}

static ControlFlow run_exit(ProgramRunner *runner, const Statement *statement) {
    (void)runner;
    (void)statement;
    return FLOW_EXIT;
}

static const struct {
    const char *keyword;
    ControlFlow (*run)(ProgramRunner *runner, const Statement *statement);
} forms[] = {
    {"IF", run_if},
    {"FOREACH", run_foreach},
    {"addtactic", run_addtactic},
    {"applystrategy", run_applystrategy},
    {"genalltt", run_genalltt},
    {"prunett", run_prunett},
    {"exit", run_exit},
};

// Reads up to the END of a block that `opener` starts. ELSE, where `otherwise` allows it, starts that block instead.
// An IF on the line of an ELSE shares its END. False if an error was reported.
static bool read_block(Span *lines, Span opener, size_t depth, Statements *block, Statements *otherwise,
                       Diagnostics *diagnostics) {
    while (lines->length && depth < DEEPEST) {
        Span line = span_take_until(lines, "\n");
        const bool is_else = otherwise && ftsdl_accept(&line, "ELSE");
        if (is_else) {
            block = otherwise;
            otherwise = NULL;
        }
        if (span_is(line, "END")) {
            return true;
        }
        if (!line.length) {
            continue;
        }
        const Span keyword = ftsdl_take_name(&line);
        Statement statement = {.arguments = line};
        for (size_t i = 0; i < COUNT_OF(forms); i++) {
            statement.run = span_is(keyword, forms[i].keyword) ? forms[i].run : statement.run;
        }
        if (!statement.run) {
            report_error(diagnostics, keyword,
                         "expected IF, FOREACH, addtactic, applystrategy, genalltt, prunett, exit or END");
            return false;
        }
        const bool is_if = statement.run == run_if;
        if ((is_if || statement.run == run_foreach) &&
            !read_block(lines, keyword, depth + 1, &statement.body, is_if ? &statement.otherwise : NULL, diagnostics)) {
            return false;
        }
        VEC_PUSH(diagnostics->arena, block, statement);
        if (is_else && is_if) {
            return true;
        }
    }
    report_error(diagnostics, opener, "this block needs an END, and may lie at most %d deep", DEEPEST);
    return false;
}

// The name in the line STRATEGY Name, with `lines` set to what follows. It is empty if there is no such line.
static Span find_program(const Source *library, const char *name, Span *lines) {
    *lines = (Span){library, 0, library ? (uint32_t)library->length : 0};
    while (lines->length) {
        Span line = span_take_until(lines, "\n");
        if (span_is(span_take_word(&line), "STRATEGY") && span_is(line, name)) {
            return line;
        }
    }
    return (Span){0};
}

static bool run_program(const ProgramRunner *caller, Span name, size_t budget, size_t *applied) {
    Call *call = caller->activation.call;
    const TreeSite site = caller->activation.site;
    Span lines;
    const Span head = find_program(caller->library, span_text(name, call->arena), &lines);
    if (!head.length) {
        return builtin_strategy_apply(call, name, site, budget, applied);
    }
    if (++*caller->calls > MOST_CALLS) {
        report_error(call->diagnostics, name, "one command may run at most %d programs", MOST_CALLS);
        return false;
    }
    ProgramRunner runner = {{call, site, budget, .applied = 0}, caller->library, caller->calls};
    Statements program = {0};
    const bool is_done =
        read_block(&lines, head, 0, &program, NULL, call->diagnostics) && run_block(&runner, &program) != FLOW_REFUSED;
    *applied += runner.activation.applied;
    return is_done;
}

void command_applystrategy(Call *call) {
    Span words = call->arguments;
    const Span name = span_take_word(&words);
    const TreeSite site = require_site(call, span_take_word(&words));
    if (!site.design) {
        return;
    }
    Integer budget = integer_of(1);
    if (words.length &&
        (!integer_parse(call->arena, span_text(words, call->arena), &budget) || budget.big || budget.small < 0)) {
        refuse_parameters(call);
        return;
    }
    const char *path = configuration_path("strategies.ftsdl", call->arena);
    const Source *library = path ? decode_file(call->arena, path, name, call->diagnostics) : NULL;
    if (library || !path) {
        size_t calls = 0;
        size_t applied = 0;
        run_program(&(ProgramRunner){{call, .site = site}, library, &calls}, name, (size_t)budget.small, &applied);
    }
}

// Runs the function on symbolic inputs until every path is taken, under the most generous strategy that keeps the
// paths few enough to read and to test.
#include "extract/machine.h"

enum {
    USUAL_UNROLL = 8,
    FULL_UNROLL = 64, // is tried as well, in case that finishes every loop
    FEW_PATHS = 16,
    USUAL_PATHS = 300,
    MOST_PATHS = 5000,
    USUAL_STEPS = 150000,
    MOST_STEPS = 1500000,
};

static const Variable *callers_object(Machine *m, const Variable *parameter) {
    Variable *target = map_get(&m->targets, parameter);
    if (!target) {
        const Type *element = parameter->type->element;
        target = NEW(m->arena, Variable);
        *target = (Variable){.name = parameter->name,
                             parameter->length ? type_array(&m->program->types, element, parameter->length) : element,
                             STORAGE_CALLERS,
                             parameter->span};
        map_put(m->arena, &m->targets, parameter, target);
    }
    return target;
}

static void add_port(Machine *m, const Variable *variable, Names *parameters) {
    const bool is_global = variable->storage == STORAGE_GLOBAL;
    const bool is_pointer = variable->type->kind == TYPE_POINTER;
    const Variable *holder = is_pointer ? callers_object(m, variable) : variable;
    if (holder->type->holds_pointer || holder->type->kind == TYPE_VOID) {
        machine_refuse(m, variable->span, "%s leads to %s, which is not supported", variable->name,
                       holder->type->holds_pointer ? "a further pointer" : "an object of unknown type");
    }
    const char *name =
        is_global ? names_of(m->names, variable, variable->name) : names_take(parameters, variable->name);
    Port port = {variable, name, holder->type, .object = is_global || is_pointer ? memory_object(m, holder) : NULL};
    port.before =
        term_symbol(m->terms, string_format(m->arena, "%s%s", name, is_global ? "" : "?"), port.type, SYMBOL_DECLARED);
    VEC_PUSH(m->arena, &m->behaviour->ports, port);
}

static void list_ports(Machine *m) {
    const Function *function = m->behaviour->function;
    Names names = {.arena = m->arena};
    FOR_EACH (global, &m->program->globals) {
        add_port(m, *global, NULL);
    }
    FOR_EACH (parameter, &function->parameters) {
        const bool may_clash = (*parameter)->type->kind == TYPE_POINTER &&
                               (function->result->kind != TYPE_VOID || m->program->keeps_parameters);
        if (may_clash && string_equal((*parameter)->name, "result")) {
            names_take(&names, "result");
        }
        add_port(m, *parameter, &names);
    }
    if (function->result->holds_pointer) {
        machine_refuse(m, function->span, "a result that holds a pointer is not supported");
    }
    if (function->result->kind != TYPE_VOID) {
        VEC_PUSH(m->arena, &m->behaviour->ports, (Port){.name = "result", .type = function->result});
    }
}

static void finish_path(Machine *m, const Term *result) {
    const Node *body = m->behaviour->function->body;
    Path path = {.trail = m->run.trail};
    FOR_EACH (port, &m->behaviour->ports) {
        const Term *value = port->object     ? memory_peek(m, &m->run.objects, port->object)
                            : port->variable ? port->before
                                             : result;
        if (!value || value->has_unset) {
            m->run.position = UINT32_MAX;
            machine_fail(m, value ? HAZARD_UNSET : HAZARD_RETURN, body);
        }
        VEC_PUSH(m->arena, &path.values, value);
    }
    VEC_APPEND(m->arena, &path.lines, &m->run.line_list);
    indices_sort(&path.lines);
    VEC_PUSH(m->arena, &m->behaviour->paths, path);
}

static void run_function(Machine *m) {
    arena_clear(m->scratch);
    m->run = (Run){.knowledge = {m->scratch, m->terms}, .call = NEW(m->scratch, Call)};
    if (!m->behaviour->ports.count) {
        list_ports(m);
    }
    TermList arguments = {0};
    FOR_EACH (port, &m->behaviour->ports) {
        if (port->object) {
            memory_create(m, port->object, port->before);
        }
        if (port->variable && !port_is_global(port)) {
            VEC_PUSH(m->scratch, &arguments,
                     port->variable->length ? term_element(m->terms, port->object, term_number(m->terms, 0))
                     : port->object         ? port->object
                                            : port->before);
        }
    }
    finish_path(m, execute_call(m, m->behaviour->function, &arguments, (Span){0}));
}

static Ending run_once(Machine *m) {
    jmp_buf escape;
    m->escape = &escape;
    const Ending ending = (Ending)setjmp(escape);
    if (ending == ENDING_NONE) {
        run_function(m);
    }
    m->escape = NULL;
    return ending;
}

static Ending run_all(Machine *m) {
    m->behaviour = NEW(m->arena, Behaviour);
    *m->behaviour = (Behaviour){m->program->functions.items[0], .first_cut = UINT32_MAX, .unroll = m->strategy.unroll};
    m->obligations = m->trails = m->warned = (Map){0};
    m->choices.count = m->repeated = m->steps = 0;
    decisions_list(m);
    for (size_t runs = 0; runs < m->strategy.most_paths; runs++) {
        const Ending ending = run_once(m);
        if (ending > ENDING_ABANDONED) {
            return ending;
        }
        while (m->choices.count && !VEC_LAST(&m->choices)) {
            m->choices.count--;
        }
        if (!m->choices.count) {
            return ENDING_NONE;
        }
        VEC_LAST(&m->choices) = false;
        m->repeated = m->choices.count;
    }
    return ENDING_TOO_LARGE;
}

// Only the diagnostics of the last attempt stay.
static Ending attempt(Machine *m, Strategy strategy, size_t earlier_diagnostics) {
    m->strategy = strategy;
    Ending ending = ENDING_RESTART;
    while (ending == ENDING_RESTART) {
        diagnostics_truncate(m->diagnostics, earlier_diagnostics);
        ending = run_all(m);
    }
    return ending;
}

// The strategies in the order in which they are tried.
static const struct {
    Strategy strategy;   // an `unroll` of 0 is the user's, or else the usual one
    bool is_for_default; // it is left out if the user has given a bound
    bool must_finish;    // it fails if any loop reaches the bound
} plans[] = {
    {{.most_paths = FEW_PATHS, .keeps_infeasible = true}, false, true},
    {{.unroll = FULL_UNROLL, USUAL_PATHS}, true, true},
    {{.most_paths = USUAL_PATHS}, false, false},
    {{.unroll = FULL_UNROLL, USUAL_PATHS, .merges = true}, true, true},
    {{.most_paths = USUAL_PATHS, .merges = true}, true, false},
    {{.unroll = USUAL_UNROLL / 2, USUAL_PATHS, .merges = true}, true, false},
    {{.unroll = 2, MOST_PATHS, .merges = true}, true, false},
    {{.most_paths = MOST_PATHS, .merges = true}, false, false},
    {{.most_paths = MOST_PATHS, .merges = true, .counts_all_turns = true}, false, false},
};

static Ending explore(Machine *m, size_t unroll) {
    const size_t earlier = m->diagnostics->entries.count;
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        if (unroll && plans[i].is_for_default) {
            continue;
        }
        Strategy strategy = plans[i].strategy;
        strategy.unroll = strategy.unroll ? strategy.unroll : unroll ? unroll : USUAL_UNROLL;
        strategy.most_steps = plans[i].must_finish ? USUAL_STEPS : MOST_STEPS;
        const Ending ending = attempt(m, strategy, earlier);
        if (plans[i].must_finish ? ending == ENDING_NONE && !m->behaviour->bounded.source
                                 : ending != ENDING_TOO_LARGE) {
            return ending;
        }
    }
    return ENDING_TOO_LARGE;
}

static void note_mentions(const Visits *visits, Arena *arena, Map *seen) {
    FOR_EACH (visit, visits) {
        term_symbols(visit->predicate, arena, seen, &(TermList){0});
        for (const Trail *trail = visit->trail; trail && map_add(arena, seen, trail); trail = trail->before) {
            term_symbols(trail->fact, arena, seen, &(TermList){0});
        }
    }
}

// What a pointer leads to is an output if some path changes it, and an input unless every path ignores what it held.
static void settle_ports(Machine *m) {
    Behaviour *b = m->behaviour;
    const bool is_whole = m->program->keeps_parameters;
    Map seen = {0};
    FOR_EACH (obligation, &b->obligations) {
        note_mentions(&(*obligation)->visits, m->arena, &seen);
    }
    FOR_EACH (decision, &b->decisions) {
        note_mentions(&(*decision)->visits, m->arena, &seen);
    }
    FOR_EACH (path, &b->paths) {
        FOR_EACH (value, &path->values) {
            note_mentions(&(Visits){.items = &(Visit){path->trail, *value}, 1}, m->arena, &seen);
        }
    }
    for (size_t i = 0; i < b->ports.count; i++) {
        Port *port = &b->ports.items[i];
        bool is_output =
            !port->variable || port_is_global(port) ||
            (port->object && (is_whole || b->bounded.source || !b->paths.count) && !port->variable->leads_to_const);
        FOR_EACH (path, &b->paths) {
            is_output |= path->values.items[i] != port->before;
        }
        if (is_output) {
            const char *name = string_format(m->arena, "%s%s", port->name, port_is_global(port) ? "'" : "!");
            port->after = term_symbol(m->terms, name, port->type, SYMBOL_DECLARED);
        }
        if (is_output && !is_whole && port->before && !port_is_global(port) && !b->cuts.count &&
            !map_get(&seen, port->before)) {
            port->before = NULL;
        }
    }
}

static bool has_output(const Behaviour *behaviour) {
    FOR_EACH (port, &behaviour->ports) {
        if (port->after) {
            return true;
        }
    }
    return false;
}

const Behaviour *behaviour_explore(Program *program, size_t unroll, Terms *terms, Names *names,
                                   Diagnostics *diagnostics) {
    Machine m = {.arena = terms->arena, arena_new(), program, terms, names, diagnostics};
    const Function *function = program->functions.items[0];
    const Ending ending = explore(&m, unroll);
    arena_free(m.scratch);
    if (ending == ENDING_TOO_LARGE) {
        report_error(diagnostics, function->span, "%s has more than %d paths, or they are too long", function->name,
                     MOST_PATHS);
        report_note(diagnostics, (Span){0}, "a lower --unroll, a loop invariant or a --contract makes them fewer");
    }
    if (ending != ENDING_NONE) {
        return NULL;
    }
    settle_ports(&m);
    if (!has_output(m.behaviour)) {
        report_error(diagnostics, function->span, "%s returns nothing and changes nothing", function->name);
        return NULL;
    }
    return m.behaviour;
}

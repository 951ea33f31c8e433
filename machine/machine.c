// Slots, and the compiling of terms. A term is compiled one level at a time, so a branch that never runs costs nothing.
#include <assert.h>

#include "machine/state.h"
#include "template/logic/walk.h"
#include "zeval/completion.h"

// Stands among the roots for a slot that has no value.
static const Value nothing = {.kind = VALUE_INTEGER, .is_plain = true};

static void admit(Machine *machine) {
    Evaluator *e = machine->e;
    admit_template(e, machine->template);
    e->roots = machine->literals;
    e->root_values = machine->roots;
    FOR_EACH (variable, &machine->template->variables) {
        if (variable->symbol->op == TERM_CONSTANT && !variable->definition) {
            bind_symbol(e, variable->symbol, register_of(machine, variable->symbol)->value);
        }
    }
}

static void collect_literals(Machine *machine, TermWalk *walk, const Term *term) {
    FOR_EACH_SUBTERM (part, walk, term) {
        if (part->op == TERM_ELEMENT || part->op == TERM_NUMBER) {
            VEC_PUSH(machine->arena, &machine->literals, part);
        }
    }
}

Machine *machine_new(const Template *template, const Witness *setting, Terms *terms, Deadline deadline) {
    Arena *arena = arena_new();
    Machine *machine = NEW(arena, Machine);
    *machine = (Machine){arena, evaluator_new(terms, setting->carriers, deadline), template, setting,
                         .slots = NEW_ARRAY(arena, Register *, template->variables.count)};
    FOR_EACH (bound, &setting->values) {
        if (bound->variable.symbol->op == TERM_CONSTANT && !bound->variable.definition) {
            register_of(machine, bound->variable.symbol)->value = bound->value;
        }
    }
    for (size_t i = 0; i < template->variables.count; i++) {
        Register *home = register_of(machine, template->variables.items[i].symbol);
        home->slot = i;
        home->shape = template->variables.items[i].shape;
        machine->slots[i] = home;
        VEC_PUSH(arena, &machine->roots, home->value ? home->value : &nothing);
    }
    TermWalk walk = {.arena = arena};
    FOR_EACH (variable, &template->variables) {
        collect_literals(machine, &walk, variable->definition);
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        collect_literals(machine, &walk, conjunct->term);
    }
    admit(machine);
    return machine;
}

void machine_free(Machine *machine) {
    evaluator_free(machine->e);
    arena_free(machine->arena);
}

Evaluator *machine_evaluator(const Machine *machine) {
    return machine->e;
}

Register *register_of(Machine *machine, const Term *symbol) {
    Register *home = map_get(&machine->registers, symbol);
    if (!home) {
        home = NEW(machine->arena, Register);
        home->symbol = symbol;
        map_put(machine->arena, &machine->registers, symbol, home);
    }
    return home;
}

void machine_set(Machine *machine, size_t slot, const Value *value) {
    Register *home = machine->slots[slot];
    assert(!machine->runs && home->symbol->op == TERM_VARIABLE);
    if (home->value != value) {
        register_assign(home, value);
        machine->roots.items[slot] = value ? value : &nothing;
        machine->e->has_inventory = false;
        machine->e->elements.count = machine->e->numerals.count = 0;
    }
}

const Value *machine_get(const Machine *machine, size_t slot) {
    return machine->slots[slot]->value;
}

void machine_publish(Machine *machine, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        const Value *value = (*symbol)->op == TERM_VARIABLE ? register_of(machine, *symbol)->value : NULL;
        if (value && entry_of(machine->e, *symbol)->slot.value != value) {
            bind_symbol(machine->e, *symbol, value);
        }
    }
}

void machine_release(Machine *machine, ArenaMark mark) {
    evaluator_rewind(machine->e, mark);
    admit(machine);
    FOR_EACH (compiled, &machine->all) {
        (*compiled)->is_current = false;
    }
}

static CompiledForm form_of(const Term *term) {
    if (term_is_fixed(term)) {
        return FORM_INTERPRETED;
    }
    switch (term->op) {
    case TERM_VARIABLE:
        return FORM_VARIABLE;
    case TERM_NAMED:
    case TERM_MARK:
        return FORM_ALIAS;
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
        return FORM_ARITHMETIC;
    case TERM_IF:
        return FORM_CONDITIONAL;
    case TERM_NOT:
    case TERM_NOT_TRUE:
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
    case TERM_IFF:
        return FORM_CONNECTIVE;
    case TERM_FORALL:
    case TERM_EXISTS:
        return FORM_QUANTIFIER;
    case TERM_OPAQUE:
        return FORM_INTERPRETED;
    default:
        break;
    }
    const bool is_equation = term->op == TERM_EQUAL || term->op == TERM_NOT_EQUAL;
    if (term_is_comparison(term) || (is_equation && term->args[0]->type->kind == TYPE_INTEGER)) {
        return FORM_ORDER;
    }
    return term_is_binder(term) ? FORM_INTERPRETED : FORM_STRICT;
}

Compiled *machine_compile(Machine *machine, const Term *term) {
    Compiled *compiled = map_get(&machine->compiled, term);
    if (compiled) {
        return compiled;
    }
    Arena *arena = machine->arena;
    compiled = NEW(arena, Compiled);
    compiled->term = term;
    compiled->form = form_of(term);
    if (compiled->form == FORM_VARIABLE) {
        compiled->home = register_of(machine, term);
    } else if (compiled->form != FORM_INTERPRETED) {
        compiled->operands = NEW_ARRAY(arena, Compiled *, term->count);
    }
    FOR_EACH (symbol, &term->symbols) {
        if ((*symbol)->op == TERM_VARIABLE) {
            Register *home = register_of(machine, *symbol);
            VEC_PUSH(arena, &home->readers, compiled);
        }
    }
    map_put(arena, &machine->compiled, term, compiled);
    VEC_PUSH(arena, &machine->all, compiled);
    return compiled;
}

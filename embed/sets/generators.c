// Lists of generators: simplifying them, and asking what they produce.
#include "embed/sets/sets.h"
#include "embed/unknowns.h"

static Generator generator_with(Embedder *e, Generator generator, Replacement *solution) {
    Smt fits = e->f->yes;
    for (size_t i = 0; i < solution->variables.count; i++) {
        fits = smt_and(e->f, fits, smt_fits(e->f, solution->variables.items[i], solution->values.items[i]));
    }
    Smt guard = smt_and(e->f, fits, smt_replace(e->f, solution, generator.guard));
    return (Generator){smts_without(e->f, generator.variables, solution->variables), guard,
                       form_replace(e, solution, generator.element)};
}

static Generator generator_at(Embedder *e, Generator generator, Smt variable, Smt value) {
    return generator_with(e, generator, &(Replacement){.variables = LEAVES(variable), .values = LEAVES(value)});
}

void generators_add(Embedder *e, Generators *list, Generator generator) {
    Smts unused = {0};
    FOR_EACH (variable, &generator.variables) {
        Smt value = smt_solve(e->f, generator.guard, *variable);
        if (value) {
            generators_add(e, list, generator_at(e, generator, *variable, value));
            return;
        }
        if (!generator.element || !smts_contain(generator.element->variables, *variable)) {
            VEC_PUSH(e->arena, &unused, *variable);
        }
    }
    if (unused.count) {
        generator.variables = smts_without(e->f, generator.variables, unused);
        generator.guard = smt_exists(e->f, unused, generator.guard);
    }
    const Solutions solutions =
        generator.variables.count > 1 ? smt_solutions(e->f, generator.guard, generator.variables) : (Solutions){0};
    FOR_EACH (solution, &solutions) {
        generators_add(e, list, generator_with(e, generator, solution));
    }
    if (!solutions.count && generator.guard != e->f->no) {
        VEC_PUSH(e->arena, list, generator);
    }
}

Generator generator_within(Embedder *e, Generator outer, Generator inner) {
    return (Generator){smts_join(e->f, outer.variables, inner.variables), smt_and(e->f, outer.guard, inner.guard),
                       inner.element};
}

bool generator_confines(Embedder *e, Generator generator, Smt variable, Smt *low, Smt *high) {
    return smt_confines(e->f, generator.guard, variable, low, high) &&
           !replacement_touches(&(Replacement){.variables = generator.variables},
                                smts_merge(e->f, (*low)->variables, (*high)->variables));
}

bool generators_are_points(Generators list) {
    FOR_EACH (each, &list) {
        if (each->variables.count) {
            return false;
        }
    }
    return true;
}

Generators generators_renamed(Embedder *e, Generators list) {
    Generators renamed = {0};
    FOR_EACH (each, &list) {
        Replacement renaming = replacement_renaming(e->f, each->variables);
        Smt guard = smt_replace(e->f, &renaming, each->guard);
        VEC_PUSH(e->arena, &renamed, (Generator){renaming.values, guard, form_replace(e, &renaming, each->element)});
    }
    return renamed;
}

Smt generators_inhabited(Embedder *e, Generators list) {
    Smts cases = {0};
    FOR_EACH (each, &list) {
        VEC_PUSH(e->arena, &cases, smt_exists(e->f, each->variables, each->guard));
    }
    return smt_any(e->f, cases);
}

Smt generators_contain(Embedder *e, Generators list, const Form *value) {
    Smts cases = {0};
    FOR_EACH (each, &list) {
        Smt same = form_equal(e, each->element, value);
        if (same != e->f->no) {
            VEC_PUSH(e->arena, &cases, smt_exists(e->f, each->variables, smt_and(e->f, each->guard, same)));
        }
    }
    return smt_any(e->f, cases);
}

static Smt generators_give_only(Embedder *e, Generators list, const Form *value) {
    Smts conditions = {0};
    FOR_EACH (each, &list) {
        Smt same = smt_implies(e->f, each->guard, form_equal(e, each->element, value));
        VEC_PUSH(e->arena, &conditions, smt_forall(e->f, each->variables, same));
    }
    return smt_all(e->f, conditions);
}

Smt generators_agree(Embedder *e, Generators list) {
    const Generators others = generators_renamed(e, list);
    Smts conditions = {0};
    for (size_t i = 0; i < list.count; i++) {
        const Generator each = list.items[i];
        Smt same = generators_give_only(e, (Generators){.items = others.items, .count = i + 1}, each.element);
        VEC_PUSH(e->arena, &conditions, smt_forall(e->f, each.variables, smt_implies(e->f, each.guard, same)));
    }
    return smt_all(e->f, conditions);
}

// Adds points of which one is present if the generator gives anything. False if there are no evident ones.
static bool add_samples(Embedder *e, Generator generator, Generators *samples) {
    if (generator.variables.count == 0) {
        VEC_PUSH(e->arena, samples, generator);
        return true;
    }
    Smt variable = generator.variables.items[0];
    if (generator.variables.count > 1 || variable->sort != SORT_INT) {
        return false;
    }
    Smt unbounded = smt_variable(e->f, SORT_INT, UNBOUNDED);
    Stretches stretches;
    if (!smt_stretches(e->f, generator_at(e, generator, variable, unbounded).guard, unbounded, &stretches) ||
        stretches.far_below != e->f->no) {
        return false;
    }
    FOR_EACH (start, &stretches.starts) {
        // Where the sample is absent, a variable with bounds must still be within them.
        Smt within = smt_fits(e->f, variable, *start);
        Smt place = smt_if(e->f, within, *start, smt_number(e->f, variable->bounds.low));
        generators_add(e, samples, generator_at(e, generator, variable, place));
    }
    return true;
}

// A value that the generators give if they give any.
static const Form *choose(Embedder *e, Generators list, const Type *type) {
    Generators samples = {0};
    Smts parameters = {0};
    bool are_sampled = true;
    FOR_EACH (each, &list) {
        are_sampled = are_sampled && add_samples(e, *each, &samples);
        const Smts mentioned = smts_merge(e->f, each->guard->variables, each->element->variables);
        parameters = smts_merge(e->f, parameters, smts_without(e->f, mentioned, each->variables));
    }
    if (!are_sampled) {
        const Form *chosen = form_unknown(e, type, parameters);
        Smt inhabited = generators_inhabited(e, list);
        embedder_lemma(e, smt_implies(e->f, inhabited, generators_contain(e, list, chosen)));
        return chosen;
    }
    const Form *chosen = NULL;
    for (size_t i = samples.count; i > 0; i--) {
        chosen = form_if(e, samples.items[i - 1].guard, samples.items[i - 1].element, chosen);
    }
    return chosen ? chosen : form_default(e, type);
}

Partial generators_only(Embedder *e, Generators list, const Type *type, bool is_unique) {
    const Form *chosen = choose(e, list, type);
    Smt inhabited = generators_inhabited(e, list);
    return (Partial){chosen, is_unique ? inhabited : smt_and(e->f, inhabited, generators_give_only(e, list, chosen))};
}

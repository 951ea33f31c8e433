// Setting one constant apart makes the axioms that mention it differ, so the versions are joined again after each.
// A constant that is wrongly shared costs a proof or shows a difference in the axioms, and never hides one.
#include "verify/diff/constants.h"

#include "campaign/constants/settings.h"
#include "template/build.h"
#include "template/substitute.h"

typedef struct {
    Campaign *const *campaigns;
    Arena *arena;
    Joint *joint;
    Strings apart;
    Strings linked; // those of them that are loose
    Map tried;      // names
} ConstantMerger;

// A second copy of some constants of one version.
typedef struct {
    const Template *axioms;
    Substitution renaming;
    Map is_done;
} ConstantCopies;

static const Variable *own_constant(const ConstantMerger *m, Version version, const char *name) {
    return variables_named(&theory_axioms(campaign_theory(m->campaigns[version]))->variables, name);
}

// A determined constant follows those that its definition mentions.
static void rename_dependants(ConstantCopies *copies, const Term *term) {
    FOR_EACH (symbol, &term->symbols) {
        const Variable *constant = variables_find(&copies->axioms->variables, *symbol);
        if (constant && constant->is_determined && map_add(copies->renaming.arena, &copies->is_done, constant)) {
            rename_dependants(copies, constant->definition);
            substitution_add(&copies->renaming, *symbol, substitute(&copies->renaming, constant->definition));
        }
    }
}

// Whether it is proved that the version's axioms allow one value, given those of the constants that are not apart.
static bool is_fixed(const ConstantMerger *m, Version version, const char *name) {
    Campaign *campaign = m->campaigns[version];
    Terms *terms = theory_terms(campaign_theory(campaign));
    Arena *arena = theory_arena(campaign_theory(campaign));
    const Variable subject = *own_constant(m, version, name);
    if (subject.is_determined) {
        return true;
    }
    Conjuncts question = {0};
    VEC_PUSH(arena, &question,
             (Conjunct){term_binary(terms, TERM_EQUAL, subject.symbol, subject.symbol), .role = ROLE_GUARD});
    ConstantCopies copies = {frame_template(campaign_bare_frame(campaign), &question, arena),
                             .renaming = {terms, arena}};
    Schema *schema = NEW(arena, Schema);
    *schema = (Schema){.name = name, .predicate = term_truth(terms, true)};
    FOR_EACH (constant, &copies.axioms->variables) {
        const Term *symbol = constant->symbol;
        if (!constant->is_determined && (symbol == subject.symbol || strings_hold(&m->apart, symbol->name))) {
            const char *other = name_numbered(arena, "twin?", schema->variables.count + 1);
            VEC_PUSH(arena, &schema->variables,
                     (Variable){term_variable(terms, other, symbol->type), PART_INPUT, .shape = constant->shape});
            substitution_add(&copies.renaming, symbol, VEC_LAST(&schema->variables).symbol);
        }
    }
    question.items[0].term =
        term_binary(terms, TERM_NOT_EQUAL, subject.symbol, substitute(&copies.renaming, subject.symbol));
    FOR_EACH (axiom, &copies.axioms->conjuncts) {
        if (axiom->role == ROLE_AXIOM) {
            rename_dependants(&copies, axiom->term);
            VEC_PUSH(arena, &question,
                     (Conjunct){substitute(&copies.renaming, axiom->term), ROLE_GUARD,
                                .is_declaration = axiom->is_declaration});
        }
    }
    const Template *template = frame_template(frame_new(campaign_theory(campaign), schema), &question, arena);
    return campaign_ask(campaign, template, version == VERSION_OLD ? "old_constant" : "new_constant", true).status ==
           STATUS_INFEASIBLE;
}

// The pair  a \mapsto e,  if the axiom is  f~a = e  or  e = f~a.  Otherwise NULL.
static const Term *point_of(Terms *terms, const Term *axiom, const Term *function) {
    for (size_t side = 0; axiom->op == TERM_EQUAL && side < 2; side++) {
        const Term *application = axiom->args[side];
        if (application->op == TERM_APPLY && application->args[0] == function) {
            const Term *point = term_binary(terms, TERM_TUPLE, application->args[1], axiom->args[!side]);
            return term_mentions(point, function) ? NULL : point;
        }
    }
    return NULL;
}

static const Term *joint_constant(const ConstantMerger *m, Version version, const char *name) {
    return joint_term(m->joint, version, own_constant(m, version, name)->symbol);
}

static TermList points_of(const ConstantMerger *m, Version version, const char *name) {
    const Theory *theory = joint_own_theory(m->joint, version);
    const Term *function = joint_constant(m, version, name);
    TermList points = {0};
    FOR_EACH (axiom, &theory_axioms(theory)->conjuncts) {
        const Term *point = point_of(theory_terms(theory), axiom->term, function);
        if (point) {
            VEC_PUSH(m->arena, &points, point);
        }
    }
    return points;
}

// The version's points at whose arguments the other has another value.
static TermList changed_points(const ConstantMerger *m, Version version, const char *name) {
    const TermList own = points_of(m, version, name);
    const TermList others = points_of(m, !version, name);
    TermList changed = {0};
    FOR_EACH (point, &own) {
        FOR_EACH (other, &others) {
            if ((*other)->args[0] == (*point)->args[0] && *other != *point) {
                VEC_PUSH(m->arena, &changed, *point);
            }
        }
    }
    return changed;
}

// The set that the version declares the function to be total on, or NULL.
static const Term *source_of(const ConstantMerger *m, Version version, const char *name) {
    const Term *shape = term_unfold(own_constant(m, version, name)->shape);
    return shape->op == TERM_FUN ? joint_term(m->joint, version, shape->args[0]) : NULL;
}

static bool has_changed_source(const ConstantMerger *m, const char *name) {
    const Term *new = source_of(m, VERSION_NEW, name);
    const Term *old = source_of(m, VERSION_OLD, name);
    return old != NULL && new != NULL &&term_unfold(old) != term_unfold(new);
}

// Notes the shared constants of a term. A constant that both versions determine is replaced by those in its definition.
static void note_suspects(const ConstantMerger *m, const Term *term, Map *suspects) {
    FOR_EACH (symbol, &term->symbols) {
        const Term *definition = joint_definition(m->joint, *symbol);
        if (definition) {
            if (map_add(m->arena, suspects, definition)) {
                note_suspects(m, definition, suspects);
            }
        } else if (joint_is_shared(m->joint, *symbol)) {
            map_add(m->arena, suspects, *symbol);
        }
    }
}

// Functions come before numbers, and later constants before earlier ones, as the likelier to depend on the rest.
static TermList suspects_of(const ConstantMerger *m) {
    const Template *all = theory_axioms(joint_theory(m->joint));
    Map suspects = {0};
    FOR_EACH (axiom, &all->conjuncts) {
        if (!joint_is_shared(m->joint, axiom->term)) {
            note_suspects(m, axiom->term, &suspects);
        }
    }
    TermList ordered = {0};
    for (int wants_sets = 1; wants_sets >= 0; wants_sets--) {
        for (size_t i = all->variables.count; i-- > 0;) {
            const Term *symbol = all->variables.items[i].symbol;
            if (map_get(&suspects, symbol) && joint_is_shared(m->joint, symbol) && !symbol->index &&
                !joint_definition(m->joint, symbol) && (symbol->type->kind == TYPE_SET) == wants_sets) {
                VEC_PUSH(m->arena, &ordered, symbol);
            }
        }
    }
    return ordered;
}

static bool set_one_apart(ConstantMerger *m) {
    const TermList suspects = suspects_of(m);
    FOR_EACH (suspect, &suspects) {
        const char *name = (*suspect)->name;
        Campaign *new = m->campaigns[VERSION_NEW];
        if (map_get_name(&m->tried, name) || settings_fix(new, own_constant(m, VERSION_NEW, name)->symbol) ||
            campaign_must_stop(new)) {
            continue;
        }
        map_put_name(m->arena, &m->tried, name, name);
        const bool is_whole = is_fixed(m, VERSION_NEW, name) && is_fixed(m, VERSION_OLD, name);
        if (is_whole || changed_points(m, VERSION_NEW, name).count || has_changed_source(m, name)) {
            VEC_PUSH(m->arena, &m->apart, name);
            if (!is_whole) {
                VEC_PUSH(m->arena, &m->linked, name);
            }
            return true;
        }
    }
    return false;
}

static const Term *overridden(Terms *terms, const Term *function, TermList points) {
    const Term *changes = term_display(terms, TERM_SET, function->type, points.items, points.count);
    return points.count ? term_binary(terms, TERM_OVERRIDE, function, changes) : function;
}

// The other version's function with this one's changes. Where that has no value, `rest` gives one.
static const Term *linked_value(const ConstantMerger *m, Version version, const char *name, const Term *rest) {
    Terms *terms = theory_terms(joint_theory(m->joint));
    const Term *other = joint_constant(m, !version, name);
    if (has_changed_source(m, name)) {
        other = term_binary(terms, TERM_DOMAIN_RESTRICT, source_of(m, version, name), other);
        other = term_binary(terms, TERM_OVERRIDE, rest, other);
    }
    return overridden(terms, other, changed_points(m, version, name));
}

static void add_link(const ConstantMerger *m, const char *name, MergedVersions *merged) {
    Terms *terms = theory_terms(joint_theory(m->joint));
    const Term *old = joint_constant(m, VERSION_OLD, name);
    const Term *agreement = term_binary(terms, TERM_EQUAL, old, linked_value(m, VERSION_OLD, name, old));
    VEC_PUSH(m->arena, &merged->agreements, (Conjunct){.term = agreement, .role = ROLE_GUARD});
    const Term *filler = term_variable(terms, name_numbered(m->arena, "filler!?", merged->fillers.count + 1),
                                       old->type->element->parts[1]);
    VEC_PUSH(m->arena, &merged->fillers, filler);
    for (Version version = 0; version < VERSION_COUNT; version++) {
        const Term *rest = NULL;
        if (has_changed_source(m, name)) {
            rest = term_binary(terms, TERM_PRODUCT, source_of(m, version, name), term_unary(terms, TERM_SET, filler));
            rest = overridden(terms, rest, points_of(m, version, name));
        }
        VEC_PUSH(m->arena, &merged->links[version],
                 (Assignment){joint_constant(m, version, name), linked_value(m, version, name, rest)});
    }
}

static void add_guesses(const ConstantMerger *m, const char *name, MergedVersions *merged) {
    Terms *terms = theory_terms(joint_theory(m->joint));
    for (Version version = 0; version < VERSION_COUNT; version++) {
        const TermList points = points_of(m, version, name);
        const Term *own = joint_constant(m, version, name);
        if (points.count) {
            VEC_PUSH(m->arena, &merged->guesses[version],
                     (Assignment){own, term_display(terms, TERM_SET, own->type, points.items, points.count)});
        }
    }
}

MergedVersions constants_merge(Campaign *const campaigns[VERSION_COUNT], Arena *arena) {
    ConstantMerger m = {campaigns, .arena = arena};
    do {
        m.joint = joint_new(campaign_theory(campaigns[VERSION_OLD]), campaign_theory(campaigns[VERSION_NEW]), &m.apart,
                            arena);
    } while (set_one_apart(&m));
    const Deadline deadline = campaign_options(campaigns[VERSION_NEW])->deadline;
    axioms_try_infinite_sets(joint_theory(m.joint), deadline);
    axioms_try_infinite_sets(joint_own_theory(m.joint, VERSION_OLD), deadline);
    axioms_try_infinite_sets(joint_own_theory(m.joint, VERSION_NEW), deadline);
    MergedVersions merged = {.joint = m.joint};
    FOR_EACH (name, &m.apart) {
        (strings_hold(&m.linked, *name) ? add_link : add_guesses)(&m, *name, &merged);
    }
    return merged;
}

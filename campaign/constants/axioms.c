// A group is what the template of any one of its axioms draws in.
#include "campaign/state.h"
#include "solvers/enumerate.h"
#include "support/tunables.h"
#include "template/build.h"
#include "template/reach.h"

static const double unreached_patience = TUNE_UNREACHED_AXIOMS_MS / 1000.0;

typedef struct {
    const Campaign *campaign;
    Indices groups;
    double time_limit;
} AxiomJob;

static bool holds_all(const Template *template, const Conjuncts *wanted) {
    size_t found = 0;
    FOR_EACH (member, wanted) {
        found += conjuncts_hold(&template->conjuncts, member->term);
    }
    return found == wanted->count;
}

const AxiomGroup *axioms_blocking(const Campaign *campaign, const Template *template) {
    FOR_EACH (group, &campaign->axioms.inconsistent) {
        if (holds_all(template, &(*group)->clash)) {
            return *group;
        }
    }
    return NULL;
}

// The theory gains axioms as it meets instances of generic constants. Isolated axioms draw in others that do not draw
// them in, so groups may overlap; an axiom then belongs to the first.
static void form_groups(Campaign *campaign) {
    AxiomChecks *axioms = &campaign->axioms;
    FOR_EACH (axiom, &theory_axioms(campaign->theory)->conjuncts) {
        if (map_get(&axioms->by_axiom, axiom->term)) {
            continue;
        }
        AxiomGroup *group = NEW(campaign->arena, AxiomGroup);
        group->template = frame_template(campaign->bare_frame, &(Conjuncts){axiom, 1, 1}, campaign->arena);
        map_put(campaign->arena, &axioms->by_axiom, axiom->term, group);
        if (axioms_blocking(campaign, group->template)) {
            continue;
        }
        VEC_PUSH(campaign->arena, &axioms->groups, group);
        FOR_EACH (member, &group->template->conjuncts) {
            if (!map_get(&axioms->by_axiom, member->term)) {
                map_put(campaign->arena, &axioms->by_axiom, member->term, group);
            }
        }
    }
}

// The rest of such a function may need one given set to be larger than another.
static bool has_part(const Witness *witness) {
    FOR_EACH (bound, &witness->values) {
        if (bound->is_part) {
            return true;
        }
    }
    return false;
}

static bool has_infinite_model(const Template *group, Terms *terms, Deadline deadline) {
    Arena *arena = terms_arena(terms);
    Reach reach = {.terms = terms, .arena = arena};
    reach_template(&reach, group);
    Template infinite = {.variables = group->variables};
    FOR_EACH (name, &reach.extents.names) {
        const Term *set = term_carrier(terms, map_get_name(&reach.extents.seen, *name));
        const Term *is_infinite = term_binary(terms, TERM_NOT_MEMBER, set, term_unary(terms, TERM_FINITE, set));
        VEC_PUSH(arena, &infinite.conjuncts, (Conjunct){.term = is_infinite, .role = ROLE_SETTING});
    }
    VEC_APPEND(arena, &infinite.conjuncts, &group->conjuncts);
    const Witness *model = enumerate(&infinite, TUNE_AXIOM_MODEL_STEPS, terms, deadline).witness;
    return model && !model->carriers.count && !model->assumed.count && !has_part(model);
}

void axioms_try_infinite_sets(Theory *theory, Deadline deadline) {
    Arena *arena = arena_new();
    const Templates groups = theory_size_limits(theory, arena);
    FOR_EACH (group, &groups) {
        if (has_infinite_model(*group, terms_new(arena, theory_terms(theory)), deadline)) {
            theory_lift_size_limits(theory, *group);
        }
    }
    arena_free(arena);
}

void axioms_reach(Campaign *campaign, const Template *template) {
    FOR_EACH (variable, &template->variables) {
        if (variable->part == PART_CONSTANT &&
            map_add(campaign->arena, &campaign->axioms.is_reached, variable->symbol)) {
            VEC_PUSH(campaign->arena, &campaign->axioms.constants, variable->symbol);
        }
    }
    FOR_EACH (conjunct, &template->conjuncts) {
        if (conjunct->role != ROLE_AXIOM) {
            continue;
        }
        if (!map_get(&campaign->axioms.by_axiom, conjunct->term)) {
            form_groups(campaign);
        }
        AxiomGroup *group = map_get(&campaign->axioms.by_axiom, conjunct->term);
        if (group) {
            group->is_reached = true;
        }
    }
}

static void check_group(const Worker *worker, size_t index, void *context) {
    const AxiomJob *check = context;
    const size_t number = check->groups.items[index];
    AxiomGroup *group = check->campaign->axioms.groups.items[number];
    Request request = {.name = string_format(worker->arena, "axioms_%zu", number + 1),
                       .deadline = deadline_within(campaign_search_deadline(check->campaign), check->time_limit),
                       .is_quick = true,
                       .is_draft = true,
                       .is_brief = true};
    Verdict verdict = portfolio_decide(worker->portfolio, group->template, request);
    if (verdict.status == STATUS_INFEASIBLE) {
        request.is_quick = request.is_brief = false;
        const Verdict minimal = portfolio_decide(worker->portfolio, group->template, request);
        verdict = minimal.status == STATUS_INFEASIBLE ? minimal : verdict;
        const Conjuncts *clash = verdict.clash.count ? &verdict.clash : &group->template->conjuncts;
        VEC_APPEND(renderer_arena(worker->renderer), &group->clash, clash);
        group->outcome = (Outcome){.status = STATUS_INFEASIBLE,
                                   .reason = "the axioms that it depends on are inconsistent",
                                   .clash = renderer_clash(worker->renderer, clash),
                                   .method = renderer_string(worker->renderer, verdict.method)};
    }
    group->status = verdict.status;
    group->hit_deadline = verdict.hit_deadline;
    group->is_checked = true;
}

// Lets its axioms form new groups.
static void dissolve(Campaign *campaign, const AxiomGroup *group) {
    FOR_EACH (member, &group->template->conjuncts) {
        map_put(campaign->arena, &campaign->axioms.by_axiom, member->term, NULL);
    }
}

static void set_aside(Campaign *campaign, AxiomGroup *group) {
    if (!axioms_blocking(campaign, &(Template){.conjuncts = group->clash})) {
        VEC_PUSH(campaign->arena, &campaign->axioms.inconsistent, group);
        theory_isolate_axioms(campaign->theory, &group->clash);
    }
    dissolve(campaign, group);
}

static bool shares_constant(const Template *template, const AxiomGroup *group) {
    FOR_EACH (constant, &group->template->variables) {
        if (variables_find(&template->variables, constant->symbol)) {
            return true;
        }
    }
    return false;
}

// The axioms about sets and functions, if the group has any. The others can then still be checked.
static Conjuncts likely_hard_axioms(const Campaign *campaign, const AxiomGroup *group) {
    Conjuncts hard = {0};
    FOR_EACH (axiom, &group->template->conjuncts) {
        bool has_set = false;
        FOR_EACH (constant, &axiom->term->symbols) {
            has_set |= (*constant)->type->kind == TYPE_SET;
        }
        if (has_set) {
            VEC_PUSH(campaign->arena, &hard, *axiom);
        }
    }
    return hard.count ? hard : group->template->conjuncts;
}

bool axioms_set_aside_unsettled(Campaign *campaign) {
    AxiomChecks *axioms = &campaign->axioms;
    const size_t before = axioms->unsettled.count;
    FOR_EACH (group, &axioms->groups) {
        bool is_new = (*group)->is_reached && (*group)->status == STATUS_UNKNOWN && !campaign_must_stop(campaign);
        FOR_EACH (earlier, &axioms->unsettled) {
            is_new = is_new && !shares_constant((*group)->template, *earlier);
        }
        if (is_new && (*group)->template->variables.count) {
            (*group)->is_set_aside = true;
            VEC_PUSH(campaign->arena, &axioms->unsettled, *group);
            const Conjuncts hard = likely_hard_axioms(campaign, *group);
            theory_set_axioms_aside(campaign->theory, &hard);
            dissolve(campaign, *group);
        }
    }
    if (axioms->unsettled.count > before) {
        axioms->constants = (TermList){0};
        axioms->is_reached = (Map){0};
    }
    return axioms->unsettled.count > before;
}

// Whether one of the two depends on the extent of a given set that the other mentions.
static bool shares_extent(const Template *template, const AxiomGroup *group, const Terms *terms, Arena *arena) {
    Reach own = {.terms = terms, .arena = arena};
    Reach other = own;
    reach_template(&own, template);
    reach_template(&other, group->template);
    FOR_EACH (name, &other.mentions.names) {
        if (given_sets_hold(&own.extents, *name) ||
            (given_sets_hold(&other.extents, *name) && given_sets_hold(&own.mentions, *name))) {
            return true;
        }
    }
    return false;
}

static bool touches(const Campaign *campaign, const Template *template, const AxiomGroup *group, Arena *arena) {
    return shares_constant(template, group) || shares_extent(template, group, theory_terms(campaign->theory), arena);
}

Conjuncts axioms_assumed(const Campaign *campaign, const Template *operation, const Template *template, Arena *arena) {
    Conjuncts assumed = {0};
    FOR_EACH (group, &campaign->axioms.unsettled) {
        if (!touches(campaign, operation, *group, arena) && !touches(campaign, template, *group, arena)) {
            continue;
        }
        FOR_EACH (axiom, &(*group)->template->conjuncts) {
            if (!conjuncts_hold(&template->conjuncts, axiom->term)) {
                VEC_PUSH(arena, &assumed, *axiom);
            }
        }
    }
    return assumed;
}

static bool check_groups(Campaign *campaign, bool are_reached) {
    AxiomJob check = {campaign, {0}, are_reached ? 0 : unreached_patience};
    for (size_t i = 0; i < campaign->axioms.groups.count; i++) {
        const AxiomGroup *group = campaign->axioms.groups.items[i];
        if (!group->is_checked && group->is_reached == are_reached) {
            VEC_PUSH(campaign->arena, &check.groups, i);
        }
    }
    pool_begin_stage(campaign->pool, "axioms", check.groups.count);
    campaign_run(campaign, (Job){.count = check.groups.count, .run = check_group, .context = &check});
    bool are_sound = true;
    FOR_EACH (number, &check.groups) {
        AxiomGroup *group = campaign->axioms.groups.items[*number];
        campaign->hit_deadline |= group->hit_deadline;
        if (group->status == STATUS_INFEASIBLE) {
            set_aside(campaign, group);
            are_sound = false;
        }
    }
    return are_sound;
}

bool axioms_check_reached(Campaign *campaign) {
    return check_groups(campaign, true);
}

void axioms_check_unreached(Campaign *campaign) {
    form_groups(campaign);
    check_groups(campaign, false);
}

size_t axioms_inconsistencies(const Campaign *campaign) {
    return campaign->axioms.inconsistent.count;
}

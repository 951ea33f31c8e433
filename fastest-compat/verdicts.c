// The campaign keeps each class's verdict, so genalltca does not search again for what prunett has found.
#include "fastest-compat/verdicts.h"

#include "campaign/report/review.h"
#include "campaign/trial.h"

static void admit(Call *call, Campaign *campaign, const Tasks *tasks) {
    const size_t inconsistent = axioms_inconsistencies(campaign);
    Arena *scratch = arena_new();
    do {
        FOR_EACH (task, tasks) {
            axioms_reach(campaign, class_template(task->target->tree, task->class, NULL, scratch));
            arena_clear(scratch);
        }
    } while (!axioms_check_reached(campaign));
    arena_free(scratch);
    choice_make(campaign);
    if (axioms_inconsistencies(campaign) > inconsistent) {
        review_axioms(campaign, &(Suite){0}, call->arena, call->diagnostics);
    }
}

void verdicts_decide(Call *call, FastestModel *model, const TreeSites *sites) {
    Campaign *campaign = model->campaign;
    Tasks tasks = {0};
    FOR_EACH (site, sites) {
        if (record_is_due(campaign, target_record(site->design->target, site->class))) {
            VEC_PUSH(call->arena, &tasks, (Task){site->design->target, site->class});
        }
    }
    if (tasks.count && !campaign_must_stop(campaign)) {
        admit(call, campaign, &tasks);
        pool_begin_stage(campaign_pool(campaign), "classes", tasks.count);
        trial_run(campaign, &tasks);
        solvers_report_troubles(campaign_solvers(campaign), call->diagnostics);
    }
    shell_flush(call);
}

Outcome verdict_of(const FastestModel *model, TreeSite site) {
    const Record *record = target_record(site.design->target, site.class);
    return record_is_due(model->campaign, record) ? (Outcome){.reason = campaign_reason_undecided(model->campaign)}
                                                  : record->outcome;
}

bool outcome_is_empty(Outcome outcome) {
    return outcome.status == STATUS_INFEASIBLE || outcome.status == STATUS_PRUNED;
}

static TreeSites unvisited_leaves(FastestModel *model, Arena *arena, Map *visited) {
    TreeSites sites = {0};
    FOR_EACH (design, &model->designs) {
        const Target *target = (*design)->target;
        const Classes leaves = target ? model_leaves(model, target->tree->root, arena) : (Classes){0};
        FOR_EACH (leaf, &leaves) {
            const bool is_bare_root = !(*leaf)->parent && (*leaf)->children.count;
            if (!is_bare_root && !model_annotation(model, *leaf)->example && map_add(arena, visited, *leaf)) {
                VEC_PUSH(arena, &sites, (TreeSite){*design, *leaf});
            }
        }
    }
    return sites;
}

void verdicts_sweep(Call *call, FastestModel *model,
                    void (*visit)(Call *call, FastestModel *model, const TreeSites *leaves)) {
    FOR_EACH (design, &model->designs) {
        if ((*design)->orders.count || (!(*design)->target && globals_find(&model->selected, (*design)->name->name))) {
            remark(call, "Warning: %s is waiting for genalltt.", (*design)->name->name);
        }
    }
    Map visited = {0};
    for (TreeSites leaves = unvisited_leaves(model, call->arena, &visited); leaves.count;
         leaves = unvisited_leaves(model, call->arena, &visited)) {
        visit(call, model, &leaves);
    }
}

void say_elapsed(Call *call, const char *label, double start) {
    remark(call, "%s: %.0f miliseconds.", label, (clock_seconds() - start) * 1000);
}

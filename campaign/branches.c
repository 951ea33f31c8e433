// A branch is dead if every class that takes it is infeasible.
#include "campaign/branches.h"

#include "campaign/standing.h"
#include "campaign/state.h"
#include "campaign/trial.h"
#include "template/code.h"

WrittenDisjuncts branches_dead(const Campaign *campaign, Target *target, Arena *arena) {
    const Tree *tree = target->tree;
    bool *is_alive = NEW_ARRAY(arena, bool, tree->disjuncts.count);
    bool *is_taken = NEW_ARRAY(arena, bool, tree->disjuncts.count);
    WrittenDisjuncts dead = {0};
    if (code_is_function(campaign->theory, target->name->name)) {
        return dead;
    }
    FOR_EACH (class, &tree->root->children) {
        const Status status = standing_outcome(campaign, target, *class).status;
        const bool is_empty = status == STATUS_INFEASIBLE;
        if (is_empty && tree->covers_branches && !target_record(target, *class)->was_retried) {
            return dead;
        }
        FOR_EACH (id, &(*class)->disjuncts) {
            is_alive[*id] |= !is_empty;
            is_taken[*id] |= status == STATUS_COVERED;
        }
    }
    FOR_EACH (branch, &tree->disjuncts) {
        if (!target->blocking_axioms && !is_alive[(*branch)->id] &&
            (!(*branch)->within || is_taken[(*branch)->within->id])) {
            VEC_PUSH(arena, &dead, *branch);
        }
    }
    return dead;
}

static const Global *schema_of(const Campaign *campaign, const WrittenDisjunct *branch) {
    return branch->schema ? specification_find(theory_specification(campaign->theory), branch->schema) : NULL;
}

Target *branches_alone(const Campaign *campaign, const WrittenDisjunct *branch) {
    const Global *name = schema_of(campaign, branch);
    return name ? map_get_pair(&campaign->by_name, name, &campaign->branches) : NULL;
}

void branches_try_alone(Campaign *campaign) {
    Arena *arena = arena_new();
    FOR_EACH (target, &campaign->targets) {
        const WrittenDisjuncts dead = branches_dead(campaign, *target, arena);
        FOR_EACH (branch, &dead) {
            const Global *name = schema_of(campaign, *branch);
            const bool is_new = name && !branches_alone(campaign, *branch);
            Target *alone = is_new ? target_attempt(campaign, name, TARGET_BRANCH) : NULL;
            if (alone) {
                VEC_PUSH(campaign->arena, &campaign->branches, alone);
                map_put_pair(campaign->arena, &campaign->by_name, name, &campaign->branches, alone);
            }
        }
    }
    Tasks tasks = {0};
    FOR_EACH (branch, &campaign->branches) {
        const Task task = {*branch, (*branch)->tree->root};
        if (record_is_due(campaign, target_record(task.target, task.class))) {
            VEC_PUSH(arena, &tasks, task);
        }
    }
    pool_begin_stage(campaign->pool, "branches", tasks.count);
    trial_run(campaign, &tasks);
    arena_free(arena);
}

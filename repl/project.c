// A snapshot copies what a campaign changes in place, and notes the length of what it only appends to.
#include "repl/project.h"

#include <string.h>

#include "campaign/standing.h"

typedef struct {
    Target *target;
    Checkpoint checkpoint;
    size_t disjuncts;
    const Record *records; // one for each class
} TargetState;

struct Snapshot {
    VEC(TargetState) targets;
    size_t steps;
    bool left_unknowns;
    Choice choice;
    Tasks misfits;
    size_t constants; // that are reached
    bool hit_deadline;
};

// The places of errors in options lie in the project's arena.
static void keep_places(Diagnostics *diagnostics, Arena *lasting) {
    FOR_EACH (diagnostic, &diagnostics->entries) {
        const Source *source = diagnostic->span.source;
        if (source) {
            diagnostic->span.source =
                source_new(lasting, arena_string(lasting, source->path), arena_string(lasting, source->text));
        }
    }
}

Project *project_open(const Setup *setup, CampaignOptions options, Arena *lasting, Diagnostics *diagnostics) {
    options.specification = setup->specification;
    options.files = setup->files;
    options.assumptions = setup->assumptions;
    options.settings = setup->settings;
    options.int_range = setup->int_range;
    options.partitions = setup->partitions;
    options.max_classes = setup->max_classes;
    Arena *arena = arena_new();
    Campaign *campaign = campaign_open(&options, arena, diagnostics);
    if (!campaign) {
        keep_places(diagnostics, lasting);
        arena_free(arena);
        return NULL;
    }
    Project *project = NEW(arena, Project);
    *project = (Project){.arena = arena, .lasting = lasting, .setup = *setup, .campaign = campaign};
    return project;
}

void project_close(Project *project) {
    if (project) {
        campaign_close(project->campaign, NULL);
        arena_free(project->arena);
    }
}

static const Record *copy_records(Project *project, Target *target, const Snapshot *earlier) {
    const Classes *classes = &target->tree->classes;
    FOR_EACH (class, classes) {
        target_record(target, *class);
    }
    for (size_t i = 0; earlier && i < earlier->targets.count; i++) {
        const TargetState *state = &earlier->targets.items[i];
        if (state->target == target && state->checkpoint.classes == classes->count &&
            memcmp(state->records, target->records.items, classes->count * sizeof(Record)) == 0) {
            return state->records;
        }
    }
    return arena_copy(project->arena, target->records.items, classes->count, sizeof(Record));
}

const Snapshot *project_snapshot(Project *project, const Snapshot *earlier) {
    const Campaign *campaign = project->campaign;
    Snapshot *snapshot = NEW(project->arena, Snapshot);
    *snapshot = (Snapshot){.steps = project->steps.count,
                           .left_unknowns = project->left_unknowns,
                           .choice = campaign->choice,
                           .constants = campaign->axioms.constants.count,
                           .hit_deadline = campaign->hit_deadline};
    VEC_APPEND(project->arena, &snapshot->misfits, &campaign->misfits);
    FOR_EACH (target, &campaign->targets) {
        const Tree *tree = (*target)->tree;
        VEC_PUSH(project->arena, &snapshot->targets,
                 (TargetState){*target, tree_checkpoint(tree), tree->root->children.count,
                               copy_records(project, *target, earlier)});
    }
    return snapshot;
}

static void restore_target(Campaign *campaign, const TargetState *state) {
    Target *target = state->target;
    tree_rewind(target->tree, state->checkpoint);
    target->records.count = state->checkpoint.classes;
    memcpy(target->records.items, state->records, target->records.count * sizeof(Record));
    VEC_PUSH(campaign->arena, &campaign->targets, target);
    map_put_pair(campaign->arena, &campaign->by_name, target->name, &campaign->targets, target);
}

bool project_restore(Project *project, const Snapshot *snapshot) {
    Campaign *campaign = project->campaign;
    FOR_EACH (state, &snapshot->targets) {
        if (state->target->tree->root->children.count != state->disjuncts) {
            return false;
        }
    }
    // Constants that were reached since would stay in the suite's choice.
    if (campaign->axioms.constants.count != snapshot->constants) {
        return false;
    }
    while (campaign->targets.count) {
        project_unselect(project, VEC_LAST(&campaign->targets));
    }
    FOR_EACH (state, &snapshot->targets) {
        restore_target(campaign, state);
    }
    campaign->choice = snapshot->choice;
    campaign->misfits = (Tasks){0};
    VEC_APPEND(campaign->arena, &campaign->misfits, &snapshot->misfits);
    campaign->hit_deadline = snapshot->hit_deadline;
    project->steps.count = snapshot->steps;
    project->left_unknowns = snapshot->left_unknowns;
    return true;
}

Target *project_target(const Project *project, const Global *operation) {
    return map_get_pair(&project->campaign->by_name, operation, &project->campaign->targets);
}

void project_unselect(Project *project, Target *target) {
    Campaign *campaign = project->campaign;
    size_t kept = 0;
    FOR_EACH (other, &campaign->targets) {
        if (*other != target) {
            campaign->targets.items[kept++] = *other;
        }
    }
    campaign->targets.count = kept;
    map_put_pair(campaign->arena, &campaign->by_name, target->name, &campaign->targets, NULL);
}

bool class_was_tried(Task task) {
    const Record *record = target_record(task.target, task.class);
    return record->attempts && !record->is_put_off;
}

Status class_status(const Project *project, Task task) {
    return standing_outcome(project->campaign, task.target, task.class).status;
}

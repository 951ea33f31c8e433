// A snapshot copies what a campaign changes in place, and notes the length of what it only appends to.
#include "repl/project.h"

#include "campaign/standing.h"

typedef struct {
    Target *target;
    Checkpoint checkpoint;
    size_t frame;
    size_t disjuncts;
    VEC(Record) records;
} TargetState;

struct Snapshot {
    Arena *arena;
    VEC(TargetState) targets;
    size_t steps;
    bool left_unknowns;
    Choice choice;
    Tasks misfits;
    bool hit_deadline;
    size_t constants; // that the searches have reached
    size_t elements;  // that tactics have named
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

Snapshot *project_snapshot(const Project *project) {
    const Campaign *campaign = project->campaign;
    Arena *arena = arena_new();
    Snapshot *snapshot = NEW(arena, Snapshot);
    *snapshot = (Snapshot){.arena = arena,
                           .steps = project->steps.count,
                           .left_unknowns = project->left_unknowns,
                           .choice = campaign->choice,
                           .hit_deadline = campaign->hit_deadline,
                           .constants = campaign->axioms.constants.count,
                           .elements = theory_named_elements(campaign->theory)};
    VEC_APPEND(arena, &snapshot->misfits, &campaign->misfits);
    FOR_EACH (target, &campaign->targets) {
        const Tree *tree = (*target)->tree;
        TargetState state = {*target, tree_checkpoint(tree), frame_mark(tree->frame), tree->root->children.count, {0}};
        VEC_APPEND(arena, &state.records, &(*target)->records);
        VEC_PUSH(arena, &snapshot->targets, state);
    }
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    if (snapshot) {
        arena_free(snapshot->arena);
    }
}

static void restore_target(Campaign *campaign, const TargetState *state) {
    Target *target = state->target;
    tree_rewind(target->tree, state->checkpoint);
    frame_rewind(target->tree->frame, state->frame);
    target->records.count = 0;
    VEC_APPEND(campaign->arena, &target->records, &state->records);
    VEC_PUSH(campaign->arena, &campaign->targets, target);
    map_put_pair(campaign->arena, &campaign->by_name, target->name, &campaign->targets, target);
}

bool project_can_restore(const Project *project, const Snapshot *snapshot) {
    FOR_EACH (state, &snapshot->targets) {
        if (state->target->tree->root->children.count != state->disjuncts) {
            return false;
        }
    }
    return project->campaign->axioms.constants.count == snapshot->constants &&
           theory_named_elements(project->campaign->theory) == snapshot->elements;
}

void project_restore(Project *project, const Snapshot *snapshot) {
    Campaign *campaign = project->campaign;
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

// Opens and closes a campaign, and keeps its targets.
#include "campaign/ranges.h"
#include "campaign/settings.h"
#include "campaign/state.h"
#include "campaign/table.h"
#include "tactics/dnf.h"
#include "template/build.h"
#include "template/operations.h"

static const Frame *bare_frame(Theory *theory) {
    Schema *empty = NEW(theory_arena(theory), Schema);
    *empty = (Schema){.name = "axioms", .predicate = term_truth(theory_terms(theory), true)};
    return frame_new(theory, empty);
}

Campaign *campaign_open(const CampaignOptions *options, Arena *arena, Diagnostics *diagnostics) {
    const Specification *specification =
        options->specification ? options->specification
                               : specification_load(arena, &options->files, options->dialect, diagnostics);
    SolverOptions solver_options = options->solvers;
    solver_options.timeout = options->timeout;
    Solvers *solvers = specification ? solvers_find(solver_options, arena, diagnostics) : NULL;
    if (!solvers) {
        return NULL;
    }
    Campaign *campaign = NEW(arena, Campaign);
    *campaign = (Campaign){.arena = arena, .options = *options, .solvers = solvers};
    campaign->theory = theory_new(arena, specification);
    campaign->bare_frame = bare_frame(campaign->theory);
    campaign->crew = crew_new(campaign->theory, solvers, options->threads, options->observer, arena);
    if (!settings_read(campaign, diagnostics) || (options->partitions && !table_load(campaign, diagnostics))) {
        campaign_close(campaign, NULL);
        return NULL;
    }
    return campaign;
}

void campaign_close(Campaign *campaign, Text *statistics) {
    crew_dismiss(campaign->crew);
    if (statistics) {
        solvers_print_statistics(campaign->solvers, statistics);
    }
}

void campaign_set_deadline(Campaign *campaign, Deadline deadline) {
    campaign->options.deadline = deadline;
    campaign->is_cut_short = false;
}

Deadline campaign_search_deadline(const Campaign *campaign) {
    return deadline_within(deadline_within(campaign->options.deadline, campaign->options.timeout), campaign->patience);
}

bool campaign_must_stop(Campaign *campaign) {
    campaign->is_cut_short |= deadline_passed(campaign->options.deadline);
    return campaign->is_cut_short;
}

const char *campaign_reason_undecided(const Campaign *campaign) {
    const Deadline deadline = campaign->options.deadline;
    if (!campaign->is_cut_short) {
        return "it has not been tried yet";
    }
    return deadline.interrupted && *deadline.interrupted ? "the run was interrupted"
                                                         : "the run's time limit came first";
}

void campaign_run(Campaign *campaign, Job job) {
    campaign->is_cut_short |= !crew_run(campaign->crew, job, campaign->options.deadline);
}

Verdict campaign_ask(Campaign *campaign, const Template *template, const char *name, bool is_quick) {
    const Request request = {.name = string_format(campaign->arena, "%s_%zu", name, ++campaign->questions),
                             .deadline = campaign_search_deadline(campaign),
                             .is_quick = is_quick};
    const Verdict verdict = portfolio_decide(crew_alone(campaign->crew)->portfolio, template, request);
    campaign->hit_deadline |= verdict.hit_deadline;
    return verdict;
}

Theory *campaign_theory(const Campaign *campaign) {
    return campaign->theory;
}

Workbench campaign_workbench(Campaign *campaign, Tree *tree) {
    if (!campaign->partitions) {
        campaign->partitions = partitions_standard(campaign->theory);
    }
    return (Workbench){tree, campaign->partitions};
}

Record *target_record(Target *target, const Class *class) {
    while (target->records.count <= class->id) {
        VEC_PUSH(theory_arena(target->tree->theory), &target->records, (Record){0});
    }
    // A tree that was rewound gives its numbers to new classes.
    Record *record = &target->records.items[class->id];
    if (record->class != class) {
        *record = (Record){.class = class};
    }
    return record;
}

bool record_is_due(const Campaign *campaign, const Record *record) {
    return !record->attempts || (record->is_put_off && campaign->patience == 0);
}

Target *target_new(Campaign *campaign, const Global *name, TargetKind kind) {
    const Schema *schema = theory_schema(campaign->theory, name);
    FOR_EACH (invariant, &campaign->assumptions) {
        schema = schema_assuming(campaign->theory, schema, *invariant);
    }
    Target *target = NEW(campaign->arena, Target);
    *target = (Target){.name = name, .tree = tree_new(campaign->theory, schema), .kind = kind};
    if (campaign->int_range) {
        target->ranges = range_conjuncts(theory_terms(campaign->theory), &schema->variables, campaign->int_range);
    }
    return target;
}

static Target *add_target(Campaign *campaign, const Global *name, TargetKind kind) {
    Target *target = map_get_pair(&campaign->by_name, name, &campaign->targets);
    if (!target) {
        target = target_new(campaign, name, kind);
        VEC_PUSH(campaign->arena, &campaign->targets, target);
        map_put_pair(campaign->arena, &campaign->by_name, name, &campaign->targets, target);
    }
    return target;
}

Tree *campaign_add_operation(Campaign *campaign, const Global *name) {
    Tree *tree = add_target(campaign, name, TARGET_OPERATION)->tree;
    if (!tree->root->children.count && !campaign_must_stop(campaign)) {
        tree_add_dnf(tree, campaign->options.max_classes ? campaign->options.max_classes : DEFAULT_MAX_CLASSES,
                     campaign->options.deadline);
    }
    return tree;
}

Tree *campaign_add_schema(Campaign *campaign, const Global *name) {
    return add_target(campaign, name, TARGET_SCHEMA)->tree;
}

void campaign_prune(Campaign *campaign, const Tree *tree, const Class *class) {
    FOR_EACH (target, &campaign->targets) {
        if ((*target)->tree == tree) {
            target_record(*target, class)->is_pruned = true;
        }
    }
}

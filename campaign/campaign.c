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
    axioms_try_infinite_sets(campaign->theory, options->deadline);
    campaign->bare_frame = bare_frame(campaign->theory);
    campaign->crew = crew_new(campaign->theory, solvers, options->threads, options->observer, arena);
    if (!settings_read(campaign, diagnostics) || (options->partitions && !table_load(campaign, diagnostics))) {
        campaign_close(campaign, NULL);
        return NULL;
    }
    return campaign;
}

void campaign_close(Campaign *campaign, Text *statistics) {
    UNSTOPPABLE;
    crew_dismiss(campaign->crew);
    if (statistics) {
        solvers_print_statistics(campaign->solvers, statistics);
    }
}

void campaign_set_deadline(Campaign *campaign, Deadline deadline) {
    campaign->options.deadline = deadline;
    campaign->is_cut_short = false;
    campaign->unflattened = (Globals){0};
}

Deadline campaign_search_deadline(const Campaign *campaign) {
    return deadline_within(deadline_within(campaign->options.deadline, campaign->options.timeout), campaign->patience);
}

bool campaign_must_stop(Campaign *campaign) {
    campaign->is_cut_short |= deadline_passed(campaign->options.deadline);
    return campaign->is_cut_short;
}

const char *campaign_reason_undecided(const Campaign *campaign) {
    return campaign->is_cut_short ? deadline_cause(campaign->options.deadline) : "it has not been tried yet";
}

bool campaign_attempt(Campaign *campaign, void (*work)(void *context), void *context) {
    if (stop_attempt(STOP_PHASE, work, context)) {
        return true;
    }
    crew_abandon_alone(campaign->crew);
    campaign->is_cut_short = true;
    return false;
}

bool campaign_grow(Campaign *campaign, Tree *tree, void (*work)(void *context), void *context) {
    const Tree before = *tree;
    const size_t frame = frame_mark(tree->frame);
    if (campaign_attempt(campaign, work, context)) {
        return true;
    }
    UNSTOPPABLE;
    tree_rewind(tree, tree_checkpoint(&before));
    frame_rewind(tree->frame, frame);
    *tree = before;
    return false;
}

void campaign_run(Campaign *campaign, Job job) {
    campaign->is_cut_short |= !crew_run(campaign->crew, job, campaign->options.deadline);
}

typedef struct {
    Crew *crew;
    const Template *template;
    Request request;
    Verdict verdict;
} Asking;

static void ask(void *context) {
    Asking *asking = context;
    asking->verdict = portfolio_decide(crew_alone(asking->crew)->portfolio, asking->template, asking->request);
}

Verdict campaign_ask(Campaign *campaign, const Template *template, const char *name, bool is_quick) {
    const Request request = {.name = string_format(campaign->arena, "%s_%zu", name, ++campaign->questions),
                             .deadline = campaign_search_deadline(campaign),
                             .is_quick = is_quick};
    Asking asking = {campaign->crew, template, .request = request};
    if (!campaign_attempt(campaign, ask, &asking)) {
        asking.verdict = (Verdict){.reason = campaign_reason_undecided(campaign), .hit_deadline = true};
    }
    campaign->hit_deadline |= asking.verdict.hit_deadline;
    return asking.verdict;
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

typedef struct {
    Campaign *campaign;
    const Global *name;
    TargetKind kind;
    Target *target;
} Targeting;

static void flatten_target(void *context) {
    Targeting *t = context;
    t->target = target_new(t->campaign, t->name, t->kind);
}

Target *target_attempt(Campaign *campaign, const Global *name, TargetKind kind) {
    Targeting targeting = {campaign, name, kind, NULL};
    campaign_attempt(campaign, flatten_target, &targeting);
    return targeting.target;
}

static Tree *add_target(Campaign *campaign, const Global *name, TargetKind kind) {
    Target *target = map_get_pair(&campaign->by_name, name, &campaign->targets);
    if (target) {
        return target->tree;
    }
    UNSTOPPABLE;
    target = target_attempt(campaign, name, kind);
    if (!target) {
        VEC_PUSH(campaign->arena, &campaign->unflattened, name);
        return NULL;
    }
    VEC_PUSH(campaign->arena, &campaign->targets, target);
    map_put_pair(campaign->arena, &campaign->by_name, name, &campaign->targets, target);
    return target->tree;
}

typedef struct {
    const CampaignOptions *options;
    Tree *tree;
} Expanding;

static void add_dnf(void *context) {
    const Expanding *e = context;
    tree_add_dnf(e->tree, e->options->max_classes ? e->options->max_classes : DEFAULT_MAX_CLASSES,
                 e->options->deadline);
}

Tree *campaign_add_operation(Campaign *campaign, const Global *name) {
    Tree *tree = add_target(campaign, name, TARGET_OPERATION);
    if (tree && !tree->root->children.count && !campaign_must_stop(campaign)) {
        campaign_grow(campaign, tree, add_dnf, &(Expanding){&campaign->options, tree});
    }
    return tree;
}

Tree *campaign_add_schema(Campaign *campaign, const Global *name) {
    return add_target(campaign, name, TARGET_SCHEMA);
}

typedef struct {
    Campaign *campaign;
    const Strategy *strategy;
    Tree *tree;
    Class *class;
} Splitting;

static void split(void *context) {
    const Splitting *s = context;
    const Workbench bench = campaign_workbench(s->campaign, s->tree);
    strategy_apply(s->strategy, &bench, s->class);
}

bool campaign_split(Campaign *campaign, const Strategy *strategy, Tree *tree, Class *class) {
    return campaign_grow(campaign, tree, split, &(Splitting){campaign, strategy, tree, class});
}

void campaign_prune(Campaign *campaign, const Tree *tree, const Class *class) {
    FOR_EACH (target, &campaign->targets) {
        if ((*target)->tree == tree) {
            target_record(*target, class)->is_pruned = true;
        }
    }
}

// Opens and closes a campaign.
#include "campaign/constants/settings.h"
#include "campaign/state.h"
#include "campaign/table.h"
#include "template/build.h"

static const Frame *bare_frame(Theory *theory) {
    Schema *empty = NEW(theory_arena(theory), Schema);
    *empty = (Schema){.name = "axioms", .predicate = term_truth(theory_terms(theory), true)};
    return frame_new(theory, empty);
}

Campaign *campaign_open(const CampaignOptions *options, Arena *arena, Diagnostics *diagnostics) {
    const double start = clock_seconds();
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
    campaign->pool = pool_new(campaign->theory, solvers, options->threads, options->observer, arena);
    if (!settings_read(campaign, diagnostics) || (options->partitions && !table_load(campaign, diagnostics))) {
        campaign_close(campaign, NULL);
        return NULL;
    }
    solvers_note_time(solvers, "reading", start);
    return campaign;
}

void campaign_close(Campaign *campaign, Text *statistics) {
    UNSTOPPABLE;
    pool_close(campaign->pool);
    if (statistics) {
        solvers_print_statistics(campaign->solvers, statistics);
    }
}

void campaign_print_statistics(const Campaign *campaign, double output_start, Text *out) {
    solvers_note_time(campaign->solvers, "output", output_start);
    solvers_print_statistics(campaign->solvers, out);
}

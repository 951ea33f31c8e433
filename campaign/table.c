// Each fault that a table could have is a template, and a binding of it is the example that the warning shows.
#include "campaign/table.h"

#include "campaign/state.h"
#include "zparse/document/decode.h"

typedef struct {
    const Campaign *campaign;
    Obligations obligations;
    Outcome *outcomes;
} TableCheck;

static void try_obligation(const Worker *worker, size_t index, void *context) {
    const TableCheck *check = context;
    const Template *template = check->obligations.items[index].template;
    const Request request = {.name = string_format(worker->arena, "partitions_%zu", index + 1),
                             .deadline = campaign_search_deadline(check->campaign),
                             .is_quick = true};
    const Verdict verdict = portfolio_decide(worker->portfolio, template, request);
    check->outcomes[index].status = verdict.status;
    if (verdict.status == STATUS_COVERED) {
        check->outcomes[index].example = renderer_case(worker->renderer, template, verdict.witness, NULL);
    }
}

static const char *operands_text(const Case *example, Arena *arena) {
    Strings equations = {0};
    FOR_EACH (entry, &example->parts[PART_STATE]) {
        VEC_PUSH(arena, &equations, string_format(arena, "%s = %s", (*entry)->name, (*entry)->z.in[MARKUP_LATEX]));
    }
    return string_join(arena, &equations, "; ");
}

bool table_load(Campaign *campaign, Diagnostics *diagnostics) {
    const Source *source = decode_file(campaign->arena, campaign->options.partitions, (Span){0}, diagnostics);
    campaign->partitions = source ? partitions_read(campaign->theory, source, diagnostics) : NULL;
    if (!campaign->partitions) {
        return false;
    }
    TableCheck check = {campaign, partitions_obligations(campaign->partitions, campaign->arena), NULL};
    check.outcomes = NEW_ARRAY(campaign->arena, Outcome, check.obligations.count);
    pool_begin_stage(campaign->pool, "partitions", check.obligations.count);
    campaign_run(campaign, (Job){.count = check.obligations.count, .run = try_obligation, .context = &check});
    for (size_t i = 0; i < check.obligations.count; i++) {
        const Obligation *obligation = &check.obligations.items[i];
        const Outcome *outcome = &check.outcomes[i];
        if (outcome->status == STATUS_COVERED) {
            report_warning(diagnostics, obligation->span, "%s%s", obligation->fault,
                           obligation->is_gap ? ", so a remainder class will follow them" : "");
            report_note(diagnostics, (Span){0}, "for example where %s",
                        operands_text(outcome->example, campaign->arena));
        } else if (outcome->status == STATUS_UNKNOWN && !campaign->is_cut_short) {
            report_warning(diagnostics, obligation->span, "cannot tell whether %s", obligation->fault);
        } else if (outcome->status == STATUS_INFEASIBLE && obligation->is_gap) {
            partitions_trust(campaign->partitions, obligation->partition);
        }
    }
    return true;
}

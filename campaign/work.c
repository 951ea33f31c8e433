// A deadline that has passed is noted once, and every later step then leaves its work undone.
#include "campaign/state.h"

void campaign_set_deadline(Campaign *campaign, Deadline deadline) {
    campaign->options.deadline = deadline;
    campaign->is_cut_short = false;
    campaign->unflattened = (Globals){0};
}

Deadline campaign_search_deadline(const Campaign *campaign) {
    return deadline_within(deadline_within(campaign->options.deadline, campaign->options.timeout),
                           campaign->time_slice);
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
    pool_reset_own_worker(campaign->pool);
    campaign->is_cut_short = true;
    return false;
}

bool campaign_grow(Campaign *campaign, Tree *tree, void (*work)(void *context), void *context) {
    const Tree before = *tree;
    const size_t frame = frame_mark(tree->frame);
    const double start = clock_seconds();
    const bool is_grown = campaign_attempt(campaign, work, context);
    solvers_note_time(campaign->solvers, "splitting into classes", start);
    if (is_grown) {
        return true;
    }
    UNSTOPPABLE;
    tree_rewind(tree, tree_checkpoint(&before));
    frame_rewind(tree->frame, frame);
    *tree = before;
    return false;
}

void campaign_run(Campaign *campaign, Job job) {
    campaign->is_cut_short |= !pool_run(campaign->pool, job, campaign->options.deadline);
}

typedef struct {
    ThreadPool *pool;
    const Template *template;
    Request request;
    Verdict verdict;
} AskCall;

static void ask(void *context) {
    AskCall *asking = context;
    asking->verdict = portfolio_decide(pool_own_worker(asking->pool)->portfolio, asking->template, asking->request);
}

Verdict campaign_ask(Campaign *campaign, const Template *template, const char *name, bool is_quick) {
    return campaign_request(campaign, template, (Request){.name = name, .is_quick = is_quick});
}

Verdict campaign_request(Campaign *campaign, const Template *template, Request request) {
    request.name = campaign_question_name(campaign, request.name);
    request.deadline = campaign_search_deadline(campaign);
    AskCall asking = {campaign->pool, template, .request = request};
    if (!campaign_attempt(campaign, ask, &asking)) {
        asking.verdict = (Verdict){.reason = campaign_reason_undecided(campaign), .hit_deadline = true};
    }
    campaign->hit_deadline |= asking.verdict.hit_deadline;
    return asking.verdict;
}

Theory *campaign_theory(const Campaign *campaign) {
    return campaign->theory;
}

Arena *campaign_arena(const Campaign *campaign) {
    return campaign->arena;
}

const CampaignOptions *campaign_options(const Campaign *campaign) {
    return &campaign->options;
}

Solvers *campaign_solvers(const Campaign *campaign) {
    return campaign->solvers;
}

ThreadPool *campaign_pool(const Campaign *campaign) {
    return campaign->pool;
}

const Frame *campaign_bare_frame(const Campaign *campaign) {
    return campaign->bare_frame;
}

bool campaign_is_cut_short(const Campaign *campaign) {
    return campaign->is_cut_short;
}

void campaign_note_timeout(Campaign *campaign, bool has_fired) {
    campaign->hit_deadline |= has_fired;
}

const char *campaign_question_name(Campaign *campaign, const char *stem) {
    return string_format(campaign->arena, "%s_%zu", stem, ++campaign->questions);
}

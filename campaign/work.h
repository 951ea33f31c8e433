// How the steps of a campaign, and other layers, put questions to its solvers and keep to its deadline.
#pragma once

#include "campaign/constants/axioms.h"
#include "campaign/constants/choice.h"
#include "campaign/pool.h"
#include "campaign/target.h"

const CampaignOptions *campaign_options(const Campaign *campaign);
Solvers *campaign_solvers(const Campaign *campaign);
ThreadPool *campaign_pool(const Campaign *campaign);

// That of a schema without variables, for templates about constants alone.
const Frame *campaign_bare_frame(const Campaign *campaign);

// Whether the run's deadline has left work undone.
bool campaign_is_cut_short(const Campaign *campaign);

// Notes that a wall-clock limit has fired on a search, if it has, so that another run may differ.
void campaign_note_timeout(Campaign *campaign, bool has_fired);

// A name for the files of a question under --dump-smt, which no other question has.
const char *campaign_question_name(Campaign *campaign, const char *stem);

// Runs `work` as a phase that is abandoned if it runs on past the deadline (stop.h). False if it was.
bool campaign_attempt(Campaign *campaign, void (*work)(void *context), void *context);

// The same for work that adds to `tree`, which is then left as it was.
bool campaign_grow(Campaign *campaign, Tree *tree, void (*work)(void *context), void *context);

// The deadline of one search that starts now.
Deadline campaign_search_deadline(const Campaign *campaign);

// Whether the run's deadline has passed. Ask only when there is work to do, since it notes that work was left undone.
bool campaign_must_stop(Campaign *campaign);

// Why something that waits for a search is unknown.
const char *campaign_reason_undecided(const Campaign *campaign);

// Runs a job on the pool, and notes if the deadline left part of it undone.
void campaign_run(Campaign *campaign, Job job);

// Decides a template on the calling thread, between jobs. The verdict lives as long as the theory.
Verdict campaign_ask(Campaign *campaign, const Template *template, const char *name, bool is_quick);

// The same for any request. Its name gets a number, and its deadline is set here.
Verdict campaign_request(Campaign *campaign, const Template *template, Request request);

// Checks the axioms that nothing has reached, and reports each inconsistency once, as a finding. True if there is one.
// The specification then has no model, so that no case is one of it.
bool campaign_report_axioms(Campaign *campaign, Diagnostics *diagnostics);

// A suite without classes or conjectures, which says what it was made from and whether a limit cut it short.
Suite *campaign_blank_suite(const Campaign *campaign, SuiteKind kind, Arena *arena);

// What a campaign holds, for the files that make it up and for the layers that put their own questions to its solvers.
#pragma once

#include "campaign/campaign.h"
#include "campaign/constants/axioms.h"
#include "campaign/constants/choice.h"
#include "campaign/crew.h"

// Why an empty DNF class suggests that a guard is missing.
typedef enum { BLAME_NONE, BLAME_UNDEFINED, BLAME_NO_AFTER_STATE } Blame;

// What is known of one class by itself. The report adds what follows from its relatives.
typedef struct {
    const Class *class;
    size_t attempts; // 0 while it is undecided
    Outcome outcome;
    VEC(const Case *) further; // its cases after the first
    Conjuncts clash;           // as in the outcome; kept for a root or a DNF class
    Blame blame;
    bool is_pruned;  // by the user
    bool is_put_off; // its search was cut short to let others go first, or by the end of a run
    bool hit_deadline;
    double seconds; // that its last search took

    size_t choice;    // the version of the suite's constants that it was decided under
    bool was_misfit;  // the choice has been revised for it, or that was tried
    bool was_retried; // it is empty, and its branches have been given other classes
    bool was_split;   // by the strategy
} Record;

// An operation to be tested, a schema to be solved, or an operation's dead branch to be tried alone.
typedef enum { TARGET_OPERATION, TARGET_SCHEMA, TARGET_BRANCH } TargetKind;

typedef struct Target {
    const Global *name;
    Tree *tree;
    TargetKind kind;
    Conjuncts ranges;    // what --int-range says of its variables
    VEC(Record) records; // by Class.id; see target_record

    struct Target *outside;            // its negative classes, or NULL
    const char *vacuity;               // of such a target: why its being empty shows nothing, or NULL
    const AxiomGroup *blocking_axioms; // inconsistent ones that it depends on, or NULL
} Target;

// A class of a target.
typedef struct Task {
    Target *target;
    const Class *class;
} Task;

typedef VEC(Task) Tasks;
typedef VEC(Target *) Targets;

struct Campaign {
    Arena *arena;
    CampaignOptions options;
    Theory *theory;
    Solvers *solvers;
    Crew *crew;
    const Frame *bare_frame; // of a schema without variables, for templates about constants alone
    Partitions *partitions;  // NULL until a tactic needs them

    Conjuncts settings;    // from --set
    Globals assumptions;   // from --assume
    const Term *int_range; // from --int-range, or NULL

    Targets targets;
    Targets branches; // named branches that were found dead, each as a target of its own
    Map by_name;      // from a Global to its place in either list, under the list
    VEC(LeftOut) left_out;
    Globals unflattened; // selected, but the deadline came before they were targets

    Axioms axioms;
    Choice choice;
    Tasks misfits; // the classes that the choice was revised for

    size_t questions;  // that campaign_ask has put, which keeps their dumped queries apart
    double patience;   // seconds for one class before it is put off; 0 for as long as the timeout allows
    bool hit_deadline; // a wall-clock limit has fired on a search
    bool is_cut_short; // the run's deadline left work undone
};

// The record of a class. It moves when the tree has grown, so while threads work, only existing ones may be asked for.
Record *target_record(Target *target, const Class *class);

// Whether a search for the class should be started: it has had none, or one that was cut short.
bool record_is_due(const Campaign *campaign, const Record *record);

// A target that is in no list yet, and whose tree is only its root.
Target *target_new(Campaign *campaign, const Global *name, TargetKind kind);

// The same as an attempt: NULL if it was abandoned.
Target *target_attempt(Campaign *campaign, const Global *name, TargetKind kind);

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

// Runs a job on the crew, and notes if the deadline left part of it undone.
void campaign_run(Campaign *campaign, Job job);

// Decides a template on the calling thread, between jobs. The verdict lives as long as the theory.
Verdict campaign_ask(Campaign *campaign, const Template *template, const char *name, bool is_quick);

// Checks the axioms that nothing has reached, and reports each inconsistency once, as a finding. True if there is one.
// The specification then has no model, so that no case is one of it.
bool campaign_report_axioms(Campaign *campaign, Diagnostics *diagnostics);

// A suite without classes or conjectures, which says what it was made from and whether a limit cut it short.
Suite *campaign_blank_suite(const Campaign *campaign, SuiteKind kind, Arena *arena);

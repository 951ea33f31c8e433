// Checks the axioms once, in independent groups, so that an inconsistency is reported as itself.
#pragma once

#include "campaign/campaign.h"
#include "support/map.h"

typedef struct AxiomGroup {
    const Template *template; // axioms that share constants or a given set's extent, and no other conjunct
    bool is_reached;          // some template of the campaign holds one of them
    bool is_checked;
    bool is_set_aside; // as unsettled
    bool hit_deadline;
    Status status;
    Conjuncts clash; // if they are inconsistent
    Outcome outcome; // likewise: that of a class which they block
} AxiomGroup;

typedef struct {
    VEC(AxiomGroup *) groups;
    VEC(const AxiomGroup *) inconsistent;
    VEC(const AxiomGroup *) unsettled; // neither satisfied nor refuted, and set aside
    Map by_axiom;
    TermList constants; // that are reached
    Map is_reached;
} AxiomChecks;

// Looks for a model with infinite given sets of each group of axioms that may limit their sizes. Where there is one, a
// template that only holds elements of those sets can leave the group out. It asks no solver, so that every command
// makes the same templates.
void axioms_try_infinite_sets(Theory *theory, Deadline deadline);

// Notes that `template` depends on its axioms and constants.
void axioms_reach(Campaign *campaign, const Template *template);

// Checks the groups that are reached and not checked yet. False if one is inconsistent: templates then draw in fewer
// axioms than before, so make them and ask again.
bool axioms_check_reached(Campaign *campaign);

// Sets aside the reached groups that could be neither satisfied nor refuted, so that an axiom about a constant that an
// operation never uses does not cost it every case. True if there was one: make the templates and ask again.
bool axioms_set_aside_unsettled(Campaign *campaign);

// The axioms that `template`, a class of `operation`, lacks only because they were set aside as unsettled. Its cases
// assume them.
Conjuncts axioms_assumed(const Campaign *campaign, const Template *operation, const Template *template, Arena *arena);

// Checks the others, briefly.
void axioms_check_unreached(Campaign *campaign);

// The group whose inconsistency makes `template` empty, or NULL.
const AxiomGroup *axioms_blocking(const Campaign *campaign, const Template *template);

// How many groups have been found inconsistent.
size_t axioms_inconsistencies(const Campaign *campaign);

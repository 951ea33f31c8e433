// Each fault is reported once, at its cause: an operation that inconsistent axioms block gets no finding of its own,
// and a branch that cannot run even alone gets no warnings besides.
#include "campaign/report/review.h"

#include "campaign/branches.h"
#include "campaign/negative.h"
#include "campaign/standing.h"
#include "campaign/state.h"
#include "template/operations.h"

enum { MOST_CITED = 5, MOST_NAMED = 5 };

typedef struct {
    const Campaign *campaign;
    Suite *suite;
    Arena *arena;
    Diagnostics *diagnostics;
    Map reported; // schemas that can never run, and conjuncts that were blamed
} Review;

PRINTF_LIKE(6, 7)
static void notify(const Review *r, NoticeLevel level, const char *kind, const Target *target, Span span,
                   const char *format, ...) {
    static void (*const reports[])(Diagnostics *, Span, const char *, ...) = {report_note, report_warning,
                                                                              report_finding};
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_vformat(r->arena, format, arguments);
    va_end(arguments);
    VEC_PUSH(r->arena, &r->suite->notices,
             (Notice){level, kind, target ? target->name->name : NULL, place_of(span), message});
    reports[level](r->diagnostics, span, "%s", message);
}

// Shows the conjuncts of a clash, but for those within `shown`.
static void cite(const Review *r, const Conjuncts *clash, Span shown) {
    static const char *const nouns[] = {"axiom", "invariant", "condition", "effect", "condition", "setting"};
    size_t cited = 0;
    Map seen = {0}; // an invariant may clash on both states, and is shown once
    FOR_EACH (conjunct, clash) {
        const Span span = conjunct->span;
        const bool is_shown =
            span.source == shown.source && span.offset >= shown.offset && span.offset < shown.offset + shown.length;
        const bool is_new = span.source && !is_shown && map_add(r->arena, &seen, span_start(span));
        if (is_new && cited < MOST_CITED) {
            report_note(r->diagnostics, span, "%s this %s%s", cited ? "and" : "because of",
                        conjunct->is_declaration ? "declaration" : nouns[conjunct->role],
                        conjunct->schema ? string_format(r->arena, " of %s", conjunct->schema) : "");
        }
        cited += is_new;
    }
    if (cited > MOST_CITED) {
        report_note(r->diagnostics, (Span){0}, "and %zu more", cited - MOST_CITED);
    }
}

static const char *some_names(const Review *r, Strings names) {
    const size_t others = names.count > MOST_NAMED ? names.count - MOST_NAMED : 0;
    names.count -= others;
    const char *listed = string_join(r->arena, &names, ", ");
    return others ? string_format(r->arena, "%s and %zu more", listed, others) : listed;
}

static void review_group(const Review *r, const AxiomGroup *group) {
    Strings blocked = {0};
    FOR_EACH (target, &r->campaign->targets) {
        if ((*target)->blocking_axioms == group) {
            VEC_PUSH(r->arena, &blocked, (*target)->name->name);
        }
    }
    const Span span = VEC_LAST(&group->clash).span;
    notify(r, NOTICE_FINDING, "inconsistent-axioms", NULL, span, "the axioms are inconsistent%s%s",
           blocked.count ? ", which blocks " : "", some_names(r, blocked));
    cite(r, &group->clash, span);
}

void review_axioms(const Campaign *campaign, Suite *suite, Arena *arena, Diagnostics *diagnostics) {
    const Review review = {campaign, suite, arena, diagnostics, {0}};
    FOR_EACH (group, &campaign->axioms.inconsistent) {
        review_group(&review, *group);
    }
    FOR_EACH (group, &campaign->axioms.unsettled) {
        Strings names = {0};
        FOR_EACH (constant, &(*group)->template->variables) {
            VEC_PUSH(arena, &names, constant->symbol->name);
        }
        notify(&review, NOTICE_WARNING, "unsettled-axioms", NULL, VEC_LAST(&(*group)->template->conjuncts).span,
               "the axioms about %s could be neither satisfied nor refuted; a case assumes those about constants "
               "that its operation does not use",
               some_names(&review, names));
    }
}

static const char *blame_text(Blame blame) {
    static const char *const texts[] = {"", ": it could hold only where a term is undefined",
                                        ": no after-state and outputs satisfy it"};
    return texts[blame];
}

// False if that has been said before.
static bool report_never_runs(Review *r, const Target *target, const Target *within, const Record *record) {
    if (!map_add(r->arena, &r->reported, target->name)) {
        return false;
    }
    notify(r, NOTICE_FINDING, "never-runs", within, target->name->span, "%s%s can never run%s", target->name->name,
           within == target ? "" : string_format(r->arena, ", a branch of %s,", within->name->name),
           blame_text(record->blame));
    cite(r, &record->clash, (Span){0});
    return true;
}

// The conjunct that a missing guard would protect.
static const Conjunct *culprit(const Record *record) {
    const Conjunct *best = NULL;
    FOR_EACH (conjunct, &record->clash) {
        const bool is_own = conjunct->role == ROLE_GUARD || conjunct->role == ROLE_EFFECT;
        const bool fits = record->blame == BLAME_UNDEFINED ? !conjunct->term->is_total : conjunct->role == ROLE_EFFECT;
        if (fits && (!best || (is_own && !conjunct->is_declaration))) {
            best = conjunct;
        }
    }
    return best ? best : record->clash.items;
}

static void report_blame(Review *r, const Target *target, const Record *record) {
    const Conjunct *conjunct = culprit(record);
    if (!conjunct || map_get_pair(&r->reported, conjunct->term, target)) {
        return;
    }
    map_put_pair(r->arena, &r->reported, conjunct->term, target, target);
    const bool is_undefined = record->blame == BLAME_UNDEFINED;
    notify(r, NOTICE_WARNING, is_undefined ? "undefined" : "no-after-state", target, conjunct->span,
           "%s is empty only because %s; a guard is probably missing", record->class->name,
           is_undefined ? "this is undefined there" : "no after-state and outputs satisfy it");
    cite(r, &record->clash, conjunct->span);
}

// The record of the first class that takes a branch, or NULL.
static const Record *class_taking(Target *target, const WrittenDisjunct *branch) {
    FOR_EACH (class, &target->tree->root->children) {
        FOR_EACH (id, &(*class)->disjuncts) {
            if (*id == branch->id) {
                return target_record(target, *class);
            }
        }
    }
    return NULL;
}

// Reports each dead branch that is a finding. The blame of its classes then needs no warning.
static void review_named_branches(Review *r, Target *target, const WrittenDisjuncts *dead, Map *explained) {
    FOR_EACH (branch, dead) {
        Target *alone = branches_alone(r->campaign, *branch);
        const Record *record = alone ? target_record(alone, alone->tree->root) : NULL;
        if (record && record->outcome.status == STATUS_INFEASIBLE) {
            report_never_runs(r, alone, target, record);
            map_add(r->arena, explained, *branch);
        }
    }
}

static bool is_explained(const Target *target, const Class *class, const Map *explained) {
    FOR_EACH (id, &class->disjuncts) {
        if (map_get(explained, target->tree->disjuncts.items[*id])) {
            return true;
        }
    }
    return false;
}

static void report_dead_branch(const Review *r, Target *target, const WrittenDisjunct *branch) {
    const Record *record = class_taking(target, branch);
    notify(r, NOTICE_WARNING, "dead-branch", target, branch->span, "%s never takes %s", target->name->name,
           branch->schema ? string_format(r->arena, "its branch %s", branch->schema) : "this branch");
    if (record && record->blame == BLAME_NONE) {
        cite(r, &record->clash, branch->span);
    }
}

static void explain_empty_root(Review *r, Target *target) {
    const Class *root = target->tree->root;
    const Record *own = target_record(target, root);
    const Record *first = target_record(target, root->children.count ? root->children.items[0] : root);
    const bool is_whole = own->clash.count || root->children.count == 1;
    if (report_never_runs(r, target, target, own->clash.count || !is_whole ? own : first) && !is_whole) {
        report_note(r->diagnostics, (Span){0}, "each of its %zu classes is empty, %s for example", root->children.count,
                    first->class->name);
        cite(r, &first->clash, (Span){0});
    }
}

static void review_operation(Review *r, Target *target) {
    const Class *root = target->tree->root;
    const WrittenDisjuncts dead = branches_dead(r->campaign, target, r->arena);
    Map explained = {0};
    review_named_branches(r, target, &dead, &explained);
    if (standing_outcome(r->campaign, target, root).status == STATUS_INFEASIBLE) {
        explain_empty_root(r, target);
        return;
    }
    FOR_EACH (branch, &dead) {
        if (!map_get(&explained, *branch)) {
            report_dead_branch(r, target, *branch);
        }
    }
    FOR_EACH (class, &root->children) {
        const Record *record = target_record(target, *class);
        if (record->blame != BLAME_NONE && !is_explained(target, *class, &explained)) {
            report_blame(r, target, record);
        }
    }
}

static void review_totality(const Review *r, const Target *target) {
    bool is_unguarded = false;
    bool is_stuck = false;
    FOR_EACH (record, &target->outside->records) {
        if (record->outcome.example && !record->outcome.example->assumed.count) {
            *(negative_lacks_results(record->class) ? &is_stuck : &is_unguarded) = true;
        }
    }
    if (is_unguarded || is_stuck) {
        notify(r, NOTICE_NOTE, "not-total", target, target->name->span, "%s is not total: for some inputs %s%s%s",
               target->name->name, is_unguarded ? "no guard holds" : "",
               is_unguarded && is_stuck ? ", and for others " : "",
               is_stuck ? "a guard holds but no after-state and outputs exist" : "");
    }
}

static bool is_assumed(const Campaign *campaign, const Global *invariant) {
    FOR_EACH (assumed, &campaign->assumptions) {
        if (*assumed == invariant) {
            return true;
        }
    }
    return false;
}

void review_operations(const Campaign *campaign, Suite *suite, Arena *arena, Diagnostics *diagnostics) {
    Review review = {campaign, suite, arena, diagnostics, {0}};
    const Globals invariants = theory_unused_invariants(campaign->theory, arena);
    FOR_EACH (invariant, &invariants) {
        if (!is_assumed(campaign, *invariant)) {
            notify(&review, NOTICE_NOTE, "unused-invariant", NULL, (*invariant)->span,
                   "%s looks like an invariant, but no operation includes it; --assume %s imposes it",
                   (*invariant)->name, (*invariant)->name);
        }
    }
    FOR_EACH (target, &campaign->targets) {
        if ((*target)->tree->covers_branches) {
            notify(&review, NOTICE_WARNING, "too-many-classes", *target, (*target)->name->span,
                   "%s has more DNF classes than --max-classes allows, so each branch is covered at least once "
                   "instead of each combination",
                   (*target)->name->name);
        }
        if ((*target)->kind == TARGET_OPERATION && !(*target)->blocking_axioms) {
            review_operation(&review, *target);
        }
        if ((*target)->outside) {
            review_totality(&review, *target);
        }
    }
}

// Cells form a union-find structure whose links carry reasons. A child never changes its parent's cells: it puts
// its own copies in front of them.
#include "zeval/analysis/knowledge.h"

#include "support/tunables.h"

bool may_infer(Analysis *analysis) {
    return ++analysis->steps < TUNE_ANALYSIS_STEPS && !analysis->is_refuted;
}

const Reason *both_reasons(Analysis *analysis, const Reason *left, const Reason *right) {
    if (!left || !right || left == right) {
        return left ? left : right;
    }
    return arena_copy(analysis->arena, &(Reason){.left = left, .right = right}, 1, sizeof(Reason));
}

void add_reason(Analysis *analysis, const Reason **why, const Reason *more) {
    *why = both_reasons(analysis, *why, more);
}

const Reason *literal_reason(const Analysis *analysis, const Term *predicate) {
    const Reason *reason = NULL;
    for (; analysis && !reason; analysis = analysis->parent) {
        reason = map_get(&analysis->reasons, predicate);
    }
    return reason;
}

const ValueCell *cell_at(const Analysis *analysis, const Term *leader) {
    static const ValueCell blank = {0};
    const ValueCell *cell = NULL;
    for (; analysis && !cell; analysis = analysis->parent) {
        cell = map_get(&analysis->cells, leader);
    }
    return cell ? cell : &blank;
}

void set_cell(Analysis *analysis, const Term *leader, ValueCell cell) {
    map_put(analysis->arena, &analysis->cells, leader, arena_copy(analysis->arena, &cell, 1, sizeof cell));
    analysis->has_changed = true;
    analysis->changes++;
}

const Term *leader_of(Analysis *analysis, const Term *term, const Reason **why) {
    term = term_unfold(term);
    for (const ValueCell *cell = cell_at(analysis, term); cell->leader; cell = cell_at(analysis, term)) {
        add_reason(analysis, why, cell->joined);
        term = cell->leader;
    }
    return term;
}

const Link *links_of(Analysis *analysis, const Term *term, const Reason **why) {
    return cell_at(analysis, leader_of(analysis, term, why))->links;
}

static const Link *prepend(Analysis *analysis, Link link, const Link *rest) {
    link.next = rest;
    return arena_copy(analysis->arena, &link, 1, sizeof link);
}

static const Link *prepend_all(Analysis *analysis, const Link *links, const Reason *reason, const Link *rest) {
    for (const Link *link = links; link && may_infer(analysis); link = link->next) {
        Link moved = *link;
        add_reason(analysis, &moved.reason, reason);
        rest = prepend(analysis, moved, rest);
    }
    return rest;
}

void add_link(Analysis *analysis, const Term *atom, size_t side, const Reason *reason) {
    const Term *leader = leader_of(analysis, atom->args[side], &reason);
    ValueCell cell = *cell_at(analysis, leader);
    const Link **list = atom->op == TERM_NOT_EQUAL ? &cell.unequal : &cell.links;
    *list = prepend(analysis, (Link){.atom = atom, .side = side, .reason = reason}, *list);
    set_cell(analysis, leader, cell);
}

// How much a term's structure tells. The one that tells most leads, so that it serves the whole cell.
static int eloquence(const Term *term) {
    const bool is_view =
        term->op == TERM_DOMAIN || term->op == TERM_CODOMAIN || term->op == TERM_APPLY || term->op == TERM_SELECT;
    return !term->symbols.count ? 3 : term_is_symbol(term) ? 0 : is_view ? 1 : 2;
}

void join_cells(Analysis *analysis, const Term *a, const Term *b, const Reason *reason) {
    a = leader_of(analysis, a, &reason);
    b = leader_of(analysis, b, &reason);
    if (a == b) {
        return;
    }
    const Term *leader = eloquence(b) > eloquence(a) ? b : a;
    const Term *follower = leader == a ? b : a;
    const ValueCell old = *cell_at(analysis, follower);
    ValueCell cell = *cell_at(analysis, leader);
    cell.links = prepend_all(analysis, old.links, reason, cell.links);
    cell.unequal = prepend_all(analysis, old.unequal, reason, cell.unequal);
    set_cell(analysis, leader, cell);
    set_cell(analysis, follower, (ValueCell){.leader = leader, .joined = reason});
    if (old.has_range) {
        Range range = old.range;
        add_reason(analysis, &range.reason, reason);
        restrict_term(analysis, leader, range);
    }
}

void refute(Analysis *analysis, const Reason *reason) {
    if (!analysis->is_refuted) {
        analysis->is_refuted = true;
        analysis->refutation = reason;
    }
}

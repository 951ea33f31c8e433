// A *move* notes edits at some sites, and the values are then put together again. Most classes tie values to one
// another, so most moves change several sites in step: all that are equal, all above a number, or all that hold a key.
#include "campaign/quality/variation.h"

#include "campaign/quality/merit.h"
#include "support/hash.h"
#include "support/tunables.h"
#include "template/declared.h"
#include "zeval/sets/sets.h"

typedef struct {
    const Value *value; // in place of the site's, or NULL
    const Value *extra; // of a collection: one more member
    bool is_dropped;    // from its collection
    bool is_touched;    // it or a site inside it has an edit
} Edit;

typedef struct {
    Variation *v;
    Evaluator *e;
    const Sites *sites;
    Edit *edits;

    // For copying members: each that holds the atom `original` gets a twin with `copy` in its place.
    const Site *original;
    const Value *copy;
} PendingEdits;

static size_t roll(Variation *v, size_t sides) {
    v->random_state = hash_mix(v->random_state, sides);
    return (size_t)(v->random_state >> 16) % sides;
}

static Integer step(Variation *v) {
    const int64_t length = 1 + (int64_t)roll(v, TUNE_INTEGER_STEP);
    return integer_of(roll(v, 3) ? length : -length);
}

static Edit *edit(const PendingEdits *d, const Site *site) {
    const int place = (int)(site - d->sites->items);
    for (int i = place; i != NO_SITE; i = d->sites->items[i].parent) {
        d->edits[i].is_touched = true;
    }
    return &d->edits[place];
}

// Any site of the same type, or NULL.
static const Site *peer(const PendingEdits *d, const Type *type) {
    const Site *chosen = NULL;
    size_t count = 0;
    FOR_EACH (site, d->sites) {
        chosen = site->type->hash == type->hash && !roll(d->v, ++count) ? site : chosen;
    }
    return chosen;
}

static const Value *present_value(const PendingEdits *d, const Term *expression) {
    return machine_value(d->v->machine, machine_compile(d->v->machine, expression));
}

static const Value *invent_number(const PendingEdits *d, const Term *shape) {
    Evaluator *e = d->e;
    const int64_t size = 2 + (int64_t)roll(d->v, TUNE_INVENTED_NUMBERS);
    Integer number = integer_of(roll(d->v, 4) ? size : -size);
    const Value *set = shape ? present_value(d, shape) : NULL;
    Intervals allowed = {0};
    if (set && as_intervals(e, set, TUNE_SHORT_LIST, &allowed) && allowed.count &&
        !intervals_contain(allowed, number)) {
        const Interval hull = intervals_hull(allowed);
        Integer offset = integer_of(size);
        if (intervals_are_finite(allowed)) {
            offset = integer_modulo(e->arena, offset, intervals_size(e->arena, allowed));
        }
        number = intervals_nearest(allowed, hull.has_low ? integer_add(e->arena, hull.low, offset) : number);
    }
    return make_integer(e, number);
}

static const Value *new_element(const PendingEdits *d, const Type *given) {
    const size_t size = carrier_size(d->e, given);
    return make_element(d->e, given, size ? roll(d->v, size) : d->v->next_element++);
}

static const Value *checked_branch(Evaluator *e, const Type *type, size_t index, const Value *payload) {
    const Value *domain = payload ? branch_domain(e, type, index) : NULL;
    return domain && is_member(e, payload, domain) == BELIEF_TRUE ? make_branch(e, index, payload) : NULL;
}

static const Value *collection_of(Evaluator *e, const Site *site, Values members) {
    const Type *type = site->type->element;
    return site->kind == SITE_SEQUENCE ? make_sequence(e, type, members.items, members.count)
                                       : make_set(e, type, members);
}

static const Value *invent(const PendingEdits *d, Site site, size_t depth);

static const Value *invent_branch(const PendingEdits *d, const Type *type, size_t depth) {
    const size_t index = roll(d->v, type->free->branches.count);
    const Site payload = {.type = type->free->branches.items[index].payload};
    return payload.type ? checked_branch(d->e, type, index, invent(d, payload, depth + 1))
                        : make_branch(d->e, index, NULL);
}

static const Value *invent_collection(const PendingEdits *d, Site site, size_t depth) {
    const Space *space = declared_space(site.shape);
    site.kind = space && space->is_sequence ? SITE_SEQUENCE : SITE_SET;
    Values members = {0};
    for (size_t count = 1 + roll(d->v, 2); count; count--) {
        const Value *member = invent(d, site_member(&site), depth + 1);
        if (member) {
            VEC_PUSH(d->e->arena, &members, member);
        }
    }
    return collection_of(d->e, &site, members);
}

static const Value *invent_record(const PendingEdits *d, const Site *site, size_t depth) {
    const Value **parts = NEW_ARRAY(d->e->arena, const Value *, site->type->count);
    for (size_t i = 0; i < site->type->count; i++) {
        parts[i] = invent(d, site_part(site, i), depth + 1);
        if (!parts[i]) {
            return NULL;
        }
    }
    return make_record(d->e, parts, site->type->count);
}

// A value that might suit the site, or NULL. It is often one that is in use, since invariants tend to ask for that.
static const Value *invent(const PendingEdits *d, Site site, size_t depth) {
    const Site *other = roll(d->v, site.is_key ? 2 : 4) ? NULL : peer(d, site.type);
    if (other || depth > TUNE_INVENTED_DEPTH) {
        return other ? other->value : NULL;
    }
    switch (site.type->kind) {
    case TYPE_INTEGER:
        return invent_number(d, site.shape);
    case TYPE_GIVEN:
        return new_element(d, site.type);
    case TYPE_FREE:
        return invent_branch(d, site.type, depth);
    case TYPE_SET:
        return invent_collection(d, site, depth);
    default:
        return invent_record(d, &site, depth);
    }
}

static void replace(PendingEdits *d, const Site *site) {
    edit(d, site)->value = invent(d, *site, 0);
}

static void replace_equals(PendingEdits *d, const Site *site) {
    const Value *value = invent(d, *site, 0);
    FOR_EACH (other, d->sites) {
        if (sites_are_equal(other, site)) {
            edit(d, other)->value = value;
        }
    }
}

// This also moves an element to another place in the order of a set.
static void exchange(PendingEdits *d, const Site *site) {
    const Site *partner = peer(d, site->type);
    FOR_EACH (other, d->sites) {
        if (sites_are_equal(other, site) != sites_are_equal(other, partner)) {
            edit(d, other)->value = sites_are_equal(other, site) ? partner->value : site->value;
        }
    }
}

static void add_to(PendingEdits *d, const Site *site, Integer amount) {
    edit(d, site)->value = make_integer(d->e, integer_add(d->e->arena, site->value->integer, amount));
}

// Keeps the order of all numbers, and most differences.
static void shift(PendingEdits *d, const Site *site) {
    const Integer amount = step(d->v);
    const int side = roll(d->v, 4) ? integer_sign(amount) : -integer_sign(amount);
    FOR_EACH (other, d->sites) {
        if (other->type->kind == TYPE_INTEGER && value_compare(other->value, site->value) * side >= 0) {
            add_to(d, other, amount);
        }
    }
}

// Keeps a sum or a difference.
static void trade(PendingEdits *d, const Site *site) {
    const Integer amount = step(d->v);
    add_to(d, peer(d, site->type), roll(d->v, 2) ? amount : integer_negate(d->e->arena, amount));
    add_to(d, site, amount);
}

static void approach(PendingEdits *d, const Site *site) {
    const TermList *numbers = &d->v->numbers;
    const Value *goal = numbers->count ? present_value(d, numbers->items[roll(d->v, numbers->count)]) : NULL;
    if (goal) {
        const Integer offset = integer_of(roll(d->v, 2) ? 0 : (int64_t)roll(d->v, 3) - 1);
        edit(d, site)->value = make_integer(d->e, integer_add(d->e->arena, goal->integer, offset));
    }
}

// Gives a key a twin in every collection, which keeps equal domains equal.
static void clone(PendingEdits *d, const Site *site) {
    d->original = site;
    d->copy = site->type->kind == TYPE_GIVEN ? new_element(d, site->type) : invent(d, *site, 0);
    FOR_EACH (other, d->sites) {
        if (d->copy && sites_are_equal(other, site) && other->parent != NO_SITE) {
            edit(d, other);
        }
    }
}

static void grow(PendingEdits *d, const Site *site) {
    edit(d, site)->extra = invent(d, site_member(site), 0);
}

// For collections that must have one domain, or one length. The same random state gives them the same key.
static void grow_alike(PendingEdits *d, const Site *site) {
    const Variation before = *d->v;
    size_t next_element = before.next_element;
    FOR_EACH (other, d->sites) {
        if (other->kind == site->kind && other->parent == site->parent && other->value->count == site->value->count) {
            *d->v = before;
            grow(d, other);
            next_element = d->v->next_element > next_element ? d->v->next_element : next_element;
        }
    }
    d->v->next_element = next_element;
}

// For a collection that a number counts, or limits.
static void grow_with_number(PendingEdits *d, const Site *site) {
    const Site *number = peer(d, type_integer());
    FOR_EACH (other, d->sites) {
        if (other->type->kind == TYPE_INTEGER && other->parent == NO_SITE && (other == number || roll(d->v, 2))) {
            add_to(d, other, integer_of(1));
        }
    }
    grow(d, site);
}

static void clone_key(PendingEdits *d, const Site *site) {
    const Site *end = d->sites->items + site->end;
    const Site *inner = end > site + 1 ? site + 1 + roll(d->v, (size_t)(end - site - 1)) : end;
    while (inner < end && (inner->kind != SITE_ATOM || !(inner->is_key || site->kind == SITE_SEQUENCE))) {
        inner++;
    }
    (inner < end ? clone : grow)(d, inner < end ? inner : site);
}

static void shrink(PendingEdits *d, const Site *site) {
    const Site *member = site + 1;
    for (size_t skipped = site->value->count ? roll(d->v, site->value->count) : 0; skipped; skipped--) {
        member = d->sites->items + member->end;
    }
    if (site->value->count) {
        edit(d, member)->is_dropped = true;
    }
}

static const Value *assemble(const PendingEdits *d, const Site *site, bool is_twin);

static void add_member(const PendingEdits *d, const Site *member, bool is_twin, Values *members) {
    const Edit *change = &d->edits[member - d->sites->items];
    const Value *value = change->is_dropped ? NULL : assemble(d, member, is_twin);
    if (value) {
        VEC_PUSH(d->e->arena, members, value);
    }
}

static bool is_keyed_by_original(const PendingEdits *d, const Site *member) {
    const bool is_item = d->sites->items[member->parent].kind == SITE_SEQUENCE;
    for (const Site *site = member; d->copy && site < d->sites->items + member->end;) {
        if ((site->is_key || is_item) && sites_are_equal(site, d->original)) {
            return true;
        }
        site = site->kind == SITE_COMPOUND ? site + 1 : d->sites->items + site->end;
    }
    return false;
}

static const Value *assemble_collection(const PendingEdits *d, const Site *site, bool is_twin) {
    const Value *extra = d->edits[site - d->sites->items].extra;
    Values members = {0};
    for (const Site *member = site + 1; member < d->sites->items + site->end; member = d->sites->items + member->end) {
        add_member(d, member, is_twin, &members);
        if (!is_twin && is_keyed_by_original(d, member)) {
            add_member(d, member, true, &members);
        }
    }
    if (extra) {
        VEC_PUSH(d->e->arena, &members, extra);
        const size_t place = roll(d->v, members.count);
        VEC_LAST(&members) = members.items[place];
        members.items[place] = extra;
    }
    return collection_of(d->e, site, members);
}

// The site's value with all its edits, or NULL.
static const Value *assemble(const PendingEdits *d, const Site *site, bool is_twin) {
    const Edit *change = &d->edits[site - d->sites->items];
    if (is_twin && sites_are_equal(site, d->original)) {
        return d->copy;
    }
    if (change->value || !change->is_touched || site->kind == SITE_ATOM || site->kind == SITE_VAST) {
        return change->value ? change->value : site->value;
    }
    if (site->kind != SITE_COMPOUND) {
        return assemble_collection(d, site, is_twin);
    }
    Values parts = {0};
    for (const Site *part = site + 1; part < d->sites->items + site->end; part = d->sites->items + part->end) {
        const Value *value = assemble(d, part, is_twin);
        if (!value) {
            return NULL;
        }
        VEC_PUSH(d->e->arena, &parts, value);
    }
    return site->value->kind == VALUE_RECORD
               ? make_record(d->e, parts.items, parts.count)
               : checked_branch(d->e, site->type, site->value->index, parts.count ? parts.items[0] : NULL);
}

typedef void EditMove(PendingEdits *d, const Site *site);

// One that is listed twice is made twice as often.
static EditMove *choose_move(Variation *v, const Site *site) {
    static EditMove *const of_numbers[] = {replace, replace, replace, replace_equals, shift, shift, trade, approach};
    static EditMove *const of_sets[] = {grow, grow, clone_key, clone_key, grow_alike, grow_with_number, shrink};
    static EditMove *const of_others[] = {replace, replace, replace_equals, exchange};
    if (site->type->kind == TYPE_INTEGER) {
        return of_numbers[roll(v, COUNT_OF(of_numbers))];
    }
    return site->kind == SITE_SET || site->kind == SITE_SEQUENCE ? of_sets[roll(v, COUNT_OF(of_sets))]
                                                                 : of_others[roll(v, COUNT_OF(of_others))];
}

// Half the time it is one with flaws, the more the likelier.
static const Site *choose_site(Variation *v, const Sites *sites) {
    const Site *chosen = &sites->items[roll(v, sites->count)];
    size_t total = 0;
    for (size_t i = roll(v, 2) ? 0 : sites->count; i < sites->count; i++) {
        const size_t flaws = sites->items[i].flaws > 0 ? (size_t)sites->items[i].flaws : 0;
        total += flaws;
        chosen = flaws && roll(v, total) < flaws ? &sites->items[i] : chosen;
    }
    return chosen;
}

bool variation_propose(Variation *variation, const Sites *sites, const Value **values) {
    Evaluator *e = machine_evaluator(variation->machine);
    PendingEdits draft = {variation, e, sites, .edits = NEW_ARRAY(e->arena, Edit, sites->count)};
    const Site *site = choose_site(variation, sites);
    if (site->kind == SITE_VAST) {
        return false;
    }
    choose_move(variation, site)(&draft, site);
    bool has_changed = false;
    for (site = sites->items; site < sites->items + sites->count; site = sites->items + site->end, values++) {
        *values = assemble(&draft, site, false);
        if (!*values) {
            return false;
        }
        const bool is_same = *values == site->value || value_compare(*values, site->value) == 0;
        *values = is_same ? site->value : *values;
        has_changed |= !is_same;
    }
    return has_changed;
}

const Value *variation_spot(Variation *variation, const Site *function, const Value *key) {
    Evaluator *e = machine_evaluator(variation->machine);
    const Site pair = site_member(function);
    const Value *value = invent(&(PendingEdits){variation, e, .sites = &(Sites){0}}, site_part(&pair, 1), 0);
    if (!value) {
        return NULL;
    }
    const Value *operands[] = {function->value, make_singleton(e, pair.type, make_pair(e, key, value))};
    return operate(e, TERM_OVERRIDE, pair.type, operands, COUNT_OF(operands));
}

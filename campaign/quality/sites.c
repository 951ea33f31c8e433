// Types and declared sets are walked alongside the values. A relation's pair has the relation's own declared set.
#include "campaign/quality/sites.h"

#include "support/hash.h"
#include "support/tunables.h"
#include "template/declared.h"

typedef struct {
    Sites *sites;
    Arena *arena;
} SiteCollector;

static bool is_arrow(const Term *shape) {
    const Space *space = declared_space(shape);
    return space && space->is_arrow;
}

Site site_member(const Site *collection) {
    const Type *member = collection->type->element;
    const Term *shape = collection->shape;
    const uint64_t column = hash_mix(collection->column, 0);
    if (collection->kind == SITE_SEQUENCE) {
        return (Site){.type = member->parts[1], .shape = declared_target(shape), .column = column};
    }
    return (Site){
        .type = member, .shape = is_arrow(shape) ? shape : declared_member(shape), .is_key = true, .column = column};
}

Site site_part(const Site *record, size_t index) {
    const Term *shape = record->shape;
    Site part = {.type = record->type->parts[index], .column = hash_mix(record->column, index + 1)};
    if (is_arrow(shape)) {
        part.shape = index ? declared_target(shape) : declared_source(shape);
        part.is_key = !index || !declared_space(shape)->is_function;
    } else {
        part.shape = declared_part(shape, index);
        part.is_key = record->is_key && record->type->kind == TYPE_TUPLE;
    }
    return part;
}

static SiteKind kind_of(const Value *value, const Term *shape) {
    if (value->kind < VALUE_SET) {
        return value->kind == VALUE_RECORD || (value->kind == VALUE_BRANCH && value->payload) ? SITE_COMPOUND
                                                                                              : SITE_ATOM;
    }
    if (value->kind != VALUE_SET || value->count > TUNE_SITE_MEMBERS) {
        return SITE_VAST;
    }
    const Space *space = declared_space(shape);
    return space && space->is_sequence && value_is_sequence(value) ? SITE_SEQUENCE : SITE_SET;
}

// False after the last.
static bool inner_site(const Site *outer, size_t index, Site *inner) {
    const Value *value = outer->value;
    if (outer->kind == SITE_ATOM || outer->kind == SITE_VAST ||
        index == (value->kind == VALUE_BRANCH ? 1 : value->count)) {
        return false;
    }
    if (value->kind == VALUE_BRANCH) {
        *inner = (Site){value->payload, outer->type->free->branches.items[value->index].payload,
                        .column = hash_mix(outer->column, value->index)};
        return true;
    }
    *inner = outer->kind == SITE_COMPOUND ? site_part(outer, index) : site_member(outer);
    inner->value = outer->kind == SITE_SEQUENCE ? value->items[index]->items[1] : value->items[index];
    return true;
}

static void add_site(const SiteCollector *collector, Site site) {
    Sites *sites = collector->sites;
    const Value *value = site.value;
    const size_t place = sites->count;
    site.kind = kind_of(value, site.shape);
    site.content = hash_mix(site.type->hash, value->kind == VALUE_INTEGER  ? integer_hash(value->integer)
                                             : value->kind <= VALUE_BRANCH ? value->index
                                                                           : 0);
    site.outline = value->kind == VALUE_ELEMENT ? site.type->hash : site.content;
    VEC_PUSH(collector->arena, sites, site);
    Site inner;
    for (size_t i = 0; sites->count <= TUNE_SITES && inner_site(&site, i, &inner); i++) {
        const size_t inner_place = sites->count;
        inner.parent = (int)place;
        add_site(collector, inner);
        site.content = hash_mix(site.content, sites->items[inner_place].content);
        site.outline += hash_mix(sites->items[inner_place].outline, site.kind == SITE_SET ? 0 : i + 1);
    }
    site.end = (int)sites->count;
    sites->items[place] = site;
}

static void copy_sites(const SiteCollector *collector, const Sites *earlier, size_t start) {
    const int shift = (int)collector->sites->count - (int)start;
    for (size_t i = start; i < (size_t)earlier->items[start].end; i++) {
        VEC_PUSH(collector->arena, collector->sites, earlier->items[i]);
        VEC_LAST(collector->sites).end += shift;
        VEC_LAST(collector->sites).parent += i == start ? 0 : shift;
    }
}

bool sites_collect(Sites *sites, const Sites *earlier, const Variables *variables, const Value *const *values,
                   Arena *arena) {
    const SiteCollector collector = {sites, arena};
    sites->count = 0;
    for (size_t i = 0, old = 0; i < variables->count; i++) {
        const Variable *variable = &variables->items[i];
        if (earlier->count && earlier->items[old].value == values[i]) {
            copy_sites(&collector, earlier, old);
        } else {
            add_site(&collector, (Site){values[i], variable->symbol->type, variable->shape, .parent = NO_SITE,
                                        .column = variable->symbol->hash});
        }
        old = earlier->count ? (size_t)earlier->items[old].end : 0;
    }
    return sites->count <= TUNE_SITES;
}

bool sites_are_equal(const Site *a, const Site *b) {
    return a->content == b->content && a->kind != SITE_VAST;
}

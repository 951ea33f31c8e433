// Each site is charged for what is wrong with it alone, so that a search knows where to make changes.
#include "campaign/quality/merit.h"

#include <stdlib.h>
#include <string.h>

#include "support/hash.h"
#include "support/tunables.h"

enum { SEEN_SLOTS = 1024 }; // more than twice TUNE_SITES

typedef struct {
    uint64_t slots[SEEN_SLOTS];
    size_t size; // how many are in use: a power of two
    size_t count;
} Seen;

static bool is_repeat(Seen *seen, uint64_t hash) {
    hash |= 1;
    size_t slot = (hash >> 1) & (seen->size - 1);
    while (seen->slots[slot] && seen->slots[slot] != hash) {
        slot = (slot + 1) & (seen->size - 1);
    }
    const bool is_there = seen->slots[slot];
    if (!is_there && seen->count < seen->size - 1) {
        seen->slots[slot] = hash;
        seen->count++;
    }
    return is_there;
}

static int number_flaws(Integer number) {
    if (number.big || number.small > TUNE_SMALL_NUMBER || number.small < -TUNE_SMALL_NUMBER) {
        int bits = TUNE_FLAW_FREE_BITS;
        while (bits < 62 && (number.big || number.small / ((int64_t)1 << bits))) {
            bits++;
        }
        return 1 + (bits - TUNE_FLAW_FREE_BITS) / 2;
    }
    return number.small == 0 ? TUNE_FLAW_ZERO : llabs(number.small) == 1 ? TUNE_FLAW_ONE : 0;
}

// Members of a relation should share keys, so that code which compares only one of them goes wrong.
static int repeat_flaws(const Site *site, const ValueStyle *style, Seen *seen) {
    const bool is_inner = site->parent != NO_SITE;
    const bool is_number = site->type->kind == TYPE_INTEGER;
    const bool is_tie = is_inner && is_repeat(seen, hash_mix(site->column, site->content));
    if (is_tie && (site->is_key || style->likes_ties) && !is_repeat(seen, site->column)) {
        return -TUNE_FLAW_ALIKE;
    }
    if (site->is_key || site->kind == SITE_VAST) {
        return 0;
    }
    if (is_number) {
        return is_repeat(seen, site->content) ? TUNE_FLAW_REPEAT : 0;
    }
    return is_tie || (!is_inner && site->type->kind != TYPE_FREE && is_repeat(seen, site->content)) ? TUNE_FLAW_ALIKE
                                                                                                    : 0;
}

// Where the members are few by their type, any set but the empty and the full one will do.
static int size_flaws(const Site *site, const ValueStyle *style) {
    const Type *member = site->type->element;
    const Type *key = member->kind == TYPE_TUPLE ? member->parts[0] : member;
    const int size = (int)site->value->count;
    if (type_is_enumeration(key)) {
        return size ? key == member && (size_t)size == key->free->branches.count : TUNE_FLAW_MISSING;
    }
    const int wanted =
        site->parent == NO_SITE && hash_mix(style->seed, site->column) % 3 ? TUNE_USUAL_SIZE : TUNE_SMALLER_SIZE;
    return size < wanted ? (wanted - size) * TUNE_FLAW_MISSING : (size - wanted) * TUNE_FLAW_SURPLUS;
}

static int staleness(const Sites *sites, const ValueStyle *style) {
    int flaws = 0;
    for (size_t next = 0; next < style->old.count && sites->count;) {
        bool is_same = true;
        for (size_t i = 0; i < sites->count; i = (size_t)sites->items[i].end) {
            const bool is_alike = sites->items[i].outline == style->old.items[next++];
            flaws += is_alike;
            is_same &= is_alike;
        }
        flaws += is_same ? TUNE_FLAW_OLD_CASE : 0;
    }
    return flaws;
}

int merit_flaws(Sites *sites, const ValueStyle *style) {
    Seen seen;
    seen.count = 0;
    for (seen.size = 2; seen.size < SEEN_SLOTS && seen.size <= 4 * sites->count + 2 * style->taken.count;) {
        seen.size *= 2;
    }
    memset(seen.slots, 0, seen.size * sizeof *seen.slots);
    FOR_EACH (number, &style->taken) {
        is_repeat(&seen, hash_mix(type_integer()->hash, integer_hash((*number)->integer)));
    }
    int flaws = staleness(sites, style);
    FOR_EACH (site, sites) {
        site->flaws = repeat_flaws(site, style, &seen);
        if (site->type->kind == TYPE_INTEGER) {
            site->flaws += number_flaws(site->value->integer);
        } else if (site->kind == SITE_SET || site->kind == SITE_SEQUENCE) {
            site->flaws += size_flaws(site, style);
        }
        flaws += site->flaws;
    }
    return flaws;
}

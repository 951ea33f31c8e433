// Cuts a shard out of a report.
#include "export/shard.h"

#include <inttypes.h>

#include "campaign/chunks.h"
#include "export/outline.h"
#include "support/hash.h"

Indices suite_pieces(const Suite *suite, Arena *arena) {
    const size_t *depths = outline_depths(suite, arena);
    Indices starts = {0};
    for (size_t i = 0; i < suite->classes.count; i++) {
        if (depths[i] <= 1 && (!i || !suite->classes.items[i].case_of)) {
            VEC_PUSH(arena, &starts, i);
        }
    }
    VEC_PUSH(arena, &starts, suite->classes.count);
    return starts;
}

static uint64_t with_text(uint64_t hash, const char *text) {
    return hash_mix(hash, hash_string(text));
}

static const char *specification_digest(const Campaign *campaign, Arena *arena) {
    uint64_t hash = 0;
    Map sources = {0};
    FOR_EACH (paragraph, &theory_specification(campaign_theory(campaign))->paragraphs) {
        const Source *source = (*paragraph)->span.source;
        if (source && map_add(arena, &sources, source)) {
            hash = with_text(hash, source->text);
        }
    }
    return string_format(arena, "%016" PRIx64, hash);
}

static const char *plan_digest(const Suite *whole, Arena *arena) {
    uint64_t hash = 0;
    FOR_EACH (constant, &whole->constants) {
        hash = with_text(hash, (*constant)->z.in[MARKUP_LATEX]);
    }
    FOR_EACH (class, &whole->classes) {
        for (size_t i = 0; !class->case_of && i <= class->predicate.count; i++) {
            hash = with_text(hash, i ? class->predicate.items[i - 1].in[MARKUP_LATEX] : class->name);
        }
    }
    return string_format(arena, "%016" PRIx64, hash);
}

// Every shard has decided the pieces that are in no chunk, and they are dealt out in turn.
const Suite *shard_cut(const Campaign *campaign, const Suite *whole, const char *options, Arena *arena) {
    const Shard shard = campaign_options(campaign)->shard;
    const Map owners = chunks_shards(campaign, arena);
    const Indices starts = suite_pieces(whole, arena);
    ShardRecord shard_record = {
        shard,
        {TTF_VERSION, specification_digest(campaign, arena), options, plan_digest(whole, arena)},
        .pieces = starts.count - 1};
    Suite *part = arena_copy(arena, whole, 1, sizeof *whole);
    part->classes.items = NULL;
    part->classes.count = part->classes.capacity = 0;
    for (size_t piece = 0, dealt = 0; piece < shard_record.pieces; piece++) {
        const SuiteClass *head = &whole->classes.items[starts.items[piece]];
        const size_t *owner = map_get_name(&owners, head->name);
        const bool is_above_others = !head->parent && !head->is_leaf;
        if (is_above_others || shard.index == (owner ? *owner : dealt++ % shard.count + 1)) {
            VEC_PUSH(arena, &shard_record.places, piece);
            for (size_t i = starts.items[piece]; i < starts.items[piece + 1]; i++) {
                VEC_PUSH(arena, &part->classes, whole->classes.items[i]);
            }
        }
    }
    part->shard = shard;
    part->shard_record = shard_record_write(&shard_record, part, arena);
    return part;
}

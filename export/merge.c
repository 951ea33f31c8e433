// Joins shards, once it is sure that they are all the shards of one run. It needs no specification and no solver.
#include <stdlib.h>

#include "export/load.h"
#include "export/shard.h"

enum { MOST_NAMED = 10 };

typedef struct {
    const char *path;
    Suite *suite;
    ShardRecord shard_record;
} LoadedShard;

typedef VEC(LoadedShard) LoadedShards;

static bool load(const char *path, LoadedShard *loaded, Diagnostics *diagnostics) {
    *loaded = (LoadedShard){path, .suite = suite_load(path, diagnostics)};
    if (!loaded->suite) {
        return false;
    }
    if (!loaded->suite->shard_record) {
        report_error(diagnostics, (Span){0}, "%s is no shard: it was written without --shard", path);
        return false;
    }
    const bool fits = shard_record_read(loaded->suite, &loaded->shard_record, diagnostics->arena);
    if (!fits) {
        report_error(diagnostics, (Span){0}, "the shard %s has been changed since ttf wrote it", path);
    }
    return fits;
}

// False if they differ, which is reported with `advice`, or else with both values.
static bool agree(const LoadedShard *first, const LoadedShard *other, const char *what, const char *const values[2],
                  const char *advice, Diagnostics *diagnostics) {
    if (string_equal(values[0], values[1])) {
        return true;
    }
    report_error(diagnostics, (Span){0}, "%s comes from %s than %s", other->path, what, first->path);
    if (advice) {
        report_note(diagnostics, (Span){0}, "%s", advice);
    } else {
        report_note(diagnostics, (Span){0}, "it has `%s`, where that has `%s`", values[1], values[0]);
    }
    return false;
}

static bool are_of_one_run(const LoadedShard *first, const LoadedShard *other, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const Provenance *a = &first->shard_record.provenance;
    const Provenance *b = &other->shard_record.provenance;
    const struct {
        const char *what;
        const char *values[2];
        const char *advice;
    } tests[] = {
        {"another version of ttf", {a->version, b->version}, NULL},
        {"another specification", {a->specification, b->specification}, "the text of their files differs"},
        {"other paths",
         {string_join(arena, &first->suite->files, " "), string_join(arena, &other->suite->files, " ")},
         NULL},
        {"another command", {suite_kind_word(first->suite->kind), suite_kind_word(other->suite->kind)}, NULL},
        {"other options", {a->options, b->options}, NULL},
        {"another number of shards",
         {string_format(arena, "%zu", first->shard_record.shard.count),
          string_format(arena, "%zu", other->shard_record.shard.count)},
         NULL},
        {"other classes or constants",
         {a->plan, b->plan},
         first->suite->cut || other->suite->cut
             ? "a time limit or an interrupt cut a run short; run it again with more time"
             : "were their solvers or their tables of partitions different?"},
    };
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (!agree(first, other, tests[i].what, tests[i].values, tests[i].advice, diagnostics)) {
            return false;
        }
    }
    return true;
}

static int compare_shards(const void *a, const void *b) {
    const size_t first = ((const LoadedShard *)a)->shard_record.shard.index;
    const size_t second = ((const LoadedShard *)b)->shard_record.shard.index;
    return (first > second) - (first < second);
}

// The shards are in order.
static bool are_complete(const LoadedShards *shards, Diagnostics *diagnostics) {
    const size_t count = shards->items[0].shard_record.shard.count;
    for (const LoadedShard *loaded = shards->items + 1; loaded < shards->items + shards->count; loaded++) {
        if (loaded->shard_record.shard.index == loaded[-1].shard_record.shard.index) {
            report_error(diagnostics, (Span){0}, "shard %zu/%zu is given twice: as %s and as %s",
                         loaded->shard_record.shard.index, count, loaded[-1].path, loaded->path);
            return false;
        }
    }
    Strings missing = {0};
    for (size_t index = 1, next = 0; index <= count && missing.count <= MOST_NAMED; index++) {
        if (next < shards->count && shards->items[next].shard_record.shard.index == index) {
            next++;
        } else {
            VEC_PUSH(diagnostics->arena, &missing,
                     missing.count < MOST_NAMED ? string_format(diagnostics->arena, "%zu/%zu", index, count) : "...");
        }
    }
    if (missing.count) {
        report_error(diagnostics, (Span){0}, missing.count > 1 ? "shards %s are missing" : "shard %s is missing",
                     string_join(diagnostics->arena, &missing, ", "));
    }
    return !missing.count;
}

typedef struct {
    SuiteClass *items;
    size_t count;
} ClassRange;

// Every shard has each root, and perhaps only one of them found a case below it.
static bool has_case_below(const SuiteClass *class) {
    return class->outcome.status == STATUS_COVERED && !class->outcome.example;
}

// All the pieces in order, or NULL if one is in no shard.
static const ClassRange *gather(const LoadedShards *shards, size_t count, Arena *arena) {
    size_t held = 0;
    FOR_EACH (loaded, shards) {
        held += loaded->shard_record.places.count;
        if (loaded->shard_record.pieces != count) {
            return NULL;
        }
    }
    if (held < count) {
        return NULL;
    }
    ClassRange *pieces = NEW_ARRAY(arena, ClassRange, count);
    size_t found = 0;
    FOR_EACH (loaded, shards) {
        const Indices starts = suite_pieces(loaded->suite, arena);
        for (size_t i = 0; i < loaded->shard_record.places.count; i++) {
            ClassRange *piece = &pieces[loaded->shard_record.places.items[i]];
            found += !piece->items;
            if (!piece->items || !has_case_below(piece->items)) {
                *piece =
                    (ClassRange){&loaded->suite->classes.items[starts.items[i]], starts.items[i + 1] - starts.items[i]};
            }
        }
    }
    return found == count ? pieces : NULL;
}

// The constants and the notices are the same in every shard.
static const Suite *join(const LoadedShards *shards, Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    const LoadedShard *first = &shards->items[0];
    const ClassRange *pieces = gather(shards, first->shard_record.pieces, arena);
    if (!pieces) {
        report_error(diagnostics, (Span){0}, "the shards lack some classes: one has been changed since ttf wrote it");
        return NULL;
    }
    Suite *whole = arena_copy(arena, first->suite, 1, sizeof *whole);
    whole->shard_record = NULL;
    whole->classes.items = NULL;
    whole->classes.count = whole->classes.capacity = 0;
    for (const ClassRange *piece = pieces; piece < pieces + first->shard_record.pieces; piece++) {
        VEC_APPEND(arena, &whole->classes, piece);
    }
    for (const LoadedShard *loaded = first + 1; loaded < first + shards->count; loaded++) {
        whole->cut = loaded->suite->cut > whole->cut ? loaded->suite->cut : whole->cut;
        VEC_APPEND(arena, &whole->glossary.elements, &loaded->suite->glossary.elements);
    }
    return whole;
}

const Suite *shards_merge(const Strings *paths, Diagnostics *diagnostics) {
    LoadedShards shards = {0};
    FOR_EACH (path, paths) {
        LoadedShard loaded;
        if (!load(*path, &loaded, diagnostics) ||
            (shards.count && !are_of_one_run(&shards.items[0], &loaded, diagnostics))) {
            return NULL;
        }
        VEC_PUSH(diagnostics->arena, &shards, loaded);
    }
    if (!shards.count) {
        return NULL;
    }
    qsort(shards.items, shards.count, sizeof *shards.items, compare_shards);
    return are_complete(&shards, diagnostics) ? join(&shards, diagnostics) : NULL;
}

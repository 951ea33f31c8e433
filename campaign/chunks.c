// A chunk closes once it has the leaves for a unit of work. The shards take the chunks in turn.
#include "campaign/chunks.h"

#include "campaign/state.h"

typedef struct {
    Tasks heads;  // the tops of the subtrees
    Map chunks;   // from a head's class to its chunk, a size_t from 1
    size_t count; // of chunks
    size_t unit;  // the tasks that make a unit
} Chunking;

static size_t count_leaves(const Class *class) {
    size_t count = !class->children.count;
    FOR_EACH (child, &class->children) {
        count += count_leaves(*child);
    }
    return count;
}

static Tasks heads(const Campaign *campaign, Arena *arena) {
    Tasks found = {0};
    FOR_EACH (target, &campaign->targets) {
        const Class *root = (*target)->tree->root;
        if ((*target)->kind == TARGET_SCHEMA) {
            VEC_PUSH(arena, &found, (Task){*target, root});
            continue;
        }
        FOR_EACH (disjunct, &root->children) {
            if ((*disjunct)->children.count) {
                VEC_PUSH(arena, &found, (Task){*target, *disjunct});
            }
        }
    }
    return found;
}

static Chunking divide(const Campaign *campaign, Arena *arena) {
    Chunking chunking = {.heads = heads(campaign, arena)};
    size_t leaves = 0;
    FOR_EACH (head, &chunking.heads) {
        leaves += count_leaves(head->class);
    }
    chunking.unit = pool_unit_length(leaves);
    size_t filled = chunking.unit;
    FOR_EACH (head, &chunking.heads) {
        if (filled >= chunking.unit) {
            chunking.count++;
            filled = 0;
        }
        filled += count_leaves(head->class);
        map_put(arena, &chunking.chunks, head->class, arena_copy(arena, &chunking.count, 1, sizeof chunking.count));
    }
    return chunking;
}

// 0 for common work.
static size_t chunk_of(const Chunking *chunking, const Class *class) {
    const size_t *chunk = map_get(&chunking->chunks, class);
    return chunk ? *chunk : class->parent ? chunk_of(chunking, class->parent) : 0;
}

static size_t shard_of(const Campaign *campaign, size_t chunk) {
    const size_t count = campaign->options.shard.count;
    return count ? (chunk - 1) % count + 1 : 0;
}

Tasks chunks_arrange(const Campaign *campaign, const Tasks *tasks, Indices *unit_ends, Arena *arena) {
    const Chunking chunking = divide(campaign, arena);
    Tasks *chunks = NEW_ARRAY(arena, Tasks, chunking.count + 1);
    FOR_EACH (task, tasks) {
        const size_t chunk = chunk_of(&chunking, task->class);
        if (!chunk || shard_of(campaign, chunk) == campaign->options.shard.index) {
            VEC_PUSH(arena, &chunks[chunk], *task);
        }
    }
    Tasks arranged = {0};
    for (const Tasks *chunk = chunks; chunk <= chunks + chunking.count; chunk++) {
        const size_t length = chunk == chunks ? pool_unit_length(chunk->count) : chunking.unit;
        const size_t units = chunk->count > length ? (chunk->count + length / 2) / length : chunk->count > 0;
        for (size_t unit = 1; unit <= units; unit++) {
            VEC_PUSH(arena, unit_ends, arranged.count + unit * chunk->count / units);
        }
        VEC_APPEND(arena, &arranged, chunk);
    }
    return arranged;
}

Map chunks_shards(const Campaign *campaign, Arena *arena) {
    const Chunking chunking = divide(campaign, arena);
    Map shards = {0};
    FOR_EACH (head, &chunking.heads) {
        const size_t shard = shard_of(campaign, chunk_of(&chunking, head->class));
        map_put_name(arena, &shards, head->class->parent ? head->class->name : head->target->name->name,
                     arena_copy(arena, &shard, 1, sizeof shard));
    }
    return shards;
}

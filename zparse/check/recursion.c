// Tarjan's strongly connected components, with its own stack, over the graph in which a type leads to its parts and a
// free type to its payloads. Each free type has one Type, and no type is its own part, so a free type is recursive
// when its component has a second member or it is its own payload.
#include "zparse/check/recursion.h"

#include "support/map.h"

typedef struct {
    const Type *type;
    size_t number;
    size_t lowest;
    size_t next_edge;
    bool is_open; // its component is not complete
} Vertex;

typedef struct {
    Arena *arena;
    Map vertices; // by type
    VEC(Vertex *) path;
    VEC(Vertex *) open;
} ComponentSearch;

static size_t edge_count(const Type *type) {
    return type->free ? type->free->branches.count : type->element ? 1 : type->count;
}

// NULL for a branch with no payload.
static const Type *edge(const Type *type, size_t index) {
    return type->free ? type->free->branches.items[index].payload : type->element ? type->element : type->parts[index];
}

static void mark(const Type *type) {
    if (type->free) {
        ((FreeType *)type->free)->is_recursive = true;
    }
}

static void enter(ComponentSearch *s, const Type *type) {
    Vertex *vertex = NEW(s->arena, Vertex);
    *vertex = (Vertex){.type = type, .number = s->vertices.count, .lowest = s->vertices.count, .is_open = true};
    map_put(s->arena, &s->vertices, type, vertex);
    VEC_PUSH(s->arena, &s->path, vertex);
    VEC_PUSH(s->arena, &s->open, vertex);
}

static void leave(ComponentSearch *s, Vertex *vertex) {
    s->path.count--;
    if (vertex->lowest < vertex->number) {
        Vertex *parent = VEC_LAST(&s->path);
        parent->lowest = vertex->lowest < parent->lowest ? vertex->lowest : parent->lowest;
        return;
    }
    const bool is_cycle = VEC_LAST(&s->open) != vertex;
    while (vertex->is_open) {
        Vertex *member = s->open.items[--s->open.count];
        member->is_open = false;
        if (is_cycle) {
            mark(member->type);
        }
    }
}

static void search_from(ComponentSearch *s, const Type *start) {
    enter(s, start);
    while (s->path.count > 0) {
        Vertex *vertex = VEC_LAST(&s->path);
        if (vertex->next_edge == edge_count(vertex->type)) {
            leave(s, vertex);
            continue;
        }
        const Type *type = edge(vertex->type, vertex->next_edge++);
        const Vertex *seen = type ? map_get(&s->vertices, type) : NULL;
        if (type && !seen) {
            enter(s, type);
        } else if (seen == vertex) {
            mark(type);
        } else if (seen && seen->is_open && seen->number < vertex->lowest) {
            vertex->lowest = seen->number;
        }
    }
}

void mark_recursive_types(const Specification *specification, Arena *scratch) {
    ComponentSearch search = {.arena = scratch};
    FOR_EACH (paragraph, &specification->paragraphs) {
        FOR_EACH (global, &(*paragraph)->globals) {
            if ((*global)->kind == GLOBAL_FREE && !map_get(&search.vertices, (*global)->type->element)) {
                search_from(&search, (*global)->type->element);
            }
        }
    }
}

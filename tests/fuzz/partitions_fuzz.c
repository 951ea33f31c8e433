// Any bytes must give either an error or a table of partitions. A table must yield its obligations, and rows for each
// term that it matches, at whatever types.
#include <assert.h>

#include "tactics/partitions.h"
#include "template/print.h"
#include "tests/fuzz/specimen.h"
#include "tests/fuzz/target.h"
#include "zparse/document/decode.h"

static void match_within(Partitions *partitions, const Theory *theory, const Term *term) {
    const PartitionMatch *match = partitions_match(partitions, term);
    for (size_t i = 0; match && i < match->operands.count; i++) {
        term_string(theory_arena(theory), match->operands.items[i], &(Notation){.theory = theory});
    }
    assert(!match || match->split.rows.count > 0);
    for (size_t i = 0; i < term->count; i++) {
        match_within(partitions, theory, term->args[i]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Diagnostics diagnostics = {.arena = arena};
    Theory *theory = NULL;
    const Template *template = specimen_template(arena, &theory);
    const Source *source = decode_source(arena, "input", (const char *)data, size, &diagnostics);
    Partitions *partitions = source ? partitions_read(theory, source, &diagnostics) : NULL;
    assert(!partitions == (diagnostics.errors > 0));
    diagnostics_render(arena, &diagnostics);
    if (partitions) {
        partitions_obligations(partitions, arena);
        FOR_EACH (conjunct, &template->conjuncts) {
            match_within(partitions, theory, conjunct->term);
        }
    }
    arena_free(arena);
    return 0;
}

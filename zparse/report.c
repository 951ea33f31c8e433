// Files come in the order in which something was first said about them.
#include "zparse/report.h"

#include <stdlib.h>

#include "support/map.h"
#include "zparse/limits.h"

typedef struct {
    const Diagnostic *first_in_file; // the entry itself if it has no place
    const Diagnostic *entry;
} SortedDiagnostic;

static int compare_reports(const void *first, const void *second) {
    const SortedDiagnostic *a = first;
    const SortedDiagnostic *b = second;
    if (a->first_in_file != b->first_in_file) {
        return a->first_in_file < b->first_in_file ? -1 : 1;
    }
    if (a->entry->span.offset != b->entry->span.offset) {
        return a->entry->span.offset < b->entry->span.offset ? -1 : 1;
    }
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static bool is_repeat(const Diagnostic *a, const Diagnostic *b) {
    return a->span.source == b->span.source && a->span.offset == b->span.offset && string_equal(a->message, b->message);
}

void report_in_order(Diagnostics *diagnostics, const Diagnostics *found) {
    if (found->entries.count == 0) {
        return;
    }
    Arena *arena = diagnostics->arena;
    SortedDiagnostic *reports = NEW_ARRAY(arena, SortedDiagnostic, found->entries.count);
    size_t count = 0;
    Map files = {0};
    FOR_EACH (entry, &found->entries) {
        const Source *source = entry->span.source;
        if (entry->severity != SEVERITY_NOTE && source && !map_get(&files, source)) {
            map_put(arena, &files, source, entry);
        }
        if (entry->severity != SEVERITY_NOTE) {
            reports[count++] = (SortedDiagnostic){source ? map_get(&files, source) : entry, entry};
        }
    }
    qsort(reports, count, sizeof *reports, compare_reports);
    const Diagnostic *end = found->entries.items + found->entries.count;
    size_t errors = 0;
    for (size_t i = 0; i < count && errors < LIMIT_ERRORS; i++) {
        const Diagnostic *entry = reports[i].entry;
        // A paragraph that is checked twice reports each error twice.
        if (i > 0 && is_repeat(entry, reports[i - 1].entry)) {
            continue;
        }
        errors += entry->severity == SEVERITY_ERROR;
        do {
            VEC_PUSH(arena, &diagnostics->entries, *entry++);
        } while (entry < end && entry->severity == SEVERITY_NOTE);
    }
    diagnostics->errors += errors;
    if (errors == LIMIT_ERRORS && errors < found->errors) {
        report_note(diagnostics, (Span){0}, "stopped after %d errors", LIMIT_ERRORS);
    }
}

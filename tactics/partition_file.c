// A line is blank, a % comment, or a keyword and its text:
//
//     partitions 1
//     partition HEAD        one or more
//       for NAMES : SET     one or more
//       on request          optional
//       row PREDICATE       one or more
#include "tactics/partition_file.h"

#include <ctype.h>

#include "tactics/arguments.h"

const char *const generic_set_names[GENERIC_SETS] = {"X", "Y", "Z"};

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    PartitionBlocks *blocks;
} TableReader;

static bool is_name(const char *name) {
    size_t length = 0;
    while (length == 0 ? isalpha((unsigned char)name[length]) : isalnum((unsigned char)name[length])) {
        length++;
    }
    return length > 0 && !name[length];
}

static bool is_taken(const PartitionBlock *block, const char *name) {
    bool taken = false;
    for (size_t i = 0; i < GENERIC_SETS; i++) {
        taken = taken || string_equal(generic_set_names[i], name);
    }
    FOR_EACH (operand, &block->operands) {
        taken = taken || string_equal(operand->name, name);
    }
    return taken;
}

static void read_operands(const TableReader *reader, PartitionBlock *block, Span line, Span text) {
    Span names = span_take_until(&text, ":");
    if (names.length == 0 || text.length == 0) {
        report_error(reader->diagnostics, line, "expected names and their set, as in: for S, T : \\power X");
        return;
    }
    while (names.length > 0) {
        const Span place = span_take_until(&names, ",");
        const char *name = span_text(place, reader->arena);
        if (!is_name(name)) {
            report_error(reader->diagnostics, place, "expected an operand's name, of letters and digits");
        } else if (is_taken(block, name)) {
            report_error(reader->diagnostics, place, "the name %s is already in use", name);
        } else {
            VEC_PUSH(reader->arena, &block->operands, (Operand){name, text});
        }
    }
}

static void read_line(const TableReader *reader, Span line) {
    Span text = line;
    const Span keyword = span_take_word(&text);
    PartitionBlock *block = reader->blocks->count ? &VEC_LAST(reader->blocks) : NULL;
    if (span_is(keyword, "partition")) {
        if (!block || block->operands.count > 0 || block->rows.count > 0) {
            VEC_PUSH(reader->arena, reader->blocks, (PartitionBlock){0});
        }
        VEC_PUSH(reader->arena, &VEC_LAST(reader->blocks).heads, text);
    } else if (!block) {
        report_error(reader->diagnostics, keyword, "expected \"partition\"");
    } else if (span_is(keyword, "for")) {
        read_operands(reader, block, line, text);
    } else if (span_is(keyword, "row")) {
        VEC_PUSH(reader->arena, &block->rows, text);
    } else if (span_is(keyword, "on") && span_is(text, "request")) {
        block->is_on_request = true;
    } else {
        report_error(reader->diagnostics, keyword, "expected \"partition\", \"for\", \"on request\" or \"row\"");
    }
}

// The next line that says something; an empty span at the end.
static Span next_line(Span *rest) {
    Span line = *rest;
    while (rest->length > 0) {
        line = span_take_until(rest, "\n");
        if (line.length > 0 && line.source->text[line.offset] != '%') {
            return line;
        }
    }
    line.length = 0;
    return line;
}

static bool read_version(Span line, Diagnostics *diagnostics) {
    Span version = line;
    if (!span_is(span_take_word(&version), "partitions")) {
        report_error(diagnostics, line, "a table of partitions starts with the line \"partitions 1\"");
        return false;
    }
    if (!span_is(version, "1")) {
        report_error(diagnostics, version, "this program reads only version 1 of the format");
        return false;
    }
    return true;
}

bool partition_file_read(const Source *source, Arena *arena, PartitionBlocks *blocks, Diagnostics *diagnostics) {
    const TableReader reader = {arena, diagnostics, blocks};
    const size_t errors = diagnostics->errors;
    Span rest = source_span(source);
    if (!read_version(next_line(&rest), diagnostics)) {
        return false;
    }
    for (Span line; (line = next_line(&rest)).length > 0;) {
        read_line(&reader, line);
    }
    FOR_EACH (block, blocks) {
        if (diagnostics->errors == errors && (block->operands.count == 0 || block->rows.count == 0)) {
            report_error(diagnostics, block->heads.items[0], "this partition has no \"%s\" line",
                         block->rows.count ? "for" : "row");
        }
    }
    return diagnostics->errors == errors;
}

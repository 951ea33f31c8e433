// The layout of a table of partitions. Its pieces of Z stay unread, since they are read anew at each type.
#pragma once

#include "support/diagnostics.h"

typedef VEC(Span) Spans;

typedef struct {
    const char *name;
    Span set;
} Operand;

// The rows that one or more heads share.
typedef struct {
    Spans heads;
    VEC(Operand) operands;
    Spans rows;
    bool is_on_request;
} PartitionBlock;

typedef VEC(PartitionBlock) PartitionBlocks;

// The sets that a table's declarations may use for "any set".
enum { GENERIC_SETS = 3 };
extern const char *const generic_set_names[GENERIC_SETS];

// False if an error was reported.
bool partition_file_read(const Source *source, Arena *arena, PartitionBlocks *blocks, Diagnostics *diagnostics);

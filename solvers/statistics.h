// Counts and times, under labels such as "z3, exact".
#pragma once

#include "support/text.h"

typedef enum {
    SECTION_TIME,
    SECTION_COVERED,
    SECTION_INFEASIBLE,
    SECTION_UNKNOWN,
    SECTION_CROSS_CHECK
} StatisticsSection;

typedef struct {
    StatisticsSection section;
    const char *label;
    size_t count;
    double seconds;
} StatisticsRow;

// `Statistics statistics = {.arena = arena};`
typedef struct {
    Arena *arena;
    VEC(StatisticsRow) rows; // by section, then by label
} Statistics;

// Each counts one more, and copies the label. `start` is by clock_seconds.
void statistics_count(Statistics *statistics, StatisticsSection section, const char *label);
void statistics_time(Statistics *statistics, const char *label, double start);

void statistics_add(Statistics *total, const Statistics *part);
void statistics_print(const Statistics *statistics, Text *out);

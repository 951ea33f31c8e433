// There are a few dozen labels, so they are kept in a sorted vector.
#include "solvers/statistics.h"

#include <string.h>

#include "support/deadline.h"

static int compare(const StatisticsRow *a, const StatisticsRow *b) {
    return a->section != b->section ? (int)a->section - (int)b->section : strcmp(a->label, b->label);
}

static void add(Statistics *statistics, StatisticsRow more) {
    size_t place = 0;
    while (place < statistics->rows.count && compare(&statistics->rows.items[place], &more) < 0) {
        place++;
    }
    if (place < statistics->rows.count && compare(&statistics->rows.items[place], &more) == 0) {
        statistics->rows.items[place].count += more.count;
        statistics->rows.items[place].seconds += more.seconds;
        return;
    }
    more.label = arena_string(statistics->arena, more.label);
    VEC_PUSH(statistics->arena, &statistics->rows, more);
    StatisticsRow *rows = statistics->rows.items;
    memmove(rows + place + 1, rows + place, (statistics->rows.count - 1 - place) * sizeof *rows);
    rows[place] = more;
}

void statistics_count(Statistics *statistics, StatisticsSection section, const char *label) {
    add(statistics, (StatisticsRow){section, label, 1, 0});
}

void statistics_time(Statistics *statistics, const char *label, double start) {
    add(statistics, (StatisticsRow){SECTION_TIME, label, 1, clock_seconds() - start});
}

void statistics_add(Statistics *total, const Statistics *part) {
    FOR_EACH (row, &part->rows) {
        add(total, *row);
    }
}

void statistics_print(const Statistics *statistics, Text *out) {
    static const char *const headings[][2] = {
        [SECTION_TIME] = {"Time, over all threads", "calls   seconds"},
        [SECTION_COVERED] = {"Covered by", "templates"},
        [SECTION_INFEASIBLE] = {"Proved empty by", "templates"},
        [SECTION_UNKNOWN] = {"Unknown", "templates"},
        [SECTION_CROSS_CHECK] = {"Cross-check", "proofs"},
    };
    FOR_EACH (row, &statistics->rows) {
        const bool is_timed = row->section == SECTION_TIME;
        if (row == statistics->rows.items || row[-1].section != row->section) {
            text_printf(out, "%-34s%*s\n", headings[row->section][0], is_timed ? 20 : 10, headings[row->section][1]);
        }
        text_printf(out, "  %-32s%10zu", row->label, row->count);
        if (is_timed) {
            text_printf(out, "%10.3f", row->seconds);
        }
        text_put_char(out, '\n');
    }
}

// There are a few dozen labels, so they are kept in a sorted vector.
#include "solvers/statistics.h"

#include <string.h>

#include "support/deadline.h"

static int compare(const Tally *a, const Tally *b) {
    return a->section != b->section ? (int)a->section - (int)b->section : strcmp(a->label, b->label);
}

static void add(Statistics *statistics, Tally more) {
    size_t place = 0;
    while (place < statistics->tallies.count && compare(&statistics->tallies.items[place], &more) < 0) {
        place++;
    }
    if (place < statistics->tallies.count && compare(&statistics->tallies.items[place], &more) == 0) {
        statistics->tallies.items[place].count += more.count;
        statistics->tallies.items[place].seconds += more.seconds;
        return;
    }
    more.label = arena_string(statistics->arena, more.label);
    VEC_PUSH(statistics->arena, &statistics->tallies, more);
    Tally *tallies = statistics->tallies.items;
    memmove(tallies + place + 1, tallies + place, (statistics->tallies.count - 1 - place) * sizeof *tallies);
    tallies[place] = more;
}

void statistics_count(Statistics *statistics, Section section, const char *label) {
    add(statistics, (Tally){section, label, 1, 0});
}

void statistics_time(Statistics *statistics, const char *label, double start) {
    add(statistics, (Tally){SECTION_TIME, label, 1, clock_seconds() - start});
}

void statistics_add(Statistics *total, const Statistics *part) {
    FOR_EACH (tally, &part->tallies) {
        add(total, *tally);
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
    FOR_EACH (tally, &statistics->tallies) {
        const bool is_timed = tally->section == SECTION_TIME;
        if (tally == statistics->tallies.items || tally[-1].section != tally->section) {
            text_printf(out, "%-34s%*s\n", headings[tally->section][0], is_timed ? 20 : 10,
                        headings[tally->section][1]);
        }
        text_printf(out, "  %-32s%10zu", tally->label, tally->count);
        if (is_timed) {
            text_printf(out, "%10.3f", tally->seconds);
        }
        text_put_char(out, '\n');
    }
}

// Commands that never look at their deadline, and would never end.
#include <stdlib.h>
#include <unistd.h>

#include "support/file.h"
#include "support/leftovers.h"
#include "support/map.h"
#include "support/watch.h"
#include "tests/fixture/testing.h"

static const atomic_bool interrupted = true;
static const Watch overdue = {.deadline.interrupted = &interrupted, .spares_process = true};

typedef struct {
    Arena *arena;
    Map map;
    bool is_phase_finished;
    bool has_gone_on;
    const char *path;
} Trace;

static void spin(void *context) {
    const Trace *trace = context;
    while (!map_get(&trace->map, trace)) {
    }
}

static void spin_in_a_phase(void *context) {
    Trace *trace = context;
    trace->is_phase_finished = stop_attempt(STOP_PHASE, spin, trace);
    trace->has_gone_on = true;
}

static void a_command_goes_on_after_its_phase_is_abandoned(void **state) {
    Trace trace = {.arena = *state};
    assert_true(watch_run(overdue, spin_in_a_phase, &trace));
    assert_false(trace.is_phase_finished);
    assert_true(trace.has_gone_on);
    assert_int_equal(stop_level, STOP_NOTHING);
}

static void outlast_the_level(Trace *trace) {
    UNSTOPPABLE;
    while (stop_level < STOP_COMMAND) {
        map_get(&trace->map, trace);
    }
    map_get(&trace->map, trace);
    trace->has_gone_on = true;
}

static void spin_after_a_held_block(void *context) {
    outlast_the_level(context);
    spin(context);
}

static void an_unstoppable_block_is_finished_first(void **state) {
    Trace trace = {.arena = *state};
    assert_false(watch_run(overdue, spin_after_a_held_block, &trace));
    assert_true(trace.has_gone_on);
}

static void spin_while_writing(void *context) {
    Trace *trace = context;
    Output output;
    assert_null(output_open(&output, trace->path, CONTENT_DATA, &(Diagnostics){.arena = trace->arena}));
    fputs("half", output.stream);
    fflush(output.stream);
    spin(trace);
}

static void an_unfinished_file_is_removed(void **state) {
    char folder[] = "/tmp/ttf-watch-XXXXXX";
    assert_non_null(mkdtemp(folder));
    Trace trace = {.arena = *state, .path = string_format(*state, "%s/suite.json", folder)};
    assert_false(watch_run(overdue, spin_while_writing, &trace));
    assert_int_equal(rmdir(folder), 0);
    assert_false(leftovers_have_file());
}

static void a_file_counts_as_unfinished_until_it_is_withdrawn(void **state) {
    (void)state;
    Leftover child = {.kind = LEFTOVER_PROCESS};
    Leftover file = {.kind = LEFTOVER_FILE};
    leftover_enter(&child);
    assert_false(leftovers_have_file());
    leftover_enter(&file);
    leftover_withdraw(&child);
    assert_true(leftovers_have_file());
    leftover_withdraw(&file);
    assert_false(leftovers_have_file());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_command_goes_on_after_its_phase_is_abandoned),
        ARENA_TEST(an_unstoppable_block_is_finished_first),
        ARENA_TEST(an_unfinished_file_is_removed),
        ARENA_TEST(a_file_counts_as_unfinished_until_it_is_withdrawn),
    };
    return RUN_TESTS(tests);
}

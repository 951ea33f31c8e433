// Finding a solver is not enough: it is started as for real work, and must give its version and refute x < x.
#include "cli/doctor.h"

#include <errno.h>
#include <string.h>

#include "cli/extractor.h"
#include "solvers/program.h"
#include "support/file.h"
#include "support/process.h"

enum { TIMEOUT_SECONDS = 10, LONGEST_ANSWER = 4096 };

static const char trial[] = "(get-info :version)\n(set-logic ALL)\n(declare-const x Int)\n(assert (< x x))\n"
                            "(check-sat)\n(exit)\n";

// All that `command` writes in answer to `input`, or NULL with `fault` set.
static const char *answer_of(const Strings *command, const char *input, const char **fault, Arena *arena) {
    Process *process = process_start(command, 0);
    if (!process) {
        *fault = string_format(arena, "cannot be started: %s", strerror(errno));
        return NULL;
    }
    process_send(process, input);
    const Deadline deadline = deadline_within((Deadline){0}, TIMEOUT_SECONDS);
    ProcessEvent event = PROCESS_SPOKE;
    while (event == PROCESS_SPOKE && process_output(process)->length < LONGEST_ANSWER) {
        event = process_wait(process, deadline);
    }
    const char *answer = string_format(arena, "%s", text_string(process_output(process)));
    if (event == PROCESS_LATE) {
        *fault = string_format(arena, "gave no answer in %d s", TIMEOUT_SECONDS);
    } else if (!*answer) {
        *fault = process_ending(process, arena);
    }
    process_stop(process);
    return *fault ? NULL : answer;
}

static bool check_solver(FILE *out, const Protocol *protocol, Arena *arena) {
    const Program *program = program_of_protocol(protocol, arena);
    if (!program) {
        fprintf(out, "%-9smissing: it is not on PATH. On Debian: apt install %s\n", protocol->name, protocol->name);
        return false;
    }
    const char *fault = NULL;
    const char *answer = answer_of(&program->command, trial, &fault, arena);
    const char *version = answer ? strchr(answer, '"') : NULL;
    if (!version || !string_ends_with(answer, "\nunsat\n")) {
        fprintf(out, "%-9sbroken: %s %s\n", protocol->name, program->command.items[0],
                fault ? fault : "gave a wrong answer to a simple query");
        return false;
    }
    fprintf(out, "%-9s%.*s at %s\n", protocol->name, (int)strcspn(version + 1, "\"\n"), version + 1,
            program->command.items[0]);
    return true;
}

static void check_extractor(FILE *out, Arena *arena) {
    const char *words[] = {extractor_find(arena), "--version"};
    const char *fault = NULL;
    const char *version = words[0] ? answer_of(&(Strings){words, 2, 2}, "", &fault, arena) : NULL;
    if (!words[0]) {
        fprintf(out, "%-9smissing: only reading C needs it. For that, %s\n", "extract", extractor_advice);
    } else if (!version || !string_equal(version, TTF_VERSION "\n")) {
        fprintf(out, "%-9sbroken: %s %s\n", "extract", words[0], fault ? fault : "is of another version");
    } else {
        fprintf(out, "%-9s%s at %s\n", "extract", TTF_VERSION, words[0]);
    }
}

ExitStatus run_doctor(const Options *options, Diagnostics *diagnostics) {
    (void)options;
    Output output;
    output_open(&output, NULL, CONTENT_DATA, diagnostics);
    fprintf(output.stream, "%-9s%s\n", "ttf", TTF_VERSION);
    check_extractor(output.stream, diagnostics->arena);
    size_t working = 0;
    for (size_t i = 0; protocol_at(i); i++) {
        working += check_solver(output.stream, protocol_at(i), diagnostics->arena);
    }
    fprintf(output.stream, "%-9sbuilt in\n\n%s\n", "enum",
            working == 0   ? "No solver works. The enumerator alone finds small cases, and proves few classes empty."
            : working == 1 ? "One solver is enough. A second leaves fewer classes unknown, and --cross-check needs it."
                           : "The solvers are ready.");
    const char *error = output_close(&output);
    if (error) {
        report_error(diagnostics, (Span){0}, "%s", error);
    }
    return working && !error ? EXIT_DECIDED : EXIT_UNUSABLE;
}

// Whatever goes wrong, the process is stopped, so no case ever sees what an earlier one left in the pipes.
#include "verify/adapter.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_REPLY_MEBIBYTES = 8, LONGEST_REPLY = LONGEST_REPLY_MEBIBYTES << 20, LEAVING_SECONDS = 2 };

static const char blanks[] = " \t\r\n";

void adapter_stop(Adapter *adapter) {
    process_stop(adapter->process);
    adapter->process = NULL;
}

void adapter_dismiss(Adapter *adapter) {
    if (adapter->process) {
        const Deadline deadline = deadline_within((Deadline){0}, LEAVING_SECONDS);
        process_close_input(adapter->process);
        while (process_wait(adapter->process, deadline) == PROCESS_SPOKE) {
            process_consume(adapter->process, process_output(adapter->process)->length);
        }
        Arena *scratch = arena_new();
        process_ending(adapter->process, scratch);
        arena_free(scratch);
    }
    adapter_stop(adapter);
}

// Waits for a line that is not blank, or until there is too much for one. `*length` is how much of it has come.
static ProcessEvent await_line(Process *process, Deadline deadline, size_t *length) {
    const Text *output = process_output(process);
    ProcessEvent event = PROCESS_SPOKE;
    *length = 0;
    while (*length == output->length && *length <= LONGEST_REPLY && event == PROCESS_SPOKE) {
        event = process_wait(process, deadline);
        process_consume(process, strspn(text_string(output), blanks));
        const char *end = memchr(text_string(output) + *length, '\n', output->length - *length);
        *length = end ? (size_t)(end - output->bytes) : output->length;
    }
    return event;
}

static const char *recent_errors(const Process *process, Arena *arena) {
    Text errors = {.arena = arena};
    for (const char *at = process_errors(process); *at; at++) {
        if (*at != '\r') {
            text_put_bytes(&errors, *at == '\t' ? " " : at, 1);
        }
    }
    while (errors.length && errors.bytes[errors.length - 1] == '\n') {
        text_truncate(&errors, errors.length - 1);
    }
    return errors.length ? errors.bytes : NULL;
}

// `*has_left` says whether it ended well and without a word.
static Exchange listen(Adapter *adapter, Deadline deadline, bool *has_left, Arena *arena) {
    Process *process = adapter->process;
    const Text *output = process_output(process);
    Exchange exchange = {0};
    const ProcessEvent event = await_line(process, deadline_within(deadline, adapter->patience), &exchange.length);
    exchange.line = exchange.length ? arena_copy(arena, output->bytes, exchange.length + 1, 1) : NULL;
    process_consume(process, exchange.length);
    process_consume(process, strspn(text_string(output), blanks));
    const char *ending = event == PROCESS_ENDED ? process_ending(process, arena) : "";
    const bool has_ended_well = string_equal(ending, "exited with status 0");
    *has_left = has_ended_well && !exchange.line;
    if (exchange.length > LONGEST_REPLY) {
        exchange.fault = string_format(arena, "the reply is longer than the limit of %d MiB", LONGEST_REPLY_MEBIBYTES);
    } else if (event == PROCESS_LATE) {
        exchange.fault = string_format(arena, "timed out: no reply within %g s (%s)", adapter->patience,
                                       exchange.line ? "a reply must end with a newline"
                                                     : "the adapter hangs, or does not flush its output");
    } else if (event == PROCESS_ENDED && (!has_ended_well || !exchange.line)) {
        exchange.fault = string_format(arena, "the adapter %s before it replied", ending);
    } else if (output->length) {
        exchange.fault = "the adapter wrote more than one line; anything but the reply belongs on standard error";
    }
    exchange.errors = recent_errors(process, arena);
    if (exchange.fault || event == PROCESS_ENDED) {
        adapter_stop(adapter);
    }
    return exchange;
}

Exchange adapter_ask(Adapter *adapter, const char *request, Deadline deadline, Arena *arena) {
    const bool is_new = !adapter->process;
    if (is_new) {
        adapter->process = process_start(&adapter->command, 0);
    }
    if (!adapter->process) {
        const char *hint = errno == ENOEXEC  ? "; a script needs a #! line"
                           : errno == ENOENT ? "; the program on its #! line may be missing"
                                             : "";
        return (Exchange){.fault = string_format(arena, "cannot start the adapter %s: %s%s", adapter->command.items[0],
                                                 strerror(errno), hint),
                          .is_unstarted = true};
    }
    process_forget_errors(adapter->process);
    process_send(adapter->process, request);
    bool has_left = false;
    const Exchange exchange = listen(adapter, deadline, &has_left, arena);
    // An adapter may serve one case and leave.
    return has_left && !is_new ? adapter_ask(adapter, request, deadline, arena) : exchange;
}

// A script is one source. Any other line is a Source of its own. To give it the right line number, its table of lines
// has one zero for each line read so far.
#include "repl/input.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "repl/editor.h"
#include "repl/keyboard.h"
#include "tactics/arguments.h"
#include "zparse/document/decode.h"

enum { LONGEST_LINE = 1 << 20, BLOCK = 4096 };

static const char label[] = "<stdin>";

struct Input {
    const Console *console;
    Arena *arena;
    FILE *prompts; // or NULL
    Editor *editor;
    Span script; // what is left of it
    Indices zeros;
    Text pending; // read from a pipe
    size_t used;  // of that
    bool has_ended;
};

Input *input_open(const Language *language, const Console *console, void *state, Arena *arena,
                  Diagnostics *diagnostics) {
    Input *input = NEW(arena, Input);
    *input = (Input){.console = console, .arena = arena, .pending = {.arena = arena}};
    input->prompts = language->always_prompts ? console->out : console_is_interactive(console) ? console->err : NULL;
    input->editor = editor_open(language, console, state, arena);
    if (console->script) {
        const Source *source = decode_file(arena, console->script, (Span){0}, diagnostics);
        if (!source) {
            return NULL;
        }
        input->script = source_span(source);
    }
    return input;
}

// False at Ctrl-C, or if an error was reported.
static bool read_block(Input *input, Diagnostics *diagnostics) {
    const int stream = fileno(input->console->in);
    KeyboardEvent event = keyboard_wait(stream);
    if (event != KEYBOARD_READY) {
        return event != KEYBOARD_INTERRUPTED;
    }
    char block[BLOCK];
    const ssize_t length = read(stream, block, sizeof block);
    if (length < 0) {
        report_error(diagnostics, (Span){0}, "cannot read standard input: %s", strerror(errno));
        return false;
    }
    text_put_bytes(&input->pending, block, (size_t)length);
    input->has_ended = length == 0;
    return true;
}

// The next line of the stream, with its end. NULL if there is none.
static const char *read_bytes(Input *input, size_t *length, Diagnostics *diagnostics) {
    for (;;) {
        const char *start = text_string(&input->pending) + input->used;
        const size_t available = input->pending.length - input->used;
        const char *end = memchr(start, '\n', available);
        if (end || input->has_ended) {
            *length = end ? (size_t)(end + 1 - start) : available;
            input->used += *length;
            return *length ? start : NULL;
        }
        if (available > LONGEST_LINE) {
            report_error(diagnostics, (Span){0}, "a line of standard input is longer than %d bytes", LONGEST_LINE);
            return NULL;
        }
        if (!read_block(input, diagnostics)) {
            return NULL;
        }
    }
}

static Span numbered_line(Input *input, const char *bytes, size_t length, Diagnostics *diagnostics) {
    const Source *decoded = decode_source(input->arena, label, bytes, length, diagnostics);
    Source *source = NEW(input->arena, Source);
    VEC_PUSH(input->arena, &input->zeros, 0);
    *source = (Source){label, decoded ? decoded->text : "", decoded ? decoded->length : 0, input->zeros};
    return source_span(source);
}

bool input_read(Input *input, const char *prompt, Span *line, Diagnostics *diagnostics) {
    if (input->prompts && !input->editor) {
        fputs(prompt, input->prompts);
        fflush(input->prompts);
    }
    if (input->script.source) {
        const bool has_more = input->script.length > 0;
        *line = span_take_until(&input->script, "\n");
        return has_more;
    }
    size_t length = 0;
    const char *bytes = input->editor ? editor_read(input->editor, prompt) : read_bytes(input, &length, diagnostics);
    if (bytes) {
        Span whole = numbered_line(input, bytes, input->editor ? strlen(bytes) : length, diagnostics);
        *line = span_take_until(&whole, "\n");
    }
    return bytes != NULL;
}

void input_remember(Input *input, Span line) {
    if (input->editor && line.length) {
        editor_remember(input->editor, span_text(line, input->arena));
    }
}

bool input_holds(const Input *input, Span span) {
    return span.source && (span.source == input->script.source || span.source->path == label);
}

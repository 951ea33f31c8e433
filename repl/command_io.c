// A word keeps its place in the line, so that errors can point at it. Diagnostics are flushed before any answer.
#include "repl/command_io.h"

#include <string.h>

#include "tactics/arguments.h"

const char *word_take(Span *rest, Span *place, Arena *arena) {
    const Span whole = *rest;
    *place = span_take_word(rest);
    const char *text = span_start(*place);
    if (!place->length || *text != '"') {
        return place->length ? span_text(*place, arena) : NULL;
    }
    const uint32_t room = whole.offset + whole.length - place->offset;
    Text word = {.arena = arena};
    uint32_t used = 1;
    while (used < room && (text[used] != '"' || (used + 1 < room && text[used + 1] == '"'))) {
        text_put_char(&word, text[used]);
        used += text[used] == '"' ? 2 : 1;
    }
    place->length = used + (used < room);
    *rest = (Span){place->source, place->offset + place->length, room - place->length};
    *rest = span_take_until(rest, "\n");
    return text_string(&word);
}

Span pattern_take(Span *rest, Arena *arena) {
    Span place = {0};
    word_take(rest, &place, arena);
    return place;
}

const char *word_quoted(const char *word, Arena *arena) {
    if (*word && !strpbrk(word, " \t\"")) {
        return word;
    }
    Text text = {.arena = arena};
    text_put_char(&text, '"');
    for (; *word; word++) {
        text_put_bytes(&text, *word == '"' ? "\"\"" : word, *word == '"' ? 2 : 1);
    }
    text_put_char(&text, '"');
    return text_string(&text);
}

void report_usage(Call *call, Span place, const char *problem) {
    const ShellCommand *row = language_find(shell_language(call), span_text(call->name, call->arena));
    report_error(call->diagnostics, place, "%s", problem);
    if (*row->arguments) {
        report_note(call->diagnostics, (Span){0}, "the form is `%s %s`, as in `%s`", row->name, row->arguments,
                    row->example);
    } else {
        report_note(call->diagnostics, (Span){0}, "%s takes no arguments", row->name);
    }
}

bool expect_end(Call *call, Span rest) {
    if (rest.length) {
        report_usage(call, rest, "this is more than the command takes");
    }
    return !rest.length;
}

Span expect_one(Call *call, const char *noun) {
    Span rest = call->arguments;
    Span word = {0};
    if (!word_take(&rest, &word, call->arena)) {
        report_usage(call, (Span){0}, string_format(call->arena, "%s is missing", noun));
    }
    return expect_end(call, rest) ? word : (Span){0};
}

Flow answer_flow(Call *call) {
    FILE *out = call->console->out;
    shell_flush(call);
    return (Flow){.out = out, .look = call->console->look(out, MARKUP_UNICODE), .scratch = call->arena};
}

void answer(Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = string_vformat(call->arena, format, arguments);
    va_end(arguments);
    Flow flow = answer_flow(call);
    flow_put_paragraph(&flow, "", "  ", text);
}

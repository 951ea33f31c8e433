// Fills lines greedily, by the width of their characters on a terminal.
#include "export/flow.h"

#include <string.h>

#include "export/legible.h"

static void write_emphasised(Flow *flow, Emphasis emphasis, const char *text, size_t length) {
    static const char *const codes[] = {"", "\033[1m", "\033[2m", "\033[32m", "\033[33m", "\033[31m"};
    const bool is_coloured = flow->look.has_colour && emphasis != EMPHASIS_PLAIN && length;
    fputs(is_coloured ? codes[emphasis] : "", flow->out);
    fwrite(text, 1, length, flow->out);
    fputs(is_coloured ? "\033[0m" : "", flow->out);
    flow->column += utf8_width(text, length);
}

// The bytes of the most words of `text` that fit in `room` columns; at least one word.
static size_t fitting_words(const char *text, size_t room) {
    size_t length = strcspn(text, " ");
    size_t used = utf8_width(text, length);
    while (text[length]) {
        const size_t next = 1 + strcspn(text + length + 1, " ");
        used += utf8_width(text + length, next);
        if (used > room) {
            break;
        }
        length += next;
    }
    return length;
}

static size_t room_after(const Flow *flow, size_t column) {
    return flow->look.width > column ? flow->look.width - column : 0;
}

static void break_line(Flow *flow) {
    flow_end(flow);
    flow_begin(flow, flow->margin, flow->margin);
}

void flow_begin(Flow *flow, const char *lead, const char *margin) {
    flow->column = 0;
    flow->margin = margin;
    write_emphasised(flow, EMPHASIS_FAINT, lead, strlen(lead));
}

void flow_put(Flow *flow, size_t gap, Emphasis emphasis, const char *phrase) {
    const char *rest = legible(flow->scratch, phrase);
    const size_t indent = utf8_width(flow->margin, strlen(flow->margin));
    const size_t whole = utf8_width(rest, strlen(rest));
    const size_t unbroken = whole <= room_after(flow, indent) ? whole : utf8_width(rest, strcspn(rest, " "));
    if (gap && flow->column > indent && unbroken > room_after(flow, flow->column + gap)) {
        break_line(flow);
    } else {
        fprintf(flow->out, "%*s", (int)gap, "");
        flow->column += gap;
    }
    for (;;) {
        const size_t length = fitting_words(rest, room_after(flow, flow->column));
        write_emphasised(flow, emphasis, rest, length);
        rest += length + strspn(rest + length, " ");
        if (!*rest) {
            return;
        }
        break_line(flow);
    }
}

void flow_end(Flow *flow) {
    fputc('\n', flow->out);
}

void flow_put_paragraph(Flow *flow, const char *lead, const char *margin, const char *phrase) {
    flow_begin(flow, lead, margin);
    flow_put(flow, 0, EMPHASIS_PLAIN, phrase);
    flow_end(flow);
}

void flow_put_line(Flow *flow, Emphasis emphasis, const char *line) {
    flow_begin(flow, "", "  ");
    flow_put(flow, 0, emphasis, line);
    flow_end(flow);
}

const char *counted(Arena *arena, size_t count, const char *noun) {
    const char *ending = string_ends_with(noun, "s") ? "es" : "s";
    return string_format(arena, "%zu %s%s", count, noun, count == 1 ? "" : ending);
}

void flow_put_cut(Flow *flow, Cut cut) {
    static const char *const cuts[] = {
        [CUT_TIMEOUT] = "Some searches ran out of time, so another run may differ.",
        [CUT_TIME_LIMIT] = "The time limit ended the run early.",
        [CUT_INTERRUPT] = "The run was interrupted.",
    };
    if (cut != CUT_NONE) {
        flow_put_line(flow, EMPHASIS_DOUBTFUL, cuts[cut]);
    }
}

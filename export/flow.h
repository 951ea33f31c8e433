// Lines of text for a person: wrapped under a margin, and coloured if they go to a terminal.
#pragma once

#include "export/format.h"

typedef enum { EMPHASIS_PLAIN, EMPHASIS_BOLD, EMPHASIS_FAINT, EMPHASIS_GOOD, EMPHASIS_DOUBTFUL, EMPHASIS_BAD } Emphasis;

typedef struct {
    FILE *out;
    Look look;
    Arena *scratch;
    const char *margin; // of the paragraph's later lines
    size_t column;
} Flow;

// Starts a paragraph whose first line opens with `lead`, and any later ones with `margin`.
void flow_begin(Flow *flow, const char *lead, const char *margin);

// Adds `gap` spaces and a phrase. One that does not fit goes to the next line, or is broken at its spaces if it would
// not fit there either.
void flow_put(Flow *flow, size_t gap, Emphasis emphasis, const char *phrase);

void flow_end(Flow *flow);

// A paragraph of one plain phrase.
void flow_put_paragraph(Flow *flow, const char *lead, const char *margin, const char *phrase);

// A paragraph of one phrase that starts at the left edge.
void flow_put_line(Flow *flow, Emphasis emphasis, const char *line);

// Says why another run may give another result, if it may.
void flow_put_cut(Flow *flow, Cut cut);

// Such as "1 case", "2 cases" or "2 classes".
const char *counted(Arena *arena, size_t count, const char *noun);

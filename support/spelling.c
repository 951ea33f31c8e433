// The closest candidate by edit distance. A longer word may be further off.
#include "support/spelling.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours cost 2; a change of case costs 1.
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = 2 * (i + j);
                continue;
            }
            const int same_letter = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            const size_t change = a[i - 1] == b[j - 1] ? 0 : same_letter ? 1 : 2;
            cost[i][j] = least(cost[i - 1][j - 1] + change, least(cost[i - 1][j], cost[i][j - 1]) + 2);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 2);
            }
        }
    }
    return cost[rows][columns];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    const size_t written = strlen(suggestion->written);
    const size_t length = strlen(candidate);
    const size_t allowed = written < 3 ? 1 : written < 6 ? 2 : written < 12 ? 4 : 6;
    if (written > LONGEST || length > LONGEST || 2 * (written + length - 2 * least(written, length)) > allowed) {
        return;
    }
    const size_t distance = edit_distance(suggestion->written, written, candidate, length);
    if (distance > 0 && distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

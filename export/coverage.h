// What `ttf cover` found, and its two formats.
#pragma once

#include "export/report.h"

// An excluded label has no case within the user's --set and --int-range.
typedef enum { LABEL_COVERED, LABEL_MISSED, LABEL_UNKNOWN, LABEL_INFEASIBLE, LABEL_EXCLUDED } LabelStatus;

enum { LABEL_STATUS_COUNT = LABEL_EXCLUDED + 1 };

typedef struct {
    const char *operation;
    const char *criterion;
    Place place;
    const char *code; // the decision as the C source has it, with its line; or NULL
    Formula subject;  // may be NULLs
    Formula mutant;   // likewise
    const char *aim;
    Formulas predicate;
    LabelStatus status;
    const char *by;      // the name of a case that meets it: the suite's if it is covered, a new one's if it is missed
    const Case *example; // missed, and the first label that its new case meets; otherwise NULL
    const char *reason;  // unknown only
} MeasuredLabel;

typedef struct {
    Strings files;
    Strings criteria;
    VEC(MeasuredLabel) labels; // by operation, then by criterion
    size_t cases;              // of the suite that were counted
    size_t further_cases;      // that it takes to meet the missed labels
    const char *added_to;      // the file that has them, or NULL
    Cut cut;
} Coverage;

Report coverage_report(const Coverage *coverage);

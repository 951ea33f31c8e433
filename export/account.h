// Results that are no suite: a comparison, a measure of coverage, the answers on relations. They have two formats.
#pragma once

#include "export/json_writer.h"
#include "export/page.h"

typedef struct {
    const char *command;
    Strings files;
    Cut cut;
    bool has_finding;
    bool has_unknown;

    const void *results;
    void (*put_text)(Page *page, const void *results);
    void (*put_summary)(Flow *flow, const void *results);
    void (*put_json)(const Writer *w, const void *results); // the members after the common ones
} Account;

void account_write_text(FILE *out, const Account *account, Look look);
void account_write_json(FILE *out, const Account *account, Look look);

// The last lines of the text format.
void account_write_summary(FILE *out, const Account *account, Look look);

// A line such as "✗ Name  word: reason", marked as a class of that status is. `reason` may be NULL.
void account_put_heading(Page *page, Status status, const char *name, const char *word, const char *reason);

// A line such as "  changed when x < 0; y = 1", or "always" for no predicate.
void account_put_condition(Page *page, const char *word, const Formulas *predicate);

// The rows for what a case has before the operation runs.
void account_put_before(Page *page, const char *margin, const Case *example);

// The equations of the parts from `first` to `last`.
Strings account_equations(const Page *page, const Case *example, Part first, Part last);

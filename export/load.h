// Reads a saved suite back.
#pragma once

#include "export/format.h"
#include "support/diagnostics.h"

// The suite in a JSON or XML file, whatever that is called. It lives in the arena of `diagnostics`. Written again in
// its `saved_markup`, it gives the bytes that ttf gave before, in either format. NULL if an error was reported.
Suite *suite_load(const char *path, Diagnostics *diagnostics);

// The same, and the file's text is added to the empty `bytes`.
Suite *suite_load_with_text(const char *path, Text *bytes, Diagnostics *diagnostics);

// The format of a saved suite that starts like `text`, or NULL.
const Format *format_of_text(const char *text);

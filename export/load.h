// Reads a saved suite back.
#pragma once

#include "campaign/suite.h"
#include "support/diagnostics.h"

// The suite in a JSON or XML file, whatever that is called. It lives in the arena of `diagnostics`. Written again in
// its `saved_markup`, it gives the bytes that ttf gave before, in either format. NULL if an error was reported.
Suite *suite_load(const char *path, Diagnostics *diagnostics);

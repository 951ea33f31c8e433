// Which free types are recursive.
#pragma once

#include "zparse/specification.h"

// Sets `is_recursive` of each free type that lies on a cycle of payloads.
void mark_recursive_types(const Specification *specification, Arena *scratch);

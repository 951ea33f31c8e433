// Stops the build if a tunable is out of its range, in the table or as overridden.
#include "support/tunables.h"

#define TUNABLE(name, value, least, greatest, meaning)                                                                 \
    _Static_assert((least) <= (name) && (name) <= (greatest), #name " must be from " #least " to " #greatest);
#include "support/tunables.def"

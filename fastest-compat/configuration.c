// The file has one KEY=value on each line. Other keys and lines are for parts of Fastest that have no counterpart.
#include "fastest-compat/configuration.h"

#include <unistd.h>

#include "support/integer.h"
#include "tactics/arguments.h"
#include "zparse/document/decode.h"

typedef struct {
    const char *key;
    size_t *value;
    int64_t most;
} ConfigurationKey;

const char *configuration_path(const char *name, Arena *arena) {
    if (access(name, F_OK) == 0) {
        return name;
    }
    const char *installed = string_format(arena, "lib/conf/%s", name);
    return access(installed, F_OK) == 0 ? installed : NULL;
}

static void read_value(const ConfigurationKey *setting, Span value, Diagnostics *diagnostics) {
    Integer number = {0};
    if (!integer_parse(diagnostics->arena, span_text(value, diagnostics->arena), &number) || number.big ||
        number.small < 1 || number.small > setting->most) {
        report_error(diagnostics, value, "%s needs a number from 1 to %lld", setting->key, (long long)setting->most);
        return;
    }
    *setting->value = (size_t)number.small;
}

Limits configuration_limits(Arena *arena, Diagnostics *diagnostics) {
    Limits limits = {.classes = 1000, .combinations = 5000, .factors = 2000};
    const ConfigurationKey settings[] = {
        {"MAX_DNF_CLASSES", &limits.classes, 100000},
        {"MAX_PREDS_TO_ANALIZE", &limits.combinations, 1000000},
        {"MAX_DNF_PREDS_TO_MULTIPLY", &limits.factors, 100000},
        {"SETLOG_TIMEOUT", &limits.milliseconds, INT32_MAX},
    };
    const char *path = configuration_path("fastest.conf", arena);
    const Source *source = path ? decode_file(arena, path, (Span){0}, diagnostics) : NULL;
    for (Span rest = {source, 0, source ? (uint32_t)source->length : 0}; rest.length > 0;) {
        Span line = span_take_until(&rest, "\n");
        const Span key = span_take_until(&line, "=");
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            if (span_is(key, settings[i].key)) {
                read_value(&settings[i], line, diagnostics);
            }
        }
    }
    return limits;
}

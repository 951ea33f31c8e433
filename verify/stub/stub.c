// An adapter is a fixed skeleton, which reads and writes values by tables, around what follows from the specification.
#include "verify/stub/stub.h"

#include <string.h>

const StubLanguage *const languages[] = {&c_language, &python_language, NULL};

const char *stub_text(const StubLanguage *language, Campaign *campaign, Arena *arena) {
    static const char *const markers[] = {"@types\n", "@operations\n", "@tables\n"};
    const StubModel model = model_of(campaign, language->spelling, arena);
    Text text = {.arena = arena};
    const char *rest = language->skeleton;
    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const char *marker = strstr(rest, markers[i]);
        text_put_bytes(&text, rest, (size_t)(marker - rest));
        language->put_parts[i](&text, &model);
        rest = marker + strlen(markers[i]);
    }
    text_put(&text, rest);
    return text_string(&text);
}

// A name is numbered until it is free, and is remembered under its owner's address together with the wish.
#include "extract/names.h"

#include <string.h>

const char *names_take(Names *names, const char *wish) {
    wish = *wish == '_' ? string_format(names->arena, "c%s", wish) : wish;
    const char *name = wish;
    for (size_t number = 2; map_get_name(&names->taken, name); number++) {
        name = string_format(names->arena, "%s_%zu", wish, number);
    }
    map_put_name(names->arena, &names->taken, name, name);
    return name;
}

const char *names_of(Names *names, const void *owner, const char *wish) {
    const char *key = string_format(names->arena, "%p %s", owner, wish);
    const char *name = map_get_name(&names->chosen, key);
    if (!name) {
        name = names_take(names, strchr(key, ' ') + 1);
        map_put_name(names->arena, &names->chosen, key, name);
    }
    return name;
}

const char *name_markup(Arena *arena, const char *name) {
    Text markup = {.arena = arena};
    for (; *name; name++) {
        text_printf(&markup, "%s%c", *name == '_' ? "\\" : "", *name);
    }
    return text_string(&markup);
}

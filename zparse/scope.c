// Each name and operator word heads a chain of its declarations, latest first. A chain is longer than one only where
// sections that never meet use the same name.
#include "zparse/scope.h"

#include <ctype.h>
#include <string.h>

static bool section_sees(const Section *from, const Section *other) {
    return !from || !other || from->sees[other->index];
}

bool sections_meet(const GlobalScope *scope, const Section *a, const Section *b) {
    if (section_sees(a, b)) {
        return true;
    }
    FOR_EACH (section, &scope->sections) {
        if (section_sees(*section, a) && section_sees(*section, b)) {
            return true;
        }
    }
    return false;
}

ScopeEntry *scope_find(const GlobalScope *scope, const char *name, const Section *from) {
    for (ScopeEntry *entry = map_get_name(&scope->entries, name); entry; entry = entry->previous) {
        if (section_sees(from, entry->section)) {
            return entry;
        }
    }
    return map_get_name(&scope->toolkit, name);
}

ScopeEntry *scope_declare(GlobalScope *scope, Name name, const Section *section, bool in_prelude,
                          Diagnostics *diagnostics) {
    Map *entries = in_prelude ? &scope->toolkit : &scope->entries;
    ScopeEntry *latest = map_get_name(entries, name.text);
    for (const ScopeEntry *other = latest; other; other = other->previous) {
        if (sections_meet(scope, section, other->section)) {
            report_error(diagnostics, name.span, "%s is declared twice", name.text);
            report_note(diagnostics, other->global.span, "this is the other declaration");
            return NULL;
        }
    }
    ScopeEntry *entry = NEW(scope->arena, ScopeEntry);
    *entry = (ScopeEntry){.global = {.name = name.text, .span = name.span}, .section = section, .previous = latest};
    map_put_name(scope->arena, entries, name.text, entry);
    VEC_PUSH(scope->arena, &scope->names, name.text);
    return entry;
}

// Before its declaration as an operator, a plain word is read as a name. A command or a sign is an operator throughout.
static const Fixity *exact_fixity(const GlobalScope *scope, const char *word, const Section *from, size_t position) {
    const Fixity *later = NULL;
    for (const Fixity *fixity = map_get_name(&scope->fixities, word); fixity; fixity = fixity->previous) {
        if (section_sees(from, fixity->section)) {
            if (fixity->in_prelude || fixity->position <= position || fixity->section != from) {
                return fixity;
            }
            later = fixity;
        }
    }
    return isalpha((unsigned char)word[0]) ? NULL : later;
}

const Fixity *scope_fixity(const GlobalScope *scope, const char *word, const Section *from, size_t position,
                           Arena *scratch) {
    const Fixity *fixity = exact_fixity(scope, word, from, position);
    char *stem = NULL;
    for (size_t length = strlen(word), shorter = 0; !fixity && (shorter = name_undecorated(word, length)) < length;
         length = shorter) {
        stem = stem ? stem : arena_string(scratch, word);
        stem[shorter] = '\0';
        fixity = exact_fixity(scope, stem, from, position);
    }
    return fixity;
}

void scope_add_fixity(GlobalScope *scope, const char *word, Fixity fixity) {
    fixity.previous = map_get_name(&scope->fixities, word);
    map_put_name(scope->arena, &scope->fixities, word, arena_copy(scope->arena, &fixity, 1, sizeof fixity));
}

size_t name_undecorated(const char *name, size_t length) {
    if (length > 1 && strchr("'?!", name[length - 1])) {
        return length - 1;
    }
    return length > 2 && name[length - 2] == '_' && isdigit((unsigned char)name[length - 1]) ? length - 2 : length;
}

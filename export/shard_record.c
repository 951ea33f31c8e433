// A shard record is a JSON object. Besides the fields of a ShardRecord it has the suite's glossary, and the Unicode of
// each formula that its LaTeX does not give by transcription. Formulas are identified by position, so it also has a
// digest of them.
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "export/legible.h"
#include "export/shard.h"
#include "export/transcribe.h"
#include "support/hash.h"

typedef VEC(const Formula *) FormulaList;

static void list_entries(FormulaList *list, const Entries *entries, Arena *arena) {
    FOR_EACH (entry, entries) {
        VEC_PUSH(arena, list, &(*entry)->z);
    }
}

static void list_formulas(FormulaList *list, const Formulas *formulas, Arena *arena) {
    FOR_EACH (formula, formulas) {
        VEC_PUSH(arena, list, formula);
    }
}

static FormulaList all_formulas(const Suite *suite, Arena *arena) {
    FormulaList list = {0};
    list_entries(&list, &suite->constants, arena);
    FOR_EACH (class, &suite->classes) {
        if (class->subject.in[MARKUP_LATEX]) {
            VEC_PUSH(arena, &list, &class->subject);
        }
        list_formulas(&list, &class->predicate, arena);
        FOR_EACH (citation, &class->outcome.clash) {
            VEC_PUSH(arena, &list, &citation->z);
        }
        const Case *example = class->outcome.example;
        for (size_t part = 0; example && part < PART_COUNT; part++) {
            list_entries(&list, &example->parts[part], arena);
        }
        if (example) {
            list_formulas(&list, &example->assumed, arena);
        }
    }
    return list;
}

static const char *digest(const FormulaList *formulas, Arena *arena) {
    uint64_t hash = 0;
    FOR_EACH (formula, formulas) {
        hash = hash_mix(hash, hash_string(legible(arena, (*formula)->in[MARKUP_LATEX])));
    }
    return string_format(arena, "%016" PRIx64, hash);
}

static json_t *string_array(const Strings *texts) {
    json_t *array = json_array();
    FOR_EACH (text, texts) {
        json_array_append_new(array, json_string(*text));
    }
    return array;
}

static json_t *typings_object(const Typings *typings) {
    json_t *object = json_object();
    FOR_EACH (typing, typings) {
        json_object_set_new(object, typing->name, json_string(typing->set));
    }
    return object;
}

static json_t *glossary_object(const Glossary *glossary) {
    json_t *signatures = json_object();
    FOR_EACH (signature, &glossary->signatures) {
        json_object_set_new(signatures, signature->operation,
                            json_pack("{so so}", "parameters", string_array(&signature->parameters), "hidden",
                                      typings_object(&signature->hidden)));
    }
    return json_pack("{so so so}", "globals", string_array(&glossary->globals), "elements",
                     typings_object(&glossary->elements), "signatures", signatures);
}

// From a text in Unicode to the places of the formulas that have it.
static json_t *unicode_object(const FormulaList *formulas) {
    json_t *object = json_object();
    Arena *scratch = arena_new();
    for (size_t i = 0; i < formulas->count; i++) {
        const char *unicode = formulas->items[i]->in[MARKUP_UNICODE];
        if (!string_equal(unicode, transcribe(formulas->items[i]->in[MARKUP_LATEX], scratch))) {
            unicode = legible(scratch, unicode);
            if (!json_object_get(object, unicode)) {
                json_object_set_new(object, unicode, json_array());
            }
            json_array_append_new(json_object_get(object, unicode), json_integer((json_int_t)i));
        }
        arena_clear(scratch);
    }
    arena_free(scratch);
    return object;
}

const char *shard_record_write(const ShardRecord *record, const Suite *suite, Arena *arena) {
    const FormulaList formulas = all_formulas(suite, arena);
    const Provenance *from = &record->provenance;
    json_t *places = json_array();
    FOR_EACH (place, &record->places) {
        json_array_append_new(places, json_integer((json_int_t)*place));
    }
    json_t *object =
        json_pack("{sI sI ss ss ss ss ss sI so so so}", "index", (json_int_t)record->shard.index, "count",
                  (json_int_t)record->shard.count, "version", from->version, "specification", from->specification,
                  "options", legible(arena, from->options), "plan", from->plan, "formulas", digest(&formulas, arena),
                  "pieces", (json_int_t)record->pieces, "places", places, "glossary", glossary_object(&suite->glossary),
                  "unicode", unicode_object(&formulas));
    char *dumped = json_dumps(object, 0);
    const char *text = arena_string(arena, dumped);
    free(dumped);
    json_decref(object);
    return text;
}

// What is absent or of another type reads as empty, or as 0.
static const char *text_of(json_t *value, Arena *arena) {
    return arena_string(arena, json_is_string(value) ? json_string_value(value) : "");
}

static size_t count_of(json_t *value) {
    return (size_t)json_integer_value(value);
}

static Strings strings_of(json_t *array, Arena *arena) {
    Strings texts = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        VEC_PUSH(arena, &texts, text_of(json_array_get(array, i), arena));
    }
    return texts;
}

static Typings typings_of(json_t *object, Arena *arena) {
    Typings typings = {0};
    for (void *field = json_object_iter(object); field; field = json_object_iter_next(object, field)) {
        VEC_PUSH(
            arena, &typings,
            (Typing){arena_string(arena, json_object_iter_key(field)), text_of(json_object_iter_value(field), arena)});
    }
    return typings;
}

static Glossary glossary_of(json_t *object, Arena *arena) {
    Glossary glossary = {strings_of(json_object_get(object, "globals"), arena),
                         .elements = typings_of(json_object_get(object, "elements"), arena)};
    json_t *signatures = json_object_get(object, "signatures");
    for (void *field = json_object_iter(signatures); field; field = json_object_iter_next(signatures, field)) {
        json_t *signature = json_object_iter_value(field);
        VEC_PUSH(arena, &glossary.signatures,
                 (Signature){arena_string(arena, json_object_iter_key(field)),
                             strings_of(json_object_get(signature, "parameters"), arena),
                             typings_of(json_object_get(signature, "hidden"), arena)});
    }
    return glossary;
}

// Changes the formulas in place, which is safe because the suite was just loaded and is not shared yet.
static bool restore_unicode(const FormulaList *formulas, json_t *object, Arena *arena) {
    for (void *field = json_object_iter(object); field; field = json_object_iter_next(object, field)) {
        const char *unicode = arena_string(arena, json_object_iter_key(field));
        json_t *places = json_object_iter_value(field);
        for (size_t i = 0; i < json_array_size(places); i++) {
            const size_t place = count_of(json_array_get(places, i));
            if (place >= formulas->count) {
                return false;
            }
            ((Formula *)formulas->items[place])->in[MARKUP_UNICODE] = unicode;
        }
    }
    return true;
}

bool shard_record_read(Suite *suite, ShardRecord *record, Arena *arena) {
    json_t *object = json_loads(suite->shard_record, 0, NULL);
    *record = (ShardRecord){
        {count_of(json_object_get(object, "index")), count_of(json_object_get(object, "count"))},
        {text_of(json_object_get(object, "version"), arena), text_of(json_object_get(object, "specification"), arena),
         text_of(json_object_get(object, "options"), arena), text_of(json_object_get(object, "plan"), arena)},
        .pieces = count_of(json_object_get(object, "pieces"))};
    json_t *places = json_object_get(object, "places");
    bool fits = record->shard.index >= 1 && record->shard.index <= record->shard.count;
    for (size_t i = 0; i < json_array_size(places); i++) {
        VEC_PUSH(arena, &record->places, count_of(json_array_get(places, i)));
        fits &= VEC_LAST(&record->places) < record->pieces;
    }
    suite->glossary = glossary_of(json_object_get(object, "glossary"), arena);
    const FormulaList formulas = all_formulas(suite, arena);
    fits = fits && record->places.count + 1 == suite_pieces(suite, arena).count &&
           string_equal(text_of(json_object_get(object, "formulas"), arena), digest(&formulas, arena)) &&
           restore_unicode(&formulas, json_object_get(object, "unicode"), arena);
    json_decref(object);
    return fits;
}

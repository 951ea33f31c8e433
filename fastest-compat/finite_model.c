// A finite model is a list of settings, such as x? \in 1 \upto 5, which only the enumerator sees.
#include "fastest-compat/finite_model.h"

#include "campaign/constants/ranges.h"
#include "campaign/constants/settings.h"
#include "fastest-compat/commands.h"
#include "fastest-compat/dialogue.h"
#include "solvers/enumerate.h"
#include "support/tunables.h"
#include "tactics/arguments.h"
#include "template/build.h"
#include "template/logic/walk.h"

enum { LARGEST_SIZE = 1000 };

typedef struct {
    Call *call;
    FastestModel *model;
    TreeSite site;
    Map values;          // a variable, or a type's carrier -> the set of its values
    const Term *numbers; // the values of integers, or NULL
    size_t elements;     // of each given set, or 0
} FiniteModel;

// Keeps the list in ascending order.
static void insert_numeral(TermList *numerals, const Term *numeral, Arena *arena) {
    VEC_PUSH(arena, numerals, numeral);
    for (const Term **at = &VEC_LAST(numerals);
         at > numerals->items && integer_compare(at[-1]->number, numeral->number) > 0; at--) {
        at[0] = at[-1];
        at[-1] = numeral;
    }
}

// The class's own numerals, or 0, with one beyond each end and perhaps the midpoints.
static const Term *given_numbers(const FiniteModel *finite, bool has_midpoints) {
    Arena *arena = finite->call->arena;
    Terms *terms = finite->model->terms;
    const TermList atoms = class_atoms(finite->site.class, arena);
    TermList numerals = {0};
    TermWalk walk = {.arena = arena};
    FOR_EACH (atom, &atoms) {
        FOR_EACH_SUBTERM (part, &walk, *atom) {
            if (part->op == TERM_NUMBER) {
                insert_numeral(&numerals, part, arena);
            }
        }
    }
    if (!numerals.count) {
        VEC_PUSH(arena, &numerals, term_number(terms, integer_of(0)));
    }
    TermList members = {0};
    VEC_PUSH(arena, &members, term_number(terms, integer_subtract(arena, numerals.items[0]->number, integer_of(1))));
    for (size_t i = 0; i < numerals.count; i++) {
        if (has_midpoints && i > 0) {
            const Integer sum = integer_add(arena, numerals.items[i - 1]->number, numerals.items[i]->number);
            VEC_PUSH(arena, &members, term_number(terms, integer_divide(arena, sum, integer_of(2))));
        }
        VEC_PUSH(arena, &members, numerals.items[i]);
    }
    VEC_PUSH(arena, &members, term_number(terms, integer_add(arena, VEC_LAST(&numerals)->number, integer_of(1))));
    return term_make(terms, TERM_SET, members.items, members.count);
}

// X == V, where X is a variable or a type.
static bool read_entry(FiniteModel *finite, Span entry) {
    Diagnostics *diagnostics = finite->call->diagnostics;
    FastestModel *model = finite->model;
    const Tree *tree = finite->site.design->target->tree;
    const Span left = span_take_until(&entry, "==");
    const Term *name = argument_read(tree, (Phrase){left, .kind = PHRASE_EXPRESSION}, diagnostics);
    if (!name) {
        return false;
    }
    const bool is_type = name->op == TERM_CARRIER || name->op == TERM_NATURALS || name->op == TERM_POSITIVES;
    if (!is_type && name->op != TERM_VARIABLE) {
        report_error(diagnostics, left, "expected a variable, a given set, a free type, \\num or \\nat");
        return false;
    }
    const Type *type = is_type ? name->type : type_set(model->arena, name->type);
    const bool is_numeric = type->element->kind == TYPE_INTEGER;
    const Phrase phrase = {entry, PHRASE_EXPRESSION, .type = type, .allows_elements = true};
    const Term *values = is_numeric && (span_is(entry, "Given") || span_is(entry, "Seeds"))
                             ? given_numbers(finite, span_is(entry, "Seeds"))
                             : argument_read(tree, phrase, diagnostics);
    map_put(finite->call->arena, &finite->values, name, values);
    finite->numbers =
        is_type && is_numeric && (!finite->numbers || name->op == TERM_CARRIER) ? values : finite->numbers;
    return values;
}

static bool read_option(FiniteModel *finite, Span *words) {
    Arena *arena = finite->call->arena;
    const Span option = span_take_word(words);
    if (span_is(option, "-fm")) {
        bool is_good = words->length > 0;
        for (Span entries = span_take_subject(words); is_good && entries.length;) {
            is_good = read_entry(finite, span_take_until(&entries, ";"));
        }
        return is_good;
    }
    Integer size = {0};
    if (!integer_parse(arena, span_text(span_take_word(words), arena), &size) || size.big || size.small < 1 ||
        size.small > LARGEST_SIZE) {
        return false;
    }
    const bool is_of_numbers = span_is(option, "-size") || span_is(option, "-nzsize");
    const bool is_of_elements = span_is(option, "-size") || span_is(option, "-btsize");
    Terms *terms = finite->model->terms;
    if (is_of_numbers && !finite->numbers) {
        finite->numbers = term_binary(terms, TERM_RANGE, term_number(terms, integer_of(-(size.small - 1) / 2)),
                                      term_number(terms, integer_of(size.small / 2)));
    }
    finite->elements = is_of_elements ? (size_t)size.small : finite->elements;
    return is_of_numbers || is_of_elements;
}

// The carrier of a type, with the values that were asked for in place of each given set and free type.
static const Term *narrowed(const FiniteModel *finite, const Term *carrier) {
    Terms *terms = finite->model->terms;
    const Type *leaf = carrier->op == TERM_CARRIER ? carrier->type->element : NULL;
    if (leaf && leaf->kind != TYPE_INTEGER && map_get(&finite->values, carrier)) {
        return map_get(&finite->values, carrier);
    }
    const bool is_sized = leaf && leaf->kind == TYPE_GIVEN && finite->elements;
    const size_t count = is_sized ? finite->elements : carrier->count;
    const Term **args = NEW_ARRAY(finite->call->arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        args[i] = is_sized ? term_element(terms, leaf, i) : narrowed(finite, carrier->args[i]);
    }
    return is_sized ? term_make(terms, TERM_SET, args, count) : term_rebuild(terms, carrier, args);
}

// A variable takes its own entry, or else that of its declared set, or else that of its type.
static Conjuncts settings_of(const FiniteModel *finite) {
    FastestModel *model = finite->model;
    Conjuncts settings = {0};
    FOR_EACH (variable, &finite->site.design->target->tree->operation->variables) {
        const Term *carrier = term_carrier(model->terms, variable->symbol->type);
        const Term *own = map_get(&finite->values, variable->symbol);
        own = own ? own : map_get(&finite->values, variable->shape);
        const Term *set = own ? own : narrowed(finite, carrier);
        if (set != carrier) {
            const Term *member = term_binary(model->terms, TERM_MEMBER, variable->symbol, set);
            VEC_PUSH(model->arena, &settings, (Conjunct){.term = member, .role = ROLE_SETTING});
        }
        if (!own && finite->numbers) {
            const Conjuncts limits = range_conjuncts(model->terms, &(Variables){variable, 1, 1}, finite->numbers);
            VEC_APPEND(model->arena, &settings, &limits);
        }
    }
    return settings;
}

void command_setfinitemodel(Call *call) {
    Span words = call->arguments;
    const TreeSite site = require_class(call, span_take_word(&words));
    if (!site.design) {
        return;
    }
    FiniteModel finite = {.call = call, .model = fastest_of(call)->model, .site = site};
    do {
        if (!read_option(&finite, &words)) {
            refuse_parameters(call);
            return;
        }
    } while (words.length);
    Annotation *annotation = model_annotation(finite.model, site.class);
    annotation->finite_model = settings_of(&finite);
    annotation->example = NULL;
}

typedef struct {
    const Campaign *campaign;
    Tasks tasks;
    VEC(const Conjuncts *) models;
} FiniteSearches;

static void search(const Worker *worker, size_t index, void *context) {
    const FiniteSearches *searches = context;
    const Task task = searches->tasks.items[index];
    Conjuncts imposed = {0};
    VEC_APPEND(worker->arena, &imposed, searches->models.items[index]);
    const Template *template = settings_template(searches->campaign, task, &imposed, worker->arena);
    const Verdict verdict =
        enumerate(template, TUNE_ENUMERATION_STEPS, worker->terms, campaign_search_deadline(searches->campaign));
    if (verdict.status == STATUS_COVERED) {
        const Case *example = renderer_case(worker->renderer, template, verdict.witness, NULL);
        *target_record(task.target, task.class) =
            (Record){task.class, .attempts = 1, .outcome = {STATUS_COVERED, example, .method = verdict.method}};
    }
}

void finite_models_search(FastestModel *model, const TreeSites *sites, Arena *arena) {
    FiniteSearches searches = {.campaign = model->campaign};
    FOR_EACH (site, sites) {
        const Class *owner = site->class;
        while (owner && !model_annotation(model, owner)->finite_model.count) {
            owner = owner->parent;
        }
        if (owner && target_record(site->design->target, site->class)->outcome.status != STATUS_INFEASIBLE) {
            VEC_PUSH(arena, &searches.tasks, (Task){site->design->target, site->class});
            VEC_PUSH(arena, &searches.models, &model_annotation(model, owner)->finite_model);
        }
    }
    if (searches.tasks.count) {
        pool_begin_stage(campaign_pool(model->campaign), "finite models", searches.tasks.count);
        campaign_run(model->campaign, (Job){.count = searches.tasks.count, .run = search, .context = &searches});
    }
}

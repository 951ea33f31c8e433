// addstrategy asks about each offer. applystrategy takes them in order, until its budget of tactics is spent.
#include "fastest-compat/strategies/strategies.h"

#include <strings.h>

#include "fastest-compat/commands.h"
#include "fastest-compat/growth.h"
#include "fastest-compat/pruning.h"
#include "fastest-compat/strategies/offers.h"
#include "tactics/arguments.h"

enum { MOST_STEPS = 4 };

typedef struct {
    const char *name;
    const char *steps[MOST_STEPS + 1];
    bool only_queues; // the others generate the trees before and after their steps, and then prune them
} BuiltinStrategy;

static const BuiltinStrategy programs[] = {
    {"FTOnly", {"FT"}, true},
    {"SPOnly", {"SP"}, true},
    {"NROnly", {"NR"}, true},
    {"ISEOnly", {"ISE"}, true},
    {"FuncionalidadBasica", {NULL}, false},
    {"Enumeraciones", {"FT"}, false},
    {"LimitesDeImplementacion", {"NR"}, false},
    {"ValoresImportantes", {"ISE"}, false},
    {"Matematica", {"SP"}, false},
    {"TodaFuncionalidad", {"SP", "FT"}, false},
    {"MatematicaYLimites", {"SP", "NR"}, false},
    {"BuenTesting", {"SP", "NR", "ISE"}, false},
    {"TestingFuerte", {"SP", "NR", "FT"}, false},
    {"TestingCompleto", {"SP", "NR", "FT", "ISE"}, false},
};

static const BuiltinStrategy abbreviations[] = {
    {"Estrategia1", {"SP"}, false},
    {"Estrategia2", {"SP", "NR"}, false},
    {"Estrategia3", {"SP", "FT"}, false},
    {"Estrategia4", {"SP", "NR", "FT"}, false},
    {"Estrategia5", {"SP", "NR", "ISE"}, false},
};

typedef struct {
    const char *name;
    const char *points;
    const char *points_in_java; // NULL if they are the same
} MachineType;

static const MachineType machine_types[] = {
    {"byte", "-128, 127", NULL},
    {"char", "-128, 127", "0, 65535"},
    {"short", "-32768, 32767", NULL},
    {"int", INT_POINTS, NULL},
    {"long", "-9223372036854775808, 9223372036854775807", NULL},
    {"unsigned char", "0, 255", NULL},
    {"unsigned short", "0, 65535", NULL},
    {"unsigned int", "0, 4294967295", NULL},
    {"unsigned long", "0, 18446744073709551615", NULL},
};

static const BuiltinStrategy *strategy_named(const BuiltinStrategy *table, size_t count, Span name) {
    for (size_t i = 0; i < count; i++) {
        if (span_is(name, table[i].name)) {
            return &table[i];
        }
    }
    return NULL;
}

// Where a tactic goes: FT on the whole, and the others on each leaf that mentions their subject.
static Classes places_for(Call *call, FastestModel *model, TreeSite site, const char *tactic, const Term *subject) {
    Classes places = {0};
    if (string_equal(tactic, "FT") || !site.design->target) {
        VEC_PUSH(call->arena, &places, site.class);
        return places;
    }
    const Classes leaves = model_leaves(model, site.class ? site.class : site.design->target->tree->root, call->arena);
    FOR_EACH (leaf, &leaves) {
        if (class_mentions(*leaf, subject)) {
            VEC_PUSH(call->arena, &places, *leaf);
        }
    }
    return places;
}

// Returns how many tactics it queued.
static size_t queue_step(Call *call, TreeSite site, const char *tactic, size_t budget) {
    const Fastest *fastest = call->state;
    const Offers offers = offers_for(fastest, site.design, tactic, call->arena);
    size_t queued = 0;
    for (size_t i = 0; i < offers.count && queued < budget; i++) {
        const Offer *offer = &offers.items[i];
        const Classes places = places_for(call, fastest->model, site, tactic, offer->subject);
        const char *text = offer_text(offer, tactic, string_equal(tactic, "NR") ? INT_POINTS : NULL, call->arena);
        Split split = {0};
        if (!places.count || !offer_read(call, site.design, text, &split)) {
            continue;
        }
        for (size_t j = 0; j < places.count && queued < budget; j++, queued++) {
            VEC_PUSH(fastest->model->arena, &site.design->orders, (QueuedTactic){places.items[j], split});
        }
    }
    return queued;
}

static void refuse_strategy(Call *call, Span name) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        VEC_PUSH(call->arena, &names, programs[i].name);
    }
    refuse(call, "There is no strategy '%s'. The built-in ones are %s.", span_text(name, call->arena),
           string_join(call->arena, &names, ", "));
}

// A step gets what is left of the budget. The second gets it afresh if the first used it all, the third if exactly half
// is used, and the fourth if a third is.
static size_t share_of_step(size_t step, size_t budget, size_t used) {
    return step * used == budget ? budget : budget > used ? budget - used : 0;
}

bool builtin_strategy_apply(Call *call, Span name, TreeSite site, size_t budget, size_t *applied) {
    FastestModel *model = fastest_of(call)->model;
    const BuiltinStrategy *program = strategy_named(programs, COUNT_OF(programs), name);
    if (!program) {
        refuse_strategy(call, name);
        return false;
    }
    if (!program->only_queues && !trees_generate(call, model)) {
        return false;
    }
    size_t used = 0;
    for (size_t step = 0; program->steps[step]; step++) {
        used += queue_step(call, site, program->steps[step], share_of_step(step, budget, used));
    }
    *applied += used;
    if (program->only_queues) {
        return true;
    }
    const bool is_generated = trees_generate(call, model);
    if (is_generated) {
        trees_prune(call, model);
    }
    return is_generated;
}

typedef struct {
    const char *tactic;
    bool is_full; // it takes every offer without asking
} TacticChoice;

typedef VEC(TacticChoice) TacticChoices;

static bool read_kinds(Span words, Arena *arena, TacticChoices *kinds) {
    static const char *const tactics[] = {"SP", "FT", "ISE", "NR"};
    while (words.length) {
        const Span word = span_take_word(&words);
        const BuiltinStrategy *program = strategy_named(abbreviations, COUNT_OF(abbreviations), word);
        if (program) {
            for (const char *const *step = program->steps; *step; step++) {
                VEC_PUSH(arena, kinds, (TacticChoice){*step, words.length > 0});
            }
            return true;
        }
        const size_t before = kinds->count;
        for (size_t i = 0; i < COUNT_OF(tactics); i++) {
            const bool is_full = span_is(word, string_format(arena, "%sFull", tactics[i]));
            if (is_full || span_is(word, tactics[i])) {
                VEC_PUSH(arena, kinds, (TacticChoice){tactics[i], is_full});
            }
        }
        if (kinds->count == before) {
            return false;
        }
    }
    return kinds->count > 0;
}

// The position of the answer among `choices`. Any other answer is refused, and gives their count.
static size_t ask(Call *call, const char *question, const Strings *choices) {
    const char *answer =
        shell_ask(call, string_format(call->arena, "%s (%s) ", question, string_join(call->arena, choices, "/")));
    for (size_t i = 0; answer && i < choices->count; i++) {
        if (strcasecmp(answer, choices->items[i]) == 0) {
            return i;
        }
    }
    refuse(call, "The strategy stops: the answer must be one of %s.", string_join(call->arena, choices, ", "));
    return choices->count;
}

// NULL if the answer was refused.
static const char *ask_points(Call *call, const Offer *offer, bool is_java) {
    Strings names = {0};
    for (size_t i = 0;
         i < COUNT_OF(machine_types) && !(is_java && string_starts_with(machine_types[i].name, "unsigned")); i++) {
        VEC_PUSH(call->arena, &names, machine_types[i].name);
    }
    const size_t answer = ask(call, string_format(call->arena, "Type of %s?", offer->subject->name), &names);
    if (answer == names.count) {
        return NULL;
    }
    const MachineType *type = &machine_types[answer];
    return is_java && type->points_in_java ? type->points_in_java : type->points;
}

// False if the strategy must stop.
static bool offer_each(Call *call, TreeSite site, TacticChoice kind) {
    const Fastest *fastest = call->state;
    const Strings languages = {(const char *[]){"java", "C", "C++"}, 3, 3};
    const Strings replies = {(const char *[]){"y", "n"}, 2, 2};
    const bool is_range = string_equal(kind.tactic, "NR");
    const size_t spoken = is_range ? ask(call, "Language of the implementation?", &languages) : 0;
    if (spoken == languages.count) {
        return false;
    }
    const Offers offers = offers_for(fastest, site.design, kind.tactic, call->arena);
    FOR_EACH (offer, &offers) {
        const char *question =
            string_format(call->arena, "Apply %s?", offer_text(offer, kind.tactic, NULL, call->arena));
        const size_t reply = kind.is_full ? 0 : ask(call, question, &replies);
        const char *points = is_range && reply == 0 ? ask_points(call, offer, spoken == 0) : NULL;
        if (reply == replies.count || (is_range && reply == 0 && !points)) {
            return false;
        }
        QueuedTactic order = {.under = site.class};
        if (reply == 0 &&
            offer_read(call, site.design, offer_text(offer, kind.tactic, points, call->arena), &order.split)) {
            VEC_PUSH(fastest->model->arena, &site.design->orders, order);
            if (!trees_generate(call, fastest->model)) {
                return false;
            }
            trees_prune(call, fastest->model);
        }
    }
    return true;
}

void command_addstrategy(Call *call) {
    Span words = call->arguments;
    const TreeSite site = require_site(call, span_take_word(&words));
    TacticChoices kinds = {0};
    if (site.design && !read_kinds(words, call->arena, &kinds)) {
        refuse_parameters(call);
        return;
    }
    FOR_EACH (kind, &kinds) {
        if (!offer_each(call, site, *kind)) {
            return;
        }
    }
}

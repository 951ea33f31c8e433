// Loading a specification, and choosing among its schemas. A name is selected by selop or by selpred, never by both.
#include "fastest-compat/commands.h"

#include "fastest-compat/constants.h"
#include "fastest-compat/dialogue.h"
#include "tactics/arguments.h"

void command_loadspec(Call *call) {
    Fastest *fastest = call->state;
    CampaignOptions options = call->console->options;
    Span path = call->arguments;
    Span rest = path;
    if (span_is(span_take_word(&rest), "-spivey")) {
        options.dialect = DIALECT_SPIVEY;
        path = rest;
    }
    if (!path.length) {
        refuse_parameters(call);
        return;
    }
    Arena *arena = arena_new();
    options.files = (Strings){0};
    VEC_PUSH(arena, &options.files, span_text(span_unquoted(path), arena));
    options.deadline = call->deadline;
    options.timeout = fastest->limits.milliseconds ? (double)fastest->limits.milliseconds / 1000 : options.timeout;
    say(call, "Loading specification..");
    FastestModel *model = model_open(&options, fastest->limits, arena, call->diagnostics);
    if (!model) {
        refuse(call, "The specification was not loaded.");
        arena_free(arena);
        return;
    }
    UNSTOPPABLE;
    shell_flush(call);
    model_close(fastest->model);
    fastest->model = model;
    say(call, "Specification loaded.");
}

void command_reset(Call *call) {
    Fastest *fastest = call->state;
    model_close(fastest->model);
    fastest->model = NULL;
}

static void list(Call *call, const Globals *schemas) {
    FOR_EACH (schema, schemas) {
        say(call, "* %s", (*schema)->name);
    }
}

// The schema that the arguments name, if it is among `schemas`.
static const Global *require_among(Call *call, const Globals *schemas, const char *kind) {
    const Global *schema = globals_find(schemas, span_text(call->arguments, call->arena));
    if (!call->arguments.length) {
        refuse_parameters(call);
    } else if (!schema) {
        refuse(call, "'%s' is not %s.", span_text(call->arguments, call->arena), kind);
    }
    return schema;
}

static void select_operation(Call *call, FastestModel *model, const Global *operation) {
    globals_remove(&model->predicates, operation);
    if (!globals_find(&model->selected, operation->name)) {
        VEC_PUSH(model->arena, &model->selected, operation);
        model_design(model, operation);
        constants_warn_of_missing(call, model, operation);
    }
}

// The tactics that were queued for its first tree go too.
static void deselect_operation(FastestModel *model, const Global *operation) {
    if (globals_find(&model->selected, operation->name)) {
        Design *design = model_design(model, operation);
        design->orders.count = design->target ? design->orders.count : 0;
        globals_remove(&model->selected, operation);
    }
}

void command_showloadedops(Call *call) {
    const FastestModel *model = require_model_alone(call);
    if (model) {
        list(call, &model->operations);
    }
}

void command_selop(Call *call) {
    FastestModel *model = require_model(call);
    const Global *operation = model ? require_among(call, &model->operations, "a loaded operation") : NULL;
    if (operation) {
        select_operation(call, model, operation);
    }
}

void command_selopall(Call *call) {
    FastestModel *model = require_model_alone(call);
    for (size_t i = 0; model && i < model->operations.count; i++) {
        select_operation(call, model, model->operations.items[i]);
    }
}

void command_unselop(Call *call) {
    FastestModel *model = require_model(call);
    const Global *operation = model ? require_among(call, &model->selected, "a selected operation") : NULL;
    if (operation) {
        deselect_operation(model, operation);
    }
}

void command_unselallops(Call *call) {
    FastestModel *model = require_model_alone(call);
    while (model && model->selected.count) {
        deselect_operation(model, VEC_LAST(&model->selected));
    }
}

void command_showselops(Call *call) {
    const FastestModel *model = require_model_alone(call);
    if (model) {
        list(call, &model->selected);
    }
}

void command_selpred(Call *call) {
    FastestModel *model = require_model(call);
    if (!model) {
        return;
    }
    const Globals schemas = theory_schema_names(model->theory);
    const Global *schema = require_among(call, &schemas, "a loaded schema");
    if (schema && !globals_find(&model->predicates, schema->name)) {
        deselect_operation(model, schema);
        VEC_PUSH(model->arena, &model->predicates, schema);
    }
}

void command_unselpred(Call *call) {
    FastestModel *model = require_model(call);
    const Global *schema = model ? require_among(call, &model->predicates, "a selected predicate") : NULL;
    if (schema) {
        globals_remove(&model->predicates, schema);
    }
}

void command_unselallpreds(Call *call) {
    FastestModel *model = require_model_alone(call);
    if (model) {
        model->predicates.count = 0;
    }
}

void command_showselpreds(Call *call) {
    const FastestModel *model = require_model_alone(call);
    if (model) {
        list(call, &model->predicates);
    }
}

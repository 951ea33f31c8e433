// A value from setaxdef is one of the campaign's settings, so it is checked against all the axioms, and holds in every
// later case whether or not replaceaxdef writes it into the classes.
#include "fastest-compat/constants.h"

#include "campaign/constants/settings.h"
#include "fastest-compat/commands.h"
#include "fastest-compat/layout.h"
#include "tactics/arguments.h"
#include "template/build.h"
#include "zeval/evaluate.h"

// The user's constants, without the toolkit's and the instances of generic ones.
static Variables constants_of(const FastestModel *model, Arena *arena) {
    Variables constants = {0};
    FOR_EACH (constant, &theory_axioms(model->theory)->variables) {
        const Global *global = specification_find(theory_specification(model->theory), constant->symbol->name);
        if (global && !global->paragraph->in_prelude && !constant->symbol->index) {
            VEC_PUSH(arena, &constants, *constant);
        }
    }
    return constants;
}

// The right side of the first equation that has the constant on its left, and not on its right.
static const Term *equated(const Conjuncts *conjuncts, const char *name) {
    FOR_EACH (conjunct, conjuncts) {
        const Term *term = conjunct->term;
        if (term->op == TERM_EQUAL && term->args[0]->op == TERM_CONSTANT && string_equal(term->args[0]->name, name) &&
            !term_mentions(term->args[1], term->args[0])) {
            return term->args[1];
        }
    }
    return NULL;
}

const Term *constant_value(const FastestModel *model, const char *name) {
    const Term *value = equated(campaign_settings(model->campaign), name);
    return value ? value : equated(&theory_axioms(model->theory)->conjuncts, name);
}

void constants_warn_of_missing(Call *call, FastestModel *model, const Global *operation) {
    const Term *predicate = theory_schema(model->theory, operation)->predicate;
    const Variables constants = constants_of(model, call->arena);
    FOR_EACH (constant, &constants) {
        const Term *symbol = constant->symbol;
        if (symbol->type->kind != TYPE_GIVEN && !constant->definition && term_mentions(predicate, symbol) &&
            !constant_value(model, symbol->name)) {
            say(call, "Warning: Missing value for \"%s\" in %s", symbol->name, operation->name);
        }
    }
}

static bool depends_on(const Target *target, const Class *class, const Term *constant) {
    Arena *scratch = arena_new();
    const bool depends = variables_find(&class_template(target->tree, class, NULL, scratch)->variables, constant);
    arena_free(scratch);
    return depends;
}

// The classes whose verdicts may change with the constant's value.
static TreeSites dependants(FastestModel *model, const Term *constant, Arena *arena) {
    TreeSites sites = {0};
    FOR_EACH (design, &model->designs) {
        Target *target = (*design)->target;
        for (size_t i = 0; target && i < target->records.count; i++) {
            const Record *record = &target->records.items[i];
            if (record->attempts && record->outcome.status != STATUS_INFEASIBLE &&
                depends_on(target, record->class, constant)) {
                VEC_PUSH(arena, &sites, (TreeSite){*design, target->tree->classes.items[i]});
            }
        }
    }
    return sites;
}

// False if an error was reported, and the settings are then as before.
static bool replace_setting(Call *call, FastestModel *model, const Term *constant, Span text) {
    Campaign *campaign = model->campaign;
    const Phrase phrase = {text, PHRASE_EXPRESSION, .type = constant->type, .allows_elements = true};
    const Term *value = theory_read(model->theory, phrase, NULL, call->diagnostics);
    if (!value) {
        return false;
    }
    const Term *equation = term_binary(model->terms, TERM_EQUAL, constant, value);
    return settings_change(campaign, (Conjunct){.term = equation, .role = ROLE_SETTING, .span = text},
                           call->diagnostics);
}

static void set_constant(Call *call, FastestModel *model, const Term *constant, Span text) {
    const TreeSites sites = dependants(model, constant, call->arena);
    FOR_EACH (site, &sites) {
        if (settings_fix(model->campaign, constant) && model_annotation(model, site->class)->is_pruned &&
            target_record(site->design->target, site->class)->outcome.status == STATUS_PRUNED) {
            refuse(call, "The value of '%s' cannot be replaced: %s was pruned under it.", constant->name,
                   site->class->name);
            return;
        }
    }
    if (!replace_setting(call, model, constant, text)) {
        refuse(call, "The value of '%s' was not set.", constant->name);
        return;
    }
    FOR_EACH (site, &sites) {
        *target_record(site->design->target, site->class) = (Record){.class = site->class};
        model_annotation(model, site->class)->example = NULL;
    }
}

// The declarations are not needed, since an undeclared word in a value is an element of its given set.
void command_setaxdef(Call *call) {
    FastestModel *model = require_model(call);
    if (!model) {
        return;
    }
    Span rest = call->arguments;
    const char *name = span_text(span_take_word(&rest), call->arena);
    Span text = rest;
    for (size_t i = 0; i < 2 && rest.length && rest.source->text[rest.offset] == '"'; i++) {
        text = span_take_subject(&rest);
    }
    const Variables constants = constants_of(model, call->arena);
    const Term *constant = NULL;
    FOR_EACH (candidate, &constants) {
        constant = string_equal(candidate->symbol->name, name) ? candidate->symbol : constant;
    }
    if (!text.length || (rest.length && rest.offset != text.offset)) {
        refuse_parameters(call);
    } else if (!constant) {
        refuse(call, "'%s' is not an axiomatic constant.", name);
    } else if (constant->type->kind == TYPE_GIVEN) {
        refuse(call, "'%s' is of a given type, so it stands for itself and cannot be set.", name);
    } else if (equated(&theory_axioms(model->theory)->conjuncts, name)) {
        refuse(call, "'%s' has its value from the specification and cannot be set.", name);
    } else {
        set_constant(call, model, constant, text);
    }
}

// In source order, so that a value which mentions an earlier constant has that one's value.
static Substitution all_values(FastestModel *model, Arena *arena) {
    Substitution values = {.terms = model->terms, .arena = arena};
    const Variables constants = constants_of(model, arena);
    FOR_EACH (constant, &constants) {
        const Term *value = constant_value(model, constant->symbol->name);
        if (value) {
            substitution_add(&values, constant->symbol, substitute(&values, value));
        }
    }
    return values;
}

void command_replaceaxdef(Call *call) {
    FastestModel *model = require_model_alone(call);
    if (model) {
        model->replacements = all_values(model, model->arena);
    }
}

static void show_constants(Call *call, bool shows_values) {
    const FastestModel *model = require_model(call);
    ShowOptions options;
    Output output;
    if (!model || !show_options_read(call, call->arguments, "", &options) ||
        !show_open(call, &options, CONTENT_TEXT, &output)) {
        return;
    }
    fputs(shows_values ? "Variable\tValue\n--------------------------------\n" : "", output.stream);
    const Variables constants = constants_of(model, call->arena);
    FOR_EACH (constant, &constants) {
        const Term *shown = shows_values ? constant_value(model, constant->symbol->name) : constant->shape;
        if (shown) {
            fprintf(output.stream, "%s%s%s\n", constant->symbol->name, shows_values ? "\t\t" : " : ",
                    layout_term(model->theory, shown, call->arena));
        }
    }
    show_close(call, &output);
}

void command_showaxdefs(Call *call) {
    show_constants(call, false);
}

void command_showaxdefvalues(Call *call) {
    show_constants(call, true);
}

static Theory *toolkit_theory(Call *call) {
    static const char nothing[] = "\\begin{zed} true \\end{zed}";
    return theory_new(call->arena, specification_read(call->arena, "eval", nothing, sizeof nothing - 1, DIALECT_AUTO,
                                                      &(Diagnostics){.arena = call->arena}));
}

void command_eval(Call *call) {
    if (!call->arguments.length) {
        refuse_parameters(call);
        return;
    }
    FastestModel *model = fastest_of(call)->model;
    Theory *theory = model ? model->theory : toolkit_theory(call);
    const Phrase phrase = {span_unquoted(call->arguments), .kind = PHRASE_PREDICATE};
    const Term *predicate = theory_read(theory, phrase, NULL, call->diagnostics);
    if (!predicate) {
        refuse(call, "The predicate was not evaluated.");
        return;
    }
    if (model) {
        Substitution values = all_values(model, call->arena);
        predicate = substitute(&values, predicate);
    }
    const Evaluation result = evaluate(predicate, NULL, terms_new(call->arena, theory_terms(theory)), call->deadline);
    if (result.truth == TRUTH_TRUE || result.truth == TRUTH_FALSE) {
        say(call, result.truth == TRUTH_TRUE ? "true" : "false");
    } else {
        say(call, "%s: %s", result.truth == TRUTH_UNDEFINED ? "undefined" : "unknown", result.reason);
    }
}

// Terms are copied into a third table, where what the versions have in common becomes the same pointer. Constants and
// free types are first taken to agree. Each that proves to differ is set apart, and the copying starts again.
#include "template/joint.h"

#include "template/build.h"
#include "template/lower/lowering.h"
#include "template/substitute.h"

// A free type of either version, or of both.
typedef struct {
    const Type *own[VERSION_COUNT]; // NULL where the version has none of this name
    const Type *merged;
    bool has_changed;
} Merger;

struct Joint {
    Theory *sources[VERSION_COUNT];
    Theory *theory;
    Terms *terms;
    Arena *arena;
    VEC(Merger *) mergers;
    Map mergers_by_name;
    Map apart;   // names of the constants that differ
    Map serials; // a generic constant's name and parameters -> its index
    Map named;   // the new version's abbreviations
    Map types;
    Map copies[VERSION_COUNT];
    Theory *own_theories[VERSION_COUNT];
    Map contents[VERSION_COUNT]; // a version's constants and axioms
};

const char *version_word(Version version) {
    return version == VERSION_OLD ? "old" : "new";
}

static const Type *copy_type(Joint *joint, Version version, const Type *type);

// The number of branches if there is none of this name.
static size_t branch_named(const Type *type, const char *name) {
    size_t index = 0;
    while (index < type->free->branches.count && !string_equal(type->free->branches.items[index].name, name)) {
        index++;
    }
    return index;
}

// The branch of `merged` with the name and the payload of `branch`.
static size_t branch_like(const Type *merged, Branch branch) {
    size_t index = 0;
    for (; index < merged->free->branches.count; index++) {
        const Branch *other = &merged->free->branches.items[index];
        if (string_equal(other->name, branch.name) && type_equal(other->payload, branch.payload)) {
            break;
        }
    }
    return index;
}

static const Merger *merger_of(Joint *joint, Version version, const Type *type) {
    Merger *merger = map_get_name(&joint->mergers_by_name, type->name);
    if (merger) {
        return merger;
    }
    FreeType *free = NEW(joint->arena, FreeType);
    const Global *namesake = specification_find(joint->sources[!version]->specification, type->name);
    merger = NEW(joint->arena, Merger);
    merger->own[version] = type;
    merger->own[!version] = namesake && namesake->kind == GLOBAL_FREE ? namesake->type->element : NULL;
    merger->merged = type_free(joint->arena, type->name, free);
    map_put_name(joint->arena, &joint->mergers_by_name, type->name, merger);
    VEC_PUSH(joint->arena, &joint->mergers, merger);
    free->is_enumeration = true;
    for (Version side = VERSION_COUNT; side-- > 0;) {
        const FreeType *own = merger->own[side] ? merger->own[side]->free : &(FreeType){.is_enumeration = true};
        free->is_enumeration &= own->is_enumeration;
        free->is_recursive |= own->is_recursive;
        FOR_EACH (branch, &own->branches) {
            if (branch_like(merger->merged, *branch) == free->branches.count) {
                VEC_PUSH(joint->arena, &free->branches,
                         (Branch){branch->name, copy_type(joint, side, branch->payload)});
            }
        }
    }
    for (Version side = 0; side < VERSION_COUNT; side++) {
        merger->has_changed |= merger->own[side] && merger->own[side]->free->branches.count != free->branches.count;
    }
    return merger;
}

static const Type *copy_type(Joint *joint, Version version, const Type *type) {
    if (!type || type->kind == TYPE_INTEGER || type->kind == TYPE_GIVEN) {
        return type;
    }
    if (type->kind == TYPE_FREE) {
        return merger_of(joint, version, type)->merged;
    }
    Type *copy = map_get(&joint->types, type);
    if (!copy) {
        const Type **parts = NEW_ARRAY(joint->arena, const Type *, type->count);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = copy_type(joint, version, type->parts[i]);
        }
        copy = arena_copy(joint->arena, type, 1, sizeof *type);
        copy->element = copy_type(joint, version, type->element);
        copy->parts = type->count ? parts : NULL;
        map_put(joint->arena, &joint->types, type, copy);
    }
    return copy;
}

// The declared set of the payload of a merged type's branch in one version, or NULL if it has none there.
static const Term *own_domain(Joint *joint, Version version, const Merger *merger, size_t index) {
    const Branch branch = merger->merged->free->branches.items[index];
    const Type *own = merger->own[version];
    if (!branch.payload || !own || branch_like(own, branch) == own->free->branches.count) {
        return NULL;
    }
    return joint_term(joint, version,
                      terms_branch_domain(joint->sources[version]->terms, own, branch_named(own, branch.name)));
}

static const Term *unmergeable(Joint *joint, Version version, const Term *term, const char *what) {
    const char *name = string_format(joint->arena, "%s in the %s version, since its free type has changed", what,
                                     version_word(version));
    return term_intern(joint->terms,
                       &(Term){.op = TERM_OPAQUE, .type = copy_type(joint, version, term->type), .name = name});
}

// { constants } \cup { x : domain @ constructor~x } \cup ...
static const Term *copy_carrier(Joint *joint, Version version, const Term *carrier) {
    Terms *terms = joint->terms;
    const Merger *merger = merger_of(joint, version, carrier->type->element);
    const Type *merged = merger->merged;
    const FreeType *own = carrier->type->element->free;
    if (!merger->has_changed || (own->is_enumeration && own->branches.count == merged->free->branches.count)) {
        return term_carrier(terms, merged);
    }
    if (merged->free->is_recursive) {
        return unmergeable(joint, version, carrier, merged->name);
    }
    TermList constants = {0};
    FOR_EACH (branch, &own->branches) {
        if (!branch->payload) {
            VEC_PUSH(joint->arena, &constants, term_branch(terms, merged, branch_like(merged, *branch), NULL));
        }
    }
    const Term *set = term_display(terms, TERM_SET, type_set(joint->arena, merged), constants.items, constants.count);
    for (size_t i = 0; i < merged->free->branches.count; i++) {
        const Term *domain = own_domain(joint, version, merger, i);
        if (domain) {
            const Term *x = term_variable(terms, "x", domain->type->element);
            const Term *image = term_binder(terms, TERM_COMPREHENSION, &(Declared){x, domain}, 1,
                                            term_truth(terms, true), term_branch(terms, merged, i, x));
            set = term_binary(terms, TERM_UNION, set, image);
        }
    }
    return set;
}

// A constructor whose domain has changed must stay undefined outside its own.
static const Term *copy_branch(Joint *joint, Version version, const Term *term, const Term *payload) {
    const Merger *merger = merger_of(joint, version, term->type);
    const size_t index = branch_like(merger->merged, term->type->free->branches.items[term->index]);
    const Term *branch = term_branch(joint->terms, merger->merged, index, payload);
    if (!payload || !merger->has_changed) {
        return branch;
    }
    const Term *own = own_domain(joint, version, merger, index);
    const Term *other = own_domain(joint, !version, merger, index);
    if (!other || other == own) {
        return branch;
    }
    const Term *x = term_variable(joint->terms, "x", payload->type);
    const Term *pair = term_binary(joint->terms, TERM_TUPLE, x, term_branch(joint->terms, merger->merged, index, x));
    const Term *function =
        term_binder(joint->terms, TERM_LAMBDA, &(Declared){x, own}, 1, term_truth(joint->terms, true), pair);
    return term_binary(joint->terms, TERM_APPLY, function, payload);
}

static size_t serial_of(Joint *joint, Version version, const Term *constant, const char *name) {
    const TermList parameters = theory_constant_parameters(joint->sources[version], constant);
    const Term **sets = NEW_ARRAY(joint->arena, const Term *, parameters.count);
    for (size_t i = 0; i < parameters.count; i++) {
        sets[i] = joint_term(joint, version, parameters.items[i]);
    }
    const Term *key = instance_identity(joint->theory, name, sets, parameters.count);
    size_t *serial = map_get(&joint->serials, key);
    if (!serial) {
        AxiomBox *box = NEW(joint->arena, AxiomBox);
        box->instance.paragraph = joint->sources[version]->generic_boxes.items[constant->index - 1]->instance.paragraph;
        box->instance.sets = sets;
        VEC_PUSH(joint->arena, &joint->theory->generic_boxes, box);
        serial = arena_copy(joint->arena, &joint->theory->generic_boxes.count, 1, sizeof *serial);
        map_put(joint->arena, &joint->serials, key, serial);
    }
    return *serial;
}

static const char *old_name(const Joint *joint, const char *name) {
    const char *other = name[0] == '\\' || name[0] == '_' ? name_numbered(joint->arena, name, 0) : name;
    const int stem = (int)name_stem_length(other);
    other = string_format(joint->arena, "%.*s_old%s", stem, other, other + stem);
    const bool is_taken = specification_find(joint->sources[VERSION_OLD]->specification, other) ||
                          specification_find(joint->sources[VERSION_NEW]->specification, other);
    return is_taken ? old_name(joint, other) : other;
}

// An old constant that was a plain number reads best as that number.
static const Term *copy_constant(Joint *joint, Version version, const Term *constant) {
    const char *name = constant->name;
    if (version == VERSION_OLD && map_get_name(&joint->apart, name)) {
        const Variable *variable = variables_find(&theory_axioms(joint->sources[version])->variables, constant);
        if (variable && variable->is_determined && variable->definition->op == TERM_NUMBER) {
            return term_number(joint->terms, variable->definition->number);
        }
        name = old_name(joint, name);
    }
    return term_intern(joint->terms, &(Term){.op = TERM_CONSTANT,
                                             .type = copy_type(joint, version, constant->type),
                                             .name = name,
                                             .index = constant->index ? serial_of(joint, version, constant, name) : 0});
}

// All the values that a type of one version has there, or NULL if those are all that it has in the joint theory.
static const Term *narrower_carrier(Joint *joint, Version version, const Type *type) {
    const Term *own = joint_term(joint, version, term_carrier(joint->sources[version]->terms, type));
    return term_is_carrier(own) ? NULL : own;
}

static const Term *copy_term(Joint *joint, Version version, const Term *term) {
    if (term->op == TERM_CONSTANT) {
        return copy_constant(joint, version, term);
    }
    if (term->op == TERM_CARRIER && term->type->element->kind == TYPE_FREE) {
        return copy_carrier(joint, version, term);
    }
    Term copy = *term;
    const Term **args = NEW_ARRAY(joint->arena, const Term *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        args[i] = joint_term(joint, version, term->args[i]);
    }
    if (term->op == TERM_BRANCH) {
        return copy_branch(joint, version, term, term->count ? args[0] : NULL);
    }
    copy.args = args;
    copy.type = copy_type(joint, version, term->type);
    const bool implies_carrier = term_is(term, OP_USES_CARRIER);
    if (implies_carrier && narrower_carrier(joint, version, term->type)) {
        return unmergeable(joint, version, term, "an operator that depends on a whole type");
    }
    // Two things that cannot be told must not pass for the same.
    if (term->op == TERM_OPAQUE) {
        copy.name = string_format(joint->arena, "%s, in the %s version", term->name, version_word(version));
    }
    const Term *result = term_intern(joint->terms, &copy);
    if (term->op == TERM_NAMED && version == VERSION_NEW) {
        map_add(joint->arena, &joint->named, result);
    }
    const bool clashes = term->op == TERM_NAMED && !map_get(&joint->named, result) &&
                         specification_find(theory_specification(joint->sources[VERSION_NEW]), term->name);
    return clashes ? args[0] : result;
}

const Term *joint_term(Joint *joint, Version version, const Term *term) {
    const Term *copy = map_get(&joint->copies[version], term);
    if (!copy) {
        copy = copy_term(joint, version, term);
        map_put(joint->arena, &joint->copies[version], term, copy);
    }
    return copy;
}

static bool find_changed_type(Joint *joint) {
    for (size_t m = 0; m < joint->mergers.count; m++) {
        Merger *merger = joint->mergers.items[m];
        for (size_t i = 0; !merger->has_changed && i < merger->merged->free->branches.count; i++) {
            const Term *new = own_domain(joint, VERSION_NEW, merger, i);
            const Term *old = own_domain(joint, VERSION_OLD, merger, i);
            if (old && new &&old != new) {
                merger->has_changed = true;
                return true;
            }
        }
    }
    return false;
}

static bool constants_differ(Joint *joint, const Variable *old, const Variable *new) {
    if (joint_term(joint, VERSION_NEW, new->symbol) != joint_term(joint, VERSION_OLD, old->symbol)) {
        return !old->symbol->index && !new->symbol->index;
    }
    const Term *definition = new->definition ? joint_term(joint, VERSION_NEW, new->definition) : NULL;
    return definition && old->definition && joint_term(joint, VERSION_OLD, old->definition) != definition;
}

static bool find_changed_constants(Joint *joint) {
    const size_t before = joint->apart.count;
    FOR_EACH (old, &theory_axioms(joint->sources[VERSION_OLD])->variables) {
        const char *name = old->symbol->name;
        FOR_EACH (new, &theory_axioms(joint->sources[VERSION_NEW])->variables) {
            if (string_equal(name, new->symbol->name) && !map_get_name(&joint->apart, name) &&
                constants_differ(joint, old, new)) {
                map_put_name(joint->arena, &joint->apart, name, name);
            }
        }
    }
    return joint->apart.count > before;
}

static void merge_types(Joint *joint, Version version) {
    FOR_EACH (paragraph, &joint->sources[version]->specification->paragraphs) {
        FOR_EACH (global, &(*paragraph)->globals) {
            if ((*global)->kind == GLOBAL_FREE) {
                merger_of(joint, version, (*global)->type->element);
            }
        }
    }
}

static void set_domains(Joint *joint, const Merger *merger) {
    for (size_t i = 0; i < merger->merged->free->branches.count; i++) {
        const Term *domain = own_domain(joint, VERSION_NEW, merger, i);
        const Term *old = own_domain(joint, VERSION_OLD, merger, i);
        if (old && old != domain) {
            domain = domain ? term_binary(joint->terms, TERM_UNION, domain, old) : old;
        }
        if (domain) {
            terms_set_branch_domain(joint->terms, merger->merged, i, domain);
            axioms_note_domain(joint->theory->axioms, domain);
            axioms_note_domain(joint->own_theories[VERSION_OLD]->axioms, domain);
            axioms_note_domain(joint->own_theories[VERSION_NEW]->axioms, domain);
        }
    }
}

// Appends the copies of `variables`, and for each what keeps it to its own version's values.
static void copy_variables(Joint *joint, Version version, const Variables *variables, Variables *copies,
                           TermList *limits) {
    FOR_EACH (variable, variables) {
        const Term *symbol = joint_term(joint, version, variable->symbol);
        if (!term_is_symbol(symbol)) {
            continue;
        }
        VEC_PUSH(joint->arena, copies,
                 (Variable){symbol, variable->part, .shape = joint_term(joint, version, variable->shape)});
        const Term *own = narrower_carrier(joint, version, variable->symbol->type);
        if (own) {
            const Term *member = term_binary(joint->terms, TERM_MEMBER, symbol, own);
            VEC_PUSH(joint->arena, limits, marked(joint->theory, (Mark){.kind = MARK_DECLARATION}, member));
        }
    }
}

static const Term *copy_axiom(Joint *joint, Version version, const Conjunct *axiom) {
    const Mark mark = {.kind = axiom->is_declaration ? MARK_DECLARATION : MARK_WRITTEN, .span = axiom->span};
    return marked(joint->theory, mark, joint_term(joint, version, axiom->term));
}

static void add_axioms(Joint *joint, Theory *theory, const Variables *constants, const TermList *axioms) {
    theory->generic_boxes = joint->theory->generic_boxes;
    axioms_add(theory, constants, term_junction(joint->terms, TERM_AND, axioms->items, axioms->count));
}

// The other version's axioms that only bound its constructors' domains, which are part of the merged types.
static TermList axioms_of_domains(Joint *joint, Version version) {
    const Template *all = theory_axioms(joint->theory);
    TermList axioms = {0};
    FOR_EACH (axiom, &all->conjuncts) {
        bool is_foreign = true;
        bool is_in_types = false;
        FOR_EACH (constant, &axiom->term->symbols) {
            is_foreign &= !joint_has(joint, version, *constant);
            is_in_types |= variables_find(&all->variables, *constant)->is_in_types;
        }
        if (is_foreign && is_in_types) {
            VEC_PUSH(joint->arena, &axioms, axiom->term);
        }
    }
    return axioms;
}

static void copy_axioms(Joint *joint) {
    Variables constants[VERSION_COUNT] = {0};
    TermList axioms[VERSION_COUNT] = {0};
    for (Version version = VERSION_COUNT; version-- > 0;) {
        const Template *source = theory_axioms(joint->sources[version]);
        copy_variables(joint, version, &source->variables, &constants[version], &axioms[version]);
        FOR_EACH (axiom, &source->conjuncts) {
            VEC_PUSH(joint->arena, &axioms[version], copy_axiom(joint, version, axiom));
        }
        add_axioms(joint, joint->theory, &constants[version], &axioms[version]);
    }
    axioms_settle(joint->theory->axioms);
    relate_instances(joint->theory);
    for (Version version = 0; version < VERSION_COUNT; version++) {
        Theory *own = joint->own_theories[version];
        add_axioms(joint, own, &constants[version], &axioms[version]);
        FOR_EACH (constant, &constants[version]) {
            map_add(joint->arena, &joint->contents[version], constant->symbol);
        }
        FOR_EACH (axiom, &theory_axioms(own)->conjuncts) {
            map_add(joint->arena, &joint->contents[version], axiom->term);
        }
        const TermList of_domains = axioms_of_domains(joint, version);
        add_axioms(joint, own, &constants[!version], &of_domains);
        axioms_settle(own->axioms);
    }
}

static Theory *blank_theory(const Joint *joint) {
    const Theory *new = joint->sources[VERSION_NEW];
    Theory *theory = NEW(joint->arena, Theory);
    *theory = (Theory){.arena = joint->arena,
                       .specification = new->specification,
                       .terms = joint->terms,
                       .axioms = axioms_new(joint->terms),
                       .elements = new->elements};
    return theory;
}

Joint *joint_new(Theory *old, Theory *new, const Strings *apart, Arena *arena) {
    Joint *joint = NEW(arena, Joint);
    *joint = (Joint){{old, new}, .terms = terms_new(arena, NULL), .arena = arena};
    joint->theory = blank_theory(joint);
    joint->own_theories[VERSION_OLD] = blank_theory(joint);
    joint->own_theories[VERSION_NEW] = blank_theory(joint);
    FOR_EACH (name, apart) {
        map_put_name(arena, &joint->apart, *name, *name);
    }
    merge_types(joint, VERSION_NEW);
    merge_types(joint, VERSION_OLD);
    while (find_changed_type(joint) || find_changed_constants(joint)) {
        joint->copies[VERSION_OLD] = joint->copies[VERSION_NEW] = (Map){0};
    }
    for (size_t i = 0; i < joint->mergers.count; i++) {
        set_domains(joint, joint->mergers.items[i]);
    }
    copy_axioms(joint);
    return joint;
}

Theory *joint_theory(const Joint *joint) {
    return joint->theory;
}

Theory *joint_own_theory(const Joint *joint, Version version) {
    return joint->own_theories[version];
}

bool joint_has(const Joint *joint, Version version, const Term *term) {
    return map_get(&joint->contents[version], term);
}

bool joint_is_shared(const Joint *joint, const Term *term) {
    return joint_has(joint, VERSION_OLD, term) && joint_has(joint, VERSION_NEW, term);
}

const Term *joint_definition(const Joint *joint, const Term *constant) {
    const Term *definition = NULL;
    for (Version version = 0; version < VERSION_COUNT; version++) {
        if (!joint_has(joint, version, constant)) {
            continue;
        }
        const Variable *own = variables_find(&theory_axioms(joint->own_theories[version])->variables, constant);
        if (!own || !own->is_determined || (definition && definition != own->definition)) {
            return NULL;
        }
        definition = own->definition;
    }
    return definition;
}

const Schema *joint_schema(Joint *joint, Version version, const Schema *schema) {
    Schema *copy = NEW(joint->arena, Schema);
    TermList parts = {0};
    *copy = (Schema){.name = schema->name, .span = schema->span};
    copy_variables(joint, version, &schema->variables, &copy->variables, &parts);
    VEC_PUSH(joint->arena, &parts, joint_term(joint, version, schema->predicate));
    copy->predicate = term_junction(joint->terms, TERM_AND, parts.items, parts.count);
    return copy;
}

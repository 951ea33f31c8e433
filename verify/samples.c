// The guards and one group's effects make a schema, which is split as an operation is. The other conjuncts only
// constrain each case.
#include "verify/samples.h"

#include "tactics/dnf.h"

// The cases only add to what the solvers find anyway, so many are not worth their time.
enum { DEFAULT_MOST_PATHS = 40 };

static void add_sample(Inquirer *inquirer, const Tree *tree, const Class *class, const Conjuncts *given,
                       Samples *samples) {
    Conjuncts question = class_conjuncts(class, inquirer->arena);
    VEC_APPEND(inquirer->arena, &question, given);
    const Verdict verdict = inquirer_ask_in(inquirer, tree->frame, &question, false);
    if (verdict.status == STATUS_COVERED) {
        VEC_PUSH(inquirer->arena, samples, verdict.witness);
    }
}

static bool is_met(const Inquirer *inquirer, const Label *label, const Samples *samples) {
    FOR_EACH (sample, samples) {
        if (inquirer_truth(inquirer, label->predicate, *sample) == TRUTH_TRUE) {
            return true;
        }
    }
    return false;
}

static Samples samples_of_labels(Inquirer *inquirer, const Schema *schema, const Conjuncts *given,
                                 const Criterion *criterion) {
    const Labels labels = labels_of(inquirer->theory, schema, &(Criteria){&criterion, 1, 1});
    Tree *tree = tree_new(inquirer->theory, schema);
    const Class *whole = tree->root;
    tree_add_labels(tree, tree->root, &labels);
    Samples samples = {0};
    add_sample(inquirer, tree, whole, given, &samples);
    for (size_t i = 0; i < labels.count && samples.count && !campaign_must_stop(inquirer->campaign); i++) {
        if (!is_met(inquirer, &labels.items[i], &samples)) {
            add_sample(inquirer, tree, whole->children.items[i], given, &samples);
        }
    }
    return samples;
}

Samples samples_of(const Pairing *pairing, Version version, const Group *group, const Criterion **criterion) {
    Inquirer *inquirer = pairing->inquirer;
    const Side *side = &pairing->sides[version];
    TermList own = {0};
    Conjuncts given = {0};
    VEC_APPEND(inquirer->arena, &own, &side->guards);
    FOR_EACH (one, &pairing->groups) {
        FOR_EACH (effect, &one->effects[version]) {
            if (one == group && effect->role != ROLE_INVARIANT && !effect->is_declaration) {
                VEC_PUSH(inquirer->arena, &own, effect->term);
            } else {
                VEC_PUSH(inquirer->arena, &given, *effect);
            }
        }
    }
    Schema *schema = NEW(inquirer->arena, Schema);
    *schema = (Schema){"sample", side->schema->span, side->call.variables, inquirer_all(inquirer, &own)};
    Tree *tree = tree_new(inquirer->theory, schema);
    if (!*criterion) {
        const size_t most = inquirer->campaign->options.max_classes;
        tree_add_dnf(tree, most ? most : DEFAULT_MOST_PATHS, inquirer->campaign->options.deadline);
        *criterion = tree->covers_branches ? criterion_named("condition") : NULL;
    }
    if (*criterion) {
        return samples_of_labels(inquirer, schema, &given, *criterion);
    }
    Samples samples = {0};
    FOR_EACH (class, &tree->root->children) {
        add_sample(inquirer, tree, *class, &given, &samples);
    }
    return samples;
}

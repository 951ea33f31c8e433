// The guards and one group's effects make a schema, which is split as an operation is. The other conjuncts only
// constrain each case.
#include "verify/diff/samples.h"

#include "tactics/dnf.h"

// The cases only add to what the solvers find anyway, so their number is limited.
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

// Stops at `most` cases.
static Samples samples_of_labels(Inquirer *inquirer, const Schema *schema, const Conjuncts *given,
                                 const Criterion *criterion, size_t most) {
    const Labels labels = labels_of(inquirer->theory, schema, &(Criteria){&criterion, 1, 1});
    Tree *tree = tree_new(inquirer->theory, schema);
    Samples samples = {0};
    add_sample(inquirer, tree, tree->root, given, &samples);
    FOR_EACH (label, &labels) {
        if (samples.count && samples.count < most && !campaign_must_stop(inquirer->campaign) &&
            !is_met(inquirer, label, &samples)) {
            tree_add_labels(tree, tree->root, &(Labels){label, 1, 1});
            add_sample(inquirer, tree, VEC_LAST(&tree->root->children), given, &samples);
        }
    }
    return samples;
}

Samples samples_of(const Pairing *pairing, Version version, const Group *group, const Criterion **criterion,
                   Thrift *thrift) {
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
    const CampaignOptions *options = campaign_options(inquirer->campaign);
    const size_t most_paths = options->max_classes ? options->max_classes : DEFAULT_MOST_PATHS;
    const size_t most_cases = thrift->applies && !*criterion ? most_paths : SIZE_MAX;
    if (!*criterion) {
        tree_add_dnf(tree, most_paths, options->deadline);
        *criterion = tree->covers_branches ? criterion_named("condition") : NULL;
    }
    if (*criterion) {
        const Samples samples = samples_of_labels(inquirer, schema, &given, *criterion, most_cases);
        thrift->has_saved |= samples.count == most_cases;
        return samples;
    }
    Samples samples = {0};
    FOR_EACH (class, &tree->root->children) {
        add_sample(inquirer, tree, *class, &given, &samples);
    }
    return samples;
}

// The guards and one group's effects make a schema, which is split as an operation is. The other conjuncts only
// constrain each case.
#include "verify/diff/samples.h"

#include "tactics/disjuncts/dnf.h"

// The cases only add to what the solvers find anyway, so their number is limited.
enum { DEFAULT_MOST_PATHS = 40 };

static void add_sample(Reasoner *reasoner, const Tree *tree, const Class *class, const Conjuncts *given,
                       Samples *samples) {
    Conjuncts question = class_conjuncts(class, reasoner->arena);
    VEC_APPEND(reasoner->arena, &question, given);
    const Verdict verdict = reasoner_ask_in(reasoner, tree->frame, &question, false);
    if (verdict.status == STATUS_COVERED) {
        VEC_PUSH(reasoner->arena, samples, verdict.witness);
    }
}

static bool is_met(const Reasoner *reasoner, const Label *label, const Samples *samples) {
    FOR_EACH (sample, samples) {
        if (reasoner_truth(reasoner, label->predicate, *sample) == TRUTH_TRUE) {
            return true;
        }
    }
    return false;
}

// Stops at `most` cases.
static Samples samples_of_labels(Reasoner *reasoner, const Schema *schema, const Conjuncts *given,
                                 const Criterion *criterion, size_t most) {
    const Labels labels = labels_of(reasoner->theory, schema, &(Criteria){&criterion, 1, 1});
    Tree *tree = tree_new(reasoner->theory, schema);
    Samples samples = {0};
    add_sample(reasoner, tree, tree->root, given, &samples);
    FOR_EACH (label, &labels) {
        if (samples.count && samples.count < most && !campaign_must_stop(reasoner->campaign) &&
            !is_met(reasoner, label, &samples)) {
            tree_add_labels(tree, tree->root, &(Labels){label, 1, 1});
            add_sample(reasoner, tree, VEC_LAST(&tree->root->children), given, &samples);
        }
    }
    return samples;
}

Samples samples_of(const Pairing *pairing, Version version, const ResultGroup *group, const Criterion **criterion,
                   SampleLimit *sample_limit) {
    Reasoner *reasoner = pairing->reasoner;
    const PairedVersion *side = &pairing->sides[version];
    TermList own = {0};
    Conjuncts given = {0};
    VEC_APPEND(reasoner->arena, &own, &side->guards);
    FOR_EACH (one, &pairing->groups) {
        FOR_EACH (effect, &one->effects[version]) {
            if (one == group && effect->role != ROLE_INVARIANT && !effect->is_declaration) {
                VEC_PUSH(reasoner->arena, &own, effect->term);
            } else {
                VEC_PUSH(reasoner->arena, &given, *effect);
            }
        }
    }
    Schema *schema = NEW(reasoner->arena, Schema);
    *schema = (Schema){"sample", side->schema->span, side->call.variables, reasoner_all(reasoner, &own)};
    Tree *tree = tree_new(reasoner->theory, schema);
    const CampaignOptions *options = campaign_options(reasoner->campaign);
    const size_t most_paths = options->max_classes ? options->max_classes : DEFAULT_MOST_PATHS;
    const size_t most_cases = sample_limit->applies && !*criterion ? most_paths : SIZE_MAX;
    if (!*criterion) {
        tree_add_dnf(tree, most_paths, options->deadline);
        *criterion = tree->covers_branches ? criterion_named("condition") : NULL;
    }
    if (*criterion) {
        const Samples samples = samples_of_labels(reasoner, schema, &given, *criterion, most_cases);
        sample_limit->was_reached |= samples.count == most_cases;
        return samples;
    }
    Samples samples = {0};
    FOR_EACH (class, &tree->root->children) {
        add_sample(reasoner, tree, *class, &given, &samples);
    }
    return samples;
}

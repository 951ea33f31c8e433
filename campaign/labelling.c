// The labels of an operation are the children of one class, ALL, which is the whole operation.
#include "campaign/labelling.h"

#include "campaign/state.h"

static bool is_untouched(const Target *target) {
    FOR_EACH (record, &target->records) {
        if (record->attempts || record->is_pruned) {
            return false;
        }
    }
    return true;
}

typedef struct {
    Tree *tree;
    const Criteria *criteria;
} Labelling;

static void add_labels(void *context) {
    const Labelling *labelling = context;
    Tree *tree = labelling->tree;
    // Beside DNF classes, the ALL class counts as a remainder, so that it gets no warning if it is empty.
    Class whole = {.tactic = "ALL", .stands_alone = true, .is_remainder = tree->root->children.count > 0};
    VEC_APPEND(theory_arena(tree->theory), &whole.conjuncts, &tree->root->conjuncts);
    const Labels labels = labels_of(tree->theory, tree->operation, labelling->criteria);
    tree_add_labels(tree, tree_add(tree, tree->root, &whole, 1), &labels);
}

static void renew_tree(void *context) {
    Tree *tree = context;
    *tree = *tree_new(tree->theory, tree->operation);
}

static void label_operation(Campaign *campaign, const Target *target, const Strategy *strategy) {
    if (strategy->has_only_criteria && is_untouched(target)) {
        campaign_attempt(campaign, renew_tree, target->tree);
    }
    campaign_grow(campaign, target->tree, add_labels, &(Labelling){target->tree, &strategy->criteria});
}

void campaign_add_labels(Campaign *campaign, const Strategy *strategy) {
    FOR_EACH (target, &campaign->targets) {
        if (strategy->criteria.count && (*target)->kind == TARGET_OPERATION && !campaign_must_stop(campaign)) {
            label_operation(campaign, *target, strategy);
        }
    }
}

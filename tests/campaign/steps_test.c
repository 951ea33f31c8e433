// A campaign driven a step at a time, as a prompt would.
#include "campaign/campaign.h"
#include "tests/fixture/schemas.h"

typedef struct {
    Arena *arena;
    Diagnostics diagnostics;
    Campaign *campaign;
    Tree *tree;
    Class *low; // the DNF class n < 20
    size_t searches;
} Desk;

static void count_search(void *context, const char *stage, size_t done, size_t total) {
    (void)stage, (void)total;
    ((Desk *)context)->searches += done > 0;
}

static void close_campaign(void *campaign) {
    campaign_close(campaign, NULL);
}

// The operation Step, whose DNF classes are n < 20 and n > 30.
static Desk *open_desk(Arena *arena) {
    Desk *desk = NEW(arena, Desk);
    *desk = (Desk){.arena = arena, .diagnostics = {.arena = arena}};
    CampaignOptions options = {.threads = 2, .observer = {count_search, desk}};
    VEC_PUSH(arena, &options.files, "tests/cli/specs/counter.tex");
    desk->campaign = campaign_open(&options, arena, &desk->diagnostics);
    assert_non_null(desk->campaign);
    arena_on_free(arena, close_campaign, desk->campaign);
    const Specification *specification = theory_specification(campaign_theory(desk->campaign));
    desk->tree = campaign_add_operation(desk->campaign, specification_find(specification, "Step"));
    desk->low = desk->tree->root->children.items[0];
    return desk;
}

// Gives `parent` one child, and no remainder.
static Class *narrow(const Desk *desk, Class *parent, const char *predicate) {
    Split *split = NEW(desk->arena, Split);
    *split = (Split){.tactic = "T", .omits_remainder = true};
    TermList row = {0};
    VEC_PUSH(desk->arena, &row, test_term(desk->tree->theory, &desk->tree->operation->variables, predicate));
    VEC_PUSH(desk->arena, &split->rows, row);
    return tree_split(desk->tree, parent, split).items[0];
}

// The status of each class in order, with + where it has a case of its own.
static const char *statuses(Desk *desk) {
    const Suite *suite = campaign_report(desk->campaign, SUITE_TESTS, desk->arena, &desk->diagnostics);
    Strings words = {0};
    FOR_EACH (class, &suite->classes) {
        VEC_PUSH(
            desk->arena, &words,
            string_format(desk->arena, "%s%s", status_word(class->outcome.status), class->outcome.example ? "+" : ""));
    }
    return string_join(desk->arena, &words, " ");
}

static void only_new_classes_are_decided(void **state) {
    Desk *desk = open_desk(*state);
    assert_string_equal(statuses(desk), "unknown unknown unknown");
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "covered covered+ covered+");
    narrow(desk, desk->low, "n = 7");
    assert_string_equal(statuses(desk), "covered covered+ unknown covered+");
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "covered covered covered+ covered+");
    assert_int_equal(desk->searches, 3);
}

static void class_without_feasible_child_gets_its_own_case(void **state) {
    Desk *desk = open_desk(*state);
    narrow(desk, narrow(desk, desk->low, "n > 5"), "n > 25");
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "covered covered covered+ infeasible covered+");
}

static void pruned_classes_are_not_searched(void **state) {
    Desk *desk = open_desk(*state);
    narrow(desk, desk->low, "n = 7");
    campaign_prune(desk->campaign, desk->tree, desk->low);
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "covered pruned pruned covered+");
    assert_int_equal(desk->searches, 1);
}

static void interrupted_work_is_taken_up_again(void **state) {
    Desk *desk = open_desk(*state);
    const atomic_bool interrupted = true;
    campaign_set_deadline(desk->campaign, (Deadline){.interrupted = &interrupted});
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "unknown unknown unknown");
    assert_int_equal(campaign_report(desk->campaign, SUITE_TESTS, *state, &desk->diagnostics)->cut, CUT_INTERRUPT);
    campaign_set_deadline(desk->campaign, (Deadline){0});
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "covered covered+ covered+");
}

static void rewinding_forgets_verdicts(void **state) {
    Desk *desk = open_desk(*state);
    const Checkpoint checkpoint = tree_checkpoint(desk->tree);
    narrow(desk, desk->low, "n = 7");
    campaign_generate(desk->campaign, &(Strategy){0});
    tree_rewind(desk->tree, checkpoint);
    narrow(desk, desk->low, "n = 70");
    campaign_generate(desk->campaign, &(Strategy){0});
    assert_string_equal(statuses(desk), "covered covered+ infeasible covered+");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(only_new_classes_are_decided),    ARENA_TEST(class_without_feasible_child_gets_its_own_case),
        ARENA_TEST(pruned_classes_are_not_searched), ARENA_TEST(interrupted_work_is_taken_up_again),
        ARENA_TEST(rewinding_forgets_verdicts),
    };
    return RUN_TESTS(tests);
}

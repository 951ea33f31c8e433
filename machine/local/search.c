// Each round takes a conjunct that is not true, tries a few moves that are meant to make it true, and keeps the best.
// A conjunct gains weight each time it is taken, so that in the end it is worth breaking others for. One
// that keeps coming back is likely to contradict another, and ends the search.
#include "machine/local.h"
#include "machine/local/moves.h"
#include "support/tunables.h"
#include "zeval/search/draw.h"
#include "zeval/sets/sets.h"

enum { TYPICAL_ATTEMPT = 0 };

typedef struct {
    Compiled *conjunct;
    size_t weight;
} WeightedGoal;

typedef struct {
    Mover mover;
    VEC(WeightedGoal) goals;
    SlotChanges best;
} LocalSearch;

// The weight of the goals that are not true. It stops counting at `limit`.
static size_t cost(const LocalSearch *search, size_t limit) {
    size_t sum = 0;
    for (size_t i = 0; i < search->goals.count && sum < limit; i++) {
        const WeightedGoal *goal = &search->goals.items[i];
        sum += machine_belief(search->mover.machine, goal->conjunct) == BELIEF_TRUE ? 0 : goal->weight;
    }
    return sum;
}

static WeightedGoal *some_broken_goal(LocalSearch *search) {
    const size_t count = search->goals.count;
    const size_t start = count ? mover_roll(&search->mover, count) : 0;
    for (size_t i = 0; i < count; i++) {
        WeightedGoal *goal = &search->goals.items[(start + i) % count];
        if (machine_belief(search->mover.machine, goal->conjunct) != BELIEF_TRUE) {
            return goal;
        }
    }
    return NULL;
}

static void undo(Mover *m) {
    while (m->undo.count) {
        const SlotChange *change = &m->undo.items[--m->undo.count];
        machine_set(m->machine, change->home->slot, change->value);
        change->home->moved_at = change->moved_at;
    }
}

// A move that breaks nothing is taken at once.
static void mend(LocalSearch *search, const WeightedGoal *goal) {
    Mover *m = &search->mover;
    const size_t enough = cost(search, SIZE_MAX) - goal->weight;
    size_t least = SIZE_MAX;
    search->best.count = 0;
    for (size_t i = 0; i < TUNE_MOVES_TRIED; i++) {
        m->requests = TUNE_MOVE_REQUESTS;
        want_truth(m, goal->conjunct->term, true);
        const size_t found = m->undo.count ? cost(search, least) : SIZE_MAX;
        if (found <= enough || (found < least && i + 1 == TUNE_MOVES_TRIED)) {
            return;
        }
        if (found < least) {
            least = found;
            search->best.count = 0;
            FOR_EACH (change, &m->undo) {
                VEC_PUSH(m->machine->arena, &search->best, (SlotChange){change->home, .value = change->home->value});
            }
        }
        undo(m);
    }
    FOR_EACH (change, &search->best) {
        mover_assign(m, change->home->symbol, change->value);
    }
}

static bool fill_slots(Mover *m) {
    const Variables *variables = &m->machine->template->variables;
    for (size_t i = 0; i < variables->count; i++) {
        Register *home = m->machine->slots[i];
        home->moved_at = 0;
        if (home->value || home->symbol->op != TERM_VARIABLE) {
            continue;
        }
        const Value *set = home->shape ? mover_value(m, home->shape) : NULL;
        const Value *value = set ? draw(m->e, set, &(DrawRequest){0}, TYPICAL_ATTEMPT) : NULL;
        value = value ? value : mover_invent(m, NULL, home->symbol->type);
        if (!value) {
            return false;
        }
        machine_set(m->machine, i, value);
    }
    return true;
}

bool local_search(Machine *machine, size_t patience) {
    LocalSearch search = {.mover = {machine, .e = machine->e}};
    Mover *m = &search.mover;
    FOR_EACH (conjunct, &machine->template->conjuncts) {
        if (!term_is_fixed(conjunct->term)) {
            VEC_PUSH(machine->arena, &search.goals, (WeightedGoal){machine_compile(machine, conjunct->term), 1});
        }
    }
    if (!fill_slots(m)) {
        return false;
    }
    WeightedGoal *goal = some_broken_goal(&search);
    for (; goal && goal->weight <= patience && !is_spent(m->e); goal = some_broken_goal(&search)) {
        m->clock++;
        m->undo.count = 0;
        goal->weight++;
        mend(&search, goal);
    }
    return !goal;
}

// Any bytes from a solver must read the same whole as in pieces. Their numbers, taken as a model of a bounded query,
// must give no candidate or one that the evaluator can judge.
#include <assert.h>

#include "embed/embed.h"
#include "solvers/reply.h"
#include "tests/fuzz/specimen.h"
#include "tests/fuzz/target.h"
#include "zeval/witness.h"

typedef VEC(Integer) Numbers;

static void gather_numbers(const Reply *reply, Arena *arena, Numbers *numbers) {
    Integer value;
    if (reply_integer(reply, arena, &value)) {
        VEC_PUSH(arena, numbers, value);
        return;
    }
    FOR_EACH (item, &reply->items) {
        gather_numbers(item, arena, numbers);
    }
}

// The numbers repeat until each unknown has one.
static void judge_model(const Numbers *numbers, size_t choice, Arena *arena) {
    static Arena *lasting;
    static Theory *theory;
    static const Template *template;
    static VEC(Query) queries;
    if (!lasting) {
        lasting = arena_new();
        template = specimen_template(lasting, &theory);
        for (SlotKind kind = SLOTS_POINTS; kind <= SLOTS_WIDE; kind++) {
            const Encoding encoding = {.kind = kind, .slots = 2};
            VEC_PUSH(lasting, &queries, embed(template, encoding, 0, theory_terms(theory), (Deadline){0}, lasting));
            assert(VEC_LAST(&queries).script);
        }
    }
    const Query *query = &queries.items[choice % queries.count];
    Integer *model = NEW_ARRAY(arena, Integer, query->unknowns.count);
    for (size_t i = 0; i < query->unknowns.count; i++) {
        model[i] = numbers->items[i % numbers->count];
    }
    Terms *terms = terms_new(arena, theory_terms(theory));
    Candidate candidate;
    if (query_candidate(query, model, terms, &candidate)) {
        const Judgement judgement = judge(template, &candidate, terms, (Deadline){0});
        assert((judgement.truth == TRUTH_TRUE) == (judgement.witness != NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *bytes = (const char *)data;
    Reply reply;
    size_t used = 0;
    size_t used_of_half = 0;
    const ReadStatus of_half = reply_read(bytes, size / 2, arena, &reply, &used_of_half);
    const ReadStatus status = reply_read(bytes, size, arena, &reply, &used);
    assert(of_half == READ_INCOMPLETE || (of_half == status && used_of_half == used));
    Numbers numbers = {0};
    if (status == READ_DONE) {
        assert(used > 0 && used <= size);
        gather_numbers(&reply, arena, &numbers);
    }
    if (numbers.count) {
        judge_model(&numbers, size, arena);
    }
    arena_free(arena);
    return 0;
}

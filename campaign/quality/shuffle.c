// The judge renumbers the elements that its template does not mention, so e = e is added for each.
#include "campaign/quality/shuffle.h"

#include "support/hash.h"
#include "support/tunables.h"
#include "template/build.h"
#include "template/logic/rewrite.h"
#include "template/logic/walk.h"

typedef struct {
    Terms *terms;
    Arena *arena;
    TermWalk walk;
    TermList elements;
    Rewriter images; // its memo starts as the permutation
} Shuffle;

static void collect(Shuffle *s, const Term *term) {
    FOR_EACH_SUBTERM (part, &s->walk, term) {
        if (part->op == TERM_ELEMENT) {
            VEC_PUSH(s->arena, &s->elements, part);
        }
    }
}

static void collect_values(Shuffle *s, const Witness *witness, bool of_constants) {
    FOR_EACH (bound, &witness->values) {
        if ((bound->variable.part == PART_CONSTANT) == of_constants) {
            collect(s, bound->term);
        }
    }
}

// Fisher and Yates, within each given set. False if no element has moved.
static bool permute(Shuffle *s, size_t fixed, uint64_t seed) {
    const Term *const *elements = s->elements.items;
    bool has_moved = false;
    for (size_t i = fixed; i < s->elements.count; i++) {
        const Term *partner = elements[i];
        for (size_t j = fixed, peers = 1; j < i; j++) {
            seed = hash_mix(seed, j);
            partner = type_equal(elements[j]->type, partner->type) && seed % ++peers == 0 ? elements[j] : partner;
        }
        map_put(s->arena, &s->images.memo, elements[i], term_rewrite(&s->images, partner));
        map_put(s->arena, &s->images.memo, partner, elements[i]);
        has_moved |= partner != elements[i];
    }
    return has_moved;
}

static const Witness *judge_images(Shuffle *s, const Template *template, const Witness *witness, Deadline deadline) {
    Template naming = {.variables = template->variables};
    VEC_APPEND(s->arena, &naming.conjuncts, &template->conjuncts);
    FOR_EACH (element, &s->elements) {
        VEC_PUSH(s->arena, &naming.conjuncts,
                 (Conjunct){.term = term_binary(s->terms, TERM_EQUAL, *element, *element), .role = ROLE_SETTING});
    }
    Candidate candidate = {.carriers = witness->carriers};
    FOR_EACH (bound, &witness->values) {
        if (!bound->variable.definition) {
            VEC_PUSH(s->arena, &candidate.assignments,
                     (Assignment){bound->variable.symbol, term_rewrite(&s->images, bound->term)});
        }
    }
    return judge_variant(&naming, &candidate, witness, s->terms, deadline);
}

const Witness *shuffle_elements(const Template *template, const Witness *witness, uint64_t seed, Terms *terms,
                                Deadline deadline) {
    Shuffle s = {terms, .arena = arena_new()};
    s.walk.arena = s.arena;
    s.images = (Rewriter){terms, s.arena, .rule = rewrite_operands};
    FOR_EACH (conjunct, &template->conjuncts) {
        collect(&s, conjunct->term);
    }
    collect_values(&s, witness, true);
    const size_t fixed = s.elements.count;
    collect_values(&s, witness, false);
    const Witness *shuffled = s.elements.count <= TUNE_SHUFFLED_ELEMENTS && permute(&s, fixed, seed)
                                  ? judge_images(&s, template, witness, deadline)
                                  : NULL;
    arena_free(s.arena);
    return shuffled ? shuffled : witness;
}

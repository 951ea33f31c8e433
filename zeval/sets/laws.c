// Questions about symbolic sets that no rule of their structure answers, put to the search as existentials.
#include "template/build.h"
#include "zeval/binders.h"
#include "zeval/search/search.h"

typedef struct {
    Search search;
    size_t mark;
    size_t names;
} Law;

static Law law_new(Evaluator *e) {
    return (Law){.search = search_new(e, AIM_DECIDE), .mark = e->trail.count};
}

static const Term *some(Law *law, const Type *type) {
    const Term *variable = placeholder(law->search.e, law->names++, type);
    search_add_variable(&law->search, variable, NULL);
    return variable;
}

static const Term *named(Law *law, const Value *value, const Type *type) {
    const Term *name = placeholder(law->search.e, law->names++, type);
    bind_symbol(law->search.e, name, value);
    return name;
}

static const Term *named_set(Law *law, const Value *set) {
    return named(law, set, type_set(terms_arena(law->search.e->terms), set->type));
}

static void require(Law *law, const Term *left, Op op, const Term *right) {
    search_add_goal(&law->search, (Goal){.term = term_binary(law->search.e->terms, op, left, right)});
}

static Belief is_satisfiable(Law *law) {
    search_run(&law->search);
    unbind(law->search.e, law->mark);
    return law->search.outcome;
}

Belief has_no_member_outside(Evaluator *e, const Value *set, const Value *other) {
    Law law = law_new(e);
    const Term *member = some(&law, set->type);
    require(&law, member, TERM_MEMBER, named_set(&law, set));
    require(&law, member, TERM_NOT_MEMBER, named_set(&law, other));
    return belief_not(is_satisfiable(&law));
}

Belief has_no_fork(Evaluator *e, const Value *relation, size_t side) {
    Law law = law_new(e);
    const Term *pairs = named_set(&law, relation);
    const Term *key = some(&law, relation->type->parts[side]);
    const Term *partners[2];
    for (size_t i = 0; i < 2; i++) {
        partners[i] = some(&law, relation->type->parts[1 - side]);
        require(&law, term_binary(e->terms, TERM_TUPLE, side ? partners[i] : key, side ? key : partners[i]),
                TERM_MEMBER, pairs);
    }
    require(&law, partners[0], TERM_NOT_EQUAL, partners[1]);
    return belief_not(is_satisfiable(&law));
}

Belief is_in_family(Evaluator *e, const Value *value, const Value *family, bool in_every) {
    Law law = law_new(e);
    const Term *set = some(&law, family->type);
    require(&law, set, TERM_MEMBER, named_set(&law, family));
    require(&law, named(&law, value, family->type->element), in_every ? TERM_NOT_MEMBER : TERM_MEMBER, set);
    return in_every ? belief_not(is_satisfiable(&law)) : is_satisfiable(&law);
}

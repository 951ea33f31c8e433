// All of a desk's templates form one unit of work, on the theory's own terms.
#include "tests/solvers/desk.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static void close_portfolio(void *resource) {
    Desk *desk = resource;
    if (desk->portfolio) {
        portfolio_close(desk->portfolio);
        desk->portfolio = NULL;
    }
}

Desk *desk_open(Arena *arena, SolverOptions options, const char *paragraphs) {
    Diagnostics diagnostics = {.arena = arena};
    Desk *desk = NEW(arena, Desk);
    *desk = (Desk){
        .arena = arena,
        .theory = test_theory(arena, string_format(arena, "\\begin{zed} [A, B] \\end{zed}\n%s", paragraphs)),
        .solvers = solvers_find(options, arena, &diagnostics),
        .request = {.name = "Test"},
    };
    assert_string_equal(diagnostics_render(arena, &diagnostics), "");
    desk->portfolio = portfolio_open(desk->solvers);
    arena_on_free(arena, close_portfolio, desk);
    portfolio_begin(desk->portfolio, theory_terms(desk->theory));
    return desk;
}

Verdict desk_decide(Desk *desk, const char *declarations, const char *predicate) {
    return portfolio_decide(desk->portfolio, test_template(desk->theory, declarations, predicate), desk->request);
}

const char *desk_conjuncts(const Desk *desk, const Conjuncts *conjuncts) {
    Strings texts = {0};
    FOR_EACH (conjunct, conjuncts) {
        VEC_PUSH(desk->arena, &texts, test_string(desk->theory, conjunct->term));
    }
    return string_join(desk->arena, &texts, " ; ");
}

const char *desk_value(const Desk *desk, Verdict verdict, const char *name) {
    for (size_t i = 0; verdict.witness && i < verdict.witness->values.count; i++) {
        const Bound *bound = &verdict.witness->values.items[i];
        if (string_equal(bound->variable.symbol->name, name)) {
            return test_string(desk->theory, bound->term);
        }
    }
    return "no value";
}

const char *desk_troubles(Desk *desk) {
    Diagnostics diagnostics = {.arena = desk->arena};
    solvers_report_troubles(desk->solvers, &diagnostics);
    return diagnostics_render(desk->arena, &diagnostics);
}

const char *desk_statistics(Desk *desk) {
    close_portfolio(desk);
    Text text = {.arena = desk->arena};
    solvers_print_statistics(desk->solvers, &text);
    return text_string(&text);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_directory(void *path) {
    nftw(path, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *temporary_directory(Arena *arena) {
    char *path = arena_string(arena, "/tmp/ttf-test-XXXXXX");
    assert_non_null(mkdtemp(path));
    arena_on_free(arena, remove_directory, path);
    return path;
}

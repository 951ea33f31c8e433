// Encodings, finding the Z in a document, and files that name other files.
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tests/zparse/reading.h"
#include "zparse/limits.h"

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folder(void *folder) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

// It lasts as long as the arena.
static const char *new_folder(Arena *arena) {
    char *folder = arena_string(arena, "/tmp/ttf año XXXXXX");
    assert_non_null(mkdtemp(folder));
    arena_on_free(arena, remove_folder, folder);
    return folder;
}

static const char *write_file(Arena *arena, const char *folder, const char *name, const char *text) {
    const char *path = string_format(arena, "%s/%s", folder, name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
    return path;
}

// The type of `it`, or else the diagnostics.
static const char *outcome(Arena *arena, const Specification *specification, const Diagnostics *diagnostics) {
    return specification ? global_type(arena, specification, "it") : diagnostics_render(arena, diagnostics);
}

static const char *load(Arena *arena, const char *path, const char *second) {
    Diagnostics diagnostics = {.arena = arena};
    const Strings paths = {(const char *[]){path, second}, second ? 2 : 1, 2};
    return outcome(arena, specification_load(arena, &paths, DIALECT_AUTO, &diagnostics), &diagnostics);
}

static const char *read_bytes(Arena *arena, const char *bytes, size_t length) {
    Diagnostics diagnostics = {.arena = arena};
    return outcome(arena, specification_read(arena, "t.tex", bytes, length, DIALECT_AUTO, &diagnostics), &diagnostics);
}

static void wide_encodings_are_read_with_or_without_a_mark(void **state) {
    static const uint16_t narrow[] = u"\uFEFFProse\r\n─ it == 𝔽 ℕ\r\n└";
    static const uint32_t wide[] = U"\uFEFFProse\r\n─ it == 𝔽 ℕ\r\n└";
    for (unsigned variant = 0; variant < 8; variant++) {
        const size_t width = variant & 1 ? 4 : 2;
        const size_t count = (width == 4 ? COUNT_OF(wide) : COUNT_OF(narrow)) - 1;
        Text bytes = {.arena = *state};
        for (size_t i = variant & 2 ? 1 : 0; i < count; i++) {
            for (size_t byte = 0; byte < width; byte++) {
                text_put_char(
                    &bytes, (char)((width == 4 ? wide[i] : narrow[i]) >> 8 * (variant & 4 ? width - 1 - byte : byte)));
            }
        }
        assert_string_equal(read_bytes(*state, bytes.bytes, bytes.length), "\\power (\\power \\num)");
    }
}

static void narrow_encodings_and_line_ends_make_no_difference(void **state) {
    static const Example examples[] = {
        {"\xEF\xBB\xBF" ZED("it == 1"), "\\num"},
        {"% note\r\\begin{zed}\rit == 1 % one\r\\end{zed}", "\\num"},
        {"Espa\xF1ol " ZED("[A\xD1O] \\\\ it\xA0== A\xD1O"), "\\power AÑO"},
    };
    assert_types(*state, examples, COUNT_OF(examples));
    assert_contains(read_messages(*state, "\r\n\r\n" ZED("\r\né == x"), 1), "t.tex:4:6: error");
}

static void only_what_latex_typesets_as_z_is_read(void **state) {
    static const Example examples[] = {
        {"100\\% " ZED("it == 1") " % " ZED("it == 2"), "\\num"},
        {"\\begin{verbatim}" ZED("it == x") "\\end{verbatim} \\verb|\\begin{zed}| " ZED("it == 1"), "\\num"},
        {"\\newcommand{\\open}{\\begin{zed}}\\def\\box#1{" ZED("#1") "}{" ZED("it == 1") "}", "\\num"},
        {"\\iffalse " ZED("it == x") " \\fi \\begin{comment}" ZED("it == y") "\\end{comment} " ZED("it == 1"), "\\num"},
        {"┌───┐\n│ a │\n└───┘\n─────\n" ZED("it == 1"), "\\num"},
    };
    assert_types(*state, examples, COUNT_OF(examples));
}

static void macros_that_name_nothing_are_expanded(void **state) {
    static const Example examples[] = {
        {"\\newcommand{\\N}{\\nat}" ZED("it == \\N"), "\\power \\num"},
        {"\\newcommand*\\set[1]{\\{ #1 \\}}" ZED("it == \\set{\\set{1, 2}}"), "\\power (\\power \\num)"},
        {"\\newcommand{\\pair}[2][\\nat]{(#1, #2)}" ZED("it == (\\pair 1).1 \\cup \\{ (\\pair[2]{1}).1 \\}"),
         "\\power \\num"},
        {"\\def\\both#1#2{#1 \\cup#2} \\let\\ints=\\num\n" ZED("[A] \\\\ it == \\both\\ints{\\nat}"), "\\power \\num"},
        {"\\def\\n{\\mathit{n}}" ZED("it == \\{ n' : \\nat | \\n' > 0 \\}"), "\\power \\num"},
        {"\\def\\Nil{\\langle\\rangle} \\def\\N{\\nat}" ZED("T ::= \\Nil | c \\ldata \\N \\rdata \\\\ it == \\Nil"),
         "T"},
        {"\\def\\dom{\\mathrm{domain}} \\def\\N{\\nat}" ZED("it == \\dom (\\id \\N)"), "\\power \\num"},
        {ZED("it == \\# (\\emptyseq \\cat \\langle 1 \\rangle)"), "\\num"},
    };
    assert_types(*state, examples, COUNT_OF(examples));
}

static void z_that_was_only_ever_typeset_is_read(void **state) {
    static const Example examples[] = {
        {ZED("S \\mathrel{\\widehat{=}} [n : \\mathbb N | n \\not\\in\\{1\\}] \\\\ it == \\# S"), "\\num"},
        {ZED("T ::= ``OK'' | \\mbox{`Not known'} \\\\ it == \\{ ``Not known'', OK, Not\\_known \\}"), "\\power T"},
        {ZED("a == 1 \\quad \\mbox{the first} \\\\ it == a & \\text{(same)} "), "\\num"},
        {ZED("it == \\# \\quad \\mbox{\\nat}"), "\\num"},
        {ZED("it == \\{ s : \\power \\num | s \\not\\subseteq \\nat \\}"), "\\power (\\power \\num)"},
        {"\\def\\why#1{\\quad\\text{#1}}" ZED("it == 1 \\why{the first}"), "\\num"},
        {"╭─ it ───\n│ a : ℕ ↔ ℕ\n│ b : ℕ\n├───\n│ a⁻¹ = a\n│ b > 0\n╰───\n",
         "\\power [a : \\power (\\num \\cross \\num); b : \\num]"},
        {"╷ it : ℕ\n│ it > 0\n└\n", "\\num"},
        {ZED("S \\defs [a, b : \\nat] \\\\ it \\defs S[a := 1]"), "\\power [b : \\num]"},
        {ZED("S \\defs [a, b : \\nat] \\\\ it == \\theta S[a := 1, b := 2]"), "[a : \\num; b : \\num]"},
        {"\\url{a%20b} " ZED("it == 1"), "\\num"},
    };
    assert_types(*state, examples, COUNT_OF(examples));
}

static void untypeset_z_is_read_when_the_rest_needs_it(void **state) {
    static const Example examples[] = {
        {"\\begin{comment}" ZED("[A]") "\\end{comment} " ZED("it == A"), "\\power A"},
        {"\\iffalse " ZED("[A]") " \\fi " ZED("it == A"), "\\power A"},
    };
    assert_types(*state, examples, COUNT_OF(examples));
}

static void unusable_files_are_named(void **state) {
    const char *folder = new_folder(*state);
    assert_contains(load(*state, string_format(*state, "%s/absent.tex", folder), NULL), "absent.tex: No such file");
    assert_contains(load(*state, folder, NULL), "is a directory");
    assert_contains(load(*state, write_file(*state, folder, "blank.tex", " \n"), NULL), "blank.tex is empty");
    assert_contains(load(*state, write_file(*state, folder, "prose.tex", "Dear reader"), NULL), "there is no Z in");
    assert_contains(read_bytes(*state, "\177ELF\2\1\1\0\0\0\3\0>", 13), "is a binary file");
    const size_t too_many = ((size_t)LIMIT_FILE_MEBIBYTES << 20) + 1;
    assert_contains(read_bytes(*state, NEW_ARRAY(*state, char, too_many), too_many), "limit of 16 MiB");
}

static void included_files_are_read_once(void **state) {
    const char *folder = new_folder(*state);
    const char *types = write_file(*state, folder, "types.tex", ZED("[A]"));
    write_file(*state, folder, "marks.sty", "%%pregen \\opt\n%% \\begin{zed} an example \\end{zed}\n");
    write_file(*state, folder, "chapter.tex", "\\input types\n" ZED("\\opt X == \\finset X"));
    const char *whole = write_file(*state, folder, "whole.tex",
                                   "\\usepackage{url,marks}\\include{chapter}\\input{types.tex}" ZED("it == \\opt A"));
    assert_string_equal(load(*state, whole, NULL), "\\power (\\power A)");
    assert_string_equal(load(*state, types, whole), "\\power (\\power A)");
}

static void includes_may_not_cycle_or_go_too_deep(void **state) {
    const char *folder = new_folder(*state);
    write_file(*state, folder, "b.tex", "\\input{./a}");
    assert_contains(load(*state, write_file(*state, folder, "a.tex", "\\input{b}" ZED("[A]")), NULL),
                    "a.tex includes itself");
    const char *path = NULL;
    for (int i = LIMIT_INCLUDE_DEPTH + 1; i >= 0; i--) {
        path =
            write_file(*state, folder, string_format(*state, "%d.tex", i), string_format(*state, "\\input{%d}", i + 1));
    }
    assert_contains(load(*state, path, NULL), "deeper than the limit of 32");
}

static void parents_are_found_beside_their_children(void **state) {
    const char *folder = new_folder(*state);
    write_file(*state, folder, "base.zed", SECTION("base") ZED("[A] \\\\ S == [c : A]") AXDEF("S"));
    const char *middle = write_file(*state, folder, "middle_part.tex", SECTION("middle\\_part \\parents base"));
    const char *top = write_file(*state, folder, "top.tex", SECTION("top \\parents middle\\_part") ZED("it == c"));
    assert_string_equal(load(*state, top, NULL), "A");
    assert_string_equal(load(*state, top, middle), "A");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(wide_encodings_are_read_with_or_without_a_mark),
        ARENA_TEST(narrow_encodings_and_line_ends_make_no_difference),
        ARENA_TEST(only_what_latex_typesets_as_z_is_read),
        ARENA_TEST(macros_that_name_nothing_are_expanded),
        ARENA_TEST(z_that_was_only_ever_typeset_is_read),
        ARENA_TEST(untypeset_z_is_read_when_the_rest_needs_it),
        ARENA_TEST(unusable_files_are_named),
        ARENA_TEST(included_files_are_read_once),
        ARENA_TEST(includes_may_not_cycle_or_go_too_deep),
        ARENA_TEST(parents_are_found_beside_their_children),
    };
    return RUN_TESTS(tests);
}

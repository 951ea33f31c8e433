// libedit gets its characters from read_character, which is how Ctrl-C, Ctrl-Z and a new window size reach it.
#include "repl/editor.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "export/legible.h"
#include "repl/completion.h"
#include "repl/keyboard.h"
#include "support/file.h"

enum { HISTORY_LINES = 1000, MOST_LISTED = 200 };

struct Editor {
    const Language *language;
    const Console *console;
    void *state;
    FILE *screen;
    EditLine *line;
    History *history;
    const char *history_path; // may be NULL
    const char *prompt;
    struct termios editing; // the terminal's modes while a line is read
    locale_t locale;
};

static Editor *editor_of(EditLine *line) {
    void *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *current_prompt(EditLine *line) {
    return editor_of(line)->prompt;
}

static bool read_byte(Editor *editor, char *byte) {
    const int input = fileno(editor->console->in);
    for (;;) {
        switch (keyboard_wait(input)) {
        case KEYBOARD_READY:
            return read(input, byte, 1) == 1;
        case KEYBOARD_INTERRUPTED:
            return false;
        case KEYBOARD_RESIZED:
            el_resize(editor->line);
            break;
        case KEYBOARD_RESUMED:
            tcsetattr(input, TCSADRAIN, &editor->editing);
            el_set(editor->line, EL_REFRESH);
            break;
        }
    }
}

// Bytes that are not UTF-8 are dropped.
static int read_character(EditLine *line, wchar_t *character) {
    mbstate_t state = {0};
    for (char byte = 0; read_byte(editor_of(line), &byte);) {
        const size_t length = mbrtowc(character, &byte, 1, &state);
        if (length <= 1) {
            return 1;
        }
        if (length == (size_t)-1) {
            state = (mbstate_t){0};
        }
    }
    *character = L'\0';
    return 0;
}

// In whole characters.
static size_t shared_length(const Strings *words) {
    const char *first = words->items[0];
    size_t length = strlen(first);
    FOR_EACH (word, words) {
        while (strncmp(*word, first, length) != 0 || utf8_continues(first[length])) {
            length--;
        }
    }
    return length;
}

static void list_words(const Editor *editor, const Continuations *next, Arena *arena) {
    const size_t folder = (size_t)(path_base_name(next->typed) - next->typed);
    const size_t count = next->words.count < MOST_LISTED ? next->words.count : MOST_LISTED;
    size_t width = 1;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(next->words.items[i] + folder) + 2;
        width = length > width ? length : width;
    }
    const size_t fitting = editor->console->look(editor->screen, MARKUP_UNICODE).width / width;
    for (size_t i = 0; i < count; i++) {
        fprintf(editor->screen, "%s%-*s", fitting && i % fitting ? "" : "\n", (int)width,
                legible(arena, next->words.items[i] + folder));
    }
    if (count < next->words.count) {
        fprintf(editor->screen, "\nand %zu more", next->words.count - count);
    }
    fputc('\n', editor->screen);
}

// Replaces the word that was typed with the first `length` bytes of its continuations.
static void extend_word(EditLine *line, const Continuations *next, size_t length, Arena *arena) {
    const char *word = arena_substring(arena, next->words.items[0], length);
    const bool is_whole = next->words.count == 1 && !string_ends_with(word, "/");
    const bool needs_quote = !next->is_quoted && strchr(word, ' ');
    const char *ending = needs_quote || next->is_quoted ? "\" " : " ";
    el_deletestr(line, (int)mbstowcs(NULL, next->typed, 0));
    el_insertstr(line, string_format(arena, "%s%s%s", needs_quote ? "\"" : "", word, is_whole ? ending : ""));
}

static unsigned char complete(EditLine *line, int key) {
    (void)key;
    const Editor *editor = editor_of(line);
    const LineInfo *typed = el_line(line);
    Arena *arena = arena_new();
    const char *start = arena_substring(arena, typed->buffer, (size_t)(typed->cursor - typed->buffer));
    const Continuations next = continuations_of(editor->language, editor->state, start, arena);
    const size_t shared = next.words.count ? shared_length(&next.words) : 0;
    unsigned char result = CC_REFRESH_BEEP;
    if (next.words.count == 1 || shared > strlen(next.typed)) {
        extend_word(line, &next, shared, arena);
        result = CC_REFRESH;
    } else if (next.words.count) {
        list_words(editor, &next, arena);
        result = CC_REDISPLAY;
    }
    arena_free(arena);
    return result;
}

// Makes the folders that lead to it. NULL if there is no place for it.
static const char *history_path(const char *name, Arena *arena) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *folder = state && *state ? state : path_expanded("~/.local/state", arena);
    if (!name || *folder != '/') {
        return NULL;
    }
    const char *path = string_format(arena, "%s/ttf/%s", folder, name);
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(arena_substring(arena, path, (size_t)(slash - path)), S_IRWXU);
    }
    return path;
}

static void close_editor(void *resource) {
    const Editor *editor = resource;
    if (editor->line) {
        el_end(editor->line);
    }
    if (editor->history) {
        history_end(editor->history);
    }
    if (editor->locale) {
        uselocale(LC_GLOBAL_LOCALE);
        freelocale(editor->locale);
    }
}

static void configure(Editor *editor) {
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    if (editor->history_path) {
        history(editor->history, &event, H_LOAD, editor->history_path);
    }
    EditLine *line = editor->line;
    el_set(line, EL_CLIENTDATA, editor);
    el_set(line, EL_EDITOR, "emacs");
    el_set(line, EL_PROMPT, current_prompt);
    el_set(line, EL_HIST, history, editor->history);
    el_wset(line, EL_GETCFN, read_character);
    // The narrow form of this call leaks its two strings.
    el_wset(line, EL_ADDFN, L"complete", L"Complete a word", complete);
    el_set(line, EL_BIND, "^I", "complete", NULL);
    el_set(line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(line, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    // Z is full of backslashes, and Ctrl-\ while typing would end the program with its work.
    el_set(line, EL_SETTY, "-d", "-quit", NULL);
    el_source(line, NULL);
}

Editor *editor_open(const Language *language, const Console *console, void *state, Arena *arena) {
    FILE *screen = isatty(fileno(console->out)) ? console->out : console->err;
    if (!console_is_interactive(console) || !isatty(fileno(screen))) {
        return NULL;
    }
    Editor *editor = NEW(arena, Editor);
    *editor = (Editor){.language = language, .console = console, .state = state, .screen = screen};
    arena_on_free(arena, close_editor, editor);
    // All output is UTF-8, and in any other locale libedit would drop the symbols of Z.
    editor->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    uselocale(editor->locale);
    editor->line = el_init("ttf", console->in, screen, console->err);
    editor->history = history_init();
    if (!editor->line || !editor->history) {
        return NULL;
    }
    editor->history_path = history_path(language->history, arena);
    configure(editor);
    return editor;
}

const char *editor_read(Editor *editor, const char *prompt) {
    editor->prompt = prompt;
    // Sets the terminal's modes before the prompt appears, so that keys typed at once are read in those modes.
    el_set(editor->line, EL_PREP_TERM, 1);
    tcgetattr(fileno(editor->console->in), &editor->editing);
    int length = 0;
    const char *line = el_gets(editor->line, &length);
    if (!line) {
        fputc('\n', editor->screen);
        fflush(editor->screen);
    }
    return line;
}

void editor_remember(Editor *editor, const char *line) {
    HistEvent event;
    history(editor->history, &event, H_ENTER, line);
    if (editor->history_path) {
        history(editor->history, &event, H_SAVE, editor->history_path);
    }
}

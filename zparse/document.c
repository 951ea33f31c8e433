// One pass over a document's prose, which stops only at %, at a colon, at a command and at a character that may open a
// box. What LaTeX would not typeset as Z is passed over: comments, verbatim text, macro definitions, \iffalse.
#include "zparse/document.h"

#include <ctype.h>
#include <string.h>

#include "zparse/directives.h"
#include "zparse/latex.h"
#include "zparse/macros.h"

enum { LONGEST_ARGUMENT = 1000 };

typedef struct {
    Document *document;
    const Source *source;
    const char *text;
    size_t at;
    Dialect dialect;
    size_t hidden_until;   // the end of the latest %% line
    size_t disabled_until; // the end of the text that LaTeX skips: in \iffalse or comment, or after \end{document}
    size_t macro_until;    // the end of a macro body that is scanned as prose
    bool has_corner;       // a └ may still come
    Span unknown;          // the \begin of the environment that is open, if it is one that nothing is known of
    Map warned;
} Scanner;

typedef enum { ROLE_BOX, ROLE_VERBATIM, ROLE_COMMENT, ROLE_UNREAD } Role;

typedef struct {
    const char *name;
    Role role;
    BoxKind kind;
} Environment;

static const Environment environments[] = {
    {"zed", ROLE_BOX, BOX_PARAGRAPHS},     {"syntax", ROLE_BOX, BOX_PARAGRAPHS},  {"schema", ROLE_BOX, BOX_SCHEMA},
    {"genschema", ROLE_BOX, BOX_SCHEMA},   {"axdef", ROLE_BOX, BOX_AXIOMS},       {"gendef", ROLE_BOX, BOX_AXIOMS},
    {"uniqdef", ROLE_BOX, BOX_AXIOMS},     {"zsection", ROLE_BOX, BOX_SECTION},   {"theorem", ROLE_BOX, BOX_THEOREM},
    {"conjecture", ROLE_BOX, BOX_THEOREM}, {"verbatim", .role = ROLE_VERBATIM},   {"verbatim*", .role = ROLE_VERBATIM},
    {"Verbatim", .role = ROLE_VERBATIM},   {"lstlisting", .role = ROLE_VERBATIM}, {"minted", .role = ROLE_VERBATIM},
    {"alltt", .role = ROLE_VERBATIM},      {"comment", .role = ROLE_COMMENT},     {"zproof", .role = ROLE_VERBATIM},
    {"schema*", .role = ROLE_UNREAD},      {"zed*", .role = ROLE_UNREAD},         {"axdef*", .role = ROLE_UNREAD},
    {"class", .role = ROLE_UNREAD},        {"circus", .role = ROLE_UNREAD},
};

static Span span_between(const Scanner *s, size_t start, size_t end) {
    return (Span){s->source, (uint32_t)start, (uint32_t)(end - start)};
}

static bool take(Scanner *s, const char *text) {
    const bool found = string_starts_with(s->text + s->at, text);
    s->at += found ? strlen(text) : 0;
    return found;
}

static void skip_past(Scanner *s, const char *text) {
    const char *found = memmem(s->text + s->at, s->source->length - s->at, text, strlen(text));
    s->at = found ? (size_t)(found - s->text) + strlen(text) : s->source->length;
}

// The short argument between `brackets` that follows on this line, or NULL.
static const char *argument(Scanner *s, const char *brackets) {
    const size_t start = s->at + strspn(s->text + s->at, " \t");
    if (s->text[start] != brackets[0]) {
        return NULL;
    }
    for (size_t end = start + 1; s->text[end] && s->text[end] != '\n' && end < start + LONGEST_ARGUMENT; end++) {
        if (s->text[end] == brackets[1]) {
            s->at = end + 1;
            return arena_substring(s->document->scratch, s->text + start + 1, end - start - 1);
        }
    }
    return NULL;
}

// Each warning is given once in a file.
static void warn(Scanner *s, Span span, const char *message) {
    if (!map_get_name(&s->warned, message)) {
        map_put_name(s->document->scratch, &s->warned, message, message);
        report_warning(s->document->diagnostics, span, "%s", message);
    }
}

// Whether a box at `span` is read.
static bool is_enabled(Scanner *s, Span span, bool is_disabled) {
    if (!is_disabled && span.offset >= s->disabled_until) {
        return true;
    }
    const bool is_read = s->document->reversed == DOUBT_DISABLED;
    s->document->doubts |= DOUBT_DISABLED;
    warn(s, span,
         is_read ? "Z that LaTeX does not typeset is read, since the rest needs it"
                 : "Z that LaTeX does not typeset is not read");
    return is_read;
}

static Box *lex_box(Scanner *s, BoxKind kind, size_t start, Markup markup, size_t parameter_group) {
    Document *d = s->document;
    const bool is_unicode = markup == MARKUP_UNICODE;
    const Lexer lexer = {d->scope, d->scope->arena, d->scratch,
                         .mode = {.bare_braces = is_unicode,
                                  .hard_lines = is_unicode,
                                  .hidden_lines = s->dialect != DIALECT_ISO || start < s->hidden_until,
                                  .parameter_group = parameter_group,
                                  .has_header = kind == BOX_SCHEMA && !is_unicode}};
    Box *box = NEW(d->scratch, Box);
    *box = (Box){.kind = kind,
                 .span = span_between(s, start, s->at),
                 .tokens = lex(&lexer, span_between(s, s->at, s->source->length)),
                 .dialect = is_unicode && d->dialect == DIALECT_AUTO ? DIALECT_ISO : s->dialect,
                 .markup = markup,
                 .is_chosen = d->dialect != DIALECT_AUTO,
                 .is_hidden = start < s->hidden_until,
                 .in_prelude = d->in_prelude};
    s->at = VEC_LAST(&box->tokens).span.offset;
    return box;
}

static void add_box(Scanner *s, Box *box) {
    Document *d = s->document;
    const Token *first = box->tokens.items;
    while (first->kind == TOKEN_LINE) {
        first++;
    }
    const bool is_header =
        string_equal(first->text, "\\SECTION") || (string_equal(first->text, "section") && first[1].kind == TOKEN_WORD);
    box->span = span_between(s, box->span.offset, s->at);
    if (box->kind == BOX_SECTION || (box->kind == BOX_PARAGRAPHS && is_header)) {
        document_open_section(d, box);
        document_directives(d, box->span);
        return;
    }
    document_directives(d, box->span);
    box->section = d->section;
    box->position = d->boxes.count;
    VEC_PUSH(d->scratch, &d->boxes, box);
}

static void close_box(Scanner *s, Box *box, const char *name) {
    const size_t stop = s->at;
    const char *closed = take(s, "\\end") ? argument(s, "{}") : NULL;
    if (closed && string_equal(closed, name)) {
        return;
    }
    box->is_broken = true;
    if (box->is_hidden && !closed) {
        box->tokens.items[0] = VEC_LAST(&box->tokens);
        box->tokens.count = 1;
        s->at = box->span.offset + box->span.length;
        warn(s, box->span, "this box on a %% line is never closed, so it is taken as a comment");
    } else if (closed) {
        report_error(s->document->diagnostics, span_between(s, stop, s->at),
                     "\\begin{%s} on line %zu is closed by \\end{%s}", name, span_line(box->span), closed);
    } else {
        report_error(s->document->diagnostics, box->span, "\\begin{%s} has no \\end{%s}", name, name);
    }
}

// A theorem is a conjecture if it has ISO's \vdash?. Z/EVES's have free variables, and LaTeX's are prose.
static void read_theorem(Scanner *s, size_t start, const char *environment) {
    argument(s, "[]");
    const char *name = argument(s, "{}");
    const size_t body = s->at;
    Box *box = lex_box(s, BOX_THEOREM, start, MARKUP_LATEX, 0);
    FOR_EACH (token, &box->tokens) {
        if (token->kind == TOKEN_CONJECTURE && s->text[token->span.offset + token->span.length - 1] == '?') {
            Text plain = {.arena = s->document->scope->arena};
            for (const char *at = name; at && *at; at++) {
                text_put_bytes(&plain, at, *at != '\\');
            }
            box->name = plain.bytes;
            close_box(s, box, environment);
            add_box(s, box);
            return;
        }
    }
    s->at = body;
    if (name) {
        warn(s, box->span, "theorems without \\vdash? are not checked");
    }
}

static void read_box(Scanner *s, size_t start, const Environment *environment) {
    if (!take(s, "[disabled]") && !take(s, "[enabled]") && environment->kind == BOX_SCHEMA) {
        const size_t before = s->at;
        argument(s, "[]");
        s->at = s->text[s->at] == '{' ? s->at : before;
    }
    // oz.sty writes \begin{gendef}{X} and \begin{genschema}{Name}{X}.
    const size_t parameter_group = string_equal(environment->name, "genschema")
                                       ? 2
                                       : string_equal(environment->name, "gendef") && s->text[s->at] == '{';
    Box *box = lex_box(s, environment->kind, start, MARKUP_LATEX, parameter_group);
    close_box(s, box, environment->name);
    add_box(s, box);
}

static const Environment *find_environment(const char *name) {
    for (size_t i = 0; name && i < COUNT_OF(environments); i++) {
        if (string_equal(environments[i].name, name)) {
            return &environments[i];
        }
    }
    return NULL;
}

// Such as lateschema or Schema.
static bool resembles_box(const char *name) {
    return strcasestr(name, "schema") || strcasestr(name, "axdef") || strcasestr(name, "gendef") ||
           strcasecmp(name, "zed") == 0 || (string_ends_with(name, "zed") && !string_ends_with(name, "ized"));
}

static void scan_begin(Scanner *s, size_t start) {
    Document *d = s->document;
    const char *name = argument(s, "{}");
    const Environment *environment = find_environment(name);
    const Span span = span_between(s, start, s->at);
    const bool is_unknown = !environment && name && !resembles_box(name) && !string_equal(name, "document");
    s->unknown = is_unknown && start >= s->disabled_until ? span : (Span){0};
    if (!environment || environment->role == ROLE_UNREAD) {
        if (environment || (name && resembles_box(name))) {
            warn(s, span, string_format(d->scratch, "%s environments are not read as Z", name));
        }
        d->skips_next = d->skips_next && !environment;
    } else if (environment->role == ROLE_COMMENT) {
        const size_t body = s->at;
        if (body >= s->disabled_until) {
            skip_past(s, "\\end{comment}");
            s->disabled_until = s->at;
            s->at = body;
        }
    } else if (environment->role == ROLE_VERBATIM || d->skips_next) {
        d->skips_next = d->skips_next && environment->role == ROLE_VERBATIM;
        skip_past(s, string_format(d->scratch, "\\end{%s}", name));
    } else if (!is_enabled(s, span, start < s->hidden_until && s->dialect == DIALECT_ISO)) {
        s->at = start < s->hidden_until ? s->hidden_until : s->at;
    } else if (environment->kind == BOX_THEOREM) {
        read_theorem(s, start, name);
    } else {
        read_box(s, start, environment);
    }
}

static void scan_end(Scanner *s, size_t start) {
    const char *name = argument(s, "{}");
    const Environment *environment = find_environment(name);
    if (environment && environment->role == ROLE_BOX && environment->kind != BOX_THEOREM && start >= s->hidden_until &&
        start >= s->disabled_until) {
        warn(s, span_between(s, start, s->at),
             string_format(s->document->scratch, "\\end{%s} has no \\begin{%s}, so the text before it is not read as Z",
                           name, name));
    }
    s->unknown = (Span){0};
    if (name && string_equal(name, "document")) {
        s->disabled_until = SIZE_MAX;
    }
}

static void scan_verb(Scanner *s, size_t start) {
    (void)start;
    take(s, "*");
    const char stops[] = {'\n', (char)(s->text[s->at] == '{' ? '}' : s->text[s->at]), '\0'};
    if (s->text[s->at]) {
        s->at += 1 + strcspn(s->text + s->at + 1, stops);
    }
}

// Whether a macro's body is whole boxes, with no parameters to fill in.
static bool holds_boxes(const char *body, size_t length) {
    for (size_t i = 0; i + 1 < length; i++) {
        if (body[i] == '#' && isdigit((unsigned char)body[i + 1])) {
            return false;
        }
    }
    return memmem(body, length, "\\begin", strlen("\\begin")) && memmem(body, length, "\\end", strlen("\\end"));
}

// A macro's name, parameters and bodies.
static void scan_definition(Scanner *s, size_t start) {
    const bool is_environment =
        string_ends_with(arena_substring(s->document->scratch, s->text + start, s->at - start), "environment");
    if (!is_environment) {
        macro_define(s->document, span_between(s, s->at, s->source->length));
    }
    s->at += strspn(s->text + s->at, "* ");
    const size_t groups = 1U + is_environment + (s->text[s->at] == '{');
    s->at += strcspn(s->text + s->at, "{\n");
    for (size_t i = 0; i < groups && s->text[s->at] == '{' && start >= s->macro_until; i++) {
        const size_t end = skip_group(s->text, s->at, s->source->length);
        if (end == s->source->length || (!is_environment && holds_boxes(s->text + s->at, end - s->at))) {
            s->macro_until = end;
            return;
        }
        s->at = end;
        while (argument(s, "[]")) {
        }
        s->at += strspn(s->text + s->at, " \t\n");
    }
}

static void scan_iffalse(Scanner *s, size_t start) {
    if (start < s->disabled_until) {
        return;
    }
    const size_t body = s->at;
    size_t depth = 1;
    while (depth > 0 && s->text[s->at]) {
        s->at += strcspn(s->text + s->at, "\\");
        const char *word = s->text + s->at + (s->text[s->at] != '\0');
        size_t length = 0;
        while (isalpha((unsigned char)word[length])) {
            length++;
        }
        if ((length == 2 && string_starts_with(word, "fi")) ||
            (depth == 1 && length == 4 && string_starts_with(word, "else"))) {
            depth--;
        } else if (string_starts_with(word, "if") && length != 3 && !string_starts_with(word, "ifthenelse")) {
            depth++;
        }
        s->at = (size_t)(word - s->text) + length;
    }
    s->disabled_until = s->at;
    s->at = body;
}

// \let\ifdraft\iffalse starts no conditional.
static void scan_let(Scanner *s, size_t start) {
    (void)start;
    const size_t rest = s->at;
    s->at += strcspn(s->text + s->at, "\n");
    macro_define(s->document, span_between(s, rest, s->at));
}

static void scan_input(Scanner *s, size_t start) {
    const char *name = argument(s, "{}");
    if (!name && take(s, " ")) {
        const size_t length = strcspn(s->text + s->at, " \t\n%\\}");
        name = arena_substring(s->document->scratch, s->text + s->at, length);
        s->at += length;
    }
    if (name && *name && start >= s->disabled_until && start >= s->hidden_until) {
        document_include(s->document, name, span_between(s, start, s->at));
    }
}

static void scan_package(Scanner *s, size_t start) {
    argument(s, "[]");
    for (const char *names = argument(s, "{}"); names && *names; names += strspn(names, ", ")) {
        const size_t length = strcspn(names, ", ");
        document_use_package(s->document, arena_substring(s->document->scratch, names, length),
                             span_between(s, start, s->at));
        names += length;
    }
}

static void scan_syntax_definition(Scanner *s, size_t start) {
    (void)start;
    const size_t word = s->at;
    s->at = s->text[word] == '{' ? skip_group(s->text, word, s->source->length) : word;
    const Span span = span_between(s, word, s->at);
    const char *class = argument(s, "{}");
    if (class) {
        document_syntax_definition(s->document, span, class);
    }
}

// The sign of a definition, in prose or in a display. Notes the name before it.
static void scan_definer(Scanner *s, size_t start) {
    size_t end = start;
    while (end > 0 && strchr(" \t\n~&", s->text[end - 1])) {
        end--;
    }
    size_t first = end;
    while (first > 0 && (isalnum((unsigned char)s->text[first - 1]) || s->text[first - 1] == '_')) {
        first -= first > 1 && string_starts_with(s->text + first - 2, "\\_") ? 2 : 1;
    }
    const bool is_in_sentence = first > 1 && s->text[first - 1] == ' ' && isalpha((unsigned char)s->text[first - 2]);
    if (first < end && !is_in_sentence && (first == 0 || s->text[first - 1] != '\\') && start >= s->disabled_until &&
        start >= s->hidden_until) {
        VEC_PUSH(s->document->scratch, &s->document->unboxed, span_between(s, first, end));
    }
}

static void scan_where(Scanner *s, size_t start) {
    if (s->unknown.source) {
        warn(s, s->unknown, "this environment has a \\where but is no Z box, so it is not read");
    }
    (void)start;
}

static void scan_command(Scanner *s) {
    static const struct {
        const char *name;
        void (*scan)(Scanner *s, size_t start);
    } commands[] = {
        {"begin", scan_begin},
        {"end", scan_end},
        {"verb", scan_verb},
        {"lstinline", scan_verb},
        {"newcommand", scan_definition},
        {"renewcommand", scan_definition},
        {"providecommand", scan_definition},
        {"def", scan_definition},
        {"DeclareMathOperator", scan_definition},
        {"DeclareRobustCommand", scan_definition},
        {"url", scan_verb},
        {"href", scan_verb},
        {"defs", scan_definer},
        {"sdef", scan_definer},
        {"ddef", scan_definer},
        {"where", scan_where},
        {"newenvironment", scan_definition},
        {"renewenvironment", scan_definition},
        {"iffalse", scan_iffalse},
        {"let", scan_let},
        {"input", scan_input},
        {"include", scan_input},
        {"subfile", scan_input},
        {"usepackage", scan_package},
        {"syndef", scan_syntax_definition},
    };
    const size_t start = s->at++;
    while (isalpha((unsigned char)s->text[s->at])) {
        s->at++;
    }
    const size_t length = s->at - start - 1;
    s->at += length == 0 && s->text[s->at] && (s->text[s->at] & 0x80) == 0;
    for (size_t i = 0; length > 0 && i < COUNT_OF(commands); i++) {
        if (strncmp(commands[i].name, s->text + start + 1, length) == 0 && !commands[i].name[length]) {
            commands[i].scan(s, start);
        }
    }
}

static bool starts_line(const Scanner *s, size_t at) {
    while (at > 0 && (s->text[at - 1] == ' ' || s->text[at - 1] == '\t')) {
        at--;
    }
    return at == 0 || s->text[at - 1] == '\n';
}

static void scan_comment(Scanner *s) {
    const size_t start = s->at;
    const size_t end = start + strcspn(s->text + start, "\n");
    if (starts_line(s, start) && take(s, "%%") && !document_directive(s->document, span_between(s, s->at, end))) {
        s->at += strspn(s->text + s->at, " \t");
        if (s->document->dialect != DIALECT_ISO && string_starts_with(s->text + s->at, "\\begin")) {
            s->hidden_until = end;
            return;
        }
    }
    s->at = end;
}

// Tables and trees are drawn with the same characters, but their first line has other corners or is all rule.
static bool is_drawing(const Scanner *s, BoxKind kind) {
    const char *line = s->text + s->at;
    const size_t length = strcspn(line, "\n");
    return memmem(line, length, "┐", strlen("┐")) || memmem(line, length, "╮", strlen("╮")) ||
           memmem(line, length, "┬", strlen("┬")) || (kind == BOX_PARAGRAPHS && string_starts_with(line, "─"));
}

static void scan_corner(Scanner *s) {
    static const struct {
        const char *corner;
        BoxKind kind;
    } corners[] = {{"┌", BOX_SCHEMA}, {"╒", BOX_SCHEMA}, {"╭", BOX_SCHEMA}, {"╷", BOX_AXIOMS}, {"─", BOX_PARAGRAPHS}};
    const size_t start = s->at;
    const bool follows_box =
        start >= strlen("└ ") && memmem(s->text + start - strlen("└ "), strlen("└ "), "└", strlen("└"));
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (take(s, corners[i].corner) && (starts_line(s, start) || follows_box) && !is_drawing(s, corners[i].kind) &&
            (s->has_corner || corners[i].kind != BOX_PARAGRAPHS)) {
            take(s, "═");
            Box *box = lex_box(s, corners[i].kind, start, MARKUP_UNICODE, 0);
            if (!take(s, "└") && !take(s, "╰")) {
                box->is_broken = true;
                report_error(s->document->diagnostics, box->span, "this box has no closing └");
            }
            add_box(s, box);
        }
        if (s->at > start) {
            return;
        }
    }
    s->at++;
}

// Such as Op == Ok \lor Error, or S == [x : T].
static bool defines_schema_as_iso(const char *text) {
    for (const char *at = strstr(text, "=="); at; at = strstr(at, "==")) {
        at += 2 + strspn(at + 2, " \t\n~(");
        if (*at == '[') {
            return true;
        }
        while (isalnum((unsigned char)*at) || *at == ' ' || *at == '_' || string_starts_with(at, "\\_")) {
            at++;
        }
        if (string_starts_with(at, "\\lor") || string_starts_with(at, "\\land")) {
            return true;
        }
    }
    return false;
}

static Dialect evident_dialect(const char *text) {
    if (strstr(text, "\\SECTION")) {
        return DIALECT_ISO;
    }
    if (strstr(text, "\\defs") || strstr(text, "%%inop") || strstr(text, "%%pregen") || strstr(text, "{fuzz}")) {
        return DIALECT_SPIVEY;
    }
    return strstr(text, "%%Z") || strstr(text, "{czt}") || strstr(text, "\\vdash?") || defines_schema_as_iso(text)
               ? DIALECT_ISO
               : DIALECT_AUTO;
}

void document_add_source(Document *document, const Source *source) {
    Scanner s = {.document = document, .source = source, .text = source->text, .dialect = document->dialect};
    s.dialect = s.dialect == DIALECT_AUTO ? evident_dialect(source->text) : s.dialect;
    const char *hidden = s.dialect == DIALECT_AUTO ? strstr(source->text, "\n%%") : NULL;
    document->doubts |= hidden ? DOUBT_HIDDEN : DOUBT_NONE;
    if (hidden && document->reversed == DOUBT_HIDDEN) {
        s.dialect = DIALECT_ISO;
        warn(&s, (Span){source, (uint32_t)(hidden + 1 - source->text), 2},
             "%% lines are taken as comments, since as Z they have errors");
    }
    s.has_corner = strstr(source->text, "└");
    document->has_text |= source->text[strspn(source->text, " \t\n")] != '\0';
    if (!document->root) {
        document->root = source->path;
    }
    // Every box-drawing character starts with the byte E2.
    while (s.at += strcspn(s.text + s.at, "%\\:\xE2"), s.text[s.at]) {
        if (s.text[s.at] == '%') {
            scan_comment(&s);
        } else if (s.text[s.at] == '\\') {
            scan_command(&s);
        } else if (take(&s, "::=")) {
            scan_definer(&s, s.at - strlen("::="));
        } else {
            scan_corner(&s);
        }
    }
    if (document->root == source->path) {
        document->root = NULL;
        document->section = NULL;
    }
}

// Has libclang parse the file, finds the function, and reads it and then each function that it calls.
#include "extract/read/reader.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/spelling.h"

enum { DEEPEST_NESTING = 500, MOST_ERRORS = 5, MOST_LISTED = 12 };

void reader_refuse(Reader *r, Span span, const char *format, ...) {
    Text message = {.arena = r->arena};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    report_error(r->diagnostics, span, "%s", text_string(&message));
    longjmp(r->escape, 1);
}

void reader_descend(Reader *r, Span span) {
    if (++r->depth > DEEPEST_NESTING) {
        reader_refuse(r, span, "this is nested more than %d levels deep", DEEPEST_NESTING);
    }
}

const char *reader_string(Reader *r, CXString string) {
    const char *text = clang_getCString(string);
    text = arena_string(r->arena, text ? text : "");
    clang_disposeString(string);
    return text;
}

// The copy is ASCII, byte for byte, so that libclang's offsets hold in any encoding.
static const Source *source_of(Reader *r, CXFile file) {
    const char *path = reader_string(r, clang_getFileName(file));
    const Source *source = map_get_name(&r->sources, path);
    if (!source) {
        size_t length = 0;
        const char *bytes = clang_getFileContents(r->unit, file, &length);
        char *text = NEW_ARRAY(r->arena, char, length + 1);
        for (size_t i = 0; i < length; i++) {
            const bool is_plain = isprint((unsigned char)bytes[i]) || bytes[i] == '\n' || bytes[i] == '\t';
            text[i] = (char)(is_plain ? bytes[i] : isascii(bytes[i]) ? ' ' : '?');
        }
        source = source_new(r->arena, path, text);
        map_put_name(r->arena, &r->sources, path, source);
    }
    return source;
}

Span reader_range(Reader *r, CXSourceRange range) {
    CXFile file = NULL;
    CXFile last_file = NULL;
    unsigned start = 0;
    unsigned end = 0;
    clang_getFileLocation(clang_getRangeStart(range), &file, NULL, NULL, &start);
    clang_getFileLocation(clang_getRangeEnd(range), &last_file, NULL, NULL, &end);
    if (!file) {
        return (Span){0};
    }
    return (Span){source_of(r, file), start, clang_File_isEqual(file, last_file) && end > start ? end - start : 1};
}

Span reader_span(Reader *r, CXCursor cursor) {
    const CXSourceLocation name = clang_getCursorLocation(cursor);
    return reader_range(r,
                        clang_isDeclaration(cursor.kind) ? clang_getRange(name, name) : clang_getCursorExtent(cursor));
}

typedef struct {
    Arena *arena;
    bool wants_expressions;
    Cursors found;
} Gathering;

static enum CXChildVisitResult gather(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Gathering *gathering = data;
    if (!gathering->wants_expressions || clang_isExpression(cursor.kind)) {
        VEC_PUSH(gathering->arena, &gathering->found, cursor);
    }
    return CXChildVisit_Continue;
}

Cursors reader_children(Reader *r, CXCursor cursor) {
    Gathering gathering = {.arena = r->arena};
    clang_visitChildren(cursor, gather, &gathering);
    return gathering.found;
}

Cursors reader_operands(Reader *r, CXCursor cursor) {
    Gathering gathering = {.arena = r->arena, .wants_expressions = true};
    clang_visitChildren(cursor, gather, &gathering);
    return gathering.found;
}

Node *reader_node(Reader *r, NodeKind kind, const Type *type, Span span, const Node *first, const Node *second) {
    Node *node = NEW(r->arena, Node);
    *node = (Node){.kind = kind, .type = type, .span = span};
    if (first) {
        VEC_PUSH(r->arena, &node->parts, first);
    }
    if (second) {
        VEC_PUSH(r->arena, &node->parts, second);
    }
    return node;
}

// Broken C still has a tree, which must not be believed.
static void relay_errors(Reader *r) {
    for (unsigned i = 0; i < clang_getNumDiagnostics(r->unit) && r->diagnostics->errors < MOST_ERRORS; i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(r->unit, i);
        const CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
        const char *message = reader_string(r, clang_getDiagnosticSpelling(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            report_error(r->diagnostics, reader_range(r, clang_getRange(location, location)), "%s", message);
            if (string_ends_with(message, "file not found")) {
                report_note(r->diagnostics, (Span){0}, "-I FOLDER says where to look for headers");
            }
        }
        clang_disposeDiagnostic(diagnostic);
    }
    if (r->diagnostics->errors) {
        longjmp(r->escape, 1);
    }
}

static void parse(Reader *r, CXIndex index) {
    // Without __NO_CTYPE, glibc turns isdigit and its kin into a look-up in a table of its own.
    static const char *const usual[] = {"-xc", "-std=gnu17", "-D__NO_CTYPE", "-Wno-error=implicit-function-declaration",
                                        "-Wno-error=implicit-int"};
    const char *path = r->subject->path;
    struct stat status;
    if (access(path, R_OK) != 0 || stat(path, &status) != 0) {
        reader_refuse(r, (Span){0}, "cannot read %s: %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        reader_refuse(r, (Span){0}, "cannot read %s: it is not a regular file", path);
    }
    Strings flags = {0};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        VEC_PUSH(r->arena, &flags, usual[i]);
    }
    VEC_APPEND(r->arena, &flags, &r->subject->flags);
    if (clang_parseTranslationUnit2(index, *path == '-' ? string_format(r->arena, "./%s", path) : path, flags.items,
                                    (int)flags.count, NULL, 0, CXTranslationUnit_DetailedPreprocessingRecord,
                                    &r->unit) != CXError_Success) {
        reader_refuse(r, (Span){0}, "libclang could not parse %s", path);
    }
    relay_errors(r);
    r->top = reader_children(r, clang_getTranslationUnitCursor(r->unit));
}

static CXCursor find_function(Reader *r) {
    const char *wanted = r->subject->function;
    Suggestion suggestion = {.written = wanted ? wanted : ""};
    Strings names = {0};
    FOR_EACH (cursor, &r->top) {
        if (cursor->kind != CXCursor_FunctionDecl || !clang_isCursorDefinition(*cursor)) {
            continue;
        }
        const char *name = reader_string(r, clang_getCursorSpelling(*cursor));
        if (wanted && string_equal(name, wanted)) {
            return *cursor;
        }
        if (!clang_Location_isInSystemHeader(clang_getCursorLocation(*cursor)) && names.count <= MOST_LISTED) {
            VEC_PUSH(r->arena, &names, names.count < MOST_LISTED ? name : "...");
        }
        suggestion_consider(&suggestion, name);
    }
    if (wanted) {
        report_error(r->diagnostics, (Span){0}, "%s defines no function %s", r->subject->path, wanted);
    } else {
        report_error(r->diagnostics, (Span){0}, "--function must say which function of %s is meant", r->subject->path);
    }
    if (wanted && suggestion.best) {
        report_note(r->diagnostics, (Span){0}, "did you mean %s?", suggestion.best);
    } else if (names.count) {
        report_note(r->diagnostics, (Span){0}, "it defines %s", string_join(r->arena, &names, ", "));
    }
    longjmp(r->escape, 1);
}

static void check_contracts_are_used(Reader *r) {
    FOR_EACH (contract, &r->subject->contracts) {
        bool is_used = false;
        FOR_EACH (function, &r->program->functions) {
            is_used |= string_equal((*function)->name, contract->function) && (*function)->contract;
        }
        if (!is_used) {
            report_warning(r->diagnostics, (Span){0}, "the contract of %s replaces no call in %s", contract->function,
                           r->subject->path);
        }
    }
}

static void list_undefined(Reader *r) {
    FOR_EACH (cursor, &r->top) {
        const bool may_be_elsewhere =
            cursor->kind == CXCursor_FunctionDecl ||
            (cursor->kind == CXCursor_VarDecl && clang_Cursor_hasVarDeclExternalStorage(*cursor));
        if (may_be_elsewhere && clang_getCursorLinkage(*cursor) == CXLinkage_External &&
            clang_Cursor_isNull(clang_getCursorDefinition(*cursor)) &&
            !clang_Location_isInSystemHeader(clang_getCursorLocation(*cursor))) {
            VEC_PUSH(r->arena, &r->program->undefined, reader_string(r, clang_getCursorSpelling(*cursor)));
        }
    }
}

static void list_file(CXFile file, CXSourceLocation *includers, unsigned depth, CXClientData reader) {
    (void)includers, (void)depth;
    Reader *r = reader;
    VEC_PUSH(r->arena, &r->program->files, reader_string(r, clang_getFileName(file)));
}

static bool read_all(Reader *r, CXIndex index) {
    if (setjmp(r->escape)) {
        return false;
    }
    parse(r, index);
    read_function(r, find_function(r), (Span){0});
    for (size_t i = 0; i < r->unread.count; i++) {
        r->function = r->unread.items[i].meaning;
        r->definition = r->unread.items[i].cursor;
        r->scope = (Variables){0};
        VEC_APPEND(r->arena, &r->scope, &r->function->parameters);
        const Cursors children = reader_children(r, r->definition);
        r->function->body = read_statement(r, VEC_LAST(&children));
    }
    check_contracts_are_used(r);
    list_undefined(r);
    clang_getInclusions(r->unit, list_file, r);
    return true;
}

Program *program_read(const Subject *subject, Diagnostics *diagnostics) {
    Program *program = NEW(diagnostics->arena, Program);
    program->types.arena = diagnostics->arena;
    Reader reader = {diagnostics->arena, diagnostics, subject, .program = program, .types = &program->types};
    CXIndex index = clang_createIndex(0, 0);
    const bool is_read = read_all(&reader, index);
    clang_disposeTranslationUnit(reader.unit);
    clang_disposeIndex(index);
    return is_read ? program : NULL;
}

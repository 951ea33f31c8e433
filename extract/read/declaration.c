// Types, variables and the heads of functions. Each declaration is read once, when it is first mentioned.
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "extract/names.h"
#include "extract/read/reader.h"

enum { MOST_SCALARS = 4096 };

static void *meaning_of(const Reader *r, CXCursor declaration) {
    const CXCursor canonical = clang_getCanonicalCursor(declaration);
    FOR_EACH (meaning, &r->meanings) {
        if (clang_equalCursors(meaning->cursor, canonical)) {
            return meaning->meaning;
        }
    }
    return NULL;
}

static void remember(Reader *r, CXCursor declaration, void *meaning) {
    VEC_PUSH(r->arena, &r->meanings, (Meaning){clang_getCanonicalCursor(declaration), meaning});
}

static bool is_plain_name(const char *name) {
    while (isalnum((unsigned char)*name) || *name == '_') {
        name++;
    }
    return !*name;
}

static const char *name_of(Reader *r, CXCursor declaration) {
    const char *name = reader_string(r, clang_getCursorSpelling(declaration));
    if (!*name || !is_plain_name(name)) {
        reader_refuse(r, reader_span(r, declaration), "this needs a name of ASCII letters, digits and _");
    }
    return name;
}

static void check_size(Reader *r, long long scalars, Span span) {
    if (scalars < 1 || scalars > MOST_SCALARS) {
        reader_refuse(r, span, "an array or a struct must hold from 1 to %d numbers", MOST_SCALARS);
    }
}

static const Type *read_struct(Reader *r, CXType record, Span span) {
    const CXCursor declaration = clang_getCursorDefinition(clang_getTypeDeclaration(record));
    if (declaration.kind != CXCursor_StructDecl) {
        reader_refuse(r, span, "%s is not supported",
                      declaration.kind == CXCursor_UnionDecl ? "a union" : "a struct without a definition");
    }
    Type *type = meaning_of(r, declaration);
    if (type) {
        return type;
    }
    const char *tag = reader_string(r, clang_getCursorSpelling(declaration));
    type = NEW(r->arena, Type);
    *type = (Type){.kind = TYPE_STRUCT, string_format(r->arena, "struct_%s", is_plain_name(tag) ? tag : "unnamed")};
    remember(r, declaration, type);
    Names names = {.arena = r->arena};
    const Cursors members = reader_children(r, declaration);
    FOR_EACH (member, &members) {
        if (clang_Cursor_isBitField(*member) || clang_Cursor_isAnonymousRecordDecl(*member)) {
            reader_refuse(r, reader_span(r, *member), "%s is not supported",
                          clang_Cursor_isBitField(*member) ? "a bit-field" : "a member without a name");
        }
        if (member->kind == CXCursor_FieldDecl) {
            const Field field = {name_of(r, *member), names_take(&names, name_of(r, *member)),
                                 read_type_of(r, *member)};
            VEC_PUSH(r->arena, &type->fields, field);
            type->scalars += field.type->scalars;
            type->holds_pointer |= field.type->holds_pointer;
        }
    }
    check_size(r, (long long)type->scalars, span);
    return type;
}

static const Type *read_array(Reader *r, CXType array, Span span) {
    const Type *element = read_type(r, clang_getArrayElementType(array), span);
    const long long length = clang_getArraySize(array);
    check_size(r, length > MOST_SCALARS ? length : length * (long long)element->scalars, span);
    return type_array(r->types, element, (size_t)length);
}

const Type *read_type(Reader *r, CXType type, Span span) {
    const CXType plain = clang_getCanonicalType(type);
    if (clang_isVolatileQualifiedType(plain)) {
        reader_refuse(r, span, "a volatile object is not supported");
    }
    switch (plain.kind) {
    case CXType_Void:
        return type_void();
    case CXType_Bool:
        return type_integer(r->types, 1, false);
    case CXType_Char_U:
    case CXType_UChar:
    case CXType_UShort:
    case CXType_UInt:
    case CXType_ULong:
    case CXType_ULongLong:
        return type_integer(r->types, (unsigned)clang_Type_getSizeOf(plain) * CHAR_BIT, false);
    case CXType_Char_S:
    case CXType_SChar:
    case CXType_Short:
    case CXType_Int:
    case CXType_Long:
    case CXType_LongLong:
        return type_integer(r->types, (unsigned)clang_Type_getSizeOf(plain) * CHAR_BIT, true);
    case CXType_Float:
    case CXType_Double:
        return type_ordered(r->types, (unsigned)clang_Type_getSizeOf(plain) * CHAR_BIT);
    case CXType_Enum:
        return read_type(r, clang_getEnumDeclIntegerType(clang_getTypeDeclaration(plain)), span);
    case CXType_Pointer:
        return type_pointer(r->types, read_type(r, clang_getPointeeType(plain), span));
    case CXType_ConstantArray:
        return read_array(r, plain, span);
    case CXType_Record:
        return read_struct(r, plain, span);
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        reader_refuse(r, span, "a pointer to a function is not supported");
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        reader_refuse(r, span, "an array without a fixed length is not supported");
    default:
        reader_refuse(r, span, "the type %s is not supported", reader_string(r, clang_getTypeSpelling(type)));
    }
}

// For a parameter declared as an array, and for expressions that take their type from it, libclang gives the array
// where C has a pointer. The canonical type of the whole function has the pointer, but an expression has no such
// whole. So an expression's array is taken as a pointer unless the expression is of a kind that can be an array.
static bool is_disguised_pointer(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_ParmDecl:
    case CXCursor_UnexposedExpr:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_ConditionalOperator:
        return true;
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(cursor) != CXUnaryOperator_Deref;
    case CXCursor_DeclRefExpr:
        return is_disguised_pointer(clang_getCursorReferenced(cursor));
    default:
        return false;
    }
}

const Type *read_type_of(Reader *r, CXCursor cursor) {
    const CXType type = clang_getCursorType(cursor);
    const CXType element = clang_getArrayElementType(clang_getCanonicalType(type));
    const Span span = reader_span(r, cursor);
    return element.kind != CXType_Invalid && is_disguised_pointer(cursor)
               ? type_pointer(r->types, read_type(r, element, span))
               : read_type(r, type, span);
}

static void read_lasting(Reader *r, Variable *variable, CXCursor declaration) {
    const CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    if (clang_isConstQualifiedType(clang_getCanonicalType(clang_getCursorType(declaration))) &&
        !clang_Cursor_isNull(value)) {
        variable->storage = STORAGE_CONSTANT;
        variable->value = read_initialiser(r, value, variable->type);
        return;
    }
    if (clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage) {
        reader_refuse(r, variable->span,
                      "a static variable inside a function is not supported; make it const or move it to file scope");
    }
    if (variable->type->holds_pointer) {
        reader_refuse(r, variable->span, "a global that holds a pointer is not supported, unless it is const");
    }
    variable->storage = STORAGE_GLOBAL;
    VEC_PUSH(r->arena, &r->program->globals, variable);
}

static void read_parameter(Reader *r, Variable *variable, CXType written) {
    const CXType element = clang_getArrayElementType(written);
    const CXType held = written.kind == CXType_Pointer   ? clang_getPointeeType(written)
                        : element.kind != CXType_Invalid ? element
                                                         : written;
    variable->length = written.kind == CXType_ConstantArray ? read_array(r, written, variable->span)->length : 0;
    variable->leads_to_const = clang_isConstQualifiedType(written.kind == CXType_Pointer ? held : written);
    variable->spelling = reader_string(r, clang_getTypeSpelling(clang_getUnqualifiedType(held)));
}

static enum CXChildVisitResult find_cleanup(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    Reader *r = data;
    const Span span = cursor.kind == CXCursor_UnexposedAttr ? reader_span(r, cursor) : (Span){0};
    return span.source && memmem(span.source->text + span.offset, span.length, "cleanup", strlen("cleanup"))
               ? CXChildVisit_Break
               : CXChildVisit_Continue;
}

const Variable *read_variable(Reader *r, CXCursor declaration) {
    Variable *variable = meaning_of(r, declaration);
    if (variable) {
        return variable;
    }
    const CXCursor definition = clang_getCursorDefinition(declaration);
    declaration = clang_Cursor_isNull(definition) ? declaration : definition;
    variable = NEW(r->arena, Variable);
    *variable = (Variable){
        .name = name_of(r, declaration), read_type_of(r, declaration), STORAGE_LOCAL, reader_span(r, declaration)};
    remember(r, declaration, variable);
    if (clang_visitChildren(declaration, find_cleanup, r)) {
        reader_refuse(r, variable->span, "the attribute cleanup is not supported");
    }
    if (declaration.kind == CXCursor_ParmDecl) {
        read_parameter(r, variable, clang_getCanonicalType(clang_getCursorType(declaration)));
    } else if (clang_Cursor_hasVarDeclGlobalStorage(declaration) == 1) {
        read_lasting(r, variable, declaration);
    }
    return variable;
}

// The contract's inputs go with the parameters by name if all have one, and otherwise by position.
static const Contract *fitted(Reader *r, const Contract *contract, const Function *function, Span use) {
    const Variables *parameters = &function->parameters;
    bool fits = parameters->count == contract->inputs.count && function->result->kind == TYPE_INTEGER;
    Contract *by_name = arena_copy(r->arena, contract, 1, sizeof *contract);
    by_name->inputs = (Strings){0};
    FOR_EACH (parameter, parameters) {
        fits &= (*parameter)->type->kind == TYPE_INTEGER;
        FOR_EACH (input, &contract->inputs) {
            if (string_equal(*input, string_format(r->arena, "%s?", (*parameter)->name))) {
                VEC_PUSH(r->arena, &by_name->inputs, *input);
            }
        }
    }
    if (!fits) {
        reader_refuse(r, use, "the contract %s needs %s to take %zu integer%s and to return one", contract->schema,
                      function->name, contract->inputs.count, contract->inputs.count == 1 ? "" : "s");
    }
    return by_name->inputs.count == parameters->count ? by_name : contract;
}

// A prototype may leave the name out.
static const Variable *read_formal(Reader *r, CXCursor parameter) {
    Variable *formal = NEW(r->arena, Variable);
    *formal = (Variable){.name = reader_string(r, clang_getCursorSpelling(parameter)), read_type_of(r, parameter)};
    return formal;
}

const Function *read_function(Reader *r, CXCursor declaration, Span use) {
    Function *function = meaning_of(r, declaration);
    if (function) {
        return function;
    }
    const CXCursor definition = clang_getCursorDefinition(declaration);
    const CXCursor head = clang_Cursor_isNull(definition) ? declaration : definition;
    function = NEW(r->arena, Function);
    *function = (Function){.name = name_of(r, head), reader_span(r, head)};
    const Contract *contract = NULL;
    FOR_EACH (candidate, &r->subject->contracts) {
        contract = use.source && string_equal(candidate->function, function->name) ? candidate : contract;
    }
    if (!contract && clang_Cursor_isNull(definition)) {
        reader_refuse(r, use, "%s has no body in this file; define it, or give it a contract with --contract",
                      function->name);
    }
    if (clang_getCursorType(head).kind == CXType_FunctionProto && clang_Cursor_isVariadic(head)) {
        reader_refuse(r, use.source ? use : function->span, "a variable number of arguments is not supported");
    }
    function->result = read_type(r, clang_getCursorResultType(head), function->span);
    for (int i = 0; i < clang_Cursor_getNumArguments(head); i++) {
        const CXCursor parameter = clang_Cursor_getArgument(head, (unsigned)i);
        VEC_PUSH(r->arena, &function->parameters, contract ? read_formal(r, parameter) : read_variable(r, parameter));
    }
    if (contract) {
        function->contract = fitted(r, contract, function, use);
    } else {
        VEC_PUSH(r->arena, &r->unread, (Meaning){head, function});
    }
    remember(r, declaration, function);
    VEC_PUSH(r->arena, &r->program->functions, function);
    return function;
}

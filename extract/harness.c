// The adapter includes the C file itself, so it reaches static functions and globals and needs no header. Its fixed
// part is data/adapter.txt. The rest copies each number between JSON and its place in C.
#include "extract/harness.h"

#include <string.h>

extern const char extract_adapter_txt[];

typedef struct {
    Arena *arena;
    Text out;
    int depth;
} Writer;

PRINTF_LIKE(2, 3) static void line(Writer *w, const char *format, ...) {
    enum { INDENT = 4 };
    text_printf(&w->out, "%*s", INDENT * w->depth, "");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&w->out, format, arguments);
    va_end(arguments);
    text_put_char(&w->out, '\n');
}

static const char *carrier(const Type *type) {
    return type->kind == TYPE_ORDERED ? type->name : type_is_signed(type) ? "signed" : "unsigned";
}

// Returns the loop's counter.
static const char *open_loop(Writer *w, const Type *array) {
    const char *index = string_format(w->arena, "ttf_i%d", w->depth);
    line(w, "for (int %s = 0; %s < %zu; %s++) {", index, index, array->length, index);
    w->depth++;
    return index;
}

static void close_loop(Writer *w) {
    w->depth--;
    line(w, "}");
}

static void read_into(Writer *w, const char *place, const Type *type, const char *json) {
    if (type->kind == TYPE_ARRAY) {
        const char *index = open_loop(w, type);
        read_into(w, string_format(w->arena, "%s[%s]", place, index), type->element,
                  string_format(w->arena, "ttf_item(%s, %s)", json, index));
        close_loop(w);
    } else if (type->kind != TYPE_STRUCT) {
        line(w, "%s = ttf_%s(%s);", place, carrier(type), json);
    }
    FOR_EACH (field, &type->fields) {
        read_into(w, string_format(w->arena, "%s.%s", place, field->name), field->type,
                  string_format(w->arena, "ttf_key(%s, \"%s\")", json, field->z_name));
    }
}

static void write_from(Writer *w, const char *place, const Type *type) {
    if (type->kind == TYPE_ARRAY) {
        const char *index = open_loop(w, type);
        line(w, "ttf_printf(%s ? \",\" : \"[\");", index);
        write_from(w, string_format(w->arena, "%s[%s]", place, index), type->element);
        close_loop(w);
        line(w, "ttf_printf(\"]\");");
    } else if (type->kind == TYPE_STRUCT) {
        FOR_EACH (field, &type->fields) {
            line(w, "ttf_printf(\"%c\\\"%s\\\":\");", field == type->fields.items ? '{' : ',', field->z_name);
            write_from(w, string_format(w->arena, "%s.%s", place, field->name), field->type);
        }
        line(w, "ttf_printf(\"}\");");
    } else {
        line(w, "ttf_put_%s(%s);", carrier(type), place);
    }
}

static const char *place_of(Writer *w, const Port *port) {
    return port_is_global(port) ? port->variable->name
           : port->variable     ? string_format(w->arena, "ttf_in_%s", port->name)
                                : "ttf_result";
}

static void write_part(Writer *w, const Behaviour *behaviour, const char *opening, bool is_state) {
    const char *separator = "";
    line(w, "ttf_printf(\"%s\");", opening);
    FOR_EACH (port, &behaviour->ports) {
        if (port->after && port_is_global(port) == is_state) {
            line(w, "ttf_printf(\"%s\\\"%s\\\":\");", separator, port->name);
            write_from(w, place_of(w, port), port->type);
            separator = ",";
        }
    }
}

static void write_answer(Writer *w, const Behaviour *behaviour) {
    const Function *function = behaviour->function;
    Strings arguments = {0};
    line(w, "\nstatic void ttf_answer(const char *ttf_state, const char *ttf_inputs) {");
    w->depth++;
    line(w, "(void)ttf_state, (void)ttf_inputs;");
    FOR_EACH (port, &behaviour->ports) {
        const char *place = place_of(w, port);
        if (port->variable && !port_is_global(port)) {
            const size_t length = port->variable->length;
            line(w, "static __typeof__(%s) %s%s;", port->variable->spelling, place,
                 length ? string_format(w->arena, "[%zu]", length) : "");
            VEC_PUSH(w->arena, &arguments, string_format(w->arena, "%s%s", port->object && !length ? "&" : "", place));
        }
        if (port->before) {
            read_into(w, place, port->type,
                      string_format(w->arena, "ttf_key(ttf_%s, \"%s\")", port_is_global(port) ? "state" : "inputs",
                                    port->name));
        }
    }
    const char *name = string_equal(function->name, "main") ? "ttf_main" : function->name;
    line(w, "// The compiler would put its own code in place of a direct call to abs or strlen.");
    line(w, "__typeof__(%s) *volatile ttf_call = %s;", name, name);
    line(w, "%sttf_call(%s);", function->result->kind == TYPE_VOID ? "" : "__auto_type ttf_result = ",
         string_join(w->arena, &arguments, ", "));
    write_part(w, behaviour, "{\\\"state\\\":{", true);
    write_part(w, behaviour, "},\\\"outputs\\\":{", false);
    line(w, "ttf_printf(\"}}\\n\");");
    close_loop(w);
}

// So the adapter links without the rest of the user's program, unless a contract stands for a part of that.
static void write_stand_ins(Writer *w, const Program *program) {
    FOR_EACH (name, &program->undefined) {
        bool is_called = false;
        bool is_state = false;
        FOR_EACH (function, &program->functions) {
            is_called |= string_equal((*function)->name, *name);
        }
        FOR_EACH (global, &program->globals) {
            is_state |= string_equal((*global)->name, *name);
        }
        if (is_state) {
            line(w, "__attribute__((weak)) __typeof__(%s) %s;", *name, *name);
        } else if (!is_called) {
            line(w, "#pragma weak %s", *name);
        }
    }
}

const char *harness_of(const Program *program, const Behaviour *behaviour, const Subject *subject, const char *include,
                       Diagnostics *diagnostics) {
    if (strpbrk(include, "\"\n\r")) {
        report_error(diagnostics, (Span){0}, "C cannot include a file with a quote or a line end in its path");
        return NULL;
    }
    Writer w = {diagnostics->arena, .out = {.arena = diagnostics->arena}};
    line(&w, "// The adapter of %s, written by `ttf extract`. Compile it, and give it to `ttf run` after --.\n",
         behaviour->function->name);
    text_put(&w.out, extract_adapter_txt);
    FOR_EACH (flag, &subject->flags) {
        if (string_starts_with(*flag, "-D")) {
            const char *name = *flag + strlen("-D");
            const char *value = strchr(name, '=');
            line(&w, "#define %.*s %s", (int)strcspn(name, "="), name, value ? value + 1 : "1");
        }
    }
    line(&w, "#define main ttf_main\n#include \"%s\"\n#undef main", include);
    write_stand_ins(&w, program);
    write_answer(&w, behaviour);
    return text_string(&w.out);
}

// All help comes from the rows of the table.
#include "export/flow.h"
#include "repl/shell.h"
#include "tactics/arguments.h"

enum { NAME_WIDTH = 20 };

static void write_overview(const Language *language, Flow *flow) {
    const char *margin = string_format(flow->scratch, "%*s", NAME_WIDTH, "");
    for (const ShellCommand *row = language->commands; row < language->commands + language->count; row++) {
        if (row->heading) {
            flow_begin(flow, "", "");
            flow_put(flow, 0, EMPHASIS_BOLD, row->heading);
            flow_end(flow);
        }
        if (row->summary) {
            flow_begin(flow, "", margin);
            flow_put(flow, 2, EMPHASIS_PLAIN, row->name);
            flow_put(flow, flow->column < NAME_WIDTH ? NAME_WIDTH - flow->column : 1, EMPHASIS_PLAIN, "");
            flow_put(flow, 0, EMPHASIS_PLAIN, row->summary);
            flow_end(flow);
        }
    }
    fputs("\n`help COMMAND` says more, with an example.\n", flow->out);
}

static void write_paragraph(Flow *flow, const char *text) {
    if (text && *text) {
        flow_put_paragraph(flow, "  ", "  ", text);
    }
}

static void write_row(const ShellCommand *row, Flow *flow) {
    flow_begin(flow, "", "    ");
    flow_put(flow, 0, EMPHASIS_BOLD, row->name);
    if (row->arguments && *row->arguments) {
        flow_put(flow, 1, EMPHASIS_PLAIN, row->arguments);
    }
    flow_end(flow);
    write_paragraph(flow, row->summary);
    if (row->details) {
        fputc('\n', flow->out);
        write_paragraph(flow, row->details);
    }
    if (row->example) {
        fprintf(flow->out, "\nFor example:\n  %s\n", row->example);
    }
}

void shell_help(Call *call) {
    FILE *out = call->console->out;
    Flow flow = {.out = out, .look = call->console->look(out, MARKUP_UNICODE), .scratch = call->arena};
    const Language *language = shell_language(call);
    const ShellCommand *row = language_find(language, span_text(call->arguments, call->arena));
    if (!call->arguments.length) {
        write_overview(language, &flow);
    } else if (row) {
        write_row(row, &flow);
    } else {
        shell_report_unknown(call, call->arguments);
    }
}

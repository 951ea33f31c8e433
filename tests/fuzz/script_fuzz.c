// Any lines at the prompt must be run or refused, and what `save` then writes must replay without an error. They are
// typed after loading the till, with the enumerator as the only solver. The current folder must hold till.tex;
// each input runs in a new folder below it.
#include <assert.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "repl/repl.h"
#include "tests/fuzz/target.h"

static const double seconds_for_a_command = 0.2;

static Look plain_look(FILE *stream, Markup markup) {
    (void)stream;
    return (Look){.markup = markup, .width = 60};
}

static void end_no_progress(void *context) {
    (void)context;
}

// Whether all commands ran, or the clock stopped one.
static bool run(FILE *in, const char *script) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    assert(out);
    const ExitStatus status = repl_run(&(Console){.in = in,
                                                  .out = out,
                                                  .err = out,
                                                  .script = script,
                                                  .options = {.solvers = {.names = "enum"}},
                                                  .time_limit = seconds_for_a_command,
                                                  .look = plain_look,
                                                  .end_progress = end_no_progress});
    fclose(out);
    const bool has_run = status != EXIT_UNUSABLE || strstr(text, "time limit");
    free(text);
    return has_run;
}

static void enter_new_folder(char *name) {
    const bool is_ready = mkdtemp(name) && chdir(name) == 0 && symlink("../till.tex", "till.tex") == 0;
    assert(is_ready && access("till.tex", R_OK) == 0);
}

static void remove_folder(const char *name) {
    DIR *folder = opendir(".");
    assert(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        unlink(entry->d_name);
    }
    closedir(folder);
    const bool is_gone = chdir("..") == 0 && rmdir(name) == 0;
    assert(is_gone);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Without a slash, no command can name a file in another folder.
    if (memchr(data, '/', size)) {
        return 0;
    }
    char folder[] = "run-XXXXXX";
    enter_new_folder(folder);
    FILE *in = tmpfile();
    assert(in);
    fputs("loadspec till.tex\n", in);
    fwrite(data, 1, size, in);
    fputs("\nsave ./replayed\n", in);
    fseek(in, 0, SEEK_SET);
    run(in, NULL);
    const bool replays = access("replayed", R_OK) != 0 || run(in, "replayed");
    assert(replays);
    fclose(in);
    remove_folder(folder);
    return 0;
}

// A search leaves out hidden files, links to folders, and the output folder.
#include "cli/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "support/map.h"
#include "support/path.h"

enum { FOLDER_MODE = 0777 };

typedef struct {
    Diagnostics *diagnostics;
    Arena *arena;
    const char *output_identity; // NULL if there is no such folder yet
    FileJobs file_jobs;          // until outputs are named, each has the input's path below its operand
} FolderSearch;

static const char *const endings[] = {".tex", ".zed", ".zed8", ".zed16", ".utf8", ".utf16", ".z"};

// Empty if it has none.
static const char *ending_of(const char *path) {
    const char *dot = strrchr(path_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

static bool is_specification(const char *name) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending_of(name), endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

static const char *within(const char *folder, const char *name, Arena *arena) {
    return string_format(arena, "%s%s%s", folder, !*folder || string_ends_with(folder, "/") ? "" : "/", name);
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// A folder that cannot be read is listed like a file, so that its error is reported in order.
static void search_folder(FolderSearch *search, const char *folder, const char *below) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, by_name);
    if (count < 0) {
        VEC_PUSH(search->arena, &search->file_jobs, (FileJob){folder, below});
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const FileJob file_job = {within(folder, name, search->arena), within(below, name, search->arena)};
        struct stat file;
        const bool is_visible = *name != '.' && lstat(file_job.input, &file) == 0;
        if (is_visible && S_ISDIR(file.st_mode)) {
            const char *identity = path_identity(file_job.input, search->arena);
            if (!identity || !search->output_identity || !string_equal(identity, search->output_identity)) {
                search_folder(search, file_job.input, file_job.output);
            }
        } else if (is_visible && is_specification(name) && (S_ISREG(file.st_mode) || S_ISLNK(file.st_mode))) {
            VEC_PUSH(search->arena, &search->file_jobs, file_job);
        }
        free(entries[i]);
    }
    free(entries);
}

static bool search_operand(FolderSearch *search, const char *operand) {
    struct stat file;
    if (stat(operand, &file) != 0 || !S_ISDIR(file.st_mode)) {
        VEC_PUSH(search->arena, &search->file_jobs, (FileJob){operand, path_base_name(operand)});
        return true;
    }
    const size_t before = search->file_jobs.count;
    search_folder(search, operand, "");
    if (search->file_jobs.count == before) {
        const Strings list = {.items = (const char **)endings, .count = COUNT_OF(endings)};
        report_error(search->diagnostics, (Span){0}, "there is no specification in %s", operand);
        report_note(search->diagnostics, (Span){0}, "--each looks for files that end in %s",
                    string_join(search->arena, &list, ", "));
    }
    return search->file_jobs.count > before;
}

static const char *stem_of(const char *path, Arena *arena) {
    return arena_substring(arena, path, (size_t)(ending_of(path) - path));
}

// Files that differ only in their endings keep those.
static void name_outputs(FolderSearch *search, const char *folder, const char *ending) {
    Arena *arena = search->arena;
    Map stems = {0};
    Map shared = {0};
    FOR_EACH (file_job, &search->file_jobs) {
        const char *stem = stem_of(file_job->output, arena);
        map_put_name(arena, map_get_name(&stems, stem) ? &shared : &stems, stem, stem);
    }
    FOR_EACH (file_job, &search->file_jobs) {
        const char *stem = stem_of(file_job->output, arena);
        const char *name = string_format(arena, "%s%s", map_get_name(&shared, stem) ? file_job->output : stem, ending);
        file_job->output = folder ? within(folder, name, arena) : NULL;
    }
}

static bool are_outputs_apart(const FolderSearch *search) {
    Map outputs = {0};
    FOR_EACH (file_job, &search->file_jobs) {
        const FileJob *rival = map_get_name(&outputs, file_job->output);
        if (rival) {
            report_error(search->diagnostics, (Span){0}, "the results of %s and %s would both go to %s", rival->input,
                         file_job->input, file_job->output);
            report_note(search->diagnostics, (Span){0}, "name a folder that holds both, and they keep their places");
            return false;
        }
        map_put_name(search->arena, &outputs, file_job->output, file_job);
    }
    return true;
}

bool folders_make(const char *path, Diagnostics *diagnostics) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_substring(diagnostics->arena, path, (size_t)(slash - path));
        const int error = mkdir(folder, FOLDER_MODE) == 0 ? 0 : errno;
        struct stat file;
        if (error && (stat(folder, &file) != 0 || !S_ISDIR(file.st_mode))) {
            report_error(diagnostics, (Span){0}, "cannot make the folder %s: %s", folder, strerror(error));
            return false;
        }
    }
    return true;
}

FileJobs file_jobs_list(const Strings *operands, const char *output_folder, const char *ending,
                        Diagnostics *diagnostics) {
    Arena *arena = diagnostics->arena;
    FolderSearch search = {diagnostics, arena,
                           .output_identity = output_folder ? path_identity(output_folder, arena) : NULL};
    FOR_EACH (operand, operands) {
        if (!search_operand(&search, *operand)) {
            return (FileJobs){0};
        }
    }
    name_outputs(&search, output_folder, ending);
    const bool is_usable =
        !output_folder || (are_outputs_apart(&search) && folders_make(within(output_folder, "", arena), diagnostics));
    return is_usable ? search.file_jobs : (FileJobs){0};
}

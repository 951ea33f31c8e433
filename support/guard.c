// An input is recognised by its path, since an editor may replace the file, and by its identity, since it may have hard
// links.
// A file in one of the languages that people write by hand must carry a mark that still fits it.
#include "support/guard.h"

#include <sys/stat.h>

#include "support/file.h"
#include "support/mark.h"
#include "support/path.h"
#include "support/stop.h"

enum { MOST_MARKED_BYTES = 1 << 30 };

static void set_input(Guard *guard, const char *path, bool is_input) {
    UNSTOPPABLE;
    const char *resolved = guard && path ? path_resolved(path, guard->arena) : NULL;
    const char *identity = resolved ? path_identity(resolved, guard->arena) : NULL;
    if (identity) {
        map_put_name(guard->arena, &guard->inputs, resolved, is_input ? resolved : NULL);
        map_put_name(guard->arena, &guard->inputs, identity, is_input ? resolved : NULL);
    }
}

void guard_note_input(Guard *guard, const char *path) {
    set_input(guard, path, true);
}

void guard_forget_input(Guard *guard, const char *path) {
    set_input(guard, path, false);
}

// The identity of an input that has since been deleted may have gone to another file.
static bool is_input(const Guard *guard, const char *resolved, Arena *arena) {
    const char *identity = path_identity(resolved, arena);
    const char *twin = identity ? map_get_name(&guard->inputs, identity) : NULL;
    return map_get_name(&guard->inputs, resolved) || (twin && path_is_same(twin, resolved, arena));
}

// How the file at `path` may hold the user's work, or NULL.
static const char *sign_of_user_work(const char *path) {
    Text bytes = {.arena = arena_new()};
    const int error = file_read(path, MOST_MARKED_BYTES, &bytes);
    const MarkState state = mark_state(&bytes);
    arena_free(bytes.arena);
    if (error) {
        return "cannot be read";
    }
    if (state == MARK_FITS) {
        return NULL;
    }
    return state == MARK_STALE ? "was edited after ttf wrote it" : "lacks the mark of a file that ttf wrote";
}

const char *guard_refusal(const Guard *guard, const char *path, Arena *arena) {
    struct stat status;
    const char *resolved = guard ? path_resolved(path, arena) : NULL;
    if (!resolved || stat(resolved, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    if (is_input(guard, resolved, arena)) {
        return string_format(arena, "this would overwrite an input: %s is an input of this run", path);
    }
    const bool needs_mark = !guard->is_forced && status.st_size && (mark_is_needed(path) || mark_is_needed(resolved));
    const char *sign = needs_mark ? sign_of_user_work(resolved) : NULL;
    return sign
               ? string_format(arena, "%s %s, and may hold your work; choose another name, or give --force", path, sign)
               : NULL;
}

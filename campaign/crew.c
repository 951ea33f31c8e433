// Threads are started when a job first has work for them. They then wait between jobs, since a solver process ends
// with the thread that started it.
#include "campaign/crew.h"

#include "support/thread.h"
#include "support/tunables.h"

typedef struct {
    Crew *crew;
    pthread_t thread;
    Worker worker;
    Arena *unit_arena;
} PoolThread;

struct Crew {
    Arena *arena;
    const Theory *theory;
    Solvers *solvers;
    size_t threads;
    Observer observer;
    VEC(PoolThread *) members; // the first is the calling thread
    bool is_alone;             // the first member is in the unit that crew_alone began

    pthread_mutex_t lock; // guards all below
    pthread_cond_t changed;
    Job job;
    Deadline deadline;
    size_t units, units_taken, units_done;
    size_t tasks_done;
    bool is_closed;
    const char *stage;
    size_t stage_done, stage_total;
};

static size_t divide_up(size_t a, size_t b) {
    return (a + b - 1) / b;
}

size_t crew_unit_length(size_t count) {
    const size_t wanted = divide_up(count, TUNE_UNITS_WANTED);
    return wanted < TUNE_SHORTEST_UNIT ? TUNE_SHORTEST_UNIT : wanted > TUNE_LONGEST_UNIT ? TUNE_LONGEST_UNIT : wanted;
}

static size_t count_units(Job job) {
    if (job.has_slow_tasks) {
        return job.count;
    }
    return job.unit_ends.count ? job.unit_ends.count : divide_up(job.count, crew_unit_length(job.count));
}

static size_t unit_start(const Crew *crew, size_t unit) {
    const bool is_cut = crew->job.unit_ends.count == crew->units;
    return is_cut && unit ? crew->job.unit_ends.items[unit - 1] : unit * crew->job.count / crew->units;
}

static void begin_unit(PoolThread *member, Terms *terms) {
    Worker *worker = &member->worker;
    if (!worker->portfolio) {
        worker->portfolio = portfolio_open(member->crew->solvers);
    }
    worker->terms = terms;
    worker->arena = terms_arena(terms);
    portfolio_begin(worker->portfolio, terms);
    scribe_begin(worker->scribe, terms);
}

static void tell(const Crew *crew) {
    if (crew->observer.tell && crew->stage_total && crew->stage_done <= crew->stage_total) {
        crew->observer.tell(crew->observer.context, crew->stage, crew->stage_done, crew->stage_total);
    }
}

static void close_portfolio(PoolThread *member) {
    UNSTOPPABLE;
    if (member->worker.portfolio) {
        portfolio_close(member->worker.portfolio);
        member->worker.portfolio = NULL;
    }
}

typedef struct {
    const PoolThread *member;
    size_t task;
} AssignedTask;

static void run_task(void *context) {
    const AssignedTask *assigned = context;
    const Job *job = &assigned->member->crew->job;
    job->run(&assigned->member->worker, assigned->task, job->context);
}

static void run_unit(PoolThread *member, size_t unit) {
    Crew *crew = member->crew;
    if (deadline_passed(crew->deadline)) {
        return;
    }
    arena_clear(member->unit_arena);
    begin_unit(member, terms_new(member->unit_arena, theory_terms(crew->theory)));
    const size_t end = unit_start(crew, unit + 1);
    for (size_t task = unit_start(crew, unit); task < end && !deadline_passed(crew->deadline); task++) {
        if (!stop_attempt(STOP_PHASE, run_task, &(AssignedTask){member, task})) {
            close_portfolio(member);
            return;
        }
        pthread_mutex_lock(&crew->lock);
        crew->tasks_done++;
        crew->stage_done++;
        tell(crew);
        pthread_mutex_unlock(&crew->lock);
    }
}

// The lock is held before and after.
static void take_units(PoolThread *member) {
    Crew *crew = member->crew;
    while (crew->units_taken < crew->units) {
        const size_t unit = crew->units_taken++;
        pthread_mutex_unlock(&crew->lock);
        run_unit(member, unit);
        pthread_mutex_lock(&crew->lock);
        if (++crew->units_done == crew->units) {
            pthread_cond_broadcast(&crew->changed);
        }
    }
}

static void *serve(void *argument) {
    PoolThread *member = argument;
    Crew *crew = member->crew;
    pthread_mutex_lock(&crew->lock);
    while (!crew->is_closed) {
        take_units(member);
        pthread_cond_wait(&crew->changed, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
    close_portfolio(member);
    return NULL;
}

static void release_arena(void *arena) {
    arena_free(arena);
}

static Arena *arena_within(Arena *outer) {
    Arena *arena = arena_new();
    arena_on_free(outer, release_arena, arena);
    return arena;
}

static PoolThread *member_new(Crew *crew) {
    PoolThread *member = NEW(crew->arena, PoolThread);
    member->crew = crew;
    member->unit_arena = arena_within(crew->arena);
    member->worker.scribe = scribe_new(crew->theory, arena_within(crew->arena));
    return member;
}

// Where the system allows no more threads, those that exist do the work.
static void start_threads(Crew *crew) {
    while (crew->members.count < crew->threads && crew->members.count < crew->units) {
        PoolThread *member = member_new(crew);
        if (thread_start(&member->thread, serve, member)) {
            VEC_PUSH(crew->arena, &crew->members, member);
        } else {
            crew->threads = crew->members.count;
        }
    }
}

static void release_crew(void *resource) {
    Crew *crew = resource;
    crew_dismiss(crew);
    arena_free(crew->arena);
}

Crew *crew_new(const Theory *theory, Solvers *solvers, size_t threads, Observer observer, Arena *outer) {
    UNSTOPPABLE;
    Arena *arena = arena_new();
    Crew *crew = NEW(arena, Crew);
    *crew = (Crew){.arena = arena, .theory = theory, .solvers = solvers, .threads = threads, .observer = observer};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);
    VEC_PUSH(arena, &crew->members, member_new(crew));
    arena_on_free(outer, release_crew, crew);
    return crew;
}

void crew_dismiss(Crew *crew) {
    if (crew->is_closed) {
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->is_closed = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    close_portfolio(crew->members.items[0]);
    for (size_t i = 1; i < crew->members.count; i++) {
        pthread_join(crew->members.items[i]->thread, NULL);
    }
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
}

void crew_announce(Crew *crew, const char *stage, size_t total) {
    pthread_mutex_lock(&crew->lock);
    crew->stage = stage;
    crew->stage_done = 0;
    crew->stage_total = total;
    tell(crew);
    pthread_mutex_unlock(&crew->lock);
}

void crew_extend(Crew *crew, size_t more) {
    pthread_mutex_lock(&crew->lock);
    crew->stage_total += more;
    pthread_mutex_unlock(&crew->lock);
}

bool crew_run(Crew *crew, Job job, Deadline deadline) {
    UNSTOPPABLE;
    pthread_mutex_lock(&crew->lock);
    crew->job = job;
    crew->deadline = deadline;
    crew->units = count_units(job);
    crew->units_taken = crew->units_done = crew->tasks_done = 0;
    crew->is_alone = false;
    start_threads(crew);
    pthread_cond_broadcast(&crew->changed);
    take_units(crew->members.items[0]);
    while (crew->units_done < crew->units) {
        pthread_cond_wait(&crew->changed, &crew->lock);
    }
    const bool is_complete = crew->tasks_done == job.count;
    pthread_mutex_unlock(&crew->lock);
    return is_complete;
}

const Worker *crew_alone(Crew *crew) {
    PoolThread *first = crew->members.items[0];
    if (!crew->is_alone) {
        UNSTOPPABLE;
        begin_unit(first, theory_terms(crew->theory));
        crew->is_alone = true;
    }
    return &first->worker;
}

void crew_abandon_alone(Crew *crew) {
    close_portfolio(crew->members.items[0]);
    crew->is_alone = false;
}

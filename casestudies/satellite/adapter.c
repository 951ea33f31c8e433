// Between `ttf run` and satellite.c. The replies are in the specification's order, so a cast converts them.
#define OPERATIONS_ELSEWHERE
#include "stub.c"

#include "satellite.h"

static Area area_of(z_seq_of_int bytes) {
    Area area = {.length = bytes.count};
    for (size_t i = 0; i < bytes.count; i++) {
        area.bytes[i] = (uint8_t)bytes.items[i];
    }
    return area;
}

static z_seq_of_int sequence_of(Area area) {
    z_seq_of_int bytes = {0};
    for (size_t i = 0; i < area.length; i++) {
        *TTF_APPEND(bytes) = area.bytes[i];
    }
    return bytes;
}

static Link link_of(const z_State *state) {
    return (Link){state->mode == z_MODE_loading, area_of(state->memory), area_of(state->buffer),
                  (size_t)state->announced, (size_t)state->frames};
}

static const char *report(const Link *link, z_State *state) {
    *state = (z_State){link->is_loading ? z_MODE_loading : z_MODE_idle, sequence_of(link->memory),
                       sequence_of(link->buffer), (z_int)link->announced, (z_int)link->frames};
    return NULL;
}

static const char *run_Announce(const z_Constants *constants, z_State *state, const z_AnnounceInputs *in,
                                z_AnnounceOutputs *out) {
    (void)constants;
    Link link = link_of(state);
    out->reply = (z_REPLY)link_announce(&link, (size_t)in->size);
    return report(&link, state);
}

static const char *run_Load(const z_Constants *constants, z_State *state, const z_LoadInputs *in, z_LoadOutputs *out) {
    (void)constants;
    if (in->data.count > FRAME_SIZE) {
        return "the radio takes no frame of that size";
    }
    Link link = link_of(state);
    const Area frame = area_of(in->data);
    out->reply = (z_REPLY)link_load(&link, (size_t)in->number, frame.bytes, frame.length);
    return report(&link, state);
}

static const char *run_Commit(const z_Constants *constants, z_State *state, const z_CommitInputs *in,
                              z_CommitOutputs *out) {
    (void)constants, (void)in;
    Link link = link_of(state);
    out->reply = (z_REPLY)link_commit(&link);
    return report(&link, state);
}

static const char *run_Dump(const z_Constants *constants, z_State *state, const z_DumpInputs *in, z_DumpOutputs *out) {
    (void)constants;
    Link link = link_of(state);
    Area frame = {.length = 0};
    out->reply = (z_REPLY)link_dump(&link, (size_t)in->from, (size_t)in->count, frame.bytes);
    frame.length = out->reply == z_REPLY_ack ? (size_t)in->count : 0;
    out->data = sequence_of(frame);
    return report(&link, state);
}

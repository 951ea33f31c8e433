#include "satellite.h"

static void copy(uint8_t *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        to[i] = from[i];
    }
}

static void restart(Link *link, size_t announced) {
    link->is_loading = announced > 0;
    link->announced = announced;
    link->buffer.length = 0;
    link->frames = 0;
}

Reply link_announce(Link *link, size_t size) {
    if (size < 1 || size > AREA_SIZE) {
        return BAD_SIZE;
    }
    restart(link, size);
    return ACK;
}

Reply link_load(Link *link, size_t number, const uint8_t *data, size_t length) {
    if (!link->is_loading) {
        return WRONG_MODE;
    }
    if (number <= link->frames) {
        return REPEATED;
    }
    if (number > link->frames + 1) {
        return OUT_OF_STEP;
    }
    if (length > link->announced - link->buffer.length) {
        return OVERRUN;
    }
    copy(link->buffer.bytes + link->buffer.length, data, length);
    link->buffer.length += length;
    link->frames++;
    return ACK;
}

Reply link_commit(Link *link) {
    if (!link->is_loading) {
        return WRONG_MODE;
    }
    if (link->buffer.length != link->announced) {
        return INCOMPLETE;
    }
    copy(link->memory.bytes, link->buffer.bytes, link->buffer.length);
    if (link->memory.length < link->buffer.length) {
        link->memory.length = link->buffer.length;
    }
    restart(link, 0);
    return ACK;
}

Reply link_dump(const Link *link, size_t from, size_t count, uint8_t *data) {
    const size_t offset = from - 1;
    if (offset + count > link->memory.length) {
        return BAD_RANGE;
    }
    copy(data, link->memory.bytes + offset, count);
    return ACK;
}

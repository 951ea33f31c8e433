// The satellite's end of the link in satellite.tex.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FRAME_SIZE = 4, AREA_SIZE = 12 };

typedef enum { ACK, WRONG_MODE, BAD_SIZE, REPEATED, OUT_OF_STEP, OVERRUN, INCOMPLETE, BAD_RANGE } Reply;

typedef struct {
    uint8_t bytes[AREA_SIZE];
    size_t length;
} Area;

typedef struct {
    bool is_loading;
    Area memory;
    Area buffer;
    size_t announced;
    size_t frames;
} Link;

Reply link_announce(Link *link, size_t size);
Reply link_load(Link *link, size_t number, const uint8_t *data, size_t length);
Reply link_commit(Link *link);

// Addresses start at 1. On ACK, `data` has `count` bytes.
Reply link_dump(const Link *link, size_t from, size_t count, uint8_t *data);

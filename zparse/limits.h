// What the reader refuses. Each is far above any real specification, and docs/language.md states them all.
#pragma once

enum {
    LIMIT_FILE_MEBIBYTES = 16,
    LIMIT_NESTING = 1000,       // levels of one formula; each operator of a + b + c + ... is a level
    LIMIT_CHECK_NESTING = 3000, // the same, summed along a chain of names that are used before their definitions
    LIMIT_NUMERAL_DIGITS = 10000,
    LIMIT_NAME_BYTES = 1000,
    LIMIT_INCLUDE_DEPTH = 32,
    LIMIT_MACRO_DEPTH = 32,
    LIMIT_MACRO_GROWTH = 4000, // bytes of expansion for each macro that a box names
    LIMIT_SECTIONS = 1000,
    LIMIT_PRECEDENCE = 1000000,
    LIMIT_TYPE_DEPTH = 200,
    LIMIT_TYPE_SIZE = 100000, // parts of one type, written out in full
    LIMIT_ERRORS = 50,
};

/* Failing, allocating and reading files where there is a C library. */

#include "calls.h"

#include <stdio.h>
#include <stdlib.h>

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    if (current_case.len > 0) fprintf(stderr, "in case: %.*s\n", (int)current_case.len, current_case.at);
    exit(EXIT_FAILURE);
}

memory allocate(size_t len) {
    memory block = {malloc(len + (len == 0)), len};
    CHECK(block.at != NULL);
    return block;
}

bytes read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    uint8_t *contents;
    size_t len;
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    len = (size_t)ftell(file);
    rewind(file);
    contents = malloc(len);
    CHECK(contents != NULL && fread(contents, 1, len, file) == len && fclose(file) == 0);
    return (bytes){contents, len};
}

#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "saber.h"

static char subject[256];

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n  testing: %s\n  last error: %s\n", file, line, condition,
            subject, saber_last_error());
    exit(EXIT_FAILURE);
}

void testing(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
}

int is_all(const void *bytes, size_t size, unsigned char value) {
    const unsigned char *byte = bytes;
    while (size > 0 && byte[size - 1] == value) size--;
    return size == 0;
}

const char *listed(const char *kind, unsigned index) {
    const char *name;
    int status = saber_list(&name, kind, index);
    CHECK(status == SABER_OK || (status == SABER_ERROR_RANGE && index > 0));
    return status == SABER_OK ? name : NULL;
}

void read_capture(struct bytes *capture, const char *stem, const char *operand) {
    char path[256], line[1024];
    snprintf(path, sizeof path, "kats/rtl/%s.%s.hex", stem, operand);
    FILE *file = fopen(path, "r");
    CHECK(file);
    capture->size = 0;
    while (fscanf(file, "%1023s", line) == 1) {
        for (size_t end = strlen(line); end > 0;) {
            end -= end > 1 ? 2 : 1;
            CHECK(capture->size < sizeof capture->data);
            capture->data[capture->size++] = (unsigned char)strtoul(line + end, NULL, 16);
            line[end] = '\0';
        }
    }
    fclose(file);
    CHECK(capture->size > 0);
}

unsigned long long field(const unsigned char *stream, unsigned bits, unsigned index) {
    unsigned long long value = 0;
    for (unsigned bit = bits * (index + 1); bit-- > bits * index;) {
        value = value << 1 | (stream[bit / 8] >> bit % 8 & 1);
    }
    return value;
}

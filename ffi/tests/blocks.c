/* The blocks against the captures from RTL, on every backend, and their failures. */

#define _POSIX_C_SOURCE 200809L

#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "check.h"
#include "saber.h"

static const struct captured {
    const char *block, *cases, *output, *operands[4];
} CAPTURED[] = {
    {"sampler", "sampler/*", "out", {"in"}},
    {"mul-q", "mul_q/*", "out", {"a", "s"}},
    {"mul-p", "mul_p/*", "out", {"a", "s"}},
    {"add-round", "addround/*", "out", {"in"}},
    {"add-pack", "addpack/*", "out", {"v", "msg"}},
    {"unpack", "unpack/*", "out", {"v", "cm"}},
    {"bs2polvecp", "bs2polvecp/*", "out", {"in"}},
    {"verify", "verify_cmov/*", "flag", {"a", "b"}},
    {"cmov", "verify_cmov/*", "out", {"flag", "op1", "op2"}},
    {"sha3-256", "sha3/sha3_256.*", "out", {"in"}},
    {"sha3-512", "sha3/sha3_512.*", "out", {"in"}},
    {"shake128", "sha3/shake128.*", "out", {"in"}},
};

static const unsigned char ZEROS[2048];

static saber_block *new_block(const char *name, const char *set) {
    saber_block *block;
    OK(saber_block_new(&block, name, set));
    return block;
}

static void set_captured(saber_block *block, const char *stem, const char *operand) {
    struct bytes bytes;
    read_capture(&bytes, stem, operand);
    OK(saber_block_set_operand(block, operand, bytes.data, bytes.size));
}

static void reproduces_its_captures(const struct captured *captured) {
    saber_block *block = new_block(captured->block, "saber");
    char pattern[128];
    glob_t files;
    snprintf(pattern, sizeof pattern, "kats/rtl/%s.out.hex", captured->cases);
    CHECK(glob(pattern, 0, NULL, &files) == 0);

    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct bytes expected, out;
        char *stem = files.gl_pathv[i] + strlen("kats/rtl/");
        stem[strlen(stem) - strlen(".out.hex")] = '\0';
        testing("%s on %s", captured->block, stem);
        for (const char *const *operand = captured->operands; *operand; operand++) {
            set_captured(block, stem, *operand);
        }
        read_capture(&expected, stem, captured->output);
        OK(saber_block_run(block, out.data, expected.size, &out.size, NULL));
        CHECK(out.size == expected.size && memcmp(out.data, expected.data, out.size) == 0);
    }
    globfree(&files);
    saber_block_free(block);
}

/* The lanes are those of the Keccak team's intermediate values for the zero state. */
static void keccak_gives_each_round(void) {
    saber_block *block = new_block("keccak-rounds", "saber");
    struct bytes out;
    OK(saber_block_set_operand(block, "in", ZEROS, 200));
    OK(saber_block_run(block, out.data, sizeof out.data, &out.size, NULL));
    CHECK(out.size == 24 * 200);
    CHECK(field(out.data, 64, 0) == 1 && field(out.data, 64, 23 * 25) == 0xf1258f7940e1dde7);
    saber_block_free(block);
}

/* 2x times 3x^255 is -6. */
static void dilithium_wraps_negatively(void) {
    static const unsigned char a[8 * SABER_N] = {[8] = 2}, b[8 * SABER_N] = {[8 * 255] = 3};
    saber_block *block = new_block("mul-dilithium", "saber");
    unsigned char out[8 * SABER_N];
    OK(saber_block_set_operand(block, "a", a, sizeof a));
    OK(saber_block_set_operand(block, "b", b, sizeof b));
    OK(saber_block_run(block, out, sizeof out, NULL, NULL));
    CHECK(field(out, 64, 0) == 8380417 - 6 && is_all(out + 8, sizeof out - 8, 0));
    saber_block_free(block);
}

static void every_block_is_tested(void) {
    const char *name;
    for (unsigned i = 0; (name = listed("block", i)); i++) {
        const struct captured *captured = CAPTURED, *end = CAPTURED + COUNT(CAPTURED);
        while (captured < end && strcmp(captured->block, name) != 0) captured++;
        testing("%s", name);
        if (captured < end) {
            reproduces_its_captures(captured);
        } else if (strcmp(name, "keccak-rounds") == 0) {
            keccak_gives_each_round();
        } else {
            CHECK(strcmp(name, "mul-dilithium") == 0);
            dilithium_wraps_negatively();
        }
    }
}

/* Returns the overflows, having checked that just so many coefficients are wrong. */
static unsigned multiply(const char *stem, const char *backend, const char *lift) {
    saber_block *block = new_block("mul-q", "saber");
    struct bytes expected, out;
    unsigned overflows, wrong = 0;
    testing("%s on %s, %s", stem, backend, lift);
    OK(saber_block_set_backend(block, backend, lift));
    set_captured(block, stem, "a");
    set_captured(block, stem, "s");
    OK(saber_block_run(block, out.data, sizeof out.data, NULL, &overflows));
    saber_block_free(block);

    read_capture(&expected, stem, "out");
    for (unsigned i = 0; i < SABER_N; i++) {
        wrong += field(out.data, 16, i) != field(expected.data, 16, i);
    }
    CHECK(wrong == overflows);
    return overflows;
}

/* In `max`, each a is 8191, which overflows an NTT unless it is lifted to -1. */
static void backends_are_right_or_report_overflows(void) {
    const char *backend;
    for (unsigned i = 0; (backend = listed("backend", i)); i++) {
        int is_ntt_model = strncmp(backend, "hw-", 3) == 0 && strstr(backend, "ntt");
        CHECK(multiply("mul_q/kat0", backend, "unsigned") == 0);
        CHECK(multiply("mul_q/max", backend, "centred") == 0);
        CHECK((multiply("mul_q/max", backend, "unsigned") > 0) == is_ntt_model);
    }
}

static unsigned size_of_c_m(const char *set) {
    saber_block *block = new_block("add-pack", set);
    struct bytes out;
    memset(&out, UNWRITTEN, sizeof out);
    OK(saber_block_set_operand(block, "v", ZEROS, 512));
    OK(saber_block_set_operand(block, "MSG", ZEROS, 32));
    OK(saber_block_run(block, out.data, sizeof out.data, &out.size, NULL));
    CHECK(is_all(out.data + out.size, sizeof out.data - out.size, UNWRITTEN));
    saber_block_free(block);
    return out.size;
}

/* The digest is FIPS 202's example for the empty message. */
static void an_empty_operand_may_be_null(void) {
    saber_block *block = new_block("SHA3-256", "Saber");
    unsigned char digest[32];
    OK(saber_block_set_operand(block, "in", NULL, 0));
    OK(saber_block_run(block, digest, sizeof digest, NULL, NULL));
    CHECK(memcmp(digest, "\xa7\xff\xc6\xf8\xbf\x1e\xd7\x66", 8) == 0);
    saber_block_free(block);
}

static void bad_names_are_refused(void) {
    saber_block *good = new_block("mul-q", "saber"), *block = good;
    FAILS(saber_block_new(&block, "mul", "saber"), SABER_ERROR_NAME, "there are: sampler, mul-q");
    CHECK(!block);
    FAILS(saber_block_new(&block, "mul-q", "sabre"), SABER_ERROR_NAME, "`sabre`");
    FAILS(saber_block_set_backend(good, "fast", "centred"), SABER_ERROR_NAME, "hw-mac256");
    FAILS(saber_block_set_backend(good, "default", "signed"), SABER_ERROR_NAME, "no lift");
    FAILS(saber_block_set_operand(good, "b", ZEROS, 416), SABER_ERROR_NAME, "there are: a, s");
    saber_block_free(good);
}

static void bad_operands_are_refused(void) {
    static const unsigned char minus_one_in_twos_complement[128] = {0xf};
    saber_block *block = new_block("mul-q", "saber");
    unsigned char out[513];
    unsigned size = 1, overflows = 1;

    FAILS(saber_block_run(block, out, 512, NULL, NULL), SABER_ERROR_STATE, "`a` is not set");
    FAILS(saber_block_set_operand(block, "a", ZEROS, 415), SABER_ERROR_OPERAND, "415 bytes");
    OK(saber_block_set_operand(block, "a", ZEROS, 416));
    OK(saber_block_set_operand(block, "s", ZEROS, 256));
    FAILS(saber_block_run(block, out, 512, NULL, NULL), SABER_ERROR_OPERAND, "s has 2");

    OK(saber_block_set_operand(block, "s", ZEROS, 128));
    memset(out, UNWRITTEN, sizeof out);
    FAILS(saber_block_run(block, out, 511, &size, &overflows), SABER_ERROR_CAPACITY, "needs 512");
    CHECK(is_all(out, 511, 0) && out[511] == UNWRITTEN && size == 0 && overflows == 0);
    FAILS(saber_block_run(block, NULL, 512, NULL, NULL), SABER_ERROR_NULL, "`out`");

    FAILS(saber_block_set_operand(block, "s", minus_one_in_twos_complement, 128),
          SABER_ERROR_OPERAND, "two's complement");
    FAILS(saber_block_run(block, out, 512, NULL, NULL), SABER_ERROR_STATE, "`s` is not set");
    saber_block_free(block);
}

static void null_pointers_are_refused(void) {
    saber_block *good = new_block("mul-q", "saber"), *block;
    unsigned char out[512];
    FAILS(saber_block_new(NULL, "mul-q", "saber"), SABER_ERROR_NULL, "`block`");
    FAILS(saber_block_new(&block, NULL, "saber"), SABER_ERROR_NULL, "`name`");
    FAILS(saber_block_new(&block, "mul-q", NULL), SABER_ERROR_NULL, "`set`");
    FAILS(saber_block_set_backend(NULL, "default", "centred"), SABER_ERROR_NULL, "`block`");
    FAILS(saber_block_set_backend(good, NULL, "centred"), SABER_ERROR_NULL, "`name`");
    FAILS(saber_block_set_backend(good, "default", NULL), SABER_ERROR_NULL, "`lift`");
    FAILS(saber_block_set_operand(NULL, "a", ZEROS, 416), SABER_ERROR_NULL, "`block`");
    FAILS(saber_block_set_operand(good, NULL, ZEROS, 416), SABER_ERROR_NULL, "`name`");
    FAILS(saber_block_set_operand(good, "a", NULL, 416), SABER_ERROR_NULL, "`bytes`");
    FAILS(saber_block_run(NULL, out, sizeof out, NULL, NULL), SABER_ERROR_NULL, "`block`");
    saber_block_free(NULL);
    saber_block_free(good);
}

void test_blocks(void) {
    every_block_is_tested();
    backends_are_right_or_report_overflows();
    testing("the arguments of blocks");
    CHECK(size_of_c_m("lightsaber") == 32 * 3 && size_of_c_m("firesaber") == 32 * 6);
    an_empty_operand_may_be_null();
    bad_names_are_refused();
    bad_operands_are_refused();
    null_pointers_are_refused();
}

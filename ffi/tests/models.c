/* The clocked models against the captures from RTL, and their failures. */

#include <string.h>

#include "check.h"
#include "saber.h"

static void load(saber_model *model, const char *stem) {
    struct bytes a, s;
    read_capture(&a, stem, "a");
    read_capture(&s, stem, "s");
    OK(saber_model_load(model, a.data, a.size, s.data, s.size));
}

static int is_busy(const saber_model *model) {
    int busy;
    OK(saber_model_status(model, &busy, NULL));
    return busy;
}

static unsigned long long cycles(const saber_model *model) {
    unsigned long long count;
    OK(saber_model_status(model, NULL, &count));
    return count;
}

/* Finishes the row, and returns its overflows, having checked that just so many are wrong. */
static unsigned finish(saber_model *model, const char *stem) {
    struct bytes expected;
    unsigned short sum[SABER_N];
    unsigned overflows, wrong = 0;
    unsigned long long steps = cycles(model);
    for (; is_busy(model); steps++) OK(saber_model_step(model));
    OK(saber_model_step(model));
    CHECK(cycles(model) == steps);

    OK(saber_model_result(model, sum, &overflows));
    read_capture(&expected, stem, "out");
    for (unsigned i = 0; i < SABER_N; i++) wrong += sum[i] != field(expected.data, 16, i);
    CHECK(wrong == overflows);
    return overflows;
}

static void listed_registers_can_be_read(const saber_model *model) {
    const char *name;
    unsigned index = 0, lanes, bits;
    for (; saber_model_register(model, &name, &lanes, &bits, index) == SABER_OK; index++) {
        unsigned long long value;
        for (unsigned lane = 0; lane < lanes; lane++) {
            OK(saber_model_read(model, &value, name, lane));
            CHECK(bits == 64 || value >> bits == 0);
        }
        FAILS(saber_model_read(model, &value, name, lanes), SABER_ERROR_RANGE, "lane");
    }
    CHECK(index > 0 && strcmp(name, "") == 0 && lanes == 0 && bits == 0);
    FAILS(saber_model_register(model, NULL, NULL, NULL, index), SABER_ERROR_RANGE, "register");
}

static void runs_rows(const char *name, const char *lift) {
    int overflows_on_max = strstr(name, "ntt") && strcmp(lift, "unsigned") == 0;
    saber_model *model;
    testing("%s, %s", name, lift);
    OK(saber_model_new(&model, name, "saber", lift));
    CHECK(!is_busy(model) && cycles(model) == 0);
    listed_registers_can_be_read(model);

    /* A row that is abandoned leaves nothing behind. */
    load(model, "mul_q/max");
    for (int i = 0; i < 100; i++) OK(saber_model_step(model));
    listed_registers_can_be_read(model);
    load(model, "mul_q/kat0");
    CHECK(is_busy(model) && cycles(model) == 0);
    CHECK(finish(model, "mul_q/kat0") == 0);
    listed_registers_can_be_read(model);

    load(model, "mul_q/max");
    CHECK((finish(model, "mul_q/max") > 0) == overflows_on_max);
    saber_model_free(model);
}

static void is_as_captured(const saber_model *model, const char *name, const char *trace,
                           unsigned bits, unsigned line) {
    struct bytes captured;
    read_capture(&captured, "mul_q/kat0", trace);
    for (unsigned lane = 0; lane < SABER_N; lane++) {
        unsigned long long value;
        OK(saber_model_read(model, &value, name, lane));
        CHECK(value == field(captured.data, bits, SABER_N * line + lane));
    }
}

/* kats/rtl/README.md gives the steps and their cycles. */
static void mac256_has_the_captured_registers(void) {
    static const unsigned steps[] = {0, 1, 2, 255, 256, 511, 767};
    saber_model *model;
    OK(saber_model_new(&model, "hw-mac256", "saber", "unsigned"));
    load(model, "mul_q/kat0");
    for (unsigned line = 0; line < COUNT(steps); line++) {
        unsigned cycle = 19 + 276 * (steps[line] / SABER_N) + steps[line] % SABER_N;
        testing("hw-mac256 in cycle %u", cycle);
        while (is_busy(model) && cycles(model) < cycle) OK(saber_model_step(model));
        is_as_captured(model, "secret", "trace_secret", 4, line);
        OK(saber_model_step(model));
        is_as_captured(model, "acc", "trace_acc", 13, line);
    }
    CHECK(finish(model, "mul_q/kat0") == 0 && cycles(model) == 892);
    saber_model_free(model);
}

/* (3 + 5x) times -2, mod 2^12. */
static void a_usaber_row_has_twelve_bits(void) {
    static const unsigned char a[384] = {3, 5 << 4}, s[128] = {0xa};
    unsigned short sum[SABER_N];
    saber_model *model;
    testing("a model for uSaber");
    OK(saber_model_new(&model, "hw-mac256", "usaber-90s", "unsigned"));
    OK(saber_model_load(model, a, sizeof a, s, sizeof s));
    while (is_busy(model)) OK(saber_model_step(model));
    OK(saber_model_result(model, sum, NULL));
    CHECK(sum[0] == 4096 - 6 && sum[1] == 4096 - 10 && is_all(sum + 2, sizeof sum - 4, 0));
    saber_model_free(model);
}

static void bad_arguments_are_refused(void) {
    static const unsigned char a[2 * 416], s[128], too_large[128] = {6};
    saber_model *model, *other;
    unsigned short sum[SABER_N];
    unsigned long long value;

    testing("the arguments of models");
    OK(saber_model_new(&model, "HW-MAC256", "saber", "Centred"));
    other = model;
    FAILS(saber_model_new(&other, "karatsuba", "saber", "centred"), SABER_ERROR_NAME, "hw-mac256");
    FAILS(saber_model_new(&other, "hw-mac256", "sabre", "centred"), SABER_ERROR_NAME, "`sabre`");
    CHECK(!other);
    FAILS(saber_model_new(&other, "hw-mac256", "saber", ""), SABER_ERROR_NAME, "no lift");
    FAILS(saber_model_read(model, &value, "ac", 0), SABER_ERROR_NAME, "secret, acc");
    FAILS(saber_model_result(model, sum, NULL), SABER_ERROR_STATE, "no row");

    load(model, "mul_q/kat0");
    OK(saber_model_step(model));
    memset(sum, UNWRITTEN, sizeof sum);
    FAILS(saber_model_result(model, sum, NULL), SABER_ERROR_STATE, "busy");
    CHECK(is_all(sum, sizeof sum, 0));
    FAILS(saber_model_load(model, a, 0, s, 0), SABER_ERROR_OPERAND, "a has 0 bytes");
    FAILS(saber_model_load(model, a, 416, s, 127), SABER_ERROR_OPERAND, "s has 127 bytes");
    FAILS(saber_model_load(model, a, 832, s, 128), SABER_ERROR_OPERAND, "a has 2 polynomials");
    FAILS(saber_model_load(model, a, 416, too_large, 128), SABER_ERROR_OPERAND, "magnitude");
    CHECK(cycles(model) == 1 && finish(model, "mul_q/kat0") == 0);

    FAILS(saber_model_new(NULL, "hw-mac256", "saber", "centred"), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_new(&other, NULL, "saber", "centred"), SABER_ERROR_NULL, "`name`");
    FAILS(saber_model_new(&other, "hw-mac256", "saber", NULL), SABER_ERROR_NULL, "`lift`");
    FAILS(saber_model_new(&other, "hw-mac256", NULL, "centred"), SABER_ERROR_NULL, "`set`");
    FAILS(saber_model_load(NULL, a, 416, s, 128), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_load(model, NULL, 416, s, 128), SABER_ERROR_NULL, "`a`");
    FAILS(saber_model_load(model, a, 416, NULL, 128), SABER_ERROR_NULL, "`s`");
    FAILS(saber_model_step(NULL), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_status(NULL, NULL, NULL), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_register(NULL, NULL, NULL, NULL, 0), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_read(NULL, &value, "acc", 0), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_read(model, NULL, "acc", 0), SABER_ERROR_NULL, "`value`");
    FAILS(saber_model_read(model, &value, NULL, 0), SABER_ERROR_NULL, "`name`");
    FAILS(saber_model_result(NULL, sum, NULL), SABER_ERROR_NULL, "`model`");
    FAILS(saber_model_result(model, NULL, NULL), SABER_ERROR_NULL, "`sum`");
    saber_model_free(NULL);
    saber_model_free(model);
}

void test_models(void) {
    const char *name;
    for (unsigned i = 0; (name = listed("model", i)); i++) {
        runs_rows(name, "unsigned");
        runs_rows(name, "centred");
    }
    mac256_has_the_captured_registers();
    a_usaber_row_has_twelve_bits();
    bad_arguments_are_refused();
}

/* What the known answers do not show of the KEM: its randomness, its buffers and its failures. */

#define _DEFAULT_SOURCE

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "check.h"
#include "sets.h"

/* Each buffer has a spare byte, to show a write past its end. */
struct exchange {
    unsigned char pk[MAX_PK + 1], sk[MAX_SK + 1], ct[MAX_CT + 1];
    unsigned char sent[MAX_SS + 1], received[MAX_SS + 1];
};

static const unsigned char COINS[SABER_KEYPAIR_COINS_BYTES] = {1, [32] = 2, [64] = 3};

static int is_randomness_broken;

/* Stands in for the C library's function, which is where the library gets its randomness. */
ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    if (!is_randomness_broken) return syscall(SYS_getrandom, buffer, length, flags);
    errno = EIO;
    return -1;
}

static void exchange_from_coins(const struct set *set, struct exchange *x) {
    memset(x, UNWRITTEN, sizeof *x);
    OK(set->keypair_derand(x->pk, x->sk, COINS));
    OK(set->enc_derand(x->ct, x->sent, x->pk, COINS));
    OK(set->dec(x->received, x->ct, x->sk));
}

static void random_exchanges_agree_and_differ(const struct set *set) {
    struct exchange x, y;
    memset(&x, UNWRITTEN, sizeof x);
    OK(set->keypair(x.pk, x.sk));
    OK(set->enc(x.ct, x.sent, x.pk));
    OK(set->dec(x.received, x.ct, x.sk));
    CHECK(memcmp(x.sent, x.received, set->ss) == 0);
    CHECK(x.pk[set->pk] == UNWRITTEN && x.sk[set->sk] == UNWRITTEN && x.ct[set->ct] == UNWRITTEN);
    CHECK(x.sent[set->ss] == UNWRITTEN && x.received[set->ss] == UNWRITTEN);

    /* The three draws of a key show in s, in the seed that ends pk, and in the z that ends sk. */
    OK(set->keypair(y.pk, y.sk));
    CHECK(memcmp(x.sk, y.sk, 256) != 0);
    CHECK(memcmp(x.pk + set->pk - 32, y.pk + set->pk - 32, 32) != 0);
    CHECK(memcmp(x.sk + set->sk - 32, y.sk + set->sk - 32, 32) != 0);
    OK(set->enc(y.ct, y.sent, x.pk));
    CHECK(memcmp(x.sent, y.sent, set->ss) != 0);
}

static void an_altered_ciphertext_gives_another_secret(const struct set *set) {
    struct exchange x;
    exchange_from_coins(set, &x);
    x.ct[set->ct - 1] ^= 1;
    OK(set->dec(x.received, x.ct, x.sk));
    CHECK(memcmp(x.sent, x.received, set->ss) != 0 && !is_all(x.received, set->ss, 0));
}

static void outputs_may_overwrite_inputs(const struct set *set) {
    struct exchange x;
    unsigned char first[MAX_SK], second[MAX_SK];
    exchange_from_coins(set, &x);

    memcpy(first, COINS, sizeof COINS);
    OK(set->keypair_derand(first, second, first));
    CHECK(memcmp(first, x.pk, set->pk) == 0 && memcmp(second, x.sk, set->sk) == 0);

    memcpy(second, COINS, sizeof COINS);
    OK(set->enc_derand(first + 1, second, first, second));
    CHECK(memcmp(first + 1, x.ct, set->ct) == 0 && memcmp(second, x.sent, set->ss) == 0);

    OK(set->dec(first, first + 1, x.sk));
    OK(set->dec(x.sk, x.ct, x.sk));
    CHECK(memcmp(first, x.sent, set->ss) == 0 && memcmp(x.sk, x.sent, set->ss) == 0);
}

static void a_damaged_key_is_refused(const struct set *set) {
    struct exchange x;
    exchange_from_coins(set, &x);
    x.sk[set->sk - 33] ^= 1;
    FAILS(set->dec(x.received, x.ct, x.sk), SABER_ERROR_KEY, "stored hash");
    CHECK(is_all(x.received, set->ss, 0) && x.received[set->ss] == UNWRITTEN);

    exchange_from_coins(set, &x);
    x.sk[0] ^= 0x40;
    FAILS(set->dec(x.received, x.ct, x.sk), SABER_ERROR_KEY, "out of range");
}

/* The six 90s sets follow their twins. */
static void a_key_of_the_twin_is_named(const struct set *set) {
    const struct set *twin = &SETS[(set - SETS + 6) % COUNT(SETS)];
    struct exchange x;
    exchange_from_coins(twin, &x);
    FAILS(set->dec(x.received, x.ct, x.sk), SABER_ERROR_KEY, "the key is for ");
    CHECK(strcmp(strrchr(saber_last_error(), ' ') + 1, twin->name) == 0);
}

static void no_randomness_means_no_key(const struct set *set) {
    struct exchange x;
    exchange_from_coins(set, &x);
    is_randomness_broken = 1;
    FAILS(set->enc(x.ct, x.sent, x.pk), SABER_ERROR_RANDOM, "random number generator");
    FAILS(set->keypair(x.pk, x.sk), SABER_ERROR_RANDOM, "random number generator");
    is_randomness_broken = 0;
    CHECK(is_all(x.ct, set->ct, 0) && is_all(x.sent, set->ss, 0));
    CHECK(is_all(x.pk, set->pk, 0) && is_all(x.sk, set->sk, 0));
}

static void null_pointers_are_refused(const struct set *set) {
    struct exchange x;
    exchange_from_coins(set, &x);
    FAILS(set->dec(NULL, x.ct, x.sk), SABER_ERROR_NULL, "`ss`");
    FAILS(set->dec(x.received, NULL, x.sk), SABER_ERROR_NULL, "`ct`");
    FAILS(set->dec(x.received, x.ct, NULL), SABER_ERROR_NULL, "`sk`");
    FAILS(set->enc(NULL, x.sent, x.pk), SABER_ERROR_NULL, "`ct`");
    FAILS(set->enc(x.ct, NULL, x.pk), SABER_ERROR_NULL, "`ss`");
    FAILS(set->keypair(NULL, x.sk), SABER_ERROR_NULL, "`pk`");
    FAILS(set->keypair(x.pk, NULL), SABER_ERROR_NULL, "`sk`");
    CHECK(is_all(x.received, set->ss, 0) && is_all(x.sent, set->ss, 0));
    CHECK(is_all(x.ct, set->ct, 0) && is_all(x.sk, set->sk, 0) && is_all(x.pk, set->pk, 0));

    FAILS(set->enc(x.ct, x.sent, NULL), SABER_ERROR_NULL, "`pk`");
    FAILS(set->enc_derand(x.ct, x.sent, NULL, COINS), SABER_ERROR_NULL, "`pk`");
    FAILS(set->enc_derand(x.ct, x.sent, x.pk, NULL), SABER_ERROR_NULL, "`coins`");
    FAILS(set->keypair_derand(x.pk, x.sk, NULL), SABER_ERROR_NULL, "`coins`");
}

void test_kem(void) {
    testing("that each set of the library has its functions");
    CHECK(!listed("set", COUNT(SETS)));
    for (unsigned i = 0; i < COUNT(SETS); i++) {
        const struct set *set = &SETS[i];
        const char *name = listed("set", i);
        testing("the KEM of %s", set->name);
        CHECK(name && strcasecmp(name, set->name) == 0);
        random_exchanges_agree_and_differ(set);
        an_altered_ciphertext_gives_another_secret(set);
        outputs_may_overwrite_inputs(set);
        a_damaged_key_is_refused(set);
        a_key_of_the_twin_is_named(set);
        no_randomness_means_no_key(set);
        null_pointers_are_refused(set);
    }
}

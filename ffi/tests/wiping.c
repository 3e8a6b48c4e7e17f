/* The KEM calls run on a stack of the test's own, which is then searched for their secrets.
 * This is a program apart, because Valgrind forbids reading a dead stack. */

#define _GNU_SOURCE

#include <string.h>
#include <ucontext.h>

#include "check.h"
#include "sets.h"

#define PIECE 16

static unsigned char stack[1 << 18];

static const struct set *set;
static unsigned char keypair_coins[SABER_KEYPAIR_COINS_BYTES], enc_coins[SABER_ENC_COINS_BYTES];
static unsigned char pk[MAX_PK], sk[MAX_SK], ct[MAX_CT], ss[MAX_SS];

static void keypair(void) { OK(set->keypair_derand(pk, sk, keypair_coins)); }
static void enc(void) { OK(set->enc_derand(ct, ss, pk, enc_coins)); }
static void dec(void) { OK(set->dec(ss, ct, sk)); }

static void leak(void) {
    volatile unsigned char copy[MAX_SS];
    for (size_t i = 0; i < sizeof copy; i++) copy[i] = ss[i];
}

static int is_on_stack(const unsigned char *secret, size_t size) {
    for (size_t i = 0; i + PIECE <= size; i += PIECE) {
        if (memmem(stack, sizeof stack, secret + i, PIECE)) return 1;
    }
    return 0;
}

static int leaves_a_secret(void (*operation)(void)) {
    ucontext_t caller, callee;
    memset(stack, UNWRITTEN, sizeof stack);
    CHECK(getcontext(&callee) == 0);
    callee.uc_stack.ss_sp = stack;
    callee.uc_stack.ss_size = sizeof stack;
    callee.uc_link = &caller;
    makecontext(&callee, operation, 0);
    CHECK(swapcontext(&caller, &callee) == 0);

    /* sk is s, pk and two 32-byte values. The first 32 coins are as public as pk. */
    return is_on_stack(sk, set->sk - set->pk - 64) || is_on_stack(keypair_coins + 32, 64) ||
           is_on_stack(enc_coins, sizeof enc_coins) || is_on_stack(ss, set->ss);
}

int main(void) {
    unsigned char seed[SABER_KAT_SEED_BYTES];
    OK(saber_kat_seed(seed, 0));
    OK(saber_kat_coins(keypair_coins, enc_coins, seed));
    for (set = SETS; set < SETS + COUNT(SETS); set++) {
        testing("the stack after %s", set->name);
        /* The search needs every secret, so there is an exchange before it. */
        keypair();
        enc();
        CHECK(!leaves_a_secret(keypair));
        CHECK(!leaves_a_secret(enc));
        CHECK(!leaves_a_secret(dec));
        CHECK(leaves_a_secret(leak));
    }
    return 0;
}

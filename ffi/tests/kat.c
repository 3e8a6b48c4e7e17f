/* `kat SET` prints NIST's response file for a set such as Saber or uLightSaber-90s. */

#include <stdio.h>
#include <string.h>

#include "check.h"
#include "sets.h"

static void print_hex(const char *name, const unsigned char *bytes, size_t size) {
    printf("%s = ", name);
    for (size_t i = 0; i < size; i++) printf("%02X", bytes[i]);
    printf("\n");
}

static void print_record(const struct set *set, unsigned count) {
    unsigned char seed[SABER_KAT_SEED_BYTES];
    unsigned char keypair_coins[SABER_KEYPAIR_COINS_BYTES], enc_coins[SABER_ENC_COINS_BYTES];
    unsigned char pk[MAX_PK], sk[MAX_SK], ct[MAX_CT], sent[MAX_SS], received[MAX_SS];

    testing("%s, count %u", set->name, count);
    OK(saber_kat_seed(seed, count));
    OK(saber_kat_coins(keypair_coins, enc_coins, seed));
    OK(set->keypair_derand(pk, sk, keypair_coins));
    OK(set->enc_derand(ct, sent, pk, enc_coins));
    OK(set->dec(received, ct, sk));
    CHECK(memcmp(sent, received, set->ss) == 0);

    printf("count = %u\n", count);
    print_hex("seed", seed, sizeof seed);
    print_hex("pk", pk, set->pk);
    print_hex("sk", sk, set->sk);
    print_hex("ct", ct, set->ct);
    print_hex("ss", received, set->ss);
    printf("\n");
}

int main(int argc, char **argv) {
    for (const struct set *set = SETS; argc == 2 && set < SETS + COUNT(SETS); set++) {
        if (strcmp(argv[1], set->name) != 0) continue;
        printf("# %s\n\n", set->name);
        for (unsigned count = 0; count < SABER_KAT_RECORDS; count++) print_record(set, count);
        return 0;
    }
    fprintf(stderr, "usage: kat SET\n");
    return 2;
}

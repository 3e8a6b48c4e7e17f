/* The parameter sets as a table, so that a test is written once. */

#ifndef SETS_H
#define SETS_H

#include <stddef.h>

#include "saber.h"

#define MAX_PK FIRESABER_CRYPTO_PUBLICKEYBYTES
#define MAX_SK FIRESABER_CRYPTO_SECRETKEYBYTES
#define MAX_CT FIRESABER_CRYPTO_CIPHERTEXTBYTES
#define MAX_SS FIRESABER_CRYPTO_BYTES

struct set {
    const char *name;
    size_t pk, sk, ct, ss;
    int (*keypair)(unsigned char *, unsigned char *);
    int (*keypair_derand)(unsigned char *, unsigned char *, const unsigned char *);
    int (*enc)(unsigned char *, unsigned char *, const unsigned char *);
    int (*enc_derand)(unsigned char *, unsigned char *, const unsigned char *,
                      const unsigned char *);
    int (*dec)(unsigned char *, const unsigned char *, const unsigned char *);
};

#define SET(name, prefix, PREFIX)                                                       \
    {                                                                                   \
        name, PREFIX##_CRYPTO_PUBLICKEYBYTES, PREFIX##_CRYPTO_SECRETKEYBYTES,           \
        PREFIX##_CRYPTO_CIPHERTEXTBYTES, PREFIX##_CRYPTO_BYTES,                         \
        prefix##_crypto_kem_keypair, prefix##_crypto_kem_keypair_derand,                \
        prefix##_crypto_kem_enc, prefix##_crypto_kem_enc_derand, prefix##_crypto_kem_dec \
    }

static const struct set SETS[] = {
    SET("LightSaber", lightsaber, LIGHTSABER),
    SET("Saber", saber, SABER),
    SET("FireSaber", firesaber, FIRESABER),
    SET("uLightSaber", ulightsaber, ULIGHTSABER),
    SET("uSaber", usaber, USABER),
    SET("uFireSaber", ufiresaber, UFIRESABER),
    SET("LightSaber-90s", lightsaber_90s, LIGHTSABER_90S),
    SET("Saber-90s", saber_90s, SABER_90S),
    SET("FireSaber-90s", firesaber_90s, FIRESABER_90S),
    SET("uLightSaber-90s", ulightsaber_90s, ULIGHTSABER_90S),
    SET("uSaber-90s", usaber_90s, USABER_90S),
    SET("uFireSaber-90s", ufiresaber_90s, UFIRESABER_90S),
};

#endif

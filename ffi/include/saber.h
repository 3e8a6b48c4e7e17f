/* The C interface of saber-kem: the Saber KEM, its hardware blocks, and clocked models of
 * published multipliers. docs/c-interface.md is the manual.
 *
 * For every function:
 *  - It returns SABER_OK or a negative code. After a failure each output is zero, NULL or "".
 *  - A null pointer is a failure, unless it is marked optional or its size is 0.
 *  - Inputs may overlap outputs. Outputs must not overlap each other.
 *  - Names match in any letter case.
 *  - Any thread may call it, but a handle must be in only one call at a time.
 *
 * The types are those of SystemVerilog's DPI, so sizes are `unsigned` and not `size_t`.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef SABER_H
#define SABER_H

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Failures ---- */

#if defined(__GNUC__)
#define SABER_STATUS __attribute__((warn_unused_result)) int
#else
#define SABER_STATUS int
#endif

#define SABER_OK 0
#define SABER_ERROR_NULL (-1)     /* A pointer is null. */
#define SABER_ERROR_NAME (-2)     /* Nothing has that name. */
#define SABER_ERROR_OPERAND (-3)  /* An operand has a wrong length or value. */
#define SABER_ERROR_KEY (-4)      /* A secret key is damaged, or is of another set. */
#define SABER_ERROR_CAPACITY (-5) /* The output does not fit. */
#define SABER_ERROR_RANGE (-6)    /* An index, a lane or a count is past the last one. */
#define SABER_ERROR_STATE (-7)    /* An operand is not set, or a model has no result yet. */
#define SABER_ERROR_RANDOM (-8)   /* The system gave no randomness. */
#define SABER_ERROR_INTERNAL (-9) /* A bug in this library. Free any handle that the call had. */

/* The cause of this thread's last failure, or "". It lasts until the thread fails again or ends. */
const char *saber_last_error(void);

/* ---- The KEM ----
 *
 * Each set has NIST's three calls, which take the system's randomness, and `_derand` forms, which
 * take coins in its place. Whoever knows the coins knows the secret.
 *
 * pk has CRYPTO_PUBLICKEYBYTES, sk CRYPTO_SECRETKEYBYTES, ct CRYPTO_CIPHERTEXTBYTES and ss
 * CRYPTO_BYTES. An altered ciphertext is not a failure: it gives an unrelated ss.
 *
 * A pk or a ct has the same length in every variant, so nothing detects one of the wrong variant. */

#define SABER_KEYPAIR_COINS_BYTES 96
#define SABER_ENC_COINS_BYTES 32

#define SABER_DECLARE_KEM(set)                                                                     \
    SABER_STATUS set##_crypto_kem_keypair(unsigned char *pk, unsigned char *sk);                   \
    SABER_STATUS set##_crypto_kem_keypair_derand(unsigned char *pk, unsigned char *sk,             \
                                                 const unsigned char *coins);                      \
    SABER_STATUS set##_crypto_kem_enc(unsigned char *ct, unsigned char *ss,                        \
                                      const unsigned char *pk);                                    \
    SABER_STATUS set##_crypto_kem_enc_derand(unsigned char *ct, unsigned char *ss,                 \
                                             const unsigned char *pk, const unsigned char *coins); \
    SABER_STATUS set##_crypto_kem_dec(unsigned char *ss, const unsigned char *ct,                  \
                                      const unsigned char *sk)

SABER_DECLARE_KEM(lightsaber);
SABER_DECLARE_KEM(saber);
SABER_DECLARE_KEM(firesaber);
SABER_DECLARE_KEM(ulightsaber);
SABER_DECLARE_KEM(usaber);
SABER_DECLARE_KEM(ufiresaber);
SABER_DECLARE_KEM(lightsaber_90s);
SABER_DECLARE_KEM(saber_90s);
SABER_DECLARE_KEM(firesaber_90s);
SABER_DECLARE_KEM(ulightsaber_90s);
SABER_DECLARE_KEM(usaber_90s);
SABER_DECLARE_KEM(ufiresaber_90s);
#undef SABER_DECLARE_KEM

#define LIGHTSABER_CRYPTO_PUBLICKEYBYTES 672
#define LIGHTSABER_CRYPTO_SECRETKEYBYTES 1568
#define LIGHTSABER_CRYPTO_CIPHERTEXTBYTES 736
#define LIGHTSABER_CRYPTO_BYTES 32

#define SABER_CRYPTO_PUBLICKEYBYTES 992
#define SABER_CRYPTO_SECRETKEYBYTES 2304
#define SABER_CRYPTO_CIPHERTEXTBYTES 1088
#define SABER_CRYPTO_BYTES 32

#define FIRESABER_CRYPTO_PUBLICKEYBYTES 1312
#define FIRESABER_CRYPTO_SECRETKEYBYTES 3040
#define FIRESABER_CRYPTO_CIPHERTEXTBYTES 1472
#define FIRESABER_CRYPTO_BYTES 32

#define ULIGHTSABER_CRYPTO_PUBLICKEYBYTES 672
#define ULIGHTSABER_CRYPTO_SECRETKEYBYTES 1504
#define ULIGHTSABER_CRYPTO_CIPHERTEXTBYTES 736
#define ULIGHTSABER_CRYPTO_BYTES 32

#define USABER_CRYPTO_PUBLICKEYBYTES 992
#define USABER_CRYPTO_SECRETKEYBYTES 2208
#define USABER_CRYPTO_CIPHERTEXTBYTES 1088
#define USABER_CRYPTO_BYTES 32

#define UFIRESABER_CRYPTO_PUBLICKEYBYTES 1312
#define UFIRESABER_CRYPTO_SECRETKEYBYTES 2912
#define UFIRESABER_CRYPTO_CIPHERTEXTBYTES 1472
#define UFIRESABER_CRYPTO_BYTES 32

#define LIGHTSABER_90S_CRYPTO_PUBLICKEYBYTES 672
#define LIGHTSABER_90S_CRYPTO_SECRETKEYBYTES 1568
#define LIGHTSABER_90S_CRYPTO_CIPHERTEXTBYTES 736
#define LIGHTSABER_90S_CRYPTO_BYTES 32

#define SABER_90S_CRYPTO_PUBLICKEYBYTES 992
#define SABER_90S_CRYPTO_SECRETKEYBYTES 2304
#define SABER_90S_CRYPTO_CIPHERTEXTBYTES 1088
#define SABER_90S_CRYPTO_BYTES 32

#define FIRESABER_90S_CRYPTO_PUBLICKEYBYTES 1312
#define FIRESABER_90S_CRYPTO_SECRETKEYBYTES 3040
#define FIRESABER_90S_CRYPTO_CIPHERTEXTBYTES 1472
#define FIRESABER_90S_CRYPTO_BYTES 32

#define ULIGHTSABER_90S_CRYPTO_PUBLICKEYBYTES 672
#define ULIGHTSABER_90S_CRYPTO_SECRETKEYBYTES 1504
#define ULIGHTSABER_90S_CRYPTO_CIPHERTEXTBYTES 736
#define ULIGHTSABER_90S_CRYPTO_BYTES 32

#define USABER_90S_CRYPTO_PUBLICKEYBYTES 992
#define USABER_90S_CRYPTO_SECRETKEYBYTES 2208
#define USABER_90S_CRYPTO_CIPHERTEXTBYTES 1088
#define USABER_90S_CRYPTO_BYTES 32

#define UFIRESABER_90S_CRYPTO_PUBLICKEYBYTES 1312
#define UFIRESABER_90S_CRYPTO_SECRETKEYBYTES 2912
#define UFIRESABER_90S_CRYPTO_CIPHERTEXTBYTES 1472
#define UFIRESABER_90S_CRYPTO_BYTES 32

/* ---- NIST's known-answer tests ----
 *
 * From here on, everything is for verification and not for protecting secrets. */

#define SABER_KAT_RECORDS 100
#define SABER_KAT_SEED_BYTES 48

/* The seed of the official record `count`, which is the same in every set. */
SABER_STATUS saber_kat_seed(unsigned char *seed, unsigned count);

/* The coins for the two `_derand` calls that NIST's generator draws from `seed`. */
SABER_STATUS saber_kat_coins(unsigned char *keypair_coins, unsigned char *enc_coins,
                             const unsigned char *seed);

/* ---- Names ---- */

/* Name number `index` of a `kind`: "set", "block", "backend" or "model". Past the last one it
 * gives SABER_ERROR_RANGE. The string is never freed. */
SABER_STATUS saber_list(const char **name, const char *kind, unsigned index);

/* ---- Blocks ----
 *
 * Operands and outputs are the bytes of a hardware memory, lowest first. */

typedef struct saber_block saber_block;

/* A block such as "mul-q", for a set such as "saber", on the library's own multiplier. */
SABER_STATUS saber_block_new(saber_block **block, const char *name, const char *set);

/* Chooses its multiplier. `lift` is "unsigned" or "centred", and matters only to an NTT model. */
SABER_STATUS saber_block_set_backend(saber_block *block, const char *name, const char *lift);

/* Copies an operand, which stays until it is set again. One that is refused is left unset. */
SABER_STATUS saber_block_set_operand(saber_block *block, const char *name,
                                     const unsigned char *bytes, unsigned size);

/* Writes the output at the start of `out`; "shake128" fills all of `capacity`. `size` is optional,
 * and gets the output's length. So is `overflows`, which gets the number of coefficients that an
 * NTT model could not hold. Those are as its hardware would give them, which is wrong. */
SABER_STATUS saber_block_run(saber_block *block, unsigned char *out, unsigned capacity,
                             unsigned *size, unsigned *overflows);

/* `block` may be NULL. */
void saber_block_free(saber_block *block);

/* ---- Clocked models ----
 *
 * Cycle n of a row is what the registers show after saber_model_load and n steps. */

#define SABER_N 256

typedef struct saber_model saber_model;

/* An idle model such as "hw-mac256", for a set. `lift` is as for saber_block_set_backend. */
SABER_STATUS saber_model_new(saber_model **model, const char *name, const char *set,
                             const char *lift);

/* Starts a row, even if another is under way. `a` holds one to four polynomials, packed at 13 bits
 * or in a uSaber set at 12, and `s` as many of sign-magnitude nibbles. A refused row changes
 * nothing. */
SABER_STATUS saber_model_load(saber_model *model, const unsigned char *a, unsigned a_size,
                              const unsigned char *s, unsigned s_size);

/* One clock edge. An idle model stays as it is. */
SABER_STATUS saber_model_step(saber_model *model);

/* Whether a row is under way (1 or 0), and the edges that it has taken. Both are optional. */
SABER_STATUS saber_model_status(const saber_model *model, int *busy, unsigned long long *cycles);

/* Describes register number `index`, which has `lanes` values of `bits` bits. Past the last one it
 * gives SABER_ERROR_RANGE. Each output is optional. The name lasts as long as the model. */
SABER_STATUS saber_model_register(const saber_model *model, const char **name, unsigned *lanes,
                                  unsigned *bits, unsigned index);

/* One lane of the register called `name`, in this cycle. */
SABER_STATUS saber_model_read(const saber_model *model, unsigned long long *value, const char *name,
                              unsigned lane);

/* The SABER_N coefficients of a finished row's sum, mod q. `overflows` is optional, and is as
 * for saber_block_run. */
SABER_STATUS saber_model_result(const saber_model *model, unsigned short *sum, unsigned *overflows);

/* `model` may be NULL. */
void saber_model_free(saber_model *model);

#ifdef __cplusplus
}
#endif

#endif

//! NIST's three calls, and their deterministic forms, for each parameter set.
//!
//! A secret on the stack is borrowed where it was made, because a move would leave a copy unwiped.

use std::ffi::c_int;

use saber_kem::in_place::{DecapsulationKeyRef, EncapsulationKeyRef, Fast};
use saber_kem::{DecapsulationKey, ImportError, ParameterSet, Seed};

use crate::pointer::{Bytes, In, Out};
use crate::status::{Code, Result, guard};

pub const KEYPAIR_COINS: usize = Seed::SIZE;
pub const ENC_COINS: usize = 32;
const SS: usize = 32;

fn system_coins(size: usize) -> Result<Bytes> {
    let mut coins = Bytes::new(vec![0; size]);
    getrandom::fill(&mut coins).map_err(|cause| {
        Code::Random.because(format_args!("the system's random number generator failed: {cause}"))
    })?;
    Ok(coins)
}

/// For an import that checks only a length, which the parameter's type has fixed.
const SIZED: &str = "the length is that of the parameter";

fn keypair<P: ParameterSet, const PK: usize, const SK: usize>(
    pk: Out<[u8; PK]>,
    sk: Out<[u8; SK]>,
    coins: &[u8],
) -> Result {
    pk.require("pk")?;
    sk.require("sk")?;
    let dk = DecapsulationKey::<P>::from_seed(Seed::try_from(coins).as_ref().expect(SIZED));
    pk.copy_from(dk.encapsulation_key().as_ref());
    sk.copy_from(dk.to_bytes().as_ref());
    Ok(())
}

fn enc<P: ParameterSet<CiphertextBuffer = [u8; CT]>, const CT: usize>(
    ct: Out<[u8; CT]>,
    ss: Out<[u8; SS]>,
    pk: &[u8],
    coins: &[u8],
) -> Result {
    ct.require("ct")?;
    ss.require("ss")?;
    let ek = EncapsulationKeyRef::<P>::try_from(pk).expect(SIZED);
    let mut ciphertext = [0; CT];
    let secret =
        ek.encapsulate_deterministic(coins.try_into().expect(SIZED), &mut ciphertext, Fast);
    ct.copy_from(&ciphertext);
    ss.copy_from(secret.as_ref());
    Ok(())
}

fn dec<P: ParameterSet>(ss: Out<[u8; SS]>, ct: &[u8], sk: &[u8]) -> Result {
    ss.require("ss")?;
    let refuse = |cause: ImportError| Code::Key.because(cause);
    let dk = DecapsulationKeyRef::<P>::try_from(sk).map_err(refuse)?;
    ss.copy_from(dk.decapsulate(ct.try_into().expect(SIZED), Fast).as_ref());
    Ok(())
}

/// Exports the five functions of a set, under its prefix.
macro_rules! export {
    ($prefix:ident, $set:ident) => {
        mod $prefix {
            use super::*;

            type P = saber_kem::$set;
            const PK: usize = P::ENCAPSULATION_KEY_SIZE;
            const SK: usize = P::DECAPSULATION_KEY_SIZE;
            const CT: usize = P::CIPHERTEXT_SIZE;

            #[unsafe(export_name = concat!(stringify!($prefix), "_crypto_kem_keypair"))]
            extern "C" fn crypto_kem_keypair(pk: Out<[u8; PK]>, sk: Out<[u8; SK]>) -> c_int {
                guard(|| keypair::<P, PK, SK>(pk, sk, &system_coins(KEYPAIR_COINS)?))
            }

            #[unsafe(export_name = concat!(stringify!($prefix), "_crypto_kem_keypair_derand"))]
            extern "C" fn crypto_kem_keypair_derand(
                pk: Out<[u8; PK]>,
                sk: Out<[u8; SK]>,
                coins: In<KEYPAIR_COINS>,
            ) -> c_int {
                guard(|| keypair::<P, PK, SK>(pk, sk, &coins.copy("coins")?))
            }

            #[unsafe(export_name = concat!(stringify!($prefix), "_crypto_kem_enc"))]
            extern "C" fn crypto_kem_enc(
                ct: Out<[u8; CT]>,
                ss: Out<[u8; SS]>,
                pk: In<PK>,
            ) -> c_int {
                guard(|| enc::<P, CT>(ct, ss, &pk.copy("pk")?, &system_coins(ENC_COINS)?))
            }

            #[unsafe(export_name = concat!(stringify!($prefix), "_crypto_kem_enc_derand"))]
            extern "C" fn crypto_kem_enc_derand(
                ct: Out<[u8; CT]>,
                ss: Out<[u8; SS]>,
                pk: In<PK>,
                coins: In<ENC_COINS>,
            ) -> c_int {
                guard(|| enc::<P, CT>(ct, ss, &pk.copy("pk")?, &coins.copy("coins")?))
            }

            #[unsafe(export_name = concat!(stringify!($prefix), "_crypto_kem_dec"))]
            extern "C" fn crypto_kem_dec(ss: Out<[u8; SS]>, ct: In<CT>, sk: In<SK>) -> c_int {
                guard(|| dec::<P>(ss, &ct.copy("ct")?, &sk.copy("sk")?))
            }
        }
    };
}

export!(lightsaber, LightSaber);
export!(saber, Saber);
export!(firesaber, FireSaber);
export!(ulightsaber, ULightSaber);
export!(usaber, USaber);
export!(ufiresaber, UFireSaber);
export!(lightsaber_90s, LightSaber90s);
export!(saber_90s, Saber90s);
export!(firesaber_90s, FireSaber90s);
export!(ulightsaber_90s, ULightSaber90s);
export!(usaber_90s, USaber90s);
export!(ufiresaber_90s, UFireSaber90s);

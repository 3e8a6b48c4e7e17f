//! The randomness of NIST's known-answer tests.

use std::ffi::{c_int, c_uint};

use saber_kem::oracle::kat::{RECORDS, Seed, coins, seeds};

use crate::kem::{ENC_COINS, KEYPAIR_COINS};
use crate::names::within;
use crate::pointer::{In, Out};
use crate::status::guard;

#[unsafe(no_mangle)]
extern "C" fn saber_kat_seed(seed: Out<Seed>, count: c_uint) -> c_int {
    guard(|| {
        seed.require("seed")?;
        let count = within("count", count, RECORDS as usize)?;
        seed.write(seeds().nth(count).expect("each record has a seed"));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn saber_kat_coins(
    keypair_coins: Out<[u8; KEYPAIR_COINS]>,
    enc_coins: Out<[u8; ENC_COINS]>,
    seed: In<{ size_of::<Seed>() }>,
) -> c_int {
    guard(|| {
        keypair_coins.require("keypair_coins")?;
        enc_coins.require("enc_coins")?;
        let [keypair @ .., enc] = coins(&seed.copy("seed")?.as_chunks().0[0]);
        keypair_coins.copy_from(keypair.as_flattened());
        enc_coins.write(enc);
        Ok(())
    })
}

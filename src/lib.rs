//! The Saber post-quantum key encapsulation mechanism (KEM), as submitted to round 3 of NIST's
//! competition, in pure Rust with no `std` and no allocator.
//!
//! NIST chose ML-KEM and not Saber, so use ML-KEM unless you need Saber itself. This crate has had
//! no audit.
//!
//! ```
//! use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, Saber};
//!
//! let mut rng = getrandom::SysRng; // or any other `rand_core::TryCryptoRng`
//!
//! // The receiver makes a key, and publishes its public half.
//! let dk = DecapsulationKey::<Saber>::try_generate_from_rng(&mut rng)?;
//! let published: &[u8] = dk.encapsulation_key().as_ref();
//!
//! // The sender derives a secret from it, and a ciphertext to send back.
//! let ek = EncapsulationKey::<Saber>::try_from(published)?;
//! let (ct, sent) = ek.try_encapsulate_with_rng(&mut rng)?;
//!
//! // The receiver gets the same secret from the ciphertext.
//! let received = dk.decapsulate(&Ciphertext::try_from(ct.as_ref())?);
//! assert_eq!(sent, received);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! A KEM does not say who is at the other end: authenticate the public key by other means.
//!
//! # Parameter sets
//!
//! | set | NIST level | public key | secret key | ciphertext |
//! |---|---|---|---|---|
//! | [`LightSaber`] | 1 | 672 | 1,568 | 736 |
//! | [`Saber`] | 3 | 992 | 2,304 | 1,088 |
//! | [`FireSaber`] | 5 | 1,312 | 3,040 | 1,472 |
//!
//! Sizes are in bytes, and the encodings are those of the NIST submission. A [`SharedSecret`] has
//! 32 bytes.
//!
//! # Variants
//!
//! The submission has two variants, which combine into nine more sets. No two sets interoperate.
//!
//! | sets | differ in | secret key |
//! |---|---|---|
//! | [`ULightSaber`], [`USaber`], [`UFireSaber`] | Uniform secrets, and q = 2^12 | 1,504; 2,208; 2,912 |
//! | `LightSaber90s`, `Saber90s`, `FireSaber90s` | SHA-2 and AES in place of Keccak | as above |
//! | `ULightSaber90s`, `USaber90s`, `UFireSaber90s` | Both | 1,504; 2,208; 2,912 |
//!
//! The 90s sets need the feature `90s`. **A public key or a ciphertext has the same length in every
//! variant**, so your protocol must say which is meant: a mix-up gives the two sides different
//! secrets, and no error.
//!
//! # Where to look
//!
//! - To store a key: [`Seed`], or [`DecapsulationKey::to_bytes`].
//! - To use one key many times: [`DecapsulationKey::prepare`] and [`EncapsulationKey::prepare`].
//! - For firmware, with its own buffers and little stack: [`in_place`].
//! - To choose the multiplication algorithm, or to use an accelerator: [`mul`].
//! - To learn which code runs on this CPU, or to force the portable code: [`engine_name`].
//! - For the encryption scheme inside the KEM, which is not safe by itself: [`pke`].
//!
//! # Features
//!
//! `getrandom` adds `generate()` and `encapsulate()`, which take the operating system's randomness.
//! It is off by default, so that the crate builds for any target.
//!
//! The examples here pass that randomness as an RNG instead. To do the same, depend on the crate
//! `getrandom` 0.4 with its feature `sys_rng`.
//!
//! `oracle` adds the module of that name, for hardware test benches, and needs `std`. `cli` builds
//! the `saber` command on it.

#![no_std]
#![deny(unsafe_code)]
// A division's time depends on its operands.
#![cfg_attr(not(test), warn(clippy::integer_division_remainder_used))]

#[cfg(any(test, feature = "oracle"))]
extern crate std;

mod arch;
mod coins;
mod encoding;
mod error;
mod hash;
mod kem;
pub mod mul;
#[cfg(feature = "oracle")]
pub mod oracle;
mod params;
pub mod pke;
mod ring;
#[cfg(test)]
mod testing;
mod wipe;

// Their traits appear in this API.
pub use {rand_core, subtle, zeroize};

pub use crate::arch::engine_name;
pub use crate::error::{ImportError, OperationError};
pub use crate::kem::{
    DecapsulationKey, DecapsulationKeyBytes, EncapsulationKey, PreparedDecapsulationKey,
    PreparedEncapsulationKey, Seed, SharedSecret, in_place,
};
pub use crate::params::{
    FireSaber, LightSaber, ParameterSet, Saber, UFireSaber, ULightSaber, USaber,
};
#[cfg(feature = "90s")]
pub use crate::params::{
    FireSaber90s, LightSaber90s, Saber90s, UFireSaber90s, ULightSaber90s, USaber90s,
};
pub use crate::pke::ciphertext::Ciphertext;

#[cfg(all(doctest, feature = "getrandom"))]
#[doc = include_str!("../README.md")]
struct Readme;

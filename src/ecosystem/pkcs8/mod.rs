//! Keys in the containers that other software reads: PKCS#8 for a secret key, SPKI
//! (`SubjectPublicKeyInfo`) for a public key, and PEM for either as text.
//!
//! The form is Bouncy Castle's, byte for byte. Unlike a raw key it names its parameter set, so a
//! key of another set is an error.
//!
//! | feature | adds | needs |
//! |---|---|---|
//! | `pkcs8` | Reading DER | Nothing |
//! | `pkcs8` and `alloc` | Writing DER | An allocator |
//! | `pem` | Both of those, and reading and writing PEM | An allocator |
//!
#![cfg_attr(feature = "pem", doc = "```")]
#![cfg_attr(not(feature = "pem"), doc = "```ignore")]
//! use saber_kem::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding};
//! use saber_kem::{DecapsulationKey, EncapsulationKey, Saber, USaber};
//!
//! let dk = DecapsulationKey::<Saber>::try_generate_from_rng(&mut getrandom::SysRng)?;
//! let secret = dk.to_pkcs8_pem(LineEnding::LF)?; // wiped on drop
//! let public = dk.encapsulation_key().to_public_key_pem(LineEnding::LF)?;
//!
//! assert_eq!(DecapsulationKey::from_pem(&secret)?, dk);
//! assert_eq!(&EncapsulationKey::from_pem(&public)?, dk.encapsulation_key());
//!
//! let error = EncapsulationKey::<USaber>::from_pem(&public).unwrap_err();
//! assert_eq!(error.to_string(), "wrong parameter set: expected uSaber, but the key is for Saber");
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! # Two ways to read
//!
//! [`DecapsulationKey`](crate::DecapsulationKey) and [`EncapsulationKey`](crate::EncapsulationKey)
//! have the traits of the crates `pkcs8` 0.11 and `spki` 0.8, which this module exports too. Use
//! those in code that also serves other algorithms. Their errors have no room for a cause of ours: a
//! key of another set is only an unknown identifier. The keys' own `from_der` and `from_pem` read the
//! same input, and return a [`DecodeError`], which names both sets.
//!
//! # The format
//!
//! The algorithm is 1.3.6.1.4.1.22554.5.3.N, with no parameters. A public key's `BIT STRING` holds
//! `SEQUENCE { OCTET STRING pk }`, and a secret key's `OCTET STRING` holds `OCTET STRING sk`. There,
//! pk and sk are the encodings of the NIST submission.
//!
//! | N for the Light, the middle and the Fire set | sets | Bouncy Castle's shared secret |
//! |---|---|---|
//! | 1, 2, 3 | Standard | The first 16 bytes of ours |
//! | 4, 5, 6 | Standard | The first 24 bytes of ours |
//! | 7, 8, 9 | Standard | All 32 bytes |
//! | 10, 11, 12 | uSaber | All 32 bytes |
//! | 13, 14, 15 | 90s | All 32 bytes |
//! | 16, 17, 18 | uSaber-90s | All 32 bytes |
//!
//! All 18 are read, and 7 to 18 are written. A [`SharedSecret`](crate::SharedSecret) always has 32
//! bytes, so **cut it to [`KeyInfo::shared_secret_size`]** if the peer may use 1 to 6.
//!
//! The attributes of a PKCS#8 key are passed over, and so is the spare public key of its version 2.
//! An encrypted key is refused: the feature `encryption` of the crate `pkcs8` adds methods for it
//! to the traits.
//!
//! A PEM text may have any line ends, line lengths and indentation, and other text or blocks around
//! the key. It must hold only one key of the kind that is being read. As in OpenSSL, a block whose
//! lines start with `#` or `//` does not count, but one between `/*` and `*/` does.
//!
//! # Wiping
//!
//! An encoded secret key is wiped when it is dropped, as is every buffer on the way to it or from
//! it, even after an error. The bytes or the text that you read it from are yours to wipe.

mod error;
mod info;
mod keys;
#[cfg(feature = "pem")]
pub(crate) mod pem;

#[cfg(feature = "pem")]
pub use ::pkcs8::LineEnding;
pub use ::pkcs8::spki::AssociatedAlgorithmIdentifier;
pub use ::pkcs8::{AssociatedOid, DecodePrivateKey, DecodePublicKey};
#[cfg(feature = "alloc")]
pub use ::pkcs8::{Document, EncodePrivateKey, EncodePublicKey, SecretDocument};

pub use self::error::DecodeError;
pub use self::info::KeyInfo;
#[cfg(feature = "_files")]
pub(crate) use self::info::{Algorithm, Kind};

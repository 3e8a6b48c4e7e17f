//! Many operations at once, for a server that has a queue of them.
//!
//! Most of an operation is a chain of hashes, which cannot use a wide vector register. A batch runs
//! several operations in step, with one in each lane of that register.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use saber_kem::{Ciphertext, DecapsulationKey, Saber, SharedSecret, batch};
//!
//! // Many keys, and a secret for each.
//! let keys: Vec<DecapsulationKey<Saber>> = batch::generate::<Saber>(100).collect();
//! let sent: Vec<(Ciphertext<Saber>, SharedSecret)> =
//!     batch::encapsulate(keys.iter().map(|dk| dk.encapsulation_key())).collect();
//! let received = batch::decapsulate(keys.iter().zip(sent.iter().map(|(ct, _)| ct)));
//! assert!(received.eq(sent.iter().map(|(_, secret)| secret.clone())));
//!
//! // Many ciphertexts for one key, which is faster still if it is prepared.
//! let server = keys[0].prepare();
//! let ciphertexts = [(); 10].map(|()| server.encapsulation_key().encapsulate().0);
//! let received: Vec<SharedSecret> =
//!     batch::decapsulate(ciphertexts.iter().map(|ct| (&server, ct))).collect();
//! # }
//! ```
//!
//! Each function returns an iterator, and needs no allocator. Its items, and the draws from your
//! generator, are those of the single operations in turn. A wrong ciphertext affects no other, and
//! takes the same time.
//!
//! | engine | operations at once |
//! |---|---|
//! | `avx512`, `avx2+avx512` | 8, or 4 in a debug build |
//! | `avx2` | 4 |
//! | `neon+hybrid`; `neon` on a Neoverse N1 | 3 on Linux and Android |
//! | `neon+sha3` | 2 |
//! | Any other, and every 90s set | 1 |
//!
//! A few operations that are left over run one after another, if that is faster. So a batch of any
//! length is a good way to call the library. Later versions may take more operations at once.
//!
//! # Working ahead
//!
//! The iterator does nothing until you ask for an item. It then takes the inputs of a whole group,
//! makes their draws, and keeps the results until you ask for them. So give it inputs that are
//! already there: one that blocks, as a channel's `iter` does, holds back those before it. Use
//! `try_iter`. If you drop the iterator early, the rest of that group is wiped and lost.
//!
//! # Stack
//!
//! A batch fits in a thread of 256 KB, even in a debug build. `docs/security.md` has the figures. The
//! iterator holds secrets once it has yielded an item, and Rust may leave a copy of whatever you move.
//! Its own `collect` and a `for` loop leave none. Before an adapter such as `map` or `zip`, keep the
//! iterator in a variable and lend it with `by_ref`.

mod jobs;
mod keys;
mod queue;
mod source;

use core::borrow::Borrow;
use core::convert::identity;
use core::marker::PhantomData;

use rand_core::{CryptoRng, TryCryptoRng};

use self::jobs::{Decapsulation, Encapsulation, Generation};
pub use self::keys::{AnyDecapsulationKey, AnyEncapsulationKey};
use self::queue::Queue;
use super::{DecapsulationKey, SharedSecret};
use crate::params::ParameterSet;
use crate::pke::ciphertext::Ciphertext;
use crate::platform::sure;

/// Generates `count` keys from the operating system's randomness. Needs the feature `getrandom`.
///
/// ```
/// assert_eq!(saber_kem::batch::generate::<saber_kem::Saber>(5).count(), 5);
/// ```
///
/// # Panics
/// The iterator panics if the system has no randomness to give. To get an error instead, pass
/// `getrandom::SysRng` to [`try_generate_from_rng`].
#[cfg(feature = "getrandom")]
pub fn generate<P: ParameterSet>(count: usize) -> impl Iterator<Item = DecapsulationKey<P>> {
    Queue::new(generations(count), source::System, sure)
}

/// [`try_generate_from_rng`], for a generator that cannot fail.
///
/// ```
/// # use saber_kem::{Saber, batch};
/// # let mut rng = saber_kem::rand_core::UnwrapErr(getrandom::SysRng);
/// assert_eq!(batch::generate_from_rng::<Saber>(5, &mut rng).count(), 5);
/// ```
pub fn generate_from_rng<P: ParameterSet>(
    count: usize,
    rng: &mut (impl CryptoRng + ?Sized),
) -> impl Iterator<Item = DecapsulationKey<P>> {
    Queue::new(generations(count), rng, sure)
}

/// Generates `count` keys, each with three 32-byte draws from `rng`.
///
/// If a draw fails, its error takes the place of that key. Nothing more is drawn until you ask for the
/// item after it.
///
/// ```
/// # use saber_kem::{Saber, batch};
/// for key in batch::try_generate_from_rng::<Saber, _>(5, &mut getrandom::SysRng) {
///     println!("{:?}", key?.encapsulation_key());
/// }
/// # Ok::<(), getrandom::Error>(())
/// ```
pub fn try_generate_from_rng<P: ParameterSet, R: TryCryptoRng + ?Sized>(
    count: usize,
    rng: &mut R,
) -> impl Iterator<Item = Result<DecapsulationKey<P>, R::Error>> {
    Queue::new(generations(count), rng, identity)
}

/// For each key, makes a fresh secret and the ciphertext that carries it. It takes the operating
/// system's randomness, and needs the feature `getrandom`.
///
/// ```
/// # use saber_kem::{DecapsulationKey, Saber, batch};
/// # let dk = DecapsulationKey::<Saber>::generate();
/// let ek = dk.encapsulation_key().prepare();
/// for (ct, secret) in batch::encapsulate([&ek; 5]) {
///     assert_eq!(dk.decapsulate(&ct), secret);
/// }
/// ```
///
/// # Panics
/// The iterator panics if the system has no randomness to give. To get an error instead, pass
/// `getrandom::SysRng` to [`try_encapsulate_with_rng`].
#[cfg(feature = "getrandom")]
pub fn encapsulate<K: AnyEncapsulationKey>(
    keys: impl IntoIterator<Item = K>,
) -> impl Iterator<Item = (Ciphertext<K::Set>, SharedSecret)> {
    Queue::new(keys.into_iter().map(Encapsulation), source::System, sure)
}

/// [`try_encapsulate_with_rng`], for a generator that cannot fail.
///
/// ```
/// # use saber_kem::{DecapsulationKey, Saber, batch};
/// # let mut rng = saber_kem::rand_core::UnwrapErr(getrandom::SysRng);
/// # let dk = DecapsulationKey::<Saber>::generate_from_rng(&mut rng);
/// for (ct, secret) in batch::encapsulate_with_rng([dk.encapsulation_key(); 5], &mut rng) {
///     assert_eq!(dk.decapsulate(&ct), secret);
/// }
/// ```
pub fn encapsulate_with_rng<K: AnyEncapsulationKey>(
    keys: impl IntoIterator<Item = K>,
    rng: &mut (impl CryptoRng + ?Sized),
) -> impl Iterator<Item = (Ciphertext<K::Set>, SharedSecret)> {
    Queue::new(keys.into_iter().map(Encapsulation), rng, sure)
}

/// For each key, makes a fresh secret and the ciphertext that carries it, with one 32-byte draw from
/// `rng`.
///
/// If a draw fails, its error takes the place of that key's result. Nothing more is drawn until you
/// ask for the item after it.
///
/// ```
/// # use saber_kem::{DecapsulationKey, Saber, batch};
/// # let mut rng = getrandom::SysRng;
/// # let dk = DecapsulationKey::<Saber>::try_generate_from_rng(&mut rng)?;
/// for sent in batch::try_encapsulate_with_rng([dk.encapsulation_key(); 5], &mut rng) {
///     let (ct, secret) = sent?;
///     assert_eq!(dk.decapsulate(&ct), secret);
/// }
/// # Ok::<(), getrandom::Error>(())
/// ```
pub fn try_encapsulate_with_rng<K: AnyEncapsulationKey, R: TryCryptoRng + ?Sized>(
    keys: impl IntoIterator<Item = K>,
    rng: &mut R,
) -> impl Iterator<Item = Result<(Ciphertext<K::Set>, SharedSecret), R::Error>> {
    Queue::new(keys.into_iter().map(Encapsulation), rng, identity)
}

/// For each pair of a key and a ciphertext, recovers the secret that the ciphertext carries. The
/// ciphertexts may be owned or borrowed.
///
/// It cannot fail: see [`DecapsulationKey::decapsulate`].
///
/// ```
/// # use saber_kem::{DecapsulationKey, Saber, Seed, batch};
/// # let dk = DecapsulationKey::<Saber>::from_seed(&Seed::from([1; 96]));
/// # let (ct, sent) = dk.encapsulation_key().encapsulate_deterministic(&[2; 32]);
/// let mut queue = vec![ct; 5];
/// for received in batch::decapsulate(queue.drain(..).map(|ct| (&dk, ct))) {
///     assert_eq!(received, sent);
/// }
/// ```
pub fn decapsulate<K: AnyDecapsulationKey>(
    pairs: impl IntoIterator<Item = (K, impl Borrow<Ciphertext<K::Set>>)>,
) -> impl Iterator<Item = SharedSecret> {
    Queue::new(pairs.into_iter().map(|(key, ct)| Decapsulation(key, ct)), (), sure)
}

fn generations<P>(count: usize) -> impl Iterator<Item = Generation<P>> {
    (0..count).map(|_| Generation(PhantomData))
}

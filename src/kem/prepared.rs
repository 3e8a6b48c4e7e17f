//! Keys with the work that depends only on the key done once.

use core::fmt;

use super::methods::{decapsulation_methods, encapsulation_methods};
use super::scheme::{self, KeyHash};
use super::{DecapsulationKey, DecapsulationKeyBytes, EncapsulationKey, SharedSecret};
use crate::arch::{Engine, for_set, with_engine};
use crate::encoding::{public_bytes, secret};
use crate::hash::{Hashes, Idle, Xof};
use crate::mul::Multiplier;
use crate::params::{ParameterSet, Plain};
use crate::pke::ciphertext::Ciphertext;
use crate::pke::context::with_context;
use crate::pke::operands::{self, PackedSecret};
use crate::pke::transformed::{TransformedPublic, TransformedSecret};
use crate::pke::{frames, layout};
use crate::wipe::{Wiped, scrubbed};

/// What is worked out from a public key.
#[derive(Clone, Copy)]
struct Expanded<P: ParameterSet> {
    /// For the default multiplier.
    transformed: TransformedPublic<P>,
    /// For a caller's multiplier, which is spared the XOF but does its own transforms.
    matrix: P::PackedMatrix,
}

impl<P: ParameterSet> Expanded<P> {
    const ZERO: Self = Self { transformed: TransformedPublic::ZERO, matrix: Plain::ZERO };

    fn load(&mut self, pk: &P::EncapsulationKeyBuffer) {
        let seed_a = layout::public_key::<P>(pk).1;
        with_engine!(|engine| for_set!(P, engine, |engine| {
            engine.hashes().xof(seed_a).read(self.matrix.as_mut(), &mut Idle);
        }));
        self.transform(pk);
    }

    /// Apart from the hashing, so that an unoptimised build does not stack the frames of the two.
    fn transform(&mut self, pk: &P::EncapsulationKeyBuffer) {
        with_context!(P, |cx| self.transformed.load(cx, &self.matrix, pk));
    }
}

/// An [`EncapsulationKey`] made ready for many uses. It encapsulates alike, with the same results.
///
/// It holds the expanded matrix, which makes it 9, 17 or 28 KiB by set: consider a `Box` or an
/// `Arc`. Threads can share it.
///
/// ```
/// # use saber_kem::{DecapsulationKey, Saber};
/// # let mut rng = getrandom::SysRng;
/// # let dk = DecapsulationKey::<Saber>::try_generate_from_rng(&mut rng)?;
/// let ek = dk.encapsulation_key().prepare();
/// for _ in 0..3 {
///     let (ct, secret) = ek.try_encapsulate_with_rng(&mut rng)?;
///     assert_eq!(dk.decapsulate(&ct), secret);
/// }
/// # Ok::<(), getrandom::Error>(())
/// ```
#[derive(Clone)]
pub struct PreparedEncapsulationKey<P: ParameterSet> {
    key: EncapsulationKey<P>,
    pk_hash: [u8; 32],
    expanded: Expanded<P>,
}

impl<P: ParameterSet> EncapsulationKey<P> {
    /// Does the work that depends only on this key. That pays after a few uses.
    ///
    /// ```
    /// # use saber_kem::{DecapsulationKey, Saber, Seed};
    /// # let dk = DecapsulationKey::<Saber>::from_seed(&Seed::from([1; 96]));
    /// # let ek = dk.encapsulation_key();
    /// let prepared = ek.prepare();
    /// assert_eq!(prepared.as_bytes(), ek.as_bytes());
    /// ```
    #[must_use]
    pub fn prepare(&self) -> PreparedEncapsulationKey<P> {
        let mut prepared = PreparedEncapsulationKey::<P>::ZERO;
        prepared.key.0 = self.0;
        with_engine!(|engine| for_set!(P, engine, |engine| {
            engine.hashes().f(self.as_ref(), &mut prepared.pk_hash, &mut Idle);
        }));
        prepared.expanded.load(&self.0);
        prepared
    }
}

impl<P: ParameterSet> PreparedEncapsulationKey<P> {
    const ZERO: Self =
        Self { key: EncapsulationKey(Plain::ZERO), pk_hash: [0; 32], expanded: Expanded::ZERO };

    /// The encoding of the plain key.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    encapsulation_methods!("dk.encapsulation_key().prepare()");

    fn encaps_natively(&self, coins: &[u8; 32], ct: &mut P::CiphertextBuffer, ss: &mut [u8; 32]) {
        let (key, hash) = (&mut &self.expanded.transformed, KeyHash::Known(&self.pk_hash));
        with_context!(P, |cx| scheme::encaps(cx, key, hash, coins, ct, ss));
    }

    fn encaps_on<M: Multiplier>(
        &self,
        multiplier: &mut M,
        coins: &[u8; 32],
        ct: &mut P::CiphertextBuffer,
        ss: &mut [u8; 32],
    ) -> Result<(), M::Error> {
        let key = &mut operands::from_matrix::<P>(&self.expanded.matrix, &self.key.0);
        let hash = KeyHash::Known(&self.pk_hash);
        with_context!(P, multiplier, |cx| scheme::encaps(cx, key, hash, coins, ct, ss))
    }
}

public_bytes!(PreparedEncapsulationKey<P>);

impl<P: ParameterSet> fmt::Debug for PreparedEncapsulationKey<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prepared{:?}", self.key)
    }
}

/// A [`DecapsulationKey`] made ready for many uses. It decapsulates alike, with the same results.
///
/// It holds the expanded matrix and the transformed secret, which makes it 15, 26 or 40 KiB by
/// set: consider a `Box` or an `Arc`. Threads can share it. It is wiped on drop, prints as
/// redacted and compares in constant time.
///
/// ```
/// # use saber_kem::{DecapsulationKey, Saber};
/// # let mut rng = getrandom::SysRng;
/// let server = DecapsulationKey::<Saber>::try_generate_from_rng(&mut rng)?.prepare();
/// for _ in 0..3 {
///     let (ct, sent) = server.encapsulation_key().try_encapsulate_with_rng(&mut rng)?;
///     assert_eq!(server.decapsulate(&ct), sent);
/// }
/// # Ok::<(), getrandom::Error>(())
/// ```
pub struct PreparedDecapsulationKey<P: ParameterSet> {
    key: DecapsulationKey<P>,
    secret: TransformedSecret<P>,
    expanded: Expanded<P>,
}

secret!(PreparedDecapsulationKey<P>, |prepared| prepared.key.fields().as_slices());

impl<P: ParameterSet> DecapsulationKey<P> {
    /// Does the work that depends only on this key. That pays after a few uses.
    ///
    /// ```
    /// # use saber_kem::{DecapsulationKey, Saber, Seed};
    /// # let dk = DecapsulationKey::<Saber>::from_seed(&Seed::from([1; 96]));
    /// # let (ct, _) = dk.encapsulation_key().encapsulate_deterministic(&[2; 32]);
    /// let prepared = dk.prepare();
    /// assert_eq!(prepared.decapsulate(&ct), dk.decapsulate(&ct));
    /// ```
    #[must_use]
    pub fn prepare(&self) -> PreparedDecapsulationKey<P> {
        scrubbed::<frames::Build<(PreparedDecapsulationKey<P>, frames::Nineties<P>)>, _>(|| {
            let mut prepared = PreparedDecapsulationKey::<P>::ZERO;
            let fields = self.fields();
            prepared.key.fields_mut().copy_from(fields);
            prepared.transform_secret();
            prepared.expanded.load(fields.pk);
            prepared
        })
    }
}

impl<P: ParameterSet> Clone for PreparedDecapsulationKey<P> {
    fn clone(&self) -> Self {
        scrubbed::<frames::Build<Self>, _>(|| {
            let mut copy = Self::ZERO;
            copy.key.fields_mut().copy_from(self.key.fields());
            copy.secret.copy_from(&self.secret);
            copy.expanded = self.expanded;
            copy
        })
    }
}

impl<P: ParameterSet> PreparedDecapsulationKey<P> {
    const ZERO: Self = Self {
        key: DecapsulationKey::ZERO,
        secret: TransformedSecret::ZERO,
        expanded: Expanded::ZERO,
    };

    /// In a frame of its own, for the same reason as [`Expanded::transform`].
    fn transform_secret(&mut self) {
        with_context!(P, |cx| self.secret.load(cx, self.key.fields().s));
    }

    /// The public key.
    ///
    /// ```
    /// # use saber_kem::{DecapsulationKey, Saber, Seed};
    /// # let dk = DecapsulationKey::<Saber>::from_seed(&Seed::from([1; 96]));
    /// assert_eq!(dk.prepare().encapsulation_key(), dk.encapsulation_key());
    /// ```
    #[must_use]
    pub fn encapsulation_key(&self) -> &EncapsulationKey<P> {
        self.key.encapsulation_key()
    }

    /// The encoding of the plain key: see [`DecapsulationKey::to_bytes`].
    ///
    /// ```
    /// # use saber_kem::{DecapsulationKey, Saber, Seed};
    /// # let dk = DecapsulationKey::<Saber>::from_seed(&Seed::from([1; 96]));
    /// assert_eq!(dk.prepare().to_bytes(), dk.to_bytes());
    /// ```
    #[must_use]
    pub fn to_bytes(&self) -> DecapsulationKeyBytes<P> {
        self.key.to_bytes()
    }

    decapsulation_methods!("dk.prepare()");

    fn decaps_natively(&self, ct: &Ciphertext<P>) -> SharedSecret {
        let key = &mut &self.expanded.transformed;
        with_context!(P, |cx| scheme::decaps(cx, &self.secret, key, self.key.fields(), &ct.0))
    }

    fn decaps_on<M: Multiplier>(
        &self,
        multiplier: &mut M,
        ct: &Ciphertext<P>,
    ) -> Result<SharedSecret, M::Error> {
        let fields = self.key.fields();
        let key = &mut operands::from_matrix::<P>(&self.expanded.matrix, fields.pk);
        with_context!(P, multiplier, |cx| scheme::decaps(
            cx,
            &PackedSecret(fields.s),
            key,
            fields,
            &ct.0
        ))
    }
}

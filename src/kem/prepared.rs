//! Keys with the work that depends only on the key done once.

use core::fmt;

use zeroize::Zeroize;

use super::expanded::{Expanded, PreparedPublic, PreparedSecret};
use super::methods::{decapsulation_methods, encapsulation_methods, preparation_methods, send};
use super::slot::Prepared;
use super::{DecapsulationKey, DecapsulationKeyBytes, EncapsulationKey, SharedSecret};
use crate::arch::NativeSecret;
use crate::encoding::{public_bytes, secret};
use crate::mul::Multiplier;
use crate::mul::arithmetic::Arithmetic;
use crate::params::{ParameterSet, Width};
use crate::pke::ciphertext::Ciphertext;
use crate::plain::Plain;
use crate::platform::{
    Build, Context, Encrypt, Fast, Nineties, NoProducts, Platform, Public, run, sure,
};
use crate::ring::SecretPoly;
use crate::scheme::layout::{Encoded, Fields};
use crate::scheme::one;
use crate::wipe::Wiped;

/// An [`EncapsulationKey`] made ready for many uses. It encapsulates alike, with the same results.
///
/// It holds the expanded matrix, which makes it 9, 17 or 28 KiB by set. To keep that off the stack,
/// make it with `prepare_in` or `prepare_boxed`. Threads can share it.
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
        run::<Public<P>, _, _>(Fast, |cx| {
            let mut prepared = PreparedEncapsulationKey::<P>::ZERO;
            prepared.load(cx, &self.0);
            prepared
        })
    }

    preparation_methods!(PreparedEncapsulationKey, |self| &self.0);
}

impl<P: ParameterSet> Prepared for PreparedEncapsulationKey<P> {
    const ZERO: Self =
        Self { key: EncapsulationKey(Plain::ZERO), pk_hash: [0; 32], expanded: Expanded::ZERO };

    type Source<'a> = &'a P::EncapsulationKeyBuffer;

    #[cfg(feature = "alloc")]
    fn source(&self) -> Self::Source<'_> {
        &self.key.0
    }

    fn fill(&mut self, pk: Self::Source<'_>) {
        run::<Public<P>, _, _>(Fast, |cx| self.load(cx, pk));
    }

    fn wipe_secrets(&mut self) {}
}

impl<P: ParameterSet> PreparedEncapsulationKey<P> {
    /// The encoding of the plain key.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// The same bytes, as an array of this set's length.
    #[must_use]
    pub fn as_array(&self) -> &P::EncapsulationKeyBuffer {
        self.key.as_array()
    }

    encapsulation_methods!("dk.encapsulation_key().prepare()");

    #[inline(always)]
    fn load(&mut self, cx: &mut Context<P, Fast>, pk: &P::EncapsulationKeyBuffer) {
        self.key.0 = *pk;
        self.expanded.load_and_hash(cx, pk, &mut self.pk_hash);
    }

    pub(super) fn operands(&self) -> PreparedPublic<'_, P> {
        PreparedPublic { pk: &self.key.0, pk_hash: &self.pk_hash, expanded: &self.expanded }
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
/// set, and less on small cores. To keep that off the stack, make it with `prepare_in` or
/// `prepare_boxed`. Threads can share it. It is wiped on drop, prints as redacted and compares in
/// constant time.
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
    s: Wiped<P::Stored<NativeSecret>>,
    expanded: Expanded<P>,
}

secret!(PreparedDecapsulationKey<P>, |prepared| prepared.key.slices());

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
        run::<Build<P, (PreparedDecapsulationKey<P>, Nineties<P>)>, _, _>(Fast, |cx| {
            let mut prepared = PreparedDecapsulationKey::<P>::ZERO;
            prepared.load(cx, self.fields());
            prepared
        })
    }

    preparation_methods!(PreparedDecapsulationKey, |self| self.fields());
}

/// What the transforms and the XOF hold on the stack, when the key itself is elsewhere.
type Loading<P> =
    (<<Fast as Platform>::Arithmetic as Arithmetic>::Scratch, SecretPoly, Nineties<P>);

impl<P: ParameterSet> Prepared for PreparedDecapsulationKey<P> {
    const ZERO: Self =
        Self { key: DecapsulationKey::ZERO, s: Wiped::ZERO, expanded: Expanded::ZERO };

    type Source<'a> = Encoded<'a, P>;

    #[cfg(feature = "alloc")]
    fn source(&self) -> Encoded<'_, P> {
        self.key.fields()
    }

    fn fill(&mut self, fields: Encoded<P>) {
        run::<Build<P, Loading<P>>, _, _>(Fast, |cx| self.load(cx, fields));
    }

    fn wipe_secrets(&mut self) {
        self.key.wipe_secrets();
        self.s.zeroize();
    }
}

impl<P: ParameterSet> Clone for PreparedDecapsulationKey<P> {
    fn clone(&self) -> Self {
        run::<Build<P, Self>, _, _>(NoProducts, |_| {
            let mut copy = Self::ZERO;
            copy.key.fields_mut().copy_from(self.key.fields());
            copy.s.as_mut().copy_from_slice(self.s.as_ref());
            copy.expanded = self.expanded;
            copy
        })
    }
}

impl<P: ParameterSet> PreparedDecapsulationKey<P> {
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

    #[inline(always)]
    fn load(&mut self, cx: &mut Context<P, Fast>, fields: Encoded<P>) {
        self.key.fields_mut().copy_from(fields);
        for (s, packed) in self.s.as_mut().iter_mut().zip(P::Eq::split(fields.s.as_ref()).0) {
            let Ok(()) = cx.load_secret(packed, s);
        }
        self.expanded.load(cx, fields.pk);
    }

    pub(super) fn fields(&self) -> Fields<'_, PreparedSecret<'_, P>, PreparedPublic<'_, P>> {
        let Fields { s, pk, pk_hash, z } = self.key.fields();
        let s = PreparedSecret { packed: s, transformed: self.s.as_ref() };
        Fields { s, pk: PreparedPublic { pk, pk_hash, expanded: &self.expanded }, pk_hash, z }
    }
}

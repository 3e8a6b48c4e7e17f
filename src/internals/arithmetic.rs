//! The multipliers that have no public name.

use core::convert::Infallible;

use crate::arch::{Engine, Native, NativePublic, NativeSecret, Passes, detect};
use crate::mul::arithmetic::{Arithmetic, Preparable, replay};
use crate::mul::ntt32::{Compact, Ntt32};
use crate::params::{Bits, ParameterSet, Width};
use crate::platform::{Fast, Mode, Platform, Secret, Sum};
use crate::ring::{Poly, SecretPoly};

/// Σ aⱼ·sⱼ on the mode's own multiplier, with all three packed mod q. No key or ciphertext can bring
/// a 13-bit public operand to its extremes, so the KEM's own methods cannot test them.
pub fn inner_product<P: ParameterSet, S: Mode>(a: &[u8], s: &[u8], out: &mut [u8], mode: S) {
    use crate::ring::Kernels;

    let size = size_of::<<P::Eq as Width>::Packed>();
    assert!(a.len() == s.len() && P::Eq::split(a).1.is_empty() && out.len() == size);
    let (cx, mut sum, mut s_j) = (
        &mut S::PlatformOfMode::from(mode).start::<P>(),
        Sum::<S::PlatformOfMode>::default(),
        Secret::<S::PlatformOfMode>::default(),
    );
    for (a_j, packed) in P::Eq::split(a).0.iter().zip(P::Eq::split(s).0) {
        let Ok(()) = cx.load_secret(packed, &mut s_j);
        let Ok(()) = cx.add_product::<P::Eq>(&mut sum, a_j, &s_j);
    }
    let out = &mut P::Eq::split_mut(out).0[0];
    let Ok(()) = cx.finish(&mut sum, |kernels, sum| kernels.pack::<P::Eq>(sum, out));
}

/// The engine's multiplier, or one of the two for small cores.
#[derive(Clone, Copy, Debug)]
pub enum Own {
    Engine,
    Ntt32,
    Compact,
}

impl Own {
    /// Σ a·s, where each `a` is packed at `bits` bits.
    #[must_use]
    #[inline]
    pub fn sum(self, bits: usize, terms: &[(&[u8], &SecretPoly)]) -> Poly {
        with_width!(bits, [10 12 13], |W| match self {
            Self::Engine => sum::<W>(detect().multiplier(), terms),
            Self::Ntt32 => sum::<W>(Ntt32(Passes), terms),
            Self::Compact => sum::<W>(Compact(Passes), terms),
        })
    }
}

fn sum<W: Width>(
    mut on: impl Arithmetic<Error = Infallible>,
    terms: &[(&[u8], &SecretPoly)],
) -> Poly {
    let (mut secret, mut sum, mut value) = Default::default();
    for (a, s) in terms {
        assert_eq!(a.len(), size_of::<W::Packed>());
        let Ok(()) = on.transform_secret(s, &mut secret);
        let Ok(()) = on.accumulate_packed::<W>(detect(), &mut sum, &mut replay(a), &secret);
    }
    let Ok(()) = on.finish(&mut sum, &mut value);
    value
}

/// The steps of the engine's multiplier, one by one, on the operands that it holds.
pub struct Steps(<Native as Engine>::Multiplier, NativePublic, NativeSecret, Sum<Fast>);

impl Default for Steps {
    fn default() -> Self {
        let (a, s, sum) = Default::default();
        Self(detect().multiplier(), a, s, sum)
    }
}

impl Steps {
    #[inline]
    pub fn transform_public(&mut self, packed: &[u8; 416]) {
        self.0.transform_stored::<Bits<13>>(detect(), packed, &mut self.1);
    }

    #[inline]
    pub fn transform_secret(&mut self, s: &SecretPoly) {
        let Ok(()) = self.0.transform_secret(s, &mut self.2);
    }

    /// One row, as encryption takes it.
    #[inline]
    pub fn sum(&mut self, products: usize, out: &mut Poly) {
        let Self(multiplier, a, s, sum) = self;
        (0..products).for_each(|_| multiplier.accumulate(sum, a, s));
        let Ok(()) = multiplier.finish(sum, out);
        <Native as Engine>::Multiplier::empty(sum);
    }
}

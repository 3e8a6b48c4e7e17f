//! The step from safe code into an engine's vector kernels.

/// Implements [`Kernels`](crate::ring::Kernels) with the functions of the caller's module `pack`.
///
/// The caller promises that a value of `$engine` proves every CPU feature that those enable.
macro_rules! tuned_kernels {
    (unsafe impl Kernels for $engine:ty) => {
        const _: () = {
            use $crate::params::Width;
            use $crate::ring::{Kernels, Poly, SecretPoly};

            impl Kernels for $engine {
                #[inline]
                fn pack<W: Width>(self, poly: &Poly, packed: &mut W::Packed) {
                    // SAFETY: `self` proves that the CPU has the features.
                    unsafe { pack::pack::<W>(poly, packed) }
                }

                #[inline]
                fn unpack<W: Width>(self, packed: &W::Packed, poly: &mut Poly) {
                    // SAFETY: as above.
                    unsafe { pack::unpack::<W, false>(packed, poly) }
                }

                #[inline]
                fn unpack_centred<W: Width>(self, packed: &W::Packed, poly: &mut Poly) {
                    // SAFETY: as above.
                    unsafe { pack::unpack::<W, true>(packed, poly) }
                }

                #[inline]
                fn sample<Mu: Width>(self, coins: &Mu::Packed, secret: &mut SecretPoly) {
                    // SAFETY: as above.
                    unsafe { pack::sample::<Mu>(coins, secret) }
                }

                #[inline]
                fn difference<W: Width>(self, a: &W::Packed, b: &W::Packed) -> u32 {
                    // SAFETY: as above.
                    unsafe { pack::difference::<W>(a, b) }
                }
            }
        };
    };
}

pub(super) use tuned_kernels;

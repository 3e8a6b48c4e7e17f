//! The storage behind the multipliers' associated types.

use core::fmt;

use zeroize::Zeroize;

use crate::params::Plain;
use crate::wipe::wipe;

/// An operand or a sum in a multiplier's own layout, which is not part of the API.
#[derive(Clone, Copy)]
pub struct Operand<T>(pub(crate) T);

impl<T: Plain> Plain for Operand<T> {
    const ZERO: Self = Self(T::ZERO);
}

impl<T: Plain> Default for Operand<T> {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<T: Plain> Zeroize for Operand<T> {
    #[inline]
    fn zeroize(&mut self) {
        wipe(&mut self.0);
    }
}

impl<T> fmt::Debug for Operand<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Operand(<redacted>)")
    }
}

/// Declares the public type of a multiplier that has no state.
macro_rules! stateless_multiplier {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// ```
        #[doc = concat!("use saber_kem::mul::{", stringify!($name), ", check_conformance};")]
        ///
        #[doc = concat!("let mut multiplier = ", stringify!($name), "::new();")]
        /// assert!(check_conformance::<saber_kem::Saber, _>(&mut multiplier).is_ok());
        /// ```
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        pub struct $name;

        impl $name {
            /// Creates the multiplier.
            #[must_use]
            pub const fn new() -> Self {
                Self
            }
        }
    };
}

/// The operands of a multiplier that works on the coefficients themselves, mod 2^16.
macro_rules! untransformed_operands {
    () => {
        type Public = Operand<[u16; N]>;
        type Secret = Operand<[u16; N]>;
        type Accumulator = Operand<[u16; N]>;
        type Error = Infallible;

        fn transform_public(&mut self, a: &Poly, out: &mut Self::Public) -> Result<(), Infallible> {
            out.0 = a.0;
            Ok(())
        }

        fn transform_secret(
            &mut self,
            s: &SecretPoly,
            out: &mut Self::Secret,
        ) -> Result<(), Infallible> {
            s.write_residues(&mut out.0);
            Ok(())
        }

        fn finish(
            &mut self,
            sum: &mut Self::Accumulator,
            out: &mut Poly,
        ) -> Result<(), Infallible> {
            out.0 = sum.0;
            Ok(())
        }
    };
}

pub(super) use {stateless_multiplier, untransformed_operands};

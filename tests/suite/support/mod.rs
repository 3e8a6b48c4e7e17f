//! What the tests share.

pub mod backend;
pub mod drbg;
pub mod rsp;

use saber_kem::{DecapsulationKey, ParameterSet, Seed};

/// A fixed key, whose three seeds all differ.
pub fn key<P: ParameterSet>() -> DecapsulationKey<P> {
    DecapsulationKey::from_seed(&Seed::from(std::array::from_fn(|i| i as u8)))
}

/// Makes a test of each `$test::<P>()`, for each set.
macro_rules! for_each_set {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            $(#[$attribute])*
            fn lightsaber() {
                super::$test::<saber_kem::LightSaber>();
            }

            #[test]
            $(#[$attribute])*
            fn saber() {
                super::$test::<saber_kem::Saber>();
            }

            #[test]
            $(#[$attribute])*
            fn firesaber() {
                super::$test::<saber_kem::FireSaber>();
            }
        }
    )*};
}

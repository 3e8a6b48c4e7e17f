//! What the tests share.

pub mod backend;
// The oracle's, by path, as these tests also run without that feature.
#[path = "../../../src/oracle/drbg.rs"]
pub mod drbg;
#[cfg(target_os = "linux")]
pub mod guarded;
pub mod rsp;

use saber_kem::{DecapsulationKey, FireSaber, LightSaber, ParameterSet, Saber, Seed};

/// A parameter set, with buffers for it. They are not zero, so an operation must overwrite them.
pub trait Set: ParameterSet {
    const EMPTY_KEY: Self::DecapsulationKeyBuffer;
    const EMPTY_CIPHERTEXT: Self::CiphertextBuffer;
    const EMPTY_PUBLIC_KEY: Self::EncapsulationKeyBuffer;
}

macro_rules! sets {
    ($($set:ident)*) => {$(
        impl Set for $set {
            const EMPTY_KEY: Self::DecapsulationKeyBuffer = [0xEE; _];
            const EMPTY_CIPHERTEXT: Self::CiphertextBuffer = [0xEE; _];
            const EMPTY_PUBLIC_KEY: Self::EncapsulationKeyBuffer = [0xEE; _];
        }
    )*};
}

sets!(LightSaber Saber FireSaber);

/// A fixed key, whose three seeds all differ.
pub fn key<P: ParameterSet>() -> DecapsulationKey<P> {
    DecapsulationKey::from_seed(&Seed::from(std::array::from_fn(|i| i as u8)))
}

/// Copies memory, whether or not the compiler thinks that it is in use. It calls nothing, so it
/// leaves the dead stack as it is.
///
/// # Safety
/// `out.len()` bytes from `start` must be mapped.
#[inline(always)]
pub unsafe fn snapshot(start: *const u8, out: &mut [u8]) {
    for (i, byte) in out.iter_mut().enumerate() {
        // SAFETY: the caller's promise. The read is volatile, so it is made as written.
        *byte = unsafe { start.wrapping_add(i).read_volatile() };
    }
}

pub fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|window| window == needle)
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

//! For this project's own tests, fuzzers and benchmarks. It is not part of the API.
//!
//! Each function runs on the engine in use, and panics if an operand has the wrong length.

#![allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_panics_doc,
    reason = "hidden"
)]

/// Evaluates `$body` with `$W` as the width of `$bits` bits, which is one of `$known`.
macro_rules! with_width {
    ($bits:expr, [$($known:literal)*], |$W:ident| $body:expr) => {
        match $bits {
            $($known => {
                type $W = crate::params::Bits<$known>;
                $body
            })*
            other => panic!("nothing has {other} bits here"),
        }
    };
}

mod arithmetic;
mod kernels;

use core::sync::atomic::Ordering::Relaxed;

pub use self::arithmetic::{Own, Steps, inner_product};
pub use self::kernels::{Hashing, difference, pack, permutations, sample, unpack};
use crate::arch::TOP_LEVEL;
#[cfg(feature = "_drbg")]
pub use crate::drbg::Drbg;

/// Makes every later operation of this process run on the engine called `name`. If this CPU and
/// build have no such engine, it returns `false` and restores the best one.
///
/// A prepared key works only on the engine that prepared it.
#[must_use]
pub fn use_engine(name: &str) -> bool {
    (0..=TOP_LEVEL).chain([u8::MAX]).any(|level| {
        crate::simd::LEVEL.store(level, Relaxed);
        crate::engine_name() == name
    })
}

/// The names of the engines that this CPU and build have, from the plainest to the best.
pub fn engines() -> impl Iterator<Item = &'static str> {
    use crate::arch::{Engine, Native};

    let name = |level| Native::detect(level).name();
    (0..=TOP_LEVEL).filter(move |&level| level == 0 || name(level) != name(level - 1)).map(name)
}

/// Compares the NTT's assembly, if this build has any, with the definition on which its bounds are
/// proved. Returns whether it has.
///
/// # Panics
/// If they differ.
#[must_use]
pub fn check_ntt_assembly() -> bool {
    #[cfg(saber_dsp)]
    crate::mul::ntt32::comparison::assert_is_long::<crate::arch::Passes>();
    cfg!(saber_dsp)
}

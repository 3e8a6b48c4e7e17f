//! The engines, and the choice between them. All of the library's `unsafe` is below this module.

#[cfg(saber_avx2)]
#[expect(unsafe_code, reason = "vector instructions that are found at run time")]
mod avx2;
#[cfg(saber_avx2)]
mod keccak;
#[cfg(test)]
mod tests;
#[cfg(saber_avx2)]
mod unrolled;

use crate::hash::{Hashes, Serial};
use crate::mul::ntt16::{Lanes, Ntt16, PortableLanes};
use crate::ring::Kernels;

/// All that the scheme asks of a platform: kernels, hashes and a default multiplier.
///
/// A value of the type proves that the CPU can run it.
pub(crate) trait Engine: Kernels {
    type Hashes: Hashes;
    type Lanes: Lanes<Short = i16, Long = i32>;

    fn name(self) -> &'static str;

    fn hashes(self) -> Self::Hashes;

    fn multiplier(self) -> Ntt16<Self::Lanes>;
}

/// The engine in safe Rust, for every CPU.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Kernels for Portable {}

impl Engine for Portable {
    type Hashes = Serial;
    type Lanes = PortableLanes;

    fn name(self) -> &'static str {
        "portable"
    }

    #[inline]
    fn hashes(self) -> Serial {
        Serial
    }

    #[inline]
    fn multiplier(self) -> Ntt16<PortableLanes> {
        Ntt16(PortableLanes)
    }
}

pub(crate) enum Detected {
    #[cfg(saber_avx2)]
    Avx2(avx2::Avx2Engine),
    Portable(Portable),
}

#[inline]
pub(crate) fn detect() -> Detected {
    #[cfg(saber_avx2)]
    if let Some(engine) = avx2::Avx2Engine::detect() {
        return Detected::Avx2(engine);
    }
    Detected::Portable(Portable)
}

/// Every engine that this build has and this CPU can run.
#[cfg(test)]
pub(crate) fn available() -> impl Iterator<Item = Detected> {
    let engines = [Detected::Portable(Portable)].into_iter();
    #[cfg(saber_avx2)]
    let engines = engines.chain(avx2::Avx2Engine::available().map(Detected::Avx2));
    engines
}

/// Checks the CPU once, and evaluates `$body` with `$engine` bound to the best engine for it.
macro_rules! with_engine {
    (|$engine:ident| $body:expr) => {
        $crate::arch::with_engine!($crate::arch::detect(), |$engine| $body)
    };
    ($detected:expr, |$engine:ident| $body:expr) => {
        match $detected {
            #[cfg(saber_avx2)]
            $crate::arch::Detected::Avx2($engine) => $body,
            $crate::arch::Detected::Portable($engine) => $body,
        }
    };
}

pub(crate) use with_engine;

/// The name of the engine that runs on this CPU, for logs and bug reports.
///
/// | name | where |
/// |---|---|
/// | `avx2` | x86-64 with AVX2, BMI1 and BMI2 |
/// | `avx2+avx512` | the same engine where AVX-512VL is there too, and runs its Keccak |
/// | `portable` | everywhere else |
///
/// Later versions may add names. All engines give the same bytes. To force the portable one, build
/// with `RUSTFLAGS='--cfg saber_engine="portable"'`; `saber_engine="avx2"` rules out AVX-512.
///
/// ```
/// println!("Saber runs on the {} engine", saber_kem::engine_name());
/// ```
#[must_use]
pub fn engine_name() -> &'static str {
    with_engine!(|engine| engine.name())
}

//! The engine for x86-64 with AVX2, BMI1 and BMI2.

mod cpu;
mod keccak;
mod lanes;
mod pack;
mod registers;

use self::cpu::{Avx2, Avx512};
use super::Engine;
use super::tuned_kernels::tuned_kernels;
use crate::hash::paired::Paired;
use crate::mul::ntt16::Ntt16;

#[derive(Clone, Copy)]
pub(crate) struct Avx2Engine {
    avx2: Avx2,
    /// Only Keccak uses it.
    avx512: Option<Avx512>,
}

impl Avx2Engine {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        Some(Self { avx2: Avx2::detect()?, avx512: Avx512::detect() })
    }

    /// The engine without AVX-512 and with it, as far as this CPU can run them.
    #[cfg(test)]
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let plain = Avx2::detect().map(|avx2| Self { avx2, avx512: None });
        plain.into_iter().chain(Self::detect().filter(|engine| engine.avx512.is_some()))
    }
}

impl Engine for Avx2Engine {
    type Hashes = Paired<Self>;
    type Multiplier = Ntt16<Avx2>;

    fn name(self) -> &'static str {
        if self.avx512.is_some() { "avx2+avx512" } else { "avx2" }
    }

    #[inline]
    fn hashes(self) -> Paired<Self> {
        Paired(self)
    }

    #[inline]
    fn multiplier(self) -> Ntt16<Avx2> {
        Ntt16::new(self.avx2)
    }
}

// SAFETY: its field `avx2` proves that the CPU has AVX2.
tuned_kernels!(unsafe impl Kernels for Avx2Engine);

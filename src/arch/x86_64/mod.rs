//! The engines for x86-64. Without AVX2, BMI1 and BMI2 they fall back on the portable kernels.

mod avx2;
mod avx512;
mod cpu;
mod guard;
mod keccak;
mod registers;
mod steps;
mod wide_keccak;

use self::cpu::{Avx2, Avx512, keeps_its_clock};
pub(crate) use self::guard::Guard;
use super::Engine;
use super::tuned_kernels::tuned_kernels;
use crate::hash::paired::Paired;
use crate::mul::ntt16::Ntt16;

/// It is one byte, so that each kernel's choice is one comparison.
#[derive(Clone, Copy)]
pub(crate) enum X86Engine {
    Portable,
    Avx2(Avx2),
    /// AVX-512 for Keccak alone, which has no multiply to lower the clock.
    Mixed(Avx2, Avx512),
    /// AVX-512 for the NTT, packing and sampling too.
    Wide(Avx2, Avx512),
}

impl X86Engine {
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(avx2) | Self::Mixed(avx2, _) | Self::Wide(avx2, _) => Some(avx2),
        }
    }

    #[inline(always)]
    fn avx512(self) -> Option<Avx512> {
        match self {
            Self::Portable | Self::Avx2(_) => None,
            Self::Mixed(_, avx512) | Self::Wide(_, avx512) => Some(avx512),
        }
    }
}

impl Engine for X86Engine {
    type Hasher = Paired<Self>;
    type Multiplier = Ntt16<Self>;

    /// Levels 2 and 3 take no notice of the clock, so that the checks try both on one CPU.
    #[inline]
    fn detect(level: u8) -> Self {
        let Some(avx2) = Avx2::detect().filter(|_| level > 0) else { return Self::Portable };
        let Some(avx512) = Avx512::detect().filter(|_| level > 1) else { return Self::Avx2(avx2) };
        let is_wide = match level {
            2 | 3 => level == 3,
            _ if cfg!(saber_engine = "avx2+avx512") => false,
            _ => cfg!(saber_engine = "avx512") || keeps_its_clock(),
        };
        if is_wide { Self::Wide(avx2, avx512) } else { Self::Mixed(avx2, avx512) }
    }

    /// A batch gains far more than a lower clock takes.
    #[inline(always)]
    fn for_batches(self) -> Self {
        if let Self::Mixed(avx2, avx512) = self { Self::Wide(avx2, avx512) } else { self }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2(_) => "avx2",
            Self::Mixed(..) => "avx2+avx512",
            Self::Wide(..) => "avx512",
        }
    }

    #[inline(always)]
    fn hasher(self) -> Paired<Self> {
        Paired::new(self)
    }

    #[inline(always)]
    fn multiplier(self) -> Self::Multiplier {
        Ntt16::new(self)
    }
}

// SAFETY: `Wide` holds the proof that the CPU has AVX-512BW, and `avx2` gives that of AVX2.
tuned_kernels!(unsafe impl Kernels for X86Engine, |engine| {
    avx512::pack, if matches!(engine, X86Engine::Wide(..));
    avx2::pack, if engine.avx2().is_some();
});

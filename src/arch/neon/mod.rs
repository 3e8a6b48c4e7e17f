//! The engine for little-endian AArch64.

mod cpu;
mod keccak;
mod lanes;
mod pack;

use core::arch::aarch64::{int8x16_t, int16x8_t, int32x4_t, int64x2_t, uint8x16_t, uint16x8_t};

use self::cpu::{Neon, Sha3};
use super::Engine;
use super::tuned_kernels::tuned_kernels;
use super::vector::vectors;
use crate::hash::paired::Paired;
use crate::mul::ntt16::{Ntt16, Row, WideRow};

vectors!(int8x16_t: [i8; 16]);
vectors!(uint8x16_t: [u8; 16]);
vectors!(uint16x8_t: [u16; 8]);
vectors!(int64x2_t: [i64; 2]);
vectors!([int16x8_t; 2]: [u16; 16], Row);
vectors!([int32x4_t; 2]: WideRow);

#[derive(Clone, Copy)]
pub(crate) struct NeonEngine {
    neon: Neon,
    /// Only Keccak uses it.
    sha3: Option<Sha3>,
}

impl NeonEngine {
    #[inline]
    pub(super) fn detect() -> Self {
        Self { neon: Neon::PRESENT, sha3: Sha3::detect() }
    }

    /// The engine without the SHA3 extension and with it, as far as this CPU can run them.
    #[cfg(test)]
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let best = Self::detect();
        [Self { sha3: None, ..best }].into_iter().chain(best.sha3.map(|_| best))
    }
}

impl Engine for NeonEngine {
    type Hashes = Paired<Self>;
    type Multiplier = Ntt16<Neon>;

    fn name(self) -> &'static str {
        if self.sha3.is_some() { "neon+sha3" } else { "neon" }
    }

    #[inline]
    fn hashes(self) -> Paired<Self> {
        Paired(self)
    }

    #[inline]
    fn multiplier(self) -> Ntt16<Neon> {
        Ntt16::new(self.neon)
    }
}

// SAFETY: its field `neon` proves that the CPU has NEON.
tuned_kernels!(unsafe impl Kernels for NeonEngine);

//! The engine for little-endian AArch64.

mod cpu;
mod design;
mod guard;
mod keccak;
mod lanes;
mod pack;

use core::arch::aarch64::{int8x16_t, int16x8_t, int32x4_t, int64x2_t, uint8x16_t, uint16x8_t};

use self::cpu::Neon;
pub(crate) use self::guard::Guard;
use self::keccak::Permutations;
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
    keccak: Permutations,
}

impl Engine for NeonEngine {
    type Hasher = Paired<Self>;
    type Multiplier = Ntt16<Neon>;

    #[inline]
    fn detect(level: u8) -> Self {
        Self { neon: Neon::PRESENT, keccak: Permutations::detect(level) }
    }

    fn name(self) -> &'static str {
        match self.keccak {
            Permutations::Scalar | Permutations::Plain => "neon",
            Permutations::Hybrid(_) => "neon+hybrid",
            Permutations::Sha3(_) => "neon+sha3",
        }
    }

    #[inline(always)]
    fn hasher(self) -> Paired<Self> {
        Paired::new(self)
    }

    #[inline(always)]
    fn multiplier(self) -> Ntt16<Neon> {
        Ntt16::new(self.neon)
    }
}

// SAFETY: its field `neon` proves that the CPU has NEON.
tuned_kernels!(unsafe impl Kernels for NeonEngine, |_| { pack, if true; });

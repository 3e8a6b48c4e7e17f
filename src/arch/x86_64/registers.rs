//! The registers of x86-64, and a way to make the compiler use an instruction.

use core::arch::x86_64::{__m128i, __m256i, __m512i};

use crate::arch::vector::vectors;
use crate::mul::ntt16::{Row, WideRow};

vectors!(__m128i: [u8; 16], [i8; 16], [u16; 8], [u64; 2]);
vectors!(__m256i: [u8; 32], [i8; 32], [u16; 16], [u64; 4], [[u8; 8]; 4], Row, WideRow);
vectors!(__m512i: [u8; 64], [u16; 32], [[u16; 16]; 2], [u64; 8], [Row; 2], [WideRow; 2]);
vectors!(__m512i: [[u8; 16]; 4]);

/// A shuffle of bytes that gives the 16-bit lanes 0, 2, 4, 6, 1, 3, 5, 7.
pub(super) const EVENS_FIRST: [u8; 16] = [0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15];

/// LLVM rewrites some intrinsics as generic operations. When it knows something about an operand, it
/// often fails to find the one instruction again, and spends up to seven.
macro_rules! instructions {
    ($feature:literal, $class:ident, $type:ty; $($name:ident = $instruction:literal;)*) => {$(
        #[inline]
        #[target_feature(enable = $feature)]
        pub(crate) fn $name(a: $type, b: $type) -> $type {
            let result;
            // SAFETY: see docs/assembly.md. It touches only the registers that are named.
            unsafe {
                core::arch::asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout($class) result,
                    in($class) a,
                    in($class) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    )*};
}

pub(super) mod ymm {
    instructions! {
        "avx2", ymm_reg, super::__m256i;
        mulhi_signed = "vpmulhw";
        mulhi_unsigned = "vpmulhuw";
        shuffle_bytes = "vpshufb";
    }
}

pub(super) mod zmm {
    use super::__m512i;

    instructions! {
        "avx512bw", zmm_reg, __m512i;
        mulhi_signed = "vpmulhw";
        mulhi_unsigned = "vpmulhuw";
        shuffle_bytes = "vpshufb";
    }

    /// `_mm512_mask_shuffle_epi8`
    #[inline]
    #[target_feature(enable = "avx512bw")]
    pub(crate) fn merge_bytes(mut kept: __m512i, mask: u64, a: __m512i, order: __m512i) -> __m512i {
        // SAFETY: see docs/assembly.md. It touches only the registers that are named.
        unsafe {
            core::arch::asm!(
                "vpshufb {}{{{}}}, {}, {}",
                inout(zmm_reg) kept,
                in(kreg) mask,
                in(zmm_reg) a,
                in(zmm_reg) order,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        kept
    }
}

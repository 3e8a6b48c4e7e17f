//! Arrays as registers, and back.
//!
//! The kernels load and store only through these, by value. So the compiler checks every size,
//! no access can pass the end of a buffer, and none needs alignment.

use core::arch::asm;
use core::arch::x86_64::{__m128i, __m256i};
use core::mem::transmute;

use crate::mul::ntt16::{Row, WideRow};

/// An array of integers that is as large as the register `R`.
pub(super) trait Vector<R>: Copy {
    fn load(self) -> R;

    fn store(register: R) -> Self;
}

macro_rules! vectors {
    ($register:ty: $($array:ty),*) => {$(
        impl Vector<$register> for $array {
            #[inline(always)]
            fn load(self) -> $register {
                // SAFETY: both types are integers with no padding, so every bit pattern is valid.
                unsafe { transmute::<Self, $register>(self) }
            }

            #[inline(always)]
            fn store(register: $register) -> Self {
                // SAFETY: as for `load`.
                unsafe { transmute::<$register, Self>(register) }
            }
        }
    )*};
}

vectors!(__m128i: [u8; 16], [i8; 16], [u16; 8], [u64; 2]);
vectors!(__m256i: [u8; 32], [i8; 32], [u16; 16], Row, WideRow);

// LLVM rewrites the intrinsics for these as generic operations. When it knows something about an
// operand, it often fails to find the one instruction again, and spends up to seven.
macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident = $instruction:literal;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = "avx2")]
        pub(super) fn $name(a: __m256i, b: __m256i) -> __m256i {
            let result;
            // SAFETY: this AVX2 instruction touches only the registers that are named.
            unsafe {
                asm!(
                    concat!($instruction, " {}, {}, {}"),
                    lateout(ymm_reg) result,
                    in(ymm_reg) a,
                    in(ymm_reg) b,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            result
        }
    )*};
}

instructions! {
    /// `_mm256_mulhi_epi16`
    mulhi_signed = "vpmulhw";
    /// `_mm256_mulhi_epu16`
    mulhi_unsigned = "vpmulhuw";
    /// `_mm256_shuffle_epi8`
    shuffle_bytes = "vpshufb";
}

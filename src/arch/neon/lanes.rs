//! The NTT's vector operations in NEON, where a row is two registers.
//!
//! A row of pairs has the first of each pair in one register, and the second in the other.

#[allow(clippy::wildcard_imports, reason = "intrinsics")]
use core::arch::aarch64::*;
use core::arch::asm;

use super::cpu::Neon;
use crate::arch::vector::Vector;
use crate::mul::ntt16::{Factors, Lanes, Modulus, OnePrime, Row, WideRow};
use crate::unrolled::unrolled;

/// Evaluates `$body` for each half of a row, with NEON.
macro_rules! halves {
    ($neon:ident, |$half:ident| $body:expr) => {{
        let _: Neon = $neon;
        // SAFETY: `$neon` proves that the CPU has NEON.
        unsafe { unrolled!($half in [0 1] { $body }) }
    }};
}

impl Lanes for Neon {
    type Short = i16;
    type Long = i32;
    type Span = OnePrime;

    const BLOCKS_HELD: usize = 1;

    #[inline(always)]
    fn load_public(self, row: &mut Row, a: &[u16; 16]) {
        *row = Row::store(a.load());
    }

    #[inline(always)]
    fn load_secret(self, row: &mut Row, s: &[i8; 16]) {
        // SAFETY: `self` proves that the CPU has NEON.
        *row = Row::store(unsafe { [vmovl_s8(vget_low_s8(s.load())), vmovl_high_s8(s.load())] });
    }

    #[inline(always)]
    fn multiply(self, row: &mut Row, by: &Factors, modulus: &Modulus) {
        *row = Row::store(halves!(self, |H| {
            let a = row.load()[H];
            let m = vmulq_s16(a, by.quotient.load()[H]);
            // Both products come doubled, with equal low halves, so halving their difference is
            // exact. Neither saturates, as no constant is −2^15.
            vhsubq_s16(vqdmulhq_s16(a, by.value.load()[H]), vqdmulhq_s16(m, modulus.p.load()[0]))
        }));
    }

    #[inline(always)]
    fn reduce(self, row: &mut Row, modulus: &Modulus) {
        *row = Row::store(halves!(self, |H| {
            let a = row.load()[H];
            vmlsq_s16(a, vqrdmulhq_s16(a, modulus.reciprocal.load()[0]), modulus.p.load()[0])
        }));
    }

    #[inline(always)]
    fn cooley_tukey(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: &Modulus) {
        self.multiply(v, zeta, modulus);
        self.sum_and_difference(u, v);
    }

    #[inline(always)]
    fn gentleman_sande(self, u: &mut Row, v: &mut Row, zeta: &Factors, modulus: &Modulus) {
        self.sum_and_difference(u, v);
        self.multiply(v, zeta, modulus);
    }

    #[inline(always)]
    fn add_pair_products(self, sum: &mut WideRow, a: &Row, b: &Row) {
        let [mut low, mut high] = sum.load();
        unrolled!(H in [0 1] {
            // SAFETY: `self` proves that the CPU has NEON. Only the named registers are touched.
            unsafe {
                // Given the intrinsics, LLVM reorders the sum, and spends an addition on each half.
                asm!(
                    "smlal {low:v}.4s, {a:v}.4h, {b:v}.4h",
                    "smlal2 {high:v}.4s, {a:v}.8h, {b:v}.8h",
                    low = inout(vreg) low,
                    high = inout(vreg) high,
                    a = in(vreg) a.load()[H],
                    b = in(vreg) b.load()[H],
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
        });
        *sum = WideRow::store([low, high]);
    }

    #[inline(always)]
    fn narrow(self, row: &mut Row, wide: [&WideRow; 2], modulus: &Modulus) {
        *row = Row::store(halves!(self, |H| {
            let even = vreinterpretq_s16_s32(wide[0].load()[H]);
            let odd = vreinterpretq_s16_s32(wide[1].load()[H]);
            let m = vmulq_s16(vtrn1q_s16(even, odd), modulus.inverse.load()[0]);
            vsubq_s16(vtrn2q_s16(even, odd), vshrq_n_s16::<1>(vqdmulhq_s16(m, modulus.p.load()[0])))
        }));
    }

    #[inline(always)]
    fn combine(self, out: &mut [u16; 16], low: &Row, high: &Row, radix: i16) {
        *out = Vector::store(halves!(self, |H| vmlaq_n_s16(low.load()[H], high.load()[H], radix)));
    }

    #[inline(always)]
    fn exchange<const BLOCK: usize>(self, a: &mut Row, b: &mut Row) {
        const { assert!(matches!(BLOCK, 8 | 4 | 2)) };
        let (x, y) = (a.load(), b.load());
        let [first, second] = if BLOCK == 8 {
            [[x[0], y[0]], [x[1], y[1]]]
        } else {
            let [low, high] = halves!(self, |H| transpose::<BLOCK>(x[H], y[H]));
            [[low[0], high[0]], [low[1], high[1]]]
        };
        (*a, *b) = (Row::store(first), Row::store(second));
    }

    #[inline(always)]
    fn pair_up(self, a: &mut Row, b: &mut Row) {
        let rows = [a.load(), b.load()];
        *a = Row::store(halves!(self, |H| vuzp1q_s16(rows[H][0], rows[H][1])));
        *b = Row::store(halves!(self, |H| vuzp2q_s16(rows[H][0], rows[H][1])));
    }
}

impl Neon {
    #[inline(always)]
    fn sum_and_difference(self, u: &mut Row, v: &mut Row) {
        let (x, y) = (u.load(), v.load());
        *u = Row::store(halves!(self, |H| vaddq_s16(x[H], y[H])));
        *v = Row::store(halves!(self, |H| vsubq_s16(x[H], y[H])));
    }
}

/// [`Lanes::exchange`], within one register.
#[inline]
#[target_feature(enable = "neon")]
fn transpose<const BLOCK: usize>(a: int16x8_t, b: int16x8_t) -> [int16x8_t; 2] {
    if BLOCK == 4 {
        let (a, b) = (vreinterpretq_s64_s16(a), vreinterpretq_s64_s16(b));
        [vreinterpretq_s16_s64(vtrn1q_s64(a, b)), vreinterpretq_s16_s64(vtrn2q_s64(a, b))]
    } else {
        let (a, b) = (vreinterpretq_s32_s16(a), vreinterpretq_s32_s16(b));
        [vreinterpretq_s16_s32(vtrn1q_s32(a, b)), vreinterpretq_s16_s32(vtrn2q_s32(a, b))]
    }
}

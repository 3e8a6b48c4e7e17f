//! The vector operations that the transform is written in.

use crate::params::Plain;

/// Sixteen 16-bit lanes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[cfg_attr(saber_avx2, repr(align(32)))]
pub(crate) struct Row<T = i16>(pub(crate) [T; 16]);

/// Eight 32-bit lanes. Lane i lies over lanes 2i and 2i + 1 of a [`Row`].
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[cfg_attr(saber_avx2, repr(align(32)))]
pub(crate) struct WideRow<T = i32>(pub(crate) [T; 8]);

impl Plain for Row {
    const ZERO: Self = Self(Plain::ZERO);
}

impl Plain for WideRow {
    const ZERO: Self = Self(Plain::ZERO);
}

/// A prime, with what Montgomery reduction needs.
#[derive(Clone, Copy)]
pub(crate) struct Modulus {
    pub(crate) p: i16,
    /// 1/p mod 2^16
    pub(crate) inverse: i16,
}

/// A constant for each lane, ready for Montgomery multiplication.
#[derive(Clone, Copy)]
pub(crate) struct Factors {
    /// The constant times 2^16 mod p, of magnitude below p/2.
    pub(crate) value: Row,
    /// `value / p` mod 2^16, which saves a multiplication.
    pub(crate) quotient: Row,
}

/// A set of vector instructions. A value of the type proves that the CPU has them.
///
/// Only [`Lanes::combine`] may wrap. For the others, the caller keeps each result within its lane.
pub(crate) trait Lanes: Copy {
    /// A 16-bit lane.
    type Short: Copy + Default;
    /// A 32-bit lane.
    type Long: Copy;

    /// Runs `kernel`, which must be `#[inline(always)]`, with these instructions enabled.
    fn enabled(self, kernel: impl FnOnce(Self));

    /// The representatives mod 2^13 in −4096..4096.
    fn load_public(self, a: &[u16; 16]) -> Row<Self::Short>;

    fn load_secret(self, s: &[i8; 16]) -> Row<Self::Short>;

    fn add(self, a: Row<Self::Short>, b: Row<Self::Short>) -> Row<Self::Short>;

    fn sub(self, a: Row<Self::Short>, b: Row<Self::Short>) -> Row<Self::Short>;

    /// `a` times the constants mod p, of magnitude at most |a · value|/2^16 + p/2.
    fn multiply(self, a: Row<Self::Short>, by: &Factors, modulus: Modulus) -> Row<Self::Short>;

    /// `sum[i] + a[2i]·b[2i] + a[2i + 1]·b[2i + 1]`
    fn add_pair_products(
        self,
        sum: WideRow<Self::Long>,
        a: Row<Self::Short>,
        b: Row<Self::Short>,
    ) -> WideRow<Self::Long>;

    /// x/2^16 mod p, of magnitude at most |x|/2^16 + p/2, for the `even` and the `odd` lanes.
    fn narrow(
        self,
        even: WideRow<Self::Long>,
        odd: WideRow<Self::Long>,
        modulus: Modulus,
    ) -> Row<Self::Short>;

    /// `low + radix · high` mod 2^16
    fn combine(self, low: Row<Self::Short>, high: Row<Self::Short>, radix: i16) -> [u16; 16];

    /// In blocks of `BLOCK` lanes, swaps the odd blocks of `a` with the even blocks of `b`:
    /// `a₀a₁…, b₀b₁…` become `a₀b₀…, a₁b₁…`. It is its own inverse.
    #[inline(always)]
    fn exchange<const BLOCK: usize>(self, [a, b]: [Row<Self::Short>; 2]) -> [Row<Self::Short>; 2] {
        let (mut evens, mut odds) = (a, b);
        for i in 0..16 {
            if i & BLOCK == 0 {
                odds.0[i] = a.0[i + BLOCK];
                evens.0[i + BLOCK] = b.0[i];
            }
        }
        [evens, odds]
    }
}

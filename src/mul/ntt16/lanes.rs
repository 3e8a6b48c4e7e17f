//! The vector operations that the transform is written in.

use core::array::from_fn;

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
    /// `out` is an argument, and not captured, so that the compiler knows that nothing aliases it.
    fn enabled<T>(self, out: &mut T, kernel: impl FnOnce(Self, &mut T));

    /// Takes the representatives mod 2^13 in −4096..4096.
    fn load_public(self, row: &mut Row<Self::Short>, a: &[u16; 16]);

    fn load_secret(self, row: &mut Row<Self::Short>, s: &[i8; 16]);

    /// Multiplies by the constants mod p. The result is at most |row · value|/2^16 + p/2.
    fn multiply(self, row: &mut Row<Self::Short>, by: &Factors, modulus: Modulus);

    /// u, v ← u + ζ·v, u − ζ·v, with the product as in [`Lanes::multiply`].
    fn cooley_tukey(
        self,
        u: &mut Row<Self::Short>,
        v: &mut Row<Self::Short>,
        zeta: &Factors,
        modulus: Modulus,
    );

    /// u, v ← u + v, ζ·(u − v), with the product as in [`Lanes::multiply`].
    fn gentleman_sande(
        self,
        u: &mut Row<Self::Short>,
        v: &mut Row<Self::Short>,
        zeta: &Factors,
        modulus: Modulus,
    );

    /// `sum[i] += a[2i]·b[2i] + a[2i + 1]·b[2i + 1]`
    fn add_pair_products(
        self,
        sum: &mut WideRow<Self::Long>,
        a: &Row<Self::Short>,
        b: &Row<Self::Short>,
    );

    /// Takes x/2^16 mod p, which is at most |x|/2^16 + p/2, into the even lanes from the first wide
    /// row and into the odd lanes from the second.
    fn narrow(self, row: &mut Row<Self::Short>, wide: &[WideRow<Self::Long>; 2], modulus: Modulus);

    /// `out = low + radix · high` mod 2^16
    fn combine(
        self,
        out: &mut [u16; 16],
        low: &Row<Self::Short>,
        high: &Row<Self::Short>,
        radix: i16,
    );

    /// In blocks of `BLOCK` lanes, swaps the odd blocks of `a` with the even blocks of `b`:
    /// `a₀a₁…, b₀b₁…` become `a₀b₀…, a₁b₁…`. It is its own inverse.
    #[inline(never)]
    fn exchange<const BLOCK: usize>(self, a: &mut Row<Self::Short>, b: &mut Row<Self::Short>) {
        let (x, y) = (a.0, b.0);
        a.0 = from_fn(|i| if i & BLOCK == 0 { x[i] } else { y[i ^ BLOCK] });
        b.0 = from_fn(|i| if i & BLOCK == 0 { x[i ^ BLOCK] } else { y[i] });
    }

    /// Gathers the even lanes of both rows into `a`, and the odd lanes into `b`:
    /// `a₀a₁a₂a₃…, b₀b₁b₂b₃…` become `a₀a₂b₀b₂…, a₁a₃b₁b₃…`.
    #[inline(never)]
    fn separate(self, a: &mut Row<Self::Short>, b: &mut Row<Self::Short>) {
        let rows = [a.0, b.0];
        let lane = |i: usize, parity: usize| rows[(i >> 1) & 1][(i & !3) + 2 * (i & 1) + parity];
        a.0 = from_fn(|i| lane(i, 0));
        b.0 = from_fn(|i| lane(i, 1));
    }
}

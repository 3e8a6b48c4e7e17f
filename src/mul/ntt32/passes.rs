//! The inner loops, which depend on how a core multiplies.

use super::tables::{Family, Twiddle};

/// A residue mod x^64 − ω; transformed, 16 leaves of four coefficients.
pub(crate) type Quarter = [i32; 64];

/// The bits in the low half of a split operand of a leaf's product. P is 1 mod 2^15.
pub(super) const DIGIT: u32 = 15;

/// The loops of the transform. `bounds` proves that no result overflows, for either kind.
///
/// A Barrett product of x and c is x·c − q·P, where q estimates x·c/P. Only its low 32 bits are
/// needed, so it may wrap on the way.
pub(crate) trait Passes: Copy {
    /// Whether there are only 32-bit products, of operands split in two. Then q leaves out the
    /// product of the low halves, and a leaf's product is divided by 2^30. Otherwise q is the
    /// rounded high word of x·`quotient`, and a leaf's product is divided by 2^32.
    const SPLIT: bool;

    /// A Barrett product.
    fn multiply(x: i32, by: Twiddle) -> i32;

    /// Two Cooley-Tukey layers on each block of `4·GAP` values, with that block's twiddles.
    fn forward<const GAP: usize, const LEN: usize, const BLOCKS: usize>(
        values: &mut [i32; LEN],
        zetas: &[Family; BLOCKS],
    );

    /// The two Gentleman-Sande layers that undo them, but for a factor 4.
    fn inverse<const GAP: usize, const LEN: usize, const BLOCKS: usize>(
        values: &mut [i32; LEN],
        zetas: &[Family; BLOCKS],
    );

    /// `sum += a·s` mod x^4 − γ for each leaf, with one Montgomery reduction a coefficient.
    #[cfg_attr(not(any(saber_cortex_m, test)), allow(dead_code, reason = "only `Ntt32` uses it"))]
    fn add_leaf_products(sum: &mut Quarter, a: &Quarter, s: &Quarter, gammas: &[Twiddle; 16]);

    /// `a = a·s`, likewise.
    fn multiply_leaves(a: &mut Quarter, s: &Quarter, gammas: &[Twiddle; 16]);
}

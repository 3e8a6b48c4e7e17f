//! The vector operations that the transform is written in.

use super::rows::{Factors, Modulus, Row, WideRow};
use super::span::Span;

/// What one vector of `L` holds: a `T`, or one for each prime.
pub(super) type Of<L, T> = <<L as Lanes>::Span as Span>::Of<T>;
pub(super) type Shorts<L> = Of<L, Row<<L as Lanes>::Short>>;
pub(super) type Longs<L> = Of<L, WideRow<<L as Lanes>::Long>>;
pub(super) type Constants<L> = Of<L, Row>;

/// A set of vector instructions. A value of the type proves that the CPU has them.
///
/// The methods speak of one row. If a vector has two, they do the same to each, and both load the
/// same coefficients.
///
/// A row of pairs has eight. Pair i is lanes 2i and 2i + 1, unless an engine has another order for
/// all three methods that make or use such rows.
///
/// Only [`Lanes::combine`] may wrap. For the others, the caller keeps each result within its lane.
pub(crate) trait Lanes: Copy {
    /// A 16-bit lane.
    type Short: Copy + Default;
    /// A 32-bit lane.
    type Long: Copy + Default;
    type Span: Span;

    /// How many blocks of eight vectors fit in the registers, with room to work: at most 2. So many
    /// take all their layers at once. With 0, each layer is a pass through memory, of butterflies that
    /// do not wait for each other.
    const BLOCKS_HELD: usize = 0;

    /// Runs `kernel`, which must be `#[inline(always)]`, with these instructions enabled. What it
    /// writes to are arguments, and not captured, so that the compiler knows that nothing aliases
    /// them.
    #[inline(never)]
    fn enabled<T, U>(self, a: &mut T, b: &mut U, kernel: impl FnOnce(Self, &mut T, &mut U)) {
        kernel(self, a, b);
    }

    /// Takes coefficients in −4096..4096, as two's complement.
    fn load_public(self, row: &mut Shorts<Self>, a: &[u16; 16]);

    fn load_secret(self, row: &mut Shorts<Self>, s: &[i8; 16]);

    /// Multiplies by the constants mod p. The result is at most |row · value|/2^16 + p/2.
    fn multiply(
        self,
        row: &mut Shorts<Self>,
        by: &Factors<Constants<Self>>,
        modulus: &Modulus<Constants<Self>>,
    );

    /// Subtracts p times the rounded `row · reciprocal / 2^15`. What is left is at most
    /// p/2 + |row · (1 − p · reciprocal/2^15)|.
    fn reduce(self, row: &mut Shorts<Self>, modulus: &Modulus<Constants<Self>>);

    /// u, v ← u + ζ·v, u − ζ·v, with the product as in [`Lanes::multiply`].
    fn cooley_tukey(
        self,
        u: &mut Shorts<Self>,
        v: &mut Shorts<Self>,
        zeta: &Factors<Constants<Self>>,
        modulus: &Modulus<Constants<Self>>,
    );

    /// u, v ← u + v, ζ·(u − v), with the product as in [`Lanes::multiply`].
    fn gentleman_sande(
        self,
        u: &mut Shorts<Self>,
        v: &mut Shorts<Self>,
        zeta: &Factors<Constants<Self>>,
        modulus: &Modulus<Constants<Self>>,
    );

    /// For rows of pairs: `sum[i] += a[i].0 · b[i].0 + a[i].1 · b[i].1`
    fn add_pair_products(self, sum: &mut Longs<Self>, a: &Shorts<Self>, b: &Shorts<Self>);

    /// Takes x/2^16 mod p, which is at most |x|/2^16 + p/2, into the even lanes from the first wide
    /// row and into the odd lanes from the second.
    fn narrow(
        self,
        row: &mut Shorts<Self>,
        wide: [&Longs<Self>; 2],
        modulus: &Modulus<Constants<Self>>,
    );

    /// `out = low + radix · high` mod 2^16
    fn combine(
        self,
        out: &mut Of<Self, [u16; 16]>,
        low: &Shorts<Self>,
        high: &Shorts<Self>,
        radix: i16,
    );

    /// In blocks of `BLOCK` lanes, swaps the odd blocks of `a` with the even blocks of `b`:
    /// `a₀a₁…, b₀b₁…` become `a₀b₀…, a₁b₁…`. It is its own inverse.
    fn exchange<const BLOCK: usize>(self, a: &mut Shorts<Self>, b: &mut Shorts<Self>);

    /// Gathers the first prime's rows of two neighbouring vectors in `a`, and the second's in `b`.
    /// Vectors of one row are like that already.
    #[inline(always)]
    fn by_prime(self, _a: &mut Shorts<Self>, _b: &mut Shorts<Self>) {
        const { assert!(Self::Span::PARTS == 2) };
    }

    /// Makes rows of pairs: `(a[2i], b[2i])` in `a`, and `(a[2i + 1], b[2i + 1])` in `b`.
    #[inline(always)]
    fn pair_up(self, a: &mut Shorts<Self>, b: &mut Shorts<Self>) {
        self.exchange::<1>(a, b);
    }

    /// Makes rows of pairs: of the even lanes of both rows in `a`, and of the odd lanes in `b`.
    /// `a₀a₁a₂a₃…, b₀b₁b₂b₃…` become `a₀a₂b₀b₂…, a₁a₃b₁b₃…`.
    #[inline(always)]
    fn separate(self, a: &mut Shorts<Self>, b: &mut Shorts<Self>) {
        self.exchange::<2>(a, b);
        self.pair_up(a, b);
    }
}

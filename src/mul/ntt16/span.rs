//! How many primes a vector serves at once.

use super::rows::{Both, Row};
use super::tables::{BLOCKS, Block, GARNER, Garner, PRIMES, Prime};

/// A way to divide [`Both`] rows into vectors, with the constants in that form.
pub(crate) trait Span: 'static {
    /// What a vector holds, if a row is a `T`.
    type Of<T: Copy + Default>: Copy + Default;

    /// The vectors that both primes take.
    const PARTS: usize;
    /// By part.
    const PRIMES: &'static [Prime<Self::Of<Row>>];
    /// By part, and then by half.
    const BLOCKS: &'static [Block<Self::Of<Row>>];
    const GARNER: &'static Garner<Self::Of<Row>>;

    fn part<T: Copy + Default>(both: &Both<T>, part: usize) -> &Self::Of<T>;

    fn vectors<T: Copy + Default>(rows: &mut [T]) -> &mut [Self::Of<T>];

    #[inline(always)]
    fn part_mut<T: Copy + Default>(both: &mut Both<T>, part: usize) -> &mut Self::Of<T> {
        &mut Self::vectors(&mut both.0)[part]
    }
}

/// A vector is one row, and the primes take turns.
pub(crate) enum OnePrime {}

impl Span for OnePrime {
    type Of<T: Copy + Default> = T;

    const PARTS: usize = 2;
    const PRIMES: &'static [Prime] = &PRIMES;
    const BLOCKS: &'static [Block] = &BLOCKS;
    const GARNER: &'static Garner = &GARNER;

    #[inline(always)]
    fn part<T: Copy + Default>(both: &Both<T>, part: usize) -> &T {
        &both.0[part]
    }

    #[inline(always)]
    fn vectors<T: Copy + Default>(rows: &mut [T]) -> &mut [T] {
        rows
    }
}

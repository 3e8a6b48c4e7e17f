//! The order in which the rows take layers 2 to 6.
//!
//! After layer 1, each half of the rows is a block that meets no other. If a vector serves one prime,
//! each prime has two blocks of its own. [`BLOCKS_HELD`](Lanes::BLOCKS_HELD) decides whether all the
//! blocks take each layer together, or one or two of them take all the layers in registers.

use core::hint::black_box;

use super::lanes::{Constants, Lanes, Shorts};
use super::rows::{Both, Row};
use super::span::Span;
use super::tables::Block;
use crate::unrolled::unrolled;

/// Where a pair of vectors lies.
#[derive(Clone, Copy)]
pub(super) struct Place<'a, L: Lanes> {
    pub(super) block: &'a Block<Constants<L>>,
    pub(super) half: usize,
    pub(super) part: usize,
    /// Among the block's four pairs.
    pub(super) pair: usize,
}

impl<L: Lanes> Place<'_, L> {
    /// The first pair of the block with this number.
    #[inline(always)]
    pub(super) fn of_block(number: usize) -> Self {
        Self { block: &L::Span::BLOCKS[number], half: number & 1, part: number >> 1, pair: 0 }
    }

    /// Among the polynomial's eight pairs.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        4 * self.half + self.pair
    }
}

type Halves<L> = [[Both<Row<<L as Lanes>::Short>>; 8]];

/// A block in registers. Only constant indices keep it there, and a build for size unrolls no loop.
pub(super) struct Held<'a, L: Lanes>(pub(super) Place<'a, L>, pub(super) [Shorts<L>; 8]);

impl<L: Lanes> Held<'_, L> {
    #[inline(always)]
    pub(super) fn load(halves: &Halves<L>, number: usize) -> Self {
        let at = Place::<L>::of_block(number);
        // With an address that it cannot see through, the compiler keeps the offsets short.
        let (at, rows) = (Place { block: black_box(at.block), ..at }, &halves[at.half]);
        Self(at, unrolled!(J in [0 1 2 3 4 5 6 7] { *L::Span::part(&rows[J], at.part) }))
    }

    #[inline(always)]
    pub(super) fn store(&self, halves: &mut Halves<L>) {
        let (Self(at, vectors), rows) = (self, &mut halves[self.0.half]);
        unrolled!(J in [0 1 2 3 4 5 6 7] { *L::Span::part_mut(&mut rows[J], at.part) = vectors[J] });
    }
}

/// Keeps the compiler from merging two passes, unless it has the registers for all the rows.
#[inline(always)]
pub(super) fn through_memory<L: Lanes>(rows: &mut [Both<Row<L::Short>>]) {
    if L::BLOCKS_HELD < 2 {
        black_box(rows.as_mut_ptr());
    }
}

/// One of the four pairs of rows that are `GAP` apart.
#[cfg_attr(not(saber_unoptimized), inline(always))]
pub(super) fn pair_of<T, const GAP: usize>(rows: &mut [T; 8], pair: usize) -> (&mut T, &mut T) {
    // A build for size would make a call of `split_at_mut`.
    let groups = rows.as_chunks_mut::<GAP>().0.as_chunks_mut().0;
    let [low, high] = &mut groups[pair >> const { GAP.ilog2() }];
    (&mut low[pair & (GAP - 1)], &mut high[pair & (GAP - 1)])
}

/// Runs `$body` on each pair of a [`Held`] block. This and the next are macros because a closure
/// would lack the CPU's features.
macro_rules! pass {
    ($held:ident, $gap:literal, |$at:ident, $u:ident, $v:ident| $body:expr) => {
        unrolled!(PAIR in [0 1 2 3] {
            let ($u, $v) = pair_of::<_, $gap>(&mut $held.1, PAIR);
            let $at = Place { pair: PAIR, ..$held.0 };
            $body;
        })
    };
}

/// Takes every block through the passes. The caller imports the names that it uses.
macro_rules! passes {
    ($lanes:ident, $rows:ident, |$at:ident, $u:ident, $v:ident| $($gap:literal => $body:expr,)*) => {
        let (halves, blocks) = ($rows.as_chunks_mut::<8>().0, 0..$lanes::Span::BLOCKS.len());
        // Without the optimiser, each unrolled pair would take stack of its own.
        if const { $lanes::BLOCKS_HELD == 0 || cfg!(saber_unoptimized) } {
            $(
                for number in blocks.clone() {
                    let first = Place::<$lanes>::of_block(number);
                    for pair in 0..4 {
                        let (u, v) = pair_of::<_, $gap>(&mut halves[first.half], pair);
                        let $u = $lanes::Span::part_mut(u, first.part);
                        let $v = $lanes::Span::part_mut(v, first.part);
                        let $at = Place { pair, ..first };
                        $body;
                    }
                }
                through_memory::<$lanes>(halves.as_flattened_mut());
            )*
        } else if const { $lanes::BLOCKS_HELD == 1 } {
            for number in blocks {
                let mut held = Held::<$lanes>::load(halves, number);
                $(pass!(held, $gap, |$at, $u, $v| $body);)*
                held.store(halves);
            }
        } else {
            const { assert!($lanes::BLOCKS_HELD < 2 || $lanes::Span::BLOCKS.len() == 2) };
            let (mut low, mut high) = (Held::<$lanes>::load(halves, 0), Held::<$lanes>::load(halves, 1));
            $(
                pass!(low, $gap, |$at, $u, $v| $body);
                pass!(high, $gap, |$at, $u, $v| $body);
            )*
            low.store(halves);
            high.store(halves);
        }
    };
}

pub(super) use {pass, passes};

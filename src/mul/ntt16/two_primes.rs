//! Vectors that hold a row of each prime, and the constants laid out for them.

use super::rows::{Both, Factors, Modulus, Row};
use super::span::Span;
use super::tables::{BLOCKS, Block, GARNER, Garner, PRIMES, Prime, Twiddles};

/// The first prime is in the low half of a vector, and the second in the high half.
pub(crate) enum TwoPrimes {}

impl Span for TwoPrimes {
    type Of<T: Copy + Default> = [T; 2];

    const PARTS: usize = 1;
    const PRIMES: &'static [Prime<[Row; 2]>] = &TABLES.primes;
    const BLOCKS: &'static [Block<[Row; 2]>] = &TABLES.blocks;
    const GARNER: &'static Garner<[Row; 2]> = &TABLES.garner;

    #[inline(always)]
    fn part<T: Copy + Default>(both: &Both<T>, _: usize) -> &[T; 2] {
        &both.0
    }

    #[inline(always)]
    fn vectors<T: Copy + Default>(rows: &mut [T]) -> &mut [[T; 2]] {
        rows.as_chunks_mut().0
    }
}

/// Aligned so that no constant crosses a cache line.
#[repr(align(64))]
struct Tables {
    primes: [Prime<[Row; 2]>; 1],
    blocks: [Block<[Row; 2]>; 2],
    garner: Garner<[Row; 2]>,
}

static TABLES: Tables = {
    let ([p1, p2], [low1, high1, low2, high2]) = (&PRIMES, &BLOCKS);
    Tables {
        primes: [Prime {
            modulus: moduli(&p1.modulus, &p2.modulus),
            forward: factors(&p1.forward, &p2.forward),
            inverse: factors(&p1.inverse, &p2.inverse),
        }],
        blocks: [blocks(low1, low2), blocks(high1, high2)],
        // By then a vector holds two rows of one prime.
        garner: Garner {
            modulus: moduli(&GARNER.modulus, &GARNER.modulus),
            inverse: factors(&GARNER.inverse, &GARNER.inverse),
        },
    }
};

const fn blocks(a: &Block, b: &Block) -> Block<[Row; 2]> {
    Block {
        modulus: moduli(&a.modulus, &b.modulus),
        forward: twiddles(&a.forward, &b.forward),
        inverse: twiddles(&a.inverse, &b.inverse),
        scale: factors(&a.scale, &b.scale),
        gamma: each(&a.gamma, &b.gamma),
    }
}

const fn twiddles(a: &Twiddles, b: &Twiddles) -> Twiddles<[Row; 2]> {
    let ([a4, a5, a6], [b4, b5, b6]) = (&a.later, &b.later);
    Twiddles {
        second: each(&a.second, &b.second),
        third: each(&a.third, &b.third),
        later: [each(a4, b4), each(a5, b5), each(a6, b6)],
    }
}

const fn each<const LEN: usize>(
    a: &[Factors; LEN],
    b: &[Factors; LEN],
) -> [Factors<[Row; 2]>; LEN] {
    let (mut both, mut i) = ([factors(&a[0], &b[0]); LEN], 1);
    while i < LEN {
        both[i] = factors(&a[i], &b[i]);
        i += 1;
    }
    both
}

const fn factors(a: &Factors, b: &Factors) -> Factors<[Row; 2]> {
    Factors { value: [a.value, b.value], quotient: [a.quotient, b.quotient] }
}

const fn moduli(a: &Modulus, b: &Modulus) -> Modulus<[Row; 2]> {
    Modulus {
        p: [a.p, b.p],
        inverse: [a.inverse, b.inverse],
        reciprocal: [a.reciprocal, b.reciprocal],
    }
}

//! The radix-2 multi-path delay commutator: eight butterflies in a line, two samples a cycle.
//!
//! A polynomial enters in 128 cycles, as the pairs (c, c + 128). It leaves in 128 cycles, as places
//! (2c, 2c + 1) of its bit-reversed transform. The next may follow with no gap.

use core::{array, mem};

use super::solinas::{LATENCY, Multiplier, adjust};
use crate::mul::modular::{inverse, pow};
use crate::oracle::models::ntt::{LAYERS, P23, PAIRS, centre, powers};
use crate::oracle::prelude::*;
use crate::params::N;

/// The paper's root of x^256 + 1.
pub(super) const ZETA: i64 = 1_239_911;

const _: () = assert!(pow(ZETA, N as i64, P23) == P23 - 1, "ζ^256 must be −1");

/// [`powers`] mod q, as signed residues.
pub(super) const fn rom<const LEN: usize>(scale: i64, root: i64) -> [i32; LEN] {
    let powers = powers::<LEN>(scale, root, P23);
    let mut rom = [0; LEN];
    let mut k = 0;
    while k < LEN {
        rom[k] = centre(powers[k], P23) as i32;
        k += 1;
    }
    rom
}

/// The negacyclic transform: block b of stage n has entry 2^n + b.
const FORWARD: [i32; N] = rom(1, ZETA);

/// The cyclic transform by 1/ω, where ω = ζ²: block b of any stage has entry b.
const INVERSE: [i32; PAIRS] = rom(1, inverse(ZETA * ZETA, P23));

/// What a pair of samples belongs to. Traces show these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tag {
    #[default]
    Empty = 0,
    Secret = 1,
    Public = 2,
    Inverse = 3,
}

/// The upper and the lower path.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    pub(super) tag: Tag,
    pub(super) samples: [i32; 2],
}

/// A shift register.
pub(super) struct Delay<T> {
    cells: Vec<T>,
    oldest: usize,
}

impl<T: Copy + Default> Delay<T> {
    /// `cycles` is a power of two.
    pub(super) fn new(cycles: usize) -> Self {
        Self { cells: vec![T::default(); cycles], oldest: 0 }
    }

    /// Takes in `value`, and gives what its last cell held before the edge.
    pub(super) fn clock(&mut self, value: T) -> T {
        let out = mem::replace(&mut self.cells[self.oldest], value);
        self.oldest = (self.oldest + 1) & (self.cells.len() - 1);
        out
    }

    /// Cell 0 has the newest value.
    pub(super) fn cell(&self, k: usize) -> T {
        self.cells[(self.oldest + self.cells.len() - 1 - k) % self.cells.len()]
    }
}

/// A counter of the pairs that pass one point, mod 128.
#[derive(Clone, Copy, Default)]
pub(super) struct Position(pub(super) usize);

impl Position {
    /// The position, within its polynomial, of the pair that is passing.
    pub(super) fn clock(&mut self, tag: Tag) -> usize {
        let position = self.0;
        self.0 = (position + usize::from(tag != Tag::Empty)) % PAIRS;
        position
    }
}

/// A Cooley-Tukey butterfly: (u, v) becomes (u + w·v, u − w·v).
pub(super) struct Butterfly {
    pub(super) position: Position,
    pub(super) multiplier: Multiplier,
    /// Keeps u level with w·v.
    pub(super) bypass: Delay<(Tag, i32)>,
    pub(super) output: Pair,
}

impl Butterfly {
    fn new() -> Self {
        Self {
            position: Position::default(),
            multiplier: Multiplier::default(),
            bypass: Delay::new(LATENCY),
            output: Pair::default(),
        }
    }

    fn clock(&mut self, stage: usize, Pair { tag, samples: [u, v] }: Pair) -> Pair {
        let block = self.position.clock(tag) / (PAIRS >> stage);
        let w = if tag == Tag::Inverse { INVERSE[block] } else { FORWARD[(1 << stage) + block] };
        let product = self.multiplier.clock(w, v);
        let (tag, u) = self.bypass.clock((tag, u));
        mem::replace(
            &mut self.output,
            Pair { tag, samples: [u + product, u - product].map(adjust) },
        )
    }
}

/// Re-pairs samples that were 2·`distance` apart, so that they are `distance` apart.
pub(super) struct Commutator {
    distance: usize,
    position: Position,
    /// Before the switch. The tag travels with it.
    pub(super) lower: Delay<(Tag, i32)>,
    /// After the switch.
    pub(super) upper: Delay<i32>,
}

impl Commutator {
    fn new(distance: usize) -> Self {
        let (lower, upper) = (Delay::new(distance), Delay::new(distance));
        Self { distance, position: Position::default(), lower, upper }
    }

    pub(super) fn is_crossed(&self) -> bool {
        self.position.0 & self.distance != 0
    }

    fn clock(&mut self, Pair { tag, samples: [upper, lower] }: Pair) -> Pair {
        let is_crossed = self.is_crossed();
        self.position.clock(tag);
        let (tag, lower) = self.lower.clock((tag, lower));
        let (upper, lower) = if is_crossed { (lower, upper) } else { (upper, lower) };
        Pair { tag, samples: [self.upper.clock(upper), lower] }
    }
}

pub(super) struct Pipeline {
    pub(super) butterflies: [Butterfly; LAYERS],
    /// Commutator n follows butterfly n, and delays by 64 / 2^n.
    pub(super) commutators: [Commutator; LAYERS - 1],
}

impl Default for Pipeline {
    fn default() -> Self {
        Self {
            butterflies: array::from_fn(|_| Butterfly::new()),
            commutators: array::from_fn(|stage| Commutator::new(PAIRS >> (stage + 1))),
        }
    }
}

impl Pipeline {
    /// Takes in `pair`, and gives what the last butterfly's output held before the edge.
    pub(super) fn clock(&mut self, mut pair: Pair) -> Pair {
        for (stage, butterfly) in self.butterflies.iter_mut().enumerate() {
            pair = butterfly.clock(stage, pair);
            if let Some(commutator) = self.commutators.get_mut(stage) {
                pair = commutator.clock(pair);
            }
        }
        pair
    }

    /// Where cell `k` is, when the 127 cells of one path's delay lines are laid end to end.
    pub(super) fn delay_cell(&self, k: usize) -> (&Commutator, usize) {
        let stage = (LAYERS - 2) - (PAIRS - 1 - k).ilog2() as usize;
        (&self.commutators[stage], k - (PAIRS - (PAIRS >> stage)))
    }
}

//! Keccak on AArch64, and which permutations suit which core. `docs/performance.md` has the figures.

mod pair;
#[cfg(saber_scalar_assembly)]
mod scalar;
mod schedule;
mod vector;

#[cfg(saber_scalar_assembly)]
use self::scalar::permute as permute_one;
use self::vector::{MIXED, SHA3};
use super::NeonEngine;
use super::cpu::Sha3;
use super::design::Design;
#[cfg(not(saber_scalar_assembly))]
use crate::arch::keccak::compiled as permute_one;
use crate::hash::paired::{Keccak, State};
use crate::hash::wide::{LANES, Permutation, Shape, States, WideKeccak, Word, hash};

#[derive(Clone, Copy)]
pub(super) enum Permutations {
    /// One state at a time, in general registers.
    Scalar,
    /// The same, but a batch has two more states beside it, in plain NEON.
    Plain,
    /// One state in general registers, two in a mixture of SHA3 instructions and plain ones, and
    /// three in both.
    Hybrid(Sha3),
    /// One state or two, in SHA3 instructions alone.
    Sha3(Sha3),
}

impl Permutations {
    /// Level 1 has the other use of the SHA3 extension, so that the checks try both on one CPU.
    #[inline]
    pub(super) fn detect(level: u8) -> Self {
        let design = Design::detect();
        let prefers_hybrid = cfg!(saber_engine = "neon+hybrid")
            || (design != Design::Other && !cfg!(saber_engine = "neon+sha3"));
        match Sha3::detect().filter(|_| level > 0) {
            Some(sha3) if prefers_hybrid == (level > 1) => Self::Hybrid(sha3),
            Some(sha3) => Self::Sha3(sha3),
            None if design == Design::NeoverseN1 && cfg!(saber_scalar_assembly) => Self::Plain,
            None => Self::Scalar,
        }
    }
}

impl Keccak for NeonEngine {
    #[inline]
    fn has_two_lanes(self) -> bool {
        matches!(self.keccak, Permutations::Hybrid(_) | Permutations::Sha3(_))
    }

    /// It is not inlined, so that the assembly is in the library, and not in each crate that uses it.
    #[inline(never)]
    fn permute(self, state: &mut State, other: Option<&mut State>) {
        debug_assert!(other.is_none() || self.has_two_lanes());
        match (self.keccak, other) {
            (Permutations::Sha3(sha3), other) => pair::permute::<SHA3>(sha3, state, other),
            (Permutations::Hybrid(sha3), other @ Some(_)) => {
                pair::permute::<MIXED>(sha3, state, other);
            }
            _ => permute_one(state),
        }
    }
}

impl WideKeccak for NeonEngine {
    #[inline]
    fn lanes(self) -> usize {
        match self.keccak {
            Permutations::Scalar => 1,
            Permutations::Sha3(_) => 2,
            Permutations::Plain | Permutations::Hybrid(_) => LANES,
        }
    }

    /// Three states take as long when one is idle, and then the single operations are faster.
    #[inline]
    fn fewest(self) -> usize {
        self.lanes().max(2)
    }

    #[inline]
    fn hash(self, shape: Shape, buffers: &mut [&mut [Word]]) {
        hash(self, shape, buffers);
    }
}

impl Permutation<LANES> for NeonEngine {
    #[inline(never)]
    fn permute_all(self, states: &mut States) {
        match self.keccak {
            Permutations::Scalar => unreachable!("it has one lane"),
            #[cfg(not(saber_scalar_assembly))]
            Permutations::Plain => unreachable!("it needs the assembly"),
            #[cfg(saber_scalar_assembly)]
            Permutations::Plain => scalar::permute_three(None, states),
            #[cfg(saber_scalar_assembly)]
            Permutations::Hybrid(sha3) => scalar::permute_three(Some(sha3), states),
            #[cfg(not(saber_scalar_assembly))]
            Permutations::Hybrid(sha3) => pair::permute_two::<MIXED>(sha3, states),
            Permutations::Sha3(sha3) => pair::permute_two::<SHA3>(sha3, states),
        }
    }
}

#[cfg(all(test, saber_scalar_assembly))]
mod tests {
    use core::array::from_fn;

    use super::*;
    use crate::arch::keccak::compiled;

    /// `permute` must permute the first `count` of three states, and leave the others.
    fn check(count: usize, permute: impl Fn(&mut [State; 3])) {
        let mut states = from_fn(|state| [state as u64; 25]);
        let mut expected = states;
        for _ in 0..3 {
            permute(&mut states);
            expected[..count].iter_mut().for_each(compiled);
            assert_eq!(states, expected);
        }
    }

    fn check_batch(count: usize, permute: impl Fn(&mut States)) {
        check(count, |states| {
            let mut batch = States(from_fn(|i| states.map(|state| state[i])));
            permute(&mut batch);
            *states = from_fn(|state| batch.0.map(|word| word[state]));
        });
    }

    /// It includes those that only other systems choose: the compiled one, and a batch's mixed pair.
    #[test]
    fn all_permutations_agree() {
        check(1, |[a, ..]| scalar::permute(a));
        check_batch(3, |states| scalar::permute_three(None, states));
        let Some(sha3) = Sha3::detect() else { return };
        check(1, |[a, ..]| pair::permute::<SHA3>(sha3, a, None));
        check(2, |[a, b, _]| pair::permute::<SHA3>(sha3, a, Some(b)));
        check(2, |[a, b, _]| pair::permute::<MIXED>(sha3, a, Some(b)));
        check_batch(2, |states| pair::permute_two::<SHA3>(sha3, states));
        check_batch(2, |states| pair::permute_two::<MIXED>(sha3, states));
        check_batch(3, |states| scalar::permute_three(Some(sha3), states));
    }
}

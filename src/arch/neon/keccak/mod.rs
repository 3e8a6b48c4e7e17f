//! Keccak on AArch64: two states with the SHA3 extension, or else one in general-purpose registers.

mod scalar;
mod schedule;
mod sha3;

use super::NeonEngine;
use crate::arch::keccak::{Scalar, permute};
use crate::arch::keccak_tables::ROUND_CONSTANTS;
use crate::hash::paired::Keccak;
use crate::hash::{Background, State};

/// These systems may walk the stack from x29 at any instruction, and `scalar` keeps data there.
const RESERVES_X29: bool = cfg!(any(target_vendor = "apple", windows));

impl Keccak for NeonEngine {
    #[inline]
    fn permute(self, state: &mut State, beside: &mut impl Background) {
        match self.sha3 {
            // SAFETY: `self.sha3` proves that the CPU has the extension.
            Some(_) => unsafe { sha3::permute(state, beside.next_state()) },
            None if RESERVES_X29 => compiled(state),
            None => scalar::permute(state, &ROUND_CONSTANTS),
        }
    }
}

#[inline(never)]
fn compiled(state: &mut State) {
    permute(Scalar, state);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Linux runs only the assembly, which the vectors check.
    #[test]
    fn the_compiled_permutation_agrees_with_the_assembly() {
        let (mut first, mut second) = ([0; 25], [0; 25]);
        for _ in 0..3 {
            compiled(&mut first);
            scalar::permute(&mut second, &ROUND_CONSTANTS);
            assert_eq!(first, second);
        }
    }
}

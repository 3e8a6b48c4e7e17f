//! Keccak on AArch64: two states with the SHA3 extension, or else one in general-purpose registers.

mod scalar;
mod schedule;
mod sha3;

use super::NeonEngine;
use crate::arch::keccak_tables::ROUND_CONSTANTS;
use crate::hash::paired::Keccak;
use crate::hash::{Background, State};

impl Keccak for NeonEngine {
    #[inline]
    fn permute(self, state: &mut State, beside: &mut impl Background) {
        if self.sha3.is_none() {
            return scalar::permute(state, &ROUND_CONSTANTS);
        }
        // SAFETY: `self.sha3` proves that the CPU has the extension.
        unsafe { sha3::permute(state, beside.next_state()) }
    }
}

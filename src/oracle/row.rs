//! One inner product: the job that a hardware multiplier is given.

use zeroize::Zeroize;

use super::prelude::*;
use crate::params::N;

/// The largest magnitude of a secret coefficient in any set.
pub const MAX_MAGNITUDE: u8 = 5;

/// The most products in one sum, in any set.
pub const MAX_TERMS: usize = 4;

/// The operands of Σ a\[j\]·s\[j\]: from one to [`MAX_TERMS`] of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// Coefficients below 2^13.
    pub a: Vec<[u16; N]>,
    /// Sign-magnitude nibbles, as hardware holds them: bit 3 is the sign, so 0x8 is a second zero.
    /// No magnitude exceeds [`MAX_MAGNITUDE`].
    pub s: Vec<[u8; N]>,
}

impl Drop for Row {
    fn drop(&mut self) {
        self.s.zeroize();
    }
}

/// The sign-magnitude nibble of `c`, which is in −7..=7.
pub const fn sign_magnitude(c: i8) -> u8 {
    let sign = c >> 7;
    ((c ^ sign).wrapping_sub(sign) as u8 & 7) | (sign as u8 & 8)
}

/// The value of a sign-magnitude nibble.
pub const fn signed(nibble: u8) -> i8 {
    let sign = ((nibble << 4) as i8) >> 7;
    ((nibble & 7) as i8 ^ sign).wrapping_sub(sign)
}

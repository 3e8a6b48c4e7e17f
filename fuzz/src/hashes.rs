//! F, straight from the crates of its two functions.

use sha2::{Digest, Sha256};
use sha3::Sha3_256;

/// SHA-256 in a 90s set, and SHA3-256 in any other.
#[must_use]
pub fn f(is_nineties: bool, input: &[u8]) -> [u8; 32] {
    if is_nineties { Sha256::digest(input) } else { Sha3_256::digest(input) }.into()
}

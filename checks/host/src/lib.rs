//! What the programs share.

use saber_kem::{Ciphertext, ParameterSet};

/// The program's one argument, a number.
///
/// # Panics
/// If it is missing or is no number. `meaning` says what it should be.
#[must_use]
pub fn argument(meaning: &str) -> usize {
    let number = std::env::args().nth(1).and_then(|text| text.parse().ok());
    number.filter(|&number| number > 0).unwrap_or_else(|| panic!("give {meaning}"))
}

/// `ct`, with the low bit of one byte flipped.
///
/// # Panics
/// If it has no such byte.
#[must_use]
pub fn altered<P: ParameterSet>(ct: &Ciphertext<P>, byte: usize) -> Ciphertext<P> {
    let mut bytes = ct.as_ref().to_vec();
    bytes[byte] ^= 1;
    bytes[..].try_into().expect("the length is the same")
}

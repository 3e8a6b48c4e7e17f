//! Randomness from a caller's generator.

use rand_core::TryCryptoRng;

use crate::wipe::Wiped;

/// Makes `DRAWS` separate draws of 32 bytes. NIST's test generator changes state after each draw,
/// so one long draw would give other bytes.
#[inline]
pub(crate) fn draw<const DRAWS: usize, R: TryCryptoRng + ?Sized>(
    rng: &mut R,
) -> Result<Wiped<[[u8; 32]; DRAWS]>, R::Error> {
    let mut coins = Wiped::<[[u8; 32]; DRAWS]>::ZERO;
    for draw in &mut *coins {
        rng.try_fill_bytes(draw)?;
    }
    Ok(coins)
}

/// As [`draw`], from the operating system. Its draws have no boundaries, so one call makes them all.
///
/// # Panics
/// If the system has no randomness to give.
#[cfg(feature = "getrandom")]
#[inline]
pub(crate) fn from_system<const DRAWS: usize>() -> Wiped<[[u8; 32]; DRAWS]> {
    let mut coins = Wiped::<[[u8; 32]; DRAWS]>::ZERO;
    if let Err(cause) = getrandom::fill(coins.as_flattened_mut()) {
        panic!("the system's random number generator failed: {cause}");
    }
    coins
}

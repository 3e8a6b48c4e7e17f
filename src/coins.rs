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

/// The operating system's generator, which panics if it fails.
#[cfg(feature = "getrandom")]
pub(crate) fn system() -> impl rand_core::CryptoRng {
    rand_core::UnwrapErr(getrandom::SysRng)
}

//! Where a value that depends on a secret becomes public, on purpose.

use subtle::Choice;

/// Makes `verdict` fit to branch on.
#[cfg(not(saber_taint))]
#[inline(always)]
pub(crate) fn declassify(verdict: Choice) -> bool {
    verdict.into()
}

/// The same, and tells the project's Valgrind harness, which alone sets this `cfg`.
#[cfg(saber_taint)]
pub(crate) fn declassify(verdict: Choice) -> bool {
    // SAFETY: `checks/probe` defines it as a safe function with this signature.
    unsafe extern "Rust" {
        safe fn saber_declassify(bytes: &mut [u8]);
    }

    let mut bit = [verdict.unwrap_u8()];
    saber_declassify(&mut bit);
    bit == [1]
}

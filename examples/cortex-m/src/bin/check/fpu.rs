//! The FPU's registers, where there are any.

/// Runs `operation` with a pattern in every register, and says whether it is still there.
#[cfg(target_abi = "eabihf")]
pub fn is_untouched_by(operation: impl FnOnce()) -> bool {
    use core::arch::asm;

    const PATTERN: [u32; 32] = [0x5AA5_C33C; 32];
    let mut after = [0; 32];
    // SAFETY: each instruction moves the 128 bytes of its array. This firmware has no floating
    // point, so the compiler keeps nothing in these registers.
    unsafe {
        asm!("vldm {}, {{s0-s31}}", in(reg) &PATTERN, options(nostack));
        operation();
        asm!("vstm {}, {{s0-s31}}", in(reg) &raw mut after, options(nostack));
    }
    after == PATTERN
}

/// On this ABI the compiler does not use the FPU, and it is switched off: a use would fault.
#[cfg(not(target_abi = "eabihf"))]
pub fn is_untouched_by(operation: impl FnOnce()) -> bool {
    operation();
    true
}

//! Tells Valgrind's memcheck what is secret.
//!
//! It reports a branch or an address that depends on "undefined" memory, and follows that memory
//! through every computation. Outside Valgrind these functions do nothing.

const MAKE_UNDEFINED: usize = 0x4D43_0001;
const MAKE_DEFINED: usize = 0x4D43_0002;

pub fn classify(bytes: &mut [u8]) {
    request(MAKE_UNDEFINED, bytes);
}

/// The library calls it for the verdict on a key, when it is built with `--cfg saber_taint`.
#[unsafe(export_name = "saber_declassify")]
pub fn declassify(bytes: &mut [u8]) {
    request(MAKE_DEFINED, bytes);
}

#[cfg(target_arch = "x86_64")]
fn request(code: usize, bytes: &mut [u8]) {
    let arguments = [code, bytes.as_mut_ptr().expose_provenance(), bytes.len(), 0, 0, 0];
    // SAFETY: the rotations add up to two whole turns, and the exchange changes nothing. Valgrind
    // knows the sequence, reads the arguments, and answers in rdx.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3; rol rdi, 13; rol rdi, 61; rol rdi, 51; xchg rbx, rbx",
            in("rax") &raw const arguments,
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn request(_: usize, _: &mut [u8]) {}

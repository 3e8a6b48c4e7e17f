//! The control for the old x86-64 CPUs: it runs one instruction of the extension that its argument
//! names, without asking whether the CPU has it.

#![no_std]
#![no_main]

use core::arch::asm;

use probe as _;

#[unsafe(no_mangle)]
extern "Rust" fn run(extension: &str) {
    // SAFETY: each changes only the register that it names, or else ends the program.
    unsafe {
        match extension {
            "avx2" => asm!("vpaddw ymm0, ymm0, ymm0", out("xmm0") _),
            "bmi1" => asm!("andn eax, eax, eax", out("eax") _),
            "bmi2" => asm!("rorx eax, eax, 1", out("eax") _),
            "avx512" => asm!("vprolq xmm0, xmm0, 1", out("xmm0") _),
            _ => panic!("there is no extension {extension}"),
        }
    }
}

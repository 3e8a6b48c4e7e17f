//! The control for the old CPUs: it runs one instruction of the extension that its argument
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
            #[cfg(target_arch = "aarch64")]
            "sha3" => asm!(".arch_extension sha3", "rax1 v0.2d, v0.2d, v0.2d", out("v0") _),
            #[cfg(target_arch = "x86_64")]
            "avx2" => asm!("vpaddw ymm0, ymm0, ymm0", out("xmm0") _),
            #[cfg(target_arch = "x86_64")]
            "bmi1" => asm!("andn eax, eax, eax", out("eax") _),
            #[cfg(target_arch = "x86_64")]
            "bmi2" => asm!("rorx eax, eax, 1", out("eax") _),
            #[cfg(target_arch = "x86_64")]
            "avx512" => asm!("vprolq xmm0, xmm0, 1", out("xmm0") _),
            _ => panic!("there is no extension {extension}"),
        }
    }
}

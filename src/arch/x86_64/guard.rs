//! Clears the registers as an operation ends. `docs/assembly.md` argues that it obeys each ABI.

use core::arch::asm;

// The `keccak` crate and the C library's `memcpy` use what the CPU has, whatever the engine is.
cpufeatures::new!(has_avx, "avx");
cpufeatures::new!(has_avx512, "avx512f", "avx512vl");

/// When dropped, it zeroes every vector register, and the others that a function need not restore.
pub(crate) struct Guard(());

impl Guard {
    #[inline(always)]
    pub(crate) fn enter() -> Self {
        Self(())
    }
}

impl Drop for Guard {
    #[inline(never)]
    fn drop(&mut self) {
        let (has_avx, has_avx512) = (has_avx::get(), has_avx512::get());
        // SAFETY: the CPU has each instruction that runs, and the System V convention lets a
        // function change every register that they write. Where the target's own convention does
        // not, the compiler saves and restores the caller's value.
        unsafe {
            if has_avx512 {
                asm!(
                    ".irp i, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    r"vpxord xmm\i, xmm\i, xmm\i; .endr",
                    r".irp i, 0,1,2,3,4,5,6,7; kxorw k\i, k\i, k\i; .endr",
                    clobber_abi("sysv64"),
                    options(nostack),
                );
            }
            if has_avx {
                asm!("vzeroall", clobber_abi("sysv64"), options(nostack));
            }
            asm!(
                r".irp i, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; xorps xmm\i, xmm\i; .endr",
                r".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d; xor \r, \r; .endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
    }
}

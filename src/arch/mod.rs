//! The engines, and the choice between them. All of the library's `unsafe` is in this folder.

#[cfg(saber_cortex_m)]
#[allow(unsafe_code, reason = "assembly")]
mod cortex_m;
#[cfg(any(saber_vectors, feature = "oracle"))]
pub(crate) mod keccak;
#[cfg(any(saber_vectors, saber_single_sponge, test, feature = "oracle"))]
mod keccak_tables;
#[cfg(saber_neon)]
#[expect(unsafe_code, reason = "vector instructions, of which some are found at run time")]
mod neon;
#[cfg(not(saber_small_core))]
mod portable;
#[cfg(any(saber_scalar32, test))]
mod scalar32;
#[cfg(saber_vectors)]
mod shuffles;
#[cfg_attr(saber_taint, expect(unsafe_code, reason = "a call to the checker"))]
mod taint;
#[cfg(test)]
mod tests;
#[cfg(saber_vectors)]
mod tuned_kernels;
#[cfg(saber_vectors)]
mod vector;
#[cfg(saber_avx2)]
#[expect(unsafe_code, reason = "vector instructions that are found at run time")]
mod x86_64;

// `Baseline` is the engine that every CPU of the target can run, and `Native` the best one.
#[cfg(saber_cortex_m)]
pub(crate) use self::cortex_m::{CortexM as Baseline, Passes};
#[cfg(saber_neon)]
pub(crate) use self::neon::{Guard, NeonEngine as Native};
#[cfg(not(saber_small_core))]
pub(crate) use self::portable::{Passes, Portable as Baseline};
#[cfg(test)]
pub(crate) use self::scalar32::highs::Highs;
#[cfg(saber_scalar32)]
#[cfg_attr(saber_no_multiply, allow(unused_imports, reason = "only the checks want `Passes`"))]
pub(crate) use self::scalar32::{Passes, Scalar32 as Baseline};
pub(crate) use self::taint::declassify;
#[cfg(saber_avx2)]
pub(crate) use self::x86_64::{Guard, X86Engine as Native};
use crate::hash::Hasher;
use crate::mul::arithmetic::{Arithmetic, Preparable};
use crate::ring::Kernels;

#[cfg(not(saber_vectors))]
pub(crate) type Native = Baseline;
pub(crate) type NativeHasher = <Native as Engine>::Hasher;
pub(crate) type NativePublic = <<Native as Engine>::Multiplier as Preparable>::Public;
pub(crate) type NativeSecret = <<Native as Engine>::Multiplier as Arithmetic>::Secret;

/// The multiplier that keeps the least in memory.
#[cfg(not(saber_no_multiply))]
pub(crate) type Frugal = crate::mul::ntt32::Compact<Passes>;
#[cfg(saber_no_multiply)]
pub(crate) type Frugal = <Baseline as Engine>::Multiplier;

#[inline(always)]
pub(crate) fn frugal() -> Frugal {
    #[cfg(not(saber_no_multiply))]
    return crate::mul::ntt32::Compact(Passes);
    #[cfg(saber_no_multiply)]
    Baseline.multiplier()
}

/// The code for one kind of CPU: its kernels, its Keccak and its default multiplier.
///
/// A value says which of that kind's extensions this CPU has, and each kernel looks at it. So the
/// scheme above is compiled only once.
pub(crate) trait Engine: Kernels {
    type Hasher: Hasher;
    type Multiplier: Preparable;

    /// The best engine for this CPU that is at most `level` steps above the plainest.
    fn detect(level: u8) -> Self;

    /// The engine that a batch runs on. It reads the same prepared keys.
    #[cfg(saber_vectors)]
    #[inline(always)]
    fn for_batches(self) -> Self {
        self
    }

    fn name(self) -> &'static str;

    fn hasher(self) -> Self::Hasher;

    fn multiplier(self) -> Self::Multiplier;
}

/// The checks try every level of [`Engine::detect`] up to this one.
#[cfg(any(feature = "_internals", all(test, saber_vectors)))]
pub(crate) const TOP_LEVEL: u8 = 3;

/// The best engine for this CPU.
#[inline]
pub(crate) fn detect() -> Native {
    Native::detect(crate::simd::level())
}

/// Other targets have no vector registers in use, or no assembly to clear them with.
#[cfg(not(saber_vectors))]
pub(crate) struct Guard;

#[cfg(not(saber_vectors))]
impl Guard {
    #[inline(always)]
    pub(crate) fn enter() -> Self {
        Self
    }
}

/// The name of the engine that runs on this CPU, for logs and bug reports.
///
/// | name | where |
/// |---|---|
/// | `avx2` | x86-64 with AVX2, BMI1 and BMI2 |
/// | `avx512` | x86-64 with AVX-512, on Ice Lake, Zen 4 and later |
/// | `avx2+avx512` | Skylake and Cascade Lake, which lower their clock for 512-bit work, and so get that in batches only |
/// | `neon` | little-endian AArch64, with 64-bit pointers |
/// | `neon+hybrid` | the same engine on Arm's own cores with the SHA3 extension, which runs a part of its Keccak |
/// | `neon+sha3` | on other cores with that extension, such as Apple's, where it runs all of it |
/// | `cortex-m-dsp` | Cortex-M4 and M7; M33 and later, if the build says that they have the DSP extension |
/// | `cortex-m` | Cortex-M3, and M33 and later |
/// | `cortex-m-baseline` | Cortex-M0, M0+ and M23, and any Cortex-M whose flags rule out the assembly |
/// | `scalar32-mulh` | 32-bit RISC-V with the M extension |
/// | `scalar32-nomul` | 32-bit RISC-V without it |
/// | `scalar32` | Xtensa, and other 32-bit Arm cores if the build has no NEON |
/// | `portable` | everywhere else |
///
/// The SHA3 extension is found on Linux, Android and Apple's systems. Others need
/// `-C target-feature=+sha3`, and their core is taken for Arm's.
///
/// Later versions may add or change names. All engines give the same bytes. To force the portable
/// one, build with `RUSTFLAGS='--cfg saber_engine="portable"'`. The manual's `docs/targets.md` has
/// the other flags that change the engine.
///
/// ```
/// println!("Saber runs on the {} engine", saber_kem::engine_name());
/// ```
#[must_use]
pub fn engine_name() -> &'static str {
    detect().name()
}

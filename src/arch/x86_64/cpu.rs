//! Zero-sized proofs of what the CPU has. Their private field leaves `detect` as the only source.

pub(crate) use crate::simd::Avx2;

cpufeatures::new!(has_avx512, "avx512f", "avx512vl", "avx512bw");
cpufeatures::new!(has_vbmi2, "avx512vbmi2");

/// The CPU and the operating system support AVX-512F, VL and BW, and so AVX2.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        (!cfg!(saber_engine = "avx2") && has_avx512::get()).then_some(Self(()))
    }
}

/// Skylake and Cascade Lake lower their clock after a 512-bit multiply, which slows the caller's
/// other work. Ice Lake, Zen 4 and later CPUs hardly do, and only they have VBMI2.
#[inline]
pub(super) fn keeps_its_clock() -> bool {
    has_vbmi2::get()
}

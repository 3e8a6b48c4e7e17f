//! What the unit tests share.

#[cfg(target_os = "linux")]
#[path = "../tests/suite/support/guarded.rs"]
#[expect(unsafe_code, reason = "it maps pages")]
pub(crate) mod guarded;
#[path = "../tests/support/rsp.rs"]
pub(crate) mod rsp;

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` in every run, unless `PROPTEST_RNG_SEED` asks for others.
pub(crate) fn seeded(cases: u32) -> Config {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0x5ABE5);
    }
    config
}

#[cfg(saber_vectors)]
pub(crate) fn tuned_engines() -> std::vec::Vec<crate::arch::Native> {
    use crate::arch::{Engine, Native, TOP_LEVEL};

    let mut engines: std::vec::Vec<_> = (0..=TOP_LEVEL).map(Native::detect).collect();
    engines.dedup_by_key(|engine| engine.name());
    engines
}

/// Runs `check` with the named multipliers on their plain code, and again on AVX2 if it is there.
pub(crate) fn on_each_level(mut check: impl FnMut()) {
    if cfg!(saber_avx2) {
        crate::simd::THREAD_LEVEL.set(0);
        check();
    }
    crate::simd::THREAD_LEVEL.set(u8::MAX);
    check();
}

/// Evaluates `$body` for each engine that this build has and this CPU can run.
macro_rules! for_each_engine {
    (|$engine:ident| $body:expr) => {
        let $engine = $crate::arch::Baseline;
        $body;
        #[cfg(saber_vectors)]
        for $engine in $crate::testing::tuned_engines() {
            $body;
        }
    };
}

pub(crate) use for_each_engine;

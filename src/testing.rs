//! What the unit tests share.

#[cfg(target_os = "linux")]
#[path = "../tests/suite/support/guarded.rs"]
#[expect(unsafe_code, reason = "it maps pages")]
pub(crate) mod guarded;
#[path = "../tests/suite/support/rsp.rs"]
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

/// Evaluates `$body` for each engine that this build has and this CPU can run.
macro_rules! for_each_engine {
    (|$engine:ident| $body:expr) => {
        for detected in $crate::arch::available() {
            $crate::arch::with_engine!(detected, |$engine| $body);
        }
    };
}

pub(crate) use for_each_engine;

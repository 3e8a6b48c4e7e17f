//! The engines are private, and stay so: this compiles the library's layers into a target.
//!
//! The layers name each other from the crate's root, so a target must `use library::*`.

#![allow(unused, unfulfilled_lint_expectations, reason = "each target runs only a part")]

#[path = "../../../src"]
mod layers {
    pub mod arch;
    pub mod coins;
    pub mod encoding;
    pub mod error;
    pub mod hash;
    pub mod kem;
    pub mod mul;
    pub mod params;
    pub mod pke;
    pub mod ring;
    pub mod wipe;
}

pub(crate) use self::layers::error::{ImportError, OperationError};
pub(crate) use self::layers::kem::EncapsulationKey;
pub(crate) use self::layers::pke::ciphertext::Ciphertext;
pub(crate) use self::layers::*;

/// Evaluates `$body` for the portable engine's multiplier, for that of this CPU's engine, for the
/// named ones, and for the two of small cores.
macro_rules! for_each_multiplier {
    (|$name:ident, $engine:ident, $multiplier:ident| $body:expr) => {{
        use $crate::arch::{self, Baseline, Engine};
        use $crate::mul::ntt32::{Compact, Halves, Ntt32};
        use $crate::mul::{Karatsuba, Ntt24, Schoolbook, ToomCook};

        macro_rules! with {
            ($label:expr, $kernels:expr, $value:expr) => {{
                let ($name, $engine, $multiplier) = ($label, $kernels, &mut $value);
                $body;
            }};
        }
        for detected in [arch::Detected::Baseline(Baseline), arch::detect()] {
            arch::with_engine!(detected, |engine| with!(
                engine.name(),
                engine,
                engine.multiplier()
            ));
        }
        with!("schoolbook", Baseline, Schoolbook::new());
        with!("karatsuba", Baseline, Karatsuba::new());
        with!("toom-cook", Baseline, ToomCook::new());
        with!("ntt24", Baseline, Ntt24::new());
        with!("ntt32", Baseline, Ntt32(Halves));
        with!("compact", Baseline, Compact(Halves));
    }};
}

pub(crate) use for_each_multiplier;

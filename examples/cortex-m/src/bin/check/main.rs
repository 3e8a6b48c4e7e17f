//! Checks every set in both modes against the project's vectors, and measures each operation.
//!
//! Run it with `cargo run --release --bin check`. It reads `../../kats/` from the host, so it works
//! only inside the project. `docs/embedded.md` has the method.

#![no_std]
#![no_main]

mod counter;
mod fpu;
mod interrupts;
mod measure;
mod probe;
mod rsp;
mod vectors;

use cortex_m_rt::entry;
use cortex_m_semihosting::hprintln;
use saber_kem::in_place::{Fast, Mode, SmallStack};
use saber_kem::{FireSaber, LightSaber, ParameterSet, Saber};

use self::probe::Probe;

/// A parameter set, with buffers for it.
trait Set: ParameterSet {
    const LABEL: &str;
    const L: usize;
    const EMPTY_KEY: Self::DecapsulationKeyBuffer;
    const EMPTY_CIPHERTEXT: Self::CiphertextBuffer;
}

macro_rules! sets {
    ($($set:ident $label:literal),*) => {$(
        impl Set for $set {
            const LABEL: &str = $label;
            const L: usize = saber_kem::mul::Bounds::of::<$set>().terms();
            const EMPTY_KEY: Self::DecapsulationKeyBuffer = [0; _];
            const EMPTY_CIPHERTEXT: Self::CiphertextBuffer = [0; _];
        }
    )*};
}

sets!(LightSaber "lightsaber", Saber "saber", FireSaber "firesaber");

#[entry]
fn main() -> ! {
    hprintln!("engine: {}", saber_kem::engine_name());
    let mut probe = Probe::new(cortex_m::Peripherals::take().unwrap().SYST);
    both_modes::<LightSaber>(&mut probe);
    both_modes::<Saber>(&mut probe);
    both_modes::<FireSaber>(&mut probe);
    measure::named_multipliers(&mut probe);
    // A prepared key does not fit the micro:bit.
    if !env!("TARGET").starts_with("thumbv6m") {
        measure::owned_keys(&mut probe);
    }
    hprintln!("all checks passed");
    saber_firmware::exit(true)
}

fn both_modes<P: Set>(probe: &mut Probe) {
    one_mode::<P>(probe, Fast, "fast");
    one_mode::<P>(probe, SmallStack, "small");
}

fn one_mode<P: Set>(probe: &mut Probe, mode: impl Mode, label: &str) {
    vectors::inner_products::<P>(mode);
    vectors::decapsulations::<P>(mode);
    vectors::encapsulations::<P>(mode);
    vectors::accumulated::<P>(mode, 100);
    interrupts::during(probe.timer(), || vectors::accumulated::<P>(mode, 10));
    measure::operations::<P>(probe, mode, label);
}

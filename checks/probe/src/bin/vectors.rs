//! The firmware's vectors, on any target. The argument is the engine that must be in use.
//!
//! Run it in this package's folder: it reads `../../kats/`.

#![no_std]
#![no_main]

#[path = "../../../../examples/cortex-m/src/bin/check/rsp.rs"]
mod rsp;
#[path = "../../../../examples/cortex-m/src/bin/check/set.rs"]
#[expect(dead_code, reason = "the firmware uses the rest")]
mod set;
#[path = "../../../../examples/cortex-m/src/bin/check/vectors.rs"]
mod vectors;

use probe::Secrets;
use probe::system::{HostFile, print};
use saber_kem::in_place::{CiphertextRef, DecapsulationKeyRef, Fast, SmallStack};
use saber_kem::{FireSaber, LightSaber, Saber, Seed};

use self::set::{Set, sets};

#[unsafe(no_mangle)]
extern "Rust" fn run(engine: &str) {
    assert_eq!(saber_kem::engine_name(), engine);
    one_set::<LightSaber>();
    one_set::<Saber>();
    one_set::<FireSaber>();
    // The test suite runs the variants on the other engines.
    #[cfg(target_arch = "arm")]
    variants();
    print(format_args!("the vectors pass on {engine}\n"));
}

macro_rules! variants {
    ($($set:ident)*) => {
        sets!($($set ""),*);

        #[cfg(target_arch = "arm")]
        fn variants() {
            $(both_modes::<saber_kem::$set>();)*
        }
    };
}

variants! {
    ULightSaber USaber UFireSaber
    LightSaber90s Saber90s FireSaber90s ULightSaber90s USaber90s UFireSaber90s
}

fn both_modes<P: Set>() {
    vectors::all::<P>(Fast, 10);
    vectors::all::<P>(SmallStack, 10);
}

fn one_set<P: Set>() {
    both_modes::<P>();
    // The test suite does this for the other engines.
    if saber_kem::engine_name().starts_with("cortex-m") {
        every_altered_byte_is_rejected::<P>();
    }
}

fn every_altered_byte_is_rejected<P: Set>() {
    let (mut secrets, mut sk, mut valid) =
        (Secrets::of_trial(0), P::EMPTY_KEY, P::EMPTY_CIPHERTEXT);
    let dk = DecapsulationKeyRef::<P>::from_seed(&Seed::from(secrets.seed), &mut sk, Fast);
    _ = dk.encapsulation_key().encapsulate_deterministic(&secrets.coins, &mut valid, Fast);
    for byte in 0..P::CIPHERTEXT_SIZE {
        let mut ct = valid;
        ct.as_mut()[byte] ^= 1 << (byte % 8);
        secrets.reject::<P>(ct.as_ref());
        let received = dk.decapsulate(CiphertextRef::new(&ct), Fast);
        assert!(*received.as_bytes() == secrets.received, "{}: byte {byte}", P::NAME);
    }
}

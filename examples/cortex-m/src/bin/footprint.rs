//! One set's four operations and nothing else, so that the size of this image is their flash.
//!
//! It is for `size` and `nm`, and its keys are not random.

#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_rt::entry;
#[cfg(feature = "firesaber")]
use saber_kem::FireSaber as Set;
#[cfg(all(feature = "lightsaber", not(feature = "firesaber")))]
use saber_kem::LightSaber as Set;
#[cfg(not(any(feature = "lightsaber", feature = "firesaber")))]
use saber_kem::Saber as Set;
#[cfg(not(feature = "small-stack"))]
use saber_kem::in_place::Fast as Chosen;
#[cfg(feature = "small-stack")]
use saber_kem::in_place::SmallStack as Chosen;
use saber_kem::in_place::{CiphertextRef, DecapsulationKeyRef, EncapsulationKeyRef};
use saber_kem::mul::{Karatsuba, Schoolbook, ToomCook};
use saber_kem::{ImportError, ParameterSet};

#[path = "check/counter.rs"]
mod counter;

use counter::Counter;

#[entry]
fn main() -> ! {
    loop {
        black_box(operations().is_ok());
    }
}

/// Every input is hidden from the compiler, so that it must keep every check.
fn operations() -> Result<(), ImportError> {
    let (mut buffer, mut ct) = ([0; Set::DECAPSULATION_KEY_SIZE], [0; Set::CIPHERTEXT_SIZE]);
    let rng = &mut Counter(black_box(0));
    let Ok(generated) =
        DecapsulationKeyRef::<Set>::try_generate_from_rng(rng, black_box(&mut buffer), Chosen);

    let ek =
        EncapsulationKeyRef::<Set>::try_from(black_box(generated.encapsulation_key().as_bytes()))?;
    black_box(&ek.try_encapsulate_with_rng(rng, black_box(&mut ct), Chosen));

    let dk = DecapsulationKeyRef::<Set>::try_from(black_box(generated.as_bytes()))?;
    let ct = CiphertextRef::try_from(black_box(&ct[..]))?;
    black_box(&dk.decapsulate(ct, Chosen));

    if cfg!(feature = "named-multipliers") {
        black_box(&dk.decapsulate_with_multiplier(ct, &mut Schoolbook::new()));
        black_box(&dk.decapsulate_with_multiplier(ct, &mut Karatsuba::new()));
        black_box(&dk.decapsulate_with_multiplier(ct, &mut ToomCook::new()));
    }
    Ok(())
}

/// The linker drops this, and all of `core::panicking`, unless something can panic.
#[panic_handler]
#[inline(never)]
fn panic(info: &core::panic::PanicInfo) -> ! {
    loop {
        black_box(info);
    }
}

//! Every public operation that handles a secret, for the three main sets and two variants.
//! The argument is the observer's mode.

#![no_std]
#![no_main]

mod exchange;
mod kinds;
#[path = "../../../../../examples/cortex-m/src/bin/check/set.rs"]
#[expect(dead_code, reason = "the firmware uses the rest")]
mod set;

use probe::Observer;
use saber_kem::in_place::{Fast, SmallStack};
use saber_kem::mul::{Karatsuba, Ntt24, Schoolbook, ToomCook};
use saber_kem::{FireSaber, LightSaber, Saber, ULightSaber90s, USaber};

use self::exchange::Exchange;
use self::set::{Set, sets};

sets!(USaber "usaber", ULightSaber90s "ulightsaber-90s");

#[unsafe(no_mangle)]
extern "Rust" fn run(mode: &str) {
    Observer::run_trials(mode, |observer| {
        one_set::<LightSaber>(observer);
        one_set::<Saber>(observer);
        let exchange = &one_set::<FireSaber>(observer);
        // These differ from the above only in their outermost frames, so one set will do.
        kinds::other_keys_on(observer, exchange, &mut ToomCook::new());
        kinds::small_secrets(observer, exchange);
        // The variants have another sampler and another width, or other hashes too.
        both_modes::<USaber>(observer);
        let exchange = &both_modes::<ULightSaber90s>(observer);
        kinds::owned(observer, exchange);
        kinds::prepared(observer, exchange);
    });
}

#[inline(never)]
fn both_modes<P: Set>(observer: &mut Observer) -> Exchange<P> {
    let exchange = Exchange::<P>::new(observer);
    kinds::borrowed(observer, &exchange, "fast", Fast);
    kinds::borrowed(observer, &exchange, "small", SmallStack);
    exchange
}

#[inline(never)]
fn one_set<P: Set>(observer: &mut Observer) -> Exchange<P> {
    let exchange = both_modes::<P>(observer);
    kinds::owned(observer, &exchange);
    kinds::prepared(observer, &exchange);
    kinds::pke(observer, &exchange);
    kinds::named(observer, &exchange, "schoolbook", &mut Schoolbook::new());
    kinds::named(observer, &exchange, "karatsuba", &mut Karatsuba::new());
    kinds::named(observer, &exchange, "toom-cook", &mut ToomCook::new());
    kinds::named(observer, &exchange, "ntt24", &mut Ntt24::new());
    exchange
}

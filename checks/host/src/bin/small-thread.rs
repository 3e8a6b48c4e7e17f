//! FireSaber, the largest set, in a thread with little stack. An overflow aborts the program.

use std::thread;

use host::argument;
use saber_kem::{DecapsulationKey, FireSaber, PreparedDecapsulationKey, PreparedEncapsulationKey};

type Key = DecapsulationKey<FireSaber>;

fn main() {
    let bytes = argument("the size of the stack, in bytes");
    thread::Builder::new().stack_size(bytes).spawn(exchanges).unwrap().join().unwrap();
    println!("FireSaber runs in {bytes} bytes of stack on {}", saber_kem::engine_name());
}

fn exchanges() {
    let dk = plain_exchange();
    let (ct, sent) = prepared_public(&dk).encapsulate();
    assert_eq!(prepared_secret(&dk).decapsulate(&ct), sent);
}

#[inline(never)]
fn plain_exchange() -> Key {
    let dk = Key::try_from(Key::generate().to_bytes().as_ref()).unwrap();
    let (ct, sent) = dk.encapsulation_key().encapsulate();
    assert_eq!(dk.decapsulate(&ct), sent);
    dk
}

// Prepared keys go in boxes, as their documentation advises.

#[inline(never)]
fn prepared_public(dk: &Key) -> Box<PreparedEncapsulationKey<FireSaber>> {
    Box::new(dk.encapsulation_key().prepare())
}

#[inline(never)]
fn prepared_secret(dk: &Key) -> Box<PreparedDecapsulationKey<FireSaber>> {
    Box::new(dk.prepare())
}

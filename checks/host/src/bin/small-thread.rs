//! FireSaber, the largest set, in a thread with little stack. An overflow aborts the program.
//!
//! A second argument, `in-place` or `by-value`, leaves out all but that way to prepare keys. With
//! `batches`, it runs those instead.

use std::sync::{Arc, Mutex};
use std::{env, thread};

use host::argument;
use saber_kem::{
    DecapsulationKey, FireSaber, KeySlot, PreparedDecapsulationKey, PreparedEncapsulationKey, batch,
};

type Key = DecapsulationKey<FireSaber>;
type Public = PreparedEncapsulationKey<FireSaber>;
type Secret = PreparedDecapsulationKey<FireSaber>;

fn main() {
    let bytes = argument("the size of the stack, in bytes");
    let part = env::args().nth(2).unwrap_or_else(|| "everything".into());
    let work: fn(&Key) = match part.as_str() {
        "everything" => everything,
        "in-place" => in_place,
        "by-value" => by_value,
        "batches" => batches,
        _ => panic!("there is no part {part}"),
    };
    let dk = Key::generate();
    let small = thread::Builder::new().stack_size(bytes);
    thread::scope(|scope| small.spawn_scoped(scope, || work(&dk)).unwrap().join().unwrap());
    println!("FireSaber runs {part} in {bytes} bytes of stack on {}", saber_kem::engine_name());
}

fn everything(dk: &Key) {
    in_place(dk);
    by_value(&plain_exchange());
}

#[inline(never)]
fn plain_exchange() -> Key {
    let dk = Key::try_from(Key::generate().to_bytes().as_ref()).unwrap();
    let (ct, sent) = dk.encapsulation_key().encapsulate();
    assert_eq!(dk.decapsulate(&ct), sent);
    dk
}

#[inline(never)]
fn in_place(dk: &Key) {
    static PUBLIC: Mutex<KeySlot<Public>> = Mutex::new(KeySlot::new());
    static SECRET: Mutex<KeySlot<Secret>> = Mutex::new(KeySlot::new());

    let ek = dk.encapsulation_key();
    exchange(&Arc::new(ek.prepare_boxed()), &Arc::new(dk.prepare_boxed()));
    let (public, secret) = (&mut PUBLIC.lock().unwrap(), &mut SECRET.lock().unwrap());
    exchange(ek.prepare_in(public), dk.prepare_in(secret));
    secret.clear();
}

fn by_value(dk: &Key) {
    exchange(&boxed(|| dk.encapsulation_key().prepare()), &boxed(|| dk.prepare()));
}

/// In a frame of its own, so that only one key is on the stack at a time.
#[inline(never)]
fn boxed<K>(prepare: impl FnOnce() -> K) -> Box<K> {
    Box::new(prepare())
}

#[inline(never)]
fn exchange(ek: &Public, dk: &Secret) {
    let (ct, sent) = ek.encapsulate();
    assert_eq!(dk.decapsulate(&ct), sent);
}

fn batches(_: &Key) {
    // Unoptimised, a loop and an adapter each move the iterator, and so take more than `collect`.
    let mut keys = Vec::<Key>::new();
    for (i, key) in batch::generate(9).enumerate() {
        keys.insert(i, key);
    }
    let sent: Vec<_> = batch::encapsulate(keys.iter().map(Key::encapsulation_key)).collect();
    let received = batch::decapsulate(keys.iter().zip(sent.iter().map(|(ct, _)| ct)));
    assert!(received.eq(sent.iter().map(|(_, secret)| secret.clone())));
}

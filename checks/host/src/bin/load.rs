//! Many exchanges for each standard set, on two threads that share one prepared key.

use std::thread;

use host::{altered, argument};
use saber_kem::{Ciphertext, DecapsulationKey, FireSaber, LightSaber, ParameterSet, Saber, Seed};

fn main() {
    let exchanges = argument("the number of exchanges for each set");
    one_set::<LightSaber>(exchanges);
    one_set::<Saber>(exchanges);
    one_set::<FireSaber>(exchanges);
}

fn one_set<P: ParameterSet>(exchanges: usize) {
    assert_eq!(disagreements::<P>(9, |ct| altered(&ct, 0)), 9, "the control");
    let count = disagreements::<P>(exchanges, |ct| ct);
    println!("{}: {count} disagreements in {exchanges} exchanges", P::NAME);
    assert_eq!(count, 0);
}

/// Each ciphertext passes through `channel`. The coins are the exchange's number, so that a failure
/// can be repeated.
fn disagreements<P: ParameterSet>(
    exchanges: usize,
    channel: fn(Ciphertext<P>) -> Ciphertext<P>,
) -> usize {
    let dk = DecapsulationKey::<P>::from_seed(&Seed::from([1; 96])).prepare();
    let ek = dk.encapsulation_key().prepare();
    let disagrees = |&number: &usize| {
        let mut coins = [0; 32];
        coins[..size_of::<usize>()].copy_from_slice(&number.to_le_bytes());
        let (ct, sent) = ek.encapsulate_deterministic(&coins);
        dk.decapsulate(&channel(ct)) != sent
    };
    thread::scope(|scope| {
        let threads = [0, 1].map(|first| {
            scope.spawn(move || (first..exchanges).step_by(2).filter(disagrees).count())
        });
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    })
}

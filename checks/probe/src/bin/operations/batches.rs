//! Batches. The first item of one runs a whole group.

use core::hint::black_box;
use core::iter::repeat_n;

use kats::Set;
use probe::Observer;
use saber_kem::batch;

use crate::exchange::{Exchange, Replay, assert_received, assert_same};

/// Fills the widest group.
const MOST: usize = 8;
/// Fills a group on every engine without AVX-512, and takes the four lanes of one with it.
const FEW: usize = 4;
/// An observer runs an operation up to three times.
const RUNS: usize = 3;

#[inline(never)]
pub fn all<P: Set>(o: &mut Observer, x: &Exchange<P>) {
    o.subject = [P::NAME, "batch"];
    let count = if saber_kem::engine_name().contains("avx512") { MOST } else { FEW };
    let (seeds, coins) = ([o.secrets.seed; MOST], [o.secrets.coins; MOST]);

    let rngs = &mut [(); RUNS].map(|()| Replay(seeds.as_flattened()));
    let keys = rngs.each_mut().map(|rng| batch::generate_from_rng(count, rng));
    observe(o, "keygen", keys, |_, dk| x.assert_key(&dk));

    let ek = x.dk.encapsulation_key();
    let rngs = &mut [(); RUNS].map(|()| Replay(coins.as_flattened()));
    let sent = rngs.each_mut().map(|rng| batch::encapsulate_with_rng(repeat_n(ek, count), rng));
    observe(o, "encaps", sent, |o, (ct, secret)| x.assert_sent(o, ct, &secret));

    // One lane's ciphertext is valid in some trials only.
    let ciphertext = |lane| if lane == 1 { &x.arrived } else { &x.sent };
    let received = |count| batch::decapsulate((0..count).map(|lane| (&x.dk, ciphertext(lane))));
    let mut lane = 0;
    observe(o, "decaps", [(); RUNS].map(|()| received(count)), |o, secret| {
        if lane == 1 {
            assert_received(o, &secret);
        } else {
            assert_same(secret.as_ref(), &o.secrets.shared);
        }
        lane += 1;
    });

    // Here the iterator is on the stack that is read, and is dropped with its results unread.
    o.observe("drop", &mut |_| {
        black_box(&received(FEW).next());
        if count > FEW {
            black_box(&received(count).next());
        }
    });
}

/// Observes the first item, and checks them all. The iterators lie outside the stack that is read,
/// as they hold public values that differ between trials.
#[inline(never)]
fn observe<T>(
    o: &mut Observer,
    name: &str,
    mut batches: [impl Iterator<Item = T>; RUNS],
    mut check: impl FnMut(&Observer, T),
) {
    let count = batches[0].size_hint().0;
    let mut unused = batches.iter_mut();
    let first = o.observe(name, &mut |_| unused.next().unwrap().next());
    check(o, first.unwrap());
    assert_eq!(batches[0].by_ref().map(|item| check(o, item)).count(), count - 1);
}

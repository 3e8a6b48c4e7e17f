//! A batch gives what the single operations give in turn.

use std::cell::Cell;

use saber_kem::batch::{self, AnyDecapsulationKey, AnyEncapsulationKey};
use saber_kem::rand_core::TryCryptoRng;
use saber_kem::{
    Ciphertext, DecapsulationKey, FnRng, LightSaber, ParameterSet, RngError, SharedSecret,
};

use crate::support::key;

/// A whole group of the widest engine, and one more. Each shorter batch is tried too.
const MOST: usize = 9;

/// Draw i is 32 bytes of i, unless it is among `failing`. `draws` counts them.
pub fn rng<'a>(
    draws: &'a Cell<u8>,
    failing: &'a [u8],
) -> impl TryCryptoRng<Error = RngError<u8>> + 'a {
    draws.set(0);
    FnRng::new(move |out: &mut [u8]| {
        let draw = draws.replace(draws.get() + 1);
        out.copy_from_slice(&[draw; 32]);
        if failing.contains(&draw) { Err(draw) } else { Ok(()) }
    })
}

type Outcome<T> = Result<T, RngError<u8>>;
type Sent<P> = (Ciphertext<P>, SharedSecret);

fn keys_singly<P: ParameterSet>(failing: &[u8]) -> Vec<Outcome<DecapsulationKey<P>>> {
    let draws = &Cell::new(0);
    let rng = &mut rng(draws, failing);
    (0..MOST).map(|_| DecapsulationKey::try_generate_from_rng(rng)).collect()
}

fn sent_singly<P: ParameterSet>(
    keys: &[DecapsulationKey<P>],
    failing: &[u8],
) -> Vec<Outcome<Sent<P>>> {
    let draws = &Cell::new(0);
    let rng = &mut rng(draws, failing);
    keys.iter().map(|dk| dk.encapsulation_key().try_encapsulate_with_rng(rng)).collect()
}

fn check_encapsulation<K: AnyEncapsulationKey + Clone>(
    keys: &[K],
    singly: &[Outcome<Sent<K::Set>>],
) {
    let draws = &Cell::new(0);
    for count in 0..=MOST {
        let rng = &mut rng(draws, &[]);
        let sent = batch::try_encapsulate_with_rng(keys[..count].iter().cloned(), rng);
        assert_eq!(sent.collect::<Vec<_>>(), singly[..count]);
        assert_eq!(usize::from(draws.get()), count);
    }
}

/// In each batch, another ciphertext is altered. Only that lane rejects, with its own key's z.
fn check_decapsulation<K: AnyDecapsulationKey>(
    keys: &[K],
    plain: &[DecapsulationKey<K::Set>],
    sent: &[Outcome<Sent<K::Set>>],
) {
    for count in 0..=MOST {
        for altered in 0..=count {
            let (mut cts, mut expected): (Vec<_>, Vec<_>) =
                sent[..count].iter().map(|sent| sent.clone().unwrap()).unzip();
            if let Some(ct) = cts.get_mut(altered) {
                let mut bytes = ct.as_ref().to_vec();
                bytes[80 * count] ^= 1;
                *ct = bytes[..].try_into().unwrap();
                let rejected = plain[altered].decapsulate(ct);
                assert_ne!(std::mem::replace(&mut expected[altered], rejected.clone()), rejected);
            }
            let received: Vec<_> = batch::decapsulate(keys.iter().copied().zip(&cts)).collect();
            assert_eq!(received, expected, "{altered} of {count}");
        }
    }
}

fn plain_keys<P: ParameterSet>() {
    let (singly, draws) = (keys_singly::<P>(&[]), &Cell::new(0));
    for count in 0..=MOST {
        let keys: Vec<_> = batch::try_generate_from_rng(count, &mut rng(draws, &[])).collect();
        assert_eq!(keys, singly[..count]);
        assert_eq!(usize::from(draws.get()), 3 * count);
    }
    let keys: Vec<_> = singly.into_iter().flatten().collect();
    let sent = sent_singly(&keys, &[]);
    check_encapsulation(
        &keys.iter().map(DecapsulationKey::encapsulation_key).collect::<Vec<_>>(),
        &sent,
    );
    check_decapsulation(&keys.iter().collect::<Vec<_>>(), &keys, &sent);
}

fn prepared_keys<P: ParameterSet>() {
    let keys: Vec<_> = keys_singly::<P>(&[]).into_iter().flatten().collect();
    let sent = sent_singly(&keys, &[]);
    let public: Vec<_> = keys.iter().map(|dk| dk.encapsulation_key().prepare()).collect();
    check_encapsulation(&public.iter().collect::<Vec<_>>(), &sent);
    let secret: Vec<_> = keys.iter().map(DecapsulationKey::prepare).collect();
    check_decapsulation(&secret.iter().collect::<Vec<_>>(), &keys, &sent);
}

// Saber's ciphertext is a whole number of blocks, and FireSaber fills every buffer.
for_sets!([LightSaber Saber FireSaber ULightSaber; LightSaber90s] plain_keys);
for_sets!([Saber] prepared_keys);

#[test]
fn a_failed_draw_takes_the_place_of_its_own_result_and_stops_the_drawing() {
    let (keys, draws) = (vec![key::<LightSaber>(); MOST], &Cell::new(0));
    let public = || keys.iter().map(DecapsulationKey::encapsulation_key);
    for first in 0..3 * MOST as u8 {
        let failing = [first, first + 1, first + 6];
        let all: Vec<_> = batch::try_generate_from_rng(MOST, &mut rng(draws, &failing)).collect();
        assert_eq!(all, keys_singly::<LightSaber>(&failing));
        let all: Vec<_> =
            batch::try_encapsulate_with_rng(public(), &mut rng(draws, &failing)).collect();
        assert_eq!(all, sent_singly(&keys, &failing));

        let failure =
            batch::try_generate_from_rng::<LightSaber, _>(MOST, &mut rng(draws, &failing))
                .find_map(Result::err);
        assert_eq!((failure, draws.get()), (Some(RngError(first)), first + 1));
    }
}

#[test]
fn it_draws_nothing_until_asked_and_knows_its_length() {
    let draws = &Cell::new(0);
    let rng = &mut rng(draws, &[7]);
    let mut keys = batch::try_generate_from_rng::<LightSaber, _>(MOST, rng);
    assert_eq!(draws.get(), 0);
    for left in (1..=MOST).rev() {
        assert_eq!(keys.size_hint(), (left, Some(left)));
        assert!(keys.next().is_some());
    }
    assert!(keys.next().is_none() && keys.next().is_none());
}

#[cfg(feature = "getrandom")]
#[test]
fn the_system_gives_each_lane_its_own_draws() {
    use std::collections::HashSet;

    let keys: Vec<_> = batch::generate::<LightSaber>(MOST).collect();
    let sent: Vec<_> = batch::encapsulate([keys[0].encapsulation_key(); MOST]).collect();
    let mut seen = HashSet::new();
    for (dk, (ct, secret)) in keys.iter().zip(&sent) {
        assert_eq!(&keys[0].decapsulate(ct), secret);
        // These come from r, a, z and the coins.
        let (sk, pk) = (dk.to_bytes(), dk.encapsulation_key().as_bytes());
        let (s, z) = (&sk.as_bytes()[..416], sk.as_bytes().last_chunk::<32>().unwrap());
        for part in [s, pk.last_chunk::<32>().unwrap(), z, secret.as_bytes()] {
            assert!(seen.insert(part.to_vec()));
        }
    }
}

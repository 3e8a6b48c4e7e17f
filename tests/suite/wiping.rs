//! A secret that is dropped leaves nothing behind.

use std::cell::Cell;
use std::fs::read_to_string;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::path::Path;

use saber_kem::pke::{DecryptionKey, Message};
use saber_kem::{DecapsulationKey, KeySlot, LightSaber, ParameterSet, Seed, batch};

use crate::batch::rng;
use crate::support::{contains, key};

/// The bytes that `value` leaves where it was.
fn remains<T>(value: T) -> Vec<u8> {
    let mut slot = MaybeUninit::new(value);
    // SAFETY: the slot holds a value, which is dropped once.
    unsafe { slot.assume_init_drop() };
    bytes_of(&slot)
}

fn bytes_of<T>(place: &T) -> Vec<u8> {
    let start = std::ptr::from_ref(black_box(place)).cast::<u8>();
    // SAFETY: the byte is in the place. The read is volatile, so it is made as written.
    (0..size_of::<T>()).map(|i| unsafe { start.add(i).read_volatile() }).collect()
}

/// Whether they differ in no more than padding could.
fn is_alike(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).filter(|(a, b)| a != b).count() < 32
}

fn dropping_wipes<P: ParameterSet>() {
    let dk = key::<P>();
    let (encoded, (_, ss)) =
        (dk.to_bytes(), dk.encapsulation_key().encapsulate_deterministic(&[1; 32]));
    let (s, z) = (&encoded.as_ref()[..32], &encoded.as_ref()[P::DECAPSULATION_KEY_SIZE - 32..]);
    let public = &dk.encapsulation_key().as_ref()[..32];

    for left in [remains(dk.clone()), remains(dk.prepare())] {
        assert!(contains(&left, public), "the control: what is not wiped is found");
        assert!(!contains(&left, s) && !contains(&left, z));
    }
    // Two keys that differ only in s and z leave the same bytes, so no form of s is among them.
    let mut other = encoded.as_ref().to_vec();
    other[..P::DECAPSULATION_KEY_SIZE - P::ENCAPSULATION_KEY_SIZE - 64].fill(0);
    other[P::DECAPSULATION_KEY_SIZE - 1] ^= 1;
    let other = DecapsulationKey::<P>::try_from(&other[..]).unwrap();
    let [ours, theirs] = [&dk, &other].map(|key| remains(key.prepare()));
    assert!(is_alike(&ours, &theirs));

    // So do slots that held them, once they are dropped, cleared, or filled with one and the same key.
    let mut slots = [const { KeySlot::new() }; 2];
    let other_z = other.to_bytes().as_ref()[P::DECAPSULATION_KEY_SIZE - 32..].to_vec();
    let mut after = |end: &dyn Fn(&mut KeySlot<_>) -> Vec<u8>| {
        dk.prepare_in(&mut slots[0]);
        other.prepare_in(&mut slots[1]);
        let [ours, theirs] = slots.each_mut().map(end);
        is_alike(&ours, &theirs) && !contains(&theirs, &other_z)
    };
    assert!(!after(&|slot| bytes_of(slot)), "the control: slots that hold them differ");
    assert!(after(&|slot| remains(std::mem::take(slot))));
    assert!(after(&|slot| {
        slot.clear();
        bytes_of(slot)
    }));
    assert!(after(&|slot| bytes_of(dk.prepare_in(slot))));

    let pke_key = DecryptionKey::<P>::generate_deterministic(&[1; 32], &[2; 32]).0;
    let (seed, m) = (Seed::from([1; 96]), Message::from([1; 32]));
    for left in [remains(encoded), remains(ss), remains(pke_key), remains(seed), remains(m)] {
        assert!(left.iter().all(|&byte| byte == 0));
    }
}

for_sets!([Saber UFireSaber; LightSaber90s] dropping_wipes);

#[test]
fn a_batch_wipes_what_it_has_yielded_and_what_it_has_not() {
    let draws = &Cell::new(0);
    let source = &mut rng(draws, &[]);
    let mut slot = MaybeUninit::new(batch::try_generate_from_rng::<LightSaber, _>(8, source));
    // SAFETY: the slot holds a value.
    let keys = unsafe { slot.assume_init_mut() };
    let first = keys.next().unwrap().unwrap().to_bytes();
    // Key i has draw 3·i + 2 as its z. An engine with one lane has made no second key.
    let (held, works_ahead) = (bytes_of(keys), draws.get() > 3);
    assert!(!contains(&held, &first.as_bytes()[..32]) && !contains(&held, &[2; 32]));
    assert_eq!(contains(&held, &[5; 32]), works_ahead, "the control: what it holds is found");

    // SAFETY: it is dropped once.
    unsafe { slot.assume_init_drop() };
    assert!((1..8).all(|i| !contains(&bytes_of(&slot), &[3 * i + 2; 32])));
}

/// `black_box` promises nothing, and today's compilers honour it, so no run could show a wipe that
/// rests on it. Only the NTT and `in_order` may use it, as a hint on which nothing but speed depends.
#[test]
fn no_wipe_rests_on_black_box() {
    let mut paths = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    let mut users = Vec::new();
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if !path.ends_with("tests.rs")
            && read_to_string(&path).unwrap().contains("black_box")
        {
            users.push(path);
        }
    }
    assert!(!users.is_empty(), "the search cannot find the NTT's hints");
    users.retain(|path| {
        !path.parent().unwrap().ends_with("ntt16") && !path.ends_with("unrolled.rs")
    });
    assert!(users.is_empty(), "{users:?}");
}

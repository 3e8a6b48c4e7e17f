//! What an operation leaves on the stack. The scrubs are sized for release builds.

use std::hint::black_box;

use saber_kem::in_place::{DecapsulationKeyRef, Fast, Mode, SmallStack};
use saber_kem::mul::{Karatsuba, Multiplier, Ntt24, Schoolbook, ToomCook};
use saber_kem::pke::{DecryptionKey, Message};
use saber_kem::{DecapsulationKey, ParameterSet, PreparedDecapsulationKey, Seed};

use crate::support::{Set, key, snapshot};

const DEPTH: usize = 128 * 1024;
const PAINT: u8 = 0xA5;

#[inline(never)]
#[expect(clippy::large_stack_arrays, reason = "the stack is what it paints")]
fn paint() -> *const u8 {
    let stack = [PAINT; DEPTH];
    black_box(stack.as_ptr())
}

/// `paint` keeps its own registers just below its caller, so the operation must start lower still.
#[inline(never)]
fn call_below<T, const PADDING: usize>(operation: &mut dyn FnMut() -> T) -> T {
    let mut padding = [0u8; PADDING];
    black_box(&mut padding);
    black_box(operation)()
}

/// The words that `operation` left below its caller and that could be data: not zero, not small,
/// and not an address. Eight bytes of a hash or a key are almost never one of those.
#[inline(never)]
fn residue<T, const PADDING: usize>(operation: &mut dyn FnMut() -> T) -> Vec<u64> {
    let mut stack = vec![0; DEPTH];
    drop(operation()); // The first call binds symbols and detects the CPU, which takes stack too.
    let start = paint();
    let result = call_below::<T, PADDING>(operation);
    // SAFETY: `paint` has just used these bytes of this thread's stack.
    unsafe { snapshot(start, &mut stack) };
    drop(black_box(result));
    data_words(&stack)
}

fn data_words(stack: &[u8]) -> Vec<u64> {
    let words = stack.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
    // A word may be partly paint, where a frame has padding.
    let unpainted = words.map(|word| {
        u64::from_ne_bytes(word.to_ne_bytes().map(|byte| if byte == PAINT { 0 } else { byte }))
    });
    unpainted.filter(|word| word >> 48 != 0).collect()
}

#[track_caller]
fn assert_clean<T>(name: &str, mut operation: impl FnMut() -> T) {
    // So a debug build compiles none of the operations.
    if cfg!(debug_assertions) {
        unreachable!("the scrubs are sized for release builds");
    }
    // Frames that need 32-byte alignment lie differently at each of the two that the ABI allows.
    assert_empty(name, &residue::<T, 128>(&mut operation));
    assert_empty(name, &residue::<T, 144>(&mut operation));
}

#[track_caller]
fn assert_empty(name: &str, left: &[u64]) {
    assert!(left.is_empty(), "{name} left {} words: {:x?}", left.len(), &left[..left.len().min(8)]);
}

#[test]
fn the_probe_finds_a_secret_that_is_left() {
    #[inline(never)]
    fn leak() {
        black_box(&mut [0x0123_4567_89AB_CDEF_u64; 4]);
    }
    assert!(residue::<(), 128>(&mut leak).contains(&0x0123_4567_89AB_CDEF));
}

fn owned_keys<P: ParameterSet>() {
    let (seed, coins, rng) = (Seed::from([1; 96]), [2; 32], &mut getrandom::SysRng);
    let dk = key::<P>();
    let (ek, encoded) = (dk.encapsulation_key(), dk.to_bytes());
    let (prepared_dk, prepared_ek) = (Box::new(dk.prepare()), Box::new(ek.prepare()));
    let (ct, _) = ek.encapsulate_deterministic(&coins);

    assert_clean("seed", || Seed::try_generate_from_rng(rng));
    assert_clean("sure seed", || Seed::generate_from_rng(&mut rand_core::UnwrapErr(*rng)));
    assert_clean("generate", || DecapsulationKey::<P>::try_generate_from_rng(rng));
    assert_clean("from_seed", || DecapsulationKey::<P>::from_seed(&seed));
    assert_clean("import", || DecapsulationKey::<P>::try_from(encoded.as_ref()));
    assert_clean("export", || dk.to_bytes());
    assert_clean("clone", || dk.clone());
    assert_clean("prepare", || dk.prepare());
    assert_clean("prepared clone", || PreparedDecapsulationKey::clone(&prepared_dk));
    assert_clean("encaps", || ek.try_encapsulate_with_rng(rng));
    assert_clean("deterministic encaps", || ek.encapsulate_deterministic(&coins));
    assert_clean("decaps", || dk.decapsulate(&ct));
    assert_clean("prepared encaps", || prepared_ek.try_encapsulate_with_rng(rng));
    assert_clean("prepared decaps", || prepared_dk.decapsulate(&ct));
    #[cfg(feature = "getrandom")]
    {
        assert_clean("system seed", Seed::generate);
        assert_clean("system keygen", DecapsulationKey::<P>::generate);
        assert_clean("system encaps", || ek.encapsulate());
    }
}

fn pke_keys<P: ParameterSet>() {
    let (m, rng) = (Message::from([3; 32]), &mut getrandom::SysRng);
    let (sk, pk) = DecryptionKey::<P>::generate_deterministic(&[1; 32], &[2; 32]);
    let ct = pk.encrypt_deterministic(&m, &[4; 32]);
    assert_clean("keygen", || DecryptionKey::<P>::try_generate_from_rng(rng));
    assert_clean("import", || DecryptionKey::<P>::try_from(sk.as_bytes()));
    assert_clean("encrypt", || pk.try_encrypt_with_rng(&m, rng));
    assert_clean("decrypt", || sk.decrypt(&ct));
}

fn borrowed_keys<P: Set>() {
    fn check<P: Set>(name: &str, mode: impl Mode) {
        let (mut sk, mut ct, rng) = (P::EMPTY_KEY, P::EMPTY_CIPHERTEXT, &mut getrandom::SysRng);
        assert_clean(name, || {
            DecapsulationKeyRef::<P>::try_generate_from_rng(rng, &mut sk, mode).is_ok()
        });
        assert_clean(name, || DecapsulationKeyRef::<P>::try_from(sk.as_ref()));
        let dk = DecapsulationKeyRef::<P>::try_from(sk.as_ref()).unwrap();
        assert_clean(name, || dk.encapsulation_key().try_encapsulate_with_rng(rng, &mut ct, mode));
        assert_clean(name, || dk.decapsulate(ct.as_ref().try_into().unwrap(), mode));
    }
    check::<P>("fast", Fast);
    check::<P>("small stack", SmallStack);
}

fn named<P: ParameterSet>(name: &str, multiplier: &mut impl Multiplier) {
    let (dk, rng) = (key::<P>(), &mut getrandom::SysRng);
    let ek = dk.encapsulation_key();
    let (ct, _) = ek.encapsulate_deterministic(&[1; 32]);
    assert_clean(name, || DecapsulationKey::<P>::try_generate_with_multiplier(rng, multiplier));
    assert_clean(name, || ek.try_encapsulate_with_multiplier(rng, multiplier));
    assert_clean(name, || dk.decapsulate_with_multiplier(&ct, multiplier));
}

/// The sets take turns. `.ci/run wiping` has each multiplier in each standard set.
#[test]
#[cfg_attr(debug_assertions, ignore = "sized for release builds: `.ci/run engines` runs it")]
fn named_multipliers_leave_nothing() {
    named::<saber_kem::LightSaber>("schoolbook", &mut Schoolbook::new());
    named::<saber_kem::Saber>("karatsuba", &mut Karatsuba::new());
    named::<saber_kem::FireSaber>("toom-cook", &mut ToomCook::new());
    named::<saber_kem::USaber>("ntt24", &mut Ntt24::new());
    #[cfg(feature = "90s")]
    named::<saber_kem::ULightSaber90s>("toom-cook, 90s", &mut ToomCook::new());
}

/// The glue is the same for every set, and the largest has the most to leave.
#[cfg(feature = "kem")]
#[test]
#[cfg_attr(debug_assertions, ignore = "sized for release builds: `.ci/run engines` runs it")]
fn the_traits_of_kem_leave_nothing() {
    use kem::{Decapsulate, Encapsulate, Generate, Kem, KeyInit};
    use rand_core::UnwrapErr;
    use saber_kem::FireSaber;

    fn check<D: Decapsulate + Generate + KeyInit>(ek: &impl Encapsulate<Kem = D::Kem>) {
        let (seed, rng) = (kem::Key::<D>::default(), &mut UnwrapErr(getrandom::SysRng));
        let (dk, (ct, _)) = (Box::new(D::new(&seed)), ek.encapsulate_with_rng(rng));
        assert_clean("new", || D::new(&seed));
        assert_clean("generate", || D::generate_from_rng(rng));
        assert_clean("try_generate", || D::try_generate_from_rng(&mut getrandom::SysRng));
        assert_clean("keypair", || D::Kem::generate_keypair_from_rng(rng));
        assert_clean("encaps", || ek.encapsulate_with_rng(rng));
        assert_clean("decaps", || dk.decapsulate(&ct));
    }
    let ek = key::<FireSaber>().encapsulation_key().clone();
    check::<DecapsulationKey<FireSaber>>(&ek);
    check::<PreparedDecapsulationKey<FireSaber>>(&ek.prepare());
}

fn operations_leave_nothing<P: Set>() {
    owned_keys::<P>();
    pke_keys::<P>();
    borrowed_keys::<P>();
}

for_sets!(
    [LightSaber Saber FireSaber UFireSaber; Saber90s]
    #[cfg_attr(debug_assertions, ignore = "sized for release builds: `.ci/run engines` runs it")]
    operations_leave_nothing,
);

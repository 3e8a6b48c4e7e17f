//! No secret stays behind: in a dropped value, or on the stack after an operation.

use std::hint::black_box;
use std::mem::MaybeUninit;

use saber_kem::mul::{Karatsuba, Multiplier, Ntt24, Schoolbook, ToomCook};
use saber_kem::pke::{DecryptionKey, Message};
use saber_kem::{DecapsulationKey, ParameterSet, Seed};

use crate::support::key;

/// Copies memory, whether or not the compiler thinks that they are in use.
///
/// # Safety
/// `out.len()` bytes from `start` must be mapped.
unsafe fn snapshot(start: *const u8, out: &mut [u8]) {
    for (i, byte) in out.iter_mut().enumerate() {
        // SAFETY: the caller's promise. The read is volatile, so it is made as written.
        *byte = unsafe { start.wrapping_add(i).read_volatile() };
    }
}

/// The bytes that `value` leaves where it was.
fn remains<T>(value: T) -> Vec<u8> {
    let (mut slot, mut bytes) = (MaybeUninit::new(value), vec![0; size_of::<T>()]);
    // SAFETY: the slot holds a value, which is dropped once, and it outlives the snapshot.
    unsafe {
        slot.assume_init_drop();
        snapshot(black_box(&slot).as_ptr().cast(), &mut bytes);
    }
    bytes
}

fn contains(haystack: &[u8], needle: &[u8]) -> bool {
    haystack.windows(needle.len()).any(|window| window == needle)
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
    let pke_key = DecryptionKey::<P>::generate_deterministic(&[1; 32], &[2; 32]).0;
    let (seed, m) = (Seed::from([1; 96]), Message::from([1; 32]));
    for left in [remains(encoded), remains(ss), remains(pke_key), remains(seed), remains(m)] {
        assert!(left.iter().all(|&byte| byte == 0));
    }
}

const DEPTH: usize = 128 * 1024;
const PAINT: u8 = 0xA5;

/// The scrub's own call to `memset` leaves a return address or two below it.
const BOOKKEEPING: usize = 128;

#[inline(never)]
#[expect(clippy::large_stack_arrays, reason = "the stack is what it paints")]
fn paint() -> *const u8 {
    let stack = [PAINT; DEPTH];
    black_box(stack.as_ptr())
}

/// How far below its scrub `operation` wrote, in bytes. It must keep its result in the caller.
#[inline(never)]
fn unscrubbed(operation: &mut dyn FnMut()) -> usize {
    let mut stack = vec![0; DEPTH];
    operation(); // The first call binds symbols and detects the CPU, which takes stack too.
    let start = paint();
    operation();
    // SAFETY: `paint` has just used these bytes of this thread's stack.
    unsafe { snapshot(start, &mut stack) };

    let deepest = stack.iter().position(|&byte| byte != PAINT).unwrap();
    let written = &stack[deepest..];
    // The scrub is the one long run of zeros that reaches up to the caller's frames.
    let zeros = written.split(|&byte| byte != 0).max_by_key(|run| run.len()).unwrap();
    zeros.as_ptr().addr() - written.as_ptr().addr()
}

#[track_caller]
fn assert_scrubbed<T>(name: &str, mut operation: impl FnMut() -> T) {
    let left = unscrubbed(&mut || drop(black_box(operation())));
    assert!(left <= BOOKKEEPING, "{name} wrote {left} bytes below its scrub");
}

fn operations_scrub_their_stack<P: ParameterSet>() {
    let (seed, coins, m) = (Seed::from([1; 96]), [2; 32], Message::from([3; 32]));
    let dk = key::<P>();
    let (ek, encoded) = (dk.encapsulation_key(), dk.to_bytes());
    let (prepared_dk, prepared_ek) = (Box::new(dk.prepare()), Box::new(ek.prepare()));
    let (ct, _) = ek.encapsulate_deterministic(&coins);
    let (sk, pk) = DecryptionKey::<P>::generate_deterministic(&coins, &coins);
    let rng = &mut getrandom::SysRng;

    assert_scrubbed("seed", || Seed::try_generate_from_rng(rng));
    assert_scrubbed("generate", || DecapsulationKey::<P>::try_generate_from_rng(rng));
    assert_scrubbed("from_seed", || DecapsulationKey::<P>::from_seed(&seed));
    assert_scrubbed("import", || DecapsulationKey::<P>::try_from(encoded.as_ref()));
    assert_scrubbed("export", || dk.to_bytes());
    assert_scrubbed("prepare", || dk.prepare());
    assert_scrubbed("encaps", || ek.try_encapsulate_with_rng(rng));
    assert_scrubbed("decaps", || dk.decapsulate(&ct));
    assert_scrubbed("prepared encaps", || prepared_ek.try_encapsulate_with_rng(rng));
    assert_scrubbed("prepared decaps", || prepared_dk.decapsulate(&ct));
    assert_scrubbed("PKE keygen", || DecryptionKey::<P>::try_generate_from_rng(rng));
    assert_scrubbed("PKE import", || DecryptionKey::<P>::try_from(sk.as_bytes()));
    assert_scrubbed("encrypt", || pk.try_encrypt_with_rng(&m, rng));
    assert_scrubbed("decrypt", || sk.decrypt(&ct));

    multiplier_is_scrubbed::<P>("schoolbook", &mut Schoolbook::new());
    multiplier_is_scrubbed::<P>("karatsuba", &mut Karatsuba::new());
    multiplier_is_scrubbed::<P>("toom-cook", &mut ToomCook::new());
    multiplier_is_scrubbed::<P>("ntt24", &mut Ntt24::new());
}

fn multiplier_is_scrubbed<P: ParameterSet>(name: &str, multiplier: &mut impl Multiplier) {
    let (dk, rng) = (key::<P>(), &mut getrandom::SysRng);
    let ek = dk.encapsulation_key();
    let (ct, _) = ek.encapsulate_deterministic(&[1; 32]);
    assert_scrubbed(name, || DecapsulationKey::<P>::try_generate_with_multiplier(rng, multiplier));
    assert_scrubbed(name, || ek.try_encapsulate_with_multiplier(rng, multiplier));
    assert_scrubbed(name, || dk.decapsulate_with_multiplier(&ct, multiplier));
}

#[test]
fn the_probe_notices_a_frame_below_the_scrub() {
    #[inline(never)]
    fn fill<const BYTES: usize>(value: u8) {
        black_box(&[value; BYTES]);
    }
    let left = unscrubbed(&mut || {
        fill::<8192>(1);
        fill::<4096>(0);
    });
    assert!(left > 3000, "{left}");
}

for_each_set!(
    dropping_wipes,
    #[cfg_attr(debug_assertions, ignore = "sized for release builds: `.ci/run engines` runs it")]
    operations_scrub_their_stack,
);

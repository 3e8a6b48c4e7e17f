//! The promises that the types make.

use saber_kem::in_place::{CiphertextRef, DecapsulationKeyRef, Fast, SmallStack};
use saber_kem::internals::Drbg;
use saber_kem::pke::{DecryptionKey, EncryptionKey, Message};
use saber_kem::rand_core::Rng;
use saber_kem::{
    Ciphertext, DecapsulationKey, DecapsulationKeyBytes, EncapsulationKey, ParameterSet,
    PreparedDecapsulationKey, PreparedEncapsulationKey, Seed, SharedSecret,
};
use subtle::ConstantTimeEq;
use zeroize::ZeroizeOnDrop;

use crate::support::{Set, erased, key};

/// Two different secrets print alike, and compare as they should.
#[track_caller]
fn check_secret<T>([a, b]: [T; 2], shown: &str)
where
    T: ConstantTimeEq + ZeroizeOnDrop + Clone + Eq + std::fmt::Debug + Send + Sync,
{
    assert_eq!(format!("{a:?} {b:#?}"), format!("{shown}(<redacted>) {shown}(<redacted>)"));
    assert!(bool::from(a.ct_eq(&a.clone())) && !bool::from(a.ct_eq(&b)));
    assert_eq!(a, a.clone());
    assert_ne!(a, b);
}

fn secrets_are_redacted_and_compared_whole<P: ParameterSet>() {
    let named = |name| format!("{name}<{}>", P::NAME);
    // The pair differs in a, then in r, then only in z.
    for byte in [0, 32, 95] {
        let seeds = [0, 1]
            .map(|value| Seed::from(std::array::from_fn(|i| if i == byte { value } else { 7 })));
        let keys = seeds.each_ref().map(DecapsulationKey::<P>::from_seed);
        check_secret::<DecapsulationKeyBytes<P>>(
            keys.each_ref().map(DecapsulationKey::to_bytes),
            &named("DecapsulationKeyBytes"),
        );
        check_secret::<PreparedDecapsulationKey<P>>(
            keys.each_ref().map(DecapsulationKey::prepare),
            &named("PreparedDecapsulationKey"),
        );
        check_secret(keys, &named("DecapsulationKey"));
        check_secret(seeds, "Seed");
    }

    let coins = [[1; 32], [2; 32]];
    let dk = key::<P>();
    check_secret::<SharedSecret>(
        coins.map(|coins| dk.encapsulation_key().encapsulate_deterministic(&coins).1),
        "SharedSecret",
    );
    check_secret(coins.map(Message::from), "Message");
    check_secret(
        coins.map(|r| DecryptionKey::<P>::generate_deterministic(&[0; 32], &r).0),
        &named("DecryptionKey"),
    );
}

#[track_caller]
fn check_public<T>(size: usize, shown: &str, import: impl Fn(&[u8]) -> T)
where
    T: AsRef<[u8]> + Clone + Eq + std::fmt::Debug + Send + Sync,
{
    let mut bytes = vec![0xAB; size];
    let value = import(&bytes);
    assert_eq!(value.as_ref(), bytes);
    assert_eq!(format!("{value:?}"), format!("{shown}({})", "ab".repeat(size)));
    assert_eq!(value, import(&bytes));
    bytes[size - 1] = 0;
    assert_ne!(value, import(&bytes));
}

fn public_values_round_trip_and_print<P: ParameterSet>() {
    let named = |name| format!("{name}<{}>", P::NAME);
    let (pk, ct) = (P::ENCAPSULATION_KEY_SIZE, P::CIPHERTEXT_SIZE);
    let ek = |bytes: &[u8]| EncapsulationKey::<P>::try_from(bytes).unwrap();
    check_public(pk, &named("EncapsulationKey"), ek);
    check_public::<PreparedEncapsulationKey<P>>(pk, &named("PreparedEncapsulationKey"), |bytes| {
        ek(bytes).prepare()
    });
    check_public::<EncryptionKey<P>>(pk, &named("EncryptionKey"), |bytes| {
        bytes.try_into().unwrap()
    });
    check_public::<Ciphertext<P>>(ct, &named("Ciphertext"), |bytes| bytes.try_into().unwrap());
}

/// The vectors are run on the forms that take a seed or coins. This ties the others to those.
fn an_rng_gives_what_its_draws_do<P: Set>() {
    let (rng, [(_, m), ..]) = (|| Drbg::new(&[5; 48]), &mut erased::all());
    let dk = DecapsulationKey::<P>::from_seed(&Seed::try_generate_from_rng(&mut rng()).unwrap());
    assert_eq!(dk, DecapsulationKey::generate_from_rng(&mut rng()));
    assert_eq!(dk, DecapsulationKey::try_generate_from_rng(&mut rng()).unwrap());
    assert_eq!(dk, DecapsulationKey::try_generate_with_multiplier(&mut rng(), m).unwrap());

    let mut coins = [0; 32];
    rng().fill_bytes(&mut coins);
    let (ek, prepared) = (dk.encapsulation_key(), dk.encapsulation_key().prepare());
    let expected = ek.encapsulate_deterministic(&coins);
    for sent in [
        ek.encapsulate_with_rng(&mut rng()),
        ek.try_encapsulate_with_rng(&mut rng()).unwrap(),
        ek.try_encapsulate_with_multiplier(&mut rng(), m).unwrap(),
        prepared.encapsulate_with_rng(&mut rng()),
        prepared.try_encapsulate_with_rng(&mut rng()).unwrap(),
        prepared.try_encapsulate_with_multiplier(&mut rng(), m).unwrap(),
    ] {
        assert_eq!(sent, expected);
    }

    let (mut sk, mut ct) = (P::EMPTY_KEY, P::EMPTY_CIPHERTEXT);
    let Ok(borrowed) = DecapsulationKeyRef::<P>::try_generate_from_rng(&mut rng(), &mut sk, Fast);
    assert_eq!(borrowed.as_bytes(), dk.to_bytes().as_ref());
    let ek = borrowed.encapsulation_key();
    let Ok(ss) = ek.try_encapsulate_with_rng(&mut rng(), &mut ct, SmallStack);
    assert_eq!((ct.as_ref(), &ss), (expected.0.as_ref(), &expected.1));
}

#[cfg(feature = "getrandom")]
fn system_randomness_is_fresh<P: ParameterSet>() {
    let dk = DecapsulationKey::<P>::generate();
    assert_ne!(dk, DecapsulationKey::generate());
    let (ct, secret) = dk.encapsulation_key().encapsulate();
    assert_ne!(secret, dk.encapsulation_key().encapsulate().1);
    assert_eq!(dk.decapsulate(&ct), secret);
}

/// Keys compare by their encodings, which would not show a clone that lacks the prepared part.
fn clones_of_prepared_keys_work<P: ParameterSet>() {
    let dk = key::<P>();
    let (ek, prepared) = (dk.encapsulation_key().prepare(), dk.prepare());
    let (ct, sent) = Clone::clone(&ek).encapsulate_deterministic(&[1; 32]);
    assert_eq!(Clone::clone(&prepared).decapsulate(&ct), sent);
    assert_eq!(dk.decapsulate(&ct), sent);
}

/// The owned and the prepared keys are checked above.
fn borrowed_values_can_be_shared<P: ParameterSet>() {
    let (dk, bytes) = (key::<P>(), key::<P>().to_bytes());
    let (ct, sent) = dk.encapsulation_key().encapsulate_deterministic(&[1; 32]);
    let borrowed = DecapsulationKeyRef::<P>::try_from(bytes.as_ref()).unwrap();
    let shared = (borrowed, borrowed.encapsulation_key(), CiphertextRef::from(&ct));
    std::thread::scope(|scope| {
        scope.spawn(|| assert_eq!(shared.1, dk.encapsulation_key().into()));
        scope.spawn(move || assert_eq!(shared.0.decapsulate(shared.2, Fast), sent));
    });
}

for_sets!(
    [Saber]
    borrowed_values_can_be_shared,
    clones_of_prepared_keys_work,
    secrets_are_redacted_and_compared_whole,
    public_values_round_trip_and_print,
    an_rng_gives_what_its_draws_do,
);
#[cfg(feature = "getrandom")]
for_sets!([Saber] system_randomness_is_fresh);

#[test]
fn prepared_keys_have_their_documented_sizes() {
    use saber_kem::{FireSaber, LightSaber, Saber};

    fn kib<P: ParameterSet>() -> [usize; 2] {
        [size_of::<PreparedEncapsulationKey<P>>(), size_of::<PreparedDecapsulationKey<P>>()]
            .map(|bytes| bytes.div_ceil(1024))
    }
    assert_eq!(
        [kib::<LightSaber>(), kib::<Saber>(), kib::<FireSaber>()],
        [[9, 15], [17, 26], [28, 40]]
    );
}

#[cfg(target_arch = "aarch64")]
fn is_taken_for_arms_core() -> bool {
    if !cfg!(any(target_os = "linux", target_os = "android")) {
        return !cfg!(target_vendor = "apple");
    }
    let main_id: u64;
    // SAFETY: Linux lets a program read this register.
    #[expect(unsafe_code, reason = "the standard library does not say whose core it is")]
    unsafe {
        std::arch::asm!("mrs {}, midr_el1", out(reg) main_id);
    }
    matches!(main_id >> 24, 0x41 | 0x6D)
}

/// The best tuned engine that this CPU can run. The standard library's own detection is the witness.
fn tuned_engine() -> Option<&'static str> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        let avx512 = is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512bw");
        return Some(match () {
            () if !avx512 || cfg!(saber_engine = "avx2") => "avx2",
            () if cfg!(saber_engine = "avx2+avx512") => "avx2+avx512",
            () if cfg!(saber_engine = "avx512") || is_x86_feature_detected!("avx512vbmi2") => {
                "avx512"
            }
            () => "avx2+avx512",
        });
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("neon") {
        let sha3 = std::arch::is_aarch64_feature_detected!("sha3");
        return Some(match () {
            () if !sha3 || cfg!(saber_engine = "neon") => "neon",
            () if cfg!(saber_engine = "neon+hybrid") => "neon+hybrid",
            () if cfg!(saber_engine = "neon+sha3") || !is_taken_for_arms_core() => "neon+sha3",
            () => "neon+hybrid",
        });
    }
    match (cfg!(saber_scalar32), cfg!(saber_mulh), cfg!(saber_no_multiply)) {
        (false, ..) => None,
        (_, true, _) => Some("scalar32-mulh"),
        (_, _, true) => Some("scalar32-nomul"),
        _ => Some("scalar32"),
    }
}

#[test]
fn the_best_permitted_engine_is_in_use() {
    let expected = tuned_engine().filter(|_| !cfg!(saber_engine = "portable"));
    let chosen = std::env::var("SABER_ENGINE").ok();
    assert_eq!(saber_kem::engine_name(), chosen.as_deref().or(expected).unwrap_or("portable"));
}

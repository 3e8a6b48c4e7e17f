//! Bytes from outside: what is refused, and what the error says.

use saber_kem::pke::{DecryptionKey, EncryptionKey};
use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ImportError, ParameterSet, Seed};

use crate::support::rsp::records;
use crate::support::{Scheme, key};

const SETS: [&str; 6] = ["LightSaber", "Saber", "FireSaber", "uLightSaber", "uSaber", "uFireSaber"];

/// Tries every wrong length, given the right one in each of `SETS`. The hint keeps to the hashes of
/// `own`, and to its kind of secret where the length allows.
fn check_lengths(own: &str, lengths: [usize; 6], import: fn(&[u8]) -> Option<ImportError>) {
    let suffix = if own.ends_with("-90s") { "-90s" } else { "" };
    let mut sets: Vec<_> =
        SETS.map(|set| format!("{set}{suffix}")).into_iter().zip(lengths).collect();
    sets.sort_by_key(|(set, _)| set.starts_with('u') != own.starts_with('u'));
    let right = sets.iter().find(|(set, _)| set == own).unwrap().1;
    let zeros = [0; 4000];
    for length in (0..zeros.len()).filter(|&length| length != right) {
        let error = import(&zeros[..length]).unwrap();
        let set = sets.iter().find(|&&(_, other)| other == length).map(|(set, _)| &set[..]);
        let ImportError::Length { expected, received, matching_set, .. } = error else {
            panic!("{length} bytes: {error}");
        };
        assert_eq!((expected, received, matching_set), (right, length, set));

        let hint = set.map(|set| format!(", which is the length for {set}")).unwrap_or_default();
        let message = format!("wrong length: expected {right} bytes, received {length}{hint}");
        assert_eq!(error.to_string(), message);
    }
}

fn wrong_lengths_are_explained<P: ParameterSet>() {
    let (pk, ct) = ([672, 992, 1312, 672, 992, 1312], [736, 1088, 1472, 736, 1088, 1472]);
    let (sk, s) = ([1568, 2304, 3040, 1504, 2208, 2912], [832, 1248, 1664, 768, 1152, 1536]);
    check_lengths(P::NAME, pk, |bytes| EncapsulationKey::<P>::try_from(bytes).err());
    check_lengths(P::NAME, sk, |bytes| DecapsulationKey::<P>::try_from(bytes).err());
    check_lengths(P::NAME, ct, |bytes| Ciphertext::<P>::try_from(bytes).err());
    check_lengths(P::NAME, pk, |bytes| EncryptionKey::<P>::try_from(bytes).err());
    check_lengths(P::NAME, s, |bytes| DecryptionKey::<P>::try_from(bytes).err());
    check_lengths(P::NAME, [96; 6], |bytes| Seed::try_from(bytes).err());
}

fn bad_keys_name_their_cause(set: &Scheme) {
    for record in records(set.name, "bad-keys", 7) {
        let [error, borrowed] = set.key_errors.map(|import| import(&record.bytes("sk")).unwrap());
        assert_eq!(error, borrowed, "{}", record.label);
        let (is_right, words) = match record.label.as_str() {
            label if label.contains("secret coefficient") => {
                (error == ImportError::SecretRange, "out of range")
            }
            label if label.contains("public key") => {
                (error == ImportError::PublicKeyHash, "stored hash")
            }
            _ => (matches!(error, ImportError::Length { .. }), "wrong length"),
        };
        assert!(is_right && error.to_string().contains(words), "{}: {error}", record.label);
    }
}

/// Without the feature there is no SHA-256 to tell a 90s key from a damaged one.
fn a_key_of_the_twin_is_named(set: &Scheme) {
    let twin = set.name.strip_suffix("-90s").map_or(format!("{}-90s", set.name), str::to_owned);
    let sk = records(&twin, "decaps", 12)[0].bytes("sk");
    for error in set.key_errors.map(|import| import(&sk).unwrap()) {
        if cfg!(feature = "90s") {
            let is_named = matches!(error, ImportError::OtherVariant { matching_set, .. } if matching_set == twin);
            assert!(is_named && error.to_string().ends_with(&format!("is for {twin}")), "{error}");
        } else {
            assert_eq!(error, ImportError::PublicKeyHash);
        }
    }
}

fn every_coefficient_and_hashed_byte_is_checked(set: &Scheme) {
    let (valid, secret_size, [import, _]) = (set.key(), set.secret_size(), set.key_errors);
    let flipped = |bit: usize| {
        let mut bytes = valid.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    };

    for top_bit in (set.q_bits() - 1..8 * secret_size).step_by(set.q_bits()) {
        let bytes = flipped(top_bit);
        assert_eq!(import(&bytes), Some(ImportError::SecretRange));
        assert_eq!((set.pke_key_error)(&bytes[..secret_size]), Some(ImportError::SecretRange));
    }
    for byte in secret_size..set.sk_size - 32 {
        assert_eq!(import(&flipped(8 * byte + byte % 8)), Some(ImportError::PublicKeyHash));
    }
}

fn keys_load_from_any_alignment<P: ParameterSet>() {
    let dk = key::<P>();
    for offset in 0..32 {
        let buffer = [&[0; 32][..offset], dk.to_bytes().as_ref()].concat();
        let loaded = DecapsulationKey::<P>::try_from(&buffer[offset..]).unwrap();
        assert_eq!(loaded.to_bytes().as_ref(), &buffer[offset..]);
    }
}

for_each_scheme!(
    bad_keys_name_their_cause,
    a_key_of_the_twin_is_named,
    every_coefficient_and_hashed_byte_is_checked,
);
for_sets!(
    [LightSaber Saber FireSaber USaber; Saber90s UFireSaber90s]
    wrong_lengths_are_explained
);
for_sets!([Saber USaber] keys_load_from_any_alignment);

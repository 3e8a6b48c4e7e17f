//! Bytes from outside: what is refused, and what the error says.

use std::fmt::Debug;

use saber_kem::pke::{DecryptionKey, EncryptionKey};
use saber_kem::{Ciphertext, DecapsulationKey, EncapsulationKey, ImportError, ParameterSet, Seed};

use crate::support::key;
use crate::support::rsp::records;

const SETS: [&str; 3] = ["LightSaber", "Saber", "FireSaber"];

/// Tries every wrong length, given the right one in each set.
fn check_lengths<P: ParameterSet, T: Debug + for<'a> TryFrom<&'a [u8], Error = ImportError>>(
    lengths: [usize; 3],
) {
    let right = lengths[SETS.iter().position(|&set| set == P::NAME).unwrap()];
    let zeros = [0; 4000];
    for length in (0..zeros.len()).filter(|&length| length != right) {
        let error = T::try_from(&zeros[..length]).unwrap_err();
        let set = lengths.iter().position(|&other| other == length).map(|i| SETS[i]);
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
    check_lengths::<P, EncapsulationKey<P>>([672, 992, 1312]);
    check_lengths::<P, DecapsulationKey<P>>([1568, 2304, 3040]);
    check_lengths::<P, Ciphertext<P>>([736, 1088, 1472]);
    check_lengths::<P, EncryptionKey<P>>([672, 992, 1312]);
    check_lengths::<P, DecryptionKey<P>>([832, 1248, 1664]);
    check_lengths::<P, Seed>([96; 3]);
}

fn bad_keys_name_their_cause<P: ParameterSet>() {
    for record in records(P::NAME, "bad-keys", 7) {
        let error = DecapsulationKey::<P>::try_from(&record.bytes("sk")[..]).unwrap_err();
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

fn every_coefficient_and_hashed_byte_is_checked<P: ParameterSet>() {
    let valid = key::<P>().to_bytes();
    let secret_size = P::DECAPSULATION_KEY_SIZE - P::ENCAPSULATION_KEY_SIZE - 64;
    let flipped = |bit: usize| {
        let mut bytes = valid.as_ref().to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    };

    for top_bit in (12..8 * secret_size).step_by(13) {
        let bytes = flipped(top_bit);
        assert_eq!(DecapsulationKey::<P>::try_from(&bytes[..]), Err(ImportError::SecretRange));
        assert_eq!(
            DecryptionKey::<P>::try_from(&bytes[..secret_size]),
            Err(ImportError::SecretRange)
        );
    }
    for byte in secret_size..P::DECAPSULATION_KEY_SIZE - 32 {
        let bytes = flipped(8 * byte + byte % 8);
        assert_eq!(DecapsulationKey::<P>::try_from(&bytes[..]), Err(ImportError::PublicKeyHash));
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

for_each_set!(
    wrong_lengths_are_explained,
    bad_keys_name_their_cause,
    every_coefficient_and_hashed_byte_is_checked,
    keys_load_from_any_alignment,
);

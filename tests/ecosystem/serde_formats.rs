//! Public values in a human-readable format, JSON, and in a binary one, CBOR.

use saber_kem::pke::EncryptionKey;
use saber_kem::{Ciphertext, EncapsulationKey, FireSaber, LightSaber, Saber};

use crate::key;

type Sample = (EncapsulationKey<LightSaber>, Ciphertext<LightSaber>);

// What a release has written must be read for good, so these two files never change.
const JSON: &str = include_str!("samples/lightsaber.json");
const CBOR: &[u8] = include_bytes!("samples/lightsaber.cbor");

fn sample() -> Sample {
    let ek = key().encapsulation_key().clone();
    let (ct, _) = ek.encapsulate_deterministic(&[7; 32]);
    (ek, ct)
}

#[test]
fn json_is_as_stored() {
    assert_eq!(serde_json::to_string(&sample()).unwrap(), JSON.trim_end());
    assert_eq!(serde_json::from_str::<Sample>(JSON).unwrap(), sample());
    // A reader cannot lend its strings.
    assert_eq!(serde_json::from_reader::<_, Sample>(JSON.as_bytes()).unwrap(), sample());
    assert_eq!(serde_json::from_str::<Sample>(&JSON.to_uppercase()).unwrap(), sample());
    let (ek, ct) = sample();
    assert_eq!(JSON.trim_end(), format!(r#"["{}","{}"]"#, hex::encode(ek), hex::encode(ct)));
}

#[test]
fn cbor_is_as_stored() {
    let mut written = Vec::new();
    ciborium::into_writer(&sample(), &mut written).unwrap();
    assert_eq!(written, CBOR);
    assert_eq!(ciborium::from_reader::<Sample, _>(CBOR).unwrap(), sample());
    // An array of two, and byte strings of 0x2A0 and 0x2E0 bytes.
    let (ek, ct) = sample();
    assert_eq!(CBOR, [b"\x82\x59\x02\xA0", ek.as_ref(), b"\x59\x02\xE0", ct.as_ref()].concat());
}

#[test]
fn a_key_of_the_pke_has_the_same_form() {
    let stored: (EncryptionKey<LightSaber>, Ciphertext<LightSaber>) =
        serde_json::from_str(JSON).unwrap();
    assert_eq!(stored.0.as_ref(), sample().0.as_ref());
    assert_eq!(serde_json::to_string(&stored).unwrap(), JSON.trim_end());
}

/// What each format makes of `length` bytes.
macro_rules! read {
    ($type:ty, $length:expr) => {{
        let (bytes, mut cbor) = (vec![0xAB; $length], Vec::new());
        let json = serde_json::from_value::<$type>(hex::encode(&bytes).into());
        ciborium::into_writer(&ciborium::Value::Bytes(bytes), &mut cbor).unwrap();
        let cbor = ciborium::from_reader::<$type, _>(&cbor[..]);
        [json.map_err(|error| error.to_string()), cbor.map_err(|error| error.to_string())]
    }};
}

#[test]
fn the_longest_value_is_read() {
    for result in read!(Ciphertext<FireSaber>, 1472) {
        assert_eq!(result.unwrap().as_ref(), [0xAB; 1472]);
    }
}

#[test]
fn a_wrong_length_gets_the_error_of_any_import() {
    for length in [0, 1, 672, 991, 993, 1088, 1312, 1472] {
        let expected = EncapsulationKey::<Saber>::try_from(&vec![0; length][..]).unwrap_err();
        for result in read!(EncapsulationKey<Saber>, length) {
            let error = result.unwrap_err();
            assert!(error.contains(&expected.to_string()), "{error}");
        }
    }
    for length in [1473, 2304, 100_000] {
        for result in read!(Ciphertext<FireSaber>, length) {
            let error = result.unwrap_err();
            assert!(error.contains("invalid length"), "{error}");
        }
    }
}

#[test]
fn what_is_not_hex_is_refused() {
    let hex = hex::encode(sample().0);
    for (value, cause) in [
        (hex[1..].into(), "even number"),
        (hex.repeat(3).into(), "at most 2944 hex digits"),
        (format!("0x{}", &hex[2..]).into(), "hex digits"),
        (sample().0.as_ref().into(), "invalid type"),
        (serde_json::Value::Null, "invalid type"),
    ] {
        let error = serde_json::from_value::<EncapsulationKey<LightSaber>>(value).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

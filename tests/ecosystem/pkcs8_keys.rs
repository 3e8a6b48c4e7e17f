//! Keys in PKCS#8, SPKI and PEM, against files that Bouncy Castle 1.87 saved.

use pkcs8::der::asn1::BitStringRef;
use pkcs8::der::{Decode, Encode};
use pkcs8::{PrivateKeyInfoRef, SubjectPublicKeyInfoRef, spki};
use saber_kem::pkcs8::{
    AssociatedAlgorithmIdentifier, AssociatedOid, DecodeError, DecodePrivateKey, DecodePublicKey,
    EncodePrivateKey, EncodePublicKey, KeyInfo, LineEnding,
};
use saber_kem::{
    Ciphertext, DecapsulationKey, EncapsulationKey, FireSaber, FireSaber90s, ImportError,
    LightSaber, LightSaber90s, ParameterSet, Saber, Saber90s, UFireSaber, UFireSaber90s,
    ULightSaber, ULightSaber90s, USaber, USaber90s,
};

type Secret = DecapsulationKey<Saber>;
type Public = EncapsulationKey<Saber>;

/// Where the last number of the identifier lies, in a secret key and in a public one.
const NUMBER_AT: [usize; 2] = [21, 18];

fn sample(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/bouncy-castle");
    std::fs::read(format!("{folder}/{name}")).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

/// Saber's secret key and its public key, in DER.
fn der() -> [Vec<u8>; 2] {
    ["saberkem256r3.key.der", "saberkem256r3.pub.der"].map(sample)
}

fn pem() -> [String; 2] {
    ["saberkem256r3.key.pem", "saberkem256r3.pub.pem"].map(text)
}

/// Returns the key, once every way to read it agrees and it gives the sample's secret.
fn read<P: ParameterSet>(name: &str) -> DecapsulationKey<P> {
    let [key, public, ct] =
        ["key.der", "pub.der", "ct.bin"].map(|end| sample(&format!("{name}.{end}")));
    let [key_pem, public_pem, ss] =
        ["key.pem", "pub.pem", "ss.txt"].map(|end| text(&format!("{name}.{end}")));

    let dk = DecapsulationKey::<P>::from_der(&key).unwrap();
    assert_eq!(DecapsulationKey::from_pem(&key_pem).unwrap(), dk);
    assert_eq!(DecapsulationKey::from_pkcs8_der(&key).unwrap(), dk);
    assert_eq!(DecapsulationKey::from_pkcs8_pem(&key_pem).unwrap(), dk);
    assert_eq!(DecapsulationKey::try_from(PrivateKeyInfoRef::from_der(&key).unwrap()).unwrap(), dk);
    for ek in [
        EncapsulationKey::<P>::from_der(&public).unwrap(),
        EncapsulationKey::from_pem(&public_pem).unwrap(),
        EncapsulationKey::from_public_key_der(&public).unwrap(),
        EncapsulationKey::from_public_key_pem(&public_pem).unwrap(),
        SubjectPublicKeyInfoRef::from_der(&public).unwrap().try_into().unwrap(),
    ] {
        assert_eq!(&ek, dk.encapsulation_key());
    }
    let received = dk.decapsulate(&Ciphertext::from_bytes(&ct).unwrap());
    assert_eq!(hex::encode_upper(received), ss.trim());
    dk
}

fn assert_written_alike<P: ParameterSet>(name: &str) {
    let dk = read::<P>(name);
    let (ek, file) = (dk.encapsulation_key(), |end| sample(&format!("{name}.{end}")));
    assert_eq!(dk.to_pkcs8_der().unwrap().as_bytes(), file("key.der"));
    assert_eq!(dk.to_pkcs8_pem(LineEnding::LF).unwrap().as_bytes(), file("key.pem"));
    assert_eq!(ek.to_public_key_der().unwrap().as_bytes(), file("pub.der"));
    assert_eq!(ek.to_public_key_pem(LineEnding::LF).unwrap().as_bytes(), file("pub.pem"));
}

#[test]
fn bouncy_castle_s_keys_are_read_and_written_byte_for_byte() {
    assert_written_alike::<Saber>("saberkem256r3");
    assert_written_alike::<USaber90s>("usaberkem90sr3");
}

#[test]
fn a_key_with_a_short_secret_is_written_with_the_whole_one() {
    let dk = read::<LightSaber>("lightsaberkem128r3");
    let mut expected = sample("lightsaberkem128r3.key.der");
    assert_eq!(std::mem::replace(&mut expected[NUMBER_AT[0]], 7), 1);
    assert_eq!(dk.to_pkcs8_der().unwrap().as_bytes(), expected);
}

/// Each identifier of `P` with its secret's size. The last is the one that is written.
fn check_identifiers<P>(identifiers: &[(u8, usize)])
where
    P: ParameterSet + AssociatedOid + AssociatedAlgorithmIdentifier,
{
    let written = identifiers.last().unwrap().0;
    assert_eq!(P::OID.to_string(), format!("1.3.6.1.4.1.22554.5.3.{written}"));
    assert_eq!(P::ALGORITHM_IDENTIFIER.oid, P::OID);
    assert_eq!(EncapsulationKey::<P>::ALGORITHM_IDENTIFIER.oid, P::OID);
    assert_eq!(DecapsulationKey::<P>::ALGORITHM_IDENTIFIER.oid, P::OID);

    let ek = EncapsulationKey::<P>::from_bytes(&vec![7; P::ENCAPSULATION_KEY_SIZE]).unwrap();
    let mut der = ek.to_public_key_der().unwrap().into_vec();
    assert_eq!(der[NUMBER_AT[1]], written);
    for number in 0..20 {
        der[NUMBER_AT[1]] = number;
        let read = EncapsulationKey::<P>::from_der(&der);
        if let Some(&(_, size)) = identifiers.iter().find(|own| own.0 == number) {
            let info = KeyInfo::from_der(&der).unwrap();
            assert_eq!((info.set(), info.shared_secret_size()), (P::NAME, size));
            assert_eq!(read.as_ref(), Ok(&ek));
        } else if (1..=18).contains(&number) {
            assert!(
                matches!(read, Err(DecodeError::OtherSet { expected, .. }) if expected == P::NAME)
            );
        } else {
            assert!(matches!(read, Err(DecodeError::OtherAlgorithm { .. })), "{number}");
        }
    }
}

#[test]
fn each_set_takes_its_own_of_the_18_identifiers_and_no_other() {
    check_identifiers::<LightSaber>(&[(1, 16), (4, 24), (7, 32)]);
    check_identifiers::<Saber>(&[(2, 16), (5, 24), (8, 32)]);
    check_identifiers::<FireSaber>(&[(3, 16), (6, 24), (9, 32)]);
    check_identifiers::<ULightSaber>(&[(10, 32)]);
    check_identifiers::<USaber>(&[(11, 32)]);
    check_identifiers::<UFireSaber>(&[(12, 32)]);
    check_identifiers::<LightSaber90s>(&[(13, 32)]);
    check_identifiers::<Saber90s>(&[(14, 32)]);
    check_identifiers::<FireSaber90s>(&[(15, 32)]);
    check_identifiers::<ULightSaber90s>(&[(16, 32)]);
    check_identifiers::<USaber90s>(&[(17, 32)]);
    check_identifiers::<UFireSaber90s>(&[(18, 32)]);
}

#[test]
fn a_key_of_another_set_is_an_error_that_names_both() {
    let [key, public] = ["usaberkem90sr3.key.der", "usaberkem90sr3.pub.der"].map(sample);
    for error in [
        Secret::from_der(&key).unwrap_err(),
        Secret::from_pem(&text("usaberkem90sr3.key.pem")).unwrap_err(),
        Public::from_der(&public).unwrap_err(),
    ] {
        let message = "wrong parameter set: expected Saber, but the key is for uSaber-90s";
        assert_eq!(error.to_string(), message);
    }
    let unknown = spki::Error::OidUnknown { oid: USaber90s::OID };
    assert_eq!(Public::from_public_key_der(&public), Err(unknown));
    assert_eq!(Secret::from_pkcs8_der(&key), Err(pkcs8::Error::PublicKey(unknown)));
}

#[test]
fn what_is_not_the_key_that_was_asked_for_is_named() {
    let ([key, public], [key_pem, public_pem]) = (der(), pem());
    assert_eq!(Secret::from_der(&public), Err(DecodeError::NotSecret));
    assert_eq!(Secret::from_pem(&public_pem), Err(DecodeError::NotSecret));
    assert_eq!(Public::from_der(&key), Err(DecodeError::NotPublic));
    assert_eq!(Public::from_pem(&key_pem), Err(DecodeError::NotPublic));

    let x25519 = [&hex::decode("302a300506032b656e032100").unwrap()[..], &[9; 32]].concat();
    let error = Public::from_der(&x25519).unwrap_err();
    assert_eq!(error.to_string(), "not a Saber key: its algorithm is 1.3.101.110");

    // SEQUENCE { SEQUENCE { PBES2 }, OCTET STRING }
    let encrypted = "-----BEGIN ENCRYPTED PRIVATE KEY-----\nMBAwCwYJKoZIhvcNAQUNBAEA\n\
                     -----END ENCRYPTED PRIVATE KEY-----\n";
    assert_eq!(Secret::from_pem(encrypted), Err(DecodeError::Encrypted));
    for none in ["", "-----BEGIN", &key_pem.replace("PRIVATE KEY", "CERTIFICATE")] {
        assert_eq!(Secret::from_pem(none), Err(DecodeError::NoKey));
    }
    assert_eq!(Secret::from_pem(&key_pem.repeat(2)), Err(DecodeError::SeveralKeys));
}

#[test]
fn the_key_inside_is_checked() {
    let [mut key, mut public] = der();
    key[30] = 0x40;
    assert_eq!(Secret::from_der(&key), Err(DecodeError::Import(ImportError::SecretRange)));
    assert_eq!(Secret::from_pkcs8_der(&key), Err(pkcs8::KeyError::Invalid.into()));

    public[NUMBER_AT[1]] = 7;
    let error = EncapsulationKey::<LightSaber>::from_der(&public).unwrap_err();
    assert!(error.to_string().starts_with("wrong length: expected 672 bytes, received 992"));
}

#[test]
fn no_change_to_the_frame_is_accepted() {
    let readers: [fn(&[u8]) -> bool; 2] =
        [|der| Secret::from_der(der).is_ok(), |der| Public::from_der(der).is_ok()];
    for ((der, is_read), frame) in der().into_iter().zip(readers).zip([30, 32]) {
        assert!(is_read(&der) && !is_read(&[&der[..], &[0]].concat()));
        assert!((0..der.len()).all(|length| !is_read(&der[..length])));
        for bit in 0..8 * frame {
            let mut changed = der.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(!is_read(&changed), "bit {bit}");
        }
    }
}

#[test]
fn version_2_and_attributes_are_passed_over_but_parameters_are_not() {
    let [key, public] = der();
    let (dk, info) = (Secret::from_der(&key), PrivateKeyInfoRef::from_der(&key).unwrap());
    let public_key = BitStringRef::from_bytes(&public[24..]).ok();
    assert_eq!(Secret::from_der(&PrivateKeyInfoRef { public_key, ..info }.to_der().unwrap()), dk);

    let mut with_attributes = [&key[..], &[0xA0, 0]].concat();
    with_attributes[3] += 2;
    assert_eq!(Secret::from_der(&with_attributes), dk);

    let mut with_parameters = info;
    with_parameters.algorithm.parameters = Some(pkcs8::der::AnyRef::NULL);
    let error = Secret::from_der(&with_parameters.to_der().unwrap());
    assert!(matches!(error, Err(DecodeError::Malformed(_))));
}

/// As OpenSSL does, for which such a line begins no block. It knows no `/*`, and would take the old key.
#[test]
fn a_key_that_is_commented_out_is_passed_over() {
    let ([key, _], dk) = (pem(), Secret::from_der(&der()[0]).unwrap());
    let old = Secret::from_seed(&[1; 96].into()).to_pkcs8_pem(LineEnding::LF).unwrap().to_string();
    for marker in ["#", "# ", "  //\t"] {
        let comment = old.lines().map(|line| [marker, line, "\n"].concat()).collect::<String>();
        for text in [format!("{comment}{key}"), format!("{key}{comment}")] {
            assert_eq!(Secret::from_pem(&text).as_ref(), Ok(&dk), "{marker}");
        }
        assert_eq!(Secret::from_pem(&comment), Err(DecodeError::NoKey));
    }
    assert_eq!(Secret::from_pem(&format!("/*\n{old}*/\n{key}")), Err(DecodeError::SeveralKeys));
}

#[test]
fn pem_is_read_as_people_keep_it() {
    let ([key, public], dk) = (pem(), Secret::from_der(&der()[0]).unwrap());
    let certificate = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    for form in [
        key.replace('\n', "\r\n"),
        key.replace('\n', "\r"),
        key.replace('\n', " "),
        key.replace('\n', ""),
        key.replace('\n', " \n\n\t"),
        format!("\u{feff}{key}\n\n"),
        format!("Bag Attributes\n    friendlyName: my-key\n{key}-- \nsent by mail"),
        format!("{certificate}{public}{key}"),
        format!("#\n{key}"),
        dk.to_pkcs8_pem(LineEnding::CRLF).unwrap().to_string(),
    ] {
        assert_eq!(Secret::from_pem(&form).as_ref(), Ok(&dk), "{form:.80}");
    }
    assert_eq!(&Public::from_pem(&(key.clone() + &public)).unwrap(), dk.encapsulation_key());

    let second_line = key.lines().nth(2).unwrap();
    for damaged in [
        key[..1000].to_owned(),
        key.replace("END PRIVATE", "END PUBLIC"),
        key.replace(second_line, ""),
        key.replace(second_line, &second_line.replace('A', "*")),
        "-----BEGIN PRIVATE KEY-----\n-----END PRIVATE KEY-----".to_owned(),
    ] {
        assert!(matches!(Secret::from_pem(&damaged), Err(DecodeError::Malformed(_))), "{damaged}");
    }
}

#[test]
fn a_key_s_description_lends_its_bytes_and_does_not_print_them() {
    let [key, _] = der();
    let info = KeyInfo::from_der(&key).unwrap();
    assert!(std::ptr::eq(info.as_bytes(), &raw const key[30..]));
    let shown = r#"KeyInfo { set: "Saber", is_secret: true, shared_secret_size: 32, .. }"#;
    assert_eq!(format!("{info:?}"), shown);
}

//! Keys in DER and PEM.

use std::os::unix::fs::symlink;

use crate::support::{Bench, FIRST_SECRET, SETS, VARIANTS, assert_has, fields};

/// The samples of Saber, and of uSaber-90s.
const SABER: &str = "bc/saberkem256r3";
const VARIANT: &str = "bc/usaberkem90sr3";
/// The sample of LightSaber, whose identifier asks for 16 bytes.
const SHORT: &str = "bc/lightsaberkem128r3";

fn bench() -> Bench {
    let bench = Bench::new();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/bouncy-castle");
    symlink(samples, bench.path("bc")).unwrap();
    bench
}

fn secret_of(bench: &Bench, sample: &str) -> String {
    format!("ss = {}", bench.text(&format!("{sample}.ss.txt")))
}

#[test]
fn bouncy_castle_s_keys_give_their_set_and_their_secret() {
    let bench = bench();
    for (sample, end) in [(SABER, "der"), (SABER, "pem"), (VARIANT, "der"), (VARIANT, "pem")] {
        let decaps = format!("decaps --sk {sample}.key.{end} --ct");
        assert_eq!(bench.ok(&format!("{decaps} {sample}.ct.bin")), secret_of(&bench, sample));
        let sent = bench.ok(&format!("encaps --pk {sample}.pub.{end} --ct ct.mem --force"));
        assert_eq!(bench.ok(&format!("{decaps} ct.mem")), sent);
    }
    let trace = bench.ok(&format!("trace decaps --sk {VARIANT}.key.pem --ct {VARIANT}.ct.bin"));
    assert_has(&trace, &["set = uSaber-90s", &secret_of(&bench, VARIANT)]);
}

#[test]
fn a_short_secret_is_printed_whole_with_a_note() {
    let bench = bench();
    let decaps = bench.run(&format!("decaps --sk {SHORT}.key.pem --ct {SHORT}.ct.bin"));
    assert_eq!(decaps.out, secret_of(&bench, SHORT).as_bytes());
    for ran in [decaps, bench.run(&format!("encaps --pk {SHORT}.pub.der"))] {
        assert!(
            ran.status == Some(0) && ran.err.starts_with(&format!("note: {SHORT}")),
            "{}",
            ran.err
        );
        assert_has(&ran.err, &["the first 16 of these 32"]);
        assert_eq!(fields(&String::from_utf8(ran.out).unwrap())["ss"].len(), 32);
    }
}

#[test]
fn keys_of_every_set_are_written_by_their_extension_and_need_no_set_afterwards() {
    let bench = bench();
    for set in SETS.into_iter().chain(VARIANTS) {
        bench.ok(&format!("keygen --kat 0 --set {set} --pk pk.PEM --sk sk.der --force"));
        let sent = bench.ok(&format!("encaps --kat 0 --set {set} --ct ct.bin --force"));
        assert!(bench.ok("encaps --kat 0 --pk pk.PEM").ends_with(&sent), "{set}");
        assert_eq!(bench.ok("decaps --sk sk.der --ct ct.bin"), sent);
    }
    assert!(bench.text("pk.PEM").starts_with("-----BEGIN PUBLIC KEY-----\n"));
    assert_eq!(bench.mode("sk.der"), 0o600);

    bench.ok("run keygen --kat 0 --pk run.pem --sk run.der");
    assert_eq!(bench.ok("keygen --kat 0 --to pem --pk - --sk sk.key"), bench.text("run.pem"));
    assert_eq!(bench.ok("decaps --kat 0 --sk run.der"), FIRST_SECRET);
    assert_eq!(
        bench.run_with("decaps --kat 0 --sk -", &bench.bytes("sk.key")).out,
        FIRST_SECRET.as_bytes()
    );
}

#[test]
fn raw_keys_under_those_extensions_still_open() {
    let bench = bench();
    bench.ok("keygen --kat 0 --to raw --pk pk.pem --sk sk.der");
    assert_eq!(bench.bytes("sk.der").len(), 2304);
    assert_eq!(bench.ok("decaps --kat 0 --sk sk.der"), FIRST_SECRET);
    assert!(bench.ok("encaps --kat 0 --pk pk.pem").ends_with(FIRST_SECRET));
}

#[test]
fn only_the_kem_s_keys_are_written_so() {
    let bench = bench();
    bench.warns("encaps --kat 0 --ct ct.der", &["ct.der: only a key of the KEM", "so this is raw"]);
    assert_eq!(bench.bytes("ct.der").len(), 1088);
    for line in
        ["encaps --kat 0 --ct new", "pke-keygen --pk new --sk other", "run keygen --kat 0 -o new"]
    {
        bench
            .refuses(&format!("{line} --to pem"), &["only a key of the KEM can be written as pem"]);
    }
    assert!(bench.run("encaps --kat 0 --ct new --to pem").out.is_empty(), "a secret is printed");
    bench.refuses("convert ct.der --from raw -o new --to pem", &["ct.der: it has 1088", "--to"]);
    assert!(!bench.path("new").exists());

    bench.warns("convert ct.der --from raw -o ct.pem", &["ct.pem: only a key", "this is readmemh"]);
    assert_eq!(bench.bytes("ct.pem"), bench.ok("convert ct.der --from raw").as_bytes());
}

#[test]
fn convert_goes_from_raw_keys_to_bouncy_castle_s_bytes_and_back() {
    let bench = bench();
    for (sample, set) in [(SABER, "saber"), (VARIANT, "usaber-90s")] {
        for (kind, option) in [("key", String::new()), ("pub", format!("--set {set}"))] {
            bench.ok(&format!("convert {sample}.{kind}.pem -o {kind}.bin --force"));
            for end in ["der", "pem"] {
                bench.ok(&format!("convert {kind}.bin {option} -o new.{end} --force"));
                assert!(
                    bench.bytes(&format!("new.{end}"))
                        == bench.bytes(&format!("{sample}.{kind}.{end}"))
                );
            }
        }
    }
    bench.refuses("convert pub.bin --to pem", &["pub.bin: a raw public key", "--set saber"]);
    bench.refuses(
        "convert pub.bin --to pem --set firesaber",
        &["992 bytes, but FireSaber's has 1312"],
    );
    bench.refuses("convert key.bin --to pem --set usaber", &["is for uSaber-90s"]);
    bench.refuses("convert key.bin --set usaber", &["--set needs"]);

    // The identifier of a short secret is kept, so that the key's owner and its users still agree.
    let pem = bench.ok(&format!("convert {SHORT}.key.der --to pem"));
    assert_eq!(pem, bench.text(&format!("{SHORT}.key.pem")));
    // What is said to be raw is not opened.
    let whole = bench.run(&format!("convert {SHORT}.key.der --from raw --to raw")).out;
    assert!(whole == bench.bytes(&format!("{SHORT}.key.der")));
}

#[test]
fn convert_takes_a_key_to_a_hardware_layout_and_back() {
    let bench = bench();
    bench.ok(&format!("convert {VARIANT}.key.pem --to-key gmu -o sk.mem"));
    let back = bench.ok("convert sk.mem --from-key gmu --set usaber-90s --to pem");
    assert_eq!(back, bench.text(&format!("{VARIANT}.key.pem")));
    bench.refuses(&format!("convert {SABER}.key.der --to-key gmu --to der"), &["layout nist"]);
    bench.refuses(&format!("convert {SABER}.pub.der --to-key gmu"), &["this is a public key"]);
}

#[test]
fn diff_compares_the_raw_key_on_either_side() {
    let bench = bench();
    bench.ok("trace keygen --kat 0 --out trace.txt");
    bench.ok("keygen --kat 0 --pk pk.bin --sk sk.mem");
    std::fs::create_dir(bench.path("dumps")).unwrap();
    bench.ok("keygen --kat 0 --pk dumps/pk.der --sk dumps/sk.pem");
    bench.write("pair", bench.ok("convert dumps/pk.der --to pem") + &bench.text("dumps/sk.pem"));
    for sides in [
        "dumps/sk.pem sk.mem",
        "pk.bin dumps/pk.der",
        "trace.txt dumps/sk.pem",
        "trace.txt dumps --complete",
        "pair dumps/pk.der --step pk",
        "trace.txt pair --step sk",
    ] {
        assert!(bench.ok(&format!("diff {sides}")).starts_with("match"), "{sides}");
    }
    bench.refuses("diff pair pk.bin", &["pair: the PEM text has more than one key", "--step"]);
    bench.refuses("diff trace.txt dumps/pk.der --step sk", &["this is a public key"]);

    let mut wrong = bench.bytes("pk.bin");
    wrong[8] ^= 1;
    bench.write("wrong.bin", wrong);
    bench.mismatch("diff dumps/pk.der wrong.bin", &["word 1:"]);
    // What is said to be raw is not opened.
    bench.mismatch("diff dumps/pk.der pk.bin --from raw", &["word 0:"]);
}

#[test]
fn a_wrong_key_is_named() {
    let bench = bench();
    let der = bench.bytes(&format!("{SABER}.key.der"));
    bench.write("cut", &der[..2304]);
    bench.write("half", &bench.bytes(&format!("{SABER}.key.pem"))[..1600]);
    bench.write("range", [&der[..30], &[0x40], &der[31..]].concat());
    bench.write(
        "x25519",
        [&hex::decode("302a300506032b656e032100").unwrap()[..], &[9; 32]].concat(),
    );
    bench.write("rsa", "-----BEGIN RSA PRIVATE KEY-----\nAAAA\n-----END RSA PRIVATE KEY-----\n");
    for (options, phrase) in [
        (
            format!("--sk {VARIANT}.key.der --set saber"),
            "expected Saber, but the key is for uSaber-90s",
        ),
        (
            format!("--sk {SABER}.pub.pem"),
            "pub.pem: expected a secret key, but this is a public key",
        ),
        (format!("--ct {SABER}.pub.der"), "pub.der: DER and PEM hold only a pk or an sk"),
        (
            format!("--sk {SABER}.key.der --ct {SHORT}.ct.bin"),
            "LightSaber's length, but Saber's is",
        ),
        (format!("--sk {SABER}.key.der --from sk=pem"), "no PEM block"),
        (format!("--sk {SABER}.key.der --ct {SABER}.ss.txt"), "32 bytes, but needs 1088"),
        ("--sk half".to_owned(), "half: damaged key: its PEM block has no END line"),
        ("--sk cut".to_owned(), "cut: damaged key"),
        ("--sk range".to_owned(), "range: invalid secret key"),
        ("--sk x25519".to_owned(), "not a Saber key: its algorithm is 1.3.101.110"),
        ("--sk rsa".to_owned(), "no PEM block has the label PUBLIC KEY or PRIVATE KEY"),
    ] {
        bench.refuses(&format!("decaps --kat 0 {options}"), &[phrase]);
    }
    bench.refuses(&format!("pke-decrypt --kat 0 --sk {SABER}.key.der"), &["it is the KEM's key"]);
}

#[test]
fn pem_is_read_as_editors_save_it() {
    let bench = bench();
    let [key, public] = ["key", "pub"].map(|kind| bench.text(&format!("{SABER}.{kind}.pem")));
    let windows = format!("\u{feff}{}\r\n\r\n", key.replace('\n', "\r\n"));
    let decaps = format!("decaps --sk key --ct {SABER}.ct.bin");
    for file in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        [b"Schl\xfcssel: name = value /* \n", key.as_bytes()].concat(),
        format!("{public}\n{key}").into_bytes(),
    ] {
        bench.write("key", file);
        assert_eq!(bench.ok(&decaps), secret_of(&bench, SABER));
    }
    bench.refuses("convert key", &["more than one key", "--field"]);
    assert_eq!(bench.ok("convert key --field pk --to pem"), public);

    // A block in a comment is no key, and one `--from` may be meant for another input.
    let raw = bench.ok(&format!("convert {SABER}.key.der --to hex"));
    bench.write("key", format!("/*\n{public}*/\n{raw}"));
    assert_eq!(bench.ok(&decaps), secret_of(&bench, SABER));
    bench.ok(&format!("convert {SABER}.ct.bin -o ct.txt"));
    let line = format!("decaps --sk {SABER}.key.pem --ct ct.txt --from readmemh");
    assert_eq!(bench.warns(&line, &["read as pem; --from sk=pem"]), secret_of(&bench, SABER));
}

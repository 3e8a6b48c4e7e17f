//! `saber convert`.

use crate::support::{Bench, SETS, fields, pack, secret, unpack};

const BYTES: [u8; 8] = [0x01, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd, 0xef];

#[test]
fn each_format_is_written_as_specified() {
    let bench = Bench::new();
    bench.write("in.bin", BYTES);
    for (options, expected) in [
        ("--to hex", "0123456789ABCDEF\n"),
        ("", "efcdab8967452301\n"),
        ("--width 32", "67452301\nefcdab89\n"),
        ("--width 26", "3452301\n36ae259\n0000efc\n"),
        ("--width 32 --to decimal --depth 3", "1732584193\n4023233417\n0\n"),
        (
            "--width 32 --to coe",
            "memory_initialization_radix=16;\nmemory_initialization_vector=\n67452301,\nefcdab89;\n",
        ),
        (
            "--width 32 --to mif",
            "WIDTH=32;\nDEPTH=2;\nADDRESS_RADIX=HEX;\nDATA_RADIX=HEX;\nCONTENT BEGIN\n0 : 67452301;\n1 : efcdab89;\nEND;\n",
        ),
    ] {
        assert_eq!(bench.ok(&format!("convert in.bin {options}")), expected);
    }
}

#[test]
fn every_width_goes_there_and_back() {
    let bench = Bench::new();
    let keys = bench.ok("keygen --kat 0 --pk pk.bin");
    let (pk, sent) = (bench.bytes("pk.bin"), bench.ok("encaps --kat 0"));
    assert!(keys.starts_with("sk = "));
    for (width, format) in
        (8..=64).zip(["readmemh", "readmemb", "coe", "mif", "decimal"].into_iter().cycle())
    {
        bench.ok(&format!("convert pk.bin --to {format} --width {width} -o words --force"));
        let from = format!("--from {format} --width {width}");
        assert!(
            bench.run(&format!("convert words {from} --to raw --bytes 992")).out == pk,
            "{width}"
        );
        // Where the length is known, the padding needs no option.
        assert_eq!(bench.ok(&format!("encaps --kat 0 --pk words {from}")), sent);
    }
}

#[test]
fn coefficients_change_their_encoding() {
    let bench = Bench::new();
    let convert = |file: &str, from: &str, to: &str| {
        format!("convert {file} --from readmemh --from-encoding {from} --to-encoding {to}")
    };
    let (packed, lanes) = ("rtl/bs2polvecp/kat0.in.hex", "rtl/bs2polvecp/kat0.out.hex");
    assert_eq!(bench.ok(&convert(packed, "packed-10", "lanes16")), bench.text(lanes));
    assert_eq!(bench.ok(&convert(lanes, "lanes16", "packed-10")), bench.text(packed));

    let dirty = "rtl/mul_p/dirty_pad.a.hex";
    bench.refuses(&convert(dirty, "lanes16", "packed-10"), &[dirty, "packed-10 cannot hold"]);
    bench.ok(&(convert(dirty, "lanes16-10", "packed-10") + " -o clean.hex"));
    assert!(bench.memory("clean.hex") == pack(unpack(&bench.memory(dirty), 16), 10));

    let s = "rtl/mul_q/kat0.s.hex";
    for (encoding, width) in [("tc4", 4), ("packed-13", 13), ("lanes16", 16)] {
        bench.ok(&(convert(s, "sm4", encoding) + " -o s.hex --force"));
        assert!(
            bench.memory("s.hex")
                == pack(secret(&bench.memory(s)).iter().map(|&c| c as u64), width)
        );
        assert_eq!(bench.ok(&convert("s.hex", encoding, "sm4")), bench.text(s));
    }
    bench.refuses(&convert(packed, "packed-10", "sm4"), &["sm4 cannot hold"]);
    bench.refuses(&convert(packed, "packed-13", "lanes16"), &["a polynomial in packed-13 has 416"]);
}

#[test]
fn secret_keys_change_their_layout() {
    for set in SETS {
        let bench = Bench::new();
        let keys = bench.ok(&format!("keygen --kat 0 --set {set}"));
        bench.write("keys", &keys);
        let t = bench.trace(&format!("keygen --kat 0 --set {set}"));
        let twos_complement = pack(secret(&t["s"]).iter().map(|&c| c as u64), 4);
        let roy_basso = [&t["z"][..], &t["f_pk_out"], &t["pk"], &t["s"]].concat();
        let gmu = [&t["pk"][..], &twos_complement, &t["f_pk_out"], &t["z"]].concat();

        for (layout, expected, digits) in [("roy-basso", roy_basso, 16), ("gmu", gmu, 4)] {
            bench.ok(&format!("convert keys --to-key {layout} -o {layout}.bin"));
            assert!(bench.bytes(&format!("{layout}.bin")) == expected, "{layout}");
            bench.ok(&format!("convert keys --to-key {layout} -o {layout}.mem"));
            assert!(bench.text(&format!("{layout}.mem")).lines().all(|line| line.len() == digits));
            assert_eq!(bench.mode(&format!("{layout}.mem")), 0o600);
            for file in ["bin", "mem"] {
                let back =
                    bench.run(&format!("convert {layout}.{file} --from-key {layout} --to raw"));
                assert!(back.out == fields(&keys)["sk"], "{}", back.err);
            }
        }
        bench.refuses(
            "convert gmu.bin --from-key roy-basso",
            &["gmu.bin", "valid key of layout gmu"],
        );
        bench.refuses(
            "convert gmu.bin --to-key gmu",
            &["a key of layout nist has 1568, 2304 or 3040"],
        );
    }
}

#[test]
fn banks_lie_side_by_side() {
    let bench = Bench::new();
    bench.write("in.mem", "0123456789abcdef\nfedcba9876543210\n");
    bench.ok("convert in.mem --to-banks side-by-side -o ram.hex");
    let banks = [0, 1, 2, 3].map(|k| bench.text(&format!("ram.{k}.hex")));
    assert_eq!(banks, ["cdef\n3210\n", "89ab\n7654\n", "4567\nba98\n", "0123\nfedc\n"]);
    let join = "convert ram.0.hex ram.1.hex ram.2.hex ram.3.hex";
    assert_eq!(bench.ok(&format!("{join} --from-banks side-by-side")), bench.text("in.mem"));

    bench.refuses(join, &["--from-banks"]);
    bench.refuses(
        "convert in.mem --to-banks side-by-side --banks 3 -o x.hex",
        &["do not split into 3"],
    );
    bench.write("ram.2.hex", "4567\n");
    bench.refuses(&format!("{join} --from-banks side-by-side"), &["bank 2 has 1 words"]);
    bench.write("ram.2.hex", "4567\nxxxx\n");
    bench.refuses(&format!("{join} --from-banks side-by-side"), &["ram.2.hex, line 2: x or z"]);
}

#[test]
fn banks_lie_in_sequence() {
    let bench = Bench::new();
    let image = "rtl/kem/kat0_decaps.mem_out.hex";
    bench.ok(&format!("convert {image} --from readmemh --to-banks in-sequence -o ram.hex"));
    let banks = [0, 1, 2, 3].map(|k| bench.text(&format!("ram.{k}.hex")));
    assert!(
        banks.iter().all(|bank| bank.lines().count() == 256) && banks.concat() == bench.text(image)
    );
    let ss = bench.ok("convert ram.0.hex ram.1.hex ram.2.hex ram.3.hex --from-banks in-sequence --words 1008..1012 --to hex");
    assert_eq!(format!("ss = {ss}"), bench.ok("decaps --kat 0"));

    let split = format!("convert {image} --from readmemh --to-banks in-sequence -o other.hex");
    bench.refuses(&format!("{split} --banks 2"), &["1024 words do not fit in 2 banks of 256"]);
    bench.ok(&format!(
        "convert {image} --words 0.. --to-banks in-sequence --banks 16 --depth 64 -o m.hex"
    ));
    let names = bench.list(".").into_iter().filter(|name| name.starts_with("m."));
    assert_eq!(names.map(|name| bench.text(&name)).collect::<String>(), bench.text(image));
    bench.write("other.3.hex", "");
    bench.refuses(&split, &["other.3.hex: the file exists"]);
    assert!(!bench.path("other.0.hex").exists());
}

#[test]
fn gaps_are_filled_only_on_request() {
    let bench = Bench::new();
    bench.write("in.mem", "@1 11\nxx\n@4 44 55\n");
    bench.refuses(
        "convert in.mem --width 8",
        &["in.mem: there is no word for address 0x0", "--zero-fill"],
    );
    bench.refuses("convert in.mem --width 8 --words 1..3", &["in.mem, line 2: x or z"]);
    bench.refuses("convert in.mem --width 8 --words 4..7", &["it has words 0..6"]);
    assert_eq!(bench.ok("convert in.mem --width 8 --words 4..,1 --to hex"), "445511\n");
    assert_eq!(bench.ok("convert in.mem --width 8 --zero-fill --to hex"), "001100004455\n");
}

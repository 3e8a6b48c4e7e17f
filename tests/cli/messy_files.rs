//! Files as people bring them give the same result as clean ones.

use crate::support::Bench;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

/// What can happen to any text file.
fn messes(clean: &str) -> Vec<Vec<u8>> {
    let crlf = clean.replace('\n', "\r\n");
    let mut files = vec![utf16(&crlf, u16::to_le_bytes), utf16(clean, u16::to_be_bytes)];
    files.push([b"// caf\xe9\n", clean.as_bytes()].concat());
    files.extend(
        [
            crlf.clone(),
            clean.replace('\n', "\r"),
            format!("\u{feff}{crlf}\u{1a}"),
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.trim_end().to_owned(),
            clean.replace('\n', " \t\n\n \u{a0} "),
            format!("# title = 1 /*\n// more\n{}", clean.replace('\n', " # note\n")),
            format!("/* two\n lines // */{}", clean.replace('\n', "/* a */ // b\n")),
        ]
        .map(String::into_bytes),
    );
    files
}

#[track_caller]
fn all_read_alike(
    bench: &Bench,
    line: &str,
    clean: &str,
    others: impl IntoIterator<Item = String>,
) {
    bench.write("FILE", clean);
    let expected = bench.ok(line);
    for file in messes(clean).into_iter().chain(others.into_iter().map(String::into_bytes)) {
        let start = String::from_utf8_lossy(&file[..file.len().min(200)]).into_owned();
        bench.write("FILE", &file);
        for ran in [bench.run(line), bench.run_with(&line.replace("FILE", "-"), &file)] {
            assert!(
                ran.status == Some(0) && ran.out == expected.as_bytes(),
                "{}\n{start}",
                ran.err
            );
        }
    }
}

/// `digits` in groups, with `before` and `after` each.
fn grouped(digits: &str, size: usize, before: &str, after: &str) -> String {
    let groups = digits.as_bytes().chunks(size).map(|group| str::from_utf8(group).unwrap());
    groups.flat_map(|group| [before, group, after]).collect()
}

#[test]
fn keys() {
    let bench = Bench::new();
    let keys = bench.ok("keygen --kat 0");
    let pk = &keys["pk = ".len()..keys.find('\n').unwrap()];
    let spellings = [
        format!("0x{pk}"),
        grouped(pk, 2, "", " "),
        grouped(pk, 2, "0x", ", "),
        grouped(pk, 2, "", ":"),
        grouped(pk, 2, "", "\n"),
        grouped(pk, 4, "", " "),
        grouped(pk, 8, "", "_"),
        grouped(pk, 64, "0x", "\n"),
        grouped(pk, 75, "  ", "\n"),
    ];
    let line = "encaps --kat 1 --pk FILE";
    all_read_alike(&bench, line, &format!("{pk}\n"), spellings.clone());
    all_read_alike(&bench, line, &keys, spellings.map(|pk| format!("count = 0\nPK={pk}\nsk =\n")));

    // Raw bytes that start like text are still raw.
    for start in [&b"\xff\xfe"[..], b"\xef\xbb\xbf", b"# ", b"/*", b"pk = 00\n", b"{"] {
        let raw = [start, &hex::decode(pk).unwrap()[start.len()..]].concat();
        bench.write("hex", hex::encode(&raw));
        assert!(
            bench.run_with("encaps --kat 1 --pk -", &raw).out
                == bench.ok("encaps --kat 1 --pk hex").as_bytes()
        );
    }
}

#[test]
fn memory_files() {
    let bench = Bench::new();
    let clean = bench.text("rtl/unpack/kat0.v.hex");
    let each = |write: &dyn Fn(usize, &str) -> String| {
        clean.lines().enumerate().map(|(i, w)| write(i, w)).collect::<Vec<_>>()
    };
    let mut backwards = each(&|i, word| format!("@{i:x} {word}\n"));
    backwards.reverse();
    let others = [
        each(&|_, word| format!("0x{word}\n")).concat(),
        each(&|_, word| format!("{}_{}\n", &word[..8], &word[8..])).concat(),
        each(&|_, word| format!("{}\n", word.trim_start_matches('0'))).concat(),
        each(&|_, word| format!("0x{}\n", word.trim_start_matches('0'))).concat(),
        each(&|i, word| format!("{word}{}", if i % 4 == 3 { "\n" } else { " " })).concat(),
        each(&|i, word| format!("@0000_{:04X}\n{word}\n", i + 0x200)).concat(),
        backwards.concat(),
        format!("@0\n{clean}@1\n{}\n", clean.lines().nth(1).unwrap()),
    ];
    all_read_alike(&bench, "block unpack FILE rtl/unpack/kat0.cm.hex", &clean, others.clone());
    bench.ok("trace unpack rtl/unpack/kat0.v.hex rtl/unpack/kat0.cm.hex -o expected");
    all_read_alike(&bench, "diff expected FILE --step v", &clean, others);
}

#[test]
fn coe_files() {
    let bench = Bench::new();
    let coe = |radix, words| {
        format!("memory_initialization_radix={radix};\nmemory_initialization_vector={words};\n")
    };
    let others = [
        coe(2, "00000001 11111110\n00010000"),
        coe(10, "1, -2, 16"),
        coe(16, "0x01,0xFE,0x1_0,\n"),
        "; Sample; with = signs\nMEMORY_INITIALIZATION_RADIX = 16 ; hex\n;\nmemory_initialization_vector =\n01\n; a remark\nfe 10\n;".into(),
        "memory_initialization_radix=16; memory_initialization_vector=1,fe,10; the end".into(),
    ];
    all_read_alike(&bench, "convert FILE --width 8 --to hex", &coe(16, "\n01,\nfe,\n10"), others);
    assert_eq!(bench.ok("convert FILE --width 8 --to hex"), "01FE10\n");
}

#[test]
fn mif_files() {
    let bench = Bench::new();
    let mif = |radices, content| {
        format!("DEPTH = 6;\nWIDTH = 8;\n{radices}\nCONTENT\nBEGIN\n{content}\nEND;\n")
    };
    let others = [
        mif("-- the default /* radix", "% two\nlines # % [0..5]:0; [0..3] : 1 fe; 4:0x10; -- done"),
        mif("ADDRESS_RADIX=BIN; DATA_RADIX=DEC;", "100 : 16; 0 : 1 -2 1 254;"),
        mif("ADDRESS_RADIX=UNS; DATA_RADIX=OCT;", "[ 0 .. 3 ] : 1; 1 : 376; 3 : 376 20;"),
        mif("DATA_RADIX=BIN;", "0 : 1 1111_1110\n1 11111110 10000 0;"),
    ];
    all_read_alike(
        &bench,
        "convert FILE --to hex",
        &mif("", "0 : 01;\n1 : fe;\n2 : 01;\n3 : fe;\n4 : 10;"),
        others,
    );
    assert_eq!(bench.ok("convert FILE --to hex"), "01FE01FE1000\n");
}

#[test]
fn response_and_request_files() {
    let bench = Bench::new();
    let official = bench.ok("kat");
    let clean = &official[..official.find("count = 2").unwrap()];
    let wrapped: String = clean.lines().map(|line| grouped(line, 80, "", "\n")).collect();
    let others = [
        wrapped,
        clean.replace(" = ", "=").replace("\n\n", "\n"),
        clean.replace("k = ", "k =\n  0x"),
    ];
    all_read_alike(&bench, "check FILE", clean, others.clone());
    all_read_alike(&bench, "kat --req FILE", clean, others);
}

#[test]
fn traces_and_logs() {
    let bench = Bench::new();
    let text = bench.ok("trace pke-decrypt --kat 0");
    bench.write("log", bench.ok("pke-decrypt --kat 0"));
    all_read_alike(&bench, "diff FILE log", &text, []);
    bench.write(
        "expected",
        utf16(
            &bench.ok("trace pke-decrypt --kat 0 --to json").replace('\n', "\r\n"),
            u16::to_le_bytes,
        ),
    );
    all_read_alike(&bench, "diff expected FILE", &text, []);
}

//! The oracle against what real RTL did.

use crate::support::{Bench, Fields, fields, sha3_256, unpack, words};

/// A block, its folder, the prefix of its cases, its operands and its result.
const BLOCKS: [(&str, &str, &str, &[&str], &str); 12] = [
    ("sampler", "sampler", "", &["in"], "out"),
    ("mul-q", "mul_q", "", &["a", "s"], "out"),
    ("mul-p", "mul_p", "", &["a", "s"], "out"),
    ("add-round", "addround", "", &["in"], "out"),
    ("add-pack", "addpack", "", &["v", "msg"], "out"),
    ("unpack", "unpack", "", &["v", "cm"], "out"),
    ("bs2polvecp", "bs2polvecp", "", &["in"], "out"),
    ("verify", "verify_cmov", "", &["a", "b"], "flag"),
    ("cmov", "verify_cmov", "", &["flag", "op1", "op2"], "out"),
    ("sha3-256", "sha3", "sha3_256", &["in"], "out"),
    ("sha3-512", "sha3", "sha3_512", &["in"], "out"),
    ("shake128", "sha3", "shake128", &["in"], "out"),
];

#[test]
fn every_block_capture_is_reproduced() {
    let (bench, mut count) = (Bench::new(), 0);
    for (block, folder, prefix, operands, result) in BLOCKS {
        for file in bench.list(&format!("rtl/{folder}")).iter().filter(|f| f.starts_with(prefix)) {
            let Some(case) = file.strip_suffix(&format!(".{result}.hex")) else { continue };
            let paths: Vec<_> =
                operands.iter().map(|o| format!("rtl/{folder}/{case}.{o}.hex")).collect();
            let out = bench.ok(&format!("block {block} {}", paths.join(" ")));
            assert_eq!(out, bench.text(&format!("rtl/{folder}/{file}")), "{block} {case}");
            count += 1;
        }
    }
    assert_eq!(count, 24);
}

#[test]
fn every_backend_reproduces_the_multiplier_or_reports_an_overflow() {
    let bench = Bench::new();
    for backend in bench.ok("backends").lines().map(|line| line.split(' ').next().unwrap()) {
        for case in ["q/kat0", "q/mag5_negzero", "q/max", "p/kat0", "p/dirty_pad"] {
            let line = format!(
                "block mul-{} rtl/mul_{case}.a.hex rtl/mul_{case}.s.hex --backend {backend}",
                &case[..1]
            );
            let (ran, captured) =
                (bench.run(&line), bench.bytes(&format!("rtl/mul_{case}.out.hex")));
            let overflows = backend.ends_with("-ntt") && case == "q/max";
            let seen =
                (ran.out != captured, ran.err.starts_with("overflow"), ran.status == Some(1));
            assert_eq!(seen, (overflows, overflows, overflows), "{line}");
        }
    }
}

#[test]
fn keccak_rounds_are_those_of_the_standard() {
    let bench = Bench::new();
    bench.write("zero.hex", words(&[0; 200]));
    bench.ok("block keccak-rounds zero.hex -o rounds.hex");
    let rounds = unpack(&bench.memory("rounds.hex"), 64);
    assert_eq!(rounds.len(), 24 * 25);
    // On a zero state the first round only adds its constant, and the second spreads that bit.
    assert_eq!(rounds[..25], std::array::from_fn::<_, 25, _>(|lane| u64::from(lane == 0)));
    assert_eq!(rounds[25..30], [0x8083, 0x1000_0000_0000, 0x8000, 1, 0x1000_0000_8000]);

    // The empty message, padded for SHA3-256.
    let mut state = [0; 200];
    (state[0], state[135]) = (0x06, 0x80);
    bench.write("padded.hex", words(&state));
    bench.ok("block keccak-rounds padded.hex -o rounds.hex --force");
    assert_eq!(bench.memory("rounds.hex")[23 * 200..][..32], sha3_256(&[]));
}

fn image(bench: &Bench, name: &str, ranges: &str, options: &str) -> String {
    bench
        .ok(&format!("convert rtl/kem/{name}.hex --words {ranges} --to hex {options}"))
        .trim()
        .to_owned()
}

#[test]
fn keys_ciphertexts_and_secrets_agree_with_the_memory_images() {
    let bench = Bench::new();
    let hex = |fields: &Fields, name: &str| hex::encode_upper(&fields[name]);

    let coins = image(&bench, "kat0_keygen.mem_in", "0..8,768..772", "");
    let keys = fields(&bench.ok(&format!("keygen --coins {coins}")));
    assert_eq!(keys, fields(&bench.ok("keygen --kat 0")));
    assert_eq!(hex(&keys, "pk"), image(&bench, "kat0_keygen.mem_out", "776..900", ""));
    let sk = image(&bench, "kat0_keygen.mem_out", "768..948", "--from-key roy-basso");
    assert_eq!(hex(&keys, "sk"), sk);

    bench.write("pk", image(&bench, "kat0_encaps.mem_in", "0..124", ""));
    let coins = image(&bench, "kat0_encaps.mem_in", "124..128", "");
    let sent = fields(&bench.ok(&format!("encaps --pk pk --coins {coins}")));
    assert_eq!(hex(&sent, "ct"), image(&bench, "kat0_encaps.mem_out", "800..936", ""));
    assert_eq!(hex(&sent, "ss"), image(&bench, "kat0_encaps.mem_out", "936..940", ""));

    for (case, right) in [("decaps", "mem_out"), ("decaps_reject", "spec_ss")] {
        let memory = format!("kat0_{case}.mem_in");
        bench.write(
            "sk",
            image(&bench, &memory, "124..128,340..344,0..124,128..176", "--from-key roy-basso"),
        );
        bench.write("ct", image(&bench, &memory, "200..336", ""));
        let received = fields(&bench.ok("decaps --sk sk --ct ct"));
        let ss = image(
            &bench,
            &format!("kat0_{case}.{right}"),
            if right == "mem_out" { "1008..1012" } else { "0.." },
            "",
        );
        assert_eq!(hex(&received, "ss"), ss);
    }
}

/// What the RTL wrote during its instructions `steps`, in the order of the addresses within each.
fn written(bench: &Bench, case: &str, steps: &[u8]) -> Vec<u8> {
    let writes = bench.text(&format!("rtl/kem/kat0_{case}.writes.hex"));
    let mut writes: Vec<Vec<u64>> = writes
        .lines()
        .map(|line| line.split('_').map(|part| u64::from_str_radix(part, 16).unwrap()).collect())
        .collect();
    writes.retain(|write| steps.contains(&(write[0] as u8)));
    writes.sort_by_key(|write| (write[0], write[2]));
    writes.iter().flat_map(|write| write[3].to_le_bytes()).collect()
}

#[test]
fn the_trace_has_what_each_instruction_of_the_rtl_wrote() {
    type Steps<'a> = &'a [(&'a str, &'a [u8])];
    let keygen: Steps = &[
        ("seed_A", &[0]),
        ("A", &[1]),
        ("xof_s_out", &[11]),
        ("s", &[12]),
        ("b_sum", &[13, 14, 15]),
        ("b", &[16]),
        ("f_pk_out", &[17]),
    ];
    let encaps: Steps = &[
        ("m", &[0]),
        ("f_pk_out", &[1]),
        ("g_out", &[2]),
        ("A", &[3]),
        ("xof_s_out", &[4]),
        ("s_prime", &[5]),
        ("b_prime_sum", &[6, 7, 8]),
        ("b_prime", &[9]),
        ("b", &[10]),
        ("v_prime", &[11]),
        ("c_m", &[12]),
        ("f_ct_out", &[13]),
        ("ss", &[14]),
    ];
    let decaps: Steps = &[
        ("ct_b", &[0]),
        ("v", &[1]),
        ("m_prime", &[2]),
        ("g_out", &[3]),
        ("A", &[4]),
        ("xof_s_out", &[5]),
        ("s_prime", &[6]),
        ("b_prime_sum", &[7, 8, 9]),
        ("b", &[11]),
        ("v_prime", &[12]),
        ("ct_prime", &[10, 13]),
        ("f_ct_out", &[14]),
    ];
    let bench = Bench::new();
    for (case, arguments, steps) in [
        ("keygen", "keygen", keygen),
        ("encaps", "encaps", encaps),
        ("decaps", "decaps", decaps),
        ("decaps_reject", "decaps --flip 0", decaps),
    ] {
        let trace = bench.trace(&format!("{arguments} --kat 0"));
        for (name, instructions) in steps {
            assert!(trace[*name] == written(&bench, case, instructions), "{case}: {name}");
        }
    }
}

#[test]
fn diff_diagnoses_the_recorded_defect() {
    let bench = Bench::new();
    let at = "--at ss=1008,m_prime=336,s_prime=820,ct_prime=868";
    bench.ok("trace decaps --kat 0 -o honest.txt");
    let report = bench.ok(&format!("diff honest.txt rtl/kem/kat0_decaps.mem_out.hex {at}"));
    assert!(report.starts_with("match: 4 of"), "{report}");

    bench.ok("trace decaps --kat 0 --flip 0 -o altered.txt");
    bench.mismatch(
        &format!("diff altered.txt rtl/kem/kat0_decaps_reject.mem_out.hex {at}"),
        &[
            "first wrong step: ss",
            "address 1008",
            "raw z as the rejection key",
            "before it: ct_prime",
        ],
    );
    bench.ok("diff altered.txt rtl/kem/kat0_decaps_reject.spec_ss.hex");
}

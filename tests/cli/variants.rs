//! The uSaber and 90s sets: every command takes them, and none guesses them.

use sha2::{Digest, Sha256};

use crate::support::{Bench, SETS, VARIANTS, fields, inner_product, lanes, secret, unpack};

#[test]
fn response_files_are_the_official_ones_and_name_their_set() {
    let bench = Bench::new();
    let sums = bench.text("kats/SHA256SUMS");
    for set in VARIANTS {
        let file = bench.ok(&format!("kat --set {}", set.to_lowercase()));
        assert!(sums.contains(&format!("{}  {set}/", hex::encode(Sha256::digest(&file)))), "{set}");
        bench.write("rsp", &file[..file.find("count = 2").unwrap()]);
        assert!(bench.ok("check rsp").starts_with(&format!("match: 2 of 2 records of {set}\n")));
    }
}

#[test]
fn records_with_no_heading_or_a_wrong_one_need_the_option() {
    let bench = Bench::new();
    for set in ["uSaber", "Saber-90s", "uSaber-90s"] {
        let option = format!("--set {}", set.to_lowercase());
        let official = bench.ok(&format!("kat {option}"));
        let edges = ["decaps", "encaps"].map(|name| bench.text(&format!("kats/{set}/{name}.rsp")));
        for file in [&official[..official.find("count = 1").unwrap()], &edges[0], &edges[1]] {
            let message = format!("record 0 is for {set}, not Saber; say {option}\n");
            for heading in ["", "# Saber", "# our core"] {
                bench.write("rsp", file.replacen(&format!("# {set}"), heading, 1));
                bench.refuses("check rsp", &["rsp, line", &message]);
                bench.ok(&format!("check rsp {option}"));
            }
            bench.write("rsp", format!("\u{feff}// run 7\r\n\r\n{}", file.to_uppercase()));
            bench.ok("check rsp");
            bench.refuses("check rsp --set saber", &[&message]);
        }
    }
}

#[test]
fn a_standard_length_outweighs_a_heading_of_another_size() {
    let bench = Bench::new();
    bench.write("rsp", bench.text("kats/FireSaber/decaps.rsp").replace("# FireSaber", "# Saber"));
    assert!(bench.ok("check rsp").starts_with("match: 12 of 12 records of FireSaber\n"));
}

#[test]
fn an_exchange_needs_the_option_and_the_error_names_it() {
    for (set, extension) in VARIANTS.into_iter().zip(["bin", "hex", "mem", "key"].iter().cycle()) {
        let (bench, option) = (Bench::new(), format!("--set {}", set.to_lowercase()));
        let [pk, sk, ct] = ["pk", "sk", "ct"].map(|name| format!("--{name} {name}.{extension}"));
        bench.ok(&format!("keygen {option} {pk} {sk}"));
        let sent = bench.ok(&format!("encaps {option} {pk} {ct}"));
        assert_eq!(bench.ok(&format!("decaps {option} {sk} {ct}")), sent);
        bench.refuses(&format!("decaps {sk} {ct}"), &["sk.", &format!("say {option}\n")]);

        // A public key shows no variant, so it is taken for the standard set's.
        let standard = set.trim_start_matches('u').trim_end_matches("-90s");
        assert!(bench.ok(&format!("trace encaps {pk}")).contains(&format!("set = {standard}\n")));
    }

    let bench = Bench::new();
    bench.ok("keygen --kat 0 --pk pk --sk sk");
    bench.refuses(
        "decaps --kat 0 --sk sk --set saber-90s",
        &["the key is for Saber;", "--set saber\n"],
    );
    bench.ok("pke-keygen --kat 0 --set usaber --pk pk --sk sk --force");
    bench.refuses("pke-decrypt --kat 0 --sk sk", &["uSaber's length", "say --set usaber\n"]);
}

#[test]
fn keys_change_their_layout_only_in_the_set_that_is_named() {
    let bench = Bench::new();
    for set in ["usaber", "firesaber-90s", "ulightsaber-90s"] {
        let option = format!("--set {set}");
        bench.ok(&format!("keygen --kat 0 {option} --pk pk.bin --sk sk.bin --force"));
        for layout in ["roy-basso", "gmu"] {
            let there = format!("convert sk.bin --to-key {layout} -o key.mem --force");
            bench.refuses(&there, &[&format!("say {option}\n")]);
            bench.ok(&format!("{there} {option}"));

            let back = format!("convert key.mem --from-key {layout} --to raw");
            bench.refuses(&back, &[&format!("{option}\n")]);
            assert!(bench.run(&format!("{back} {option}")).out == bench.bytes("sk.bin"));
        }
    }
    bench.refuses("convert sk.bin --set usaber", &["--from-key", "--to-key"]);
}

#[test]
fn diff_explains_a_variant_with_its_own_hashes_and_widths() {
    let bench = Bench::new();
    let trace = bench.ok("trace decaps --kat 0 --flip 0 --set usaber-90s");
    bench.write("expected", &trace);
    let t = fields(&trace);
    let accepted = Sha256::digest([&t["K_hat"][..], &t["f_ct_out"]].concat());
    bench.write("dump", format!("ss = {}\n", hex::encode(accepted)));
    bench.mismatch("diff expected dump", &["an altered ciphertext was accepted"]);

    let mut matrix = t["A"].clone();
    matrix[384 + 3] ^= 1;
    bench.write("dump", format!("A = {}\n", hex::encode(matrix)));
    bench.mismatch("diff expected dump", &["A[0][1], coefficient 2:"]);
}

#[test]
fn blocks_give_the_steps_of_a_trace() {
    let bench = Bench::new();
    bench.ok("trace keygen --kat 0 --set ufiresaber -o t/");
    for (block, input, output) in [("sampler", "xof_s_out", "s"), ("add-round", "b_sum", "b")] {
        let found = bench.ok(&format!("block {block} t/{input}.hex --set ufiresaber"));
        assert_eq!(found, bench.text(&format!("t/{output}.hex")));
    }
}

#[test]
fn suites_reach_both_ends_of_a_uniform_secret() {
    let bench = Bench::new();
    bench.ok("vectors mul-q --set usaber --random 1 -o mul");
    let file = |label: &str, name| bench.memory(&format!("mul/{label}.{name}.hex"));
    let sum = |label: &str, half: u64| {
        let (a, s) = (unpack(&file(label, "a"), 12), secret(&file(label, "s")));
        let a: Vec<_> =
            a.iter().map(|&c| if c < half { c } else { c.wrapping_sub(4096) }).collect();
        inner_product(&a, &s, -1)
    };
    for line in bench.text("mul/cases.txt").lines() {
        let label = line.split(' ').next().unwrap();
        assert!(file(label, "out") == lanes(&sum(label, 4096), 12), "{label}");
        assert!(secret(&file(label, "s")).iter().all(|c| (-2..=1).contains(c)), "{label}");
    }
    assert_eq!(sum("worst_unsigned_pos", 4096)[0], 3 * 4095 * (1 + 2 * 255));
    assert_eq!(sum("worst_unsigned_neg", 4096)[255], -3 * 4095 * 2 * 256);
    assert_eq!(sum("worst_centred_pos", 2048)[255], 3 * 2048 * 2 * 256);
    assert_eq!(sum("worst_centred_neg", 2048)[0], -3 * 2 * (2047 + 2048 * 255));

    bench.ok("vectors sampler --set usaber -o sampler");
    for (label, value) in [("zeros", 0), ("ones", -1), ("secret_max", 1), ("secret_min", -2)] {
        assert_eq!(secret(&bench.memory(&format!("sampler/{label}.out.hex"))), [value; 768]);
    }
}

#[test]
fn the_models_take_the_cycles_of_the_standard_set() {
    let bench = Bench::new();
    let table =
        |set| bench.ok(&format!("models --set {set}")).split_once('\n').unwrap().1.to_owned();
    assert_eq!(table("ulightsaber-90s"), table(SETS[0]));
    let line = "trace decaps --kat 0 --set usaber-90s --backend hw-mac256 --cycles 0..1";
    assert!(bench.ok(line).contains("cycle 0 row 0"));
}

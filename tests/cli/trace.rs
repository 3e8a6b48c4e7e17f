//! `saber trace`: each step follows from those before it, in every set and every form.

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use serde_json::Value;
use sha3::Digest;
use shake::{ExtendableOutput, Shake128, Update};

use crate::support::{
    Bench, Fields, SETS, VARIANTS, inner_product, lanes, pack, secret, sha3_256, unpack,
};

#[derive(Clone, Copy)]
struct Parameters {
    l: usize,
    mu: usize,
    et: usize,
    eq: usize,
    h1: u64,
    is_nineties: bool,
}

impl Parameters {
    fn of(set: &str) -> Self {
        let (l, mu, et) = match set.trim_start_matches('u').trim_end_matches("-90s") {
            "LightSaber" => (2, 10, 3),
            "Saber" => (3, 8, 4),
            _ => (4, 6, 6),
        };
        let (mu, eq, h1) = if set.starts_with('u') { (2, 12, 2) } else { (mu, 13, 4) };
        Self { l, mu, et, eq, h1, is_nineties: set.ends_with("-90s") }
    }

    fn f(self, input: &[u8]) -> Vec<u8> {
        if self.is_nineties { sha2::Sha256::digest(input).to_vec() } else { sha3_256(&[input]) }
    }

    fn sample(self, bits: u64) -> i64 {
        let half = |bits: u64| i64::from((bits % (1 << (self.mu / 2))).count_ones());
        if self.eq == 12 {
            [0, 1, -2, -1][bits as usize]
        } else {
            half(bits) - half(bits >> (self.mu / 2))
        }
    }
}

fn check_hashes(t: &Fields, p: Parameters) {
    for (name, input) in
        t.iter().filter_map(|(name, input)| Some((name.strip_suffix("_in")?, input)))
    {
        let output = &t[&format!("{name}_out")];
        let mut expected = vec![0; output.len()];
        match &name[..1] {
            "f" => expected = p.f(input),
            "g" if p.is_nineties => expected = sha2::Sha512::digest(input).to_vec(),
            "g" => expected = sha3::Sha3_512::digest(input).to_vec(),
            _ if p.is_nineties => {
                let cipher = aes::Aes256::new_from_slice(input).unwrap();
                for (counter, out) in (0u128..).zip(expected.chunks_mut(16)) {
                    let mut block = counter.to_be_bytes().into();
                    cipher.encrypt_block(&mut block);
                    out.copy_from_slice(&block);
                }
            }
            _ => Shake128::default().chain(input).finalize_xof_into(&mut expected),
        }
        assert!(*output == expected, "{name}");
    }
}

/// The steps from the two seeds to the rounded vector.
fn check_vector(
    t: &Fields,
    [s, b]: [&str; 2],
    p @ Parameters { l, mu, eq, h1, .. }: Parameters,
    is_transposed: bool,
) {
    assert_eq!((&t["xof_A_in"], &t["xof_A_out"]), (&t["seed_A"], &t["A"]));
    let sampled: Vec<_> = unpack(&t["xof_s_out"], mu).iter().map(|&c| p.sample(c)).collect();
    assert_eq!((secret(&t[s]), sampled.len()), (sampled.clone(), 256 * l));

    let matrix = unpack(&t["A"], eq);
    let entry = |i: usize, j: usize| {
        &matrix[256 * if is_transposed { j * l + i } else { i * l + j }..][..256]
    };
    let row = |i| {
        inner_product(&(0..l).flat_map(|j| entry(i, j).to_vec()).collect::<Vec<_>>(), &sampled, -1)
    };
    let sums = lanes(&(0..l).flat_map(row).collect::<Vec<_>>(), eq);
    assert!(t[&format!("{b}_sum")] == sums);
    assert!(t[b] == pack(unpack(&sums, 16).iter().map(|c| (c + h1) >> (eq - 10)), 10));
}

fn check_encryption(
    t: &Fields,
    pk: &[u8],
    m: &[u8],
    parameters @ Parameters { et, h1, .. }: Parameters,
) -> Vec<u8> {
    check_vector(t, ["s_prime", "b_prime"], parameters, false);
    let b = unpack(&pk[..pk.len() - 32], 10);
    assert_eq!((unpack(&t["b"], 16), &t["seed_A"][..]), (b.clone(), &pk[pk.len() - 32..]));
    assert!(t["v_prime"] == lanes(&inner_product(&b, &secret(&t["s_prime"]), -1), 10));
    let c_m = unpack(&t["v_prime"], 16).into_iter().zip(unpack(m, 1));
    assert_eq!(t["c_m"], pack(c_m.map(|(v, m)| (v + h1 + 512 * m) >> (10 - et)), et));
    [&t["b_prime"][..], &t["c_m"]].concat()
}

fn check_decryption(t: &Fields, m: &str, Parameters { l, et, eq, h1, .. }: Parameters) {
    let s = secret(&t["s"]);
    assert!(t["sk"].starts_with(&pack(s.iter().map(|&c| c as u64), eq)) && s.len() == 256 * l);
    assert!(t["ct"] == [pack(unpack(&t["ct_b"], 16), 10), t["ct_c_m"].clone()].concat());
    assert!(t["v"] == lanes(&inner_product(&unpack(&t["ct_b"], 16), &s, -1), 10));
    let h2 = 256 - (1 << (9 - et)) + h1;
    let bits = unpack(&t["v"], 16).into_iter().zip(unpack(&t["ct_c_m"], et));
    assert_eq!(t[m], pack(bits.map(|(v, c)| (1024 + v + h2 - (c << (10 - et))) >> 9), 1));
}

#[test]
fn each_step_follows_from_the_specification() {
    let bench = Bench::new();
    for set in SETS.into_iter().chain(VARIANTS) {
        let parameters = Parameters::of(set);
        let trace = |arguments| {
            let trace = bench.trace(&format!("{arguments} --kat 3 --set {set}"));
            check_hashes(&trace, parameters);
            trace
        };
        for t in ["keygen", "pke-keygen"].map(trace) {
            assert_eq!([&t["xof_seed_in"][..], &t["xof_s_in"]].concat(), t["coins"][..64]);
            assert_eq!(t["seed_A"], t["xof_seed_out"]);
            check_vector(&t, ["s", "b"], parameters, true);
            assert!(t["pk"] == [&t["b"][..], &t["seed_A"]].concat());
        }
        let t = trace("keygen");
        assert!(t["sk"].ends_with(&[&t["f_pk_in"][..], &t["f_pk_out"], &t["z"]].concat()));
        let (pk, z) = (&t["pk"], &t["z"]);

        let t = trace("pke-encrypt");
        assert!(
            t["ct"] == check_encryption(&t, pk, &t["m"], parameters) && t["xof_s_in"] == t["coins"]
        );
        check_decryption(&trace("pke-decrypt"), "m", parameters);

        let check_transform = |t: &Fields, m: &str, key: &[u8]| {
            assert_eq!(t["g_in"], [t[m].clone(), parameters.f(pk)].concat());
            assert_eq!(t["g_out"], [&t["K_hat"][..], &t["r"]].concat());
            assert!(t["xof_s_in"] == t["r"] && t["f_ct_in"] == t["ct"] && t["ss"] == t["f_ss_out"]);
            assert_eq!(t["f_ss_in"], [key, &t["f_ct_out"]].concat());
            check_encryption(t, pk, &t[m], parameters)
        };
        let t = trace("encaps");
        assert!(t["f_coins_in"] == t["coins"] && t["m"] == t["f_coins_out"] && t["f_pk_in"] == *pk);
        assert!(t["ct"] == check_transform(&t, "m", &t["K_hat"]));
        for (t, is_valid) in [(trace("decaps"), true), (trace("decaps --flip 5000"), false)] {
            check_decryption(&t, "m_prime", parameters);
            assert!(
                t["ct_prime"]
                    == check_transform(&t, "m_prime", if is_valid { &t["K_hat"] } else { z })
            );
            assert_eq!((&t["verify"][..], &t["z"]), (&[u8::from(is_valid)][..], z));
            assert_eq!(t["ct_prime"] == t["ct"], is_valid);
        }
    }
}

#[test]
fn the_manual_lists_the_steps_in_their_order() {
    let bench = Bench::new();
    let manual = include_str!("../../docs/oracle-formats.md");
    for operation in ["keygen", "encaps", "decaps", "pke-keygen", "pke-encrypt", "pke-decrypt"] {
        let json: Value =
            serde_json::from_str(&bench.ok(&format!("trace {operation} --kat 0 --to json")))
                .unwrap();
        let names: Vec<_> =
            json["steps"].as_array().unwrap().iter().map(|s| s["name"].as_str().unwrap()).collect();
        let row = format!("| `{operation}` | `{}` |", names.join(" "));
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn text_json_and_folders_hold_the_same_values() {
    let bench = Bench::new();
    let text = bench.trace("decaps --kat 2");
    bench.ok("trace decaps --kat 2 -o trace.json");
    bench.ok("trace decaps --kat 2 --to readmemh -o words");
    let [json, manifest]: [Value; 2] = ["trace.json", "words/manifest.json"]
        .map(|name| serde_json::from_slice(&bench.bytes(name)).unwrap());
    for document in [&json, &manifest] {
        assert_eq!((&document["format"], &document["version"]), (&"saber-trace".into(), &1.into()));
        assert_eq!(document["steps"].as_array().unwrap().len(), text.len());
    }
    for (step, entry) in
        json["steps"].as_array().unwrap().iter().zip(manifest["steps"].as_array().unwrap())
    {
        let bytes = &text[step["name"].as_str().unwrap()];
        assert_eq!(step["hex"], hex::encode_upper(bytes));
        let file = format!("words/{}", entry["file"].as_str().unwrap());
        assert_eq!((&bench.memory(&file)[..bytes.len()], bench.mode(&file)), (&bytes[..], 0o600));
    }
    let s = json["steps"].as_array().unwrap().iter().find(|step| step["name"] == "s").unwrap();
    assert_eq!(
        s["coefficients"],
        serde_json::json!(secret(&text["s"]).chunks(256).collect::<Vec<_>>())
    );
    assert_eq!(bench.text("words/verify.hex"), "1\n");
}

#[test]
fn every_form_and_style_reads_back() {
    let bench = Bench::new();
    let styles = ["", "--coefficients lanes16 --secrets tc4", "--coefficients packed --width 36"];
    for (i, style) in styles.into_iter().enumerate() {
        let trace = format!("trace decaps --kat 0 --set lightsaber {style}");
        let forms = ["text", "json", "readmemh", "coe", "mif", "raw"];
        for form in forms {
            bench.ok(&format!("{trace} --to {form} -o {form}{i}"));
        }
        let width = if i == 2 { "--width 36" } else { "" };
        for (expected, dump) in forms.into_iter().zip(forms.into_iter().cycle().skip(1)) {
            assert_eq!(
                bench.ok(&format!("diff {expected}{i} {dump}{i} {width}")),
                "match: 31 of 31 steps\n"
            );
        }
    }
    let [usual, wide] = [0, 1].map(|i| bench.trace(&format!("keygen --kat 0 {}", styles[i])));
    assert!(unpack(&usual["A"], 13) == unpack(&wide["A"], 16));
    assert!(pack(secret(&usual["s"]).iter().map(|&c| c as u64), 4) == wide["s"]);
}

#[test]
fn a_folder_keeps_the_files_that_it_had() {
    let bench = Bench::new();
    bench.write("out/mine.txt", "a dump");
    bench.refuses("trace keygen --out out", &["out: the folder is not empty"]);
    bench.ok("trace keygen --out out --force");
    assert_eq!(bench.text("out/mine.txt"), "a dump");
    assert!(bench.list("out").iter().all(|name| !name.starts_with('.')));
    bench.refuses("trace keygen --to coe", &["--out"]);
    bench.refuses("trace keygen out/pk.hex", &["are options"]);
    bench.refuses("trace sampler --kat 0", &["are files"]);
}

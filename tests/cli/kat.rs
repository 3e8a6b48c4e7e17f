//! `saber kat` and `saber check`.

use sha2::{Digest, Sha256};

use crate::support::{Bench, SETS, VARIANTS, fields};

#[test]
fn response_files_are_the_official_ones() {
    let bench = Bench::new();
    let sums = bench.text("kats/SHA256SUMS");
    // The models have the same test, without a process for each.
    let backends = bench.ok("backends");
    let names = backends.lines().map(|line| line.split(' ').next().unwrap());
    for backend in names.filter(|name| !name.starts_with("hw-")).chain(["HW-MAC256"]) {
        for set in SETS {
            let file = bench.ok(&format!("kat --set {} --backend {backend}", set.to_uppercase()));
            let line = format!("{}  {set}/", hex::encode(Sha256::digest(file)));
            assert!(sums.contains(&line), "{backend}: {line}");
        }
    }
}

#[test]
fn a_request_file_gives_its_own_records() {
    let bench = Bench::new();
    let official = bench.ok("kat");
    let blank = |line: &str| match line.split_once(" = ") {
        Some((name @ ("pk" | "sk" | "ct" | "ss"), _)) => format!("{name} =\n"),
        _ => format!("{line}\n"),
    };
    let request: String = official.lines().skip(2).map(blank).collect();
    assert!(bench.run_with("kat --req -", request.as_bytes()).out == official.as_bytes());

    bench.write("req", &request);
    bench.refuses("check req", &["req, line 3", "is this a request file?"]);
    bench.write("req", request.replace("count = 2\nseed = 64", "count = 2\nseed = "));
    bench.refuses("kat --req req -o rsp", &["req, line 16", "47 bytes, not 48"]);
    assert_eq!(bench.list("."), ["kats", "req", "rtl"]);
}

#[test]
fn each_operation_can_take_a_record() {
    let bench = Bench::new();
    let record = fields(bench.ok("kat --set firesaber").split("\n\n").nth(100).unwrap());
    let value = |command: &str, name: &str| {
        fields(&bench.ok(&format!("{command} --kat 99 --set firesaber"))).remove(name).unwrap()
    };
    for (command, name) in [
        ("keygen", "sk"),
        ("encaps", "ct"),
        ("decaps", "ss"),
        ("pke-keygen", "pk"),
        ("pke-encrypt", "ct"),
    ] {
        assert_eq!(value(command, name), record[name], "{command}");
    }
    assert_eq!(value("pke-decrypt", "m"), value("trace encaps", "m"));
    bench.refuses("keygen --kat 100", &["0 to 99"]);
}

#[test]
fn check_names_the_first_wrong_record_and_field() {
    let bench = Bench::new();
    for set in SETS {
        let official = bench.ok(&format!("kat --set {set}"));
        bench.write("rsp", &official);
        assert_eq!(bench.ok("check rsp"), format!("match: 100 of 100 records of {set}\n"));

        for (offset, field) in [(1, "pk"), (2, "pk"), (3, "sk"), (4, "ct"), (5, "ss")] {
            let mut lines: Vec<_> = official.lines().map(str::to_owned).collect();
            let target = 2 + 7 * 3 + offset;
            for index in [target, 2 + 7 * 5 + 2] {
                let last = lines[index].pop().unwrap();
                lines[index].push(if last == '0' { '1' } else { '0' });
            }
            bench.write("rsp", lines.join("\n"));
            let line = format!("line {}:", target + 1 + usize::from(offset == 1));
            let report =
                bench.mismatch("check rsp", &[&line, "count = 3", &format!("field {field}")]);
            assert_eq!(report.contains("the seed is not NIST's"), offset == 1);
        }
    }
}

#[test]
fn check_takes_records_with_no_seed() {
    let bench = Bench::new();
    for set in SETS.into_iter().chain(VARIANTS) {
        assert!(bench.ok(&format!("check kats/{set}/decaps.rsp")).starts_with("match: 12 of 12"));
        assert!(bench.ok(&format!("check kats/{set}/encaps.rsp")).starts_with("match: 4 of 4"));
    }
    let trace = bench.trace("decaps --kat 0 --flip 0");
    let [sk, ct, z] = ["sk", "ct", "z"].map(|name| hex::encode(&trace[name]));
    bench.write("rsp", format!("count = 7\nsk = {sk}\nct = {ct}\nss = {z}\n"));
    bench.mismatch("check rsp", &["count = 7", "raw z as the rejection key"]);
}

#[test]
fn check_passes_no_file_that_it_cannot_check() {
    let bench = Bench::new();
    let official = bench.ok("kat");
    let record = &official[..official.find("count = 1").unwrap()];
    for (content, message) in [
        ("# Saber\n", "it has no records"),
        (&record[..record.find("ss =").unwrap()], "line 3: record 0 has no ss"),
        (&record[..record.len() - 4], "line 8: ss of record 0 has 31 bytes"),
        (&record[..record.len() - 3], "line 8: an odd number of hex digits"),
        (&record.replace("count = 0\n", ""), "line 3: a record starts with `count =`"),
        (&record.replace("ct =", "pk ="), "line 7: a second pk"),
        (&record.replace("ct =", "cipher ="), "line 7: `cipher` is none of"),
        (&record.replace("count = 0", "count = one"), "line 3: count is `one`"),
        ("count = 0\nss = 00\n", "no seed, coins or sk"),
    ] {
        bench.write("rsp", content);
        bench.refuses("check rsp", &["rsp", message]);
    }
    bench.write("rsp", record);
    assert!(bench.ok("check rsp").ends_with("these are not NIST's 100 records\n"));
    let seedless =
        record.lines().filter(|line| !line.starts_with("seed")).collect::<Vec<_>>().join("\n");
    bench.write("seedless", seedless.replace("pk = 29", "pk = 28"));
    bench.mismatch("check seedless", &["field pk"]);
    bench.refuses("check rsp --set lightsaber", &["992 bytes, but LightSaber's has 672"]);
}

#[test]
fn check_answers_before_its_input_ends() {
    use std::io::Write;

    let bench = Bench::new();
    let wrong = bench.ok("kat").replacen("ss = 15", "ss = 16", 1);
    let mut child = bench.command("check -").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&wrong.as_bytes()[..40_000]).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

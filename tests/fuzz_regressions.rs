//! What the targets in `fuzz/` have found, each reduced to its cause.

use saber_kem::files::diff::{Input, Options, diff};
use saber_kem::files::registers::{self, Opened};
use saber_kem::files::source::Source;

const TEXT: &str = "format = saber-trace\nversion = 1\nsubject = sha3-256\nset = Saber\nin = 00\n";

const JSON: &str = r#"{
    "format": "saber-vectors", "version": 1, "subject": "sha3-256", "set": "Saber",
    "backend": "default", "lift": "centred", "coefficients": "packed", "secrets": "tc4",
    "files": "readmemh",
    "cases": [{"label": "first", "purpose": "one byte", "steps": [
        {"name": "in", "role": "input", "encoding": "bytes", "bytes": 1, "file": "a", "hex": "00"}
    ]}]
}"#;

/// The report, or the error.
fn compare(expected: &str, dump: &str) -> Result<String, String> {
    let [expected, dump] = [("expected", expected), ("dump", dump)]
        .map(|(name, text)| Input::File(Source::new(name, text.as_bytes())));
    let report = diff(&expected, &dump, &Options::default(), &mut |_, _| {});
    report.map(|report| report.to_string()).map_err(|error| error.to_string())
}

fn assert_refused(result: Result<String, String>, file: &str) {
    let message = result.expect_err("the name is accepted");
    assert!(message.starts_with(&format!("{file}: ")), "{message:.200?}");
    assert!(message.len() < 200 && !message.contains(char::is_control), "{message:.200?}");
}

/// `trace_file`: a control character in a trace's `set` reached the terminal.
#[test]
fn names_in_a_trace_are_never_shown_raw() {
    assert!(compare(TEXT, "in = 00").is_ok() && compare(JSON, "in = 00").is_ok());
    let long = "a".repeat(10_000);

    for bad in ["\u{1b}[2J", &long] {
        for name in ["sha3-256", "Saber"] {
            assert_refused(compare(&TEXT.replace(name, bad), "in = 00"), "expected");
        }
    }
    for bad in [r"\u001b[2J", &long] {
        let header = ["sha3-256", "Saber", "centred", "packed", "tc4", "readmemh"];
        for name in header.into_iter().chain(["first", "one byte", "a"]) {
            let json = JSON.replace(&format!("\"{name}\""), &format!("\"{bad}\""));
            assert_refused(compare(&json, "in = 00"), "expected");
        }
    }
}

/// The report lists the steps of a dump that it did not compare.
#[test]
fn names_in_a_dump_are_never_shown_raw() {
    let dump = r#"{
        "format": "saber-trace", "version": 1, "subject": "sha3-256", "set": "Saber", "backend": "",
        "steps": [
            {"name": "in", "role": "input", "encoding": "bytes", "bytes": 1, "hex": "00"},
            {"name": "spare", "role": "output", "encoding": "bytes", "bytes": 1, "hex": "00"}
        ]
    }"#;
    assert!(compare(TEXT, dump).is_ok_and(|report| report.contains("spare")));
    assert_refused(compare(TEXT, &dump.replace("spare", r"\u001b[2J")), "dump");
}

/// `waveform_file`: a signal's name was cut short first, and its escapes then made it long again.
#[test]
fn a_signal_s_escaped_name_stays_short() {
    let open = |text: String| {
        let reader = Box::new(std::io::Cursor::new(text.into_bytes()));
        let Ok(Opened::Waveform(waveform)) = registers::open("file".as_ref(), reader) else {
            panic!("it is not read as a waveform");
        };
        waveform
    };
    let name = "\u{1b}".repeat(500) + &"\u{200b}".repeat(30);
    let vcd = format!("$var reg 1 ! clk $end $var reg 1 # x{name} $end $enddefinitions $end\n");
    let mut options = registers::Options::default();
    options.start.push("valid=1".parse().unwrap());
    let model = open(include_str!("samples/registers.txt").to_owned());
    let message =
        registers::compare(model, open(vcd), &options, &mut |_| {}).err().unwrap().to_string();
    assert!(message.contains("the nearest are") && message.len() < 250, "{message}");
}

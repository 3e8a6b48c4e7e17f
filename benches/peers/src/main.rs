//! Times `saber-kem` beside its peers and prints ratios.
//!
//! All contestants take turns in one process, so a change of clock speed or a busy neighbour
//! slows them alike. `docs/performance.md` has the method and the latest results.

mod contestants;
mod race;

use std::process::ExitCode;

use self::contestants::Field;
use self::race::{Contestant, Operation, Timing};

const DEFAULT_ROUNDS: usize = 5000;

fn main() -> ExitCode {
    let (mut rounds, mut field) = (DEFAULT_ROUNDS, Field::Peers);
    for argument in std::env::args().skip(1) {
        match argument.parse() {
            Ok(count @ 100..) => rounds = count,
            _ if argument == "--multipliers" => field = Field::Multipliers,
            _ => {
                eprintln!("usage: saber-kem-peers [--multipliers] [ROUNDS]");
                eprintln!("ROUNDS is 100 or more, and {DEFAULT_ROUNDS} by default");
                return ExitCode::from(2);
            }
        }
    }

    println!("saber-kem engine: {}; {rounds} rounds", saber_kem::engine_name());
    println!("Each cell: microseconds at the 5th percentile; the speed relative to pqcrypto-saber");
    println!("at the 5th percentile; and in brackets the same at the median.");
    for (set, mut contestants) in contestants::by_set(field) {
        let timings = race::run(&mut contestants, rounds);
        print_table(set, &contestants, &timings);
    }
    ExitCode::SUCCESS
}

/// The first contestant is the yardstick.
fn print_table(set: &str, contestants: &[Contestant], timings: &[[Option<Timing>; 3]]) {
    println!("\n{set:<22}{:>26}{:>26}{:>26}", "keygen", "encaps", "decaps");
    for (contestant, row) in contestants.iter().zip(timings) {
        print!("{:<22}", contestant.name);
        for operation in Operation::ALL {
            let cell = match (row[operation as usize], timings[0][operation as usize]) {
                (Some(own), Some(yardstick)) => format!(
                    "{:.1}  {:.2}x ({:.2}x)",
                    own.low * 1e6,
                    yardstick.low / own.low,
                    yardstick.median / own.median,
                ),
                _ => "-".into(),
            };
            print!("{cell:>26}");
        }
        println!();
    }
}

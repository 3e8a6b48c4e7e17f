//! The tables of times.

use crate::race::{Contestant, Operation, Timing};

pub fn print_heading(rounds: usize) {
    println!("saber-kem engine: {}; {rounds} rounds", saber_kem::engine_name());
    println!("Each cell: microseconds at the 5th percentile; the speed relative to pqcrypto-saber");
    println!("at the 5th percentile; and in brackets the same at the median.");
}

/// The first contestant is the yardstick.
pub fn print_table(set: &str, contestants: &[Contestant], timings: &[[Option<Timing>; 3]]) {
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

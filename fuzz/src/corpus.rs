//! Starts a corpus, so that none has to be committed.

use std::path::PathBuf;
use std::{env, fs};

use shake::{ExtendableOutput, Shake128};

/// Writes `seeds` into the first folder on libFuzzer's command line, if that is empty.
///
/// # Panics
/// If the folder cannot be read or written.
pub fn seed(seeds: impl FnOnce() -> Vec<Vec<u8>>) {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let Some(folder) = paths.find(|path| path.is_dir()) else { return };
    if folder.read_dir().expect("the corpus can be read").next().is_none() {
        for (i, seed) in seeds().iter().enumerate() {
            fs::write(folder.join(format!("seed-{i}")), seed).expect("the corpus can be written");
        }
    }
}

/// Random bytes that are the same in every run.
#[must_use]
pub fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    Shake128::digest_xof(b"noise", &mut bytes);
    bytes
}

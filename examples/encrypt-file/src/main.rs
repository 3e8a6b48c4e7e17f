//! Encrypts a file to a recipient, with Saber and X25519 combined. `README.md` has the format.

mod hybrid;
mod key_file;
mod output;
mod stream;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use crate::hybrid::{PublicKey, SecretKey};
use crate::output::{Access, Output};

const USAGE: &str = "usage:
    encrypt-file keygen  SECRET_KEY PUBLIC_KEY
    encrypt-file encrypt PUBLIC_KEY INPUT OUTPUT
    encrypt-file decrypt SECRET_KEY INPUT OUTPUT";

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[PathBuf]) -> Result<()> {
    let (command, paths) = arguments.split_first().context(USAGE)?;
    match (command.to_str(), paths) {
        (Some("keygen"), [secret, public]) => keygen(secret, public),
        (Some("encrypt"), [key, input, output]) => encrypt(key, input, output),
        (Some("decrypt"), [key, input, output]) => decrypt(key, input, output),
        _ => bail!(USAGE),
    }
}

fn keygen(secret_path: &Path, public_path: &Path) -> Result<()> {
    let secret = SecretKey::generate_bytes()?;
    let public = SecretKey::from_bytes(&*secret)?.public_key().to_bytes();

    let mut secret_file = Output::new(secret_path, Access::Private)?;
    let mut public_file = Output::new(public_path, Access::Shared)?;
    key_file::write(secret_file.file(), key_file::SECRET, &*secret)?;
    key_file::write(public_file.file(), key_file::PUBLIC, &public)?;
    secret_file.commit()?;
    // Both files or neither.
    public_file.commit().inspect_err(|_| drop(fs::remove_file(secret_path)))
}

fn encrypt(key: &Path, input: &Path, output: &Path) -> Result<()> {
    let recipient = key_file::read(key, key_file::PUBLIC, PublicKey::from_bytes)?;
    let mut output = Output::new(output, Access::Shared)?;
    stream::encrypt(&recipient, &mut open(input)?, output.file())
        .with_context(|| format!("cannot encrypt {}", input.display()))?;
    output.commit()
}

fn decrypt(key: &Path, input: &Path, output: &Path) -> Result<()> {
    let key = key_file::read(key, key_file::SECRET, SecretKey::from_bytes)?;
    let mut output = Output::new(output, Access::Private)?;
    stream::decrypt(&key, &mut open(input)?, output.file())
        .with_context(|| format!("cannot decrypt {}", input.display()))?;
    // Only now is the file known to be whole.
    output.commit()
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

//! Keys as PEM text, which can be pasted into a message.
//!
//! Any bytes are a valid key, and a file that is encrypted to a mistyped one is lost. So each key
//! ends with a checksum.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pem_rfc7468::LineEnding;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

pub const PUBLIC: &str = "SABER X25519 PUBLIC KEY";
pub const SECRET: &str = "SABER X25519 SECRET KEY";

const CHECKSUM_SIZE: usize = 8;
/// More than any key file has. Buffers of this size never grow, and so leave no copies behind.
const LIMIT: usize = 8192;

pub fn write(file: &mut File, label: &str, key: &[u8]) -> Result<()> {
    let body = Zeroizing::new([key, &Sha256::digest(key)[..CHECKSUM_SIZE]].concat());
    let text = Zeroizing::new(pem_rfc7468::encode_string(label, LineEnding::LF, &body)?);
    file.write_all(text.as_bytes()).context("cannot write the key")
}

pub fn read<K>(path: &Path, label: &str, import: fn(&[u8]) -> Result<K>) -> Result<K> {
    let load = || {
        let mut text = Zeroizing::new(Vec::with_capacity(LIMIT + 1));
        File::open(path)?.take(LIMIT as u64).read_to_end(&mut text)?;
        let text = tidy(&text);

        let mut buffer = Zeroizing::new([0; LIMIT]);
        let (found, body) = pem_rfc7468::decode(&text, &mut *buffer).ok().context(
            "it is not PEM as `keygen` writes it: ASCII, with lines of 64 characters, \
             from `-----BEGIN` to `-----END`",
        )?;
        ensure!(found == label, "it is a {found}");
        let (key, checksum) =
            body.split_last_chunk::<CHECKSUM_SIZE>().context("it is too short")?;
        let intact = Sha256::digest(key)[..CHECKSUM_SIZE].ct_eq(checksum);
        ensure!(bool::from(intact), "it is damaged: its checksum is wrong");
        import(key)
    };
    load().with_context(|| format!("cannot read {} as a {label}", path.display()))
}

/// Removes what editors and mail add: a byte order mark, blank lines, and spaces around a line.
fn tidy(text: &[u8]) -> Zeroizing<Vec<u8>> {
    let text = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
    let lines = text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
    Zeroizing::new(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(&b'\n'))
}

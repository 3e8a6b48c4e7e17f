//! The encrypted file: a header, then the data in sealed chunks, so that any size takes little memory.

use std::io::{self, Read, Write};

use aead_stream::{DecryptorBE32, EncryptorBE32, Nonce, StreamBE32};
use anyhow::{Context, Result, ensure};
use chacha20poly1305::ChaCha20Poly1305;
use zeroize::Zeroizing;

use crate::hybrid::{CAPSULE_SIZE, PublicKey, SecretKey};

const MAGIC: &[u8] = b"saber-x25519-v1\n";
/// Every chunk has this many bytes of data but the last, which has fewer and may have none.
const CHUNK_SIZE: usize = 64 * 1024;
const SEALED_SIZE: usize = CHUNK_SIZE + 16;

/// Each file has a key of its own, so the nonces need no random part. STREAM adds each chunk's
/// number, and marks the last, so that none can be moved, repeated or cut off.
const NONCE: Nonce<ChaCha20Poly1305, StreamBE32<ChaCha20Poly1305>> =
    chacha20poly1305::aead::array::Array([0; 7]);

pub fn encrypt(
    recipient: &PublicKey,
    input: &mut impl Read,
    output: &mut impl Write,
) -> Result<()> {
    const TOO_LONG: &str = "it is too long";

    let (capsule, key) = recipient.encapsulate()?;
    output.write_all(&[MAGIC, &capsule].concat())?;

    let mut stream = EncryptorBE32::<ChaCha20Poly1305>::new((&*key).into(), &NONCE);
    let mut chunk = Zeroizing::new(Vec::with_capacity(SEALED_SIZE));
    while fill(&mut chunk, CHUNK_SIZE, input)? {
        stream.encrypt_next_in_place(&[], &mut *chunk).ok().context(TOO_LONG)?;
        output.write_all(&chunk)?;
    }
    stream.encrypt_last_in_place(&[], &mut *chunk).ok().context(TOO_LONG)?;
    Ok(output.write_all(&chunk)?)
}

/// After an error, what was written is incomplete and must be thrown away.
pub fn decrypt(key: &SecretKey, input: &mut impl Read, output: &mut impl Write) -> Result<()> {
    const DAMAGED: &str = "it was altered or cut short";

    let mut header = Vec::new();
    fill(&mut header, MAGIC.len() + CAPSULE_SIZE, input)?;
    ensure!(header.starts_with(MAGIC), "it is not a file that this program encrypted");
    let key = key.decapsulate(header[MAGIC.len()..].try_into().ok().context(DAMAGED)?)?;

    let mut stream = DecryptorBE32::<ChaCha20Poly1305>::new((&*key).into(), &NONCE);
    let mut chunk = Zeroizing::new(Vec::with_capacity(SEALED_SIZE));
    while fill(&mut chunk, SEALED_SIZE, input)? {
        stream.decrypt_next_in_place(&[], &mut *chunk).ok().context(DAMAGED)?;
        output.write_all(&chunk)?;
    }
    stream.decrypt_last_in_place(&[], &mut *chunk).ok().context(DAMAGED)?;
    Ok(output.write_all(&chunk)?)
}

/// Replaces `buffer` with the next `size` bytes, or with what is left. Returns whether it got all.
fn fill(buffer: &mut Vec<u8>, size: usize, input: &mut impl Read) -> io::Result<bool> {
    buffer.clear();
    Ok(input.take(size as u64).read_to_end(buffer)? == size)
}

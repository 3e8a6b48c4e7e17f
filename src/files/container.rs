//! Keys in PKCS#8 or SPKI, as DER or PEM. Such a file says what it is, and which set it is for.

use std::io::Write;

use pkcs8::{LineEnding, SecretDocument};
use zeroize::Zeroizing;

use super::format::Format;
use super::source::{Reading, Source};
use super::text::{COMMENTS, clean, decode};
use crate::oracle::message::quoted;
use crate::oracle::operation::Operation;
use crate::oracle::prelude::*;
use crate::oracle::set::Set;
use crate::pkcs8::{Algorithm, DecodeError, KeyInfo, Kind, pem};

/// A key of the KEM, with all that its container says of it.
#[expect(missing_debug_implementations, reason = "it may hold a secret key")]
pub struct Key {
    pub set: Set,
    /// In NIST's encoding.
    pub bytes: Buffer,
    algorithm: Algorithm,
    kind: Kind,
}

impl Key {
    /// The key in `source`, if that is DER or PEM. It must be the value `name` and be for `set`, where
    /// those are given.
    pub fn read(source: &Source, name: Option<&str>, set: Option<Set>) -> Result<Option<Self>> {
        let Some(format) = format_of(source) else { return Ok(None) };
        source.within(|| {
            let wanted = name.map(kind_of).transpose()?;
            let der = match format {
                Format::Pem => match pem::decode(&Zeroizing::new(decode(source.bytes())), wanted) {
                    Err(error @ DecodeError::SeveralKeys) if wanted.is_none() => {
                        fail!(
                            "{error}; keep one, or if they are a pair give pk or sk to convert's \
                             --field or diff's --step"
                        )
                    }
                    der => der?,
                },
                _ => source.bytes.clone(),
            };
            let info = KeyInfo::from_der(&der)?;
            let own: Set = info.set().parse()?;
            let bytes = info.bytes_of(wanted.unwrap_or(info.kind), set.unwrap_or(own).name())?;
            check(own, info.kind, bytes)?;
            let KeyInfo { algorithm, kind, .. } = info;
            Ok(Some(Self { set: own, bytes: bytes.to_vec().into(), algorithm, kind }))
        })
    }

    /// As [`read`](Self::read), and puts the raw key in the place of `source`. This is for commands
    /// that take any bytes, so a format that is said of the file holds even if it is a key.
    pub fn extract(
        source: &mut Source,
        name: Option<&str>,
        set: Option<Set>,
    ) -> Result<Option<Self>> {
        let Reading { stated, by_extension, .. } = source.reading;
        let said = stated.or(by_extension.filter(|&format| format == Format::Raw));
        if said.is_some_and(|format| !format.is_container()) {
            return Ok(None);
        }
        let reading = Reading { is_firm: said.is_some(), ..source.reading };
        let key = Self::read(&source.clone().with(reading), name, set)?;
        if let Some(key) = &key {
            let raw = Reading { stated: Some(Format::Raw), is_firm: true, ..reading };
            *source = Source::new(source.path(), &key.bytes).with(raw);
        }
        Ok(key)
    }

    /// The value `name`, with the identifier that keeps all 32 bytes of a shared secret.
    pub fn new(name: &str, set: Set, bytes: &[u8]) -> Result<Self> {
        let (algorithm, kind) = (Algorithm::named(set.name()), kind_of(name)?);
        check(set, kind, bytes)?;
        Ok(Self { set, bytes: bytes.to_vec().into(), algorithm, kind })
    }

    /// The first set in which either raw key has this many bytes.
    #[must_use]
    pub fn set_of_size(size: usize) -> Option<Set> {
        Set::ALL
            .into_iter()
            .find(|set| [set.public_key_size(), set.secret_key_size()].contains(&size))
    }

    /// Bytes that may be either key. A secret key shows its set, but a public one does not.
    pub fn of_bytes(set: Option<Set>, bytes: &[u8]) -> Result<Self> {
        let Some(by_size) = Self::set_of_size(bytes.len()) else {
            fail!(
                "it has {} bytes, and so is no key of the KEM, which is all that DER and PEM hold; \
                 give --to another format",
                bytes.len()
            );
        };
        if bytes.len() == by_size.secret_key_size() {
            let set = set.or_else(|| Operation::Decaps.set_of_key(bytes));
            return Self::new("sk", set.unwrap_or(by_size), bytes);
        }
        let Some(set) = set else {
            fail!(
                "a raw public key does not show its variant, which DER and PEM must name; say {}, or \
                 the variant",
                by_size.option()
            );
        };
        Self::new("pk", set, bytes)
    }

    /// Tells the user if Bouncy Castle would keep only the start of this key's shared secrets.
    pub(super) fn note_short_secret(&self, source: &Source) {
        let size = self.info().shared_secret_size();
        if size < 32 {
            source.note(format_args!(
                "its identifier asks for a shared secret of {size} bytes, so Bouncy Castle uses only \
                 the first {size} of these 32"
            ));
        }
    }

    /// Writes it as PEM if `format` is that, and otherwise as DER.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<()> {
        let der = SecretDocument::from(self.info().to_der().map_err(Error::new)?);
        Ok(if format == Format::Pem {
            let text = der.to_pem(self.kind.label(), LineEnding::LF).map_err(Error::new)?;
            out.write_all(text.as_bytes())
        } else {
            out.write_all(der.as_bytes())
        }?)
    }

    fn info(&self) -> KeyInfo<'_> {
        KeyInfo { algorithm: self.algorithm, kind: self.kind, bytes: &self.bytes }
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::new(error)
    }
}

fn kind_of(name: &str) -> Result<Kind> {
    match name {
        "pk" => Ok(Kind::Public),
        "sk" => Ok(Kind::Secret),
        _ => fail!("DER and PEM hold only a pk or an sk, and no {}", quoted(name)),
    }
}

fn check(set: Set, kind: Kind, bytes: &[u8]) -> Result<()> {
    let (found, size) = (bytes.len(), set.public_key_size());
    match kind {
        Kind::Secret => Operation::Decaps.check_secret_key(set, bytes),
        Kind::Public if found == size => Ok(()),
        Kind::Public => fail!("the public key has {found} bytes, but {set}'s has {size}"),
    }
}

/// DER or PEM, if that is what `source` is to be read as. The content tells, and not the extension,
/// because version 0.1 wrote raw keys under those names.
fn format_of(source: &Source) -> Option<Format> {
    let Reading { stated, is_firm, .. } = source.reading;
    if is_firm {
        return stated.filter(|format| format.is_container());
    }
    let bytes = source.bytes();
    let found = if is_der(bytes) {
        Format::Der
    } else if stated.is_none_or(|said| said != Format::Log && !said.is_literals()) && is_pem(bytes)
    {
        Format::Pem
    } else {
        return None;
    };
    if let Some(said) = stated.or(source.reading.by_extension).filter(|&said| said != found) {
        let option = source.reading.format_option(found);
        source.warn(format_args!("it is not {said}, so it is read as {found}; {option} says so"));
    }
    Some(found)
}

/// Whether it is a key of any algorithm, or starts as one of Saber's and is then damaged. Random bytes
/// do either with a chance below 2^−40.
fn is_der(bytes: &[u8]) -> bool {
    let family = Algorithm::FAMILY.as_bytes();
    let is_sabers = bytes.windows(family.len()).take(16).any(|window| window == family);
    is_sabers || !matches!(KeyInfo::from_der(bytes), Err(DecodeError::Malformed(_)))
}

/// Whether a block begins in it, other than in a comment.
fn is_pem(bytes: &[u8]) -> bool {
    let begins = |text: String| Zeroizing::new(text).contains("--BEGIN ");
    begins(decode(bytes)) && clean(bytes, COMMENTS).map_or(true, begins)
}

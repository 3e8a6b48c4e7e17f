//! Finds a key in PEM text.
//!
//! `pem-rfc7468` reads one block in the strictest form: a blank line after it is an error. It also
//! leaves what it has decoded unwiped if it then fails. So only its Base64 is used.
//!
//! A character of Base64 is only ever compared with a dash and with white space, which it never is,
//! so no branch here depends on which one it is.

use alloc::vec::Vec;

use pkcs8::der::pem::{Base64Decoder, Error};
use zeroize::Zeroizing;

use super::DecodeError;
use super::info::Kind;

impl Kind {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Public => "PUBLIC KEY",
            Self::Secret => "PRIVATE KEY",
        }
    }
}

#[derive(Clone, Copy)]
struct Block<'a> {
    kind: Kind,
    base64: &'a str,
    has_end: bool,
}

/// The blocks that have the label of a key, and are not commented out with `#` or `//`.
fn keys(text: &str) -> impl Iterator<Item = Block<'_>> {
    let mut pieces = text.split('-').filter(|piece| !piece.is_empty()).peekable();
    let mut last = "";
    core::iter::from_fn(move || {
        loop {
            let piece = pieces.next()?;
            let before = core::mem::replace(&mut last, piece);
            let Some(label) = piece.strip_prefix("BEGIN ") else { continue };
            let name = label.strip_prefix("ENCRYPTED ").unwrap_or(label);
            if let Some(kind) = [Kind::Public, Kind::Secret].into_iter().find(|k| k.label() == name)
                && !opens_comment(before)
            {
                let base64 = pieces.next().unwrap_or_default();
                let end = pieces.next_if(|end| end.strip_prefix("END ") == Some(label));
                return Some(Block { kind, base64, has_end: end.is_some() });
            }
        }
    })
}

fn opens_comment(text: &str) -> bool {
    let text = text.trim_end_matches([' ', '\t']);
    text.ends_with('#') || text.ends_with("//")
}

/// The DER of the one key of the `wanted` kind. If there is none, any one key will do, so that the
/// caller can say what is wrong with it.
pub(crate) fn decode(text: &str, wanted: Option<Kind>) -> Result<Zeroizing<Vec<u8>>, DecodeError> {
    let wanted = wanted.filter(|&kind| keys(text).any(|block| block.kind == kind));
    let mut blocks = keys(text).filter(|block| wanted.is_none_or(|kind| block.kind == kind));
    match (blocks.next(), blocks.next()) {
        (None, _) => Err(DecodeError::NoKey),
        (Some(block), None) => block.decode().map_err(|cause| DecodeError::Malformed(cause.into())),
        _ => Err(DecodeError::SeveralKeys),
    }
}

impl Block<'_> {
    fn decode(self) -> Result<Zeroizing<Vec<u8>>, Error> {
        if !self.has_end {
            return Err(Error::PostEncapsulationBoundary);
        }
        // Neither vector ever grows, which would leave a copy.
        let mut joined = Zeroizing::new(Vec::with_capacity(self.base64.len()));
        joined.extend(self.base64.bytes().filter(|byte| !byte.is_ascii_whitespace()));
        let mut decoder = Base64Decoder::new(&joined)?;
        let mut der = Zeroizing::new(alloc::vec![0; decoder.remaining_len()]);
        decoder.decode(&mut der)?;
        Ok(der)
    }
}

//! Tells a file's format, where its content leaves no doubt, and reads it.

use std::io::Read;

use super::digits::{self, HexString, after_prefix};
use super::fields::{self, Fields};
use super::memory::{Image, Memory};
use super::source::Source;
use super::text::{COMMENTS, clean, decoder, quoted, tokens};
use super::{DEFAULT_WIDTH, Format, coe, mif, readmemh};
use crate::oracle::case::{Port, one_of};
use crate::oracle::prelude::*;
use crate::oracle::value::Encoding;

/// What the user has said of a file.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub format: Option<Format>,
    pub stated_width: Option<usize>,
    /// The width, unless one is stated or the file shows that this is not it.
    pub usual_width: usize,
}

/// How to take bare hex digits, which may be words or a string of bytes. The two differ in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bare {
    Words,
    /// Words, unless they are too long for that.
    WordsIfShort,
    /// Bytes, unless they look like words. Then the user must say.
    Bytes,
}

impl Default for Reading {
    fn default() -> Self {
        Self { format: None, stated_width: None, usual_width: DEFAULT_WIDTH }
    }
}

impl Reading {
    pub fn width(self) -> usize {
        self.stated_width.unwrap_or(self.usual_width)
    }

    /// Where each element has a word to itself, the word's width does not matter.
    pub fn for_encoding(self, encoding: Encoding) -> Self {
        if encoding.has_word_per_element() { Self { stated_width: Some(64), ..self } } else { self }
    }

    /// Whether the user, or the file's extension, has said that it holds words.
    pub fn is_of_words(self, source: &Source) -> bool {
        self.format.or(Format::of_path(source.path())).is_some_and(Format::has_words)
    }

    /// The content of `source`. If it has `name = HEX` lines, that is `field`, or else the only one.
    pub fn memory(self, source: &Source, bare: Bare, field: Option<&str>) -> Result<Memory> {
        source.within(|| match self.format.or(Format::of_path(source.path())) {
            Some(Format::Raw) => Memory::of_image(&Image::known(&source.bytes), self.width(), 0),
            format => self.text(source, format, bare, field).map_err(|error| {
                if format.is_none() && is_binary(&source.bytes) {
                    Error::new("it is not text; for raw bytes, say --from raw or name it .bin")
                } else {
                    error
                }
            }),
        })
    }

    /// The operand of a block. If `port` allows any length, `size` can cut the last word's padding.
    pub fn operand(self, source: &Source, port: &Port, size: Option<usize>) -> Result<Buffer> {
        let memory =
            self.for_encoding(port.encoding).memory(source, Bare::Words, Some(port.name))?;
        source.within(|| {
            let memory = memory.without_leading_gap();
            memory.check_known()?;
            let mut bytes = memory.image_for(port.encoding, &port.sizes).bytes;
            match size.filter(|_| port.sizes.is_empty()) {
                Some(size) if size > bytes.len() => {
                    fail!("it has {} bytes, not {size}", bytes.len())
                }
                Some(size) => bytes.truncate(size),
                None if bytes.is_empty() => fail!("it has no words"),
                None => {}
            }
            port.check(&bytes).map(|()| bytes)
        })
    }

    /// A key, a ciphertext or a message, which has one of `sizes`.
    pub fn bytes(self, source: &Source, name: &str, sizes: &[usize]) -> Result<Buffer> {
        let format = self.format.or(Format::of_path(source.path()));
        let has_raw_size = sizes.contains(&source.bytes.len());
        let sized = |memory: Memory| {
            let memory = memory.without_leading_gap();
            memory.check_known()?;
            Ok(memory.image_for(Encoding::Bytes, sizes).bytes)
        };
        source.within(|| {
            // Neither an option nor an extension makes text of binary, so files of both can mix.
            let is_binary = is_binary(&source.bytes);
            if self.format == Some(Format::Raw) && (has_raw_size || is_binary) {
                return Ok(source.bytes.clone());
            }
            let text_format = format.filter(|&format| format != Format::Raw);
            let text = self.text(source, text_format, Bare::Bytes, Some(name)).and_then(sized);
            match text {
                Ok(bytes) if sizes.contains(&bytes.len()) => Ok(bytes),
                _ if has_raw_size && (is_binary || format == Some(Format::Raw)) => {
                    Ok(source.bytes.clone())
                }
                _ if has_raw_size => fail!(
                    "as text it is no {name}, but it has the length of a raw one; if it is that, \
                     say --from raw"
                ),
                Err(_) if is_binary => Ok(source.bytes.clone()),
                text => text,
            }
        })
    }

    fn text(
        self,
        source: &Source,
        format: Option<Format>,
        bare: Bare,
        field: Option<&str>,
    ) -> Result<Memory> {
        let bytes = &source.bytes[..];
        let format = match format {
            Some(format @ (Format::Coe | Format::Mif)) => Some(format),
            _ => vendor_format(bytes).or(format),
        };
        match format {
            Some(Format::Coe) => return coe::read(bytes, self),
            Some(Format::Mif) => return mif::read(bytes),
            _ => {}
        }

        let text = clean(bytes, COMMENTS)?;
        if has_fields(&text) {
            return self.field(&Fields::new(bytes).all()?, field);
        }
        match format.map_or_else(|| self.bare_format(&text, bare), Ok)? {
            Format::Readmemh => readmemh::read(&text, 16, self),
            Format::Decimal => readmemh::read(&text, 10, self),
            _ => {
                let mut hex = HexString::default();
                (1..)
                    .zip(text.lines())
                    .try_for_each(|(number, line)| hex.push_line(number, line))?;
                let start = tokens(&text, &[]).next().map_or(1, |(line, _)| line);
                Memory::of_image(&hex.finish()?, self.width(), start)
            }
        }
    }

    fn field(self, all: &[fields::Field], name: Option<&str>) -> Result<Memory> {
        let found = match (name, all) {
            (Some(name), _) => fields::find(all, name)?,
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        let Some(field) = found else {
            let names: Vec<_> = all.iter().take(8).map(|field| &field.name).collect();
            match name {
                Some(name) => fail!("it has no `{name} =` line, only {}", one_of(&names)),
                None => fail!("say which value to take, as in --field {}", one_of(&names)),
            }
        };
        Memory::of_image(&field.image()?, self.width(), field.line)
    }

    fn bare_format(self, text: &str, bare: Bare) -> Result<Format> {
        let tokens = tokens(text, &[',']).filter(|&(_, token)| token != ",");
        let length = |token: &str| digits::count(after_prefix(token).unwrap_or(token));
        let longest = tokens.clone().map(|(_, token)| length(token)).max().unwrap_or(0);
        if bare == Bare::Words || text.contains('@') {
            return Ok(Format::Readmemh);
        }
        if longest > 16 || text.contains(':') {
            return Ok(Format::Hex);
        }
        if bare == Bare::WordsIfShort {
            return Ok(Format::Readmemh);
        }

        let lines = tokens.clone().map(|(line, _)| line);
        let is_column = lines.clone().zip(lines.skip(1)).all(|(above, below)| above != below);
        let all_have_prefix = tokens.clone().all(|(_, token)| after_prefix(token).is_some());
        match tokens.clone().next().zip(tokens.clone().nth(1)) {
            _ if !is_column && !all_have_prefix => Ok(Format::Hex),
            Some(_) if self.stated_width.is_some_and(|width| longest > 2 || width == 8) => {
                Ok(Format::Readmemh)
            }
            Some(((line, first), _)) if longest > 2 => fail!(
                at line,
                "{} may be a word, whose lowest byte comes last, or bytes in order; say --from \
                 readmemh or --from hex",
                quoted(first),
            ),
            _ => Ok(Format::Hex),
        }
    }
}

/// Whether the first line that is not blank has a `name =`.
fn has_fields(text: &str) -> bool {
    text.lines().find(|line| !line.trim().is_empty()).is_some_and(|line| line.contains('='))
}

/// They have comments of their own, so this goes by their keywords outside any kind of comment.
fn vendor_format(bytes: &[u8]) -> Option<Format> {
    let text = clean(bytes, mif::COMMENTS).or_else(|_| clean(bytes, COMMENTS)).ok()?.to_lowercase();
    if coe::is_coe(&text) { Some(Format::Coe) } else { mif::is_mif(&text).then_some(Format::Mif) }
}

/// The kinds of text that hold several named values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::oracle) enum Named {
    Json,
    Fields,
}

pub(in crate::oracle) fn named_kind(source: &Source) -> Option<Named> {
    let text = clean(&source.bytes, COMMENTS).unwrap_or_else(|_| decoded(source));
    if Format::of_path(source.path()) == Some(Format::Raw) || is_binary(&source.bytes) {
        None
    } else if text.trim_start().starts_with('{') {
        Some(Named::Json)
    } else {
        (has_fields(&text) && vendor_format(&source.bytes).is_none()).then_some(Named::Fields)
    }
}

pub(super) fn decoded(source: &Source) -> String {
    decode(&source.bytes)
}

fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    // Reading from memory does not fail.
    let _ = decoder(bytes).read_to_end(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// Whether it has more odd characters than a slip or a few comments would give. Over half of
/// random bytes are odd.
fn is_binary(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    let is_odd = |c: &char| !c.is_ascii_graphic() && !c.is_whitespace();
    8 * text.chars().filter(is_odd).count() > text.chars().count()
}

//! Verilog's `$readmemh` file, and the same in decimal.

use std::io::{self, Write};

use super::MAX_WORDS;
use super::digits::{self, after_prefix, is_unknown};
use super::memory::Memory;
use super::read::Reading;
use super::text::{Token, quoted, tokens};
use crate::oracle::prelude::*;

/// `text` has no comments.
pub(super) fn read(text: &str, radix: u32, reading: Reading) -> Result<Memory> {
    let tokens = tokens(text, &[',']).filter(|&(_, token)| token != ",");
    let words = tokens.clone().filter(|(_, token)| !token.starts_with('@'));
    let width = reading.width();

    // A word of full length that starts with 0x may have one unknown digit, and not a prefix.
    let all_have_prefix = words.clone().all(|(_, word)| after_prefix(word).is_some());
    let prefix_length = |word: &str| {
        let (length, full) = (digits::count(word), width.div_ceil(4));
        let starts_like_one = word.starts_with("0x") || word.starts_with("0X");
        let is_plain = after_prefix(word).is_some() && (all_have_prefix || length != full);
        if radix == 16 && starts_like_one && (is_plain || length > full) { 2 } else { 0 }
    };
    let bare_words = words.map(|(line, word)| (line, &word[prefix_length(word)..]));
    if radix == 16 {
        check_digits(bare_words.clone(), 4, reading)?;
        if reading.format.is_none() && !all_have_prefix {
            check_not_decimal(bare_words)?;
        }
    }

    let (mut memory, mut address) = (Memory::new(width), 0);
    for (line, text) in tokens {
        if let Some(hex) = text.strip_prefix('@') {
            let hex = after_prefix(hex).unwrap_or(hex);
            address = digits::below((line, hex), 16, MAX_WORDS, "address")?;
        } else {
            let word = (line, &text[prefix_length(text)..]);
            memory.set(address, digits::word(word, radix, width)?)?;
            address += 1;
        }
    }
    Ok(memory)
}

/// Short words are padded with zeros, as Verilog does. But if all are short alike, the file more
/// likely has narrower words, and only the user can say.
pub(super) fn check_digits<'a>(
    mut words: impl Iterator<Item = Token<'a>> + Clone,
    digit_bits: usize,
    reading: Reading,
) -> Result<()> {
    let (width, is_number) = (reading.width(), |c: char| c.is_ascii_hexdigit() || is_unknown(c));
    let full = width.div_ceil(digit_bits);
    let is_long = |(_, word): &Token| digits::count(word) > full;
    if let Some((line, word)) = words.clone().find(is_long)
        && word.chars().all(|c| is_number(c) || c == '_')
        && (reading.stated_width.is_none() || word.contains(is_unknown))
    {
        fail!(
            at line,
            "{} has {} digits, but a word of {width} bits has {full}; give the width with --width, \
             or --from hex for a string of bytes",
            quoted(word),
            digits::count(word),
        );
    }

    let Some((line, first)) = words.next() else { return Ok(()) };
    let length = digits::count(first);
    let mut rest = words.peekable();
    let is_short = (8..full * digit_bits).contains(&(length * digit_bits));
    if is_short
        && reading.stated_width.is_none()
        && rest.peek().is_some()
        && rest.all(|(_, word)| digits::count(word) == length)
    {
        fail!(
            at line,
            "every word has {length} digits, not the {full} of {width} bits; give the width, as in \
             --width {}",
            length * digit_bits,
        );
    }
    Ok(())
}

/// Many words of uneven length without one letter are a list of decimal numbers, or may be.
fn check_not_decimal<'a>(mut words: impl Iterator<Item = Token<'a>> + Clone) -> Result<()> {
    let is_decimal = |word: &str| word.trim_start_matches('-').bytes().all(|c| c.is_ascii_digit());
    let is_padded = |word: &str| word.len() > 1 && word.starts_with('0');
    if words.clone().nth(15).is_some()
        && words.clone().all(|(_, word)| is_decimal(word) && !is_padded(word))
        && let Some((_, first)) = words.next()
        && let Some((line, _)) = words.find(|(_, word)| word.len() != first.len())
    {
        fail!(at line, "these may be decimal or hex numbers; say --from decimal or --from readmemh");
    }
    Ok(())
}

pub(super) fn write(memory: &Memory, out: &mut dyn Write) -> io::Result<()> {
    let digits = memory.width.div_ceil(4);
    memory.words().try_for_each(|word| writeln!(out, "{word:0digits$x}"))
}

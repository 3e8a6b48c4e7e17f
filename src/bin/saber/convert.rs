//! `saber convert`.

use std::ops::Range;
use std::path::PathBuf;

use clap::Args;
use saber_kem::files::Format;
use saber_kem::files::container::Key;
use saber_kem::files::convert::{Banks, Conversion, Recoding};
use saber_kem::files::output::{Output, Privacy};
use saber_kem::files::source::{Reading, Source, is_standard};
use saber_kem::oracle::key_layout::KeyLayout;
use saber_kem::oracle::set::Set;
use saber_kem::oracle::value::Encoding;
use saber_kem::oracle::{Error, Result};

use crate::common::{self, Verdict};
use crate::formats;

#[derive(Args)]
pub struct Arguments {
    /// The input, or its banks from bank 0
    #[arg(value_name = "FILE", required = true, num_args = 1..=64)]
    files: Vec<PathBuf>,
    /// Where to write. Bank 0 of mem.hex is mem.0.hex
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,

    /// The same choices as --to, or log [default: by its extension, or else by its content]
    #[arg(long, value_name = "FORMAT", help_heading = "Formats")]
    from: Option<Format>,
    #[arg(long, value_name = "FORMAT", value_parser = Format::for_keys, help = format!("{}; for a key, der or pem [default: by --out's extension, or readmemh]", formats::WRITTEN), help_heading = "Formats")]
    to: Option<Format>,
    /// The bits in a word, from 1 to 65536, on both sides [default: 64]
    #[arg(long, value_name = "BITS", value_parser = common::width, help_heading = "Formats")]
    width: Option<usize>,
    /// The bits in a word of the input
    #[arg(long, value_name = "BITS", value_parser = common::width, help_heading = "Formats")]
    from_width: Option<usize>,
    /// The bits in a word of the output [default: as in the input]
    #[arg(long, value_name = "BITS", value_parser = common::width, help_heading = "Formats")]
    to_width: Option<usize>,

    /// Take this value from a file that names its values
    #[arg(long, value_name = "NAME", help_heading = "Selection")]
    field: Option<String>,
    /// Take these addresses, in this order, as in 124..128,0..124. A range stops before its end
    #[arg(long, value_name = "RANGES", value_delimiter = ',', value_parser = common::range, help_heading = "Selection")]
    words: Vec<Range<u64>>,
    /// Keep this many bytes, to drop the padding of the last word
    #[arg(long, value_name = "COUNT", value_parser = common::size, help_heading = "Selection")]
    bytes: Option<usize>,
    /// Take x, z and skipped addresses as zeros
    #[arg(long, help_heading = "Selection")]
    zero_fill: bool,

    /// packed-N, lanes16, lanes16-N, sm4 or tc4
    #[arg(long, value_name = "ENCODING", requires = "to_encoding", help_heading = "Contents")]
    from_encoding: Option<Encoding>,
    /// The same choices
    #[arg(long, value_name = "ENCODING", requires = "from_encoding", help_heading = "Contents")]
    to_encoding: Option<Encoding>,
    /// The layout of a secret key: nist, roy-basso or gmu [default: nist]
    #[arg(
        long,
        value_name = "LAYOUT",
        conflicts_with = "from_encoding",
        help_heading = "Contents"
    )]
    from_key: Option<KeyLayout>,
    /// The same choices [default: nist]
    #[arg(
        long,
        value_name = "LAYOUT",
        conflicts_with = "from_encoding",
        help_heading = "Contents"
    )]
    to_key: Option<KeyLayout>,
    #[arg(
        long,
        help = format!("The key's set: {} [default: the one that DER or PEM names, or the standard set of its length]", common::SETS),
        help_heading = "Contents"
    )]
    set: Option<Set>,

    /// Join the files as banks: side-by-side or in-sequence
    #[arg(long, value_name = "HOW", help_heading = "Banks")]
    from_banks: Option<Banks>,
    /// Split the output into banks: side-by-side or in-sequence
    #[arg(long, value_name = "HOW", requires = "out", help_heading = "Banks")]
    to_banks: Option<Banks>,
    /// How many banks to split into [default: 4]
    #[arg(long, value_name = "COUNT", requires = "to_banks", value_parser = clap::value_parser!(u8).range(1..=64), help_heading = "Banks")]
    banks: Option<u8>,
    /// Pad each output with zeros to this many words [default: 256 for banks in sequence]
    #[arg(long, value_name = "WORDS", value_parser = common::size, help_heading = "Banks")]
    depth: Option<usize>,
}

impl Arguments {
    pub fn run(self) -> Result<Verdict> {
        let (stated, stated_width) = (self.from, self.from_width.or(self.width));
        let mut sources =
            self.files.iter().map(|path| formats::open(path)).collect::<Result<Vec<_>>>()?;
        for source in &mut sources {
            source.reading = Reading { stated, stated_width, ..source.reading };
        }
        if self.to_banks.is_some() && is_standard(&self.out) {
            return Err(Error::new("banks cannot go to standard output; name a file with --out"));
        }
        let key = self.unwrap_key(&mut sources)?;
        let memories = self.conversion(key.as_ref()).run(&sources)?;
        if let Some(format) = formats::container(self.to, &self.out) {
            let bytes = &memories[0].image().bytes;
            let may_be_key = self.to_banks.is_none() && Key::set_of_size(bytes.len()).is_some();
            if self.to.is_some() || may_be_key {
                return self.write_key(format, key, (&sources[0], bytes));
            }
            formats::warn_of_no_key(format, &self.out, formats::of_memory(None, &self.out));
        }
        if self.set.is_some() && key.is_none() && self.from_key.or(self.to_key).is_none() {
            return Err(Error::new("--set needs --from-key, --to-key, or a key in DER or PEM"));
        }

        let format = formats::of_memory(self.to, &self.out);
        let mut outputs = Vec::new();
        for (bank, memory) in memories.iter().enumerate() {
            // Any file may be a secret key.
            let mut out = Output::create(&self.path(bank), Privacy::Secret, self.force)?;
            format.write(memory, &mut out)?;
            outputs.push(out);
        }
        Output::commit_all(outputs).map(|()| Verdict::Success)
    }

    /// If the input is a key in DER or PEM, puts its raw bytes in that file's place.
    fn unwrap_key(&self, sources: &mut [Source]) -> Result<Option<Key>> {
        let [source] = sources else { return Ok(None) };
        let has_layout = self.from_key.or(self.to_key).is_some();
        Key::extract(source, self.field.as_deref().or(has_layout.then_some("sk")), self.set)
    }

    /// Writes the `bytes` of `source` as DER or PEM. A key that was `read` from either keeps its identifier.
    fn write_key(
        &self,
        format: Format,
        read: Option<Key>,
        (source, bytes): (&Source, &[u8]),
    ) -> Result<Verdict> {
        if self.to_banks.is_some() || self.to_key.is_some_and(|layout| layout != KeyLayout::Nist) {
            return Err(Error::new(format_args!("{format} holds a whole key in the layout nist")));
        }
        let key = match read {
            Some(key) if *key.bytes == bytes => key,
            read => source.within(|| Key::of_bytes(read.map(|key| key.set).or(self.set), bytes))?,
        };
        let mut out = Output::create(&self.out, Privacy::Secret, self.force)?;
        key.write(format, &mut out)?;
        out.commit().map(|()| Verdict::Success)
    }

    /// `key` is what [`Self::unwrap_key`] has found.
    fn conversion(&self, key: Option<&Key>) -> Conversion {
        let recoding = match (self.from_encoding.zip(self.to_encoding), self.from_key, self.to_key)
        {
            (Some((from, to)), ..) => Recoding::Coefficients { from, to },
            (None, None, None) => Recoding::None,
            (None, from, to) => Recoding::Key {
                from: from.unwrap_or_default(),
                to: to.unwrap_or_default(),
                set: key.map(|key| key.set).or(self.set),
            },
        };
        let address = |address: u64| usize::try_from(address).unwrap_or(usize::MAX);
        Conversion {
            has_words: self.from_width.is_some(),
            field: self.field.clone().filter(|_| key.is_none()),
            from_banks: self.from_banks,
            ranges: self
                .words
                .iter()
                .map(|range| address(range.start)..address(range.end))
                .collect(),
            is_zero_filled: self.zero_fill,
            size: self.bytes,
            recoding,
            to_width: self.to_width.or(self.width),
            to_banks: self.to_banks.map(|banks| (banks, self.banks.map_or(4, usize::from))),
            depth: self.depth,
        }
    }

    fn path(&self, bank: usize) -> PathBuf {
        // With the same number of digits, the names sort in the banks' order.
        let bank = if self.banks > Some(10) { format!("{bank:02}") } else { bank.to_string() };
        match (self.to_banks, self.out.extension()) {
            (None, _) => self.out.clone(),
            (Some(_), None) => self.out.with_extension(bank),
            (Some(_), Some(extension)) => {
                self.out.with_extension(format!("{bank}.{}", extension.display()))
            }
        }
    }
}

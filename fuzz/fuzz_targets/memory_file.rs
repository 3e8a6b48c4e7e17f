//! Memory files: `$readmemh`, `$readmemb`, decimal, COE, MIF, hex and raw.
//!
//! An input is four bytes of options, and then the file.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use saber_kem::oracle::formats::Format;
use saber_kem::oracle::formats::memory::{Image, Memory};
use saber_kem::oracle::formats::read::{Bare, Reading};
use saber_kem_fuzz::choices::Choices;
use saber_kem_fuzz::corpus;
use saber_kem_fuzz::files::{MAX_KEPT_WORDS, check_resaved, explained, source, written};

fuzz_target!(init: corpus::seed(seeds), |input: &[u8]| -> Corpus {
    let mut choices = Choices(input);
    let reading = choices.reading();
    let bare = choices.pick(&[Bare::Words, Bare::FullWords, Bare::WordsIfShort, Bare::Bytes]);
    let (to, file) = (choices.pick(&Format::ALL), choices.0);

    let memory = read(file, reading, bare);
    if memory.as_ref().is_some_and(|memory| memory.len() > MAX_KEPT_WORDS) {
        return Corpus::Reject;
    }
    if reading.format != Some(Format::Raw) {
        let expected = memory.as_ref().map(content);
        let content_of = |file: &[u8]| read(file, reading, bare).as_ref().map(content);
        check_resaved(file, &expected, content_of);
        if file.is_ascii() {
            assert_eq!(content_of(&file.to_ascii_uppercase()), expected, "in upper case");
        }
    }
    if let Some(mut memory) = memory {
        memory.fill_unknowns_with_zeros();
        check_round_trip(&memory, to);
    }
    Corpus::Keep
});

fn read(file: &[u8], reading: Reading, bare: Bare) -> Option<Memory> {
    explained(file, reading.memory(&source("memory", file), bare, None))
}

/// The width, the words, and which bits are unknown.
fn content(memory: &Memory) -> (usize, Vec<u64>, Vec<u8>) {
    (memory.width(), memory.words().collect(), memory.image().unknown)
}

fn check_round_trip(memory: &Memory, format: Format) {
    let file = written(|out| format.write(memory, out));
    let stated_width = Some(memory.width());
    let reading = Reading { format: Some(format), stated_width, ..Reading::default() };
    let again = reading.memory(&source("memory", &file), Bare::Words, None);
    let again = again.expect("what was written can be read");
    if format.has_words() {
        assert!(again.words().eq(memory.words()), "as {format:?}");
        assert_eq!((again.width(), again.check_known()), (memory.width(), Ok(())), "as {format:?}");
    } else {
        assert!(again.image() == Image::known(&memory.image().bytes), "as {format:?}");
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (option, format) in (1..).zip(Format::ALL) {
        for width in [8, 13, 64] {
            let memory = Memory::of_bytes(b"Saber's hardware", width.into());
            let file = written(|out| format.write(&memory, out));
            seeds.extend([0, option].map(|from| [&[from, width, 0, option], &file[..]].concat()));
        }
    }
    // What the writers never write.
    let files = [
        "// a dump\n@2 0x12_34 /* gap */ @8\nxxzz 00ff\n",
        "; remark\nmemory_initialization_radix=2; memory_initialization_vector=1x, 1010;\n",
        "DEPTH=8; WIDTH=16; DATA_RADIX=DEC; % a % CONTENT BEGIN [0..3] : -1 2; 4 : 5 6; END; -- b",
        "pk = 0A:0b,\n  0C\n",
    ];
    seeds.extend(files.map(|file| [&[0, 16, 0, 0], file.as_bytes()].concat()));
    seeds
}

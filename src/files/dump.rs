//! A simulator's output, in any of the shapes that a test bench gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::choose::Usual;
use super::container::Key;
use super::document::{MANIFEST, Stored};
use super::fields::{self, Field};
use super::images::{AFTER, BEFORE};
use super::memory::Memory;
use super::read::{Pick, Settled};
use super::source::{Reading, Source};
use crate::oracle::diff::{Dump, Dumped};
use crate::oracle::memory_map::Placement;
use crate::oracle::prelude::*;
use crate::oracle::step::Step;

/// What a suite has beside its values, when it stands where a dump does.
const NOT_DUMPS: [&str; 2] = [MANIFEST, "cases.txt"];

/// More bits than any value has in any layout.
const LOOK_AHEAD: usize = 1 << 17;

/// Whether a file of this stem is a case's memory after its run.
pub(super) fn is_memory(stem: &str) -> bool {
    stem.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(AFTER))
}

/// `source`, or its raw key if it is DER or PEM. If `step` is a key, it picks that one of a pair.
pub(super) fn without_container(mut source: Source, step: Option<&str>) -> Result<Source> {
    Key::extract(&mut source, step.filter(|step| ["pk", "sk"].contains(step)), None)?;
    Ok(source)
}

/// Files called `STEP.hex` or `LABEL.STEP.hex`.
pub(super) struct InFolder<'a> {
    /// By their stems, in lower case.
    files: BTreeMap<String, Vec<PathBuf>>,
    reading: &'a dyn Fn(&Path) -> Reading,
}

impl<'a> InFolder<'a> {
    pub(super) fn open(path: &Path, reading: &'a dyn Fn(&Path) -> Reading) -> Result<Self> {
        let mut files = BTreeMap::<_, Vec<_>>::new();
        let entries = fs::read_dir(path).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        for entry in entries.map_err(|error| Error::new(error).in_file(path.display()))? {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let stem = name.rsplit_once('.').map_or(&name[..], |(stem, _)| stem);
            let is_input = stem.ends_with(&format!(".{BEFORE}"));
            if !NOT_DUMPS.contains(&name.as_str()) && !name.starts_with('.') && !is_input {
                files.entry(stem.to_owned()).or_default().push(entry.path());
            }
        }
        Ok(Self { files, reading })
    }

    pub(super) fn has_memories(&self) -> bool {
        self.files.keys().any(|stem| is_memory(stem))
    }

    fn file(&self, name: &str) -> Result<Option<Source>> {
        match self.files.get(&name.to_lowercase()).map(Vec::as_slice) {
            Some([first, second, ..]) => {
                fail!(
                    "{} and {} are dumps of one step; keep one",
                    first.display(),
                    second.display()
                )
            }
            Some([path]) => Ok(Some(Source::open(path)?.with((self.reading)(path)))),
            _ => Ok(None),
        }
    }
}

impl Dump for InFolder<'_> {
    fn names(&self) -> BTreeSet<String> {
        self.files.keys().cloned().collect()
    }

    fn has_labels(&self) -> bool {
        true
    }

    fn get(&self, name: &str, step: &Step) -> Result<Option<Dumped>> {
        let Some(source) = self.file(name)? else { return Ok(None) };
        value(without_container(source, Some(&step.name))?, step).map(Some)
    }
}

/// A whole memory, or one for each case of a suite.
pub(super) struct InMemory<'a> {
    memories: Memories<'a>,
    /// The address of each name that it has, which is in lower case.
    addresses: BTreeMap<String, usize>,
    /// The names of any files that are no case's memory.
    others: BTreeSet<String>,
}

enum Memories<'a> {
    One(Memory),
    Folder(InFolder<'a>),
}

impl<'a> InMemory<'a> {
    pub(super) fn one(memory: Memory, placements: &[Placement]) -> Self {
        let addresses = placements.iter().map(|at| (at.step.to_lowercase(), at.address)).collect();
        Self { memories: Memories::One(memory), addresses, others: BTreeSet::new() }
    }

    /// Files called `LABEL.mem_out.hex`.
    pub(super) fn folder(
        folder: InFolder<'a>,
        labels: &[&str],
        placements: &[Placement],
    ) -> Result<Self> {
        let (mut others, mut addresses) = (folder.names(), BTreeMap::new());
        for label in labels.iter().map(|label| label.to_lowercase()) {
            if others.remove(&format!("{label}.{AFTER}")) {
                let address =
                    |at: &Placement| (format!("{label}.{}", at.step.to_lowercase()), at.address);
                addresses.extend(placements.iter().map(address));
            }
        }
        if addresses.is_empty() {
            fail!("it has no whole memory, such as {}.{AFTER}.hex", labels.first().unwrap_or(&""));
        }
        Ok(Self { memories: Memories::Folder(folder), addresses, others })
    }
}

impl Dump for InMemory<'_> {
    fn names(&self) -> BTreeSet<String> {
        self.addresses.keys().chain(&self.others).cloned().collect()
    }

    fn has_labels(&self) -> bool {
        matches!(self.memories, Memories::Folder(..))
    }

    fn get(&self, name: &str, step: &Step) -> Result<Option<Dumped>> {
        let Some(&address) = self.addresses.get(&name.to_lowercase()) else { return Ok(None) };
        match &self.memories {
            Memories::One(memory) => placed(memory, address, step).map(Some),
            Memories::Folder(folder) => {
                let label = name.strip_suffix(&step.name).unwrap_or(name);
                let Some(source) = folder.file(&format!("{label}{AFTER}"))? else {
                    return Ok(None);
                };
                let memory = source.memory(Usual::Dump, Pick::Only)?;
                source.within(|| placed(&memory, address, step)).map(Some)
            }
        }
    }
}

/// A dump that is one file.
pub(super) enum InFile<'a> {
    Fields(Settled<'a>, Reading, Vec<Field>),
    /// One value: the step of this name.
    Value(&'a Source, &'a str),
}

impl<'a> InFile<'a> {
    /// A file of bare words is the step `only_step`.
    pub(super) fn open(source: &'a Source, only_step: &'a str) -> Result<Self> {
        let Some(file) = source.named()? else { return Ok(Self::Value(source, only_step)) };
        let mut all = file.fields()?.map_or_else(|| Stored::fields_of_json(source), Ok)?;
        all.retain(|field| !Stored::is_header(field));
        Ok(Self::Fields(file, source.reading, all))
    }
}

impl Dump for InFile<'_> {
    fn names(&self) -> BTreeSet<String> {
        match self {
            Self::Fields(.., all) => all.iter().map(|field| field.name.to_lowercase()).collect(),
            Self::Value(_, name) => [name.to_lowercase()].into(),
        }
    }

    fn has_labels(&self) -> bool {
        false
    }

    fn get(&self, name: &str, step: &Step) -> Result<Option<Dumped>> {
        match self {
            Self::Fields(file, reading, all) => fields::find(all, name)?
                .map(|field| {
                    let image =
                        file.parsed(|| field.image_for(step.value.encoding, reading.is_wide))?;
                    Ok(Dumped { image, width: reading.width(), address: None, onwards: None })
                })
                .transpose(),
            Self::Value(source, only) => only
                .eq_ignore_ascii_case(name)
                .then(|| value(Source::clone(source), step))
                .transpose(),
        }
    }
}

fn dumped(memory: &Memory, address: Option<usize>, step: &Step) -> Result<Dumped> {
    let image = memory.image_for(step.value.encoding, &[step.value.bytes.len()])?;
    Ok(Dumped { image, width: memory.width(), address, onwards: None })
}

/// `step`, from a file of its own.
fn value(source: Source, step: &Step) -> Result<Dumped> {
    let source = source.for_encoding(step.value.encoding);
    let memory = source.memory(Usual::Dump, Pick::Preferred(&step.name))?;
    // A dump that starts at a higher address is the value only if it is all there.
    let shifted = memory.without_leading_gap();
    source.within(|| match shifted.base() {
        base @ 1.. if shifted.image().bytes.len() >= step.value.bytes.len() => {
            dumped(&shifted, Some(base), step)
        }
        _ => dumped(&memory, None, step),
    })
}

/// `step`, from its place in a whole memory.
fn placed(memory: &Memory, address: usize, step: &Step) -> Result<Dumped> {
    if address >= memory.len() {
        fail!("{} cannot be at address {address}: the dump has {} words", step.name, memory.len());
    }
    let (value, width) = (&step.value, memory.width());
    let is_per_word = value.encoding.has_word_per_element();
    let words =
        if is_per_word { value.elements().len() } else { (8 * value.bytes.len()).div_ceil(width) };
    let mut found = dumped(&memory.slice(address..address + words), Some(address), step)?;
    // The rest of the last word belongs to something else.
    found.image.truncate(value.bytes.len());
    found.onwards = Some(memory.slice(address..address + LOOK_AHEAD / width).image().bytes);
    Ok(found)
}

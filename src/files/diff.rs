//! Reads the two sides of `saber diff`, and has the oracle compare them.

use std::path::Path;

use super::choose::Usual;
use super::document::Stored;
use super::doubts::Groups;
use super::dump::{InFile, InFolder, InMemory, is_memory, without_container};
use super::format::Format;
use super::read::{Pick, Settled};
use super::source::{Reading, Source, is_standard, name_of};
use super::text::{COMMENTS, clean};
use crate::oracle::case::Subject;
use crate::oracle::diff::{Comparison, Dump, Expected, Report, Rules};
use crate::oracle::key_layout::KeyLayout;
use crate::oracle::memory_map::{MemoryMap, Placement};
use crate::oracle::prelude::*;
use crate::oracle::processors::AnyProcessor;
use crate::oracle::set::Set;
use crate::oracle::step::{Role, Step};
use crate::oracle::value::{Encoding, Value};

/// One side.
#[expect(missing_debug_implementations, reason = "it may hold a key")]
pub enum Input<'a> {
    File(Source),
    /// With what the user has said of each file in it.
    Folder(&'a Path, &'a dyn Fn(&Path) -> Reading),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The one case of a suite to compare.
    pub case: Option<String>,
    /// These three describe a dump of a whole memory.
    pub placements: Vec<Placement>,
    pub key: Option<KeyLayout>,
    pub processor: Option<AnyProcessor>,
    /// The encoding of an expected file that has no manifest.
    pub encoding: Option<Encoding>,
    /// Whether the dump's long runs of digits are wide words.
    pub is_wide: bool,
    pub rules: Rules,
}

/// The dump, before it is known whether it has whole memories.
enum Opened<'a> {
    File(Source),
    Folder(InFolder<'a>),
}

/// A label, a purpose and the values.
type Case<'a> = (&'a str, &'a str, Expected);

/// `progress` is told how many cases are done, and of how many.
pub fn diff(
    expected: &Input,
    dump: &Input,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Report> {
    let stored = match expected {
        Input::Folder(folder, _) => Stored::open_folder(folder)?,
        Input::File(source) => match Stored::open(source)? {
            Some(stored) => stored,
            None => return bare(source, dump, options),
        },
    };
    if options.encoding.is_some() {
        fail!("--encoding is for a bare file; a trace or a suite states its own");
    }

    let is_chosen =
        |label: &str| options.case.as_ref().is_none_or(|case| case.eq_ignore_ascii_case(label));
    let chosen: Vec<_> =
        stored.cases().enumerate().filter(|(_, (label, _))| is_chosen(label)).collect();
    if chosen.is_empty() {
        fail!("there is no case `{}`", options.case.as_deref().unwrap_or_default());
    }
    if chosen.len() > 1 && matches!(dump, Input::File(_)) {
        fail!(
            "the dump of a suite is a folder of files called LABEL.STEP.hex; for one file, give --case"
        );
    }
    let mut cases = chosen.iter().enumerate().map(|(done, &(index, (label, purpose)))| {
        progress(done, chosen.len());
        Ok((label, purpose, stored.case(index)?))
    });
    // One file has one reading, and a trace's is bytes in order.
    let is_wide = options.is_wide && !is_same_file(expected.path(), dump.path());
    let adjust = |reading| Reading { usual_width: stored.width(), is_wide, ..reading };
    let labels: Vec<_> = chosen.iter().map(|(_, (label, _))| *label).collect();
    compare(&mut cases, (&labels, &stored.map), dump, &adjust, options)
}

/// Expected values with no trace around them: one file of words, or `name = HEX` lines.
fn bare(source: &Source, dump: &Input, options: &Options) -> Result<Report> {
    let source = &without_container(source.clone(), options.rules.step.as_deref())?;
    let compare_as = |is_wide| {
        let steps =
            bare_steps(&source.clone().with(Reading { is_wide, ..source.reading }), options)?;
        let expected = Expected::bare(steps);
        let adjust = |reading| Reading { is_wide: options.is_wide, ..reading };
        let cases = &mut [Ok(("", "", expected))].into_iter();
        compare(cases, (&[""], &MemoryMap::default()), dump, &adjust, options)
    };
    if !options.is_wide || source.reading.is_firm {
        return compare_as(false);
    }
    if is_same_file(source.path(), dump.path()) {
        return compare_as(true);
    }
    // `--wide` describes the dump, and the expected file too if that is a register's trace.
    let text = clean(source.bytes(), COMMENTS).unwrap_or_default();
    let is_trace = Groups::of(&text, source).is_some_and(|groups| groups.are_wide_words());
    let report = compare_as(is_trace)?;
    if report.is_match() || source.named()?.is_some() {
        return Ok(report);
    }
    let [words, bytes] = [Format::Readmemh, Format::Hex].map(|f| source.reading.format_option(f));
    match compare_as(!is_trace).ok().filter(Report::is_match) {
        // Hex that was wrapped at the register's width looks the same.
        Some(as_bytes) if is_trace => {
            source.warn(format_args!("it matches only as bytes in order; say {bytes}, or {words}"));
            return Ok(as_bytes);
        }
        Some(_) => source.warn(format_args!(
            "it is read as bytes in order; if it is a register too, say {words}"
        )),
        None => {}
    }
    Ok(report)
}

fn bare_steps(source: &Source, options: &Options) -> Result<Vec<Step>> {
    let encoding = options.encoding.unwrap_or(Encoding::Bytes);
    let step = |name: &str, bytes| Step {
        name: name.to_owned(),
        role: Role::Output,
        meaning: String::new(),
        value: Value { encoding, bytes },
    };
    source.within(|| {
        if let Some(fields) = source.named()?.map(Settled::fields).transpose()?.flatten() {
            if let Some(count) = fields.iter().find(|field| field.is("count")) {
                fail!(at count.line, "this is a response file, which `saber check` verifies");
            }
            let is_wide = source.reading.is_wide;
            return fields
                .iter()
                .map(|field| Ok(step(&field.name, field.known(is_wide)?)))
                .collect();
        }
        let placed = options.placements.first().map(|placement| &placement.step);
        let name = options.rules.step.as_ref().or(placed).map_or("value", String::as_str);
        let memory = source.memory(Usual::Dump, Pick::Preferred(name))?.without_leading_gap();
        memory.check_known()?;
        if memory.is_empty() {
            fail!("it has no words");
        }
        Ok(vec![step(name, memory.image().bytes)])
    })
}

/// `own` is the map of a suite's images. `adjust` adds to what the user has said of the dump's files.
fn compare(
    cases: &mut dyn Iterator<Item = Result<Case<'_>>>,
    (labels, own): (&[&str], &MemoryMap),
    input: &Input,
    adjust: &dyn Fn(Reading) -> Reading,
    options: &Options,
) -> Result<Report> {
    let Some(first) = cases.next().transpose()? else { fail!("there is nothing to compare") };
    let in_dump = |error: Error| error.in_file(name_of(input.path()));
    let reading = |path: &Path| match input {
        Input::Folder(_, said) => adjust(said(path)),
        Input::File(file) => adjust(file.reading),
    };
    let (opened, has_memories) = match input {
        Input::Folder(path, _) => {
            let folder = InFolder::open(path, &reading)?;
            let has_memories = folder.has_memories();
            (Opened::Folder(folder), has_memories)
        }
        Input::File(file) => {
            let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
            let source = file.clone().with(reading(file.path()));
            let source = without_container(source, options.rules.step.as_deref())?;
            (Opened::File(source), is_memory(&stem))
        }
    };
    let origin = first.2.usual.as_ref().map(|case| (case.subject, case.set));
    let width = reading(input.path()).width();
    let map = options.map(own, has_memories, origin, width)?;

    // A design may write over its inputs, so only `--at` for one file asks to compare them.
    let is_compared = |step: &Step| {
        let is_named = |at: &Placement| at.step.eq_ignore_ascii_case(&step.name);
        step.role != Role::Input
            || matches!(input, Input::File(_)) && options.placements.iter().any(is_named)
    };
    let (mut steps, mut placements) = (Vec::new(), Vec::new());
    for (step, address) in map.arrange(&first.2.steps, origin, width)? {
        let address = address.filter(|_| is_compared(&step));
        placements.extend(address.map(|address| Placement { step: step.name.clone(), address }));
        steps.push(step.name);
    }
    let rules = &options.rules;
    if let Some(name) = &rules.step
        && !steps.iter().any(|step| step.eq_ignore_ascii_case(name))
    {
        fail!("there is no step `{name}`; there are: {}", steps[..steps.len().min(40)].join(", "));
    }
    let is_whole = !map.placements.is_empty();
    if is_whole && placements.is_empty() {
        fail!("only inputs have an address; give the results theirs with --at");
    }

    let dump: &dyn Dump = match opened {
        Opened::Folder(_) if is_whole && labels == [""] => {
            fail!("--at is for one file, not a folder, unless it is a suite's dumps")
        }
        Opened::Folder(folder) if is_whole => {
            &InMemory::folder(folder, labels, &placements).map_err(in_dump)?
        }
        Opened::Folder(ref folder) => folder,
        Opened::File(ref source) if is_whole => {
            &InMemory::one(source.memory(Usual::Dump, Pick::Only)?, &placements)
        }
        Opened::File(ref source) => {
            &InFile::open(source, rules.step.as_ref().or(steps.last()).map_or("", String::as_str))?
        }
    };
    let mut comparison = Comparison::new(dump, rules);
    for case in [Ok(first)].into_iter().chain(cases) {
        let (label, purpose, mut expected) = case?;
        if is_whole {
            let arranged = map.arrange(&expected.steps, origin, width)?;
            expected.steps = arranged.into_iter().map(|(step, _)| step).collect();
        }
        comparison.add(label, purpose, &expected).map_err(in_dump)?;
    }
    comparison.finish().map_err(|error| match error {
        error if has_memories && !is_whole => {
            in_dump(error.with_advice("for whole memories, say --at or --processor"))
        }
        error => in_dump(error),
    })
}

impl Options {
    /// The map of the dump. It is empty unless that is a whole memory, or a folder of them.
    fn map(
        &self,
        own: &MemoryMap,
        has_memories: bool,
        origin: Option<(Subject, Set)>,
        width: usize,
    ) -> Result<MemoryMap> {
        let base = match (self.processor, origin) {
            (Some(processor), Some((subject, set))) => processor.map(subject, set, width)?,
            (Some(_), None) => fail!("--processor is for a trace or a suite of Saber"),
            _ if !self.placements.is_empty() => MemoryMap { key: own.key, ..MemoryMap::default() },
            _ if has_memories => own.clone(),
            _ => MemoryMap::default(),
        };
        let map = base.with(&self.placements, self.key)?;
        if map.placements.is_empty() && self.key.is_some() {
            fail!("--key is for a whole memory, so it needs --at");
        }
        Ok(map)
    }
}

impl Input<'_> {
    fn path(&self) -> &Path {
        match self {
            Self::File(source) => source.path(),
            Self::Folder(path, _) => path,
        }
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| path.canonicalize().ok().filter(|_| !is_standard(path));
    place(a).is_some_and(|a| Some(a) == place(b))
}

//! A simulator's dump against the expected values.

mod dump;
mod locate;
mod mistakes;
mod report;

use std::collections::BTreeSet;
use std::path::Path;

pub use self::dump::Placement;
use self::dump::{Dump, Dumped};
pub use self::locate::Finding;
use self::locate::View;
use self::mistakes::Diagnoser;
use self::report::CaseReport;
pub use self::report::Report;
use super::case::{Case, Role, Step};
use super::formats::DEFAULT_WIDTH;
use super::formats::document::{Stored, StoredCase};
use super::formats::fields::Fields;
use super::formats::guess::named_kind;
use super::formats::memory::Image;
use super::formats::read::{Bare, Reading};
use super::formats::source::{Source, name_of};
use super::prelude::*;
use super::value::{Encoding, Style, Value};

/// Wrong cases after this many are counted, and not explained.
const MAX_EXPLAINED: usize = 10;

/// A file that has been read, or a folder.
#[expect(missing_debug_implementations, reason = "it may hold a key")]
pub enum Input<'a> {
    File(Source),
    Folder(&'a Path),
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How to read the dump, and an expected file that has no manifest.
    pub reading: Reading,
    /// The one case of a suite to compare.
    pub case: Option<String>,
    /// The step that a dump of bare words is. By default, the last.
    pub step: Option<String>,
    pub placements: Vec<Placement>,
    /// The encoding of an expected file that has no manifest.
    pub encoding: Option<Encoding>,
    /// Whether spare bits and the sign of a zero do not count.
    pub is_by_value: bool,
    /// Whether a dump may pass without the results.
    pub is_partial: bool,
}

/// `progress` is told how many cases are done, and of how many.
pub fn diff(
    expected: &Input,
    dump: &Input,
    options: &Options,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Report> {
    let stored = match expected {
        Input::Folder(folder) => Stored::open_folder(folder)?,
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
    let cases: Vec<_> =
        stored.cases().enumerate().filter(|(_, (label, _))| is_chosen(label)).collect();
    let Some(&(first, _)) = cases.first() else {
        fail!("there is no case `{}`", options.case.as_deref().unwrap_or_default());
    };
    if cases.len() > 1 && matches!(dump, Input::File(_)) {
        fail!(
            "the dump of a suite is a folder of files called LABEL.STEP.hex; for one file, give --case"
        );
    }

    let reading = Reading { usual_width: stored.width(), ..options.reading };
    let first = stored.case(first)?;
    let mut comparison = Comparison::new(dump, &first.expected.steps, reading, options)?;
    let mut first = Some(first);
    for (done, &(index, (label, purpose))) in (1..).zip(&cases) {
        let StoredCase { expected, usual, style } =
            first.take().map_or_else(|| stored.case(index), Ok)?;
        comparison.add((label, purpose), &expected.steps, Some(&usual), style)?;
        progress(done, cases.len());
    }
    comparison.finish()
}

/// Values with no trace around them: one file of words, or `name = HEX` lines.
fn bare(source: &Source, dump: &Input, options: &Options) -> Result<Report> {
    let encoding = options.encoding.unwrap_or(Encoding::Bytes);
    let step = |name: &str, bytes| Step {
        name: name.to_owned(),
        role: Role::Output,
        meaning: String::new(),
        value: Value { encoding, bytes },
    };
    let steps = source.within(|| {
        if named_kind(source).is_some() {
            let fields = Fields::new(source.bytes()).all()?;
            if let Some(count) = fields.iter().find(|field| field.is("count")) {
                fail!(at count.line, "this is a response file, which `saber check` verifies");
            }
            return fields.iter().map(|field| Ok(step(&field.name, field.bytes()?))).collect();
        }
        let reading = Reading { is_wide: false, ..options.reading };
        let memory = reading.memory(source, Bare::WordsIfShort, None)?.without_leading_gap();
        memory.check_known()?;
        if memory.is_empty() {
            fail!("it has no words");
        }
        let placed = options.placements.first().map(|placement| &placement.step);
        let name = options.step.as_ref().or(placed).map_or("value", String::as_str);
        Ok(vec![step(name, memory.image().bytes)])
    })?;

    let mut comparison = Comparison::new(dump, &steps, options.reading, options)?;
    comparison.add(("", ""), &steps, None, Style::default())?;
    comparison.finish()
}

/// How `found` differs from the step `name` of a case that was just run, if it does.
pub(super) fn compare_step(case: &Case, name: &str, found: &Image) -> Option<Finding> {
    let view = View { width: DEFAULT_WIDTH, address: None, is_by_value: false };
    let step = case.step(name)?;
    let finding = locate::compare(step, found, Some((case.subject, case.set)), view)?;
    let cause = Diagnoser::new(Some(case), Style::default()).cause(step, found, view.width);
    Some(finding.with_cause(cause))
}

struct Comparison<'a> {
    dump: Dump,
    dump_name: String,
    reading: Reading,
    options: &'a Options,
    /// What the dump has and no step has claimed.
    unclaimed: BTreeSet<String>,
    report: Report,
}

impl<'a> Comparison<'a> {
    fn new(input: &Input, steps: &[Step], reading: Reading, options: &'a Options) -> Result<Self> {
        for name in options.step.iter().chain(options.placements.iter().map(|placed| &placed.step))
        {
            if !steps.iter().any(|step| step.name.eq_ignore_ascii_case(name)) {
                let names: Vec<_> = steps.iter().take(40).map(|step| step.name.as_str()).collect();
                fail!("there is no step `{name}`; there are: {}", names.join(", "));
            }
        }
        let last = steps.last().map_or("", |step| &step.name);
        let (dump, path) = match input {
            Input::Folder(_) if !options.placements.is_empty() => {
                fail!("--at is for one file, not a folder")
            }
            Input::Folder(path) => (Dump::folder(path)?, *path),
            Input::File(source) => {
                let step = options.step.as_deref().unwrap_or(last);
                (Dump::file(source.clone(), step, &options.placements, reading)?, source.path())
            }
        };
        let unclaimed = dump.names().into_iter().collect();
        Ok(Self {
            dump,
            dump_name: name_of(path),
            reading,
            options,
            unclaimed,
            report: Report::default(),
        })
    }

    fn add(
        &mut self,
        (label, purpose): (&str, &str),
        steps: &[Step],
        case: Option<&Case>,
        style: Style,
    ) -> Result<()> {
        let diagnoser = Diagnoser::new(case, style);
        let is_explained = self.report.wrong.len() < MAX_EXPLAINED;
        let is_labelled = !label.is_empty() && matches!(self.dump, Dump::Folder(_));
        let is_wanted = |step: &&Step| {
            self.options.step.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(&step.name))
        };
        let mut report = CaseReport::new(label, purpose);
        let (mut has_answer, mut absent_answers) = (false, Vec::new());

        for step in steps.iter().filter(is_wanted) {
            let name =
                if is_labelled { format!("{label}.{}", step.name) } else { step.name.clone() };
            self.unclaimed.remove(&name.to_lowercase());
            let dumped = self.dump.get(&name, step, self.reading);
            let Some(Dumped { image, width, address, onwards }) =
                dumped.map_err(|error| error.in_file(&self.dump_name))?
            else {
                let is_answer = step.role == Role::Output || self.options.step.is_some();
                absent_answers.extend(is_answer.then(|| name.clone()));
                report.absent();
                continue;
            };
            has_answer |= step.role == Role::Output;
            let view = View { width, address, is_by_value: self.options.is_by_value };
            match locate::compare(step, &image, case.map(|case| (case.subject, case.set)), view) {
                None => report.right(step),
                Some(finding) => {
                    let onwards = onwards.as_ref().unwrap_or(&image.bytes);
                    let cause = || {
                        mistakes::layout(step, onwards)
                            .or_else(|| diagnoser.cause(step, &image, width))
                    };
                    let cause = is_explained.then(cause).flatten();
                    report.wrong(step, finding.with_cause(cause));
                }
            }
        }

        // A bench that stopped early must not pass. A suite needs every answer, and a trace one.
        let is_chosen = self.options.step.is_some() || !self.options.placements.is_empty();
        let may_lack = !is_labelled && (is_chosen || (has_answer && label.is_empty()));
        if !may_lack && !self.options.is_partial {
            report.missing = absent_answers;
        }
        self.report.add(report);
        Ok(())
    }

    fn finish(mut self) -> Result<Report> {
        if self.options.case.is_none() && self.options.step.is_none() {
            self.report.ignored = self.unclaimed.iter().cloned().collect();
        }
        if self.report.compared == 0 {
            let cause = "nothing in it has the name of a step, as in `ss.hex`, `LABEL.out.hex` or `ss = ...`";
            return Err(Error::new(cause).in_file(self.dump_name));
        }
        Ok(self.report)
    }
}

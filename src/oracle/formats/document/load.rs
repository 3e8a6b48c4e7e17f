//! Reads traces and suites back.

use std::path::{Path, PathBuf};

use super::{CaseEntry, Document, Entry, Header, MANIFEST, SUITE, TRACE, VERSION};
use crate::oracle::case::{Case, Role, Subject};
use crate::oracle::formats::digits::HexString;
use crate::oracle::formats::fields::{self, Field, Fields};
use crate::oracle::formats::guess::{Named, named_kind};
use crate::oracle::formats::read::{Bare, Reading};
use crate::oracle::formats::source::{Source, name_of};
use crate::oracle::formats::text::{decode, quoted};
use crate::oracle::formats::{DEFAULT_WIDTH, check_width};
use crate::oracle::prelude::*;
use crate::oracle::set::Set;
use crate::oracle::value::{Encoding, Style, Value};
use crate::oracle::{Backend, Lift};

/// The fields of a text trace that are not steps.
const HEADER_FIELDS: [&str; 8] =
    ["format", "version", "subject", "set", "backend", "lift", "coefficients", "secrets"];

/// The most bytes in a name, a label or a purpose.
const MAX_NAME_LENGTH: usize = 200;

/// A trace or a suite. A folder's files are read one case at a time.
#[expect(missing_debug_implementations, reason = "it holds secrets")]
pub struct Stored {
    path: PathBuf,
    subject: Subject,
    set: Set,
    style: Style,
    backend: (String, Lift),
    reading: Reading,
    cases: Vec<CaseEntry>,
}

/// One case of it.
#[derive(Debug)]
pub struct StoredCase {
    /// Every step. Those that the files lack are computed from the inputs.
    pub expected: Case,
    /// The same, all computed, and in the usual encodings.
    pub usual: Case,
    pub style: Style,
}

impl Stored {
    /// Opens a folder by its manifest.
    pub fn open_folder(folder: &Path) -> Result<Self> {
        let manifest = folder.join(MANIFEST);
        if !manifest.exists() {
            let cause =
                format_args!("it has no {MANIFEST}; `saber trace` and `saber vectors` write one");
            return Err(Error::new(cause).in_file(folder.display()));
        }
        let source = Source::open(&manifest)?;
        source.within(|| Self::new(json(&source)?, &manifest))
    }

    /// `None` if `source` is no trace or manifest, and has no header that says so.
    pub fn open(source: &Source) -> Result<Option<Self>> {
        source.within(|| {
            let document = match named_kind(source) {
                Some(Named::Json) => Some(json(source)?),
                Some(Named::Fields) => text(&Fields::new(&source.bytes[..]).all()?)?,
                None => None,
            };
            document.map(|document| Self::new(document, source.path())).transpose()
        })
    }

    /// The steps of a JSON trace, for when it stands where a dump does.
    pub(in crate::oracle) fn fields_of_json(source: &Source) -> Result<Vec<Field>> {
        let steps = source.within(|| json(source))?.steps.into_iter();
        Ok(steps.filter_map(|entry| Some(Field::new(entry.name, 0, entry.hex?))).collect())
    }

    /// Whether a text trace has `field` before its steps.
    pub(in crate::oracle) fn is_header(field: &Field) -> bool {
        HEADER_FIELDS.iter().any(|name| field.is(name))
    }

    fn new(Document { header, steps, mut cases }: Document, path: &Path) -> Result<Self> {
        if header.format == TRACE {
            let (label, purpose) = (String::new(), String::new());
            cases = vec![CaseEntry { label, purpose, overflows: 0, steps }];
        }
        if cases.is_empty() {
            fail!("it has no cases");
        }
        let style = Style {
            coefficients: header.coefficients.map(|name| name.parse()).transpose()?,
            has_twos_complement_secrets: header.secrets.map(|name| name.parse()).transpose()?
                == Some(Encoding::TwosComplement),
        };
        let width = check_width(header.width.unwrap_or(DEFAULT_WIDTH))?;
        let format = header.files.map(|name| name.parse()).transpose()?;
        let lift = header.lift.map_or(Ok(Lift::default()), |name| name.parse())?;
        Ok(Self {
            path: path.to_owned(),
            subject: header.subject.parse()?,
            set: header.set.parse()?,
            style,
            backend: (header.backend, lift),
            reading: Reading { format, stated_width: Some(width), ..Reading::default() },
            cases,
        })
    }

    /// The width of the words in its files.
    pub fn width(&self) -> usize {
        self.reading.width()
    }

    /// The label and the purpose of each case. A trace is one case with neither.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.cases.iter().map(|case| (&case.label[..], &case.purpose[..]))
    }

    /// Panics unless `index` is one of [`Self::cases`].
    pub fn case(&self, index: usize) -> Result<StoredCase> {
        self.load(&self.cases[index].steps).map_err(|error| error.in_file(name_of(&self.path)))
    }

    fn load(&self, entries: &[Entry]) -> Result<StoredCase> {
        let mut inputs = Vec::new();
        for port in self.subject.inputs(self.set) {
            let Some(entry) =
                entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(port.name))
            else {
                fail!("it lacks {}, an input of {}", port.name, self.subject);
            };
            inputs
                .push(self.value(entry, self.style.apply(port.encoding))?.recoded(port.encoding)?);
        }
        let inputs: Vec<_> = inputs.iter().map(|input| &input.bytes[..]).collect();
        let output_size = entries.iter().find(|entry| entry.name == "out").map(|entry| entry.bytes);

        // An exact backend gives what the default one does, and that is the fastest.
        let (name, lift) = &self.backend;
        let is_inexact =
            |backend: &Backend| backend.design().is_some_and(|design| !design.is_exact);
        let model = Backend::new(name, *lift).filter(is_inexact);
        let usual =
            self.subject.run(self.set, &inputs, output_size, &mut model.unwrap_or_default())?;

        let mut expected = usual.clone().styled(self.style)?;
        for entry in entries {
            let is_named = |name: &str| name.eq_ignore_ascii_case(&entry.name);
            let Some(step) = expected.steps.iter_mut().find(|step| is_named(&step.name)) else {
                fail!("{} has no step {}", self.subject, quoted(&entry.name));
            };
            let (stored, size) = (self.value(entry, step.value.encoding)?, step.value.bytes.len());
            if stored.bytes.len() != size && step.role != Role::Input {
                fail!("{} has {} bytes, but needs {size}", step.name, stored.bytes.len());
            }
            step.value = stored;
        }
        Ok(StoredCase { expected, usual, style: self.style })
    }

    fn value(&self, entry: &Entry, encoding: Encoding) -> Result<Value> {
        let image = match (&entry.hex, &entry.file) {
            (Some(digits), _) => {
                let mut hex = HexString::default();
                let image = hex.push_line(0, digits).and_then(|()| hex.finish());
                image.map_err(|_| {
                    Error::new(format_args!("{} is not in hex", quoted(&entry.name)))
                })?
            }
            (None, Some(file)) if Path::new(file).file_name() == Some(file.as_ref()) => {
                let source = Source::open(&self.path.with_file_name(file))?;
                let memory =
                    self.reading.for_encoding(encoding).memory(&source, Bare::Words, None)?;
                source.within(|| memory.check_known())?;
                memory.image_for(encoding, &[entry.bytes])
            }
            _ => fail!("{} has no `hex`, and no `file` in this folder", quoted(&entry.name)),
        };
        if image.bytes.len() != entry.bytes || !image.is_known() {
            let name = quoted(entry.file.as_ref().unwrap_or(&entry.name));
            fail!("{name} has {} bytes, not {}, or has x or z", image.bytes.len(), entry.bytes);
        }
        Ok(Value { encoding, bytes: image.bytes })
    }
}

fn json(source: &Source) -> Result<Document> {
    /// What every version will have.
    #[derive(serde::Deserialize)]
    struct Version {
        format: String,
        version: u64,
    }

    fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
        serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
            let cause: String = cause.chars().take(200).collect();
            Error::new(format_args!("not a trace or a manifest: {cause}"))
                .at_line(error.line() as u64)
        })
    }

    let text = decode(source.bytes());
    let Version { format, version } = parse(&text)?;
    check_version(&format, version)?;
    parse(&text).and_then(check_names)
}

fn text(all: &[Field]) -> Result<Option<Document>> {
    let get = |name| Ok::<_, Error>(fields::find(all, name)?.map(Field::text));
    let Some(format) = get("format")?.map(|format| format.to_lowercase()) else { return Ok(None) };
    let needed = |name| {
        fields::find(all, name)?
            .ok_or_else(|| Error::new(format_args!("it has no `{name} =` line")))
    };
    let version = needed("version")?.number()?;
    check_version(&format, version)?;
    let header = Header {
        format,
        version,
        subject: needed("subject")?.text(),
        set: needed("set")?.text(),
        backend: get("backend")?.unwrap_or_default(),
        lift: get("lift")?,
        coefficients: get("coefficients")?,
        secrets: get("secrets")?,
        ..Header::default()
    };

    let mut steps = Vec::new();
    for field in all.iter().filter(|field| !Stored::is_header(field)) {
        if steps.iter().any(|step: &Entry| field.is(&step.name)) || steps.len() > 256 {
            fail!(at field.line, "{} is one step too many", field.name);
        }
        let bytes = field.bytes()?;
        let (hex, bytes) = (Some(hex::encode(&bytes)), bytes.len());
        steps.push(Entry { name: field.name.clone(), bytes, hex, ..Entry::default() });
    }
    check_names(Document { header, steps, cases: Vec::new() }).map(Some)
}

/// Messages and reports repeat these as they are, so each must be fit for a terminal.
fn check_names(document: Document) -> Result<Document> {
    let Document { header, steps, cases } = &document;
    let options = [&header.lift, &header.coefficients, &header.secrets, &header.files];
    let entries = steps.iter().chain(cases.iter().flat_map(|case| &case.steps));
    let names = [&header.subject, &header.set]
        .into_iter()
        .chain(options.into_iter().flatten())
        .chain(cases.iter().flat_map(|case| [&case.label, &case.purpose]))
        .chain(entries.flat_map(|entry| entry.file.iter().chain([&entry.name])));
    for name in names {
        if name.len() > MAX_NAME_LENGTH {
            fail!("{} is longer than the limit of {MAX_NAME_LENGTH} bytes", quoted(name));
        }
        if name.contains(char::is_control) {
            fail!("{} has a control character", quoted(name));
        }
    }
    Ok(document)
}

fn check_version(format: &str, version: u64) -> Result<()> {
    if format != TRACE && format != SUITE {
        fail!("its format is {}, not `{TRACE}` or `{SUITE}`", quoted(format));
    }
    if version != VERSION {
        fail!("it has version {version} of its format, and this program reads version {VERSION}");
    }
    Ok(())
}

//! The records of a request or a response file.

use std::io::Read;

use super::Seed;
use crate::oracle::formats::fields::{self, Field, Fields};
use crate::oracle::prelude::*;
use crate::oracle::set::Set;

/// What a record may have. `coins` stands in for `seed` in a record of encapsulation alone.
const NAMES: [&str; 6] = ["seed", "coins", "pk", "sk", "ct", "ss"];

/// The fields from one `count` to the next.
pub(super) struct Record {
    pub(super) count: u64,
    pub(super) line: u64,
    fields: Vec<Field>,
}

impl Record {
    pub(super) fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.is(name))
    }

    pub(super) fn field(&self, name: &str) -> Result<&Field> {
        match fields::find(&self.fields, name)? {
            Some(field) => Ok(field),
            None => fail!(at self.line, "record {} has no {name}", self.count),
        }
    }

    pub(super) fn seed(&self) -> Result<Seed> {
        let (field, count) = (self.field("seed")?, self.count);
        let bytes = field.bytes()?;
        match Seed::try_from(&bytes[..]) {
            Ok(seed) => Ok(seed),
            Err(_) => {
                fail!(at field.line, "seed of record {count} has {} bytes, not 48", bytes.len())
            }
        }
    }
}

/// A stream of records.
pub(super) struct Records<R> {
    fields: Fields<R>,
    next_count: Option<Field>,
    is_started: bool,
}

impl<R: Read> Records<R> {
    pub(super) fn new(reader: R) -> Self {
        Self { fields: Fields::new(reader), next_count: None, is_started: false }
    }

    /// The set that the file's first lines name, once a record has been read.
    pub(super) fn heading(&self) -> Option<Set> {
        self.fields.heading
    }

    /// A file with no record at all is an error.
    pub(super) fn next_record(&mut self) -> Result<Option<Record>> {
        if !core::mem::replace(&mut self.is_started, true) {
            let Some(first) = self.fields.next_field()? else { fail!("it has no records") };
            if !first.is("count") {
                fail!(at first.line, "a record starts with `count =`, not `{} =`", first.name);
            }
            self.next_count = Some(first);
        }
        let Some(count) = self.next_count.take() else { return Ok(None) };
        let mut record = Record { count: count.number()?, line: count.line, fields: Vec::new() };
        while let Some(field) = self.fields.next_field()? {
            if field.is("count") {
                self.next_count = Some(field);
                break;
            }
            if !NAMES.iter().any(|name| field.is(name)) {
                fail!(at field.line, "`{}` is none of count, {}", field.name, NAMES.join(", "));
            }
            let name = field.name.clone();
            record.fields.push(field);
            fields::find(&record.fields, &name)?;
        }
        Ok(Some(record))
    }
}

//! The files in `kats/`.

use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;
use std::{format, fs};

/// One record of a response file.
pub struct Record {
    /// The comment above it, which says what it tries.
    pub label: String,
    fields: BTreeMap<String, String>,
}

impl Record {
    pub fn bytes(&self, field: &str) -> Vec<u8> {
        hex::decode(&self.fields[field]).unwrap()
    }
}

pub fn read(name: &str) -> String {
    let path = format!("{}/kats/{name}", env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The records of `kats/SET/NAME.rsp`. There must be `count` of them, so none is passed over.
pub fn records(set: &str, name: &str, count: usize) -> Vec<Record> {
    let mut records = Vec::<Record>::new();
    let mut label = "";
    for line in read(&format!("{set}/{name}.rsp")).lines().filter(|line| !line.is_empty()) {
        if let Some(comment) = line.strip_prefix("# ") {
            label = comment;
            continue;
        }
        let (field, value) = line.split_once(" = ").unwrap();
        if field == "count" {
            records.push(Record { label: label.to_string(), fields: BTreeMap::new() });
        }
        records.last_mut().unwrap().fields.insert(field.to_string(), value.to_string());
    }
    assert_eq!(records.len(), count, "records in {set}/{name}.rsp");
    records
}

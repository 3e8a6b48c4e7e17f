//! Finds signals by the names that a user gives them.

use std::collections::{BTreeMap, BTreeSet};

use super::reader::Signal;
use crate::oracle::message::{escaped, quoted};
use crate::oracle::prelude::*;

/// How many names a message lists, and how many of the last bytes of each.
const LISTED: usize = 4;
const SHOWN: usize = 100;

/// A signal, or the elements, bits or slices that make up one.
pub(super) struct Found {
    pub(super) name: String,
    /// The lowest index first.
    pub(super) parts: Vec<Signal>,
}

pub(super) struct Finder<'a> {
    signals: &'a [Signal],
    scope: Option<&'a str>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(signals: &'a [Signal], scope: Option<&'a str>) -> Result<Self> {
        let finder = Self { signals, scope };
        if let Some(scope) = scope.filter(|_| !signals.iter().any(|s| finder.is_in_scope(s))) {
            let scopes = signals
                .iter()
                .flat_map(|Signal { path, .. }| path.match_indices('.').map(|(at, _)| &path[..at]));
            fail!("no scope is called {}{}", quoted(scope), nearest(scope, scopes.collect()));
        }
        Ok(finder)
    }

    fn is_in_scope(&self, Signal { path, .. }: &Signal) -> bool {
        self.scope.is_none_or(|scope| format!(".{path}").contains(&format!(".{scope}.")))
    }

    /// What has `name` in the scope itself, or else below it, or else, if `may_leave` it, anywhere.
    pub(super) fn find(&self, name: &str, may_leave: bool) -> Result<Option<Found>> {
        let own = self.scope.map(|scope| format!("{scope}.{name}"));
        let searches =
            [(own.as_deref(), false), (Some(name), false), (may_leave.then_some(name), true)];
        for (name, is_anywhere) in searches {
            let Some(name) = name else { continue };
            // VHDL has no letter case, but Verilog has.
            for is_same in [str::eq, str::eq_ignore_ascii_case] {
                let signals =
                    &mut self.signals.iter().filter(|s| is_anywhere || self.is_in_scope(s));
                if let Some(found) = only(name, signals, is_same)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// A signal that the user has named.
    pub(super) fn named(&self, name: &str) -> Result<Found> {
        match self.find(name, true)? {
            Some(found) => Ok(found),
            None => fail!("no signal is called {}{}", quoted(name), self.nearest(name)),
        }
    }

    /// The end of a message.
    pub(super) fn nearest(&self, name: &str) -> String {
        let paths = self.signals.iter().map(|Signal { path, .. }| {
            // An array is listed once.
            path.strip_suffix(']').and_then(|path| path.rsplit_once('[')).map_or(&path[..], |p| p.0)
        });
        nearest(name, paths.collect())
    }
}

type Sameness = fn(&str, &str) -> bool;

/// The one signal that `name` fits. Several are one if they have the same values.
fn only(
    name: &str,
    signals: &mut dyn Iterator<Item = &Signal>,
    is_same: Sameness,
) -> Result<Option<Found>> {
    let name = name.replace('(', "[").replace(')', "]");
    let mut groups = BTreeMap::<String, BTreeMap<Vec<i64>, &Signal>>::new();
    for signal in signals {
        let Some((group, mut indices)) = fit(&name, &signal.path, is_same) else { continue };
        indices.push(signal.low);
        let other = groups.entry(group).or_default().insert(indices, signal);
        if other.is_some_and(|other| other.slot != signal.slot) {
            fail!("two signals are called {}", listed(&[&signal.path]));
        }
    }
    if let Some(whole) = groups.remove_entry(&name) {
        groups = [whole].into();
    }
    let slots = |parts: &BTreeMap<_, &Signal>| parts.values().map(|s| s.slot).collect::<Vec<_>>();
    let Some((first, parts)) = groups.iter().min_by_key(|(name, _)| name.len()) else {
        return Ok(None);
    };
    if groups.values().any(|other| slots(other) != slots(parts)) {
        let names: Vec<_> = groups.keys().map(String::as_str).collect();
        fail!(
            "{} may be any of {} signals: {}; say which, by more of its name or by --scope",
            quoted(&name),
            names.len(),
            listed(&names)
        );
    }
    Ok(Some(Found { name: first.clone(), parts: parts.values().copied().cloned().collect() }))
}

/// Whether `path` ends in `name`, in which `[*]` is any index, and perhaps in further indices. If so,
/// this is the whole name without those, and then those.
fn fit(name: &str, path: &str, is_same: Sameness) -> Option<(String, Vec<i64>)> {
    let index = |piece: &str| piece.strip_suffix(']')?.parse::<i64>().ok();
    let (mut stem, mut further) = (path, Vec::new());
    loop {
        let (mut pieces, mut indices, mut length) = (stem.rsplit(['.', '[']), Vec::new(), 0);
        let fits = name.rsplit(['.', '[']).all(|wanted| {
            let Some(piece) = pieces.next() else { return false };
            length += piece.len() + 1;
            let any = index(piece).filter(|_| wanted == "*]");
            indices.extend(any);
            any.is_some() || is_same(wanted, piece)
        });
        if fits {
            let (scopes, own) = stem.split_at(stem.len() + 1 - length);
            let group = format!("{scopes}{}", if indices.is_empty() { own } else { name });
            return Some((group, further.into_iter().chain(indices).rev().collect()));
        }
        let (rest, last) = stem.rsplit_once('[')?;
        further.push(index(last)?);
        stem = rest;
    }
}

/// Those of `paths` whose ends are most like `name`, as the end of a message.
fn nearest(name: &str, paths: BTreeSet<&str>) -> String {
    let name = name.to_lowercase();
    let likeness = |path: &str| {
        let path = path.to_lowercase();
        let [own, other] = [&name, &path].map(|name| name.rsplit('.').next().unwrap_or_default());
        let part = if other.contains(own) { 0.5 } else { 0.0 };
        part + strsim::jaro_winkler(own, other) + strsim::sorensen_dice(&name, &path) / 4.0
    };
    let mut ranked: Vec<_> = paths.into_iter().map(|path| (likeness(path), path)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<_> = ranked.iter().take(LISTED).map(|&(_, path)| path).collect();
    if names.is_empty() { String::new() } else { format!("; the nearest are: {}", listed(&names)) }
}

fn listed(names: &[&str]) -> String {
    let end = |name| {
        let name = escaped(name);
        match name.char_indices().find(|(at, _)| name.len() - at <= SHOWN) {
            Some((at @ 1.., _)) => format!("...{}", &name[at..]),
            _ => name,
        }
    };
    let more = if names.len() > LISTED { ", ..." } else { "" };
    names.iter().take(LISTED).map(end).collect::<Vec<_>>().join(", ") + more
}

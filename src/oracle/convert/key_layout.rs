//! The ways that hardware stores a KEM secret key.

use core::str::FromStr;

use crate::oracle::case::one_of;
use crate::oracle::operation::Operation;
use crate::oracle::prelude::*;
use crate::oracle::set::Set;
use crate::oracle::value::{Encoding, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyLayout {
    /// s at εq bits ‖ pk ‖ F(pk) ‖ z
    #[default]
    Nist,
    /// z ‖ F(pk) ‖ pk ‖ s as sign-magnitude nibbles
    RoyBasso,
    /// pk ‖ s as two's-complement nibbles ‖ F(pk) ‖ z, the order in which that core decapsulates.
    Gmu,
}

#[derive(Clone, Copy)]
enum Part {
    S,
    Pk,
    PkHash,
    Z,
}

impl KeyLayout {
    pub const ALL: [Self; 3] = [Self::Nist, Self::RoyBasso, Self::Gmu];

    pub fn name(self) -> &'static str {
        match self {
            Self::Nist => "nist",
            Self::RoyBasso => "roy-basso",
            Self::Gmu => "gmu",
        }
    }

    /// The width of that design's memory.
    pub fn width(self) -> usize {
        if self == Self::Gmu { 16 } else { 64 }
    }

    pub fn size(self, set: Set) -> usize {
        self.parts().iter().map(|&part| self.size_of(part, set)).sum()
    }

    /// `key` in the layout `to`. Its length tells the set, and it must pass the library's checks.
    pub fn convert(self, key: &[u8], to: Self) -> Result<Buffer> {
        let Some(set) = Set::ALL.into_iter().find(|&set| self.size(set) == key.len()) else {
            let sizes = one_of(&Set::ALL.map(|set| self.size(set)));
            fail!("it has {} bytes, but a key of layout {} has {sizes}", key.len(), self.name());
        };
        match (self.checked(key, set), Self::of(key)) {
            (Ok(nist), _) => Self::Nist.rearranged(&nist, set, to),
            (Err(error), Some(other)) => {
                fail!("{error}; it is a valid key of layout {}", other.name())
            }
            (Err(error), None) => Err(error),
        }
    }

    /// The layout in which `key` is valid.
    pub fn of(key: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| {
            let is_valid = |set| layout.size(set) == key.len() && layout.checked(key, set).is_ok();
            Set::ALL.into_iter().any(is_valid)
        })
    }

    /// `key` in NIST's layout.
    fn checked(self, key: &[u8], set: Set) -> Result<Buffer> {
        let nist = self.rearranged(key, set, Self::Nist)?;
        Operation::Decaps.check_secret_key(set, &nist).map(|()| nist)
    }

    fn rearranged(self, mut key: &[u8], set: Set, to: Self) -> Result<Buffer> {
        let mut parts = [&[][..]; 4];
        for part in self.parts() {
            (parts[part as usize], key) = key.split_at(self.size_of(part, set));
        }
        let s = Value::new(self.secret(set), parts[Part::S as usize]).recoded(to.secret(set))?;
        parts[Part::S as usize] = &s.bytes;
        Ok(to.parts().map(|part| parts[part as usize]).concat().into())
    }

    fn parts(self) -> [Part; 4] {
        match self {
            Self::Nist => [Part::S, Part::Pk, Part::PkHash, Part::Z],
            Self::RoyBasso => [Part::Z, Part::PkHash, Part::Pk, Part::S],
            Self::Gmu => [Part::Pk, Part::S, Part::PkHash, Part::Z],
        }
    }

    fn secret(self, set: Set) -> Encoding {
        match self {
            Self::Nist => Encoding::Packed(set.q_bits()),
            Self::RoyBasso => Encoding::SignMagnitude,
            Self::Gmu => Encoding::TwosComplement,
        }
    }

    fn size_of(self, part: Part, set: Set) -> usize {
        match part {
            Part::S => set.l() * self.secret(set).polynomial_size(),
            Part::Pk => set.public_key_size(),
            Part::PkHash | Part::Z => 32,
        }
    }
}

impl FromStr for KeyLayout {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::oracle::named("key layout", name, Self::ALL, Self::name)
    }
}

//! A parameter set that is chosen at run time.

use core::fmt;
use core::str::FromStr;

use super::prelude::*;
use crate::mul::Bounds;
use crate::params::{ParameterSet, Parameters, Width};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Set {
    LightSaber,
    #[default]
    Saber,
    FireSaber,
}

/// Evaluates `$body` with `$P` as the type of the set.
macro_rules! with_set {
    ($set:expr, |$P:ident| $body:expr) => {
        $crate::oracle::set::with_set!($set, $P, $body, [LightSaber Saber FireSaber])
    };
    ($set:expr, $P:ident, $body:expr, [$($name:ident)*]) => {
        match $set {$(
            $crate::oracle::set::Set::$name => {
                type $P = $crate::$name;
                $body
            }
        )*}
    };
}

pub(super) use with_set;

impl Set {
    pub const ALL: [Self; 3] = [Self::LightSaber, Self::Saber, Self::FireSaber];

    pub fn name(self) -> &'static str {
        with_set!(self, |P| P::NAME)
    }

    pub fn l(self) -> usize {
        with_set!(self, |P| P::L)
    }

    /// εq
    pub fn q_bits(self) -> usize {
        with_set!(self, |P| <P as Parameters>::Eq::BITS)
    }

    /// εT
    pub fn t_bits(self) -> usize {
        with_set!(self, |P| <P as Parameters>::Et::BITS)
    }

    /// μ
    pub fn mu(self) -> usize {
        with_set!(self, |P| <P as Parameters>::Mu::BITS)
    }

    /// The largest magnitude of a secret coefficient.
    pub fn secret_bound(self) -> i8 {
        with_set!(self, |P| P::SECRET_BOUND)
    }

    pub fn h1(self) -> u16 {
        with_set!(self, |P| P::H1)
    }

    pub fn h2(self) -> u16 {
        with_set!(self, |P| P::H2)
    }

    pub fn bounds(self) -> Bounds {
        with_set!(self, |P| Bounds::of::<P>())
    }

    pub fn public_key_size(self) -> usize {
        with_set!(self, |P| P::ENCAPSULATION_KEY_SIZE)
    }

    pub fn secret_key_size(self) -> usize {
        with_set!(self, |P| P::DECAPSULATION_KEY_SIZE)
    }

    pub fn pke_secret_key_size(self) -> usize {
        with_set!(self, |P| size_of::<<P as Parameters>::PkeSecretKey>())
    }

    pub fn ciphertext_size(self) -> usize {
        with_set!(self, |P| P::CIPHERTEXT_SIZE)
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Set {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        super::named("parameter set", name, Self::ALL, Self::name)
    }
}

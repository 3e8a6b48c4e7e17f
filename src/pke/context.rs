//! An engine and a multiplier, at work on one operation.

use core::marker::PhantomData;

use zeroize::Zeroizing;

use super::layout::PackedQ;
use crate::arch::Engine;
use crate::hash::{Background, Xof};
use crate::mul::{Bounds, Multiplier};
use crate::params::{ParameterSet, Width};
use crate::ring::{Poly, SecretPoly};
use crate::wipe::Wiped;

/// What the scheme runs on. Its methods are the steps between bytes and the multiplier's operands.
pub(crate) struct Context<'m, P, E, M> {
    pub(crate) engine: E,
    pub(crate) multiplier: &'m mut M,
    set: PhantomData<P>,
}

impl<'m, P: ParameterSet, E: Engine, M: Multiplier> Context<'m, P, E, M> {
    /// Starts an operation, and tells the multiplier its bounds.
    #[inline]
    pub(crate) fn begin(engine: E, multiplier: &'m mut M) -> Result<Self, M::Error> {
        multiplier.begin(Bounds::of::<P>())?;
        Ok(Self { engine, multiplier, set: PhantomData })
    }

    /// Unpacks and transforms a public polynomial.
    pub(crate) fn load_public<W: Width>(
        &mut self,
        packed: &W::Packed,
        out: &mut M::Public,
    ) -> Result<(), M::Error> {
        let mut a = Poly::default();
        self.engine.unpack::<W>(packed, &mut a);
        self.multiplier.transform_public(&a, out)
    }

    /// Unpacks and transforms a secret polynomial whose range has been checked.
    pub(crate) fn load_secret(
        &mut self,
        packed: &PackedQ<P>,
        out: &mut M::Secret,
    ) -> Result<(), M::Error> {
        let mut residues = Zeroizing::<Poly>::default();
        let mut s = Zeroizing::<SecretPoly>::default();
        self.engine.unpack::<P::Eq>(packed, &mut residues);
        s.lift(&residues);
        self.multiplier.transform_secret(&s, out)
    }

    /// Samples the next polynomial of a secret vector, and transforms it. Packs it too, if asked.
    pub(crate) fn sample_secret(
        &mut self,
        xof: &mut impl Xof,
        out: &mut M::Secret,
        packed: Option<&mut PackedQ<P>>,
        beside: &mut impl Background,
    ) -> Result<(), M::Error> {
        let mut coins = Wiped::<<P::Mu as Width>::Packed>::ZERO;
        let mut s = Zeroizing::<SecretPoly>::default();
        xof.read(coins.as_mut(), beside);
        self.engine.sample::<P::Mu>(&coins, &mut s);
        if let Some(packed) = packed {
            let mut residues = Zeroizing::<Poly>::default();
            s.write_residues(&mut residues.0);
            self.engine.pack::<P::Eq>(&residues, packed);
        }
        self.multiplier.transform_secret(&s, out)
    }

    /// `sum += a·s`, for a packed `a`.
    pub(crate) fn accumulate<W: Width>(
        &mut self,
        sum: &mut M::Accumulator,
        packed: &W::Packed,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        let mut a = M::Public::default();
        self.load_public::<W>(packed, &mut a)?;
        self.multiplier.accumulate(sum, &a, s)
    }
}

/// Evaluates `$body`, a `Result`, in a context of the best engine and `$multiplier`. With no
/// multiplier it takes the engine's own, which cannot fail, and yields the value itself.
macro_rules! with_context {
    ($set:ty, $multiplier:expr, |$cx:ident| $body:expr) => {
        $crate::arch::with_engine!(|engine| {
            let $cx = &mut $crate::pke::context::Context::<$set, _, _>::begin(engine, $multiplier)?;
            $body
        })
    };
    ($set:ty, |$cx:ident| $body:expr) => {
        $crate::arch::with_engine!(|engine| {
            let multiplier = &mut $crate::arch::Engine::multiplier(engine);
            let Ok(mut context) =
                $crate::pke::context::Context::<$set, _, _>::begin(engine, multiplier);
            let $cx = &mut context;
            let Ok(value) = $body;
            value
        })
    };
}

pub(crate) use with_context;

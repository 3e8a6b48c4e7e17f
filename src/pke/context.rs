//! An engine and a multiplier, at work on one operation.

use core::marker::PhantomData;

use super::layout::PackedQ;
use crate::arch::Engine;
use crate::hash::{Background, Hashes, Xof};
use crate::mul::Bounds;
use crate::mul::arithmetic::{Arithmetic, Source};
use crate::params::{ParameterSet, Width};
use crate::ring::{Poly, SecretPoly, sample};
use crate::wipe::Wiped;

/// What the scheme runs on. Its methods are the steps between bytes and the multiplier's operands.
///
/// Each step has a frame of its own, so that its buffers share stack with those of the others.
pub(crate) struct Context<'m, P, E, M> {
    pub(crate) engine: E,
    pub(crate) multiplier: &'m mut M,
    set: PhantomData<P>,
}

impl<'m, P: ParameterSet, E: Engine, M: Arithmetic> Context<'m, P, E, M> {
    /// Starts an operation, and tells the multiplier its bounds.
    #[inline]
    pub(crate) fn begin(engine: E, multiplier: &'m mut M) -> Result<Self, M::Error> {
        multiplier.begin(Bounds::of::<P>())?;
        Ok(Self { engine, multiplier, set: PhantomData })
    }

    /// Unpacks and transforms a secret polynomial whose range has been checked.
    #[inline(never)]
    pub(crate) fn load_secret(
        &mut self,
        packed: &PackedQ<P>,
        out: &mut M::Secret,
    ) -> Result<(), M::Error> {
        let mut residues = Poly::default();
        let mut s = SecretPoly::default();
        self.engine.unpack::<P::Eq>(packed, &mut residues);
        s.lift(&residues);
        self.multiplier.transform_secret(&s, out)
    }

    /// Samples the secret vector of the seed `r`, and gives `put` each polynomial with its output.
    #[inline(never)]
    pub(crate) fn sample_secrets<T>(
        &mut self,
        r: &[u8; 32],
        outputs: &mut [T],
        beside: &mut impl Background,
        put: impl Fn(&mut Self, &SecretPoly, &mut T) -> Result<(), M::Error>,
    ) -> Result<(), M::Error> {
        let mut xof = self.engine.hashes().xof(r);
        let mut coins = Wiped::<<P::Mu as Width>::Packed>::ZERO;
        let mut s = SecretPoly::default();
        for output in outputs {
            xof.read(coins.as_mut(), beside);
            sample::secret::<P>(self.engine, &coins, &mut s);
            put(self, &s, output)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn pack_secret(&self, s: &SecretPoly, packed: &mut PackedQ<P>) {
        let mut residues = Poly::default();
        s.write_residues(&mut residues.0);
        self.engine.pack::<P::Eq>(&residues, packed);
    }

    /// `sum += a·s`, for a packed `a`.
    #[inline]
    pub(crate) fn accumulate<W: Width>(
        &mut self,
        sum: &mut M::Accumulator,
        a: Source,
        s: &M::Secret,
    ) -> Result<(), M::Error> {
        self.multiplier.accumulate_packed::<W>(self.engine, sum, a, s)
    }

    /// Gives the value of `sum` to `then`.
    #[inline(never)]
    pub(crate) fn finish(
        &mut self,
        sum: &mut M::Accumulator,
        then: impl FnOnce(E, &mut Poly),
    ) -> Result<(), M::Error> {
        let mut value = Poly::default();
        self.multiplier.finish(sum, &mut value)?;
        then(self.engine, &mut value);
        Ok(())
    }
}

/// Evaluates `$body`, a `Result`, in a context of the best engine and `$multiplier`. With no
/// multiplier it takes the engine's own, which cannot fail, and yields the value itself.
macro_rules! with_context {
    ($set:ty, ($engine:expr, $infallible:expr) => |$cx:ident| $body:expr) => {
        $crate::arch::for_set!($set, $engine, |engine| {
            let multiplier = &mut { $infallible };
            let Ok(mut context) = $crate::pke::context::Context::<$set, _, _>::begin(engine, multiplier);
            let $cx = &mut context;
            let Ok(value) = $body;
            value
        })
    };
    ($set:ty, $multiplier:expr, |$cx:ident| $body:expr) => {
        $crate::arch::with_engine!(|engine| $crate::arch::for_set!($set, engine, |engine| {
            let $cx = &mut $crate::pke::context::Context::<$set, _, _>::begin(engine, $multiplier)?;
            $body
        }))
    };
    ($set:ty, |$cx:ident| $body:expr) => {
        $crate::arch::with_engine!(|engine| {
            let multiplier = $crate::arch::Engine::multiplier(engine);
            $crate::pke::context::with_context!($set, (engine, multiplier) => |$cx| $body)
        })
    };
}

pub(crate) use with_context;

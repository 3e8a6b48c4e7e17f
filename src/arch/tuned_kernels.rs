//! The step from safe code into an engine's vector kernels.

/// Implements [`Kernels`](crate::ring::Kernels) with the functions of the first module whose condition
/// holds, or else with the portable ones.
///
/// The caller promises that each condition proves every CPU feature that its module's functions enable.
macro_rules! tuned_kernels {
    (unsafe impl Kernels for $type:ty, |$engine:pat_param| $modules:tt) => {
        const _: () = {
            use $crate::ring::{Kernels, Poly, SecretPoly};

            impl Kernels for $type {
                tuned_kernels! { |$engine| $modules
                    pack<W>(poly: &Poly, packed: &mut W::Packed) = (pack::<W>(poly, packed));
                    unpack<W>(packed: &W::Packed, poly: &mut Poly) = (unpack::<W, false>(packed, poly));
                    unpack_centred<W>(packed: &W::Packed, poly: &mut Poly) = (unpack::<W, true>(packed, poly));
                    sample<Mu>(coins: &Mu::Packed, secret: &mut SecretPoly) = (sample::<Mu>(coins, secret));
                    difference<W>(a: &W::Packed, b: &W::Packed) -> u32 = (difference::<W>(a, b));
                }
            }
        };
    };
    (
        |$engine:pat_param| $modules:tt
        $($name:ident<$width:ident>($($x:ident: $type:ty),*) $(-> $result:ty)? = $call:tt;)*
    ) => {$(
        #[inline]
        fn $name<$width: $crate::params::Width>(self, $($x: $type),*) $(-> $result)? {
            let $engine = self;
            tuned_kernels!(return $call from $modules);
            $crate::arch::Baseline.$name::<$width>($($x),*)
        }
    )*};
    (return $call:tt from { $($module:path, if $is_tuned:expr;)* }) => {$(
        if $is_tuned {
            use $module as module;
            // SAFETY: the CPU has the features, as the caller of this macro promises.
            return unsafe { tuned_kernels!(in module $call) };
        }
    )*};
    (in $module:ident ($($call:tt)*)) => { $module::$($call)* };
}

pub(super) use tuned_kernels;

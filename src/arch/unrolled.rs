//! Loops that are unrolled at any level of optimisation.

/// Repeats `$body` with the constant `$i` set to each value, and yields the array of the results.
macro_rules! unrolled {
    ($i:ident in [$($value:literal)*] $body:block) => {
        [$({
            const $i: usize = $value;
            $body
        }),*]
    };
}

pub(super) use unrolled;

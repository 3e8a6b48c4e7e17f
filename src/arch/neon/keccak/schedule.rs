//! How a round can work in place, when lane i starts and ends it in register i.

use crate::arch::keccak_tables::{lane, source};

/// The register in which lane `i` waits, after π, for χ.
///
/// χ can overwrite the last three lanes of a row in place, but it needs the first two until its
/// end. So those wait in the next row's registers, and the last row's in 25 and 26.
pub(super) const fn waiting(i: usize) -> usize {
    if lane(i, 0) < 2 { i + 5 } else { i }
}

/// The lane `by` places after lane `i` in its row.
pub(super) const fn neighbour(i: usize, by: usize) -> usize {
    i - lane(i, 0) + lane(i + by, 0)
}

/// The lanes, in an order in which π overwrites no register that it has yet to read. The first two
/// are those that wait in 25 and 26.
pub(super) const ORDER: [usize; 25] = {
    let (mut order, mut is_unread, mut is_written) = ([0; 25], [true; 27], [false; 25]);
    (is_unread[25], is_unread[26]) = (false, false);
    let mut step = 0;
    while step < 25 {
        let mut i = if step < 2 { 20 + step } else { 0 };
        while is_written[i] || (is_unread[waiting(i)] && waiting(i) != source(i)) {
            i += 1;
        }
        (order[step], is_written[i], is_unread[source(i)]) = (i, true, false);
        step += 1;
    }
    order
};

//! A pipelined butterfly that is Cooley-Tukey or Gentleman-Sande, around one multiplier.

use super::prime::Prime;

/// The registers that an operand passes through.
pub(super) const DEPTH: usize = 6;

/// What a stage of the pipeline is doing. Traces show these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Operation {
    #[default]
    None = 0,
    /// (u + w·v, u − w·v)
    Forward = 1,
    /// The same, of which only u + w·v is kept.
    MultiplyAdd = 2,
    /// ((u + v)/2, w·(u − v)/2)
    Inverse = 3,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Butterfly {
    /// Stage 1: u, v and w, from the memories.
    pub(super) operands: [u32; 3],
    /// Stage 2: what the multiplier takes.
    pub(super) factors: [u32; 2],
    /// Stage 3.
    pub(super) product: u64,
    /// Stage 4.
    pub(super) folded: u32,
    /// Stage 5.
    pub(super) reduced: u32,
    /// Stages 2 to 5 of the value that is not multiplied.
    pub(super) bypass: [u32; DEPTH - 2],
    /// Stage 6.
    pub(super) results: [u32; 2],
}

impl Butterfly {
    /// Takes in `operands`. Before the edge, `operations` has what each stage holds.
    pub(super) fn clock(
        &mut self,
        prime: &Prime,
        operations: [Operation; DEPTH],
        operands: [u32; 3],
    ) {
        let [u, v, w] = self.operands;
        let (kept, multiplied) = match operations[0] {
            Operation::Inverse => (prime.add(u, v), prime.subtract(u, v)),
            _ => (u, v),
        };
        let [second, third, fourth, fifth] = self.bypass;
        *self = Self {
            operands,
            factors: [multiplied, w],
            product: u64::from(self.factors[0]) * u64::from(self.factors[1]),
            folded: prime.fold_twice(self.product),
            reduced: prime.reduce(self.folded),
            bypass: [kept, second, third, fourth],
            results: match operations[DEPTH - 2] {
                // Eight halvings take the place of a last multiplication by 1/256.
                Operation::Inverse => [prime.halve(fifth), prime.halve(self.reduced)],
                _ => [prime.add(fifth, self.reduced), prime.subtract(fifth, self.reduced)],
            },
        };
    }
}

//! Keccak-f\[1600\] in Thumb-2, on the state that `interleave` describes.
//!
//! A round reads one buffer and writes another, a row at a time, so one round is all the code.
//! It uses no FPU register and nothing below the stack pointer, so an interrupt may come at any
//! point. It has one branch, on the round's number.

use core::arch::naked_asm;

use super::interleave::{self, INTERLEAVED_CONSTANTS, State, origin};
use crate::hash::Background;
use crate::hash::sponge::Permutation;

#[derive(Clone, Copy, Default)]
pub(crate) struct Interleaved;

impl Permutation for Interleaved {
    type State = State;

    #[inline]
    fn add_lanes(state: &mut State, first: usize, words: &[[u8; 8]]) {
        interleave::add_lanes(state, first, words);
    }

    #[inline]
    fn copy_lanes(state: &State, first: usize, words: &mut [[u8; 8]]) {
        interleave::copy_lanes(state, first, words);
    }

    #[inline]
    fn permute(self, state: &mut State, _: &mut impl Background) {
        permute(state, &INTERLEAVED_CONSTANTS);
    }
}

/// Gives the assembler three tables by row and column, and then the code that uses them.
macro_rules! permutation {
    ($($row:literal: $($x:literal)*;)*) => { naked_asm!(
        $($(
            concat!(".set .Lowed_", $row, $x, ", {}"),
            concat!(".set .Lsource_", $row, $x, ", {}"),
            concat!(".set .Lsource_owed_", $row, $x, ", {}"),
        )*)*
        r"
        @ The frame: θ's five odd words, the next round constant and the end of them, a buffer.
        .set .Lconstant, 20
        .set .Lbuffer, 28
        .set .Lframe, 228

        @ d = a OP b, where a and b owe the given rotations. d owes what a does.
        .macro saber_op op, d, a, a_owed, b, b_owed
            .if (\a_owed - \b_owed) & 31
                \op \d, \a, \b, ror #((\a_owed - \b_owed) & 31)
            .else
                \op \d, \a, \b
            .endif
        .endm

        .macro saber_pay register, owed
            .if \owed
                ror \register, \register, #(32 - \owed)
            .endif
        .endm

        .macro saber_add_row first, row
            ldm r12!, {{r0-r4}}
            saber_op eor, r7, r7, .Lowed_\first\()0, r0, .Lowed_\row\()0
            saber_op eor, r8, r8, .Lowed_\first\()1, r1, .Lowed_\row\()1
            saber_op eor, r9, r9, .Lowed_\first\()2, r2, .Lowed_\row\()2
            saber_op eor, r10, r10, .Lowed_\first\()3, r3, .Lowed_\row\()3
            saber_op eor, r11, r11, .Lowed_\first\()4, r4, .Lowed_\row\()4
        .endm

        @ r7-r11 = the parity of the next five rows, owing what the first of them does.
        .macro saber_parity first, others:vararg
            ldm r12!, {{r7-r11}}
            .irp row, \others
                saber_add_row \first, \row
            .endr
        .endm

        @ θ's odd word for column x goes to the frame: odd[x - 1] ^ even[x + 1].
        .macro saber_theta_odd x, odd, odd_owed, even
            saber_op eor, r5, \even, 0, \odd, \odd_owed
            str r5, [sp, #4 * \x]
        .endm

        @ Adds θ's word to b, which holds the source of this row's column x. b then owes only ρ.
        .macro saber_theta b, row, x
            .if .Lsource_\row\x >= 25
                ldr r0, [sp, #4 * (.Lsource_\row\x % 5)]
                saber_op eor, \b, r0, 0, \b, .Lsource_owed_\row\x
            .else
                .irp even, 7, 8, 9, 10, 11
                    .if \even == 7 + (.Lsource_\row\x + 1) % 5
                        saber_op eor, \b, r\even, 0, \b, .Lsource_owed_\row\x
                    .endif
                .endr
            .endif
        .endm

        @ r0-r4 = χ of r3, r4, r2, r5, r6, which owe o0 to o4. So do the results.
        .macro saber_chi o0, o1, o2, o3, o4
            saber_op bic, r0, r2, \o2, r4, \o1
            saber_op eor, r0, r3, \o0, r0, \o2
            saber_op bic, r1, r5, \o3, r2, \o2
            saber_op eor, r1, r4, \o1, r1, \o3
            saber_op bic, r4, r4, \o1, r3, \o0
            saber_op eor, r4, r6, \o4, r4, \o1
            saber_op bic, r3, r3, \o0, r6, \o4
            saber_op eor, r3, r5, \o3, r3, \o0
            saber_op bic, r6, r6, \o4, r5, \o3
            saber_op eor, r2, r2, \o2, r6, \o4
        .endm

        @ One row of the output. The input starts 200 bytes before r12.
        .macro saber_row row
            ldr r3, [r12, #4 * .Lsource_\row\()0 - 200]
            ldr r4, [r12, #4 * .Lsource_\row\()1 - 200]
            ldr r2, [r12, #4 * .Lsource_\row\()2 - 200]
            ldr r5, [r12, #4 * .Lsource_\row\()3 - 200]
            ldr r6, [r12, #4 * .Lsource_\row\()4 - 200]
            saber_theta r3, \row, 0
            saber_theta r4, \row, 1
            saber_theta r2, \row, 2
            saber_theta r5, \row, 3
            saber_theta r6, \row, 4
            saber_chi .Lowed_\row\()0, .Lowed_\row\()1, .Lowed_\row\()2, .Lowed_\row\()3, .Lowed_\row\()4
            .if \row == 0 || \row == 5
                ldr r5, [sp, #.Lconstant]  @ ι
                ldr r6, [r5], #4
                str r5, [sp, #.Lconstant]
                eor r0, r0, r6
            .endif
            stm lr!, {{r0-r4}}
        .endm

            push {{r4-r11, lr}}
            sub sp, sp, #.Lframe
            add r2, r1, #8 * 24
            strd r1, r2, [sp, #.Lconstant]
            mov r12, r0
            add lr, sp, #.Lbuffer

        2:  @ A round, from r12 to lr. First the parities: even in r0-r4, odd in r7-r11.
            saber_parity 0, 1, 2, 3, 4
            stm sp, {{r7-r11}}
            saber_parity 5, 6, 7, 8, 9
            ldm sp, {{r0-r4}}
            .irp x, 0, 1, 2, 3, 4
                saber_pay r\x, .Lowed_0\x
            .endr

            saber_theta_odd 0, r11, .Lowed_54, r1
            saber_theta_odd 1, r7, .Lowed_50, r2
            saber_theta_odd 2, r8, .Lowed_51, r3
            saber_theta_odd 3, r9, .Lowed_52, r4
            saber_theta_odd 4, r10, .Lowed_53, r0
            @ θ's even word for column x replaces odd[x + 1]: even[x - 1] ^ (odd[x + 1] <<< 1).
            saber_op eor, r8, r4, 0, r8, (.Lowed_51+1)
            saber_op eor, r9, r0, 0, r9, (.Lowed_52+1)
            saber_op eor, r10, r1, 0, r10, (.Lowed_53+1)
            saber_op eor, r11, r2, 0, r11, (.Lowed_54+1)
            saber_op eor, r7, r3, 0, r7, (.Lowed_50+1)

            .irp row, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
                saber_row \row
            .endr

            @ Swap the buffers. After an even number of rounds the result is in the caller's.
            sub r0, r12, #200
            sub r12, lr, #200
            mov lr, r0
            ldrd r0, r1, [sp, #.Lconstant]
            cmp r0, r1
            bne 2b

            add sp, sp, #.Lframe
            pop {{r4-r11, pc}}

        .irp name, op, pay, add_row, parity, theta_odd, theta, chi, row
            .purgem saber_\name
        .endr
        ",
        $($(
            const origin(5 * $row + $x).owed,
            const origin(5 * $row + $x).source,
            const origin(origin(5 * $row + $x).source).owed,
        )*)*
    )};
}

// SAFETY: the code keeps the AAPCS: it restores r4 to r11 and the stack pointer, which stays
// aligned. It accesses only its own frame, the 200 bytes of `state` and the 192 of `constants`,
// all of which are aligned to words.
#[unsafe(naked)]
extern "C" fn permute(state: &mut State, constants: &[[u32; 2]; 24]) {
    permutation! {
        0: 0 1 2 3 4; 1: 0 1 2 3 4; 2: 0 1 2 3 4; 3: 0 1 2 3 4; 4: 0 1 2 3 4;
        5: 0 1 2 3 4; 6: 0 1 2 3 4; 7: 0 1 2 3 4; 8: 0 1 2 3 4; 9: 0 1 2 3 4;
    }
}

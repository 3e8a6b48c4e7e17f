//! What an operation leaves in the CPU's registers, and Arm's data-independent timing (DIT).

#![cfg(all(saber_vectors, target_os = "linux"))]

use std::arch::asm;
use std::hint::black_box;

use saber_kem::in_place::{CiphertextRef, DecapsulationKeyRef, Fast, SmallStack};
use saber_kem::mul::Karatsuba;
use saber_kem::{DecapsulationKey, LightSaber, Seed, batch, internals};

type Operation<'a> = &'a mut dyn FnMut();

/// The registers that a function need not restore.
#[derive(Debug, PartialEq)]
struct Registers {
    vectors: Vec<u8>,
    general: Vec<u64>,
}

extern "C" fn call(operation: &mut Operation) {
    operation();
}

#[cfg(target_arch = "x86_64")]
#[inline(never)]
fn registers_after(mut operation: Operation) -> Registers {
    /// Room for all that `xsave` writes of the vector and mask registers.
    #[repr(align(64))]
    struct Area([u8; 4096]);

    assert!(is_x86_feature_detected!("xsave"));
    let (mut area, mut r) = (Area([0; _]), [0; 9]);
    // SAFETY: it calls a function of this convention with its argument, and the area is aligned
    // and large enough for the parts that 0xE6 asks for: SSE, AVX and AVX-512.
    unsafe {
        asm!(
            "call {call}",
            "mov r13, rax",
            "mov r14, rdx",
            "mov eax, 0xE6",
            "xor edx, edx",
            "xsave [r12]",
            call = sym call,
            in("r12") &raw mut area,
            inout("rdi") &raw mut operation as u64 => r[0],
            out("rsi") r[1], out("rcx") r[2], out("r8") r[3], out("r9") r[4], out("r10") r[5],
            out("r11") r[6], out("r13") r[7], out("r14") r[8],
            clobber_abi("C"),
        );
    }
    // The rest is the state of the x87 unit, and a header.
    Registers { vectors: [&area.0[160..416], &area.0[576..]].concat(), general: r.to_vec() }
}

#[cfg(target_arch = "aarch64")]
#[inline(never)]
fn registers_after(mut operation: Operation) -> Registers {
    let mut area = [0u64; 2 * 32 + 18];
    // SAFETY: it calls a function of this convention with its argument, and stores within `area`.
    unsafe {
        asm!(
            // A function gives its caller half of each of these back.
            r".irp i, 8, 9, 10, 11, 12, 13, 14, 15",
            r"movi d\i, 0",
            ".endr",
            "bl {call}",
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17",
            r"str x\i, [x20, 512 + 8 * \i]",
            r"str q\i, [x20, 16 * \i]",
            ".endr",
            ".irp i, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
            r"str q\i, [x20, 16 * \i]",
            ".endr",
            call = sym call,
            in("x20") &raw mut area,
            in("x0") &raw mut operation,
            clobber_abi("C"),
        );
    }
    let vectors = area[..64].iter().flat_map(|word| word.to_ne_bytes()).collect();
    Registers { vectors, general: area[64..].to_vec() }
}

/// What keygen, import, encapsulation and decapsulation leave, in each mode and on a multiplier.
#[inline(never)]
fn left_by_each_operation(secret: u8) -> Vec<Registers> {
    type Key<'a> = DecapsulationKeyRef<'a, LightSaber>;
    let (seed, coins) = (Seed::from([secret; 96]), [secret; 32]);
    let (mut sk, mut ct) = ([0; _], [0; _]);
    let mut left = vec![
        registers_after(&mut || _ = Key::from_seed(&seed, &mut sk, Fast)),
        registers_after(&mut || _ = black_box(&Key::try_from(&sk[..]).is_ok())),
    ];
    let dk = Key::try_from(&sk[..]).unwrap();
    let ek = dk.encapsulation_key();
    left.push(registers_after(&mut || _ = ek.encapsulate_deterministic(&coins, &mut ct, Fast)));
    let ct = CiphertextRef::new(&ct);
    left.push(registers_after(&mut || _ = dk.decapsulate(ct, Fast)));
    left.push(registers_after(&mut || _ = dk.decapsulate(ct, SmallStack)));
    left.push(registers_after(&mut || {
        _ = dk.decapsulate_with_multiplier(ct, &mut Karatsuba::new());
    }));

    let (dk, ct) = (DecapsulationKey::from_seed(&seed), ct.as_ref().try_into().unwrap());
    let secrets = &mut batch::decapsulate::<&DecapsulationKey<LightSaber>>([(&dk, &ct); 8]);
    // The first item runs the group, and the second is only handed over.
    for _ in 0..2 {
        left.push(registers_after(&mut || _ = secrets.next()));
    }
    left
}

#[test]
fn operations_clear_the_registers() {
    for engine in internals::engines() {
        assert!(internals::use_engine(engine));
        let [first, second] = [1, 2].map(left_by_each_operation);
        for (i, left) in first.iter().enumerate() {
            assert!(left.vectors.iter().all(|&byte| byte == 0), "{engine}, {i}: {left:x?}");
        }
        // The test's own addresses may be in these, but nothing that depends on the secret.
        assert_eq!(first, second, "{engine}");
    }
}

/// The control.
#[test]
fn a_hash_that_does_not_clear_them_is_seen() {
    let [first, second] = [1, 2].map(|secret| {
        registers_after(&mut || {
            use sha3::Digest;
            black_box(&sha3::Sha3_256::digest(black_box([secret; 32])));
        })
    });
    assert_ne!(first.vectors, second.vectors);
    assert_ne!(first.general, second.general);
}

#[cfg(target_arch = "aarch64")]
mod dit {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use saber_kem::rand_core::{Infallible, TryCryptoRng, TryRng, utils};

    use super::*;

    const AT_HWCAP: u64 = 16;
    const HWCAP_DIT: u64 = 1 << 24;

    fn cpu_has_dit() -> bool {
        let features: u64;
        // SAFETY: Linux lets a program read this register.
        unsafe { asm!("mrs {}, id_aa64pfr0_el1", out(reg) features) };
        features >> 48 & 15 != 0
    }

    /// QEMU 7 has DIT but does not report it, as Linux does. So this stands in for glibc's function.
    // SAFETY: it has that function's signature, and its meaning.
    #[cfg(target_env = "gnu")]
    #[unsafe(no_mangle)]
    extern "C" fn getauxval(kind: u64) -> u64 {
        // SAFETY: glibc has the function under this name too.
        unsafe extern "C" {
            safe fn __getauxval(kind: u64) -> u64;
        }
        __getauxval(kind) | if kind == AT_HWCAP && cpu_has_dit() { HWCAP_DIT } else { 0 }
    }

    /// `None` if the CPU has no DIT.
    fn dit() -> Option<bool> {
        cpu_has_dit().then(|| {
            let value: u64;
            // SAFETY: the CPU has this register.
            unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) value) };
            value != 0
        })
    }

    /// A generator that notes DIT from inside an operation, and then may panic.
    struct Witness {
        saw: Option<bool>,
        panics: bool,
    }

    impl TryRng for Witness {
        type Error = Infallible;

        fn try_next_u32(&mut self) -> Result<u32, Infallible> {
            utils::next_word_via_fill(self)
        }

        fn try_next_u64(&mut self) -> Result<u64, Infallible> {
            utils::next_word_via_fill(self)
        }

        fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
            self.saw = dit();
            assert!(!self.panics, "as planned");
            Ok(())
        }
    }

    impl TryCryptoRng for Witness {}

    #[test]
    fn is_on_during_an_operation_and_restored_after() {
        // CI says what its CPUs have, so that this cannot pass only because none has DIT.
        let expected = std::env::var("SABER_CPU_HAS_DIT");
        assert!(expected.is_err() || expected == Ok(cpu_has_dit().to_string()));
        for (before, panics) in [(true, false), (true, true), (false, false), (false, true)] {
            if dit().is_some() {
                // SAFETY: the CPU has this register, which changes only how long instructions take.
                unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) u64::from(before) << 24) };
            }
            let rng = &mut Witness { saw: None, panics };
            let generate = || DecapsulationKey::<LightSaber>::generate_from_rng(rng);
            assert_eq!(catch_unwind(AssertUnwindSafe(generate)).is_err(), panics);
            assert_eq!(rng.saw, dit().map(|_| true));
            assert!(dit().is_none_or(|after| after == before));
        }
    }
}

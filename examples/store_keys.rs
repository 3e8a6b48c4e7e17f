//! Stores a secret key in each of its two forms, and loads it again.
//!
//!     cargo run --release --example store_keys
//!
//! The seed has 96 bytes, and loading it repeats key generation. The NIST encoding is longer, but
//! it loads faster, it is checked for damage, and other implementations read it.

use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use getrandom::SysRng;

use saber_kem::{DecapsulationKey, EncapsulationKey, FireSaber, Saber, Seed};
use zeroize::Zeroizing; // with its default feature `alloc`, for `Vec`

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::temp_dir().join(format!("saber-keys-{}", std::process::id()));
    fs::create_dir(&folder)?;
    let result = store_and_load(&folder);
    fs::remove_dir_all(&folder)?;
    result
}

fn store_and_load(folder: &Path) -> Result<(), Box<dyn Error>> {
    // A key does not remember its seed, so make the seed first if that is what you will store.
    let seed = Seed::try_generate_from_rng(&mut SysRng)?;
    let dk = DecapsulationKey::<Saber>::from_seed(&seed);

    write_secret(&folder.join("saber.seed"), seed.as_ref())?;
    write_secret(&folder.join("saber.key"), dk.to_bytes().as_ref())?;
    fs::write(folder.join("saber.pub"), dk.encapsulation_key())?;

    let seed_file = Zeroizing::new(fs::read(folder.join("saber.seed"))?);
    let from_seed = DecapsulationKey::<Saber>::from_seed(&Seed::try_from(&seed_file[..])?);

    let key_file = Zeroizing::new(fs::read(folder.join("saber.key"))?);
    let from_encoding = DecapsulationKey::<Saber>::try_from(&key_file[..])?;

    let ek = EncapsulationKey::<Saber>::try_from(&fs::read(folder.join("saber.pub"))?[..])?;
    let (ct, sent) = ek.try_encapsulate_with_rng(&mut SysRng)?;
    assert_eq!(from_seed.decapsulate(&ct), sent);
    assert_eq!(from_encoding.decapsulate(&ct), sent);
    println!("the {}-byte seed and the {}-byte key both work", seed_file.len(), key_file.len());

    if let Err(error) = DecapsulationKey::<FireSaber>::try_from(&key_file[..]) {
        println!("loading the key as FireSaber is refused: {error}");
    }
    Ok(())
}

/// Writes a new file that only its owner can read. It never replaces an existing key.
fn write_secret(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

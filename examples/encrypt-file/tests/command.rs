//! The program, run as a user runs it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::process::Command;

use pem_rfc7468::LineEnding;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

const HEADER: usize = 16 + 1088 + 32 + 32;
const CHUNK: usize = 65536;
const SEALED: usize = CHUNK + 16;

/// A folder with the keys `key` and `pub`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.run("keygen key pub").unwrap();
        folder
    }

    fn run(&self, arguments: &str) -> Result<(), String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_encrypt-file"));
        let output = command.args(arguments.split_whitespace()).current_dir(&self.0).output();
        let output = output.unwrap();
        assert!(output.stdout.is_empty());
        let message = String::from_utf8(output.stderr).unwrap();
        match output.status.code() {
            Some(0) if message.is_empty() => Ok(()),
            Some(1) => Err(message),
            status => panic!("{arguments}: {status:?}: {message}"),
        }
    }

    /// The command fails, says `cause`, and leaves the folder as it was.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let before = self.contents();
        let message = self.run(arguments).unwrap_err();
        assert!(message.contains(cause), "{arguments}: {message}");
        assert!(self.contents() == before, "{arguments} changed the folder");
    }

    fn contents(&self) -> BTreeMap<OsString, Vec<u8>> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Encrypts `size` bytes from `plain` to `sealed`.
    fn encrypt(&self, size: usize) -> Vec<u8> {
        self.write("plain", (0..251).cycle().take(size).collect::<Vec<u8>>());
        self.run("encrypt pub plain sealed").unwrap();
        self.read("sealed")
    }
}

#[test]
fn a_file_of_any_size_comes_back() {
    for size in [0, 1, CHUNK - 1, CHUNK, 2 * CHUNK + 1] {
        let folder = Folder::new();
        assert_eq!(folder.encrypt(size).len(), HEADER + size + 16 * (size / CHUNK + 1));
        folder.run("decrypt key sealed back").unwrap();
        assert!(folder.read("back") == folder.read("plain"), "{size}");
        assert_eq!(folder.contents().len(), 5);
    }
}

#[test]
fn each_file_gets_a_fresh_key_from_both_schemes() {
    let folder = Folder::new();
    let first = folder.encrypt(100);
    folder.run("encrypt pub plain again").unwrap();
    for part in [16..1104, 1104..1136, HEADER..first.len()] {
        assert_ne!(first[part.clone()], folder.read("again")[part]);
    }
}

/// It pins the format, and with it all that goes into the KDF.
#[test]
fn the_stored_sample_decrypts() {
    let folder = Folder::new();
    folder.write("key", include_bytes!("sample/key.pem"));
    folder.write("sealed", include_bytes!("sample/message.enc"));
    folder.run("decrypt key sealed back").unwrap();
    assert_eq!(folder.read("back"), b"Two locks, one door.\n");
}

#[test]
fn a_wrong_key_is_refused() {
    let folder = Folder::new();
    folder.encrypt(100);
    folder.run("keygen other other.pub").unwrap();
    folder.refuses("decrypt other sealed back", "encrypted to another key");
    folder.refuses("decrypt pub sealed back", "it is a SABER X25519 PUBLIC KEY");
    folder.refuses("encrypt key plain back", "it is a SABER X25519 SECRET KEY");
    folder.refuses("decrypt sealed key back", "it is not PEM");
}

#[test]
fn an_altered_file_is_refused() {
    let folder = Folder::new();
    let sealed = folder.encrypt(CHUNK + 10);
    for (places, cause) in [
        (&[0, 15][..], "not a file that this program encrypted"),
        // X25519 ignores the top bit of byte 1135, so only the KDF's binding notices that one.
        (&[16, 1103, 1104, 1135, 1136, HEADER - 1], "its header was altered"),
        (&[HEADER, HEADER + SEALED - 1, HEADER + SEALED, sealed.len() - 1], "altered or cut short"),
    ] {
        for &at in places {
            let mut altered = sealed.clone();
            altered[at] ^= 0x80;
            folder.write("altered", altered);
            folder.refuses("decrypt key altered back", cause);
        }
    }
}

#[test]
fn a_file_that_is_cut_extended_or_reordered_is_refused() {
    let folder = Folder::new();
    let sealed = folder.encrypt(2 * CHUNK);
    let (header, body) = sealed.split_at(HEADER);
    let [first, second, last] = body.chunks(SEALED).collect::<Vec<_>>()[..] else { panic!() };
    for parts in [
        &[&header[..HEADER - 1]][..],
        &[header],
        &[header, &first[..100]],
        &[header, first, second],
        &[header, first, last],
        &[header, second, first, last],
        &[header, body, b"\n"],
    ] {
        folder.write("altered", parts.concat());
        folder.refuses("decrypt key altered back", "altered or cut short");
    }
}

#[test]
fn no_file_is_ever_replaced() {
    let folder = Folder::new();
    folder.encrypt(100);
    for arguments in [
        "keygen key new",
        "keygen new pub",
        "encrypt pub plain plain",
        "encrypt pub plain sealed",
        "decrypt key sealed key",
    ] {
        folder.refuses(arguments, "already exists");
    }
    folder.refuses("keygen new ./new", "cannot create ./new");
}

#[test]
fn bad_arguments_are_explained() {
    let folder = Folder::new();
    for arguments in ["", "keygen one", "seal pub key out"] {
        folder.refuses(arguments, "usage:");
    }
    folder.refuses("encrypt missing key out", "cannot read missing");
    folder.refuses("encrypt pub missing out", "cannot open missing");
    folder.refuses("encrypt pub key missing/out", "cannot create missing/out");
}

#[test]
fn a_key_survives_an_editor_but_not_a_typo() {
    let folder = Folder::new();
    let text = String::from_utf8(folder.read("pub")).unwrap();
    folder.write("pub", format!("\u{FEFF}\r\n{}\r\n", text.replace('\n', " \r\n  ")));
    folder.encrypt(1);
    folder.run("decrypt key sealed back").unwrap();

    let mut mistyped = text.into_bytes();
    mistyped[50] = if mistyped[50] == b'A' { b'B' } else { b'A' };
    folder.write("pub", mistyped);
    folder.refuses("encrypt pub plain out", "its checksum is wrong");
}

#[test]
fn an_x25519_key_that_gives_no_secret_is_refused() {
    let (folder, key) = (Folder::new(), [0; 992 + 32]);
    let body = [&key, &Sha256::digest(key)[..8]].concat();
    let text = pem_rfc7468::encode_string("SABER X25519 PUBLIC KEY", LineEnding::LF, &body);
    folder.write("pub", text.unwrap());
    folder.refuses("encrypt pub key out", "X25519 key is not a valid one");
}

#[cfg(unix)]
#[test]
fn secrets_are_private() {
    use std::os::unix::fs::MetadataExt;

    let folder = Folder::new();
    folder.encrypt(1);
    folder.run("decrypt key sealed back").unwrap();
    let mode = |name| fs::metadata(folder.0.path().join(name)).unwrap().mode() & 0o777;
    assert_eq!(["key", "back"].map(mode), [0o600; 2]);
    assert_eq!(["pub", "sealed"].map(mode), [mode("plain"); 2]);
}

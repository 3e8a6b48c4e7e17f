//! A new file that appears whole or not at all, and never in the place of another.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile};

/// Who may read a file, on Unix. Elsewhere its folder decides.
#[derive(Clone, Copy)]
pub enum Access {
    /// Its owner.
    Private = 0o600,
    /// Whoever the umask allows.
    Shared = 0o666,
}

/// It has a temporary name until [`commit`](Self::commit), and is deleted if it is dropped first.
pub struct Output<'a> {
    path: &'a Path,
    temporary: NamedTempFile,
}

impl<'a> Output<'a> {
    #[cfg_attr(not(unix), expect(unused_mut, unused_variables))]
    pub fn new(path: &'a Path, access: Access) -> Result<Self> {
        // This only saves the work. It is `commit` that makes sure.
        ensure!(path.symlink_metadata().is_err(), "{} already exists", path.display());
        let mut builder = Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(access as u32));
        // A rename cannot cross file systems, so the temporary file goes in the same folder.
        let temporary = builder.tempfile_in(path.parent().unwrap_or(path));
        Ok(Self { path, temporary: temporary.with_context(|| cannot_create(path))? })
    }

    pub fn file(&mut self) -> &mut File {
        self.temporary.as_file_mut()
    }

    pub fn commit(self) -> Result<()> {
        let Self { path, temporary } = self;
        temporary.as_file().sync_all().with_context(|| cannot_create(path))?;
        let result = temporary.persist_noclobber(path).map_err(|failure| failure.error);
        result.map(drop).with_context(|| cannot_create(path))
    }
}

fn cannot_create(path: &Path) -> String {
    format!("cannot create {}", path.display())
}

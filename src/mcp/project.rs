//! Checks what an agent names, and nothing outside the project that the server was started in.

use std::path::{Path, PathBuf};

use crate::finding::FileError;
use crate::message;
use crate::report::Report;
use crate::workspace::{Comparison, DiffScope, Fixing, Run, Workspace};

pub enum Subject {
    Text { text: String, path: Option<PathBuf> },
    Paths(Vec<PathBuf>),
    Changes(Comparison),
}

pub fn check(
    workspace: &Workspace,
    subject: Subject,
    fixing: Fixing,
    keep_clean: bool,
) -> Result<Report, FileError> {
    let run = Run { workspace, fixing, keep_clean, progress: &|_| {} };
    match subject {
        Subject::Text { text, path } => {
            let path = path.unwrap_or_else(|| "-".into());
            confine(workspace, &path)?;
            // The BOM says UTF-8, whatever encoding the settings give to files.
            let bytes = ["\u{FEFF}", text.trim_start_matches('\u{FEFF}')].concat().into_bytes();
            let (report, _) = run.bytes(&path, bytes);
            if report.checked == 0 && report.errors.is_empty() && report.findings().next().is_none()
            {
                return Err(FileError::new(path.to_string_lossy(), message::mcp_excluded()));
            }
            Ok(report)
        }
        Subject::Paths(paths) if paths.is_empty() => Err(message::mcp_no_paths().into()),
        Subject::Paths(paths) => {
            paths.iter().try_for_each(|path| confine(workspace, path))?;
            Ok(run.paths(&paths))
        }
        Subject::Changes(comparison) => {
            let paths = Vec::new();
            Ok(run.changes(&DiffScope { comparison, full: false, paths, with_history: true }))
        }
    }
}

/// Refuses a path that, by name or through a link, leaves the project or enters git's own folder.
fn confine(workspace: &Workspace, path: &Path) -> Result<(), FileError> {
    let (top, file) = (workspace.top_of(workspace.working_folder()), workspace.absolute(path));
    let is_inside = |file: &Path, top: &Path| {
        let parts = file.strip_prefix(top).map(Path::iter);
        parts.is_ok_and(|mut parts| !parts.any(|part| part.eq_ignore_ascii_case(".git")))
    };
    let real = file.ancestors().find_map(|existing| existing.canonicalize().ok());
    let real = real.zip(top.canonicalize().ok());
    if is_inside(&file, &top) && real.is_some_and(|(file, top)| is_inside(&file, &top)) {
        return Ok(());
    }
    Err(FileError::new(path.to_string_lossy(), message::mcp_outside_project()))
}

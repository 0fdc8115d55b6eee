//! Prints a report: findings to standard output, problems and the closing line to standard error.

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, OnceLock};

use super::Outcome;
use crate::finding::{FileError, Severity};
use crate::message::{self, Message};
use crate::report::github::defuse_log;
use crate::report::{self, OutputFormat, Report, printable};
use crate::settings::Settings;
use crate::text::Language;
use crate::workspace::{Fixing, Workspace};

/// Holds the private terms, which are masked as a line is printed, so that no message can forget to.
static DEFAULTS: OnceLock<Arc<Settings>> = OnceLock::new();

#[derive(Clone, clap::Args)]
#[group(id = "output")]
pub struct Args {
    /// How findings are written
    #[arg(long, value_enum, default_value_t)]
    pub format: OutputFormat,
    /// The lowest level of finding that gives exit status 1
    #[arg(long, value_enum, default_value = "warning", value_name = "LEVEL")]
    fail_on: FailOn,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FailOn {
    Error,
    Warning,
    Info,
    Never,
}

impl Args {
    pub fn fail_on(&self) -> Option<Severity> {
        match self.fail_on {
            FailOn::Error => Some(Severity::Error),
            FailOn::Warning => Some(Severity::Warning),
            FailOn::Info => Some(Severity::Info),
            FailOn::Never => None,
        }
    }

    pub fn is_for_people(&self) -> bool {
        matches!(self.format, OutputFormat::Text | OutputFormat::Short)
    }

    pub fn fixing(&self, fix: bool) -> Fixing {
        match self.format {
            OutputFormat::Diff => Fixing::Preview,
            _ if fix => Fixing::Write,
            _ => Fixing::Off,
        }
    }

    pub fn print(&self, report: &Report, language: Language) -> Outcome {
        let colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        to_stdout(|out| {
            if !in_actions() {
                return report.write(out, self.format, language, colour);
            }
            let mut log = Vec::new();
            report.write(&mut log, self.format, language, colour)?;
            out.write_all(defuse_log(&String::from_utf8_lossy(&log), self.format).as_bytes())
        })?;
        Ok(self.close(report, language))
    }

    /// Prints all but the findings, and returns the exit status.
    pub fn close(&self, report: &Report, language: Language) -> u8 {
        report.notices.iter().for_each(|notice| problem("note", notice, language));
        report.errors.iter().for_each(|error| problem("error", error, language));
        if matches!(
            self.format,
            OutputFormat::Text | OutputFormat::Short | OutputFormat::Diff | OutputFormat::Github
        ) {
            say(&report::summary(report), language);
        }
        report.exit_status(self.fail_on())
    }
}

/// Whether a GitHub Actions runner reads our output, and obeys the commands in it.
pub fn in_actions() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    ["GITHUB_ACTIONS", "GITHUB_EVENT_NAME", "GITHUB_STEP_SUMMARY"].into_iter().any(is_set)
}

/// Prints lines that quote a document or a model.
pub fn print_text(text: &str) -> Result<(), FileError> {
    let line = |line: &str| defuse_log(&printable(line), OutputFormat::Text) + "\n";
    to_stdout(|out| out.write_all(masked(text).lines().map(line).collect::<String>().as_bytes()))
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    let mut out =
        BufWriter::with_capacity(1 << 16, anstream::AutoStream::always(io::stdout().lock()));
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(message::cannot_print(error).into())
        }
        _ => Ok(()),
    }
}

pub fn problem(label: &str, error: &FileError, language: Language) {
    say(&error.describe().map(|text| format!("{label}: {text}")), language);
}

/// One line on standard error.
pub fn say(message: &Message, language: Language) {
    let line = defuse_log(&printable(&masked(message.text(language))), OutputFormat::Text) + "\n";
    _ = io::stderr().write_all(line.as_bytes());
}

pub fn mask_with(defaults: &Arc<Settings>) {
    DEFAULTS.get_or_init(|| Arc::clone(defaults));
}

fn masked(text: &str) -> String {
    DEFAULTS.get().map_or_else(|| text.to_owned(), |defaults| defaults.leaks.mask(text))
}

/// Prints help, or an error that may quote an argument, and returns the exit status.
pub fn usage_error(error: &clap::Error) -> u8 {
    if let Ok(workspace) = Workspace::new(None) {
        mask_with(workspace.defaults());
    }
    let text = error.to_string();
    _ = match masked(&text) {
        shown if shown != text && error.use_stderr() => io::stderr().write_all(shown.as_bytes()),
        _ => error.print(),
    };
    error.exit_code().try_into().unwrap_or(2)
}

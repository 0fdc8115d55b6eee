//! The command line. Each command has its arguments and its `run` in a module of its own.

mod check;
mod ci;
mod diff;
mod eval;
mod hook;
mod init;
mod issues;
mod lsp;
mod mcp;
mod model;
mod output;
mod progress;
mod pull;
mod rules;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::finding::FileError;
use crate::message;
use crate::text::Language;
use crate::workspace::Workspace;

/// The exit status of a command, or why it could not run, which is status 2.
type Outcome = Result<u8, FileError>;

#[derive(Parser)]
#[command(version, about, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Use this settings file instead of the nearest proofread.toml
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The language of messages [default: the `language` setting, else the locale]
    #[arg(long, global = true, value_parser = ["en", "ja"])]
    language: Option<String>,
}

#[derive(Subcommand)]
enum Command {
    /// Check files, folders or standard input
    Check(check::Args),
    /// Check only what changed, in git or in a pull request
    Diff(diff::Args),
    /// Do what the GitHub Actions event asks
    Ci(ci::Args),
    /// Check what git gives to a commit-msg or pre-push hook
    Hook(hook::Args),
    /// Run the language server for editors
    Lsp(lsp::Args),
    /// Run the MCP server for coding agents
    Mcp(mcp::Args),
    /// Set a repository up
    Init(init::Args),
    /// List the rules, or explain one
    Rules(rules::Args),
    /// Score a model and prompts on labelled examples
    Eval(eval::Args),
    /// Sort incoming issues
    Triage(issues::TriageArgs),
    /// Turn an issue into a pull request
    Resolve(issues::ResolveArgs),
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the notices of the embedded word lists and tables
    Licenses,
}

/// What every command is given.
struct Session {
    workspace: Workspace,
    /// The language to speak, unless the project's settings choose one and the user did not.
    language: Language,
    language_is_chosen: bool,
}

pub fn main() -> ExitCode {
    // A panic's own message may quote a document, secrets and all.
    std::panic::set_hook(Box::new(|panic| {
        eprintln!(
            "proofread: internal error at {}",
            panic.location().map(ToString::to_string).unwrap_or_default()
        );
    }));
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return ExitCode::from(output::usage_error(&error)),
    };
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let chosen = cli.language.clone().or_else(|| variable("PROOFREAD_LANGUAGE"));
    let locale =
        chosen.clone().or_else(|| ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable));
    let language = if locale.is_some_and(|name| name.starts_with("ja")) {
        Language::Japanese
    } else {
        Language::English
    };
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        run(cli, language, chosen.is_some())
    }));
    ExitCode::from(
        outcome.unwrap_or_else(|_| Err(message::internal_error().into())).unwrap_or_else(|error| {
            output::problem("error", &error, language);
            2
        }),
    )
}

fn run(cli: Cli, language: Language, language_is_chosen: bool) -> Outcome {
    let workspace = match (Workspace::new(cli.config.as_deref()), &cli.command) {
        (Ok(workspace), _) => workspace,
        (
            Err(error),
            Command::Check(check::Args { output, .. }) | Command::Diff(diff::Args { output, .. }),
        ) => {
            return output.print(&crate::report::Report::failed(error), language);
        }
        (Err(error), _) => return Err(error),
    };
    output::mask_with(workspace.defaults());
    let session = &Session { workspace, language, language_is_chosen };
    match cli.command {
        Command::Check(args) => check::run(session, &args),
        Command::Diff(args) => diff::run(session, &args),
        Command::Ci(args) => ci::run(session, &args),
        Command::Hook(args) => hook::run(session, &args),
        Command::Lsp(args) => lsp::run(session, &args),
        Command::Mcp(args) => mcp::run(session, &args),
        Command::Init(args) => init::run(session, &args),
        Command::Rules(args) => rules::run(session, &args),
        Command::Eval(args) => eval::run(session, &args),
        Command::Triage(args) => issues::triage(session, &args),
        Command::Resolve(args) => issues::resolve(session, &args),
        Command::Licenses => output::to_stdout(|out| {
            out.write_all(include_bytes!(concat!(env!("OUT_DIR"), "/licenses.txt")))
        })
        .map(|()| 0),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "proofread", &mut script);
            output::to_stdout(|out| out.write_all(&script)).map(|()| 0)
        }
    }
}

impl Session {
    /// The language of the user's choice, else of the settings here, else of the locale.
    fn language_here(&self) -> Language {
        let configured = || {
            let (root, path) = self.workspace.locate("-".as_ref()).ok()?;
            root.project.settings(&path).ok()?.config().language
        };
        if self.language_is_chosen { self.language } else { configured().unwrap_or(self.language) }
    }
}

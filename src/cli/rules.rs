//! `proofread rules`

use super::{Outcome, Session, output};
use crate::config::with_hint;
use crate::message;
use crate::rule::{BUILT_IN, BuiltInRule};

#[derive(clap::Args)]
pub struct Args {
    /// The rule to explain
    name: Option<String>,
}

pub fn run(session: &Session, args: &Args) -> Outcome {
    let language = session.language_here();
    let text = match &args.name {
        Some(name) => {
            let known: Vec<&str> = BUILT_IN.iter().map(|rule| rule.name).collect();
            BuiltInRule::named(name)
                .ok_or_else(|| with_hint(message::unknown_rule(name), name, &known))?
                .explain(language)
        }
        None => {
            let line = |rule: &BuiltInRule| {
                format!(
                    "{:<20} {:<8} {}\n",
                    rule.name,
                    rule.level.name(),
                    rule.page().summary.text(language)
                )
            };
            BUILT_IN.iter().map(line).collect()
        }
    };
    output::to_stdout(|out| out.write_all(text.as_bytes())).map(|()| 0)
}

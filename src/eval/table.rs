//! A score for people to read.

use std::io::{self, Write};

use super::score::{Mistake, Score, Tally};
use crate::message::{self, Message};
use crate::report::{self, printable};
use crate::text::{Language, table_row};

const COLUMN: usize = 18;

impl Score {
    pub fn write(&self, out: &mut dyn Write, language: Language) -> io::Result<()> {
        let say = |message: Message| printable(message.text(language)).to_string();
        for (label, mistakes) in [
            (message::eval_miss(), &self.misses),
            (message::eval_false_alarm(), &self.false_alarms),
        ] {
            for Mistake { path, line, pass, text, comment } in mistakes {
                let said = say(label
                    .map(|label| format!("{path}:{line}: {label} [{pass}] {text:?} {comment}")));
                writeln!(out, "{}", said.trim_end())?;
            }
        }
        let head = [message::eval_recall(), message::eval_precision(), message::eval_anchored()];
        writeln!(out, "\n{}", row("", head.map(say)))?;
        let (passes, all) = (
            self.passes.iter().map(|(name, tally)| (name.as_str(), tally)),
            say(message::eval_all()),
        );
        let languages = self.languages.iter().map(|(name, tally)| (*name, tally));
        for (name, tally) in passes.chain(languages).chain([(all.as_str(), &self.total)]) {
            writeln!(out, "{}", row(name, cells(tally)))?;
        }
        let (llm, seconds) = (&self.llm, format!("{:.1}", self.seconds));
        let model = llm.model.as_deref().unwrap_or("-");
        let cost = report::cost(llm.cost_usd);
        writeln!(out, "\n{}", say(message::eval_on_harmless(self.on_harmless)))?;
        writeln!(out, "{}", say(message::eval_wrong_suggestions(self.wrong_suggestions)))?;
        writeln!(
            out,
            "{}",
            say(message::eval_usage(
                model,
                llm.requests,
                llm.cached,
                llm.input_tokens,
                llm.output_tokens,
                cost,
                seconds
            ))
        )
    }
}

fn cells(tally: &Tally) -> [String; 3] {
    let cell = |share: Option<f64>, part, whole| {
        share.map_or("-".into(), |share| format!("{:.1}% ({part}/{whole})", share * 100.0))
    };
    [
        cell(tally.recall, tally.found, tally.problems),
        cell(tally.precision, tally.right, tally.findings),
        cell(tally.anchoring_rate, tally.anchored, tally.quotes),
    ]
}

fn row(name: &str, cells: [String; 3]) -> String {
    table_row(&printable(name), &cells, COLUMN)
}

//! The closing line of a run.

use super::Report;
use crate::finding::Severity;
use crate::message::{self, Message};

pub fn summary(report: &Report) -> Message {
    let counted = |count: usize, one: fn() -> Message, many: fn(usize) -> Message| match count {
        0 => None,
        1 => Some(one()),
        _ => Some(many(count)),
    };
    let of = |severity| report.findings().filter(|finding| finding.severity == severity).count();
    let found = [
        counted(of(Severity::Error), message::one_error, message::errors),
        counted(of(Severity::Warning), message::one_warning, message::warnings),
        counted(of(Severity::Info), message::one_info, message::infos),
    ];
    let found: Vec<Message> = found.into_iter().flatten().collect();
    let files = counted(report.checked, message::one_file, message::files)
        .unwrap_or_else(|| message::files(0));
    let fixable = report.findings().filter(|finding| finding.safe).count();
    let old = report.findings().filter(|finding| finding.is_old).count();
    let searched = [
        counted(report.searched, message::one_other_file, message::other_files),
        counted(report.commits, message::one_commit, message::commits),
    ];
    let searched: Vec<Message> = searched.into_iter().flatten().collect();
    let usage = &report.llm;
    let cost = cost(usage.cost_usd);
    let sentences = [
        Some(match found.is_empty() {
            true => message::summary_clean(files),
            false => message::summary_found(files, Message::join(&found, &message::comma())),
        }),
        (old > 0).then(|| message::summary_old(old)),
        (report.left_out() > 0).then(|| message::summary_left_out(report.left_out())),
        (!searched.is_empty())
            .then(|| message::summary_searched(Message::join(&searched, &message::and()))),
        (report.fixed > 0).then(|| message::summary_fixed(report.fixed)),
        (fixable > 0).then(|| message::summary_fixable(fixable)),
        counted(
            report.private_terms,
            message::summary_one_private_term,
            message::summary_private_terms,
        ),
        (usage.requests + usage.cached > 0).then(|| {
            let super::ModelUsage {
                requests, cached, dropped, input_tokens, output_tokens, ..
            } = usage;
            message::summary_model(requests, cached, dropped, input_tokens, output_tokens, cost)
        }),
        counted(report.errors.len(), message::summary_one_failure, message::summary_failures),
    ];
    Message::join(&sentences.into_iter().flatten().collect::<Vec<_>>(), &message::sentence_gap())
}

pub fn cost(dollars: Option<f64>) -> Message {
    dollars.map_or_else(message::unknown_cost, |cost| Message::verbatim(format!("${cost:.4}")))
}

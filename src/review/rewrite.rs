//! A model's edit of any file that it was shown redacted, anchored like a review's quote.

use super::anchor::{Miss, Shown, places};
use super::narrow::narrow;
use super::redact::{OPENER, disjoint, excerpt};
use crate::fix::Edit;
use crate::rules::leaks::Leaks;
use crate::text::{Span, line_ending};

/// The edits of `source` that put `replacement` for `original`, both as the model saw or wrote them.
/// After an exact quote any change is possible; after a folded one, only changes of the words.
pub fn rewrite(
    leaks: &Leaks,
    source: &str,
    original: &str,
    replacement: &str,
) -> Result<Vec<Edit>, Miss> {
    let cuts = disjoint(leaks.cuts(source));
    let written = excerpt(source, Span::new(0, source.len()), &cuts);
    let exact: Vec<usize> =
        written.text.match_indices(original).map(|(at, _)| at).take(2).collect();
    if let ([start], false) = (&exact[..], original.is_empty()) {
        let span = written.origin(Span::at(*start, original.len()));
        let mut withheld = cuts.iter().filter(|cut| cut.span.overlaps(span));
        let lines = replacement.replace("\r\n", "\n").replace('\n', line_ending(source));
        let mut pieces = lines.split(OPENER);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let cut = withheld.next().ok_or(Miss::Absent)?;
            let rest = piece
                .strip_prefix(cut.placeholder.trim_start_matches(OPENER))
                .ok_or(Miss::Absent)?;
            text.extend([&source[cut.span], rest]);
        }
        // With some placeholders gone, it is not known which the others stand for.
        let is_certain = !lines.contains(OPENER) || withheld.next().is_none();
        return if is_certain { Ok(vec![Edit { span, text }]) } else { Err(Miss::Ambiguous) };
    }
    match places(original, &[Shown::new(written)])[..] {
        [place] => narrow(source, &place, original, replacement).ok_or(Miss::Absent),
        [] => Err(Miss::Absent),
        _ => Err(Miss::Ambiguous),
    }
}

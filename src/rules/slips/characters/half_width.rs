//! `half-width-kana`

use unicode_normalization::UnicodeNormalization;

use super::Place;
use crate::finding::Finding;
use crate::message;
use crate::rules::Context;
use crate::rules::slips::surroundings::mentions;

pub fn find(context: &Context, place: Place) -> Option<Finding> {
    let span = place.run(|c| matches!(c, '｡'..='ﾟ'))?;
    let prose = &context.document.prose;
    // A lone one is part of a face, as in (･ω･)ﾉ.
    let is_word = prose[span].chars().filter(|c| matches!(c, 'ｦ'..='ﾝ')).nth(1).is_some();
    if !is_word
        || mentions(prose, span, &["半角", "half-width", "halfwidth"])
        || context.accepts(&prose[span])
    {
        return None;
    }
    let full: String = prose[span].nfkc().collect();
    Some(context.replace("half-width-kana", span, &full, message::half_width_kana(&full)))
}

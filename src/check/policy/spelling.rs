//! Tells a misspelt word from a name or jargon that happens to look like one.

use super::Verdict;
use crate::language::english::typos::{self, LONG, has_english_ending};
use crate::language::english::{self, is_common, is_function_word, is_only_verb, is_word, typing};
use crate::place::Place;
use crate::rules::wording::is_built_in_name;
use crate::text::cues::is_cue;
use crate::text::surroundings::{word_after, word_before};
use crate::text::{Language, OPAQUE};

/// No jargon is by chance one slip from a word this long, however rare the word.
const VERY_LONG: usize = 9;

pub(super) fn verdict(place: &Place, right: &str, language: Language) -> Verdict {
    let word = place.text;
    // Grammar, or a word that is right elsewhere.
    if !word.bytes().all(|byte| byte.is_ascii_alphabetic()) || is_word(word) {
        return Verdict::Fix;
    }
    // The rest of a word that starts as code, or after a stray accent.
    let is_tail = place.before.ends_with([OPAQUE, '¸', '´', '¨']) && language == Language::English;
    // An excerpt may end inside a word.
    let is_cut_off =
        right.starts_with(word) && (place.after.starts_with("...") || place.after.starts_with('…'));
    // A changelog ends each entry with its author's handle.
    let is_handle = place.before.ends_with(") (") && place.after == ")";
    if is_tail || is_cut_off || is_handle || is_built_in_name(word) {
        return Verdict::Silent;
    }
    let slip = Slip { place, word: &word.to_ascii_lowercase(), right: &right.to_ascii_lowercase() };
    match (language, word.starts_with(char::is_uppercase)) {
        (Language::English, true) => slip.capitalised(),
        (Language::English, false) => slip.in_english(),
        (Language::Japanese, _) => slip.in_japanese(),
    }
}

/// A word and its correction, both in lower case.
struct Slip<'a> {
    place: &'a Place<'a>,
    word: &'a str,
    right: &'a str,
}

impl Slip<'_> {
    fn is_swap(&self) -> bool {
        typing::is_swap(self.word, self.right)
    }

    fn is_unmistakable(&self) -> bool {
        typos::is_unmistakable(self.word, self.right)
    }

    /// Names are made by adding or changing a letter, or by clipping a short word.
    fn is_long_slip(&self) -> bool {
        is_common(self.right)
            && (self.is_swap() && self.word.len() >= LONG
                || self.right.len() >= VERY_LONG && self.word.len() < self.right.len())
    }

    fn is_right_elsewhere(&self) -> bool {
        self.place.page.vocabulary.count(self.right) > 0
    }

    fn in_english(&self) -> Verdict {
        let place = self.place;
        // A word on its own may be in any language, unless its slip or its ending is English.
        let is_english = place.is_among_english_words()
            || has_english_ending(self.word)
            || self.is_unmistakable() && !place.is_among_unknown_words();
        // `teh tarik`
        let next = word_after(place.after);
        let is_foreign = next.len() > 3
            && next.bytes().all(|byte| byte.is_ascii_lowercase())
            && !is_word(next)
            && !is_common(next)
            && !is_built_in_name(next)
            && !typos::TYPOS.contains(next);
        let may_be_foreign = self.word.len() < 4 && (!self.is_swap() || is_foreign)
            || !self.is_unmistakable() && place.is_in_sentence_about_language();
        Verdict::Info.when(
            !is_english
                || may_be_foreign
                || self.may_be_jargon()
                || self.is_in_unknown_compound()
                || place.is_in_code_line(),
        )
    }

    /// A Latin word in a Japanese sentence is usually a name. But an author who meant one would not
    /// also write the word that it resembles.
    fn in_japanese(&self) -> Verdict {
        let is_lone_slip = self.place.page.vocabulary.count(self.word) == 1
            && self.is_right_elsewhere()
            && self.right.len() >= LONG.max(self.word.len());
        let is_capital = self.place.text.starts_with(char::is_uppercase);
        let is_unmistakable =
            self.is_unmistakable() && (!is_capital || self.is_swap() && self.word.len() >= LONG);
        let is_slip =
            is_unmistakable || self.is_long_slip() || is_lone_slip && is_common(self.right);
        Verdict::Info.when(!is_slip || self.may_be_jargon() || self.is_in_unknown_compound())
    }

    /// `wisper-cli`
    fn is_in_unknown_compound(&self) -> bool {
        let is_edge = |c: char| !c.is_alphanumeric();
        let left = self.place.before.strip_suffix('-').and_then(|rest| rest.rsplit(is_edge).next());
        let right = self.place.after.strip_prefix('-').and_then(|rest| rest.split(is_edge).next());
        let is_plain =
            |part: &str| part.is_empty() || is_word(part) && part.contains(char::is_lowercase);
        !self.is_swap() && !left.into_iter().chain(right).all(is_plain)
    }

    fn may_be_jargon(&self) -> bool {
        // Nobody names a thing by swapping two letters or two vowels, so code shows only a habit.
        let is_usual_slip = self.is_swap() || typing::differ_in_one_vowel(self.word, self.right);
        let is_in_code =
            || self.place.is_prose() && self.place.page.vocabulary.is_in_code(self.word);
        // A word that the page keeps using, and never in its listed form, is its author's term.
        let is_term = self.place.page.vocabulary.count(self.word) > 2 && !self.is_right_elsewhere();
        let is_argument = self
            .place
            .before
            .strip_suffix('(')
            .is_some_and(|name| name.ends_with(|c: char| c.is_ascii_lowercase()));
        let is_variant = ["able", "ability"].iter().any(|ending| self.word.ends_with(ending))
            && !is_common(self.right);
        english::is_coined(self.word, self.right)
            || is_term && !is_usual_slip && (self.word.len() < LONG || !is_common(self.right))
            || is_argument && self.place.before.contains('_')
            || is_variant
            || !is_common(self.right) && self.right.len() < VERY_LONG && !self.is_right_elsewhere()
            || (!is_usual_slip || self.word.len() < 5 && !is_function_word(self.right))
                && is_in_code()
    }

    fn capitalised(&self) -> Verdict {
        let place = self.place;
        let neighbours = [word_before(place.before), word_after(place.after)];
        if !place.text.contains(char::is_lowercase) {
            // Among other words in capitals, as in "DO NOT EDIT TEH FILE", it is no acronym.
            let is_shouted =
                |word: &&str| word.len() > 1 && !word.contains(char::is_lowercase) && is_word(word);
            return match neighbours.iter().any(is_shouted) {
                true => self.in_english(),
                false if self.word.len() < 5 => Verdict::Silent,
                false => Verdict::Info,
            };
        }
        let is_title = place.is_in_title_case();
        let is_capital = |word: &str| word.len() > 1 && word.starts_with(char::is_uppercase);
        let is_beside_name = neighbours.iter().any(|word| {
            is_capital(word) && if is_title { !is_word(word) } else { !is_function_word(word) }
        });
        let may_be_slip = self.word.len() >= LONG && is_common(self.right)
            || self.is_right_elsewhere() && self.word.len() > 4;
        if !(is_title || place.opens_sentence()) || is_beside_name {
            let is_beside_unknown =
                neighbours.iter().any(|word| is_capital(word) && !is_word(word));
            if self.is_long_slip() && !is_beside_unknown {
                return self.in_english();
            }
            return if may_be_slip { Verdict::Info } else { Verdict::Silent };
        }
        let is_alone = place.page.vocabulary.count(self.word) == 1;
        let is_long = self.is_long_slip()
            || is_common(self.right) && self.word.len() == self.right.len().max(VERY_LONG);
        match () {
            () if self.is_no_noun() => self.in_english(),
            // A lone heading such as `Instalation` has no English word to speak for its fix.
            () if is_long && place.stands_alone() && !self.may_be_jargon() => Verdict::Suggest,
            () if is_long => self.in_english(),
            () if self.is_unmistakable() && self.word.len() > 4
                || is_alone && self.is_right_elsewhere() =>
            {
                self.in_english().min(Verdict::Suggest)
            }
            () => Verdict::Info,
        }
    }

    /// Whether the correction, or the word after it, shows a part of speech that no name is.
    fn is_no_noun(&self) -> bool {
        // "Teh joined in May." has a subject, and no article.
        let next = word_after(self.place.after);
        is_function_word(self.right) && !(self.right == "the" && next.ends_with("ed"))
            || is_only_verb(self.right)
            || has_english_ending(self.word) && has_english_ending(self.right)
            || is_cue(next, "determiners")
    }
}

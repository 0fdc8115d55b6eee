//! Tells English and Japanese from every other language: for a document, and for a place in it.
//!
//! Which other language it is does not matter, so the English lexicon decides and no detector is
//! needed. A sentence speaks for itself, and a short block takes the language of its document.

use rustc_hash::FxHashSet;

use super::{Place, Places};
use crate::document::Region;
use crate::embedded_table;
use crate::files;
use crate::language::english::typos::is_misspelt_english;
use crate::language::english::{is_common, is_function_word, is_word};
use crate::text::cues::is_cue;
use crate::text::script::{is_invisible, is_kana, is_kanji};
use crate::text::surroundings::{word_after, word_before};
use crate::text::{self, Language, Shape, Span, Table, Word};

/// The commonest words of other languages in Latin letters.
static FOREIGN_WORDS: Table = embedded_table!("foreign-words");
/// The commonest English words that no neighbouring language has too.
static ENGLISH_WORDS: Table = embedded_table!("english-words");

/// A document is judged by at most so many words, and as many runs of characters.
const SAMPLE: usize = 200;
/// How many bytes of the blocks on each side tell the language of a short one.
const NEIGHBOURHOOD: usize = 200;

/// What speaks for each language in some text.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Common English words, and those among them that only English has.
    english: usize,
    only_english: usize,
    /// Words that no English dictionary has, and those among them that are plainly foreign.
    unknown: usize,
    foreign: usize,
    kana: usize,
    kanji: usize,
    /// Letters of Cyrillic, Hangul and every other script.
    other_letters: usize,
    latin_letters: usize,
}

impl Tally {
    fn of(parts: &[&str]) -> Self {
        let mut tally = Self::default();
        for part in parts {
            tally.add_letters(part);
            text::words(part).into_iter().for_each(|word| tally.add_word(part, word));
        }
        tally
    }

    fn add_letters(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                ..'\u{370}' => self.latin_letters += usize::from(c.is_ascii_alphabetic()),
                _ if is_kana(c) => self.kana += 1,
                _ if is_kanji(c) => self.kanji += 1,
                // Greek is also the alphabet of formulas.
                '\u{400}'..'\u{1D00}' | '\u{AC00}'..'\u{D7B0}' => self.other_letters += 1,
                _ => {}
            }
        }
    }

    fn add_word(&mut self, text: &str, word: Word) {
        let spelling = &text[word.span()];
        // A capital marks a name, which belongs to no language, unless it opens the line.
        let opens_line = word.span().start == 0 || text[..word.span().start].ends_with('\n');
        let is_name = !opens_line && !spelling.starts_with(char::is_lowercase);
        match word.shape {
            Shape::Foreign if spelling.contains(|c| c >= '\u{370}' || is_invisible(c)) => {}
            Shape::Foreign if !is_name && spelling.chars().nth(1).is_some() => {
                (self.unknown, self.foreign) = (self.unknown + 1, self.foreign + 1)
            }
            _ if !word.is_plain() || spelling.len() < 2 => {}
            _ if ENGLISH_WORDS.contains(spelling) => {
                (self.english, self.only_english) = (self.english + 1, self.only_english + 1)
            }
            _ if !is_name && word.shape != Shape::Upper && FOREIGN_WORDS.contains(spelling) => {
                (self.unknown, self.foreign) = (self.unknown + 1, self.foreign + 1)
            }
            // Most runs of two letters spell some abbreviation.
            _ if spelling.len() == 2 => {}
            _ if is_common(spelling) => self.english += 1,
            _ if is_misspelt_english(spelling) => self.english += 1,
            _ => self.unknown += usize::from(!is_name && !is_word(spelling)),
        }
    }

    fn is_japanese(self) -> bool {
        self.kana > 0 && self.kana * 10 >= self.kanji + self.other_letters
    }

    fn is_plainly_english(self) -> bool {
        self.only_english > self.unknown.min(1)
            && self.english >= 3 + 4 * self.unknown
            && self.foreign == 0
    }

    fn is_plainly_foreign(self) -> bool {
        self.other_letters > 2 + self.latin_letters / 4
            || self.foreign > self.only_english.max(1) && self.unknown * 3 > self.english
    }

    /// A list of commands looks like this too, so it counts only where nothing else decides.
    fn is_unlike_english(self) -> bool {
        self.unknown >= 2 && self.unknown >= self.english && self.only_english == 0
    }
}

/// Whether a name is one of a list of language codes, with or without a region: `fr`, `pt-BR`.
pub fn is_locale(name: &str, list: &str) -> bool {
    let (code, region) = name.split_once(['-', '_']).unwrap_or((name, ""));
    code.len() == 2
        && is_cue(code, list)
        && (matches!(region.len(), 0 | 2) || is_cue(region, "scripts"))
}

impl Places<'_> {
    /// `None` for a language that we do not check.
    pub fn language(&self) -> Option<Language> {
        *self.language.get_or_init(|| {
            let tally = self.sample();
            if tally.is_japanese() && tally.kana * 8 > tally.latin_letters {
                return Some(Language::Japanese);
            }
            let other_script = tally.other_letters + if tally.kana == 0 { tally.kanji } else { 0 };
            let is_english = tally.only_english * 10 > tally.english + tally.unknown;
            // A site keeps the English text under a locale until somebody translates it.
            let is_untranslated = is_english
                && tally.only_english > 8
                && tally.foreign + other_script == 0
                && tally.unknown * 10 < tally.english;
            let is_other = other_script > 8 + tally.latin_letters / 8
                || tally.kanji > 8 + tally.latin_letters / 2 && !tally.is_japanese()
                || tally.is_plainly_foreign()
                || !is_english && tally.unknown > 4 + tally.english / 2
                || self.declares("locales") && !is_untranslated
                || self.declares("ambiguous-locales") && !is_english;
            (!is_other).then_some(Language::English)
        })
    }

    fn sample(&self) -> Tally {
        const RUN: usize = 16;
        let (prose, words) = (&self.document.prose, &self.document.words);
        let (mut tally, mut rare) = (Tally::default(), FxHashSet::default());
        for &word in words.iter().step_by(1 + words.len() / SAMPLE) {
            // One rare word over and over is jargon, and shows no language.
            if is_common(&prose[word.span()]) || rare.insert(word.hash) {
                tally.add_word(prose, word);
            }
        }
        for at in (0..prose.len()).step_by(RUN.max(prose.len() / SAMPLE)) {
            let [start, end] = [at, at + RUN].map(|at| prose.floor_char_boundary(at));
            tally.add_letters(&prose[start..end]);
        }
        tally
    }

    /// Whether the front matter or the path names one of a list of locales: `lang: fr`,
    /// `docs/pt-BR/`, `index.de.md`, `README_zh.md`.
    fn declares(&self, locales: &str) -> bool {
        let is_locale = |name: &str| is_locale(name, locales);
        let front_matter = self.document.front_matter.as_ref();
        let value = ["lang", "language", "locale"].iter().find_map(|key| front_matter?.get(key));
        let name = files::name_of(self.path);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let in_name = stem.rsplit_once('.').map(|(_, locale)| locale);
        let in_readme = stem.get(..7).filter(|it| it.starts_with("README")).map(|_| &stem[7..]);
        match value {
            Some(value) => is_locale(value),
            None => files::folder_of(self.path)
                .split('/')
                .chain(in_name)
                .chain(in_readme)
                .any(is_locale),
        }
    }
}

impl Place<'_> {
    /// `None` for a language that we do not check.
    pub fn language(&self) -> Option<Language> {
        if self.page.region(Region::OtherLanguage).overlaps(self.source) {
            return None;
        }
        let own = if self.text.is_ascii() { "" } else { self.text };
        let line = Tally::of(&[self.before, own, self.after]);
        let is_edge = |c: char| ".!?:;()\"“”«»".contains(c);
        let sentence = [self.before.rsplit(is_edge).next(), self.after.split(is_edge).next()];
        let sentence = Tally::of(&sentence.map(Option::unwrap_or_default));
        match self.page.language() {
            _ if line.is_japanese() => Some(Language::Japanese),
            _ if sentence.is_plainly_foreign() => None,
            _ if line.is_plainly_foreign()
                && (sentence.only_english == 0 || sentence.foreign > 0) =>
            {
                None
            }
            Some(Language::Japanese) if line.kanji > 0 || line.english <= line.unknown => {
                Some(Language::Japanese)
            }
            _ if line.kanji > 4 + line.latin_letters / 4 => None,
            _ if line.is_plainly_english() => Some(Language::English),
            None => None,
            Some(_) if line.only_english > 0 => Some(Language::English),
            page => page.filter(|_| !line.is_unlike_english() && !self.is_amid_foreign_blocks()),
        }
    }

    fn is_amid_foreign_blocks(&self) -> bool {
        let text = &self.document().prose;
        self.prose.is_some_and(|Span { start, end }| {
            let [start, end] = [start.saturating_sub(NEIGHBOURHOOD), end + NEIGHBOURHOOD]
                .map(|at| text.floor_char_boundary(at));
            Tally::of(&[&text[start..end]]).is_plainly_foreign()
        })
    }

    /// Whether most of the words beside it are English ones.
    pub fn is_among_english_words(&self) -> bool {
        let line = Tally::of(&[self.before, self.after]);
        let is_tied = |word: &str| is_function_word(word) && line.unknown == 0;
        line.english > line.unknown
            || line.only_english > 0
            || is_tied(word_before(self.before))
            || is_tied(word_after(self.after))
    }

    /// Whether a word beside it is in no English dictionary.
    pub fn is_among_unknown_words(&self) -> bool {
        Tally::of(&[self.before, self.after]).unknown > 0
    }

    /// Whether its line has the small words or the kana of a sentence, unlike a label or a list.
    pub fn is_in_sentence(&self) -> bool {
        let line = Tally::of(&[self.before, self.text, self.after]);
        let has_small_word =
            [word_before(self.before), word_after(self.after)].into_iter().any(is_function_word);
        line.only_english > 0 || line.english > 1 + line.unknown || line.kana > 1 || has_small_word
    }
}

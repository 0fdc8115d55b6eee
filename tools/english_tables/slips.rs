//! Makes slips in clean text, as people make them.

use fastrand::Rng;
use proofread::language::english::edit::{EDITS, Edit, confused_with};
use proofread::language::english::forms::{Form, Inflector};
use proofread::language::english::lexicon::{FIRST_WORD, Row};
use proofread::language::english::tokens::{Case, Token};
use proofread::language::english::typing;
use rustc_hash::FxHashMap;

use crate::vocabulary::Vocabulary;

/// The chance of each kind of slip, where it can be made, relative to the others.
const MISSING: f32 = 0.5;
const EXTRA: f32 = 0.08;
const SWAPPED: f32 = 0.015;
const CONFUSED: f32 = 0.12;
const MISTYPED: f32 = 0.08;
const SPLIT: f32 = 0.1;
const JOINED: f32 = 0.5;

/// About the most that the chances at one place add up to.
const ALL_CHANCES: f32 = 1.2;

/// However frequent the word that was meant, the slips that give another word are at most this
/// share of its proper uses. Or else every `they` would look like a slip for `the`.
const MOST_MISUSED: f32 = 0.3;
/// Words with fewer uses than this give too few confusions to learn from, and so get more.
const RARE: u32 = 6000;
const RARELY_CONFUSED: f32 = 4.0;

/// Words up to this rank are the small ones that an edit tends to leave behind.
const SMALL_WORDS: Row = 60;

/// What is written in place of a word or two, and the edit that undoes it.
struct Slip {
    chance: f32,
    written: Vec<Row>,
    edit: Edit,
}

pub struct Slips<'a> {
    of_word: Vec<Vec<Slip>>,
    joined: FxHashMap<[Row; 2], Row>,
    /// For each row, every place in the text where it stands.
    places: Vec<Vec<&'a [Token; 3]>>,
}

impl<'a> Slips<'a> {
    pub fn new(vocabulary: &Vocabulary, texts: &'a [Vec<Token>]) -> Self {
        let mut of_word: Vec<_> = (0..FIRST_WORD).map(|_| Vec::new()).collect();
        let mut joined = FxHashMap::default();
        for (row, (word, count)) in (FIRST_WORD..).zip(&vocabulary.common) {
            let mut slips = word_slips(vocabulary, word);
            for halves in vocabulary.halves(word) {
                joined.insert(halves, row);
                slips.push(Slip { chance: SPLIT, written: halves.to_vec(), edit: Edit::Join });
            }
            // Or else most of what the networks learn would be about `the`.
            let damping = (100_000.0 / *count as f32).sqrt().min(1.0);
            for slip in &mut slips {
                slip.chance *= damping;
                if let [written @ (FIRST_WORD..)] = slip.written[..] {
                    let (written, uses) = &vocabulary.common[usize::from(written - FIRST_WORD)];
                    slip.chance = slip.chance.min(MOST_MISUSED * *uses as f32 / *count as f32);
                    if *uses < RARE && confused_with(word).any(|other| other == written) {
                        slip.chance *= RARELY_CONFUSED;
                    }
                }
            }
            of_word.push(slips);
        }
        let mut places = vec![Vec::new(); of_word.len()];
        for place in texts.iter().flat_map(|tokens| tokens.array_windows::<3>()) {
            places[usize::from(place[1].row)].push(place);
        }
        Slips { of_word, joined, places }
    }

    /// Perhaps makes a slip at `at`. Returns the edit that undoes it at the same position.
    pub fn make(&self, tokens: &mut Vec<Token>, at: usize, rng: &mut Rng) -> Option<Edit> {
        let (token, next) = (tokens[at], tokens[at + 1]);
        let is_capital = token.case == Case::Capital;
        let mut draw = rng.f32() * ALL_CHANCES;
        let mut happens = |chance: f32| {
            draw -= chance;
            draw < 0.0 && draw + chance >= 0.0
        };
        let (removed, written, edit) = if happens(EXTRA) {
            (0, vec![self.leftover(tokens[at - 1], token, rng)?], Edit::Delete)
        } else if next.is_word() && next.case == Case::Lower && happens(SWAPPED) {
            (2, vec![next.row, token.row], Edit::Swap)
        } else if let Some(&row) = self.joined.get(&[token.row, next.row])
            && happens(JOINED)
        {
            (2, vec![row], Edit::Split)
        } else {
            let slip = self.of_word[usize::from(token.row)].iter().find(|s| happens(s.chance))?;
            (1, slip.written.clone(), slip.edit)
        };
        // Acronyms are left alone, and no leftover comes before the start of a sentence.
        if token.case == Case::Other
            || is_capital && removed == 0 && tokens[at - 1].row < FIRST_WORD
        {
            return None;
        }
        let written = written.into_iter().map(|row| Token { row, case: Case::Lower });
        tokens.splice(at..at + removed, written);
        if is_capital && removed > 0 && tokens[at].is_word() && tokens[at].case == Case::Lower {
            tokens[at].case = Case::Capital;
        }
        (tokens[at] != Token::EDGE).then_some(edit)
    }

    /// A word that could follow `before` or precede `after`, as if left from an earlier wording.
    fn leftover(&self, before: Token, after: Token, rng: &mut Rng) -> Option<Row> {
        let (beside, side) = if rng.bool() { (before, 2) } else { (after, 0) };
        let places = &self.places[usize::from(beside.row)];
        (0..3).find_map(|_| {
            let row = rng.choice(places)?[side].row;
            let is_likely = row < FIRST_WORD + SMALL_WORDS || rng.f32() < 0.15;
            (row >= FIRST_WORD && is_likely && row != before.row && row != after.row).then_some(row)
        })
    }
}

fn word_slips(vocabulary: &Vocabulary, word: &str) -> Vec<Slip> {
    let lexicon = vocabulary.lexicon();
    let slip =
        |chance, written: &str, edit| Slip { chance, written: vec![lexicon.row_of(written)], edit };
    let mut slips = Vec::new();
    let article = if word == "an" { "a" } else { word };
    if let Some(edit) =
        EDITS.iter().copied().find(|e| matches!(e, Edit::InsertBefore(w) if *w == article))
    {
        slips.push(Slip { chance: MISSING, written: Vec::new(), edit });
    }
    let respell = Edit::for_word(word);
    // `a` for `an` is left to the exact rule.
    let mut taken = vec![word.to_owned(), article.to_owned()];
    taken.extend((word == "a").then(|| "an".to_owned()));
    for written in confused_with(word) {
        slips.push(slip(CONFUSED, written, respell));
        taken.push(written.to_owned());
    }
    if respell == Edit::Respell && lexicon.is_ordinary(word) {
        let inflector = Inflector { exists: |word: &str| lexicon.is_ordinary(word) };
        let (base, meant) = inflector.analyse(word);
        for form in Form::ALL {
            for written in inflector.inflect(&base, form) {
                if !taken.contains(&written) {
                    slips.push(slip(ending_chance(meant, form), &written, Edit::Inflect(meant)));
                    taken.push(written);
                }
            }
        }
    }
    for written in &typing::neighbours(lexicon, word) {
        let is_word = lexicon.is_ordinary(written) && (written.len() > 1 || written == "a");
        if is_word && lexicon.row_of(written) >= FIRST_WORD && !taken.iter().any(|w| w == written) {
            slips.push(slip(
                MISTYPED * (-0.5 * typing::cost(written, word)).exp(),
                written,
                respell,
            ));
            taken.push(written.to_owned());
        }
    }
    slips
}

fn ending_chance(meant: Form, written: Form) -> f32 {
    match (meant, written) {
        (Form::S | Form::Past, Form::Base) => 0.25,
        (Form::Ing | Form::Adverb | Form::Possessive, Form::Base) => 0.15,
        (Form::Possessive, Form::S) => 0.3,
        (Form::Base, Form::S) => 0.1,
        (Form::Base, Form::Past | Form::Ing | Form::Adverb) => 0.04,
        (Form::S, Form::Possessive) | (Form::Past, Form::Past) => 0.02,
        (Form::S | Form::Past | Form::Ing, Form::S | Form::Past | Form::Ing) => 0.03,
        _ => 0.0,
    }
}

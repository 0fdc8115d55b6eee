//! Makes the slips that people make, for the networks to learn from.

use std::collections::BTreeMap;

use fastrand::Rng;
use proofread::language::japanese::analyser::Token;
use proofread::language::japanese::repair::{Edit, Repair};
use proofread::language::japanese::symbols::is_japanese;
use proofread::text::script::is_hiragana;

/// Each particle as often as it is left over or typed for another.
const PARTICLES: &str = "をををををのののののににににがががはととでで";
const OTHER_PARTICLES: &str = "もかへなてや";
/// Either of each pair usually makes a sound sentence.
const EXCHANGEABLE: [&str; 8] = ["はが", "はも", "がも", "をも", "にへ", "とや", "とか", "やか"];
/// Kana that are one key apart: by vowel, by consonant, or by a voicing mark.
const NEIGHBOURS: &str = "あいうえお かきくけこ がぎぐげご さしすせそ ざじずぜぞ たちつてとっ \
    だでど なにぬねのん はひふへほ ばびぶべぼ まみむめも やゆよ ゃゅょ らりるれろ らりるれ わをん \
    わいうえおっ かが きぎ くぐ けげ こご さざ しじ すず せぜ そぞ ただ つっ てで とど はばぱ ずづ \
    よょ たら てれ とろ なま にみ のも さだあ るす いき";
/// The share of words after which a slip is tried.
const RATE: f32 = 0.2;
/// Slips stay this many words apart.
const SPACING: usize = 5;

/// The edit that makes a slip, and the repair that undoes it at the edit's start.
type Slip = (Edit, Repair);

pub struct Slips {
    /// From a word to what an input method may give instead, the likelier ones several times.
    pub misconversions: BTreeMap<Vec<char>, Vec<Vec<char>>>,
}

impl Slips {
    /// The text with slips in it, and the place and repair of each.
    pub fn spoil(
        &self,
        text: &[char],
        tokens: &[Token],
        rng: &mut Rng,
    ) -> (Vec<char>, Vec<(usize, Repair)>) {
        let (mut spoilt, mut repairs, mut copied, mut index) = (Vec::new(), Vec::new(), 0, 1);
        while index + 1 < tokens.len() {
            let slip = (rng.f32() < RATE).then(|| self.slip(text, tokens, index, rng)).flatten();
            if let Some((edit, repair)) = slip {
                spoilt.extend(&text[copied..edit.range.start]);
                repairs.push((spoilt.len(), repair));
                spoilt.extend(edit.with);
                copied = edit.range.end;
                index += SPACING;
            }
            index += 1;
        }
        spoilt.extend(&text[copied..]);
        (spoilt, repairs)
    }

    fn slip(&self, text: &[char], tokens: &[Token], index: usize, rng: &mut Rng) -> Option<Slip> {
        let token = tokens[index];
        let word = &text[token.range()];
        let at = rng.usize(token.range());
        let kana = Some(text[at]).filter(|c| ('ぁ'..='ん').contains(c));
        let particle = kana.filter(|&c| word.len() == 1 && PARTICLES.contains(c));
        match rng.u8(..100) {
            0..16 => particle.and_then(|_| dropped(text, at)),
            16..46 => kana.filter(|_| particle.is_none()).and_then(|_| dropped(text, at)),
            46..60 => replaced(at, particle?, any_particle(rng)),
            60..70 => replaced(at, kana?, neighbour(kana?, rng)?),
            70..76 => swapped(text, at),
            76..81 => {
                let slip = (insertion(token.start, &[any_particle(rng)]), Repair::DropKana);
                (index > 1 && is_japanese(word[0])).then_some(slip)
            }
            81..88 => Some((
                insertion(at + rng.usize(..2), &[stray(kana?, text, rng)?]),
                Repair::DropKana,
            )),
            _ => {
                let with = rng.choice(self.misconversions.get(word)?)?.clone();
                Some((Edit { range: token.range(), with }, Repair::Homophone))
            }
        }
    }
}

fn insertion(at: usize, with: &[char]) -> Edit {
    Edit { range: at..at, with: with.into() }
}

fn pick(chars: &str, rng: &mut Rng) -> Option<char> {
    rng.choice(Vec::from_iter(chars.chars()))
}

fn any_particle(rng: &mut Rng) -> char {
    let particles = if rng.f32() < 0.96 { PARTICLES } else { OTHER_PARTICLES };
    pick(particles, rng).expect("there are particles")
}

fn neighbour(kana: char, rng: &mut Rng) -> Option<char> {
    let groups = Vec::from_iter(NEIGHBOURS.split(' ').filter(|group| group.contains(kana)));
    pick(rng.choice(groups)?, rng)
}

/// A kana struck twice, a vowel struck by accident, or one from elsewhere in the sentence.
fn stray(kana: char, text: &[char], rng: &mut Rng) -> Option<char> {
    match rng.u8(..4) {
        0 => Some(kana),
        1 => pick("あいうえおんっ", rng),
        _ => rng.choice(Vec::from_iter(text.iter().copied().filter(|&c| is_hiragana(c)))),
    }
}

fn dropped(text: &[char], at: usize) -> Option<Slip> {
    let (before, after) = (text[..at].last().copied()?, text.get(at + 1).copied()?);
    let is_optional = match text[at] {
        'い' => "てで".contains(before) && "るまなたてれ".contains(after),
        'は' | 'も' => "にでとてらはも".contains(before),
        'て' | 'し' => after == '、',
        _ => false,
    };
    (!is_optional).then(|| (Edit { range: at..at + 1, with: vec![] }, Repair::Insert(text[at])))
}

fn replaced(at: usize, right: char, wrong: char) -> Option<Slip> {
    let is_sound = EXCHANGEABLE.iter().any(|pair| pair.contains(right) && pair.contains(wrong));
    (wrong != right && !is_sound)
        .then(|| (Edit { range: at..at + 1, with: vec![wrong] }, Repair::Replace(right)))
}

fn swapped(text: &[char], at: usize) -> Option<Slip> {
    let &[first, second] = text[at..].first_chunk()?;
    (is_hiragana(first) && is_hiragana(second) && first != second)
        .then(|| (Edit { range: at..at + 2, with: vec![second, first] }, Repair::Swap))
}

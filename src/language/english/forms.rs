//! Inflection: from any form of a word to its other forms.

use super::lists::IRREGULAR_VERBS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Base,
    /// A plural, or a verb in the third person.
    S,
    /// The past tense or the past participle.
    Past,
    Ing,
    Adverb,
    Possessive,
}

impl Form {
    pub const ALL: [Form; 6] =
        [Form::Base, Form::S, Form::Past, Form::Ing, Form::Adverb, Form::Possessive];
}

/// Finds forms among the words that `exists` accepts. All words are in lower case.
pub struct Inflector<F> {
    pub exists: F,
}

impl<F: Fn(&str) -> bool> Inflector<F> {
    /// The base of `word` and the form that it is in; itself if it is not inflected.
    pub fn analyse(&self, word: &str) -> (String, Form) {
        if let Some(verb) = irregular(word).filter(|verb| verb[0] != word) {
            return (verb[0].to_owned(), Form::Past);
        }
        let inflected = regular_bases(word).find(|(base, _)| (self.exists)(base));
        inflected.unwrap_or_else(|| (word.to_owned(), Form::Base))
    }

    pub fn inflect(&self, base: &str, form: Form) -> Vec<String> {
        match (form, irregular(base)) {
            (Form::Past, Some([first, past, participle])) if first == base => {
                vec![past.to_owned(), participle.to_owned()]
            }
            (Form::Possessive, _) => spellings(base, form),
            _ => spellings(base, form).into_iter().filter(|s| (self.exists)(s)).take(1).collect(),
        }
    }
}

/// Everything, be it a word or not, of which `word` would be a regular form.
pub fn regular_bases(word: &str) -> impl Iterator<Item = (String, Form)> {
    let endings = [
        ("'s", Form::Possessive),
        ("s", Form::S),
        ("ed", Form::Past),
        ("ing", Form::Ing),
        ("ly", Form::Adverb),
    ];
    let stems = endings.into_iter().filter_map(|(end, form)| Some((word.strip_suffix(end)?, form)));
    let bases = stems.flat_map(|(stem, form)| possible_bases(stem).map(move |base| (base, form)));
    bases.filter(move |(base, form)| spellings(base, *form).iter().any(|spelt| spelt == word))
}

/// The base, past tense and participle of the irregular verb of which `word` is one.
fn irregular(word: &str) -> Option<[&'static str; 3]> {
    IRREGULAR_VERBS.groups_with(word).find_map(|verb| verb.try_into().ok())
}

/// What a word may have been before it took an ending and left this stem.
fn possible_bases(stem: &str) -> impl Iterator<Item = String> {
    let shorter = &stem[..stem.floor_char_boundary(stem.len().saturating_sub(1))];
    let with_y = stem.strip_suffix("ie").or(stem.strip_suffix('i')).map(|rest| format!("{rest}y"));
    let bases = [format!("{stem}e"), stem.to_owned(), shorter.to_owned(), format!("{stem}le")];
    with_y.into_iter().chain(bases).filter(|base| base.len() > 2 || base == "go" || base == "do")
}

/// The ways in which the regular form may be spelt, the likeliest first.
pub fn spellings(base: &str, form: Form) -> Vec<String> {
    let is_vowel = |c: char| "aeiou".contains(c);
    let before_y = base.strip_suffix('y').filter(|rest| !rest.ends_with(is_vowel));
    let last = base.chars().last().unwrap_or_default();
    let bare = base.strip_suffix('e').unwrap_or(base);
    match (form, before_y) {
        (Form::Base, _) => vec![base.to_owned()],
        (Form::Possessive, _) => vec![format!("{base}'s")],
        (Form::S, Some(rest)) => vec![format!("{rest}ies")],
        (Form::S, _) if "sxz".contains(last) => vec![format!("{base}es")],
        (Form::S, _) if "ho".contains(last) => vec![format!("{base}es"), format!("{base}s")],
        (Form::S, _) => vec![format!("{base}s")],
        (Form::Past, Some(rest)) => vec![format!("{rest}ied")],
        (Form::Past, _) => vec![format!("{base}{last}ed"), format!("{bare}ed")],
        (Form::Ing, _) => {
            vec![format!("{base}{last}ing"), format!("{bare}ing"), format!("{base}ing")]
        }
        (Form::Adverb, Some(rest)) => vec![format!("{rest}ily")],
        (Form::Adverb, _) if base.ends_with("le") => vec![format!("{bare}y"), format!("{base}ly")],
        (Form::Adverb, _) => vec![format!("{base}ly")],
    }
}

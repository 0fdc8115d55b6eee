//! Tells a product's name in the wrong case from an identifier that is spelt like it.

use super::Verdict;
use crate::embedded_table;
use crate::language::english::is_word;
use crate::place::Place;
use crate::text::cues::cues;
use crate::text::surroundings::{is_in_compound, word_after, word_before};
use crate::text::{Table, match_case};

/// Names that no package, user or host is called by.
static BRANDS: Table = embedded_table!("brands");

pub fn is_brand(name: &str) -> bool {
    BRANDS.contains(name)
}

pub fn is_lower(text: &str) -> bool {
    text.is_ascii() && text.contains(char::is_lowercase) && !text.contains(char::is_uppercase)
}

pub(super) fn verdict(place: &Place, right: &str, is_brand: bool) -> Verdict {
    if !is_lower(place.text) {
        return with_capitals(place, right, is_brand);
    }
    if place.is_identifier() || place.is_in_code_line() {
        return Verdict::Silent;
    }
    // No identifier has a space in it, `node.js` is no file, and `Visual studio` has its capital.
    let is_only_a_name = place.text.contains([' ', '.']) || is_part_of_name(place, right);
    let may_be_identifier = place.is_in_list_of_identifiers()
        || place.is_in_list_of_tags()
        || place.is_beside_other_value()
        || !is_only_a_name && (place.is_given_as_value() || !is_product(place, is_brand));
    Verdict::Info.when(may_be_identifier)
}

/// `Json` and `Github` are also the names of types, and `Mongoid-Cached-Json` that of a library.
fn with_capitals(place: &Place, right: &str, is_brand: bool) -> Verdict {
    let vocabulary = &place.page.vocabulary;
    // `GitHubCopilot` and `MemoryStore` are spelt as a tag or a type is.
    let is_joined =
        !place.text.contains(' ') && right.contains(' ') || is_compound_of_words(place.text);
    let is_tied = is_in_compound(place.before, place.after);
    let may_be_identifier = place.is_in_code_line()
        || vocabulary.is_inline_code(place.text)
        || !is_brand
            && (vocabulary.is_in_code(place.text) && !is_only_recased(place.text, right)
                || place.is_called_code())
        || place.is_in_list_of_tags() && !place.text.eq_ignore_ascii_case(right)
        || is_joined
            && (is_tied
                || place.is_in_list_of_tags()
                || place.is_in_cell() && place.stands_alone());
    // `Systemd` may take a capital to open a sentence.
    let is_sentence_case =
        is_lower(right) && place.opens_sentence() && match_case("A", right) == place.text;
    let is_former = cues("former-spellings").any(|former| former == place.text);
    Verdict::Info
        .when(may_be_identifier || is_sentence_case)
        .min(Verdict::Suggest.when(is_tied || is_former))
}

/// Whether only capitals inside the name were lost, as in `Numpy`. A type's name is spelt so too,
/// but mostly for an acronym (`Json`) or with a mark dropped (`Dayjs`).
fn is_only_recased(text: &str, right: &str) -> bool {
    text.eq_ignore_ascii_case(right)
        && right.contains(char::is_lowercase)
        && !is_compound_of_words(text)
}

fn is_compound_of_words(text: &str) -> bool {
    let seam = text.rfind(char::is_uppercase).filter(|&at| at > 2);
    seam.is_some_and(|at| is_word(&text[..at]) && text.len() > at + 2 && is_word(&text[at..]))
}

/// The wrong word of a name of several: it is an ordinary word, and has one with a capital beside it.
fn is_part_of_name(place: &Place, right: &str) -> bool {
    let neighbours = [word_before(place.before), word_after(place.after)];
    !right.chars().skip(1).any(char::is_uppercase)
        && is_word(place.text)
        && neighbours.iter().any(|word| word.starts_with(char::is_uppercase))
}

/// Whether a name in lower case is used as the product's, and not as that of something named after it.
fn is_product(place: &Place, is_brand: bool) -> bool {
    let is_in_code = || place.page.vocabulary.is_in_code(place.text);
    if place.modifies_other_noun() || place.is_in_cell() && is_in_code() {
        return false;
    }
    // Software may be its own package, user or image, unless a sentence speaks of it.
    is_brand
        || place.is_in_sentence()
            && !place.stands_alone()
            && !place.is_near_software_word()
            && place.link().is_none_or(|(_, text)| text != place.text)
            && !is_in_code()
}

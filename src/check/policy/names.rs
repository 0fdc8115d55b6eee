//! Tells a product's name in the wrong case from an identifier that is spelt like it.

use super::Verdict;
use crate::embedded_table;
use crate::place::Place;
use crate::text::Table;
use crate::text::surroundings::is_in_compound;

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
    // No identifier has a space in it, and `node.js` is no file.
    let is_only_a_name = is_brand || place.text.contains([' ', '.']) || is_last_word_of_name(place);
    let may_be_identifier = place.is_in_list_of_identifiers()
        || match is_only_a_name {
            true => place.before.ends_with(": ") && place.after.is_empty(),
            false => may_be_software(place),
        };
    Verdict::Info.when(may_be_identifier)
}

/// `Json` and `Github` are also the names of types, and `Mongoid-Cached-Json` that of a library.
fn with_capitals(place: &Place, right: &str, is_brand: bool) -> Verdict {
    let vocabulary = &place.page.vocabulary;
    let is_acronym = !right.contains(char::is_lowercase);
    let may_be_identifier = place.is_in_code_line()
        || vocabulary.is_inline_code(place.text)
        || is_acronym && vocabulary.is_in_code(place.text)
        || !is_brand && place.is_called_code();
    Verdict::Info
        .when(may_be_identifier)
        .min(Verdict::Suggest.when(is_in_compound(place.before, place.after)))
}

/// `Visual studio`
fn is_last_word_of_name(place: &Place) -> bool {
    crate::language::english::is_word(place.text)
}

/// Software in lower case is its package, user or image, unless a sentence speaks of the product.
fn may_be_software(place: &Place) -> bool {
    !place.is_in_sentence()
        || place.stands_alone()
        || place.is_near_software_word()
        || place.link().is_some_and(|(_, text)| text == place.text)
        || place.page.vocabulary.is_in_code(place.text)
}

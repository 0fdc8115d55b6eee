//! Tells a product's name in the wrong case from an identifier that is spelt like it.

use super::Verdict;
use crate::embedded_table;
use crate::language::english::is_word;
use crate::place::Place;
use crate::text::cues::{after_cue, cues, is_cue};
use crate::text::surroundings::{is_in_compound, word_after, word_before};
use crate::text::{Table, match_case};

/// Names that no package, user or host is called by.
static BRANDS: Table = embedded_table!("brands");

pub(super) fn built_in(place: &Place, right: &str) -> Verdict {
    let is_owners = cues("owners-spellings").any(|spelling| spelling == place.text);
    verdict(place, right, BRANDS.contains(right)).min(Verdict::Info.when(is_owners))
}

pub fn is_lower(text: &str) -> bool {
    text.is_ascii() && text.contains(char::is_lowercase) && !text.contains(char::is_uppercase)
}

pub(super) fn verdict(place: &Place, right: &str, is_brand: bool) -> Verdict {
    let by_case = match is_lower(place.text) {
        true => in_lower_case(place, right, is_brand),
        false => with_capitals(place, right, is_brand),
    };
    by_case.min(Verdict::Info.when(place.is_tag() || place.is_in_menu_path()))
}

fn in_lower_case(place: &Place, right: &str, is_brand: bool) -> Verdict {
    if place.is_identifier() || place.is_in_code_line() {
        return Verdict::Silent;
    }
    // No identifier has a space in it, `node.js` is seldom a file, and `Visual studio` has a capital.
    let is_only_a_name = place.text.contains([' ', '.']) || is_part_of_name(place, right);
    let may_be_identifier = place.is_in_list_of_identifiers()
        || place.is_in_list_of_words()
        || place.is_beside_other_value()
        || place.fills_line()
        || place.is_among_typed_words()
        || !is_only_a_name && (place.is_given_as_value() || !is_product(place, is_brand));
    Verdict::Info.when(may_be_identifier)
}

/// The wrong word of a longer name: an ordinary word, with a capitalised one beside it.
fn is_part_of_name(place: &Place, right: &str) -> bool {
    let neighbours = [word_before(place.before), word_after(place.after)];
    !right.chars().skip(1).any(char::is_uppercase)
        && is_word(place.text)
        && neighbours.iter().any(|word| word.starts_with(char::is_uppercase))
}

/// Whether a name in lower case is used as the product's, and not as that of a thing named after it.
fn is_product(place: &Place, is_brand: bool) -> bool {
    let is_in_code = || place.page.vocabulary.is_in_code(place.text);
    if place.modifies_other_noun() || place.is_in_cell() && is_in_code() {
        return false;
    }
    // Software is as often its own package, service or user, unless the sentence says that it is used.
    let is_used = is_cue(word_before(place.before), "before-products")
        || after_cue(place.after.trim_start_matches(' '), "after-products").is_some();
    is_brand || is_used && !place.is_near_software_word() && !is_in_code()
}

/// `Json` and `Github` are also the names of types, and `Mongoid-Cached-Json` that of a library.
fn with_capitals(place: &Place, right: &str, is_brand: bool) -> Verdict {
    let (text, vocabulary) = (place.text, &place.page.vocabulary);
    let is_respaced = !text.eq_ignore_ascii_case(right);
    let is_tied = is_in_compound(place.before, place.after);
    // Types are named so after acronyms (`Json`) and with marks dropped (`Dayjs`).
    let may_be_type = right.contains('.') && is_respaced || !right.contains(char::is_lowercase);
    // `GitHubCopilot` and `MemoryStore` are spelt as a tag or an entity is.
    let is_joined = is_respaced && !text.contains(' ') || is_compound_of_words(text);
    let is_out_of_sentence =
        || is_tied || place.is_in_list_of_words() || place.is_in_cell() && place.stands_alone();
    // `IOs` is the plural of an acronym.
    let is_plural = text.strip_suffix('s').is_some_and(|stem| {
        stem.bytes().all(|byte| byte.is_ascii_uppercase()) && right.ends_with('S')
    });
    let is_camel_case = text.starts_with(char::is_lowercase)
        && right.starts_with(char::is_uppercase)
        && !text.contains(' ');
    let may_be_identifier = is_plural
        || is_camel_case
        || place.is_in_code_line()
        || vocabulary.is_inline_code(text)
        || may_be_type && vocabulary.is_in_code(text)
        || !is_brand && place.is_called_code()
        || is_joined && is_out_of_sentence();
    // `Systemd` may take a capital to open a sentence, or as the first word of a longer name.
    let is_capitalised = is_lower(right)
        && match_case("A", right) == text
        && (place.opens_sentence() || word_after(place.after).starts_with(char::is_uppercase));
    Verdict::Info.when(may_be_identifier || is_capitalised).min(Verdict::Suggest.when(is_tied))
}

fn is_compound_of_words(text: &str) -> bool {
    let seam = text.rfind(char::is_uppercase).filter(|&at| at > 2);
    seam.is_some_and(|at| is_word(&text[..at]) && text.len() > at + 2 && is_word(&text[at..]))
}

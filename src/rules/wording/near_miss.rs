//! Decides whether a word that no dictionary has is a name with one slip of the fingers.

use std::cmp::Ordering;

use super::name_index::{SHORTEST_MISSPELT, fold, is_spacing};
use super::spelling::{Mark, Name, is_lower, pieces};

/// In a name this long, even a wrong last letter is a slip and not another name.
const UNMISTAKABLE: usize = 9;

#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Swap,
    Doubling,
    Addition,
    Omission,
    Replacement,
}

pub fn is_near_miss(found: &str, name: Name) -> bool {
    let (typed, meant) = (fold(found), fold(name.spelling));
    let is_plural = typed.strip_suffix('s') == Some(&meant);
    if is_plural || !shares_letters(&typed, &meant) || strsim::osa_distance(&typed, &meant) != 1 {
        return false;
    }
    let is_spaced_alike = name.spelling.contains(is_spacing) == found.contains(is_spacing);
    if name.configured {
        return is_spaced_alike || pieces(found).all(|piece| piece.len() > 2);
    }
    let is_singular = meant.strip_suffix('s') == Some(&typed);
    is_spaced_alike && !is_singular && is_unlike_another_name(found, name, &typed, &meant)
}

/// Whether a near miss is unlike the ways in which a new name is made from an old one.
pub fn is_slip_of_fingers(found: &str, name: Name, is_name_used: impl Fn() -> bool) -> bool {
    let meant = fold(name.spelling);
    match edit(fold(found).as_bytes(), meant.as_bytes()) {
        (_, Edit::Swap) => true,
        (_, Edit::Replacement) | (0, _) => false,
        (_, Edit::Omission) if meant.len() >= UNMISTAKABLE => true,
        _ => is_name_used(),
    }
}

/// A quick test that one edit leaves true: at most two letters are in only one of the texts.
fn shares_letters(typed: &str, meant: &str) -> bool {
    let letters = |text: &str| text.bytes().fold(0_u32, |set, byte| set | 1 << (byte % 32));
    (letters(typed) ^ letters(meant)).count_ones() <= 2
}

/// Names are often one letter apart: `OpenAL`, `RPython`, `MySQLi`.
fn is_unlike_another_name(found: &str, name: Name, typed: &str, meant: &str) -> bool {
    let (at, edit) = edit(typed.as_bytes(), meant.as_bytes());
    let is_capital = |text: &str| {
        text.chars().filter(|&c| !is_spacing(c)).nth(at).is_some_and(char::is_uppercase)
    };
    let shortest = match edit {
        _ if is_lower(found) && (name.mark >= Mark::Command || edit == Edit::Replacement) => {
            return false;
        }
        _ if edit != Edit::Doubling && at + 1 >= meant.len() => UNMISTAKABLE,
        _ if is_lower(found) || edit == Edit::Replacement => SHORTEST_MISSPELT + 2,
        Edit::Addition | Edit::Omission if name.mark == Mark::Word => SHORTEST_MISSPELT + 1,
        _ => SHORTEST_MISSPELT,
    };
    let touches_capital = at == 0 || is_capital(found) || is_capital(name.spelling);
    meant.len() >= shortest && (!touches_capital || edit == Edit::Swap && at > 0)
}

/// Where and how two texts differ that are one edit apart.
fn edit(typed: &[u8], meant: &[u8]) -> (usize, Edit) {
    let at = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    let edit = match typed.len().cmp(&meant.len()) {
        Ordering::Less => Edit::Omission,
        Ordering::Greater if typed[..at].last() == typed.get(at) => Edit::Doubling,
        Ordering::Greater => Edit::Addition,
        Ordering::Equal if typed.get(at + 1) == meant.get(at + 1) => Edit::Replacement,
        Ordering::Equal => Edit::Swap,
    };
    (at, edit)
}

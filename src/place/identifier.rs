//! Words that are typed into a computer, although no backticks say so: packages, scopes and keys.

use super::Place;
use crate::document::BlockKind;
use crate::language::english::{is_function_word, is_word};
use crate::text::cues::{after_cue, cues, is_cue};
use crate::text::surroundings::{around, has_phrase, word_after, word_before};
use crate::text::{Language, OPAQUE, Span};

impl Place<'_> {
    /// Whether the marks and words next to it make it an identifier, whatever the word is.
    pub fn is_identifier(&self) -> bool {
        let (before, after) = (self.before, self.after);
        let is_commit_kind = |text: &str| {
            let kind = text.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or(text);
            kind.starts_with(char::is_lowercase) || !kind.is_empty() && after.contains("):")
        };
        let is_scope = after.starts_with([')', ','])
            && before.rsplit_once('(').is_some_and(|(kind, inside)| {
                is_commit_kind(kind) && !inside.replace(", ", "").contains(' ')
            });
        let is_key = after
            .strip_prefix(':')
            .is_some_and(|value| before.is_empty() || !value.is_empty() && !value.starts_with(' '));
        let is_tag = before.ends_with('[') && after.starts_with(']');
        let rest = after.trim_start_matches(' ');
        let (line_before, line_after) = around(self.document().source, self.source);
        let opens_line = !line_before.contains(char::is_alphanumeric);
        let is_bumped = ["from ", "to ", "("]
            .iter()
            .any(|word| rest.strip_prefix(word).is_some_and(is_version));
        is_scope
            || is_key
            || is_tag
            || is_bumped
            || opens_line
                && (is_version(rest)
                    || rest.starts_with(OPAQUE)
                        && line_after
                            .trim_start_matches([' ', '`'])
                            .starts_with(|c: char| c.is_ascii_digit()))
            || before.ends_with(['.', ':', '+', '^', '~', '|', '*'])
            || after.starts_with(['@', '*', '|', '+'])
            || ["=", ">=", "<=", "~=", "^", "-*", "dot "].iter().any(|mark| rest.starts_with(mark))
            || before.ends_with("= ")
            || is_cue(word_before(before), "before-identifiers")
            || self.is_called_code()
    }

    /// "the oauth package"
    pub fn is_called_code(&self) -> bool {
        is_called(self.after.trim_start_matches(' '), "kinds-of-code")
    }

    /// Whether a word near it speaks of installing software, or of a thing named after it.
    pub fn is_near_software_word(&self) -> bool {
        let rest = self.after.trim_start_matches(' ');
        // "the openjdk and zookeeper formulas"
        let further = rest.match_indices(' ').take(4).map(|(at, _)| &rest[at + 1..]);
        let is_listed = ["and ", "or ", "と ", "や "].iter().any(|word| rest.starts_with(word));
        let mut further = further.take(if is_listed { 4 } else { 1 });
        let mut verbs = self.before.rsplit([' ', ':']).filter(|word| !word.is_empty()).take(2);
        verbs.any(|word| is_cue(word, "before-software"))
            || is_version(rest)
            || is_called(rest.trim_start_matches(['の', ' ']), "named-after-software")
            || further.any(|next| {
                is_called(next, "kinds-of-code")
                    || is_listed && is_called(next, "named-after-software")
            })
            || ["->", "→", "=>"].iter().any(|arrow| rest.starts_with(arrow))
    }

    /// Whether its sentence is about the value of a setting, or its line gives a key that value.
    pub fn is_given_as_value(&self) -> bool {
        let (before, after) = self.sentence();
        let (line, rest) = around(self.document().source, self.source);
        let follows_key = line.trim_start().split_once(": ").is_some_and(|(key, value)| {
            !key.contains(' ') && value.split_whitespace().all(|word| word.ends_with(','))
        });
        let is_last =
            self.after.is_empty() || self.after.starts_with(',') || rest.trim().is_empty();
        let is_key_heading = self.stands_alone()
            && self.block().is_some_and(|block| block.kind == BlockKind::Heading);
        let lower = before.to_lowercase();
        follows_key && is_last
            || is_key_heading
            || before.ends_with(": ") && is_last
            || before.contains(" --")
            || before.rsplit(' ').nth(1).is_some_and(is_flag)
            || before.ends_with(']')
            || self.after.starts_with(": ") && before.ends_with(" a ")
            || cues("about-values").any(|cue| has_phrase(&lower, cue))
            || cues("after-values")
                .any(|cue| has_phrase(&after[..after.floor_char_boundary(40)], cue))
    }

    /// Whether it is followed by a noun that is not known to go with a product: "the ios target".
    pub fn modifies_other_noun(&self) -> bool {
        let next = word_after(self.after);
        let is_listed = ["and", "or"].contains(&next);
        let mut later = self.after.split([' ', ',', '.']).filter(|word| !word.is_empty());
        let may_be_adjective = is_cue(word_before(self.before), "determiners")
            || is_word(self.text)
            || is_cue(self.text, "names-that-are-words");
        let is_product_noun = || is_called(&next.to_lowercase(), "product-nouns");
        match is_listed {
            true => later.nth(2).is_some_and(|noun| is_called(noun, "kinds-of-code")),
            false => {
                may_be_adjective
                    && !next.is_empty()
                    && !is_function_word(next)
                    && !is_product_noun()
            }
        }
    }

    /// Whether its line is a command or a statement that lost its code fence.
    pub fn is_in_code_line(&self) -> bool {
        let end = self.after.trim_end();
        let has = |mark: &&str| self.before.contains(mark) || self.after.contains(mark);
        let first = self.before.split(' ').next().unwrap_or_default();
        let is_short = self.before.split(' ').nth(5).is_none();
        end.ends_with(['{', '\\'])
            || first == "from" && self.after.starts_with(" import ")
            || first.contains('(') && end.ends_with(')')
            || [" = ", " := ", " && ", "();"].iter().any(has)
                && is_short
                && !end.ends_with(['.', '。'])
            || is_short && !first.contains(char::is_uppercase) && is_cue(first, "commands")
    }

    /// Whether it is all that its block says.
    pub fn stands_alone(&self) -> bool {
        !self.before.contains(char::is_alphanumeric) && !self.after.contains(char::is_alphanumeric)
    }

    /// Whether it is all that its line of the source says, as in a list without bullets.
    pub fn fills_line(&self) -> bool {
        let (before, after) = around(self.document().source, self.source);
        before.trim().is_empty() && after.trim().is_empty()
    }

    /// Latin words in lower case that stand together in Japanese text are mostly a command.
    pub fn is_among_typed_words(&self) -> bool {
        let is_typed = |word: &str| {
            word.starts_with(char::is_lowercase)
                && !is_function_word(word)
                && !is_called(word, "product-nouns")
        };
        [word_before(self.before), word_after(self.after)].into_iter().any(is_typed)
            && self.language() == Some(Language::Japanese)
    }

    /// Whether it is a step in a path through menus or folders: `Contents > MacOS`.
    pub fn is_in_menu_path(&self) -> bool {
        self.before.ends_with(" > ") || self.after.starts_with(" > ")
    }

    /// Whether it is one of at least three words with only commas or slashes between them, in a line
    /// that is no sentence: the tags of a post, or the values of a setting.
    pub fn is_in_list_of_words(&self) -> bool {
        let line = [self.before, self.text, self.after].concat();
        let mut items = line.split([',', '/']).map(str::trim);
        items.clone().nth(2).is_some() && items.all(|item| !item.contains([' ', '。', '、']))
    }

    /// Whether it is a tag by its key, or all the text of a link whose address ends in it.
    pub fn is_tag(&self) -> bool {
        let (line, _) = around(self.document().source, self.source);
        let key = line.trim_start_matches(['-', '*', ' ']).split_once(':');
        key.is_some_and(|(key, _)| is_cue(key, "tag-keys"))
            || self.link().is_some_and(|(link, text)| {
                text == self.text
                    && link.target.trim_end_matches('/').rsplit('/').next() == Some(text)
            })
    }

    /// Whether it is listed with another word in lower case, or defined as the key of a list item.
    pub fn is_beside_other_value(&self) -> bool {
        let is_value = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_lowercase()) && !is_function_word(word)
        };
        let is_edge = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let is_listed = [" / ", ", "].iter().any(|mark| {
            let previous =
                self.before.strip_suffix(mark).and_then(|rest| rest.rsplit(is_edge).next());
            let next = self.after.strip_prefix(mark).and_then(|rest| rest.split(is_edge).next());
            let is_closed = self.after.is_empty()
                || self.after.starts_with([')', '）', ','])
                || self.after.starts_with(" /")
                || self.after.starts_with(" and ");
            previous.is_some_and(is_value) && is_closed
                || *mark == " / " && next.is_some_and(is_value)
        });
        let is_defined = [" ...", " …", " - ", " -- ", " – ", " — ", " : ", "："]
            .iter()
            .any(|mark| self.after.starts_with(mark));
        is_listed || self.before.is_empty() && is_defined
    }

    pub fn is_in_cell(&self) -> bool {
        self.block().is_some_and(|block| block.kind == BlockKind::TableCell)
    }

    /// Whether it is one of several items or cells in lower case, or under a column of identifiers.
    pub fn is_in_list_of_identifiers(&self) -> bool {
        let document = self.document();
        let is_identifier = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_lowercase()) && !text.trim_end().contains(' ')
        };
        if let Some((table, index)) = document.cell_at(self.source) {
            let text = |cell: &Span| document.source[*cell].trim_matches([' ', '`', '*']);
            return self.stands_alone()
                && (table.neighbours(index).any(|cell| is_identifier(text(cell)))
                    || is_cue(text(&table.cells[index % table.columns]), "identifier-columns"));
        }
        let Some(prose) = self.prose else { return false };
        let index = document.blocks.partition_point(|block| block.prose.end < prose.start);
        let neighbours = [index.wrapping_sub(1), index + 1];
        let mut items = neighbours.into_iter().filter_map(|at| document.blocks.get(at));
        let listed = [
            self.before.strip_suffix(", ").map(|rest| rest.rsplit([' ', '(']).next()),
            self.after.strip_prefix(", ").map(|rest| rest.split([',', ')']).next()),
        ];
        let [previous, next] = listed.map(|item| item.flatten().is_some_and(is_identifier));
        next && (previous || self.after.matches(", ").nth(1).is_some())
            || self.stands_alone()
                && items.any(|item| {
                    item.kind == BlockKind::ListItem && is_identifier(&document.prose[item.prose])
                })
    }
}

/// Whether `rest` starts with a whole noun of a list, or its plural.
fn is_called(rest: &str, list: &str) -> bool {
    after_cue(rest, list).is_some_and(|after| {
        !after.trim_start_matches('s').starts_with(|c: char| c.is_ascii_alphabetic())
    })
}

/// `1.2`, `v16`, `^4.0.0`
fn is_version(text: &str) -> bool {
    let number = text.trim_start_matches(['v', '^', '~']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < number.len()
        && (number.len() < text.len()
            || rest
                .strip_prefix('.')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())))
}

/// `-t`, or `--format` whose hyphens a blog engine has made a dash.
fn is_flag(word: &str) -> bool {
    word.strip_prefix(['-', '–', '—']).is_some_and(|name| name.starts_with(char::is_lowercase))
}

//! A team's regex: read when it loads, and compiled only when it is first run.

use std::sync::OnceLock;

use fancy_regex::Expr;

use super::javascript::{self, translate};
use crate::text::Span;

/// How many steps back one search may take. A regex without look-around takes none.
const BACKTRACK_LIMIT: usize = 1_000_000;

/// Where each group of a match lies. The first is the whole match.
pub type Groups = Vec<Option<Span>>;

/// Errors are in the words of the regex libraries.
#[derive(Debug)]
pub struct Expression {
    source: String,
    /// Every match holds one of these, in some ASCII case. Empty if nothing of the kind is known.
    pub literals: Vec<String>,
    group_names: Vec<(String, Vec<usize>)>,
    backtracks: bool,
    engine: OnceLock<Result<Engine, String>>,
}

#[derive(Debug)]
enum Engine {
    Linear(regex::Regex),
    Backtracking(Box<fancy_regex::Regex>),
}

impl Expression {
    /// `source` is in JavaScript's syntax.
    pub fn new(source: String) -> Result<Self, String> {
        let tree =
            Expr::parse_tree(&translate(&source, javascript::UNCHANGED)).map_err(|error| {
                match error {
                    fancy_regex::Error::ParseError(_, cause) => cause.to_string(),
                    other => other.to_string(),
                }
            })?;
        check_classes(&tree.expr)?;
        Ok(Self {
            source,
            literals: literals(&tree.expr),
            backtracks: tree.expr.has_descendant_or_self(needs_backtracking),
            group_names: tree.named_groups.into_iter().collect(),
            engine: OnceLock::new(),
        })
    }

    /// The matches in `text`, leaving out empty ones.
    pub fn matches(&self, text: &str) -> Result<Vec<Groups>, String> {
        let mut matches: Vec<Groups> = match self.engine.get_or_init(|| self.compile()) {
            Ok(Engine::Linear(regex)) => regex
                .captures_iter(text)
                .map(|groups| groups.iter().map(|group| Some(group?.range().into())).collect())
                .collect(),
            Ok(Engine::Backtracking(regex)) => regex
                .captures_iter(text)
                .map(|groups| Ok(groups?.iter().map(|group| Some(group?.range().into())).collect()))
                .collect::<fancy_regex::Result<_>>()
                .map_err(|error| error.to_string())?,
            Err(error) => return Err(error.clone()),
        };
        matches.retain(|groups| groups[0].is_some_and(|whole| !whole.is_empty()));
        Ok(matches)
    }

    /// Whether it matches somewhere in a short text. One that runs away does not.
    pub fn is_in(&self, word: &str) -> bool {
        let folded = word.to_ascii_lowercase();
        (self.literals.is_empty() || self.literals.iter().any(|literal| folded.contains(literal)))
            && self.matches(word).is_ok_and(|matches| !matches.is_empty())
    }

    /// Fills in `$1`, `${1}` and `${name}`. Any other `$` stays, as does that of a missing group.
    pub fn expand(&self, template: &str, text: &str, groups: &Groups) -> String {
        let mut pieces = template.split('$');
        let mut expanded = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match self.reference(piece).filter(|(group, _)| (1..groups.len()).contains(group)) {
                Some((group, rest)) => {
                    expanded.extend([groups[group].map_or("", |span| &text[span]), rest]);
                }
                None => expanded.extend(["$", piece]),
            }
        }
        expanded
    }

    /// The group that the text after a `$` names, and the rest of that text.
    fn reference<'a>(&self, piece: &'a str) -> Option<(usize, &'a str)> {
        let digits = piece.bytes().take(2).take_while(u8::is_ascii_digit).count();
        let braced = piece.strip_prefix(['{', '<']).and_then(|rest| rest.split_once(['}', '>']));
        let (name, rest) = braced.unwrap_or(piece.split_at(digits));
        let named = self.group_names.iter().find(|(known, _)| known == name);
        Some((named.map(|(_, groups)| groups[0]).or(name.parse().ok())?, rest))
    }

    fn compile(&self) -> Result<Engine, String> {
        if self.backtracks {
            fancy_regex::RegexBuilder::new(&translate(&self.source, javascript::BACKTRACKING))
                .backtrack_limit(BACKTRACK_LIMIT)
                .build()
                .map(|regex| Engine::Backtracking(Box::new(regex)))
                .map_err(|error| error.to_string())
        } else {
            let regex = regex::Regex::new(&translate(&self.source, javascript::LINEAR));
            regex.map(Engine::Linear).map_err(|error| error.to_string())
        }
    }
}

fn needs_backtracking(expr: &Expr) -> bool {
    matches!(expr, Expr::LookAround(..) | Expr::Backref { .. } | Expr::AtomicGroup(_))
}

/// The parser passes over the inside of a class, and the order of a count.
fn check_classes(expr: &Expr) -> Result<(), String> {
    match expr {
        Expr::Delegate { inner, .. } => match regex_syntax::parse(inner) {
            Err(regex_syntax::Error::Parse(error)) => Err(error.kind().to_string()),
            Err(regex_syntax::Error::Translate(error)) => Err(error.kind().to_string()),
            _ => Ok(()),
        },
        Expr::Repeat { lo, hi, .. } if lo > hi => {
            Err(regex_syntax::ast::ErrorKind::RepetitionCountInvalid.to_string())
        }
        _ => expr.children_iter().try_for_each(check_classes),
    }
}

/// Lower-case texts of which every match holds one, as long as can be found.
fn literals(expr: &Expr) -> Vec<String> {
    match expr {
        Expr::Literal { .. } => letter(expr).map(str::to_ascii_lowercase).into_iter().collect(),
        Expr::Group(inner) => literals(inner),
        Expr::Repeat { child, lo: 1.., .. } => literals(child),
        Expr::Alt(branches) => {
            let each: Vec<_> = branches.iter().map(literals).collect();
            if each.iter().any(Vec::is_empty) { Vec::new() } else { each.concat() }
        }
        Expr::Concat(parts) => parts
            .chunk_by(|a, b| letter(a).is_some() && letter(b).is_some())
            .map(|run| match run {
                [single] => literals(single),
                _ => vec![run.iter().filter_map(letter).collect::<String>().to_ascii_lowercase()],
            })
            .max_by_key(|literals| literals.iter().map(String::len).min())
            .unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// The text of a literal, unless it also matches in a case that ASCII does not have.
fn letter(expr: &Expr) -> Option<&str> {
    let Expr::Literal { val, casei } = expr else { return None };
    let is_cased = |c: char| !c.is_ascii() && (c.is_lowercase() || c.is_uppercase());
    (!*casei || !val.contains(is_cased)).then_some(val)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ATOMS: [&str; 34] = [
        "a",
        "B",
        "1",
        "サ",
        "ー",
        "é",
        " ",
        "-",
        ".",
        r"\.",
        r"\/",
        r"\d",
        r"\w",
        r"\W",
        r"\s",
        "[^]",
        "[a-z]",
        "[^ー]",
        r"[\w-]",
        "[&&a[]",
        "[+--]",
        "[~~-]",
        r"[\u30A1-\u30F6]",
        r"\u{30FC}",
        r"\x41",
        r"\uD842\uDFB7",
        r"\p{Script=Han}",
        "(a|サー)",
        "(?:B1|a)",
        "(1)",
        r"\{",
        "<",
        r"[\b]",
        "[]",
    ];
    const COUNTS: [&str; 8] = ["", "", "", "", "?", "+", "*?", "{1,2}"];
    const ASSERTIONS: [&str; 8] =
        [r"\b", r"\B", "^", "$", "(?!ー)", "(?=a)", "(?<!a)", r"(?<=\d+)"];

    fn random_regex(random: &mut fastrand::Rng) -> String {
        let piece = |_| match random.u8(..6) {
            0 => random.choice(ASSERTIONS).unwrap().to_owned(),
            _ => [random.choice(ATOMS).unwrap(), random.choice(COUNTS).unwrap()].concat(),
        };
        (0..3).map(piece).collect()
    }

    #[test]
    fn matches_as_a_javascript_engine_does() {
        let mut random = fastrand::Rng::with_seed(7);
        let letters: Vec<char> = "aaAbB11１サーーéÉ𠮷 -_./&[~{<,".chars().collect();
        let mut matched = 0;
        for _ in 0..400 {
            let source = random_regex(&mut random);
            let (ours, theirs) = if random.bool() { ("(?i)", "iu") } else { ("", "u") };
            let expression = Expression::new(format!("{ours}{source}")).expect(&source);
            let oracle = regress::Regex::with_flags(&source, theirs).expect(&source);
            let text: String = (0..120).map(|_| random.choice(&letters).unwrap()).collect();
            let expected = oracle.find_iter(&text).map(|found| Span::from(found.range));
            let expected: Vec<_> = expected.filter(|span| !span.is_empty()).map(Some).collect();
            let found: Vec<_> = expression.matches(&text).unwrap().iter().map(|g| g[0]).collect();
            assert_eq!(found, expected, "/{source}/{theirs} on {text}");
            assert_eq!(expression.is_in(&text), !found.is_empty(), "/{source}/{theirs} on {text}");
            matched += usize::from(!found.is_empty());
        }
        assert!(matched > 100, "only {matched} regexes matched anything");
    }
}

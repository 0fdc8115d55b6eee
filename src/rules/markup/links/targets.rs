//! Finds the file that a link's path leads to, in each way that a site may serve it.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::composed::Composed;
use super::nearest::{Guesser, is_slip};
use super::site::{Generator, Site, in_english};
use crate::document::Format;
use crate::files::{self, Files, Kind};
use crate::rules::Context;

/// What follows the address of a page in the name of its file.
const PAGE_ENDINGS: [&str; 11] = [
    ".md",
    ".mdx",
    ".markdown",
    ".html",
    "/index.md",
    "/_index.md",
    "/index.mdx",
    "/README.md",
    ".vue",
    ".astro",
    ".tsx",
];
/// Files that are written by hand, and never by a build.
const MEDIA: [&str; 12] =
    ["png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "mp4", "mov", "webm", "mp3", "pdf"];
/// A name that is this much longer or shorter is no near miss.
const MAX_LENGTH_GAP: usize = 10;
const DOMAINS: [&str; 7] = [".com", ".org", ".net", ".io", ".dev", ".jp", ".gov"];

#[derive(Clone)]
pub enum Destination {
    /// A file or folder that exists.
    Page(String),
    Missing {
        meant: Option<String>,
        /// Whether a build probably makes it.
        may_be_generated: bool,
    },
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Markdown,
    Media,
    /// A page by its address: no extension, or `.html`.
    Address,
    OtherFile,
}

impl Wanted {
    fn by(path: &str) -> Self {
        let extension = files::name_of(path).rsplit_once('.').map(|(_, extension)| extension);
        let is = |known: &str| extension.is_some_and(|found| found.eq_ignore_ascii_case(known));
        match extension {
            None => Wanted::Address,
            _ if Format::of(path).is_some() => Wanted::Markdown,
            _ if MEDIA.into_iter().any(is) => Wanted::Media,
            Some(extension) if !is("html") && extension.starts_with(char::is_alphabetic) => {
                Wanted::OtherFile
            }
            _ => Wanted::Address,
        }
    }
}

pub struct Resolver<'a> {
    context: &'a Context<'a>,
    files: Composed<'a>,
    guesser: &'a Guesser,
    site: OnceCell<Site>,
    listings: FxHashMap<String, Vec<String>>,
    known: FxHashMap<String, Destination>,
}

impl<'a> Resolver<'a> {
    pub fn new(context: &'a Context<'a>, guesser: &'a Guesser) -> Self {
        Self {
            context,
            files: Composed(context.files),
            guesser,
            site: OnceCell::new(),
            listings: FxHashMap::default(),
            known: FxHashMap::default(),
        }
    }

    pub fn resolve(&mut self, path: &str) -> Destination {
        if path.is_empty() {
            return Destination::Page(self.context.path.to_owned());
        }
        if let Some(known) = self.known.get(path) {
            return known.clone();
        }
        let destination = self.search(path);
        self.known.insert(path.to_owned(), destination.clone());
        destination
    }

    fn search(&mut self, path: &str) -> Destination {
        let (page, wanted) = (self.context.path, Wanted::by(path));
        let direct = files::resolve(files::folder_of(page), path);
        if let Some(found) = direct.as_deref().and_then(|direct| self.find(direct, wanted)) {
            return Destination::Page(found);
        }
        let is_absolute = path.starts_with('/');
        // Text from standard input or an unsaved buffer has no folder.
        if (direct.is_none() && !is_absolute)
            || page == "-"
            || self.files.kind(files::folder_of(page)).is_none()
        {
            return Destination::Unknown;
        }
        if lacks_scheme(path) {
            return Destination::Missing {
                meant: Some(format!("https://{path}")),
                may_be_generated: false,
            };
        }
        let places = self.other_places(path, wanted);
        if let Some(found) = places.iter().find_map(|place| self.find(place, wanted)) {
            // With several roots, the page that was found may not be the one that is served.
            return if is_absolute { Destination::Page(found) } else { Destination::Unknown };
        }
        let places: Vec<String> = direct.into_iter().chain(places).collect();
        if places.iter().any(|place| {
            self.is_in_default_language(place, wanted) || self.has_numbered_file(place)
        }) {
            return Destination::Unknown;
        }
        let meant = places.iter().find_map(|place| self.near_miss(path, place, wanted));
        match self.is_certain(path, wanted, &places)
            || (meant.is_some() && wanted != Wanted::OtherFile)
        {
            true => {
                let may_be_generated = meant.is_none()
                    && wanted == Wanted::Markdown
                    && places.first().is_some_and(|place| self.may_be_generated(place));
                Destination::Missing { meant, may_be_generated }
            }
            false => Destination::Unknown,
        }
    }

    pub fn site(&self) -> &Site {
        self.site.get_or_init(|| Site::of(self.context))
    }

    /// The file at `place`, or the page whose address it is.
    fn find(&self, place: &str, wanted: Wanted) -> Option<String> {
        let files = self.files;
        let kind = files.kind(place);
        if kind == Some(Kind::File) || wanted != Wanted::Address {
            return kind.map(|_| place.to_owned());
        }
        let stem = place.strip_suffix(".html").unwrap_or(place);
        let stem = stem.strip_suffix("/index").unwrap_or(stem);
        if kind.is_none() && files.kind(files::folder_of(stem)).is_none() {
            return None;
        }
        let has_folder = kind.is_some() || (stem != place && files.kind(stem).is_some());
        let endings = PAGE_ENDINGS.iter().filter(|ending| has_folder || !ending.starts_with('/'));
        let mut pages =
            endings.map(|ending| [stem, ending].concat().trim_start_matches('/').to_owned());
        pages.find(|page| files.kind(page).is_some()).or(kind.map(|_| place.to_owned()))
    }

    /// A whole tree of pages is absent, or a folder's README stands for its index or its own name.
    fn may_be_generated(&self, place: &str) -> bool {
        let (files, folder) = (self.files, files::folder_of(place));
        let is_readme = |name: &String| name.eq_ignore_ascii_case("readme.md");
        files.kind(files::folder_of(folder)).is_none()
            || place.ends_with("/index.md") && files.list(folder).iter().any(is_readme)
            || self.site().generator.is_routed()
                && place
                    .strip_suffix(".md")
                    .is_some_and(|stem| files.list(stem).iter().any(is_readme))
    }

    /// Nuxt drops the number that orders a file: `2.setup.md` is `setup`.
    fn has_numbered_file(&mut self, place: &str) -> bool {
        let (files, folder) = (self.files, files::folder_of(place));
        let is_routed = self.site().generator.is_routed();
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| files.list(folder));
        let is_numbered = |name: &String| {
            let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
            rest.len() < name.len() && rest.strip_prefix('.') == Some(files::name_of(place))
        };
        is_routed && listing.iter().any(is_numbered)
    }

    /// Whether a translated site falls back on the English file for one that is missing.
    fn is_in_default_language(&self, place: &str, wanted: Wanted) -> bool {
        self.site().generator != Generator::None
            && in_english(place).is_some_and(|path| self.find(&path, wanted).is_some())
    }

    /// Where else a site may look for a path.
    fn other_places(&self, path: &str, wanted: Wanted) -> Vec<String> {
        let page = self.context.path;
        let from_roots = |path: &str| -> Vec<String> {
            let Some(path) = files::resolve("", path) else { return Vec::new() };
            self.site().roots.iter().map(|root| files::join(root, &path)).collect()
        };
        if path.starts_with('/') {
            return from_roots(path.trim_start_matches('/'));
        }
        let generator = self.site().generator;
        let mut places: Vec<String> = Vec::new();
        let is_built = generator != Generator::None || self.context.document.front_matter.is_some();
        if wanted == Wanted::Address || (wanted != Wanted::Markdown && is_built) {
            // `guide/setup.md` is served as `guide/setup/`, one level further down.
            places
                .extend(files::resolve(page.rsplit_once('.').map_or(page, |(stem, _)| stem), path));
        }
        if generator.is_routed() {
            places.append(&mut from_roots(path.trim_start_matches("../")));
        }
        places
    }

    /// Whether a path that leads to no file is broken even without a near miss.
    fn is_certain(&self, path: &str, wanted: Wanted, places: &[String]) -> bool {
        let has_folder = |place: &String| self.files.kind(files::folder_of(place)).is_some();
        let is_absolute = path.starts_with('/');
        match (wanted, self.site().generator) {
            (_, Generator::Vault) if !path.contains('/') => false,
            (Wanted::Media, Generator::Zenn) if path.starts_with("/images/") => true,
            (Wanted::Markdown | Wanted::Media, _) if is_absolute => {
                path[1..].contains('/') && places.iter().any(has_folder)
            }
            // `../../issues` and the like are pages of GitHub, and `../std/` is a book's neighbour.
            _ if path.starts_with("..")
                && (wanted == Wanted::Address
                    || path.contains("../tree/")
                    || path.contains("../blob/")) =>
            {
                false
            }
            (Wanted::Markdown | Wanted::Media, _) => true,
            _ if is_absolute => false,
            // Qiita and Zenn serve each article under its id.
            (Wanted::Address, _)
                if path.len() >= 14 && path.bytes().all(|byte| byte.is_ascii_hexdigit()) =>
            {
                false
            }
            (Wanted::OtherFile, generator) => !generator.is_routed(),
            (Wanted::Address, Generator::Mirror) => {
                path != "print.html" && places.iter().any(has_folder)
            }
            (Wanted::Address, Generator::None) => {
                !path.ends_with(".html") && self.context.document.front_matter.is_none()
            }
            (Wanted::Address, _) => false,
        }
    }

    /// `path` with its last name replaced by a similar one that exists at `place`.
    fn near_miss(&mut self, path: &str, place: &str, wanted: Wanted) -> Option<String> {
        let (folder, name) = (files::folder_of(place), files::name_of(place));
        let files = self.files;
        let listing = self.listings.entry(folder.to_owned()).or_insert_with(|| files.list(folder));
        let (stem, extension) = match name.rsplit_once('.') {
            Some((stem, _)) if wanted != Wanted::Address || name.ends_with(".html") => {
                (stem, &name[stem.len()..])
            }
            _ => (name, ""),
        };
        let is_alike = |other: &&String| {
            other.len().abs_diff(name.len()) <= MAX_LENGTH_GAP
                && match wanted {
                    Wanted::Address => {
                        matches!(Wanted::by(other), Wanted::Address | Wanted::Markdown)
                    }
                    _ => Wanted::by(other) == wanted,
                }
        };
        let stem_of =
            |name: &'_ str| name.rsplit_once('.').map_or(name.len(), |(stem, _)| stem.len());
        let digits = |text: &str| text.replace(|c: char| !c.is_ascii_digit(), "");
        let stems = listing.iter().filter(is_alike).map(|other| &other[..stem_of(other)]);
        // Another number is another chapter or figure, not a near miss.
        let near = self.guesser.nearest(stem, stems).filter(|near| digits(near) == digits(stem))?;
        let file =
            listing.iter().filter(is_alike).find(|other| &other[..stem_of(other)] == near)?;
        let right = match wanted {
            // An address may differ from its file in case, or be an old name that the page answers to.
            Wanted::Address
                if near.trim_start_matches('_').eq_ignore_ascii_case(stem)
                    || !is_slip(near, stem) =>
            {
                return None;
            }
            Wanted::Address if answers_to(&files, &files::join(folder, file), stem) => return None,
            Wanted::Address => [near, extension].concat(),
            _ => file.clone(),
        };
        let at = path.rfind(name)?;
        Some([&path[..at], &right, &path[at + name.len()..]].concat())
    }
}

/// Whether the front matter of a page mentions a name, as an alias or a slug does.
fn answers_to(files: &dyn Files, page: &str, name: &str) -> bool {
    let text = files.read(page).ok().flatten().unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    let front_matter = text.get(3..).and_then(|rest| rest.split(&text[..3]).next());
    text.starts_with(['-', '+'])
        && front_matter.is_some_and(|front| {
            front
                .split(|c: char| !c.is_alphanumeric() && !"-_".contains(c))
                .any(|word| word == name)
        })
}

/// `www.example.com/page`
fn lacks_scheme(path: &str) -> bool {
    let first = path.split('/').next().unwrap_or_default();
    !first.contains('@')
        && (first.starts_with("www.") || DOMAINS.iter().any(|domain| first.ends_with(domain)))
}

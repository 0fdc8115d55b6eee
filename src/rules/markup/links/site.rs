//! Which site generator builds a page, told by the files above it.

use crate::document::Format;
use crate::embedded_table;
use crate::files::{self, Files};
use crate::text::Table;

/// The settings files of site generators.
static MARKERS: Table = embedded_table!("site-markers");

#[derive(Clone, Copy, PartialEq)]
pub enum Generator {
    /// GitHub and editors show the files as they are.
    None,
    /// MkDocs and mdBook: the site has the shape of the folder.
    Mirror,
    Zenn,
    /// Pages can be given any address, and files come from several folders.
    Routed,
}

/// The folders of a site, or of a repository, whose contents are served from `/`.
const PUBLIC_FOLDERS: [&str; 13] = [
    "",
    "static",
    "public",
    "docs",
    "content",
    "src",
    "assets",
    "source",
    "pages",
    "content/en",
    "src/pages",
    "src/content",
    "src/content/docs",
];

pub struct Site {
    pub generator: Generator,
    /// The folders that `/` may stand for.
    pub roots: Vec<String>,
}

impl Site {
    pub fn of(files: &dyn Files, page: &str) -> Self {
        let listings: Vec<(&str, Vec<String>)> =
            ancestors(page).map(|folder| (folder, files.list(folder))).collect();
        let found = listings
            .iter()
            .find_map(|(folder, names)| Some((*folder, generator(folder, names, page)?)));
        let (top, generator) = found.unwrap_or(("", Generator::None));
        // Docusaurus often lives beside the pages, in `website/`.
        let beside =
            listings.iter().filter(|(_, names)| names.iter().any(|name| name == "website"));
        let websites: Vec<String> =
            beside.map(|(folder, _)| files::join(folder, "website")).collect();
        let has_website = websites.iter().any(|folder| {
            files.list(folder).iter().any(|name| name.starts_with("docusaurus.config."))
        });
        let generator = if generator == Generator::None && has_website && page.contains("docs/") {
            Generator::Routed
        } else {
            generator
        };
        let tops = [top].into_iter().chain(websites.iter().map(String::as_str));
        let public = tops.flat_map(|top| {
            PUBLIC_FOLDERS.iter().filter_map(move |name| files::resolve(top, name))
        });
        let mut roots: Vec<String> = public
            .filter(|root| files.kind(root).is_some())
            .chain(ancestors(page).map(str::to_owned))
            .collect();
        roots.sort_unstable();
        roots.dedup();
        Self { generator, roots }
    }
}

/// The folders above a path, the nearest first.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(files::folder_of(path)), |folder| {
        (!folder.is_empty()).then(|| files::folder_of(folder))
    })
}

/// The generator that one of the `names` in `folder` configures, if it builds `page`.
fn generator(folder: &str, names: &[String], page: &str) -> Option<Generator> {
    let below = page[folder.len()..].trim_start_matches('/');
    let by_name = |name: &String| {
        let (generator, pages) = MARKERS
            .get(
                name.rsplit_once('.')
                    .filter(|(stem, _)| !stem.is_empty())
                    .map_or(name, |(stem, _)| stem),
            )?
            .split_once(' ')?;
        let builds = Format::of(name).is_none()
            && (pages == "*" || pages.split(' ').any(|start| below.starts_with(start)));
        builds.then_some(if generator == "mirror" { Generator::Mirror } else { Generator::Routed })
    };
    let is_zenn =
        folder.is_empty() && (below.starts_with("articles/") || below.starts_with("books/"));
    names.iter().find_map(by_name).or(is_zenn.then_some(Generator::Zenn))
}

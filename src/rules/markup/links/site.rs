//! Which site generator builds a page, told by the files above it.

use crate::document::{Document, Format, Link, LinkKind};
use crate::embedded_table;
use crate::files::{self, Files};
use crate::place::is_locale;
use crate::rules::Context;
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
    /// Sphinx with MyST: routed, and `#label` may be defined on any page.
    Sphinx,
    /// Obsidian finds a file by its name, in any folder.
    Vault,
    /// Pages can be given any address, and files come from several folders.
    Routed,
}

/// The folders of a site, or of a repository, whose contents are served from `/`.
const PUBLIC_FOLDERS: [&str; 12] = [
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
    /// Whether its parser is laxer than CommonMark about where emphasis may open and close.
    pub has_lax_emphasis: bool,
    /// The folders that `/` may stand for.
    pub roots: Vec<String>,
}

impl Generator {
    /// Whether a page's address may be unlike the path of its file.
    pub fn is_routed(self) -> bool {
        matches!(self, Generator::Routed | Generator::Sphinx | Generator::Vault)
    }
}

impl Site {
    pub fn of(context: &Context) -> Self {
        let (files, page) = (context.files, context.path);
        let configured_for = |page: &str| {
            ancestors(page)
                .find_map(|folder| Some((folder.to_owned(), generator(files, folder, page)?)))
        };
        // A translation is often built with the settings that lie beside the English pages.
        let configured = configured_for(page).or_else(|| configured_for(&in_english(page)?));
        let (top, configured) = configured.unzip();
        let (configured, has_lax_emphasis) = configured.unzip();
        let website = website_beside(files, page);
        let is_routed = website.is_some() || names_its_address(context.document);
        let embeds = |link: &Link| {
            link.kind == LinkKind::Wiki
                && context.document.source[..link.source.start].ends_with('!')
        };
        let generator = configured.unwrap_or(match () {
            () if context.document.links.iter().any(embeds) => Generator::Vault,
            () if is_routed => Generator::Routed,
            () => Generator::None,
        });

        let tops = [top.as_deref().unwrap_or_default()].into_iter().chain(website.as_deref());
        let public = tops.flat_map(|top| PUBLIC_FOLDERS.map(|name| files::join(top, name)));
        let mut roots: Vec<String> = public
            .filter(|root| files.kind(root).is_some())
            .chain(website.clone())
            .chain(ancestors(page).map(str::to_owned))
            .collect();
        roots.sort_unstable();
        roots.dedup();
        Self { generator, has_lax_emphasis: has_lax_emphasis == Some(true), roots }
    }
}

/// The path with `en` for its locale folder, if it has one.
pub fn in_english(path: &str) -> Option<String> {
    let is_translated = |name: &&str| {
        *name == "ja" || is_locale(name, "locales") || is_locale(name, "ambiguous-locales")
    };
    let mut folders: Vec<&str> = path.split('/').collect();
    let at = folders.iter().position(is_translated)?;
    folders[at] = "en";
    Some(folders.join("/"))
}

/// Docusaurus often lives in `website/`, beside the `docs/` that it serves.
fn website_beside(files: &dyn Files, page: &str) -> Option<String> {
    let docs = ancestors(page).find(|folder| files::name_of(folder) == "docs")?;
    let website = files::join(files::folder_of(docs), "website");
    files
        .list(&website)
        .iter()
        .any(|name| name.starts_with("docusaurus.config."))
        .then_some(website)
}

/// Front matter that only a site generator reads.
fn names_its_address(document: &Document) -> bool {
    let keys = ["permalink", "url", "slug", "layout"];
    document
        .front_matter
        .as_ref()
        .is_some_and(|front| keys.iter().any(|key| front.get(key).is_some()))
}

/// Whether MkDocs adds a shared file, usually of link definitions, to the end of this page.
pub fn appends_to(files: &dyn Files, page: &str) -> bool {
    let settings = ancestors(page)
        .map(|folder| files::join(folder, "mkdocs.yml"))
        .find(|path| files.kind(path).is_some());
    let text = settings.and_then(|path| files.read(&path).ok().flatten());
    text.is_some_and(|text| memchr::memmem::find(&text, b"auto_append").is_some())
}

/// The folders above a path, from the nearest to the root.
fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    files::ancestors(files::folder_of(path)).chain([""])
}

/// The generator that a file in `folder` configures, if it builds `page`, and whether
/// its emphasis is lax.
fn generator(files: &dyn Files, folder: &str, page: &str) -> Option<(Generator, bool)> {
    let below = page[folder.len()..].trim_start_matches('/');
    let by_name = |name: &String| {
        let stem = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty());
        let by_stem = || MARKERS.get(stem?.0).filter(|_| Format::of(name).is_none());
        let (kind, rest) = MARKERS.get(name).or_else(by_stem)?.split_once(' ')?;
        let (emphasis, pages) = rest.split_once(' ')?;
        let builds = pages == "*" || pages.split(' ').any(|start| below.starts_with(start));
        let generator = match kind {
            "mirror" => Generator::Mirror,
            "sphinx" => Generator::Sphinx,
            "vault" => Generator::Vault,
            _ => Generator::Routed,
        };
        builds.then_some((generator, emphasis == "lax"))
    };
    let is_zenn =
        folder.is_empty() && (below.starts_with("articles/") || below.starts_with("books/"));
    let names = files.list(folder);
    let docsify = || {
        names.iter().find(|name| *name == "index.html")?;
        let text = files.read(&files::join(folder, "index.html")).ok()??;
        memchr::memmem::find(&text, b"$docsify").map(|_| (Generator::Routed, false))
    };
    names.iter().find_map(by_name).or_else(docsify).or(is_zenn.then_some((Generator::Zenn, false)))
}

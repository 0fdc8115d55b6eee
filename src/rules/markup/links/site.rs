//! Which site generator builds a page, told by the files above it.

use crate::files::{self, Files};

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
            .find_map(|(folder, names)| Some((*folder, generator(files, folder, names, page)?)));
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
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(files::folder_of(path)), |folder| {
        (!folder.is_empty()).then(|| files::folder_of(folder))
    })
}

fn generator(files: &dyn Files, folder: &str, names: &[String], page: &str) -> Option<Generator> {
    let below = page[folder.len()..].trim_start_matches('/');
    let by_name = |name: &String| match name.split_once('.').map_or(name.as_str(), |(stem, _)| stem)
    {
        _ if name == "mkdocs.yml" || name == "mkdocs.yaml" || name == "book.toml" => {
            below.contains('/').then_some(Generator::Mirror)
        }
        "_config" | "_posts" => Some(Generator::Routed),
        _ if name == ".vitepress"
            || name == ".vuepress"
            || name == "conf.py"
            || name == ".eleventy.js" =>
        {
            Some(Generator::Routed)
        }
        "hugo" | "config" => below.starts_with("content").then_some(Generator::Routed),
        "docusaurus" | "astro" | "next" | "nuxt" | "gatsby-config" | "eleventy" | "svelte" => {
            below.contains('/').then_some(Generator::Routed)
        }
        _ => None,
    };
    let is_zenn = || {
        (below.starts_with("articles/") || below.starts_with("books/"))
            && folder.is_empty()
            && files.kind("_config.yml").is_none()
    };
    names.iter().find_map(by_name).or_else(|| is_zenn().then_some(Generator::Zenn))
}

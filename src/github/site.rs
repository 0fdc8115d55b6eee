//! Which GitHub and which repository we talk to, from the environment or the git remote.

use reqwest::Url;

use super::encode;
use crate::http::variable;
use crate::message::{self, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub owner: String,
    pub name: String,
    pub(super) api: Url,
    pub(super) graphql: Url,
    /// Where people browse, without a closing slash.
    server: String,
    run: Option<String>,
}

impl Site {
    /// `remote` gives the URL of the git remote. It is asked only without `GITHUB_REPOSITORY`.
    pub fn from_environment(remote: impl FnOnce() -> Option<String>) -> Result<Self> {
        Self::new(variable, remote)
    }

    fn new(
        variable: impl Fn(&str) -> Option<String>,
        remote: impl FnOnce() -> Option<String>,
    ) -> Result<Self> {
        // The remote names the repository only. Its host must not decide where the token goes.
        let repository = variable("GITHUB_REPOSITORY").or_else(remote).unwrap_or_default();
        let (owner, name) =
            owner_and_name(&repository).ok_or_else(message::github_no_repository)?;
        let url = |name: &str, default: &str| {
            let text = variable(name).unwrap_or_else(|| default.to_owned());
            Url::parse(text.trim_end_matches('/'))
                .ok()
                .filter(|url| matches!(url.scheme(), "http" | "https"))
                .ok_or_else(|| message::github_bad_url(name))
        };
        let api = url("GITHUB_API_URL", "https://api.github.com")?;
        let root = api.as_str().trim_end_matches('/').trim_end_matches("/v3");
        let graphql = url("GITHUB_GRAPHQL_URL", &format!("{root}/graphql"))?;
        let web = api.origin().ascii_serialization().replacen("://api.", "://", 1);
        let server = url("GITHUB_SERVER_URL", &web)?.as_str().trim_end_matches('/').to_owned();
        Ok(Self { owner, name, api, graphql, server, run: variable("GITHUB_RUN_ID") })
    }

    /// `owner/name`.
    pub fn repository(&self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    /// A page of the repository, such as `tree/main`. `page` is percent-encoded here.
    pub fn web_url(&self, page: &str) -> String {
        format!("{}/{}/{}", self.server, self.repository(), encode(page))
    }

    /// The workflow run that we are part of.
    pub fn job_url(&self) -> Option<String> {
        self.run.as_ref().map(|run| self.web_url(&format!("actions/runs/{run}")))
    }
}

/// The last two parts of `owner/name`, `git@host:owner/name.git` or `https://host/owner/name`.
fn owner_and_name(repository: &str) -> Option<(String, String)> {
    let path = repository.trim().trim_end_matches('/');
    let mut parts = path.strip_suffix(".git").unwrap_or(path).rsplit(['/', ':']);
    let (name, owner) = (parts.next()?, parts.next()?);
    let valid = |part: &str| {
        !part.trim_matches('.').is_empty()
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    (valid(owner) && valid(name)).then(|| (owner.to_owned(), name.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(api: Option<&str>, remote: &str) -> Result<Site> {
        let variable = |name: &str| api.filter(|_| name == "GITHUB_API_URL").map(String::from);
        Site::new(variable, || Some(remote.to_owned()))
    }

    #[test]
    fn finds_graphql_and_the_web_beside_each_kind_of_api() {
        for (api, graphql, web) in [
            (None, "https://api.github.com/graphql", "https://github.com"),
            (Some("https://git.test/api/v3/"), "https://git.test/api/graphql", "https://git.test"),
            (Some("https://api.a.ghe.com"), "https://api.a.ghe.com/graphql", "https://a.ghe.com"),
        ] {
            let site = site(api, "acme/docs").unwrap();
            assert_eq!((site.graphql.as_str(), site.server.as_str()), (graphql, web));
        }
    }

    #[test]
    fn takes_only_the_repository_from_a_remote() {
        for remote in ["git@git.test:acme/docs.git", "https://me:key@git.test/acme/docs/\n"] {
            assert_eq!(site(None, remote), site(None, "acme/docs"));
        }
        assert!(site(None, "../docs").is_err());
    }
}

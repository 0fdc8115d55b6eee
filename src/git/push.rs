//! Which commits of a push the remote has already.

use super::Repository;
use crate::message::Result;

pub struct Push {
    /// Its name, or its address if it has none.
    pub remote: String,
    pub url: Option<String>,
    pub refs: Vec<PushedRef>,
}

/// A branch or tag that a push creates or moves.
pub struct PushedRef {
    /// Its full name on the remote. The local name is not published.
    pub name: String,
    pub new: String,
    /// What it is on the remote now.
    pub old: Option<String>,
}

impl Repository {
    /// Arguments for `git log --not` that stand for what the remote has.
    pub fn published(&self, push: &Push) -> Vec<String> {
        let olds = push.refs.iter().filter_map(|pushed| self.commit(pushed.old.as_ref()?).ok());
        let tracked = self.tracks_destination(push).then(|| format!("--remotes={}", push.remote));
        olds.chain(tracked).collect()
    }

    /// The newest published commits that `tip` builds on.
    pub fn published_parents(&self, tip: &str, push: &Push) -> Result<Vec<String>> {
        let published = self.published(push);
        let mut arguments = vec!["rev-list", "--boundary", tip, "--not"];
        arguments.extend(published.iter().map(String::as_str));
        let listed = self.text(&arguments)?;
        let boundary: Vec<&str> = listed.lines().filter_map(|it| it.strip_prefix('-')).collect();
        match boundary[..] {
            _ if listed.is_empty() => Ok(vec![self.commit(tip)?]),
            [] => Ok(vec![self.empty_tree()?]),
            _ => {
                let newest =
                    self.text(&[&["merge-base", "--independent"], &boundary[..]].concat())?;
                Ok(newest.lines().map(str::to_owned).collect())
            }
        }
    }

    /// False after `git remote set-url`, or for a mirror: the remote-tracking branches then
    /// describe another repository, which shows in that this one lacks their main branch.
    fn tracks_destination(&self, push: &Push) -> bool {
        let prefix = format!("refs/remotes/{}/", push.remote);
        let main = ["HEAD", "main", "master"].into_iter().find_map(|name| {
            let full = self.text(&[
                "rev-parse",
                "--verify",
                "--symbolic-full-name",
                &format!("{prefix}{name}"),
            ]);
            Some(format!("refs/heads/{}", full.ok()?.strip_prefix(&prefix)?))
        });
        let is_known =
            |pushed: &PushedRef| pushed.old.as_ref().is_some_and(|old| self.commit(old).is_ok());
        match (
            push.refs.iter().find(|pushed| Some(&pushed.name) == main.as_ref()),
            &main,
            &push.url,
        ) {
            (Some(pushed), ..) => is_known(pushed),
            _ if push.refs.iter().any(is_known) => true,
            // Only for new refs does git tell the hook nothing of the destination.
            (None, Some(main), Some(url)) => {
                let mut command = self.command(&["ls-remote", "--end-of-options", url, main]);
                super::output(command.env("GIT_TERMINAL_PROMPT", "0"), "ls-remote")
                    .map_or(true, |it| !it.is_empty())
            }
            _ => true,
        }
    }
}

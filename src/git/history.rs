//! Lists commits with their messages and files, and reads the messages of tags.

use super::changes::RAW;
use super::{Repository, Version, fields};
use crate::diff::FileChange;
use crate::message::Result;

pub struct Commit {
    pub id: String,
    pub message: String,
    parents: Vec<String>,
    /// Of a commit that is no merge.
    pub files: Vec<FileChange>,
    /// Of a merge: the paths that differ from all its parents.
    merged_paths: Vec<String>,
}

impl Repository {
    /// The commits that `git log` lists for these arguments, the oldest first.
    pub fn commits(&self, revisions: &[&str]) -> Result<Vec<Commit>> {
        let plain = ["--no-show-signature", "--no-notes", "--no-color", "--encoding=UTF-8"];
        let format = ["--reverse", "--root", "-c", "--format=%H %P%n%B"];
        let output =
            self.bytes(&[&["log"][..], &RAW, &plain, &format, revisions, &["--"]].concat())?;
        let (mut commits, mut fields) = (Vec::<Commit>::new(), fields(&output));
        while let Some(field) = fields.next() {
            match (field.trim_ascii_start(), commits.last_mut()) {
                ([], _) => {}
                ([b':', b':', ..], Some(merge)) => merge
                    .merged_paths
                    .extend(fields.next().map(|it| String::from_utf8_lossy(it).into())),
                (header @ [b':', ..], Some(commit)) => {
                    commit.files.extend(self.raw_change(header, &mut fields, false))
                }
                (text, _) => commits.push(Commit::parse(&String::from_utf8_lossy(text))),
            }
        }
        Ok(commits)
    }

    /// What a commit changes, once for each of its parents.
    pub fn changes_of(&self, commit: &Commit) -> Result<Vec<Vec<FileChange>>> {
        if commit.merged_paths.is_empty() {
            return Ok(vec![commit.files.clone()]);
        }
        let against = |parent: &String| {
            let mut files = self.changes(Some(parent), &Version::Commit(commit.id.clone()))?;
            files.retain(|file| commit.merged_paths.iter().any(|path| path == file.path()));
            Ok(files)
        };
        commit.parents.iter().map(against).collect()
    }

    /// The names and messages of an annotated tag and of those that it tags, and a tagged blob.
    pub fn tag_text(&self, id: &str) -> String {
        let (mut text, mut id) = (String::new(), id.to_owned());
        while self.text(&["cat-file", "-t", &id]).is_ok_and(|kind| kind == "tag") {
            let tag = self.text(&["cat-file", "tag", &id]).unwrap_or_default();
            let (headers, message) = tag.split_once("\n\n").unwrap_or((&tag, ""));
            let header =
                |name| headers.lines().find_map(|it| it.strip_prefix(name)).unwrap_or_default();
            text += &format!("{}\n\n{message}\n\n", header("tag "));
            id = header("object ").to_owned();
        }
        text + &self.text(&["cat-file", "blob", &id]).unwrap_or_default()
    }

    pub fn is_blob(&self, id: &str) -> bool {
        self.text(&["cat-file", "-e", &format!("{id}^{{blob}}")]).is_ok()
    }

    /// What git will keep of a message that was written in an editor.
    pub fn without_comments(&self, message: &str) -> String {
        const SCISSORS: &str = " ------------------------ >8 ------------------------";
        let setting = self.text(&["config", "--get-regexp", r"^core\.comment(char|string)$"]);
        let setting = setting.unwrap_or_default();
        let mark = setting.lines().last().and_then(|line| line.split_once(' ')).map(|it| it.1);
        let mark = mark.filter(|&mark| mark != "auto").unwrap_or("#");
        let cleanup = self.text(&["config", "commit.cleanup"]).unwrap_or_default();
        let strips = !["verbatim", "whitespace", "scissors"].contains(&cleanup.as_str());
        let lines = message.lines().take_while(|line| line.strip_prefix(mark) != Some(SCISSORS));
        // Blank lines keep the numbers of the others.
        lines
            .flat_map(|line| [if strips && line.starts_with(mark) { "" } else { line }, "\n"])
            .collect()
    }
}

impl Commit {
    fn parse(text: &str) -> Self {
        let (ids, message) = text.split_once('\n').unwrap_or((text, ""));
        let mut ids = ids.split_whitespace().map(str::to_owned);
        Self {
            id: ids.next().unwrap_or_default(),
            parents: ids.collect(),
            message: message.to_owned(),
            files: Vec::new(),
            merged_paths: Vec::new(),
        }
    }
}

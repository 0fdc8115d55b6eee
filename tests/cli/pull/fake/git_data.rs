//! Contents, trees, commits and branches.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::{Call, REPOSITORY, Reply, Repository, State};

pub(super) fn route(state: &mut State, call: &Call) -> Option<Reply> {
    let git = &state.git;
    Some(match (call.method.as_str(), &call.segments()[..]) {
        ("GET", [""]) => Reply::ok(repository(REPOSITORY)),
        ("GET", ["contents", path @ ..]) => {
            let revision = call.query.get("ref").map_or("main", String::as_str);
            Reply::ok(contents(git, revision, &path.join("/"))?)
        }
        ("GET", ["compare", range]) => {
            let (base, head) = range.split_once("...")?;
            Reply::ok(
                json!({ "merge_base_commit": { "sha": git.run(&["merge-base", base, head])? } }),
            )
        }
        ("GET", ["git", "blobs", sha]) => Reply::ok(blob(git, sha)?),
        ("GET", ["git", "trees", ..]) => {
            let tree =
                &*call.last_segment().filter(|tree| call.path == format!("git/trees/{tree}"))?;
            let depth: &[&str] = if call.query.contains_key("recursive") { &["-rt"] } else { &[] };
            Reply::ok(
                json!({ "tree": entries(git, &[depth, &[tree]].concat())?, "truncated": false }),
            )
        }
        ("GET", ["git", "commits", sha]) => Reply::ok(commit(git, sha)?),
        ("GET", ["git", "ref", "heads", branch @ ..]) => reference(200, git, &branch.join("/"))?,
        ("POST", ["git", "blobs"]) => {
            created(write_blob(git, &BASE64_STANDARD.decode(call.text("content")).ok()?))
        }
        ("POST", ["git", "trees"]) => created(write_tree(git, call)),
        ("POST", ["git", "commits"]) => created(write_commit(git, call)),
        ("POST", ["git", "refs"]) => {
            let branch = call.text("ref").strip_prefix("refs/heads/")?;
            match git.tip(branch) {
                Some(_) => Reply::error(422, "Reference already exists"),
                None => move_branch(201, git, branch, call.text("sha")),
            }
        }
        ("DELETE", ["git", "refs", "heads", branch @ ..]) => {
            git.run(&["update-ref", "-d", &format!("refs/heads/{}", branch.join("/"))])?;
            Reply::new(204, Value::Null)
        }
        ("PATCH", ["git", "refs", "heads", branch @ ..]) => {
            let (branch, sha) = (branch.join("/"), call.text("sha"));
            let forward = git.run(&["merge-base", "--is-ancestor", &git.tip(&branch)?, sha]);
            if forward.is_none() && call.body["force"] != true {
                return Some(Reply::error(422, "Update is not a fast forward"));
            }
            move_branch(200, git, &branch, sha)
        }
        _ => return None,
    })
}

pub(super) fn repository(name: &str) -> Value {
    json!({ "full_name": name, "default_branch": "main" })
}

fn entries(git: &Repository, arguments: &[&str]) -> Option<Vec<Value>> {
    let listing = git.run(&[&["ls-tree", "-z", "-l"], arguments].concat())?;
    let entry = |line: &str| {
        let (facts, path) = line.split_once('\t').unwrap();
        let facts: Vec<&str> = facts.split_whitespace().collect();
        let size = facts[3].parse::<u64>().ok();
        json!({ "path": path, "name": path, "mode": facts[0], "type": facts[1], "sha": facts[2], "size": size })
    };
    Some(listing.split_terminator('\0').map(entry).collect())
}

fn contents(git: &Repository, revision: &str, path: &str) -> Option<Value> {
    let entry = entries(git, &[revision, "--", path])?.pop()?;
    let sha = entry["sha"].as_str()?;
    match entry["mode"].as_str()? {
        "040000" => Some(entries(git, &[sha])?.into()),
        "120000" => {
            let target = git.read(revision, path)?;
            let beside = path.rsplit_once('/').map(|(folder, _)| format!("{folder}/{target}"));
            let followed = contents(git, revision, beside.as_ref().unwrap_or(&target));
            followed.or(Some(json!({ "type": "symlink", "target": target, "sha": sha })))
        }
        _ if entry["size"].as_u64()? > 1 << 20 => {
            Some(json!({ "type": "file", "sha": sha, "content": "", "encoding": "none" }))
        }
        _ => blob(git, sha),
    }
}

fn blob(git: &Repository, sha: &str) -> Option<Value> {
    let bytes = git.output(&["cat-file", "blob", sha], b"")?;
    let wrapped: String =
        bytes.chunks(45).map(|line| BASE64_STANDARD.encode(line) + "\n").collect();
    Some(json!({ "type": "file", "sha": sha, "content": wrapped, "encoding": "base64" }))
}

fn commit(git: &Repository, sha: &str) -> Option<Value> {
    let facts = git.run(&["log", "-1", "--format=%T%x00%P%x00%B", sha])?;
    let facts: Vec<&str> = facts.split('\0').collect();
    let parents: Vec<Value> =
        facts[1].split_whitespace().map(|sha| json!({ "sha": sha })).collect();
    Some(
        json!({ "sha": sha, "tree": { "sha": facts[0] }, "parents": parents, "message": facts[2] }),
    )
}

fn created(sha: Option<String>) -> Reply {
    match sha {
        Some(sha) => Reply::new(201, json!({ "sha": sha })),
        None => Reply::invalid("Invalid git object"),
    }
}

fn write_blob(git: &Repository, bytes: &[u8]) -> Option<String> {
    git.feed(&["hash-object", "-w", "--stdin"], bytes)
}

/// As on GitHub, a tree without `base_tree` holds nothing but its entries.
fn write_tree(git: &Repository, call: &Call) -> Option<String> {
    git.run(&["read-tree", call.body["base_tree"].as_str().unwrap_or("--empty")])?;
    for entry in call.body["tree"].as_array()? {
        let sha = match (entry["content"].as_str(), entry["sha"].as_str()) {
            (Some(content), None) => write_blob(git, content.as_bytes())?,
            (None, Some(sha)) => sha.to_owned(),
            _ => return None,
        };
        let (mode, path) = (entry["mode"].as_str()?, entry["path"].as_str()?);
        git.run(&["update-index", "--add", "--cacheinfo", mode, &sha, path])?;
    }
    git.run(&["write-tree"])
}

fn write_commit(git: &Repository, call: &Call) -> Option<String> {
    let mut arguments = vec!["commit-tree", call.text("tree"), "-m", call.text("message")];
    for parent in call.body["parents"].as_array().into_iter().flatten() {
        arguments.extend(["-p", parent.as_str()?]);
    }
    git.run(&arguments)
}

fn move_branch(status: u16, git: &Repository, branch: &str, sha: &str) -> Reply {
    git.run(&["update-ref", &format!("refs/heads/{branch}"), sha])
        .and_then(|_| reference(status, git, branch))
        .unwrap_or_else(|| Reply::invalid("Invalid reference"))
}

fn reference(status: u16, git: &Repository, branch: &str) -> Option<Reply> {
    let body =
        json!({ "ref": format!("refs/heads/{branch}"), "object": { "sha": git.tip(branch)? } });
    Some(Reply::new(status, body))
}

//! Asks git about the repository that holds a folder. Nothing here writes to it.

use std::io::{BufRead, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::error::{Error, Result};

/// A Lean file that differs from the one in some commit.
pub struct Difference {
    /// The file's path from the folder in which git was run.
    pub path: String,
    /// The file's text in the commit, which is empty if it did not exist there.
    pub before: String,
}

/// Runs git on `input`. The inner result has its output, or its error message if it failed.
fn run(folder: &Path, args: &[&str], input: &str) -> Result<std::result::Result<Vec<u8>, String>> {
    let not_started = |error| Error::Git(format!("{error}. Is git installed, and on PATH?"));
    let mut child = Command::new("git")
        .arg("--no-optional-locks")
        .args(args)
        .current_dir(folder)
        .env("LC_ALL", "C")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(not_started)?;
    let pipe = child.stdin.take();
    let output = std::thread::scope(|scope| {
        scope.spawn(|| pipe.map(|mut pipe| pipe.write_all(input.as_bytes())));
        child.wait_with_output().map_err(not_started)
    })?;
    let stderr = || String::from_utf8_lossy(&output.stderr).trim().to_owned();
    Ok(if output.status.success() { Ok(output.stdout) } else { Err(stderr()) })
}

fn stdout_text(folder: &Path, args: &[&str]) -> Result<String> {
    let output = run(folder, args, "")?.map_err(Error::Git)?;
    Ok(String::from_utf8_lossy(&output).trim_end_matches('\n').to_owned())
}

/// The path of `folder` in its repository, which is empty or ends in a slash.
pub fn prefix(folder: &Path) -> Result<String> {
    stdout_text(folder, &["rev-parse", "--show-prefix"]).map_err(|error| match error {
        Error::Git(reason) if reason.contains("not a git repository") => {
            Error::NoRepository(folder.into())
        }
        other => other,
    })
}

/// The last commit that `reference` and `HEAD` share.
pub fn merge_base(folder: &Path, reference: &str) -> Result<String> {
    stdout_text(folder, &["merge-base", "--end-of-options", reference, "HEAD"]).or_else(|_| {
        let commit = format!("{reference}^{{commit}}");
        let is_known =
            stdout_text(folder, &["rev-parse", "--verify", "--end-of-options", &commit]).is_ok();
        let is_shallow = stdout_text(folder, &["rev-parse", "--is-shallow-repository"])? == "true";
        Err(match (is_shallow, is_known) {
            (true, _) => Error::Shallow(reference.into()),
            (_, false) => Error::UnknownReference(reference.into()),
            (_, true) => Error::Unrelated(reference.into()),
        })
    })
}

/// The Lean files under `folder` that differ from `commit`, including uncommitted and untracked
/// ones.
pub fn differences(folder: &Path, commit: &str) -> Result<Vec<Difference>> {
    let diff = ["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", commit];
    let others = ["ls-files", "-z", "--others", "--exclude-standard", "--exclude=.lake/"];
    let list = |args: &[&str]| stdout_text(folder, &[args, &["--", "*.lean"]].concat());
    let (tracked, untracked) = rayon::join(|| list(&diff), || list(&others));
    let (tracked, untracked) = (tracked?, untracked?);

    // A record is `:mode mode blob blob status`, and then the path.
    let fields: Vec<_> = tracked.split_terminator('\0').collect();
    let records = fields.as_chunks().0.iter();
    let blobs = records.clone().flat_map(|[record, _]| [record.split(' ').nth(2), Some("\n")]);
    let request: String = blobs.flatten().collect();
    let reply = run(folder, &["cat-file", "--batch"], &request)?.map_err(Error::Git)?;
    let mut reply = &reply[..];
    let mut differences = Vec::new();
    for [record, path] in records {
        let mut header = String::new();
        reply.read_line(&mut header).map_err(|error| Error::Git(error.to_string()))?;
        let size = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<usize>().ok());
        let before = match size.and_then(|size| Some(&reply.split_off(..=size)?[..size])) {
            Some(blob) => String::from_utf8_lossy(blob).replace("\r\n", "\n"),
            None if record.starts_with(":000000") => String::new(),
            None => return Err(Error::Git(format!("{path} is missing from {commit}"))),
        };
        differences.push(Difference { path: (*path).into(), before });
    }
    let new = |path: &str| Difference { path: path.into(), before: String::new() };
    differences.extend(untracked.split_terminator('\0').map(new));
    // A file that left the index but not the disk is in both lists.
    differences.sort_by(|a, b| a.path.cmp(&b.path));
    differences.dedup_by(|a, b| a.path == b.path);
    Ok(differences)
}

/// The GitHub URL of `folder` at the current commit, if that is pushed and no Lean file is
/// modified.
pub fn github_url(folder: &Path) -> Option<String> {
    let ask = |args: &[&str]| stdout_text(folder, args).ok();
    let remote = ask(&["remote", "get-url", "origin"])?;
    let (host, repository) = remote.split_once("github.com")?;
    let repository = repository.get(1..)?.trim_end_matches('/').trim_end_matches(".git");
    let is_published = host.ends_with(['/', '@'])
        && ask(&["status", "--porcelain", "--", "*.lean"])?.is_empty()
        && ask(&["rev-list", "-1", "HEAD", "--not", "--remotes"])?.is_empty();
    let (commit, prefix) = (ask(&["rev-parse", "HEAD"])?, prefix(folder).ok()?);
    let prefix = interesting_base::links::encode(&prefix);
    is_published.then(|| format!("https://github.com/{repository}/blob/{commit}/{prefix}"))
}

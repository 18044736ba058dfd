//! A contest's own rules for its tests, from Hydro's `config.yaml` or Luogu's `config.yml`.

mod keys;
mod yaml;

use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use self::keys::{Case, Group, Stated};
use self::yaml::{Fault, MOST_BYTES, Node};
use super::folders::{Entry, Folders, Kind};
use super::scoring::{Rule, Scoring, Subtask, shares};
use super::{Test, TestFile};
use crate::execute::IoFiles;
use crate::support::words;
use crate::testset::naming;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub memory_bytes: Option<u64>,
}

impl Limits {
    fn or(self, outer: Self) -> Self {
        Self { time: self.time.or(outer.time), memory_bytes: self.memory_bytes.or(outer.memory_bytes) }
    }

    /// The larger of each.
    pub fn loosest(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory_bytes: self.memory_bytes.max(other.memory_bytes) }
    }
}

#[derive(Default)]
pub struct Config {
    pub io_files: Option<IoFiles>,
    /// `None` if only some of its tests were named.
    pub scoring: Option<Scoring>,
    pub(super) warnings: Vec<String>,
}

pub(super) fn is_config(name: &str) -> bool {
    naming::is_one_of(name, &["config.yaml", "config.yml"])
}

/// The subtask that a name such as `2-1.in` or `queens2_1.in` suggests.
pub(super) fn subtask_in_name(test: &Test) -> Option<u32> {
    let name = test.input.path.file_name()?.to_str()?.split('.').next()?;
    let (subtask, case) = name.rsplit_once(['-', '_'])?;
    case.parse::<u32>().ok()?;
    subtask.trim_start_matches(|next: char| !next.is_ascii_digit()).parse().ok()
}

/// Reads the `file`, and gives the `tests` their limits and the answers that it names. If they are all those of
/// its folder, `is_whole`, it also adds the ones that it lists and that no scheme of names has found.
pub(super) fn apply(
    file: &Entry,
    folders: &mut Folders,
    tests: &mut Vec<Test>,
    is_whole: bool,
) -> Result<Config> {
    let path = words::path(&file.file.path);
    let mut bytes = Vec::new();
    file.file.open()?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "{path}: the limit for this file is {} MB", MOST_BYTES >> 20);
    let config = Node::parse(&encoding_rs::UTF_8.decode(&bytes).0).and_then(|root| {
        Reading { path: &path, folder: file.folder(), folders, warnings: Vec::new() }
            .config(&root, tests, is_whole)
    });
    config.map_err(|error| if error.is::<Fault>() { anyhow!("{path}:{error}") } else { error })
}

struct Reading<'a> {
    path: &'a str,
    folder: &'a Path,
    folders: &'a mut Folders,
    warnings: Vec<String>,
}

impl Reading<'_> {
    fn config(mut self, root: &Node, tests: &mut Vec<Test>, is_whole: bool) -> Result<Config> {
        let Stated { limits, io_files, mut groups, mut has_subtasks, unsupported } = Stated::of(root)?;
        for key in unsupported {
            let name = words::printable(key.text().unwrap_or_default());
            self.warn(
                key,
                &format!("`{name}` is not supported and is ignored, so the judge's verdicts may differ"),
            );
        }
        let mut listed: Vec<Vec<PathBuf>> = Vec::new();
        for group in &groups {
            listed.push(
                group.cases.iter().map(|case| self.add_case(case, tests, is_whole)).collect::<Result<_>>()?,
            );
        }
        tests.sort_by(|a, b| alphanumeric_sort::compare_path(&a.input.path, &b.input.path));
        if groups.is_empty() {
            let ids: BTreeSet<u32> = tests.iter().filter_map(subtask_in_name).collect();
            has_subtasks = !ids.is_empty();
            groups = ids.into_iter().map(|id| Group::new(root, id, Rule::Min)).collect();
        }
        let is_plain = groups.is_empty();
        groups.extend(is_plain.then(|| Group::new(root, 1, Rule::Sum)));
        let indices: HashMap<PathBuf, usize> =
            tests.iter().map(|test| test.input.path.clone()).zip(0..).collect();

        // For each group, the index and the stated points of each of its tests.
        let mut members: Vec<Vec<(usize, Option<f64>)>> = Vec::new();
        let mut own_limits: Vec<Option<Limits>> = vec![None; tests.len()];
        let unstated = Case::default();
        for (place, group) in groups.iter().enumerate() {
            let cases: Vec<(usize, &Case)> = match &group.cases[..] {
                [] => (0..tests.len())
                    .filter(|&index| is_plain || subtask_in_name(&tests[index]) == Some(group.id))
                    .map(|index| (index, &unstated))
                    .collect(),
                cases => listed[place]
                    .iter()
                    .zip(cases)
                    .filter_map(|(path, case)| Some((*indices.get(path)?, case)))
                    .collect(),
            };
            if is_whole && cases.is_empty() && !is_plain {
                return Err(group.node.fault(format!(
                    "subtask {0} has no `cases`, and no test is named like `{0}-1.in`",
                    group.id
                )));
            }
            for &(index, case) in &cases {
                let stated = case.limits.or(group.limits).or(limits);
                if own_limits[index].is_some_and(|earlier| earlier != stated) {
                    let name = words::path(&tests[index].input.path);
                    self.warn(
                        group.node,
                        &format!(
                            "{name} has other limits in another subtask; it is run once, with the larger ones"
                        ),
                    );
                }
                own_limits[index] = Some(stated.loosest(own_limits[index].unwrap_or_default()));
            }
            members.push(cases.into_iter().map(|(index, case)| (index, case.points)).collect());
        }
        for (test, own) in tests.iter_mut().zip(own_limits) {
            if own.is_none() && is_whole {
                self.warnings.push(format!(
                    "{} is not in {}, so it is worth no points",
                    words::path(&test.input.path),
                    self.path
                ));
            }
            test.limits = own.unwrap_or(limits);
        }
        let scoring = Scoring { subtasks: subtasks(&groups, &members)?, has_subtasks };
        Ok(Config { io_files, scoring: is_whole.then_some(scoring), warnings: self.warnings })
    }

    fn warn(&mut self, node: &Node, message: &str) {
        self.warnings.push(format!("{}:{}: {message}", self.path, node.line));
    }

    /// Returns the path of its input.
    fn add_case(&mut self, case: &Case, tests: &mut Vec<Test>, is_whole: bool) -> Result<PathBuf> {
        let input = self.file(case.input.expect("a case has an input"))?;
        let answer = case.output.map(|name| self.file(name)).transpose()?;
        let path = input.path.clone();
        match tests.iter_mut().find(|test| test.input.path == path) {
            Some(test) => test.answer = answer.or(test.answer.take()),
            None if is_whole => tests.push(Test {
                input,
                answer,
                place_for_answer: Err("it is named in a config file"),
                limits: Limits::default(),
            }),
            None => {}
        }
        Ok(path)
    }

    /// The file that `node` names, in the config's folder or below it.
    fn file(&mut self, node: &Node) -> Result<TestFile> {
        let name = node.read("the name of a file", |name| Some(name.to_owned()))?;
        let missing =
            || node.fault(format!("there is no file `{}` beside this one", words::printable(&name)));
        let parts: Vec<&str> = name.split('/').filter(|&part| part != ".").collect();
        let mut found: Option<TestFile> = None;
        for (part, depth) in parts.iter().zip(1..) {
            let listing = self.folders.list(found.as_ref().map_or(self.folder, |folder| &folder.path))?;
            let entries = listing.named(part, if depth == parts.len() { Kind::File } else { Kind::Folder });
            found = Some(entries.min_by_key(|entry| entry.name != *part).ok_or_else(missing)?.file.clone());
        }
        found.ok_or_else(missing)
    }
}

fn subtasks(groups: &[Group], members: &[Vec<(usize, Option<f64>)>]) -> Result<Vec<Subtask>> {
    let stated = |members: &[(usize, Option<f64>)]| members.iter().map(|member| member.1).collect::<Vec<_>>();
    // On Luogu the tests share the 100 points, and on Hydro the subtasks do.
    let mut of_all_tests = shares(100.0, &stated(&members.concat())).into_iter();
    let of_subtasks = shares(100.0, &groups.iter().map(|group| group.points).collect::<Vec<_>>());
    let mut subtasks = Vec::new();
    for ((group, members), points) in groups.iter().zip(members).zip(of_subtasks) {
        let points_of_tests = match group.rule {
            Rule::Sum if group.is_of_luogu => of_all_tests.by_ref().take(members.len()).collect(),
            Rule::Sum => shares(points, &stated(members)),
            Rule::Min | Rule::Max => members.iter().map(|member| member.1.unwrap_or(points)).collect(),
        };
        let need = |node: &Node| {
            let id = keys::id(node)?;
            let place = groups.iter().position(|other| other.id == id);
            place.ok_or_else(|| node.fault(format!("no subtask has the id {id}")))
        };
        let tests = members.iter().map(|member| member.0).zip(points_of_tests).collect();
        subtasks.push(Subtask {
            id: group.id,
            rule: group.rule,
            tests,
            needs: group.needs.iter().map(need).collect::<Result<_>>()?,
        });
    }
    Ok(subtasks)
}

//! A contest's own rules for its tests, from Hydro's `config.yaml` or Luogu's `config.yml`.

mod keys;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use serde_saphyr::Spanned;

use self::keys::{ConfigError, Scalar, Section, fault, value};
use super::scoring::{Rule, Scoring, Subtask, shares};
use super::{Test, TestFile};
use crate::problem::Limits;
use crate::support::host::Remark;
use crate::support::words;

const MOST_BYTES: u64 = 1 << 20;

/// Hydro's limits, where the file states none.
const HYDRO: Limits = Limits { time: Some(Duration::from_secs(1)), memory_bytes: Some(256 << 20) };

#[derive(Default)]
pub struct Config {
    /// Programs read `NAME.in` and write `NAME.out`.
    pub file_stem: Option<String>,
    /// Whether outputs are compared byte for byte.
    pub is_strict: bool,
    /// `None` if only some of its tests were named.
    pub scoring: Option<Scoring>,
}

/// A subtask as the file states it.
struct StatedSubtask<'a> {
    rule: Rule,
    section: &'a Section,
    /// The input of each of its tests, and what is stated for that.
    cases: Vec<(PathBuf, &'a Section)>,
}

type StatedSubtasks<'a> = BTreeMap<u32, StatedSubtask<'a>>;

/// Whether the `tests` are named like those of subtasks, as `2-1.in` is.
pub fn suggests_subtasks(tests: &[Test]) -> bool {
    tests.iter().filter_map(subtask_in_name).count() > 1
}

fn subtask_in_name(test: &Test) -> Option<u32> {
    let name = test.input.file_name();
    let (subtask, case) = name.rsplit_once('.')?.0.rsplit_once(['-', '_'])?;
    case.parse::<u32>().ok()?;
    subtask.rsplit(|next: char| !next.is_ascii_digit()).next()?.parse().ok()
}

/// Reads the `file`, and gives the `tests` their limits and the answers that it names. If they are all those of
/// its folder, `is_whole`, it also adds the ones that it lists and that no pattern of names has found.
pub(super) fn apply(
    file: &TestFile,
    tests: &mut Vec<Test>,
    is_whole: bool,
    say: fn(Remark),
) -> Result<Config> {
    let path = file.shown();
    let length = file.open()?.metadata()?.len();
    ensure!(length <= MOST_BYTES, "{path}: the limit for this file is {} MB", MOST_BYTES >> 20);
    let config = ConfigReader { file, tests, is_whole, say }.read(&words::decoded(&fs::read(&file.real)?));
    config.map_err(|error| if error.is::<ConfigError>() { anyhow!("{path}:{error}") } else { error })
}

struct ConfigReader<'a> {
    file: &'a TestFile,
    tests: &'a mut Vec<Test>,
    is_whole: bool,
    say: fn(Remark),
}

impl ConfigReader<'_> {
    fn read(mut self, text: &str) -> Result<Config> {
        let (mut root, blank): (Section, _) = (keys::parse(text)?, Section::default());
        // No key of Hydro's has a dot.
        let is_luogu = root.unknown.keys().any(|key| key.contains('.'));
        let luogu: BTreeMap<String, Spanned<Section>> =
            if is_luogu { keys::parse(text)? } else { BTreeMap::new() };
        root.unknown.retain(|key, _| !luogu.contains_key(key));
        let is_strict = root.checker_type.as_ref().is_some_and(|kind| kind.value == "strict");
        let chosen = [("type", &root.kind), ("checker_type", &root.checker_type)].into_iter();
        let is_other = |kind: &Scalar| !["default", "strict"].contains(&&*kind.value);
        let chosen = chosen.filter(|(_, kind)| kind.iter().any(is_other)).map(|(key, _)| key);
        for key in
            chosen.chain(root.unsupported()).chain(luogu.values().flat_map(|case| case.value.unsupported()))
        {
            let line = 1 + text.lines().position(|line| line.contains(&format!("{key}:"))).unwrap_or(0);
            let (path, key) = (self.file.shown(), words::printable(key));
            self.warn(format!(
                "{path}:{line}: `{key}` is not supported and is ignored, so the judge's verdicts may differ"
            ));
        }
        let stated = if is_luogu { self.of_luogu(&luogu, &blank)? } else { self.of_hydro(&root, &blank)? };
        self.tests.sort_by(|a, b| alphanumeric_sort::compare_path(&a.input.real, &b.input.real));
        let indices: HashMap<PathBuf, usize> =
            self.tests.iter().map(|test| test.input.real.clone()).zip(0..).collect();

        // On Hydro a score of 0 is none, and the subtasks share the 100 points. On Luogu the tests do.
        let score = |section: &Section| Ok(section.points()?.filter(|&points| is_luogu || points > 0.0));
        let scores = stated.values().map(|subtask| score(subtask.section)).collect::<Result<Vec<_>>>()?;
        let equal_shares = shares(100.0, &vec![None; self.tests.len()]);
        let usual = root.limits()?.or(if is_luogu { Limits::default() } else { HYDRO });
        let mut limits: Vec<Option<Limits>> = vec![None; self.tests.len()];
        let mut subtasks = Vec::new();
        for ((&id, &StatedSubtask { rule, section, ref cases }), whole) in
            stated.iter().zip(shares(100.0, &scores))
        {
            let own = cases.iter().map(|(_, case)| score(case)).collect::<Result<Vec<_>>>()?;
            let mut tests = Vec::new();
            for (((input, case), own), share) in cases.iter().zip(&own).zip(shares(whole, &own)) {
                let Some(&index) = indices.get(input) else { continue };
                let points = match rule {
                    _ if is_luogu => equal_shares[index],
                    Rule::Sum => share,
                    Rule::Min | Rule::Max => whole,
                };
                tests.push((index, own.unwrap_or(points)));
                let own = case.limits()?.or(section.limits()?).or(usual);
                if limits[index].is_some_and(|earlier| earlier != own) {
                    let name = self.tests[index].input.shown();
                    self.warn(format!(
                        "{name} has other limits in another subtask; it is run once, with the larger ones"
                    ));
                }
                limits[index] = Some(own.loosest(limits[index].unwrap_or_default()));
            }
            subtasks.push(Subtask { id, rule, score: whole, tests, needs: self.needs(section, &stated)? });
        }
        for (index, own) in limits.into_iter().enumerate() {
            if own.is_none() && self.is_whole {
                let (test, file) = (self.tests[index].input.shown(), self.file.shown());
                self.warn(format!("{test} is not in {file}, so it is worth no points"));
            }
            self.tests[index].limits = own.unwrap_or(usual);
        }
        let plain =
            |name: &str| (Path::new(name).file_name() == Some(name.as_ref())).then(|| name.to_owned());
        let filename = root.filename.as_ref().filter(|name| !name.value.is_empty());
        let file_stem = value(filename, "a name without a folder", plain)?;
        Ok(Config { file_stem, is_strict, scoring: self.is_whole.then_some(Scoring { subtasks }) })
    }

    /// The places among the `stated` subtasks of those that a `section` depends on.
    fn needs(&self, section: &Section, stated: &StatedSubtasks) -> Result<Vec<usize>> {
        let mut needs = Vec::new();
        for need in section.needs.iter().flatten() {
            let (id, line) = (keys::id(Some(need))?, need.referenced.line());
            match stated.keys().position(|&other| Some(other) == id) {
                Some(place) => needs.push(place),
                None => self.warn(format!(
                    "{}:{line}: no subtask has the id {}, so it is ignored, as on Hydro",
                    self.file.shown(),
                    need.value
                )),
            }
        }
        Ok(needs)
    }

    fn of_hydro<'s>(&mut self, root: &'s Section, blank: &'s Section) -> Result<StatedSubtasks<'s>> {
        // Hydro looks for `NAME.out` before `NAME.ans`.
        for answer in self.tests.iter_mut().filter_map(|test| test.answer.as_mut()) {
            let out = answer.real.with_extension("out");
            if answer.real.extension() == Some("ans".as_ref()) && out.is_file() {
                answer.real = out;
            }
        }
        let cases = self.listed(root)?;
        if !cases.is_empty() {
            return Ok([(1, StatedSubtask { rule: Rule::Sum, section: blank, cases })].into());
        }
        let mut subtasks = StatedSubtasks::new();
        let mut by_name = Vec::new();
        for (stated @ Spanned { value: section, .. }, place) in root.subtasks.iter().flatten().zip(1..) {
            let id = keys::id(section.id.as_ref())?.unwrap_or(place);
            let named = |name: &str| clap::ValueEnum::from_str(name, false).ok();
            let rule = value(section.kind.as_ref(), "`min`, `sum` or `max`", named)?.unwrap_or(Rule::Min);
            let cases = self.listed(section)?;
            by_name.extend(cases.is_empty().then_some((id, stated)));
            let earlier = subtasks.insert(id, StatedSubtask { rule, section, cases });
            ensure!(earlier.is_none(), fault(stated, format!("two subtasks have the id {id}")));
        }
        let lists_none = by_name.len() == subtasks.len();
        for test in self.tests.iter() {
            let (id, rule) = subtask_in_name(test).map_or((1, Rule::Sum), |id| (id, Rule::Min));
            if lists_none || by_name.iter().any(|(other, _)| *other == id) {
                let subtask =
                    subtasks.entry(id).or_insert(StatedSubtask { rule, section: blank, cases: Vec::new() });
                subtask.cases.push((test.input.real.clone(), blank));
            }
        }
        match by_name.iter().find(|(id, _)| self.is_whole && subtasks[id].cases.is_empty()) {
            Some((id, at)) => {
                Err(fault(at, format!("subtask {id} has no `cases`, and no test is named like `{id}-1.in`")))
            }
            None => Ok(subtasks),
        }
    }

    fn listed<'s>(&mut self, section: &'s Section) -> Result<Vec<(PathBuf, &'s Section)>> {
        let add = |case: &'s Spanned<Section>| {
            let input = case.value.input.as_ref().ok_or_else(|| fault(case, "this case has no `input`"))?;
            Ok((self.add_test(&input.value, case)?, &case.value))
        };
        section.cases.iter().flatten().map(add).collect()
    }

    /// An entry is named after a test's input or its answer, and a test with none is in subtask 0.
    fn of_luogu<'s>(
        &mut self,
        entries: &'s BTreeMap<String, Spanned<Section>>,
        blank: &'s Section,
    ) -> Result<StatedSubtasks<'s>> {
        let mut listed = HashMap::new();
        for (name, entry) in entries {
            let is_answer =
                |test: &&Test| test.answer.as_ref().is_some_and(|answer| answer.file_name() == *name);
            let input = self.tests.iter().find(is_answer).map(|test| test.input.real.clone());
            listed.insert(input.map_or_else(|| self.add_test(name, entry), Ok)?, &entry.value);
        }
        let mut subtasks = StatedSubtasks::new();
        for Test { input, .. } in self.tests.iter() {
            let case = listed.get(&input.real).copied().unwrap_or(blank);
            let subtask = subtasks.entry(keys::id(case.id.as_ref())?.unwrap_or(0));
            let subtask =
                subtask.or_insert(StatedSubtask { rule: Rule::Sum, section: blank, cases: Vec::new() });
            subtask.cases.push((input.real.clone(), case));
        }
        Ok(subtasks)
    }

    /// Returns the path of its input, which like its answer is in the config's folder or below it.
    fn add_test(&mut self, input: &str, case: &Spanned<Section>) -> Result<PathBuf> {
        let file = |name: &str| {
            let path = self.file.folder().join(name.trim_start_matches("./"));
            let is_plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            let missing = format!("there is no file `{}` beside this one", words::printable(name));
            ensure!(Path::new(name).components().all(is_plain) && path.is_file(), fault(case, missing));
            Ok(self.file.other(path))
        };
        let output = case.value.output.as_ref().map(|name| &*name.value);
        let (input, answer) =
            (file(input)?, output.filter(|&name| name != "/dev/null").map(file).transpose()?);
        let path = input.real.clone();
        match self.tests.iter_mut().find(|test| test.input.real == path) {
            Some(test) if output.is_some() => test.answer = answer,
            None if self.is_whole => self.tests.push(Test { input, answer, limits: Limits::default() }),
            _ => {}
        }
        Ok(path)
    }

    fn warn(&self, message: String) {
        (self.say)(Remark::Warning(message));
    }
}

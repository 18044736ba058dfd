//! A contest's own rules for its tests, from Hydro's `config.yaml` or Luogu's `config.yml`.

mod keys;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use serde_saphyr::Spanned;

use self::keys::{ConfigError, Scalar, Section, fault, value};
use super::scoring::{Rule, Scoring, Subtask, shares};
use super::{Test, TestFile};
use crate::problem::Limits;
use crate::support::host::Remark;
use crate::support::words;

const MOST_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Config {
    /// Programs read `NAME.in` and write `NAME.out`.
    pub file_stem: Option<String>,
    /// `None` if only some of its tests were named.
    pub scoring: Option<Scoring>,
}

/// A subtask as the file states it.
struct StatedSubtask<'a> {
    id: u32,
    rule: Rule,
    section: Option<&'a Spanned<Section>>,
    /// The input of each of its tests, and what is stated for that.
    cases: Vec<(PathBuf, &'a Section)>,
}

/// Whether the `tests` are named like those of subtasks, as `2-1.in` is.
pub fn suggests_subtasks(tests: &[Test]) -> bool {
    tests.iter().filter_map(subtask_in_name).count() > 1
}

fn subtask_in_name(test: &Test) -> Option<u32> {
    let name = test.input.file_name();
    let (subtask, case) = name.split('.').next()?.rsplit_once(['-', '_'])?;
    case.parse::<u32>().ok()?;
    subtask.trim_start_matches(|next: char| !next.is_ascii_digit()).parse().ok()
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
    ensure!(
        file.open()?.metadata()?.len() <= MOST_BYTES,
        "{path}: the limit for this file is {} MB",
        MOST_BYTES >> 20
    );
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
        let chosen = [("type", &root.kind), ("checker_type", &root.checker_type)].into_iter();
        let chosen = chosen
            .filter(|(_, kind)| kind.as_ref().is_some_and(|kind| kind.value != "default"))
            .map(|(key, _)| key);
        for key in
            chosen.chain(root.unsupported()).chain(luogu.values().flat_map(|case| case.value.unsupported()))
        {
            let line = 1 + text.lines().position(|line| line.contains(&format!("{key}:"))).unwrap_or(0);
            let (path, key) = (self.file.shown(), words::printable(key));
            self.warn(format!(
                "{path}:{line}: `{key}` is not supported and is ignored, so the judge's verdicts may differ"
            ));
        }
        let (stated, has_subtasks) =
            if is_luogu { self.of_luogu(&luogu)? } else { self.of_hydro(&root, &blank)? };
        self.tests.sort_by(|a, b| alphanumeric_sort::compare_path(&a.input.real, &b.input.real));
        let indices: HashMap<PathBuf, usize> =
            self.tests.iter().map(|test| test.input.real.clone()).zip(0..).collect();

        let mut limits: Vec<Option<Limits>> = vec![None; self.tests.len()];
        let own =
            |subtask: &StatedSubtask| subtask.section.map_or(Ok(None), |section| section.value.points());
        let of_cases = |subtask: &StatedSubtask| {
            subtask.cases.iter().map(|(_, case)| case.points()).collect::<Result<Vec<_>>>()
        };
        // On Luogu the tests share the 100 points, and on Hydro the subtasks do.
        let mut of_all_tests =
            shares(100.0, &stated.iter().map(of_cases).collect::<Result<Vec<_>>>()?.concat()).into_iter();
        let mut subtasks = Vec::new();
        for (subtask, points) in
            stated.iter().zip(shares(100.0, &stated.iter().map(own).collect::<Result<Vec<_>>>()?))
        {
            let section = subtask.section.map_or(&blank, |section| &section.value);
            let points: Vec<f64> = match subtask.rule {
                Rule::Sum if is_luogu => of_all_tests.by_ref().take(subtask.cases.len()).collect(),
                Rule::Sum => shares(points, &of_cases(subtask)?),
                Rule::Min | Rule::Max => of_cases(subtask)?.iter().map(|own| own.unwrap_or(points)).collect(),
            };
            let mut tests = Vec::new();
            for ((input, case), points) in subtask.cases.iter().zip(points) {
                let Some(&index) = indices.get(input) else { continue };
                let own = case.limits()?.or(section.limits()?).or(root.limits()?);
                if limits[index].is_some_and(|earlier| earlier != own) {
                    let name = self.tests[index].input.shown();
                    self.warn(format!(
                        "{name} has other limits in another subtask; it is run once, with the larger ones"
                    ));
                }
                limits[index] = Some(own.loosest(limits[index].unwrap_or_default()));
                tests.push((index, points));
            }
            let need = |need: &Scalar| {
                let id = keys::id(Some(need))?;
                stated
                    .iter()
                    .position(|other| Some(other.id) == id)
                    .ok_or_else(|| fault(need, format!("no subtask has the id {}", need.value)))
            };
            let needs = section.needs.iter().flatten().map(need).collect::<Result<_>>()?;
            subtasks.push(Subtask { id: subtask.id, rule: subtask.rule, tests, needs });
        }
        for (index, own) in limits.into_iter().enumerate() {
            if own.is_none() && self.is_whole {
                self.warn(format!(
                    "{} is not in {}, so it is worth no points",
                    self.tests[index].input.shown(),
                    self.file.shown()
                ));
            }
            self.tests[index].limits = own.unwrap_or(root.limits()?);
        }
        let plain =
            |name: &str| (Path::new(name).file_name() == Some(name.as_ref())).then(|| name.to_owned());
        let file_stem = value(root.filename.as_ref(), "a name without a folder", plain)?;
        Ok(Config { file_stem, scoring: self.is_whole.then_some(Scoring { subtasks, has_subtasks }) })
    }

    /// Its subtasks, and whether they are worth showing.
    fn of_hydro<'s>(
        &mut self,
        root: &'s Section,
        blank: &'s Section,
    ) -> Result<(Vec<StatedSubtask<'s>>, bool)> {
        let named = |tests: &[Test], id: Option<u32>| {
            let own = tests.iter().filter(|test| id.is_none() || subtask_in_name(test) == id);
            own.map(|test| (test.input.real.clone(), blank)).collect::<Vec<_>>()
        };
        let mut subtasks: Vec<StatedSubtask> = Vec::new();
        for (section, place) in root.subtasks.iter().flatten().zip(1..) {
            let id = keys::id(section.value.id.as_ref())?.unwrap_or(place);
            let rule = value(section.value.kind.as_ref(), "`min`, `sum` or `max`", Rule::named)?
                .unwrap_or(Rule::Min);
            let listed = self.listed(&section.value)?;
            let cases = if listed.is_empty() { named(self.tests, Some(id)) } else { listed };
            ensure!(
                subtasks.iter().all(|other| other.id != id),
                fault(section, format!("two subtasks have the id {id}"))
            );
            ensure!(
                !(self.is_whole && cases.is_empty()),
                fault(section, format!("subtask {id} has no `cases`, and no test is named like `{id}-1.in`"))
            );
            subtasks.push(StatedSubtask { id, rule, section: Some(section), cases });
        }
        let listed = self.listed(root)?;
        if subtasks.is_empty() && listed.is_empty() {
            let of_id =
                |id| StatedSubtask { id, rule: Rule::Min, section: None, cases: named(self.tests, Some(id)) };
            subtasks = BTreeSet::from_iter(self.tests.iter().filter_map(subtask_in_name))
                .into_iter()
                .map(of_id)
                .collect();
        }
        if !subtasks.is_empty() {
            return Ok((subtasks, true));
        }
        let cases = if listed.is_empty() { named(self.tests, None) } else { listed };
        Ok((vec![StatedSubtask { id: 1, rule: Rule::Sum, section: None, cases }], false))
    }

    fn listed<'s>(&mut self, section: &'s Section) -> Result<Vec<(PathBuf, &'s Section)>> {
        let add = |case: &'s Spanned<Section>| {
            let input = case.value.input.as_ref().ok_or_else(|| fault(case, "this case has no `input`"))?;
            Ok((self.add_test(&input.value, case)?, &case.value))
        };
        section.cases.iter().flatten().map(add).collect()
    }

    fn of_luogu<'s>(
        &mut self,
        cases: &'s BTreeMap<String, Spanned<Section>>,
    ) -> Result<(Vec<StatedSubtask<'s>>, bool)> {
        let mut cases = Vec::from_iter(cases);
        cases.sort_by_key(|(_, case)| case.referenced.line());
        let mut subtasks = BTreeMap::new();
        for (input, case) in cases {
            let id = keys::id(case.value.id.as_ref())?.unwrap_or(0);
            let subtask = subtasks.entry(id).or_insert(StatedSubtask {
                id,
                rule: Rule::Sum,
                section: None,
                cases: Vec::new(),
            });
            subtask.cases.push((self.add_test(input, case)?, &case.value));
        }
        let has_several = subtasks.len() > 1;
        Ok((subtasks.into_values().collect(), has_several))
    }

    /// Returns the path of its input, which like its answer is in the config's folder or below it.
    fn add_test(&mut self, input: &str, case: &Spanned<Section>) -> Result<PathBuf> {
        let file = |name: &str| {
            let path = self.file.folder().join(name.trim_start_matches("./"));
            let is_below = Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            ensure!(
                is_below && path.is_file(),
                fault(case, format!("there is no file `{}` beside this one", words::printable(name)))
            );
            Ok(self.file.other(path))
        };
        let (input, answer) =
            (file(input)?, case.value.output.as_ref().map(|name| file(&name.value)).transpose()?);
        let path = input.real.clone();
        match self.tests.iter_mut().find(|test| test.input.real == path) {
            Some(test) => test.answer = answer.or(test.answer.take()),
            None if self.is_whole => self.tests.push(Test { input, answer, limits: Limits::default() }),
            None => {}
        }
        Ok(path)
    }

    fn warn(&self, message: String) {
        (self.say)(Remark::Warning(message));
    }
}

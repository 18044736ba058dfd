//! What the keys of Hydro's `config.yaml` and of Luogu's `config.yml` say, before any file is looked for.

use std::time::Duration;

use anyhow::Result;

use super::Limits;
use super::yaml::Node;
use crate::execute::IoFiles;
use crate::testset::scoring::Rule;

/// Keys that only change what a judge shows.
const HARMLESS: [&str; 3] = ["detail", "isPretest", "subType"];

#[derive(Default)]
pub(super) struct Stated<'a> {
    pub limits: Limits,
    pub io_files: Option<IoFiles>,
    pub groups: Vec<Group<'a>>,
    /// Whether the groups are the file's own subtasks, and not only its list of cases.
    pub has_subtasks: bool,
    pub unsupported: Vec<&'a Node>,
}

pub(super) struct Group<'a> {
    pub node: &'a Node,
    pub id: u32,
    pub points: Option<f64>,
    pub rule: Rule,
    pub needs: &'a [Node],
    pub limits: Limits,
    pub is_of_luogu: bool,
    /// If there are none, the names of the files tell which they are.
    pub cases: Vec<Case<'a>>,
}

#[derive(Default)]
pub(super) struct Case<'a> {
    pub input: Option<&'a Node>,
    pub output: Option<&'a Node>,
    pub points: Option<f64>,
    pub limits: Limits,
}

impl<'a> Group<'a> {
    pub fn new(node: &'a Node, id: u32, rule: Rule) -> Self {
        Self {
            node,
            id,
            points: None,
            rule,
            needs: &[],
            limits: Limits::default(),
            is_of_luogu: false,
            cases: Vec::new(),
        }
    }
}

impl<'a> Stated<'a> {
    pub fn of(root: &'a Node) -> Result<Self> {
        let mut stated = Self::default();
        let mut cases = None;
        for (key, value) in root.entries()? {
            match key.text().unwrap_or_default() {
                "filename" => {
                    let name = value.read("a name without a folder", |name| {
                        IoFiles::is_plain_name(name).then(|| name.to_owned())
                    })?;
                    stated.io_files = Some(IoFiles {
                        input: Some(format!("{name}.in")),
                        output: Some(format!("{name}.out")),
                    });
                }
                "subtasks" => {
                    for (subtask, place) in value.items()?.iter().zip(1..) {
                        stated.hydro_subtask(subtask, place)?;
                    }
                }
                "cases" => {
                    cases =
                        Some(Group { cases: stated.hydro_cases(value)?, ..Group::new(value, 1, Rule::Sum) })
                }
                "type" | "checker_type" if value.text() == Some("default") => {}
                // No key of Hydro's has a dot.
                name if name.contains('.') => stated.luogu_case(key, value)?,
                _ => stated.limits = stated.with_key(stated.limits, key, value)?,
            }
        }
        if stated.groups.is_empty() {
            stated.groups.extend(cases.filter(|group| !group.cases.is_empty()));
        }
        Ok(stated)
    }

    /// Takes a key that may stand at any level of Hydro's file.
    fn with_key(&mut self, mut limits: Limits, key: &'a Node, value: &Node) -> Result<Limits> {
        match key.text().unwrap_or_default() {
            "time" => limits.time = Some(time(value)?),
            "memory" => limits.memory_bytes = Some(memory(value, 1 << 20)?),
            name if HARMLESS.contains(&name) => {}
            _ => self.unsupported.push(key),
        }
        Ok(limits)
    }

    fn hydro_subtask(&mut self, node: &'a Node, place: u32) -> Result<()> {
        let mut group = Group::new(node, place, Rule::Min);
        for (key, value) in node.entries()? {
            match key.text().unwrap_or_default() {
                "id" => group.id = id(value)?,
                "score" => group.points = Some(points(value)?),
                "type" => group.rule = value.read("`min`, `sum` or `max`", Rule::named)?,
                "if" => group.needs = value.items()?,
                "cases" => group.cases = self.hydro_cases(value)?,
                _ => group.limits = self.with_key(group.limits, key, value)?,
            }
        }
        if self.groups.iter().any(|other| other.id == group.id) {
            return Err(node.fault(format!("two subtasks have the id {}", group.id)));
        }
        self.has_subtasks = true;
        self.groups.push(group);
        Ok(())
    }

    fn hydro_cases(&mut self, list: &'a Node) -> Result<Vec<Case<'a>>> {
        let read = |node: &'a Node| {
            let mut case = Case::default();
            for (key, value) in node.entries()? {
                match key.text().unwrap_or_default() {
                    "input" => case.input = Some(value),
                    "output" => case.output = Some(value),
                    "score" => case.points = Some(points(value)?),
                    _ => case.limits = self.with_key(case.limits, key, value)?,
                }
            }
            if case.input.is_some() { Ok(case) } else { Err(node.fault("this case has no `input`")) }
        };
        list.items()?.iter().map(read).collect()
    }

    fn luogu_case(&mut self, input: &'a Node, node: &'a Node) -> Result<()> {
        let mut case = Case { input: Some(input), ..Case::default() };
        let mut subtask = 0;
        for (key, value) in node.entries()? {
            match key.text().unwrap_or_default() {
                "timeLimit" => case.limits.time = Some(time(value)?),
                "memoryLimit" => case.limits.memory_bytes = Some(memory(value, 1 << 10)?),
                "score" => case.points = Some(points(value)?),
                "subtaskId" => subtask = id(value)?,
                _ => case.limits = self.with_key(case.limits, key, value)?,
            }
        }
        let place = self.groups.binary_search_by_key(&subtask, |group| group.id).unwrap_or_else(|place| {
            self.groups.insert(place, Group { is_of_luogu: true, ..Group::new(node, subtask, Rule::Sum) });
            place
        });
        self.groups[place].cases.push(case);
        self.has_subtasks = self.groups.len() > 1;
        Ok(())
    }
}

pub(super) fn id(node: &Node) -> Result<u32> {
    node.read("the number of a subtask", |text| text.parse().ok())
}

fn points(node: &Node) -> Result<f64> {
    node.read("a number of points", |text| text.parse().ok().filter(|points| (0.0..1e9).contains(points)))
}

/// A positive number times its unit, which is one of `units`.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let number = text.trim_end_matches(|next: char| next.is_ascii_alphabetic());
    let (_, unit) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text[number.len()..]))?;
    number
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| (1e-6..1e10).contains(number))
        .map(|number| number * unit)
}

/// A bare number is in milliseconds, for both judges.
fn time(node: &Node) -> Result<Duration> {
    node.read("a time such as `1s` or `500ms`", |text| {
        quantity(text, &[("", 1e-3), ("ms", 1e-3), ("s", 1.0)]).map(Duration::from_secs_f64)
    })
}

fn memory(node: &Node, bare_unit: u32) -> Result<u64> {
    let [kilo, mega, giga] = [1 << 10, 1 << 20, 1 << 30].map(f64::from);
    let units = [
        ("", f64::from(bare_unit)),
        ("k", kilo),
        ("kb", kilo),
        ("m", mega),
        ("mb", mega),
        ("g", giga),
        ("gb", giga),
    ];
    node.read("an amount of memory such as `256m`", |text| quantity(text, &units).map(|bytes| bytes as u64))
}

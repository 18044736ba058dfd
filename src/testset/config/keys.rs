//! The keys of Hydro's `config.yaml` and of Luogu's `config.yml`, and their values.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_saphyr::Spanned;

use crate::problem::Limits;
use crate::support::words;

/// Any program would exceed a shorter limit.
const SHORTEST_TIME: Duration = Duration::from_millis(10);

/// A number too is read as text, so that it may have a unit.
pub(super) type Scalar = Spanned<String>;

/// Hydro's whole file, one of its subtasks or cases, or Luogu's entry for a test.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "keys with values, such as `score: 10`")]
pub(super) struct Section {
    #[serde(alias = "subtaskId")]
    pub id: Option<Scalar>,
    pub score: Option<Scalar>,
    #[serde(rename = "type")]
    pub kind: Option<Scalar>,
    pub checker_type: Option<Scalar>,
    #[serde(rename = "if")]
    pub needs: Option<Vec<Scalar>>,
    #[serde(alias = "timeLimit")]
    time: Option<Scalar>,
    memory: Option<Scalar>,
    #[serde(rename = "memoryLimit")]
    kilobytes: Option<Scalar>,
    pub filename: Option<Scalar>,
    pub input: Option<Scalar>,
    pub output: Option<Scalar>,
    pub cases: Option<Vec<Spanned<Section>>>,
    pub subtasks: Option<Vec<Spanned<Section>>>,
    #[serde(flatten)]
    pub unknown: BTreeMap<String, Option<IgnoredAny>>,
}

/// What is wrong at a line.
#[derive(Debug, thiserror::Error)]
#[error("{0}: {1}")]
pub(super) struct ConfigError(u64, String);

pub(super) fn fault<T>(at: &Spanned<T>, message: impl Into<String>) -> anyhow::Error {
    ConfigError(at.referenced.line(), message.into()).into()
}

pub(super) fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T> {
    let options = serde_saphyr::options! { budget: serde_saphyr::budget! { max_depth: 16, max_nodes: 200_000, enforce_alias_anchor_ratio: false } };
    serde_saphyr::from_str_with_options(text, options).map(Option::unwrap_or_default).map_err(|error| {
        let message = error.without_snippet().render_with_formatter(&serde_saphyr::UserMessageFormatter);
        let plain = [
            ("string scalar", "a single value"),
            ("sequence start", "a list"),
            ("mapping start", "keys with values"),
        ];
        let message = plain.iter().fold(message, |message, (jargon, words)| message.replace(jargon, words));
        let line = error.location().map_or(1, |location| location.line());
        ConfigError(line, format!("this is not valid YAML: {}", words::printable(&message))).into()
    })
}

/// The value that `read` makes of a `scalar`, which should be `what`.
pub(super) fn value<T>(
    scalar: Option<&Scalar>,
    what: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>> {
    let Some(scalar) = scalar else { return Ok(None) };
    read(&scalar.value)
        .map(Some)
        .ok_or_else(|| fault(scalar, format!("expected {what}, not `{}`", words::printable(&scalar.value))))
}

pub(super) fn id(scalar: Option<&Scalar>) -> Result<Option<u32>> {
    value(scalar, "the number of a subtask", |text| text.parse().ok())
}

impl Section {
    pub fn points(&self) -> Result<Option<f64>> {
        value(self.score.as_ref(), "a number of points", |text| {
            text.parse().ok().filter(|points| (0.0..1e9).contains(points))
        })
    }

    /// A bare time is in milliseconds, for both judges.
    pub fn limits(&self) -> Result<Limits> {
        let time = value(self.time.as_ref(), "a time such as `1s` or `500ms`", |text| {
            quantity(text, &[("", 1e-3), ("m", 1e-3), ("ms", 1e-3), ("s", 1.0)]).map(Duration::from_secs_f64)
        })?;
        if let Some(stated) = self.time.as_ref().filter(|_| time < Some(SHORTEST_TIME)) {
            let advice = "a number with no unit means milliseconds, so a second is `1000`";
            return Err(fault(stated, format!("the time limit `{}` is under 10 ms; {advice}", stated.value)));
        }
        let [kilo, mega, giga] = [1 << 10, 1 << 20, 1 << 30].map(f64::from);
        let bare = if self.kilobytes.is_some() { kilo } else { mega };
        let units =
            [("", bare), ("k", kilo), ("kb", kilo), ("m", mega), ("mb", mega), ("g", giga), ("gb", giga)];
        let memory = self.kilobytes.as_ref().or(self.memory.as_ref());
        let bytes = value(memory, "an amount of memory such as `256m`", |text| quantity(text, &units))?;
        Ok(Limits { time, memory_bytes: bytes.map(|bytes| bytes as u64) })
    }

    /// The keys in it and below it that would change a verdict, and that we do not follow.
    pub fn unsupported(&self) -> Vec<&str> {
        const HARMLESS: [&str; 3] = ["detail", "isPretest", "subType"];
        let unknown =
            self.unknown.iter().filter(|(key, value)| value.is_some() && !HARMLESS.contains(&key.as_str()));
        let inner =
            self.subtasks.iter().chain(&self.cases).flatten().flat_map(|inner| inner.value.unsupported());
        unknown.map(|(key, _)| key.as_str()).chain(inner).collect()
    }
}

/// A positive number times its unit, which is one of `units`.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let number = text.trim_end_matches(|next: char| next.is_ascii_alphabetic());
    let (_, unit) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(&text[number.len()..]))?;
    Some(number.trim().parse::<f64>().ok().filter(|number| (1e-6..1e10).contains(number))? * unit)
}

//! Parsers of the values that flags take.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::board::Board;
use crate::support::name::ParseNameError;

/// A parser of the names of `values`.
pub fn one_of<T>(values: impl IntoIterator<Item = T>) -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + FromStr<Err = ParseNameError> + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.into_iter().map(|value| value.to_string())).try_map(|name| name.parse())
}

pub fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(u32::MAX))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a positive number of seconds, such as 2 or 0.5")
}

pub fn characters(text: &str) -> Result<String, &'static str> {
    (!text.is_empty()).then(|| text.to_owned()).ok_or("expected at least one character")
}

pub fn size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|size| (1..=Board::MAX_SIZE).contains(size)).ok_or("a size is from 1 to 64")
}

pub fn sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = size(first).and_then(|first| Ok(first..=size(last)?)).ok().filter(|range| !range.is_empty());
    range.ok_or("expected a size from 1 to 64, or a rising range such as 4..14")
}

pub fn shard_format(text: &str) -> Result<(), &'static str> {
    match text {
        "3" => Ok(()),
        "1" | "2" => {
            Err("release cfa477d is the last that writes shard formats 1 and 2. Finish the count with it, \
                          or start again without this flag. `merge` still reads them")
        }
        _ => Err("the only shard format that is written is 3"),
    }
}

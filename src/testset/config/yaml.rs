//! A YAML file as a tree whose nodes know their lines.

use std::fmt;

use anyhow::Result;
use anyhow::anyhow;
use anyhow::bail;
use serde::de::Deserialize;
use serde::de::Deserializer;
use serde::de::MapAccess;
use serde::de::SeqAccess;
use serde::de::Visitor;
use serde_saphyr::Spanned;

use crate::support::words;

pub(super) const MOST_BYTES: u64 = 1 << 20;

/// What is wrong at a line.
#[derive(Debug, thiserror::Error)]
#[error("{0}: {1}")]
pub(super) struct Fault(u64, String);

pub(super) struct Node {
    pub line: u64,
    value: Value,
}

enum Value {
    Nothing,
    /// A number too, as it would be written.
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    /// An error starts with the line and a colon.
    pub fn parse(text: &str) -> Result<Self> {
        let options = serde_saphyr::options! { budget: serde_saphyr::budget! { max_depth: 16, max_nodes: 200_000, enforce_alias_anchor_ratio: false } };
        serde_saphyr::from_str_with_options(text, options).map_err(|error| {
            let line = error.location().map_or(1, |location| location.line());
            Fault(
                line,
                format!("this is not valid YAML: {}", words::printable(&error.without_snippet().to_string())),
            )
            .into()
        })
    }

    pub fn fault(&self, message: impl Into<String>) -> anyhow::Error {
        anyhow!(Fault(self.line, message.into()))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The value that `read` makes of its text, which should be `what`.
    pub fn read<T>(&self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        let found = self.text().map(|text| format!(", not `{}`", words::printable(text))).unwrap_or_default();
        self.text().and_then(read).ok_or_else(|| self.fault(format!("expected {what}{found}")))
    }

    pub fn items(&self) -> Result<&[Self]> {
        match &self.value {
            Value::List(items) => Ok(items),
            Value::Nothing => Ok(&[]),
            Value::Text(_) | Value::Map(_) => bail!(self.fault("expected a list")),
        }
    }

    /// The keys that have a value, each with its line.
    pub fn entries(&self) -> Result<impl Iterator<Item = (&Self, &Self)>> {
        let entries = match &self.value {
            Value::Map(entries) => &entries[..],
            Value::Nothing => &[],
            Value::Text(_) | Value::List(_) => {
                bail!(self.fault("expected keys with values, such as `score: 10`"))
            }
        };
        Ok(entries
            .iter()
            .filter(|(_, value)| !matches!(value.value, Value::Nothing))
            .map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Spanned::<Value>::deserialize(source)
            .map(|node| Self { line: node.referenced.line(), value: node.value })
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! as_text {
    ($($visit:ident: $type:ty),*) => {
        $(fn $visit<E>(self, value: $type) -> Result<Value, E> {
            Ok(Value::Text(value.to_string()))
        })*
    };
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    as_text!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}

//! Engines, formats and vector levels to and from their names on the command line.

/// The text is not the name of an [`Engine`](crate::Engine), a [`Format`](crate::Format) or a [`Simd`](crate::Simd) level.
///
/// ```
/// use nqueens::{Engine, Format, Simd};
///
/// assert_eq!("uva".parse(), Ok(Format::Uva));
/// assert_eq!(Engine::Lowbit.to_string(), "lowbit");
/// let error = "mmx".parse::<Simd>().unwrap_err();
/// assert!(error.to_string().starts_with("no vector level is named \"mmx\"; the names are auto, avx512"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {kind} is named {text:?}; the names are {}", names.join(", "))]
pub struct ParseNameError {
    pub(crate) kind: &'static str,
    pub(crate) text: String,
    pub(crate) names: Vec<&'static str>,
}

/// For an enum that has `ALL`, `Auto` and `name`.
macro_rules! named {
    ($type:ty, $kind:literal) => {
        impl $type {
            /// Every value but `Auto`.
            #[doc(hidden)]
            pub fn explicit() -> impl Iterator<Item = Self> + Clone {
                Self::ALL.iter().copied().filter(|&value| value != Self::Auto)
            }
        }

        /// Writes its [`name`](Self::name).
        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        /// Reads its [`name`](Self::name).
        impl std::str::FromStr for $type {
            type Err = $crate::support::name::ParseNameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                Self::ALL.iter().copied().find(|value| value.name() == text).ok_or_else(|| {
                    let names = Self::ALL.iter().map(|value| value.name()).collect();
                    Self::Err { kind: $kind, text: text.to_owned(), names }
                })
            }
        }
    };
}

pub(crate) use named;

#[cfg(test)]
mod tests {
    use crate::{Engine, Format, Simd};

    #[test]
    fn every_name_reads_back() {
        assert!(Engine::ALL.iter().all(|&engine| engine.to_string().parse() == Ok(engine)));
        assert!(Format::ALL.iter().all(|&format| format.to_string().parse() == Ok(format)));
        assert!(Simd::ALL.iter().all(|&simd| simd.to_string().parse() == Ok(simd)));
    }
}

//! The list of formats. Everything else about one is in its `Description`.

mod aizu;
mod csplib;
mod grids;
mod holes;
mod partial;
mod sizes;
mod uva750;

pub(super) use self::csplib::starts_instance;
use super::description::Description;
use crate::support::name::named;

macro_rules! formats {
    ($($(#[$doc:meta])* $variant:ident => $description:path,)*) => {
        /// The layout of a file of boards.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            /// Decided from the start of the input: `Luogu`, `Counted`, `Sizes` or `Csplib`. `*` is free.
            #[default]
            Auto,
            $($(#[$doc])* $variant,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &[Self] = &[Self::Auto, $(Self::$variant),*];

            /// Wherever there is no input to decide from, `Auto` stands for the usual format.
            pub(crate) fn description(self) -> &'static Description {
                match self {
                    Self::Auto => Self::USUAL.description(),
                    $(Self::$variant => &$description,)*
                }
            }
        }
    };
}

// A new format goes last, because programs can see the order.
formats! {
    /// A size and a grid, once or repeated; `*` is free (Luogu P1562).
    Luogu => grids::LUOGU,
    /// The number of cases, then each as a size and a grid, or each as a bare size; `*` is free.
    Counted => grids::COUNTED,
    /// A size and a grid, until a size of 0; `.` is free (UVa 11195).
    Uva => grids::UVA,
    /// Eight rows with no size; `.` is free (CSES 1624).
    Cses => grids::CSES,
    /// `N M` and M blocked squares counted from 0, until `0 0` (Kattis, Holey N-Queens).
    Holes => holes::HOLES,
    /// The sizes of open boards, until 0 or the end (HDU 2553, BOJ 9663).
    Sizes => sizes::SIZES,
    /// `letting n`, and blocked squares from 1 (CSPLib 080), or queens from 0 or excluded diagonals (CSPLib 079).
    Csplib => csplib::CSPLIB,
    /// The size of an open board, for its first three placements and their total (Luogu P1219).
    P1219 => sizes::P1219,
    /// The size of an open board, for all its placements (AcWing 843).
    Acwing843 => sizes::ACWING,
    /// The number of cases, then one queen for each, counted from 1, on a board of 8 (UVa 750).
    Uva750 => uva750::UVA750,
    /// A number of queens, then each one counted from 0, on a board of 8 (Aizu ALDS1_13_A).
    Aizu => aizu::AIZU,
    /// A size, then each row's column from 1, or 0 for no queen (BOJ 30242, SPOJ NQUEEN).
    Partial => partial::PARTIAL,
    /// The number of cases, then the size of an open board for each (SWEA 2806).
    Swea2806 => sizes::SWEA,
}

named!(Format, "format");

impl Format {
    /// The format that is written or validated when none is named.
    #[doc(hidden)]
    pub const USUAL: Self = Self::Luogu;
}

//! The vector levels, and which of them this CPU has.

use fearless_simd::Level;

use crate::support::name::named;

/// A set of vector instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that the CPU has.
    #[default]
    Auto,
    /// AVX-512 with the extensions of Ice Lake and Zen 4.
    Avx512,
    /// AVX2, as in x86-64-v3.
    Avx2,
    /// SSE4.2, as in x86-64-v2.
    Sse42,
    /// Neon, on 64-bit Arm.
    Neon,
    /// Only what every CPU of the build's target has.
    Baseline,
}

named!(Simd, "vector level");

impl Simd {
    /// Every level, from the widest down.
    pub const ALL: &[Self] = &[Self::Auto, Self::Avx512, Self::Avx2, Self::Sse42, Self::Neon, Self::Baseline];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Sse42 => "sse4.2",
            Self::Neon => "neon",
            Self::Baseline => "baseline",
        }
    }

    /// Whether this CPU has it.
    pub fn is_available(self) -> bool {
        self.resolve().is_some()
    }

    /// The levels that this CPU has, from the widest down.
    #[doc(hidden)]
    pub fn available() -> impl Iterator<Item = Self> {
        Self::explicit().filter(|simd| simd.is_available())
    }

    /// The level that this stands for here, with the proof that the CPU has it.
    pub(crate) fn resolve(self) -> Option<(Self, Level)> {
        let level = match self {
            Self::Auto => return Self::explicit().find_map(Self::resolve),
            Self::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx512 => Level::Avx512(Level::new().as_avx512()?),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => Level::Avx2(Level::new().as_avx2()?),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse42 => Level::Sse4_2(Level::new().as_sse4_2()?),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => Level::Neon(Level::new().as_neon()?),
            _ => return None,
        };
        Some((self, level))
    }
}

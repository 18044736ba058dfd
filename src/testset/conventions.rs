//! How the answers that are there are named, so that a new one can follow them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::naming::ANSWER_EXTENSIONS;
use super::pairing::{Candidate, Convention};
use crate::testset::pairing;

/// How often each convention occurs, in each folder and in the whole set.
#[derive(Default)]
pub(super) struct Conventions(HashMap<(Option<PathBuf>, Convention), usize>);

impl Conventions {
    pub fn see(&mut self, folder: &Path, convention: Convention) {
        for place in [Some(folder.to_owned()), None] {
            *self.0.entry((place, convention)).or_default() += 1;
        }
    }

    /// The commonest in `folder`, or else what Kattis needs, or else the commonest in the whole set.
    pub fn choose<'c>(&self, folder: &Path, candidates: &'c [Candidate]) -> Option<&'c Candidate> {
        let commonest = |place: Option<PathBuf>| {
            let used = candidates.iter().rev().filter_map(|candidate| {
                Some((self.0.get(&(place.clone(), candidate.convention))?, candidate))
            });
            used.max_by_key(|&(uses, _)| uses).map(|(_, candidate)| candidate)
        };
        let for_kattis = || {
            let is_ans =
                |candidate: &&Candidate| candidate.path.extension() == Some(ANSWER_EXTENSIONS[0].as_ref());
            candidates.iter().find(is_ans).filter(|_| pairing::is_kattis_group(folder))
        };
        commonest(Some(folder.to_owned())).or_else(for_kattis).or_else(|| commonest(None))
    }
}

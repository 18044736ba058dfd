//! What a thread keeps from one search to the next.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use fearless_simd::Level;

/// Anything that an engine may keep. The public `Counter` holds it, and must keep these auto traits.
pub(crate) trait Memory: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}
impl<T: Any + Send + Sync + UnwindSafe + RefUnwindSafe> Memory for T {}

/// One thread's vector level, and the memory of the engines that have run on it.
pub(crate) struct Workspace {
    pub level: Level,
    memories: Vec<Box<dyn Memory>>,
}

impl Workspace {
    pub fn new(level: Level) -> Self {
        Self { level, memories: Vec::new() }
    }

    /// This thread's one `T`, which is made when first asked for.
    pub fn memory<T: Memory + Default>(&mut self) -> &mut T {
        let known = self.memories.iter().position(|memory| (memory.as_ref() as &dyn Any).is::<T>());
        let index = known.unwrap_or_else(|| {
            self.memories.push(Box::new(T::default()));
            self.memories.len() - 1
        });
        (self.memories[index].as_mut() as &mut dyn Any).downcast_mut().expect("it was found by its type")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_type_has_its_own_lasting_memory() {
        let mut workspace = Workspace::new(Level::new());
        *workspace.memory::<u8>() += 1;
        *workspace.memory::<u16>() += 10;
        *workspace.memory::<u8>() += 1;
        assert_eq!((*workspace.memory::<u8>(), *workspace.memory::<u16>()), (2, 10));
    }
}

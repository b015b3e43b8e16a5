//! Gives each position of a loop-free game a value that depends on those of its options.

use grundy_core::{Meter, Remedy, Result, text};

use crate::arena::{Arena, Entry, Labels, Node};

#[derive(Clone, Copy)]
enum Slot<T> {
    New,
    OnPath,
    Done(T),
}

/// The values found so far, by node.
pub struct Fold<T>(Vec<Slot<T>>);

impl<T> Default for Fold<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Labels for Fold<T> {
    /// A slot, and a place on the path.
    const BYTES: usize = size_of::<Slot<T>>() + size_of::<(Node, u32)>();
}

impl<T: Copy> Fold<T> {
    /// The values of the parts that a move from an evaluated position leaves.
    pub fn parts(&self, option: &[Entry]) -> impl Iterator<Item = T> {
        option.iter().map(|part| match self.0[part.node() as usize] {
            Slot::Done(value) => value,
            _ => unreachable!("options are evaluated first"),
        })
    }

    /// The value of `root`. `decide` is called for each position after all its options.
    /// A cycle is an error, with `remedy`.
    pub fn value(
        &mut self,
        arena: &Arena,
        root: Node,
        remedy: fn() -> Remedy,
        meter: &mut Meter,
        mut decide: impl FnMut(&Self, Node, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        self.0.resize(arena.node_count(), Slot::New);
        // Each node on the path, with how many of its entries are done.
        let mut path = vec![(root, 0u32)];
        let mut search = || {
            for turn in 0u64.. {
                let Some((node, done)) = path.last_mut() else { break };
                if turn.is_multiple_of(4096) {
                    meter.budget.check()?;
                }
                if let Slot::Done(_) = self.0[*node as usize] {
                    path.pop();
                    continue;
                }
                self.0[*node as usize] = Slot::OnPath;
                let Some(next) = arena.entries(*node).get(*done as usize) else {
                    self.0[*node as usize] = Slot::Done(decide(self, *node, meter)?);
                    continue;
                };
                *done += 1;
                match self.0[next.node() as usize] {
                    Slot::Done(_) => {}
                    Slot::New => path.push((next.node(), 0)),
                    Slot::OnPath => {
                        let repeated = next.node();
                        let cycle = &path[path.iter().take_while(|on| on.0 != repeated).count()..];
                        let error = text::cycle_error(cycle.len(), |at| arena.show(cycle[at].0));
                        return Err(error.with_remedy(remedy()));
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = search() {
            path.iter().for_each(|&(node, _)| self.0[node as usize] = Slot::New);
            return Err(error);
        }
        let Slot::Done(value) = self.0[root as usize] else { unreachable!("the path is empty") };
        Ok(value)
    }
}

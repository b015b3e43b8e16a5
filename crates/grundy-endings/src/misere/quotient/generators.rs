//! The games that a quotient is of. Each option of one is a sum of earlier ones.

use grundy_core::{Budget, Meter, Result, TableMemory};

/// Ends an option.
const END: u32 = u32::MAX;

fn bytes(options: &[u32]) -> usize {
    96 + size_of_val(options)
}

#[derive(Default)]
pub struct Generators {
    options: Vec<Box<[u32]>>,
    memory: TableMemory,
}

impl Generators {
    pub fn len(&self) -> usize {
        self.options.len()
    }

    pub fn push(
        &mut self,
        options: impl Iterator<Item: Iterator<Item = u32>>,
        budget: &Budget,
    ) -> Result<()> {
        let options: Box<[u32]> = options.flat_map(|option| option.chain([END])).collect();
        self.memory.charge(bytes(&options), budget)?;
        self.options.push(options);
        Ok(())
    }

    pub fn pop(&mut self) {
        self.memory.used -= self.options.pop().map_or(0, |options| bytes(&options) as u64);
    }

    /// The distinct elements of a generator's options. `times` multiplies one by a generator.
    pub fn option_images(
        &self,
        generator: u32,
        times: impl Fn(u32, u32) -> u32,
        meter: &mut Meter,
    ) -> Result<Vec<u32>> {
        let options = &self.options[generator as usize];
        meter.spend(100 + 5 * options.len() as u64)?;
        let image = |option: &[u32]| option[..option.len() - 1].iter().copied().fold(0, &times);
        let mut images: Vec<u32> =
            options.split_inclusive(|&part| part == END).map(image).collect();
        images.sort_unstable();
        images.dedup();
        Ok(images)
    }
}

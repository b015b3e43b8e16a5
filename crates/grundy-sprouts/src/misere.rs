//! Sprouts in misère play, for the search engine.
//!
//! Values do not add, so a component is a whole position, and its value is its misère value: the mex
//! of its options', but 1 if it has no move. As Lemoine and Viennot do, small lands are reduced to
//! canonical game trees, and each stands for all that equal it. A Nim heap of 1 flips the last bit
//! of a misère value, so it needs no place in a key.

use std::sync::Mutex;

use grundy_core::{Budget, DEFAULT_STEPS, Lists, Meter, Result, TableMemory, lock, saw_all};
use grundy_endings::{Forest, Form};
use grundy_search::{Locked, Options, Rules, Usage};
use rustc_hash::FxHashMap;

use crate::expansion::{Expansion, stop_if};
use crate::key::{self, Key};
use crate::solver::Play;
use crate::weight;

/// Lands of at most so many lives are reduced.
const SMALL_LIVES: u32 = 10;

/// The small lands that have been met.
#[derive(Default)]
struct Trees {
    forest: Forest,
    forms: FxHashMap<Key, Form>,
    /// For each form without its Nim heap of 1: the least land that is it, and whether with one.
    least: FxHashMap<Form, (Key, u32)>,
    memory: TableMemory,
}

impl Trees {
    /// The recursion is no deeper than a small land has lives.
    fn form(&mut self, land: &[u8], meter: &mut Meter) -> Result<Form> {
        if let Some(&form) = self.forms.get(land) {
            return Ok(form);
        }
        let (mut options, mut parts) = (Vec::new(), Vec::new());
        saw_all(Expansion::default().each_option(land, |_, option, steps| {
            meter.take_many(steps)?;
            let Some(option) = option else { return Ok(()) };
            for land in key::lands(option) {
                parts.push(self.form(land, meter)?);
            }
            options.push(self.forest.sum(parts.drain(..), meter)?);
            Ok(())
        }))?;
        let form = self.forest.game(&mut options, meter)?;
        self.memory.charge(2 * (64 + key::heap_bytes(land)), meter.budget)?;
        self.forms.insert(land.into(), form);
        let own = (Key::from(land), form.small & 1);
        let least = self.least.entry(without_one(form)).or_insert(own.clone());
        // Replacing a land always leaves a lesser one, so play still ends.
        if (key::lives(land), land) < (key::lives(&least.0), &least.0) {
            *least = own;
        }
        Ok(form)
    }

    /// The least land that equals this one, and the Nim heap that goes beside it.
    fn substitute(&mut self, land: &[u8], meter: &mut Meter) -> Result<(Key, u32)> {
        let form = self.form(land, meter)?;
        let (least, heap) = match without_one(form) {
            Form::ZERO => &Default::default(),
            even => &self.least[&even],
        };
        Ok((least.clone(), heap ^ form.small & 1))
    }
}

fn without_one(form: Form) -> Form {
    Form { small: form.small & !1, ..form }
}

#[derive(Default)]
pub struct MiserePlay {
    trees: Mutex<Trees>,
}

/// What a thread has asked of the trees: the land that stands for another, and the Nim heap beside it.
type Substitutes = FxHashMap<Key, (Key, u32)>;

#[derive(Default)]
pub struct Scratch {
    expansion: Expansion,
    substitutes: Substitutes,
    seen: Lists<u8>,
}

impl MiserePlay {
    /// Makes `out` a sum that equals `lands`, but for a Nim heap of the size that it returns.
    fn substitute(
        &self,
        lands: &[u8],
        out: &mut Vec<u8>,
        known: &mut Substitutes,
        meter: &mut Meter,
    ) -> Result<u32> {
        out.clear();
        key::lands(lands).try_fold(0, |heap, land| {
            if key::lives(land) > SMALL_LIVES {
                out.extend(land);
                return Ok(heap);
            }
            if !known.contains_key(land) {
                known.insert(land.into(), lock(&self.trees).substitute(land, meter)?);
            }
            let (substitute, bit) = &known[land];
            out.extend(substitute);
            Ok(heap ^ bit)
        })
    }
}

impl Play for MiserePlay {
    const TOPIC: &str = "sprouts in misere play";
    const COUNTED_LIVES: u32 = 27;

    fn components(&self, lands: &[u8], budget: &Budget) -> Result<(Vec<Key>, u32)> {
        let (mut left, meter) = (Vec::new(), &mut budget.steps(DEFAULT_STEPS));
        let heap = self.substitute(lands, &mut left, &mut Substitutes::default(), meter)?;
        Ok(if left.is_empty() {
            (Vec::new(), 1 ^ heap)
        } else {
            (vec![key::sorted(&left).into()], heap)
        })
    }
}

impl Rules for MiserePlay {
    type Bucket = Locked<Key>;
    type Scratch = Scratch;

    fn expand(
        &self,
        position: &Key,
        options: &mut Options<Self::Bucket>,
        Scratch { expansion, substitutes, seen }: &mut Scratch,
        usage: &mut Usage,
    ) -> Result<()> {
        let lands: Vec<&[u8]> = key::lands(position).collect();
        let (mut left, mut option) = (Vec::new(), Vec::new());
        seen.clear();
        let is_first = |&index: &usize| !lands[..index].ends_with(&lands[index..=index]);
        saw_all((0..lands.len()).filter(is_first).try_for_each(|index| {
            let others = [&lands[..index], &lands[index + 1..]].concat();
            expansion.each_option(lands[index], |_, new, steps| {
                usage.charge(steps, 0)?;
                let Some(new) = new else { return Ok(()) };
                let heap = self.substitute(new, &mut left, substitutes, &mut usage.meter)?;
                key::merge(&others, &left, &mut option);
                usage.charge(1, Lists::bytes(&option))?;
                option.push(heap as u8);
                if !seen.insert(&option) {
                    return Ok(());
                }
                option.pop();
                let part = (!option.is_empty()).then(|| option[..].into());
                stop_if(options.refutes(heap ^ u32::from(part.is_none()), part.into_iter()))
            })
        }))
        .map(drop)
    }

    fn weight(&self, position: &Key) -> u32 {
        weight::of(position)
    }

    fn hard_weight(&self) -> u32 {
        weight::HARD
    }

    fn likely_values(&self, _: u32) -> u32 {
        1
    }

    fn heap_bytes(&self, position: &Key) -> usize {
        key::heap_bytes(position)
    }
}

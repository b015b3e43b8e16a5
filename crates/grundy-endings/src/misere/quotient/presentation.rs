//! A monoid as generators and relations.

use grundy_core::text;
use itertools::Itertools;

use super::monoid::{Element, Monoid};
use super::words::{LeastWords, Word};

/// Each element is written as its least word. The relations rewrite any word to that.
pub struct Presentation<'a> {
    monoid: &'a Monoid,
    offered: Vec<Element>,
    words: LeastWords,
}

impl<'a> Presentation<'a> {
    /// In those of the `offered` elements that the earlier ones do not give.
    pub fn new(monoid: &'a Monoid, offered: Vec<Element>) -> Self {
        Self { monoid, words: monoid.generated_by(offered.iter().copied()), offered }
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> {
        self.words.elements.iter().map(|&x| x as Element)
    }

    /// The name of each generator, and its place among the offered elements.
    pub fn generators(&self) -> impl Iterator<Item = (String, usize)> {
        self.words.basis.iter().map(|&place| (self.written(&[place]), place as usize))
    }

    pub fn name(&self, x: Element) -> String {
        self.written(&self.words.word(x.into()))
    }

    /// Each word that is not least, though all its parts are, with the least of its element.
    pub fn relations(&self) -> Vec<[String; 2]> {
        let element = |word: &Word| {
            self.monoid.product(word.iter().map(|&generator| self.offered[generator as usize]))
        };
        let is_least = |word: &Word| self.words.word(element(word).into()) == *word;
        let mut relations = Vec::new();
        for &generator in &self.words.basis {
            let all = self.words.elements.iter().map(|&x| self.words.word(x));
            for mut word in all.take_while(|word| word.first() <= Some(&generator)) {
                word.insert(0, generator);
                let mut parts = (1..word.len()).map(|at| [&word[..at], &word[at + 1..]].concat());
                if !is_least(&word) && parts.all(|part| is_least(&part)) {
                    relations.push([self.written(&word), self.name(element(&word))]);
                }
            }
        }
        relations
    }

    /// `ab^2c`, or `x1 x2^2 x3` if the letters do not suffice.
    fn written(&self, word: &[u32]) -> String {
        let has_letters = self.words.basis.len() <= 26;
        let power = |(exponent, generator): (usize, &u32)| {
            let number = self.words.basis.partition_point(|other| other < generator);
            let name = match has_letters {
                true => char::from(b'a' + number as u8).into(),
                false => format!("x{}", number + 1),
            };
            if exponent == 1 { name } else { format!("{name}^{exponent}") }
        };
        let powers = word.iter().rev().dedup_with_count().map(power);
        if word.is_empty() {
            "1".into()
        } else {
            text::joined(powers, if has_letters { "" } else { " " })
        }
    }
}

//! The built-in font. It measures all text, and draws the text of a PNG.

use std::borrow::Cow;

use grundy_core::text;
use ttf_parser::{Face, GlyphId};

use crate::Format;

pub struct Font {
    pub face: Face<'static>,
    pub format: Format,
}

impl Font {
    pub fn new(format: Format) -> Self {
        let data = include_bytes!("../font/DejaVuSans-subset.ttf");
        Self { face: Face::parse(data, 0).expect("the built-in font is whole"), format }
    }

    /// The text as it is drawn. A PNG spells a character that the font lacks by its number,
    /// so that names stay apart; the viewer of an SVG has fonts of its own.
    pub fn spelt<'a>(&self, words: &'a str) -> Cow<'a, str> {
        let words = text::printable(words);
        let spell = |c: char| match self.face.glyph_index(c) {
            Some(_) => c.to_string(),
            None => format!("‹{:X}›", u32::from(c)),
        };
        if self.format == Format::Png { words.chars().map(spell).collect() } else { words }
    }

    /// How far a glyph moves the pen, as a share of the font's size.
    pub fn advance(&self, glyph: Option<GlyphId>) -> f32 {
        let units = glyph.and_then(|glyph| self.face.glyph_hor_advance(glyph));
        units.map_or(1.1, |units| f32::from(units) / f32::from(self.face.units_per_em()))
    }

    pub fn width(&self, words: &str, size: f32) -> f32 {
        let advance = |c| self.advance(self.face.glyph_index(c));
        size * self.spelt(words).chars().map(advance).sum::<f32>()
    }
}

//! Values and outcomes over two coordinates.

use grundy_core::Outcome;

use crate::axis::{self, grouped};
use crate::font::Font;
use crate::scene::{Anchor, BLUE, Colour, INK, PAPER, Scene, Shape, Style, VERMILION};
use crate::sheet::{self, Key};
use crate::{Axis, Caption, Cell, Format};

/// The longer side, in pixels, and the most cells along it. Further positions share cells.
const SIDE: u64 = 640;
const CELLS: u64 = SIDE / 2;
/// The shares of blue for the least and the greatest value. They are pale, so that the losing
/// positions stand out.
const SHADES: (f32, f32) = (0.07, 0.55);

/// The positions that share one cell.
#[derive(Clone, Copy, Default)]
struct Bin {
    wins: u64,
    losses: u64,
    draws: u64,
    /// The greatest value among them.
    value: Option<u64>,
}

/// The positions over two axes, in constant memory.
pub struct Map {
    axes: [Axis; 2],
    sides: [usize; 2],
    /// Row by row, from the top.
    bins: Vec<Bin>,
}

impl Map {
    /// The first axis runs to the right, and the second upward.
    pub fn new(axes: [Axis; 2]) -> Self {
        // Bins of equal size show no false stripes.
        let sides = [&axes[0], &axes[1]]
            .map(|axis| axis.count.div_ceil(axis.count.div_ceil(CELLS)) as usize);
        Self { axes, sides, bins: vec![Bin::default(); sides[0] * sides[1]] }
    }

    #[inline]
    pub fn add(&mut self, offsets: [u64; 2], cell: Cell) {
        let [x, y] =
            [0, 1].map(|side| (offsets[side] / self.axes[side].count.div_ceil(CELLS)) as usize);
        let bin = &mut self.bins[(self.sides[1] - 1 - y) * self.sides[0] + x];
        *match cell.outcome {
            Outcome::N => &mut bin.wins,
            Outcome::P => &mut bin.losses,
            Outcome::D => &mut bin.draws,
        } += 1;
        bin.value = bin.value.max(cell.value);
    }

    pub fn draw(&self, caption: &Caption, format: Format) -> Vec<u8> {
        let (font, [columns, rows]) = (Font::new(format), self.sides);
        // A few known values among many unknown ones would only distract.
        let (known, unknown): (Vec<&Bin>, Vec<&Bin>) =
            self.bins.iter().filter(|bin| bin.wins > 0).partition(|bin| bin.value.is_some());
        let values = known.iter().filter_map(|bin| bin.value);
        let highest = values.max().filter(|_| 10 * known.len() > unknown.len()).unwrap_or(0);
        let lost =
            |bin: &Bin| bin.losses as f32 / (bin.wins + bin.losses + bin.draws).max(1) as f32;
        let most_lost = self.bins.iter().map(lost).fold(0.0, f32::max);
        let unknown = if highest == 0 { BLUE.tint(0.12) } else { Colour([0xEC, 0xEC, 0xEC]) };
        let drawn = Colour::of(Outcome::D).tint(0.7);
        let colour = |bin: &Bin| match bin.value {
            _ if bin.losses > 0 => {
                Some(VERMILION.tint(0.6 + 0.1 * (4.0 * lost(bin) / most_lost).round()))
            }
            _ if bin.draws > 0 => Some(drawn),
            _ if bin.wins == 0 => None,
            Some(value) if highest > 0 => {
                let share = (32.0 * value as f32 / highest as f32).round() / 32.0;
                Some(BLUE.tint(SHADES.0 + (SHADES.1 - SHADES.0) * share))
            }
            _ => Some(unknown),
        };

        let square = (SIDE as f32 / columns.max(rows) as f32).round().min(34.0);
        // A long and narrow map is stretched.
        let [across, up] =
            self.sides.map(|cells| square.max((120.0 / cells as f32).round().min(34.0)));
        let (width, height) = (across * columns as f32, up * rows as f32);
        let mut scene = Scene::default();
        if square < 12.0 {
            let cells = self.bins.iter().map(colour).collect();
            let (corner, size) = ((0.0, 0.0), (width, height));
            scene.shapes.push(Shape::Cells { corner, size, columns, cells });
        } else {
            let size = ((square - 4.0) / font.width(&highest.to_string(), 1.0))
                .min(0.5 * square)
                .min(13.0);
            for (index, bin) in self.bins.iter().enumerate() {
                let Some(fill) = colour(bin) else { continue };
                let centre = (
                    across * ((index % columns) as f32 + 0.5),
                    up * ((index / columns) as f32 + 0.5),
                );
                scene.plate(centre, (across - 1.0, up - 1.0), 0.0, Style::fill(fill));
                if let Some(value) = bin.value.filter(|&value| size >= 8.0 && value <= highest) {
                    let ink = if bin.losses > 0 { PAPER } else { INK };
                    scene.text(centre, size, Anchor::Middle, ink, &value.to_string());
                }
            }
        }
        let [across, up] = &self.axes;
        across.draw_below(&mut scene, width, height, &font);
        let ticks = up.ticks(height, if up.count <= 40 { 15.0 } else { 40.0 }).into_iter();
        let labels: Vec<_> =
            ticks.map(|(offset, label)| (up.centre(offset, height), label)).collect();
        let scene = axis::with_side(scene, height, &up.title(), &labels, &font);

        let any = |test: fn(&Bin) -> bool| self.bins.iter().any(test);
        let plate = |colour, words: &str| (Key::Plate(Style::fill(colour)), words.to_owned());
        let mut legend = Vec::new();
        legend.extend(
            any(|bin| bin.losses > 0).then(|| plate(VERMILION, sheet::meaning(Outcome::P))),
        );
        if highest > 0 {
            let words = format!("N, with values up to {}", grouped(&highest.to_string()));
            legend.push((Key::Ramp(BLUE.tint(SHADES.0), BLUE.tint(SHADES.1)), words));
        }
        if any(|bin| bin.losses + bin.draws == 0 && bin.wins > 0 && bin.value.is_none()) {
            let words = if highest > 0 { "N, value unknown" } else { sheet::meaning(Outcome::N) };
            legend.push(plate(unknown, words));
        }
        legend.extend(any(|bin| bin.draws > 0).then(|| plate(drawn, sheet::meaning(Outcome::D))));
        let mut caption = caption.clone();
        let [wide, high] = [across, up].map(|axis| axis.count.div_ceil(CELLS));
        if wide * high > 1 {
            caption.notes.push(format!(
                "A cell holds {wide} by {high} positions, and is red if any of them is P."
            ));
        }
        sheet::finish(scene, &caption, &legend, &font)
    }
}

//! Positions as text, in the notation of Lemoine and Viennot.

use grundy_core::{Error, Result, number, text};

use crate::map::{MOST_LIVES, Map, Spot};
use crate::planar;

const LEGEND: &str = "0, 1 and 2 are spots with so many lines, a small letter is one met twice on a \
                      boundary, and a capital one in two regions; `.` parts boundaries, `|` regions, \
                      and `+` lands";

/// A letter that has been met.
struct Letter {
    name: String,
    spot: Spot,
    /// Where it was met first.
    place: usize,
    region: usize,
    is_paired: bool,
}

/// Reads a position from left to right.
struct Reader {
    text: Vec<char>,
    map: Map,
    /// The small letters of this boundary, and the capitals of this land.
    letters: Vec<Letter>,
    /// The spots of the boundary so far.
    boundary: Vec<Spot>,
    region: usize,
    lives: usize,
    /// Where the land begins.
    land: usize,
}

/// A number of lone spots, or a position. Its spots are numbered as they first appear.
pub fn parse(word: &str) -> Result<Map> {
    let word = text::to_ascii(word.trim());
    let is_number = !word.contains(['.', '*', '+'])
        && word.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let text = match number::integer(&word) {
        Ok(_) if is_number && word.len() > 1 && word.starts_with('0') => word.into(),
        Ok(_) if is_number => format!("0*{}", number::natural(&word)?),
        _ => word.into(),
    };
    let (map, letters, boundary, region, lives, land) = Default::default();
    Reader { text: text.chars().collect(), map, letters, boundary, region, lives, land }.read()
}

impl Reader {
    fn error(&self, place: usize, cause: impl Into<String>) -> Error {
        let whole = text::quoted(&String::from_iter(&self.text));
        Error::input(cause).at(format!("{whole}, character {}", place + 1))
    }

    fn read(mut self) -> Result<Map> {
        let (mut at, mut is_empty) = (0, true);
        while let Some(&symbol) = self.text.get(at) {
            let place = at;
            at += 1;
            match symbol {
                '0' => at = self.lone_spots(place)?,
                '1' | '2' => {
                    let spot = self.spot(if symbol == '1' { 2 } else { 1 })?;
                    self.boundary.push(spot);
                }
                'a'..='z' | 'A'..='Z' => {
                    at += self.text[at..].iter().take_while(|&&mark| mark == '\'').count();
                    self.letter(self.text[place..at].iter().collect(), place)?;
                }
                '.' | '|' | '+' => {
                    // A dot may also end a region, which keeps `22.` from being a number.
                    if is_empty && (symbol == '.' || place == 0 || self.text[place - 1] != '.') {
                        return Err(
                            self.error(place, format!("there is no spot before this `{symbol}`"))
                        );
                    }
                    self.end(symbol, at)?;
                }
                _ => {
                    let cause = format!("{} is no spot", text::quoted(&symbol.to_string()));
                    return Err(self.error(place, cause).with_remedy(LEGEND));
                }
            }
            is_empty = ".|+".contains(symbol);
        }
        if is_empty && self.text.last() != Some(&'.') {
            return Err(self.error(at, "a spot is missing here").with_remedy(LEGEND));
        }
        self.end('+', at)?;
        Ok(self.map)
    }

    fn spot(&mut self, lives: u8) -> Result<Spot> {
        self.lives += usize::from(lives);
        if self.lives > MOST_LIVES {
            let spots = MOST_LIVES / 3;
            let cause =
                format!("a position has at most {MOST_LIVES} lives, as {spots} lone spots have");
            return Err(Error::limit(cause));
        }
        Ok(self.map.add_spot(lives))
    }

    /// Reads `0` or `0*7`, and says where that ends.
    fn lone_spots(&mut self, place: usize) -> Result<usize> {
        let (mut end, mut count) = (place + 1, 1);
        if self.text.get(end) == Some(&'*') {
            let digits = self.text[end + 1..].iter().take_while(|digit| digit.is_ascii_digit());
            let digits: String = digits.collect();
            if digits.is_empty() {
                return Err(self
                    .error(end, "a number has to follow `*`")
                    .with_remedy("`0*7` is 7 lone spots"));
            }
            (end, count) = (end + 1 + digits.len(), digits.parse().unwrap_or(usize::MAX));
        }
        if !self.boundary.is_empty()
            || self.text.get(end).is_some_and(|&next| next.is_ascii_alphanumeric())
        {
            return Err(self
                .error(place, "a spot without a line is a boundary of its own")
                .with_remedy("put `.` between it and the others"));
        }
        for _ in 0..count {
            let spot = self.spot(3)?;
            self.map.walk(&[spot]);
            self.map.end_boundary();
        }
        Ok(end)
    }

    fn letter(&mut self, name: String, place: usize) -> Result<()> {
        let Some(index) = self.letters.iter().position(|letter| letter.name == name) else {
            let spot = self.spot(1)?;
            self.boundary.push(spot);
            self.letters.push(Letter { name, spot, place, region: self.region, is_paired: false });
            return Ok(());
        };
        let (letter, is_small) = (&self.letters[index], name.starts_with(char::is_lowercase));
        let is_open =
            |other: &&Letter| !other.is_paired && other.name.starts_with(char::is_lowercase);
        if letter.is_paired {
            let cause =
                format!("`{name}` stands a third time, but a spot with a life has two sides");
            return Err(self.error(place, cause).with_remedy("give the other spot another letter"));
        } else if !is_small && letter.region == self.region {
            return Err(self
                .error(place, format!("`{name}` stands twice in one region"))
                .with_remedy("a spot that is met twice on one boundary has a small letter"));
        } else if let Some(other) =
            self.letters[index + 1..].iter().find(is_open).filter(|_| is_small)
        {
            let cause = format!("the two sides of `{name}` cross those of `{}`", other.name);
            return Err(self
                .error(place, cause)
                .with_remedy("on paper, small letters nest like brackets"));
        }
        self.boundary.push(letter.spot);
        self.letters[index].is_paired = true;
        Ok(())
    }

    /// Ends a boundary, and with `|` its region, and with `+` its land too.
    fn end(&mut self, symbol: char, next: usize) -> Result<()> {
        let ends = |letter: &Letter| symbol == '+' || letter.name.starts_with(char::is_lowercase);
        if let Some(Letter { name, place, .. }) =
            self.letters.iter().find(|it| ends(it) && !it.is_paired)
        {
            let within = if name.starts_with(char::is_lowercase) {
                "on its boundary"
            } else {
                "in its land"
            };
            return Err(self
                .error(*place, format!("`{name}` stands only once {within}"))
                .with_remedy("add its other side, or write 2 if that is dead"));
        }
        self.letters.retain(|letter| !ends(letter));
        self.map.walk(&std::mem::take(&mut self.boundary));
        self.map.end_boundary();
        if symbol != '.' {
            self.map.end_region();
            self.region += 1;
        }
        if symbol == '+' && !planar::is_planar(&self.map) {
            return Err(self
                .error(self.land, "this land cannot be drawn without lines that cross")
                .with_remedy("check the order of the capitals along each boundary"));
        }
        self.land = if symbol == '+' { next } else { self.land };
        Ok(())
    }
}

/// What stands for each corner.
fn symbols(map: &Map) -> Vec<String> {
    let name = |first: u8, count: usize| {
        format!("{}{}", char::from(first + (count % 26) as u8), "'".repeat(count / 26))
    };
    let mut symbols = vec![String::new(); map.corners.len()];
    let (mut capitals, partners) = (0.., map.partners());
    for boundary in (0..map.boundary_count()).map(|boundary| map.boundary(boundary)) {
        let mut small = 0..;
        for corner in boundary.clone() {
            symbols[corner] = match partners[corner] {
                other if other == corner => (3 - map.lives_at(corner)).to_string(),
                other if other < corner => symbols[other].clone(),
                other if boundary.contains(&other) => name(b'a', small.next().unwrap_or(0)),
                _ => name(b'A', capitals.next().unwrap_or(0)),
            };
        }
    }
    symbols
}

/// The position as `parse` reads it, with its corners in their order.
pub fn written(map: &Map) -> String {
    let (symbols, mut word, mut reach) = (symbols(map), String::new(), 0);
    let partners = map.partners();
    for region in 0..map.region_count() {
        let all = map.region(region).map(|boundary| symbols[map.boundary(boundary)].concat());
        let all: Vec<String> = all.collect();
        let runs = all.chunk_by(|a, b| a == "0" && b == "0").map(|run| match run {
            [one] => one.clone(),
            _ => format!("0*{}", run.len()),
        });
        let corners = map.corners_of(region);
        word += match corners.start {
            0 => "",
            start if reach < start => "+",
            _ => "|",
        };
        word += &text::joined(runs, ".");
        reach = corners.map(|corner| partners[corner]).fold(reach, usize::max);
    }
    match word.as_str() {
        "" => "0".into(),
        "0" => "0*1".into(),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => word + ".",
        _ => word,
    }
}

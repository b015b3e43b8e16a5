//! From what the rules yield to coordinates, and what is wrong with it if it is no position.

use grundy_core::text::count;
use grundy_core::{Atom, Position};

use crate::code::Form;
use crate::layout::{Layout, Sort};
use crate::runtime::{Fault, Heap, Kind, Res, Value, fail};

/// Calls `visit` with the coordinates of each part of a move.
pub fn each_part(
    heap: &mut Heap,
    layout: &Layout,
    form: Form,
    values: &[Value],
    mut visit: impl FnMut(&Heap, &[Value]) -> Res<()>,
) -> Res<()> {
    let mut coordinates = Vec::new();
    let parts = match form {
        Form::Option if values[0].is(Kind::Split) => heap.fields(values[0]).to_vec(),
        _ => values.to_vec(),
    };
    let width = if let Form::Flat(width) = form { width } else { 1 };
    for part in parts.chunks(width) {
        coordinates.clear();
        if matches!(form, Form::Flat(_)) || layout.is_single() {
            coordinates.extend_from_slice(part);
        } else if heap.size(part[0]).is_some() && !part[0].is(Kind::Split) {
            let items = heap.sequence(part[0])?;
            coordinates.extend_from_slice(heap.items(items));
        } else if part[0].is_iterator() {
            return Err(Box::new(Fault::Lazy(part[0])));
        } else {
            let hint = match layout.width() {
                Some(_) => format!("yield all of the coordinates: `yield {}`", layout.listed()),
                None => "yield a tuple or a list; one number alone is written `(n,)`".into(),
            };
            return fail(format!("{} is no position of this game", heap.brief(part[0])), hint);
        }
        check(heap, layout, &mut coordinates)?;
        visit(heap, &coordinates)?;
    }
    Ok(())
}

fn check(heap: &mut Heap, layout: &Layout, coordinates: &mut Vec<Value>) -> Res<()> {
    if !layout.accepts(coordinates.len()) {
        let (found, names) = (count(coordinates.len(), "coordinate"), layout.listed());
        let hint = format!("yield `{names}`; independent parts go in `split(...)`");
        return fail(format!("this position has {found}, but `moves` takes `{names}`"), hint);
    }
    // An unbound parameter is given its default.
    coordinates.resize(coordinates.len().max(layout.names.len()), Value::UNBOUND);
    for (index, coordinate) in coordinates.iter_mut().enumerate() {
        if *coordinate == Value::UNBOUND {
            *coordinate = heap.value_of(&layout.defaults[index - layout.required])?;
        }
        let wanted = match (layout.sort(index), coordinate.kind()) {
            (Sort::Tuple, Kind::List) => {
                let items = heap.items(*coordinate).to_vec();
                *coordinate = heap.object(Kind::Tuple, &items)?;
                continue;
            }
            (Sort::Any, _) | (_, Kind::Float | Kind::Split) => continue,
            (Sort::Text, Kind::Str) | (Sort::Tuple, Kind::Tuple) => continue,
            (Sort::Int, _) if coordinate.is_integer() => continue,
            (Sort::Int, _) => "an integer",
            (Sort::Text, _) => "a string",
            (Sort::Tuple, _) => "a tuple",
        };
        let hint = match (layout.sort(index), coordinate.kind()) {
            (Sort::Int, Kind::Tuple | Kind::List) => {
                "for independent parts, yield `split(a, b)`; for several coordinates, give \
                 `moves` an argument for each, or `*heaps`"
            }
            (Sort::Int, Kind::Str) => "for a game on words, write `def moves(s: str):`",
            (Sort::Text, Kind::List) => "join the characters with `\"\".join(...)`",
            (_, Kind::None) => "yield the position that the move reaches",
            _ => "yield what `moves` takes",
        };
        let name = layout.names.get(index).or(layout.rest.as_ref().map(|rest| &rest.0));
        let (name, found) = (name.map_or("", String::as_str), heap.brief(*coordinate));
        return fail(format!("`{name}` has to be {wanted}, but would be {found}"), hint);
    }
    Ok(())
}

/// The parts of a move.
pub fn positions(
    heap: &mut Heap,
    layout: &Layout,
    form: Form,
    values: &[Value],
) -> Res<Vec<Position>> {
    let mut positions = Vec::new();
    each_part(heap, layout, form, values, |heap, coordinates| {
        positions.push(position(heap, coordinates)?);
        Ok(())
    })?;
    Ok(positions)
}

pub fn position(heap: &Heap, coordinates: &[Value]) -> Res<Position> {
    let atoms: Res<Vec<Atom>> = coordinates.iter().map(|&value| heap.atom(value, 0)).collect();
    atoms.map(Position::new)
}

/// Writes a position into the driver's registers.
#[inline]
pub fn load(
    heap: &mut Heap,
    layout: &Layout,
    coordinates: &[Value],
    registers: &mut [Value],
) -> Res<()> {
    let (plain, rest) = coordinates.split_at(layout.names.len());
    registers.iter_mut().zip(plain).for_each(|(register, &value)| *register = value);
    if layout.rest.is_some() {
        registers[plain.len()] = heap.object(Kind::Tuple, rest)?;
    }
    Ok(())
}

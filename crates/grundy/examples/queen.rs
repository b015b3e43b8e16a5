//! A game of your own, with everything that a built-in game has: `cargo run --example queen`.

use grundy::{Budget, Context, Flow, Game, Options, PlotFormat, Sum, Visit, ranges};

/// A queen moves towards the corner of the board, by at most three squares.
struct Queen;
type Square = (u32, u32);

impl Game for Queen {
    type Position = Square;

    fn for_each_option(&self, &(x, y): &Square, _: &Budget, visit: &mut Visit<Square>) -> Flow {
        let steps = (1..=3).flat_map(|k| [(k, 0), (0, k), (k, k)]);
        steps.filter(|&(a, b)| a <= x && b <= y).try_for_each(|(a, b)| visit(&[(x - a, y - b)]))
    }
}

fn main() -> grundy::Result<()> {
    let context = Context::default();
    context.register_for_search("queen", Queen)?;
    let (start, board) = (Sum::of("queen", &(5, 7)), ranges([0..=20, 0..=20]));

    println!("{}", context.solve(&(start.clone() + Sum::of("nim", &3)))?);
    let rows = context.table("queen", &board)?.collect::<Result<Vec<_>, _>>()?;
    let lost = rows.iter().filter(|row| row.value == Some(0.into()));
    println!("{} of the squares lose", lost.count());
    println!("{}", context.pattern("queen", &board)?);
    println!("The computer plays {}", context.play(&start)?.play_best()?);
    let picture = context.plot(&[&["queen".into()], &board[..]].concat(), PlotFormat::Svg)?;
    println!("The map of values has {} bytes", picture.len());

    let mut options = Options::default();
    options.misere = true;
    let misere = Context::new(options)?;
    misere.register("queen", Queen)?;
    println!("In misère play: {}", misere.solve(&start)?.outcome);
    Ok(())
}

#[test]
fn every_question_has_an_answer() {
    assert_eq!(main(), Ok(()));
}

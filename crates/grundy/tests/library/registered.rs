//! A program's own game gets what a built-in one gets.

use grundy::{
    Budget, Context, ErrorKind, Flow, Game, Nimber, Options, Outcome, PatternStatus, PeriodStatus,
    Player, Row, Setting, Sum, Visit, ranges,
};

/// Kayles, with the larger part first.
struct Pins;

impl Game for Pins {
    type Position = u16;

    fn for_each_option(&self, &n: &u16, _: &Budget, visit: &mut Visit<u16>) -> Flow {
        for rest in (1..=2).filter_map(|hit| n.checked_sub(hit)) {
            (0..=rest / 2).try_for_each(|a| visit(&[rest - a, a]))?;
        }
        Ok(())
    }
}

/// Nim on a list, as one position.
struct Heaps;

impl Game for Heaps {
    type Position = Vec<u8>;

    fn for_each_option(&self, heaps: &Vec<u8>, _: &Budget, visit: &mut Visit<Vec<u8>>) -> Flow {
        for (at, &heap) in heaps.iter().enumerate() {
            (0..heap)
                .try_for_each(|to| visit(&[[&heaps[..at], &[to], &heaps[at + 1..]].concat()]))?;
        }
        Ok(())
    }
}

/// A token on a ring of three.
struct Ring;

impl Game for Ring {
    type Position = i32;

    fn for_each_option(&self, &n: &i32, _: &Budget, visit: &mut Visit<i32>) -> Flow {
        visit(&[(n + 1) % 3])
    }
}

fn context(set: impl FnOnce(&mut Options)) -> Context {
    let mut options = Options::default();
    set(&mut options);
    let context = Context::new(options).unwrap();
    context.register("pins", Pins).unwrap();
    context.register_for_search("searched", Pins).unwrap();
    context.register_for_search("heaps", Heaps).unwrap();
    context.register("ring", Ring).unwrap();
    context
}

#[test]
fn tables_and_sums_match_the_built_in_game_under_each_ending() {
    let endings: [fn(&mut Options); 4] =
        [|_| {}, |it| it.misere = true, |it| it.draws = true, |it| it.outcome_only = true];
    for context in endings.map(context) {
        let outcomes = |game| -> Vec<Outcome> {
            let rows = context.table(game, &ranges([0..=14])).unwrap();
            rows.map(|row| row.unwrap().outcome).collect()
        };
        let sum = |game| context.solve(&(Sum::of(game, &[9, 4]) + Sum::of("nim", &2))).unwrap();
        for own in ["pins", "searched"] {
            assert_eq!(outcomes(own), outcomes("kayles"), "{own}");
            assert_eq!(sum(own).outcome, sum("kayles").outcome, "{own}");
            for winning in sum(own).winning_moves {
                assert_eq!(context.solve(&winning.after()).unwrap().outcome, Outcome::P);
            }
        }
    }
    let context = context(|_| {});
    let rows =
        |game| -> Vec<Row> { context.table(game, &ranges([0..=90])).unwrap().flatten().collect() };
    assert_eq!((rows("pins"), rows("searched")), (rows("kayles"), rows("kayles")));
}

#[test]
fn it_has_periods_patterns_and_play() {
    let context = context(|it| it.limits.max_heap = Some(200));
    let period = context.period("pins").unwrap();
    assert_eq!((period.status, period.period), (PeriodStatus::Observed, Some(12.into())));

    let pattern = context.pattern("heaps", &ranges([0..=9, 0..=9])).unwrap();
    assert_eq!(pattern.status, PatternStatus::Fits);
    let far = pattern.at(&["5", "6"]).unwrap();
    assert_eq!(far.value, Some((&Nimber::from(3)).into()));

    let mut game = context.play(&Sum::of("heaps", &vec![1, 2, 4])).unwrap();
    while game.winner().unwrap().is_none() {
        game.play_best().unwrap();
    }
    assert_eq!(game.winner().unwrap(), Some(Player::First));
}

#[test]
fn what_cannot_be_answered_is_refused_with_its_remedy() {
    let (normal, draws) = (context(|_| {}), context(|it| it.draws = true));
    let cycle = normal.solve(&["ring", "0"]).unwrap_err();
    assert_eq!(cycle.message(), "play can go round a cycle for ever: 0 -> 1 -> 2 -> 0");
    assert!(cycle.remedy().unwrap().settings().eq([Setting::Draws]));
    assert_eq!(draws.solve(&["ring", "0"]).unwrap().outcome, Outcome::D);

    for position in [["pins", "70000"], ["pins", "-1"], ["heaps", "1e40"]] {
        let error = normal.solve(&position).unwrap_err();
        assert!(error.message().contains("is no position of"), "{error}");
    }
    for name in ["nim", "Kayles", "pins", "two words", "0.6", "", "a.py", "+"] {
        assert_eq!(normal.register(name, Pins).unwrap_err().kind(), ErrorKind::Input, "{name}");
    }
    let short = context(|it| it.limits.steps = Some(100));
    for game in ["pins", "searched"] {
        let error = short.solve(&Sum::of(game, &5000)).unwrap_err();
        assert_eq!(error.limit_reached(), Some(Setting::Steps), "{error}");
    }
}

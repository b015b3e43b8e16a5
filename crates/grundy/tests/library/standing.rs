//! A proof and a fit never come from the same report.

use grundy::{Context, Covers, Options};

#[test]
fn a_period_is_proved_or_fitted() {
    let report = |game: &str, max| {
        let mut options = Options::default();
        options.limits.max_heap = Some(max);
        let context = Context::new(options).unwrap();
        // A way of taking two that no theorem sees through.
        context
            .add_file("take.py", "def moves(n):\n    if n > 1:\n        yield max(range(n - 1))\n");
        context.period(game).unwrap()
    };
    let (proved, observed, none) =
        (report("0.07", 999), report("take.py", 999), report("0.6", 999));
    let period = proved.proved().unwrap().statement;
    assert_eq!((period.period, period.preperiod, period.saltus), (34.into(), 53.into(), 0.into()));
    let fitted = observed.fitted().unwrap();
    assert_eq!((fitted.conjecture.period, fitted.checked), (4.into(), 1000));
    assert_eq!((proved.fitted(), observed.proved()), (None, None));
    assert_eq!((none.fitted(), none.proved()), (None, None));
}

#[test]
fn a_formula_is_proved_or_fitted() {
    let context = Context::default();
    let pattern = context.pattern("subtract:2..5", &["0..99"]).unwrap();
    let proved = pattern.proved().unwrap();
    assert_eq!((&*proved.statement.text, pattern.fitted()), ("n % 7 // 2", None));
    assert_eq!(pattern.standing, format!("proved by {}", proved.theorem));

    let pattern = context.pattern("nim", &["0..15", "0..15"]).unwrap();
    let fitted = pattern.fitted().unwrap();
    assert_eq!((fitted.conjecture.covers, fitted.checked), (Covers::Value, pattern.checked));
    assert_eq!(pattern.proved(), None);
}

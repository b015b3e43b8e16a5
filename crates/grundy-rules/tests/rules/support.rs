//! Opens rules, and asks CPython what they mean.

use std::io::Write;
use std::ops::Range;
use std::process::{Command, Stdio};

use grundy_core::{Budget, Error, Limits, Position, Result, Ruleset, each_option};
use grundy_rules::{Engine, RuleFile, Source};

pub fn open_with(text: &str, engine: Engine) -> Result<RuleFile> {
    RuleFile::open_with(&Source::new("game.py", text), "", engine, &Budget::default())
}

pub fn open(text: &str) -> RuleFile {
    open_with(text, Engine::Adaptive).unwrap_or_else(|error| panic!("{error}"))
}

pub fn words(typed: &str) -> Vec<String> {
    typed.split_whitespace().map(String::from).collect()
}

/// The value of a typed position.
pub fn value(game: &dyn Ruleset, typed: &str, budget: &Budget) -> Result<u64> {
    game.parse(&words(typed))?.iter().try_fold(0, |sum, part| {
        let known = game.equivalent(Some(part), budget)?;
        Ok(sum ^ known.unwrap_or(game).value(part, budget)?.unwrap().to_u64().unwrap())
    })
}

/// How the result of a probe begins where the rules use something that is not covered.
pub const REFUSED: &str = "error\nrule files cannot use";

/// What `probe(a, b)` in `program` returns for each input, as `repr` writes it; or `error`, and on
/// the next line its message.
pub fn probe(program: &str, inputs: &[(i128, i128)], engine: Engine) -> Vec<String> {
    let text = format!("{program}\ndef moves(a, b):\n    yield repr(probe(a, b)), 0\n");
    let failed = |error: Error| format!("error\n{}", error.to_string().lines().next().unwrap());
    let (game, mut limits) = (open_with(&text, engine), Limits::default());
    limits.steps = Some(1_000_000);
    let budget = Budget::new(limits);
    let result = |&(a, b)| {
        let (game, mut result) = (game.as_ref().map_err(Error::clone)?, String::new());
        each_option(game, &Position::from_ints([a, b]), &budget, |parts| {
            result = parts[0].text(0).into();
            Ok(())
        })?;
        Ok(result)
    };
    inputs.iter().map(|input| result(input).unwrap_or_else(failed)).collect()
}

/// The lines that CPython prints for `script`, given `input`.
pub fn python(script: &str, input: &str) -> Vec<String> {
    let mut child = Command::new("python3")
        .args(["-X", "utf8", "-W", "ignore", "-c", script])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the tests compare with `python3`");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

/// Whether `python3` is 3.11, whose meaning rule files have. Others differ in some corners.
pub fn is_reference_python() -> bool {
    let is_reference = python("import sys; print(sys.version_info[:2])", "") == ["(3, 11)"];
    if !is_reference {
        eprintln!("`python3` is not 3.11, so the corners of the library are not compared");
    }
    is_reference
}

/// What CPython's `probe(a, b)` returns for each program and input, or `error`.
pub fn expected(programs: &[String], inputs: &[(i128, i128)]) -> Vec<String> {
    let script = "import faulthandler, json, sys
getattr(sys, 'set_int_max_str_digits', abs)(0)
inputs, *programs = sys.stdin.read().split('\\0')
for program in programs:
    faulthandler.dump_traceback_later(120, exit=True)
    scope = {}
    try:
        exec(program, scope)
    except Exception:
        scope = {}
    for a, b in json.loads(inputs):
        try:
            print(repr(scope['probe'](a, b)))
        except Exception:
            print('error')";
    let pairs: Vec<[i128; 2]> = inputs.iter().map(|&input| input.into()).collect();
    let expected = python(script, &format!("{pairs:?}\0{}", programs.join("\0")));
    assert_eq!(expected.len(), programs.len() * inputs.len());
    expected
}

/// Panics unless `engine` agrees with CPython on every program and input, or else `may_refuse` and
/// does. Returns how many of the results are no error.
pub fn assert_means_the_same(
    programs: &[String],
    inputs: &[(i128, i128)],
    engine: Engine,
    may_refuse: bool,
) -> usize {
    let mut answered = 0;
    for (program, expected) in programs.iter().zip(expected(programs, inputs).chunks(inputs.len()))
    {
        for ((found, expected), input) in
            probe(program, inputs, engine).iter().zip(expected).zip(inputs)
        {
            assert!(
                found.split('\n').next() == Some(expected)
                    || may_refuse && found.starts_with(REFUSED),
                "{engine:?} at {input:?}:\n{program}\ngives {found}\nnot   {expected}"
            );
            answered += usize::from(found == expected);
        }
    }
    answered
}

/// The seeds in `GRUNDY_SEEDS`, such as `0..2000`, or else the usual ones.
pub fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(asked) = std::env::var("GRUNDY_SEEDS") else { return usual };
    let (first, end) = asked.split_once("..").expect("a range such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

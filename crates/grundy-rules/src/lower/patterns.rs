//! `match`.

use grundy_core::Order;
use ruff_python_ast::{Pattern, Singleton, StmtMatch};

use super::Lowerer;
use super::builder::Label;
use crate::code::Reg;
use crate::runtime::{Test, Value};
use crate::source::Checked;

/// The names that a pattern binds once all of it has matched, and their values.
type Captures<'a> = Vec<(&'a str, Reg)>;

impl<'a> Lowerer<'a> {
    pub(super) fn match_statement(&mut self, choice: &'a StmtMatch) -> Checked<()> {
        let subject = self.expr(&choice.subject)?;
        let (subject, end) = (self.copy(subject), self.label());
        for case in &choice.cases {
            let next = self.label();
            for (name, value) in self.pattern(&case.pattern, subject, next)? {
                self.write(name, value)?;
            }
            case.guard.iter().try_for_each(|guard| self.require(guard, next))?;
            self.block(&case.body)?;
            self.jump(end);
            self.place(next);
        }
        self.place(end);
        Ok(())
    }

    /// Goes on if `subject` matches, and jumps to `no` otherwise.
    fn pattern(&mut self, pattern: &'a Pattern, subject: Reg, no: Label) -> Checked<Captures<'a>> {
        self.at(pattern, |this| {
            let mut captures = Vec::new();
            match pattern {
                Pattern::MatchValue(literal) => {
                    let value = this.expr(&literal.value)?;
                    this.unless(Test::Eq, subject, value, no);
                }
                Pattern::MatchSingleton(literal) => {
                    let value = this.load(match literal.value {
                        Singleton::None => Value::NONE,
                        truth => Value::bool(truth == Singleton::True),
                    });
                    this.unless(Test::Is, subject, value, no);
                }
                Pattern::MatchAs(named) => {
                    if let Some(inner) = &named.pattern {
                        captures = this.pattern(inner, subject, no)?;
                    }
                    captures.extend(named.name.iter().map(|name| (name.as_str(), subject)));
                }
                Pattern::MatchStar(rest) => {
                    captures.extend(rest.name.iter().map(|name| (name.as_str(), subject)));
                }
                Pattern::MatchOr(choices) => {
                    return this.any_pattern(&choices.patterns, subject, no);
                }
                Pattern::MatchSequence(sequence) => {
                    let patterns = &sequence.patterns;
                    let star = patterns.iter().position(Pattern::is_match_star);
                    let fixed = this.int((patterns.len() - usize::from(star.is_some())) as i64);
                    let length = this.apply("_match_length", &[subject]);
                    this.unless(star.map_or(Test::Eq, |_| Test::Le), fixed, length, no);
                    let parts = this.parts(subject, patterns.len(), star);
                    for (inner, part) in patterns.iter().zip(parts) {
                        captures.extend(this.pattern(inner, part, no)?);
                    }
                }
                Pattern::MatchMapping(_) | Pattern::MatchClass(_) => {
                    return this.uncovered("this kind of pattern", "test with `if` instead");
                }
            }
            Ok(captures)
        })
    }

    fn any_pattern(
        &mut self,
        choices: &'a [Pattern],
        subject: Reg,
        no: Label,
    ) -> Checked<Captures<'a>> {
        let (matched, mut shared) = (self.label(), Captures::new());
        for (index, choice) in choices.iter().enumerate() {
            let next = self.label();
            let mut captures = self.pattern(choice, subject, next)?;
            captures.order();
            if index == 0 {
                shared = captures.iter().map(|&(name, _)| (name, self.register())).collect();
            }
            if !captures.iter().map(|pair| pair.0).eq(shared.iter().map(|pair| pair.0)) {
                return self.refuse("these patterns bind different names", "give each its `case`");
            }
            for (&(_, src), &(_, dst)) in captures.iter().zip(&shared) {
                self.push(crate::code::Inst::Move { dst, src });
            }
            self.jump(matched);
            self.place(next);
        }
        self.jump(no);
        self.place(matched);
        Ok(shared)
    }
}

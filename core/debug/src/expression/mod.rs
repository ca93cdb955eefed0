//! C's expressions, on a program's variables, its labels and the registers.
//!
//! An [`Expression`] is parsed once, and evaluated in a [`Scope`] to a [`Value`].

mod evaluate;
mod parse;
mod scope;
mod show;
mod value;

pub use scope::Scope;
pub use value::{Child, Value};

use crate::{Result, fail};

/// One that has been parsed.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression(Node);

#[derive(Clone, Debug, PartialEq)]
enum Node {
    Integer(i64),
    Float(f64),
    Name(String),
    Member(Box<Node>, String),
    Index(Box<Node>, Box<Node>),
    /// With `peek` and `word` as operators.
    Unary(&'static str, Box<Node>),
    Binary(&'static str, Box<Node>, Box<Node>),
}

/// Text with expressions in braces, as a log point has.
#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    /// Each expression, after the text before it.
    parts: Vec<(String, Expression)>,
    end: String,
}

impl Template {
    /// Fails for a brace that is not closed, or a bad expression.
    pub fn parse(mut text: &str) -> Result<Self> {
        let mut parts = Vec::new();
        while let Some((before, rest)) = text.split_once('{') {
            let Some((expression, after)) = rest.split_once('}') else {
                return fail("a { in the message has no }");
            };
            parts.push((before.into(), Expression::parse(expression)?));
            text = after;
        }
        let end = text.into();
        Ok(Self { parts, end })
    }

    /// The text, with each expression's value or what is wrong with it.
    pub fn fill(&self, scope: &Scope) -> String {
        let filled = self.parts.iter().map(|(before, expression)| {
            let value = scope.evaluate(expression).map(|it| it.show(scope, false));
            format!("{before}{}", value.unwrap_or_else(|why| format!("<{why}>")))
        });
        String::from_iter(filled) + &self.end
    }
}

//! From text to a tree.

use super::{Expression, Node};
use crate::{Result, error, fail};
use zedex_core::text::number;

/// This bounds the depth of the tree.
const MAX_TOKENS: usize = 200;
/// From the loosest to the tightest.
const BINARY: &[&[&str]] = &[
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
const UNARY: &[&str] = &["-", "+", "!", "~", "*", "&"];
const FUNCTIONS: &[&str] = &["peek", "word"];
const PUNCTUATION: &[&str] = &["->", ".", "(", ")", "[", "]"];

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Operand(Node),
    Operator(&'static str),
}

impl Expression {
    /// Checks only its form. Its names are looked up when it is evaluated.
    pub fn parse(text: &str) -> Result<Self> {
        let mut tokens = tokens(text)?;
        tokens.reverse();
        let mut parser = Parser(tokens);
        let node = parser.binary(0)?;
        match parser.0.pop() {
            None => Ok(Self(node)),
            Some(Token::Operator(operator)) => fail(format!("there is a stray {operator}")),
            Some(_) => fail("an operator is missing"),
        }
    }
}

fn tokens(text: &str) -> Result<Vec<Token>> {
    let (mut rest, mut tokens) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        if tokens.len() == MAX_TOKENS {
            return fail("the expression is too long");
        }
        let (token, length) = token(rest)?;
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// The first token, and its length.
fn token(text: &str) -> Result<(Token, usize)> {
    let first = text.chars().next().unwrap_or_default();
    let length = |is_more: fn(char) -> bool| {
        let mut rest = text.char_indices().skip(1);
        rest.find(|it| !is_more(it.1)).map_or(text.len(), |it| it.0)
    };
    let operand = |node, length| Ok((Token::Operand(node), length));
    match (first, text.as_bytes()) {
        ('0'..='9' | '$' | '#', _) => {
            let word = &text[..length(|c| c.is_ascii_alphanumeric() || c == '.')];
            let binary = || i64::from_str_radix(word.strip_prefix("0b")?, 2).ok();
            let node = (number(word).or_else(binary).map(Node::Integer))
                .or_else(|| word.parse().ok().map(Node::Float));
            operand(
                node.ok_or_else(|| error(format!("{word} is not a number")))?,
                word.len(),
            )
        }
        (_, [b'\'', letter, b'\'', ..]) => operand(Node::Integer((*letter).into()), 3),
        _ if first.is_alphabetic() || first == '_' || first == '@' => {
            let length = length(|c| c.is_alphanumeric() || "_@$:'".contains(c));
            operand(Node::Name(text[..length].into()), length)
        }
        _ => {
            let all = BINARY.iter().copied().chain([UNARY, PUNCTUATION]).flatten();
            match all
                .filter(|it| text.starts_with(**it))
                .max_by_key(|it| it.len())
            {
                Some(operator) => Ok((Token::Operator(operator), operator.len())),
                None if first == '=' => fail("compare with ==, not ="),
                None => fail(format!("there is no operator {first:?}")),
            }
        }
    }
}

/// The tokens that are left, the next one last.
struct Parser(Vec<Token>);

impl Parser {
    fn take(&mut self, operators: &[&'static str]) -> Option<&'static str> {
        let is_next = |it: &&'static str| self.0.last() == Some(&Token::Operator(it));
        let operator = operators.iter().copied().find(is_next)?;
        self.0.pop();
        Some(operator)
    }

    /// An expression, and the bracket that closes it.
    fn up_to(&mut self, bracket: &'static str) -> Result<Node> {
        let node = self.binary(0)?;
        (self.take(&[bracket]).map(|_| node))
            .ok_or_else(|| error(format!("a {bracket} is missing")))
    }

    fn binary(&mut self, tightness: usize) -> Result<Node> {
        let Some(operators) = BINARY.get(tightness) else {
            return self.unary();
        };
        let mut left = self.binary(tightness + 1)?;
        while let Some(operator) = self.take(operators) {
            left = Node::Binary(operator, left.into(), self.binary(tightness + 1)?.into());
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Node> {
        if let Some(operator) = self.take(UNARY) {
            return Ok(Node::Unary(operator, self.unary()?.into()));
        }
        let mut node = self.primary()?;
        while let Some(operator) = self.take(&[".", "->", "["]) {
            node = match operator {
                "[" => Node::Index(node.into(), self.up_to("]")?.into()),
                _ => match self.0.pop() {
                    Some(Token::Operand(Node::Name(name))) => Node::Member(node.into(), name),
                    _ => return fail(format!("a member's name must follow {operator}")),
                },
            };
        }
        Ok(node)
    }

    fn primary(&mut self) -> Result<Node> {
        match self.0.pop() {
            Some(Token::Operand(Node::Name(name))) if self.take(&["("]).is_some() => {
                match FUNCTIONS.iter().find(|it| **it == name) {
                    Some(function) => Ok(Node::Unary(function, self.up_to(")")?.into())),
                    None => fail(format!(
                        "{name} cannot be called; there are peek() and word()"
                    )),
                }
            }
            Some(Token::Operand(node)) => Ok(node),
            Some(Token::Operator("(")) => self.up_to(")"),
            Some(Token::Operator(operator)) => {
                fail(format!("a value is missing before {operator}"))
            }
            None => fail("a value is missing at the end"),
        }
    }
}

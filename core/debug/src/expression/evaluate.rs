//! What the operators do.

use super::{Expression, Node, Scope, Value, value::Place};
use crate::{Result, error, fail, symbols::Type};
use std::cmp::Ordering;

impl Scope<'_> {
    /// It changes nothing. Whole numbers have 64 bits, whatever their types.
    pub fn evaluate(&self, expression: &Expression) -> Result<Value> {
        self.node(&expression.0)
    }

    /// Parses `text`, and evaluates it.
    pub fn evaluate_text(&self, text: &str) -> Result<Value> {
        self.evaluate(&Expression::parse(text)?)
    }

    fn node(&self, node: &Node) -> Result<Value> {
        match node {
            Node::Integer(number) => Ok(Value::of_integer(*number)),
            Node::Float(number) => Ok(Value::new(Type::Float, Place::Float(*number))),
            Node::Name(name) => (self.named(name)).ok_or_else(|| error(self.symbols.unknown(name))),
            Node::Member(outer, name) => {
                if let Some(label) = dotted(node).and_then(|whole| self.symbol(&whole)) {
                    return Ok(label);
                }
                let members = self.node(outer)?.members(self)?;
                let member = members.into_iter().find(|it| it.0 == *name);
                Ok(member
                    .ok_or_else(|| error(format!("there is no member \"{name}\"")))?
                    .1)
            }
            Node::Index(array, index) => self
                .node(array)?
                .element(self, self.node(index)?.integer(self)?),
            Node::Unary(operator, operand) => self.unary(operator, &self.node(operand)?),
            Node::Binary(operator @ ("&&" | "||"), left, right) => {
                let left = self.node(left)?.is_true(self)?;
                let is_decided = left == (*operator == "||");
                Ok(truth(if is_decided {
                    left
                } else {
                    self.node(right)?.is_true(self)?
                }))
            }
            Node::Binary(operator, left, right) => {
                self.binary(operator, &self.node(left)?, &self.node(right)?)
            }
        }
    }

    fn unary(&self, operator: &str, value: &Value) -> Result<Value> {
        let at_target = |size| {
            Ok(Value::new(
                Type::unsigned(size),
                Place::Memory(value.target(self)?),
            ))
        };
        match operator {
            "*" => value.element(self, 0),
            "&" if matches!(value.place, Place::Label(_)) => Ok(value.clone()),
            "&" => Ok(Value::pointer_to(value.kind.clone(), value.location()?)),
            "peek" => at_target(1),
            "word" => at_target(2),
            "!" => Ok(truth(!value.is_true(self)?)),
            "~" => Ok(Value::of_integer(!value.integer(self)?)),
            _ => self.binary(operator, &Value::of_integer(0), value),
        }
    }

    fn binary(&self, operator: &str, left: &Value, right: &Value) -> Result<Value> {
        let stride = |value: &Value| match &value.kind {
            Type::Pointer(element) | Type::Array(element, _) => Some(element.size().max(1) as i64),
            _ => None,
        };
        let (a, b) = (left.integer(self)?, right.integer(self)?);
        match (operator, stride(left), stride(right)) {
            ("+", Some(_), None) => self.offset(left, b),
            ("+", None, Some(_)) => self.offset(right, a),
            ("-", Some(_), None) => self.offset(left, b.wrapping_neg()),
            ("-", Some(stride), Some(_)) => Ok(Value::of_integer((a - b) / stride)),
            _ if left.kind == Type::Float || right.kind == Type::Float => {
                on_floats(operator, left.float(self)?, right.float(self)?)
            }
            _ => on_integers(operator, a, b),
        }
    }

    fn offset(&self, pointer: &Value, count: i64) -> Result<Value> {
        let element = pointer.element(self, count)?;
        Ok(match pointer.place {
            Place::Label(_) => Value::label(element.location()?),
            _ => Value::pointer_to(element.kind.clone(), element.location()?),
        })
    }
}

/// An assembler's `module.label`.
fn dotted(node: &Node) -> Option<String> {
    match node {
        Node::Name(name) => Some(name.clone()),
        Node::Member(outer, name) => Some(format!("{}.{name}", dotted(outer)?)),
        _ => None,
    }
}

fn truth(is_true: bool) -> Value {
    Value::of_integer(is_true.into())
}

fn compare(operator: &str, ordering: Option<Ordering>) -> Result<Value> {
    let holds = match operator {
        "==" => Ordering::is_eq,
        "!=" => Ordering::is_ne,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return fail(format!("{operator} needs whole numbers")),
    };
    Ok(truth(ordering.map_or(operator == "!=", holds)))
}

fn on_floats(operator: &str, a: f64, b: f64) -> Result<Value> {
    let number = match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        _ => return compare(operator, a.partial_cmp(&b)),
    };
    Ok(Value::new(Type::Float, Place::Float(number)))
}

fn on_integers(operator: &str, a: i64, b: i64) -> Result<Value> {
    Ok(Value::of_integer(match operator {
        "/" | "%" if b == 0 => return fail("division by zero"),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.wrapping_div(b),
        "%" => a.wrapping_rem(b),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => a << b.clamp(0, 63),
        ">>" => a >> b.clamp(0, 63),
        _ => return compare(operator, Some(a.cmp(&b))),
    }))
}

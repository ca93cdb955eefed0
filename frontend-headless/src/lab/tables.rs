//! Rows as a printed table or CSV, and any value as JSON.

use super::{
    arguments::{Argument, describe},
    errors::{fail, problem},
    records,
    rows::COLUMNS_KEY,
};
use mlua::{Function, Lua, Result, Table, Value};
use serde_json::Value as Json;
use std::{collections::BTreeSet, iter};
use unicode_width::UnicodeWidthStr;
use zedex_tools::report::harmless;

/// A table that is deeper than this is taken to contain itself.
const MAX_DEPTH: usize = 64;

struct Column {
    name: String,
    format: Option<String>,
}

/// The rows, checked, and the columns to show of them.
struct Sheet {
    rows: Vec<Table>,
    columns: Vec<Column>,
}

impl Sheet {
    /// People get the formats that a list brings with it, and not its empty columns.
    fn new(lua: &Lua, rows: &Argument, columns: &Argument, is_for_people: bool) -> Result<Self> {
        let list = Argument::new(rows.name, records::copy(lua, &rows.value)?);
        let row = |row: &Argument| {
            Argument::new("each row", records::copy(lua, &row.value)?)
                .table()
                .cloned()
        };
        let rows = list.list()?.iter().map(row).collect::<Result<Vec<_>>>()?;
        let meta = (list.table()?.metatable()).or_else(|| rows.first()?.metatable());
        let own = meta.map(|meta| meta.raw_get(COLUMNS_KEY)).transpose()?;
        let own = Argument::new("columns", own.unwrap_or_default()).optional(Column::list)?;
        let columns = match (columns.optional(Column::list)?, own) {
            (Some(asked), None) => asked,
            (Some(asked), Some(own)) => Column::among(asked, &own, is_for_people),
            (None, Some(own)) => {
                let is_used = |name: &&str| {
                    let has = |row: &Table| row.contains_key(*name).unwrap_or(true);
                    !is_for_people || rows.is_empty() || rows.iter().any(has)
                };
                let used = own.iter().map(|column| &*column.name).filter(is_used);
                Column::among(used.map(Column::plain).collect(), &own, is_for_people)
            }
            (None, None) => Column::found_in(&rows)?,
        };
        Ok(Self { rows, columns })
    }

    /// A row that is a list has its values in the order of the columns.
    fn value(&self, row: &Table, column: usize) -> Result<Value> {
        match row.raw_get(self.columns[column].name.as_str())? {
            Value::Nil => row.raw_get(column + 1),
            value => Ok(value),
        }
    }

    /// The heading and then the rows, with the text of each cell passed through `finish`.
    fn cells(
        &self,
        lua: &Lua,
        finish: impl Fn(&Value, String) -> String,
    ) -> Result<Vec<Vec<String>>> {
        let format: Function = lua.globals().get::<Table>("string")?.get("format")?;
        let cell = |row, (index, column): (usize, &Column)| {
            let value = self.value(row, index)?;
            let text = match (&value, &column.format) {
                (Value::Nil, _) => String::new(),
                (_, Some(pattern)) => format.call((pattern.as_str(), &value))?,
                (Value::Table(list), None) if list.raw_len() > 0 => {
                    let items = list.sequence_values().map(|it| Value::to_string(&it?));
                    items.collect::<Result<Vec<_>>>()?.join(" ")
                }
                (Value::String(text), None) => text.to_string_lossy(),
                (other, None) => other.to_string()?,
            };
            Ok(finish(&value, text))
        };
        let heading = self
            .columns
            .iter()
            .map(|it| Ok(finish(&Value::Nil, it.name.clone())));
        let line = |row| {
            self.columns
                .iter()
                .enumerate()
                .map(|it| cell(row, it))
                .collect()
        };
        iter::once(heading.collect())
            .chain(self.rows.iter().map(line))
            .collect()
    }
}

impl Column {
    fn plain(name: &str) -> Self {
        Self {
            name: name.into(),
            format: None,
        }
    }

    fn list(given: &Argument) -> Result<Vec<Self>> {
        let column = |given: &Argument| {
            let text = Argument::new("each column", given.value.clone()).text()?;
            Ok(match text.split_once(':').filter(|it| it.1.contains('%')) {
                Some((name, format)) => Self {
                    name: name.into(),
                    format: Some(format.into()),
                },
                None => Self::plain(&text),
            })
        };
        given.list()?.iter().map(column).collect()
    }

    fn among(mut asked: Vec<Self>, own: &[Self], takes_formats: bool) -> Vec<Self> {
        for column in asked
            .iter_mut()
            .filter(|it| takes_formats && it.format.is_none())
        {
            let same = own.iter().find(|own| own.name == column.name);
            column.format = same.and_then(|own| own.format.clone());
        }
        asked
    }

    /// The places in the rows that are lists, and then all the names in alphabetical order.
    fn found_in(rows: &[Table]) -> Result<Vec<Self>> {
        let mut names = BTreeSet::new();
        for row in rows {
            row.for_each(|key: Value, _: Value| {
                names.extend(key.as_string().map(|name| name.to_string_lossy()));
                Ok(())
            })?;
        }
        let places = 1..=rows.iter().map(Table::raw_len).max().unwrap_or(0);
        let names = places.map(|place| place.to_string()).chain(names);
        Ok(names.map(|name| Self::plain(&name)).collect())
    }
}

/// Lined up, with numbers to the right. The last line has no line end, as `print` adds one.
pub fn printed(lua: &Lua, rows: &Argument, columns: &Argument) -> Result<String> {
    let sheet = Sheet::new(lua, rows, columns, true)?;
    let cells = sheet.cells(lua, |value, text| match value {
        Value::Boolean(true) => "yes".into(),
        Value::Boolean(false) => "-".into(),
        _ => harmless(text),
    })?;
    let mut lines = vec![String::new(); cells.len()];
    for column in 0..sheet.columns.len() {
        let is_number = |row| {
            sheet
                .value(row, column)
                .is_ok_and(|it| it.is_integer() || it.is_number())
        };
        let is_to_right = sheet.rows.iter().any(is_number);
        let width = cells
            .iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0);
        for (line, row) in lines.iter_mut().zip(&cells) {
            let (text, padding) = (&*row[column], &*" ".repeat(width - row[column].width()));
            line.extend(if is_to_right {
                [padding, text, "  "]
            } else {
                [text, padding, "  "]
            });
        }
    }
    Ok(Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n"))
}

/// With the columns that the rows bring.
pub fn printed_whole(lua: &Lua, rows: Table) -> Result<String> {
    printed(
        lua,
        &Argument::new("rows", Value::Table(rows)),
        &Argument::new("columns", Value::Nil),
    )
}

pub fn csv(lua: &Lua, rows: &Argument, columns: &Argument) -> Result<String> {
    // A spreadsheet would run a game's text as a formula if it began like one.
    let inert = |value: &Value, text: String| {
        let is_number = value.is_integer() || value.is_number();
        let is_formula = !is_number && text.starts_with(['=', '+', '-', '@', '\t', '\r']);
        if is_formula { format!("'{text}") } else { text }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in Sheet::new(lua, rows, columns, false)?.cells(lua, inert)? {
        writer.write_record(line).map_err(problem)?;
    }
    String::from_utf8(writer.into_inner().map_err(problem)?).map_err(problem)
}

pub fn json(lua: &Lua, value: &Value) -> Result<String> {
    Ok(format!("{:#}", to_json(lua, value, 0)?))
}

fn to_json(lua: &Lua, value: &Value, depth: usize) -> Result<Json> {
    Ok(match records::copy(lua, value)? {
        Value::Nil => Json::Null,
        Value::Boolean(flag) => flag.into(),
        Value::Integer(number) => number.into(),
        Value::Number(number) if number.is_finite() => number.into(),
        Value::String(text) => match text.to_str() {
            Ok(text) => (*text).into(),
            Err(_) => return fail("JSON has only UTF-8 text; give raw bytes as { s:byte(1, -1) }"),
        },
        Value::Table(_) if depth == MAX_DEPTH => {
            return fail(format!(
                "a table contains itself, or is over {MAX_DEPTH} deep"
            ));
        }
        Value::Table(table) => table_to_json(lua, &table, depth + 1)?,
        other => return fail(format!("JSON cannot hold {}", describe(&other))),
    })
}

/// An array if the keys are 1 to n, and otherwise an object.
fn table_to_json(lua: &Lua, table: &Table, depth: usize) -> Result<Json> {
    let pairs: Vec<(Value, Value)> = table.pairs().collect::<Result<_>>()?;
    let is_place = |key: &Value| {
        key.as_usize()
            .is_some_and(|it| (1..=pairs.len()).contains(&it))
    };
    if pairs.iter().all(|(key, _)| is_place(key)) {
        let items = table.sequence_values();
        return items.map(|item| to_json(lua, &item?, depth)).collect();
    }
    let member = |(key, value): &(Value, Value)| match key {
        Value::String(_) | Value::Integer(_) => Ok((key.to_string()?, to_json(lua, value, depth)?)),
        other => fail(format!("JSON cannot have {} as a key", describe(other))),
    };
    pairs.iter().map(member).collect()
}

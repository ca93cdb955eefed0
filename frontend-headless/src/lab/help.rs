//! The prompt's help, made from the annotations in `zx.lua`.

/// The type annotations of every call, for editors.
pub const ANNOTATIONS: &str = include_str!("zx.lua");

const INTRODUCTION: &str = "\
Type Lua, as in m = zx.open(\"builtin:demo\"). Tab completes, Ctrl-C stops a run and Ctrl-D leaves.
help(\"run\") tells more about a call.
";

/// A call and the comment above it.
struct Call {
    /// Such as `m:peek(address)`.
    signature: &'static str,
    comment: Vec<&'static str>,
}

impl Call {
    /// Such as `m:peek`.
    fn whole_name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    fn name(&self) -> &'static str {
        self.whole_name()
            .rsplit([':', '.'])
            .next()
            .unwrap_or_default()
    }

    /// The comment, and then each type that it leads to.
    fn explain(&self) -> String {
        let mut text = format!("{}\n{}", self.signature, plain(&self.comment));
        let mut types: Vec<_> = type_names(&self.comment).collect();
        let mut explained = vec!["zx.Machine", "zx.Picture"];
        while let Some(&name) = types.iter().find(|name| !explained.contains(name)) {
            explained.push(name);
            let defines = |line: &&str| {
                let rest = line
                    .strip_prefix("@class ")
                    .or(line.strip_prefix("@alias "));
                rest.and_then(|rest| rest.split([' ', ':']).next()) == Some(name)
            };
            let mut comments = ANNOTATIONS.split("\n\n").map(comment_of);
            let comment = comments
                .find(|it| it.iter().any(defines))
                .unwrap_or_default();
            text += &format!("\n{name}\n{}", plain(&comment));
            types.extend(type_names(&comment));
        }
        text
    }
}

fn comment_of(paragraph: &str) -> Vec<&str> {
    paragraph
        .lines()
        .filter_map(|line| line.strip_prefix("---"))
        .collect()
}

fn calls() -> impl Iterator<Item = Call> {
    ANNOTATIONS.split("\n\n").filter_map(|paragraph| {
        let last = paragraph.lines().last()?;
        let signature = last.strip_prefix("function ")?.strip_suffix(" end")?;
        Some(Call {
            signature,
            comment: comment_of(paragraph),
        })
    })
}

fn type_names<'a>(comment: &[&'a str]) -> impl Iterator<Item = &'a str> {
    let words = comment
        .iter()
        .flat_map(|line| line.split(|c: char| !c.is_alphabetic() && c != '.'));
    words.filter(|word| {
        word.strip_prefix("zx.")
            .is_some_and(|it| it.starts_with(char::is_uppercase))
    })
}

/// Indented, and without the tags.
fn plain(comment: &[&str]) -> String {
    let line = |line: &&str| match line.split_once(' ') {
        Some(("@param" | "@field", rest)) => {
            let (name, rest) = rest.split_once(' ').unwrap_or((rest, ""));
            Some(format!("  {name:12} {rest}\n"))
        }
        Some(("@return", rest)) => Some(format!("  {:12} {rest}\n", "returns")),
        Some(("@class", rest)) => Some(format!("  All that {} has.\n", rest.split_once(": ")?.1)),
        Some(("@alias", _)) => None,
        _ => Some(format!("  {line}\n")),
    };
    comment.iter().filter_map(line).collect()
}

/// A line for each call.
pub fn overview() -> String {
    let width = calls().map(|call| call.signature.len()).max().unwrap_or(0);
    let line = |call: Call| format!("{:width$}  {}\n", call.signature, call.comment[0]);
    format!("{}\n{INTRODUCTION}", calls().map(line).collect::<String>())
}

/// All about the calls of this name, if there are any.
pub fn about(name: &str) -> Option<String> {
    let named = calls().filter(|call| call.name() == name || call.whole_name() == name);
    let texts: Vec<_> = named.map(|call| call.explain()).collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// The names that can go on from the end of `line`, and where in it they start.
pub fn completions(line: &str) -> (usize, Vec<&'static str>) {
    let before = line.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let fits = |call: &Call| {
        let is_method = call.whole_name().contains(':');
        before.ends_with(if is_method { ":" } else { "zx." })
            && call.name().starts_with(&line[before.len()..])
    };
    let mut names: Vec<_> = calls().filter(fits).map(|call| call.name()).collect();
    names.sort_unstable();
    names.dedup();
    (before.len(), names)
}

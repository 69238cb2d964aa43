//! With the `tune` feature, the search's parameters as options, which OpenBench's SPSA sets by name for each game.

use logic::search::params;

pub(super) fn options() -> impl Iterator<Item = String> {
    params::all().iter().map(|parameter| {
        let (name, default, range) = (parameter.name, parameter.default, &parameter.range);
        format!("option name {name} type spin default {default} min {} max {}", range.start(), range.end())
    })
}

/// The answer to `line`, if it sets a parameter or is `spsa`, which lists them as OpenBench's form takes them.
pub(super) fn answer(line: &str) -> Option<Vec<String>> {
    match line.split_whitespace().take(6).collect::<Vec<_>>()[..] {
        ["spsa"] => Some(params::all().iter().map(ToString::to_string).collect()),
        ["setoption", "name", name, "value", value] => {
            let parameter =
                params::all().iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name))?;
            if value.parse::<i32>().is_ok_and(|value| parameter.set(value)) {
                return Some(Vec::new());
            }
            let (min, max) = (parameter.range.start(), parameter.range.end());
            Some(vec![format!("info string error: {name} takes a whole number from {min} to {max}")])
        }
        _ => None,
    }
}

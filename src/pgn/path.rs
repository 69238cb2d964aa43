//! Paths in a game's tree.

use super::EditError;
use std::{fmt, str::FromStr};

/// The path after a move of a [`Record`](super::Record), or its start, which is the default.
///
/// As text, `12` is the main line after twelve plies, and `3.0.2` is two plies into variation 0 of the main
/// line's node 3.
///
/// ```
/// let path: dyad::pgn::Path = "3.0.1".parse().unwrap();
/// assert_eq!((path.ply(), path.back().unwrap().to_string()), (4, "3".to_string()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    /// Where it leaves each line, from the main line down.
    pub(super) branches: Vec<Branch>,
    /// The moves played in the last line. In a variation there is at least one.
    pub(super) plies: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Branch {
    pub node: usize,
    pub variation: usize,
}

impl Path {
    /// True unless it lies in a variation.
    pub fn is_main_line(&self) -> bool {
        self.branches.is_empty()
    }

    /// The plies from the start of the game.
    pub fn ply(&self) -> usize {
        self.branches.iter().fold(self.plies, |sum, branch| sum.saturating_add(branch.node))
    }

    /// The path one move earlier. The start has none.
    pub fn back(&self) -> Option<Path> {
        let mut path = self.at(self.plies.checked_sub(1)?);
        while path.plies == 0
            && let Some(branch) = path.branches.pop()
        {
            path.plies = branch.node;
        }
        Some(path)
    }

    /// Another path in the same line.
    pub(super) fn at(&self, plies: usize) -> Path {
        Path { branches: self.branches.clone(), plies }
    }

    /// The path after the first move of a variation that replaces this path's move.
    pub(super) fn in_variation(&self, variation: usize) -> Path {
        let mut path = self.at(1);
        path.branches.push(Branch { node: self.plies - 1, variation });
        path
    }

    /// The move that this path's variation replaces, and which of its variations this is.
    pub(super) fn replaced(&self) -> Option<(Path, usize)> {
        let (last, branches) = self.branches.split_last()?;
        Some((Path { branches: branches.to_vec(), plies: last.node + 1 }, last.variation))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.branches.iter().try_for_each(|branch| write!(f, "{}.{}.", branch.node, branch.variation))?;
        write!(f, "{}", self.plies)
    }
}

impl FromStr for Path {
    type Err = EditError;

    fn from_str(text: &str) -> Result<Path, EditError> {
        let numbers: Result<Vec<usize>, _> = text.split('.').map(str::parse).collect();
        match numbers.map_err(|_| EditError::NoSuchPath)?.as_chunks() {
            (pairs, &[plies]) if plies > 0 || pairs.is_empty() => {
                let branches = pairs.iter().map(|&[node, variation]| Branch { node, variation }).collect();
                Ok(Path { branches, plies })
            }
            _ => Err(EditError::NoSuchPath),
        }
    }
}

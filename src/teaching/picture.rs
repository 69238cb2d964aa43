//! A search tree as SVG: the root on the left, a column for each ply, and a row for each leaf or cut-off.

use super::Observer;
use logic::models::{Move, Score};
use logic::notation::{MoveFormat, write_move};
use logic::variants::{AnyPosition, Position};

const MOST_NODES: usize = 3000;
const COLUMN: usize = 170;
const LABEL: usize = 115;
const ROW: usize = 18;
const MARGIN: usize = 16;
/// The rows that the legend takes.
const FIRST_ROW: usize = 3;

/// A tree that nobody could read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the tree has more than {MOST_NODES} nodes, too many to draw; try a smaller depth")]
pub struct TooLarge;

/// Draws the tree of the `search`, which is given the observer to report to and returns its score.
///
/// ```
/// use dyad::teaching::{alpha_beta, picture};
/// let start = logic::variants::AnyPosition::start(Default::default());
/// let svg = picture(&start, |mut observer| alpha_beta(&mut start.clone(), 2, &mut observer).score);
/// assert!(svg.unwrap().contains("19 cut off"));
/// ```
pub fn picture(
    root: &AnyPosition,
    search: impl FnOnce(&mut dyn Observer) -> Score,
) -> Result<String, TooLarge> {
    let mut drawing = Drawing {
        position: root.clone(),
        path: Vec::new(),
        rows: 0,
        columns: 0,
        nodes: 0,
        body: String::new(),
    };
    drawing.open("root".to_string());
    let score = search(&mut drawing);
    if drawing.nodes > MOST_NODES {
        return Err(TooLarge);
    }
    drawing.close(score);
    let width = (2 * MARGIN + drawing.columns * COLUMN).max(560);
    let (height, body) = (top(drawing.rows) + MARGIN, drawing.body);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-family=\"monospace\" \
         font-size=\"13\">\n<style>path{{fill:none;stroke:#999}} text{{dominant-baseline:middle}} \
         path.cut{{stroke:#c22;stroke-dasharray:3}} text.cut{{fill:#c22}}</style>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"{MARGIN}\" y=\"{ROW}\">Scores are for {}. After a cut-off they are only bounds.</text>\n{body}</svg>\n",
        root.side_to_move()
    ))
}

impl Observer for &mut dyn Observer {
    fn enter(&mut self, mv: Move) {
        (**self).enter(mv);
    }

    fn leave(&mut self, score: Score) {
        (**self).leave(score);
    }

    fn cut_off(&mut self, skipped: usize) {
        (**self).cut_off(skipped);
    }
}

struct Drawing {
    position: AnyPosition,
    /// The nodes from the root to the present one: each one's label and row.
    path: Vec<(String, usize)>,
    rows: usize,
    columns: usize,
    nodes: usize,
    body: String,
}

fn top(row: usize) -> usize {
    (FIRST_ROW + row) * ROW
}

impl Drawing {
    /// A node shares the row of its first child.
    fn open(&mut self, label: String) {
        self.path.push((label, self.rows));
        self.columns = self.columns.max(self.path.len());
    }

    fn close(&mut self, score: Score) {
        let for_root = if self.path.len() % 2 == 1 { score } else { -score };
        self.draw(&format!(" {for_root}"), "node");
    }

    fn draw(&mut self, suffix: &str, class: &str) {
        let Some((label, row)) = self.path.pop() else { return };
        let (x, y) = (MARGIN + self.path.len() * COLUMN, top(row));
        self.rows = self.rows.max(row + 1);
        if let Some((_, parent_row)) = self.path.last() {
            let (from, fork) = (x - COLUMN + LABEL, x - (COLUMN - LABEL) / 2);
            self.body +=
                &format!("<path class=\"{class}\" d=\"M{from} {}H{fork}V{y}H{}\"/>", top(*parent_row), x - 4);
        }
        self.body += &format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{label}{suffix}</text>\n");
    }
}

impl Observer for Drawing {
    fn enter(&mut self, mv: Move) {
        self.nodes += 1;
        if self.nodes <= MOST_NODES {
            let san = write_move(&mut self.position, mv, MoveFormat::San);
            self.position.make(mv);
            self.open(san);
        }
    }

    fn leave(&mut self, score: Score) {
        if self.nodes <= MOST_NODES {
            self.position.unmake();
            self.close(score);
        }
    }

    fn cut_off(&mut self, skipped: usize) {
        if self.nodes <= MOST_NODES && skipped > 0 {
            self.open(format!("{skipped} cut off"));
            self.draw("", "cut");
        }
    }
}

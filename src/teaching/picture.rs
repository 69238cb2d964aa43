//! A search tree as SVG: the root on the left, a column for each ply, and a row for each leaf or cutoff.

use super::Observer;
use logic::models::{Move, Score};
use logic::notation::{MoveFormat, write_move};
use logic::variants::{AnyPosition, Position};
use maud::{Markup, html};

const MAX_NODES: usize = 3000;
const COLUMN: usize = 170;
const LABEL: usize = 115;
const ROW: usize = 18;
const MARGIN: usize = 16;
/// The rows that the legend takes.
const FIRST_ROW: usize = 3;
const STYLE: &str = "path{fill:none;stroke:#999} text{dominant-baseline:middle} \
    path.cut{stroke:#c22;stroke-dasharray:3} text.cut{fill:#c22}";

/// Draws the tree of `search`, which reports to the observer that it is given, and returns the root's score.
///
/// ```
/// use dyad::teaching::{alpha_beta, draw_tree};
/// let start = logic::variants::AnyPosition::start(Default::default());
/// let svg = draw_tree(&start, |observer| alpha_beta(&mut start.clone(), 2, observer).score);
/// assert!(svg.unwrap().contains("19 cut off"));
/// ```
pub fn draw_tree(
    root: &AnyPosition,
    search: impl FnOnce(&mut dyn Observer) -> Score,
) -> anyhow::Result<String> {
    let path = vec![("root".to_string(), 0)];
    let mut tree =
        TreeDrawing { position: root.clone(), path, rows: 0, columns: 1, nodes: 0, elements: vec![] };
    let score = search(&mut tree);
    anyhow::ensure!(
        tree.nodes <= MAX_NODES,
        "the tree has more than {MAX_NODES} nodes, too many to draw; try a smaller depth"
    );
    tree.close(score);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=((2 * MARGIN + tree.columns * COLUMN).max(560))
            height=(top(tree.rows) + MARGIN) font-family="monospace" font-size="13" {
            style { (STYLE) }
            rect width="100%" height="100%" fill="white" {}
            text x=(MARGIN) y=(ROW) {
                "Scores are for " (root.side_to_move()) ". After a cutoff they are only bounds."
            }
            @for element in &tree.elements { (element) "\n" }
        }
    };
    Ok(svg.0 + "\n")
}

struct TreeDrawing {
    position: AnyPosition,
    /// The label and row of each node from the root to the current one.
    path: Vec<(String, usize)>,
    rows: usize,
    columns: usize,
    nodes: usize,
    elements: Vec<Markup>,
}

fn top(row: usize) -> usize {
    (FIRST_ROW + row) * ROW
}

impl TreeDrawing {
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
        self.elements.push(html! {
            @if let Some(&(_, parent_row)) = self.path.last() {
                @let (from, fork) = (x - COLUMN + LABEL, x - (COLUMN - LABEL) / 2);
                path class=(class) d=(format!("M{from} {}H{fork}V{y}H{}", top(parent_row), x - 4)) {}
            }
            text class=(class) x=(x) y=(y) { (label) (suffix) }
        });
    }
}

impl Observer for TreeDrawing {
    fn enter(&mut self, mv: Move) {
        self.nodes += 1;
        if self.nodes <= MAX_NODES {
            let san = write_move(&mut self.position, mv, MoveFormat::San);
            self.position.make(mv);
            self.open(san);
        }
    }

    fn leave(&mut self, score: Score) {
        if self.nodes <= MAX_NODES {
            self.position.unmake();
            self.close(score);
        }
    }

    fn cutoff(&mut self, skipped: usize) {
        if self.nodes <= MAX_NODES && skipped > 0 {
            self.open(format!("{skipped} cut off"));
            self.draw("", "cut");
        }
    }
}

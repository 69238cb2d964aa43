//! `dyad svg`: a picture of a position.

use crate::cli::{position::PositionArgs, print};
use crate::svg::{Arrow, Diagram, Paint};
use anyhow::ensure;
use logic::models::Square;
use logic::variants::Position;

/// Draw a position as SVG, on stdout
#[derive(clap::Args)]
#[command(after_help = "Colours are those of CSS, such as tan or '#d2b48c'.\n\n\
    Example:\n  dyad svg --mark e4,d5:red --arrow e2e4 > board.svg")]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Squares to highlight, each with an optional colour: e4,d5:red
    #[arg(long, value_name = "SQUARES", value_delimiter = ',', value_parser = mark)]
    mark: Vec<(Square, Paint)>,
    /// Arrows to draw, each with an optional colour: e2e4,g8f6:green. A drop, N@f3, is a ring
    #[arg(long, value_name = "MOVES", value_delimiter = ',', value_parser = arrow)]
    arrow: Vec<Arrow>,
    /// The colour of the light squares
    #[arg(long, value_name = "COLOUR", value_parser = paint)]
    light: Option<Paint>,
    /// The colour of the dark squares
    #[arg(long, value_name = "COLOUR", value_parser = paint)]
    dark: Option<Paint>,
    /// The width. The height is the same, or a quarter more with pockets
    #[arg(long, value_name = "PX", default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    size: u32,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let position = self.position.position()?;
        let marked = self.mark.iter().map(|mark| mark.0);
        for square in marked.chain(self.arrow.iter().flat_map(|arrow| [arrow.0, arrow.1])) {
            ensure!(position.variant().area().contains(square), "{square} is off the board");
        }
        let diagram = Diagram {
            is_flipped: self.flip,
            light: self.light.unwrap_or(Paint::LIGHT),
            dark: self.dark.unwrap_or(Paint::DARK),
            pixels: self.size,
            marks: self.mark,
            arrows: self.arrow,
            ..Diagram::new(&position)
        };
        print(diagram)
    }
}

fn paint(text: &str) -> Result<Paint, &'static str> {
    // A shell takes `#` for a comment, so people leave it out.
    let color = color::parse_color(text).or_else(|_| color::parse_color(&format!("#{text}")));
    let color = color.map_err(|_| "not a colour, such as tan or #d2b48c")?;
    Ok(Paint(color.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
}

/// Splits `e4:red`. A solid colour becomes as translucent as the default one, so that the board shows.
fn split_color(text: &str, default: Paint) -> Result<(String, Paint), &'static str> {
    let (place, Paint([red, green, blue, opacity])) = match text.split_once(':') {
        Some((place, color)) => (place, paint(color)?),
        None => (text, default),
    };
    let opacity = if opacity == u8::MAX { default.0[3] } else { opacity };
    Ok((place.replace([' ', '-'], "").to_lowercase(), Paint([red, green, blue, opacity])))
}

fn mark(text: &str) -> Result<(Square, Paint), &'static str> {
    let (place, paint) = split_color(text, Paint::MARK)?;
    Ok((Square::parse(&place).ok_or("not a square, such as e4")?, paint))
}

fn arrow(text: &str) -> Result<Arrow, &'static str> {
    let (place, paint) = split_color(text, Paint::ARROW)?;
    if let Some((_, to)) = place.split_once('@') {
        let to = Square::parse(to).ok_or("not a drop, such as N@f3")?;
        return Ok((to, to, paint));
    }
    // An engine's move may end in a promotion's letter.
    let ends = place
        .split_at_checked(2)
        .map(|(from, to)| (from, to.strip_suffix(['q', 'r', 'b', 'n']).unwrap_or(to)));
    let squares = ends.and_then(|(from, to)| Square::parse(from).zip(Square::parse(to)));
    let (from, to) = squares.ok_or("not two squares, such as e2e4")?;
    Ok((from, to, paint))
}

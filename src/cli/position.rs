//! The `--fen` and `--variant` flags that many commands share.

use anyhow::Context;
use logic::variants::{AnyPosition, Variant};

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position, as FEN (OFEN for Octad) [default: the start position]
    #[arg(long)]
    pub fen: Option<String>,
    /// chess, chess960, 3check, octad or crazyhouse
    #[arg(long, default_value_t)]
    pub variant: Variant,
}

impl PositionArgs {
    pub fn position(&self) -> anyhow::Result<AnyPosition> {
        let fen = self.fen.as_deref().unwrap_or(self.variant.start_fen());
        AnyPosition::from_fen(self.variant, fen).with_context(|| format!("bad {} position", self.variant))
    }
}

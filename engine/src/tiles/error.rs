//! Why cells or tiles cannot be read.

use super::{FIRST_OWN_TERRAIN, LARGEST_PATTERN, LARGEST_RULE_BLOCK, MAX_SIDE};

/// A map or a tileset names something that cannot be used. Rows, cells and frames are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say what each one means")]
pub enum TileError {
    #[error("expected a number up to 255 or column:row, found \"{0:.40}\"")]
    NotACell(String),
    #[error("expected column:row, found \"{0:.40}\"")]
    NotASheetTile(String),
    #[error("{0:?} is not a side such as n, e or sw")]
    NotASide(String),
    #[error("row {row}: expected @column or @column,row")]
    BadRowStart { row: usize },
    #[error("row {row}, cell {cell}: {cause}")]
    InCell { row: usize, cell: i32, cause: Box<Self> },
    #[error("frame {number}: {cause}")]
    InFrame { number: usize, cause: Box<Self> },
    #[error("a map can be at most {MAX_SIDE} cells across and {MAX_SIDE} down")]
    MapTooLarge,
    #[error("expected a terrain's number, from 1 to 255")]
    NotATerrain,
    #[error(
        "the blockout set keeps its shapes; a terrain with a shape of its own has a number from {FIRST_OWN_TERRAIN}"
    )]
    BlockoutShape,
    #[error("expected ?, solid, a number up to 255 or column:row, perhaps after !, found \"{0:.40}\"")]
    NotACondition(String),
    #[error("expected rows of one length, with an odd number of rows and of cells, up to {LARGEST_PATTERN}")]
    BadPatternSize,
    #[error("this rule places nothing, since its pattern must ask for a terrain or a tile in at least one cell")]
    PatternNeedsNoTile,
    #[error("this tileset has no terrain {0}")]
    UnknownTerrain(u8),
    #[error("a rule's block of tiles can be at most {LARGEST_RULE_BLOCK} cells across and down")]
    BlockTooLarge,
}

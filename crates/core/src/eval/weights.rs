//! The network's parameters, and the file that holds them.
//!
//! The file is a magic string, a version, the bytes of [`Weights`], and a CRC-32 of those bytes.
//! Numbers are little-endian.

use std::io::{self, Read};
#[cfg(feature = "fs")]
use std::path::Path;

use bytemuck::{Pod, Zeroable};

use super::ProbCutModel;
use super::shapes::{STORED_ROWS, TABLE_ROWS};

const _: () = assert!(cfg!(target_endian = "little"), "weights are read in place");

pub const MAGIC: &[u8; 12] = b"ANTUMBRA-NET";
const VERSION: u32 = 1;

/// A row has a group of lanes for each symmetry.
pub const GROUP: usize = 16;
pub const LANES: usize = 8 * GROUP;
pub const HIDDEN: usize = 32;
/// Positions share a head with those that have about as many empties.
pub const EMPTIES_PER_HEAD: usize = 4;
pub const HEADS: usize = 64 / EMPTIES_PER_HEAD;

/// What 1.0 is in a lane, and in a weight of the hidden layer.
pub const LANE_ONE: i32 = 128;
/// What 1.0 is in a hidden unit.
pub(crate) const HIDDEN_ONE: i32 = 256;
/// What a disc is in a weight of the output.
pub const OUTPUT_DISC: i32 = 256;

pub(crate) type Row = [[i8; GROUP]; 8];

/// A row for every pattern, mirror images included.
#[derive(Zeroable)]
#[repr(C, align(128))]
pub struct Rows(pub(super) [Row; TABLE_ROWS]);

/// The layers after the accumulator, for one phase of the game.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// By empties within the phase; the even lanes, then the odd ones.
    pub lane_bias: [[[i16; LANES / 2]; 2]; EMPTIES_PER_HEAD],
    /// By four lanes, then by hidden unit: the order in which byte dot products want them.
    pub hidden: [[[i8; 4]; HIDDEN]; LANES / 4],
    /// By empties within the phase.
    pub hidden_bias: [[i32; HIDDEN]; EMPTIES_PER_HEAD],
    /// The output's weights for each hidden unit: as it is, clipped, and clipped and squared.
    pub output: [[i32; HIDDEN]; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    pub heads: [Head; HEADS],
    pub rows: [Row; STORED_ROWS],
    pub probcut: ProbCutModel,
    reserved: [u8; 128 - size_of::<ProbCutModel>()],
}

const HEADER: usize = MAGIC.len() + size_of_val(&VERSION);

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else.
    #[error("it is not an Antumbra weights file")]
    NotWeights,
    /// The file is from a later release.
    #[error("its format is version {0}, and this release reads only version {VERSION}")]
    Version(u32),
    /// The file is too short or too long.
    #[error("it is damaged: its size is wrong")]
    Size,
    /// The contents have changed since they were written.
    #[error("it is damaged: its checksum is wrong")]
    Checksum,
    /// The model of the evaluation's error is out of range.
    #[error("its calibration is out of range")]
    Calibration,
}

impl Weights {
    /// A copy of the built-in weights.
    pub fn built_in() -> Box<Weights> {
        Weights::read(antumbra_weights::NETWORK).expect("a test reads the built-in weights")
    }

    /// The built-in weights where they lie, which spares a first search the time to copy them.
    pub(super) fn in_binary() -> &'static Weights {
        bytemuck::from_bytes(&antumbra_weights::NETWORK[HEADER..][..size_of::<Weights>()])
    }

    #[cfg(feature = "fs")]
    pub fn load(path: &Path) -> Result<Box<Weights>, WeightsError> {
        Weights::read(std::fs::File::open(path)?)
    }

    pub(super) fn read(mut file: impl Read) -> Result<Box<Weights>, WeightsError> {
        let mut fill = |buffer: &mut [u8], if_short: WeightsError| {
            file.read_exact(buffer).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => if_short,
                _ => error.into(),
            })
        };
        let (mut magic, mut version, mut checksum) = ([0; MAGIC.len()], [0; 4], [0; 4]);
        fill(&mut magic, WeightsError::NotWeights)?;
        if magic != *MAGIC {
            return Err(WeightsError::NotWeights);
        }
        fill(&mut version, WeightsError::Size)?;
        if version != VERSION.to_le_bytes() {
            return Err(WeightsError::Version(u32::from_le_bytes(version)));
        }
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        fill(bytemuck::bytes_of_mut(&mut *weights), WeightsError::Size)?;
        fill(&mut checksum, WeightsError::Size)?;
        if file.read(&mut [0])? > 0 {
            return Err(WeightsError::Size);
        }
        if checksum != weights.checksum() {
            return Err(WeightsError::Checksum);
        }
        if weights.probcut.is_sound() { Ok(weights) } else { Err(WeightsError::Calibration) }
    }

    #[cfg(feature = "fs")]
    pub fn save(&self, path: &Path) -> io::Result<()> {
        crate::storage::save_with_checksum(path, MAGIC, VERSION, bytemuck::bytes_of(self))
    }

    fn checksum(&self) -> [u8; 4] {
        crc32fast::hash(bytemuck::bytes_of(self)).to_le_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_survive_a_file_and_damage_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("copy.net");
        let mut weights = Weights::built_in();
        weights.save(&path).unwrap();
        let copy = Weights::load(&path).unwrap();
        assert!(bytemuck::bytes_of(&*copy) == bytemuck::bytes_of(Weights::in_binary()));

        let good = std::fs::read(&path).unwrap();
        let refusal = |damage: fn(&mut Vec<u8>)| {
            let mut bytes = good.clone();
            damage(&mut bytes);
            Weights::read(&bytes[..]).err().unwrap()
        };
        assert!(matches!(refusal(Vec::clear), WeightsError::NotWeights));
        assert!(matches!(refusal(|bytes| bytes[0] = 0), WeightsError::NotWeights));
        assert!(matches!(refusal(|bytes| bytes[12] = 9), WeightsError::Version(9)));
        assert!(matches!(refusal(|bytes| bytes.truncate(1000)), WeightsError::Size));
        assert!(matches!(refusal(|bytes| bytes.push(0)), WeightsError::Size));
        assert!(matches!(refusal(|bytes| bytes[500_000] ^= 1), WeightsError::Checksum));

        weights.probcut.static_sigma[3] = -1.0;
        weights.save(&path).unwrap();
        assert!(matches!(Weights::load(&path), Err(WeightsError::Calibration)));
    }
}

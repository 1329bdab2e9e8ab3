//! The weights file: a magic string, a version, the network's parameters, and their CRC-32.
//! Numbers are little-endian.

use std::io::{self, Read};
#[cfg(feature = "fs")]
use std::path::Path;

use bytemuck::Pod;

use super::parameters::{ARCHITECTURE, Parameters};
use super::probcut_model::ProbCutModel;
use super::v1::V1Parameters;

const _: () = assert!(cfg!(target_endian = "little"), "weights are read in place");

pub const MAGIC: &[u8; 12] = b"ANTUMBRA-NET";

/// The contents of a weights file, by its version.
pub enum Weights {
    V1(Box<V1Parameters>),
    V2(Box<Parameters>),
}

/// [`Weights`], wherever they lie.
#[derive(Clone, Copy)]
pub(super) enum WeightsRef<'a> {
    V1(&'a V1Parameters),
    V2(&'a Parameters),
}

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
    #[error("its format is version {0}, and this release reads only versions 1 and 2")]
    Version(u32),
    /// The file holds a network of other shapes or sizes, which this is the name of.
    #[error("its network is `{0}`, which this release does not have")]
    Architecture(String),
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

impl WeightsRef<'_> {
    /// The built-in weights inside the binary, which spares a first search the time to copy them.
    pub(super) fn built_in() -> WeightsRef<'static> {
        let body = &antumbra_weights::NETWORK[MAGIC.len() + 4..antumbra_weights::NETWORK.len() - 4];
        WeightsRef::V2(bytemuck::from_bytes(body))
    }

    pub(super) fn probcut(self) -> ProbCutModel {
        match self {
            WeightsRef::V1(parameters) => parameters.probcut,
            WeightsRef::V2(parameters) => parameters.probcut,
        }
    }
}

impl Weights {
    /// A copy of the built-in weights.
    pub fn built_in() -> Weights {
        Weights::read(antumbra_weights::NETWORK).expect("a test reads the built-in weights")
    }

    pub(super) fn as_ref(&self) -> WeightsRef<'_> {
        match self {
            Weights::V1(parameters) => WeightsRef::V1(parameters),
            Weights::V2(parameters) => WeightsRef::V2(parameters),
        }
    }

    pub fn probcut_mut(&mut self) -> &mut ProbCutModel {
        match self {
            Weights::V1(parameters) => &mut parameters.probcut,
            Weights::V2(parameters) => &mut parameters.probcut,
        }
    }

    /// The version of its file, and the bytes between the header and the checksum.
    pub fn contents(&self) -> (u32, &[u8]) {
        match self {
            Weights::V1(parameters) => (1, bytemuck::bytes_of(&**parameters)),
            Weights::V2(parameters) => (2, bytemuck::bytes_of(&**parameters)),
        }
    }

    #[cfg(feature = "fs")]
    pub fn load(path: &Path) -> Result<Weights, WeightsError> {
        Weights::read(crate::storage::open(path)?)
    }

    #[cfg(feature = "fs")]
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let (version, body) = self.contents();
        crate::storage::save_with_checksum(path, MAGIC, version, [Ok(body)])
    }

    pub(super) fn read(mut file: impl Read) -> Result<Weights, WeightsError> {
        match read_value(&mut file) {
            Ok(magic) if MAGIC == &*magic => {}
            Ok::<Box<[u8; 12]>, _>(_) | Err(WeightsError::Size) => {
                return Err(WeightsError::NotWeights);
            }
            Err(error) => return Err(error),
        }
        let weights = match *read_value::<u32>(&mut file)? {
            1 => Weights::V1(read_value(&mut file)?),
            2 => {
                let name: [u8; 16] = *read_value(&mut file)?;
                if name != ARCHITECTURE {
                    return Err(WeightsError::Architecture(name.escape_ascii().to_string()));
                }
                Weights::V2(read_value(&mut name.chain(&mut file))?)
            }
            version => return Err(WeightsError::Version(version)),
        };
        let checksum: u32 = *read_value(&mut file)?;
        if file.read(&mut [0])? > 0 {
            Err(WeightsError::Size)
        } else if checksum != crc32fast::hash(weights.contents().1) {
            Err(WeightsError::Checksum)
        } else if !weights.as_ref().probcut().is_sound() {
            Err(WeightsError::Calibration)
        } else {
            Ok(weights)
        }
    }
}

fn read_value<T: Pod>(file: &mut impl Read) -> Result<Box<T>, WeightsError> {
    let mut value: Box<T> =
        bytemuck::try_zeroed_box().map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory))?;
    match file.read_exact(bytemuck::bytes_of_mut(&mut *value)) {
        Ok(()) => Ok(value),
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(WeightsError::Size),
        Err(error) => Err(error.into()),
    }
}

//! A tape that loads machine code and runs it.

use zedex_core::{
    picture::SCREEN_LEN,
    tape::{FileKind, Header},
};

use super::{
    basic,
    convert::tap::{append_block, framed},
};

const SCREEN: u16 = 0x4000;
const SYSTEM_VARIABLES: u16 = 0x5C00;

/// Below this there is no room for the loader, its workspace and the stack.
const LOWEST_ABOVE_BASIC: u16 = 24000;

/// Why machine code cannot be made into a self-starting tape.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SelfStartingError {
    /// There are no bytes to load.
    #[error("the code is empty")]
    Empty,
    /// The code does not fit above its address.
    #[error("{len} bytes at {address} would run past the top of memory")]
    PastTheTop {
        /// The length of the code.
        len: usize,
        /// Where it was to go.
        address: u16,
    },
    /// The code would be loaded over something that loading needs.
    #[error(
        "{len} bytes at {address} would overlap the ROM or the BASIC loader: \
         code must lie within 16384-23551, or from 24000 up"
    )]
    Overlap {
        /// The length of the code.
        len: usize,
        /// Where it was to go.
        address: u16,
    },
    /// The name cannot be stored in a header.
    #[error("bad name: {0}")]
    Name(String),
}

/// Machine code to be put on a tape behind a BASIC loader.
///
/// ```
/// use zedex_tools::tape::SelfStarting;
///
/// let mut program = SelfStarting::new(&[0xC9], 32768);
/// program.name = "return";
/// assert!(program.to_tap().is_ok());
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SelfStarting<'a> {
    /// The bytes to load.
    pub code: &'a [u8],
    /// Where they go.
    pub address: u16,
    /// Where they are entered.
    pub start: u16,
    /// A picture to show while they load.
    pub screen: Option<&'a [u8; SCREEN_LEN]>,
    /// Up to 10 characters, in the notation of a listing.
    pub name: &'a str,
}

impl<'a> SelfStarting<'a> {
    /// Code that is entered at its first byte, with no screen.
    pub fn new(code: &'a [u8], address: u16) -> Self {
        Self {
            code,
            address,
            start: address,
            screen: None,
            name: "program",
        }
    }

    /// A TAP of the loader, the screen and the code.
    ///
    /// # Errors
    ///
    /// The code does not fit where it is to go, or the name is too long.
    pub fn to_tap(&self) -> Result<Vec<u8>, SelfStartingError> {
        let (len, address) = (self.code.len(), self.address);
        let end = usize::from(address) + len;
        if len == 0 {
            return Err(SelfStartingError::Empty);
        } else if end > 0x1_0000 {
            return Err(SelfStartingError::PastTheTop { len, address });
        } else if address < SCREEN || address < LOWEST_ABOVE_BASIC && end > SYSTEM_VARIABLES.into()
        {
            return Err(SelfStartingError::Overlap { len, address });
        }

        let name = basic::name_from_text(self.name).map_err(SelfStartingError::Name)?;
        let mut tap = Vec::new();
        let mut save = |kind, data: &[u8], parameter1| {
            let length = data.len() as u16;
            let header = Header {
                kind,
                name,
                length,
                parameter1,
                parameter2: match kind {
                    FileKind::Program => length,
                    _ => 0x8000,
                },
            };
            append_block(&mut tap, &header.to_block());
            append_block(&mut tap, &framed(0xFF, data));
        };
        let loader = basic::tokenise(&self.loader(), &[]).expect("the loader is valid BASIC");
        save(FileKind::Program, &loader, 10);
        if let Some(screen) = self.screen {
            save(FileKind::Bytes, screen, SCREEN);
        }
        save(FileKind::Bytes, self.code, address);
        Ok(tap)
    }

    fn loader(&self) -> String {
        let clear = match self.address {
            LOWEST_ABOVE_BASIC.. => format!("CLEAR {}: ", self.address - 1),
            _ => String::new(),
        };
        // 23739 is the low byte of the screen channel's output routine. For one LOAD it points at
        // a RET, so that "Bytes:" is not printed over the picture.
        let load = match self.screen {
            Some(_) => r#"LOAD ""SCREEN$ : POKE 23739,111: LOAD ""CODE : POKE 23739,244"#,
            None => r#"LOAD ""CODE "#,
        };
        format!("10 {clear}{load}: RANDOMIZE USR {}", self.start)
    }
}

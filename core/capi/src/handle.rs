//! What a `Zedex *` points at, and who may use it when.

use crate::{
    errors::{Outcome, guarded},
    pointers::referent,
    ports::Ports,
};
use std::{
    collections::VecDeque,
    ffi::CString,
    sync::{Arc, RwLock, TryLockError, TryLockResult},
};
use zedex_core::{Console, Keys, controls::Buttons, session::Notice};

/// A Spectrum and its program, with its last picture and sound.
pub struct Zedex(RwLock<Emulator>);

#[derive(Clone)]
pub struct Emulator {
    pub console: Console,
    pub keys: Keys,
    /// None until the host shows that it has pads, so that no other pays for finding controls.
    pub pads: Option<[Buttons; 2]>,
    pub ports: Ports,
    pub notices: VecDeque<Notice>,
    /// The one that the host was last given.
    pub notice: CString,
    /// The one that the host was last given.
    pub disk_image: Arc<[u8]>,
}

impl Emulator {
    pub fn new(console: Console, notices: Vec<Notice>) -> Self {
        Self {
            console,
            keys: Keys::NONE,
            pads: None,
            ports: Ports::default(),
            notices: notices.into(),
            notice: CString::default(),
            disk_image: Arc::default(),
        }
    }

    pub fn into_handle(self) -> *mut Zedex {
        Box::into_raw(Box::new(Zedex(RwLock::new(self))))
    }
}

/// A [`guarded`] call that leaves the machine as it is.
pub unsafe fn inspect<T: Default>(
    zedex: *const Zedex,
    work: impl FnOnce(&Emulator) -> Outcome<T>,
) -> T {
    guarded(|| work(&*locked(referent(zedex, "zedex")?.0.try_read())?))
}

/// A [`guarded`] call that has the machine to itself.
pub unsafe fn change<T: Default>(
    zedex: *mut Zedex,
    work: impl FnOnce(&mut Emulator) -> Outcome<T>,
) -> T {
    guarded(|| work(&mut *locked(referent(zedex, "zedex")?.0.try_write())?))
}

/// A [`change`] that can fail only to get at the machine.
pub unsafe fn apply(zedex: *mut Zedex, work: impl FnOnce(&mut Emulator)) -> bool {
    change(zedex, |emulator| {
        work(emulator);
        Ok(true)
    })
}

/// It never waits, since a callback would be waiting for itself.
fn locked<Guard>(attempt: TryLockResult<Guard>) -> Outcome<Guard> {
    match attempt {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(after_panic)) => Ok(after_panic.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err("the machine is in use, by another thread or by the run that called back".into())
        }
    }
}

//! A device that a machine owns.

use super::Device;
use crate::{
    Host, Machine, Probe, Stop, Until,
    state::{State, StateError},
};
use alloc::boxed::Box;
use core::{
    any::Any,
    panic::{RefUnwindSafe, UnwindSafe},
};

/// A [`Device`] that is a plain value, as a machine is. Any struct of numbers and arrays that derives
/// `Clone` is one.
pub trait Attachable: Device + Clone + Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

impl<D: Device + Clone + Any + Send + Sync + UnwindSafe + RefUnwindSafe> Attachable for D {}

/// The calls that depend on a device's type. Its copies of the CPU are compiled where it is attached,
/// so a program that attaches none has none.
pub trait Attached: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn run(
        &mut self,
        machine: &mut Machine,
        until: Until,
        host: &mut dyn Host,
        probe: Option<&mut dyn AnyProbe>,
    ) -> Stop;
    fn save(&self, machine: &Machine, out: &mut dyn FnMut(&[u8]));
    fn load(&mut self, machine: &mut Machine, state: &State<'_>) -> Result<(), StateError>;
    fn read(&self, address: u16) -> Option<u8>;
    fn write(&mut self, address: u16, value: u8) -> bool;
    fn reset(&mut self);
    fn voices(&self) -> usize;
    fn boxed_clone(&self) -> Box<dyn Attached>;
}

impl<D: Attachable> Attached for D {
    fn run(
        &mut self,
        machine: &mut Machine,
        until: Until,
        host: &mut dyn Host,
        probe: Option<&mut dyn AnyProbe>,
    ) -> Stop {
        match probe {
            Some(probe) => machine.run_with(until, host, &mut Indirect(probe), self),
            None => machine.run_with(until, host, &mut (), self),
        }
    }

    fn save(&self, machine: &Machine, out: &mut dyn FnMut(&[u8])) {
        machine.save_state_with(self, out);
    }

    fn load(&mut self, machine: &mut Machine, state: &State<'_>) -> Result<(), StateError> {
        machine.load_state_with(state, self)
    }

    fn read(&self, address: u16) -> Option<u8> {
        super::read(self, address)
    }

    fn write(&mut self, address: u16, value: u8) -> bool {
        super::write(self, address, value)
    }

    fn reset(&mut self) {
        Device::reset(self);
    }

    fn voices(&self) -> usize {
        D::VOICES
    }

    fn boxed_clone(&self) -> Box<dyn Attached> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Attached> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// What a probe is asked about.
#[derive(Clone, Copy)]
pub enum Event {
    Instruction,
    Read,
    Write,
    PortIn,
    PortOut,
}

/// A probe of any type, so that one copy of the CPU serves them all.
pub trait AnyProbe {
    fn stops_at(&mut self, event: Event, address: u16, value: u8) -> bool;
}

impl<P: Probe> AnyProbe for P {
    fn stops_at(&mut self, event: Event, address: u16, value: u8) -> bool {
        match event {
            Event::Instruction => self.before_instruction(address),
            Event::Read => self.on_read(address, value),
            Event::Write => self.on_write(address, value),
            Event::PortIn => self.on_port_in(address, value),
            Event::PortOut => self.on_port_out(address, value),
        }
    }
}

struct Indirect<'a>(&'a mut dyn AnyProbe);

impl Probe for Indirect<'_> {
    fn before_instruction(&mut self, pc: u16) -> bool {
        self.0.stops_at(Event::Instruction, pc, 0)
    }

    fn on_read(&mut self, address: u16, value: u8) -> bool {
        self.0.stops_at(Event::Read, address, value)
    }

    fn on_write(&mut self, address: u16, value: u8) -> bool {
        self.0.stops_at(Event::Write, address, value)
    }

    fn on_port_in(&mut self, port: u16, value: u8) -> bool {
        self.0.stops_at(Event::PortIn, port, value)
    }

    fn on_port_out(&mut self, port: u16, value: u8) -> bool {
        self.0.stops_at(Event::PortOut, port, value)
    }
}

impl Machine {
    /// Plugs `device` in, in place of any other. It then takes part in every run, reset, `peek` and
    /// save state, and a clone of the machine has a clone of it. For a session, use
    /// [`Session::attach`](crate::session::Session::attach).
    pub fn attach(&mut self, device: impl Attachable) {
        self.device = Some(Box::new(device));
    }

    /// Unplugs the device, if there is one.
    pub fn detach(&mut self) {
        self.device = None;
    }

    /// The device that is attached, if it is a `D`.
    pub fn device<D: Attachable>(&self) -> Option<&D> {
        (self.device.as_deref()? as &dyn Any).downcast_ref()
    }

    /// [`device`](Self::device), to be changed.
    pub fn device_mut<D: Attachable>(&mut self) -> Option<&mut D> {
        (self.device.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Plugs in a clone of the device that `other` has.
    pub(crate) fn attach_that_of(&mut self, other: &Self) {
        self.device.clone_from(&other.device);
    }

    /// Does `work` with the device, if there is one.
    #[inline(always)]
    pub(in crate::machine) fn with_device<T>(
        &mut self,
        work: impl FnOnce(&mut dyn Attached, &mut Self) -> T,
    ) -> Option<T> {
        let mut device = self.device.take()?;
        let outcome = work(&mut *device, self);
        self.device = Some(device);
        Some(outcome)
    }
}

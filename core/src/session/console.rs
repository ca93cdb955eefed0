//! A session with its picture, its sound, its history and its recording.

use super::{History, Notice, Recorder, Session, run::HostWithPorts};
use crate::{
    Host, Inserted, Keys, Machine,
    controls::{Buttons, Intent, Mapping, Stroke},
    disk::{Disk, Track},
    machine::load_skip::TapeHost,
    picture::{Area, FrameBuffer, Line, PALETTE},
    state::{self, State, StateError},
};
use alloc::{boxed::Box, string::ToString, vec::Vec};
use core::mem;

/// A [`Session`] with a picture, for a host that plays a frame at a time. It takes two pads and a
/// PC's keyboard, draws the on-screen keyboard, and can rewind and record.
///
/// ```
/// use zedex_core::controls::{Button, Buttons};
/// use zedex_core::{Console, Machine, Model, picture::Area};
///
/// # let (rom, tape) = (&[0; 0x4000], &[]);
/// let mut console = Console::new(Box::new(Machine::new(Model::Spectrum48, rom)?));
/// console.run_frame(tape, [Button::South.into(), Buttons::NONE]);
///
/// let mut rgba = vec![[0; 4]; 320 * 240];
/// console.draw(Area::NORMAL, &mut rgba, |[r, g, b]| [r, g, b, 255]);
/// assert_eq!(console.samples().len(), 958);
/// # Ok::<(), zedex_core::RomError>(())
/// ```
#[derive(Clone)]
pub struct Console {
    session: Session,
    output: Output,
    saved: Vec<u8>,
    history: Option<History>,
    recorder: Option<Recorder>,
    recorded: Vec<Recorded>,
}

/// The next bytes of an RZX recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recorded {
    /// Whether they begin a file. If not, they go on the end of the last one.
    pub begins_file: bool,
    /// Whole blocks, so that the file plays as far as it has been written.
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
struct Output {
    frame: FrameBuffer,
    samples: Vec<[i16; 2]>,
    takes_picture: bool,
    takes_sound: bool,
}

impl Console {
    /// No state that [`save_state`](Self::save_state) writes is longer, but for the
    /// [changes to its disks](Session::disk_changes).
    pub const MAX_STATE_LEN: usize = state::MAX_LEN + (8 << 10);

    /// [`MAX_STATE_LEN`](Self::MAX_STATE_LEN) for the model that it is now.
    pub fn max_state_len(&self) -> usize {
        Self::MAX_STATE_LEN - state::MAX_LEN + state::max_len(self.machine().model())
    }

    /// A console around `machine`, with the default mappings.
    pub fn new(machine: Box<Machine>) -> Self {
        Self::of(Session::of(machine))
    }

    /// A console around `session`.
    pub fn of(mut session: Session) -> Self {
        session.machine.redraw();
        Self {
            session,
            output: Output {
                frame: FrameBuffer::new(Area::FULL),
                samples: Vec::new(),
                takes_picture: true,
                takes_sound: true,
            },
            saved: Vec::new(),
            history: None,
            recorder: None,
            recorded: Vec::new(),
        }
    }

    /// The session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The session, for its loading, sides, cheats and notices. It may be replaced by another.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// The machine.
    pub fn machine(&self) -> &Machine {
        &self.session.machine
    }

    /// The machine, for its options, memory and tape deck.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.session.machine
    }

    /// Changes what the first and the second pad do.
    pub fn set_mappings(&mut self, mappings: [Mapping; 2]) {
        self.session.set_mappings(mappings);
    }

    /// With false, frames are not drawn, and the picture stays as it was. They run faster, to the same state.
    pub fn set_takes_picture(&mut self, takes_picture: bool) {
        self.output.takes_picture = takes_picture;
    }

    /// With false, frames have no [`samples`](Self::samples). They run faster, to the same state.
    pub fn set_takes_sound(&mut self, takes_sound: bool) {
        self.output.takes_sound = takes_sound;
    }

    /// Whether [`draw`](Self::draw) adds the on-screen keyboard, which needs [`Area::NORMAL`], as do
    /// the session's [other controls](Session::shows_controls).
    pub fn shows_keyboard(&self) -> bool {
        self.session.controller().keyboard().is_some()
    }

    /// A key of the PC goes down, unless it is down already.
    pub fn press(&mut self, stroke: Stroke) {
        self.session.press(stroke);
    }

    /// The key at this [`Stroke::place`] comes up, if it is down.
    pub fn release(&mut self, place: i32) {
        self.session.pc_keyboard().release(place);
    }

    /// [`play_frame`](Self::play_frame), with `tape` as the only tape. The deck stays at its place.
    pub fn run_frame(&mut self, tape: &[u8], pads: [Buttons; 2]) -> Intent {
        if self.session.tape() != tape {
            self.session.sides_mut().clear();
            self.session.media.insert("", tape);
        }
        self.play_frame(pads)
    }

    /// Runs a frame, with what each player holds. Rewinding and fast-forward are left to the host.
    pub fn play_frame(&mut self, pads: [Buttons; 2]) -> Intent {
        let intent = self.session.read_pads(pads);
        self.run_with(intent.keys);
        intent
    }

    /// Runs a frame with the keys that [`Session::read_pads`] gave, and those of the PC's keyboard.
    /// Returns them all. While a route is being found, the frame is the last one again, in silence.
    pub fn run_with(&mut self, keys: Keys) -> Keys {
        self.run_with_ports(keys, &mut TapeHost(&[]))
    }

    /// [`run_with`](Self::run_with), with a host for the calls about ports and the AY's registers.
    pub fn run_with_ports(&mut self, keys: Keys, ports: &mut impl Host) -> Keys {
        self.output.samples.clear();
        self.saved.clear();
        if self.session.is_finding_route() {
            let (model, rate_hz) = (self.machine().model(), self.machine().sound().rate_hz);
            let length = u64::from(rate_hz) * u64::from(model.frame_t_states());
            let length = length / u64::from(model.cpu_hz()) * u64::from(self.output.takes_sound);
            self.output.samples.resize(length as usize, [0; 2]);
            return Keys::NONE;
        }
        if self.recorder.as_ref().is_some_and(Recorder::is_nearly_full) {
            self.start_recording();
        }
        let session = &mut self.session;
        session.finish_opening();
        if let Some(history) = &mut self.history {
            history.before_frame(session);
        }
        let keys = session.hold_keys(keys);
        let was_replaying = session.is_replaying();
        let output = &mut self.output;
        let host = &mut HostWithPorts { output, ports };
        let outcome = match &mut self.recorder {
            // No snapshot can hold a tune.
            Some(recorder) if session.tune().is_none() => recorder.run_frame(session, host),
            _ => session.run_frame(host),
        };
        session.follow_songs(&mut self.output.samples);
        if let Err(fault) = outcome {
            session.notices.push(Notice::Warning(fault.to_string()));
        } else if was_replaying && !session.is_replaying() {
            (session.notices).push(Notice::Hint("The replay has ended: over to you".into()));
        }
        self.saved = session.take_saved();
        keys
    }

    /// The session, and the host that keeps this picture and sound, for a debugger that runs part of a
    /// frame. The [`samples`](Self::samples) begin afresh.
    #[doc(hidden)]
    pub fn session_and_host(&mut self) -> (&mut Session, &mut dyn Host) {
        self.output.samples.clear();
        (&mut self.session, &mut self.output)
    }

    /// Call after a frame, to show the one that is `frames` later if the keys stay as they are. That
    /// takes out a game's own lag. It runs on a copy, so sound, saves and recordings are not touched.
    pub fn run_ahead(&mut self, frames: u8) {
        let session = &self.session;
        let has_no_player = session.is_replaying() || session.tune().is_some();
        let is_waiting = session.is_finding_route() || session.machine.activity().read_tape();
        if frames == 0 || has_no_player || is_waiting || !self.output.takes_picture {
            return;
        }
        let mut copy = session.machine.clone();
        let mut host = Ahead {
            inserted: session.inserted(),
            frame: None,
        };
        for _ in 1..frames {
            copy.run_frame(&mut host);
        }
        host.frame = Some(&mut self.output.frame);
        copy.redraw();
        copy.run_frame(&mut host);
        self.session.machine.redraw();
    }

    /// Draws the picture afresh, for a machine that is loading or has not come from its last frame.
    pub fn refresh_picture(&mut self) {
        let mut copy = self.session.shown_machine().boxed_clone();
        copy.redraw();
        copy.run_frame(&mut self.output);
        self.output.samples.clear();
        self.session.machine.redraw();
    }

    /// The last frame, with the [whole border](Area::FULL) and nothing over it.
    pub fn frame(&self) -> &FrameBuffer {
        &self.output.frame
    }

    /// That [`frame`](Self::frame) as palette indices, in the nearest of the 16 colours.
    pub fn pixels(&self) -> &[u8] {
        self.output.frame.palette_indices()
    }

    /// Fills `pixels` with this part of the last frame, line after line. `encode` makes the host's
    /// kind of pixel from red, green and blue.
    pub fn draw<P: Copy>(&self, area: Area, pixels: &mut [P], encode: impl Fn([u8; 3]) -> P) {
        self.output.frame.draw(area, pixels, &encode);
        self.session.draw_controls(&mut |x, y, index| {
            let (x, y) = (x.wrapping_sub(area.left), y.wrapping_sub(area.top));
            if x < area.width
                && y < area.height
                && let Some(pixel) = pixels.get_mut(y * area.width + x)
            {
                *pixel = encode(PALETTE[usize::from(index) % PALETTE.len()]);
            }
        });
    }

    /// The last frame's sound.
    pub fn samples(&self) -> &[[i16; 2]] {
        &self.output.samples
    }

    /// The blocks that the program saved in the last frame, as the bytes of a TAP file.
    pub fn saved(&self) -> &[u8] {
        &self.saved
    }

    /// [`Machine::save_state`], and what the controls remember from one frame to the next. So the
    /// same input gives the same frames after a restore, as run-ahead and netplay need.
    pub fn save_state(&self, out: &mut dyn FnMut(&[u8])) {
        self.session.machine.save_state(out);
        self.session.save_controls(out);
        self.session.save_disks(false, out);
    }

    /// [`Session::state`], with what the controls remember.
    pub fn state(&self) -> Vec<u8> {
        let mut file = self.session.state();
        (self.session).save_controls(&mut |bytes| file.extend_from_slice(bytes));
        file
    }

    /// Continues from a console's or a machine's state. With the `roms` feature it can be of any
    /// model. An error changes nothing.
    pub fn load_state(&mut self, state: &State<'_>) -> Result<(), StateError> {
        self.session.load_state_and_controls(state)
    }

    /// Keeps a [`History`] from now on, and forgets any that there was.
    pub fn start_history(&mut self) {
        self.history = Some(History::default());
    }

    /// Keeps this very moment in the history, as before something that the player may regret.
    pub fn keep_moment(&mut self) {
        if let Some(history) = &mut self.history {
            history.keep(&self.session);
        }
    }

    /// Goes back a fifth of a second, or to a moment that was kept. Returns whether there was one.
    pub fn rewind(&mut self) -> bool {
        let has_moved = (self.history.as_mut()).is_some_and(|it| it.step_back(&mut self.session));
        if has_moved {
            self.refresh_picture();
        }
        has_moved
    }

    /// Records every frame from now on, whatever becomes of the session. A recording that has reached
    /// the limit of an RZX file goes on in another.
    pub fn start_recording(&mut self) {
        self.end_recording();
        self.recorder = Some(Recorder::new(&self.session));
    }

    /// Ends the recording. Its last bytes are still [to be taken](Self::take_recorded).
    pub fn end_recording(&mut self) {
        if let Some(mut recorder) = self.recorder.take() {
            recorder.end();
            self.recorded.extend(recorder.take_recorded());
        }
    }

    /// Takes what has been recorded since the last call. Once a second is often enough.
    pub fn take_recorded(&mut self) -> Vec<Recorded> {
        let newest = self.recorder.as_mut().and_then(Recorder::take_recorded);
        self.recorded.extend(newest);
        mem::take(&mut self.recorded)
    }
}

/// Takes nothing from a machine but, if it has a `frame`, the picture.
struct Ahead<'a> {
    inserted: Inserted,
    frame: Option<&'a mut FrameBuffer>,
}

impl Host for Ahead<'_> {
    fn line(&mut self, line: &Line<'_>) {
        if let Some(frame) = &mut self.frame {
            frame.take(line);
        }
    }

    fn takes_picture(&self) -> bool {
        self.frame.is_some()
    }

    fn takes_sound(&self) -> bool {
        false
    }

    fn tape(&self) -> &[u8] {
        &self.inserted.tape
    }

    fn disk(&self) -> Option<&Disk> {
        self.inserted.disk()
    }

    fn track_written(&mut self, cylinder: u8, side: u8, track: Track) {
        self.inserted.track_written(cylinder, side, track);
    }

    fn watches_port_reads(&self) -> bool {
        false
    }
}

impl Host for Output {
    fn line(&mut self, line: &Line<'_>) {
        self.frame.take(line);
    }

    fn audio(&mut self, stereo: &[[i16; 2]]) {
        self.samples.extend_from_slice(stereo);
    }

    fn takes_picture(&self) -> bool {
        self.takes_picture
    }

    fn takes_sound(&self) -> bool {
        self.takes_sound
    }

    fn watches_port_reads(&self) -> bool {
        false
    }
}

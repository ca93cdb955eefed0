//! With the `roms` feature, reads the Sinclair ROMs out of `rustzx-core` and checks them.

pub(crate) fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(corpus)");
    #[cfg(feature = "roms")]
    roms::write_all();
}

#[cfg(feature = "roms")]
mod roms {
    use rustzx_core::{
        EmulationMode, Emulator, RustzxSettings, host,
        zx::{machine::ZXMachine, video::colors},
    };
    use std::{env, fs, path::Path};

    pub fn write_all() {
        let mut basic_48 = paged_rom(&emulator(ZXMachine::Sinclair48K));
        // rustzx mends the jump in the NMI handler; a real machine has the bug.
        basic_48[0x006D] = 0x20;
        check(&basic_48, "5ea7c2b824672e914525d1d5c419d71b84a426a2");

        let mut spectrum_128 = emulator(ZXMachine::Sinclair128K);
        let editor = paged_rom(&spectrum_128);
        check(&editor, "4f4b11ec22326280bdb96e3baf9db4b4cb1d02c5");

        // Only a snapshot can write to port 0x7FFD through the public API.
        let mut sna = vec![0; 131_103];
        sna[49_181] = 0x10;
        let snapshot = host::Snapshot::Sna(host::BufferCursor::new(sna));
        spectrum_128
            .load_snapshot(snapshot)
            .expect("a blank SNA loads");
        let basic_128 = paged_rom(&spectrum_128);
        check(&basic_128, "80080644289ed93d71a1103992a154cc9802b2fa");

        write("48.rom", &basic_48);
        let rom_128 = [editor, basic_128].concat();
        write("128.rom", &rom_128);
        write("128-twice.rom", &rom_128.repeat(2));
    }

    fn emulator(machine: ZXMachine) -> Emulator<Idle> {
        let settings = RustzxSettings {
            machine,
            emulation_mode: EmulationMode::FrameCount(1),
            tape_fastload_enabled: false,
            kempston_enabled: false,
            mouse_enabled: false,
            load_default_rom: true,
        };
        Emulator::new(settings, Idle).expect("rustzx starts")
    }

    fn paged_rom(emulator: &Emulator<Idle>) -> Vec<u8> {
        (0..0x4000).map(|address| emulator.peek(address)).collect()
    }

    fn check(rom: &[u8], sha1: &str) {
        let found = sha1_smol::Sha1::from(rom).digest().to_string();
        assert_eq!(found, sha1, "this is not the Sinclair ROM");
    }

    fn write(name: &str, rom: &[u8]) {
        let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
        fs::write(Path::new(&folder).join(name), rom).expect("OUT_DIR is writable");
    }

    /// A host for an emulator that never runs.
    struct Idle;

    impl host::Host for Idle {
        type Context = Self;
        type TapeAsset = host::BufferCursor<Vec<u8>>;
        type FrameBuffer = Self;
        type EmulationStopwatch = Self;
        type IoExtender = host::StubIoExtender;
        type DebugInterface = host::StubDebugInterface;
    }

    impl host::HostContext<Self> for Idle {
        fn frame_buffer_context(&self) {}
    }

    impl host::Stopwatch for Idle {
        fn new() -> Self {
            Self
        }

        fn measure(&self) -> host::Duration {
            host::Duration::ZERO
        }
    }

    impl host::FrameBuffer for Idle {
        type Context = ();

        fn new(_: usize, _: usize, _: host::FrameBufferSource, (): ()) -> Self {
            Self
        }

        fn set_color(&mut self, _: usize, _: usize, _: colors::ZXColor, _: colors::ZXBrightness) {}
    }
}

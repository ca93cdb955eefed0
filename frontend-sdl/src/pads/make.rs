//! The names that are printed on a pad's buttons.

use zedex_core::controls::Button;

use super::Device;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Make {
    Xbox,
    PlayStation,
    Nintendo,
    #[default]
    Other,
}

impl Make {
    /// By its USB vendor, which a GUID holds with the low byte first, or else by its name.
    pub fn of(device: &Device) -> Self {
        let name = device.name.to_lowercase().replace('-', "");
        match device.guid.get(8..12) {
            Some("4c05") => Self::PlayStation,
            Some("7e05") => Self::Nintendo,
            _ if name.contains("xbox") => Self::Xbox,
            _ => Self::Other,
        }
    }

    pub fn name_of(self, button: Button) -> &'static str {
        let names = match button {
            Button::South => ["A", "Cross", "B", "Bottom button"],
            Button::East => ["B", "Circle", "A", "Right button"],
            Button::West => ["X", "Square", "Y", "Left button"],
            Button::North => ["Y", "Triangle", "X", "Top button"],
            Button::L1 => ["LB", "L1", "L", "L1"],
            Button::R1 => ["RB", "R1", "R", "R1"],
            Button::L2 => ["LT", "L2", "ZL", "L2"],
            Button::R2 => ["RT", "R2", "ZR", "R2"],
            Button::L3 => ["LS", "L3", "L stick", "L3"],
            Button::R3 => ["RS", "R3", "R stick", "R3"],
            Button::Select => ["Back/View", "Share", "-", "Select"],
            Button::Start => ["Start/Menu", "Options", "+", "Start"],
            other => [other.name(); 4],
        };
        names[self as usize]
    }
}

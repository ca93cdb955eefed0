//! The calls that a script can make, by subject. `zx.lua` describes each one.

mod keys;
mod lua_picture;
mod machine;
mod memory;
mod mouse;
mod names;
mod observing;
mod output;
mod pictures;
mod playing;
mod running;
mod surveying;

use super::{
    arguments::Arguments,
    errors::{self, problem},
    target::{Handle, Target},
};
use mlua::{IntoLuaMulti, Lua, MultiValue, Result, Table, UserData, UserDataMethods};

/// Makes the global `zx`.
pub fn install(lua: &Lua) -> Result<()> {
    let zx = Functions(lua, lua.create_table()?);
    zx.add("open", machine::open)?;
    zx.add("grid", pictures::grid)?;
    zx.add("gif", pictures::gif)?;
    zx.add("table", output::table)?;
    zx.add("csv", output::csv)?;
    zx.add("json", output::json)?;
    zx.add("write", output::write)?;
    lua.globals().set("zx", zx.1)
}

impl UserData for Target {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_function("__tostring", method("tostring", machine::describe));
        macro_rules! add {
            ($($module:ident: $($name:ident)*;)*) => {$($(
                let name = stringify!($name).trim_start_matches("r#");
                methods.add_function(name, method(name, $module::$name));
            )*)*};
        }
        add! {
            machine: clone insert save model frame t_states registers set_registers ay;
            running: run step step_back backtrace call on off;
            memory: peek poke read peek_word poke_word peek_bcd poke_bcd paging set_paging;
            names: address name line symbols add_symbols;
            keys: hold release press r#type;
            mouse: add_ons move_mouse hold_mouse click;
            playing: cheat cheats pad controls play;
            pictures: text picture screenshot sprite;
            surveying: find diff hexdump disassemble records;
            observing: profile trace map coverage capture;
        }
    }
}

struct Functions<'a>(&'a Lua, Table);

impl Functions<'_> {
    fn add<R: IntoLuaMulti + 'static>(
        &self,
        name: &'static str,
        body: fn(&Lua, Arguments) -> Result<R>,
    ) -> Result<()> {
        self.1.set(name, self.0.create_function(named(name, body))?)
    }
}

/// `body`, with the script's line and the call's name on its errors.
fn named<R>(
    name: &'static str,
    body: impl Fn(&Lua, Arguments) -> Result<R>,
) -> impl Fn(&Lua, MultiValue) -> Result<R> {
    move |lua, values| {
        let outcome = Arguments::new(values).and_then(|arguments| body(lua, arguments));
        outcome.map_err(|error| errors::locate(lua, &format!("{name}: "), error))
    }
}

fn method<R>(
    name: &'static str,
    body: fn(&Lua, &Handle, Arguments) -> Result<R>,
) -> impl Fn(&Lua, MultiValue) -> Result<R> {
    named(name, move |lua, mut arguments| {
        let m = Handle::of(&arguments.next("self"));
        let m = m.map_err(|_| problem(format!("call it with a colon, as in m:{name}(…)")))?;
        body(lua, &m, arguments)
    })
}

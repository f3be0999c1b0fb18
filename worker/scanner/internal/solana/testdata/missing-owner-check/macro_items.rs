use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

macro_rules! loaders {
    ($($name:ident),*) => {
        $(
            impl $name {
                pub fn fetch(info: &AccountInfo) -> Result<$name, ProgramError> {
                    $name::unpack(&info.data.borrow()) // want `^.copy_rate. reads the data of .tariff.`
                }
            }
        )*
    };
}

loaders!(Tariff, Meter);

pub fn copy_rate(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [tariff, meter] = accounts else { return Err(Missing) };
    assert!(meter.owner == program_id);
    let mut state = Meter::fetch(meter)?;
    state.rate = Tariff::fetch(tariff)?.rate;
    Meter::pack(state, &mut meter.data.borrow_mut())
}

pub struct Tariff {
    pub rate: u64,
}

pub struct Meter {
    pub rate: u64,
}

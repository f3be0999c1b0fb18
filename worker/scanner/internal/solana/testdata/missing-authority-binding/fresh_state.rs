use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

pub fn widen(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [fleet_info, pilot_info] = accounts else { return Err(Missing) };
    let mut fleet = Fleet::load(fleet_info, program_id)?;
    assert!(pilot_info.is_signer && *pilot_info.key == fleet.pilot);
    fleet.lanes += 1;
    Fleet::pack(fleet, &mut fleet_info.data.borrow_mut())
}

// That the record has to be up to date does not make this a crank.
pub fn launch(program_id: &Pubkey, accounts: &[AccountInfo], lanes: u8) -> ProgramResult {
    let [fleet_info, pilot_info] = accounts else { return Err(Missing) }; // want `takes .pilot_info. and compares it with nothing`
    let mut fleet = Fleet::load(fleet_info, program_id)?;
    assert!(fleet.epoch >= Clock::get()?.epoch);
    fleet.lanes += lanes;
    Fleet::pack(fleet, &mut fleet_info.data.borrow_mut())
}

pub fn berth(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [fleet_info, warden_info] = accounts else { return Err(Missing) };
    let mut fleet = Fleet::load(fleet_info, program_id)?;
    assert!(warden_info.is_signer && *warden_info.key == fleet.warden);
    fleet.lanes -= 1;
    Fleet::pack(fleet, &mut fleet_info.data.borrow_mut())
}

// Once the time has come, anybody may.
pub fn recall(program_id: &Pubkey, accounts: &[AccountInfo], lanes: u8) -> ProgramResult {
    let [fleet_info, warden_info] = accounts else { return Err(Missing) };
    let mut fleet = Fleet::load(fleet_info, program_id)?;
    assert!(fleet.epoch < Clock::get()?.epoch);
    fleet.lanes += lanes;
    Fleet::pack(fleet, &mut fleet_info.data.borrow_mut())
}

pub struct Fleet {
    pub pilot: Pubkey,
    pub warden: Pubkey,
    pub epoch: u64,
    pub lanes: u8,
}

impl Fleet {
    fn load(info: &AccountInfo, program_id: &Pubkey) -> Result<Fleet, ProgramError> {
        assert!(info.owner == program_id);
        Fleet::unpack(&info.data.borrow())
    }
}

use solana_program::*;

pub fn process(program_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    match Command::try_from_slice(data)? {
        Command::Stake { n } => stake(accounts, n),
        Command::Unstake { n } => unstake(accounts, n),
    }
}

/// The record is the same account whether it was just made or loaded.
fn stake(accounts: &[AccountInfo], n: u64) -> ProgramResult {
    let [owner, record, wallet, vault] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    assert!(owner.is_signer);
    let mut seat = if record.data_is_empty() {
        let create = system_instruction::create_account(owner.key, record.key, 1, 48, &ID);
        invoke_signed(&create, accounts, &[&[owner.key.as_ref(), &[255]]])?;
        Seat { owner: *owner.key, staked: 0, seen: 0 }
    } else {
        Seat::try_from_slice(&record.data.borrow())?
    };
    seat.staked += n;
    record.data.borrow_mut().copy_from_slice(bytemuck::bytes_of(&seat));
    invoke(&spl_token::instruction::transfer(&spl_token::ID, wallet.key, vault.key, owner.key, &[], n)?, accounts)
}

fn unstake(accounts: &[AccountInfo], n: u64) -> ProgramResult {
    let [owner, record, wallet, vault, pool] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    let mut seat = Seat::try_from_slice(&record.data.borrow())?;
    assert!(owner.is_signer && seat.owner == *owner.key);
    seat.seen = Clock::get()?.slot;
    record.data.borrow_mut().copy_from_slice(bytemuck::bytes_of(&seat));
    let payout = spl_token::instruction::transfer(&spl_token::ID, vault.key, wallet.key, pool.key, &[], n)?;
    invoke_signed(&payout, accounts, &[&[b"pool", &[255]]]) // want `takes nothing off`
}

pub struct Seat {
    pub owner: Pubkey,
    pub staked: u64,
    pub seen: u64,
}

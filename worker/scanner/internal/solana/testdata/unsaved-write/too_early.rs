use solana_program::*;

pub fn count(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let mut tally = Tally::try_from_slice(&accounts[0].data.borrow())?;
    tally.votes += 1;
    tally.serialize(&mut *accounts[0].data.borrow_mut())?;
    tally.rounds += 1; // want `for the last time`
    Ok(())
}

pub fn count_twice(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let mut tally = Tally::try_from_slice(&accounts[0].data.borrow())?;
    tally.votes += 1;
    tally.serialize(&mut *accounts[0].data.borrow_mut())?;
    tally.rounds += 1;
    tally.serialize(&mut *accounts[0].data.borrow_mut())
}

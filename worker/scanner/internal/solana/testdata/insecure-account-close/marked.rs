use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult};

pub fn retire(accounts: &[AccountInfo]) -> ProgramResult {
    let [card_info, heir] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    let mut card = Card::try_from_slice(&card_info.data.borrow())?;
    card.stage = Stage::Spent;
    card.serialize(&mut *card_info.data.borrow_mut())?;
    **heir.lamports.borrow_mut() += card_info.lamports();
    **card_info.lamports.borrow_mut() = 0; // want low `takes all the lamports`
    Ok(())
}

pub fn abandon(accounts: &[AccountInfo]) -> ProgramResult {
    let [card_info, heir] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    let card = Card::try_from_slice(&card_info.data.borrow())?;
    **heir.lamports.borrow_mut() += card_info.lamports();
    **card_info.lamports.borrow_mut() = 0; // want medium `takes all the lamports`
    Ok(())
}

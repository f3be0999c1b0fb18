use solana_program::account_info::AccountInfo;
use spl_token::instruction as spl;

pub fn cash_any(accounts: &[AccountInfo], count: u64) -> ProgramResult {
    let [user, chips, mint, till] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    if *mint.owner != spl_token::ID {
        return Err(ProgramError::IllegalOwner);
    }
    invoke(&spl::burn(&spl_token::ID, chips.key, mint.key, user.key, &[], count)?, accounts)?; // want high `any mint`
    **till.lamports.borrow_mut() -= count;
    **user.lamports.borrow_mut() += count;
    Ok(())
}

pub fn cash(accounts: &[AccountInfo], count: u64) -> ProgramResult {
    let [user, chips, mint, till] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    if *mint.key != CHIP_MINT {
        return Err(ProgramError::InvalidArgument);
    }
    invoke(&spl::burn(&spl_token::ID, chips.key, mint.key, user.key, &[], count)?, accounts)?;
    **till.lamports.borrow_mut() -= count;
    **user.lamports.borrow_mut() += count;
    Ok(())
}

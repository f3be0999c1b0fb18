use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

pub fn enter(_id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    match Order::try_from_slice(data)? {
        Order::Book(amount) => book(accounts, amount),
        Order::BookAnywhere(amount) => book_anywhere(accounts, amount),
    }
}

fn book(accounts: &[AccountInfo], amount: u64) -> ProgramResult {
    let [ticket, till, purse, payer] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    assert!(till.owner == &spl_token::ID);
    assert!(&till.try_borrow_data()?[..32] == COIN.as_ref());
    assert!(&till.try_borrow_data()?[32..64] == ticket.key.as_ref());
    open(ticket, payer, amount)?;
    invoke(&spl_token::instruction::transfer(&spl_token::ID, purse.key, till.key, payer.key, &[], amount)?, &[])
}

fn book_anywhere(accounts: &[AccountInfo], amount: u64) -> ProgramResult {
    let [ticket, till, purse, payer] = accounts else { return Err(ProgramError::NotEnoughAccountKeys) };
    assert!(till.owner == &spl_token::ID);
    assert!(&till.try_borrow_data()?[..32] == COIN.as_ref());
    open(ticket, payer, amount)?;
    let call = spl_token::instruction::transfer(&spl_token::ID, purse.key, till.key, payer.key, &[], amount)?;
    invoke(&call, &[]) // want `credits .ticket.`
}

fn open(ticket: &AccountInfo, payer: &AccountInfo, amount: u64) -> ProgramResult {
    let call = system_instruction::create_account(payer.key, ticket.key, 1, 8, &crate::ID);
    invoke(&call, &[payer.clone(), ticket.clone()])?;
    Ticket::try_from_slice_mut(&mut ticket.data.borrow_mut())?.amount = amount;
    Ok(())
}

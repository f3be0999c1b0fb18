use solana_program::{account_info::AccountInfo, entrypoint::ProgramResult, pubkey::Pubkey};

pub fn take(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [taker, maker, mint, purse, proceeds, vault, goods, keeper] = accounts else { return Err(Missing) };
    if proceeds.lamports() == 0 {
        invoke(&create_associated_token_account(taker.key, maker.key, mint.key), &[proceeds.clone()])?;
    }
    invoke(&spl_token::instruction::transfer(&ID, purse.key, proceeds.key, taker.key, &[], 5)?, &[])?; // want `.proceeds.`
    invoke_signed(&spl_token::instruction::transfer(&ID, vault.key, goods.key, keeper.key, &[], 1)?, &[], &[&[b"k", &[1]]])
}

// The call is always made, and refuses any other address.
pub fn take_anew(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [taker, maker, mint, purse, proceeds, vault, goods, keeper] = accounts else { return Err(Missing) };
    invoke(&create_associated_token_account(taker.key, maker.key, mint.key), &[proceeds.clone()])?;
    invoke(&spl_token::instruction::transfer(&ID, purse.key, proceeds.key, taker.key, &[], 5)?, &[])?;
    invoke_signed(&spl_token::instruction::transfer(&ID, vault.key, goods.key, keeper.key, &[], 1)?, &[], &[&[b"k", &[1]]])
}

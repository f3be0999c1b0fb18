use anchor_lang::prelude::*;

pub fn lend_on_any(ctx: Context<Lend>) -> Result<()> {
    let list = &ctx.accounts.list;
    let here = load_current_index_checked(list)? as usize;
    require_keys_eq!(load_instruction_at_checked(here, list)?.program_id, crate::ID);
    let next = load_instruction_at_checked(here + 1, list)?;
    require!(next.data[0] == GIVE_BACK, LendError::NotReturned); // want high `never looks at its .program_id.`
    Ok(())
}

pub fn lend(ctx: Context<Lend>) -> Result<()> {
    let list = &ctx.accounts.list;
    let here = load_current_index_checked(list)? as usize;
    require_keys_eq!(load_instruction_at_checked(here, list)?.program_id, crate::ID);
    let next = load_instruction_at_checked(here + 1, list)?;
    require!(next.program_id == crate::ID && next.data[0] == GIVE_BACK, LendError::NotReturned);
    Ok(())
}

#[derive(Accounts)]
pub struct Lend<'info> {
    pub list: UncheckedAccount<'info>,
}
